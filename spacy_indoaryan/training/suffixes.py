"""Training the Nepali suffix splitter from the train splits and from raw-text counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy

from ..corpora.labelled import read_split
from ..corpora.raw import read_raw
from ..corpora.sentence import Sentence
from ..errors import InputError
from ..files import replace_when_complete
from ..lang.script import INVISIBLES, LETTERS, normalize, norms
from ..lang.suffixes import (
    PROFILE_ENDINGS,
    SUFFIXES,
    VERB_BIT,
    WEIGHT_COUNT,
    SuffixSplitter,
    extract_features,
    find_candidates,
    hash_word,
    pack_profile,
    read_suffixes,
)
from .retokenize import SUFFIX_TAGS, character_edges, guess_spaces, is_participle

MAX_PROFILES = 280_000  # about four bytes each
_MIN_LOG_COUNT = 3  # at least four times
_STEPS = 300
_LEARNING_RATE = 0.5
_L2 = 0.3
_CREDIBLE_MARGIN = -1.5  # log odds

_WORD = re.compile(f"[{LETTERS}{INVISIBLES}]+")

# Model-labelled: everyday words and given names whose first part is a word as well.
_WHOLE_WORDS = sorted(
    norms("""
        निको टीका उत्तिकै त्यत्तिकै प्रतिमा उपमा गरिमा क्षमा रमा उमा मामा पाका प्रेमा पेमा
        मातृका मेनका रेणुका सारिका मोनिका चन्द्रमा लालिमा नेहरू झोले
        जानकी देवकी प्रसंग सत्संग चाकी डोको टोकी लौका मुक्का काजी रामकाजी फोरजी इजी ढिलाइ गोमा
    """)
)

Cut = tuple[str, str, bool]  # host, suffix, and whether they are two tokens


def count_profiles(texts: Iterable[str]) -> dict[str, int]:
    """For the commonest words and hosts: how often they occur, and with which endings."""
    spellings: Counter[str] = Counter()
    for text in texts:
        spellings.update(_WORD.findall(text))
    alone: Counter[str] = Counter()
    for spelling, count in spellings.items():
        alone[normalize(spelling)] += count
    inflected: Counter[str] = Counter()
    endings: dict[str, int] = defaultdict(int)
    for word, count in alone.items():
        for bit, ending in enumerate(PROFILE_ENDINGS):
            if word.endswith(ending) and (ending != "र" or word.endswith(("ेर", "एर"))):
                host = word.removesuffix(ending)
                endings[host] |= 1 << bit
                inflected[host] += count
    # A string met once says little, and must look like one never met: new words are both.
    totals = (alone + inflected).most_common(MAX_PROFILES)
    return {
        word: pack_profile(alone[word], inflected[word], endings[word])
        for word, total in totals
        if total > 1
    }


def infer_cuts(profiles: dict[str, int]) -> Iterator[Cut]:
    """Cuts that the counts alone leave in no doubt; they teach the words no corpus labels."""
    for word, of_word in profiles.items():
        for host, suffix in find_candidates(word):
            of_host = profiles.get(host, 0)
            if of_host & VERB_BIT or suffix.group == "long" or of_word >> 12 < _MIN_LOG_COUNT:
                continue
            host_endings = (of_host & suffix.other_endings).bit_count()
            word_endings = (of_word & (VERB_BIT - 1)).bit_count()
            if word_endings >= 2 and (word_endings > 3 * host_endings or len(host) <= 2):
                yield host, suffix.norm, False
            elif host_endings >= 3 and word_endings <= 1 and len(host) > 3:
                yield host, suffix.norm, True


def _cuts_between(host: str, suffixes: list[str]) -> Iterator[Cut]:
    for suffix in suffixes:
        yield host, suffix, True
        host += suffix


def _cuts_inside(word: str) -> Iterator[Cut]:
    return ((host, suffix.norm, False) for host, suffix in find_candidates(word))


def _join_words(sentence: Sentence, spaces: list[bool]) -> Iterator[tuple[str, int]]:
    """Each Devanagari token's index, with the norm of what is glued on before it."""
    host = ""
    for i, word in enumerate(sentence.words):
        if not _WORD.fullmatch(word):
            host = ""
            continue
        yield host, i
        host = "" if spaces[i] else host + normalize(word)


def _read_tagged(sentence: Sentence) -> Iterator[Cut]:
    """CLE shows its cuts by its spacing; `nepali-tnt` by its tags, and cuts participles too."""
    tags = sentence.tags or [None] * len(sentence.words)
    for host, i in _join_words(sentence, sentence.spaces or guess_spaces(sentence, "ne")):
        norm = normalize(sentence.words[i])
        if host and norm in SUFFIXES:
            yield host, norm, not is_participle(tags[i - 1], norm)
        elif tags[i] not in SUFFIX_TAGS:  # a whole word with a suffix's tag is a missed cut
            yield from _cuts_inside(norm)


