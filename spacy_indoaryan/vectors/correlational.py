"""Training a correlational net on pairs of vectors."""

from dataclasses import dataclass

import numpy as np
from thinc.api import Model

from ..layers.corrnet import CorrNet, encode
from ..layers.optimizers import create_classic_optimizer
from ..layers.retrieval import unit


@dataclass(frozen=True)
class CorrNetSettings:
    width: int = 96
    depth: int = 1
    correlation: float = 0.4
    optimizer: str = "rmsprop"
    learn_rate: float | None = None
    steps: int = 1500
    batch: int = 256


def train_corrnet(
    x: np.ndarray, y: np.ndarray, settings: CorrNetSettings, start: Model | None = None
) -> tuple[Model, np.ndarray]:
    """The net, and the mean code of each view. The rows are paired unit vectors."""
    np.random.seed(0)
    shape = (x.shape[1], y.shape[1], settings.width, settings.depth, settings.correlation)
    model = start or CorrNet(*shape).initialize()
    optimizer = create_classic_optimizer(settings.optimizer, settings.learn_rate)
    rate = optimizer.learn_rate
    for step in range(settings.steps):
        optimizer.learn_rate = rate * min(1, 2 - 2 * step / settings.steps)
        rows = np.random.randint(0, len(x), settings.batch)
        _, backprop = model.begin_update((x[rows], y[rows]))
        backprop(np.ones(3))
        model.finish_update(optimizer)
    return model, np.stack([encode(model, view, rows).mean(0) for view, rows in enumerate((x, y))])


def pair_matching(x: np.ndarray, y: np.ndarray) -> float:
    """How often, in percent, a row is nearer to its partner than to another row's."""
    x, y = unit(x), unit(y)
    others = (np.arange(len(y)) + np.random.default_rng(0).integers(1, len(y), len(y))) % len(y)
    return 100 * float(((x * y).sum(axis=1) > (x * y[others]).sum(axis=1)).mean())
