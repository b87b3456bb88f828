//! A patched file must equal a fresh one, id for id and offset for offset.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use spirl_syntax::Edit;

use super::*;
use crate::read::AliasUse;

const MODULE: &str = r#"!number = i32
module {
  spirv.module Logical GLSL450 {
    spirv.func @first(%x: i32, %c: i1) -> i32 "None" {
      %sum = spirv.IAdd %x, %x : i32 // expected-error {{none}}
      %pair:2 = "a.pair"(%sum) : (i32) -> (i32, !spirv.struct<S, (f32)>)
      %told = a.untyped %pair#0
      %product = spirv.IMul %told, %told : !number
      spirv.mlir.selection {
        %inner = spirv.Constant 1 : i32
        spirv.BranchConditional %c, ^then(%sum : i32), ^merge
      ^then(%y: i32):
        %last = spirv.ISub %y, %inner : i32
        spirv.Branch ^merge
      ^merge:
        spirv.mlir.merge
      }
      %inner = spirv.Not %product : i32
      spirv.ReturnValue %inner : i32 loc(#below)
    }
    spirv.func @second(%p: !spirv.ptr<!spirv.array<2 x f32>, Function>, %i: i32) "None" {
      %element = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.array<2 x f32>, Function>, i32 -> !spirv.ptr<f32, Function>
      %value = spirv.Load "Function" %element : f32
      spirv.Return
    }
  }
}
#below = loc("a":1:1)
// -----
func.func @later(%x: f32) {
  return
}
"#;

const TEXTS: &[&str] = &[
    MODULE,
    include_str!("../../../fixtures/control-flow.mlir"),
    include_str!("../../../fixtures/kernels.mlir"),
    include_str!("../../../fixtures/loops.mlir"),
    include_str!("../../../fixtures/memory.mlir"),
    include_str!("../../../fixtures/memrefs.mlir"),
];

struct Document {
    text: String,
    tree: Tree,
    file: File,
}

impl Document {
    fn open(text: &str) -> Document {
        let tree = Tree::parse(text);
        Document { text: text.to_owned(), file: File::read(&tree, None), tree }
    }

    /// Gives the function that was patched, if one was.
    #[track_caller]
    fn edit(&mut self, range: std::ops::Range<usize>, typed: &str) -> Option<&Body> {
        let deleted = TextRange::new((range.start as u32).into(), (range.end as u32).into());
        self.text.replace_range(range, typed);
        let tree = self.tree.reparse(Edit { deleted, inserted: TextSize::of(typed) }, |range| self.text[range].into());
        let patched = self.file.patch(&self.tree, &tree, None);
        if patched.is_none() {
            self.file = File::read(&tree, Some(&self.file));
        }
        self.tree = tree;
        let (kept, fresh) = (facts(&self.file), facts(&Document::open(&self.text).file));
        assert_eq!(kept.iter().zip(&fresh).find(|(kept, fresh)| kept != fresh), None, "in\n{}", self.text);
        assert_eq!(kept.len(), fresh.len());
        let Patched { part, stubs } = patched?;
        Some(stubs.iter().fold(&*self.file.parts[part].body, |body, &stub| &body.op(stub).inner().unwrap().body))
    }
}

fn facts(file: &File) -> Vec<String> {
    let mut facts = vec![format!("{:?}", file.releases)];
    for part in &file.parts {
        facts.push(format!("{:?}", part.offset));
        describe(&part.body, &mut facts);
    }
    facts
}

fn describe(body: &Body, facts: &mut Vec<String>) {
    fn each(items: impl IntoIterator<Item = impl std::fmt::Debug>) -> Vec<String> {
        items.into_iter().map(|item| format!("{item:?}")).collect()
    }
    let (source, mut ops) = (&body.source, body.ops.clone());
    let inners: Vec<_> = ops.iter_mut().filter_map(|op| op.rare.as_mut()?.inner.take()).collect();
    facts
        .extend([each(ops), each(&body.values), each(&body.blocks), each(&body.regions), each(&source.marks)].concat());
    let spellings = each([source.spellings.winners(), source.spellings.unanimous()]);
    let found = [each(&source.diagnostics), each(&source.expectations), each(&source.named_structs)].concat();
    let mut unordered = [each(&body.disputed_types), each(&source.inferred), found, spellings].concat();
    unordered.sort();
    facts.extend(unordered);
    facts.push(format!("{:?} {:?}", source.misaligned_brace, source.green.as_ref().map(ToString::to_string)));
    for inner in inners {
        facts.push(format!("{:?}", inner.offset));
        describe(&inner.body, facts);
    }
}

#[derive(Debug, PartialEq)]
enum Redone {
    Ops,
    Function,
    File,
}

/// What is read again after each replacement in turn.
fn redone(replacements: &[(&str, &str)]) -> Vec<Redone> {
    fn tag(body: &mut Arc<Body>) {
        let body = Arc::make_mut(body);
        body.source.used_aliases.push(AliasUse { name: "tag".into(), sees_below: false, meaning: None });
        body.ops.iter_mut().filter_map(|op| op.rare.as_mut()?.inner.as_mut()).for_each(|inner| tag(&mut inner.body));
    }
    let mut document = Document::open(MODULE);
    let replace = |&(old, new): &(&str, &str)| {
        tag(&mut document.file.parts[0].body);
        let start = document.text.find(old).unwrap();
        match document.edit(start..start + old.len(), new) {
            Some(function) if function.source.used_aliases.iter().any(|used| used.name == "tag") => Redone::Ops,
            Some(_) => Redone::Function,
            None => Redone::File,
        }
    };
    replacements.iter().map(replace).collect()
}

#[test]
fn an_edit_in_an_op_costs_that_op_and_its_users() {
    assert_eq!(redone(&[("IAdd", "BitwiseOr")]), [Redone::Ops]);
    assert_eq!(redone(&[("%x : i32 //", "%x : f32 //"), ("%x : f32 //", "%x : i32 //")]), [Redone::Ops, Redone::Ops]);
    assert_eq!(redone(&[("%y, %inner", "%pair#0, %sum")]), [Redone::Ops]);
    assert_eq!(redone(&[("Not %product", "No %product"), ("No %", "Not %")]), [Redone::Ops, Redone::Ops]);
}

#[test]
fn an_edit_that_changes_ids_or_names_costs_the_function() {
    for replacement in [
        ("%last =", "%other ="),
        ("%y, %inner", "%y, %undefined"),
        ("spirv.Branch ^merge", "spirv.Branch ^then"),
        ("spirv.Return\n", "%new = spirv.Undef : i1\n      spirv.Return\n"),
        ("%told, %told", "%x, %x"),
        ("%c: i1", "%c: i32"),
    ] {
        assert_eq!(redone(&[replacement]), [Redone::Function], "{replacement:?}");
    }
}

#[test]
fn a_chain_with_no_written_type_follows_its_index() {
    let text = r#"spirv.func @f(%s: !spirv.ptr<!spirv.struct<(f32, i32)>, Function>) "None" {
  %index = spirv.Constant 0 : i32
  %member = spirv.AccessChain %s[%index] : !spirv.ptr<!spirv.struct<(f32, i32)>, Function>, i32
  %value = spirv.Load "Function" %member : f32
  spirv.Return
}"#;
    let at = text.find("0 : i32").unwrap();
    assert!(Document::open(text).edit(at..at + 1, "1").is_some());
}

#[test]
fn an_edit_outside_functions_is_no_patch() {
    assert_eq!(redone(&[("= i32", "= i16"), ("GLSL450", "Vulkan")]), [Redone::File, Redone::File]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    /// Each edit puts one of the text's own words, or nothing, in the place of another, and may be undone.
    #[test]
    fn a_patched_file_equals_a_fresh_one(
        text in select(TEXTS),
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), 0..4), 1..4),
    ) {
        let mut document = Document::open(text);
        for (target, source, kind) in edits {
            let tokens = document.tree.root().descendants_with_tokens().filter_map(|each| each.into_token());
            let words: Vec<_> = tokens.filter(|token| !token.kind().is_trivia()).collect();
            let old = target.get(&words);
            let candidates: Vec<_> = words.iter().filter(|word| kind == 0 || word.kind() == old.kind()).collect();
            let new = if kind == 1 { "" } else { source.get(&candidates).text() };
            let start = usize::from(old.text_range().start());
            document.edit(old.text_range().into(), new);
            if kind != 2 {
                document.edit(start..start + new.len(), old.text());
            }
        }
    }
}
