"""The correlational neural network of Chandar, Khapra, Larochelle and Ravindran.

Two views x and y share a hidden code h = tanh(Wx + Vy + b), from which both are rebuilt. A view's
own code is h with the other view at zero.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

from .dense import Dense

Views = tuple[np.ndarray, np.ndarray]


def CorrNet(
    x_width: int, y_width: int, width: int, depth: int = 1, correlation: float = 1.0
) -> Model[Views, np.ndarray]:
    """Gives a batch's three losses: self-reconstruction, cross-reconstruction and correlation.

    The last is the mean correlation of the two views' codes, negated and times `correlation`.
    """
    hidden = [width] * depth
    layers = [Dense([x_width, *hidden]), Dense([y_width, *hidden])]
    return Model(
        "corrnet",
        forward,
        init=init,
        layers=[*layers, Dense([*hidden, x_width + y_width])],
        attrs={"correlation": correlation},
        params={"b": None},
    )


def init(model: Any, X: Any = None, Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize()
    model.set_param("b", np.zeros(model.layers[0].attrs["sizes"][-1], "float32"))


def encode(model: Model, view: int, vectors: np.ndarray) -> np.ndarray:
    """The codes of the first view (0) or the second (1) by itself."""
    return np.tanh(model.layers[view].predict(_scaled(vectors)) + model.get_param("b"))


def forward(model: Any, views: Views, is_train: bool) -> tuple[np.ndarray, Callable]:
    encode_x, encode_y, decode = model.layers
    x, y = map(_scaled, views)
    (from_x, backprop_x), (from_y, backprop_y) = encode_x(x, is_train), encode_y(y, is_train)
    codes = np.tanh(np.stack([from_x + from_y, from_x, from_y]) + model.get_param("b"))
    rebuilt, backprop_decoder = decode(codes.reshape(-1, codes.shape[2]), is_train)
    errors = rebuilt.reshape(3, len(x), -1) - np.hstack([x, y])
    both, x_alone, y_alone = (errors**2).mean(axis=(1, 2))
    centred = codes[1:] - codes[1:].mean(axis=1, keepdims=True)
    spreads = np.sqrt((centred**2).sum(axis=1, keepdims=True) + 1e-8)
    standard = centred / spreads
    correlations = (standard[0] * standard[1]).sum(axis=0)
    weight = -model.attrs["correlation"] / len(correlations)

    def backprop(d_losses: np.ndarray) -> None:
        shares = (2 * d_losses[[0, 1, 1]] / errors[0].size).astype(errors.dtype)
        d_rebuilt = (errors * shares[:, None, None]).reshape(rebuilt.shape)
        d_codes = backprop_decoder(d_rebuilt).reshape(codes.shape)
        d_codes[1:] += d_losses[2] * weight * (standard[::-1] - correlations * standard) / spreads
        d_codes *= 1 - codes**2
        model.inc_grad("b", d_codes.sum(axis=(0, 1)))
        backprop_x(d_codes[0] + d_codes[1])
        backprop_y(d_codes[0] + d_codes[2])

    return np.array([both, x_alone + y_alone, weight * correlations.sum()]), backprop


def _scaled(vectors: np.ndarray) -> np.ndarray:
    """Unit vectors as numbers of about unit size."""
    return vectors * vectors.shape[1] ** 0.5
