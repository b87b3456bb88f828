//! Turns the plain branches of a function into selections and loops, for any reducible control flow.
//!
//! The dialect lets no branch leave its region, so there is no `break` to translate to. Instead control always falls
//! through to the end of each construct, and a variable says which block is `next`:
//!
//! - A block with one way in stands in the arm of the branch that leads to it.
//! - Any other block follows the construct of its immediate dominator, or the loop that this is in. It is guarded by a
//!   test of `next`, unless nothing else can arrive there. So plain diamonds need no variable.
//! - A loop ends each turn by testing whether its header is `next`.
//! - Returns are branches to one last block.
//!
//! No block is copied, and invocations that parted meet again at the first block that they share, as barriers need.
//! Values that leave their construct, and the arguments of blocks with several ways in, go through variables.

mod graph;
#[cfg(test)]
mod tests;
mod writer;

use spirl_ir::ops::Traits;
use spirl_ir::{Body, Dominance, NewOp, OpId, OpKind, RegionId, Type, ValueId};

use self::graph::{Graph, Node};
use self::writer::{Run, Writer};
use crate::pass::Attempt;

/// From this depth on, blocks follow one another behind guards, so that a long chain of conditions stays flat.
const MOST_NESTING: usize = 16;

pub(crate) fn structurize(function: &mut Body) -> Attempt {
    let region = function.root().regions().find(|region| region.blocks().len() > 1);
    let Some(region) = region.filter(|_| function.root().is(Traits::FUNCTION)).map(|region| region.id) else {
        return Ok(());
    };
    structurize_region(function, region, &Dominance::of(function))
}

/// Leaves one block in the region of a function or of an `scf.execute_region`, whose yields count as returns.
pub(crate) fn structurize_region(body: &mut Body, region: RegionId, dominance: &Dominance) -> Attempt {
    let graph = Graph::of(body.region(region), dominance)?;
    let writer = Writer::new(body, region);
    let mut layout = Structurizer { graph: &graph, writer, unanswered: 0 };
    layout.sequence(Run::OUTERMOST, Node::ENTRY, 0)?;
    layout.exit()?;
    layout.writer.finish();
    Ok(())
}

struct Structurizer<'a> {
    graph: &'a Graph,
    writer: Writer<'a>,
    /// How many edges have been written whose targets have not.
    unanswered: usize,
}

