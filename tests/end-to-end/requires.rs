//! `spirl requires`, and deduced requirements against the validator.

use serde_json::json;

use crate::shell::{Shell, pipe};
use crate::{VALID, broken, ways_to_save};

const DOUBLES: &str = r#"spirv.module @doubles Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @main() "None" {
    %x = spirv.Constant 1.0 : f64
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}
"#;

#[test]
fn tells_people_which_lines_need_what() {
    let output = Shell::new().with("a.mlir", DOUBLES).spirl("requires a.mlir").fine();
    let expected = "\
a.mlir:1:1: module @doubles requires #spirv.vce<v1.0, [Shader, Float64], []>
  Shader
    a.mlir:1:31: the memory model `GLSL450`
    a.mlir:6:20: the execution model `GLCompute`
  Float64 (missing from `requires`)
    a.mlir:3:10: `f64`, in @main
";
    assert_eq!(output.text(), expected);
}

#[test]
fn json_has_one_object_for_each_module() {
    let both = format!("{DOUBLES}// -----\n{VALID}");
    let objects = pipe("requires - --format json", both).fine().json_lines();
    let capabilities: Vec<_> = objects.iter().map(|each| &each["capabilities"]).collect();
    assert_eq!(capabilities, [&json!(["Shader", "Float64"]), &json!(["Shader", "Linkage"])]);
    assert_eq!((&objects[0]["module"], &objects[0]["version"]), (&json!("doubles"), &json!("v1.0")));
    let expected = json!({
        "kind": "capability", "name": "Float64", "implied_by": null, "declared": false, "offered": null,
        "causes": [{"line": 3, "column": 10, "symbol": "main", "subject": "`f64`"}],
    });
    assert_eq!(objects[0]["requirements"][1], expected);
}

#[test]
fn every_way_to_save_a_file_gives_the_same_answer() {
    let clean = pipe("requires -", VALID).fine();
    for saved in ways_to_save(VALID) {
        assert_eq!(pipe("requires -", saved).fine().stdout, clean.stdout);
    }
}

#[test]
fn refuses_a_file_with_errors_or_with_no_module() {
    assert_eq!(pipe("requires -", broken()).fails(1, "<stdin>:4:27").text(), "");
    pipe("requires -", "func.func private @f()").fails(1, "has no `spirv.module`");
    Shell::new().spirl("requires gone.mlir").fails(2, "cannot read gone.mlir");
}

/// Bodies of a function, each with its arguments, whose needs the grammar alone does not give.
const USES: &[(&str, &str)] = &[
    ("%p: !spirv.ptr<i64, Workgroup>", "%0 = spirv.AtomicIIncrement <Device> <None> %p : !spirv.ptr<i64, Workgroup>"),
    (
        "%p: !spirv.ptr<i8, PushConstant>",
        "%0 = spirv.Load \"PushConstant\" %p : i8\n%1 = spirv.SConvert %0 : i8 to i32",
    ),
    ("%c: i1, %x: vector<2xf64>", "%0 = spirv.Select %c, %x, %x : i1, vector<2xf64>"),
    ("%c: i1, %p: !spirv.ptr<f32, Workgroup>", "%0 = spirv.Select %c, %p, %p : i1, !spirv.ptr<f32, Workgroup>"),
    ("%x: i16", "%0 = spirv.IAdd %x, %x {no_signed_wrap} : i16"),
    ("%x: i32", "%0 = spirv.GroupNonUniformShuffle <Subgroup> %x, %x : i32, i32"),
];

#[test]
fn the_validator_accepts_what_is_deduced_and_nothing_less() {
    for (arguments, ops) in USES {
        let module = |requires: &str| {
            let function = format!("spirv.func @f({arguments}) \"None\" {{\n{ops}\nspirv.Return\n}}");
            format!("spirv.module Logical GLSL450 {requires} {{\n{function}\n}}")
        };
        let deduced = &pipe("requires - --format json", module("")).fine().json_lines()[0];
        let without = |dropped: &str| {
            let list = |key: &str| {
                let names = deduced[key].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
                names.filter(|&name| name != dropped).collect::<Vec<_>>().join(", ")
            };
            let version = deduced["version"].as_str().filter(|&version| version != dropped).unwrap_or("v1.0");
            module(&format!("requires #spirv.vce<{version}, [{}], [{}]>", list("capabilities"), list("extensions")))
        };
        pipe("compile -", without("")).fine();
        assert_eq!(pipe("check -", without("")).fine().text(), "");
        for requirement in deduced["requirements"].as_array().unwrap().iter().filter(|it| it["implied_by"].is_null()) {
            let less = without(requirement["name"].as_str().unwrap());
            assert_eq!(pipe("compile -", &less).status, 1, "{less}");
            assert!(pipe("check -", &less).text().contains("missing-requirement"), "{less}");
        }
    }
}
