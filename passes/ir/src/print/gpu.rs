//! The pieces of the `gpu` dialect's forms that a template cannot describe.

use std::fmt::{self, Write};

use super::form::attrs_at;
use super::printer::Printer;
use crate::ops::Choice;
use crate::ops::launch::CLUSTERS_SINCE;
use crate::{Op, Type, ValueId, keys};

impl Printer<'_> {
    pub(super) fn attributions(&mut self, op: Op<'_>) -> fmt::Result {
        self.declared_memory(op)?;
        self.out.write_str(if op.attr(keys::GPU_KERNEL).is_some() { " kernel" } else { "" })
    }

    /// ` workgroup(%a : type) private(%b : type)`, each part optional.
    fn declared_memory(&mut self, op: Op<'_>) -> fmt::Result {
        let [shared, private] = op.attributions();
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
        Ok(())
    }

    pub(super) fn handler(&mut self, op: Op<'_>) -> fmt::Result {
        op.attr(keys::OFFLOADING_HANDLER)
            .iter()
            .try_for_each(|&handler| write!(self.out, "<{}>", self.notation.show(handler)))
    }

    pub(super) fn launch(&mut self, op: Op<'_>) -> fmt::Result {
        let (Some(operands), Some(kernel)) = (op.launch_operands(), op.attr(keys::KERNEL)) else { return Ok(()) };
        let value = |&id: &ValueId| op.body.value(id);
        self.asynchrony(op)?;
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

    pub(super) fn inline_launch(&mut self, op: Op<'_>) -> fmt::Result {
        let (Some(operands), Some(entry)) = (op.launch_operands(), op.regions().find_map(|it| it.entry())) else {
            return Ok(());
        };
        let value = |&id: &ValueId| op.body.value(id);
        if op.results().len() > 0 || !operands.dependencies.is_empty() {
            self.out.push(' ');
            self.asynchrony(op)?;
        }
        if let Some(object) = operands.async_object.map(value) {
            write!(self.out, " <{} : {}>", self.names.value(object), self.notation.show(object.ty()))?;
        }
        // Each level with where its ids and its sizes start among the region's arguments.
        let levels = [
            ("clusters", operands.clusters, 12, 15),
            ("blocks", operands.blocks, 0, 6),
            ("threads", operands.threads, 3, 9),
        ];
        for (keyword, given, ids, sizes) in levels.into_iter().filter(|level| !level.1.is_empty()) {
            write!(self.out, " {keyword}(")?;
            self.values(entry.arguments().skip(ids).take(3))?;
            self.assignments(") in (", entry.arguments().skip(sizes).zip(given.iter().map(value)))?;
        }
        if let Some(size) = operands.shared_memory_size.map(value) {
            write!(self.out, " dynamic_shared_memory_size {}", self.names.value(size))?;
        }
        for key in [keys::MODULE, keys::FUNCTION] {
            if let Some(name) = op.attr(key) {
                write!(self.out, " {key}({name})")?;
            }
        }
        self.out.push_str(if op.attr(keys::COOPERATIVE).is_some() { " cooperative" } else { "" });
        self.declared_memory(op)
    }

    /// `async [%a, %b]`, each part optional.
    pub(super) fn asynchrony(&mut self, op: Op<'_>) -> fmt::Result {
        let is_async = op.token().is_some();
        let tokens = op.operand_group("dependencies");
        self.out.push_str(if is_async { "async" } else { "" });
        if tokens.is_empty() {
            return Ok(());
        }
        self.out.push_str(if is_async { " [" } else { "[" });
        self.values(tokens.iter().map(|&id| op.body.value(id)))?;
        self.out.write_char(']')
    }

    pub(super) fn fences(&mut self, op: Op<'_>) -> fmt::Result {
        for barrier in op.operands() {
            write!(self.out, " named({} : {})", self.names.value(barrier), self.notation.show(barrier.ty()))?;
        }
        if let Some(spaces) = op.attr(keys::ADDRESS_SPACES) {
            write!(self.out, " memfence {}", self.notation.show(spaces))?;
        }
        match op.word(keys::SCOPE) {
            Some(scope) if scope != Choice::BARRIER_SCOPE.words[0] => write!(self.out, " scope <{scope}>"),
            _ => Ok(()),
        }
    }
}
