//! `spirl migrate`: respells files in place for another release of MLIR.

use std::path::PathBuf;

use spirl_ir::Release;
use spirl_syntax::{TextEdit, Tree};
use spirl_verify::Settings;

use super::batch::{self, Done};
use super::input::Input;
use super::outcome::{Result, Status};
use super::output;
use super::report::{self, Format};
use crate::ide::expectations::Expectations;

const EXAMPLES: &str = "\
Examples:
  spirl migrate . --to 22                Respell every .mlir file that is not ignored
  spirl migrate - --to 15 < new.mlir     Print a copy for an older release";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Files, folders to search for .mlir files, or - to migrate standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The release to spell them for [default: the pinned one, or else 22]
    #[arg(long, value_name = "N")]
    to: Option<Release>,
}

pub(super) fn run(args: &Args, pin: Option<Release>) -> Result {
    let finished = batch::run(&args.paths, |input, _| migrate(input, pin, args.to));
    Ok(finished.close(&format!("{} changed", finished.share())))
}

/// The value is whether the text changes.
fn migrate(input: &Input, pin: Option<Release>, to: Option<Release>) -> Result<Done<bool>> {
    let pin = input.settings(&Settings { release: pin, ..Settings::default() })?.release;
    let release = to.or(pin).unwrap_or_default();
    let source = input.editable();
    let migrated = spirl_verify::migrate(&Tree::parse(&source.text), pin, release, |analysis, errors| {
        Expectations::of(analysis, source.rope()).excuse(errors);
    });
    match migrated {
        Ok(edits) => {
            let edited = (!edits.is_empty()).then(|| TextEdit::apply(&source.text, &edits));
            output::save(input, edited.as_deref())?;
            Ok(Done { value: edited.is_some(), ..Done::default() })
        }
        Err(errors) => {
            let reasons = report::reasons(Format::Human, &source, errors);
            let stderr = format!("{reasons}error: {} is not migrated to MLIR {release}\n", input.name);
            Ok(Done { status: Status::Rejected, stderr, ..Done::default() })
        }
    }
}
