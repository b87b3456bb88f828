//! Reads the pieces of custom forms that a template cannot describe.

use smol_str::SmolStr;
use spirl_syntax::{SyntaxKind, TextRange};

use super::codes::{INVALID_ATTRIBUTE, INVALID_TYPE, SYNTAX};
use super::cursor::{Cursor, Read};
use super::custom::check_type_count;
use super::literals::{fail, integer, within};
use super::names::Named;
use super::reader::{Draft, DraftArgument, Reader, value_name};
use crate::attrs::Elements;
use crate::ops::Traits;
use crate::ops::form::Special;
use crate::types::{IntType, Interned, Signedness};
use crate::{Attr, Attrs, Diagnostic, OpKind, Place, Type, keys};

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn special(&mut self, c: &mut Cursor<'a>, special: Special, draft: &mut Draft<'a>) -> Read<()> {
        match special {
            Special::Types => self.functional_type(c, draft),
            Special::Signature => self.signature(c, draft),
            Special::Cases => self.cases(c, draft),
            Special::Constant => self.constant(c, draft),
            Special::Wrapped => self.wrapped(c, draft),
            Special::Selected => self.selected(c, draft),
            Special::Induction => self.induction(c, draft),
            Special::Iteration => self.iteration(c, draft),
            Special::Carried => self.carried(c, draft),
            Special::Loop(clause) => self.loop_clause(c, clause, draft),
            Special::Yields | Special::Outcome => self.yields(c, draft),
            Special::Contraction => self.contraction(c, draft),
            Special::Attributions => self.attributions(c, draft),
            Special::Properties => self.property_list(c, draft),
            Special::BareProperties => self.bare_properties(c, draft),
            Special::Instruction => self.instruction(c, draft),
            Special::Typing => self.typing(c, draft),
            Special::Handler => self.handler(c, draft),
            Special::InlineLaunch => self.inline_launch(c, draft),
            Special::Async => self.asynchrony(c, draft),
            Special::Fences => self.fences(c, draft),
            Special::Launch => self.launch(c, draft),
        }
    }

    /// Reads `<a = 1, b>` or `<{a = 1, b}>`, if it is there.
    fn property_list(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let term = c.peek();
        if term.kind != SyntaxKind::Angled || term.head() != "<" {
            return Ok(());
        }
        let mut entries = Vec::new();
        if Cursor::inside(term).nth(1).text.starts_with('{') {
            entries = self.literals.entries(c)?;
        } else {
            within(c.bump())?.list(">", |c| self.literals.entry(c).map(|entry| entries.push(entry)))?;
        }
        let signature = draft.kind.def().signature();
        for entry in entries {
            if signature.unplaced_attrs().all(|slot| slot.name != entry.0) {
                return fail(INVALID_ATTRIBUTE, entry.2, format!("this op has no property `{}` to list here", entry.0));
            }
            self.add_attrs(vec![entry], draft)?;
        }
        Ok(())
    }

    fn bare_properties(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let signature = draft.kind.def().signature();
        while signature.unplaced_attrs().any(|slot| slot.name == c.peek().text) {
            let entry = self.literals.entry(c)?;
            self.add_attrs(vec![entry], draft)?;
            if !c.eat(SyntaxKind::Comma) {
                break;
            }
        }
        Ok(())
    }

    /// Reads `(i32, i32) -> i32`, the types of all operands and results.
    pub(super) fn functional_type(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        let mut inputs = Vec::new();
        if c.at(SyntaxKind::Bang) {
            let Type::Function(function) = self.literals.ty(c)? else {
                return Err(Box::new(Diagnostic::error(INVALID_TYPE, c.since(start), "expected a function type")));
            };
            inputs.clone_from(&function.inputs);
            draft.results.extend(function.results.iter().cloned());
        } else {
            c.expect_text("(")?;
            c.list(")", |c| self.marked_type(c, Place::OperandType(inputs.len() as u32)).map(|ty| inputs.push(ty)))?;
            c.expect_text("->")?;
            self.result_types(c, draft)?;
        }
        check_type_count(draft, 0, inputs.len(), c.since(start))?;
        for (operand, ty) in draft.operands.iter_mut().zip(inputs) {
            operand.ty = ty;
        }
        Ok(())
    }

    /// Reads `i32` or `(i32, f32)`.
    pub(super) fn result_types(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let is_list = c.eat(SyntaxKind::LParen);
        let mut result = |c: &mut Cursor<'a>| {
            self.marked_type(c, Place::ResultType(draft.results.len() as u32)).map(|ty| draft.results.push(ty))
        };
        if is_list { c.list(")", result) } else { result(c) }
    }

    fn signature(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        let mut inputs = Vec::new();
        let mut results = Vec::new();
        c.expect_text("(")?;
        let is_named = c.at(SyntaxKind::Value);
        c.list(")", |c| {
            let name = is_named.then(|| value_name(c)).transpose()?;
            if is_named {
                c.expect_text(":")?;
            }
            let (ty, attrs) = self.type_with_attrs(c, Place::InputType(inputs.len() as u32))?;
            let location = self.literals.location(c)?;
            draft.arguments.extend(name.map(|name| DraftArgument { name, ty: ty.clone(), location }));
            inputs.push((ty, attrs));
            Ok(())
        })?;
        if c.eat(SyntaxKind::Arrow) {
            if c.eat(SyntaxKind::LParen) {
                c.list(")", |c| {
                    self.type_with_attrs(c, Place::ResultType(results.len() as u32)).map(|each| results.push(each))
                })?;
            } else {
                results.push((self.marked_type(c, Place::ResultType(0))?, Attrs::default()));
            }
        }
        let mut types_of = |name, list: Vec<(Type, Attrs)>| {
            let (types, attrs): (Vec<Type>, Vec<Attrs>) = list.into_iter().unzip();
            if attrs.iter().any(|each| !each.is_empty()) {
                let dicts = attrs.into_iter().map(|each| Attr::Dict(Interned::new(each)));
                draft.attrs.set(SmolStr::new_static(name), Attr::array(dicts));
            }
            types
        };
        let function = Type::function(types_of("arg_attrs", inputs), types_of("res_attrs", results));
        draft.attrs.set(SmolStr::new_static("function_type"), Attr::Type(function));
        self.mark(Place::attr(keys::FUNCTION_TYPE), c.since(start));
        Ok(())
    }

    pub(super) fn type_with_attrs(&mut self, c: &mut Cursor<'a>, place: Place) -> Read<(Type, Attrs)> {
        let ty = self.marked_type(c, place)?;
        if !c.at(SyntaxKind::Braced) {
            return Ok((ty, Attrs::default()));
        }
        let start = c.since(0.into()).end();
        let end = c.peek().range.end();
        let entries = self.literals.entries(c)?;
        self.note_argument(&entries, start, end);
        Ok((ty, entries.into_iter().map(|(name, value, _)| (name, value)).collect()))
    }

    fn cases(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let selector = draft.operands[0].ty.clone();
        let Type::Int(int) = selector else {
            let message = format!("a switch selects by an integer, not by `{selector}`");
            return Err(Box::new(Diagnostic::error(INVALID_TYPE, draft.operands[0].range, message)));
        };
        ["[", "default", ":"].into_iter().try_for_each(|token| c.expect_text(token))?;
        self.successor(c, draft)?;
        // MLIR prints a negative case as an unsigned number.
        let int = if int.sign == Signedness::Signed { IntType { sign: Signedness::Signless, ..int } } else { int };
        let mut bits = Vec::new();
        while c.eat(SyntaxKind::Comma) {
            bits.push(integer(c, int)? as u64);
            c.expect_text(":")?;
            self.successor(c, draft)?;
        }
        if let Some(&first) = bits.first() {
            let ty = Type::vector(bits.len() as u32, selector);
            let bits = if bits.iter().all(|&each| each == first) { vec![first] } else { bits };
            draft
                .attrs
                .set(SmolStr::new_static(draft.kind.cases_attr()), Attr::Dense(Interned::new(Elements { ty, bits })));
        }
        c.expect_text("]")
    }

    #[inline]
    fn constant(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        let value = self.literals.attr(c)?;
        self.mark(Place::attr(keys::VALUE), c.since(start));
        let ty = match value.ty() {
            Some(ty) if draft.kind == OpKind::ArithConstant => ty,
            // Elements of a tensor fill arrays, whose type follows.
            None | Some(Type::Tensor(_) | Type::None) => {
                c.expect_text(":")?;
                self.marked_type(c, Place::ResultType(0))?
            }
            Some(Type::ArmTensor(_)) if c.eat(SyntaxKind::Colon) => self.marked_type(c, Place::ResultType(0))?,
            Some(ty) => ty,
        };
        draft.results.push(ty);
        draft.attrs.set(SmolStr::new_static("value"), value);
        Ok(())
    }

    /// Reads the op after `wraps` into a region that yields its result.
    fn wrapped(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let name = c.expect(SyntaxKind::String, "an op in generic form, such as `\"spirv.IAdd\"(...)`")?;
        let (named, spelt) = self.dialect.resolve(name.text, false);
        if let Some(spelt) = &spelt {
            self.note_name(spelt, name, name.range);
        }
        let kind = match named {
            Named::Known(kind) if !kind.def().traits.intersects(Traits::ISOLATED) => kind,
            _ => OpKind::Opaque,
        };
        let range = TextRange::new(name.range.start(), self.body.ops[draft.id].range.end());
        let region = self.push_region(draft.id, range);
        let block = self.push_entry_block(region);
        let mut inner = self.start(kind, Some(block), range);
        self.mark(Place::Name, name.range);
        self.generic(c, name, &mut inner)?;
        inner.rare().location = self.literals.location(c)?;
        let [ty] = &inner.results[..] else {
            return Err(Box::new(Diagnostic::error(SYNTAX, name.range, "the wrapped op must give exactly one result")));
        };
        draft.results.push(ty.clone());
        // The text has one location, which stands for all three ops.
        let location = inner.rare().location.clone();
        let inner = self.finish(&mut inner, None);
        let mut terminator = self.start(OpKind::Yield, Some(block), name.range);
        terminator.rare().location.clone_from(&location);
        let terminator = self.finish(&mut terminator, None);
        let result = self.body.op(inner).result().id;
        self.body.ops[terminator].operands.push(result);
        draft.rare().location = location;
        draft.rare().regions.push(region);
        if c.at(SyntaxKind::Braced) { self.dict(c, draft) } else { Ok(()) }
    }
}
