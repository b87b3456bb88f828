//! `spirl check`: the editor's diagnostics, for a terminal or a CI job.

use std::path::PathBuf;

use spirl_ir::{Release, Severity};
use spirl_syntax::Tree;
use spirl_verify::{Analysis, Settings};

use super::batch::{self, Done, counted};
use super::input::{Input, is_stdio};
use super::outcome::{Failure, Result, Status};
use super::output;
use super::report::{self, sarif};
use super::target::TargetArgs;
use crate::ide::{self, Snapshot};

const EXAMPLES: &str = "\
Examples:
  spirl check .                                    Check every .mlir file that is not ignored
  spirl check kernel.mlir --target-env vulkan1.1   Apply Vulkan's rules too
  spirl check src --fix                            Apply the safe fixes
  spirl check . --format github --deny-warnings    Annotate a pull request, and fail on warnings";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Files, folders to search for .mlir files, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How findings are written to standard output
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,

    /// Apply the fixes that are safe, in place, and report what is left
    #[arg(long)]
    fix: bool,

    /// Exit 1 for warnings as well as for errors
    #[arg(long)]
    deny_warnings: bool,

    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Each finding with its line of source
    Human,
    /// One object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// One SARIF 2.1.0 log, for code scanning
    Sarif,
}

/// What is kept of a file until all are checked.
#[derive(Default)]
struct CheckedFile {
    severities: Vec<Severity>,
    sarif: Vec<sarif::Finding>,
}

pub(super) fn run(args: &Args, release: Option<Release>) -> Result {
    if args.fix && args.paths.iter().any(|path| is_stdio(path)) {
        return Err(Failure::unusable("--fix changes files in place, so it cannot take standard input".to_owned()));
    }
    let finished = batch::run(&args.paths, |input, is_only| check(args, release, input, is_only));
    if args.format == Format::Sarif {
        let findings: Vec<_> = finished.values.iter().flat_map(|file| &file.sarif).collect();
        output::print(&sarif::log(&findings, finished.status != Status::Unusable))?;
    }
    Ok(finished.close(&count(&finished.values)))
}

fn check(args: &Args, release: Option<Release>, input: &Input, is_only: bool) -> Result<Done<CheckedFile>> {
    let settings = input.settings(&args.target.settings(release))?;
    let mut done = Done::<CheckedFile>::default();
    let fixed = if args.fix { fix(input, &settings, &mut done.stderr)? } else { None };
    let source = fixed.as_ref().unwrap_or(input).decode();
    let tree = Tree::parse(&source.text);
    let analysis = Analysis::with_settings(&tree, &settings, None);
    let diagnostics = ide::diagnostics::all(&analysis, || source.rope());
    if is_only {
        std::mem::forget((tree, analysis));
    }
    let render = |format| report::render(&source, &diagnostics, format, output::has_colour());
    match args.format {
        Format::Human => done.stdout = render(report::Format::Human),
        Format::Json => done.stdout = render(report::Format::Json),
        Format::Github => done.stdout = render(report::Format::Github),
        Format::Sarif => done.value.sarif = diagnostics.iter().map(|each| sarif::finding(&source, each)).collect(),
    }
    let mildest_failure = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    done.status = Status::rejected_if(diagnostics.iter().any(|each| each.severity <= mildest_failure));
    done.value.severities = diagnostics.iter().map(|each| each.severity).collect();
    Ok(done)
}

/// Saves the file with every safe fix applied, and gives it as it now is. `None` if there is no such fix.
fn fix(input: &Input, settings: &Settings, notice: &mut String) -> Result<Option<Input>> {
    let Some((fixed, count)) = ide::quick_fixes::fix_all(&Snapshot::of(&input.editable().text, settings)) else {
        return Ok(None);
    };
    output::save(input, Some(&fixed.text.to_string()))?;
    *notice = format!("{}: applied {}\n", input.name, counted(count, "fix"));
    Input::read(&input.path).map(Some)
}

fn count(files: &[CheckedFile]) -> String {
    let of = |severity| {
        let count = files.iter().flat_map(|file| &file.severities).filter(|&&each| each == severity).count();
        (count > 0).then(|| counted(count, report::severity_name(severity)))
    };
    let found: Vec<String> = [Severity::Error, Severity::Warning, Severity::Hint].into_iter().filter_map(of).collect();
    let found = if found.is_empty() { "no findings".to_owned() } else { found.join(", ") };
    format!("Checked {}: {found}", counted(files.len(), "file"))
}
