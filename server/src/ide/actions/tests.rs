use expect_test::expect;

use super::*;
use crate::ide::fixture::Fixture;

fn usual(snapshot: &Snapshot, range: TextRange) -> Vec<Action> {
    actions(snapshot, range)
        .into_iter()
        .filter(|action| action.kind != ActionKind::Migration { is_likely: false })
        .collect()
}

/// The text after an action, or why it cannot be done.
fn applied(snapshot: &Snapshot, action: &Action) -> Result<String, String> {
    let edits = match &action.work {
        Work::Done(edits) => edits.clone(),
        Work::PutOff(task) => perform(snapshot, task)?,
        Work::Impossible(reason) => return Err(reason.clone()),
    };
    Ok(TextEdit::apply(&snapshot.text.to_string(), &edits))
}

#[test]
fn a_fix_is_offered_anywhere_in_its_op_and_fix_all_anywhere() {
    let text = "%p = spirv.Undef : !spirv.ptr<i1, Input>\n%a = spirv.Lo$0ad \"Output\" %p : i1\n%b = spirv.Load \"Output\" %p : i1";
    let Fixture { snapshot, cursor, .. } = Fixture::new(text);
    let found = usual(&snapshot, TextRange::empty(cursor));
    let outputs = |action| applied(&snapshot, action).unwrap().matches("Output").count();
    let shown: Vec<_> = found.iter().map(|action| (action.title.as_str(), outputs(action))).collect();
    assert_eq!(shown, [("Change to `\"Input\"`", 1), ("Fix all that is safe to fix", 0)]);
}

const SHADER: &str = r#"// About the module.
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Int8], []> {
  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!spirv.struct<(f32, vector<2xf32>)>, StorageBuffer>
  // About the helper.
  spirv.func @twice(%x: f32) -> f32 "None" {
    %sum = spirv.FAdd %x, %x : f32 // In the helper.
    spirv.ReturnValue %sum : f32
  }
  spirv.func @kept() "DontInline" {
    spirv.Return
  }
  spirv.func @main(%scale: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %one = spirv.Constant 1 : i32
    %index = spirv.Constant 1 : i32
    %two = spirv.IAdd %one, %one : i32 // Folds away.
    %factor = spirv.ConvertSToF %two : i32 to f32
    %doubled = spirv.FunctionCall @twice(%scale) : (f32) -> f32 // At the call.
    %again = spirv.FunctionCall @twice(%factor) : (f32) -> f32
    %left = spirv.FMul %doubled, %again : f32
    %right = spirv.FMul %doubled, %again : f32 // The same.
    %none = spirv.Undef : vector<2xf32>
    %half = spirv.CompositeInsert %left, %none[0 : i32] : f32 into vector<2xf32>
    %pair = spirv.CompositeInsert %right, %half[1 : i32] : f32 into vector<2xf32>
    %data = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(f32, vector<2xf32>)>, StorageBuffer>
    %slot = spirv.AccessChain %data[%index] : !spirv.ptr<!spirv.struct<(f32, vector<2xf32>)>, StorageBuffer>, i32 -> !spirv.ptr<vector<2xf32>, StorageBuffer>
    spirv.Store "StorageBuffer" %slot, %pair : vector<2xf32>
    spirv.FunctionCall @kept() : () -> ()
    spirv.Return
  }
}
"#;

/// Each action at a word, with its reason if it cannot be done.
fn offered(text: &str, word: &str) -> Vec<String> {
    let Fixture { snapshot, cursor, .. } = Fixture::new(&text.replacen(word, &format!("$0{word}"), 1));
    let shown = |action: Action| match action.work {
        Work::Impossible(reason) => format!("{} ({reason})", action.title),
        _ => action.title,
    };
    usual(&snapshot, TextRange::empty(cursor)).into_iter().map(shown).collect()
}

