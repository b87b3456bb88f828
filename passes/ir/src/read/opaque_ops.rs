//! Reads what can be told of an op without knowing its form: its values, successors and regions.
//!
//! That is all there is for a custom op of another dialect, and what is left of an op with a mistake.

use rustc_hash::FxHashMap;
use spirl_syntax::{NodeOrToken, SyntaxKind, TextRange};

use super::codes::SYNTAX;
use super::cursor::{Cursor, Read, Term};
use super::literals::symbol;
use super::opaque::OpaquePiece;
use super::reader::{Draft, DraftArgument, Reader, Use};
use super::regions::is_region;
use crate::ops::Traits;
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
        let signature = if symbol.is_some() && at_symbol.at(SyntaxKind::LParen) { at_symbol.rest() } else { &[] };
        let is_function = name.text.ends_with("func") && is_parameter(signature, 1);
        // In a function, `@f(%x : i32)` is a call.
        let is_declaration =
            !self.body.root().is(Traits::FUNCTION) && (0..signature.len()).any(|n| is_parameter(signature, n));
        let terms = &c.rest()[..c.rest().len() - trailing_location(c.rest())];
        let mut header = Header {
            fragments: Vec::new(),
            last: name.range,
            defines: is_function || is_declaration || terms.iter().any(|term| is_region(term) && !is_data(*term)),
            is_function,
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
                            draft.arguments.push(DraftArgument { name: term, ty: Type::Unknown, location: None });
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
                SyntaxKind::Region if is_data(term) => {
                    header.last = TextRange::empty(term.range.start());
                    self.fragments(Cursor::inside(term).all(), header, draft)?;
                }
                SyntaxKind::Region if !is_one_name(term) => {
                    header.fragments.push(Fragment::Region(draft.regions.len() as u32));
                    draft.regions.push(term);
                }
                SyntaxKind::Angled | SyntaxKind::Braced if holds_value(term) => {
                    header.last = TextRange::empty(term.range.start());
                    self.fragments(Cursor::inside(term).all(), header, draft)?;
                }
                SyntaxKind::Angled
                | SyntaxKind::Braced
                | SyntaxKind::Region
                | SyntaxKind::Bang
                | SyntaxKind::Hash
                | SyntaxKind::Symbol => {
                    for piece in self.literals.opaque_pieces(term)? {
                        match piece {
                            OpaquePiece::Token(_, text) => header.text(text),
                            OpaquePiece::Literal(literal) => header.fragments.push(Fragment::Literal(literal)),
                        }
                    }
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
        self.body.ops[draft.id].is_broken = true;
        let name = terms.iter().position(|term| term.kind == SyntaxKind::OpName);
        let terms = &terms[name.map_or(terms.len(), |name| name + 1)..];
        let first_mark = self.body.ops[draft.id].marks.start as usize;
        let marks = self.body.source.marks.split_off(first_mark);
        let stays = |place: Place| matches!(place, Place::Name | Place::Attr(_));
        self.body.source.marks.extend(marks.into_iter().filter(|mark| stays(mark.place)));
        (draft.operands, draft.results, draft.arguments, draft.rare) = Default::default();
        draft.regions = terms.iter().filter(|term| term.kind == SyntaxKind::Region).copied().collect();
        // A `<` that is never closed takes in the arguments after it.
        for &term in Cursor::over(terms).flattened().all() {
            match term.kind {
                SyntaxKind::Value if !draft.regions.is_empty() && !self.scopes.has_value(term.text) => {
                    draft.arguments.push(DraftArgument { name: term, ty: Type::Unknown, location: None });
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

/// Whether closed braces that the parser took for a region hold a dialect's own syntax, such as `[0, 4] = %size`.
/// One label, or one op with its dialect, makes them a region, in which the rest is a mistake.
fn is_data(term: Term<'_>) -> bool {
    let Some(region) = term.node.filter(|_| term.kind == SyntaxKind::Region) else { return false };
    let mut has_stray_text = false;
    for item in region.children().filter_map(NodeOrToken::into_node) {
        let mut tokens = item.children().map_while(NodeOrToken::into_token);
        match tokens.find(|token| token.kind() == SyntaxKind::OpName.into()) {
            _ if item.kind() != SyntaxKind::Op.into() => return false,
            Some(name) if name.text().contains('.') => return false,
            Some(_) => {}
            None => has_stray_text = true,
        }
    }
    has_stray_text && region.children().next_back().is_some_and(|last| last.kind() == SyntaxKind::RBrace.into())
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

#[cfg(test)]
mod tests {
    use spirl_syntax::Tree;

    use crate::File;
    use crate::print::{PrintOptions, print};

    /// The printed text, or else the first error.
    fn read(text: &str) -> Result<String, String> {
        let file = File::read(&Tree::parse(text), None);
        match file.parts[0].body.diagnostics().first() {
            Some(error) => Err(error.message.clone()),
            None => Ok(print(&file.parts[0], &PrintOptions::default())),
        }
    }

    #[test]
    fn braces_that_hold_no_op_are_text_with_operands() {
        let text = |size| format!("%n = a.size\na.pack ranges({{\n  [0, 1] = %n,\n  [2, 3] = {size}\n}}) : index");
        assert!(read(&text("%n")).unwrap().contains("a.pack ranges({ [0, 1] = %0, [2, 3] = %0 }) : index"));
        assert_eq!(read(&text("%other")).unwrap_err(), "`%other` is not defined");
    }

    #[test]
    fn stray_text_among_ops_is_a_mistake() {
        assert_eq!(read("a.loop {\n  [0] = 1\n  a.end\n}").unwrap_err(), "expected an op, found `[`");
    }

    #[test]
    fn an_alias_may_be_a_key_in_a_dialects_attribute() {
        read("#gpu = 1\na.b {objects = #a.table<{\n  #gpu = [2]\n}>}").unwrap();
    }

    #[test]
    fn a_declaration_names_its_arguments() {
        read("a.import private @f(%x : i32, %y : i32)\na.extern @g(in %x : i32, out y : i32)").unwrap();
        assert_eq!(read("a.call @f(%x) : i32").unwrap_err(), "`%x` is not defined");
    }
}
