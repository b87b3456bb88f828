//! `spirl check`: the editor's diagnostics, for a terminal or a CI job.

use std::path::PathBuf;

use spirl_ir::Severity;
use spirl_syntax::Tree;
use spirl_verify::{Analysis, Settings, TargetEnv};

use super::input;
use super::outcome::{Result, Status};
use super::output;
use super::report::{self, Format};
use crate::ide;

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

    /// Exit 1 for warnings as well as for errors
    #[arg(long)]
    deny_warnings: bool,
}

pub(super) fn run(args: &Args) -> Result {
    let mildest_failure = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    let settings = Settings { target_env: args.target_env, ..Settings::default() };
    Ok(input::for_each(&args.paths, |input, is_last| {
        let source = input.decode();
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
