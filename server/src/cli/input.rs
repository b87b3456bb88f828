//! Finds and reads files, and converts between their bytes and text.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use ropey::Rope;
use spirl_ir::Release;
use spirl_verify::{Settings, TargetEnv};

use super::outcome::{Failure, Result, Status};
use crate::config;

/// Offsets have 32 bits, and decoding can triple a file's length.
const LARGEST_FILE: u64 = 1 << 30;

/// The first bytes of files that are easily mistaken for MLIR text, and what to say about each.
const NOT_TEXT: [(&[u8], &str); 3] = [
    (b"\x03\x02\x23\x07", SPIRV_BINARY),
    (b"\x07\x23\x02\x03", SPIRV_BINARY),
    (b"ML\xefR", "is MLIR bytecode, not text; `mlir-opt` prints it as text"),
];
const SPIRV_BINARY: &str = "is a SPIR-V binary, not MLIR text; `mlir-translate --deserialize-spirv` converts it";

/// Whether `path` stands for standard input or output.
pub(super) fn is_stdio(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Runs `action` on each file that `paths` name, and on the `.mlir` files in each folder. A file that
/// fails does not stop the others. The action is told which file is the last.
pub(super) fn for_each(paths: &[PathBuf], mut action: impl FnMut(&Input, bool) -> Result) -> Status {
    let mut files = paths.iter().flat_map(|path| files_at(path)).peekable();
    let mut status = Status::Fine;
    while let Some(file) = files.next() {
        let result = file.and_then(|path| action(&Input::read(&path)?, files.peek().is_none()));
        status = status.max(result.unwrap_or_else(Failure::report));
    }
    status
}

fn files_at(path: &Path) -> Vec<Result<PathBuf>> {
    if is_stdio(path) || !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let found = crate::files::sources_in(path);
    let mut files: Vec<_> =
        found.map(|file| file.map_err(|error| Failure::io("list", path.display(), &error))).collect();
    if files.is_empty() {
        files.push(Err(Failure::unusable(format!("{} holds no .mlir files", path.display()))));
    }
    files
}

/// A file as it was saved.
pub(super) struct Input {
    pub(super) path: PathBuf,
    /// What messages call the file.
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
}

impl Input {
    pub(super) fn read(path: &Path) -> Result<Input> {
        let name = if is_stdio(path) { "<stdin>".to_owned() } else { path.display().to_string() };
        if !is_stdio(path) && path.is_dir() {
            return Err(Failure::unusable(format!("{name} is a folder, and this command takes one file")));
        }
        let bytes = read_within_limit(path).map_err(|error| Failure::io("read", &name, &error))?;
        let Some(bytes) = bytes else {
            let message = format!("{name} is larger than the limit of {} GiB", LARGEST_FILE >> 30);
            return Err(Failure::new(Status::Rejected, message));
        };
        match NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
            Some((_, complaint)) => Err(Failure::unusable(format!("{name} {complaint}"))),
            None => Ok(Input { path: path.to_owned(), name, bytes }),
        }
    }

    /// What the flags say, or else the nearest `spirl.toml`. Standard input counts as a file in the current folder.
    pub(super) fn settings(&self, release: Option<Release>, target_env: Option<TargetEnv>) -> Result<Settings> {
        let configured = config::nearest(&self.path).map_err(|mistake| Failure::unusable(mistake.to_string()))?;
        Ok(config::either(&Settings { release, target_env }, &configured))
    }

    pub(super) fn decode(&self) -> Source<'_> {
        Source { name: &self.name, text: UTF_8.decode(&self.bytes).0, rope: OnceCell::new() }
    }

    /// The inverse of [`decode`](Self::decode), for an edited text: the same encoding, the same byte
    /// order mark, and the same undecodable bytes. `None` if some of those would be lost.
    pub(super) fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let (encoding, mark_length) = Encoding::for_bom(&self.bytes).unwrap_or((UTF_8, 0));
        let (mark, saved) = self.bytes.split_at(mark_length);
        let mut bytes = mark.to_vec();
        if encoding != UTF_8 {
            encoding.decode_without_bom_handling_and_without_replacement(saved)?;
            let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            bytes.extend(text.encode_utf16().flat_map(to_bytes));
            return Some(bytes);
        }
        // What each replacement character in the decoded text stands for, in order.
        let mut replaced = saved.utf8_chunks().flat_map(|chunk| {
            let written = chunk.valid().matches(char::REPLACEMENT_CHARACTER).map(str::as_bytes);
            written.chain(Some(chunk.invalid()).filter(|invalid| !invalid.is_empty()))
        });
        for (index, piece) in text.split(char::REPLACEMENT_CHARACTER).enumerate() {
            if index > 0 {
                bytes.extend(replaced.next()?);
            }
            bytes.extend(piece.as_bytes());
        }
        replaced.next().is_none().then_some(bytes)
    }
}

/// The contents of `path`, or `None` if they are too large.
fn read_within_limit(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let (reader, length): (Box<dyn Read>, u64) =
        if is_stdio(path) { (Box::new(io::stdin()), 0) } else { (Box::new(File::open(path)?), path.metadata()?.len()) };
    if length > LARGEST_FILE {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(length as usize);
    let length = reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    Ok((length as u64 <= LARGEST_FILE).then_some(bytes))
}

/// A file as text.
pub(super) struct Source<'a> {
    pub(super) name: &'a str,
    pub(super) text: Cow<'a, str>,
    rope: OnceCell<Rope>,
}

impl Source<'_> {
    /// The text with its lines indexed, which a file with nothing to report never needs.
    pub(super) fn rope(&self) -> &Rope {
        self.rope.get_or_init(|| Rope::from_str(&self.text))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn input(bytes: &[u8]) -> Input {
        Input { path: PathBuf::new(), name: String::new(), bytes: bytes.to_vec() }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

        #[test]
        fn encoding_undoes_decoding(before: Vec<u8>, text: String, after: Vec<u8>) {
            let input = input(&[b" ", &before[..], text.as_bytes(), "\u{fffd}".as_bytes(), &after].concat());
            prop_assert_eq!(input.encode(&input.decode().text), Some(input.bytes.clone()));
        }
    }

    #[test]
    fn encoding_refuses_to_lose_a_byte() {
        assert_eq!(input(b"// \xe9").encode("// "), None);
        assert_eq!(input(b"\xff\xfe\x00\xd8").encode("\u{fffd}"), None);
    }
}
