use expect_test::{Expect, expect};
use spirl_ir::print::{PrintOptions, print};

use super::super::PASS;
use crate::tests::verified;
use crate::{Goal, Invocation, Settings};

const MATRICES: &str = "[Shader, CooperativeMatrixKHR, Int8, VulkanMemoryModel], [SPV_KHR_cooperative_matrix]";

/// Shows the lines of the conversion that have one of `words`, or else the refusal.
#[track_caller]
fn check(goal: Goal, offers: &str, ops: &str, words: &[&str], expected: Expect) {
    let text = format!(
        r#"!c = !gpu.mma_matrix<8x8xf32, "COp">
        gpu.module @k [#spirv.target_env<#spirv.vce<v1.6, {offers}>, #spirv.resource_limits<>>] {{
          gpu.func @main(%m: memref<64xf32, #spirv.storage_class<Workgroup>>, %x: f32, %n: i32, %i: index) kernel
              attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [6, 2, 1]>}} {{
            {ops}
            gpu.return
          }}
        }}"#
    );
    let analysis = verified(&text);
    let shown = match Invocation::of(&PASS).run(&analysis.file().parts[0], Settings::new(goal)).result {
        Ok(part) => print(&part, &PrintOptions::default()),
        Err(failure) => return expected.assert_eq(&failure.message),
    };
    verified(&shown);
    let is_wanted = |line: &&str| !line.contains("gpu.") && words.iter().any(|word| line.contains(word));
    expected.assert_eq(&shown.lines().filter(is_wanted).map(|line| format!("{}\n", line.trim())).collect::<String>());
}

#[track_caller]
fn check_refusal(offers: &str, ops: &str, expected: Expect) {
    check(Goal::Complete, offers, ops, &[], expected);
}

