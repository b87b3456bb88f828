use expect_test::expect;
use spirl_ir::print::{PrintOptions, print};

use super::PASS;
use crate::tests::{check, check_edits, verified};
use crate::{Goal, Invocation, Settings};

const SIZED: &str = "attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 2, 1]>}";

fn module(vce: &str, functions: &str) -> String {
    format!("gpu.module @k [#spirv.target_env<#spirv.vce<{vce}>, #spirv.resource_limits<>>] {{\n{functions}\n}}")
}

#[test]
fn an_edit_puts_the_whole_conversion_beside_its_source() {
    let text = "
gpu.module @k {
  func.func @row() -> index {
    %y = gpu.thread_id y
    return %y : index
  }
  gpu.func @main(%x: f32) workgroup(%shared: memref<2xf32>) kernel attributes {known_block_size = array<i32: 1, 2, 1>} {
    %row = func.call @row() : () -> index
    memref.store %x, %shared[%row] : memref<2xf32>
    gpu.barrier
    gpu.return
  }
}";
    check_edits(
        &Invocation::of(&PASS),
        Settings::new(Goal::Complete),
        text,
        expect![[r#"
            spirv.module @__spv__k Logical GLSL450 attributes {spirl.fingerprint = "1f79af9516add93e"} {
              spirv.GlobalVariable @__workgroup_mem__1 : !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32>)>, Workgroup>
              spirv.GlobalVariable @__builtin__LocalInvocationId__ built_in("LocalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
              spirv.func @row() -> i32 "None" {
                %built_in = spirv.mlir.addressof @__builtin__LocalInvocationId__ : !spirv.ptr<vector<3xi32>, Input>
                %ids = spirv.Load "Input" %built_in : vector<3xi32>
                %y = spirv.CompositeExtract %ids[1 : i32] : vector<3xi32>
                spirv.ReturnValue %y : i32
              }
              spirv.func @main(%x: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), StorageBuffer>}) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 2, 1]>} {
                %shared = spirv.mlir.addressof @__workgroup_mem__1 : !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32>)>, Workgroup>
                %row = spirv.FunctionCall @row() : () -> i32
                %c0 = spirv.Constant 0 : i32
                %element = spirv.AccessChain %shared[%c0, %row] : !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32>)>, Workgroup>, i32, i32 -> !spirv.ptr<f32, Workgroup>
                spirv.Store "Workgroup" %element, %x : f32
                spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|UniformMemory|WorkgroupMemory>
                spirv.Return
              }
            }
            gpu.module @k {
              func.func @row() -> index {
                %y = gpu.thread_id y
                return %y : index
              }
              gpu.func @main(%x: f32) workgroup(%shared: memref<2xf32>) kernel attributes {known_block_size = array<i32: 1, 2, 1>} {
                %row = func.call @row() : () -> index
                memref.store %x, %shared[%row] : memref<2xf32>
                gpu.barrier
                gpu.return
              }
            }
        "#]],
    );
}

#[test]
fn a_source_is_converted_once() {
    let text = "spirv.module @__spv__k Logical GLSL450 {}\ngpu.module @k {}";
    check_edits(
        &Invocation::of(&PASS),
        Settings::new(Goal::Complete),
        text,
        expect![[r#"
        // line 2: pass-skipped: `@__spv__k` was already made of this; delete it to convert again
        spirv.module @__spv__k Logical GLSL450 {}
        gpu.module @k {}
    "#]],
    );
}

#[test]
fn an_opencl_module_goes_inside_its_source() {
    let kernel =
        format!("gpu.func @f(%n: index) kernel {SIZED} {{ %0 = gpu.block_id z\n%1 = gpu.block_dim y\ngpu.return }}");
    let pass = Invocation::of(&PASS).with("use-64bit-index", "true").unwrap();
    check(
        &pass,
        Settings::new(Goal::LikeMlir),
        &module("v1.0, [Kernel, Addresses, Int64], []", &kernel),
        expect![[r#"
        module {
          gpu.module @k [#spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Int64], []>, #spirv.resource_limits<>>] {
            spirv.module @__spv__k Physical64 OpenCL attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Int64], []>, #spirv.resource_limits<>>} {
              spirv.GlobalVariable @__builtin__WorkgroupId__ built_in("WorkgroupId") : !spirv.ptr<vector<3xi64>, Input>
              spirv.func @f(%arg0: i64) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 2, 1]>, workgroup_attributions = 0 : i64} {
                %__builtin__WorkgroupId___addr = spirv.mlir.addressof @__builtin__WorkgroupId__ : !spirv.ptr<vector<3xi64>, Input>
                %0 = spirv.Load "Input" %__builtin__WorkgroupId___addr : vector<3xi64>
                %1 = spirv.CompositeExtract %0[2 : i32] : vector<3xi64>
                %cst2_i64 = spirv.Constant 2 : i64
                spirv.Return
              }
            }
            func.func @f(%arg0: index) attributes {gpu.kernel} {
              return
            }
          }
        }
    "#]],
    );
}

