//! The writer: turns the result of any pass into edits of the text that it was read from.
//!
//! An id means the same thing before and after a pass, so the two versions of a body are compared op by op.
//! An op that stays is edited only where it prints differently, one that moves takes its text and its
//! comments along, and a new one is printed. The comments in and around an erased op stay where it was.
//! Types and attributes are written by their aliases.

mod enclose;
mod layout;
mod locations;
mod merge;
mod names;
mod outlined;
mod region;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use spirl_ir::ops::Traits;
use spirl_ir::print::{Abbreviator, Excerpts, Header};
use spirl_ir::{Body, Op, OpKind, Part, Place, Release, Value};
use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize, tokens};

use self::layout::{FileText, Indent, Line};
use self::names::NewNames;
use self::outlined::OutlinedOps;

/// The edits, in order and not overlapping, that turn the `text` of a file into that of `after`.
/// `before` is a part that was read from `text`, and `after` is what passes made of it.
pub fn text_edits(before: &Part, after: &Part, text: &str, release: Release) -> Vec<TextEdit> {
    if Arc::ptr_eq(&before.body, &after.body) {
        return Vec::new();
    }
    let mut edits = Vec::new();
    let aliases = Abbreviator::new(before, release);
    let layout = FileText::of(text);
    let outlined = OutlinedOps::of(after, layout);
    let writer = Writer::new(Some(&before.body), &after.body, before.offset, layout, &aliases, &outlined);
    for (old, new) in before.body.root().regions().zip(after.body.root().regions()) {
        writer.edit_region(old, new, false, &Indent::default(), &mut edits);
    }
    locations::delete_stripped(before, after, text, &mut edits);
    let edits = aliases.finish(edits, || text);
    let attrs = after.body.root().attrs();
    if attrs == before.body.root().attrs() { edits } else { enclose::in_module(before, attrs, edits, layout, release) }
}

/// Writes one body.
struct Writer<'a> {
    /// `None` for a body that a pass made.
    old: Option<&'a Body>,
    /// Where the old body starts in the file.
    base: TextSize,
    layout: FileText<'a>,
    aliases: &'a Abbreviator,
    outlined: &'a OutlinedOps,
    /// By op, whether it is in the new body.
    is_live: Vec<bool>,
    old_names: NewNames,
    new_names: NewNames,
}

