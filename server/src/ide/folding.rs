//! The stretches of lines that an editor can fold.

use std::ops::RangeInclusive;

use spirl_syntax::SyntaxKind;

use super::Snapshot;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Fold {
    /// The first stays visible. A closing bracket's line is not among them, so it stays visible too.
    pub(crate) lines: RangeInclusive<usize>,
    pub(crate) is_comment: bool,
}

/// Folds for brackets, labelled blocks and runs of comments, by their first lines.
pub(crate) fn folds(snapshot: &Snapshot) -> Vec<Fold> {
    let mut folds = Vec::new();
    let mut fold = |first: usize, last: usize, is_comment: bool| {
        folds.extend((first < last).then_some(Fold { lines: first..=last, is_comment }));
    };
    // Each open bracket or label, with its line.
    let mut open: Vec<(SyntaxKind, usize)> = Vec::new();
    let mut comments: Option<(usize, usize)> = None;
    snapshot.for_each_token(snapshot.whole(), &mut |token| {
        let line = || snapshot.text.byte_to_line(token.range.start().into());
        if token.kind == SyntaxKind::Comment {
            match &mut comments {
                Some((_, last)) if *last + 1 == line() => *last += 1,
                _ => {
                    if let Some((first, last)) = comments.replace((line(), line())) {
                        fold(first, last, true);
                    }
                }
            }
            return;
        }
        if let Some((first, last)) = comments.take() {
            fold(first, last, true);
        }
        let is_label = token.kind == SyntaxKind::Caret && token.parent == SyntaxKind::Label;
        let ends_block = is_label || token.kind == SyntaxKind::RBrace && token.parent == SyntaxKind::Region;
        if let Some((_, first)) = open.pop_if(|(kind, _)| ends_block && *kind == SyntaxKind::Caret) {
            fold(first, line().saturating_sub(1), false);
        }
        match token.kind {
            SyntaxKind::LBrace | SyntaxKind::LBracket => open.push((token.kind, line())),
            SyntaxKind::Caret if is_label => open.push((token.kind, line())),
            SyntaxKind::Separator => open.clear(),
            closer => {
                if let Some((_, first)) = open.pop_if(|(kind, _)| kind.closer() == Some(closer)) {
                    fold(first, line().saturating_sub(1), false);
                }
            }
        }
    });
    if let Some((first, last)) = comments {
        fold(first, last, true);
    }
    folds.sort_by_key(|fold| *fold.lines.start());
    folds
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    #[test]
    fn regions_blocks_lists_and_comments() {
        let text = "// one\n// two\n\n// alone\na.b {\n  a.c [\n    1\n  ]\n^x:\n  a.d {}\n^y:\n  a.d\n}";
        let found: Vec<_> =
            folds(&Fixture::new(text).snapshot).into_iter().map(|fold| (fold.lines, fold.is_comment)).collect();
        assert_eq!(found, [(0..=1, true), (4..=11, false), (5..=6, false), (8..=9, false), (10..=11, false)]);
    }
}
