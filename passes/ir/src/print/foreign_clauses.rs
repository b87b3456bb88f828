//! The pieces of other dialects' forms that a template cannot describe.

use std::fmt::{self, Write};

use super::printer::Printer;
use crate::ops::{DYNAMIC, Slot};
use crate::{Attr, Op, Type, Value};

/// The arguments of the first block of an op's first region.
fn arguments(op: Op<'_>) -> impl Iterator<Item = Value<'_>> + Clone {
    op.regions().next().and_then(|region| region.entry()).into_iter().flat_map(|entry| entry.arguments())
}

impl Printer<'_> {
    pub(super) fn selected(&mut self, op: Op<'_>) -> fmt::Result {
        if *op.operand(0).ty() != Type::BOOL {
            write!(self.out, "{}, ", op.operand(0).ty())?;
        }
        self.show(self.notation.show(op.result().ty()))
    }

    pub(super) fn induction(&mut self, op: Op<'_>) -> fmt::Result {
        self.values(arguments(op).take(1))
    }

    pub(super) fn iteration(&mut self, op: Op<'_>) -> fmt::Result {
        self.assignments(" iter_args(", arguments(op).skip(1).zip(op.operands().skip(3)))?;
        self.yields(op)?;
        match op.operand(0).ty() {
            Type::Index => Ok(()),
            counter => write!(self.out, "  : {counter}"),
        }
    }

    pub(super) fn carried(&mut self, op: Op<'_>) -> fmt::Result {
        self.assignments(" (", arguments(op).zip(op.operands()))
    }

    pub(super) fn assignments<'v>(
        &mut self,
        opener: &str,
        pairs: impl Iterator<Item = (Value<'v>, Value<'v>)>,
    ) -> fmt::Result {
        let mut closer = "";
        for (argument, first) in pairs {
            let before = if closer.is_empty() { opener } else { ", " };
            write!(self.out, "{before}{} = {}", self.names.value(argument), self.names.value(first))?;
            closer = ")";
        }
        self.out.write_str(closer)
    }

    pub(super) fn yields(&mut self, op: Op<'_>) -> fmt::Result {
        if op.results().len() == 0 {
            return Ok(());
        }
        self.out.push_str(" -> (");
        self.types(op.results())?;
        self.out.write_char(')')
    }

    /// `[4, %n]`
    pub(super) fn mixed_list(&mut self, op: Op<'_>, slot: &Slot) -> fmt::Result {
        let Some(Attr::DenseArray(list)) = op.attr(slot.name) else { return Ok(()) };
        let dynamic = op.def().signature().dynamic_part_of(slot).map_or(0..0, |slot| op.operand_span(slot));
        let mut operands = dynamic.map(|position| op.operand(position));
        self.out.push('[');
        for (n, &each) in list.bits.iter().enumerate() {
            self.out.push_str(if n == 0 { "" } else { ", " });
            match (each == DYNAMIC).then(|| operands.next()).flatten() {
                Some(operand) => self.show(self.names.value(operand))?,
                None => self.show(each as i64)?,
            }
        }
        self.out.write_char(']')
    }
}
