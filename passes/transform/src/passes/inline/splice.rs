//! Puts copies of callees in the place of the calls in one function.
//!
//! A callee of one block simply takes the call's place. For one of several, MLIR splits the caller's block
//! in two. That would move a selection's branch out of its header, or a loop's back edge out of its continue
//! block, so there, and always for [`Goal::Complete`], the block stays whole: the callee's lead joins it, and
//! the other blocks go into a selection of their own. A `func.func` that a conversion needs inlined in a region of one
//! block goes into an `scf.execute_region`.

use rustc_hash::FxHashSet;
use spirl_ir::enums::StorageClass;
use spirl_ir::{
    Attr, BlockId, Body, Copies, NewOp, OpId, OpKind, RegionId, Replacements, SymbolName, Type, ValueId, keys,
};
use spirl_syntax::TextRange;

use super::Inliner;
use super::callee::{Callee, is_return, size_of};
use crate::Goal;
use crate::context::{Context, fail};
use crate::pass::Attempt;

/// How deeply inlining may nest regions. It leaves room below the reader's limit.
const DEEPEST: usize = 512;

/// Before this release a selection has no results.
const SELECTION_RESULTS_SINCE: u8 = 21;

pub(super) fn inline_calls(inliner: &mut Inliner, body: &mut Body, function: OpId, cx: &mut Context<'_>) -> Attempt {
    let root = body.op(function);
    let entry = root.entry_block().map(|entry| entry.id);
    let mut splicer = Splicer {
        entry,
        regions: root.regions().map(|region| (region.id, 0)).collect(),
        size: size_of(root),
        settled: FxHashSet::default(),
        replacements: Replacements::default(),
        body,
        cx,
    };
    while let Some((region, depth)) = splicer.regions.pop() {
        splicer.region(inliner, region, depth)?;
    }
    let mut replacements = splicer.replacements;
    let mut ops = Vec::new();
    body.op(function).walk(&mut |op| ops.push(op.id));
    for op in ops {
        for used in body.uses_mut(op) {
            *used = replacements.resolve(*used);
        }
    }
    Ok(())
}

struct Splicer<'a, 'c> {
    body: &'a mut Body,
    cx: &'a mut Context<'c>,
    entry: Option<BlockId>,
    /// The function's ops before inlining.
    size: usize,
    /// Those still to look through, each with its depth.
    regions: Vec<(RegionId, usize)>,
    /// Copies of calls that were left in a callee, and so stay here too.
    settled: FxHashSet<OpId>,
    replacements: Replacements,
}

/// A block that is being refilled, and the ops still to come in it, the next one last.
struct Refill {
    block: BlockId,
    ops: Vec<OpId>,
}

struct CallSite {
    call: OpId,
    range: TextRange,
    region: RegionId,
    depth: usize,
    may_split: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Join,
    Split,
    Wrap,
}

impl Splicer<'_, '_> {
    fn region(&mut self, inliner: &mut Inliner, region: RegionId, depth: usize) -> Attempt {
        let kind = self.body.region(region).op().kind();
        let blocks = self.body.take_blocks(region);
        let whole = match (kind, &blocks[..]) {
            (OpKind::Selection, &[header, ..]) => vec![header],
            (OpKind::Loop, &[_, header, .., latch, _]) => vec![header, latch],
            (OpKind::ScfExecuteRegion, _) => Vec::new(),
            (_, &[only]) if depth > 0 && !kind.def().is_spirv() => vec![only],
            _ => Vec::new(),
        };
        let mut pending: Vec<Refill> = blocks.iter().rev().map(|&block| self.empty(block)).collect();
        while let Some(mut current) = pending.pop() {
            self.body.append_blocks(region, [current.block]);
            while let Some(id) = current.ops.pop() {
                let op = self.body.op(id);
                let site =
                    CallSite { call: id, range: op.range(), region, depth, may_split: !whole.contains(&current.block) };
                match self.admit(inliner, &site)? {
                    Some((callee, method)) => self.inline(callee, method, &site, &mut current, &mut pending),
                    None => {
                        self.regions.extend(self.body.op(id).regions().map(|inner| (inner.id, depth + 1)));
                        self.body.append_ops(current.block, [id]);
                    }
                }
            }
        }
        Ok(())
    }

    fn empty(&mut self, block: BlockId) -> Refill {
        Refill { block, ops: self.body.take_ops(block).into_iter().rev().collect() }
    }

