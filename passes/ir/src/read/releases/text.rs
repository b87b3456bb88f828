//! Respells text that was made from the IR, which shows everything as MLIR 22 does.

use std::borrow::Cow;

use spirl_syntax::{TextEdit, Tree};

use super::Notes;
use crate::read::aliases::Aliases;
use crate::read::cursor::Cursor;
use crate::read::literals::{Literals, TypeCache};
use crate::release::op_names::OpName;
use crate::release::spellings::{NEW_PREFIX, prefix_in};
use crate::{Body, Release};

/// `text`, with its SPIR-V types and attributes as `release` writes them. Those that it lacks stay.
fn respell(text: &str, release: Release) -> Cow<'_, str> {
    if release == Release::DEFAULT || !text.contains(NEW_PREFIX) {
        return text.into();
    }
    respell_literals(text, release)
}

/// [`respell`], for a text of any release.
pub(super) fn respell_literals(text: &str, release: Release) -> Cow<'_, str> {
    let tree = Tree::parse(text);
    let aliases = Aliases::default();
    let mut cache = TypeCache::default();
    let notes = Notes { is_generated: true, ..Notes::new(super::ReadAs { release: Some(release), is_pinned: false }) };
    let mut literals = Literals::new(&aliases, 0.into(), &mut cache, notes);
    literals.survey(&mut Cursor::new(tree.green(), 0.into()), false);
    literals.notes.close(0.into());
    let errors = literals.notes.errors(&Body::default(), text);
    let fix = errors.iter().find_map(|error| error.fixes.first());
    fix.map_or(text.into(), |fix| TextEdit::apply(text, &fix.edits).into())
}

/// [`respell`] for prose, or for a piece of an op, where names of ops are respelt too.
pub(crate) fn respell_message(message: &str, release: Release) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.');
    let mut respelt = String::with_capacity(message.len());
    for piece in respell(message, release).split_inclusive(|c| !is_in_word(c)) {
        let word = piece.trim_end_matches(|c| !is_in_word(c)).trim_end_matches('.');
        let op = OpName::find(word).filter(|name| name.releases.contains(Release::NEWEST));
        match (op.and_then(|name| name.in_release(release)), word.strip_prefix(NEW_PREFIX)) {
            (Some(name), _) => respelt.push_str(&name.text),
            (None, Some(short)) => respelt.extend([prefix_in(release), short]),
            (None, None) => respelt.push_str(word),
        }
        respelt.push_str(&piece[word.len()..]);
    }
    respelt
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn release_10_gets_no_stride_on_a_runtime_array() {
        let ty = "!spirv.rtarray<!spirv.array<2 x f32, stride=4>, stride=8>";
        assert_eq!(respell(ty, Release::OLDEST), "!spv.rtarray<!spv.array<2 x f32 [4]>>");
    }
}
