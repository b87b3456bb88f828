//! `spirl check`: the editor's diagnostics, for a terminal or a CI job.

use std::path::PathBuf;

use spirl_ir::Release;
use spirl_ir::Severity;
use spirl_syntax::Tree;
use spirl_verify::{Analysis, Settings, TargetEnv};

use super::input::{self, Input};
use super::outcome::{Failure, Result, Status};
use super::output;
use super::report::{self, Format};
use crate::ide::{self, Snapshot};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, folders to search for .mlir files, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How findings are written to standard output
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,

    /// Also apply the rules of an environment, as spirv-val names it: vulkan1.1, opencl2.0, spv1.5 and so on
    #[arg(long, value_name = "ENV")]
    target_env: Option<TargetEnv>,

    /// Apply the fixes that are safe, in place, and report what is left
    #[arg(long)]
    fix: bool,

    /// Exit 1 for warnings as well as for errors
    #[arg(long)]
    deny_warnings: bool,
}

pub(super) fn run(args: &Args, release: Option<Release>) -> Result {
    let mildest_failure = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    Ok(input::for_each(&args.paths, |input, is_last| {
        let settings = input.settings(release, args.target_env)?;
        let fixed = if args.fix { fix(input, &settings)? } else { None };
        let source = fixed.as_ref().unwrap_or(input).decode();
        let tree = Tree::parse(&source.text);
        let analysis = Analysis::with_settings(&tree, &settings, None);
        let diagnostics = ide::diagnostics::shown(&analysis, || source.rope());
        if is_last {
            // Exiting frees them much faster.
            std::mem::forget((tree, analysis));
        }
        output::print(&report::render(&source, &diagnostics, args.format))?;
        Ok(Status::rejected_if(diagnostics.iter().any(|each| each.severity <= mildest_failure)))
    }))
}

/// Saves the file with every safe fix applied, and gives it as it now is. `None` if there is no such fix.
fn fix(input: &Input, settings: &Settings) -> Result<Option<Input>> {
    if input::is_stdio(&input.path) {
        return Err(Failure::unusable("--fix changes files in place, so it cannot take standard input".to_owned()));
    }
    let Some((fixed, count)) = ide::quick_fixes::fix_all(&Snapshot::of(&input.decode().text, settings)) else {
        return Ok(None);
    };
    let damaged = || Failure::unusable(format!("{} has bytes that fixing would lose, so it is unchanged", input.name));
    let bytes = input.encode(&fixed.text.to_string()).ok_or_else(damaged)?;
    output::write(&input.path, &bytes, output::Content::Source)?;
    output::complain(&format!("{}: applied {count} {}\n", input.name, if count == 1 { "fix" } else { "fixes" }));
    Ok(Some(Input { path: input.path.clone(), name: input.name.clone(), bytes }))
}
