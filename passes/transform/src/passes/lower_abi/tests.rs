use expect_test::{Expect, expect};
use spirl_ir::Release;
use spirl_syntax::{TextRange, TextSize};

use super::LOWER_ABI;
use crate::{Goal, Invocation, Settings};

const SHADER: &str = "v1.3, [Shader], []";

/// In `module`, `{bind 0}` or `{bind 0, Uniform}` binds an argument, and `ENTRY` makes an entry point.
fn text(vce: &str, module: &str) -> String {
    let models = if vce.contains("Kernel") { "Physical64 OpenCL" } else { "Logical GLSL450" };
    let target =
        format!("attributes {{spirv.target_env = #spirv.target_env<#spirv.vce<{vce}>, #spirv.resource_limits<>>}}");
    let mut pieces = module.split("{bind ");
    let mut module = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let rest = piece[1..].replacen('}', ">}", 1);
        module += &format!("{{spirv.interface_var_abi = #spirv.interface_var_abi<(0, {}){rest}", &piece[..1]);
    }
    let module = module.replace("ENTRY", "ABI<workgroup_size = [8, 1, 1]>}");
    let module = module.replace("ABI", r#""None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi"#);
    format!("spirv.module {models} {} {{{module}\n}}", if vce.is_empty() { "" } else { &target })
}

#[track_caller]
fn check(goal: Goal, vce: &str, module: &str, expected: Expect) {
    crate::tests::check(&Invocation::of(&LOWER_ABI), Settings::new(goal), &text(vce, module), expected);
}

const FILL: &str = r#"
spirv.func @fill(%out: !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, StorageBuffer> {bind 0},
                 %value: f32 {bind 1, Uniform}) ENTRY {
  %zero = spirv.Constant 0 : i32
  %slot = spirv.AccessChain %out[%zero, %zero]
    : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
  spirv.Store "StorageBuffer" %slot, %value : f32
  spirv.Return
}"#;

#[test]
fn mlir_casts_the_layout_away() {
    check(
        Goal::LikeMlir,
        SHADER,
        FILL,
        expect![[r#"
        module {
          spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
            spirv.GlobalVariable @fill_arg_0 bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0])>, StorageBuffer>
            spirv.GlobalVariable @fill_arg_1 bind(0, 1) : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>
            spirv.func @fill() "None" {
              %fill_arg_0_addr = spirv.mlir.addressof @fill_arg_0 : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0])>, StorageBuffer>
              %0 = spirv.Bitcast %fill_arg_0_addr : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0])>, StorageBuffer> to !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, StorageBuffer>
              %fill_arg_1_addr = spirv.mlir.addressof @fill_arg_1 : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>
              %cst0_i32 = spirv.Constant 0 : i32
              %1 = spirv.AccessChain %fill_arg_1_addr[%cst0_i32] : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>, i32 -> !spirv.ptr<f32, Uniform>
              %2 = spirv.Load "Uniform" %1 : f32
              %cst0_i32_0 = spirv.Constant 0 : i32
              %3 = spirv.AccessChain %0[%cst0_i32_0, %cst0_i32_0] : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
              spirv.Store "StorageBuffer" %3, %2 : f32
              spirv.Return
            }
            spirv.EntryPoint "GLCompute" @fill
            spirv.ExecutionMode @fill "LocalSize", 8, 1, 1
          }
        }
    "#]],
    );
}

