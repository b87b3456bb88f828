//! What a binary says of where it comes from.

use spirl_backend::{Options, compile};
use spirl_syntax::Tree;
use spirl_verify::{Analysis, Settings};

const TEXT: &str = r#"// The module does not start the file.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @f(%n: i32) -> i32 "None" {
    %sum = spirv.IAdd %n, %n : i32
    spirv.ReturnValue %sum : i32
  }
}"#;

#[test]
fn a_trace_outlives_the_analysis() {
    let analysis = Analysis::with_settings(&Tree::parse(TEXT), &Settings::default(), None);
    let binary = compile(&analysis, &Options { validate: false, ..Options::default() }).unwrap();
    drop(analysis);
    let (module, trace) = (binary.module(), binary.trace());

    let index = module.instructions().position(|each| each.in_grammar().unwrap().name == "IAdd").unwrap();
    let span = trace.span_of(index).unwrap();
    assert_eq!((&TEXT[span.name], &TEXT[span.whole]), ("spirv.IAdd", "%sum = spirv.IAdd %n, %n : i32"));

    let ids = module.instruction(index).unwrap().operands;
    let names: Vec<&str> = ids.iter().map(|&id| trace.subject_of(id).unwrap().name.as_str()).collect();
    assert_eq!(names, ["i32", "%sum", "%n", "%n"]);

    let count = module.instructions().len();
    assert!(trace.span_of(count - 1).is_some() && trace.span_of(count).is_none());
}
