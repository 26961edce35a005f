"""Runs a compiled function for each row of a batch, on a processor or a CUDA GPU."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from torch import Tensor

THREADS_PER_BLOCK = 64

type RowFunction = Callable[..., None]


@cache
def _compile_loop(function: RowFunction) -> Any:
    @numba.njit(_nrt=False, nogil=True)
    def run_rows(row_count: int, arguments: tuple[Any, ...]) -> None:
        for row in range(row_count):
            function(row, *arguments)

    return run_rows


@cache
def compile_cuda_kernel(function: RowFunction) -> Any:
    """Return a CUDA kernel `(row_count, arguments)` that calls `function` in one thread a row."""
    vars(np).setdefault("row_stack", np.vstack)  # numba-cuda 0.30 needs what NumPy 2.5 removed.
    from numba import cuda

    def run_row(row_count: int, arguments: tuple[Any, ...]) -> None:
        row = cuda.grid(1)
        if row < row_count:
            function(row, *arguments)

    return cuda.jit(run_row)


def launch(function: RowFunction, row_count: int, *arguments: Tensor | int) -> None:
    """Call `function(row, *arguments)` for each row, on the device of the first argument.

    Tensors must be contiguous, and are passed as arrays that share their memory.
    """
    if row_count == 0:
        return
    first = arguments[0]
    if isinstance(first, Tensor) and first.is_cuda:
        kernel = compile_cuda_kernel(function)
        convert = numba.cuda.as_cuda_array
        run = kernel[-(-row_count // THREADS_PER_BLOCK), THREADS_PER_BLOCK]
    else:
        convert = Tensor.numpy
        run = _compile_loop(function)
    run(row_count, tuple(convert(each) if isinstance(each, Tensor) else each for each in arguments))
