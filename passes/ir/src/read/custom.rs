//! Reads an op in custom form, by following the template of its shape.

use smol_str::SmolStr;
use spirl_syntax::{SyntaxKind, TextRange};

use super::codes::{INVALID_ATTRIBUTE, SYNTAX};
use super::cursor::{Cursor, Read, Term};
use super::keywords::{flag_list, position_among};
use super::literals::{integer, symbol, within};
use super::reader::{Draft, Reader, Use};
use super::regions::expect_region;
use crate::attrs::Elements;
use crate::enums::{EnumKind, EnumStyle};
use crate::ops::form::{Piece, Special, Style};
use crate::ops::{AttrKind, Count, Family, Role, Signature, Slot, Tie};
use crate::types::{IntType, Interned, Signedness};
use crate::{Attr, Diagnostic, OpKind, Place, Type, keys};

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn form(&mut self, c: &mut Cursor<'a>, form: &[Piece], draft: &mut Draft<'a>) -> Read<()> {
        let signature = draft.kind.def().signature();
        if signature.is_segmented {
            draft.rare().segments = vec![0; signature.with_role(Role::Operand).count()].into();
        }
        self.pieces(c, form, signature, draft)
    }

    pub(super) fn custom(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let signature = draft.kind.def().signature();
        if draft.kind == OpKind::UbPoison {
            self.poison_value(c, draft)?;
        }
        self.any_form(c, draft)?;
        for slot in &signature.slots {
            complete(slot, signature, draft);
        }
        match draft.kind {
            OpKind::Variable => {
                let class = draft.results[0].as_pointer().map_or(crate::enums::StorageClass::Function, |p| p.class);
                draft.attrs.set(SmolStr::new_static(keys::STORAGE_CLASS), Attr::of_enum(class));
            }
            // Its token is written first.
            OpKind::GpuAlloc => draft.results.reverse(),
            OpKind::FuncCallIndirect => self.spread_callee_type(draft)?,
            OpKind::MemRefDistinct => draft.results.extend(draft.operands.iter().map(|memref| memref.ty.clone())),
            OpKind::ScfWhile => {
                for (each, first) in draft.arguments.iter_mut().zip(&draft.operands) {
                    each.ty = first.ty.clone();
                }
            }
            kind if kind.def().family == Family::Vector => self.complete_vector(draft)?,
            _ => {}
        }
        // A function that is only declared still has a region, with no block.
        if draft.regions.is_empty() && draft.kind.def().traits.contains(crate::ops::Traits::FUNCTION) {
            let region = self.push_region(draft.id, TextRange::empty(c.peek().range.start()));
            draft.rare().regions.push(region);
        }
        Ok(())
    }

    /// The `<#ub.poison>` after the dictionary. No form has it, as the default is never printed.
    fn poison_value(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        if c.at(SyntaxKind::Braced) && c.nth(1).kind == SyntaxKind::Angled {
            self.dict(c, draft)?;
        }
        if c.at(SyntaxKind::Angled) {
            let inside = &mut within(c.bump())?;
            draft.attrs.set(keys::VALUE, self.literals.attr(inside)?);
            inside.expect_text(">")?;
        }
        Ok(())
    }

    fn pieces(
        &mut self,
        c: &mut Cursor<'a>,
        pieces: &[Piece],
        signature: &Signature,
        draft: &mut Draft<'a>,
    ) -> Read<()> {
        for piece in pieces {
            match piece {
                Piece::Blank(_) => {}
                Piece::Token(text) => c.expect_text(text)?,
                Piece::Slot(index, style) if signature.is_segmented => {
                    self.segmented_slot(c, &signature.slots[*index], *style, draft)?
                }
                Piece::Slot(index, style) => self.slot(c, &signature.slots[*index], *style, draft)?,
                Piece::Attrs if matches!(c.peek().kind, SyntaxKind::Braced | SyntaxKind::Region) => {
                    self.dict(c, draft)?
                }
                Piece::KeywordAttrs if c.eat_text("attributes") => self.dict(c, draft)?,
                Piece::Group(group) if starts_group(c, group, signature) => self.pieces(c, group, signature, draft)?,
                Piece::Special(special) => self.special(c, *special, draft)?,
                Piece::Group(group) => check_skipped_types(c, group, signature, draft)?,
                Piece::Attrs | Piece::KeywordAttrs => {}
            }
        }
        Ok(())
    }

    pub(super) fn dict(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        draft.dictionary = Some(c.peek().range);
        let mut entries = self.literals.entries(c)?;
        self.update_entries(draft.kind, &mut entries);
        self.add_attrs(entries, draft)
    }

    pub(super) fn add_attrs(&mut self, entries: Vec<(SmolStr, Attr, TextRange)>, draft: &mut Draft<'a>) -> Read<()> {
        for (name, _, range) in &entries {
            if draft.attrs.get(name).is_some() {
                return Err(Box::new(Diagnostic::error(INVALID_ATTRIBUTE, *range, format!("`{name}` is given twice"))));
            }
            self.mark(Place::attr(name), *range);
        }
        let earlier = draft.attrs.iter().map(|(name, value)| (name.clone(), value.clone()));
        draft.attrs = earlier.chain(entries.into_iter().map(|(name, value, _)| (name, value))).collect();
        Ok(())
    }

    #[inline]
    fn slot(&mut self, c: &mut Cursor<'a>, slot: &Slot, style: Style, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        match (slot.role, style) {
            (Role::Operand, Style::Plain) if slot.count == Count::Many => {
                if slot.name == "indices" && c.at(SyntaxKind::RBracket) {
                    return Err(c.expected("at least one index"));
                }
                self.operand_list(c, draft)?;
            }
            (Role::Operand, Style::Plain) => {
                let Use { text, range, .. } = Use::read(c)?;
                self.mark(Place::Operand(slot.first as u32), range);
                let operand = operand_at(draft, slot.first);
                (operand.text, operand.range) = (text, range);
            }
            (Role::Operand, Style::Class) => {
                let class = self.literals.enumerant(c, EnumKind::StorageClass, EnumStyle::Quoted)?;
                self.mark(Place::OperandClass(slot.first as u32), c.since(start));
                operand_at(draft, slot.first).class = class.get();
            }
            (Role::Operand, _) if slot.count == Count::One => {
                draft.operands[slot.first].ty = self.marked_type(c, Place::OperandType(slot.first as u32))?;
                // MLIR reads a list of types for the two factors, and ignores any more.
                while draft.kind == OpKind::VecContract && slot.first == 1 && c.eat(SyntaxKind::Comma) {
                    self.literals.ty(c)?;
                }
            }
            (Role::Operand, _) => self.operand_types(c, slot.first, draft)?,
            (Role::Result, _) => loop {
                let ty = self.marked_type(c, Place::ResultType(draft.results.len() as u32))?;
                draft.results.push(ty);
                if slot.count != Count::Many || !c.eat(SyntaxKind::Comma) {
                    break;
                }
            },
            (Role::Attr(kind) | Role::Annotation(kind), _) => {
                let value = match style {
                    Style::Bespoke => self.bespoke(c, slot.name, draft)?,
                    Style::Mixed => self.mixed_list(c, draft)?,
                    _ if draft.kind == OpKind::MemRefAtomic => self.atomic_kind(c)?,
                    _ => self.attr_slot(c, kind, style)?,
                };
                self.mark(Place::attr(slot.name), c.since(start));
                draft.attrs.set(SmolStr::new_static(slot.name), value);
            }
            (Role::Successor, _) => self.successor(c, draft)?,
            (Role::Region, _) => draft.regions.push(expect_region(c)?),
        }
        Ok(())
    }

    /// [`slot`](Self::slot), where the position of an operand depends on how many came before.
    fn segmented_slot(&mut self, c: &mut Cursor<'a>, slot: &Slot, style: Style, draft: &mut Draft<'a>) -> Read<()> {
        let before = draft.operands.len();
        let filled = match (slot.role, style) {
            (Role::Operand, Style::Plain) if slot.count == Count::Many => {
                self.operand_list(c, draft).map(|()| Some(slot))?
            }
            (Role::Operand, Style::Plain) => self.next_operand(c, draft).map(|()| Some(slot))?,
            (Role::Operand, _) => {
                for (n, position) in slot.span_in(draft.segments(), before).enumerate() {
                    if n > 0 {
                        c.expect_text(",")?;
                    }
                    draft.operands[position].ty = self.marked_type(c, Place::OperandType(position as u32))?;
                }
                None
            }
            _ => {
                self.slot(c, slot, style, draft)?;
                draft.kind.def().signature().dynamic_part_of(slot)
            }
        };
        let length = (draft.operands.len() - before) as u32;
        if let Some(segment) = filled.and_then(|slot| draft.rare().segments.get_mut(slot.first)) {
            *segment = length;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn marked_type(&mut self, c: &mut Cursor<'a>, place: Place) -> Read<Type> {
        let start = c.peek().range.start();
        let ty = self.literals.ty(c)?;
        self.mark(place, c.since(start));
        Ok(ty)
    }

    /// Reads one or more values, as the op's next operands.
    pub(super) fn operand_list(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        loop {
            self.next_operand(c, draft)?;
            if !c.eat(SyntaxKind::Comma) {
                return Ok(());
            }
        }
    }

    /// Reads one type for each operand from `first` on.
    fn operand_types(&mut self, c: &mut Cursor<'a>, first: usize, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        let mut next = first;
        loop {
            let ty = self.marked_type(c, Place::OperandType(next as u32))?;
            if let Some(operand) = draft.operands.get_mut(next) {
                operand.ty = ty;
            }
            next += 1;
            if !c.eat(SyntaxKind::Comma) {
                return check_type_count(draft, first, next - first, c.since(start));
            }
        }
    }

    /// Reads `^block` or `^block(%a, %b : i32, i32)`.
    pub(super) fn successor(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let name = c.expect(SyntaxKind::Caret, "a block, such as `^bb1`")?;
        let first = draft.operands.len();
        let may_be_empty = matches!(draft.kind, OpKind::BranchConditional | OpKind::CfCondBranch);
        if c.eat(SyntaxKind::LParen) && !(may_be_empty && c.eat(SyntaxKind::RParen)) {
            self.operand_list(c, draft)?;
            c.expect_text(":")?;
            self.operand_types(c, first, draft)?;
            c.expect_text(")")?;
        }
        self.add_successor(name, draft.operands.len() - first, draft);
        Ok(())
    }

    pub(super) fn add_successor(&mut self, name: Term<'a>, arguments: usize, draft: &mut Draft<'a>) {
        if let Some(block) = self.use_block(draft.id, name) {
            self.mark(Place::Successor(draft.rare().successors.len() as u32), name.range);
            draft.rare().successors.push((block, arguments as u32));
        }
    }

    fn attr_slot(&mut self, c: &mut Cursor<'a>, kind: AttrKind, style: Style) -> Read<Attr> {
        let int = |c: &mut Cursor<'a>, width| {
            Ok(Attr::Int(integer(c, IntType { width, sign: Signedness::Signless })?, Type::int(width)))
        };
        match (kind, style) {
            (AttrKind::Enum(kind), _) => {
                let style = match style {
                    Style::Quoted => EnumStyle::Quoted,
                    Style::Keyword if c.at(SyntaxKind::String) => EnumStyle::Quoted,
                    Style::Bare | Style::Keyword => EnumStyle::Bare,
                    _ => EnumStyle::Angled,
                };
                self.literals.enumerant(c, kind, style).map(Attr::Enum)
            }
            (AttrKind::Word(words), _) => Ok(Attr::Int(position_among(c, words)? as i64, Type::I64)),
            (AttrKind::Choice(_), _) if c.peek().head().starts_with('#') => self.literals.attr(c),
            (AttrKind::Choice(choice), Style::Plain) => self.literals.angled_choice(c, choice),
            (AttrKind::Choice(choice), _) => Ok(choice.attr(position_among(c, choice.words)?)),
            (AttrKind::Keyword(word), _) => c.expect_text(word).map(|()| Attr::Unit),
            (AttrKind::Flags(flags), _) => {
                // A blank may stand between the keyword and its bracket.
                if c.eat_text(flags.keyword) && c.at(SyntaxKind::Hash) {
                    return self.literals.attr(c);
                }
                flag_list(&mut within(c.bump())?, flags)
            }
            (AttrKind::Index, _) => {
                integer(c, IntType { width: 64, sign: Signedness::Signless }).map(|value| Attr::Int(value, Type::Index))
            }
            (_, Style::Bracketed) => {
                let mut numbers = Vec::new();
                c.expect_text("[")?;
                c.list("]", |c| {
                    integer(c, IntType { width: 64, sign: Signedness::Signless }).map(|n| numbers.push(n))
                })?;
                Ok(Attr::i64_array(numbers))
            }
            (AttrKind::DenseArray(width), _) => {
                let mut bits = Vec::new();
                while bits.is_empty() || c.eat(SyntaxKind::Comma) {
                    bits.push(integer(c, IntType { width, sign: Signedness::Signless })? as u64);
                }
                Ok(Attr::DenseArray(Interned::new(Elements { ty: Type::int(width), bits })))
            }
            (AttrKind::I32Tensor, _) => {
                let mut numbers = Vec::new();
                while numbers.is_empty() || c.eat(SyntaxKind::Comma) {
                    numbers.push(integer(c, IntType { width: 32, sign: Signedness::Signed })? as i32);
                }
                Ok(Attr::i32_tensor(numbers))
            }
            (AttrKind::I32 | AttrKind::Bool, Style::Int) if c.at(SyntaxKind::Hash) => self.literals.attr(c),
            (AttrKind::Bool, Style::Int) if matches!(c.peek().text, "true" | "false") => {
                Ok(Attr::bool(c.bump().text == "true"))
            }
            (AttrKind::Bool, Style::Int) => {
                Ok(Attr::bool(integer(c, IntType { width: 1, sign: Signedness::Signless })? != 0))
            }
            (_, Style::Bare) => Ok(Attr::String(c.bump().text.into())),
            (_, Style::Symbol) => symbol(c).map(Attr::String),
            (AttrKind::I64, Style::Int) if c.nth(1).text == ":" && c.nth(3).text == ")" => self.literals.attr(c),
            (AttrKind::I64, Style::Int) => int(c, 64),
            (_, Style::Int) => int(c, 32),
            (_, Style::List) => {
                let mut elements = Vec::new();
                while elements.is_empty() || c.eat(SyntaxKind::Comma) {
                    let start = c.peek().range.start();
                    elements.push(if kind == AttrKind::SymbolArray { Attr::Symbol(symbol(c)?) } else { int(c, 32)? });
                    self.mark(Place::Element, c.since(start));
                }
                Ok(Attr::array(elements))
            }
            (AttrKind::Symbol, _) => symbol(c).map(Attr::Symbol),
            (AttrKind::Type(_), _) => self.literals.ty(c).map(Attr::Type),
            _ => self.literals.attr(c),
        }
    }

    /// Gives the arguments and results of an indirect call the types in its callee's.
    fn spread_callee_type(&mut self, draft: &mut Draft<'a>) -> Read<()> {
        let Type::Function(function) = draft.operands[0].ty.clone() else { return Ok(()) };
        check_type_count(draft, 1, function.inputs.len(), draft.operands[0].range)?;
        for (operand, ty) in draft.operands[1..].iter_mut().zip(&function.inputs) {
            operand.ty = ty.clone();
        }
        draft.results.extend(function.results.iter().cloned());
        Ok(())
    }
}

