"""The model of a sequence labeller: label scores from an encoder, and a decoder over them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.util import registry
from thinc.api import Model

from ..layers.crf import CRF
from ..layers.heads import SHARED_ONLY, Heads
from ..layers.softmax import Softmax
from .layout import Layout

# In `doc.user_data`: for each layer, the corpus whose conventions the Doc follows.
HEADS_KEY = "indoaryan.heads"


@registry.architectures("indoaryan.LabelHead.v1")
def build_label_head(tok2vec: Model, crf: bool = True, own_heads: list[str] | None = None) -> Model:
    """Each corpus in `own_heads` gets weights of its own, added to the shared ones.

    Without `crf` each word is labelled by itself, which suits large label sets but not spans.
    """
    own_heads = list(own_heads or [])
    heads = Heads(tok2vec.maybe_get_dim("nO"), len(own_heads))
    decoder = CRF() if crf else Softmax()
    return Model(
        "label_head",
        forward,
        init=init,
        dims={"nO": None},
        layers=[tok2vec, heads, decoder],
        refs={"tok2vec": tok2vec, "heads": heads, "decoder": decoder},
        attrs={"own_heads": own_heads},
    )


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    tok2vec = model.get_ref("tok2vec").initialize(X=X)
    if not model.get_ref("heads").has_dim("nI"):  # a transformer knows its width once it is loaded
        model.get_ref("heads").set_dim("nI", tok2vec.predict(X[:1])[0].shape[1])
    for name in ("heads", "decoder"):
        model.get_ref(name).set_dim("nO", model.get_dim("nO"))
        model.get_ref(name).initialize()


def forward(
    model: Model, inputs: tuple[Layout, str], is_train: bool
) -> tuple[np.ndarray, Callable]:
    """Scores for each word of the layout. The string names the layer being labelled."""
    layout, layer = inputs
    words, backprop_encoder = encode_words(model, layout, layer, is_train)
    heads: Any = SHARED_ONLY
    if index := {name: number for number, name in enumerate(model.attrs["own_heads"])}:
        names = (doc.user_data.get(HEADS_KEY, {}).get(layer) for doc in layout.docs)
        heads = layout.per_word([index.get(name, SHARED_ONLY) for name in names])
    scores, backprop_heads = model.get_ref("heads")((words, heads), is_train)

    def backprop(d_scores: np.ndarray) -> list:
        return backprop_encoder(layout.split(layout.spread(backprop_heads(d_scores))))

    return scores, backprop


def encode_words(
    model: Model, layout: Layout, layer: str, is_train: bool
) -> tuple[np.ndarray, Callable]:
    tok2vec = model.get_ref("tok2vec")
    if is_train or not isinstance(tok2vec, Tok2VecListener):
        encoded, backprop = tok2vec(layout.docs, is_train)
        return layout.gather(encoded), backprop
    # Left alone, a listener without its encoder would hand over zeros.
    encoded = [doc.tensor for doc in layout.docs if len(doc)]
    if [*map(len, encoded)] != [size for size in layout.doc_lengths.tolist() if size]:
        raise ValueError(f"Finding {layer} needs the `tok2vec` component: keep it enabled.")
    return layout.gather(encoded), lambda d_words: []
