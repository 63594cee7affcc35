"""The teacher: large models trained on every corpus and language, read as one ensemble."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..components.labeller import SequenceLabeller
from ..components.layout import Layout
from .jobs import run_in_parallel, train_once
from .plan import Plan


def train_teachers(plan: Plan) -> None:
    settings = plan.teacher
    paths = {
        "paths.train": str(plan.lessons / "train"),
        "paths.dev": str(plan.lessons / "dev"),
        "paths.vectors": str(plan.embeddings / "hi"),
    }
    jobs = [
        (
            Path(settings["config"]),
            {**paths, **overrides},
            [plan.lessons, plan.embeddings / "hi"],
            folder,
        )
        for overrides, folder in zip(settings["members"], member_folders(plan), strict=True)
    ]
    run_in_parallel(train_once, jobs)


def member_folders(plan: Plan) -> list[Path]:
    return [plan.teachers / str(number) for number in range(len(plan.teacher["members"]))]


class Teacher:
    """Averages its members' label scores and transitions."""

    def __init__(self, folders: Sequence[Path]):
        first = spacy.load(folders[0])
        self.vocab = first.vocab
        self.members = [first, *(spacy.load(path, vocab=self.vocab) for path in folders[1:])]
        self.labellers = _labellers(first)
        for layer, labeller in self.labellers.items():
            decoders = [_labellers(nlp)[layer].model.get_ref("decoder") for nlp in self.members]
            for name in decoders[0].param_names:
                mean: Any = sum(decoder.get_param(name) for decoder in decoders) / len(decoders)
                labeller.model.get_ref("decoder").set_param(name, mean)

    def score(self, docs: list[Doc]) -> Iterator[tuple[SequenceLabeller, Layout, np.ndarray]]:
        """For each layer, the scores of the heads that the Docs ask for."""
        found: dict[str, list[tuple[Layout, np.ndarray]]] = {layer: [] for layer in self.labellers}
        for nlp in self.members:
            encoder: Any = nlp.get_pipe("tok2vec")
            encoder.set_annotations(docs, encoder.predict(docs))
            for layer, labeller in _labellers(nlp).items():
                found[layer].append(labeller.label_scores(docs))
        for layer, results in found.items():
            mean = np.mean([scores for _, scores in results], axis=0)
            yield self.labellers[layer], results[0][0], mean


def _labellers(nlp: Language) -> Mapping[str, SequenceLabeller]:
    pipes = (pipe for _, pipe in nlp.pipeline if isinstance(pipe, SequenceLabeller))
    return {pipe.annotation.layer: pipe for pipe in pipes}
