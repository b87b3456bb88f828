//! The edits that give a kernel or a launch a size. None is safe: only the author knows what the kernel needs.

use rustc_hash::FxHashSet;
use spirl_ir::{Fix, Place, Release, keys};
use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize, tokens};

use super::{Launch, NestedOp, STATEMENTS, Size, abi_with};

/// Makes each attribute that may state the kernel's size state this one, or else adds the one that every
/// release has.
pub(super) fn state(kernel: NestedOp<'_>, size: Size, release: Release) -> Option<Fix> {
    let entry = |name: &str| {
        let value = if name == keys::ENTRY_POINT_ABI { abi_with(kernel.op, Some(size)) } else { size.attr() };
        format!("{name} = {}", value.in_release(release))
    };
    let mut edits = Vec::new();
    for name in STATEMENTS {
        if let Some(range) = kernel.op.find_range(Place::attr(name)) {
            edits.push(TextEdit { range: range + kernel.base, text: entry(name) });
        }
    }
    if edits.is_empty() {
        let (at, text) = insertion(kernel, &entry(keys::ENTRY_POINT_ABI))?;
        edits.push(TextEdit { range: TextRange::empty(at + kernel.base), text });
    }
    edits.sort_by_key(|edit| edit.range.start());
    Some(Fix { title: format!("Give the kernel a workgroup of {size}"), edits, is_safe: false })
}

/// Where and how an entry joins a kernel's attributes.
fn insertion(kernel: NestedOp<'_>, entry: &str) -> Option<(TextSize, String)> {
    let body = kernel.op.body;
    let mark = kernel.op.find_range(Place::attr(keys::GPU_KERNEL))?;
    if body.text_of(mark)? != "kernel" {
        return Some((mark.start(), format!("{entry}, ")));
    }
    // Only the attributes, if any, stand between the keyword and the region.
    let between = TextRange::new(mark.end(), kernel.op.regions().next()?.range().start());
    let text = body.text_of(between).unwrap_or_default();
    let mut rest = tokens(&text).filter(|(kind, _)| !kind.is_trivia());
    Some(match (rest.find(|&(kind, _)| kind == SyntaxKind::LBrace), rest.next()) {
        (Some((_, brace)), Some((SyntaxKind::RBrace, _))) => (between.start() + brace.end(), entry.to_owned()),
        (Some((_, brace)), _) => (between.start() + brace.end(), format!("{entry}, ")),
        (None, _) => (mark.end(), format!(" attributes {{{entry}}}")),
    })
}

/// Gives a launch new constants wherever it has another number, since others may use the old ones.
pub(super) fn relaunch(launch: &Launch<'_>, size: Size) -> Option<Fix> {
    let op = launch.placed.op;
    let space = op.space_before()?;
    let taken: FxHashSet<&str> = op.body.values().map(|value| value.name()).collect();
    let mut constants = String::new();
    let mut uses = Vec::new();
    for (axis, letter) in ["x", "y", "z"].into_iter().enumerate() {
        if launch.threads[axis] == Some(size.0[axis].into()) {
            continue;
        }
        let mut name = format!("threads_{letter}");
        while taken.contains(name.as_str()) {
            name.push('_');
        }
        let ty = op.operand_type(op.launch_operands()?.dependencies.len());
        constants += &format!("%{name} = arith.constant {} : {ty}{space}", size.0[axis]);
        uses.push(TextEdit { range: launch.threads_range(axis), text: format!("%{name}") });
    }
    let mut edits = vec![TextEdit { range: TextRange::empty(launch.placed.range().start()), text: constants }];
    edits.append(&mut uses);
    Some(Fix { title: format!("Launch it with {size}"), edits, is_safe: false })
}
