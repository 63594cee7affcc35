"""Corpus files: one reader and one writer for each format, all through `Sentence`."""

from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from ...errors import InputError
from ..sentence import TOKEN_LAYERS, Sentence, present
from . import bio, columns, conllu, inline, jsonl, layout, ssf
from .base import SAMPLE_LINES, Line, Loss, Options, Report, read_lines
from .conllu import format_conllu
from .detect import FORMATS, format_from_content, format_from_extension
from .jsonl import format_jsonl
from .offsets import join_words

__all__ = [
    "FORMATS",
    "Loss",
    "Options",
    "Report",
    "format_conllu",
    "format_jsonl",
    "read_sentences",
    "write_sentences",
]

_MODULES = {"conllu": conllu, "ssf": ssf, "columns": columns, "inline": inline, "jsonl": jsonl}
_READERS = {name: module.read for name, module in _MODULES.items()}
_READERS["offsets"] = jsonl.read_offsets
_ZLIB_HEADER = b"\x78\x9c"
_DESCRIPTIONS = {
    "spaces": "spacing",
    "upos": "UPOS",
    "morphs": "features",
    "deps": "enhanced dependencies",
    "misc": "other token attributes",
    "extra_rows": "multiword tokens and empty nodes",
    "meta": "comments and extra fields",
    "sent_id": "sentence ids",
}


def read_sentences(
    path: Path,
    format: str | None = None,
    options: Options | None = None,
    report: Report | None = None,
) -> Iterator[Sentence]:
    """Stream a corpus file. With no `report`, a broken sentence raises InputError."""
    report = report or Report()
    report.path = path = Path(path)
    for sentence in _read(path, format, options or Options(), report):
        for layer in ("chunks", "names"):
            labels = getattr(sentence, layer)
            if labels and (repaired := bio.repair(labels)) != labels:
                old, new = next(p for p in zip(labels, repaired, strict=True) if p[0] != p[1])
                reason = f"the label {old[:20]!r} is read as {repr(new[:20]) if new else 'unknown'}"
                report.add("repaired", reason, sentence.line)
                setattr(sentence, layer, present(repaired))
        yield sentence


def _read(path: Path, format: str | None, options: Options, report: Report) -> Iterator[Sentence]:
    if format == "docbin" or (format is None and _is_docbin(path)):
        from . import docbin  # spaCy takes a second to import

        return docbin.read(path, report)
    if format is not None:
        check_format(format, _READERS)
    lines = read_lines(path)
    sample = list(islice((line for line in lines if line[1].strip()), 1))
    sample += islice(lines, SAMPLE_LINES) if format is None else ()
    format = format or _choose_format(path, sample, options)
    return _READERS[format](chain(sample, lines), options, report)


def check_format(format: str, known: Container[str] = FORMATS) -> None:
    if format not in known:
        raise InputError(f"unknown format {format!r}; use {', '.join(FORMATS)}")


def _is_docbin(path: Path) -> bool:
    if format_from_extension(path) == "docbin":
        return True
    if not path.is_file():  # a pipe cannot be read twice
        return False
    with path.open("rb") as stream:
        return stream.read(len(_ZLIB_HEADER)) == _ZLIB_HEADER


def _choose_format(path: Path, sample: list[Line], options: Options) -> str:
    """Content comes first, since `.conll` and `.txt` are used for everything."""
    if options.separator:
        return "inline"
    format = format_from_content(sample) or format_from_extension(path)
    if format is None and not options.columns and not columns.is_table(sample):
        raise InputError(
            "not a known corpus format; name it with --from, or use `annotate` for plain text", path
        )
    return format or "columns"


def write_sentences(
    sentences: Iterable[Sentence],
    path: Path,
    format: str,
    options: Options | None = None,
    report: Report | None = None,
) -> None:
    """Write straight to `path`; `files.replace_when_complete` makes that all or nothing."""
    options, report = options or Options(), report or Report()
    if format == "docbin":
        from . import docbin

        docbin.write(sentences, path, report)
        return
    pieces = format_sentences(sentences, format, options, report)
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(pieces)


def format_sentences(
    sentences: Iterable[Sentence], format: str, options: Options, report: Report
) -> Iterator[str]:
    """The text of a file, piece by piece. Each layer that it cannot hold is reported once."""
    check_format(format, _MODULES)
    reported: set[str] = set()

    def watched() -> Iterator[Sentence]:
        for sentence in sentences:
            for layer in sorted(_lost_layers(sentence, format, options) - reported):
                reported.add(layer)
                reason = f"{_DESCRIPTIONS.get(layer, layer)}, which this {format} file cannot hold"
                report.add("left out", f"{reason} (from here on)", sentence.line)
            yield sentence

    return _MODULES[format].write(watched(), options, report)


def _lost_layers(sentence: Sentence, format: str, options: Options) -> set[str]:
    if format in ("conllu", "jsonl"):
        return set()
    layers = set(sentence.to_dict()) - {"meta", "words"}
    if all((sentence.spaces or [])[:-1]):
        layers.discard("spaces")
    for key, value in sentence.meta.items():
        if key != "text" or value not in ("", join_words(sentence)):
            layers.add(key if key == "sent_id" else "meta")
    if format == "ssf":
        return layers - {*TOKEN_LAYERS, "sent_id"}
    if format == "columns":
        return layers - set(options.columns or layout.LAYERS)
    spacing = ["spaces"] if options.separator == inline.ANGLES else []
    return layers - {inline.written_layer(sentence, options), *spacing}