#[test]
fn every_action_leaves_valid_text_and_all_comments() {
    let Fixture { snapshot, .. } = Fixture::new(SHADER);
    let mut titles = std::collections::BTreeSet::new();
    let names = SHADER.match_indices("spirv.").chain(SHADER.match_indices("Int8"));
    for action in names.flat_map(|(at, _)| usual(&snapshot, TextRange::empty(TextSize::new(at as u32)))) {
        let Ok(text) = applied(&snapshot, &action) else { continue };
        let errors = Fixture::new(&text).snapshot.analysis.diagnostics();
        assert!(
            errors.iter().all(|each| each.severity != spirl_ir::Severity::Error),
            "{}\n{text}\n{errors:?}",
            action.title
        );
        assert_ne!(text, SHADER, "{}", action.title);
        for comment in SHADER.lines().filter_map(|line| Some(&line[line.find("//")?..])) {
            assert!(text.contains(comment), "{} lost `{comment}`", action.title);
        }
        titles.insert(action.title);
    }
    expect![[r#"
        {
            "Inline this call",
            "Run pass: canonicalize",
            "Run pass: cse",
            "Run pass: decorate-spirv-composite-type-layout",
            "Run pass: inline",
            "Run pass: spirv-lower-abi-attrs",
            "Run pass: spirv-rewrite-inserts",
            "Run pass: spirv-update-vce",
        }
    "#]]
    .assert_debug_eq(&titles);
}

#[test]
fn a_pass_is_offered_where_it_would_change_something() {
    expect![[r#"
        [
            "Run pass: canonicalize",
        ]
    "#]]
    .assert_debug_eq(&offered(SHADER, "spirv.IAdd"));
    expect![[r#"
        [
            "Inline this call",
            "Run pass: inline",
        ]
    "#]]
    .assert_debug_eq(&offered(SHADER, "spirv.FunctionCall @twice"));
    assert_eq!(offered(SHADER, "spirv.FAdd"), [""; 0]);
}

#[test]
fn a_pass_that_mends_a_diagnostic_is_a_quick_fix() {
    let Fixture { snapshot, cursor, .. } =
        Fixture::new("spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, $0Int8], []> {}");
    let found = usual(&snapshot, TextRange::empty(cursor));
    let updates: Vec<_> = found.iter().filter(|action| action.title == "Run pass: spirv-update-vce").collect();
    assert!(matches!(updates[..], [Action { kind: ActionKind::QuickFix { .. }, mends: Some(_), .. }]));
    assert!(!applied(&snapshot, updates[0]).unwrap().contains("Int8"));
}

#[test]
fn a_pass_that_cannot_run_says_why() {
    expect![[r#"
        [
            "Inline this call (Line 28: `@kept` is not inlined, because it is marked `DontInline`)",
            "Run pass: inline (Line 28: `@kept` is not inlined, because it is marked `DontInline`)",
        ]
    "#]]
    .assert_debug_eq(&offered(SHADER, "spirv.FunctionCall @kept"));
    expect![[r#"
        [
            "Inline this call (a pass cannot run until the error on line 6 is mended)",
        ]
    "#]]
    .assert_debug_eq(&offered(&SHADER.replace("FAdd", "IAdd"), "spirv.FunctionCall @twice"));
}

#[test]
fn in_a_large_part_the_pass_waits_until_it_is_chosen() {
    let text = SHADER.replacen("spirv.FunctionCall", "$0spirv.FunctionCall", 1) + &"// Padding.\n".repeat(4000);
    let Fixture { snapshot, cursor, .. } = Fixture::new(&text);
    let inline = usual(&snapshot, TextRange::empty(cursor)).remove(0);
    assert!(matches!(inline.work, Work::PutOff(_)));
    assert_eq!(applied(&snapshot, &inline).unwrap().matches("spirv.FunctionCall").count(), 2);
}

#[test]
fn no_conversion_is_listed_on_a_spirv_module_with_errors() {
    let Fixture { snapshot, cursor, .. } = Fixture::new("spirv.mod$0ule Logical GLSL450 { spirv.Wrong }");
    let titles: Vec<String> = usual(&snapshot, TextRange::empty(cursor)).into_iter().map(|each| each.title).collect();
    assert!(titles.contains(&"Run pass: inline".to_owned()), "{titles:?}");
    assert!(!titles.iter().any(|title| title.contains("convert-")), "{titles:?}");
}

#[test]
fn an_inlined_float_is_written_as_a_person_would() {
    let Fixture { snapshot, cursor, .. } = Fixture::new(
        r#"spirv.module Logical GLSL450 {
  spirv.func @floats() -> vector<3xf32> "None" {
    %v = spirv.Constant dense<[0.1, -20.0, 1.0e-30]> : vector<3xf32>
    spirv.ReturnValue %v : vector<3xf32>
  }
  spirv.func @caller() -> vector<3xf32> "None" {
    %v = spirv.Function$0Call @floats() : () -> vector<3xf32>
    spirv.ReturnValue %v : vector<3xf32>
  }
}"#,
    );
    let inlined = applied(&snapshot, &usual(&snapshot, TextRange::empty(cursor))[0]).unwrap();
    assert!(inlined.contains("dense<[0.1, -20.0, 1.000000e-30]>"), "{inlined}");
}

#[test]
fn a_launch_is_a_module_to_the_editor_and_can_be_outlined() {
    let Fixture { snapshot, cursor, .. } = Fixture::new(
        "func.func @f(%m: memref<f64>) {
  %n = arith.constant 1 : index
  %x = arith.constant 1.0 : f64
  gpu.la$0unch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    memref.store %x, %m[] : memref<f64>
    gpu.terminator
  }
  return
}",
    );
    assert_eq!(snapshot.candidate_at(cursor).unwrap().1.name.unwrap(), "f_kernel");
    let markdown = crate::ide::hover::hover(&snapshot, cursor, "file:///a.mlir").unwrap().markdown;
    assert!(markdown.contains("| `Float64` |"), "{markdown}");

    let found = usual(&snapshot, TextRange::empty(cursor));
    let after = |pass: &str| {
        let action = found.iter().find(|action| action.title == format!("Run pass: {pass}"));
        applied(&snapshot, action.expect(pass)).unwrap()
    };
    assert_eq!(after("gpu-launch-sink-index-computations").matches("1.0 : f64").count(), 2);
    assert!(after("gpu-kernel-outlining").contains("gpu.func @f_kernel(%x: f64, %m: memref<f64>) kernel"));
}
