//! Replaces a file all at once or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Writes a file that can be made again.
pub(super) fn generated(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe, such as /dev/null, must stay what it is.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let path = behind_links(path)?;
    successor(&path, bytes)?.persist(path)?;
    Ok(())
}

/// Replaces what may be the only copy of a text, which was `old` when it was read.
pub(super) fn source(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let path = behind_links(path)?;
    let successor = successor(&path, new)?;
    successor.as_file().sync_all()?;
    if fs::read(&path)? != old {
        return Err(io::Error::other("another program has changed it meanwhile"));
    }
    successor.persist(path)?;
    Ok(())
}

/// The file that symbolic links lead to, which need not exist. Replacing that one leaves them links.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => match path.read_link() {
            Ok(target) => behind_links(&path.with_file_name("").join(target)),
            Err(_) => std::path::absolute(path),
        },
        result => result,
    }
}

/// A new file beside `path`, with its owner and permissions. It is removed unless it is persisted.
fn successor(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let existing = path.metadata().ok();
    if let Some(existing) = &existing {
        if existing.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        // Renaming asks only the folder, and would take over a file that this user may not write.
        File::options().append(true).open(path)?;
    }
    let folder = path.parent().unwrap_or(path);
    let mut new = tempfile::Builder::new().prefix(".spirl-").make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = &existing {
        inherit(new.as_file(), existing)?;
    }
    new.as_file_mut().write_all(bytes)?;
    Ok(new)
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Any member of a group can keep that, but only a privileged user can give a file away.
        _ = fchown(file, None, Some(old.gid()));
        _ = fchown(file, Some(old.uid()), None);
    }
    file.set_permissions(old.permissions())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_an_editor_saved_meanwhile_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.mlir");
        fs::write(&path, "saved").unwrap();
        assert!(source(&path, b"read", b"edited").unwrap_err().to_string().contains("meanwhile"));
        assert_eq!((fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (b"saved".into(), 1));
    }
}
