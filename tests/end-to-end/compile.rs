//! `spirl compile`.

use crate::shell::{Shell, pipe};
use crate::{EXAMPLE, VALID, broken, ways_to_save};

const MAGIC: [u8; 4] = 0x0723_0203_u32.to_le_bytes();

#[test]
fn writes_beside_the_input_or_where_it_is_told() {
    let shell = Shell::new().with("src/collatz.mlir", EXAMPLE);
    shell.spirl("compile src/collatz.mlir --target-env vulkan1.1").fine();
    let binary = shell.read("src/collatz.spv");
    assert!(binary.starts_with(&MAGIC));
    shell.spirl("compile src/collatz.mlir -o other.bin").fine();
    assert_eq!(shell.read("other.bin"), binary);
    assert_eq!(shell.spirl("compile src/collatz.mlir -o -").fine().stdout, binary);
    assert_eq!(pipe("compile -", EXAMPLE).fine().stdout, binary);
}

#[test]
fn emits_assembly() {
    let shell = Shell::new().with("a.mlir", EXAMPLE);
    shell.spirl("compile a.mlir --emit asm").fine();
    let assembly = pipe("compile - --emit asm", EXAMPLE).fine();
    assert!(assembly.text().contains("OpEntryPoint GLCompute %main"), "{}", assembly.text());
    assert_eq!(shell.read("a.spvasm"), assembly.stdout);
}

#[test]
fn a_refusal_can_be_json() {
    assert_eq!(pipe("compile - --format json", broken()).fails(1, r#""line":4,"column":27"#).text(), "");
}

#[test]
fn every_way_to_save_a_file_gives_the_same_binary() {
    let clean = pipe("compile -", VALID).fine();
    for saved in ways_to_save(VALID) {
        assert_eq!(pipe("compile -", saved).fine().stdout, clean.stdout);
    }
}

#[test]
fn a_refusal_leaves_the_old_output_as_it_was() {
    let shell = Shell::new().with("a.mlir", broken()).with("a.spv", "old");
    shell.spirl("compile a.mlir").fails(1, "a.mlir:4:27");
    assert_eq!((shell.read("a.spv"), shell.file_count()), (b"old".into(), 2));
}

#[test]
fn the_validator_can_refuse_or_be_skipped() {
    // Vulkan has no `Linkage` capability.
    assert_eq!(pipe("compile - --target-env vulkan1.1", VALID).fails(1, "Linkage").text(), "");
    assert!(pipe("compile - --target-env vulkan1.1 --no-validate", VALID).fine().stdout.starts_with(&MAGIC));
}

#[test]
fn compiles_the_named_module() {
    let named = |text: &str, name| text.replace("spirv.module", &format!("spirv.module @{name}"));
    let both = named(EXAMPLE, "first") + &named(VALID, "second");
    pipe("compile -", &both).fails(1, "--module");
    assert_eq!(pipe("compile - --module second", &both).fine().stdout, pipe("compile -", VALID).fine().stdout);
}

#[test]
fn an_unknown_target_is_wrong_usage() {
    pipe("compile - --target-env vulcan", VALID).fails(2, "vulcan");
}

#[test]
fn never_overwrites_its_input() {
    let shell = Shell::new().with("text.spv", VALID);
    shell.spirl("compile text.spv").fails(2, "is the input");
    assert_eq!(shell.read("text.spv"), VALID.as_bytes());
}

#[test]
fn names_an_output_that_cannot_be_written() {
    pipe("compile - -o gone/a.spv", VALID).fails(2, "cannot write gone/a.spv");
}

#[cfg(unix)]
#[test]
fn writes_through_a_pipe_instead_of_replacing_it() {
    assert!(pipe("compile - -o /dev/fd/1", VALID).fine().stdout.starts_with(&MAGIC));
}
