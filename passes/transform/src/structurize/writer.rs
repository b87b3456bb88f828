//! Builds the constructs, and carries values between them in variables.

use rustc_hash::{FxHashMap, FxHashSet};
use spirl_ir::enums::StorageClass;
use spirl_ir::ops::Class;
use spirl_ir::{Attr, BlockId, Body, NewOp, OpId, OpKind, Place, RegionId, Replacements, Type, ValueId, keys};

use super::graph::Node;
use crate::context::fail;
use crate::pass::Attempt;

/// A run of ops that becomes one block. Control that enters it always comes to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Run(usize);

impl Run {
    pub(super) const OUTERMOST: Run = Run(0);
}

struct RunData {
    block: BlockId,
    ops: Vec<OpId>,
    /// The op that the run's construct is written for.
    cause: OpId,
    /// Kept apart, as stores may still be added after the run is closed.
    ending: Option<OpId>,
    /// Whether its values are in scope.
    is_open: bool,
}

/// A selection, whose arms may yet turn out to be empty.
struct Fork {
    region: RegionId,
    header: BlockId,
    branch: OpId,
    /// One for each successor of the branch. `None` leads straight to the merge block.
    arms: Vec<Option<Run>>,
    merge: BlockId,
}

/// The ops that set `next`, and how many tests of it came before them.
struct Heading {
    ops: [OpId; 2],
    tests_before: usize,
}

