//! `spirl check`, and what all commands do with unusable files.

use std::process::Stdio;

use expect_test::expect;

use crate::shell::{SPIRL, Shell, pipe};
use crate::{EXAMPLE, VALID, broken, ways_to_save};

#[test]
fn a_valid_file_is_silent() {
    assert_eq!(pipe("check --deny-warnings --mlir-version 22 -", EXAMPLE).fine().text(), "");
}

#[test]
fn shows_each_mistake_with_its_source_and_related_places() {
    let text = broken().replace("    spirv.Return", "    %sum = spirv.Undef : i32\n    spirv.Return");
    let output = Shell::new().with("a.mlir", text).spirl("check a.mlir").fails(1, "");
    expect![[r#"
        error[undefined-name]: `%nope` is not defined
         --> a.mlir:4:27
          |
        4 |     %sum = spirv.IAdd %x, %nope : i32
          |                           ^^^^^

        error[duplicate-name]: `%sum` is already defined
         --> a.mlir:5:5
          |
        5 |     %sum = spirv.Undef : i32
          |     ^^^^
          |
         ::: a.mlir:4:5
          |
        4 |     %sum = spirv.IAdd %x, %nope : i32
          |     ---- first defined here

    "#]]
    .assert_eq(output.text());
}

#[test]
fn json_is_one_object_a_line() {
    expect![[r#"
        {"file":"<stdin>","line":4,"column":27,"end_line":4,"end_column":32,"severity":"error","code":"undefined-name","message":"`%nope` is not defined"}
    "#]].assert_eq(pipe("check --format json -", broken()).fails(1, "").text());
}

#[test]
fn every_way_to_save_a_file_gives_the_same_answer() {
    let clean = pipe("check --format json -", broken());
    for saved in ways_to_save(&broken()) {
        assert_eq!(pipe("check --format json -", saved).text(), clean.text());
    }
}

#[test]
fn an_expected_error_is_a_hint() {
    let text = broken().replace("    %sum", "    // expected-error @+1 {{in MLIR's words}}\n    %sum");
    assert_eq!(pipe("check --format json -", &text).fine().json_lines()[0]["severity"], "hint");
    pipe("compile -", &text).fails(1, "<stdin>:5:27");
    pipe("opt", &text).fails(1, "<stdin>:5:27");
}

#[test]
fn shows_at_most_a_thousand_diagnostics() {
    let findings = pipe("check --format json -", "spirv.Nonsense\n".repeat(1200)).fails(1, "").json_lines();
    assert_eq!((findings.len(), &findings[1000]["code"]), (1001, &"too-many-diagnostics".into()));
}

#[test]
fn shows_only_part_of_a_huge_line() {
    let blanks = " ".repeat(100_000);
    let output = pipe("check -", broken().replace("%nope", &format!("{blanks}%nope{blanks}"))).fails(1, "");
    assert!(output.text().contains("<stdin>:4:100027") && output.stdout.len() < 1000, "{}", output.text());
}

#[test]
fn nesting_past_the_limit_is_an_error_and_no_crash() {
    let text = "module {".repeat(5000) + &"}".repeat(5000);
    assert!(pipe("check -", &text).fails(1, "").text().contains("1024"));
    pipe("opt", &text).fails(1, "1024");
    pipe("compile -", &text).fails(1, "1024");
    pipe("fmt -", &text).fine();
}

#[test]
fn an_unusable_file_gets_one_line_with_the_cause() {
    let shell = Shell::new().with("a.spv", b"\x03\x02\x23\x07\0\0").with("a.mlirbc", b"ML\xefR\0").with("docs/a", "");
    let shell = shell.with("a.spvasm", "; SPIR-V\n").with("a.mlir.gz", b"\x1f\x8b\x08\0");
    for command in ["check", "compile", "opt", "requires", "fmt", "migrate"] {
        let folder =
            if matches!(command, "check" | "fmt" | "migrate") { "holds no .mlir files" } else { "is a folder" };
        let cases =
            [("gone", "cannot read gone"), ("a.spv", "SPIR-V binary"), ("a.mlirbc", "bytecode"), ("docs", folder)];
        for (file, cause) in cases.into_iter().chain([("a.spvasm", "assembly"), ("a.mlir.gz", "compressed")]) {
            assert_eq!(shell.spirl(&format!("{command} {file}")).fails(2, cause).stderr.lines().count(), 1);
        }
    }
}

#[test]
fn an_unknown_release_is_wrong_usage() {
    pipe("check --mlir-version 99 -", VALID).fails(2, "10 to 24");
}

#[test]
fn fix_applies_what_is_safe_and_keeps_the_encoding() {
    let saved = |class: &str| -> Vec<u8> {
        let text = format!(
            "\u{feff}%point = spirv.Undef : !spirv.ptr<i1, Input>\r\n%0 = spirv.Load \"{class}\" %point : i1\r\n\
             %1 = spirv.Load \"Input\" %poimt : i1\r\n"
        );
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let shell = Shell::new().with("a.mlir", saved("Output"));
    let left = shell.spirl("check --fix --format json a.mlir").fails(1, "a.mlir: applied 1 fix").json_lines();
    assert_eq!((left.len(), &left[0]["code"]), (1, &"undefined-name".into()));
    assert_eq!(shell.read("a.mlir"), saved("Input"));
    pipe("check --fix -", "").fails(2, "standard input");
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_same_verdict() {
    let shell = Shell::new().with("a.mlir", VALID).with("b.mlir", broken().replace("    %sum", "%sum"));
    let fine = ["opt a.mlir", "compile a.mlir -o -", "requires a.mlir", "explain", "completions zsh", "--help"];
    let rejected = ["check .", "check . --format sarif", "fmt --check ."];
    for (arguments, status) in fine.map(|each| (each, 0)).into_iter().chain(rejected.map(|each| (each, 1))) {
        let (_, closed) = std::io::pipe().unwrap();
        let output = shell.command(SPIRL, arguments).stdout(closed).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(status), &b""[..]), "{arguments}");
    }
}

#[test]
fn stray_control_characters_get_their_likely_cause() {
    let unmarked: Vec<u8> = VALID.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(pipe("check -", unmarked).fails(1, "").text().contains("save it as UTF-8"));
    assert!(pipe("check -", format!("\x1b[32m{VALID}")).fails(1, "").text().contains("colour code"));
}
