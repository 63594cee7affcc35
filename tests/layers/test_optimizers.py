import numpy as np
import pytest

from spacy_indoaryan.layers.optimizers import RULES, create_classic_optimizer


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_finds_the_bottom_of_a_bowl(rule):
    optimizer = create_classic_optimizer(rule, 0.1 if rule == "adagrad" else None)
    weights, bottom = np.zeros(3, "float32"), np.array([0.5, -0.2, 0.0], "float32")
    for _ in range(1000):
        weights, gradient = optimizer((0, "W"), weights, weights - bottom)
    np.testing.assert_allclose(weights, bottom, atol=0.02)
    assert not gradient.any()


def test_an_unknown_rule_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="nesterov"):
        create_classic_optimizer("adam")
