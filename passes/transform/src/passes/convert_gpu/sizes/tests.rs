use expect_test::{Expect, expect};
use spirl_ir::{Diagnostic, Op};
use spirl_syntax::{TextEdit, TextRange};

use super::workgroup_size;
use crate::tests::verified;
use crate::{Goal, Settings, convert_kernels};

const TELLS: &str = "%t = gpu.thread_id x";

fn module(attributes: &str, ops: &str) -> String {
    format!("gpu.module @m {{ gpu.func @count_threads() kernel {attributes} {{ {ops}\ngpu.return }} }}\n")
}

fn host(launches: &[&str]) -> String {
    let launch =
        |threads| format!("gpu.launch_func @m::@count_threads blocks in (%c2, %c2, %c2) threads in ({threads})\n");
    let constants = [0, 1, 2, 8, 1_u64 << 32].map(|n| format!("%c{n} = arith.constant {n} : index ")).concat();
    format!("func.func @host(%n: index) {{ {constants}\n{}return }}\n", launches.iter().map(launch).collect::<String>())
}

fn contained(ops: String) -> String {
    format!("module attributes {{gpu.container_module}} {{ {ops} }}\n")
}

fn known(size: &str) -> String {
    format!("attributes {{known_block_size = array<i32: {size}>}}")
}

/// The size of each function of the first `gpu.module` that has one.
fn sizes(text: &str) -> Result<Vec<Vec<u64>>, Vec<Diagnostic>> {
    let analysis = verified(text);
    let settings = Settings::of(&analysis, Goal::Complete);
    let mut result = convert_kernels(&analysis.file().parts[0], settings, &|_| true).remove(0).1;
    if let Err(errors) = &mut result {
        errors.iter_mut().for_each(|error| error.respell(analysis.release()));
    }
    let module = result?;
    Ok(module.stubs().map(Op::resolved).filter_map(workgroup_size).map(<[u64]>::to_vec).collect())
}

/// Expects the one error with its places, and the size after each fix.
#[track_caller]
fn check_refusal(text: &str, expected: Expect) {
    let [error] = &sizes(text).expect_err("it converted")[..] else { panic!("there are several errors") };
    let place = |range: TextRange| format!("{} `{}`", text[..range.start().into()].split('\n').count(), &text[range]);
    let mut shown = format!("{}: {}\n", place(error.range), error.message);
    for related in &error.related {
        shown += &format!("  {}: {}\n", place(related.range), related.message);
    }
    for fix in &error.fixes {
        shown += &format!("  {} -> {:?}\n", fix.title, sizes(&TextEdit::apply(text, &fix.edits)).unwrap());
    }
    expected.assert_eq(&shown);
}

#[test]
fn a_launch_counts_wherever_it_stands() {
    let constants = "%one = arith.constant 1 : i32\n%four = arith.constant 4 : i32\n%x = arith.muli %four, %four : i32";
    let custom =
        "gpu.launch_func @m::@count_threads blocks in (%four, %four, %four) threads in (%x, %four, %one) : i32";
    let generic = r#"%token = gpu.wait async
        %done = "gpu.launch_func"(%token, %one, %one, %one, %x, %four, %one) <{kernel = @m::@count_threads,
          operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0>}>
          : (!gpu.async.token, i32, i32, i32, i32, i32, i32) -> !gpu.async.token"#;
    for launch in [custom, generic] {
        for around in [
            "func.func @host() {\nOPS\nreturn }",
            "llvm.func @host() {\nOPS\nllvm.return }",
            "func.func @host() { async.execute {\nOPS\nasync.yield }\nreturn }",
            "module @inner attributes {gpu.container_module} { func.func @host() { async.execute {\nOPS\nasync.yield }\nreturn } }",
        ] {
            let text = contained(module("", TELLS) + &around.replace("OPS", &format!("{constants}\n{launch}")));
            assert_eq!(sizes(&text), Ok(vec![vec![16, 4, 1]]), "{text}");
        }
    }
}

#[test]
fn a_launch_names_the_nearest_module() {
    let inner = |threads| contained(module("", TELLS) + &host(&[threads]));
    assert_eq!(sizes(&(inner("%c8, %c1, %c1") + &inner("%c2, %c1, %c1"))), Ok(vec![vec![8, 1, 1]]));
}

