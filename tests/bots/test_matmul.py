"""The int8 kernel: exact on this processor, and made of dot-product instructions on the others."""

import ctypes

import numpy as np
import pytest
from llvmlite import binding, ir

from hearts.bots.network.dot_product import INT8, emit_assembly, select_instruction_set
from hearts.bots.network.matmul import (
    TILE_OUTPUT_COUNT,
    emit_tile_sums,
    multiply_accumulate,
    pack_layer,
    quantize_rows,
)
from hearts.bots.network.weights import Layer

X86 = "x86_64-unknown-linux-gnu"
ARM = "aarch64-unknown-linux-gnu"


def create_layer(output_count, input_count, rng):
    weight = rng.integers(-127, 128, (output_count, input_count), np.int8)
    weight[0] = 127
    weight[1] = -127
    return Layer(weight, *rng.uniform(-1, 1, (2, output_count)).astype(np.float32))


def create_inputs(row_count, input_count, rng):
    inputs = rng.integers(-127, 128, (row_count, input_count), np.int8)
    inputs[0] = -127  # the largest products, which must not saturate
    return inputs


def build_tile_module(instruction_set):
    """Return a module with `tile(inputs, weights, input_count, sums)` for one row."""
    module = ir.Module()
    pointer = INT8.as_pointer()
    function_type = ir.FunctionType(ir.VoidType(), [pointer, pointer, ir.IntType(64), pointer])
    function = ir.Function(module, function_type, "tile")
    builder = ir.IRBuilder(function.append_basic_block())
    inputs, weights, input_count, out = function.args
    [sums] = emit_tile_sums(builder, instruction_set, [inputs], weights, input_count)
    for index, vector in enumerate(sums):
        address = builder.gep(out, [input_count.type(4 * vector.type.count * index)])
        builder.store(vector, builder.bitcast(address, vector.type.as_pointer()), align=1)
    builder.ret_void()
    return module


@pytest.mark.parametrize("shape", [(1, 16, 16), (4, 32, 48), (7, 80, 176), (66, 160, 368)])
def test_the_product_matches_numpy(shape):
    row_count, output_count, input_count = shape
    rng = np.random.default_rng(0)
    layer = create_layer(output_count, input_count, rng)
    inputs = create_inputs(row_count, input_count + 16, rng)
    scales = rng.uniform(0, 0.01, row_count).astype(np.float32)
    out = rng.normal(size=(row_count, output_count)).astype(np.float32)
    sums = inputs[:, :input_count].astype(int) @ layer.weight.astype(int).T
    expected = np.maximum(0, out + sums * scales[:, None] * layer.scale + layer.bias)
    multiply_accumulate(pack_layer(layer), inputs, scales, 0.0, out)
    np.testing.assert_allclose(out, expected, rtol=1e-5, atol=1e-4)


@pytest.mark.parametrize("normalize", [False, True])
def test_quantization_is_within_half_a_step(normalize):
    values = np.random.default_rng(0).normal(size=(5, 48)).astype(np.float32)
    values[0] = 0
    out = np.empty(values.shape, np.int8)
    scales = np.empty(len(values), np.float32)
    quantize_rows(values, normalize, out, scales)
    expected = values / np.sqrt((values**2).mean(1, keepdims=True) + 1e-4) if normalize else values
    assert (np.abs(out * scales[:, None] - expected) <= 0.501 * scales[:, None]).all()


@pytest.mark.parametrize(
    ("triple", "cpu_name", "features", "instruction"),
    [
        (X86, "haswell", "+avx2,-avxvnni", "vpmaddubsw"),
        (X86, "znver3", "+avx2,-avx512vnni", "vpmaddubsw"),
        (X86, "alderlake", "+avx2,+avxvnni", "vpdpbusd"),
        (X86, "znver4", "+avx2,+avx512vnni,+avx512vl", "vpdpbusd"),
        (X86, "nehalem", "+sse4.2,-avx2", "pmullw"),
        (ARM, "neoverse-n1", "", "sdot"),
        ("arm64-apple-darwin", "apple-m1", "", "sdot"),
        (ARM, "cortex-a72", "", "smull"),
    ],
)
def test_each_processor_gets_its_dot_product_instruction(triple, cpu_name, features, instruction):
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    module = build_tile_module(select_instruction_set(triple, cpu_name, features))
    assembly = emit_assembly(module, triple, cpu_name, features)
    assert instruction in assembly
    assert "pmulld" not in assembly


def test_the_portable_instructions_give_exact_sums():
    module = binding.parse_assembly(str(build_tile_module(select_instruction_set("", "", ""))))
    machine = binding.Target.from_default_triple().create_target_machine()
    rng = np.random.default_rng(0)
    layer = create_layer(TILE_OUTPUT_COUNT, 48, rng)
    weight = pack_layer(layer).weight
    sums = np.zeros(TILE_OUTPUT_COUNT, np.int32)
    with binding.create_mcjit_compiler(module, machine) as engine:
        engine.finalize_object()
        tile = ctypes.CFUNCTYPE(None, *[ctypes.c_int64] * 4)(engine.get_function_address("tile"))
        for row in create_inputs(3, 48, rng):
            tile(row.ctypes.data, weight.ctypes.data, len(row), sums.ctypes.data)
            assert sums.tolist() == (layer.weight.astype(int) @ row).tolist()
