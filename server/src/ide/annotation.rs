//! The types after an op's colon, worked out from its values and symbols, so that nobody has to type them.

use spirl_ir::ops::form::{Piece, Special, Style};
use spirl_ir::ops::{Count, Family, Role, Slot, Tie};
use spirl_ir::{Op, OpKind, Origin, Place, Type, type_at};
use spirl_syntax::{SyntaxElement, SyntaxKind, TextRange};

use super::Snapshot;
use super::locate::PlacedOp;
use super::names::{aliases, defined_in, tables};
use super::outline::symbol_type;

/// Each alias that is tried costs a reading of them all.
const MOST_ALIASES: usize = 32;

#[derive(Default)]
pub(super) struct Annotation {
    /// As far as the first type that only the author knows, such as the result of a cast.
    pub(super) text: String,
    /// The types in `text`.
    pub(super) types: Vec<String>,
    pub(super) is_whole: bool,
}

/// For the last op of `path`, if that could not be read. Only then are its values in the order of the text.
pub(super) fn infer(snapshot: &Snapshot, path: &[PlacedOp<'_>]) -> Option<Annotation> {
    let placed = *path.last().filter(|placed| placed.op.is_broken())?;
    let template = snapshot.template(placed.op.kind());
    let colon = template.iter().position(|piece| *piece == Piece::Token(":"))?;
    let mut inference = Inference { snapshot, path, placed, operands: Vec::new(), found: Annotation::default() };
    let mut values = placed.op.operands().map(|value| value.ty().clone());
    inference.assign(&template[..colon], &mut values)?;
    if values.next().is_some() {
        return None;
    }
    let is_whole = inference.write(&template[colon + 1..]).is_some();
    let Annotation { text, types, .. } = inference.found;
    (!types.is_empty()).then(|| Annotation { text: text.trim_start().to_owned(), types, is_whole })
}

/// The op's colon, and the terms after it that an [`Annotation`] would replace.
pub(super) fn written(snapshot: &Snapshot, placed: PlacedOp<'_>) -> Option<(TextRange, Vec<SyntaxElement>)> {
    let node = snapshot.token_before(placed.range_of(Place::Name).end())?.parent()?;
    let terms = node.children_with_tokens().filter(|term| !term.kind().is_trivia());
    let mut terms = terms.skip_while(|term| term.kind() != SyntaxKind::OpName);
    let mut depth = 0;
    let colon = terms.find(|term| {
        depth += i32::from(matches!(term.kind(), SyntaxKind::LParen | SyntaxKind::LBracket));
        depth -= i32::from(matches!(term.kind(), SyntaxKind::RParen | SyntaxKind::RBracket));
        depth == 0 && term.kind() == SyntaxKind::Colon
    })?;
    let ends = |term: &SyntaxElement| {
        matches!(term.kind(), SyntaxKind::Braced | SyntaxKind::Region)
            || term.as_token().is_some_and(|token| token.text() == "loc")
    };
    Some((colon.text_range(), terms.take_while(|term| !ends(term)).collect()))
}

/// What an access chain gives. `None` if its values are wrong or unknown.
pub(super) fn chain_result(op: Op<'_>) -> Option<Type> {
    if op.uses().len() < 2 || op.operands().any(|value| value.ty().is_unknown() || value.origin() == Origin::Undefined)
    {
        return None;
    }
    let pointer = op.operand(0).ty().as_pointer()?;
    let mut steps = op.operands().skip(op.kind().first_index()?);
    let pointee = steps.try_fold(pointer.pointee.clone(), |ty, index| match ty.as_struct() {
        Some(_) => ty.member(usize::try_from(index.constant()?.as_int()?).ok()?),
        None => ty.member(0),
    })?;
    Some(Type::pointer(pointee, pointer.class))
}

impl Snapshot {
    /// A type as the author would write it in `user`: by its alias, if it has one and is more than a word.
    pub(super) fn spelled_in(&self, ty: &Type, user: PlacedOp<'_>) -> String {
        let start = user.range().start();
        let token = self.token_at(start).filter(|_| !ty.is_scalar());
        let above = token.iter().flat_map(aliases).take_while(|name| name.text_range().start() < start);
        let mut names = above.filter(|name| name.kind() == SyntaxKind::Bang).take(MOST_ALIASES);
        let alias = names.find(|name| type_at(name).is_some_and(|(meaning, _)| meaning == *ty));
        alias.map_or_else(|| self.spelled(ty), |name| name.text().to_owned())
    }
}

struct Inference<'a> {
    snapshot: &'a Snapshot,
    path: &'a [PlacedOp<'a>],
    placed: PlacedOp<'a>,
    /// The index of each value's slot, and its type.
    operands: Vec<(usize, Type)>,
    found: Annotation,
}

