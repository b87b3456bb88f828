//! Reads a file or standard input.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use ropey::Rope;
use spirl_verify::Settings;

use super::encoding;
use super::outcome::{Failure, Result, Status};
use crate::config;

/// Offsets have 32 bits, and decoding can triple a file's length.
const LARGEST_FILE: u64 = 1 << 30;

/// The first bytes of files that are easily mistaken for MLIR text, and what to say about each.
const NOT_TEXT: [(&[u8], &str); 5] = [
    (b"\x03\x02\x23\x07", SPIRV_BINARY),
    (b"\x07\x23\x02\x03", SPIRV_BINARY),
    (b"ML\xefR", "is MLIR bytecode, not text; `mlir-opt` prints it as text"),
    (
        b"; SPIR-V\n",
        "is SPIR-V assembly, not MLIR text; `spirv-as` and `mlir-translate --deserialize-spirv` convert it",
    ),
    (b"\x1f\x8b\x08", "is compressed; pipe it in with `gzip -dc`"),
];
const SPIRV_BINARY: &str = "is a SPIR-V binary, not MLIR text; `mlir-translate --deserialize-spirv` converts it";

/// Whether `path` stands for standard input or output.
pub(super) fn is_stdio(path: &Path) -> bool {
    path.as_os_str() == "-"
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
    pub(super) fn settings(&self, flags: &Settings) -> Result<Settings> {
        let configured = config::nearest(&self.path).map_err(|mistake| Failure::unusable(mistake.to_string()))?;
        Ok(config::either(flags, &configured))
    }

    pub(super) fn decode(&self) -> Source<'_> {
        Source { name: &self.name, text: UTF_8.decode(&self.bytes).0, rope: OnceCell::new() }
    }

    /// Like [`decode`](Self::decode), but the text can be edited and then [saved](super::output::save).
    pub(super) fn editable(&self) -> Source<'_> {
        Source { name: &self.name, text: encoding::decode(&self.bytes), rope: OnceCell::new() }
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
