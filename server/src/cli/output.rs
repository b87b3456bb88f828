//! Writes results to files and to the standard streams.

mod guards;

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};

pub(super) use self::guards::{require_no_source, require_other_file};
use super::input::{Input, is_stdio};
use super::outcome::{Failure, Result};
use super::{encoding, replace};

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Writes `bytes` to a file, or to standard output for `-`.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_stdout(path) {
        return print_bytes(bytes);
    }
    replace::generated(path, bytes).map_err(|error| Failure::io("write", path.display(), &error))
}

/// If the shell has redirected standard output to a file, replacing that would lose what else it holds.
fn is_stdout(path: &Path) -> bool {
    is_stdio(path) || path == "/dev/stdout" || path == "/dev/fd/1"
}

/// Puts an edit of [`Input::editable`] where `input` came from. Without one, a file is left alone.
pub(super) fn save(input: &Input, edited: Option<&str>) -> Result<()> {
    let Some(edited) = edited else {
        return if is_stdio(&input.path) { print_bytes(&input.bytes) } else { Ok(()) };
    };
    let Some(bytes) = encoding::encode(&input.bytes, edited) else {
        let message = "is unchanged, because the edit would lose bytes that are not valid text; save it as UTF-8 first";
        return Err(Failure::unusable(format!("{} {message}", input.name)));
    };
    if is_stdio(&input.path) {
        return print_bytes(&bytes);
    }
    replace::source(&input.path, &input.bytes, &bytes).map_err(|error| Failure::io("write", &input.name, &error))
}

/// Whether standard output wants colours: a terminal does, unless `NO_COLOR` is set.
pub(super) fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Prints text that has colours only if [`has_colour`] allows.
pub(super) fn print(text: &str) -> Result<()> {
    if has_colour() { to_stdout(anstream::stdout().lock(), text.as_bytes()) } else { print_bytes(text.as_bytes()) }
}

pub(super) fn print_bytes(bytes: &[u8]) -> Result<()> {
    to_stdout(io::stdout().lock(), bytes)
}

/// Prints to standard error, and drops the colours where they are not wanted.
pub(super) fn complain(styled: &str) {
    // There is nowhere left to report a failure.
    _ = anstream::stderr().write_all(styled.as_bytes());
}

/// Whether the reader of standard output has gone.
pub(super) fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

fn to_stdout(mut stdout: impl Write, bytes: &[u8]) -> Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen enough, which does not change the verdict on the input.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        result => result.map_err(|error| Failure::io("write", "standard output", &error)),
    }
}
