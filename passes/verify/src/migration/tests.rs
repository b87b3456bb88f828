//! One text as several releases write it, and what some release has no way to say.

use expect_test::{Expect, expect};
use spirl_ir::{Release, Releases, Severity};
use spirl_syntax::{TextEdit, Tree};

use super::migrate;
use crate::{Analysis, Settings};

/// The migrated text, which that release must accept, or else a line for each error.
fn migrated(text: &str, to: u8) -> Result<String, String> {
    migrated_from(None, text, to)
}

fn migrated_from(pin: Option<u8>, text: &str, to: u8) -> Result<String, String> {
    let release = Release::new(to).unwrap();
    let edits = migrate(&Tree::parse(text), pin.and_then(Release::new), release, |_, _| {}).map_err(|errors| {
        errors.iter().map(|each| format!("`{}`: {}\n", &text[each.range], each.message)).collect::<String>()
    })?;
    let text = TextEdit::apply(text, &edits);
    let pinned = Settings { release: Some(release), ..Settings::default() };
    let mut found = Analysis::with_settings(&Tree::parse(&text), &pinned, None).diagnostics();
    found.retain(|each| each.severity == Severity::Error);
    assert_eq!(found, [], "{text}");
    Ok(text)
}

/// Requires that each text migrates to exactly each of the others.
#[track_caller]
fn check(versions: &[(u8, &str)]) {
    for (from, text) in versions {
        for (to, expected) in versions {
            assert_eq!(migrated(text, *to).as_deref(), Ok(*expected), "from {from} to {to}");
        }
    }
}

#[track_caller]
fn check_refusal(text: &str, to: u8, expected: Expect) {
    expected.assert_eq(&migrated(text, to).unwrap_err());
}

