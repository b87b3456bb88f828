//! The generic form: `"name"(operands)[successors] <{properties}> (regions) {attributes} : types`.

use std::fmt::{self, Write};

use super::attrs::Entry;
use super::printer::{EntryLabel, Printer};
use super::strings::{Quoted, Separated};
use crate::attrs::Elements;
use crate::types::Interned;
use crate::{Attr, Attrs, Op, OpKind, OpaqueForm, Type};

impl Printer<'_> {
    /// An op from its name to its types.
    pub(super) fn generic(&mut self, op: Op<'_>) -> fmt::Result {
        let uses = op.uses().iter().map(|&id| op.body.value(id));
        write!(self.out, "{}(", Quoted(op.name()))?;
        self.values(uses.clone())?;
        self.out.push(')');
        if op.successors().len() > 0 {
            let names = self.names;
            write!(self.out, "[{}]", Separated(op.successors().map(|successor| names.block(successor.block))))?;
        }
        if let Some(properties) = properties(op) {
            write!(self.out, " <{properties}>")?;
        }
        if op.regions().len() > 0 {
            for (n, region) in op.regions().enumerate() {
                self.out.push_str(if n == 0 { " (" } else { ", " });
                self.region(region, EntryLabel::IfNeeded)?;
            }
            self.out.push(')');
        }
        self.dictionary(" ", op, |name| !op.def().signature().is_property(name))?;
        self.out.push_str(" : ");
        self.functional_type(op)
    }

    /// `(i32, i32) -> i32`
    pub(super) fn functional_type(&mut self, op: Op<'_>) -> fmt::Result {
        self.out.push('(');
        self.types(op.uses().iter().map(|&id| op.body.value(id)))?;
        let is_bare = op.results().len() == 1 && op.result().ty().as_function().is_none();
        self.out.push_str(if is_bare { ") -> " } else { ") -> (" });
        self.types(op.results())?;
        self.out.write_str(if is_bare { "" } else { ")" })
    }

    /// `before` and the attributes that are `wanted`, if there are any.
    pub(super) fn dictionary(&mut self, before: &str, op: Op<'_>, wanted: impl Fn(&str) -> bool) -> fmt::Result {
        let entries = op.attrs().iter().filter(|(name, _)| wanted(name)).map(|(name, value)| Entry(name, value));
        if entries.clone().next().is_none() {
            return Ok(());
        }
        write!(self.out, "{before}{{{}}}", Separated(entries))
    }
}

fn properties(op: Op<'_>) -> Option<String> {
    if let Some(OpaqueForm::Generic { properties }) = op.opaque().map(|opaque| &opaque.form) {
        return properties.as_ref().map(Attr::to_string);
    }
    let written = op.attrs().iter().filter(|(name, _)| op.def().signature().is_property(name));
    let written = written.map(|(name, value)| (name.as_str(), value.clone()));
    let properties: Attrs = segment_sizes(op).into_iter().chain(written).collect();
    (!properties.is_empty()).then(|| properties.to_string())
}

/// The properties that say how the operands divide among several successors.
fn segment_sizes(op: Op<'_>) -> Vec<(&'static str, Attr)> {
    let array = |bits| Attr::DenseArray(Interned::new(Elements { ty: Type::I32, bits }));
    let mut counts = op.successors().map(|successor| successor.arguments.len() as u64);
    let (first, rest): (u64, Vec<u64>) = (counts.next().unwrap_or_default(), counts.collect());
    let sizes = || ("operandSegmentSizes", array(vec![op.operands().len() as u64, first, rest.iter().sum()]));
    match op.kind() {
        OpKind::BranchConditional => vec![sizes()],
        OpKind::Switch => vec![sizes(), ("case_operand_segments", array(rest))],
        _ => Vec::new(),
    }
}
