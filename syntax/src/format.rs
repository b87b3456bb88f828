//! The formatter, which changes blanks and nothing else.
//!
//! Line breaks stay as written, because comments such as `expected-error @+2` count lines. Spacing
//! inside `<...>` stays too, because MLIR keeps it as data for a dialect that it does not know.

use rowan::{GreenNodeData, GreenTokenData, NodeOrToken, TextRange, TextSize};

use crate::SyntaxKind::{self, *};
use crate::Tree;

/// Lines are indented no further than this many levels, which keeps the output linear in the input.
const DEEPEST_LEVEL: usize = 100;

/// How many levels further in an op continues, so that its header stands apart from its region.
const CONTINUATION: usize = 2;

/// One level of indentation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indent {
    /// This many spaces, and at least one.
    Spaces(u8),
    Tab,
}

impl Default for Indent {
    fn default() -> Indent {
        Indent::Spaces(2)
    }
}

/// A replacement for a range of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub range: TextRange,
    pub text: std::string::String,
}

impl TextEdit {
    /// `text` after `edits`, which are in order and do not overlap.
    pub fn apply(text: &str, edits: &[TextEdit]) -> std::string::String {
        let (mut result, mut done) = (std::string::String::with_capacity(text.len()), 0);
        for edit in edits {
            result.push_str(&text[done..edit.range.start().into()]);
            result.push_str(&edit.text);
            done = edit.range.end().into();
        }
        result + &text[done..]
    }
}

/// The edits that format `tree`, in order. With a range, only those that touch it.
pub fn format(tree: &Tree, range: Option<TextRange>, indent: Indent) -> Vec<TextEdit> {
    let (blank, width) = match indent {
        Indent::Spaces(count) => (" ", usize::from(count.max(1))),
        Indent::Tab => ("\t", 1),
    };
    let mut formatter = Formatter {
        range: range.unwrap_or(TextRange::up_to(tree.green().text_len())),
        blanks: &blank.repeat(width * DEEPEST_LEVEL),
        width,
        edits: Vec::new(),
        offset: 0.into(),
        gap: "",
        previous: Eof,
        has_nul: false,
    };
    formatter.container(tree.green(), 0);
    formatter.close_gap(0, Some(""));
    // MLIR skips a NUL as it does a blank, but it is more likely half of a misread UTF-16 character.
    if formatter.has_nul { Vec::new() } else { formatter.edits }
}

struct Formatter<'a> {
    range: TextRange,
    /// The indentation of the deepest level.
    blanks: &'a str,
    width: usize,
    edits: Vec<TextEdit>,
    /// The end of the last token that is not white space, which is where `gap` starts.
    offset: TextSize,
    gap: &'a str,
    previous: SyntaxKind,
    has_nul: bool,
}

/// Where the lines of one op, label or alias go.
struct ItemLines {
    /// The level of the item's first line.
    item: usize,
    /// The level from which a bracket that opens now counts.
    line: usize,
    /// Each open bracket's closer, and the level of the line that opened it.
    open: Vec<(SyntaxKind, usize)>,
    /// Whether a line here is level with the first, as the first itself and an `else` are.
    is_clause: bool,
}

impl ItemLines {
    /// The level of a line that starts with `token`.
    fn level(&self, token: &GreenTokenData) -> usize {
        match self.open.last() {
            Some(&(closer, level)) if token.kind() == closer.into() => level,
            Some(&(RParen, level)) => level + CONTINUATION,
            Some(&(_, level)) => level + 1,
            None if self.is_clause || matches!(token.text(), "case" | "default") => self.item,
            None => self.item + CONTINUATION,
        }
    }

    fn pass(&mut self, kind: SyntaxKind) {
        self.is_clause &= kind == Comment;
        if let Some(closer) = kind.closer() {
            self.open.push((closer, self.line));
        } else if let Some((_, level)) = self.open.pop_if(|(closer, _)| *closer == kind) {
            self.line = level;
        }
    }
}

