"""Portable LLVM vector code, and the window of 64x64 cells that most of it works on.

A row is 64 bits, with column x in bit x. The window is VECTORS vectors of LANES rows, and lane l of
vector v holds row VECTORS * l + v. The rows above and below a vector's are then whole vectors too.
"""

import weakref
from collections.abc import Callable, Sequence
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import config

# Code is for the processor that Numba compiles for, so it agrees with the kernels in Numba's cache.
_SETTINGS: Any = config
_FEATURES: str = _SETTINGS.CPU_FEATURES
if _FEATURES is None:
    _FEATURES = llvm.get_host_cpu_features().flatten()

SIDE = 64
HAS_AVX512 = "+avx512f" in _FEATURES.split(",")
LANES = 8 if HAS_AVX512 else 4
VECTORS = SIDE // LANES

WORD = ir.IntType(64)
VECTOR = ir.VectorType(WORD, LANES)
Value = Any  # llvmlite has no type annotations


class MachineCode:
    """A compiled function of four integers. Its address is good as long as this object lives."""

    def __init__(self, engine: Any, context: Any) -> None:
        self.address: int = engine.get_function_address("run")
        # Left to the garbage collector, the context could go first, which crashes LLVM.
        weakref.finalize(self, _close_in_order, engine, context).atexit = False


def _close_in_order(engine: Any, context: Any) -> None:
    engine.close()
    context.close()


class Emitter:
    """Writes one function of four integers, in terms of vectors of rows."""

    def __init__(self) -> None:
        self.module = ir.Module()
        self.function = ir.Function(self.module, ir.FunctionType(WORD, [WORD] * 4), "run")
        self.code = ir.IRBuilder(self.function.append_basic_block())

    def pointer(self, address: Value, item: Value, index: int) -> Value:
        """Point to an item of the array at an address."""
        return self.code.gep(self.code.inttoptr(address, item.as_pointer()), [WORD(index)])

    def load(self, address: Value, item: Value, index: int) -> Value:
        """Read an item of the array at an address, which must be aligned for such items."""
        return self.code.load(self.pointer(address, item, index))

    def shuffle(self, first: Value, second: Value, lanes: Sequence[int]) -> Value:
        """Pick lanes from two vectors, counting through the first and on into the second."""
        indices = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), list(lanes))
        return self.code.shuffle_vector(first, second, indices)

    def joined(self, vectors: Sequence[Value]) -> Value:
        """Return one long vector of the lanes of a power of two of vectors."""
        if len(vectors) == 1:
            return vectors[0]
        half = len(vectors) // 2
        first, second = self.joined(vectors[:half]), self.joined(vectors[half:])
        return self.shuffle(first, second, range(2 * first.type.count))

    def repeat(
        self, times: Value, values: list[Value], body: Callable[[list[Value]], list[Value]]
    ) -> list[Value]:
        """Return values after a loop that replaces them so many times, which may be 0."""
        code = self.code
        entry = code.block
        loop, done = self.function.append_basic_block(), self.function.append_basic_block()
        code.cbranch(code.icmp_signed(">", times, WORD(0)), loop, done)

        code.position_at_end(loop)
        before = [code.phi(value.type) for value in (times, *values)]
        remaining = code.sub(before[0], WORD(1))
        after = body(before[1:])
        end_of_loop = code.block
        code.cbranch(code.icmp_signed(">", remaining, WORD(0)), loop, done)

        code.position_at_end(done)
        result = [code.phi(value.type) for value in values]
        sources = zip([times, *values, *values], [remaining, *after, *after], strict=True)
        for phi, (at_entry, in_loop) in zip(before + result, sources, strict=True):
            phi.add_incoming(at_entry, entry)
            phi.add_incoming(in_loop, end_of_loop)
        return result

    def compile(self, result: Value) -> MachineCode:
        """End the function, and compile it."""
        self.code.ret(result)
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
            cpu=_SETTINGS.CPU_NAME or llvm.get_host_cpu_name(),
            features=_FEATURES,
            opt=2,
            jit=True,
        )
        # A context of its own, so that all of a rule's memory goes when its code does.
        context = llvm.create_context()
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(str(self.module), context), machine)
        engine.finalize_object()
        return MachineCode(engine, context)


def splat(bits: int) -> Value:
    """Return a constant vector with the same bits in every lane."""
    return ir.Constant(VECTOR, [bits] * LANES)


def rows_mask(vector: int, rows: range, bits: int = -1) -> Value:
    """Return a constant with some bits in those lanes of a vector that hold one of the rows."""
    return ir.Constant(VECTOR, [bits * (lane * VECTORS + vector in rows) for lane in range(LANES)])
