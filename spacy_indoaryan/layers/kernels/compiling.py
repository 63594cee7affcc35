"""How every kernel is compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba


def kernel(signature: str | None = None) -> Callable[[Callable], Any]:
    """A `signature` is compiled now, so that the first text does not wait for it."""

    def compile_function(function: Callable) -> Any:
        # Infinities rule labels out, so fast math may do no more than fuse operations.
        compiled: Any = numba.njit(nogil=True, error_model="numpy", fastmath={"contract"})(function)
        # With no writable folder for the machine code, each process compiles it anew.
        with suppress(RuntimeError):
            compiled.enable_caching()
        if signature:
            compiled.compile(signature)
        return compiled

    return compile_function
