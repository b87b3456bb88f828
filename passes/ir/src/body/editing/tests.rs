use expect_test::{Expect, expect};
use spirl_syntax::Tree;

use super::*;
use crate::File;
use crate::print::print;

const TEXT: &str = r#"
func.func @f(%a: i32, %c: i1) -> i32 {
  spirv.Branch ^first
^second(%x: i32, %y: i32):
  %product = spirv.IMul %sum, %y : i32
  return %product : i32
^first:
  %sum = spirv.IAdd %a, %a : i32
  scf.for %i = %a to %sum step %a : i32 {
    %unused = spirv.ISub %i, %sum : i32
  }
  spirv.BranchConditional %c, ^second(%a, %sum : i32, i32), ^first
}"#;

fn check(change: impl FnOnce(&mut Body), expected: Expect) {
    let mut part = File::read(&Tree::parse(TEXT), None).parts.remove(0);
    let (stub, original) = (part.body.stubs().next().unwrap().id, part.clone());
    let printed = print(&original, &Default::default());
    change(Arc::make_mut(&mut part.body).inner_mut(stub));
    assert_eq!(print(&original, &Default::default()), printed, "a shared body is copied first");
    expected.assert_eq(print(&part, &Default::default()).trim_end());
}

fn first(body: &Body, kind: OpKind) -> Op<'_> {
    body.root().children().find(|op| op.kind() == kind).unwrap()
}

#[test]
fn replacements_resolve_in_any_order_and_never_cycle() {
    let [a, b, c, d] = [0, 1, 2, 3].map(ValueId);
    let mut replacements = Replacements::default();
    for (old, new) in [(b, c), (a, b), (c, d), (d, a)] {
        replacements.insert(old, new);
    }
    assert_eq!([a, b, c, d].map(|value| replacements.resolve(value)), [d; 4]);
}

#[test]
fn operands_successors_and_arguments_change_apart() {
    let change = |body: &mut Body| {
        let branch = first(body, OpKind::BranchConditional);
        let (id, sum) = (branch.id, branch.uses()[2]);
        let targets: Vec<BlockId> = branch.successors().map(|edge| edge.block.id).collect();
        let always = body.create(NewOp::constant(Attr::bool(true), Type::BOOL), TextRange::default());
        let ops = body.take_ops(targets[1]);
        body.append_ops(targets[1], [always].into_iter().chain(ops));
        body.set_successors(id, [(targets[1], vec![]), (targets[0], vec![sum])]);
        body.set_operands(id, [body.op(always).result().id]);
        body.retain_arguments(targets[0], |position| position == 1);
    };
    check(
        change,
        expect![[r#"
        module {
          func.func @f(%arg0: i32, %arg1: i1) -> i32 {
            spirv.Branch ^bb2
          ^bb1(%0: i32):  // pred: ^bb2
            %1 = spirv.IMul %2, %0 : i32
            return %1 : i32
          ^bb2:  // 2 preds: ^bb0, ^bb2
            %true = spirv.Constant true
            %2 = spirv.IAdd %arg0, %arg0 : i32
            scf.for %arg2 = %arg0 to %2 step %arg0  : i32 {
              %3 = spirv.ISub %arg2, %2 : i32
            }
            spirv.BranchConditional %true, ^bb2, ^bb1(%2 : i32)
          }
        }"#]],
    );
}

#[test]
fn erased_ops_count_as_no_uses() {
    let change = |body: &mut Body| {
        let sum = first(body, OpKind::IAdd).result().id;
        assert_eq!(body.use_counts()[sum.index()], 4);
        body.retain_ops(|op| op.kind() != OpKind::ScfFor);
        assert_eq!(body.use_counts()[sum.index()], 2);
        let mut replacements = Replacements::default();
        replacements.insert(sum, first(body, OpKind::IAdd).uses()[0]);
        body.replace_uses(&mut replacements);
    };
    check(
        change,
        expect![[r#"
        module {
          func.func @f(%arg0: i32, %arg1: i1) -> i32 {
            spirv.Branch ^bb2
          ^bb1(%0: i32, %1: i32):  // pred: ^bb2
            %2 = spirv.IMul %arg0, %1 : i32
            return %2 : i32
          ^bb2:  // 2 preds: ^bb0, ^bb2
            %3 = spirv.IAdd %arg0, %arg0 : i32
            spirv.BranchConditional %arg1, ^bb1(%arg0, %arg0 : i32, i32), ^bb2
          }
        }"#]],
    );
}

#[test]
fn a_copy_has_its_own_values_and_blocks_even_where_used_early() {
    let change = |body: &mut Body| {
        let (source, region) = (body.clone(), body.root().regions().map(|region| region.id).next_back().unwrap());
        let (blocks, mut copies) = (body.take_blocks(region), crate::Copies::default());
        let copied = body.copy_blocks(&source, &blocks, region, &mut copies, TextRange::default());
        body.append_blocks(region, copied);
        body.root().walk(&mut |op| {
            assert!(op.uses().iter().all(|used| used.index() >= source.value_bound()));
            assert!(op.successors().all(|edge| edge.block.id.index() >= source.block_bound()));
        });
    };
    check(
        change,
        expect![[r#"
        module {
          func.func @f(%arg0: i32, %arg1: i1) -> i32 {
            spirv.Branch ^bb2
          ^bb1(%0: i32, %1: i32):  // pred: ^bb2
            %2 = spirv.IMul %3, %1 : i32
            return %2 : i32
          ^bb2:  // 2 preds: ^bb0, ^bb2
            %3 = spirv.IAdd %arg0, %arg0 : i32
            scf.for %arg2 = %arg0 to %3 step %arg0  : i32 {
              %4 = spirv.ISub %arg2, %3 : i32
            }
            spirv.BranchConditional %arg1, ^bb1(%arg0, %3 : i32, i32), ^bb2
          }
        }"#]],
    );
}
