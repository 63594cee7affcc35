"""Training the ranker, which turns a candidate's features into its chance of being right."""

import random
from collections.abc import Iterable

import numpy as np
from spacy.util import minibatch
from thinc.api import Adam, Model

from ...corpora.dictionaries import Answers
from ...lang.script import normalize
from ...layers.dense import Dense
from ...translation.direction import Direction
from ...translation.lexicon import ENGLISH
from ...translation.translator import BATCH_WORDS, probability

HIDDEN = (64, 32)
BATCH = 512
# Made-up words for each real one, so that the ranker learns to find nothing.
NONSENSE_SHARE = 0.2


def ranking_examples(direction: Direction, answers: Answers) -> tuple[np.ndarray, np.ndarray]:
    """The features of every query's candidates, and whether each is right."""
    made_up = nonsense(direction, int(NONSENSE_SHARE * len(answers)), seed=0)
    features, right = [], []
    for batch in minibatch([*answers, *((word, set()) for word in made_up)], BATCH_WORDS):
        found = direction.shortlist([query for query, _ in batch])
        features.append(found.features)
        rows = zip(found.queries.tolist(), found.words.tolist(), strict=True)
        right += [direction.norms[word] in batch[query][1] for query, word in rows]
    return np.concatenate(features), np.array(right, "float32")


def train_ranker(examples: Iterable[tuple[np.ndarray, np.ndarray]], steps: int) -> Model:
    """The log loss makes its outputs calibrated."""
    features, right = (np.concatenate(column) for column in zip(*examples, strict=True))
    np.random.seed(0)
    ranker = Dense([features.shape[1], *HIDDEN, 1]).initialize()
    optimizer = Adam(L2=0.05, use_averages=False)
    for step in range(steps):
        optimizer.learn_rate = 0.005 * (1 - step / steps)
        rows = np.random.randint(0, len(right), BATCH)
        logits, backprop = ranker.begin_update(features[rows])
        backprop((probability(logits) - right[rows, None]) / BATCH)
        ranker.finish_update(optimizer)
    return ranker


def nonsense(direction: Direction, count: int, seed: int) -> list[str]:
    """Random strings that the lexicon does not list, half of them pronounceable."""
    rng = random.Random(seed)
    consonants, vowels = list("कखगघचछजझटठडढणतथदधनपफबभमयरलवशषसह"), ["", "", *"ािीुूेैोौ्"]
    if direction.source == ENGLISH:
        consonants, vowels = list("bcdfghjklmnpqrstvwxyz"), ["", *"aeiou"]
    known = direction.lexicon.words(direction.source).ids
    words: list[str] = []
    while len(words) < count:
        between = vowels if len(words) % 2 else [""] * 8 + vowels
        syllables = (rng.choice(consonants) + rng.choice(between) for _ in range(rng.randint(3, 7)))
        if (word := normalize("".join(syllables))) not in known:
            words.append(word)
    return words
