"""CRFsuite with the usual features: the word, its affixes and its neighbours."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import pycrfsuite

from spacy_indoaryan.corpora.sentence import Sentence

Labeller = Callable[[Sequence[Sentence]], list[Sentence]]


def features(words: list[str]) -> list[list[str]]:
    padded = ["<s>", "<s>", *words, "</s>", "</s>"]
    return [
        [
            f"digit={word.isdigit()}",
            f"length={min(len(word), 8)}",
            *(f"prefix{size}={word[:size]}" for size in (1, 2, 3)),
            *(f"suffix{size}={word[-size:]}" for size in (1, 2, 3, 4)),
            *(f"word{shift}={padded[i + shift]}" for shift in range(5)),
            *(f"ending{shift}={padded[i + shift][-2:]}" for shift in (1, 3)),
        ]
        for i, word in enumerate(words)
    ]


def train_crfsuite(sentences: Sequence[Sentence], layer: str) -> Labeller:
    trainer = pycrfsuite.Trainer(
        params={"c1": 0.05, "c2": 0.05, "max_iterations": 100}, verbose=False
    )
    for sentence in sentences:
        trainer.append(features(sentence.words), getattr(sentence, layer))
    tagger = pycrfsuite.Tagger()
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(path := str(Path(folder) / "model"))
        tagger.open(path)
    return lambda gold: [Sentence(s.words, **{layer: tagger.tag(features(s.words))}) for s in gold]
