//! Turns an op's text into another release's form, keeping the types, names and regions that both forms have.

use std::convert::Infallible;
use std::ops::Range;

use spirl_syntax::{TextEdit, TextRange};

use crate::ops::form::{Piece, Special, Style};
use crate::ops::{Role, Slot};
use crate::print::{
    Notation, form_holds, generic_attrs, keyword_text, listed_properties, slot_text, spelled, visit_printed,
    written_attrs,
};
use crate::release::op_names::OpName;
use crate::{Attr, Attrs, Op, Place, Release, Type, keys};

/// Where the parts of an op's text are that its marks do not tell.
#[derive(Clone, Copy)]
pub(in crate::read) enum Written {
    /// `range` is all from the end of the name to the location.
    Custom { range: TextRange, dictionary: Option<TextRange> },
    /// Each with the blank before it, and empty at its place if it is absent.
    Generic { properties: TextRange, dictionary: TextRange },
}

enum Chunk {
    New(String),
    /// Text that stays where it is.
    Kept(TextRange),
}

pub(super) fn edits(op: Op<'_>, written: &Written, text: &str, release: Release) -> Vec<TextEdit> {
    match *written {
        Written::Custom { range, dictionary } => {
            let rewriter = Rewriter::new(op, dictionary, text, release);
            if op.regions().len() > 0 || form_holds(op, release) {
                around_kept(rewriter.custom(), range)
            } else {
                around_kept(rewriter.generic(), range.cover(op.range_of(Place::Name)))
            }
        }
        Written::Generic { properties, dictionary } => {
            let (new_properties, new_dictionary) = generic_attrs(op, release);
            let edit = |range, attrs, brackets| TextEdit { range, text: enclosed(&attrs, brackets, release) };
            let mut edits =
                vec![edit(properties, new_properties, [" <", ">"]), edit(dictionary, new_dictionary, [" ", ""])];
            // As one edit, a list that only changes its brackets keeps its layout.
            if properties.end() == dictionary.start() {
                edits = vec![TextEdit {
                    range: properties.cover(dictionary),
                    text: edits.into_iter().map(|edit| edit.text).collect(),
                }];
            }
            edits
        }
    }
}

fn enclosed(attrs: &Attrs, [open, close]: [&str; 2], release: Release) -> String {
    if attrs.is_empty() { String::new() } else { format!("{open}{}{close}", attrs.in_release(release)) }
}

/// One edit for each stretch of `range` between the chunks that are kept.
fn around_kept(chunks: Vec<Chunk>, range: TextRange) -> Vec<TextEdit> {
    let mut edits = Vec::new();
    let mut done = range.start();
    let mut text = String::new();
    for chunk in chunks.into_iter().chain([Chunk::Kept(TextRange::empty(range.end()))]) {
        match chunk {
            Chunk::New(new) => text += &new,
            Chunk::Kept(kept) => {
                edits.push(TextEdit { range: TextRange::new(done, kept.start()), text: std::mem::take(&mut text) });
                done = kept.end();
            }
        }
    }
    edits
}

struct Rewriter<'a> {
    op: Op<'a>,
    dictionary: Option<TextRange>,
    text: &'a str,
    release: Release,
    operands: Vec<Option<TextRange>>,
    operand_types: Vec<Option<TextRange>>,
    /// Each with what to write instead of a kept range, should that be out of order.
    chunks: Vec<(Option<TextRange>, String)>,
}