#[test]
fn a_maximum_that_keeps_nan_takes_a_second_reduction() {
    let ops = "%0 = gpu.subgroup_reduce maxnumf %x : (f32) -> f32
               %1 = gpu.subgroup_reduce maximumf %x cluster(size = 4) : (f32) -> f32";
    let offers = "[Shader, GroupNonUniformArithmetic, GroupNonUniformClustered], []";
    check(
        Goal::LikeMlir,
        offers,
        ops,
        &["spirv.Group"],
        expect![[r#"
        %0 = spirv.GroupNonUniformFMax <Subgroup> <Reduce> %arg1 : f32 -> f32
        %3 = spirv.GroupNonUniformFMax <Subgroup> <ClusteredReduce> %2 cluster_size(%cst4_i32) : f32, i32 -> f32
        %8 = spirv.GroupNonUniformUMax <Subgroup> <ClusteredReduce> %7 cluster_size(%cst4_i32_0) : i32, i32 -> i32
    "#]],
    );
}

#[test]
fn opencl_reduces_a_workgroup_with_one_instruction() {
    let ops = "%0 = gpu.all_reduce add %x {} : (f32) -> f32";
    check(
        Goal::Complete,
        "[Kernel, Addresses, Groups], []",
        ops,
        &["spirv.Group", "Barrier"],
        expect![[r#"
        %0 = spirv.GroupFAdd <Workgroup> <Reduce> %arg1 : f32
    "#]],
    );
}

/// The conversion of a reduction in a module with no written target.
fn with_no_target(environment: &str, reduction: &str) -> String {
    let text = format!(
        "gpu.module @k {{
          gpu.func @main(%n: i32) kernel attributes {{known_block_size = array<i32: 8, 1, 1>}} {{
            %0 = gpu.subgroup_reduce {reduction} : (i32) -> i32
            gpu.return
          }}
        }}"
    );
    let settings = Settings { target_env: environment.parse().ok(), ..Settings::new(Goal::Complete) };
    let outcome = Invocation::of(&PASS).run(&verified(&text).file().parts[0], settings);
    print(&outcome.result.unwrap(), &PrintOptions::default())
}

#[test]
fn clusters_take_shuffles_unless_a_written_target_has_the_instruction() {
    let shown = with_no_target("vulkan1.1", "add %n cluster(size = 4)");
    assert!(shown.contains("spirv.GroupNonUniformShuffle") && !shown.contains("ClusteredReduce"), "{shown}");
}

#[test]
fn opencl_2_reduces_a_subgroup_with_no_written_target() {
    assert!(with_no_target("opencl2.1", "add %n").contains("spirv.GroupIAdd <Subgroup>"));
}

#[test]
fn what_needs_every_invocation_is_refused_where_some_may_be_missing() {
    let apart = |op: &str| {
        format!("%t = gpu.thread_id x\n%is_low = arith.cmpi ult, %t, %i : index\nscf.if %is_low {{\n%0 = {op}\n}}")
    };
    let shuffles = "[Shader, GroupNonUniformShuffle], []";
    check_refusal(
        shuffles,
        &apart("gpu.all_reduce add %n {} : (i32) -> i32"),
        expect![
            "`gpu.all_reduce` is not converted, because it takes barriers, and some invocations may not reach it; mark it `uniform` if all do"
        ],
    );
    check_refusal(
        shuffles,
        &apart("gpu.subgroup_reduce add %n : (i32) -> i32"),
        expect![
            "`gpu.subgroup_reduce` is not converted, because the target lacks the capability `GroupNonUniformArithmetic`, and shuffles serve only if every lane takes part; mark it `uniform` if they do"
        ],
    );
    check_refusal(
        shuffles,
        &apart("gpu.subgroup_broadcast %n, first_active_lane : i32"),
        expect![
            "`gpu.subgroup_broadcast` is not converted, because some lanes may not reach it, and the target lacks `GroupNonUniformBallot` to find the first"
        ],
    );
    check_refusal(
        shuffles,
        "%0 = gpu.subgroup_reduce add %n : (i32) -> i32",
        expect![
            "`gpu.subgroup_reduce` is not converted, because the target lacks the capability `GroupNonUniformArithmetic`, and shuffles cannot tell which lanes exist where a row ends within a subgroup"
        ],
    );
}

#[test]
fn a_format_is_fitted_to_its_arguments() {
    let ops = r#"%b = arith.trunci %n : i32 to i8
                 %l = arith.extsi %n : i32 to i64
                 gpu.printf "%lld%% %5d %hhd %.2lf\00 %s", %i, %l, %b, %x : index, i64, i8, f32"#;
    check(
        Goal::Complete,
        "[Shader, Int8, Int64], []",
        ops,
        &["Printf", "SConvert"],
        expect![[r#"
        %0 = spirv.SConvert %arg2 : i32 to i8
        %1 = spirv.SConvert %arg2 : i32 to i64
        %2 = spirv.SConvert %0 : i8 to i32
        spirl.NonSemantic.DebugPrintf.DebugPrintf "%d%% %5ld %d %.2f", %arg3, %1, %2, %arg1 : (i32, i64, i32, f32) -> ()
    "#]],
    );
    check_refusal(
        "[Shader], []",
        r#"gpu.printf "%d %d", %n : i32"#,
        expect!["`gpu.printf` is not converted, because it has no argument for `%d` in its format"],
    );
    check_refusal(
        "[Shader], []",
        r#"gpu.printf "%d", %x : f32"#,
        expect!["`gpu.printf` is not converted, because `%d` in its format cannot print `f32`"],
    );
    check_refusal(
        "[Shader], []",
        r#"gpu.printf "%s", %n : i32"#,
        expect!["`gpu.printf` is not converted, because `%s` in its format prints no number"],
    );
    check_refusal(
        "[Shader], []",
        r#"gpu.printf "100%""#,
        expect!["`gpu.printf` is not converted, because its format ends within a conversion"],
    );
}

#[test]
fn opencl_keeps_a_format_in_constant_memory() {
    let offers = "[Kernel, Addresses, Int8], []";
    check(
        Goal::Complete,
        offers,
        r#"gpu.printf "%u", %n : i32"#,
        &["printf"],
        expect![[r#"
        spirv.SpecConstant @printfMsg0_sc0 = 37 : i8
        spirv.SpecConstant @printfMsg0_sc1 = 117 : i8
        spirv.SpecConstant @printfMsg0_sc2 = 0 : i8
        spirv.SpecConstantComposite @printfMsg0_scc (@printfMsg0_sc0, @printfMsg0_sc1, @printfMsg0_sc2) : !spirv.array<3 x i8>
        spirv.GlobalVariable @printfMsg0 initializer(@printfMsg0_scc) {Constant} : !spirv.ptr<!spirv.array<3 x i8>, UniformConstant>
        %printfMsg0_addr = spirv.mlir.addressof @printfMsg0 : !spirv.ptr<!spirv.array<3 x i8>, UniformConstant>
        %0 = spirv.Bitcast %printfMsg0_addr : !spirv.ptr<!spirv.array<3 x i8>, UniformConstant> to !spirv.ptr<i8, UniformConstant>
        %1 = spirv.CL.printf %0 %arg2 : !spirv.ptr<i8, UniformConstant>, i32 -> i32
    "#]],
    );
}

#[test]
fn matrices_bring_the_vulkan_memory_model() {
    let ops = "memref.store %x, %m[%i] : memref<64xf32, #spirv.storage_class<Workgroup>>
               gpu.barrier
               %0 = gpu.subgroup_mma_load_matrix %m[%i] {leadDimension = 8 : index, transpose}
                 : memref<64xf32, #spirv.storage_class<Workgroup>> -> !c";
    check(
        Goal::Complete,
        MATRICES,
        ops,
        &["Logical", "Store", "Barrier", "MatrixLoad"],
        expect![[r#"
        spirv.module @__spv__k Logical Vulkan attributes {spirl.fingerprint = "1c5741011ee0220a", spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader, CooperativeMatrixKHR, Int8, VulkanMemoryModel], [SPV_KHR_cooperative_matrix]>, #spirv.resource_limits<>>} {
        spirv.Store "Workgroup" %0, %arg1 ["NonPrivatePointer"] : f32
        spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|UniformMemory|WorkgroupMemory|MakeAvailable|MakeVisible>
        %2 = spirv.KHR.CooperativeMatrixLoad %1, %cst8_i32, <ColumnMajor>, <NonPrivatePointer> : !spirv.ptr<f32, Workgroup>, i32 -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
    "#]],
    );
}

#[test]
fn a_product_of_integers_says_which_have_a_sign() {
    let ops = r#"%s = arith.constant 0 : i32
        %bytes = memref.alloc() : memref<64xi8, 3>
        %a = gpu.subgroup_mma_load_matrix %bytes[%i] {leadDimension = 8 : index} : memref<64xi8, 3> -> !gpu.mma_matrix<8x8xsi8, "AOp">
        %b = gpu.subgroup_mma_load_matrix %bytes[%i] {leadDimension = 8 : index} : memref<64xi8, 3> -> !gpu.mma_matrix<8x8xui8, "BOp">
        %c = gpu.subgroup_mma_constant_matrix %s : !gpu.mma_matrix<8x8xi32, "COp">
        %0 = gpu.subgroup_mma_compute %a, %b, %c
          : !gpu.mma_matrix<8x8xsi8, "AOp">, !gpu.mma_matrix<8x8xui8, "BOp"> -> !gpu.mma_matrix<8x8xi32, "COp">"#;
    check(
        Goal::LikeMlir,
        MATRICES,
        &ops.replace(", 3>", ", #spirv.storage_class<Workgroup>>"),
        &["MulAdd"],
        expect![[r#"
        %5 = spirv.KHR.CooperativeMatrixMulAdd %1, %3, %4, <ASigned|CSigned|ResultSigned> : !spirv.coopmatrix<8x8xsi8, Subgroup, MatrixA>, !spirv.coopmatrix<8x8xui8, Subgroup, MatrixB> -> !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>
    "#]],
    );
}

#[test]
fn an_elementwise_op_must_suit_its_matrices() {
    let ops =
        |op: &str| format!("%c = gpu.subgroup_mma_constant_matrix %x : !c\n%0 = gpu.subgroup_mma_elementwise {op}");
    check_refusal(
        MATRICES,
        &ops("addi %c, %c : (!c, !c) -> !c"),
        expect!["`gpu.subgroup_mma_elementwise` is not converted, because `addi` does not work on `f32`"],
    );
    check_refusal(
        MATRICES,
        &ops("addf %c : (!c) -> !c"),
        expect!["`gpu.subgroup_mma_elementwise` is not converted, because `addf` takes two matrices"],
    );
    check_refusal(
        MATRICES,
        &ops("extf %c : (!c) -> !c"),
        expect![[
            r#"`gpu.subgroup_mma_elementwise` is not converted, because `extf` cannot make `!gpu.mma_matrix<8x8xf32, "COp">` of its operands"#
        ]],
    );
}
