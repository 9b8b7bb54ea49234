"""What compiled kernels are written with: two decorators and a few machine instructions.

Kernels never allocate. Their callers pass arrays in, which lets Numba leave out reference
counting, so that passing arrays between kernels costs no more than passing pointers.

Bits live in signed 64-bit integers, because Numba turns a mix of signed and unsigned into floats.

Numba's cache misses a change to a callee in another file, so a kernel stays with its callees, or
else is a `folder_kernel`.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, typeof, types
from numba.extending import intrinsic
from numpy.typing import DTypeLike, NDArray

from engine.kernel_cache import cache_for, depend_on_folder

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
CACHE_LINE = 64
GROUP = 8  # the 32-bit items that `zero_or_matching` looks at


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It runs without the GIL and is cached on disk."""
    dispatcher = njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = cache_for(function)
    return cast(Function, dispatcher)


def folder_kernel(function: Function) -> Function:
    """Compile a kernel whose callees and constants are in other files of its folder."""
    dispatcher: Any = kernel(function)
    depend_on_folder(dispatcher._cache, function)
    return cast(Function, dispatcher)


def fixed_type_kernel(function: Function) -> Function:
    """Compile a kernel that is always given the same types, and so need not check them.

    Numba takes a microsecond to recognise an array of records, which can be more than the work.
    """
    dispatcher: Any = kernel(function)
    compiled = None

    def call(*arguments: Any) -> Any:
        nonlocal compiled
        compiled = compiled or dispatcher.compile(tuple(map(typeof, arguments)))
        return compiled(*arguments)

    return cast(Function, call)


def bound(function: Any, *arguments: Any) -> Callable[[], Any]:
    """Return a call of a `kernel` with fixed arguments, which passes through no Python at all."""
    return partial(function.compile(tuple(map(typeof, arguments))), *arguments)


def inline(function: Function) -> Function:
    """Compile a helper that only kernels call."""
    return cast(Function, njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Return zeros that start on a cache line. Pages take no memory until they are written."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


if TYPE_CHECKING:

    def count_ones(bits: int) -> int: ...
    def trailing_zeros(bits: int) -> int: ...
    def shift_right(bits: int, distance: int) -> int: ...
    def prefetch(address: int) -> None: ...
    def zero_or_matching(address: int, mask: int, value: int) -> int: ...
    def call_address(address: int, a: int, b: int, c: int, d: int) -> int: ...

else:
    _INT = types.int64

    @intrinsic
    def count_ones(typing, bits):
        """Count the set bits."""
        return _INT(_INT), lambda context, builder, signature, args: builder.ctpop(*args)

    @intrinsic
    def trailing_zeros(typing, bits):
        """Return the position of the lowest set bit."""

        def emit(context, builder, signature, args):
            return builder.cttz(*args, ir.IntType(1)(0))

        return _INT(_INT), emit

    @intrinsic
    def shift_right(typing, bits, distance):
        """Shift right, filling with zeros where `>>` would copy the sign."""
        return _INT(_INT, _INT), lambda context, builder, signature, args: builder.lshr(*args)

    @intrinsic
    def prefetch(typing, address):
        """Start fetching the memory at an address, which need not be valid."""

        def emit(context, builder, signature, args):
            pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
            shape = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
            function = builder.module.declare_intrinsic("llvm.prefetch.p0", (), shape)
            for_reading, into_nearest_cache, as_data = flag(0), flag(3), flag(1)
            target = builder.inttoptr(args[0], pointer)
            builder.call(function, [target, for_reading, into_nearest_cache, as_data])
            return context.get_dummy_value()

        return types.none(_INT), emit

    @intrinsic
    def zero_or_matching(typing, address, mask, value):
        """Return a bit for each item of a group that is 0, or has a value under a mask."""

        def emit(context, builder, signature, args):
            item = ir.IntType(32)
            group = ir.VectorType(item, GROUP)
            firsts = (
                builder.insert_element(group(None), builder.trunc(arg, item), item(0))
                for arg in args[1:]
            )
            masks, values = (builder.shuffle_vector(first, first, group(None)) for first in firsts)
            items = builder.load(builder.inttoptr(args[0], group.as_pointer()), align=4)
            matching = builder.icmp_unsigned("==", builder.and_(items, masks), values)
            found = builder.or_(matching, builder.icmp_unsigned("==", items, group(None)))
            return builder.zext(builder.bitcast(found, ir.IntType(GROUP)), ir.IntType(64))

        return _INT(_INT, _INT, _INT), emit

    @intrinsic
    def call_address(typing, address, a, b, c, d):
        """Call the machine code at an address with four integers."""

        def emit(context, builder, signature, args):
            word = ir.IntType(64)
            pointer = ir.FunctionType(word, [word] * 4).as_pointer()
            return builder.call(builder.inttoptr(args[0], pointer), args[1:])

        return _INT(*[_INT] * 5), emit
