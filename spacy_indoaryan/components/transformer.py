"""Makes a spacy-transformers encoder affordable on a CPU. PyTorch is imported only when it runs."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model


@registry.architectures("indoaryan.LightTransformer.v1")
def build_light_transformer(tok2vec: Model, bfloat16: bool = False) -> Model:
    """Freezes the wordpiece table, which is two thirds of XLM-R.

    `bfloat16` is faster on a CPU that has instructions for it, and far slower on any other.
    """
    return Model(
        "light_transformer",
        forward,
        init=init,
        layers=[tok2vec],
        dims={"nO": None},
        attrs={"bfloat16": bfloat16},
    )


def init(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X)
    encoder: Any = next(node for node in model.walk() if node.name == "transformer")
    encoder.transformer.get_input_embeddings().requires_grad_(False)
    encoder.transformer.register_forward_hook(_to_float32)
    model.set_dim("nO", encoder.get_dim("nO"))


def forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[Any, Callable]:
    import torch

    with torch.autocast("cpu", torch.bfloat16, enabled=model.attrs["bfloat16"]):
        return model.layers[0](docs, is_train)


def _to_float32(module: Any, inputs: Any, output: Any) -> None:
    """NumPy has no bfloat16."""
    for name, value in list(output.items()):
        if hasattr(value, "float"):
            output[name] = value.float()
