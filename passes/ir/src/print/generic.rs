//! The generic form: `"name"(operands)[successors] <{properties}> (regions) {attributes} : types`.

use std::fmt::{self, Write};

use super::printer::{EntryLabel, Printer};
use super::strings::{Quoted, Separated};
use crate::ops::launch::launch_attrs_in;
use crate::ops::segments::segment_sizes;
use crate::ops::{AttrKind, Count, Role};
use crate::release::attributes::{SEGMENTS, entries_in, property_releases};
use crate::release::op_names::OpName;
use crate::release::spellings::printing::WORDY_REGIONS;
use crate::{Attr, Attrs, Op, OpKind, OpaqueForm, Release};

impl Printer<'_> {
    /// An op from its name to its types.
    pub(super) fn generic(&mut self, op: Op<'_>) -> fmt::Result {
        let uses = op.uses().iter().map(|&id| op.body.value(id));
        let name = OpName::of(op.kind()).first().and_then(|name| name.in_release(self.notation.release));
        write!(self.out, "{}(", Quoted(name.map_or(op.name(), |name| &name.text)))?;
        self.values(uses.clone())?;
        self.out.push(')');
        if op.successors().len() > 0 {
            let names = self.names;
            write!(self.out, "[{}]", Separated(op.successors().map(|successor| names.block(successor.block))))?;
        }
        let (properties, dictionary) = generic_attrs(op, self.notation.release);
        // MLIR gives no alias to the maps in the properties of an op that it does not know.
        let notation = if op.opaque().is_some() { self.notation.with_affine_aliases(None) } else { self.notation };
        match op.opaque().map(|opaque| &opaque.form) {
            Some(OpaqueForm::Generic { properties: Some(properties) }) => {
                write!(self.out, " <{}>", notation.show(properties))?
            }
            _ if properties.is_empty() => {}
            _ => write!(self.out, " <{}>", notation.show(&properties))?,
        }
        if op.regions().len() > 0 {
            let open = if WORDY_REGIONS.contains(self.notation.release) { " ( " } else { " (" };
            for (n, region) in op.regions().enumerate() {
                self.out.push_str(if n == 0 { open } else { ", " });
                self.region(region, EntryLabel::IfNeeded)?;
            }
            self.out.push(')');
        }
        self.dictionary(" ", &dictionary)?;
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

    /// `before` and the attributes, if there are any.
    pub(super) fn dictionary(&mut self, before: &str, attrs: &Attrs) -> fmt::Result {
        if attrs.is_empty() { Ok(()) } else { write!(self.out, "{before}{}", self.notation.show(attrs)) }
    }
}

/// The attributes that are `wanted`, as `release` has them in a dictionary.
pub(crate) fn written_attrs(op: Op<'_>, release: Release, wanted: impl Fn(&str) -> bool) -> Attrs {
    let attrs = op.attrs().iter().filter(|(name, _)| wanted(name));
    attrs.flat_map(|(name, value)| entries_in(op.def().signature(), name, value, release)).collect()
}

/// The properties and the dictionary of an op's generic form.
pub(crate) fn generic_attrs(op: Op<'_>, release: Release) -> (Attrs, Attrs) {
    let signature = op.def().signature();
    let segments = segment_attrs(op);
    // Ops gained their flags one by one, and no release needs to be told that none is set.
    let is_needless = |name: &str, value: &Attr| {
        let is_unset = |kind| matches!(kind, Role::Attr(AttrKind::Flags(flags)) if flags.bits(value) == Some(0));
        signature.slots.iter().any(|slot| slot.name == name && slot.count == Count::Defaulted && is_unset(slot.role))
    };
    let launch = op.kind().is_launch().then(|| launch_attrs_in(op.kind(), op.attrs(), op.segments(), release));
    let own = launch
        .as_ref()
        .unwrap_or(op.attrs())
        .iter()
        .filter(|(name, value)| release >= Release::DEFAULT || !is_needless(name, value));
    let own = own.map(|(name, value)| (name.as_str(), value, signature.is_property(name) || name == SEGMENTS));
    let mut properties = Vec::new();
    if op.kind() == OpKind::AffineLinearize && op.attr(crate::keys::DISJOINT).is_none() {
        properties.push((crate::keys::DISJOINT.into(), Attr::bool(false)));
    }
    let mut dictionary = Vec::new();
    for (name, value, is_property) in segments.iter().map(|(name, sizes)| (*name, sizes, true)).chain(own) {
        let is_property = is_property && property_releases(op.name(), name).contains(release);
        if is_property { &mut properties } else { &mut dictionary }.extend(entries_in(signature, name, value, release));
    }
    (properties.into_iter().collect(), dictionary.into_iter().collect())
}

/// The properties that say how the operands divide among several successors or lists.
fn segment_attrs(op: Op<'_>) -> Vec<(&'static str, Attr)> {
    let mut counts = op.successors().map(|successor| successor.arguments.len() as u32);
    let (first, rest): (u32, Vec<u32>) = (counts.next().unwrap_or_default(), counts.collect());
    let sizes = || (SEGMENTS, segment_sizes(&[op.operands().len() as u32, first, rest.iter().sum()]));
    match op.kind() {
        OpKind::GpuLaunch | OpKind::GpuLaunchFunc => Vec::new(),
        _ if op.def().signature().has_segment_sizes() => vec![(SEGMENTS, segment_sizes(op.segments()))],
        OpKind::BranchConditional | OpKind::CfCondBranch => vec![sizes()],
        OpKind::Switch | OpKind::CfSwitch => vec![sizes(), ("case_operand_segments", segment_sizes(&rest))],
        _ => Vec::new(),
    }
}
