//! The clauses of the `affine` dialect.

use std::fmt::{self, Formatter, Write};

use super::entry;
use crate::affine::AffineExpr;
use crate::loops::{Application, Inputs};
use crate::print::affine::with_names;
use crate::print::printer::Printer;
use crate::print::strings::{Quoted, Separated};
use crate::release::atomic_kinds;
use crate::{Attr, Op, keys};

impl Printer<'_> {
    pub(super) fn application(&mut self, op: Op<'_>) -> fmt::Result {
        match (op.constraints(), op.application()) {
            (Some((_, inputs)), _) => self.applied(op, keys::CONDITION, inputs),
            (None, Some(map)) => self.applied(op, keys::MAP, map.inputs),
            (None, None) => Ok(()),
        }
    }

    /// `#map(%i)[%n]`
    fn applied(&mut self, op: Op<'_>, key: &str, inputs: Inputs<'_>) -> fmt::Result {
        if let Some(attr) = op.attr(key) {
            self.show(self.notation.show(attr))?;
        }
        self.enclosed(op, ["(", ")"], inputs.dimensions)?;
        if inputs.symbols.is_empty() { Ok(()) } else { self.enclosed(op, ["[", "]"], inputs.symbols) }
    }

    pub(super) fn subscripts(&mut self, op: Op<'_>) -> fmt::Result {
        let Some(map) = op.application() else { return Ok(()) };
        self.out.push('[');
        self.expressions(op, map)?;
        self.out.write_char(']')
    }

    /// `%i + 1, symbol(%n)`
    fn expressions(&mut self, op: Op<'_>, Application { exprs, inputs }: Application<'_>) -> fmt::Result {
        let names = self.names;
        let name = |f: &mut Formatter<'_>, is_symbol: bool, position: usize| match is_symbol {
            true => write!(f, "symbol({})", names.value(op.body.value(inputs.symbols[position]))),
            false => write!(f, "{}", names.value(op.body.value(inputs.dimensions[position]))),
        };
        self.show(Separated(exprs.iter().map(|expr| with_names(expr, &name))))
    }

    pub(super) fn affine_range(&mut self, op: Op<'_>) -> fmt::Result {
        let (Some(range), Some(entry)) = (op.affine_range(), entry(op)) else { return Ok(()) };
        self.induction(op)?;
        self.argument_location(entry, 0)?;
        self.out.push_str(" = ");
        self.bound(op, "max ", keys::LOWER_BOUND_MAP, range.lower)?;
        self.out.push_str(" to ");
        self.bound(op, "min ", keys::UPPER_BOUND_MAP, range.upper)?;
        if range.step != 1 {
            write!(self.out, " step {}", range.step)?;
        }
        let initial = op.operand_group("initial").iter().map(|&value| op.body.value(value));
        self.assignments(" iter_args(", entry.arguments().skip(1).zip(initial))?;
        self.yields(op)
    }

    fn bound(&mut self, op: Op<'_>, keyword: &str, key: &str, bound: Application<'_>) -> fmt::Result {
        match (bound.exprs, bound.inputs.dimensions, bound.inputs.symbols) {
            ([AffineExpr::Constant(number)], [], []) => self.show(number),
            ([AffineExpr::Symbol(_)], [], &[symbol]) => self.show(self.names.value(op.body.value(symbol))),
            ([_], ..) => self.applied(op, key, bound.inputs),
            _ => {
                self.out.push_str(keyword);
                self.applied(op, key, bound.inputs)
            }
        }
    }

    pub(super) fn affine_ranges(&mut self, op: Op<'_>) -> fmt::Result {
        let ranges = op.affine_ranges().unwrap_or_default();
        self.counters(op)?;
        self.out.push_str(" = ");
        self.bounds(op, "max", ranges.iter().map(|range| range.lower))?;
        self.out.push_str(" to ");
        self.bounds(op, "min", ranges.iter().map(|range| range.upper))?;
        if ranges.iter().any(|range| range.step != 1) {
            write!(self.out, " step ({})", Separated(ranges.iter().map(|range| range.step)))?;
        }
        let kinds = op.attr(keys::REDUCTIONS).and_then(Attr::as_array).unwrap_or_default();
        if kinds.is_empty() {
            return Ok(());
        }
        let release = self.notation.release;
        let word = |(kind, newest): (&Attr, &'static str)| {
            Quoted(kind.as_int().and_then(|number| atomic_kinds::keyword_in(number, release)).unwrap_or(newest))
        };
        write!(
            self.out,
            " reduce ({})",
            Separated(kinds.iter().zip(op.reduction_kinds().unwrap_or_default()).map(word))
        )
    }

    /// `(0, max(%i, 1))`
    fn bounds<'o>(&mut self, op: Op<'_>, keyword: &str, bounds: impl Iterator<Item = Application<'o>>) -> fmt::Result {
        self.out.push('(');
        for (n, bound) in bounds.enumerate() {
            self.out.push_str(if n == 0 { "" } else { ", " });
            if bound.exprs.len() == 1 {
                self.expressions(op, bound)?;
            } else {
                write!(self.out, "{keyword}(")?;
                self.expressions(op, bound)?;
                self.out.push(')');
            }
        }
        self.out.write_char(')')
    }
}
