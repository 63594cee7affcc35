"""JSON Lines: a sentence a line, with character offsets into its `text`."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from ..sentence import CONTENT, TOKEN_LAYERS, Sentence, present
from . import bio
from .base import BadSentence, Line, Options, Report, format_each, paragraphs, parse_each
from .conllu import ROW_ID, WIDTH
from .offsets import Extent, align, cut, locate, spaces_between

_TOKEN_KEYS = {
    "tags": "tag",
    "upos": "pos",
    "lemmas": "lemma",
    "morphs": "morph",
    "heads": "head",
    "deprels": "dep",
    "deps": "deps",
    "misc": "misc",
}
_SPAN_KEYS = {"chunks": "chunks", "names": "entities"}
_OWN_KEYS = {"text", "tokens", "unlabelled", "extra_rows", "meta", *_SPAN_KEYS.values()}
# Other tools' names for the same things.
_ALIASES = {"ents": "entities", "spans": "entities", "label": "entities", "labels": "entities"}
_LIST_ALIASES = {"tokens": "words", "ner_tags": "names", "pos_tags": "tags", "chunk_tags": "chunks"}
# JSON leaves these bare, but some readers end a line at them and terminals obey them.
_UNSAFE = re.compile(r"[\x7f-\x9f\u2028\u2029\ufeff]")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def write(sentences: Iterable[Sentence], options: Options, report: Report) -> Iterator[str]:
    return format_each(sentences, format_jsonl, report)


def format_jsonl(sentence: Sentence) -> str:
    """One line. The entries of `meta`, such as a file and an offset, are its first fields."""
    return dump_line(to_record(sentence))


def dump_line(record: dict[str, Any]) -> str:
    return escape_unsafe(json.dumps(record, ensure_ascii=False, check_circular=False)) + "\n"


def escape_unsafe(text: str) -> str:
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def to_record(sentence: Sentence) -> dict[str, Any]:
    text, extents = locate(sentence)
    tokens: list[dict[str, Any]] = [
        {"text": word, "start": start, "end": end}
        for word, (start, end) in zip(sentence.words, extents, strict=True)
    ]
    for layer, key in _TOKEN_KEYS.items():
        for token, value in zip(tokens, getattr(sentence, layer) or (), strict=False):
            if value is not None:
                token[key] = value
    if sentence.spaces and not sentence.spaces[-1]:
        tokens[-1]["space_after"] = False
    record = _free_fields(sentence.meta)
    record |= {"text": text, "tokens": tokens}
    for layer, key in _SPAN_KEYS.items():
        if labels := getattr(sentence, layer):
            record[key] = [
                {"start": start, "end": end, "label": kind, "text": text[start:end]}
                for first, last, kind in bio.to_spans(labels)
                for start, end in [(extents[first][0], extents[last - 1][1])]
            ]
            if None in labels:
                unknown = [position for position, label in enumerate(labels) if label is None]
                record.setdefault("unlabelled", {})[key] = unknown
    if sentence.extra_rows:
        record["extra_rows"] = sentence.extra_rows
    # Comments whose names are taken here, such as a text that the words do not spell.
    clashing = {key: value for key, value in sentence.meta.items() if key in _OWN_KEYS}
    if clashing.get("text") == text:
        del clashing["text"]
    return record | {"meta": clashing} if clashing else record


def _free_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """Those that a record and `meta` share, in order."""
    return {key: value for key, value in fields.items() if key == "text" or key not in _OWN_KEYS}


def read(lines: Iterable[Line], options: Options, report: Report) -> Iterator[Sentence]:
    blocks = ([line] for line in lines if line[1].strip())
    return parse_each(blocks, partial(_parse_line, report=report), report)


def read_offsets(lines: Iterable[Line], options: Options, report: Report) -> Iterator[Sentence]:
    """Paragraphs of an optional `#id` line, the text, and a JSON list of its names."""

    def parse(block: list[Line]) -> Sentence:
        *texts, (number, names) = block
        record = {"entities": _load(names, number)}
        if len(texts) > 1 and texts[0][1].startswith("#"):
            record["sent_id"] = texts.pop(0)[1][1:].rpartition(":")[2].strip()
        record["text"] = "\n".join(text for _, text in texts)
        return _from_record(record, report, number)

    return parse_each(paragraphs(lines, report), parse, report)


def _load(text: str, line: int) -> Any:
    try:
        value = json.loads(text)
        if _SURROGATE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        problem = f"not one JSON value on one line ({error.msg}, column {error.colno})"
        raise BadSentence(problem, line) from None
    except (ValueError, RecursionError):
        problem = "the JSON holds half a character, a huge number or too much nesting"
        raise BadSentence(problem, line) from None
    return value


def _parse_line(block: list[Line], report: Report) -> Sentence:
    number, text = block[0]
    record = _load(text, number)
    if not isinstance(record, dict):
        raise BadSentence("the line is not a JSON object")
    tokens = record.get("tokens")
    if "words" in record or (_is_list_of(tokens, str) and tokens and "entities" not in record):
        return _from_lists(record)
    return _from_record(record, report, number)


def _is_list_of(values: Any, *kinds: type) -> bool:
    return isinstance(values, list) and all(type(value) in kinds for value in values)


def checked(sentence: Sentence) -> Sentence:
    """The sentence, if what came from outside has the right types and lengths."""
    if not _is_list_of(sentence.words, str) or not all(word.strip() for word in sentence.words):
        raise BadSentence("a word is empty, or is not a string")
    for layer in TOKEN_LAYERS[1:]:
        values = getattr(sentence, layer)
        kind = {"spaces": bool, "heads": int}.get(layer, str)
        if values is not None and not _is_list_of(values, kind, type(None)):
            raise BadSentence(f"{layer} must be of type {kind.__name__}")
        if values is not None and len(values) != len(sentence.words):
            raise BadSentence(f"{len(values)} {layer} for {len(sentence.words)} words")
    if any(head is not None and not 0 <= head < 10**9 for head in sentence.heads or ()):
        raise BadSentence("a head is out of range")
    rows = sentence.extra_rows or []
    if not isinstance(sentence.meta, dict) or not _is_list_of(rows, str):
        raise BadSentence("meta must be an object, and extra_rows a list of strings")
    for row in rows:
        if row.count("\t") != WIDTH - 1 or "\n" in row or not ROW_ID.fullmatch(row.split("\t")[0]):
            raise BadSentence("an extra row is not a CoNLL-U row")
    return sentence


def _from_lists(record: dict[str, Any]) -> Sentence:
    """A record with a list a layer: `{"words": [...], "tags": [...]}`."""
    record = {_LIST_ALIASES.get(key, key): value for key, value in record.items()}
    sentence = checked(Sentence(**{key: record.pop(key) for key in CONTENT if key in record}))
    sentence.meta |= record
    text = sentence.meta.get("text")
    if not sentence.spaces and isinstance(text, str) and (extents := align(sentence.words, text)):
        sentence.spaces = [*spaces_between(extents), True]
    return sentence


def _from_record(record: dict[str, Any], report: Report, line: int) -> Sentence:
    for alias, key in _ALIASES.items():
        if key not in record and _is_list_of(record.get(alias), list, dict):
            record[key] = record.pop(alias)
    text, tokens = record.get("text"), record.get("tokens")
    if not isinstance(text, str):
        raise BadSentence('it has no "text" string')
    spans = {
        layer: list(_valid_spans(record[key], text, report, line))
        for layer, key in _SPAN_KEYS.items()
        if record.get(key) is not None
    }
    if tokens is None:
        extents = cut(text, (edge for own in spans.values() for span in own for edge in span[:2]))
        tokens = [{} for _ in extents]
    else:
        tokens, extents = _locate_tokens(tokens, text)
    if not tokens:
        raise BadSentence("it has no words")
    layers: dict[str, Any] = {
        layer: present([None if token.get(key) == "" else token.get(key) for token in tokens])
        for layer, key in _TOKEN_KEYS.items()
    }
    for key in {key for token in tokens for key in token}.difference(
        _TOKEN_KEYS.values(), ("text", "start", "end", "id", "ws", "space_after")
    ):
        report.add("left out", f"the token field {key[:20]!r}", line)
    for layer, own in spans.items():
        layers[layer] = _span_labels(own, extents, report, line)
        for position in _unlabelled(record, _SPAN_KEYS[layer], len(tokens)):
            layers[layer][position] = None
    spaces = [*spaces_between(extents), tokens[-1].get("space_after") is not False]
    sentence = Sentence([text[start:end] for start, end in extents], spaces, **layers)
    sentence.extra_rows = record.get("extra_rows")
    sentence.meta = _free_fields(record)
    nested = record.get("meta", {})
    sentence.meta |= nested if isinstance(nested, dict) else {"meta": nested}
    return checked(sentence)


def _unlabelled(record: dict[str, Any], key: str, length: int) -> list[int]:
    table = record.get("unlabelled", {})
    positions: Any = table.get(key, []) if isinstance(table, dict) else None
    if not _is_list_of(positions, int) or not all(0 <= place < length for place in positions):
        raise BadSentence('"unlabelled" must give token positions')
    return positions


def _locate_tokens(tokens: Any, text: str) -> tuple[list[dict[str, Any]], list[Extent]]:
    if not _is_list_of(tokens, dict, str):
        raise BadSentence('"tokens" must be a list of objects or strings')
    tokens = [{"text": token} if isinstance(token, str) else token for token in tokens]
    if not all("start" in token for token in tokens):
        words = [token.get("text") for token in tokens]
        if not _is_list_of(words, str) or (aligned := align(words, text)) is None:
            raise BadSentence("the tokens have no offsets, and do not spell the text")
        extents = aligned
    else:
        extents = [(token["start"], token.get("end")) for token in tokens]
    reached = 0
    for token, (start, end) in zip(tokens, extents, strict=True):
        in_order = type(start) is type(end) is int and reached <= start < end <= len(text)
        if not in_order:
            raise BadSentence("token offsets must be whole numbers, in order, within the text")
        if token.get("text", text[start:end]) != text[start:end]:
            raise BadSentence(f"the token after character {reached} does not match its offsets")
        reached = end
    kept = [i for i, (start, end) in enumerate(extents) if not text[start:end].isspace()]
    if len(kept) < len(tokens) and any("head" in token for token in tokens):
        raise BadSentence("it has both heads and whitespace tokens")
    return [tokens[i] for i in kept], [extents[i] for i in kept]


def _valid_spans(spans: Any, text: str, report: Report, line: int) -> Iterator[bio.TokenSpan]:
    if not _is_list_of(spans, dict, list):
        raise BadSentence("spans must be a list of objects, or of [start, end, label]")
    for span in spans:
        if isinstance(span, list):
            span = dict(zip(("start", "end", "label", "text"), span, strict=False))
        start, end, label = span.get("start"), span.get("end"), span.get("label")
        if not (type(start) is type(end) is int and isinstance(label, str) and label.strip()):
            raise BadSentence("a span lacks its start, end or label")
        if 0 <= start < end <= len(text) and (
            "text" not in span or text[start:end] == span["text"]
        ):
            yield start, end, label.strip()
        else:
            report.add("left out", f"a span whose offsets {start}-{end} do not fit the text", line)


def _span_labels(
    spans: list[bio.TokenSpan], extents: list[Extent], report: Report, line: int
) -> list[str | None]:
    starts, ends = zip(*extents, strict=True)
    token_spans = []
    for start, end, label in spans:
        first, last = bisect_right(ends, start), bisect_left(starts, end)
        if first >= last:
            report.add("left out", f"the span {start}-{end}, which holds no token", line)
            continue
        if starts[first] < start or ends[last - 1] > end:
            report.add("repaired", f"the span {start}-{end} is widened to whole tokens", line)
        token_spans.append((first, last, label))
    labels, overlapping = bio.from_spans(token_spans, len(extents))
    for _ in overlapping:
        report.add("left out", "a span that overlaps another (the first or longer is kept)", line)
    return labels
