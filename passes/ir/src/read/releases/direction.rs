//! Turns the direction of a quad swap from an operand into an attribute, or back.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use spirl_syntax::{TextEdit, TextRange};

use crate::enums::{Enum, QuadSwapDirection};
use crate::{Body, Op, OpKind, Place, Release, keys};

/// The names of a body's values, gathered when they are first needed.
pub(super) struct TakenNames<'a> {
    body: &'a Body,
    all: OnceCell<FxHashSet<&'a str>>,
}

impl<'a> TakenNames<'a> {
    pub(super) fn of(body: &'a Body) -> TakenNames<'a> {
        TakenNames { body, all: OnceCell::new() }
    }

    fn has(&self, name: &str) -> bool {
        self.all.get_or_init(|| self.body.values().map(|value| value.name()).collect()).contains(name)
    }
}

/// `None` if the direction is computed, or if `release` has no such op.
pub(super) fn edits(swap: Op<'_>, text: &str, release: Release, names: &TakenNames<'_>) -> Option<Vec<TextEdit>> {
    if !swap.kind().releases().contains(release) {
        return None;
    }
    let scope = swap.find_range(Place::attr(keys::EXECUTION_SCOPE))?;
    let (value, ty) = (swap.find_range(Place::Operand(0))?, swap.find_range(Place::OperandType(0))?);
    let edit = |start, end, text: String| TextEdit { range: TextRange::new(start, end), text };
    let Some(direction) = swap.enum_attr::<QuadSwapDirection>(keys::DIRECTION) else {
        let constant = swap.operand(1).defining_op().filter(|op| op.kind() == OpKind::Constant)?;
        let direction = QuadSwapDirection::from_word(constant.attr(keys::VALUE)?.as_int()?.try_into().ok()?)?;
        return Some(vec![
            edit(scope.end(), scope.end(), format!(" <{direction}>")),
            edit(value.end(), swap.find_range(Place::Operand(1))?.end(), String::new()),
            edit(ty.end(), swap.find_range(Place::OperandType(1))?.end(), String::new()),
        ]);
    };

    // The constant takes its name from the result, which no other swap in reach has.
    let result = Some(swap.result().name()).filter(|name| !name.is_empty())?;
    let mut name = format!("direction_{result}");
    while names.has(&name) {
        name.insert(0, '_');
    }
    let start = swap.range().start();
    let before = &text[TextRange::up_to(start)];
    let blanks = &before[before.trim_end().len()..];
    let line_break = blanks.rfind('\n').map(|at| if blanks[..at].ends_with('\r') { at - 1 } else { at });
    let gap = line_break.map_or(" ", |at| &blanks[at..]);
    Some(vec![
        edit(start, start, format!("%{name} = spirv.Constant {} : i32{gap}", direction.word())),
        edit(scope.end(), swap.find_range(Place::attr(keys::DIRECTION))?.end(), String::new()),
        edit(value.end(), value.end(), format!(" %{name}")),
        edit(ty.end(), ty.end(), ", i32".to_owned()),
    ])
}
