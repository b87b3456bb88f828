//! Structured control flow: in a shader, paths part only in selections and repeat only in loops.

use rustc_hash::FxHashSet;
use spirl_ir::graph::reverse_postorder;
use spirl_ir::{Block, BlockId, Code, Diagnostic, OpKind, Place, Region};

use super::support::warning;

pub(super) const UNSTRUCTURED_BRANCH: Code = Code::new(
    "unstructured-branch",
    "A shader says where paths meet again. A `spirv.Switch` ends the first block of a `spirv.mlir.selection`. So does \
     a `spirv.BranchConditional`, unless one of its targets is the merge block around it or a loop's continue block. \
     Only the continue block of a `spirv.mlir.loop` branches back, and only to the header. Nothing returns \
     from within that block.",
);

/// The blocks that a selection or a loop gives a role. A function has none.
#[derive(Default)]
struct Construct<'a> {
    header: Option<Block<'a>>,
    continue_block: Option<Block<'a>>,
    merge: Option<Block<'a>>,
}

impl<'a> Construct<'a> {
    fn of(region: Region<'a>) -> Construct<'a> {
        let merge = region.blocks().next_back();
        // A selection whose first block selects nothing is no construct in a binary.
        let selects = || {
            region.entry().is_some_and(|entry| entry.successors().nth(1).is_some() || ends_with(entry, OpKind::Switch))
        };
        match region.op().kind() {
            OpKind::Loop => Construct { header: region.block(1), continue_block: region.blocks().nth_back(1), merge },
            OpKind::Selection if selects() => Construct { header: region.entry(), continue_block: None, merge },
            _ => Construct::default(),
        }
    }

    fn is_exit(&self, block: Block<'a>) -> bool {
        [self.merge, self.continue_block].contains(&Some(block))
    }

    fn selects_in(&self, block: Block<'a>) -> bool {
        self.header == Some(block) && self.continue_block.is_none()
    }

    fn repeats_at(&self, block: Block<'a>) -> bool {
        self.header == Some(block) && self.continue_block.is_some()
    }

    /// Whether a block's branch is fine whatever the others do.
    fn is_plain(&self, block: Block<'a>) -> bool {
        let goes_on = |target: Block<'a>| target.range().start() > block.range().start() || self.repeats_at(target);
        let parts = block.successors().nth(1).is_some() && !block.successors().any(|target| self.is_exit(target));
        block.successors().all(goes_on) && (self.selects_in(block) || !parts && !ends_with(block, OpKind::Switch))
    }
}

fn ends_with(block: Block<'_>, kind: OpKind) -> bool {
    block.last_op().is_some_and(|op| op.kind() == kind)
}

pub(super) fn check_region(region: Region<'_>, warnings: &mut Vec<Diagnostic>) {
    let construct = Construct::of(region);
    if !region.blocks().all(|block| construct.is_plain(block)) {
        search(region, &construct, warnings);
    }
    if let Construct { header: Some(header), continue_block: Some(last), .. } = construct {
        check_way_back(header, last, warnings);
    }
}

/// A loop has one edge back to its header, and whatever enters the continue block gets as far as that edge.
fn check_way_back(header: Block<'_>, continue_block: Block<'_>, warnings: &mut Vec<Diagnostic>) {
    let back = header.successors().position(|target| target == header && header != continue_block);
    if let (Some(branch), Some(index)) = (header.last_op(), back) {
        let message = "in a shader, only a loop's continue block goes back to its header; branch to that block";
        warnings.push(warning(branch, Place::Successor(index as u32), UNSTRUCTURED_BRANCH, message));
    }
    for construct in continue_block.ops().filter(|op| op.regions().len() > 0) {
        construct.walk(&mut |op| {
            if matches!(op.kind(), OpKind::Return | OpKind::ReturnValue | OpKind::Kill) {
                let message = "a shader cannot leave from within a loop's continue block; move this into the body";
                warnings.push(warning(op, Place::Name, UNSTRUCTURED_BRANCH, message));
            }
        });
    }
}

/// Goes through the blocks in the validator's order, which lets a branch go where an earlier one could.
#[cold]
fn search<'a>(region: Region<'a>, construct: &Construct<'a>, warnings: &mut Vec<Diagnostic>) {
    let block = |id: BlockId| region.body.block(id);
    let edges = |id: BlockId| {
        let exits = [construct.merge, construct.continue_block].into_iter().flatten();
        let exits = exits.filter(move |_| construct.header == Some(block(id))).map(|exit| (exit.id, None));
        exits.chain(block(id).successors().enumerate().map(|(index, target)| (target.id, Some((index, target)))))
    };
    let mut looping = FxHashSet::default();
    // Even blocks that never run may not form a cycle.
    reverse_postorder(region.blocks().map(|block| block.id), edges, |id, edge| {
        if let (Some(branch), Some((index, target))) = (block(id).last_op(), edge)
            && !construct.repeats_at(target)
            && looping.insert(id)
        {
            let message = format!(
                "going back to `^{}` makes a loop, which in a shader needs a `spirv.mlir.loop` with that header",
                target.name()
            );
            warnings.push(warning(branch, Place::Successor(index as u32), UNSTRUCTURED_BRANCH, message));
        }
    });
    let order = reverse_postorder(region.entry().map(|entry| entry.id), edges, |_, _| {});
    let mut seen = FxHashSet::default();
    for (block, branch) in order.into_iter().map(block).filter_map(|block| Some((block, block.last_op()?))) {
        let new_targets =
            block.successors().filter(|&target| !construct.is_exit(target) && block.successors().nth(1).is_some());
        let new_targets = new_targets.filter(|target| seen.insert(target.id)).count();
        let is_unstructured =
            branch.kind() == OpKind::Switch || branch.kind() == OpKind::BranchConditional && new_targets == 2;
        // The exit test of a loop that has been reported is part of the same mistake.
        if is_unstructured && !construct.selects_in(block) && looping.is_empty() {
            let message =
                "in a shader, paths must part in the first block of a `spirv.mlir.selection` and meet in its last";
            warnings.push(warning(branch, Place::Name, UNSTRUCTURED_BRANCH, message));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_file, check_shader};

    const BARE: &str = r#"
spirv.func @choose(%c: i1) "None" {
  spirv.BranchConditional %c, ^yes, ^no
//^^^^^^^^^^^^^^^^^^^^^^^ unstructured-branch: first block of a `spirv.mlir.selection`
^yes:
  spirv.Return
^no:
  spirv.Return
}
spirv.func @repeat(%c: i1) "None" {
  spirv.Branch ^again
^again:
  spirv.BranchConditional %c, ^again, ^done
//                            ^^^^^^ unstructured-branch: going back to `^again` makes a loop
^done:
  spirv.Return
}"#;

    #[test]
    fn only_a_shader_needs_selections_and_loops() {
        check_shader(BARE);
        check_file("", &format!("spirv.module Physical64 OpenCL {{{}\n}}", BARE.replace("//", "// Not here:")));
    }

    #[test]
    fn a_branch_may_break_or_continue_but_not_fork() {
        check_shader(
            r#"
spirv.func @f(%c: i1) "None" {
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.BranchConditional %c, ^test, ^merge
  ^left:
    spirv.Branch ^continue
  ^test:
    spirv.BranchConditional %c, ^continue, ^fork
  ^fork:
    spirv.BranchConditional %c, ^left, ^right
//  ^^^^^^^^^^^^^^^^^^^^^^^ unstructured-branch: paths must part
  ^right:
    spirv.Branch ^merge
  ^continue:
    spirv.BranchConditional %c, ^header, ^merge
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}"#,
        );
    }

    #[test]
    fn a_loop_has_one_way_back() {
        crate::khronos::tests::check_shader(
            r#"
spirv.func @f(%c: i1) "None" {
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.BranchConditional %c, ^next, ^header
//                                     ^^^^^^^ unstructured-branch: only a loop's continue block
  ^next:
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^leave, ^stay
    ^leave:
      spirv.Return
//    ^^^^^^^^^^^^ unstructured-branch: from within a loop's continue block
    ^stay:
      spirv.mlir.merge
    }
    spirv.Branch ^header
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}"#,
        );
    }
}
