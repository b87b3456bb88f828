//! Memrefs in kernels: the width of their indices, their atomics, and images.

use expect_test::expect;
use rspirv::dr::Operand;
use rspirv::spirv::Op;
use spirl_verify::IndexBits;

use crate::{Options, check_refusal, compile, compiled, render, target};

/// `ops` may use `%m` of the type `!m`, a `%v` of its element's type, and the index `%i`.
fn kernel(shape: &str, element: &str, rest: &str, ops: &str) -> String {
    format!(
        "!e = {element} !m = memref<{shape}{element}{rest}>\ngpu.module @kernels {{
gpu.func @k(%m: !m, %v: !e) kernel attributes {{known_block_size = array<i32: 4, 1, 1>}} {{
%i = gpu.global_id x\n{ops}\ngpu.return\n}}\n}}"
    )
}

fn wide(options: Options) -> Options {
    Options { index_bits: Some(IndexBits::SixtyFour), ..options }
}

#[test]
fn what_a_narrow_index_would_cut_needs_a_wide_one() {
    let (store, store_2d) = ("memref.store %v, %m[%i] : !m", "memref.store %v, %m[%i, %i] : !m");
    let view = "%w = memref.reinterpret_cast %m to offset: [2147483648], sizes: [4], strides: [1]
        : !m to memref<4xi32, strided<[1], offset: 2147483648>>
        memref.store %v, %w[%i] : memref<4xi32, strided<[1], offset: 2147483648>>";
    let kernels = [
        kernel("?x", "i32", ", strided<[1], offset: 4294967297>", store),
        kernel("4x", "i32", ", strided<[1], offset: 4294967297>", store),
        kernel("?x", "i32", ", strided<[-4294967296]>", store),
        kernel("65536x65536x", "i32", "", store_2d),
        kernel("?x65536x", "i32", "", "%far = arith.constant 65536 : index\nmemref.store %v, %m[%far, %i] : !m"),
        kernel("?x", "i32", "", view),
        kernel("4294967298x", "i32", "", "%zero = arith.constant 0 : index\n%n = memref.dim %m, %zero : !m"),
        kernel("65536x65536x", "i32", ", strided<[0, 1]>", "memref.copy %m, %m : !m to !m"),
    ];
    let mut refusals = String::new();
    for text in kernels {
        refusals += &render(&text, &compile(&text, &target("vulkan1.1")).unwrap_err());
        compiled(&text, &wide(target("vulkan1.1")));
        compiled(&text, &target("opencl2.2"));
    }
    expect![[r#"
        5 `memref.store` unconverted: `memref.store` is not converted, because the memref's offset, 4294967297, does not fit a 32-bit `index`; pass `--index-bits 64`
        5 `memref.store` unconverted: `memref.store` is not converted, because the memref's offset, 4294967297, does not fit a 32-bit `index`; pass `--index-bits 64`
        5 `memref.store` unconverted: `memref.store` is not converted, because the memref's stride, -4294967296, does not fit a 32-bit `index`; pass `--index-bits 64`
        5 `memref.store` unconverted: `memref.store` is not converted, because the position of an element, 4294967295, does not fit a 32-bit `index`; pass `--index-bits 64`
        6 `memref.store` unconverted: `memref.store` is not converted, because the position of an element, 4294967296, does not fit a 32-bit `index`; pass `--index-bits 64`
        7 `memref.store` unconverted: `memref.store` is not converted, because the memref's offset, 2147483648, does not fit a 32-bit `index`; pass `--index-bits 64`
        6 `memref.dim` unconverted: `memref.dim` is not converted, because the size, 4294967298, does not fit a 32-bit `index`; pass `--index-bits 64`
        5 `memref.copy` unconverted: `memref.copy` is not converted, because the number of elements, 4294967296, does not fit a 32-bit `index`; pass `--index-bits 64`
    "#]].assert_eq(&refusals);
}

#[test]
fn a_packed_element_finds_its_word_without_a_sign() {
    let target_env = "[#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>]";
    let text = kernel("49152x65536x", "i8", "", "memref.store %v, %m[%i, %i] : !m");
    let all = compiled(&text.replace("@kernels", &format!("@kernels {target_env}")), &target("vulkan1.1"));
    let has = |opcode| all.iter().any(|each| each.class.opcode == opcode);
    assert!(has(Op::UDiv) && !has(Op::SDiv));
}

/// The name, the scope and the semantics of each atomic and barrier.
fn orderings(text: &str, options: &Options) -> String {
    let all = compiled(text, options);
    let constant = |id| all.iter().find(|each| each.result_id == Some(id)).unwrap().operands[0].unwrap_literal_bit32();
    let mut shown = Vec::new();
    for each in &all {
        let numbers = each.operands.iter().filter_map(|operand| match *operand {
            Operand::IdScope(id) | Operand::IdMemorySemantics(id) => Some(format!(" {:#x}", constant(id))),
            _ => None,
        });
        let numbers: String = numbers.collect();
        shown.extend((!numbers.is_empty()).then(|| format!("{}{numbers}", each.class.opname)));
    }
    shown.join(", ")
}

#[test]
fn atomics_name_their_memory_and_keep_to_the_environment() {
    let ops = "%own = memref.alloc() : memref<4xi32, 3>
        %0 = memref.atomic_rmw addi %v, %own[%i] : (i32, memref<4xi32, 3>) -> i32
        %1 = memref.atomic_rmw ori %v, %m[%i] : (i32, !m) -> i32
        %2 = memref.atomic_rmw muli %v, %m[%i] : (i32, !m) -> i32";
    let text = kernel("4x", "i32", "", ops);
    let mut lines = format!("none: {}\n", orderings(&text, &Options::default()));
    for name in ["vulkan1.1", "opencl1.2", "opencl2.0", "opencl3.0"] {
        lines += &format!("{name}: {}\n", orderings(&text, &target(name)));
    }
    expect![[r#"
        none: AtomicIAdd 0x2 0x108, AtomicOr 0x1 0x48, MemoryBarrier 0x1 0x44, AtomicOr 0x1 0x0, AtomicCompareExchange 0x1 0x0 0x0, MemoryBarrier 0x1 0x42
        vulkan1.1: AtomicIAdd 0x2 0x108, AtomicOr 0x1 0x48, MemoryBarrier 0x1 0x44, AtomicOr 0x1 0x0, AtomicCompareExchange 0x1 0x0 0x0, MemoryBarrier 0x1 0x42
        opencl1.2: AtomicIAdd 0x1 0x100, AtomicOr 0x1 0x200, AtomicOr 0x1 0x200, AtomicCompareExchange 0x1 0x200 0x200
        opencl2.0: AtomicIAdd 0x2 0x108, AtomicOr 0x1 0x208, MemoryBarrier 0x1 0x204, AtomicOr 0x1 0x200, AtomicCompareExchange 0x1 0x200 0x200, MemoryBarrier 0x1 0x202
        opencl3.0: AtomicIAdd 0x2 0x100, AtomicOr 0x1 0x200, AtomicOr 0x1 0x200, AtomicCompareExchange 0x1 0x200 0x200
    "#]].assert_eq(&lines);
}

#[test]
fn every_kind_of_image_can_be_read_under_vulkan() {
    for element in ["f32", "f16", "i32", "si32", "ui32", "i16", "si16", "ui16"] {
        let ops = "%own = memref.alloca() : memref<!e>\n%x = memref.load %m[%i, %i] : !m\nmemref.store %x, %own[] : memref<!e>";
        let text = kernel("4x4x", element, ", #spirv.storage_class<Image>", ops);
        for options in [target("vulkan1.1"), wide(target("vulkan1.1"))] {
            assert!(compiled(&text, &options).iter().any(|each| each.class.opcode == Op::ImageFetch));
        }
    }
}

#[test]
fn a_uniform_memref_is_dense_where_the_target_has_the_layout() {
    let text = kernel("8x", "f32", ", 4", "%x = memref.load %m[%i] : !m");
    assert!(compile(&text, &target("vulkan1.1")).is_err());
    let features = [spirl_verify::Feature::UniformBufferStandardLayout].into_iter().collect();
    for options in [target("vulkan1.2"), Options { features, ..target("vulkan1.1") }] {
        let all = compiled(&text, &options);
        let stride = [Operand::Decoration(rspirv::spirv::Decoration::ArrayStride), Operand::LiteralBit32(4)];
        assert!(all.iter().any(|each| each.operands.ends_with(&stride)));
    }
}

#[test]
fn an_offset_is_not_added_to_a_pointer_that_may_have_moved() {
    let ops = "%a = memref.reinterpret_cast %m to offset: [%i], sizes: [%i], strides: [1] : !m to !moved
        %b = builtin.unrealized_conversion_cast %a : !moved to !moved
        %c = memref.reinterpret_cast %b to offset: [0], sizes: [4], strides: [1] : !moved to memref<4xi32>
        memref.store %v, %c[%i] : memref<4xi32>";
    let text = "!moved = memref<?xi32, strided<[1], offset: ?>> ".to_owned() + &kernel("?x", "i32", "", ops);
    check_refusal(
        &text,
        &target("opencl2.0"),
        expect![[r#"
            8 `memref.store` unconverted: `memref.store` is not converted, because its memref may start anywhere in its memory; use the memref that it was cast from
        "#]],
    );
}