/// A form may give its operands out of order.
#[inline]
fn operand_at<'d, 'a>(draft: &'d mut Draft<'a>, index: usize) -> &'d mut Use<'a> {
    while draft.operands.len() <= index {
        draft.operands.push(Use { text: "%", range: TextRange::default(), ty: Type::Unknown, class: None });
    }
    &mut draft.operands[index]
}

/// Checks that `types` types, written at `range`, are one for each operand from `first` on.
#[inline]
pub(super) fn check_type_count(draft: &Draft<'_>, first: usize, types: usize, range: TextRange) -> Read<()> {
    let values = draft.operands.len().saturating_sub(first);
    if values == types {
        return Ok(());
    }
    let counts = |noun: &str| format!("{values} {noun} but {types} {}", if types == 1 { "type" } else { "types" });
    let message = match draft.kind {
        kind if first > 0 && kind.first_index().is_some() => format!(
            "'{}' op indices types' count must be equal to indices info count: it has {}",
            draft.kind.def().name,
            counts(if values == 1 { "index" } else { "indices" })
        ),
        _ => {
            format!("each value needs one type, and here are {}", counts(if values == 1 { "value" } else { "values" }))
        }
    };
    Err(Box::new(Diagnostic::error(SYNTAX, range, message)))
}

/// A group that is left out cannot hold the types of operands that are there.
fn check_skipped_types(c: &Cursor<'_>, group: &[Piece], signature: &Signature, draft: &Draft<'_>) -> Read<()> {
    group.iter().try_for_each(|piece| match *piece {
        Piece::Slot(index, Style::Type) if signature.slots[index].role == Role::Operand => {
            let span = signature.slots[index].span_in(draft.segments(), draft.operands.len());
            if span.is_empty() { Ok(()) } else { check_type_count(draft, span.start, 0, c.peek().range) }
        }
        _ => Ok(()),
    })
}

