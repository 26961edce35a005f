"""Linear layers in int8. BLAS has no int8 product, and float32 takes several times as long."""

import math
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from hearts.bots.network.dot_product import (
    GROUP_SIZE,
    INT8,
    INT32,
    InstructionSet,
    IrValue,
    select_instruction_set,
    shuffle_lanes,
)
from hearts.bots.network.schema import ALIGNMENT, INT8_MAX, NORM_EPSILON
from hearts.bots.network.weights import Layer
from hearts.game.kernel.aliases import Float32Array, Int8Array
from hearts.game.kernel.jit import compiled, vectorized

# A tile's sums stay in vector registers.
TILE_ROW_COUNT = 4
TILE_OUTPUT_COUNT = ALIGNMENT
GROUPS_PER_STEP = ALIGNMENT // GROUP_SIZE


class PackedLayer(NamedTuple):
    """A `Layer` whose weight is in the order that a tile reads: (tile, group, output, byte)."""

    weight: Int8Array
    scale: Float32Array
    bias: Float32Array


def pack_layer(layer: Layer) -> PackedLayer:
    """Return `layer` packed. Both dimensions of its weight must be multiples of ALIGNMENT."""
    tile_count = len(layer.weight) // TILE_OUTPUT_COUNT
    tiles = layer.weight.reshape(tile_count, TILE_OUTPUT_COUNT, -1, GROUP_SIZE)
    return PackedLayer(tiles.transpose(0, 2, 1, 3).copy(), layer.scale, layer.bias)


def _load_vector(
    builder: ir.IRBuilder, pointer: IrValue, offset: IrValue, vector_type: ir.VectorType
) -> IrValue:
    address = builder.gep(pointer, [offset], source_etype=vector_type.element)
    return builder.load(
        builder.bitcast(address, vector_type.as_pointer()), align=1, typ=vector_type
    )


def emit_tile_sums(
    builder: ir.IRBuilder,
    instruction_set: InstructionSet,
    input_rows: list[IrValue],
    weights: IrValue,
    input_count: IrValue,
) -> list[list[IrValue]]:
    """Emit the dot products of each of `input_rows` with one packed tile of `weights`.

    Returns, for each row, the int32 vectors that hold its TILE_OUTPUT_COUNT sums.
    """
    lane_count = instruction_set.lane_count
    byte_type = ir.VectorType(INT8, lane_count * GROUP_SIZE)
    zeros = ir.VectorType(INT32, lane_count)(None)
    vector_count = TILE_OUTPUT_COUNT // lane_count
    sums = [
        [cgutils.alloca_once_value(builder, zeros) for _ in range(vector_count)] for _ in input_rows
    ]
    constant = input_count.type
    with cgutils.for_range_slice(builder, constant(0), input_count, constant(ALIGNMENT)) as (
        start,
        _,
    ):
        step_offset = builder.mul(start, constant(TILE_OUTPUT_COUNT))
        step_inputs = [
            _load_vector(builder, row, start, ir.VectorType(INT8, ALIGNMENT)) for row in input_rows
        ]
        for group in range(GROUPS_PER_STEP):
            group_indices = [*range(group * GROUP_SIZE, (group + 1) * GROUP_SIZE)] * lane_count
            group_inputs = [shuffle_lanes(builder, inputs, group_indices) for inputs in step_inputs]
            for vector in range(vector_count):
                offset = constant((group * vector_count + vector) * byte_type.count)
                group_weights = _load_vector(
                    builder, weights, builder.add(step_offset, offset), byte_type
                )
                for row_sums, inputs in zip(sums, group_inputs, strict=True):
                    previous = builder.load(row_sums[vector])
                    builder.store(
                        instruction_set.emit(builder, previous, group_weights, inputs),
                        row_sums[vector],
                    )
    return [[builder.load(slot) for slot in row_sums] for row_sums in sums]


