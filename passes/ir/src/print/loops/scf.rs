//! The clauses of `scf.index_switch`, `scf.parallel`, `scf.reduce` and `scf.forall`.

use std::fmt::{self, Write};

use crate::memrefs::Mixed;
use crate::print::printer::{EntryLabel, Printer};
use crate::release::spellings::REDUCE_EACH;
use crate::{Op, OpKind};

impl Printer<'_> {
    pub(super) fn switch_cases(&mut self, op: Op<'_>) -> fmt::Result {
        let cases = op.switch_cases().unwrap_or_default().into_iter().map(|case| format!("case {case} "));
        let regions = op.regions().skip(1).chain(op.regions().take(1));
        for (head, region) in cases.chain(["default ".to_owned()]).zip(regions) {
            self.out.push('\n');
            self.indent();
            self.out.push_str(&head);
            self.region(region, EntryLabel::Never)?;
        }
        Ok(())
    }

    pub(super) fn parallel_ranges(&mut self, op: Op<'_>) -> fmt::Result {
        self.ranges(op, &op.parallel_ranges().unwrap_or_default())?;
        let initial = op.operand_group("initial");
        if !initial.is_empty() {
            self.enclosed(op, [" init (", ")"], initial)?;
        }
        self.outcome(op)
    }

    pub(super) fn forall_ranges(&mut self, op: Op<'_>) -> fmt::Result {
        let ranges = op.parallel_ranges().unwrap_or_default();
        if !ranges.iter().all(|range| matches!(range, [Mixed::Known(0), _, Mixed::Known(1)])) {
            return self.ranges(op, &ranges);
        }
        self.counters(op)?;
        self.out.push_str(" in ");
        self.index_list(op, ranges.iter().map(|range| range[1]))
    }

    /// `(%i) = (0) to (%n) step (1)`
    fn ranges(&mut self, op: Op<'_>, ranges: &[[Mixed; 3]]) -> fmt::Result {
        self.counters(op)?;
        for (n, keyword) in [" = ", " to ", " step "].into_iter().enumerate() {
            self.out.push_str(keyword);
            self.index_list(op, ranges.iter().map(|range| range[n]))?;
        }
        Ok(())
    }

    pub(super) fn reducers(&mut self, op: Op<'_>) -> fmt::Result {
        if !op.uses().is_empty() {
            let is_old = op.uses().len() == 1 && self.notation.has(REDUCE_EACH);
            self.enclosed(op, ["(", if is_old { ")  : " } else { " : " }], op.uses())?;
            self.types(op.operands())?;
            self.out.push_str(if is_old { "" } else { ")" });
        }
        self.out.push(' ');
        for (n, region) in op.regions().enumerate() {
            self.out.push_str(if n == 0 { "" } else { ", " });
            self.region(region, EntryLabel::IfNeeded)?;
        }
        Ok(())
    }

    /// The terminator that an `scf.parallel` or an `scf.forall` leaves out, where the text has to have it.
    pub(in crate::print) fn parallel_terminator(&mut self, kind: OpKind, is_custom: bool) -> fmt::Result {
        let kind = if kind == OpKind::ScfReduce && self.notation.has(REDUCE_EACH) { OpKind::ScfYield } else { kind };
        let name = kind.def().name;
        if is_custom {
            return write!(self.out, "{name}{}", if kind == OpKind::ScfReduce { " " } else { "" });
        }
        write!(self.out, "\"{name}\"()")?;
        if kind == OpKind::ScfInParallel {
            for line in [" ({\n", "^bb0:\n"] {
                self.out.push_str(line);
                self.indent();
            }
            self.out.push_str("})");
        }
        self.out.write_str(" : () -> ()")
    }
}