const KERNEL: &str = r#"// Counts visits.
!Tally = !spirv.ptr<!spirv.struct<(!spirv.array<8 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 {
	spirv.GlobalVariable @tally bind(0, 0) : !Tally
	spirv.func @visit(%slot: i32) "None" {
		%zero  = spirv.Constant 0 : i32  // The only member.
		%tally = spirv.mlir.addressof @tally : !Tally
		%cell  = spirv.AccessChain %tally[%zero, %slot] : !Tally, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
		%step  = spirv.GL.SAbs %slot : i32
		%old   = spirv.AtomicIAdd <Device> <None> %cell, %step : !spirv.ptr<i32, StorageBuffer>
		spirv.Return
	}
}
"#;

const KERNEL_IN_14: &str = r#"// Counts visits.
!Tally = type !spv.ptr<!spv.struct<(!spv.array<8 x i32, stride=4> [0])>, StorageBuffer>
spv.module Logical GLSL450 {
	spv.GlobalVariable @tally bind(0, 0) : !Tally
	spv.func @visit(%slot: i32) "None" {
		%zero  = spv.Constant 0 : i32  // The only member.
		%tally = spv.mlir.addressof @tally : !Tally
		%cell  = spv.AccessChain %tally[%zero, %slot] : !Tally, i32, i32
		%step  = spv.GLSL.SAbs %slot : i32
		%old   = spv.AtomicIAdd "Device" "None" %cell, %step : !spv.ptr<i32, StorageBuffer>
		spv.Return
	}
}
"#;

const KERNEL_IN_10: &str = r#"// Counts visits.
!Tally = type !spv.ptr<!spv.struct<!spv.array<8 x i32 [4]> [0]>, StorageBuffer>
spv.module "Logical" "GLSL450" {
	spv.globalVariable @tally bind(0, 0) : !Tally
	func @visit(%slot: i32) {
		%zero  = spv.constant 0 : i32  // The only member.
		%tally = spv._address_of @tally : !Tally
		%cell  = spv.AccessChain %tally[%zero, %slot] : !Tally
		%step  = spv.GLSL.SAbs %slot : i32
		%old   = spv.AtomicIAdd "Device" "None" %cell, %step : !spv.ptr<i32, StorageBuffer>
		spv.Return
	}
}
"#;

#[test]
fn comments_names_aliases_and_layout_stay_in_both_directions() {
    check(&[(22, KERNEL), (14, KERNEL_IN_14), (10, KERNEL_IN_10)]);
}

#[test]
fn line_endings_stay() {
    check(&[(22, &KERNEL.replace('\n', "\r\n")), (10, &KERNEL_IN_10.replace('\n', "\r\n"))]);
}

#[test]
fn the_result_does_not_depend_on_the_way_there() {
    let all: Vec<_> = Releases::ALL.iter().map(|to| (to.number(), migrated(KERNEL, to.number()).unwrap())).collect();
    check(&all.iter().map(|(release, text)| (*release, text.as_str())).collect::<Vec<_>>());
}

#[test]
fn attributes_change_their_shape() {
    check(&[
        (22, "module attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 2, 1]>} {}"),
        (
            15,
            "module attributes {spv.entry_point_abi = #spv.entry_point_abi<local_size = dense<[4, 2, 1]> : \
             vector<3xi32>>} {}",
        ),
        (14, "module attributes {spv.entry_point_abi = {local_size = dense<[4, 2, 1]> : vector<3xi32>}} {}"),
    ]);
}

#[test]
fn types_within_an_unknown_op_are_respelt() {
    check(&[
        (22, r#"%0 = "tool.make"() : () -> !tool.box<!spirv.struct<(f32)>>"#),
        (11, r#"%0 = "tool.make"() : () -> !tool.box<!spv.struct<f32>>"#),
    ]);
}

#[test]
fn mixed_spellings_become_one() {
    let mixed = KERNEL.replace("spirv.GL.SAbs", "spv.GLSL.SAbs");
    assert_eq!(migrated(&mixed, 22).as_deref(), Ok(KERNEL));
}

#[test]
fn what_an_early_release_took_for_granted_is_said() {
    let old = "func @outside(!spv.ptr<f32, Input>)";
    assert_eq!(migrated(old, 22).unwrap(), "func.func private @outside(!spirv.ptr<f32, Input>)");
    let function = |attrs| {
        format!(r#"spirv.func @f(%p: !spirv.ptr<f32, PhysicalStorageBuffer>{attrs}) "None" {{ spirv.Return }}"#)
    };
    check(&[(17, &function("")), (18, &function(" {spirv.decoration = #spirv.decoration<Aliased>}"))]);
}

#[test]
fn each_thing_that_a_release_lacks_is_an_error_at_its_place() {
    let text = r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {
  spirv.func @f(%v: vector<2xf32>, %p: !spirv.ptr<!spirv.struct<(f32 [0]), Block>, Uniform>) "None" {
    %0 = spirv.CompositeConstruct %v, %v : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
    spirv.Kill
  }
}"#;
    check_refusal(
        text,
        15,
        expect![[r#"
        `v1.6`: `v1.6` needs MLIR 16 to 24, and has no equivalent in MLIR 15
        `Block`: a decoration on a whole struct needs MLIR 22 to 24, and has no equivalent in MLIR 15
        `%v`: a vector made of vectors needs MLIR 16 to 24, and has no equivalent in MLIR 15
        `spirv.Kill`: `spirv.Kill` needs MLIR 21 to 24, and has no equivalent in MLIR 15
    "#]],
    );
}

#[test]
fn values_of_some_types_are_younger_than_the_types() {
    let text = r#"
!Image = !spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32f>
func.func @f(%p: !spirv.ptr<!Image, UniformConstant>) {
  %0 = spirv.Load "UniformConstant" %p : !Image
  %1 = spirv.Undef : vector<2xbf16>
  %2 = spirv.Constant dense<0> : !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
  return
}"#;
    check_refusal(
        text,
        19,
        expect![[r#"
        `spirv.Load`: loading an image needs MLIR 20 to 24, and has no equivalent in MLIR 19
        `spirv.Undef`: a `bf16` value in a SPIR-V op needs MLIR 21 to 24, and has no equivalent in MLIR 19
        `spirv.Constant`: a constant cooperative matrix needs MLIR 20 to 24, and has no equivalent in MLIR 19
    "#]],
    );
}

#[test]
fn no_vector_is_made_of_vectors_before_16() {
    let text = "
func.func @f(%v: vector<2x2xi1>) {
  %0 = spirv.CompositeConstruct %v, %v : (vector<2x2xi1>, vector<2x2xi1>) -> vector<4x2xi1>
  return
}";
    assert!(migrated(text, 13).is_err());
}

#[test]
fn a_rule_that_no_spelling_meets_is_an_error() {
    let text = "
spv.module Logical GLSL450 {
  spv.GlobalVariable @first : !spv.ptr<f32, Private>
  spv.GlobalVariable @second initializer(@first) : !spv.ptr<f32, Private>
}";
    assert!(migrated(text, 21).is_ok());
    check_refusal(
        text,
        22,
        expect![[r#"
        `@first`: expected a `spirv.SpecConstant` or a `spirv.SpecConstantComposite`, but `@first` is a `spirv.GlobalVariable`
    "#]],
    );
}

#[test]
fn a_mistake_stops_migration_unless_it_is_excused() {
    let text = KERNEL.replace("SAbs %slot", "SAbs %nothing");
    check_refusal(
        &text,
        14,
        expect![[r#"
        `%nothing`: `%nothing` is not defined
    "#]],
    );
    let edits = migrate(&Tree::parse(&text), None, Release::new(14).unwrap(), |_, errors| {
        errors.iter_mut().for_each(|error| error.severity = Severity::Hint);
    });
    assert_eq!(TextEdit::apply(&text, &edits.unwrap()), KERNEL_IN_14.replace("SAbs %slot", "SAbs %nothing"));
}

/// A function with these ops, in the spelling of `release`.
fn kernel(release: u8, ops: &str) -> String {
    let func = if release < 15 { "func" } else { "func.func" };
    format!("{func} @f(%x: f32, %n: i32, %m: memref<f32>, %w: memref<i32>) {{\n{ops}\nreturn\n}}")
}

#[test]
fn the_ops_of_kernels_are_renamed() {
    let ops = |[abs, divide, atomic]: [&str; 3]| {
        format!("%0 = {abs} %x : f32\n%1 = {divide} %n, %n : i32\n%2 = {atomic} %x, %m[] : (f32, memref<f32>) -> f32")
    };
    check(&[
        (22, &kernel(22, &ops(["math.absf", "arith.divsi", "memref.atomic_rmw maximumf"]))),
        (15, &kernel(15, &ops(["math.abs", "arith.divsi", "memref.atomic_rmw maxf"]))),
        (13, &kernel(13, &ops(["absf", "divi_signed", "atomic_rmw maxf"]))),
    ]);
    check(&[(18, &kernel(18, "%0 = arith.minimumf %x, %x : f32")), (17, &kernel(17, "%0 = arith.minf %x, %x : f32"))]);
}

#[test]
fn the_attributes_of_kernels_are_renamed() {
    let module = |name| {
        format!("gpu.module @m {{ gpu.func @k() attributes {{{name} = array<i32: 4, 1, 1>}} {{ gpu.return }} }}")
    };
    check(&[(19, &module("known_block_size")), (18, &module("gpu.known_block_size"))]);
    let alloca = |sizes| kernel(22, &format!(r#"%0 = "memref.alloca"() {{{sizes}}} : () -> memref<f32>"#));
    assert_eq!(
        migrated(&alloca("operand_segment_sizes = dense<0> : vector<2xi32>"), 22),
        Ok(alloca("operandSegmentSizes = array<i32: 0, 0>"))
    );
    assert_eq!(migrated("gpu.module @m {\n  \"gpu.module_end\"() : () -> ()\n}", 22).unwrap(), "gpu.module @m {\n}");
}

#[test]
fn a_generic_kernel_says_just_what_its_release_wants() {
    let module = |end| format!("\"gpu.module\"() ({{\n  a.b\n{end}}}) {{sym_name = \"m\"}} : () -> ()");
    check(&[(20, &module("")), (19, &module("  \"gpu.module_end\"() : () -> ()\n"))]);
    let negation = |flags| kernel(22, &format!(r#"%0 = "arith.negf"(%x){flags} : (f32) -> f32"#));
    assert_eq!(migrated(&negation(" {fastmath = #arith.fastmath<none>}"), 15), Ok(negation("")));
}

#[test]
fn what_a_kernel_cannot_say_with_its_meaning_is_refused() {
    let ops = "%0 = arith.maxnumf %x, %x : f32\n%1 = memref.atomic_rmw xori %n, %w[] : (i32, memref<i32>) -> i32\n\
               %2 = arith.divsi %n, %n exact : i32\n%3 = gpu.subgroup_reduce maxsi %n : (i32) -> i32";
    check_refusal(
        &kernel(22, ops),
        17,
        expect![[r#"
            `arith.maxnumf`: `arith.maxnumf` needs MLIR 18 to 24, and has no equivalent in MLIR 17
            `xori`: the kind `xori` needs MLIR 22 to 24, and has no equivalent in MLIR 17
            `exact`: `exact` needs MLIR 22 to 24, and has no equivalent in MLIR 17
            `maxsi`: a reduction that says how it compares needs MLIR 18 to 24, and has no equivalent in MLIR 17
        "#]],
    );
}

fn numbered_atomic(number: u8) -> String {
    kernel(22, &format!(r#"%0 = "memref.atomic_rmw"(%n, %w) {{kind = {number} : i64}} : (i32, memref<i32>) -> i32"#))
}

#[test]
fn a_numbered_atomic_keeps_its_kind() {
    let named = |kind| Ok(kernel(22, &format!("%0 = memref.atomic_rmw {kind} %n, %w[] : (i32, memref<i32>) -> i32")));
    assert_eq!(migrated_from(Some(21), &numbered_atomic(11), 22), named("ori"));
    assert_eq!(migrated_from(Some(22), &numbered_atomic(11), 15), named("minu"));
    assert_eq!(migrated_from(Some(21), &numbered_atomic(11), 15), Ok(numbered_atomic(11)));
    // Only the old meaning of this number is for integers.
    assert_eq!(migrated(&numbered_atomic(4), 22), named("maxs"));
    // The spellings overrule a pin that was moved ahead of the file.
    let old = numbered_atomic(11).replace("func.func", "func");
    assert_eq!(migrated_from(Some(22), &old, 22), named("ori"));
}

#[test]
fn a_number_whose_meaning_is_unknown_or_lost_is_refused() {
    assert!(migrated(&numbered_atomic(11), 22).unwrap_err().contains("`ori` in MLIR 15 to 21 and `minu` in MLIR 22"));
    assert!(migrated(&numbered_atomic(15), 21).unwrap_err().contains("`xori` has no equivalent"));
    let reduction = r#"%0 = "affine.parallel"() <{reductions = [4]}> : () -> tensor<i32>"#;
    assert!(migrated_from(Some(19), reduction, 22).unwrap_err().contains("custom form"));
    assert!(migrated_from(Some(19), reduction, 21).is_ok());
}

#[test]
fn directives_are_respelt_and_other_comments_are_not() {
    let test = |undef: &str| {
        format!(
            "// RUN: opt %s | FileCheck %s --check-prefixes=ALL,FAST-1 # CHECK: spv.undef\n\
             // RUN: opt %s | FileCheck %s -check-prefix \\\n// RUN: SLOW\n\
             // About spv.undef. OTHER: spv.undef\n// COM: CHECK: spv.undef\n\
             // CHECK-LABEL: {undef}\r\n// ALL-COUNT-2: {undef}\n// FAST-1-NOT: {undef}\n// SLOW{{LITERAL}}: {undef}\n\
             %0 = {undef} : i32  // CHECK-SAME: {undef}"
        )
    };
    check(&[(22, &test("spirv.Undef")), (12, &test("spv.undef"))]);
}

#[test]
fn comments_within_an_op_stay_beside_their_operands() {
    let atomic = |keywords| {
        format!(
            "%p = spirv.Undef : !spirv.ptr<i32, Workgroup>\n\
                 %0 = spirv.AtomicIIncrement {keywords} %p : !spirv.ptr<i32, Workgroup>"
        )
    };
    check(&[
        (22, &atomic("<Device> // scope\n <None> // order\n")),
        (17, &atomic("\"Device\" // scope\n \"None\" // order\n")),
    ]);
}

#[test]
fn a_long_type_that_is_added_many_times_gets_an_alias() {
    let row = format!("!spirv.struct<({})>", ["f32"; 40].join(", "));
    let text = |aliases: &str, result: &str| {
        let chain = |name| format!("%{name} = spirv.AccessChain %p[%i] : !table, i32{result}");
        let function = format!("func.func @f(%p: !table, %i: i32) {{\n{}\n{}\nreturn\n}}", chain("a"), chain("b"));
        format!("!table = !spirv.ptr<!spirv.array<2 x {row}>, Private>\n{aliases}// About f.\n{function}")
    };
    let expected = text(&format!("!struct = {row}\n"), " -> !spirv.ptr<!struct, Private>");
    assert_eq!(migrated(&text("", ""), 22), Ok(expected));
}

#[test]
fn properties_leave_the_dictionary_in_the_newest_release() {
    let host = |op: &str| {
        format!(
            "func.func private @g(i8) -> i8\nfunc.func @f(%n: i8, %x: f32, %m: memref<f32>) {{\n  {op}\n  return\n}}"
        )
    };
    for (old, new) in [
        ("%0 = call @g(%n) {no_inline} : (i8) -> i8", "%0 = call @g(%n) <no_inline> : (i8) -> i8"),
        (
            "%0 = memref.load %m[] {alignment = 8 : i64} : memref<f32>",
            "%0 = memref.load %m[] alignment(8) : memref<f32>",
        ),
        ("%0 = math.isnan %x {fastmath = #arith.fastmath<nsz>} : f32", "%0 = math.isnan %x fastmath<nsz> : f32"),
    ] {
        check(&[(22, &host(old)), (24, &host(new))]);
    }
    let old = "spirv.func @f() \"None\" attributes {sym_visibility = \"private\"} { spirv.Return }";
    assert_eq!(migrated("spirv.func private @f() \"None\" { spirv.Return }", 22).unwrap(), old);
    assert_eq!(migrated(old, 24).unwrap(), old);
}

#[test]
fn a_quad_swap_keeps_its_direction() {
    let function = |ops: &str| format!("func.func @f(%x: f32, %d: i32) {{\r\n\t{ops}\r\n\treturn\r\n}}");
    let constant = "%direction_y = spirv.Constant 2 : i32\r\n\t";
    let old = format!("{constant}%y = spirv.GroupNonUniformQuadSwap <Subgroup> %x %direction_y : f32, i32");
    let new = "%y = spirv.GroupNonUniformQuadSwap <Subgroup> <Diagonal> %x : f32";
    assert_eq!(migrated(&function(new), 22).unwrap(), function(&old));
    assert_eq!(migrated(&function(&old), 24).unwrap(), function(&format!("{constant}{new}")));
    check_refusal(
        &function("%y = spirv.GroupNonUniformQuadSwap <Subgroup> %x %d : f32, i32"),
        24,
        expect![[r#"
        `spirv.GroupNonUniformQuadSwap`: a direction that is an operand needs MLIR 10 to 22, and has no equivalent in MLIR 24
    "#]],
    );
}

#[test]
fn what_the_newest_release_demands_is_said() {
    let global = |attrs: &str| {
        let ty = "!spirv.ptr<!spirv.ptr<i8, PhysicalStorageBuffer>, Private>";
        format!("spirv.module PhysicalStorageBuffer64 GLSL450 {{\nspirv.GlobalVariable @p{attrs} : {ty}\n}}")
    };
    assert_eq!(migrated(&global(""), 24).unwrap(), global(" {aliased_pointer}"));
    let mode = |name: &str| format!("spirv.ExecutionMode @f \"{name}\", 4, 2, 1");
    assert_eq!(migrated(&mode("LocalSizeId"), 24).unwrap(), mode("LocalSize"));
}

#[test]
fn a_dimension_is_spelt_as_the_release_does() {
    let query = |dimension: &str| format!("%x = \"gpu.thread_id\"() {{dimension = {dimension}}} : () -> index");
    check(&[(13, &query("\"y\"")), (14, &query("#gpu<\"dim y\">")), (22, &query("#gpu<dim y>"))]);
    assert_eq!(migrated("%x = gpu.thread_id y", 13), Ok(query("\"y\"")));
}

#[test]
fn a_file_that_was_migrated_but_for_its_kernel_ops_is_mended() {
    let text = |prefix: &str, most: &str, magnitude: &str| {
        format!("%c = {prefix}.Constant 1.0 : f32\n%0 = arith.{most} %c, %c : f32\n%1 = math.{magnitude} %0 : f32")
    };
    for mixed in [text("spv", "maximumf", "absf"), text("spirv", "maxf", "abs")] {
        assert_eq!(migrated(&mixed, 22), Ok(text("spirv", "maximumf", "absf")));
        assert_eq!(migrated(&mixed, 15), Ok(text("spv", "maxf", "abs")));
    }
}
