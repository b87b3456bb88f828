//! Checks terminators, branches, and the layout of blocks in selections and loops.

use spirl_ir::ops::{Class, Traits, surely_differ};
use spirl_ir::{Attr, Block, Code, Detail, Diagnostic, Op, OpKind, Place, Region, Successor, keys};

use crate::context::{Check, Context, counted, detailed, fail};
use spirl_ir::release_rules::TYPED_MERGES;

const TERMINATOR: Code = Code::new(
    "terminator",
    "Every block ends with exactly one op that passes control on, such as a branch or a return, and no op follows it.",
);

const INVALID_BRANCH: Code = Code::new(
    "invalid-branch",
    "A branch must pass one value of the right type for each argument of its target, which cannot be the first \
     block of a region. Branch weights come as a pair, not both zero.",
);

const STRUCTURED_CONTROL_FLOW: Code = Code::new(
    "structured-control-flow",
    "The blocks of a selection or a loop come in a fixed order. A selection has a header first and a merge block \
     last. A loop has an entry block, a header, any number of body blocks, a continue block and a merge block; only \
     the entry and continue blocks branch to the header. A merge block holds nothing but `spirv.mlir.merge`.",
);

pub(crate) const CODES: &[Code] = &[TERMINATOR, INVALID_BRANCH, STRUCTURED_CONTROL_FLOW];

#[inline]
pub(crate) fn check(op: Op<'_>, cx: &Context<'_>) -> Check {
    match op.kind() {
        OpKind::Branch
        | OpKind::BranchConditional
        | OpKind::Switch
        | OpKind::CfBranch
        | OpKind::CfCondBranch
        | OpKind::CfSwitch => check_branch(op),
        OpKind::Selection | OpKind::Loop => {
            op.regions().try_for_each(check_construct)?;
            cx.enforce(TYPED_MERGES, || check_merged_types(op))
        }
        OpKind::Unreachable if op.block().is_some_and(is_entry) => fail(
            TERMINATOR,
            op.range_of(Place::Name),
            "`spirv.Unreachable` cannot end a first block, which is always reached",
        ),
        _ => Ok(()),
    }
}

/// Checks that a block has one terminator, at its end.
pub(crate) fn check_ending(block: Block<'_>) -> Check {
    let ends_block = |op: &Op<'_>| op.is(Traits::TERMINATOR) || op.successors().len() > 0 && !op.is_broken();
    // In a module, the terminators that need some other parent are reported as misplaced.
    let is_misplaced = |op: &Op<'_>| {
        block.region().op().is(Traits::MODULE)
            && !matches!(op.kind(), OpKind::Kill | OpKind::EmitMeshTasks | OpKind::Opaque)
    };
    // Before release 18 an `scf.reduce` was no terminator.
    let must_be_last = |op: &Op<'_>| ends_block(op) && !is_misplaced(op) && op.kind() != OpKind::ScfReduce;
    if let Some((op, next)) = block.ops().zip(block.ops().skip(1)).find(|(op, _)| must_be_last(op)) {
        let error = Diagnostic::error(
            TERMINATOR,
            op.range_of(Place::Name),
            format!("`{}` must be last in its block", op.name()),
        );
        return if next.is_broken() {
            Ok(())
        } else {
            Err(Box::new(error.with_related(next.range_of(Place::Name), "this op follows it")))
        };
    }
    let region = block.region();
    match block.last_op() {
        _ if region.op().is(Traits::MODULE) => Ok(()),
        // An opaque op may be a terminator, and may need none in a region of one block.
        _ if region.op().kind() == OpKind::Opaque && region.blocks().len() == 1 => Ok(()),
        // These imply their terminator, and have a rule for when it must give values.
        _ if region.implied_terminator().is_some() || region.op().kind() == OpKind::ScfInParallel => Ok(()),
        Some(op) if op.is(Traits::TERMINATOR) || op.kind() == OpKind::Opaque || op.is_broken() => Ok(()),
        Some(op) => {
            fail(TERMINATOR, op.range_of(Place::Name), "the block ends after this op, without a branch or a return")
                .map_err(detailed(Detail::MissingTerminator))
        }
        // MLIR blames the op that holds the block, and `expected-error` comments are written to match.
        None => {
            let name = if block.name().is_empty() { "the first block".into() } else { format!("`^{}`", block.name()) };
            let message = format!("{name} is empty, but needs at least a branch or a return");
            let error = Diagnostic::error(TERMINATOR, region.op().range_of(Place::Name), message);
            Err(Box::new(error.with_related(block.range(), "the empty block")))
        }
    }
}

fn is_entry(block: Block<'_>) -> bool {
    block.region().entry() == Some(block)
}

