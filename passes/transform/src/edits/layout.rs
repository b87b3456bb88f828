//! Lines, indentation and comments. Nothing here looks further along a line than its blanks and its comment,
//! so a file that is one long line costs no more than another.

use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize, tokens};

const BLANKS: [char; 2] = [' ', '\t'];
const LINE_BREAKS: [char; 2] = ['\r', '\n'];

/// A file's text, and how it ends its lines.
#[derive(Clone, Copy)]
pub(super) struct FileText<'a> {
    pub(super) text: &'a str,
    pub(super) newline: &'static str,
}

#[derive(Clone)]
pub(super) struct Indent {
    pub(super) own: String,
    /// What a region adds to it.
    step: String,
}

/// A label, a comment or an op, which may go on over further lines.
pub(super) struct Line {
    pub(super) indent: String,
    pub(super) text: String,
}

impl Default for Indent {
    fn default() -> Indent {
        Indent { own: String::new(), step: "  ".to_owned() }
    }
}

impl Indent {
    /// This indentation, unless the text shows another.
    pub(super) fn at(&self, seen: Option<&str>) -> Indent {
        Indent { own: seen.unwrap_or(&self.own).to_owned(), step: self.step.clone() }
    }

    /// That of the ops in a region, as the text shows it or else one step further in.
    pub(super) fn inner(&self, seen: Option<&str>) -> Indent {
        let step = seen.and_then(|seen| seen.strip_prefix(&self.own)).unwrap_or(&self.step).to_owned();
        Indent { own: seen.map_or_else(|| self.own.clone() + &step, str::to_owned), step }
    }
}

impl<'a> FileText<'a> {
    pub(super) fn of(text: &'a str) -> FileText<'a> {
        let first_break = text.find(LINE_BREAKS).map_or("", |at| &text[at..]);
        FileText {
            text,
            newline: ["\r\n", "\r"].into_iter().find(|each| first_break.starts_with(each)).unwrap_or("\n"),
        }
    }

    fn before(self, at: TextSize) -> &'a str {
        &self.text[..at.into()]
    }

