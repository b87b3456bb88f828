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
