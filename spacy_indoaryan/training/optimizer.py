"""Adam with a learning rate for each kind of parameter."""

from typing import Any

from spacy.util import registry
from thinc.api import Optimizer


class ScaledAdam(Optimizer):
    def __init__(self, learn_rate: Any, scales: dict[str, float], **settings: Any):
        super().__init__(learn_rate, **settings)
        self.scales = scales

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        lr_scale *= self.scales.get(key[1], 1.0)
        return super().__call__(key, weights, gradient, lr_scale=lr_scale)


@registry.optimizers("indoaryan.ScaledAdam.v1")
def create_optimizer(
    learn_rate: Any, scales: dict[str, float], beta2: float = 0.99, L2: float = 0.01
) -> Optimizer:
    """`scales` multiplies the rate by parameter name.

    Label weights and transitions must grow far larger than an LSTM's, and would lag behind them.
    """
    return ScaledAdam(learn_rate, scales, beta2=beta2, L2=L2, use_averages=False)
