//! `spirl migrate`: respells files in place for another release of MLIR.

use std::path::PathBuf;

use spirl_ir::Release;
use spirl_syntax::{TextEdit, Tree};

use super::input::{self, is_stdio};
use super::outcome::{Failure, Result, Status};
use super::output::{self, Content};
use super::report;
use crate::ide::expectations::Expectations;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, folders to search for .mlir files, or - to migrate standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The release to spell them for [default: the pinned one, or else the newest]
    #[arg(long, value_name = "N")]
    to: Option<Release>,
}

pub(super) fn run(args: &Args, pin: Option<Release>) -> Result {
    Ok(input::for_each(&args.paths, |input, _| {
        let release = input.settings(args.to.or(pin), None)?.release.unwrap_or_default();
        let source = input.decode();
        let migrated = spirl_verify::migrate(&Tree::parse(&source.text), release, |analysis, errors| {
            Expectations::of(analysis, source.rope()).excuse(errors);
        });
        let edits = match migrated {
            Ok(edits) if edits.is_empty() && !is_stdio(&input.path) => return Ok(Status::Fine),
            Ok(edits) => edits,
            Err(errors) => {
                report::refusal(&source, errors);
                return Err(Failure::new(
                    Status::Rejected,
                    format!("{} is not migrated to MLIR {release}", input.name),
                ));
            }
        };
        let damaged =
            || Failure::unusable(format!("{} has bytes that migrating would lose, so it is unchanged", input.name));
        let bytes = input.encode(&TextEdit::apply(&source.text, &edits)).ok_or_else(damaged)?;
        output::write(&input.path, &bytes, Content::Source)?;
        Ok(Status::Fine)
    }))
}