#[test]
fn an_attribute_vouches_for_what_is_computed() {
    assert_eq!(sizes(&contained(module(&known("4, 2, 1"), TELLS) + &host(&["%n, %c2, %c1"]))), Ok(vec![vec![4, 2, 1]]));
}

#[test]
fn any_function_may_be_a_kernel() {
    let text = "gpu.module @m { func.func @count_threads() attributes {gpu.kernel} { return } }\n".to_owned();
    assert_eq!(sizes(&contained(text + &host(&["%c8, %c1, %c1"]))), Ok(vec![vec![8, 1, 1]]));
}

#[test]
fn only_a_kernel_that_cannot_tell_goes_without_a_size() {
    assert_eq!(sizes(&module("", "%i = gpu.global_id x\n%b = gpu.block_id y")), Ok(vec![vec![1, 1, 1]]));
    for ops in [
        "%n = gpu.block_dim x",
        "gpu.barrier",
        "spirl.ControlBarrier <Workgroup>, <Workgroup>, <None>",
        "%n = spirl.GroupNonUniformIAdd <Subgroup>, <Reduce>, 1 : () -> i32",
        "%l = gpu.lane_id",
        "%n = gpu.num_subgroups : index",
        "%n = arith.constant 1 : i32\n%s, %v = gpu.shuffle xor %n, %n, %n : i32",
        "%w = memref.alloc() : memref<f32, 3>\n%x = memref.load %w[] : memref<f32, 3>",
    ] {
        assert!(sizes(&module("", ops)).is_err(), "{ops}");
    }
    check_refusal(
        "gpu.module @m {
           func.func @inner() { %t = gpu.thread_id y  return }
           func.func @outer() { func.call @inner() : () -> ()  return }
           gpu.func @lone() kernel { gpu.return }
           gpu.func @k() kernel { func.call @outer() : () -> ()  gpu.return }
         }",
        expect![[r#"
            5 `gpu.func`: this kernel depends on the size of its workgroup, and no attribute or launch gives one; add `spirv.entry_point_abi` or `known_block_size`
              2 `gpu.thread_id`: this depends on it
              Give the kernel a workgroup of 64 × 1 × 1 -> [[1, 1, 1], [64, 1, 1]]
        "#]],
    );
}

#[test]
fn the_fix_suits_each_way_to_write_a_kernel() {
    let generic = r#"gpu.module @m { "gpu.func"() <{function_type = () -> ()}> ({ gpu.barrier  gpu.return })
                     {gpu.kernel, sym_name = "k"} : () -> () }"#;
    let abi = "attributes {spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 32>}";
    let custom = ["", "attributes {}", "// {\nattributes {a.b = 1}", abi].map(|attributes| module(attributes, TELLS));
    let old = module("attributes {a.b = #spv.vce<v1.0, [], []>}", TELLS);
    for text in custom.iter().map(String::as_str).chain([generic, &old]) {
        let fixed = TextEdit::apply(text, &sizes(text).unwrap_err()[0].fixes[0].edits);
        assert_eq!(sizes(&fixed), Ok(vec![vec![64, 1, 1]]), "{fixed}");
    }
}

