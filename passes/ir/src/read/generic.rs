//! Reads an op in generic form: `"name"(%a) [^b] <{properties}> ({regions}) {attributes} : (i32) -> ()`.

use spirl_syntax::SyntaxKind;

use super::codes::INVALID_ATTRIBUTE;
use super::cursor::{Cursor, Read, Term};
use super::reader::{Draft, Reader};
use super::regions::expect_region;
use super::releases::Written;
use crate::ops::{Family, Traits};
use crate::release::attributes::{KERNEL_PROPERTY, OLD_SEGMENTS, SEGMENTS};
use crate::types::Interned;
use crate::{Attr, Diagnostic, OpKind, Opaque, OpaqueForm, Type, keys};

/// The attributes that only say which operands belong to which slot or successor.
const SEGMENT_KEYS: [&str; 3] = [SEGMENTS, OLD_SEGMENTS, "case_operand_segments"];

impl<'a> Reader<'a> {
    pub(super) fn generic(&mut self, c: &mut Cursor<'a>, name: Term<'a>, draft: &mut Draft<'a>) -> Read<()> {
        c.expect_text("(")?;
        if !c.eat(SyntaxKind::RParen) {
            self.operand_list(c, draft)?;
            c.expect_text(")")?;
        }
        if c.eat(SyntaxKind::LBracket) {
            c.list("]", |c| c.expect(SyntaxKind::Caret, "a block").map(|block| self.add_successor(block, 0, draft)))?;
        }
        let start = c.since(0.into()).end();
        let properties = if c.at(SyntaxKind::Angled) { self.properties(c, draft)? } else { None };
        let properties_range = c.since(start);
        if draft.kind == OpKind::Opaque {
            let opaque = Opaque { name: name.text.trim_matches('"').into(), form: OpaqueForm::Generic { properties } };
            draft.rare().opaque = Some(Box::new(opaque));
        }
        if c.eat(SyntaxKind::LParen) {
            c.list(")", |c| expect_region(c).map(|region| draft.regions.push(region)))?;
        }
        let start = c.since(0.into()).end();
        if matches!(c.peek().kind, SyntaxKind::Braced | SyntaxKind::Region) {
            self.dict(c, draft)?;
        }
        draft.generic = Some(Written::Generic { properties: properties_range, dictionary: c.since(start) });
        self.note_generic(draft);
        c.expect_text(":")?;
        self.functional_type(c, draft)?;
        self.update_affine(draft);
        share_out_operands(draft).ok_or_else(|| {
            let message = "the op's segment sizes do not account for its operands and successors";
            Box::new(Diagnostic::error(INVALID_ATTRIBUTE, name.range, message))
        })?;
        if draft.kind.def().family == Family::Vector { self.complete_vector(draft) } else { Ok(()) }
    }

    /// An op with a row keeps its properties among its attributes. An opaque op's are returned.
    fn properties(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<Option<Attr>> {
        let term = c.peek();
        if draft.kind == OpKind::Opaque && Cursor::inside(term).nth(1).text != "{" {
            let mut inside = Cursor::inside(c.bump());
            inside.expect_text("<")?;
            let properties = self.literals.attr(&mut inside)?;
            return inside.expect_text(">").map(|()| Some(properties));
        }
        let mut entries = self.literals.entries(c)?;
        if draft.kind == OpKind::Opaque {
            let entries = entries.into_iter().map(|(name, value, _)| (name, value));
            return Ok(Some(Attr::Dict(Interned::new(entries.collect()))));
        }
        if draft.kind == OpKind::GpuFunc
            && let Some((name, ..)) = entries.iter_mut().find(|(name, ..)| name == KERNEL_PROPERTY)
        {
            *name = keys::GPU_KERNEL.into();
        }
        self.update_entries(draft.kind, &mut entries);
        let signature = draft.kind.def().signature();
        let is_known = |name: &str| signature.is_property(name) || SEGMENT_KEYS.contains(&name);
        // A property that the row of another dialect's op lacks may well be one that the op has.
        if signature.slots.iter().all(|slot| slot.attr_kind().is_none())
            || draft.kind.def().traits.contains(Traits::FOREIGN) && !entries.iter().all(|(name, ..)| is_known(name))
        {
            draft.exceeds_row = true;
            return Err(Box::new(Diagnostic::error(INVALID_ATTRIBUTE, term.range, "this op has no properties")));
        }
        // MLIR drops the properties that an op does not have.
        entries.retain(|(name, ..)| is_known(name));
        self.add_attrs(entries, draft).map(|()| None)
    }
}

/// Gives each slot its operands, and each successor its arguments. `None` if the segment sizes do not add up.
fn share_out_operands(draft: &mut Draft<'_>) -> Option<()> {
    let signature = draft.kind.def().signature();
    if signature.is_segmented && !signature.has_segment_sizes() {
        draft.rare().segments = signature.implied_segments(draft.operands.len())?.into();
        return Some(());
    }
    // How many segments a launch writes depends on its release.
    if signature.is_segmented && !draft.kind.is_launch() {
        let sizes = draft.attrs.remove(SEGMENT_KEYS[0]).or_else(|| draft.attrs.remove(SEGMENT_KEYS[1]))?;
        draft.rare().segments = signature.segments_from(&sizes, draft.operands.len())?.into();
        return Some(());
    }
    let total = draft.operands.len() as u64;
    let is_switch = matches!(draft.kind, OpKind::Switch | OpKind::CfSwitch);
    let mut sizes = |key: &str| match draft.attrs.remove(key)? {
        Attr::DenseArray(sizes) if sizes.ty == Type::I32 && sizes.bits.iter().all(|&size| size <= total) => {
            Some(sizes.bits.clone())
        }
        _ => None,
    };
    let mut segments = || sizes(SEGMENT_KEYS[0]).or_else(|| sizes(SEGMENT_KEYS[1]));
    let counts = match draft.kind {
        OpKind::Branch | OpKind::CfBranch => vec![total],
        OpKind::BranchConditional | OpKind::Switch | OpKind::CfCondBranch | OpKind::CfSwitch => {
            let [1, first, rest] = segments()?[..] else { return None };
            let others = if is_switch { sizes(SEGMENT_KEYS[2])? } else { vec![rest] };
            if 1 + first + rest != total || others.iter().sum::<u64>() != rest {
                return None;
            }
            std::iter::once(first).chain(others).collect()
        }
        _ => return Some(()),
    };
    let successors = &mut draft.rare().successors;
    for ((_, arguments), &count) in successors.iter_mut().zip(&counts) {
        *arguments = count as u32;
    }
    (!is_switch || successors.len() == counts.len()).then_some(())
}
