//! Reads what can be told of an op without knowing its form: its values, successors and regions.
//!
//! That is all there is for a custom op of another dialect, and what is left of an op with a mistake.

use rustc_hash::FxHashMap;
use spirl_syntax::{SyntaxKind, TextRange};

use super::codes::SYNTAX;
use super::cursor::{Cursor, Read, Term};
use super::literals::symbol;
use super::reader::{Argument, Draft, Reader, Use};
use super::regions::is_region;
use crate::{Diagnostic, Fragment, OpKind, Opaque, OpaqueForm, Place, Type, ValueId};

/// The state of one op's header as it is cut into fragments.
struct Header<'a> {
    fragments: Vec<Fragment>,
    /// The end of the last term, to tell whether a blank came before the next.
    last: TextRange,
    /// Whether a name that is not in scope defines a value, rather than being used early.
    defines: bool,
    /// Whether `%x:` defines a value even if `%x` is in scope.
    is_function: bool,
    defined: FxHashMap<&'a str, u32>,
    open: Vec<Term<'a>>,
}

impl Header<'_> {
    fn text(&mut self, text: &str) {
        match self.fragments.last_mut() {
            Some(Fragment::Text(last)) => last.push_str(text),
            _ => self.fragments.push(Fragment::Text(text.to_owned())),
        }
    }

    fn space_before(&mut self, term: Term<'_>) {
        if term.range.start() > self.last.end() {
            self.text(" ");
        }
        self.last = term.range;
    }
}

impl<'a> Reader<'a> {
    pub(super) fn opaque(&mut self, c: &mut Cursor<'a>, name: Term<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let keywords = c.rest().iter().take_while(|term| matches!(term.kind, SyntaxKind::Ident | SyntaxKind::String));
        let mut at_symbol = Cursor::over(&c.rest()[keywords.count()..]);
        let symbol = symbol(&mut at_symbol).ok();
        let is_function = symbol.is_some() && at_symbol.at(SyntaxKind::LParen) && is_parameter(at_symbol.rest(), 1);
        let terms = &c.rest()[..c.rest().len() - trailing_location(c.rest())];
        let mut header = Header {
            fragments: Vec::new(),
            last: name.range,
            defines: terms.iter().any(is_region) || is_function && name.text.ends_with("func"),
            is_function: is_function && name.text.ends_with("func"),
            defined: FxHashMap::default(),
            open: Vec::new(),
        };
        self.fragments(terms, &mut header, draft)?;
        if let Some(open) = header.open.pop() {
            return Err(Box::new(Diagnostic::error(
                SYNTAX,
                open.range,
                format!("this `{}` is never closed", open.text),
            )));
        }
        for _ in 0..terms.len() {
            c.bump();
        }
        let form = OpaqueForm::Custom { fragments: header.fragments, symbol };
        draft.rare().opaque = Some(Box::new(Opaque { name: name.text.into(), form }));
        if draft.regions.is_empty() {
            let outside = self.scopes.enter(None);
            self.scopes.opaque_depth += 1;
            self.define_header_values(draft);
            self.scopes.opaque_depth -= 1;
            self.leave(outside);
        }
        Ok(())
    }