#[test]
fn sizes_that_disagree_are_refused() {
    let both = "attributes {gpu.known_block_size = array<i32: 4, 1, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8]>}";
    check_refusal(
        &module(both, ""),
        expect![[r#"
        1 `gpu.known_block_size = array<i32: 4, 1, 1>`: `gpu.known_block_size` gives a workgroup of 4 × 1 × 1, but `spirv.entry_point_abi` gives 8 × 1 × 1
          1 `spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8]>`: 8 × 1 × 1 here
          Give the kernel a workgroup of 8 × 1 × 1 -> [[8, 1, 1]]
          Give the kernel a workgroup of 4 × 1 × 1 -> [[4, 1, 1]]
    "#]],
    );
    check_refusal(
        &contained(module(&known("2, 1, 1"), "") + &host(&["%c8, %c1, %c1"])),
        expect![[r#"
        1 `known_block_size = array<i32: 2, 1, 1>`: `known_block_size` gives a workgroup of 2 × 1 × 1, but the kernel is launched with 8 × 1 × 1
          4 `%c8`: launched here
          Give the kernel a workgroup of 8 × 1 × 1 -> [[8, 1, 1]]
          Launch it with 2 × 1 × 1 -> [[2, 1, 1]]
    "#]],
    );
    check_refusal(
        &contained(module(&known("2, 1, 1"), "") + &host(&["%n, %c2, %c1"])),
        expect![[r#"
        1 `known_block_size = array<i32: 2, 1, 1>`: `known_block_size` gives a workgroup of 2 × 1 × 1, but the kernel is launched with ? × 2 × 1
          4 `%c2`: launched here
          Launch it with 2 × 1 × 1 -> [[2, 1, 1]]
    "#]],
    );
    check_refusal(
        &contained(module("", "") + &host(&["%c8, %c1, %c1", "%c8, %c2, %c1"])),
        expect![[r#"
        1 `gpu.func`: a shader's workgroup has one size, but this is launched with 8 × 1 × 1 and with 8 × 2 × 1
          4 `%c1`: 8 × 1 × 1 here
          5 `%c2`: 8 × 2 × 1 here
          Launch it with 8 × 1 × 1 -> [[8, 1, 1]]
    "#]],
    );
}

#[test]
fn sizes_that_no_shader_can_have_are_refused() {
    check_refusal(
        &module(&known("0, 1, 1"), ""),
        expect![[r#"
        1 `known_block_size = array<i32: 0, 1, 1>`: a workgroup's size is up to three numbers, each at least 1
          Give the kernel a workgroup of 64 × 1 × 1 -> [[64, 1, 1]]
    "#]],
    );
    check_refusal(
        &contained(module("", "") + &host(&["%c8, %c0, %c1"])),
        expect![[r#"
        1 `gpu.func`: this kernel is launched with 8 × 0 × 1, and each must be from 1 to 2147483647
          4 `%c0`: launched here
          Launch it with 64 × 1 × 1 -> [[64, 1, 1]]
    "#]],
    );
    check_refusal(
        &contained(module("", "") + &host(&["%c4294967296, %c1, %c1"])),
        expect![[r#"
        1 `gpu.func`: this kernel is launched with 4294967296 × 1 × 1, and each must be from 1 to 2147483647
          4 `%c4294967296`: launched here
          Launch it with 64 × 1 × 1 -> [[64, 1, 1]]
    "#]],
    );
    check_refusal(
        &contained(module("", "") + &host(&["%n, %c2, %c1"])),
        expect![[r#"
            1 `gpu.func`: a shader's workgroup has a fixed size, and a launch of this kernel computes one as it runs; add `spirv.entry_point_abi` or `known_block_size`
              4 `%n`: this is no constant
              Give the kernel a workgroup of 64 × 2 × 1 -> [[64, 2, 1]]
        "#]],
    );
}

#[test]
fn no_launch_is_overlooked() {
    let unreadable = r#""gpu.launch_func"() <{kernel = @m::@count_threads}> : () -> ()"#;
    check_refusal(
        &contained(module(&known("8, 1, 1"), "") + &host(&[]).replace("return", &format!("{unreadable}\nreturn"))),
        expect![[r#"
            1 `gpu.func`: the size of this kernel's workgroup may be given by a launch that spirl cannot read
              4 `"gpu.launch_func"`: this has no form that MLIR gives a launch
        "#]],
    );
    let misspelt = host(&["%c8, %c1, %c1"]).replace("count_threads", "count_thread");
    // The verifier, as MLIR's, sees only the launches that stand directly in a function.
    let misspelt = misspelt.replace("gpu.launch_func", "async.execute { gpu.launch_func").replace("return", "} return");
    check_refusal(
        &contained(module("", "") + &misspelt),
        expect![[r#"
        4 `@m::@count_thread`: `@m` has no kernel `@count_thread`; did you mean `count_threads`?
    "#]],
    );
}

#[test]
fn the_host_of_opencl_gives_any_size() {
    let target = "@m [#spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses], []>, #spirv.resource_limits<>>]";
    let text = |attributes: &str| {
        contained(module(attributes, TELLS).replace("@m", target) + &host(&["%c8, %c1, %c1", "%n, %n, %n"]))
    };
    assert_eq!(sizes(&text("")), Ok(vec![]));
    assert!(sizes(&text(&known("2, 1, 1"))).is_err());
}
