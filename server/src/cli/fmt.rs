//! `spirl fmt`: rewrites files in place, changing blanks and no other byte.

use std::path::PathBuf;
use std::time::Duration;

use similar::TextDiff;
use spirl_syntax::{Indent, TextEdit, Tree};

use super::input;
use super::outcome::{Result, Status};
use super::output;

/// After this long, the diff settles for hunks that are larger than they need be.
const DIFF_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, folders to search for .mlir files, or - to format standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Change nothing, print a diff, and exit 1 if there is one
    #[arg(long)]
    check: bool,
}

pub(super) fn run(args: &Args) -> Result {
    Ok(input::for_each(&args.paths, |input, is_last| {
        let text = input.decode().text;
        let tree = Tree::parse(&text);
        let edits = spirl_syntax::format(&tree, None, Indent::default());
        if is_last {
            // Exiting frees it much faster.
            std::mem::forget(tree);
        }
        let edited = (!edits.is_empty()).then(|| TextEdit::apply(&text, &edits));
        match (args.check, edited) {
            (true, Some(edited)) => show_diff(&input.name, &text, &edited),
            (true, None) => Ok(Status::Fine),
            (false, edited) => output::save(input, edited.as_deref()).map(|()| Status::Fine),
        }
    }))
}

fn show_diff(name: &str, old: &str, new: &str) -> Result {
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
    output::print(&diff.unified_diff().header(name, name).to_string())?;
    Ok(Status::Rejected)
}
