"""A corpus sentence as our tokenizer would cut it in real text, with its labels carried over."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise
from typing import Any

from spacy.language import Language

from ..corpora.sentence import Column, Sentence
from ..lang.script import normalize, norms
from ..lang.suffixes import SUFFIXES, read_suffixes
from ..lang.words import common

_SPEECH_VERBS = norms(common.SPEECH_VERBS)
# Tags of the Nepali corpora for plural markers, postpositions and classifiers.
SUFFIX_TAGS = frozenset({"HRU", "PKO", "PLE", "PLAI", "POP", "CL"})
# Parts of words that some Nepali corpora cut off, and CLE does not.
_BOUND_PARTS = norms("टा टै कारी युक्त मय शील वारी कर्ता पूर्वक मुखी योस्")
_ECHO_TAGS = frozenset({"RDP", "ECH", "RD_ECH"})


def _is_word(token: str) -> bool:
    return any(map(str.isalnum, token))


def _get(column: Column | None, i: int) -> str | None:
    return column[i] if column else None


def is_participle(host_tag: str | None, suffix: str) -> bool:
    """Whether a Nepali verb and the genitive cut from it (गरे को) are one word in CLE."""
    return host_tag == "VBF" and suffix in SUFFIXES and SUFFIXES[suffix].group == "genitive"


def _is_nepali_suffix(sentence: Sentence, i: int) -> bool:
    norm, tag = normalize(sentence.words[i]), _get(sentence.tags, i)
    if norm in _BOUND_PARTS:
        return True
    return bool(read_suffixes(norm)) and (tag is None or tag in SUFFIX_TAGS)


def _is_compound_hyphen(sentence: Sentence, i: int) -> bool:
    """Tell the hyphen of घर-द्वार from a dash, which tends to stand between unlike words."""
    if sentence.words[i] != "-" or not 0 < i < len(sentence.words) - 1:
        return False
    left, right = sentence.words[i - 1], sentence.words[i + 1]
    if not (_is_word(left) and _is_word(right)) or normalize(left) in _SPEECH_VERBS:
        return False
    left_tag, right_tag = _get(sentence.tags, i - 1), _get(sentence.tags, i + 1)
    if left == right or left_tag is None or right_tag is None:
        return True
    return right_tag in (left_tag, *_ECHO_TAGS) or left_tag[0] == right_tag[0] == "N"


def guess_spaces(sentence: Sentence, lang: str) -> list[bool]:
    """Spacing for a sentence stored without it, as far as it bears on our tokens."""
    words = sentence.words
    spaces = [True] * len(words)
    apostrophes = [i for i, word in enumerate(words) if normalize(word) == "'"]
    # A lone consonant has lost its vowel (क'); the other apostrophes pair up as quotes.
    quotes = [
        i for i in apostrophes if not i or len(words[i - 1]) > 1 or not _is_word(words[i - 1])
    ]
    openers = set(quotes[:-1:2]) | {i for i in quotes if not i or words[i] == "‘"}
    for i in apostrophes:
        spaces[i if i in openers else i - 1] = False
    for i in range(1, len(words)):
        if _is_compound_hyphen(sentence, i):
            spaces[i - 1] = spaces[i] = False
        elif _is_word(words[i - 1]) and (
            words[i] in (".", "॰") or (lang == "ne" and _is_nepali_suffix(sentence, i))
        ):
            spaces[i - 1] = False
    return spaces


def rebuild_text(sentence: Sentence, lang: str) -> str:
    spaces = sentence.spaces or guess_spaces(sentence, lang)
    return "".join(word + " " * space for word, space in zip(sentence.words, spaces, strict=True))


def character_edges(words: list[str]) -> list[int]:
    """Where each word starts, and the last one ends, not counting whitespace."""
    return list(accumulate((len("".join(word.split())) for word in words), initial=0))


class _Alignment:
    """For each new token, the old tokens that decide its labels."""

    def __init__(self, old: list[str], new: list[str], lang: str):
        self.old, self.new, self.lang = old, new, lang
        edges = character_edges(old)
        self.sources: list[list[int]] = []
        for start, end in pairwise(character_edges(new)):
            overlapped = range(bisect_right(edges, start) - 1, bisect_left(edges, end))
            self.sources.append([i for i in overlapped if _is_word(old[i])] or list(overlapped))
        self.words_cut_from = [0] * len(old)
        for token, sources in zip(new, self.sources, strict=True):
            for i in sources:
                self.words_cut_from[i] += _is_word(token)

    def carry_labels(self, column: Column | None, merge: bool = False) -> Column | None:
        """A label survives when its word loses or gains only punctuation.

        With `merge`, words that become one token keep a label that they agree on.
        """
        if column is None:
            return None
        labels: Column = []
        for token, sources in zip(self.new, self.sources, strict=True):
            label = None
            if all(self.words_cut_from[i] == _is_word(token) for i in sources):
                if len(sources) == 1:
                    label = column[sources[0]]
                elif merge:
                    label = self._merge_tags([column[i] for i in sources], self.old[sources[-1]])
            labels.append(label)
        return labels

    def _merge_tags(self, tags: Column, last_word: str) -> str | None:
        if self.lang == "ne" and is_participle(tags[-2], normalize(last_word)):
            return "VBKO"
        if self.lang == "ne" and tags == ["CD", "CL"]:  # एउटा
            return "CL"
        return tags[0] if all(tag == tags[0] or tag in _ECHO_TAGS for tag in tags) else None

    def _is_ending(self, token: str) -> bool:
        return not _is_word(token) or (self.lang == "ne" and normalize(token) in SUFFIXES)

    def carry_spans(self, column: Column | None, trim: bool = False) -> Column | None:
        """BIO labels. A span is unknown as a whole once a token crosses its edge.

        With `trim`, punctuation and case endings cut from a span's outer words fall outside it.
        """
        if column is None:
            return None
        kinds = [label and label[2:] for label in column]  # "" outside, None where unknown
        labels: Column = []
        crossed = set()
        for j, sources in enumerate(self.sources):
            first, *rest = sources
            # An ending that we fail to cut off goes with its host.
            if any(kinds[i] != kinds[first] and not self._is_ending(self.old[i]) for i in rest):
                crossed.add(j)
            kind = kinds[first]
            continues = j > 0 and kinds[self.sources[j - 1][0]] == kind
            inside = column[first] == f"I-{kind}" or (j > 0 and first in self.sources[j - 1])
            labels.append(
                f"{'I' if continues and inside else 'B'}-{kind}" if kind else column[first]
            )
        starts = [j for j, label in enumerate(labels) if not (label or "").startswith("I-")]
        for start, end in pairwise([*starts, len(labels)]):
            lost_start = (column[self.sources[start][0]] or "").startswith("I-")
            if not crossed.isdisjoint(range(start - lost_start, end)):
                labels[start:end] = [None] * (end - start)
            elif trim and labels[start] not in ("O", None):
                self._trim(labels, start, end)
        return labels

    def _trim(self, labels: Column, start: int, end: int) -> None:
        def shares_word(j: int) -> bool:
            return self.sources[j][-1] == self.sources[j + 1][0]

        while end - start > 1 and shares_word(end - 2) and self._is_ending(self.new[end - 1]):
            end -= 1
            labels[end] = "O"
        while end - start > 1 and shares_word(start) and not _is_word(self.new[start]):
            labels[start : start + 2] = ["O", labels[start]]
            start += 1


def retokenize(sentence: Sentence, nlp: Language) -> Sentence:
    """Cut the sentence's text with one of our pipelines. Labels that cannot follow are None."""
    lang = str(nlp.lang)
    tokenizer: Any = nlp.tokenizer
    words: list[str] = []
    spaces: list[bool] = []
    for word, space in zip(*tokenizer.split_words(rebuild_text(sentence, lang)), strict=True):
        if not word.isspace():
            words.append(word)
            spaces.append(space)
        elif spaces:
            spaces[-1] = True
    alignment = _Alignment(sentence.words, words, lang)
    return Sentence(
        words=words,
        spaces=spaces,
        tags=alignment.carry_labels(sentence.tags, merge=True),
        upos=alignment.carry_labels(sentence.upos, merge=True),
        lemmas=alignment.carry_labels(sentence.lemmas),
        morphs=alignment.carry_labels(sentence.morphs),
        chunks=alignment.carry_spans(sentence.chunks),
        names=alignment.carry_spans(sentence.names, trim=True),
        meta=dict(sentence.meta),
    )