fn starts_group(c: &Cursor<'_>, group: &[Piece], signature: &Signature) -> bool {
    let mut ahead = 0;
    for piece in group {
        let next = c.nth(ahead);
        match piece {
            // A keyword, or a bracket that nothing else opens, settles it. A comma does not.
            Piece::Token(text) if next.text != *text => return false,
            Piece::Token(",") => ahead += 1,
            Piece::Token(_) => return true,
            Piece::Slot(index, style) => return starts_slot(next, &signature.slots[*index], *style),
            _ => {}
        }
    }
    true
}

fn starts_slot(next: Term<'_>, slot: &Slot, style: Style) -> bool {
    match (slot.role, style) {
        // A number here is a slip, which is best reported as a missing value.
        (Role::Operand, Style::Plain) if slot.name == "indices" && next.kind == SyntaxKind::Int => true,
        (Role::Operand, Style::Plain) => next.kind == SyntaxKind::Value,
        (Role::Region, _) => matches!(next.kind, SyntaxKind::Region | SyntaxKind::Braced | SyntaxKind::TooDeep),
        (Role::Attr(AttrKind::Enum(_)), _) => matches!(next.kind, SyntaxKind::Angled | SyntaxKind::Hash),
        (Role::Attr(AttrKind::Choice(choice)), _) => choice.words.contains(&next.text.trim_matches('"')),
        (Role::Attr(AttrKind::Flags(flags)), _) => next.head() == flags.keyword,
        (Role::Attr(AttrKind::Keyword(word)), _) => next.text == word,
        (Role::Attr(AttrKind::Array), _) => next.kind == SyntaxKind::LBracket,
        (Role::Attr(AttrKind::String), Style::Plain) => next.kind == SyntaxKind::String,
        (_, Style::Bare) => matches!(next.text, "public" | "private" | "nested"),
        (_, Style::Symbol) => next.kind == SyntaxKind::Symbol,
        _ => next.kind != SyntaxKind::RParen,
    }
}