impl<'a> Formatter<'a> {
    /// Formats a file, a part or a region, whose items stand at `level`.
    fn container(&mut self, node: &'a GreenNodeData, level: usize) {
        for child in node.children() {
            match child {
                NodeOrToken::Token(token) => match token.kind().into() {
                    LBrace if !matches!(self.previous, LParen | LBracket) => self.token(token, level - 1, Some(" ")),
                    LBrace | RBrace => self.token(token, level - 1, self.spacing(token)),
                    _ => self.token(token, level, None),
                },
                NodeOrToken::Node(child) if self.is_out_of_range(child) => self.skip(child),
                NodeOrToken::Node(child) => match child.kind().into() {
                    Part => self.container(child, level),
                    Label => self.item(child, level.saturating_sub(1)),
                    _ => self.item(child, level),
                },
            }
        }
    }

    fn item(&mut self, node: &'a GreenNodeData, level: usize) {
        self.run(node, &mut ItemLines { item: level, line: level, open: Vec::new(), is_clause: true }, false);
    }

    fn run(&mut self, node: &'a GreenNodeData, layout: &mut ItemLines, mut is_verbatim: bool) {
        let already_open = layout.open.len();
        for child in node.children() {
            match child {
                NodeOrToken::Token(token) if token.kind() == Whitespace.into() => self.gap = token.text(),
                NodeOrToken::Token(token) => {
                    let level = layout.level(token);
                    if self.gap.contains(['\n', '\r']) {
                        layout.line = level;
                    }
                    self.token(token, level, self.spacing(token).filter(|_| !is_verbatim));
                    layout.pass(token.kind().into());
                    is_verbatim |= node.kind() == Angled.into();
                }
                NodeOrToken::Node(child) => match child.kind().into() {
                    Region => {
                        self.container(child, layout.item + 1);
                        (layout.line, layout.is_clause) = (layout.item, true);
                    }
                    TooDeep => self.skip(child),
                    _ => self.run(child, layout, is_verbatim),
                },
            }
        }
        layout.open.truncate(already_open);
    }