fn check_branch(op: Op<'_>) -> Check {
    op.successors().enumerate().try_for_each(|(n, successor)| check_edge(op, n, successor))?;
    let cases_attr = op.kind().cases_attr();
    let problem = match (op.attr(keys::BRANCH_WEIGHTS).and_then(Attr::as_array), op.attr(cases_attr).and_then(Attr::ty))
    {
        (Some(weights), _) if weights.len() != 2 => Some((keys::BRANCH_WEIGHTS, "there must be two branch weights")),
        (Some(weights), _) if weights.iter().all(|weight| weight.as_int() == Some(0)) => {
            Some((keys::BRANCH_WEIGHTS, "the branch weights cannot both be zero"))
        }
        _ if !matches!(op.kind(), OpKind::Switch | OpKind::CfSwitch) => None,
        (_, Some(literals)) if literals.scalar() != op.operand_type(0) => {
            Some((cases_attr, "the cases must have the selector's type"))
        }
        (_, literals) => {
            let cases = literals.map_or(Some(0), |literals| literals.member_count());
            (cases.is_some_and(|cases| cases + 1 != op.successors().len() as u64))
                .then_some((cases_attr, "each case needs one value and one target"))
        }
    };
    problem.map_or(Ok(()), |(attr, message)| fail(INVALID_BRANCH, op.range_of(Place::attr(attr)), message))
}

fn check_edge(op: Op<'_>, index: usize, Successor { block, arguments, first_use }: Successor<'_>) -> Check {
    let error = |place: Place, message: String, target| {
        Err(Box::new(
            Diagnostic::error(INVALID_BRANCH, op.range_of(place), message).with_related(target, "defined here"),
        ))
    };
    let name = block.name();
    let successor = Place::Successor(index as u32);
    if is_entry(block) {
        return error(
            successor,
            format!("nothing may branch to `^{name}`, the first block of its region"),
            block.range(),
        );
    }
    if arguments.len() != block.arguments().len() {
        let takes = counted(block.arguments().len(), "argument");
        let gets = arguments.len();
        return error(successor, format!("`^{name}` takes {takes}, but is passed {gets}"), block.range());
    }
    for (n, parameter) in (first_use..).zip(block.arguments()) {
        let passed = op.operand_type(n);
        let wanted = parameter.ty();
        let place = Place::Operand(n as u32);
        let differs = passed != wanted && !passed.is_unknown() && !wanted.is_unknown();
        if differs && (!op.is(Traits::FOREIGN) || surely_differ(passed, wanted)) {
            return error(place, format!("`^{name}` takes `{wanted}` here, not `{passed}`"), parameter.range());
        }
        if op.kind() != OpKind::Switch && !op.is(Traits::FOREIGN) && !Class::SPIRV.contains(passed) {
            return fail(
                INVALID_BRANCH,
                op.range_of(place),
                format!("a branch passes only {}, not `{passed}`", Class::SPIRV),
            );
        }
    }
    Ok(())
}

/// Checks a selection or a loop.
fn check_merged_types(op: Op<'_>) -> Check {
    let last = op.regions().next().and_then(|region| region.blocks().next_back()?.last_op());
    let Some(merge) = last.filter(|last| last.kind() == OpKind::Merge && !last.is_broken()) else { return Ok(()) };
    let given = merge.uses().len();
    let needed = op.results().len();
    let (place, message) = if given != needed {
        (Place::Name, format!("the op has {}, but its merge gives {given}", counted(needed, "result")))
    } else {
        let pairs = op.results().enumerate().map(|(n, result)| (n, result.ty(), merge.operand_type(n)));
        let mut known = pairs.filter(|(_, result, merged)| !result.is_unknown() && !merged.is_unknown());
        let Some((n, result, merged)) = known.find(|(_, result, merged)| result != merged) else { return Ok(()) };
        (Place::ResultType(n as u32), format!("this result is `{result}`, but the merge gives `{merged}`"))
    };
    let error = Diagnostic::error(STRUCTURED_CONTROL_FLOW, op.range_of(place), message);
    Err(Box::new(error.with_related(merge.range_of(Place::Name), "the merge")))
}

