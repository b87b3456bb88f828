//! Random reducible graphs must do the same before and after, as an interpreter sees it.

use std::fmt::Write;

use expect_test::expect;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashMap;
use spirl_ir::print::print;
use spirl_ir::{Attr, Block, OpKind, Part, ValueId};

use super::{MOST_NESTING, structurize};
use crate::tests::{edited, verified};

fn structured(text: &str) -> (Part, Part) {
    let before = verified(text).file().parts[0].clone();
    let mut after = before.clone();
    let body = std::sync::Arc::make_mut(&mut after.body);
    let function = body.stubs().next().unwrap().id;
    structurize(body.inner_mut(function)).unwrap();
    (before, after)
}

/// Each block's wishes: its number of edges, their targets, and which dominator's value it reads.
type Wishes = Vec<(usize, [usize; 4], usize)>;

/// Forward edges go anywhere, and backward ones to dominators, which is what makes a graph reducible.
fn function(wishes: &Wishes) -> String {
    let mut text = "spirv.func @f(%seed: i32) -> i32 \"None\" {\nspirv.Branch ^b0(%seed : i32)\n".to_owned();
    let mut dominators: Vec<Option<Vec<usize>>> = vec![None; wishes.len()];
    dominators[0] = Some(Vec::new());
    for (n, &(edges, targets, read)) in wishes.iter().enumerate() {
        let Some(mut own) = dominators[n].clone() else { continue };
        let earlier = own.get(read % own.len().max(1)).map_or("%seed".to_owned(), |block| format!("%v{block}"));
        own.push(n);
        let odd = 2_654_435_761_u32.wrapping_mul(2 * n as u32 + 1) as i32;
        _ = writeln!(text, "^b{n}(%a{n}: i32):\n%k{n} = spirv.Constant {odd} : i32");
        _ = writeln!(text, "%s{n} = spirv.IAdd %a{n}, {earlier} : i32\n%v{n} = spirv.IMul %s{n}, %k{n} : i32");
        let mut edge = |which: usize| {
            let (wish, later) = (targets[which], wishes.len() - n - 1);
            let target =
                if later == 0 || wish % 4 == 0 { own[wish / 4 % own.len()] } else { n + 1 + wish / 4 % later.min(5) };
            if target > n {
                dominators[target].get_or_insert_with(|| own.clone()).retain(|block| own.contains(block));
            }
            format!("^b{target}(%{}{n} : i32)", if which == 1 { 's' } else { 'v' })
        };
        let ending = match edges {
            0 => format!("spirv.ReturnValue %v{n} : i32"),
            1 | 2 => format!("spirv.Branch {}", edge(0)),
            3 => format!(
                "%t{n} = spirv.Constant 30 : i32\n%c{n} = spirv.ShiftRightLogical %v{n}, %t{n} : i32, i32\n\
                 spirv.Switch %c{n} : i32, [default: {}, 0: {}, 1: {}, 2: {}]",
                edge(0),
                edge(1),
                edge(2),
                edge(3)
            ),
            _ => format!(
                "%c{n} = spirv.SLessThan %v{n}, %a{n} : i32\nspirv.BranchConditional %c{n}, {}, {}",
                edge(0),
                edge(1)
            ),
        };
        _ = writeln!(text, "{ending}");
    }
    text + "}\n"
}

#[derive(Default)]
struct Machine {
    /// A variable's value stands for its contents.
    values: FxHashMap<ValueId, i32>,
    /// Each product, and at last the result.
    trace: Vec<i32>,
}

impl Machine {
    fn trace(part: &Part, seed: i32) -> Vec<i32> {
        let entry = part.body.root().children().next().unwrap().resolved().regions().next().unwrap().entry().unwrap();
        let mut machine = Machine::default();
        machine.values.insert(entry.arguments().next().unwrap().id, seed);
        machine.run(entry);
        machine.trace
    }

