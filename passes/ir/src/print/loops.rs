//! Prints the [clauses](LoopClause) of `affine` and `scf`.

mod affine;
mod scf;

use std::fmt::{self, Write};

use super::printer::Printer;
use super::strings::Separated;
use crate::memrefs::Mixed;
use crate::ops::LoopClause;
use crate::{Block, Op, OpKind, Region, ValueId};

/// Whether the op's attributes and operands fit together, as the clause takes for granted.
pub(super) fn clause_holds(op: Op<'_>, clause: LoopClause) -> bool {
    let arguments = entry(op).map_or(0, |entry| entry.arguments().len());
    match clause {
        LoopClause::Application if op.kind() == OpKind::AffineIf => op.constraints().is_some(),
        LoopClause::Application | LoopClause::Subscripts => op.application().is_some(),
        LoopClause::AffineRange => op.affine_range().is_some() && arguments > 0,
        LoopClause::AffineRanges => op.affine_ranges().is_some() && op.reduction_kinds().is_some(),
        LoopClause::Radices => op.basis().is_some(),
        LoopClause::IndexTypes => op.results().len() > 0,
        LoopClause::SwitchCases => op.switch_cases().is_some(),
        LoopClause::ParallelRanges => op.parallel_ranges().is_some(),
        // The clause has no `shared_outs`.
        LoopClause::ForallRanges => op.parallel_ranges().is_some() && op.operand_group("initial").is_empty(),
        LoopClause::Reducers => op.regions().len() == op.uses().len(),
    }
}

fn entry(op: Op<'_>) -> Option<Block<'_>> {
    op.regions().next().and_then(Region::entry)
}

impl Printer<'_> {
    pub(super) fn loop_clause(&mut self, op: Op<'_>, clause: LoopClause) -> fmt::Result {
        match clause {
            LoopClause::Application => self.application(op),
            LoopClause::Subscripts => self.subscripts(op),
            LoopClause::AffineRange => self.affine_range(op),
            LoopClause::AffineRanges => self.affine_ranges(op),
            LoopClause::Radices => self.index_list(op, op.basis().unwrap_or_default()),
            LoopClause::IndexTypes => self.types(op.results()),
            LoopClause::SwitchCases => self.switch_cases(op),
            LoopClause::ParallelRanges => self.parallel_ranges(op),
            LoopClause::ForallRanges => self.forall_ranges(op),
            LoopClause::Reducers => self.reducers(op),
        }
    }

    /// `(%i, %j)`
    fn counters(&mut self, op: Op<'_>) -> fmt::Result {
        self.out.push('(');
        self.values(entry(op).into_iter().flat_map(Block::arguments))?;
        self.out.write_char(')')
    }

    /// `%a, %b` between two brackets.
    fn enclosed(&mut self, op: Op<'_>, [open, close]: [&str; 2], values: &[ValueId]) -> fmt::Result {
        self.out.push_str(open);
        self.values(values.iter().map(|&value| op.body.value(value)))?;
        self.out.write_str(close)
    }

    /// `(4, %n)`
    fn index_list(&mut self, op: Op<'_>, list: impl IntoIterator<Item = Mixed>) -> fmt::Result {
        let entry = |each: Mixed| match each {
            Mixed::Known(number) => number.to_string(),
            Mixed::Given(value) => self.names.value(op.body.value(value)).to_string(),
        };
        let entries: Vec<String> = list.into_iter().map(entry).collect();
        write!(self.out, "({})", Separated(&entries))
    }
}
