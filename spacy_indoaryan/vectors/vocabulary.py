"""The words of each language's raw text, commonest first."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import srsly

from ..corpora.raw import read_raw
from ..files import replace_when_complete
from ..lang import LANGUAGES, blank
from ..lang.script import normalize

FEWEST_USES = 2


class Word(NamedTuple):
    norm: str
    spelling: str  # the commonest
    uses: int


def count_words(raw: Path, suffixes: Path, output: Path) -> None:
    with replace_when_complete(output) as draft:
        draft.mkdir()
        for lang in LANGUAGES:
            tokenizer: Any = blank(lang, suffixes).tokenizer
            chunks = Counter(chunk for _, text in read_raw(raw, lang) for chunk in text.split())
            spellings: dict[str, Counter[str]] = defaultdict(Counter)
            for chunk, uses in chunks.items():
                for token in tokenizer.split_words(chunk)[0]:
                    spellings[normalize(token)][token] += uses
            words = [
                Word(n, seen.most_common(1)[0][0], seen.total()) for n, seen in spellings.items()
            ]
            kept = [word for word in words if word.uses >= FEWEST_USES]
            srsly.write_msgpack(draft / f"{lang}.msgpack", sorted(kept, key=lambda w: -w.uses))


def read_words(folder: Path, lang: str) -> list[Word]:
    stored: Any = srsly.read_msgpack(folder / f"{lang}.msgpack")
    return [Word(*word) for word in stored]