#[test]
fn an_op_that_stays_fails_the_pass() {
    let kernels = format!(
        "gpu.func @unsized() kernel {{ gpu.return }}
         gpu.func @f(%n: i32) kernel {SIZED} {{ %0, %1 = gpu.shuffle idx %n, %n, %n : i32\ngpu.return }}"
    );
    let text = module("v1.3, [Shader, GroupNonUniformShuffle], []", &kernels);
    check(
        &Invocation::of(&PASS),
        Settings::new(Goal::LikeMlir),
        &text,
        expect![[r#"
        // line 3: pass-skipped: `gpu.shuffle` is not converted, because MLIR takes only the target's `subgroup_size` for a width; `opt --in-place` takes any
        // line 2: pass-failed: failed to legalize operation 'gpu.func', because it has no `spirv.entry_point_abi`
    "#]],
    );
}

#[test]
fn a_helper_with_branches_is_inlined_inside_a_region() {
    let text = "
gpu.module @k {
  func.func @set(%m: memref<f32>, %x: f32) {
    cf.br ^store
  ^store:
    memref.store %x, %m[] : memref<f32>
    return
  }
  gpu.func @main(%m: memref<f32>, %x: f32) kernel {
    %always = arith.constant true
    scf.if %always {
      func.call @set(%m, %x) : (memref<f32>, f32) -> ()
    }
    gpu.return
  }
}";
    check_edits(
        &Invocation::of(&PASS),
        Settings::new(Goal::Complete),
        text,
        expect![[r#"
            spirv.module @__spv__k Logical GLSL450 attributes {spirl.fingerprint = "7fa020262c2d4764"} {
              spirv.func @main(%m: !spirv.ptr<!spirv.struct<(!spirv.array<1 x f32, stride=4> [0])>, StorageBuffer> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}, %x: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>}) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
                %always = spirv.Constant true
                spirv.mlir.selection {
                  spirv.BranchConditional %always, ^bb1, ^merge
                ^bb1:
                  %c0 = spirv.Constant 0 : i32
                  %element = spirv.AccessChain %m[%c0, %c0] : !spirv.ptr<!spirv.struct<(!spirv.array<1 x f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
                  spirv.Store "StorageBuffer" %element, %x : f32
                  spirv.Branch ^merge
                ^merge:
                  spirv.mlir.merge
                }
                spirv.Return
              }
            }
            gpu.module @k {
              func.func @set(%m: memref<f32>, %x: f32) {
                cf.br ^store
              ^store:
                memref.store %x, %m[] : memref<f32>
                return
              }
              gpu.func @main(%m: memref<f32>, %x: f32) kernel {
                %always = arith.constant true
                scf.if %always {
                  func.call @set(%m, %x) : (memref<f32>, f32) -> ()
                }
                gpu.return
              }
            }
        "#]],
    );
}

/// A kernel that calls the last of a chain of helpers, each of which calls the one before it twice.
fn doubling(ty: &str, length: usize) -> String {
    let call = |n: usize| format!("func.call @f{n}(%x) : ({ty}) -> ()\n");
    let mut text = format!("gpu.module @m {{\nfunc.func private @f0(%x: {ty}) {{ return }}\n");
    for n in 0..length {
        text += &format!("func.func private @f{}(%x: {ty}) {{\n{}return\n}}\n", n + 1, call(n).repeat(2));
    }
    text + &format!("gpu.func @k(%m: memref<f32>, %x: {ty}) kernel {{\n{}gpu.return\n}}\n}}\n", call(length))
}

#[test]
fn helpers_that_double_fail_at_the_limit() {
    let text = doubling("memref<f32>", 40).replacen("return", "%0 = memref.load %x[] : memref<f32>\nreturn", 1);
    let outcome = Invocation::of(&PASS).run(&verified(&text).file().parts[0], Settings::new(Goal::Complete));
    let failure = outcome.result.expect_err("it converted");
    assert!(failure.message.contains("has to be inlined, but inlining would copy more than"), "{}", failure.message);
    assert_eq!(&text[failure.range], "func.call");
}

#[test]
fn helpers_that_can_stay_are_not_copied() {
    let text = doubling("f32", 40).replace(
        "gpu.func @k(%m: memref<f32>, %x: f32) kernel {",
        "func.func @take(%m: memref<f32>) { return }
         gpu.func @k(%m: memref<f32>, %x: f32) kernel {\nfunc.call @take(%m) : (memref<f32>) -> ()",
    );
    let outcome = Invocation::of(&PASS).run(&verified(&text).file().parts[0], Settings::new(Goal::Complete));
    let printed = print(&outcome.result.unwrap(), &PrintOptions::default());
    assert_eq!(printed.matches("spirv.FunctionCall").count(), 81);
}

#[test]
fn a_capability_that_only_implies_kernel_makes_no_kernel() {
    let is_converted = |capabilities: &str| {
        let kernel = format!("gpu.func @main() kernel {SIZED} {{ gpu.return }}");
        let analysis = verified(&module(&format!("v1.0, [{capabilities}], []"), &kernel));
        Invocation::of(&PASS).run(&analysis.file().parts[0], Settings::new(Goal::Complete)).result.is_ok()
    };
    assert!(is_converted("Kernel, Vector16"));
    assert!(!is_converted("Shader, Vector16"));
}