    fn after(self, at: TextSize) -> &'a str {
        &self.text[at.into()..]
    }

    /// Where a tail of the text starts.
    fn start_of(self, tail: &str) -> TextSize {
        TextSize::of(self.text) - TextSize::of(tail)
    }

    /// The blanks before a place, if nothing else precedes it on its line.
    pub(super) fn indent_before(self, at: TextSize) -> Option<&'a str> {
        let above = self.before(at).trim_end_matches(BLANKS);
        (above.is_empty() || above.ends_with(LINE_BREAKS)).then(|| &self.before(at)[above.len()..])
    }

    /// The end of the line, if only blanks follow a place.
    fn line_end(self, at: TextSize) -> Option<TextSize> {
        let rest = self.after(at).trim_start_matches(BLANKS);
        (rest.is_empty() || rest.starts_with(LINE_BREAKS)).then(|| self.start_of(rest))
    }

    /// The start of the next line, if only blanks follow a place.
    fn next_line(self, at: TextSize) -> Option<TextSize> {
        let rest = self.after(self.line_end(at)?);
        Some(self.start_of(rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or(rest)))
    }

    /// The end of the comment that follows a place, or else the place.
    fn past_comment(self, at: TextSize) -> TextSize {
        let rest = self.after(at).trim_start_matches(BLANKS);
        if rest.starts_with("//") { self.start_of(rest.trim_start_matches(|c| !LINE_BREAKS.contains(&c))) } else { at }
    }

    /// The line above the one that starts at a place, without its indentation, and where that is.
    fn line_above(self, line_start: TextSize) -> Option<(&'a str, TextSize)> {
        let above = self.before(line_start);
        let above = above.strip_suffix("\r\n").or(above.strip_suffix(LINE_BREAKS))?;
        let line = above.rsplit(LINE_BREAKS).next()?.trim_start_matches(BLANKS);
        Some((line, TextSize::of(above) - TextSize::of(line)))
    }

    /// An op with the comment after it and the comment lines directly above it.
    pub(super) fn with_comments(self, op: TextRange) -> TextRange {
        let above = |&start: &TextSize| {
            let (line, start) = self.line_above(start - TextSize::of(self.indent_before(start)?))?;
            (tokens(line).next()?.0 == SyntaxKind::Comment).then_some(start)
        };
        let start = std::iter::successors(Some(op.start()), above).last().unwrap_or(op.start());
        TextRange::new(start, self.past_comment(op.end()))
    }

    /// From a label's name to its colon.
    pub(super) fn label_at(self, start: TextSize) -> TextRange {
        let mut depth = 0;
        let colon = tokens(self.after(start)).find(|&(kind, _)| {
            depth += i32::from(kind == SyntaxKind::LParen) - i32::from(kind == SyntaxKind::RParen);
            kind == SyntaxKind::Colon && depth == 0
        });
        TextRange::at(start, colon.map_or(0.into(), |(_, colon)| colon.end()))
    }

    pub(super) fn comments(self, range: TextRange, indent: &str) -> Vec<Line> {
        let text = &self.text[range];
        let comments = tokens(text).filter(|&(kind, _)| kind == SyntaxKind::Comment);
        comments.map(|(_, comment)| Line::new(indent, text[comment].to_owned())).collect()
    }

    /// Text from the printer, with its later lines indented.
    pub(super) fn indented(self, printed: &str, indent: &str) -> String {
        printed.replace('\n', &format!("{}{indent}", self.newline))
    }

    /// Each line with a line break before it.
    pub(super) fn joined(self, lines: &[Line]) -> String {
        lines.iter().flat_map(|line| [self.newline, &line.indent, &line.text]).collect()
    }

    /// The text of a range after edits, for a place with another indentation.
    pub(super) fn moved(self, range: TextRange, mut edits: Vec<TextEdit>, from: &str, to: &str) -> String {
        let start = range.start() - TextSize::of(self.indent_before(range.start()).unwrap_or_default());
        let end = edits.last().map_or(range.end(), |last| last.range.end().max(range.end()));
        for edit in edits.iter_mut() {
            edit.range -= start;
        }
        let text = TextEdit::apply(&self.text[TextRange::new(start, end)], &edits);
        text.trim_start().replace(&format!("{}{from}", self.newline), &format!("{}{to}", self.newline))
    }

    /// Puts lines in the place of a range, or with none removes it.
    pub(super) fn replace(self, range: TextRange, lines: &[Line], edits: &mut Vec<TextEdit>) {
        let (Some(first), Some(last)) = (lines.first(), lines.last()) else {
            return push(edits, self.with_blanks(range), String::new());
        };
        let indent = self.indent_before(range.start());
        let mut text = first.text.clone() + &self.joined(&lines[1..]);
        let mut start = range.start();
        if let Some(indent) = indent.filter(|&indent| indent != first.indent) {
            start -= TextSize::of(indent);
            text.insert_str(0, &first.indent);
        }
        let ends_in_comment = tokens(&last.text).last().is_some_and(|(kind, _)| kind == SyntaxKind::Comment);
        if range.is_empty() || ends_in_comment && self.line_end(range.end()).is_none() {
            text.extend([self.newline, &last.indent]);
        }
        push(edits, TextRange::new(start, range.end()), text);
    }

    /// A range with the blanks, or the whole lines, that would be left over without it.
    fn with_blanks(self, range: TextRange) -> TextRange {
        let start = TextSize::of(self.before(range.start()).trim_end_matches(BLANKS));
        match (self.indent_before(range.start()), self.next_line(range.end())) {
            (Some(_), Some(next)) => {
                let is_set_apart = self.line_above(start).is_some_and(|(line, _)| line.is_empty());
                TextRange::new(start, self.next_line(next).filter(|_| is_set_apart).unwrap_or(next))
            }
            (Some(_), None) => range.cover_offset(self.start_of(self.after(range.end()).trim_start_matches(BLANKS))),
            (None, _) => TextRange::new(start, range.end()),
        }
    }

    /// Adds lines after a place and its comment. What else follows on that line moves down, to `follower`.
    pub(super) fn insert_after(self, at: TextSize, lines: &[Line], follower: &str, edits: &mut Vec<TextEdit>) {
        let at = self.past_comment(at);
        let text = self.joined(lines);
        match self.line_end(at) {
            Some(end) => push(edits, TextRange::empty(end), text),
            None => {
                let blanks = TextRange::new(at, self.start_of(self.after(at).trim_start_matches(BLANKS)));
                push(edits, blanks, text + self.newline + follower);
            }
        }
    }
}

impl Line {
    pub(super) fn new(indent: &str, text: String) -> Line {
        Line { indent: indent.to_owned(), text }
    }
}

/// Adds an edit, as part of the last one if they touch: neighbours may both claim the blanks between them.
pub(super) fn push(edits: &mut Vec<TextEdit>, range: TextRange, text: String) {
    match edits.last_mut().filter(|last| last.range.end() >= range.start()) {
        Some(last) => (last.range, last.text) = (last.range.cover(range), std::mem::take(&mut last.text) + &text),
        None => edits.push(TextEdit { range, text }),
    }
}
