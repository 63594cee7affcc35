"""The words that the lookup knows, with their frequencies and spellings."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ...translation.lexicon import WordList
from ...translation.translator import is_word
from ...vectors.vocabulary import read_words

# The frequency of a word that only a dictionary has.
LISTED_ZIPF = 2.0


def devanagari_words(
    vocabulary: Path, limits: dict[str, int], listed: Iterable[tuple[str, str]]
) -> tuple[WordList, dict[str, np.ndarray], dict[str, dict[int, str]]]:
    """Each language's commonest words, and the `listed` pairs of a language and a norm."""
    counted = {lang: read_words(vocabulary, lang) for lang in limits}
    own: dict[str, dict[str, tuple[str, float]]] = {lang: {} for lang in limits}
    for lang, norm in listed:
        own[lang][norm] = (norm, LISTED_ZIPF)
    for lang, words in counted.items():
        total = sum(word.uses for word in words)
        for rank, (norm, spelling, uses) in enumerate(w for w in words if is_word(w.norm, lang)):
            if rank < limits[lang] or norm in own[lang]:
                own[lang][norm] = (spelling, np.log10(1e9 * uses / total))
    everything = WordList(sorted({norm for words in own.values() for norm in words}))
    zipf, spellings = {}, {}
    for lang, found in own.items():
        zipf[lang] = np.zeros(len(everything.norms), "float32")
        zipf[lang][everything.find(list(found))] = [value for _, value in found.values()]
        spellings[lang] = {everything.ids[n]: s for n, (s, _) in found.items() if s != n}
    return everything, zipf, spellings