pub(super) struct Writer<'a> {
    pub(super) body: &'a mut Body,
    runs: Vec<RunData>,
    forks: Vec<Fork>,
    /// These start the region.
    variables: Vec<OpId>,
    replacements: Replacements,
    /// The run that defines each value.
    homes: FxHashMap<ValueId, Run>,
    /// The variable that holds a block's argument, or a value that is used outside its run.
    holders: FxHashMap<ValueId, ValueId>,
    /// The variables for the function's results.
    results: Vec<ValueId>,
    next: ValueId,
    tests: usize,
    headings: FxHashMap<Node, Vec<Heading>>,
    needless: FxHashSet<OpId>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(body: &'a mut Body, region: RegionId) -> Writer<'a> {
        let owner = body.region(region).op().id;
        let block = body.region(region).entry().expect("the region has blocks").id;
        let variable = body.create(variable(Type::I32, "next"), body.op(owner).range_of(Place::Name));
        let (forks, replacements, homes, holders, results, tests, headings, needless) = Default::default();
        Writer {
            runs: vec![RunData { block, ops: Vec::new(), cause: owner, ending: None, is_open: true }],
            next: body.op(variable).result().id,
            variables: vec![variable],
            body,
            forks,
            replacements,
            homes,
            holders,
            results,
            tests,
            headings,
            needless,
        }
    }

    pub(super) fn create(&mut self, new: NewOp, cause: OpId) -> OpId {
        let op = self.body.create(new, self.body.op(cause).range_of(Place::Name));
        self.body.copy_location(cause, op);
        op
    }

    fn push(&mut self, run: Run, new: NewOp, cause: OpId) -> OpId {
        let op = self.create(new, cause);
        self.runs[run.0].ops.push(op);
        op
    }

    pub(super) fn value(&mut self, run: Run, new: NewOp, cause: OpId) -> ValueId {
        let op = self.push(run, new, cause);
        self.homes.insert(self.body.op(op).result().id, run);
        self.body.op(op).result().id
    }

    fn load(&mut self, run: Run, variable: ValueId, name: &str, cause: OpId) -> ValueId {
        let ty = self.body.value(variable).ty().as_pointer().expect("a variable is a pointer").pointee.clone();
        self.value(run, NewOp::new(OpKind::Load).operands([variable]).result(ty).named(name), cause)
    }

    fn store(&mut self, run: Run, variable: ValueId, value: ValueId, cause: OpId) -> Attempt {
        let value = self.reach(run, value, cause)?;
        self.push(run, NewOp::new(OpKind::Store).operands([variable, value]), cause);
        Ok(())
    }

    /// A new variable that can hold `value`.
    fn variable_for(&mut self, value: ValueId, cause: OpId) -> Attempt<ValueId> {
        let value = self.body.value(value);
        if value.ty().is_unknown() || !Class::COMPOSITE.contains(value.ty()) && !value.ty().is_scalar() {
            let what = if value.ty().as_pointer().is_some() { "a memref or a pointer" } else { "a value of its type" };
            let message =
                format!("`%{}` has to pass between branches in a variable, which cannot hold {what}", value.name());
            return fail(self.body.op(cause), message);
        }
        let is_named = value.name().starts_with(|first: char| !first.is_ascii_digit());
        let name = if is_named { format!("{}_var", value.name()) } else { "var".to_owned() };
        let op = self.create(variable(value.ty().clone(), &name), cause);
        self.variables.push(op);
        Ok(self.body.op(op).result().id)
    }

    fn holder_of(&mut self, value: ValueId, cause: OpId) -> Attempt<ValueId> {
        if let Some(&holder) = self.holders.get(&value) {
            return Ok(holder);
        }
        let holder = self.variable_for(value, cause)?;
        self.holders.insert(value, holder);
        Ok(holder)
    }

    /// What stands for `value` at the end of `run`.
    fn reach(&mut self, run: Run, value: ValueId, user: OpId) -> Attempt<ValueId> {
        let value = self.replacements.resolve(value);
        let Some(&home) = self.homes.get(&value).filter(|home| !self.runs[home.0].is_open) else { return Ok(value) };
        let source = self.body.value(value);
        let name = source.name().to_owned();
        if let Some(op) = source.defining_op().filter(|op| matches!(op.kind(), OpKind::Constant | OpKind::AddressOf)) {
            let bare = NewOp::new(op.kind()).result(source.ty().clone()).named(name);
            let copy = op.attrs().iter().fold(bare, |copy, (name, attr)| copy.attr(name.clone(), attr.clone()));
            return Ok(self.value(run, copy, user));
        }
        if !self.holders.contains_key(&value) {
            let holder = self.holder_of(value, user)?;
            self.push(home, NewOp::new(OpKind::Store).operands([holder, value]), user);
        }
        Ok(self.load(run, self.holders[&value], &name, user))
    }

    /// Has an op of the source, and those inside it, use only values that are in scope at the end of `run`.
    fn reach_uses(&mut self, run: Run, op: OpId) -> Attempt {
        let mut users = Vec::new();
        self.body.op(op).walk(&mut |user| users.push(user.id));
        for user in users {
            for n in 0..self.body.op(user).uses().len() {
                self.body.uses_mut(user)[n] = self.reach(run, self.body.op(user).uses()[n], user)?;
            }
        }
        Ok(())
    }

    /// Moves an op of the source to the end of a run.
    pub(super) fn place(&mut self, run: Run, op: OpId) -> Attempt {
        if run != Run::OUTERMOST && self.body.op(op).kind() == OpKind::Variable && self.body.op(op).uses().is_empty() {
            self.variables.push(op);
            return Ok(());
        }
        self.reach_uses(run, op)?;
        self.homes.extend(self.body.op(op).results().map(|result| (result.id, run)));
        self.runs[run.0].ops.push(op);
        Ok(())
    }

    /// Moves all of a block but its terminator. Unless they `are_known`, its arguments come from variables.
    pub(super) fn move_block(&mut self, run: Run, block: BlockId, are_known: bool) -> Attempt {
        let mut ops = self.body.take_ops(block);
        let ending = ops.pop().expect("a verified block has a terminator");
        let arguments = self.body.block(block).arguments().filter(|_| !are_known);
        for (argument, name) in arguments.map(|each| (each.id, each.name().to_owned())).collect::<Vec<_>>() {
            let holder = self.holder_of(argument, ending)?;
            let loaded = self.load(run, holder, &name, ending);
            self.replacements.insert(argument, loaded);
        }
        ops.into_iter().try_for_each(|op| self.place(run, op))
    }

    pub(super) fn set_argument(
        &mut self,
        run: Run,
        branch: OpId,
        argument: ValueId,
        value: ValueId,
        is_only_edge: bool,
    ) -> Attempt {
        if is_only_edge {
            self.replacements.insert(argument, value);
            return Ok(());
        }
        let holder = self.holder_of(argument, branch)?;
        self.store(run, holder, value, branch)
    }

    pub(super) fn set_result(&mut self, run: Run, ending: OpId, index: usize, value: ValueId) -> Attempt {
        if self.results.len() == index {
            let variable = self.variable_for(value, ending)?;
            self.results.push(variable);
        }
        self.store(run, self.results[index], value, ending)
    }

    /// Has a return give what [`set_result`](Self::set_result) stored.
    pub(super) fn load_results(&mut self, ending: OpId) {
        for n in 0..self.results.len() {
            self.body.uses_mut(ending)[n] = self.load(Run::OUTERMOST, self.results[n], "result", ending);
        }
    }

    fn number(&mut self, run: Run, node: Node, cause: OpId) -> ValueId {
        let name = format!("block{}", node.0);
        self.value(run, NewOp::constant(Attr::i32(node.0 as i32), Type::I32).named(name), cause)
    }

    /// Says that `target` is next.
    pub(super) fn head_for(&mut self, run: Run, target: Node, cause: OpId) {
        let number = self.number(run, target, cause);
        self.push(run, NewOp::new(OpKind::Store).operands([self.next, number]), cause);
        let ops = *self.runs[run.0].ops.last_chunk().expect("two ops were added");
        self.headings.entry(target).or_default().push(Heading { ops, tests_before: self.tests });
    }

    /// Drops the stores that say that `node` is next, if no test came between them and here.
    pub(super) fn arrive(&mut self, node: Node) {
        let headings = self.headings.remove(&node).into_iter().flatten();
        self.needless.extend(headings.filter(|each| each.tests_before == self.tests).flat_map(|each| each.ops));
    }

    fn is_next(&mut self, run: Run, node: Node, cause: OpId) -> ValueId {
        self.tests += 1;
        let operands = [self.load(run, self.next, "target", cause), self.number(run, node, cause)];
        self.value(run, NewOp::new(OpKind::IEqual).operands(operands).result(Type::BOOL).named("is_next"), cause)
    }

    /// Adds a selection or a loop, and gives its region and its merge block.
    fn construct(&mut self, run: Run, kind: OpKind, cause: OpId) -> (RegionId, BlockId) {
        let op = self.push(run, NewOp::new(kind), cause);
        let region = self.body.add_region(op);
        (region, self.lone_op(region, "merge", NewOp::new(OpKind::Merge), cause))
    }

    fn lone_op(&mut self, region: RegionId, name: &str, new: NewOp, cause: OpId) -> BlockId {
        let block = self.body.create_block(region, name);
        let op = self.create(new, cause);
        self.body.append_ops(block, [op]);
        block
    }

    fn open(&mut self, region: RegionId, name: &str, cause: OpId) -> Run {
        let block = self.body.create_block(region, name);
        self.runs.push(RunData { block, ops: Vec::new(), cause, ending: None, is_open: true });
        Run(self.runs.len() - 1)
    }

    pub(super) fn close(&mut self, run: Run) {
        self.runs[run.0].is_open = false;
    }

    /// Makes a branch of the source the header of a selection, with an arm for each of its edges.
    pub(super) fn open_arms(&mut self, run: Run, branch: OpId) -> Attempt<Vec<Run>> {
        let targets = self.body.op(branch).successors().map(|edge| edge.block.name().to_owned());
        let names: Vec<String> = targets.collect();
        self.body.set_successors(branch, []);
        self.reach_uses(run, branch)?;
        let (region, merge) = self.construct(run, OpKind::Selection, branch);
        let arms: Vec<Run> = names.iter().map(|name| self.open(region, name, branch)).collect();
        let header = self.body.create_block(region, "");
        self.forks.push(Fork { region, header, branch, arms: arms.iter().copied().map(Some).collect(), merge });
        Ok(arms)
    }

    /// A run that is entered only if `node` is next.
    pub(super) fn open_guard(&mut self, run: Run, node: Node, cause: OpId) -> Run {
        let is_next = self.is_next(run, node, cause);
        let branch = self.create(NewOp::new(OpKind::BranchConditional).operands([is_next]), cause);
        let (region, merge) = self.construct(run, OpKind::Selection, cause);
        let header = self.body.create_block(region, "");
        let guarded = self.open(region, "guarded", cause);
        self.forks.push(Fork { region, header, branch, arms: vec![Some(guarded), None], merge });
        guarded
    }

    /// The body of a new loop, which runs at least once.
    pub(super) fn open_loop(&mut self, run: Run, cause: OpId) -> Run {
        let (region, merge) = self.construct(run, OpKind::Loop, cause);
        let turn = self.open(region, "body", cause);
        let body = self.runs[turn.0].block;
        let jump = |target| NewOp::new(OpKind::Branch).successor(target, []);
        let header = self.lone_op(region, "header", jump(body), cause);
        let [entry, latch] = ["", "continue"].map(|name| self.lone_op(region, name, jump(header), cause));
        self.body.append_blocks(region, [entry, header, body, latch, merge]);
        turn
    }

    pub(super) fn close_loop(&mut self, turn: Run, header: Node) {
        let RunData { block, cause, .. } = self.runs[turn.0];
        let again = NewOp::new(OpKind::BranchConditional).operands([self.is_next(turn, header, cause)]);
        let latch_and_merge = self.body.block(block).region().blocks().skip(3);
        let again = latch_and_merge.fold(again, |again, target| again.successor(target.id, []));
        self.runs[turn.0].ending = Some(self.create(again, cause));
        self.close(turn);
    }

    pub(super) fn finish(mut self) {
        for run in &mut self.runs {
            run.ops.retain(|op| !self.needless.contains(op));
        }
        for Fork { region, header, branch, arms, merge } in std::mem::take(&mut self.forks) {
            let mut blocks = vec![header];
            let mut targets = Vec::new();
            for arm in arms {
                let arm = arm.filter(|arm| !self.runs[arm.0].ops.is_empty());
                targets.push((arm.map_or(merge, |arm| self.runs[arm.0].block), Vec::new()));
                if let Some(Run(arm)) = arm {
                    blocks.push(self.runs[arm].block);
                    self.runs[arm].ending = Some(self.create(NewOp::new(OpKind::Branch).successor(merge, []), branch));
                }
            }
            self.body.set_successors(branch, targets);
            self.body.append_ops(header, [branch]);
            self.body.append_blocks(region, blocks.into_iter().chain([merge]));
        }
        let entry = self.runs[0].block;
        let region = self.body.block(entry).region().id;
        self.body.take_blocks(region);
        self.body.append_blocks(region, [entry]);
        // `next` comes first, and goes if nothing tests it.
        self.body.append_ops(entry, self.variables.into_iter().skip(usize::from(self.tests == 0)));
        for run in self.runs {
            self.body.append_ops(run.block, run.ops.into_iter().chain(run.ending));
        }
    }
}

fn variable(ty: Type, name: &str) -> NewOp {
    let class = StorageClass::Function;
    NewOp::new(OpKind::Variable)
        .attr(keys::STORAGE_CLASS, Attr::of_enum(class))
        .result(Type::pointer(ty, class))
        .named(name)
}
