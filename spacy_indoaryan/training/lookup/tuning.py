"""Training the lookup further on a user's dictionary."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...lang.script import normalize
from ...translation.dictionary import read_dictionary
from ...translation.direction import Direction
from ...translation.lexicon import DIRECTIONS, ENGLISH, Lexicon, WordList, bridge_name, pair_of
from ...translation.links import Links
from ...translation.storage import find_model, read_lexicon, write_lexicon
from ...translation.translator import is_word
from ...vectors.correlational import CorrNetSettings, train_corrnet
from .fitting import paired_vectors, pull_english, sure_links
from .word_lists import LISTED_ZIPF

TUNING = CorrNetSettings(steps=200, learn_rate=2e-4)
# An entry counts as this many aligned uses, on top of all that its word had.
ENTRY_LINKS = 20


def tune_lexicon(path: Path, source: str, target: str, start: Path | None, output: Path) -> int:
    """Write a model of its own to `output`, and give the number of pairs that it learned from."""
    lang, hub = pair = pair_of(source, target)
    spelled = [
        (word, other) if (source, target) == pair else (other, word)
        for word, others in read_dictionary(path, source, target).items()
        for other in others
    ]
    spelled = [
        (a, b) for a, b in spelled if is_word(normalize(a), lang) and is_word(normalize(b), hub)
    ]
    if not spelled:
        raise InputError("training needs pairs of single words, and it has none", path)
    pairs = sorted({(normalize(a), normalize(b)) for a, b in spelled})
    lexicon = read_lexicon(find_model(start))
    # The model's own surest pairs keep the net from forgetting the rest of the language.
    replayed = sorted(sure_links(lexicon)[pair])
    for side, own in enumerate(pair):
        _add_words(lexicon, own, [both[side] for both in spelled])
    bridge = lexicon.bridges[bridge_name(*pair)]
    x, y = paired_vectors(lexicon, pairs + replayed, hub)
    if len(x) > 1:
        bridge.corrnet, bridge.code_means = train_corrnet(x, y, TUNING, bridge.corrnet)
    if hub == ENGLISH:
        lexicon = pull_english(lexicon, pairs)
    _add_links(lexicon, pair, pairs)
    lexicon = replace(lexicon)
    # The other directions that this touches measure their hubs again when they are first used.
    lexicon.hubs = {
        "-".join(d): lexicon.hubs["-".join(d)]
        for d in DIRECTIONS
        if "-".join(d) in lexicon.hubs and hub != d[1] == ENGLISH
    }
    for direction in (pair, pair[::-1]):
        Direction(lexicon, *direction)
    write_lexicon(lexicon, output, with_subwords=True)
    return len(pairs)


def _add_words(lexicon: Lexicon, lang: str, words: list[str]) -> None:
    spellings = {normalize(word): word for word in words}
    known = lexicon.words(lang)
    new = [norm for norm in spellings if norm not in known.ids]
    grown = WordList(known.norms + new)
    for other, zipf in lexicon.zipf.items():
        if lexicon.words(other) is known:
            lexicon.zipf[other] = np.pad(zipf, (0, len(new)))
    if lang == ENGLISH:
        lexicon.english = grown
        lexicon.english_vectors = np.pad(lexicon.english_vectors, ((0, len(new)), (0, 0)))
    else:
        lexicon.devanagari = grown
    for norm, spelling in spellings.items():
        word = lexicon.words(lang).ids[norm]
        if not lexicon.zipf[lang][word]:
            lexicon.zipf[lang][word], lexicon.spellings[lang][word] = LISTED_ZIPF, spelling


def _add_links(lexicon: Lexicon, pair: tuple[str, str], pairs: list[tuple[str, str]]) -> None:
    ids = [
        lexicon.words(lang).find([both[side] for both in pairs]) for side, lang in enumerate(pair)
    ]
    for name in lexicon.link_names(*pair):
        old = lexicon.links.get(name) or Links.joined()
        totals = np.bincount(old.sources, old.counts, len(lexicon.devanagari.norms))
        lexicon.links[name] = Links.joined(
            old, Links(ids[0], ids[1], 3 * totals[ids[0]] + ENTRY_LINKS)
        )
