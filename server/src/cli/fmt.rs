//! `spirl fmt`: rewrites files in place, changing blanks and no other byte.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use similar::TextDiff;
use spirl_syntax::{Indent, TextEdit, Tree};

use super::batch::{self, Done};
use super::input::Input;
use super::outcome::{Result, Status};
use super::output;

/// After this long, the diff settles for hunks that are larger than they need be.
const DIFF_TIME: Duration = Duration::from_millis(500);

const EXAMPLES: &str = "\
Examples:
  spirl fmt .                Format every .mlir file that is not ignored
  spirl fmt . --check        Show what would change, and fail if anything would
  spirl fmt - < dump.mlir    Print a formatted copy";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Files, folders to search for .mlir files, or - to format standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Change nothing, print a diff, and exit 1 if there is one
    #[arg(long)]
    check: bool,
}

pub(super) fn run(args: &Args) -> Result {
    let finished = batch::run(&args.paths, |input, is_only| format(args, input, is_only));
    Ok(finished.close(&format!("{} {}", finished.share(), if args.check { "would change" } else { "changed" })))
}

/// The value is whether the text changes.
fn format(args: &Args, input: &Input, is_only: bool) -> Result<Done<bool>> {
    let text = if args.check { input.decode().text } else { input.editable().text };
    let tree = Tree::parse(&text);
    let edits = spirl_syntax::format(&tree, None, Indent::default());
    if is_only {
        std::mem::forget(tree);
    }
    let edited = (!edits.is_empty()).then(|| TextEdit::apply(&text, &edits));
    let mut done = Done { value: edited.is_some(), ..Done::default() };
    if !args.check {
        output::save(input, edited.as_deref())?;
    } else if let Some(edited) = edited {
        (done.status, done.stdout) = (Status::Rejected, diff(&input.name, &text, &edited));
    }
    Ok(done)
}

fn diff(name: &str, old: &str, new: &str) -> String {
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
    let plain = diff.unified_diff().header(name, name).to_string();
    if output::has_colour() { plain.lines().map(coloured).collect() } else { plain }
}

fn coloured(line: &str) -> String {
    let style = match line.chars().next() {
        Some('-') => AnsiColor::Red.on_default(),
        Some('+') => AnsiColor::Green.on_default(),
        Some('@') => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    };
    format!("{style}{line}{style:#}\n")
}
