"""Links between words, from parallel text and through a third language."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...lang import blank
from ...lang.script import normalize
from ...layers.arrays import ranges
from ...translation.lexicon import ENGLISH, HINDI, PAIRS, POOLED, Lexicon
from ...translation.links import Links
from ...translation.translator import is_word
from ...vectors.word_alignment import align_words

# For each pair of languages, sentences and their translations.
Texts = dict[tuple[str, str], list[tuple[str, str]]]
# Hindi orders its words as the other four do, and English does not.
TENSION = {HINDI: 6.0, ENGLISH: 0.5}
FEWEST_LINKS = 0.3
MOST_TARGETS = 5


def align_texts(lexicon: Lexicon, texts: Texts, suffixes: Path) -> dict[str, Links]:
    """English is aligned with all five languages at once, since they share many words."""
    links = {}
    groups = [
        [pair for pair in texts if pair[1] == ENGLISH],
        *([p] for p in texts if p[1] == HINDI),
    ]
    for pairs in filter(None, groups):
        numbered = [_number(lexicon, pair, texts[pair], suffixes) for pair in pairs]
        found = align_words([row for rows in numbered for row in rows], TENSION[pairs[0][1]])
        owners = np.repeat(np.arange(len(pairs)), [len(rows) for rows in numbered])[found.sentences]
        known = (found.sources > 0) & (found.targets > 0)
        for number, (lang, hub) in enumerate(pairs):
            own = known & (owners == number)
            cells = (found.sources[own] - 1, found.targets[own] - 1, found.weights[own])
            links[f"{lang}-{hub}"] = Links(*cells)
    return links


def with_indirect_links(direct: dict[str, Links]) -> dict[str, Links]:
    """Adds the pooled and the pivoted links, and keeps only the strong ones of every kind."""

    def own(lang: str, hub: str) -> Links:
        return direct.get(f"{lang}-{hub}") or Links.joined()

    pooled = Links.joined(*(own(lang, hub) for lang, hub in PAIRS if hub == ENGLISH))
    links = {**direct, POOLED: pooled}
    for lang, hub in PAIRS:
        if hub == HINDI:
            links[f"{lang}-{hub}-pivot"] = _chain(own(lang, ENGLISH), own(HINDI, ENGLISH).flipped())
        elif lang == HINDI:
            links[f"{lang}-{hub}-pivot"] = _chain(own("mai", HINDI).flipped(), pooled)
        else:
            links[f"{lang}-{hub}-pivot"] = _chain(own(lang, HINDI), pooled)
    return {name: _strong(table) for name, table in links.items()}


def _strong(links: Links) -> Links:
    return links.select(
        (links.counts >= FEWEST_LINKS) & ((links.ranks < MOST_TARGETS) | (links.shares[:, 1] > 0.2))
    )


def _chain(first: Links, second: Links) -> Links:
    first, second = _strong(first), _strong(second)
    starts, ends = (np.searchsorted(second.sources, first.targets, s) for s in ("left", "right"))
    left, right = np.repeat(np.arange(len(starts)), ends - starts), ranges(starts, ends - starts)
    counts = first.counts[left] * second.shares[right, 0]
    return Links(first.sources[left], second.targets[right], counts)


def _number(
    lexicon: Lexicon, pair: tuple[str, str], texts: Sequence[tuple[str, str]], suffixes: Path
) -> list[tuple[list[int], list[int]]]:
    """Words by their number plus one, with 0 for all that the lexicon lacks."""

    def reader(lang: str) -> Any:
        tokenizer: Any = blank(HINDI if lang == ENGLISH else lang, suffixes).tokenizer
        ids = lexicon.words(lang).ids

        @cache
        def read_chunk(chunk: str) -> list[int]:
            norms = (normalize(word).removesuffix("'s") for word in tokenizer.split_words(chunk)[0])
            return [ids.get(norm, -1) + 1 for norm in norms if is_word(norm, lang)]

        return lambda text: [word for chunk in text.split() for word in read_chunk(chunk)]

    first, second = map(reader, pair)
    return [row for a, b in texts if all(row := (first(a), second(b)))]
