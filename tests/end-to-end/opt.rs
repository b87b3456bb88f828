//! `spirl opt`.

use expect_test::expect;

use crate::shell::{Shell, pipe};
use crate::{VALID, broken};

const TWO_PARTS: &str = "func.func private @a()\n// -----\nfunc.func private @b()\n";

#[test]
fn prints_as_mlir_opt_does() {
    expect![[r#"
        module {
          spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
            spirv.func @twice(%arg0: i32) -> i32 "None" {
              %0 = spirv.IAdd %arg0, %arg0 : i32
              spirv.ReturnValue %0 : i32
            }
          }
        }

    "#]]
    .assert_eq(pipe("opt", VALID).fine().text());
}

#[test]
fn flags_take_one_dash_or_two() {
    let shell = Shell::new().with("a.mlir", VALID);
    shell.spirl("opt -mlir-version 22 a.mlir -mlir-print-op-generic -allow-unregistered-dialect --o=out").fine();
    let two = shell.spirl("--mlir-version=22 opt --mlir-print-op-generic a.mlir -o -").fine();
    assert!(two.text().contains(r#""spirv.IAdd"(%arg0, %arg0)"#));
    assert_eq!(shell.read("out"), two.stdout);
}

#[test]
fn an_unknown_flag_or_pass_is_wrong_usage() {
    pipe("opt -split-input-fil", VALID).fails(2, "'--split-input-file'");
    pipe("opt -pass-pipeline=builtin.module(spirv.module(polish{a=1}))", VALID).fails(2, "no pass `polish`");
    pipe("opt -symbol-dec", VALID).fails(2, "'--symbol-dce'");
    pipe("opt -symbol-dce=fast", VALID).fails(2, "has no option `fast`");
    pipe("opt -symbol-dce -pass-pipeline=any()", VALID).fails(2, "cannot be used with");
    pipe("opt -pass-pipeline=builtin.module()", VALID).fine();
}

#[test]
fn locations_name_the_input() {
    assert!(pipe("opt -mlir-print-debuginfo", VALID).fine().text().contains(r#"loc("<stdin>":4:12)"#));
}

#[test]
fn splits_only_when_asked() {
    let (a, b) = ("  func.func private @a()\n", "  func.func private @b()\n");
    assert_eq!(pipe("opt", TWO_PARTS).fine().text(), format!("module {{\n{a}{b}}}\n\n"));
    let split = pipe("opt -split-input-file", TWO_PARTS).fine();
    assert_eq!(split.text(), format!("module {{\n{a}}}\n\n// -----\nmodule {{\n{b}}}\n\n"));
}

#[test]
fn a_part_with_errors_is_left_empty() {
    let text = format!("{}// -----\nmodule {{}}\n// -----\n{}", broken(), broken());
    assert_eq!(pipe("opt -split-input-file", text).fails(1, ":4:27").text(), "// -----\nmodule {\n}\n\n// -----\n");
}

#[test]
fn a_failure_leaves_the_output_file_as_it_was() {
    let shell = Shell::new().with("a.mlir", broken()).with("out", "old");
    shell.spirl("opt a.mlir -o out").fails(1, "a.mlir:4:27");
    assert_eq!(shell.read("out"), b"old");
}

#[test]
fn verify_diagnostics_compares_lines_and_wording() {
    let expecting =
        |text: &str, wording| text.replace("    %sum", &format!("// expected-error @below {wording}\n%sum"));
    assert_eq!(pipe("opt -verify-diagnostics", expecting(&broken(), "{{%nope}}")).fine().text(), "");
    pipe("opt -verify-diagnostics", expecting(&broken(), "{{other}}")).fails(1, "no error on line 5 says `other`");
    pipe("opt -verify-diagnostics", expecting(VALID, "{{%nope}}")).fails(1, "line 5 has no error");
    pipe("opt -verify-diagnostics", broken()).fails(1, ":4:27");
    pipe("opt -verify-diagnostics=only-expected", broken()).fine();
}

const CALLING: &str = "\
func.func private @id(%x: i32) -> i32 {
\treturn %x : i32 // Größe
}
func.func @main(%y: i32) -> i32 {
\t%same = call @id(%y) : (i32) -> i32
\treturn  %same : i32
}
";

#[test]
fn passes_run_in_the_order_given_and_take_options() {
    let unused = "func.func private @f()\nfunc.func @main() {\n%f = constant @f : () -> ()\nreturn\n}";
    assert!(pipe("opt -symbol-dce --cse", unused).fine().text().contains("@f"));
    assert!(!pipe("opt -symbol-dce --cse -symbol-dce", unused).fine().text().contains("@f"));
    assert!(!pipe("opt -inline", unused).fine().text().contains("%f"));
    for flags in ["-inline=default-pipeline=", "-pass-pipeline=any(inline) -mlir-disable-inline-simplify"] {
        assert!(pipe(&format!("opt {flags}"), unused).fine().text().contains("%f"));
    }
    assert!(pipe("opt --help", "").fine().text().contains("default-pipeline: "));
}

#[test]
fn a_note_goes_to_standard_error_and_a_failure_can_be_expected() {
    let skipped = pipe("opt -inline=inlining-threshold=0", CALLING).fails(0, "`@id` is not inlined");
    assert!(skipped.stderr.contains("<stdin>:5:10") && skipped.text().contains("call @id"));
    let no_target = "spirv.module Logical GLSL450 {} // expected-error {{target_env}}";
    assert_eq!(pipe("opt -spirv-update-vce", no_target).fails(1, "pass-failed").text(), "");
    pipe("opt -spirv-update-vce -verify-diagnostics", no_target).fine();
}

#[test]
fn in_place_keeps_the_encoding_and_the_layout() {
    let saved = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let inlined = "// Größe\nfunc.func @main(%y: i32) -> i32 {\n\treturn  %y : i32\n}\n";
    let shell = Shell::new().with("a.mlir", saved(&[CALLING; 2].join("// -----\n")));
    assert_eq!(shell.spirl("opt a.mlir -inline -in-place -split-input-file").fine().text(), "");
    assert_eq!(shell.read("a.mlir"), saved(&[inlined; 2].join("// -----\n")));
    assert_eq!(pipe("opt -inline -in-place", CALLING).fine().text(), inlined);
}

#[test]
fn in_place_leaves_a_file_with_an_error_in_any_part() {
    let text = format!("{CALLING}// -----\n{}", broken());
    let shell = Shell::new().with("a.mlir", &text);
    shell.spirl("opt a.mlir -inline -in-place -split-input-file").fails(1, "%nope");
    shell.spirl("opt a.mlir -inline -in-place -o b.mlir").fails(2, "cannot be used with");
    assert_eq!(shell.read("a.mlir"), text.as_bytes());
}
