//! Finds the sources in a folder, for the command line and the language server alike.

use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

/// Says what to leave out, in the syntax of `.gitignore`, for files that other tools should still see.
const IGNORE_FILE: &str = ".spirlignore";

/// The `.mlir` files at any depth, in the order of their names, leaving out what is hidden or ignored.
pub(crate) fn sources_in(folder: &Path) -> impl Iterator<Item = Result<PathBuf, ignore::Error>> + use<> {
    // A `.gitignore` counts without a repository too. Within one, those above it must not.
    let is_in_repository = folder.canonicalize().is_ok_and(|path| path.ancestors().any(|up| up.join(".git").exists()));
    let entries = WalkBuilder::new(folder)
        .require_git(is_in_repository)
        .add_custom_ignore_filename(IGNORE_FILE)
        .sort_by_file_name(Ord::cmp)
        .build();
    let is_mlir = |file: &Path| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("mlir")) && file.is_file();
    entries.map(|entry| entry.map(DirEntry::into_path)).filter(move |file| file.as_deref().map_or(true, is_mlir))
}
