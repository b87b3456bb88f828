//! Which release a file with no pin is taken for.

use expect_test::{Expect, expect};
use spirl_ir::Release;
use spirl_syntax::{Edit, TextRange, TextSize, Tree};

use crate::{Analysis, Settings};

fn check(text: &str, pin: Option<u8>, expected: Expect) {
    let settings = Settings { release: pin.and_then(Release::new), ..Settings::default() };
    let analysis = Analysis::with_settings(&Tree::parse(text), &settings, None);
    let mut found = format!("MLIR {}\n", analysis.release());
    for each in analysis.diagnostics() {
        found += &format!("`{}`: {}: {}\n", &text[each.range], each.code.name(), each.message);
    }
    expected.assert_eq(&found);
}

#[test]
fn a_file_that_the_default_release_reads_is_for_that_one() {
    check(
        "%0 = spirv.Undef : f32",
        None,
        expect![[r#"
        MLIR 22
    "#]],
    );
    check(
        "%0 = spirv.Undef : f32",
        Some(24),
        expect![[r#"
        MLIR 24
    "#]],
    );
}

#[test]
fn the_first_thing_that_needs_a_later_release_gets_a_hint() {
    let function = |ops: &str| format!("func.func @f(%x: f32, %c: i1, %s: !spirv.struct<(i8)>) {{\n{ops}\nreturn\n}}");
    let spelt = function("%0 = spirv.GL.NMax %x, %x : f32\n%1 = spirv.GL.Trunc %x : f32");
    check(
        &spelt,
        None,
        expect![[r#"
        MLIR 24
        `spirv.GL.NMax`: later-release: `spirv.GL.NMax` needs MLIR 23 to 24, so this file is taken for MLIR 24
    "#]],
    );
    check(
        &spelt,
        Some(23),
        expect![[r#"
        MLIR 23
    "#]],
    );
    check(
        &spelt,
        Some(22),
        expect![[r#"
        MLIR 22
        `spirv.GL.NMax`: not-in-release: `spirv.GL.NMax` needs MLIR 23 to 24, and has no equivalent in MLIR 22
        `spirv.GL.Trunc`: not-in-release: `spirv.GL.Trunc` needs MLIR 23 to 24, and has no equivalent in MLIR 22
    "#]],
    );
    check(
        &function("%0 = spirv.Select %c, %s, %s : i1, !spirv.struct<(i8)>"),
        None,
        expect![[r#"
        MLIR 24
        `spirv.Select`: later-release: as written, this `spirv.Select` needs MLIR 23 to 24, so this file is taken for MLIR 24
    "#]],
    );
    check(
        "!a = i8\n!s = !spirv.sampler\nfunc.func private @f(!s)",
        None,
        expect![[r#"
        MLIR 24
        `!s`: later-release: `!s` needs MLIR 23 to 24, so this file is taken for MLIR 24
    "#]],
    );
}

#[test]
fn a_later_rule_applies_only_to_a_file_that_is_for_a_later_release() {
    let wide = "%0 = spirv.GroupNonUniformElect <Workgroup> : i1\n";
    check(
        wide,
        None,
        expect![[r#"
        MLIR 22
    "#]],
    );
    check(
        &format!("{wide}%1 = spirv.Undef : !spirv.sampler"),
        None,
        expect![[r#"
        MLIR 24
        `<Workgroup>`: execution-scope: expected the scope `Subgroup`, found `Workgroup`; only MLIR 23 lets this pass
        `spirv.Undef`: later-release: as written, this `spirv.Undef` needs MLIR 23 to 24, so this file is taken for MLIR 24
    "#]],
    );
}

#[test]
fn an_edit_that_changes_the_release_gives_the_diagnostics_of_a_fresh_analysis() {
    let mut text = "
func.func @f(%x: f32) { %0 = spirv.GL.FMax %x, %x : f32  return }
func.func @g() { %0 = spirv.GroupNonUniformElect <Workgroup> : i1  return }"
        .to_owned();
    let mut tree = Tree::parse(&text);
    let mut analysis = Analysis::new(&tree, None);
    let range = TextRange::at(TextSize::new(text.find("FMax").unwrap() as u32), 1.into());
    for (typed, count) in [("N", 2), ("F", 0)] {
        text.replace_range(std::ops::Range::<usize>::from(range), typed);
        tree = tree.reparse(Edit { deleted: range, inserted: 1.into() }, |range| text[range].to_owned());
        analysis = analysis.updated(&tree, &Settings::default());
        assert_eq!(analysis.diagnostics(), Analysis::new(&Tree::parse(&text), None).diagnostics());
        assert_eq!(analysis.diagnostics().len(), count);
    }
}

#[test]
fn a_mapping_stands_in_the_dictionary_in_every_release() {
    check(
        "scf.forall (%i) in (4) {\n} {mapping = [#gpu.thread<x>]}",
        Some(24),
        expect![[r#"
        MLIR 24
    "#]],
    );
}
