"""Inner loops compiled by Numba, for the recursions that NumPy would run a call at a time."""

from functools import cache
from types import SimpleNamespace


@cache
def load_kernels() -> SimpleNamespace:
    """Imported late, since spaCy loads the layers for every pipeline in the environment."""
    from . import choices, lstm, viterbi

    return SimpleNamespace(
        best_choices=choices.best_choices,
        best_paths=viterbi.best_paths,
        lstm_step=lstm.step,
        lstm_step_back=lstm.step_back,
    )
