//! Tests against MLIR 22's own tools. `cargo test -- --ignored` runs them.

use crate::EXAMPLE;
use crate::shell::{Shell, pipe};

#[test]
#[ignore = "needs mlir-opt-22"]
fn the_example_prints_as_in_mlir_opt() {
    for flags in ["", "--mlir-print-op-generic", "--split-input-file"] {
        let text = format!("{EXAMPLE}// -----\nfunc.func private @other()\n");
        let theirs = Shell::new().run("mlir-opt-22", flags, &text).fine();
        assert_eq!(pipe(&format!("opt {flags}"), &text).fine().text(), theirs.text());
    }
}

#[test]
#[ignore = "needs mlir-translate-22"]
fn mlir_reads_the_compiled_example_back() {
    let binary = pipe("compile -", EXAMPLE).fine().stdout;
    let text = Shell::new().run("mlir-translate-22", "--deserialize-spirv", binary).fine();
    assert!(text.text().contains("spirv.FunctionCall @step") && text.text().contains("spirv.mlir.loop"));
}
