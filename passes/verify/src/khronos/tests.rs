//! The helpers that every family's tests use, and the tests of what an edit costs.

use spirl_ir::{Diagnostic, Severity};
use spirl_syntax::{TextEdit, Tree};

use super::CODES;
use crate::{Analysis, Settings};

/// The errors, and the warnings of these rules. `target` is empty for none.
pub(super) fn warnings(target: &str, text: &str) -> Vec<Diagnostic> {
    let settings = Settings { target_env: target.parse().ok(), ..Settings::default() };
    let mut found = Analysis::with_settings(&Tree::parse(text), &settings, None).diagnostics();
    found.retain(|each| each.severity == Severity::Error || CODES.contains(&each.code));
    found
}

/// Requires the diagnostics that carets mark, and that each fix removes its own and adds none.
#[track_caller]
pub(super) fn check_file(target: &str, text: &str) {
    let found = warnings(target, text);
    crate::tests::compare(text, &found);
    for fix in found.iter().filter(|each| CODES.contains(&each.code)).flat_map(|each| &each.fixes) {
        let fixed = TextEdit::apply(text, &fix.edits);
        let left = warnings(target, &fixed);
        let is_old = |each: &Diagnostic| found.iter().any(|old| old.message == each.message);
        assert!(left.len() < found.len() && left.iter().all(is_old), "{}\n{fixed}\n{left:#?}", fix.title);
    }
}

fn shader(ops: &str) -> String {
    format!("spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {{{ops}\n}}\n")
}

#[track_caller]
pub(super) fn check_shader(ops: &str) {
    check_file("", &shader(ops));
}

#[track_caller]
pub(super) fn check_vulkan(ops: &str) {
    check_file("vulkan1.1", &shader(ops));
}

#[track_caller]
pub(super) fn check_opencl(target: &str, ops: &str) {
    check_file(target, &format!("spirv.module Physical64 OpenCL {{{ops}\n}}\n"));
}

#[test]
fn an_op_with_an_error_gets_no_warning() {
    check_shader(
        r#"
spirv.func @f(%n: si32) "None" {
  %0 = spirv.UDiv %n, %m : si32
//                    ^^ undefined-name: `%m`
  spirv.Return
}"#,
    );
}

#[test]
fn an_added_line_is_indented_and_ended_like_its_neighbour() {
    let text = "spirv.module Logical GLSL450 {\r\n\tspirv.func @f() \"None\" { spirv.Return }\r\n\tspirv.EntryPoint \"Fragment\" @f\r\n}";
    let fixed = TextEdit::apply(text, &warnings("", text)[0].fixes[0].edits);
    assert!(fixed.ends_with("@f\r\n\tspirv.ExecutionMode @f \"OriginUpperLeft\"\r\n}"), "{fixed:?}");
}

#[test]
fn many_entry_points_share_a_long_chain_of_calls() {
    let function = |name: String, body: String| format!("\nspirv.func @{name}() \"None\" {{ {body} }}");
    let call = |n: usize| format!("spirv.FunctionCall @link{n}() : () -> ()  spirv.Return");
    let links = (0..5000).map(|n| function(format!("link{n}"), call(n + 1)));
    let entries =
        (0..100).map(|n| function(format!("e{n}"), call(n)) + &format!("\nspirv.EntryPoint \"Vertex\" @e{n}"));
    let read =
        "%p = spirv.mlir.addressof @in : !spirv.ptr<f32, Input>  %x = spirv.Load \"Input\" %p : f32  spirv.Return";
    let end = function("link5000".to_owned(), read.to_owned()) + "\nspirv.GlobalVariable @in : !spirv.ptr<f32, Input>";
    let found = warnings("", &shader(&links.chain(entries).chain([end]).collect::<String>()));
    assert_eq!(found.iter().map(|each| each.code.name()).collect::<Vec<_>>(), ["interface-list"; 100]);
}
