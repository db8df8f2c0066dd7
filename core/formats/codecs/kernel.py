"""The one way in which we use numba.

A kernel takes arrays and integers, checks its own bounds and returns a status. It allocates nothing, so
scratch space is an argument. It is compiled at its first call or by `warm_up`, never on import. With
NUMBA_DISABLE_JIT=1 the same source runs as plain Python.
"""

import contextlib
import functools
import hashlib
import inspect
import os
import re
import shutil
import struct
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, ParamSpec, SupportsInt, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from core.folders import cache_folder

P = ParamSpec("P")
R = TypeVar("R")

# Without reference counts (_nrt), handing an array to a helper costs nothing.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}

_UNUSED_SECONDS = 60 * 24 * 3600

_lock = threading.Lock()
_kernels: list["_Kernel[...]"] = []
_new_helpers: list[Callable[..., object]] = []


def kernel(signature: str, *, for_play: bool = True) -> Callable[[Callable[P, int]], Callable[P, int]]:
    """Declare a kernel. `signature` is numba's, with `const` before each array that is only read."""
    return lambda function: _Kernel(function, signature, for_play)


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Declare a function that kernels of the same folder call."""
    _new_helpers.append(function)
    return function


def wide(value: SupportsInt) -> int:
    """An array element as a signed 64-bit number. Numba's own `int` would leave a byte unsigned."""
    return int(value)


def unsigned(index: int) -> int:
    """An index known not to be negative, which spares a hot loop the test for counting from the end."""
    return index


def word_at(data: NDArray[np.uint8], at: int) -> int:
    """Eight bytes as one signed number, the first byte lowest."""
    return int(struct.unpack_from("<q", data.data, at)[0])


def bits_at(data: NDArray[np.uint8], at: int) -> int:
    """Eight bytes as one signed number, the first byte highest."""
    return int(struct.unpack_from(">q", data.data, at)[0])


def put_word(data: NDArray[Any], at: int, word: int) -> None:
    """The low eight bytes of `word`, lowest first, from the element `at` on."""
    struct.pack_into("<Q", data.data, at * data.itemsize, word & (1 << 64) - 1)


def low_zeros(word: int) -> int:
    """How many of its 64 bits are 0 below the lowest 1."""
    return (word & -word).bit_length() - 1 if word else 64


def warm_up(*, only_for_play: bool = False) -> None:
    """Compile or load every kernel imported so far. Any thread may call this."""
    for declared in list(_kernels):
        if declared.for_play or not only_for_play:
            declared.ready()


class _Kernel(Generic[P]):
    def __init__(self, function: Callable[P, int], signature: str, for_play: bool) -> None:
        self.for_play = for_play
        self._function = function
        self._signature = re.sub(r"const (\w+\[[^]]*])", r"\1.copy(readonly=True)", signature)
        self._compiled: Callable[P, int] | None = None
        functools.update_wrapper(self, function)
        _kernels.append(self)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> int:
        return (self._compiled or self.ready())(*args, **kwargs)

    def ready(self) -> Callable[P, int]:
        with _lock:
            if self._compiled is None:
                self._compiled = _compile(self._function, self._signature)
            return self._compiled


def _compile(function: Callable[P, int], signature: str) -> Callable[P, int]:
    numba = _numba()
    if numba.config.DISABLE_JIT:
        return function
    while _new_helpers:
        numba.extending.register_jitable(forceinline=True, **_OPTIONS)(_new_helpers.pop())
    compiled: Callable[P, int] | None = None
    # Whatever is wrong with the cache, compiling afresh cures it; a fault in the kernel shows again there.
    with contextlib.suppress(Exception):
        compiled = _compile_cached(function, signature)
    return compiled or numba.njit(signature, **_OPTIONS)(function)


