"""Annotations with one label a word: tags, UPOS, morphology and lemmas."""

from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix

import numpy as np
from spacy.attrs import LEMMA, MORPH, ORTH, POS, TAG
from spacy.parts_of_speech import IDS as UPOS_IDS
from spacy.tokens import Doc, MorphAnalysis

from ..lang.foreign import IS_FOREIGN
from ..layers.heads import Choices
from .annotation import Annotation, string_keys
from .layout import Layout

NO_FEATURES = "_"
# A lemma label is the ending to take off, this mark, and the ending to put on.
RULE_MARK = "\t"
SAME_AS_WORD = RULE_MARK
CACHED_FORMS = 100_000


def write_missing(layout: Layout, attribute: int, values: np.ndarray) -> None:
    """Values that a Doc came with stay, as they do in spaCy's own components."""
    given = layout.tokens[attribute]
    layout.write([attribute], np.where(given == 0, values, given))


class Tags(Annotation):
    layer = "tags"
    attributes = (IS_FOREIGN, TAG)

    def __init__(self, foreign_tag: str):
        self.foreign_tag = foreign_tag

    def read(self, doc: Doc) -> list[str | None]:
        return [token.tag_ or None for token in doc]

    def write(self, layout: Layout, labels: Sequence[str], path: np.ndarray) -> None:
        tags = layout.spread(path, blank=-1)
        tags = np.where(layout.foreign_text & (layout.tokens[IS_FOREIGN] == 1), -2, tags)
        keys = string_keys(layout.docs[0].vocab.strings, [*labels, self.foreign_tag, "_SP"])
        write_missing(layout, TAG, keys[tags])


class Upos(Annotation):
    layer = "upos"
    attributes = (IS_FOREIGN, POS)

    def read(self, doc: Doc) -> list[str | None]:
        return [token.pos_ or None for token in doc]

    def write(self, layout: Layout, labels: Sequence[str], path: np.ndarray) -> None:
        keys = np.array([UPOS_IDS[label] for label in (*labels, "X", "SPACE")], "uint64")
        upos = np.where(layout.tokens[IS_FOREIGN] == 1, -2, layout.spread(path, blank=-1))
        write_missing(layout, POS, keys[upos])


class Morphs(Annotation):
    layer = "morphs"
    attributes = (IS_FOREIGN, MORPH)

    def read(self, doc: Doc) -> list[str | None]:
        return [(str(token.morph) or NO_FEATURES) if token.has_morph() else None for token in doc]

    def write(self, layout: Layout, labels: Sequence[str], path: np.ndarray) -> None:
        names = [*labels, NO_FEATURES]
        chosen = np.where(layout.tokens[IS_FOREIGN] == 1, -1, layout.spread(path, blank=-1))
        vocab = layout.docs[0].vocab
        analyses = {label: MorphAnalysis(vocab, names[label]) for label in set(chosen.tolist())}
        # `Doc.from_array` would parse the features again for every token.
        tokens = (token for doc in layout.docs for token in doc)
        given = layout.tokens[MORPH].tolist()
        for token, label, morph in zip(tokens, chosen.tolist(), given, strict=True):
            if not morph:
                token.morph = analyses[label]


class Lemmas(Annotation):
    layer = "lemmas"
    attributes = (IS_FOREIGN, ORTH, LEMMA)

    def read(self, doc: Doc) -> list[str | None]:
        return [lemma_rule(token.text, token.lemma_) if token.lemma else None for token in doc]

    def choices(self, layout: Layout, labels: Sequence[str]) -> Choices:
        rules = _fitting_rules(tuple(labels))
        strings, forms = layout.docs[0].vocab.strings, layout.tokens[ORTH][layout.words].tolist()
        known = rules.kinds if len(rules.kinds) < CACHED_FORMS else {}
        for form in set(forms).difference(known):
            known[form] = rules.kind(strings[form])
        rules.kinds = known
        return Choices(np.array([*map(known.__getitem__, forms)]), rules.starts, rules.labels)

    def write(self, layout: Layout, labels: Sequence[str], path: np.ndarray) -> None:
        strings = layout.docs[0].vocab.strings
        chosen = layout.spread(path, blank=-1)
        changes = np.array([label != SAME_AS_WORD for label in labels] + [False])
        lemmas = layout.tokens[ORTH].copy()
        changed = np.flatnonzero(changes[chosen] & (layout.tokens[IS_FOREIGN] == 0))
        pairs = list(zip(lemmas[changed].tolist(), chosen[changed].tolist(), strict=True))
        keys = {
            (form, label): strings.add(apply_lemma_rule(strings[form], labels[label]))
            for form, label in set(pairs)
        }
        lemmas[changed] = np.array([keys[pair] for pair in pairs], "uint64")
        write_missing(layout, LEMMA, lemmas)


def lemma_rule(word: str, lemma: str) -> str:
    stem = len(commonprefix([word, lemma]))
    return word[stem:] + RULE_MARK + lemma[stem:]


def apply_lemma_rule(word: str, rule: str) -> str:
    old, new = rule.split(RULE_MARK)
    return (word.removesuffix(old) + new) or word


class _FittingRules:
    """A word's kind is the longest ending of a rule that it has, which tells all rules that fit."""

    def __init__(self, rules: tuple[str, ...]):
        endings = [rule.split(RULE_MARK)[0] for rule in rules]
        self.numbers = {ending: n for n, ending in enumerate(sorted({"", *endings}))}
        self.longest = max(map(len, self.numbers))
        fitting = [[n for n, e in enumerate(endings) if kind.endswith(e)] for kind in self.numbers]
        self.starts = np.cumsum([0, *map(len, fitting)])
        self.labels = np.array([label for own in fitting for label in own], "intp")
        self.kinds: dict[int, int] = {}

    def kind(self, word: str) -> int:
        ending = word[-self.longest :]
        while ending not in self.numbers:
            ending = ending[1:]
        return self.numbers[ending]


_fitting_rules = lru_cache(maxsize=8)(_FittingRules)
