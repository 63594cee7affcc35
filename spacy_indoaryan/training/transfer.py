"""Starting a new pipeline from the weights of a trained one."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

from ..bundled import read_pipeline
from ..components.labeller import SequenceLabeller
from ..lang import LANGUAGES


@registry.callbacks("indoaryan.StartFrom.v1")
def create_starter(source: str | None, labels: bool = True) -> Callable[[Language], Language]:
    """For `[initialize.after_init]`: copy weights from a pipeline's folder, or a language's code.

    A character language model fills the string embeddings. Any other pipeline gives its encoder
    and, with `labels`, the weights of the labels that both have.
    """

    def start(nlp: Language) -> Language:
        if source is None:
            return nlp
        trained = read_pipeline(source) if source in LANGUAGES else spacy.load(source)
        if not nlp.vocab.vectors.size:
            nlp.vocab.vectors = trained.vocab.vectors
        if "indoaryan_char_lm" in trained.pipe_factories.values():
            (states,) = _nodes(trained, "char_states")
            for embeddings in _nodes(nlp, "string_embeddings"):
                _copy_weights(states, embeddings.layers[0])
            return nlp
        copy_encoder(trained, nlp)
        for name, pipe in nlp.pipeline:
            if labels and isinstance(pipe, SequenceLabeller) and trained.has_pipe(name):
                copy_labels(trained.get_pipe(name), pipe)
        return nlp

    return start


def copy_encoder(source: Language, target: Language) -> None:
    theirs, ours = (_nodes(nlp, "indoaryan_encoder")[0] for nlp in (source, target))
    _copy_weights(theirs, ours)
    if (known := theirs.attrs["languages"]) and not ours.attrs["languages"]:
        # With one language, its vector is just more bias.
        bias = ours.get_ref("embed").get_ref("norm").get_param("b")
        bias += theirs.get_param("languages")[known.index(target.lang)]


def copy_labels(source: Any, target: Any) -> None:
    """The scores and transitions of the labels that the two labellers share."""
    shared = [label for label in target.word_labels if label in source.word_labels]
    old, new = ([pipe.word_labels.index(label) for label in shared] for pipe in (source, target))
    theirs, ours = source.model.get_ref("heads"), target.model.get_ref("heads")
    for name in ours.param_names:
        ours.get_param(name)[-1][..., new] = theirs.get_param(name)[-1][..., old]
    theirs, ours = source.model.get_ref("decoder"), target.model.get_ref("decoder")
    for name in set(ours.param_names) & set(theirs.param_names):
        old_cells, new_cells = np.ix_([*old, -1], [*old, -1]), np.ix_([*new, -1], [*new, -1])
        ours.get_param(name)[new_cells] = theirs.get_param(name)[old_cells]


def _nodes(nlp: Language, name: str) -> list[Any]:
    models: Iterable[Model] = (pipe.model for _, pipe in nlp.pipeline if hasattr(pipe, "model"))
    if found := [node for model in models for node in model.walk() if node.name == name]:
        return found
    raise ValueError(f"Weights cannot be copied: a pipeline has no `{name}` layer.")


def _copy_weights(source: Any, target: Any) -> None:
    for old, new in zip(source.walk(), target.walk(), strict=True):
        for name in new.param_names:
            new.get_param(name)[:] = old.get_param(name)
