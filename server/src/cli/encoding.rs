//! Turns a file into text for editing, and the edited text into a file again, with every byte accounted for.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

/// A byte that is not UTF-8, as in a Latin-1 comment, is edited as the private-use character this far above it.
/// Unlike U+FFFD, that still tells which byte it was when an edit has moved it.
const STAND_INS: u32 = 0xef00;

/// How a stand-in starts once it is printed in a string literal, from which it cannot be told apart again.
const ESCAPED_STAND_INS: [&str; 2] = [r"\EE\BE", r"\EE\BF"];

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, _, content) = split(bytes);
    let (text, has_strays) = encoding.decode_without_bom_handling(content);
    if encoding != UTF_8 || !has_strays {
        return text;
    }
    let stand_in = |&byte: &u8| char::from_u32(STAND_INS + u32::from(byte));
    content.utf8_chunks().flat_map(|it| it.valid().chars().chain(it.invalid().iter().filter_map(stand_in))).collect()
}

/// `edited` as `original` was saved: in its encoding, with its byte order mark and its stray bytes.
/// `None` if any of those would be lost.
pub(super) fn encode(original: &[u8], edited: &str) -> Option<Vec<u8>> {
    let (encoding, mark, content) = split(original);
    let is_sound = encoding.decode_without_bom_handling_and_without_replacement(content).is_some();
    let content = match (encoding == UTF_8, is_sound) {
        (true, true) => Cow::Borrowed(edited.as_bytes()),
        (true, false) => with_strays(content, edited)?.into(),
        (false, true) => {
            let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            edited.encode_utf16().flat_map(to_bytes).collect()
        }
        (false, false) => return None,
    };
    Some([mark, &content].concat())
}

/// The encoding, its byte order mark, and the rest.
fn split(bytes: &[u8]) -> (&'static Encoding, &[u8], &[u8]) {
    let (encoding, length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    (encoding, &bytes[..length], &bytes[length..])
}

fn with_strays(original: &[u8], edited: &str) -> Option<Vec<u8>> {
    let stray = |each: char| u8::try_from(u32::from(each).checked_sub(STAND_INS)?).ok().filter(|it| !it.is_ascii());
    let mut bytes = Vec::with_capacity(edited.len());
    let mut restored = 0;
    for each in edited.chars() {
        match stray(each) {
            Some(byte) => {
                bytes.push(byte);
                restored += 1;
            }
            None => bytes.extend(each.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    let strays: usize = original.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    let is_ambiguous = original.utf8_chunks().any(|chunk| chunk.valid().chars().any(|each| stray(each).is_some()))
        || ESCAPED_STAND_INS.iter().any(|escaped| edited.contains(escaped));
    (restored >= strays && !is_ambiguous).then_some(bytes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

        #[test]
        fn encoding_undoes_decoding(before: Vec<u8>, text: String, after: Vec<u8>) {
            let saved = [b" ", &before[..], text.as_bytes(), "\u{fffd}".as_bytes(), &after].concat();
            prop_assert_eq!(encode(&saved, &decode(&saved)), Some(saved));
        }
    }

    #[test]
    fn a_moved_line_takes_its_own_bytes_along() {
        let saved = b"// \xe9\n// \xfc\n";
        let swapped: String = decode(saved).split_inclusive('\n').rev().collect();
        assert_eq!(encode(saved, &swapped).unwrap(), b"// \xfc\n// \xe9\n");
    }

    #[test]
    fn encoding_refuses_to_lose_a_byte() {
        assert_eq!(encode(b"// \xe9", "// "), None);
        for saved in [&b"\xff\xfe\x00\xd8"[..], b"\xe9 \xee\xbf\xa9"] {
            assert_eq!(encode(saved, &decode(saved)), None);
        }
    }
}
