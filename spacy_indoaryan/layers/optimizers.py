"""The classic update rules that Thinc lacks, behind its Optimizer's interface."""

from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Optimizer

from ..errors import InputError
from .arrays import OPS

# Each rule with a learning rate that suits it.
RULES = {
    "sgd": 0.1,
    "momentum": 0.01,
    "nesterov": 0.01,
    "adagrad": 0.01,
    "rmsprop": 0.001,
    "adadelta": 1.0,
}
MOMENTUM = 0.9
DECAY = 0.95
EPSILON = 1e-6


def check_rule(rule: str) -> str:
    if rule not in RULES:
        raise InputError(f"unknown optimizer {rule!r}; choose one of {', '.join(RULES)}")
    return rule


class ClassicOptimizer(Optimizer):
    def __init__(self, rule: str, learn_rate: Any, grad_clip: float):
        rate = RULES[check_rule(rule)] if learn_rate is None else learn_rate
        super().__init__(rate, grad_clip=grad_clip, use_averages=False)
        self.rule = check_rule(rule)
        self.memories: dict[tuple[int, str], np.ndarray] = {}

    def __call__(
        self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0
    ) -> tuple[Any, Any]:
        if self.grad_clip:
            gradient = OPS.clip_gradient(gradient, self.grad_clip)
        if key not in self.memories:
            self.memories[key] = np.zeros((2, *weights.shape), weights.dtype)
        weights -= lr_scale * self.learn_rate * self._direction(key, gradient)
        gradient *= 0
        return weights, gradient

    def _direction(self, key: tuple[int, str], gradient: np.ndarray) -> np.ndarray:
        velocity, squares = self.memories[key]
        if self.rule == "sgd":
            return gradient
        if self.rule in ("momentum", "nesterov"):
            velocity *= MOMENTUM
            velocity += gradient
            return velocity if self.rule == "momentum" else gradient + MOMENTUM * velocity
        squares += gradient**2 if self.rule == "adagrad" else (1 - DECAY) * (gradient**2 - squares)
        direction = gradient / np.sqrt(squares + EPSILON)
        if self.rule == "adadelta":
            direction *= np.sqrt(velocity + EPSILON)
            velocity += (1 - DECAY) * (direction**2 - velocity)
        return direction


@registry.optimizers("indoaryan.Classic.v1")
def create_classic_optimizer(
    rule: str, learn_rate: Any = None, grad_clip: float = 5.0
) -> Optimizer:
    return ClassicOptimizer(rule, learn_rate, grad_clip)