impl<'a> Writer<'a> {
    fn new(
        old: Option<&'a Body>,
        new: &Body,
        base: TextSize,
        layout: FileText<'a>,
        aliases: &'a Abbreviator,
        outlined: &'a OutlinedOps,
    ) -> Writer<'a> {
        let mut is_live = vec![false; new.op_bound()];
        new.root().walk(&mut |op| is_live[op.id.index()] = true);
        let old_names = old.map(NewNames::as_written).unwrap_or_default();
        let new_names = NewNames::chosen(old, &old_names, new);
        Writer { old, base, layout, aliases, outlined, is_live, old_names, new_names }
    }

    /// The writer of a body that starts at `offset` in this one.
    fn inside<'b>(&'b self, old: Option<&'b Body>, new: &Body, offset: TextSize) -> Writer<'b> {
        Writer::new(old, new, self.base + offset, self.layout, self.aliases, self.outlined)
    }

    /// An op as it was, if it has text of its own.
    fn earlier(&self, op: Op<'_>) -> Option<Op<'a>> {
        let old = self.old.filter(|old| op.id.index() < old.op_bound())?.op(op.id);
        let is_wrapped = |parent: Op<'_>| parent.kind() == OpKind::SpecConstantOperation && !self.is_generic(parent);
        (!old.parent().is_some_and(is_wrapped)).then_some(old)
    }

    fn written_name(&self, old: Op<'_>) -> &'a str {
        &self.layout.text[old.range_of(Place::Name) + self.base]
    }

    fn is_generic(&self, old: Op<'_>) -> bool {
        self.written_name(old).starts_with('"')
    }

    fn header(&self, op: Op<'_>, names: &NewNames, is_generic: bool) -> Header {
        Excerpts { values: &names.values, blocks: &names.blocks, aliases: self.aliases }.header(op, is_generic)
    }

    /// Edits an op's own text and its regions. `indent` is that of the op.
    fn edit_op(&self, old: Op<'_>, new: Op<'_>, indent: &Indent, edits: &mut Vec<TextEdit>) {
        if let (Some(before), Some(after)) = (old.inner(), new.inner()) {
            if !Arc::ptr_eq(&before.body, &after.body) {
                let inner = self.inside(Some(&before.body), &after.body, before.offset);
                inner.edit_op(before.body.root(), after.body.root(), indent, edits);
            }
            return;
        }
        // `call` and `return` may go without their dialect only directly inside a `func.func`.
        let keeps_name = old.kind() == new.kind()
            && (old.parent().map(Op::kind) == new.parent().map(Op::kind) || self.written_name(old).contains('.'));
        if keeps_name && self.is_unchanged(old, new) {
            return;
        }
        let mut before = self.header(old, &self.old_names, self.is_generic(old));
        let mut after = self.header(new, &self.new_names, self.is_generic(old));
        let is_alike = before.regions == after.regions && before.name.starts_with('"') == after.name.starts_with('"');
        let range = old.range() + self.base;
        if !is_alike {
            let mut lines = self.orphaned_comments(old, &indent.own);
            lines.push(Line::new(&indent.own, self.printed(new, indent)));
            return self.layout.replace(range, &lines, edits);
        }
        before.name = self.written_name(old).to_owned();
        if keeps_name {
            after.name.clone_from(&before.name);
        }
        let pieces_before = pieces(old, &before, &self.old_names);
        let pieces_after = pieces(new, &after, &self.new_names);
        let mut start = range.start();
        for (n, (printed_before, printed_after)) in pieces_before.iter().zip(&pieces_after).enumerate() {
            let region = after.regions.get(n).map(|&(id, may_label)| (old.body.region(id), may_label));
            let gap = region.map_or(TextRange::empty(range.end()), |(region, _)| region.range() + self.base);
            let written = TextRange::new(start, gap.start());
            self.merge(written, printed_before, printed_after, &indent.own, edits);
            if let Some((region, may_label)) = region {
                self.edit_region(region, new.body.region(region.id), may_label, indent, edits);
            }
            start = gap.end();
        }
    }

    /// A quick answer for most ops, which spares printing them.
    fn is_unchanged(&self, old: Op<'_>, new: Op<'_>) -> bool {
        let values =
            |op: Op<'_>| op.results().map(|result| result.id).chain(op.uses().iter().copied()).collect::<Vec<_>>();
        let is_same = |value: Value<'_>| {
            let index = value.id.index();
            value.ty() == new.body.value(value.id).ty() && self.old_names.values[index] == self.new_names.values[index]
        };
        [old, new].iter().all(|op| op.regions().len() == 0 && op.successors().len() == 0)
            && old.opaque() == new.opaque()
            && old.attrs() == new.attrs()
            && old.uses() == new.uses()
            && values(old).into_iter().all(|id| is_same(old.body.value(id)))
    }

    /// The text of an op in a new place, from its first character. `indent` is that of the op.
    fn rendered(&self, op: Op<'_>, indent: &Indent) -> String {
        let Some(old) = self.earlier(op) else { return self.with_own_comments(op, self.printed(op, indent), indent) };
        let extent = self.layout.with_comments(old.range() + self.base);
        let old_indent = indent.at(self.layout.indent_before(extent.start()));
        let mut edits = Vec::new();
        self.edit_op(old, op, &old_indent, &mut edits);
        self.layout.moved(extent, edits, &old_indent.own, &indent.own)
    }

    fn printed(&self, op: Op<'_>, indent: &Indent) -> String {
        if let Some(inner) = op.inner() {
            return self.inside(None, &inner.body, inner.offset).printed(inner.body.root(), indent);
        }
        let header = self.header(op, &self.new_names, false);
        let mut text = String::new();
        for (n, piece) in pieces(op, &header, &self.new_names).iter().enumerate() {
            let piece = if op.is(Traits::CONSTANT) { &with_short_floats(piece) } else { piece };
            text += &self.layout.indented(piece, &indent.own);
            if let Some(&(region, may_label)) = header.regions.get(n) {
                text += &self.printed_region(op.body.region(region), may_label, indent);
            }
        }
        if let Some(location) = op.location() {
            text += &format!(" {}", self.aliases.location_text(location));
        }
        text
    }
}

/// An op's text before, between and after its regions.
fn pieces(op: Op<'_>, header: &Header, names: &NewNames) -> Vec<String> {
    let mut pieces = header.pieces.clone();
    pieces[0].insert_str(0, &(names.definition(op) + &header.name));
    pieces
}

/// Turns the printer's `5.000000e-01` into `0.5`. MLIR reads either as an `f64` first, so the value is the same.
fn with_short_floats(printed: &str) -> String {
    let shortened = |text: &str| {
        let value: f64 = text.parse().ok().filter(|_| text.contains('e'))?;
        Some(format!("{value:?}")).filter(|short| short.contains('.') && !short.contains('e'))
    };
    let edits = tokens(printed).filter(|&(kind, _)| kind == SyntaxKind::Float);
    let edits = edits.filter_map(|(_, range)| Some(TextEdit { range, text: shortened(&printed[range])? }));
    TextEdit::apply(printed, &edits.collect::<Vec<_>>())
}