impl<'a> Rewriter<'a> {
    fn new(op: Op<'a>, dictionary: Option<TextRange>, text: &'a str, release: Release) -> Rewriter<'a> {
        let (mut operands, mut operand_types) = (vec![None; op.uses().len()], vec![None; op.uses().len()]);
        for (place, range) in op.marks() {
            match place {
                Place::Operand(n) => operands[n as usize] = Some(range),
                Place::OperandType(n) => operand_types[n as usize] = Some(range),
                _ => {}
            }
        }
        Rewriter { op, dictionary, text, release, operands, operand_types, chunks: Vec::new() }
    }

    fn custom(mut self) -> Vec<Chunk> {
        let op = self.op;
        let form = self.op.kind().form_in(self.release);
        let spelled = spelled(op, form);
        let attrs = written_attrs(op, self.release, |name| !spelled.contains(&name));
        // The dictionary stays if just what it holds belongs in it.
        let is_same =
            op.def().signature().slots.iter().filter(|slot| op.find_range(Place::attr(slot.name)).is_some()).all(
                |slot| {
                    self.outside_dictionary(slot.name).is_some() == spelled.contains(&slot.name)
                        || written_attrs(op, self.release, |name| name == slot.name).is_empty()
                },
            );
        let mut dictionary_at = None;
        let Ok(()) = visit_printed::<Infallible>(op, form, &mut |piece| {
            match piece {
                Piece::Blank(text) | Piece::Token(text) => self.push(None, *text),
                Piece::Slot(n, style) => self.slot(&op.def().signature().slots[*n], *style),
                Piece::Special(Special::Signature) => self.push(op.find_range(Place::attr(keys::FUNCTION_TYPE)), ""),
                Piece::Special(Special::Types) => self.functional_type(),
                Piece::Special(style @ (Special::Properties | Special::BareProperties)) => {
                    self.push(None, listed_properties(op, *style, Notation::of(self.release)));
                }
                Piece::Special(Special::Handler) if let Some(handler) = op.attr(keys::OFFLOADING_HANDLER) => {
                    self.push(None, format!("<{handler}>"));
                }
                Piece::Attrs | Piece::KeywordAttrs if !attrs.is_empty() => {
                    self.push(None, if *piece == Piece::Attrs { " " } else { " attributes " });
                    dictionary_at = Some(self.chunks.len());
                    self.push(self.dictionary.filter(|_| is_same), attrs.in_release(self.release).to_string());
                }
                _ => {}
            }
            Ok(())
        });
        // The dictionary is the one thing that forms put in different places.
        let is_in_order = self.chunks.iter().filter_map(|chunk| chunk.0).is_sorted_by_key(TextRange::start);
        if let Some(at) = dictionary_at.filter(|_| !is_in_order) {
            self.chunks[at].0 = None;
        }
        self.finish()
    }

    /// For an op that the release's custom form has no room for.
    fn generic(mut self) -> Vec<Chunk> {
        let (op, release) = (self.op, self.release);
        let name = OpName::of(op.kind()).first().and_then(|name| name.in_release(release));
        self.push(None, format!("\"{}\"(", name.map_or(op.name(), |name| &name.text)));
        self.each(0..op.uses().len(), Self::operand);
        self.push(None, ")");
        let (properties, dictionary) = generic_attrs(op, release);
        self.push(
            None,
            enclosed(&properties, [" <", ">"], release) + &enclosed(&dictionary, [" ", ""], release) + " : (",
        );
        self.each(0..op.uses().len(), |this, n| this.ty(None, op.operand_type(n)));
        self.push(None, if op.results().len() == 0 { ") -> ()" } else { ") -> " });
        for result in op.results() {
            self.ty(op.find_range(Place::ResultType(0)), result.ty());
        }
        self.finish()
    }

    /// `(i32, i32) -> i32`
    fn functional_type(&mut self) {
        let op = self.op;
        self.push(None, "(");
        self.each(0..op.uses().len(), |this, n| this.ty(this.operand_types[n], op.operand_type(n)));
        let results: Vec<&Type> = op.results().map(|result| result.ty()).collect();
        let is_bare = matches!(results[..], [only] if only.as_function().is_none());
        self.push(None, if is_bare { ") -> " } else { ") -> (" });
        self.each(0..results.len(), |this, n| this.ty(op.find_range(Place::ResultType(n as u32)), results[n]));
        self.push(None, if is_bare { "" } else { ")" });
    }

    fn finish(self) -> Vec<Chunk> {
        self.chunks.into_iter().map(|(kept, text)| kept.map_or(Chunk::New(text), Chunk::Kept)).collect()
    }

    fn operand(&mut self, n: usize) {
        self.push(None, self.operands[n].map_or("", |range| &self.text[range]));
    }

    fn push(&mut self, kept: Option<TextRange>, text: impl Into<String>) {
        self.chunks.push((kept, text.into()));
    }

    /// Where the written form spells an attribute out.
    fn outside_dictionary(&self, name: &str) -> Option<TextRange> {
        let is_outside =
            |range: &TextRange| !self.dictionary.is_some_and(|dictionary| dictionary.contains_range(*range));
        self.op.find_range(Place::attr(name)).filter(is_outside)
    }

    fn slot(&mut self, slot: &Slot, style: Style) {
        let op = self.op;
        match (slot.role, style) {
            (Role::Operand, Style::Plain) => self.each(op.operand_span(slot), Self::operand),
            (Role::Operand, Style::Class) => {
                let class = op.operand_type(slot.first).as_pointer().map(|pointer| Attr::of_enum(pointer.class));
                self.push(
                    None,
                    class.map(|class| slot_text(&class, Style::Quoted, self.release).to_string()).unwrap_or_default(),
                );
            }
            (Role::Operand, _) => {
                self.each(op.operand_span(slot), |this, n| this.ty(this.operand_types[n], op.operand_type(n)))
            }
            (Role::Result, _) => self.ty(op.find_range(Place::ResultType(0)), op.result().ty()),
            (Role::Region, _) => self.push(op.regions().next().map(|region| region.range()), ""),
            _ => {
                let Some(attr) = op.attr(slot.name) else { return };
                let kept = self.outside_dictionary(slot.name).filter(|_| !matches!(attr, Attr::Enum(_)));
                match keyword_text(op, slot) {
                    Some(keyword) => self.push(kept, keyword),
                    None => self.push(kept, slot_text(attr, style, self.release).to_string()),
                }
            }
        }
    }

    fn each(&mut self, positions: Range<usize>, item: impl Fn(&mut Self, usize)) {
        for n in positions.clone() {
            self.push(None, if n == positions.start { "" } else { ", " });
            item(self, n);
        }
    }

    fn ty(&mut self, written: Option<TextRange>, ty: &Type) {
        let text = if written.is_some() { String::new() } else { ty.in_release(self.release).to_string() };
        self.push(written, text);
    }
}
