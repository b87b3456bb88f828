//! Parses the later stretches of a long text on other threads.
//!
//! How an item is parsed depends only on its [`Nesting`] and on the text from its start. A thread that
//! starts in the middle has to guess both, so what it finds are only offers. The main parser takes an
//! offer if it comes to that very offset in that nesting, and so the tree is always that of a plain parse.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use rowan::GreenNode;

use super::{Nesting, Parser};
use crate::SyntaxKind::{Eof, Ident};
use crate::lexer::Token;
use crate::{STACK_SIZE, boundary};

/// A shorter stretch is not worth a thread.
const LEAST_STRETCH: usize = 256 << 10;

/// A thread that guesses badly may parse far past its stretch, so this bounds the waste.
const MOST_STRETCHES: usize = 4;

/// An item that is not too deep at this depth comes out the same at any lesser one.
const ASSUMED_DEPTH: u32 = 64;

pub(crate) fn parse(text: &str) -> GreenNode {
    let wanted = (text.len() / LEAST_STRETCH).min(MOST_STRETCHES);
    let stretches = if wanted > 1 { wanted.min(thread::available_parallelism().map_or(1, usize::from)) } else { 1 };
    let line_end = |from: usize| text.as_bytes()[from..].iter().position(|&byte| byte == b'\n').map(|at| from + at);
    let splits: Vec<usize> = (1..stretches).filter_map(|n| line_end(text.len() / stretches * n)).collect();
    parse_split(text, &splits)
}

fn parse_split(text: &str, splits: &[usize]) -> GreenNode {
    thread::scope(|scope| {
        let mut parser = Parser::new(text);
        for (&start, &end) in splits.iter().zip(splits.iter().skip(1).chain([&text.len()])) {
            let (sender, receiver) = mpsc::channel();
            // A thread that cannot start makes no offers.
            let builder = thread::Builder::new().stack_size(STACK_SIZE);
            _ = builder.spawn_scoped(scope, move || _ = sender.send(offers(text, start, end)));
            parser.offers.coming.push_back((start, receiver));
        }
        parser.file()
    })
}

struct ParsedItem {
    start: usize,
    function_indent: Option<usize>,
    item: GreenNode,
}

/// Both lists are in the order of the text.
#[derive(Default)]
pub(super) struct Offers {
    ready: VecDeque<ParsedItem>,
    /// Each with the start of its stretch.
    coming: VecDeque<(usize, Receiver<VecDeque<ParsedItem>>)>,
}

impl Offers {
    #[inline]
    pub(super) fn take(&mut self, offset: usize, nesting: Nesting) -> Option<GreenNode> {
        if let Some((_, stretch)) = self.coming.pop_front_if(|(start, _)| *start <= offset) {
            self.ready = stretch.recv().unwrap_or_default();
        }
        while self.ready.pop_front_if(|offer| offer.start < offset).is_some() {}
        let offer = self.ready.pop_front_if(|offer| offer.start == offset)?;
        (offer.function_indent == nesting.function_indent && nesting.depth <= ASSUMED_DEPTH).then_some(offer.item)
    }
}

/// The items that start between two offsets, as far as can be told from there.
fn offers(text: &str, start: usize, end: usize) -> VecDeque<ParsedItem> {
    let mut first_tokens = text[..start].lines().rev().map(|line| Token::at(line, 0));
    let function = first_tokens.find(|token| token.kind == Ident && boundary::is_function(token.text()));
    let mut nesting = Nesting { depth: ASSUMED_DEPTH, function_indent: function.and_then(Token::indent) };
    let (mut parser, mut offers) = (Parser::new(text), VecDeque::new());
    parser.skip_to(start);
    while parser.offset < end && parser.next.kind != Eof {
        let (start, function_indent) = (parser.offset, nesting.function_indent);
        match parser.next_item(nesting).and_then(|(item, _)| item.into_node()) {
            Some(_) if std::mem::take(&mut parser.met_too_deep) => {}
            Some(item) => offers.push_back(ParsedItem { start, function_indent, item }),
            // Only the next function's name ends a function's items.
            None if parser.next.kind == Ident => nesting.function_indent = None,
            None => parser.skip_to(parser.next.end),
        }
    }
    offers
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = r#"!t = i32
module {
  a.func @f(%x: !t) { // A comment.
    %y = a.b %x {attributes} : vector<4x
      f32>
    a.c {
    ^b(%z: i32):
      "a.d"() ({ a.e "unclosed
      }) : () -> ()
    } else {
  a.func @g() { return }
  a.last
}
// -----
#a = [1]
func @h() {
  return
}
"#;

    #[test]
    fn any_split_gives_the_tree_of_a_plain_parse() {
        let plain = Parser::new(TEXT).file();
        for split in 0..TEXT.len() {
            assert_eq!(parse_split(TEXT, &[split, (split + 60).min(TEXT.len())]), plain, "at {split}");
        }
    }

    #[test]
    fn a_thread_finds_the_ops_of_its_function_and_then_whole_functions() {
        let text = "module {\n  a.func @f() {\n    a.b\n    a.c\n  }\n  a.func @g() {\n    a.d\n  }\n}";
        let found = offers(text, text.find("\n    a.c").unwrap(), text.len());
        let found: Vec<_> = found.iter().map(|offer| (offer.item.to_string(), offer.function_indent)).collect();
        assert_eq!(found, [("\n    a.c".into(), Some(2)), ("\n  a.func @g() {\n    a.d\n  }".into(), None)]);
    }

    #[test]
    fn the_limit_on_depth_is_the_true_one() {
        let levels = crate::MAX_DEPTH as usize - 8;
        let text = format!("a.b\n{}{}", "a.c {\n".repeat(levels), "}\n".repeat(levels));
        let compare = move || parse_split(&text, &[3]) == Parser::new(&text).file();
        assert!(thread::Builder::new().stack_size(STACK_SIZE).spawn(compare).unwrap().join().unwrap());
    }
}
