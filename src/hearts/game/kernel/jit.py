"""Numba decorators, their disk cache, and record declarations."""

import hashlib
import pickle
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast, get_type_hints

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile

_SOURCE_ROOT = Path(__file__).parents[3]
_IMPORT_PATTERN = re.compile(r"^from (hearts[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# No compiled code can depend on these, so editing them invalidates nothing.
_TEXT_MODULES = ("hearts.formatting", "hearts.game.errors", "hearts.game.notation")
_CHECKSUM_SIZE = 4

# Kernels allocate nothing, so they need no reference counts and also compile for a GPU.
_DEFAULT_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def _find_dependencies(source: Path) -> frozenset[Path]:
    """Return `source` and every module of this package that it imports, transitively."""
    dependencies = {source}
    for module, names in _IMPORT_PATTERN.findall(source.read_text(encoding="utf-8")):
        if module in _TEXT_MODULES:
            continue
        base = _SOURCE_ROOT.joinpath(*module.split("."))
        for path in (base, *(base / name for name in re.findall(r"\w+", names))):
            if path.with_suffix(".py").is_file():
                dependencies |= _find_dependencies(path.with_suffix(".py"))
    return frozenset(dependencies)


@cache
def _hash_dependencies(source: Path) -> str:
    contents = sorted(path.read_bytes() for path in _find_dependencies(source))
    return hashlib.sha256(b"".join(contents)).hexdigest()


def _compute_checksum(payload: bytes) -> bytes:
    return zlib.crc32(payload).to_bytes(_CHECKSUM_SIZE)


class _VerifiedCacheFile(IndexDataCacheFile):  # type: ignore[misc]
    """Treats a damaged file as a cache miss. Numba's own class raises, or runs the damaged code."""

    def _load_index(self) -> Any:
        try:
            return super()._load_index()
        except Exception:  # noqa: BLE001 - unpickling damaged bytes can raise any exception
            return {}

    def _save_data(self, name: str, data: Any) -> None:
        payload = self._dump(data)
        with self._open_for_write(self._data_path(name)) as file:
            file.write(_compute_checksum(payload) + payload)

    def _load_data(self, name: str) -> Any:
        contents = Path(self._data_path(name)).read_bytes()
        payload = contents[_CHECKSUM_SIZE:]
        is_intact = contents[:_CHECKSUM_SIZE] == _compute_checksum(payload)
        return pickle.loads(payload) if is_intact else None


class _DependencyAwareCache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache serves stale code after a callee in another file has changed."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        stamp = _hash_dependencies(Path(function.__code__.co_filename))
        self._cache_file = _VerifiedCacheFile(self.cache_path, self._impl.filename_base, stamp)


def _compile_with_cache[F: Callable[..., Any]](function: F, **options: bool) -> F:
    dispatcher = numba.njit(function, **_DEFAULT_OPTIONS | options)
    with suppress(RuntimeError):  # No cache directory is writable: each process compiles.
        dispatcher._cache = _DependencyAwareCache(function)
    return cast(F, dispatcher)


def compiled[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that Python can call. It is cached on disk and releases the GIL."""
    return _compile_with_cache(function, nogil=True)


def vectorized[F: Callable[..., Any]](function: F) -> F:
    """As `compiled`, but floating-point sums may be reordered, so that loops can use SIMD."""
    return _compile_with_cache(function, nogil=True, fastmath=True)


def allocating[F: Callable[..., Any]](function: F) -> F:
    """As `compiled`, but the function may allocate arrays."""
    return _compile_with_cache(function, nogil=True, _nrt=True)


def inlined[F: Callable[..., Any]](function: F) -> F:
    """Compile a small function that only compiled code calls, and inline it."""
    options = _DEFAULT_OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(F, numba.njit(function, **options))


def subroutine[F: Callable[..., Any]](function: F) -> F:
    """Compile a larger function that only compiled code calls."""
    return cast(F, numba.njit(function, no_cpython_wrapper=True, **_DEFAULT_OPTIONS))


class RecordBuffer:
    """The bytes of one record. Numba reads `data` 30 times faster than a NumPy record's."""

    __slots__ = ("data",)

    def __init__(self, data: bytes | bytearray) -> None:
        self.data = bytearray(data)


def entry_point(*argument_types: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Compile a function for `argument_types` and bypass Numba's slow type dispatch.

    No argument is checked: a record argument must be a `RecordBuffer` of that record's size.
    """
    return lambda function: cast(Any, _compile_with_cache(function)).compile(argument_types)


def build_record_dtype(declaration: type) -> np.dtype[Any]:
    """Return the dtype for a class whose fields are `Annotated[type, numpy_format]`."""
    hints = get_type_hints(declaration, include_extras=True)
    fields = np.dtype([(name, hint.__metadata__[0]) for name, hint in hints.items()], align=True)
    return np.dtype((np.record, fields))


def get_field_offset(dtype: np.dtype[Any], field: str) -> int:
    """Return the byte offset of `field` within the record type `dtype`."""
    assert dtype.fields
    return dtype.fields[field][1]
