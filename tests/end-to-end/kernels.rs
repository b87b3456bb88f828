//! `check`, `requires` and the editor say of a module all that `compile` would, through a `gpu.module` too.

use serde_json::{Value, json};

use crate::editor::{Editor, URI, span};
use crate::shell::{Shell, pipe};

fn kernel(name: &str, element: &str, op: &str) -> String {
    format!(
        "gpu.module @{name} {{
  gpu.func @{name}_kernel(%data: memref<{element}>) kernel {{
    %old = memref.load %data[] : memref<{element}>
    %new = {op} : {element}
    memref.store %new, %data[] : memref<{element}>
    gpu.return
  }}
}}
"
    )
}

fn sound(name: &str) -> String {
    kernel(name, "f64", "arith.addf %old, %old")
}

/// No op of its dialect converts.
const FOREIGN: &str = r#""llvm.fneg"(%old) : (f64) -> f64"#;

/// The op is on line 4.
fn refused(name: &str) -> String {
    sound(name).replace("arith.addf %old, %old : f64", FOREIGN)
}

fn places(findings: &[Value]) -> Vec<(u64, &str)> {
    findings.iter().map(|each| (each["line"].as_u64().unwrap(), each["code"].as_str().unwrap())).collect()
}

/// Requires that `check` warns of just what `compile` refuses, and gives the findings.
#[track_caller]
fn foretold(text: &str, flags: &str) -> Vec<Value> {
    let warnings = pipe(&format!("check - --format json {flags}"), text).fine().json_lines();
    assert!(warnings.iter().all(|each| each["severity"] == "warning"), "{warnings:?}");
    let refusal = pipe(&format!("compile - --format json {flags}"), text).fails(1, "");
    let errors: Vec<Value> = refusal.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(places(&warnings), places(&errors));
    warnings
}

#[test]
fn check_warns_of_an_op_that_does_not_convert() {
    assert_eq!(places(&foretold(&refused("k"), "")), [(4, "unconverted")]);
}

#[test]
fn check_warns_of_a_rule_that_the_conversion_breaks() {
    let text = "gpu.module @k {
  func.func @again() {
    func.call @again() : () -> ()
    return
  }
  gpu.func @main() kernel {
    func.call @again() : () -> ()
    gpu.return
  }
}";
    assert_eq!(places(&foretold(text, "--target-env vulkan1.1")), [(3, "recursion")]);
}

