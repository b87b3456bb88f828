//! Gives the ops, types and attributes that a message names the names that an older release has for them.

use super::Release;
use super::op_names::OpName;
use super::spellings::{NEW_PREFIX, prefix_in};

pub(crate) fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.')
}

/// Only names change. Text whose form differs between releases is [printed](crate::Attr::in_release) for the file's.
pub(crate) fn with_names_of(release: Release, message: &str) -> String {
    let mut renamed = String::with_capacity(message.len());
    for piece in message.split_inclusive(|c| !is_in_word(c)) {
        let word = piece.trim_end_matches(|c| !is_in_word(c)).trim_end_matches('.');
        let op = OpName::find(word).filter(|name| name.releases.contains(Release::NEWEST));
        match (op.and_then(|name| name.in_release(release)), word.strip_prefix(NEW_PREFIX)) {
            (Some(name), _) => renamed.push_str(&name.text),
            (None, Some(short)) => renamed.extend([prefix_in(release), short]),
            (None, None) => renamed.push_str(word),
        }
        renamed.push_str(&piece[word.len()..]);
    }
    renamed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ops_and_types_get_their_old_names() {
        let message = "`spirv.GL.Sqrt` takes no `!spirv.ptr<f32, Input>`, unlike `spirv.Undef`.";
        let renamed = "`spv.GLSL.Sqrt` takes no `!spv.ptr<f32, Input>`, unlike `spv.undef`.";
        assert_eq!(with_names_of(Release::OLDEST, message), renamed);
    }
}