    /// What belongs between the last token and `next` on one line, or `None` to keep what is there.
    fn spacing(&self, next: &GreenTokenData) -> Option<&'static str> {
        match (self.previous, next.kind().into()) {
            (Invalid, _) | (_, Invalid | Comment | Less) => None,
            // These may be the halves of `>=` and the like.
            (Less | Greater | Equal, Equal) => None,
            (LParen | LBracket, _) | (_, RParen | RBracket | Comma) => Some(""),
            (Comma | Equal | Arrow, _) | (_, Equal | Arrow) => Some(" "),
            _ => (!self.gap.is_empty()).then_some(" "),
        }
    }

    /// Puts `token` at `level` if it starts a line, and otherwise after `spacing`.
    fn token(&mut self, token: &'a GreenTokenData, level: usize, spacing: Option<&str>) {
        let (kind, text) = (token.kind().into(), token.text());
        if kind == Whitespace {
            self.gap = text;
            return;
        }
        self.close_gap(level, spacing);
        if matches!(kind, Comment | Separator) {
            let kept = text.trim_end_matches([' ', '\t']);
            self.replace(self.offset + TextSize::of(kept), &text[kept.len()..], "");
        }
        self.offset += token.text_len();
        self.previous = kind;
    }

    fn close_gap(&mut self, level: usize, spacing: Option<&str>) {
        let (gap, mut start) = (std::mem::take(&mut self.gap), self.offset);
        self.offset += TextSize::of(gap);
        self.has_nul |= gap.contains('\0');
        let mut starts_line = self.previous == Eof;
        let mut lines = gap.split(['\n', '\r']);
        let last = lines.next_back().unwrap_or_default();
        for trailing in lines {
            self.replace(start, trailing, "");
            start += TextSize::of(trailing) + TextSize::of('\n');
            starts_line = true;
        }
        if starts_line {
            self.replace(start, last, &self.blanks[..self.width * level.min(DEEPEST_LEVEL)]);
        } else if let Some(spacing) = spacing {
            self.replace(start, last, spacing);
        }
    }

    fn replace(&mut self, start: TextSize, old: &str, new: &str) {
        if old == new || self.range.intersect(TextRange::at(start, TextSize::of(old))).is_none() {
            return;
        }
        let same = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
        let range = TextRange::new(start + TextSize::of(&old[..same]), start + TextSize::of(old));
        self.edits.push(TextEdit { range, text: new[same..].to_owned() });
    }

    fn is_out_of_range(&self, node: &GreenNodeData) -> bool {
        let start = self.offset + TextSize::of(self.gap);
        self.range.intersect(TextRange::at(start, node.text_len())).is_none()
    }

    /// Leaves `node` and the blanks around it as they are.
    fn skip(&mut self, node: &GreenNodeData) {
        self.offset += TextSize::of(std::mem::take(&mut self.gap)) + node.text_len();
        self.previous = Invalid;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn formatted(text: &str, range: Option<TextRange>, indent: Indent) -> std::string::String {
        TextEdit::apply(text, &format(&Tree::parse(text), range, indent))
    }

    #[track_caller]
    fn check(before: &str, after: &str) {
        assert_eq!(formatted(before, None, Indent::default()), after);
        assert_eq!(format(&Tree::parse(after), None, Indent::default()), []);
    }

    /// Requires that `text` is restored from a copy with no indentation.
    #[track_caller]
    fn check_indents(text: &str) {
        check(&text.split('\n').map(str::trim_start).collect::<Vec<_>>().join("\n"), text);
    }

    #[test]
    fn indents_regions_and_puts_labels_one_level_out() {
        check_indents(
            r#"
module {
  // About f.
  spirv.func @f() "None" {
    spirv.Branch ^next

  // About the block.
  ^next:  // pred: ^bb0
    "a.b"() ({
      a.c
    }, {
    ^entry(%x: i32):
      a.d
      // At the end.
    }) : () -> ()
  }
}
// -----
module {
}
"#,
        );
    }

    #[test]
    fn indents_continuation_lines() {
        check_indents(
            r#"
spirv.func @f(
    %a: i32,
    %b: i32) "None" attributes {
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.0, [Shader], []>,
    #spirv.resource_limits<>>
} {
  %c = spirv.IAdd %a, %b
      : i32
  spirv.Switch %a : i32, [
    default: ^one,
    1: ^two
  ]
  scf.index_switch %a
  case 1 {
    scf.yield
  }
  default {
    scf.yield
  }
}
"#,
        );
    }

    #[test]
    fn tidies_spacing() {
        check("%a   =a.b ( %x ,%y )  :  (i32)->i32{a.c %x}  \n", "%a = a.b (%x, %y) : (i32) -> i32 {a.c %x}\n");
        check("a.b    // kept apart \t\n \n", "a.b    // kept apart\n\n");
    }

    #[test]
    fn keeps_the_inside_of_angle_brackets() {
        check("a.b   #c.d<x  =1 ,( y )>  ,vector  <4xf32>", "a.b #c.d<x  =1 ,( y )>, vector  <4xf32>");
    }

    #[test]
    fn keeps_line_endings_and_nuls() {
        check("module { \r\na.b\r\n\r\n\ta.c\n }", "module {\r\n  a.b\r\n\r\n  a.c\n}");
        check("a\0.\0b\0 \0,\0", "a\0.\0b\0 \0,\0");
    }

    #[test]
    fn resumes_after_an_unclosed_brace_or_bracket() {
        check_indents("func.func @f() {\n  a.b (%x\n  a.c\nfunc.func @g() {\n  return\n}\n");
    }

    #[test]
    fn follows_the_indent_option() {
        assert_eq!(formatted("module {\n  a.b\n}", None, Indent::Tab), "module {\n\ta.b\n}");
        assert_eq!(formatted("module {\n  a.b\n}", None, Indent::Spaces(4)), "module {\n    a.b\n}");
    }

    #[test]
    fn edits_only_what_differs() {
        let edits = format(&Tree::parse("module {\n   a.b\n}"), None, Indent::default());
        assert_eq!(edits, [TextEdit { range: TextRange::new(11.into(), 12.into()), text: "".into() }]);
    }

    #[test]
    fn stays_inside_a_range() {
        let second_op = TextRange::new(13.into(), 16.into());
        let text = formatted("module {\na.b\na.c\na.d\n}", Some(second_op), Indent::default());
        assert_eq!(text, "module {\na.b\n  a.c\na.d\n}");
    }

    #[test]
    fn stops_indenting_at_the_deepest_level() {
        let text = formatted(&"(\n".repeat(1000), None, Indent::Tab);
        assert_eq!(text.lines().map(str::len).max(), Some(DEEPEST_LEVEL + 1));
    }
}
