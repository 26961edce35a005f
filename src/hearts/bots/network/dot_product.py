"""LLVM IR for the int8 dot-product instructions of Arm and x86-64 processors.

LLVM does not select these from portable IR. Every instruction set gives the same exact sums.
"""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from llvmlite import binding, ir
from numba.core import cgutils

GROUP_SIZE = 4  # adjacent bytes whose products are summed into one 32-bit lane
INT8, INT16, INT32 = ir.IntType(8), ir.IntType(16), ir.IntType(32)

type IrValue = Any


class InstructionSet(NamedTuple):
    """`emit(builder, sums, weights, inputs)` adds each group's dot product to its lane of `sums`.

    `weights` and `inputs` are vectors of `lane_count * GROUP_SIZE` bytes from -127 to 127.
    """

    lane_count: int
    emit: Callable[[ir.IRBuilder, IrValue, IrValue, IrValue], IrValue]


def call_intrinsic(
    builder: ir.IRBuilder, name: str, result_type: ir.Type, *operands: IrValue
) -> IrValue:
    """Emit a call of the LLVM intrinsic `name`, and return its result."""
    function_type = ir.FunctionType(result_type, [operand.type for operand in operands])
    return builder.call(
        cgutils.get_or_insert_function(builder.module, function_type, name), operands
    )


def shuffle_lanes(builder: ir.IRBuilder, vector: IrValue, indices: Collection[int]) -> IrValue:
    """Emit a vector of the lanes of `vector` at `indices`."""
    return builder.shuffle_vector(vector, vector, ir.VectorType(INT32, len(indices))(list(indices)))


def _emit_sdot(builder: ir.IRBuilder, sums: IrValue, weights: IrValue, inputs: IrValue) -> IrValue:
    return call_intrinsic(
        builder, "llvm.aarch64.neon.sdot.v4i32.v16i8", sums.type, sums, weights, inputs
    )


def _move_signs(
    builder: ir.IRBuilder, weights: IrValue, inputs: IrValue
) -> tuple[IrValue, IrValue]:
    """x86 multiplies unsigned by signed bytes, so the weights' signs move to the inputs."""
    magnitudes = call_intrinsic(builder, "llvm.abs.v32i8", weights.type, weights, cgutils.false_bit)
    return magnitudes, call_intrinsic(
        builder, "llvm.x86.avx2.psign.b", inputs.type, inputs, weights
    )


def _emit_vnni(builder: ir.IRBuilder, sums: IrValue, weights: IrValue, inputs: IrValue) -> IrValue:
    operands = _move_signs(builder, weights, inputs)
    return call_intrinsic(builder, "llvm.x86.avx512.vpdpbusd.256", sums.type, sums, *operands)


def _emit_avx2(builder: ir.IRBuilder, sums: IrValue, weights: IrValue, inputs: IrValue) -> IrValue:
    # A pair's sum is at most 2 * 127 * 127, so the saturating addition is exact.
    pair_type = ir.VectorType(INT16, 16)
    pairs = call_intrinsic(
        builder, "llvm.x86.avx2.pmadd.ub.sw", pair_type, *_move_signs(builder, weights, inputs)
    )
    groups = call_intrinsic(
        builder, "llvm.x86.avx2.pmadd.wd", sums.type, pairs, pair_type([1] * 16)
    )
    return builder.add(sums, groups)


def _add_adjacent_lanes(builder: ir.IRBuilder, vector: IrValue) -> IrValue:
    even, odd = (
        shuffle_lanes(builder, vector, range(first, vector.type.count, 2)) for first in (0, 1)
    )
    return builder.add(even, odd)


def _emit_portable(
    builder: ir.IRBuilder, sums: IrValue, weights: IrValue, inputs: IrValue
) -> IrValue:
    product_type = ir.VectorType(INT16, weights.type.count)
    products = builder.mul(builder.sext(weights, product_type), builder.sext(inputs, product_type))
    pairs = _add_adjacent_lanes(builder, products)
    wide_pairs = builder.sext(pairs, ir.VectorType(INT32, pairs.type.count))
    return builder.add(sums, _add_adjacent_lanes(builder, wide_pairs))


def emit_assembly(module: ir.Module, triple: str, cpu_name: str, cpu_features: str) -> str:
    """Return the assembly that LLVM generates for `module` on the given processor."""
    machine = binding.Target.from_triple(triple).create_target_machine(cpu_name, cpu_features)
    return str(machine.emit_assembly(binding.parse_assembly(str(module))))


def _has_sdot(triple: str, cpu_name: str, cpu_features: str) -> bool:
    """Arm's feature string omits what `cpu_name` implies, so this compiles a portable sample."""
    byte_type = ir.VectorType(INT8, 16)
    sum_type = ir.VectorType(INT32, 4)
    module = ir.Module()
    function = ir.Function(
        module, ir.FunctionType(sum_type, [sum_type, byte_type, byte_type]), "probe"
    )
    builder = ir.IRBuilder(function.append_basic_block())
    sums, *operands = function.args
    products = builder.mul(*(builder.sext(each, ir.VectorType(INT32, 16)) for each in operands))
    builder.ret(
        call_intrinsic(
            builder, "llvm.vector.partial.reduce.add.v4i32.v16i32", sum_type, sums, products
        )
    )
    return "sdot" in emit_assembly(module, triple, cpu_name, cpu_features)


def select_instruction_set(triple: str, cpu_name: str, cpu_features: str) -> InstructionSet:
    """Return the fastest instruction set of a processor, given as LLVM names it."""
    features = set(cpu_features.split(","))
    if triple.startswith(("aarch64", "arm64")) and _has_sdot(triple, cpu_name, cpu_features):
        return InstructionSet(4, _emit_sdot)
    if "+avxvnni" in features or {"+avx512vnni", "+avx512vl"} <= features:
        return InstructionSet(8, _emit_vnni)
    if "+avx2" in features:
        return InstructionSet(8, _emit_avx2)
    return InstructionSet(4, _emit_portable)