fn check_construct(region: Region<'_>) -> Check {
    let op = region.op();
    let Some(merge) = region.blocks().next_back() else { return Ok(()) };
    let wrong = |message: &str, block: Block<'_>, note: &str| {
        let error = Diagnostic::error(STRUCTURED_CONTROL_FLOW, op.range_of(Place::Name), message);
        Err(Box::new(error.with_related(block.range(), note)))
    };
    // A block with a broken or missing terminator has its own message, and hides the construct's shape.
    let is_whole = |block: Block<'_>| {
        block
            .last_op()
            .is_some_and(|last| !last.is_broken() && (last.is(Traits::TERMINATOR) || last.kind() == OpKind::Opaque))
    };
    if !region.blocks().all(is_whole) {
        return Ok(());
    }
    let ends_with = |block: Block<'_>, kind: OpKind| block.last_op().is_some_and(|last| last.kind() == kind);
    if merge.ops().len() != 1 || !ends_with(merge, OpKind::Merge) {
        return wrong(
            "the last block must be the merge block, with nothing but `spirv.mlir.merge`",
            merge,
            "the last block",
        );
    }
    if let Some(early) = region.blocks().find(|&block| block != merge && ends_with(block, OpKind::Merge)) {
        return wrong("only the last block may hold `spirv.mlir.merge`", early, "this block holds one too");
    }
    let count = region.blocks().len();
    if op.kind() == OpKind::Selection {
        return if count == 1 {
            wrong("a selection needs a header block before its merge block", merge, "the merge block")
        } else {
            Ok(())
        };
    }
    let (Some(entry), Some(header), Some(latch)) =
        (region.block(0), region.block(1), region.block(count.max(4) - 2).filter(|_| count >= 4))
    else {
        return wrong(
            "a loop needs an entry, a header and a continue block before its merge block",
            merge,
            "the merge block",
        );
    };
    let goes_to_header = |block: Block<'_>| block.successors().any(|target| target == header);
    if entry.ops().len() != 1 || !ends_with(entry, OpKind::Branch) || !goes_to_header(entry) {
        return wrong(
            "a loop's first block must hold only a `spirv.Branch` to its second, the header",
            header,
            "the header",
        );
    }
    if !goes_to_header(latch) {
        return wrong(
            "a loop's last block but one, the continue block, must branch to the header",
            latch,
            "the continue block",
        );
    }
    match region.blocks().take(count - 2).skip(2).find(|&block| goes_to_header(block)) {
        Some(block) => {
            wrong("only a loop's entry and continue blocks may branch to its header", block, "this block does too")
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn a_block_ends_with_one_terminator() {
        check(
            r#"
   spirv.func @f() "None" {
// ^^^^^^^^^^ terminator: `^empty` is empty
  %0 = spirv.Undef : i32
//     ^^^^^^^^^^^ terminator: without a branch or a return
^empty:
^twice:
   spirv.Return
// ^^^^^^^^^^^^ terminator: must be last in its block
   spirv.Unreachable
}
spirv.func @g() "None" { spirv.Unreachable }
//                       ^^^^^^^^^^^^^^^^^ terminator: always reached"#,
        );
    }

    #[test]
    fn a_branch_fits_its_target() {
        check(
            r#"
spirv.func @f(i1) "None" {
^entry(%c: i1):
  spirv.Branch ^one
//             ^^^^ invalid-branch: `^one` takes 1 argument, but is passed 0
^one(%x: i32):
  spirv.Branch ^one(%c : i1)
//                  ^^ invalid-branch: `^one` takes `i32` here, not `i1`
^two:
  spirv.Branch ^entry(%c : i1)
//             ^^^^^^ invalid-branch: the first block of its region
^three:
  spirv.BranchConditional %c [0, 0], ^two, ^three
//                            ^^^^ invalid-branch: cannot both be zero
}"#,
        );
    }

    #[test]
    fn selections() {
        check_body(
            "",
            r#"
   spirv.mlir.selection {}
   spirv.mlir.selection { spirv.Return }
// ^^^^^^^^^^^^^^^^^^^^ structured-control-flow: the last block must be the merge block
   spirv.mlir.selection { spirv.mlir.merge }
// ^^^^^^^^^^^^^^^^^^^^ structured-control-flow: needs a header block
   spirv.mlir.selection {
// ^^^^^^^^^^^^^^^^^^^^ structured-control-flow: only the last block
     spirv.mlir.merge
   ^merge:
     spirv.mlir.merge
   }"#,
        );
    }

    #[test]
    fn loops() {
        let with = |entry: &str, body: &str, latch: &str, error: &str| {
            let carets = if error.is_empty() { "" } else { "// ^^^^^^^^^^^^^^^ structured-control-flow: " };
            let blocks = format!(
                "spirv.Branch ^{entry}\n^header:\nspirv.BranchConditional %c, ^body, ^merge\n^body:\nspirv.Branch ^{body}\n\
                 ^latch:\nspirv.Branch ^{latch}\n^merge:\nspirv.mlir.merge"
            );
            check_body("%c: i1", &format!("\n   spirv.mlir.loop {{\n{carets}{error}\n{blocks}\n}}"));
        };
        with("header", "latch", "header", "");
        with("body", "latch", "header", "must hold only a `spirv.Branch` to its second");
        with("header", "latch", "body", "must branch to the header");
        with("header", "header", "header", "only a loop's entry and continue blocks");
        check_body(
            "",
            "\n   spirv.mlir.loop { spirv.mlir.merge }\n// ^^^^^^^^^^^^^^^ structured-control-flow: needs an entry",
        );
    }

    #[test]
    fn a_terminator_in_a_module_is_last_and_reported_once() {
        check(
            "
module {
  spirv.Return
//^^^^^^^^^^^^ misplaced-op: in a function
  spirv.Kill
//^^^^^^^^^^ terminator: must be last
  spirv.EmitVertex
}",
        );
    }
}
