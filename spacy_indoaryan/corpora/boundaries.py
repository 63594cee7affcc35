"""Sentence boundaries as character offsets, found without making a Doc."""

from itertools import accumulate
from operator import add

from ..lang.sentences import find_sentence_starts
from ..lang.tokenizer import Tokenizer


def find_sentence_offsets(text: str, tokenizer: Tokenizer) -> list[int]:
    words, spaces = tokenizer.split_words(text)
    starts = find_sentence_starts(words, spaces, tokenizer.abbreviations)
    if len(starts) < 2:
        return starts
    offsets = [0, *accumulate(map(add, map(len, words), spaces))]
    return [offsets[start] for start in starts]
