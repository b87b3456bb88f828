//! Commands on many files: which are found, in what order they are reported, and the closing count.

use crate::shell::{Output, Shell};
use crate::{VALID, broken};

fn with_broken(names: &[&str]) -> Shell {
    names.iter().fold(Shell::new(), |shell, name| shell.with(name, broken()))
}

fn files(output: Output) -> Vec<String> {
    output.json_lines().iter().map(|each| each["file"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn goes_on_after_a_missing_file_and_checks_each_file_once() {
    let shell = with_broken(&["src/z.mlir", "src/deep/a.MLIR", "src/.hidden/b.mlir", "src/notes.txt"]);
    let output = shell.spirl("check --format json gone.mlir src ./src/z.mlir").fails(2, "gone.mlir");
    assert!(output.stderr.ends_with("Checked 2 files: 2 errors. 1 file failed.\n"), "{}", output.stderr);
    assert_eq!(files(output), ["src/deep/a.MLIR", "src/z.mlir"]);
}

#[test]
fn a_slow_file_keeps_its_place() {
    let names: Vec<String> = (10..60).map(|n| format!("{n}.mlir")).collect();
    let shell = names.iter().fold(Shell::new(), |shell, name| shell.with(name, broken()));
    let shell = shell.with("10.mlir", broken() + &format!("// -----\n{VALID}").repeat(300));
    assert_eq!(files(shell.spirl("check --format json .").fails(1, "Checked 50 files: 50 errors.")), names);
}

#[test]
fn ignore_files_count_unless_a_file_is_named() {
    let shell = with_broken(&["a.mlir", "build/b.mlir", "src/c.gen.mlir", "src/d.mlir", "src/e.mlir"])
        .with(".gitignore", "build/\r\n*.gen.mlir\r\n")
        .with("src/.spirlignore", "e.mlir");
    assert_eq!(files(shell.spirl("check --format json .")), ["a.mlir", "src/d.mlir"]);
    assert_eq!(files(shell.spirl("check --format json src src/e.mlir")), ["src/d.mlir", "src/e.mlir"]);
}

#[test]
fn a_gitignore_above_the_repository_does_not_count() {
    let shell = with_broken(&["project/a.mlir"]).with(".gitignore", "*").with("project/.git/HEAD", "");
    assert_eq!(files(shell.spirl("check --format json project")), ["project/a.mlir"]);
}

#[test]
fn each_command_ends_with_a_count() {
    let shell = Shell::new().with("a.mlir", VALID).with("b.mlir", VALID.replace("    %sum", "%sum"));
    assert_eq!(shell.spirl("check .").stderr, "Checked 2 files: no findings.\n");
    assert_eq!(shell.spirl("fmt --check .").stderr, "1 of 2 files would change.\n");
    assert_eq!(shell.spirl("fmt .").stderr, "1 of 2 files changed.\n");
    assert_eq!(shell.spirl("migrate . --to 14").stderr, "2 of 2 files changed.\n");
}

#[test]
fn a_mistake_in_the_project_file_is_shown_once() {
    let shell = with_broken(&["a.mlir", "src/b.mlir"]).with("spirl.toml", "\ntarget_env = 'vulkan1.1'");
    let expected = "error: spirl.toml:2:1: unknown key `target_env`; did you mean `target-env`?\n";
    assert_eq!(shell.spirl("check .").fails(2, "").stderr, expected);
}

#[test]
fn a_flag_wins_over_the_project_file() {
    let shell = Shell::new().with("a.mlir", VALID).with("spirl.toml", "mlir-version = 14\ntarget-env = 'vulkan1.1'");
    assert!(shell.spirl("check a.mlir").fails(1, "").text().contains("other-release"));
    shell.spirl("compile a.mlir --mlir-version 22").fails(1, "Linkage");
    shell.spirl("compile a.mlir --mlir-version 22 --target-env spv1.0").fine();
}
