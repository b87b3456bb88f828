//! `Coherent` and `Aliased` on the variables that a kernel's arguments become.

use rspirv::dr::Operand;
use rspirv::spirv::Decoration;

use crate::{compiled, target};

/// The names of the variables that have a decoration.
#[track_caller]
fn decorated(text: &str, decoration: Decoration) -> Vec<String> {
    let all = compiled(text, &target("vulkan1.1"));
    let has_it = |id: &Operand| all.iter().any(|each| each.operands == [id.clone(), Operand::Decoration(decoration)]);
    let names = all.iter().filter_map(|each| match &each.operands[..] {
        [id, Operand::LiteralString(name)] if has_it(id) => Some(name.clone()),
        _ => None,
    });
    names.collect()
}

/// A kernel whose arguments `%a` and `%b` have these bindings.
fn kernel(name: &str, bindings: [u32; 2], ops: &str) -> String {
    let [a, b] = bindings.map(|n| format!("{{spirv.interface_var_abi = #spirv.interface_var_abi<(0, {n})>}}"));
    format!(
        "gpu.func @{name}(%a: !m {a}, %b: !m {b}) kernel attributes {{known_block_size = array<i32: 4, 1, 1>}} {{
        %i = gpu.thread_id x\n%v = arith.constant 1 : i32\n%c1 = arith.constant 1 : index\n{ops}\ngpu.return\n}}\n"
    )
}

fn module(items: &str) -> String {
    format!("!m = memref<4xi32>\ngpu.module @kernels {{\nfunc.func @wait() {{\ngpu.barrier\nreturn\n}}\n{items}}}")
}

const READ_A: &str = "memref.load %a[%c1] : !m";
const WRITE_A: &str = "memref.store %v, %a[%i] : !m";
const WRITE_B: &str = "memref.store %v, %b[%i] : !m";
const ADD_TO_A: &str = "memref.atomic_rmw addi %v, %a[%c1] : (i32, !m) -> i32";
const ADD_TO_B: &str = "memref.atomic_rmw addi %v, %b[%c1] : (i32, !m) -> i32";
const REPEAT: &str = "scf.for %k = %i to %c1 step %c1 {";

#[test]
fn a_buffer_is_coherent_if_a_barrier_orders_its_accesses() {
    let shared: [&[&str]; 7] = [
        &[WRITE_A, "gpu.barrier", READ_A, WRITE_B],
        &[READ_A, "gpu.barrier", WRITE_A],
        &[WRITE_A, "func.call @wait() : () -> ()", WRITE_A],
        &[ADD_TO_A, "gpu.barrier", READ_A],
        &[WRITE_A, ADD_TO_B, READ_A],
        &[REPEAT, WRITE_A, "gpu.barrier", "}", WRITE_B],
        &["cf.br ^first\n^second:", READ_A, "cf.br ^end\n^first:", WRITE_A, "gpu.barrier\ncf.br ^second\n^end:"],
    ];
    for ops in shared.map(|ops| ops.join("\n")) {
        assert_eq!(decorated(&module(&kernel("k", [0, 1], &ops)), Decoration::Coherent), ["k_arg_0"], "{ops}");
    }
}

#[test]
fn other_buffers_are_not() {
    let apart: [&[&str]; 4] = [
        &[WRITE_A, READ_A],
        &[REPEAT, READ_A, "gpu.barrier", "}", WRITE_B],
        &["gpu.barrier", READ_A, WRITE_A],
        &[ADD_TO_A, "gpu.barrier", ADD_TO_A],
    ];
    for ops in apart.map(|ops| ops.join("\n")) {
        assert_eq!(decorated(&module(&kernel("k", [0, 1], &ops)), Decoration::Coherent), [""; 0], "{ops}");
    }
}

#[test]
fn arguments_on_one_binding_are_one_buffer() {
    let ops = [WRITE_B, "gpu.barrier", READ_A].join("\n");
    let text = module(&(kernel("same", [0, 0], &ops) + &kernel("apart", [0, 1], &ops)));
    assert_eq!(decorated(&text, Decoration::Aliased), ["same_arg_0", "same_arg_1"]);
    assert_eq!(decorated(&text, Decoration::Coherent), ["same_arg_0", "same_arg_1"]);
}

#[test]
fn a_buffer_is_followed_into_a_helper_and_keeps_what_is_written_on_it() {
    let text = r#"!cell = !spirv.ptr<i32, StorageBuffer>
!buffer = !spirv.ptr<!spirv.struct<(i32)>, StorageBuffer>
spirv.module Logical GLSL450 {
  spirv.func @double(%cell: !cell) "None" {
    %old = spirv.Load "StorageBuffer" %cell : i32
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|UniformMemory>
    %new = spirv.IAdd %old, %old : i32
    spirv.Store "StorageBuffer" %cell, %new : i32
    spirv.Return
  }
  spirv.func @k(
    %a: !buffer {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>},
    %b: !buffer {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>, spirv.decoration = #spirv.decoration<Aliased>}
  ) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
    %zero = spirv.Constant 0 : i32
    %cell = spirv.AccessChain %a[%zero] : !buffer, i32 -> !cell
    spirv.FunctionCall @double(%cell) : (!cell) -> ()
    spirv.Return
  }
}"#;
    assert_eq!(decorated(text, Decoration::Coherent), ["k_arg_0"]);
    assert_eq!(decorated(text, Decoration::Aliased), ["k_arg_1"]);
}
