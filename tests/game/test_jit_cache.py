"""The disk cache of compiled code, on a copy of `jit.py` in a package of two functions."""

import importlib
import shutil
import sys

import pytest

from hearts.game.kernel import jit

CALLER = """
from hearts_copy.kernel_package.kernel.jit import compiled
from hearts_copy.callee import get_value

@compiled
def call():
    return get_value()
"""
CALLEE = """
from hearts_copy.kernel_package.kernel.jit import inlined

@inlined
def get_value():
    return {value}
"""


@pytest.fixture
def package(tmp_path, monkeypatch):
    kernel_directory = tmp_path / "hearts_copy" / "kernel_package" / "kernel"
    kernel_directory.mkdir(parents=True)
    shutil.copy(jit.__file__, kernel_directory)
    (tmp_path / "hearts_copy" / "caller.py").write_text(CALLER)
    (tmp_path / "hearts_copy" / "callee.py").write_text(CALLEE.format(value=1))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.core.config.CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "hearts_copy"


def import_and_call():
    """Return the result of a newly imported `call`, and whether it came from the cache."""
    for name in [name for name in sys.modules if name.startswith("hearts_copy")]:
        del sys.modules[name]
    call = importlib.import_module("hearts_copy.caller").call
    return call(), bool(call.stats.cache_hits)


def test_editing_a_callee_in_another_file_invalidates_the_cache(package):
    assert import_and_call() == (1, False)
    assert import_and_call() == (1, True)
    (package / "callee.py").write_text(CALLEE.format(value=2))
    assert import_and_call() == (2, False)


DAMAGE = {
    "empty": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: data[:40] + bytes(200) + data[240:],
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_file_is_recompiled_and_replaced(package, pattern, damage):
    import_and_call()
    (path,) = package.parent.rglob(pattern)
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert import_and_call() == (1, False)
    assert import_and_call() == (1, True)
