//! Groups tokens into ops, regions and bracketed runs.

mod ahead;

use rowan::GreenNode;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::ahead::Offers;
pub(crate) use self::ahead::parse;
use crate::MAX_DEPTH;
use crate::SyntaxKind::{self, *};
use crate::boundary::{self, Braces, Within};
use crate::builder::{Builder, Element};
use crate::lexer::{self, Token};

/// Builtin types and attributes, which may have blanks before their `<`.
const SPACED_HEADS: &[&str] = &["array", "complex", "dense", "memref", "tensor", "tuple", "vector"];

/// The longest type that is looked up by its text, in bytes.
const LONGEST_SHARED: usize = 400;

/// All that the text outside a region contributes to how the region's items are parsed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Nesting {
    /// Zero outside every region.
    depth: u32,
    /// The indentation of the function whose body this is.
    function_indent: Option<usize>,
}

impl Nesting {
    /// The nesting inside the regions of an op.
    pub(crate) fn inside(self, name: &str, indent: impl FnOnce() -> Option<usize>) -> Nesting {
        let function_indent = if boundary::is_function(name) {
            indent()
        } else {
            self.function_indent.filter(|_| !boundary::may_hold_functions(name))
        };
        Nesting { depth: self.depth + 1, function_indent }
    }
}