/// Fills in what the form leaves out of one slot: a default, or a type that follows from another.
#[inline]
fn complete(slot: &Slot, signature: &Signature, draft: &mut Draft<'_>) {
    let position = |slot: &Slot| slot.span_in(draft.segments(), draft.operands.len()).next();
    let is_missing = match slot.role {
        Role::Operand => {
            slot.count != Count::Many && position(slot).is_some_and(|at| draft.operands[at].ty.is_unknown())
        }
        Role::Result => slot.count == Count::One && draft.results.len() == slot.first,
        Role::Attr(kind) if slot.count == Count::Defaulted && draft.attrs.get(slot.name).is_none() => {
            draft.attrs.set(SmolStr::new_static(slot.name), kind.default());
            return;
        }
        _ => false,
    };
    if !is_missing {
        return;
    }
    let tied = slot.tie.and_then(|(tie, other)| {
        let other = &signature.slots[other];
        let other =
            if other.role == Role::Result { draft.results.first()? } else { &draft.operands[position(other)?].ty };
        match tie {
            // The form gave the other pointer's pointee, not its type.
            Tie::SamePointee => Some(other.clone()),
            // A stand-in lets the verifier get as far as the index that is wrong.
            Tie::Indexed => tie.apply(other, &draft.attrs).or_else(|| Some(other.clone())),
            _ => tie.apply(other, &draft.attrs),
        }
    });
    let ty = tied.or_else(|| draft.kind.def().class_of(slot).only_type()).unwrap_or(Type::Unknown);
    if slot.role == Role::Result {
        // A functional type that gives no result leaves nothing out.
        if !ty.is_unknown() || !signature.form.contains(&Piece::Special(Special::Types)) {
            draft.results.push(ty);
        }
    } else if let Some(at) = position(slot) {
        draft.operands[at].ty = ty;
    }
}
