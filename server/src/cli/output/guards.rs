//! Refuses an output that would take the place of something that cannot be made again.

use std::fs::{File, Metadata};
use std::io::Read;
use std::path::Path;

use super::is_stdout;
use crate::cli::input::is_stdio;
use crate::cli::outcome::{Failure, Result};

/// How a binary in either byte order starts, and how its assembly does.
const COMPILED_STARTS: [&[u8]; 3] = [b"\x03\x02\x23\x07", b"\x07\x23\x02\x03", b"; SPIR-V"];

/// Requires that compiling `input` to `output` replaces nothing but an earlier result.
pub(in crate::cli) fn require_no_source(input: &Path, output: &Path) -> Result<()> {
    let Some(existing) = replaced_file(output) else { return Ok(()) };
    let name = output.display();
    if is_input(input, output, &existing) {
        return Err(Failure::unusable(format!("{name} is the input; name another file with -o")));
    }
    if existing.len() == 0 || starts_as_compiled(output) || is_only_named_spv(output, &existing) {
        return Ok(());
    }
    let advice = "name another file with -o, or remove it first";
    Err(Failure::unusable(format!("{name} is not a SPIR-V binary or its assembly, and would be lost; {advice}")))
}

/// Requires that printing `input` to `output` does not replace it, as printing drops its comments and names.
pub(in crate::cli) fn require_other_file(input: &Path, output: &Path) -> Result<()> {
    if replaced_file(output).is_some_and(|existing| is_input(input, output, &existing)) {
        let advice = "use --in-place, which keeps them, or name another file with -o";
        let name = output.display();
        return Err(Failure::unusable(format!("{name} is the input, and would lose its comments and names; {advice}")));
    }
    Ok(())
}

/// The regular file that writing to `output` would replace. A device or a pipe is only written to.
fn replaced_file(output: &Path) -> Option<Metadata> {
    if is_stdout(output) {
        return None;
    }
    output.metadata().ok().filter(Metadata::is_file)
}

fn starts_as_compiled(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(16).read_to_end(&mut start));
    read.is_ok() && COMPILED_STARTS.iter().any(|each| start.starts_with(each))
}

/// A damaged binary is known by its name alone, which a link must not lend to another file.
fn is_only_named_spv(path: &Path, existing: &Metadata) -> bool {
    let is_spv = path.canonicalize().is_ok_and(|real| real.extension().is_some_and(|each| each == "spv"));
    is_spv && !has_other_names(existing)
}

/// Hard links count, and so does a file that the shell has made the standard input.
#[cfg(unix)]
fn is_input(input: &Path, _output: &Path, existing: &Metadata) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let input = if is_stdio(input) {
        std::io::stdin().as_fd().try_clone_to_owned().and_then(|stdin| File::from(stdin).metadata())
    } else {
        input.metadata()
    };
    input.is_ok_and(|input| (input.dev(), input.ino()) == (existing.dev(), existing.ino()))
}

#[cfg(not(unix))]
fn is_input(input: &Path, output: &Path, _existing: &Metadata) -> bool {
    !is_stdio(input) && input.canonicalize().is_ok_and(|input| output.canonicalize().is_ok_and(|it| it == input))
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_file: &Metadata) -> bool {
    false
}
