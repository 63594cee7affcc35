"""How every kernel is compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba


def kernel(signature: str | None = None, reorder_sums: bool = False) -> Callable[[Callable], Any]:
    """A `signature` is compiled now, so that the first text does not wait for it."""

    def compile_function(function: Callable) -> Any:
        # Infinities rule labels out, so most of fast math must stay off.
        flags = {"contract", "reassoc"} if reorder_sums else {"contract"}
        compiled: Any = numba.njit(nogil=True, error_model="numpy", fastmath=flags)(function)
        # With no writable folder for the machine code, each process compiles it anew.
        with suppress(RuntimeError):
            compiled.enable_caching()
        if signature:
            compiled.compile(signature)
        return compiled

    return compile_function