def _compile_cached(function: Callable[P, int], signature: str) -> Callable[P, int]:
    numba = _numba()
    sources = _sources_digest(Path(inspect.getfile(function)).parent)
    folder = cache_folder() / "kernels" / sources / function.__name__
    # Numba runs whatever machine code it finds, so anything but what we sealed is thrown away.
    seal = folder / "seal"
    sealed = seal.read_bytes() if seal.is_file() else b""
    if sealed != _cache_digest(folder):
        shutil.rmtree(folder, ignore_errors=True)
        if any(folder.rglob("*.nb[ci]")):
            raise OSError(f"{folder} is damaged and cannot be emptied")
    if not folder.parent.exists():
        _prune(folder.parent.parent)
    folder.mkdir(parents=True, exist_ok=True)
    folder.parent.touch()
    # Given a folder that it cannot write, numba would silently cache beside our sources instead.
    tempfile.TemporaryFile(dir=folder).close()
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, os.fspath(folder)
    try:
        compiled = _load(function, signature) or numba.njit(signature, cache=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = before
    if (digest := _cache_digest(folder)) != sealed:
        seal.write_bytes(digest)
    return compiled


def _prune(kernels: Path) -> None:
    """Each release leaves a folder. One that is still in use is touched at every start."""
    with contextlib.suppress(OSError):
        for folder in kernels.iterdir():
            if folder.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                shutil.rmtree(folder)


def _load(function: Callable[P, int], signature: str) -> Callable[P, int] | None:
    """From the cache alone. Numba's own way first imports its whole compiler, a fifth of our start-up.

    This uses private parts of numba, so None may also mean that they have changed.
    """
    numba = _numba()
    with contextlib.suppress(AttributeError, TypeError):
        dispatcher = numba.njit(cache=True, **_OPTIONS)(function)
        if found := dispatcher._cache._load_overload(signature, dispatcher.targetctx):
            dispatcher.add_overload(found)
            dispatcher.disable_compile()
            return cast(Callable[P, int], dispatcher)
    return None


@functools.cache
def _numba() -> Any:
    import numba
    import numba.extending

    numba.extending.overload(wide, jit_options=_OPTIONS)(lambda value: lambda value: np.int64(value))
    numba.extending.overload(unsigned, jit_options=_OPTIONS)(lambda index: lambda index: np.uint64(index))
    _declare_words(numba)
    return numba


def _declare_words(numba: Any) -> None:
    """Each is one instruction, at any alignment. Like indexing, they obey NUMBA_BOUNDSCHECK."""
    integer = numba.types.int64

    def address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, values[0])
        if context.enable_boundscheck:
            last = builder.add(values[1], values[1].type(64 // signature.args[0].dtype.bitwidth - 1))
            for index in (values[1], last):
                numba.core.cgutils.do_boundscheck(context, builder, index, array.nitems)
        return builder.bitcast(builder.gep(array.data, [values[1]]), values[1].type.as_pointer())

    def load(context: Any, builder: Any, *operands: Any) -> Any:
        return builder.load(address(context, builder, *operands), align=1)

    def load_swapped(context: Any, builder: Any, *operands: Any) -> Any:
        return builder.bswap(load(context, builder, *operands))

    def store(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], address(context, builder, signature, values), align=1)

    def count_zeros(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], numba.core.cgutils.false_bit)

    intrinsic, overload = numba.extending.intrinsic, numba.extending.overload
    read = intrinsic(lambda _, data, at: (integer(data, integer), load))
    read_swapped = intrinsic(lambda _, data, at: (integer(data, integer), load_swapped))
    write = intrinsic(lambda _, data, at, word: (numba.types.void(data, integer, integer), store))
    count = intrinsic(lambda _, word: (integer(integer), count_zeros))
    overload(low_zeros, jit_options=_OPTIONS)(lambda word: lambda word: count(word))
    overload(word_at, jit_options=_OPTIONS)(lambda data, at: lambda data, at: read(data, at))
    overload(bits_at, jit_options=_OPTIONS)(lambda data, at: lambda data, at: read_swapped(data, at))
    overload(put_word, jit_options=_OPTIONS)(
        lambda data, at, word: lambda data, at, word: write(data, at, word)
    )


def _sources_digest(package: Path) -> str:
    """Covers the whole folder, because numba misses a change in a helper or constant of another module."""
    sources = [path.read_bytes() for path in [Path(__file__), *sorted(package.glob("*.py"))]]
    kernel_sources = [source for source in sources if __name__.encode() in source]
    return hashlib.sha256(b"".join([sources[0], *kernel_sources])).hexdigest()[:16]


def _cache_digest(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.rglob("*.nb[ci]")))).digest()