    /// The callee, if the op is a call to inline. A call that has to stay gets a note.
    fn admit<'i>(&mut self, inliner: &'i mut Inliner, site: &CallSite) -> Attempt<Option<(&'i Callee, Method)>> {
        let call = self.body.op(site.call);
        let Some(index) = inliner.graph.callee_of(call) else { return Ok(None) };
        let is_wanted = inliner.required.as_ref().is_none_or(|required| required[index]);
        if !is_wanted || self.settled.contains(&call.id) || !self.cx.is_in_focus(call) {
            return Ok(None);
        }
        let name = SymbolName(call.attr(keys::CALLEE).and_then(Attr::as_symbol).expect("a call names its callee"));
        let reason = match (self.method(inliner, index, site), &mut inliner.callees[index]) {
            (Ok(method), Ok(callee)) => match inliner.budget.spend(callee.cost, self.cx) {
                Ok(()) => {
                    callee.was_inlined = true;
                    return Ok(Some((callee, method)));
                }
                Err(reason) if inliner.required.is_some() => {
                    return fail(call, format!("`{name}` has to be inlined, but {reason}"));
                }
                Err(reason) => reason,
            },
            (Err(reason), _) => reason,
            (_, Err(reason)) => reason.clone(),
        };
        self.cx.skip(call, format!("`{name}` is not inlined, because {reason}"));
        Ok(None)
    }

    fn method(&self, inliner: &Inliner, index: usize, site: &CallSite) -> Result<Method, String> {
        let callee = inliner.callees[index].as_ref()?;
        let call = self.body.op(site.call);
        let may_join = callee.is_straight || call.kind() == OpKind::FunctionCall;
        let wants_split = !may_join || self.cx.settings.goal == Goal::LikeMlir && callee.blocks.len() > 1;
        if call.attr(keys::NO_INLINE).is_some() {
            Err("this call is marked `no_inline`".to_owned())
        } else if inliner.threshold.is_some_and(|most| most == 0 || (callee.size * 100 / self.size) as u64 > most) {
            Err("it is larger than `inlining-threshold` allows".to_owned())
        } else if site.depth + callee.depth > DEEPEST {
            Err(format!("regions would nest deeper than the limit of {DEEPEST}"))
        } else if site.depth > 0 && callee.has_affine_scope && inliner.required.is_none() {
            Err("the dimensions and symbols of its `affine` ops would be none inside the op around this call"
                .to_owned())
        } else if wants_split && site.may_split {
            Ok(Method::Split)
        } else if may_join {
            Ok(Method::Join)
        } else if inliner.required.is_some() {
            Ok(Method::Wrap)
        } else {
            Err("it has several blocks, and the block of this call cannot be split".to_owned())
        }
    }

    fn inline(
        &mut self,
        callee: &Callee,
        method: Method,
        site: &CallSite,
        current: &mut Refill,
        later: &mut Vec<Refill>,
    ) {
        let copies = self.copy(callee, site, Some(current.block) == self.entry);
        let copies_of = |blocks: &[BlockId]| blocks.iter().map(|block| copies.blocks[block]).collect::<Vec<_>>();
        let (blocks, lead) = (copies_of(&callee.blocks), copies_of(&callee.lead));
        let results = match method {
            Method::Split => {
                let (rest, results) = self.exit_block(site, site.region, "after");
                self.redirect_returns(&blocks, rest, None);
                later.push(Refill { block: rest, ops: std::mem::replace(&mut current.ops, self.empty(blocks[0]).ops) });
                later.extend(blocks[1..].iter().rev().map(|&block| self.empty(block)));
                results
            }
            Method::Join => {
                let (mut ops, last) = self.join(&lead);
                let results = if callee.is_straight {
                    self.body.op(last).uses().to_vec()
                } else {
                    let lead: FxHashSet<BlockId> = lead.into_iter().collect();
                    let others: Vec<BlockId> = blocks.into_iter().filter(|block| !lead.contains(block)).collect();
                    self.enclose(site, last, &others, &mut ops)
                };
                current.ops.extend(ops.into_iter().rev());
                results
            }
            Method::Wrap => {
                let wrapper = self.wrap(site, &blocks);
                current.ops.push(wrapper);
                self.body.op(wrapper).results().map(|result| result.id).collect()
            }
        };
        for (old, new) in self.body.op(site.call).results().zip(results) {
            self.replacements.insert(old.id, new);
        }
    }

    /// Copies the callee's blocks, with the call's arguments in place of its own.
    fn copy(&mut self, callee: &Callee, site: &CallSite, runs_once: bool) -> Copies {
        let parameters = callee.body.block(callee.blocks[0]).arguments().map(|parameter| parameter.id);
        let values = parameters.zip(self.body.op(site.call).uses().iter().copied()).collect();
        let mut copies = Copies { values, ..Copies::default() };
        self.body.copy_blocks(&callee.body, &callee.blocks, site.region, &mut copies, site.range);
        for block in callee.body.live_blocks().iter().map(|block| copies.blocks[block]) {
            for id in self.body.take_ops(block) {
                let op = self.body.op(id);
                self.settled.extend((callee.is_finished && op.attr(keys::CALLEE).is_some()).then_some(id));
                // SPIR-V applies an initializer when the function starts, which is no longer at each call.
                let store = (!runs_once && op.kind() == OpKind::Variable && !op.uses().is_empty())
                    .then(|| NewOp::new(OpKind::Store).operands([op.result().id, op.uses()[0]]));
                self.body.append_ops(block, [id]);
                if let Some(store) = store {
                    self.body.set_operands(id, []);
                    let store = self.body.create(store, site.range);
                    self.body.append_ops(block, [store]);
                }
            }
        }
        copies
    }

    /// The ops of a chain of blocks without the branches between them, and apart from those the last terminator.
    fn join(&mut self, chain: &[BlockId]) -> (Vec<OpId>, OpId) {
        let mut ops = Vec::new();
        for &block in chain {
            if let Some(branch) = ops.pop() {
                for (argument, &passed) in self.body.block(block).arguments().zip(self.body.op(branch).uses()) {
                    self.replacements.insert(argument.id, passed);
                }
            }
            ops.append(&mut self.body.take_ops(block));
        }
        let last = ops.pop().expect("a block ends in a terminator");
        (ops, last)
    }

    /// Adds to `ops` a selection that starts with `branch` and holds `blocks`. Gives what they return.
    fn enclose(&mut self, site: &CallSite, branch: OpId, blocks: &[BlockId], ops: &mut Vec<OpId>) -> Vec<ValueId> {
        let result = self.body.op(site.call).results().next().map(|result| result.ty().clone());
        let has_results = self.cx.settings.release.number() >= SELECTION_RESULTS_SINCE;
        let variable = result.clone().filter(|_| !has_results).map(|ty| {
            let class = StorageClass::Function;
            let variable = NewOp::new(OpKind::Variable).attr(keys::STORAGE_CLASS, Attr::of_enum(class));
            ops.push(self.body.create(variable.result(Type::pointer(ty, class)).named("returned"), site.range));
            self.body.op(ops[ops.len() - 1]).result().id
        });
        let selection =
            result.iter().filter(|_| has_results).cloned().fold(NewOp::new(OpKind::Selection), NewOp::result);
        let selection = self.body.create(selection, site.range);
        let region = self.body.add_region(selection);
        let header = self.body.create_block(region, "");
        let (merge, merged) = match variable {
            Some(_) => (self.body.create_block(region, "merge"), Vec::new()),
            None => self.exit_block(site, region, "merge"),
        };
        let end = self.body.create(NewOp::new(OpKind::Merge).operands(merged), site.range);
        self.body.append_ops(header, [branch]);
        self.body.append_ops(merge, [end]);
        self.body.append_blocks(region, [&[header], blocks, &[merge]].concat());
        self.redirect_returns(blocks, merge, variable);
        ops.push(selection);
        if let (Some(variable), Some(ty)) = (variable, result) {
            ops.push(self.body.create(NewOp::new(OpKind::Load).operands([variable]).result(ty), site.range));
        }
        self.body.op(ops[ops.len() - 1]).results().map(|result| result.id).collect()
    }

    /// An `scf.execute_region` that holds `blocks`, and gives what they return.
    fn wrap(&mut self, site: &CallSite, blocks: &[BlockId]) -> OpId {
        let types = self.body.op(site.call).results().map(|result| result.ty().clone());
        let wrapper = NewOp::new(OpKind::ScfExecuteRegion).results(types);
        let wrapper = self.body.create(wrapper, site.range);
        let region = self.body.add_region(wrapper);
        let entry = self.body.create_block(region, "");
        let first_ops = self.body.take_ops(blocks[0]);
        self.body.append_ops(entry, first_ops);
        let (exit, returned) = self.exit_block(site, region, "after");
        let end = self.body.create(NewOp::new(OpKind::ScfYield).operands(returned), site.range);
        self.body.append_ops(exit, [end]);
        self.body.append_blocks(region, [&[entry], &blocks[1..], &[exit]].concat());
        self.redirect_returns(&blocks[1..], exit, None);
        wrapper
    }

    /// A block for returns to branch to, and its arguments: one for each result of the call.
    fn exit_block(&mut self, site: &CallSite, region: RegionId, name: &str) -> (BlockId, Vec<ValueId>) {
        let types = self.body.op(site.call).result_types();
        let block = self.body.create_block(region, name);
        (block, types.into_iter().map(|ty| self.body.add_argument(block, ty, "returned")).collect())
    }

    /// Turns returns into branches, which pass on the value or else leave it in `variable`.
    fn redirect_returns(&mut self, blocks: &[BlockId], exit: BlockId, variable: Option<ValueId>) {
        for &block in blocks {
            let Some(last) = self.body.block(block).last_op().filter(|&last| is_return(last)) else { continue };
            let old = last.id;
            let range = last.range();
            let ending = match variable {
                Some(variable) => vec![
                    NewOp::new(OpKind::Store).operands([variable, last.uses()[0]]),
                    NewOp::new(OpKind::Branch).successor(exit, []),
                ],
                None if last.kind() == OpKind::FuncReturn => {
                    vec![NewOp::new(OpKind::CfBranch).successor(exit, last.uses().iter().copied())]
                }
                None => vec![NewOp::new(OpKind::Branch).successor(exit, last.uses().iter().copied())],
            };
            let mut ops = self.body.take_ops(block);
            ops.pop();
            for new in ending {
                ops.push(self.body.create(new, range));
                self.body.copy_location(old, ops[ops.len() - 1]);
            }
            self.body.append_ops(block, ops);
        }
    }
}
