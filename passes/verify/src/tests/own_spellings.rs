//! What is spelt with `spirl.`, and the file's release.

use spirl_ir::{Release, Severity};
use spirl_syntax::{TextEdit, Tree};

use crate::{Analysis, Settings, migrate};

const TEXT: &str = r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [spirl.Shader, Linkage,
    spirl.FMAKHR], [spirl.SPV_KHR_fma]> {
  spirv.GlobalVariable @a : !spirv.ptr<f32, spirl.Private>
  spirv.GlobalVariable @b : !spirv.ptr<f32, spirl.Private>
  spirv.func @f(%x: f32) "None" {
    %0 = spirl.FmaKHR %x, %x, %x : (f32, f32, f32) -> f32
    spirv.Return
  }
}"#;

fn pinned(release: Option<Release>, tree: &Tree, previous: Option<&Analysis>) -> Analysis {
    Analysis::with_settings(tree, &Settings { release, ..Settings::default() }, previous)
}

fn errors(analysis: &Analysis) -> Vec<String> {
    let errors = analysis.diagnostics().into_iter().filter(|each| each.severity == Severity::Error);
    errors.map(|error| format!("{} {}", error.code.name(), &TEXT[error.range])).collect()
}

#[test]
fn they_cast_no_vote() {
    let analysis = Analysis::new(&Tree::parse(&TEXT.replace("Linkage", "Linkage, spirl.Float8EXT")), None);
    assert_eq!(analysis.release(), Release::default());
    assert_eq!(Analysis::new(&Tree::parse(TEXT), None).diagnostics(), []);
}

#[test]
fn a_pin_rules_them_out_for_as_long_as_it_lasts() {
    let tree = Tree::parse(TEXT);
    let with_pin = pinned(Some(Release::default()), &tree, Some(&pinned(None, &tree, None)));
    assert_eq!(
        errors(&with_pin),
        [
            "other-release spirl.Shader",
            "not-in-release spirl.FMAKHR",
            "not-in-release spirl.SPV_KHR_fma",
            "other-release spirl.Private",
            "other-release spirl.Private",
            "not-in-release spirl.FmaKHR"
        ]
    );
    assert_eq!(errors(&pinned(None, &tree, Some(&with_pin))), [""; 0]);
}

#[test]
fn migration_respells_only_what_the_release_has() {
    let migrated = |text: &str| {
        migrate(&Tree::parse(text), None, Release::default(), |_, _| {}).map(|edits| TextEdit::apply(text, &edits))
    };
    assert!(migrated(TEXT).is_err());
    let variable = "spirv.GlobalVariable @a : !spirv.ptr<f32, spirl.Private>";
    assert_eq!(migrated(variable).unwrap(), variable.replace("spirl.", ""));
}

#[test]
fn outside_brackets_one_stands_in_quotes() {
    super::check(r#"spirv.module Logical "spirl.GLSL450" {}"#);
}

#[test]
fn a_bare_name_that_mlir_lacks_is_given_the_prefix() {
    super::check(
        "
module attributes {a.b = #spirv.capability<FMAKHR>} {}
//                                         ^^^^^^ invalid-attribute: did you mean `spirl.FMAKHR`?",
    );
}