def _read_names(sentence: Sentence) -> Iterator[Cut]:
    """`danfe-ner` shows only where names end."""
    names = [*(sentence.names or ()), "O"]
    for host, i in _join_words(sentence, sentence.spaces or [True] * len(sentence.words)):
        norm = normalize(sentence.words[i])
        if host and _is_name(names[i - 1]) and names[i] == "O":
            yield from _cuts_between(host, read_suffixes(norm))
        elif _is_name(names[i]) and names[i + 1] == "O":
            yield from _cuts_inside(norm)


def _is_name(label: str | None) -> bool:
    return label is not None and label[2:5] in ("PER", "LOC", "ORG")


def _read_stemmed(stemmed: Sentence, raw: Sentence) -> Iterator[Cut]:
    """`ebiquity` cuts participles, and often leaves the longer postpositions uncut."""
    word_edges = set(character_edges(raw.words))
    spaces = [end in word_edges for _, end in pairwise(character_edges(stemmed.words))]
    names = stemmed.names or [None] * len(spaces)
    for host, i in _join_words(stemmed, spaces):
        norm = normalize(stemmed.words[i])
        suffixes = read_suffixes(norm)
        if not host and not suffixes:
            yield from (cut for cut in _cuts_inside(norm) if SUFFIXES[cut[1]].group != "long")
        elif host and suffixes:
            like_participle = host.endswith(("े", "ए")) and is_participle("VBF", suffixes[0])
            if not like_participle or _is_name(names[i - 1]):
                yield from _cuts_between(host, suffixes)


def collect_cuts(read: Callable[[str], list[Sentence]]) -> tuple[Counter[Cut], Counter[Cut]]:
    """Count the cuts made and refused in the corpora that `read` gives: sound ones, noisy ones."""
    sound: Counter[Cut] = Counter()
    noisy: Counter[Cut] = Counter()
    for name, cuts in ("cle-nepali", sound), ("nepali-tnt", noisy):
        for sentence in read(name):
            cuts.update(_read_tagged(sentence))
    for sentence in read("danfe-ner"):
        for cut in _read_names(sentence):
            (sound if cut[2] else noisy)[cut] += 1  # some names were marked with their ending
    unsplit = {"".join(sentence.words): sentence for sentence in read("ebiquity-raw")}
    for sentence in read("ebiquity"):
        if raw := unsplit.get("".join(sentence.words)):
            noisy.update(_read_stemmed(sentence, raw))
    return sound, noisy


def fit_weights(cuts: Counter[Cut], profiles: dict[int, int]) -> numpy.ndarray:
    """Logistic regression by full-batch Adagrad."""
    features = numpy.array(
        [extract_features(host, SUFFIXES[suffix], profiles) for host, suffix, _ in cuts]
    )
    targets = numpy.array([is_cut for _, _, is_cut in cuts], dtype=float)
    # Damped counts: common words must be right, but rare ones teach about unseen words.
    importance = numpy.sqrt(list(cuts.values()))
    weights = numpy.zeros(WEIGHT_COUNT)
    squares = numpy.full(WEIGHT_COUNT, 1.0)
    for _ in range(_STEPS):
        probabilities = 0.5 + 0.5 * numpy.tanh(weights[features].sum(axis=1) / 2)
        errors = numpy.repeat((probabilities - targets) * importance, features.shape[1])
        gradient = numpy.bincount(features.ravel(), errors, WEIGHT_COUNT) + _L2 * weights
        squares += gradient**2
        weights -= _LEARNING_RATE * gradient / numpy.sqrt(squares)
    return weights


def fit_splitter(
    sound: Counter[Cut], noisy: Counter[Cut], word_profiles: dict[str, int]
) -> SuffixSplitter:
    """Noisy corpora cut शर्मा and अमेरिकी: keep only the cuts that a first model finds credible."""
    profiles = {hash_word(word): profile for word, profile in word_profiles.items()}
    cuts = sound + Counter({cut: 9 for word in _WHOLE_WORDS for cut in _cuts_inside(word)})
    for host, suffix, is_cut in infer_cuts(word_profiles):
        cuts[host, suffix, is_cut] += 1 + cuts.pop((host, suffix, not is_cut), 0)
    first = SuffixSplitter(fit_weights(cuts, profiles), profiles)
    for (host, suffix, is_cut), count in noisy.items():
        margin = first.score_cut(host, SUFFIXES[suffix]) * (1 if is_cut else -1)
        if margin > _CREDIBLE_MARGIN and (host, suffix, not is_cut) not in cuts:
            cuts[host, suffix, is_cut] += count
    return SuffixSplitter(fit_weights(cuts, profiles), profiles)


def train_suffix_splitter(corpus: Path, raw: Path, output: Path) -> None:
    """Write a splitter for `blank("ne", suffixes=output)`."""
    sound, noisy = collect_cuts(lambda name: read_split(corpus, name, "train"))
    if not sound and not noisy:
        raise InputError("no Nepali training sentence shows where a suffix is cut", corpus)
    profiles = count_profiles(text for _, text in read_raw(raw, "ne"))
    splitter = fit_splitter(sound, noisy, profiles)
    with replace_when_complete(output) as draft:
        draft.write_bytes(splitter.to_bytes())