    fn fragments(&mut self, terms: &[Term<'a>], header: &mut Header<'a>, draft: &mut Draft<'a>) -> Read<()> {
        for (n, &term) in terms.iter().enumerate() {
            header.space_before(term);
            match term.kind {
                SyntaxKind::Invalid | SyntaxKind::TooDeep => return Err(Cursor::over(&[term]).expected("MLIR text")),
                SyntaxKind::Value => {
                    let is_new = header.is_function && is_parameter(terms, n) || !self.scopes.has_value(term.text);
                    if header.defines && is_new {
                        let index = *header.defined.entry(term.text).or_insert_with(|| {
                            draft.arguments.push(Argument { name: term, ty: Type::Unknown, location: None });
                            draft.arguments.len() as u32 - 1
                        });
                        header.fragments.push(Fragment::Defined(ValueId(index)));
                    } else {
                        header.fragments.push(Fragment::Operand(draft.operands.len() as u32));
                        self.mark(Place::Operand(draft.operands.len() as u32), term.range);
                        draft.operands.push(Use::of(term));
                    }
                }
                SyntaxKind::Caret => {
                    header.fragments.push(Fragment::Successor(draft.rare().successors.len() as u32));
                    self.add_successor(term, 0, draft);
                }
                SyntaxKind::Region if !is_one_name(term) => {
                    header.fragments.push(Fragment::Region(draft.regions.len() as u32));
                    draft.regions.push(term);
                }
                SyntaxKind::Angled | SyntaxKind::Braced if holds_value(term) => {
                    header.last = TextRange::empty(term.range.start());
                    self.fragments(Cursor::inside(term).all(), header, draft)?;
                }
                SyntaxKind::Angled | SyntaxKind::Braced | SyntaxKind::Region | SyntaxKind::Bang | SyntaxKind::Hash => {
                    header.text(&self.literals.expanded_alias(term)?);
                }
                SyntaxKind::RParen | SyntaxKind::RBracket
                    if header.open.pop().is_none_or(|open| open.kind.closer() != Some(term.kind)) =>
                {
                    return Err(Box::new(Diagnostic::error(
                        SYNTAX,
                        term.range,
                        format!("this `{}` closes nothing", term.text),
                    )));
                }
                kind => {
                    header.open.extend(matches!(kind, SyntaxKind::LParen | SyntaxKind::LBracket).then_some(term));
                    header.text(term.text);
                }
            }
        }
        Ok(())
    }

    /// Marks a draft as broken, and takes its values, successors and regions from its terms alone.
    /// The attributes read before the mistake stay, so that a symbol is still defined.
    pub(super) fn salvage(&mut self, terms: &[Term<'a>], draft: &mut Draft<'a>) {
        self.body.ops[draft.id.index()].is_broken = true;
        let name = terms.iter().position(|term| term.kind == SyntaxKind::OpName);
        let terms = &terms[name.map_or(terms.len(), |name| name + 1)..];
        let first_mark = self.body.ops[draft.id.index()].marks.start as usize;
        let marks = self.body.source.marks.split_off(first_mark);
        let stays = |place: Place| matches!(place, Place::Name | Place::Attr(_));
        self.body.source.marks.extend(marks.into_iter().filter(|mark| stays(mark.place)));
        (draft.operands, draft.results, draft.arguments, draft.rare) = Default::default();
        draft.regions = terms.iter().filter(|term| term.kind == SyntaxKind::Region).copied().collect();
        for &term in terms {
            match term.kind {
                SyntaxKind::Value if !draft.regions.is_empty() && !self.scopes.has_value(term.text) => {
                    draft.arguments.push(Argument { name: term, ty: Type::Unknown, location: None });
                }
                SyntaxKind::Value => {
                    self.mark(Place::Operand(draft.operands.len() as u32), term.range);
                    draft.operands.push(Use::of(term));
                }
                SyntaxKind::Caret => self.add_successor(term, 0, draft),
                _ => {}
            }
        }
        // A misspelt op may still define the symbol that follows its name.
        if draft.kind == OpKind::Opaque {
            let form = OpaqueForm::Custom { fragments: Vec::new(), symbol: symbol(&mut Cursor::over(terms)).ok() };
            draft.rare().opaque = Some(Box::new(Opaque { name: "".into(), form }));
        }
    }
}

/// Whether the term at `index` starts `%x: type`.
fn is_parameter(terms: &[Term<'_>], index: usize) -> bool {
    matches!(terms.get(index..index + 2), Some([name, colon]) if name.kind == SyntaxKind::Value && colon.text == ":")
}

/// `{ arith.addf }` is a region to some ops and an attribute to others. As text it is right for both.
fn is_one_name(region: Term<'_>) -> bool {
    usize::from(region.range.len()) < 100
        && matches!(Cursor::inside(region).all(), [_, name, closer] if name.kind == SyntaxKind::OpName && closer.text == "}" && !name.text.starts_with("spirv.") && !name.text.starts_with("spv."))
}

fn holds_value(term: Term<'_>) -> bool {
    term.node.is_some_and(|node| node.children().any(|child| child.kind() == SyntaxKind::Value.into()))
}

/// The number of terms that a final `loc(...)` takes.
fn trailing_location(terms: &[Term<'_>]) -> usize {
    let mut depth = 0;
    for (n, term) in terms.iter().rev().enumerate() {
        if depth == 0 && (n > 0 || term.kind != SyntaxKind::RParen) {
            return if n > 0 && term.text == "loc" { n + 1 } else { 0 };
        }
        depth += i32::from(term.kind == SyntaxKind::RParen) - i32::from(term.kind == SyntaxKind::LParen);
    }
    0
}
