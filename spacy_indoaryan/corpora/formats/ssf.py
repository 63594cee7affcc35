"""Shakti Standard Format: chunks in double brackets, features in `<fs ...>`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count

from ..sentence import Column, Sentence, present
from . import attributes, bio
from .base import (
    DROPPED,
    BadSentence,
    Line,
    Options,
    Report,
    check_length,
    format_each,
    join_fields,
    parse_each,
)

SENTENCE_START = re.compile(r"\s*<sentence\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"\s*</sentence\b", re.IGNORECASE)
_ADDRESS = re.compile(r"[0-9][0-9A-Z.]*")
_KEY = r"[\w.:-]+="
_NEXT_ATTRIBUTE = re.compile(rf"\s(?={_KEY})")
_CHUNK_PREFIX = "Chunk."  # a chunk's own attributes are kept on its first word
_AF_FIELDS = ("root", "cat", "gen", "num", "pers", "case")
_EMPTY_AF = ",,,,,,,"
# Layers that SSF has no customary place for become attributes.
_LAYER_KEYS = {
    "lemmas": "Lemma",
    "upos": "UPOS",
    "morphs": "Feats",
    "deprels": "Deprel",
    "deps": "Deps",
    "heads": "Head",
}
_UNCLOSED = "it has no </Sentence>, so it may be cut short"
_PIPE, _SPACE = "&#124;", "&#32;"


def read(lines: Iterable[Line], options: Options, report: Report) -> Iterator[Sentence]:
    return parse_each(_blocks(lines, report), partial(_parse, report=report), report)


def _blocks(lines: Iterable[Line], report: Report) -> Iterator[list[Line]]:
    block: list[Line] = []
    in_head = False
    for number, text in lines:
        text = text.strip()
        if not text:
            continue
        if not text.startswith("<"):
            if block:
                block.append((number, text))
                check_length(block, report, block[0][0])
            elif not in_head:
                report.add("skipped", "a line outside <Sentence>", number)
        elif SENTENCE_START.match(text):
            if block:
                report.add(DROPPED, _UNCLOSED, block[0][0])
            block, in_head = [(number, text)], False
        elif block and _SENTENCE_END.match(text):
            yield block
            block = []
        elif text.lower().startswith(("<head>", "</head>")):
            in_head = "</head>" not in text.lower()
    if block:
        report.add(DROPPED, _UNCLOSED, block[0][0])


def _attributes(element: str) -> dict[str, str]:
    """Quotes inside values are not escaped in real files, so cut at each next `key=`."""
    found = {}
    for piece in _NEXT_ATTRIBUTE.split(element.removesuffix(">"))[1:]:
        key, _, value = piece.strip().partition("=")
        if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
            value = value[1:-1]
        found[key] = value.replace(_SPACE, " ").replace("|", _PIPE)
    return found


def _split_row(text: str) -> tuple[str, str, str]:
    """The word, tag and features of a row, whose address may be missing."""
    row, marker, features = text.partition("<fs")
    cells = [cell.strip() for cell in row.split("\t")] if "\t" in row else row.split()
    if cells and _ADDRESS.fullmatch(cells[0]):
        del cells[0]
    word, tag, *rest = [*cells, "", ""]
    return word, tag, marker + features or "".join(rest)


def _parse(block: list[Line], report: Report) -> Sentence:
    if not block[0][1].endswith(">"):
        raise BadSentence("its <Sentence ...> line does not end in '>'")
    words: list[str] = []
    tags: Column = []
    misc: Column = []
    spans: list[bio.TokenSpan] = []
    open_chunks: list[tuple[int, str]] = []
    items: list[str] = []
    for number, text in block[1:]:
        word, tag, features = _split_row(text)
        if features and not features.startswith("<fs"):
            raise BadSentence(f"{features[:20]!r} stands where <fs ...> belongs", number)
        if ">|<fs" in features:
            report.add("left out", "all but the first of several analyses", number)
            features = features.partition(">|<fs")[0]
        values = _attributes(features) if features else {}
        if values.get("af") == _EMPTY_AF:
            del values["af"]
        if word == "((":
            if open_chunks and open_chunks[-1][1] != "SSF":
                report.add("left out", "a chunk inside another (the outer is kept)", number)
            else:
                items = [f"{_CHUNK_PREFIX}{key}={value}" for key, value in values.items()]
            open_chunks.append((len(words), tag))
        elif word == "))":
            if not open_chunks:
                raise BadSentence("a '))' closes no chunk", number)
            start, kind = open_chunks.pop()
            if kind != "SSF" and start < len(words):
                spans.append((start, len(words), kind))
        elif not word:
            report.add("skipped", "a row with no word", number)
        elif tag.endswith("))"):
            raise BadSentence("a '))' is stuck to a tag", number)
        else:
            words.append(word)
            tags.append(tag or None)
            items += [f"{key}={value}" for key, value in values.items()]
            misc.append("|".join(items) or None)
            items = []
    if open_chunks:
        raise BadSentence("a chunk is never closed")
    sentence = Sentence(words, tags=present(tags))
    if spans:
        labels, _ = bio.from_spans(spans, len(words))
        sentence.chunks = [None if label in ("B-", "I-") else label for label in labels]
    if sentence_id := _attributes(block[0][1]).get("id", "").strip("'\""):
        sentence.meta["sent_id"] = sentence_id.replace(_PIPE, "|")
    _unpack(sentence, misc)
    return sentence


def _analyses(misc: Column) -> dict[str, Column | None]:
    """The lemmas and features that `af='root,cat,gender,number,person,case,...'` gives."""
    entries = attributes.take(list(misc), "af") or []
    values = [dict(zip(_AF_FIELDS, (af or "").rsplit(",", 7), strict=False)) for af in entries]
    return {
        "lemmas": present([value["root"].replace(_PIPE, "|") or None for value in values]),
        "morphs": present([attributes.universal_features(value) for value in values]),
    }


def _unpack(sentence: Sentence, misc: Column) -> None:
    analyses = _analyses(misc)
    for layer, key in _LAYER_KEYS.items():
        values = attributes.take(misc, key)
        if values and layer == "heads":
            if not all(re.fullmatch(r"[0-9]{1,9}", head) for head in values if head is not None):
                raise BadSentence("a head is not a number")
            sentence.heads = [None if head is None else int(head) for head in values]
        else:
            unescaped = values and [value and value.replace(_PIPE, "|") for value in values]
            setattr(sentence, layer, unescaped or analyses.get(layer))
    for position, entry in enumerate(misc):
        if entry and "Misc=" in entry:
            misc[position] = "|".join(item.removeprefix("Misc=") for item in entry.split("|"))
    attributes.unpack(sentence, misc)


def write(sentences: Iterable[Sentence], options: Options, report: Report) -> Iterator[str]:
    numbers = count(1)
    return format_each(sentences, lambda sentence: _format(sentence, next(numbers)), report)


def _element(name: str, items: list[str]) -> str:
    pairs = (item.partition("=") for item in items)
    spelled = (f"{key}='{_NEXT_ATTRIBUTE.sub(_SPACE, value)}'" for key, _, value in pairs)
    return f"<{name} {' '.join(spelled)}>" if items else ""


def _pack(sentence: Sentence) -> list[list[str]]:
    # Brackets cannot say that a chunk label is unknown, nor that there is no chunk at all.
    chunks = sentence.chunks or []
    packed = attributes.pack(sentence, chunks=None in chunks or set(chunks) == {"O"})
    tokens = [
        [item if re.match(_KEY, item) else f"Misc={item}" for item in items] for items in packed
    ]
    analyses = _analyses(sentence.misc or [])
    for layer, key in _LAYER_KEYS.items():
        values = getattr(sentence, layer)
        if values and values != analyses.get(layer):
            for items, value in zip(tokens, values, strict=True):
                if value is not None:
                    items.append(f"{key}={str(value).replace('|', _PIPE)}")
    return tokens


def _format(sentence: Sentence, number: int) -> str:
    if any(word in ("((", "))") or "<fs" in word for word in sentence.words):
        raise BadSentence("a word is '((', '))' or '<fs', which SSF keeps for itself")
    tokens = _pack(sentence)
    tags = sentence.tags or [None] * len(tokens)
    chunk_at = {start: (end, kind) for start, end, kind in bio.to_spans(sentence.chunks or [])}

    def row(address: str, position: int) -> str:
        features = _element("fs", tokens[position])
        return join_fields((address, sentence.words[position], tags[position] or "", features))

    rows = [join_fields([_element("Sentence", [f"id={sentence.meta.get('sent_id', number)}"])])]
    start = 0
    for node in count(1):
        if start == len(tokens):
            break
        end, kind = chunk_at.get(start, (start + 1, ""))
        if kind:
            own = [item for item in tokens[start] if item.startswith(_CHUNK_PREFIX)]
            tokens[start] = [item for item in tokens[start] if not item.startswith(_CHUNK_PREFIX)]
            features = _element("fs", [item.removeprefix(_CHUNK_PREFIX) for item in own])
            rows.append(join_fields((str(node), "((", kind, features)))
            rows += [row(f"{node}.{i - start + 1}", i) for i in range(start, end)]
            rows.append("\t))")
        else:
            rows.append(row(str(node), start))
        start = end
    return "".join(text.rstrip("\t") + "\n" for text in rows) + "</Sentence>\n\n"
