//! One text as several releases write it, and what some release has no way to say.

use expect_test::{Expect, expect};
use spirl_ir::{Release, Releases, Severity};
use spirl_syntax::{TextEdit, Tree};

use super::migrate;
use crate::{Analysis, Settings};

/// The migrated text, which that release must accept, or else a line for each error.
fn migrated(text: &str, to: u8) -> Result<String, String> {
    let release = Release::new(to).unwrap();
    let edits = migrate(&Tree::parse(text), release, |_, _| {}).map_err(|errors| {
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
        `v1.6`: `v1.6` needs MLIR 16 to 22, and has no equivalent in MLIR 15
        `Block`: a decoration on a whole struct needs MLIR 22, and has no equivalent in MLIR 15
        `%v`: a vector made of vectors needs MLIR 16 to 22, and has no equivalent in MLIR 15
        `spirv.Kill`: `spirv.Kill` needs MLIR 21 to 22, and has no equivalent in MLIR 15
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
        `spirv.Load`: loading an image needs MLIR 20 to 22, and has no equivalent in MLIR 19
        `spirv.Undef`: a `bf16` value in a SPIR-V op needs MLIR 21 to 22, and has no equivalent in MLIR 19
        `spirv.Constant`: a constant cooperative matrix needs MLIR 20 to 22, and has no equivalent in MLIR 19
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
    let edits = migrate(&Tree::parse(&text), Release::new(14).unwrap(), |_, errors| {
        errors.iter_mut().for_each(|error| error.severity = Severity::Hint);
    });
    assert_eq!(TextEdit::apply(&text, &edits.unwrap()), KERNEL_IN_14.replace("SAbs %slot", "SAbs %nothing"));
}
