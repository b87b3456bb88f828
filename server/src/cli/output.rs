//! Writes to files, which change all at once or not at all, and to the standard streams.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::input::{Input, is_stdio};
use super::outcome::{Failure, Result};

/// What a file holds, which decides how much care it gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    /// Can be made again.
    Generated,
    /// Is the only copy, so it must be on the disk before the old one goes.
    Source,
}

/// Writes `bytes` to a file, or to standard output for `-`.
pub(super) fn write(path: &Path, bytes: &[u8], content: Content) -> Result<()> {
    if is_stdio(path) {
        return to_stdout(io::stdout().lock(), bytes);
    }
    replace(path, bytes, content).map_err(|error| Failure::io("write", path.display(), &error))
}

/// Puts an edited text back where `input` came from, in its encoding. Without one, a file is left alone.
pub(super) fn save(input: &Input, edited: Option<&str>) -> Result<()> {
    let damaged = || Failure::unusable(format!("{} has bytes that editing would lose, so it is unchanged", input.name));
    match edited {
        Some(text) => write(&input.path, &input.encode(text).ok_or_else(damaged)?, Content::Source),
        None if is_stdio(&input.path) => write(&input.path, &input.bytes, Content::Source),
        None => Ok(()),
    }
}

/// Prints to standard output, with colours only where they are wanted.
pub(super) fn print(styled: &str) -> Result<()> {
    to_stdout(anstream::stdout().lock(), styled.as_bytes())
}

/// Prints to standard error, with colours only where they are wanted.
pub(super) fn complain(styled: &str) {
    // There is nowhere left to report a failure.
    _ = anstream::stderr().write_all(styled.as_bytes());
}

fn to_stdout(mut stdout: impl Write, bytes: &[u8]) -> Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen enough, which does not change the verdict on the input.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.map_err(|error| Failure::io("write", "standard output", &error)),
    }
}

fn replace(path: &Path, bytes: &[u8], content: Content) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    let path = match &existing {
        // A device or a pipe, such as /dev/null, must stay what it is.
        Some(existing) if !existing.is_file() => return fs::write(path, bytes),
        Some(existing) if existing.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        // The file behind a symbolic link is replaced, and the link stays.
        Some(_) => fs::canonicalize(path)?,
        None => std::path::absolute(path)?,
    };
    let folder = path.parent().unwrap_or(&path);
    let mut new: NamedTempFile = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = &existing {
        inherit(new.as_file(), existing)?;
    }
    new.as_file_mut().write_all(bytes)?;
    if content == Content::Source {
        new.as_file().sync_all()?;
    }
    new.persist(path)?;
    Ok(())
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only a privileged user can give a file away, so for others this may fail harmlessly.
        _ = fchown(file, Some(old.uid()), Some(old.gid()));
    }
    file.set_permissions(old.permissions())
}