#[test]
fn the_complete_result_carries_the_layout_and_needs_no_target() {
    check(
        Goal::Complete,
        "",
        FILL,
        expect![[r#"
        module {
          spirv.module Logical GLSL450 {
            spirv.GlobalVariable @fill_arg_0 bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0])>, StorageBuffer>
            spirv.GlobalVariable @fill_arg_1 bind(0, 1) : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>
            spirv.func @fill() "None" {
              %fill_arg_0_addr = spirv.mlir.addressof @fill_arg_0 : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0])>, StorageBuffer>
              %fill_arg_1_addr = spirv.mlir.addressof @fill_arg_1 : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>
              %cst0_i32 = spirv.Constant 0 : i32
              %0 = spirv.AccessChain %fill_arg_1_addr[%cst0_i32] : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>, i32 -> !spirv.ptr<f32, Uniform>
              %1 = spirv.Load "Uniform" %0 : f32
              %cst0_i32_0 = spirv.Constant 0 : i32
              %2 = spirv.AccessChain %fill_arg_0_addr[%cst0_i32_0, %cst0_i32_0] : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
              spirv.Store "StorageBuffer" %2, %1 : f32
              spirv.Return
            }
            spirv.EntryPoint "GLCompute" @fill
            spirv.ExecutionMode @fill "LocalSize", 8, 1, 1
          }
        }
    "#]],
    );
    check(
        Goal::LikeMlir,
        "",
        FILL,
        expect![[r#"
        // line 1: pass-failed: 'spirv.module' op missing SPIR-V target env attribute: add `spirv.target_env`
    "#]],
    );
}

#[test]
fn release_19_reads_arguments_backwards_and_lists_no_buffers() {
    let settings = Settings { release: Release::new(19).unwrap(), ..Settings::new(Goal::LikeMlir) };
    let module = "spirv.func @f(%a: !spirv.ptr<!spirv.struct<(i8)>, Uniform> {bind 0}, \
                  %b: !spirv.ptr<!spirv.struct<(f32)>, Uniform> {bind 1}) ENTRY { spirv.Return }";
    crate::tests::check(
        &Invocation::of(&LOWER_ABI),
        settings,
        &text("v1.5, [Shader], []", module),
        expect![[r#"
        module {
          spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, #spirv.resource_limits<>>} {
            spirv.GlobalVariable @f_arg_0 bind(0, 0) : !spirv.ptr<!spirv.struct<(i8 [0])>, Uniform>
            spirv.GlobalVariable @f_arg_1 bind(0, 1) : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>
            spirv.func @f() "None" {
              %f_arg_1_addr = spirv.mlir.addressof @f_arg_1 : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>
              %f_arg_0_addr = spirv.mlir.addressof @f_arg_0 : !spirv.ptr<!spirv.struct<(i8 [0])>, Uniform>
              spirv.Return
            }
            spirv.EntryPoint "GLCompute" @f
            spirv.ExecutionMode @f "LocalSize", 8, 1, 1
          }
        }
    "#]],
    );
}

const CALLS: &str = r#"
spirv.GlobalVariable @lane built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
spirv.GlobalVariable @scratch : !spirv.ptr<i32, Workgroup>
spirv.func @inner() "None" {
  %lane = spirv.mlir.addressof @lane : !spirv.ptr<i32, Input>
  spirv.FunctionCall @inner() : () -> ()
  spirv.Return
}
spirv.func @main() ENTRY {
  %scratch = spirv.mlir.addressof @scratch : !spirv.ptr<i32, Workgroup>
  spirv.FunctionCall @inner() : () -> ()
  spirv.Return
}"#;

fn entry_points(settings: Settings, text: &str) -> Vec<String> {
    let part = Invocation::of(&LOWER_ABI).run(&crate::tests::verified(text).file().parts[0], settings).result.unwrap();
    let printed = spirl_ir::print::print(&part, &Default::default());
    printed
        .lines()
        .filter_map(|line| line.trim().strip_prefix("spirv.EntryPoint \"GLCompute\" "))
        .map(Into::into)
        .collect()
}

#[test]
fn interfaces_suit_the_version_and_cover_the_call_tree() {
    let listed = |goal, vce| entry_points(Settings::new(goal), &text(vce, CALLS));
    assert_eq!(listed(Goal::LikeMlir, SHADER), ["@main"]);
    assert_eq!(listed(Goal::LikeMlir, "v1.4, [Shader], []"), ["@main, @scratch"]);
    assert_eq!(listed(Goal::Complete, SHADER), ["@main, @lane"]);
    assert_eq!(listed(Goal::Complete, "v1.4, [Shader], []"), ["@main, @scratch, @lane"]);
    let required =
        text("v1.4, [Shader], []", CALLS).replacen("GLSL450", "GLSL450 requires #spirv.vce<v1.0, [Shader], []>", 1);
    assert_eq!(entry_points(Settings::new(Goal::Complete), &required), ["@main, @lane"]);
}

#[test]
fn a_long_call_chain_takes_no_stack() {
    let link = |n: usize| {
        format!("spirv.func @f{n}() \"None\" {{\nspirv.FunctionCall @f{}() : () -> ()\nspirv.Return\n}}\n", n + 1)
    };
    let chain: String = (0..5000).map(link).collect();
    let module = CALLS.replacen("@inner", "@f5000", 2).replace("@inner", "@f0") + "\n" + &chain;
    assert_eq!(entry_points(Settings::new(Goal::Complete), &text(SHADER, &module)), ["@main, @lane"]);
}

#[test]
fn functions_out_of_focus_stay() {
    let text = text(SHADER, "spirv.func @a() ENTRY { spirv.Return }\nspirv.func @b() ENTRY { spirv.Return }");
    let focus = Some(TextRange::empty(TextSize::new(text.find("@b").unwrap() as u32)));
    assert_eq!(entry_points(Settings { focus, ..Settings::new(Goal::Complete) }, &text), ["@b"]);
}

#[test]
fn modes_need_their_capabilities() {
    let module =
        "spirv.func @f(%x: f32) ABI<workgroup_size = [4], subgroup_size = 16, target_width = 32>} { spirv.Return }";
    check(
        Goal::LikeMlir,
        "v1.1, [Kernel, SubgroupDispatch], []",
        module,
        expect![[r#"
        // line 1: pass-skipped: `target_width` gives no execution mode, since the target lacks `SignedZeroInfNanPreserve`
        module {
          spirv.module Physical64 OpenCL attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Kernel, SubgroupDispatch], []>, #spirv.resource_limits<>>} {
            spirv.func @f(%arg0: f32) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<target_width = 32>} {
              spirv.Return
            }
            spirv.EntryPoint "Kernel" @f
            spirv.ExecutionMode @f "LocalSize", 4
            spirv.ExecutionMode @f "SubgroupSize", 16
          }
        }
    "#]],
    );
    check(
        Goal::Complete,
        "",
        &module.replace("%x: f32", ""),
        expect![[r#"
        // line 1: pass-skipped: `subgroup_size` gives no execution mode in a shader; set it when creating the pipeline
        module {
          spirv.module Logical GLSL450 {
            spirv.func @f() "None" {
              spirv.Return
            }
            spirv.EntryPoint "GLCompute" @f
            spirv.ExecutionMode @f "LocalSize", 4, 1, 1
            spirv.ExecutionMode @f "SignedZeroInfNanPreserve", 32
          }
        }
    "#]],
    );
}

#[test]
fn a_written_entry_point_gains_the_new_variables() {
    let module = r#"
spirv.GlobalVariable @f_arg_0 : !spirv.ptr<i32, Private>
spirv.func @f(%count: !spirv.ptr<i32, StorageBuffer> {bind 0}, %unused: i32 {bind 1, PushConstant}) ENTRY {
  %old = spirv.Load "StorageBuffer" %count : i32
  spirv.Return
}
spirv.EntryPoint "GLCompute" @f
spirv.ExecutionMode @f "LocalSize", 8, 1, 1"#;
    check(
        Goal::Complete,
        "v1.4, [Shader], []",
        module,
        expect![[r#"
            module {
              spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], []>, #spirv.resource_limits<>>} {
                spirv.GlobalVariable @f_arg_0 : !spirv.ptr<i32, Private>
                spirv.GlobalVariable @f_arg_0_ bind(0, 0) : !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>
                spirv.GlobalVariable @f_arg_1 : !spirv.ptr<!spirv.struct<(i32 [0])>, PushConstant>
                spirv.func @f() "None" {
                  %f_arg_0__addr = spirv.mlir.addressof @f_arg_0_ : !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>
                  %cst0_i32 = spirv.Constant 0 : i32
                  %0 = spirv.AccessChain %f_arg_0__addr[%cst0_i32] : !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
                  %1 = spirv.Load "StorageBuffer" %0 : i32
                  spirv.Return
                }
                spirv.EntryPoint "GLCompute" @f, @f_arg_0_
                spirv.ExecutionMode @f "LocalSize", 8, 1, 1
              }
            }
        "#]],
    );
}

#[test]
fn graphs_keep_their_arguments() {
    let module = "
spirv.ARM.Graph @g(%in: !spirv.arm.tensor<2xi8> {bind 0}) -> (!spirv.arm.tensor<2xi8> {bind 1})
    attributes {entry_point = true} {
  spirv.ARM.GraphOutputs %in : !spirv.arm.tensor<2xi8>
}";
    check(
        Goal::LikeMlir,
        SHADER,
        module,
        expect![[r#"
        module {
          spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
            spirv.GlobalVariable @g_arg_0 bind(0, 0) : !spirv.ptr<!spirv.arm.tensor<2xi8>, UniformConstant>
            spirv.GlobalVariable @g_res_0 bind(0, 1) : !spirv.ptr<!spirv.arm.tensor<2xi8>, UniformConstant>
            spirv.ARM.GraphEntryPoint @g, @g_arg_0, @g_res_0
            spirv.ARM.Graph @g(%arg0: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> attributes {entry_point = true} {
              spirv.ARM.GraphOutputs %arg0 : !spirv.arm.tensor<2xi8>
            }
          }
        }
    "#]],
    );
    check(
        Goal::LikeMlir,
        SHADER,
        &module.replace("{bind 1}", ""),
        expect![[r#"
        // line 2: pass-failed: result 0 of the graph needs a `spirv.interface_var_abi`, like the others
    "#]],
    );
}

#[test]
fn an_argument_that_cannot_be_bound_is_named() {
    let refuses = |second: &str, expected: Expect| {
        let module = format!("spirv.func @f(%a: i32 {{bind 0, PushConstant}},\n%b: {second}) ENTRY {{ spirv.Return }}");
        check(Goal::Complete, SHADER, &module, expected);
    };
    refuses(
        "f32",
        expect![[r#"
        // line 2: pass-failed: a shader takes no arguments; give this one a `spirv.interface_var_abi` to bind it
    "#]],
    );
    refuses(
        "f32 {bind 1}",
        expect![[r#"
        // line 2: pass-failed: a scalar's ABI needs a storage class, as in `<(0, 1), StorageBuffer>`
    "#]],
    );
    refuses(
        "i1 {bind 1, StorageBuffer}",
        expect![[r#"
        // line 2: pass-failed: this argument cannot be laid out: `i1` has no size in a buffer; store an integer and compare it with zero
    "#]],
    );
    refuses(
        "!spirv.ptr<!spirv.struct<(f32)>, PushConstant> {bind 1}",
        expect![[r#"
        // line 2: pass-failed: an entry point has only one push constant; gather them in one struct
    "#]],
    );
    refuses(
        "f32 {bind 1, UniformConstant}",
        expect![[r#"
        // line 2: pass-failed: `UniformConstant` holds only images and tensors; use `Uniform` for data
    "#]],
    );
    refuses(
        "vector<2xf32> {bind 1}",
        expect![[r#"
        // line 2: pass-failed: only a scalar or a pointer can be bound; pass a pointer to `vector<2xf32>`
    "#]],
    );
    refuses(
        "!spirv.ptr<f32, Function> {bind 1}",
        expect![[r#"
        // line 2: pass-failed: the host cannot bind `Function` memory; use `StorageBuffer` or `Uniform`
    "#]],
    );
}

#[test]
fn a_function_that_cannot_be_an_entry_point_is_named() {
    let refuses = |module: &str, expected: Expect| check(Goal::Complete, SHADER, module, expected);
    refuses(
        r#"spirv.func @f(%a: i32 {bind 0, Uniform}) "None" { spirv.Return }"#,
        expect![[r#"
        // line 1: pass-failed: only an entry point's arguments can be bound; add `spirv.entry_point_abi`
    "#]],
    );
    refuses(
        "spirv.func @f(%a: i32 {bind 0, Uniform}) -> i32 ENTRY { spirv.ReturnValue %a : i32 }",
        expect![[r#"
        // line 1: pass-failed: an entry point cannot return a value; store it in a buffer
    "#]],
    );
    refuses(
        "spirv.func @f() ENTRY {\nspirv.FunctionCall @f() : () -> ()\nspirv.Return }",
        expect![[r#"
        // line 1: pass-failed: an entry point cannot also be called; move its code into a function that both can call
    "#]],
    );
    refuses(
        "spirv.func @f() ABI<workgroup_size = [0, 1, 1]>} { spirv.Return }",
        expect![[r#"
        // line 1: pass-failed: `workgroup_size` takes up to three numbers, each at least 1
    "#]],
    );
}

#[test]
fn not_even_mlirs_result_has_a_global_in_function_storage() {
    check(
        Goal::LikeMlir,
        SHADER,
        "spirv.func @main(%n: i32 {bind 0, Function}) ENTRY { spirv.Return }",
        expect![[r#"
        // line 1: pass-failed: the host cannot bind `Function` memory; use `StorageBuffer` or `Uniform`
    "#]],
    );
}

#[test]
fn a_written_mode_must_agree_with_the_attribute() {
    let main = r#"
spirv.func @main() ABI<workgroup_size = [8], target_width = 16>} { spirv.Return }
spirv.ExecutionMode @main "SignedZeroInfNanPreserve", 32
spirv.ExecutionMode @main "LocalSize", 8, 1, 1"#;
    check(
        Goal::Complete,
        "",
        main,
        expect![[r#"
        module {
          spirv.module Logical GLSL450 {
            spirv.func @main() "None" {
              spirv.Return
            }
            spirv.ExecutionMode @main "SignedZeroInfNanPreserve", 32
            spirv.ExecutionMode @main "LocalSize", 8, 1, 1
            spirv.EntryPoint "GLCompute" @main
            spirv.ExecutionMode @main "SignedZeroInfNanPreserve", 16
          }
        }
    "#]],
    );
    check(
        Goal::Complete,
        "",
        &main.replace("8, 1, 1", "4, 1, 1"),
        expect![[r#"
            // line 4: pass-failed: the function's `spirv.entry_point_abi` gives this mode other values: 8, 1, 1
        "#]],
    );
}