pub(crate) struct Parser<'a> {
    text: &'a str,
    /// The end of the text that is in the tree so far.
    offset: usize,
    next: Token<'a>,
    previous: SyntaxKind,
    follows_attributes_keyword: bool,
    builder: Builder,
    angled_by_text: FxHashMap<&'a str, GreenNode>,
    /// Regions of an earlier tree, by the offset at which they would come out the same.
    pub(crate) reusable: FxHashMap<usize, (Nesting, GreenNode)>,
    offers: Offers,
    met_too_deep: bool,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(text: &'a str) -> Parser<'a> {
        Parser {
            text,
            offset: 0,
            next: Token::at(text, 0),
            previous: Eof,
            follows_attributes_keyword: false,
            builder: Builder::for_text_of(text.len()),
            angled_by_text: FxHashMap::default(),
            reusable: FxHashMap::default(),
            offers: Offers::default(),
            met_too_deep: false,
        }
    }

    fn file(mut self) -> GreenNode {
        let file = self.builder.mark();
        loop {
            let part = self.builder.mark();
            while !self.ends_items(Nesting::default()) {
                self.item(Nesting::default());
            }
            self.trivia();
            self.builder.wrap(part, Part);
            if self.next.kind == Eof {
                return self.builder.node(file, File);
            }
            self.bump();
        }
    }

    /// Parses one more item of a part or region, and gives it with the offset of its end.
    pub(crate) fn next_item(&mut self, nesting: Nesting) -> Option<(Element, usize)> {
        if self.ends_items(nesting) {
            return None;
        }
        let mark = self.builder.mark();
        self.item(nesting);
        Some((self.builder.take(mark).next()?, self.offset))
    }

    /// Takes the trivia after the last item, and gives it with the token that ends the items.
    pub(crate) fn end_of_items(&mut self) -> (Vec<Element>, Token<'a>) {
        let mark = self.builder.mark();
        self.trivia();
        (self.builder.take(mark).collect(), self.next)
    }

    pub(crate) fn skip_to(&mut self, offset: usize) {
        self.offset = offset;
        self.next = Token::at(self.text, offset);
    }

    fn ends_items(&self, nesting: Nesting) -> bool {
        let next = self.next;
        match next.kind {
            Eof | Separator => true,
            _ if nesting.depth == 0 => false,
            RBrace | Metadata => true,
            // What cannot stand in this region shows that its brace was never closed.
            Bang | Hash => boundary::starts_alias(next),
            Ident => nesting.function_indent.is_some_and(|outer| {
                boundary::is_function(next.text()) && next.indent().is_some_and(|indent| indent <= outer)
            }),
            _ => false,
        }
    }

    fn item(&mut self, nesting: Nesting) {
        if let Some(item) = self.offers.take(self.offset, nesting) {
            return self.reuse(item, Op);
        }
        let mark = self.builder.mark();
        let kind = match self.next.kind {
            Caret => self.label(nesting),
            Metadata => {
                self.bump();
                Alias
            }
            Bang | Hash if boundary::starts_alias(self.next) => {
                self.bump();
                self.bump();
                self.run(Within::CustomOp, Nesting { depth: 1, ..nesting }, false);
                Alias
            }
            _ => self.op(nesting),
        };
        self.builder.wrap(mark, kind);
    }

    fn label(&mut self, nesting: Nesting) -> SyntaxKind {
        self.bump();
        if self.next.kind == LParen {
            let mut depth = 0;
            while !matches!(self.next.kind, Eof | Separator | RBrace)
                && !boundary::starts_item(self.next, self.previous, Within::List)
            {
                depth += i32::from(self.next.kind == LParen) - i32::from(self.next.kind == RParen);
                self.term(nesting.depth + 1);
                if depth == 0 {
                    break;
                }
            }
        }
        if self.next.kind == Colon {
            self.bump();
        }
        Label
    }

    fn op(&mut self, nesting: Nesting) -> SyntaxKind {
        let first = self.next;
        let expects_name = first.kind != Value || self.results();
        let has_name = expects_name && matches!(self.next.kind, Ident | String);
        let name = if has_name { self.next.text() } else { "" };
        if has_name {
            self.bump_as(OpName);
        } else if first.kind != Value {
            self.term(nesting.depth + 1);
        }
        let within = if name.starts_with('"') { Within::GenericOp } else { Within::CustomOp };
        self.run(within, nesting.inside(name, || first.indent()), true);
        Op
    }

    /// Takes `%a, %b:2 =`, and tells whether the `=` was there.
    fn results(&mut self) -> bool {
        self.bump();
        while matches!(
            (self.previous, self.next.kind),
            (Value, Colon) | (Colon, Int) | (Value | Int, Comma) | (Comma, Value)
        ) {
            self.bump();
        }
        let has_equal = self.next.kind == Equal;
        if has_equal {
            self.bump();
        }
        has_equal
    }

    /// Takes the rest of an op or an alias. `inner` is the nesting of what it holds.
    fn run(&mut self, outermost: Within, inner: Nesting, allows_regions: bool) {
        let mut open_lists = 0u32;
        loop {
            let within = if open_lists == 0 { outermost } else { Within::List };
            match self.next.kind {
                Eof | Separator | RBrace => return,
                Comma | Colon => {}
                LParen | LBracket => open_lists += 1,
                RParen | RBracket => open_lists = open_lists.saturating_sub(1),
                LBrace if allows_regions && self.opens_region(within) => {
                    if self.region(inner) {
                        continue;
                    }
                    return;
                }
                _ if boundary::starts_item(self.next, self.previous, within) => return,
                _ => {}
            }
            self.term(inner.depth);
        }
    }

    fn opens_region(&self, within: Within) -> bool {
        match boundary::braces(self.next) {
            Braces::Region => true,
            Braces::Other => false,
            Braces::OneName if within == Within::List => matches!(self.previous, LParen | Comma),
            Braces::OneName => !self.follows_attributes_keyword && self.next.next().next().next().kind != Colon,
        }
    }

    /// Takes a region, and tells whether its op may go on: what ends an unclosed region ends the op too.
    fn region(&mut self, nesting: Nesting) -> bool {
        self.trivia();
        if nesting.depth > MAX_DEPTH {
            self.too_deep();
            return true;
        }
        if let Some((_, region)) = self.reusable.get(&self.offset).filter(|(then, _)| *then == nesting) {
            self.reuse(region.clone(), RBrace);
            return true;
        }
        let mark = self.builder.mark();
        self.bump();
        while !self.ends_items(nesting) {
            self.item(nesting);
        }
        let is_closed = self.next.kind == RBrace;
        if is_closed {
            self.bump();
        }
        self.builder.wrap(mark, Region);
        is_closed
    }

    /// Takes one token, or the node that it starts.
    #[inline]
    fn term(&mut self, depth: u32) {
        let after = &self.text.as_bytes()[self.next.end..];
        match self.next.kind {
            Ident | Bang | Hash if after.first() == Some(&b'<') => self.angled(depth),
            Ident if after.starts_with(b" <") && SPACED_HEADS.contains(&self.next.text()) => self.angled(depth),
            Less if after.first() != Some(&b'=') => self.angled(depth),
            LBrace => {
                self.trivia();
                let mark = self.builder.mark();
                self.bump();
                self.group(RBrace, depth);
                self.builder.wrap(mark, Braced);
            }
            _ => self.bump(),
        }
    }

    fn angled(&mut self, depth: u32) {
        self.trivia();
        if depth > MAX_DEPTH {
            return self.too_deep();
        }
        let is_shallow = depth + LONGEST_SHARED as u32 <= MAX_DEPTH;
        let text = angled_length(self.next.rest()).filter(|_| is_shallow).map(|n| &self.text[self.offset..][..n]);
        if let Some(node) = text.and_then(|text| self.angled_by_text.get(text)) {
            return self.reuse(node.clone(), Greater);
        }
        let mark = self.builder.mark();
        let has_shape = self.next.kind == Bang || matches!(self.next.text(), "vector" | "tensor" | "memref");
        if self.next.kind != Less {
            self.bump();
        }
        self.bump();
        if has_shape {
            self.shape();
        }
        let is_closed = self.group(Greater, depth);
        let node = self.builder.node(mark, Angled);
        if let Some(text) = text.filter(|text| is_closed && text.len() == usize::from(node.text_len())) {
            self.angled_by_text.insert(text, node.clone());
        }
        self.builder.push(node);
    }

    /// Takes `4x?x[8]x`, whose `x`s would otherwise start names and hexadecimal numbers.
    fn shape(&mut self) {
        loop {
            match self.next.kind {
                Int => self.next.end = lexer::digits(self.text.as_bytes(), self.next.start),
                Question | Star => {}
                LBracket if self.next.next().kind == Int && self.next.next().next().kind == RBracket => {
                    self.bump();
                    self.bump();
                }
                _ => return,
            }
            if self.text[self.next.end..].starts_with('x') {
                // Lexing on would scan the rest of the shape as one name, for each dimension.
                self.trivia();
                self.builder.token(self.next.kind, self.next.text());
                (self.offset, self.next.start) = (self.next.end, self.next.end);
            } else {
                self.bump();
                if self.next.kind != Ident || !self.next.text().starts_with('x') {
                    return;
                }
            }
            self.next.end = self.next.start + 1;
            self.bump_as(Times);
        }
    }

    /// Takes everything up to and including `closer`, and tells whether it was there.
    fn group(&mut self, closer: SyntaxKind, depth: u32) -> bool {
        let mut closers: SmallVec<[SyntaxKind; 8]> = smallvec::smallvec![closer];
        let mut open_braces = u32::from(closer == RBrace);
        while let Some(&innermost) = closers.last() {
            match self.next.kind {
                Eof | Separator => return false,
                RBrace if open_braces == 0 => return false,
                RBrace => {
                    open_braces -= 1;
                    while closers.pop() != Some(RBrace) {}
                }
                kind if kind == innermost => drop(closers.pop()),
                // The bracket belongs to the op around an unclosed `<`.
                RParen | RBracket if innermost == Greater => return false,
                // Only the `>=` of an integer set may stand in an open bracket.
                Greater if closer == Greater && self.next.rest().get(1) != Some(&b'=') => closers.clear(),
                LBrace => {
                    open_braces += 1;
                    closers.push(RBrace);
                }
                LParen => closers.push(RParen),
                LBracket => closers.push(RBracket),
                _ if boundary::starts_item(self.next, self.previous, Within::Attribute) => return false,
                _ => {
                    self.term(depth + 1);
                    continue;
                }
            }
            self.bump();
        }
        true
    }

    /// Takes a bracketed run without recursing.
    fn too_deep(&mut self) {
        self.met_too_deep = true;
        let mark = self.builder.mark();
        if self.next.kind.closer().is_none() {
            self.bump();
        }
        let (opener, mut depth) = (self.next.kind, 0);
        while !matches!(self.next.kind, Eof | Separator) {
            depth += i32::from(self.next.kind == opener) - i32::from(Some(self.next.kind) == opener.closer());
            self.bump();
            if depth == 0 {
                break;
            }
        }
        self.builder.wrap(mark, TooDeep);
    }

    fn reuse(&mut self, node: GreenNode, last: SyntaxKind) {
        self.skip_to(self.offset + usize::from(node.text_len()));
        self.previous = last;
        self.follows_attributes_keyword = false;
        self.builder.push(node);
    }

    #[inline]
    fn trivia(&mut self) {
        match self.text.as_bytes()[self.offset..self.next.start] {
            [] => {}
            [b' '] => self.builder.space(),
            _ => self.other_trivia(),
        }
        self.offset = self.next.start;
    }

    fn other_trivia(&mut self) {
        while self.offset < self.next.start {
            let (kind, end) = lexer::lex(self.text, self.offset);
            self.builder.token(kind, &self.text[self.offset..end]);
            self.offset = end;
        }
    }

    #[inline]
    fn bump(&mut self) {
        self.bump_as(self.next.kind);
    }

    fn bump_as(&mut self, kind: SyntaxKind) {
        self.trivia();
        let text = self.next.text();
        self.builder.token(kind, text);
        self.previous = kind;
        self.follows_attributes_keyword = text == "attributes";
        self.skip_to(self.next.end);
    }
}

/// The likely length of the short, one-line `name<...>` that `text` starts with.
fn angled_length(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    for (at, &byte) in text.iter().take(LONGEST_SHARED).enumerate() {
        match byte {
            b'<' => depth += 1,
            // The byte after `>` can change what it means.
            b'>' if depth == 1 => return (text.get(at + 1) != Some(&b'=')).then_some(at + 1),
            b'>' => depth -= 1,
            _ if lexer::is_line_break(byte) => return None,
            _ => {}
        }
    }
    None
}