#[test]
fn check_warns_of_what_only_encoding_finds() {
    assert_eq!(places(&foretold(&crate::VALID.replace("@twice", r#"@"a\00b""#), "")), [(3, "unencodable")]);
}

#[test]
fn each_module_is_rehearsed_whatever_mistakes_the_others_have() {
    let text = [refused("a"), kernel("b", "f32", "arith.addf %old, %gone"), sound("c"), refused("d")].concat();
    let findings = pipe("check - --format json", text).json_lines();
    assert_eq!(places(&findings), [(4, "unconverted"), (12, "undefined-name"), (28, "unconverted")]);
}

#[test]
fn a_module_for_another_backend_is_left_alone() {
    let text = refused("k").replace("@k {", "@k [#nvvm.target] {");
    assert_eq!(pipe("check -", text).fine().text(), "");
}

#[test]
fn requires_gives_what_the_binary_declares() {
    let [report] = &pipe("requires - --format json", sound("doubles")).fine().json_lines()[..] else { panic!() };
    assert_eq!(report["module"], "doubles");
    let assembly = pipe("compile - --emit asm", sound("doubles")).fine();
    let declared = assembly.text().lines().filter_map(|line| line.trim().strip_prefix("OpCapability "));
    assert_eq!(report["capabilities"], json!(declared.collect::<Vec<_>>()));
    let requirements = report["requirements"].as_array().unwrap();
    let cause = &requirements.iter().find(|each| each["name"] == "Float64").unwrap()["causes"][0];
    assert_eq!((&cause["line"], &cause["symbol"]), (&json!(2), &json!("doubles_kernel")));
}

#[test]
fn requires_reports_what_it_can_beside_a_kernel_that_does_not_convert() {
    let output = pipe("requires -", refused("a") + &sound("b")).fails(1, "<stdin>:4:");
    assert!(output.text().starts_with("<stdin>:9:1: module @b requires"), "{}", output.text());
}

#[test]
fn a_conversion_that_its_kernel_has_outgrown_is_refused() {
    let converted = pipe("opt - --convert-gpu-to-spirv --in-place", sound("k")).fine().text().to_owned();
    assert_eq!(pipe("check -", &converted).fine().text(), "");
    let changed = converted.replace("arith.addf", "arith.mulf");
    assert_eq!(places(&foretold(&changed, "")), [(1, "outdated-conversion")]);
    pipe("compile - --no-validate", &changed).fails(1, "outdated-conversion");

    let params = json!({ "textDocument": { "uri": URI }, "range": span(0, 2, 2), "context": { "diagnostics": [] } });
    let actions = Editor::open(&changed).request("textDocument/codeAction", params)["result"].take();
    let fix = actions.as_array().unwrap().iter().find(|each| each["kind"] == "quickfix").unwrap();
    assert!(fix["edit"].to_string().contains("spirv.FMul"), "{fix}");
}

#[test]
fn an_atomic_whose_kind_is_in_doubt_is_neither_compiled_nor_edited() {
    let text = r#"gpu.module @k {
  gpu.func @main(%cell: memref<i32>, %bits: i32) kernel {
    %old = "memref.atomic_rmw"(%bits, %cell) <{kind = 11 : i64}> : (i32, memref<i32>) -> i32
    gpu.return
  }
}"#;
    assert_eq!(places(&foretold(text, "")), [(3, "ambiguous-atomic-kind")]);
    pipe("compile - --no-validate", text).fails(1, "ambiguous-atomic-kind");
    pipe("opt - --convert-gpu-to-spirv --in-place", text).fails(1, "ambiguous-atomic-kind");
    pipe("compile - --mlir-version 22", text).fine();
}

fn lines(diagnostics: &[Value]) -> Vec<&Value> {
    diagnostics.iter().map(|each| &each["range"]["start"]["line"]).collect()
}

#[test]
fn the_editor_warns_as_the_kernel_is_typed() {
    let mut editor = Editor::open(&refused("k"));
    assert_eq!(lines(&editor.diagnostics()), [3]);
    editor.replace(span(3, 11, 43), "math.absf %old : f64");
    assert!(editor.diagnostics().is_empty());
}

#[test]
fn in_a_large_file_the_warnings_follow() {
    let mut editor = Editor::open(&(sound("k") + &"// A long file.\n".repeat(5000)));
    editor.replace(span(3, 11, 38), FOREIGN);
    assert!(editor.diagnostics().is_empty());
    assert_eq!(lines(&editor.diagnostics()), [3]);
}

#[test]
fn commands_serve_the_kernel_at_the_cursor() {
    let mut editor = Editor::open(&[kernel("a", "f32", "arith.addf %old, %gone"), sound("b"), sound("c")].concat());
    let target = json!({ "uri": URI, "range": span(10, 4, 4) });
    let assembly = editor.request("spirl/assembly", target.clone())["result"].to_string();
    assert!(assembly.contains("b_kernel") && !assembly.contains("c_kernel"), "{assembly}");
    let module = editor.request("spirl/status", target)["result"]["module"].take();
    assert_eq!(module["name"], "@b");
    assert!(module["capabilities"].to_string().contains("Float64"));
}

#[test]
fn the_width_of_index_comes_from_the_flag_or_else_the_project() {
    let text = kernel("k", "index", "arith.addi %old, %old");
    let shell = Shell::new().with("k.mlir", text).with("spirl.toml", "index-bits = 64");
    assert!(shell.spirl("requires k.mlir").fine().text().contains("Int64"));
    assert!(!shell.spirl("requires k.mlir --index-bits 32").fine().text().contains("Int64"));
}

#[test]
fn a_launch_is_served_as_a_module_is() {
    let launch = |op: &str| {
        format!(
            "func.func @host(%data: memref<f64>, %old: f64) {{
  %n = arith.constant 1 : index
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {{
    %new = {op}
    memref.store %new, %data[] : memref<f64>
    gpu.terminator
  }}
  return
}}"
        )
    };
    assert_eq!(places(&foretold(&launch(FOREIGN), "")), [(4, "unconverted")]);
    let needs = pipe("requires - --format json --push-constants", launch("arith.negf %old : f64")).fine().json_lines();
    assert_eq!((&needs[0]["module"], &needs[0]["line"]), (&json!("host_kernel"), &json!(3)));
    assert!(needs[0]["capabilities"].as_array().unwrap().contains(&json!("Float64")));
}