impl Structurizer<'_> {
    /// Writes a node that control is sure to have reached, and all that it dominates within its loop.
    fn sequence(&mut self, run: Run, first: Node, depth: usize) -> Attempt {
        let from_outside = self.unanswered;
        let mut followers = Vec::new();
        self.node(run, first, depth, &mut followers)?;
        self.follow(run, depth, from_outside, followers)
    }

    /// Writes `followers`, the last one first. Control cannot be on any of the first `from_outside` edges.
    fn follow(&mut self, run: Run, depth: usize, from_outside: usize, mut followers: Vec<Node>) -> Attempt {
        while let Some(node) = followers.pop() {
            self.unanswered -= self.graph[node].ways_in;
            if self.unanswered == from_outside {
                self.writer.arrive(node);
                self.node(run, node, depth, &mut followers)?;
                continue;
            }
            let guarded = self.writer.open_guard(run, node, self.graph[node].ending);
            if depth < MOST_NESTING {
                self.sequence(guarded, node, depth + 1)?;
            } else {
                self.node(guarded, node, depth + 1, &mut followers)?;
            }
            self.writer.close(guarded);
        }
        Ok(())
    }

    /// Writes a block, or the whole loop that it heads, and adds what must come after that to `followers`.
    fn node(&mut self, run: Run, node: Node, depth: usize, followers: &mut Vec<Node>) -> Attempt {
        let vertex = &self.graph[node];
        if vertex.ways_back == 0 {
            return self.block(run, node, depth, followers);
        }
        let turn = self.writer.open_loop(run, vertex.ending);
        let from_outside = self.unanswered;
        let mut inside = Vec::new();
        self.block(turn, node, depth + 1, &mut inside)?;
        self.follow(turn, depth + 1, from_outside, inside)?;
        self.writer.close_loop(turn, node);
        self.unanswered -= vertex.ways_back;
        followers.extend(vertex.after_loop.iter().rev());
        Ok(())
    }

    fn block(&mut self, run: Run, node: Node, depth: usize, followers: &mut Vec<Node>) -> Attempt {
        let graph = self.graph;
        let vertex = &self.graph[node];
        self.writer.move_block(run, vertex.block, vertex.has_one_way_in() || node == Node::ENTRY)?;
        let is_fork = vertex.targets.len() > 1;
        let is_in_arm = |target: Node| {
            is_fork && depth < MOST_NESTING && graph[target].ways_in == 1 && graph[target].follows == Some(node)
        };
        followers.extend(vertex.children.iter().rev().filter(|&&child| !is_in_arm(child)));
        let passed: Vec<Vec<ValueId>> = self.passed_values(vertex.ending);
        let arms = if is_fork { self.writer.open_arms(run, vertex.ending)? } else { vec![run] };
        for ((&target, values), arm) in vertex.targets.iter().zip(passed).zip(arms) {
            self.pass(arm, vertex.ending, target, &values)?;
            if target != graph.exit() && is_in_arm(target) {
                self.sequence(arm, target, depth + 1)?;
            } else {
                self.writer.head_for(arm, target, vertex.ending);
                self.unanswered += 1;
            }
            if is_fork {
                self.writer.close(arm);
            }
        }
        Ok(())
    }

    /// What a terminator passes along each of its edges.
    fn passed_values(&self, ending: OpId) -> Vec<Vec<ValueId>> {
        let ending = self.writer.body.op(ending);
        match ending.successors().len() {
            0 => vec![ending.uses().to_vec()],
            _ => ending.successors().map(|edge| edge.arguments.to_vec()).collect(),
        }
    }

    fn pass(&mut self, run: Run, ending: OpId, target: Node, values: &[ValueId]) -> Attempt {
        if target == self.graph.exit() {
            // The only return keeps its operands.
            let values = if self.graph.returns.len() > 1 { values } else { &[] };
            return values.iter().enumerate().try_for_each(|(n, &value)| self.writer.set_result(run, ending, n, value));
        }
        let vertex = &self.graph[target];
        let arguments: Vec<ValueId> = self.writer.body.block(vertex.block).arguments().map(|each| each.id).collect();
        arguments.into_iter().zip(values).try_for_each(|(argument, &value)| {
            self.writer.set_argument(run, ending, argument, value, vertex.has_one_way_in())
        })
    }

    fn exit(&mut self) -> Attempt {
        self.writer.arrive(self.graph.exit());
        let ending = match self.graph.returns[..] {
            [only] => only,
            [.., last] => {
                self.writer.load_results(last);
                last
            }
            [] => self.unreached_return(),
        };
        self.writer.place(Run::OUTERMOST, ending)
    }

    /// A function that never returns must still end in a return, as no first block may be unreachable.
    fn unreached_return(&mut self) -> OpId {
        let owner = self.writer.body.block(self.graph[Node::ENTRY].block).region().op();
        let cause = owner.id;
        let types: Vec<Type> = match owner.function_type() {
            Some(ty) => ty.results.clone(),
            None => owner.result_types(),
        };
        let kind = match owner.kind() {
            OpKind::ScfExecuteRegion => OpKind::ScfYield,
            OpKind::FuncFunc => OpKind::FuncReturn,
            OpKind::GpuFunc => OpKind::GpuReturn,
            _ if types.is_empty() => OpKind::Return,
            _ => OpKind::ReturnValue,
        };
        let undefined = |ty| self.writer.value(Run::OUTERMOST, NewOp::new(OpKind::Undef).result(ty), cause);
        let values: Vec<ValueId> = types.into_iter().map(undefined).collect();
        self.writer.create(NewOp::new(kind).operands(values), cause)
    }
}
