//! Incrementality, pinned by which functions are checked again rather than by time.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spirl_syntax::Edit;

use super::*;

const MODULE: &str = r#"!number = i32
!unused = f16
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Matrix, Int8], []> {
  spirv.GlobalVariable @count : !spirv.ptr<i32, Private>
  spirv.func @leaf(%x: i32) -> i32 "None" {
    %y = spirv.IAdd %x, %x : i32
    spirv.ReturnValue %y : i32
  }
  spirv.func @caller(%x: i32, %c: i1) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^then, ^merge
    ^then:
      %y = spirv.FunctionCall @leaf(%x) : (i32) -> i32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.func @reader() "None" {
    %p = spirv.mlir.addressof @count : !spirv.ptr<i32, Private>
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @caller
  spirv.EntryPoint "Geometry" @leaf
  spirv.func @aliased(%x: !number) "None" {
    %y = spirv.Not %x : i32 // expected-error {{none}}
    spirv.Return
  }
}
"#;

struct Document {
    text: String,
    tree: Tree,
    analysis: Analysis,
}

impl Document {
    fn open() -> Document {
        let tree = Tree::parse(MODULE);
        Document { text: MODULE.to_owned(), analysis: Analysis::new(&tree, None), tree }
    }

    fn edited(&self, range: std::ops::Range<usize>, typed: &str) -> Document {
        let mut text = self.text.clone();
        text.replace_range(range.clone(), typed);
        let deleted = TextRange::new((range.start as u32).into(), (range.end as u32).into());
        let tree = self.tree.reparse(Edit { deleted, inserted: TextSize::of(typed) }, |range| text[range].to_owned());
        Document { analysis: self.analysis.clone().updated(&tree, &Settings::default()), text, tree }
    }

    fn functions(&self) -> Vec<Arc<Checked>> {
        self.analysis.parts[0].inners[0].checked.inners.iter().map(|inner| inner.checked.clone()).collect()
    }
}

/// The functions that are checked again after `old` is replaced by `new`.
fn rechecked(old: &str, new: &str) -> Vec<String> {
    let (before, start) = (Document::open(), MODULE.find(old).unwrap());
    let after = before.edited(start..start + old.len(), new);
    let is_new = |checked: &Arc<Checked>| !before.functions().iter().any(|earlier| Arc::ptr_eq(earlier, checked));
    let bodies = after.analysis.file.parts[0].body.inners().next().unwrap().body.inners();
    let redone = bodies.zip(after.functions()).filter(|(_, checked)| is_new(checked));
    redone.map(|(inner, _)| inner.body.root().symbol_name().unwrap().to_string()).collect()
}

#[test]
fn an_edit_in_a_body_costs_that_body() {
    assert_eq!(rechecked("IAdd", "FAdd"), ["leaf"]);
    assert_eq!(rechecked("%y = spirv.IAdd", "\n{\n%y = spirv.IAdd"), ["leaf"]);
}

#[test]
fn an_edit_in_a_body_leaves_its_module_in_place() {
    let Document { mut text, tree, analysis } = Document::open();
    let module = |analysis: &Analysis| {
        let body = &analysis.file.parts[0].body.inners().next().unwrap().body;
        (Arc::as_ptr(body), Arc::as_ptr(&analysis.parts[0].inners[0].checked))
    };
    let (before, at) = (module(&analysis), text.find("%y = spirv.IAdd").unwrap());
    text.insert(at, '\n');
    let edit = Edit { deleted: TextRange::empty(TextSize::new(at as u32)), inserted: 1.into() };
    let edited = tree.reparse(edit, |range| text[range].to_owned());
    assert_eq!(module(&analysis.updated(&edited, &Settings::default())), before);
}

#[test]
fn a_changed_definition_costs_its_users() {
    assert_eq!(rechecked("-> i32 \"None\"", "-> f32 \"None\""), ["leaf", "caller"]);
    assert_eq!(rechecked("ptr<i32", "ptr<f32"), ["reader"]);
    assert_eq!(rechecked("= i32", "= f32"), ["aliased"]);
}

#[test]
fn the_reachability_stands_until_a_summary_changes() {
    let is_kept = |old: &str, new: &str| {
        let (before, start) = (Document::open(), MODULE.find(old).unwrap());
        let graph = |document: &Document| document.analysis.parts[0].inners[0].checked.reachability.clone().unwrap();
        Arc::ptr_eq(&graph(&before), &graph(&before.edited(start..start + old.len(), new)))
    };
    assert!(is_kept("IAdd", "ISub"));
    assert!(is_kept("%y = spirv.FunctionCall", "%z = spirv.Not %x : i32\n%y = spirv.FunctionCall"));
    assert!(!is_kept("FunctionCall @leaf(%x) : (i32) -> i32", "Not %x : i32"));
    assert!(!is_kept("\"Vertex\"", "\"Fragment\""));
}

#[test]
fn moving_functions_costs_nothing() {
    assert_eq!(rechecked("f16", "vector<4xf16>\n\n"), [""; 0]);
    assert_eq!(rechecked("[]>", "[]> attributes {a.b}"), [""; 0]);
}

#[test]
fn a_struct_is_compared_with_those_of_functions_that_are_not_checked_again() {
    let with_member = |document: &Document, op: &str, member: &str| {
        let at = document.text.find(op).unwrap();
        document.edited(at..at, &format!("spirv.Undef : !spirv.struct<S, ({member})>\n    "))
    };
    let first = with_member(&Document::open(), "%p =", "f32");
    let second = with_member(&first, "%y = spirv.IAdd", "i32");
    assert!(Arc::ptr_eq(&first.functions()[2], &second.functions()[2]));
    assert!(second.analysis.diagnostics().iter().any(|each| each.code.name() == "conflicting-struct"));
}

#[test]
fn the_module_at_an_offset_is_the_innermost() {
    let text = format!(
        "a.b\n// -----\nmodule {{\nspirv.module Logical GLSL450 {{}}\na.c\n{}}}",
        &MODULE[MODULE.find("spirv.").unwrap()..]
    );
    let analysis = Analysis::new(&Tree::parse(&text), None);
    let at = |word| analysis.module_at(TextSize::new(text.find(word).unwrap() as u32)).map(|module| module.offset);
    let offsets: Vec<_> = analysis.modules().iter().map(|module| Some(module.offset)).collect();
    assert_eq!(["a.b", "Logical", "a.c", "@leaf"].map(at), [None, offsets[0], None, offsets[1]]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edits_give_the_diagnostics_of_a_fresh_analysis(edits in prop::collection::vec((
        any::<prop::sample::Index>(),
        prop::sample::select(vec![0, 0, 1, 3, 40]),
        prop::sample::select(vec!["", "{", "}", "\"", "\n", "//", "%x", "f32", "@leaf", "(", "<", "^then:", "\n// -----\n"]),
    ), 1..8)) {
        let mut document = Document::open();
        for (at, deleted, typed) in edits {
            let start = at.index(document.text.len() + 1);
            document = document.edited(start..document.text.len().min(start + deleted), typed);
            let fresh = Analysis::new(&Tree::parse(&document.text), None);
            prop_assert_eq!(document.analysis.diagnostics(), fresh.diagnostics());
            prop_assert_eq!(document.analysis.expectations(), fresh.expectations());
        }
    }
}