    /// `None` once the function has returned, or has run for long enough.
    fn run(&mut self, mut block: Block<'_>) -> Option<()> {
        loop {
            for op in block.ops() {
                let operand = |n: usize| self.values[&op.uses()[n]];
                let result = match op.kind() {
                    OpKind::Constant => op.attr("value")?.as_int()? as i32,
                    OpKind::Load => operand(0),
                    OpKind::IAdd => operand(0).wrapping_add(operand(1)),
                    OpKind::ShiftRightLogical => (operand(0) as u32 >> operand(1)) as i32,
                    OpKind::SLessThan => (operand(0) < operand(1)).into(),
                    OpKind::IEqual => (operand(0) == operand(1)).into(),
                    OpKind::IMul => {
                        let product = operand(0).wrapping_mul(operand(1));
                        self.trace.push(product);
                        (self.trace.len() < 200).then_some(product)?
                    }
                    OpKind::Store => {
                        self.values.insert(op.uses()[0], operand(1));
                        continue;
                    }
                    OpKind::Selection | OpKind::Loop => {
                        self.run(op.regions().next()?.entry()?)?;
                        continue;
                    }
                    OpKind::Merge => return Some(()),
                    OpKind::ReturnValue => {
                        self.trace.push(operand(0));
                        return None;
                    }
                    _ => continue,
                };
                self.values.insert(op.result().id, result);
            }
            let branch = block.last_op()?;
            let taken = match (branch.operands().next().map(|value| self.values[&value.id]), branch.attr("literals")) {
                (Some(selector), Some(Attr::Dense(cases))) => {
                    cases.bits.iter().position(|&case| case == selector as u64).map_or(0, |case| case + 1)
                }
                (condition, _) => usize::from(condition == Some(0)),
            };
            let edge = branch.successors().nth(taken)?;
            let passed: Vec<i32> = edge.arguments.iter().map(|value| self.values[value]).collect();
            self.values.extend(edge.block.arguments().map(|argument| argument.id).zip(passed));
            block = edge.block;
        }
    }
}

fn check_same_behaviour(text: &str, (before, after): &(Part, Part)) {
    assert_eq!(after.body.root().children().next().unwrap().resolved().regions().next().unwrap().blocks().len(), 1);
    for seed in (1..24).map(|n: i32| n.pow(5).wrapping_mul(0x3779_b97f)) {
        assert_eq!(Machine::trace(before, seed), Machine::trace(after, seed), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn random_graphs_keep_their_behaviour(
        wishes in prop::collection::vec((0..12_usize, prop::array::uniform4(0..400_usize), 0..50_usize), 1..24)
    ) {
        let text = function(&wishes);
        let parts = structured(&text);
        check_same_behaviour(&text, &parts);
        edited(&parts.0, &parts.1, &text, spirl_ir::Release::DEFAULT);
    }
}

#[test]
fn graphs_too_deep_to_nest_keep_their_behaviour() {
    // A spine of blocks that each lead on, and also ahead or back.
    for stride in [7, 9, 10, 13] {
        let text =
            function(&(0..120).map(|n| (if n == 119 { 0 } else { 3 }, [1, 1 + n * stride % 37, 1, 1], n)).collect());
        let parts = structured(&text);
        check_same_behaviour(&text, &parts);
        verified(&print(&parts.1, &Default::default()));
    }
}

#[test]
fn a_long_chain_of_early_returns_stays_flat() {
    let links: String = (0..5000).map(|n| format!("^b{n}: spirv.BranchConditional %c, ^out, ^b{}\n", n + 1)).collect();
    let ends = "^b5000: spirv.Return\n^out: spirv.Return";
    let (_, after) = structured(&format!("spirv.func @f(%c: i1) \"None\" {{\nspirv.Branch ^b0\n{links}{ends}\n}}"));
    let printed = print(&after, &Default::default());
    let deepest = printed.lines().map(|line| line.len() - line.trim_start().len()).max().unwrap();
    assert!(deepest / 2 <= MOST_NESTING + 4, "{deepest}");
}

#[test]
fn a_diamond_is_a_plain_selection() {
    let text = r#"spirv.func @f(%c: i1, %x: i32) -> i32 "None" {
  spirv.BranchConditional %c, ^negate, ^join(%x : i32)
^negate:
  %minus = spirv.SNegate %x : i32
  spirv.Branch ^join(%minus : i32)
^join(%y: i32):
  spirv.ReturnValue %y : i32
}
"#;
    let (before, after) = structured(text);
    expect![[r#"
        spirv.func @f(%c: i1, %x: i32) -> i32 "None" {
          %y_var = spirv.Variable : !spirv.ptr<i32, Function>
          spirv.mlir.selection {
            spirv.BranchConditional %c, ^negate, ^join
          ^negate:
            %minus = spirv.SNegate %x : i32
            spirv.Store "Function" %y_var, %minus : i32
            spirv.Branch ^merge
          ^join:
            spirv.Store "Function" %y_var, %x : i32
            spirv.Branch ^merge
          ^merge:
            spirv.mlir.merge
          }
          %y = spirv.Load "Function" %y_var : i32
          spirv.ReturnValue %y : i32
        }
    "#]]
    .assert_eq(&edited(&before, &after, text, spirl_ir::Release::DEFAULT));
}