impl Inference<'_> {
    fn slots(&self) -> &'static [Slot] {
        &self.placed.op.def().signature().slots
    }

    fn types_in(&self, slot: usize) -> Vec<Type> {
        self.operands.iter().filter(|(each, _)| *each == slot).map(|(_, ty)| ty.clone()).collect()
    }

    /// Deals the values out to the slots. `None` if there are too few.
    fn assign(&mut self, pieces: &[Piece], values: &mut impl Iterator<Item = Type>) -> Option<()> {
        for piece in pieces {
            match *piece {
                Piece::Slot(index, Style::Plain) if self.slots()[index].role == Role::Operand => {
                    match self.slots()[index].count {
                        Count::One => self.operands.push((index, values.next()?)),
                        Count::Many => self.operands.extend(values.map(|ty| (index, ty))),
                        _ => self.operands.extend(values.next().map(|ty| (index, ty))),
                    }
                }
                Piece::Group(ref group) => self.assign(group, values)?,
                _ => {}
            }
        }
        Some(())
    }

    /// `None` at the first thing that is not known.
    fn write(&mut self, pieces: &[Piece]) -> Option<()> {
        for piece in pieces {
            match *piece {
                Piece::Blank(text) | Piece::Token(text) => self.found.text += text,
                Piece::Slot(index, Style::Type) if self.slots()[index].role == Role::Result => {
                    self.list(&[self.result(index)?])?
                }
                Piece::Slot(index, Style::Type) => self.list(&self.types_in(index))?,
                Piece::Slot(index, Style::Pointee) => {
                    self.list(&[self.types_in(index).first()?.as_pointer()?.pointee.clone()])?
                }
                Piece::Group(ref group) => {
                    let is_filled =
                        |piece: &_| matches!(*piece, Piece::Slot(index, _) if !self.types_in(index).is_empty());
                    if group.iter().any(is_filled) {
                        self.write(group)?;
                    }
                }
                Piece::Special(Special::Types) => self.call()?,
                Piece::Attrs | Piece::KeywordAttrs | Piece::Special(Special::Properties | Special::BareProperties) => {}
                _ => return None,
            }
        }
        Some(())
    }

    fn call(&mut self) -> Option<()> {
        let callee = self.type_of_symbol()?;
        let callee = callee.as_function()?;
        self.found.text += "(";
        self.list(&callee.inputs)?;
        let (open, close) = if callee.results.len() == 1 { (") -> ", "") } else { (") -> (", ")") };
        self.found.text += open;
        self.list(&callee.results)?;
        self.found.text += close;
        Some(())
    }

    fn list(&mut self, types: &[Type]) -> Option<()> {
        for (n, ty) in types.iter().enumerate() {
            let text = (!ty.is_unknown()).then(|| self.snapshot.spelled_in(ty, self.placed))?;
            self.found.text.extend([if n == 0 { "" } else { ", " }, &text]);
            self.found.types.push(text);
        }
        Some(())
    }

    fn result(&self, index: usize) -> Option<Type> {
        let op = self.placed.op;
        let slot = &self.slots()[index];
        let from_own_tie = || {
            let (tie, other) = slot.tie?;
            tie.apply(self.types_in(other).first()?, op.attrs())
        };
        let from_operand = |(operand, ty): &(usize, Type)| match self.slots()[*operand].tie? {
            (Tie::Same, other) if other == index => Some(ty.clone()),
            (Tie::PointerTo, other) if other == index => Some(ty.as_pointer()?.pointee.clone()),
            _ => None,
        };
        match op.kind() {
            _ if op.family() == Family::AccessChain => chain_result(op),
            OpKind::AddressOf | OpKind::ReferenceOf | OpKind::FuncConstant => self.type_of_symbol(),
            _ => from_own_tie()
                .or_else(|| self.operands.iter().find_map(from_operand))
                .or_else(|| op.def().class_of(slot).only_type()),
        }
    }

    fn type_of_symbol(&self) -> Option<Type> {
        let name = self.slots().iter().find_map(|slot| self.placed.op.attr(slot.name)?.as_symbol())?;
        symbol_type(tables(self.path).into_iter().find_map(|table| defined_in(table, name))?.op)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    /// The types for `op`, which end in `…` if they are not whole.
    fn inferred(op: &str) -> Option<String> {
        let Fixture { snapshot, cursor, .. } = Fixture::new(&format!(
            "!row = !spirv.ptr<!spirv.array<4 x f32>, Private>\nspirv.GlobalVariable @g : !row\n\
             spirv.func @f(%row: !row, %i: i32, %x: f32, %v: vector<2xf32>) \"None\" {{\n%0 = $0spirv.{op}\n}}"
        ));
        let found = infer(&snapshot, &snapshot.ops_at(cursor))?;
        Some(found.text + if found.is_whole { "" } else { "…" })
    }

    #[test]
    fn types_follow_from_values_and_symbols() {
        for (op, expected) in [
            ("IAdd %i, %i", "i32"),
            ("VectorInsertDynamic %x, %v[%i]", "vector<2xf32>, i32"),
            ("Dot %v, %v", "vector<2xf32> -> f32"),
            ("Load \"Private\" %row", "!spirv.array<4 x f32>"),
            ("mlir.addressof @g", "!row"),
            ("AccessChain %row[%i]", "!row, i32 -> !spirv.ptr<f32, Private>"),
            ("FunctionCall @f(%row, %i, %x, %v)", "(!row, i32, f32, vector<2xf32>) -> ()"),
            ("GroupNonUniformIAdd <Subgroup> <Reduce> %i", "i32 -> …"),
            ("ConvertSToF %i", "i32 to …"),
        ] {
            assert_eq!(inferred(op).as_deref(), Some(expected), "{op}");
        }
    }

    #[test]
    fn nothing_follows_from_the_wrong_values() {
        for op in ["IAdd %i", "IAdd %i, %i, %i", "Not %unknown", "Undef", "mlir.addressof @h"] {
            assert_eq!(inferred(op), None, "{op}");
        }
    }
}
