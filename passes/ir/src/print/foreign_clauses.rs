//! The pieces of other dialects' forms that a template cannot describe.

use std::fmt::{self, Write};

use super::form::attrs_at;
use super::printer::Printer;
use crate::ops::launch::CLUSTERS_SINCE;
use crate::ops::{DYNAMIC, Slot};
use crate::{Attr, Op, Type, Value, ValueId, keys};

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

    fn assignments<'v>(&mut self, opener: &str, pairs: impl Iterator<Item = (Value<'v>, Value<'v>)>) -> fmt::Result {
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

    pub(super) fn attributions(&mut self, op: Op<'_>) -> fmt::Result {
        let all: Vec<Value<'_>> = arguments(op).skip(op.function_type().map_or(0, |ty| ty.inputs.len())).collect();
        let shared = op.attr(keys::WORKGROUP_ATTRIBUTIONS).and_then(Attr::as_int).unwrap_or(0);
        let (shared, private) = all.split_at(all.len().min(shared as usize));
        for (opener, list, values) in
            [(" workgroup(", "workgroup_attrib_attrs", shared), (" private(", "private_attrib_attrs", private)]
        {
            for (n, &value) in values.iter().enumerate() {
                write!(
                    self.out,
                    "{}{} : {}",
                    if n == 0 { opener } else { ", " },
                    self.names.value(value),
                    self.notation.show(value.ty())
                )?;
                attrs_at(op, list, n)
                    .iter()
                    .try_for_each(|&attrs| write!(self.out, " {}", self.notation.show(attrs)))?;
            }
            self.out.push_str(if values.is_empty() { "" } else { ")" });
        }
        self.out.write_str(if op.attr(keys::GPU_KERNEL).is_some() { " kernel" } else { "" })
    }

    pub(super) fn handler(&mut self, op: Op<'_>) -> fmt::Result {
        op.attr(keys::OFFLOADING_HANDLER)
            .iter()
            .try_for_each(|&handler| write!(self.out, "<{}>", self.notation.show(handler)))
    }

    pub(super) fn launch(&mut self, op: Op<'_>) -> fmt::Result {
        let (Some(operands), Some(kernel)) = (op.launch_operands(), op.attr(keys::KERNEL)) else { return Ok(()) };
        let value = |&id: &ValueId| op.body.value(id);
        let is_async = op.results().len() > 0;
        self.out.push_str(if is_async { "async" } else { "" });
        if !operands.dependencies.is_empty() {
            self.out.push_str(if is_async { " [" } else { "[" });
            self.values(operands.dependencies.iter().map(value))?;
            self.out.push(']');
        }
        if let Some(object) = operands.async_object.map(value) {
            write!(self.out, "<{} : {}>", self.names.value(object), self.notation.show(object.ty()))?;
        }
        write!(self.out, " {kernel}")?;
        let groups = [("clusters", operands.clusters), ("blocks", operands.blocks), ("threads", operands.threads)];
        for (keyword, sizes) in groups.into_iter().filter(|(_, sizes)| !sizes.is_empty()) {
            write!(self.out, " {keyword} in (")?;
            self.values(sizes.iter().map(value))?;
            self.out.push(')');
        }
        // MLIR prints a blank for the type and for the arguments even where it prints neither.
        match value(&operands.threads[0]).ty() {
            Type::Index if self.notation.release.number() < CLUSTERS_SINCE => {}
            Type::Index => self.out.push(' '),
            ty => write!(self.out, " : {ty}")?,
        }
        if let Some(size) = operands.shared_memory_size.map(value) {
            write!(self.out, " dynamic_shared_memory_size {}", self.names.value(size))?;
        }
        self.out.push_str(if op.attr(keys::COOPERATIVE).is_some() { " cooperative " } else { " " });
        for (n, argument) in operands.arguments.iter().map(value).enumerate() {
            let before = if n == 0 { "args(" } else { ", " };
            write!(self.out, "{before}{} : {}", self.names.value(argument), self.notation.show(argument.ty()))?;
        }
        self.out.write_str(if operands.arguments.is_empty() { "" } else { ")" })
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
