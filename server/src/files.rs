//! Finds the sources in a folder, for the command line and the language server alike.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// The `.mlir` files at any depth, in the order of their names, leaving out what is hidden.
pub(crate) fn sources_in(folder: &Path) -> impl Iterator<Item = io::Result<PathBuf>> + use<> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_mlir = |file: &Path| file.extension().is_some_and(|extension| extension == "mlir") && file.is_file();
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible);
    entries.map(|entry| Ok(entry?.into_path())).filter(move |file| file.as_deref().map_or(true, is_mlir))
}