def _create_tile_kernel(row_count: int) -> Any:
    """Return an intrinsic that does `multiply_accumulate` for `row_count` rows of one tile."""

    def generate_code(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
        *arrays, minimum, first_row, tile = arguments
        inputs, input_scales, weight, scale, bias, out = (
            (array_type, context.make_array(array_type)(context, builder, array))
            for array_type, array in zip(signature.args, arrays, strict=False)
        )
        constant = tile.type
        instruction_set = select_instruction_set(*context.codegen().magic_tuple())
        float_type = ir.VectorType(ir.FloatType(), instruction_set.lane_count)

        def get_pointer(array: Any, *indices: IrValue) -> IrValue:
            zeros = [constant(0)] * (array[0].ndim - len(indices))
            return cgutils.get_item_pointer(context, builder, *array, [*indices, *zeros])

        def load_floats(array: Any, *indices: IrValue) -> IrValue:
            return _load_vector(builder, get_pointer(array, *indices), constant(0), float_type)

        def broadcast(value: IrValue) -> IrValue:
            vector = builder.insert_element(float_type(None), value, INT32(0))
            return shuffle_lanes(builder, vector, [0] * float_type.count)

        rows = [builder.add(first_row, constant(offset)) for offset in range(row_count)]
        input_count = builder.mul(builder.extract_value(weight[1].shape, 1), constant(GROUP_SIZE))
        input_rows = [get_pointer(inputs, row) for row in rows]
        sums = emit_tile_sums(
            builder, instruction_set, input_rows, get_pointer(weight, tile), input_count
        )
        first_output = builder.mul(tile, constant(TILE_OUTPUT_COUNT))
        for row, row_sums in zip(rows, sums, strict=True):
            input_scale = broadcast(builder.load(get_pointer(input_scales, row)))
            for vector, vector_sums in enumerate(row_sums):
                output = builder.add(first_output, constant(vector * float_type.count))
                value = builder.fmul(builder.sitofp(vector_sums, float_type), input_scale)
                value = builder.fmul(value, load_floats(scale, output))
                value = builder.fadd(value, load_floats(bias, output))
                value = builder.fadd(value, load_floats(out, row, output))
                lower_bound = broadcast(minimum)
                value = builder.select(
                    builder.fcmp_ordered(">", value, lower_bound), value, lower_bound
                )
                address = builder.bitcast(get_pointer(out, row, output), float_type.as_pointer())
                builder.store(value, address, align=1)

    def resolve_types(
        _context: Any,
        inputs: Any,
        input_scales: Any,
        weight: Any,
        scale: Any,
        bias: Any,
        out: Any,
        minimum: Any,
        first_row: Any,
        tile: Any,
    ) -> Any:
        arrays = inputs, input_scales, weight, scale, bias, out
        return types.void(*arrays, types.float32, types.intp, types.intp), generate_code

    return intrinsic(resolve_types)


_multiply_tile = _create_tile_kernel(TILE_ROW_COUNT)
_multiply_row = _create_tile_kernel(1)


@compiled
def multiply_accumulate(
    layer: PackedLayer,
    inputs: Int8Array,
    input_scales: Float32Array,
    minimum: float,
    out: Float32Array,
) -> None:
    """Set `out = max(minimum, out + layer(inputs * input_scales[:, None]))`.

    A row's result does not depend on the other rows. Extra columns of `inputs` are ignored.
    """
    weight, scale, bias = layer
    tiled_row_count = len(inputs) - len(inputs) % TILE_ROW_COUNT
    for tile in range(len(weight)):
        for row in range(0, tiled_row_count, TILE_ROW_COUNT):
            _multiply_tile(inputs, input_scales, weight, scale, bias, out, minimum, row, tile)
        for row in range(tiled_row_count, len(inputs)):
            _multiply_row(inputs, input_scales, weight, scale, bias, out, minimum, row, tile)


@vectorized
def quantize_rows(
    values: Float32Array, normalize: bool, out: Int8Array, scales: Float32Array
) -> None:
    """Round each row of `values` to `out * scales[:, None]`, after RMS normalization if asked."""
    for row in range(len(values)):
        row_values = values[row]
        row_out = out[row]
        square_sum = np.float32(0)
        # Non-negative floats order as their bits do, and an integer maximum vectorizes.
        max_bits = np.int32(1 << 23)
        for index in range(len(row_values)):
            square_sum += row_values[index] * row_values[index]
            max_bits = max(
                max_bits, np.int32(np.float32(row_values[index]).view(np.int32) & 0x7FFFFFFF)
            )
        step = np.int32(max_bits).view(np.float32) / np.float32(INT8_MAX)
        inverse_step = np.float32(1) / step
        for index in range(len(row_values)):
            row_out[index] = np.int32(np.rint(row_values[index] * inverse_step))
        scales[row] = (
            step / math.sqrt(square_sum / len(row_values) + NORM_EPSILON) if normalize else step
        )
