//! `spirl opt`: stands in for `mlir-opt`, so that existing RUN and CHECK lines keep working.

use std::ffi::OsString;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::ValueEnum;
use spirl_ir::print::PrintOptions;
use spirl_ir::{Diagnostic, Part, Release, Severity};
use spirl_syntax::{TextEdit, TextSize, Tree, is_dump_header};
use spirl_transform::{Goal, Pipeline, Settings, text_edits};
use spirl_verify::Analysis;

use super::input::{Input, Source, is_stdio};
use super::outcome::{Failure, Result, Status};
use super::passes::Passes;
use super::target::TargetArgs;
use super::{output, report};
use crate::ide::expectations::Expectations;
use crate::ide::pass_preview::prevents_edits;

const SPLIT_MARKER: &str = "// -----\n";

const EXAMPLES: &str = "\
As in mlir-opt, every flag may have one dash or two.

Examples:
  spirl opt kernel.mlir --inline --canonicalize              Print the result of two passes
  spirl opt kernel.mlir --inline --in-place                  Edit the file, keeping its comments
  spirl opt test.mlir -split-input-file -verify-diagnostics  Run a test's expected-error comments";

#[derive(clap::Args)]
#[command(args_override_self = true, after_help = EXAMPLES)]
pub(super) struct Args {
    /// A file, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Where to write the result, or - for standard output
    #[arg(short, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    /// Edit the file instead of printing it, keeping its comments, names and layout
    #[arg(long, conflicts_with_all = ["output", "verify_diagnostics", "mlir_print_op_generic", "mlir_print_debuginfo"])]
    in_place: bool,

    /// Treat the stretches between `// -----` lines as separate files
    #[arg(long)]
    split_input_file: bool,

    /// Compare the errors with the `expected-error` comments, and fail only where they differ
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    verify_diagnostics: Option<Verify>,

    /// Print every op in the generic form
    #[arg(long)]
    mlir_print_op_generic: bool,

    /// Print each op's location
    #[arg(long)]
    mlir_print_debuginfo: bool,

    /// Has no effect: ops of unknown dialects are always allowed
    #[arg(long = "allow-unregistered-dialect")]
    _allow_unregistered_dialect: bool,

    /// Has no effect: the result is the same on any number of threads
    #[arg(long = "mlir-disable-threading")]
    _mlir_disable_threading: bool,

    #[command(flatten)]
    target: TargetArgs,

    #[command(flatten)]
    passes: Passes,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Verify {
    /// Every error must be expected, and every expected one must occur
    All,
    /// Every expected error must occur
    OnlyExpected,
}

/// Gives each flag the number of dashes that clap wants: LLVM's tools take one or two for any flag.
pub(super) fn respell_flags(arguments: &mut [OsString]) {
    for argument in arguments.iter_mut().take_while(|argument| *argument != "--") {
        let Some(flag) = argument.to_str().and_then(|text| text.strip_prefix("--").or(text.strip_prefix('-'))) else {
            continue;
        };
        let is_short = flag.find('=').unwrap_or(flag.len()) <= 1;
        *argument = format!("{}{flag}", if is_short { "-" } else { "--" }).into();
    }
}

pub(super) fn run(args: &Args, release: Option<Release>) -> Result {
    output::require_other_file(&args.file, &args.output)?;
    let input = Input::read(&args.file)?;
    let source = if args.in_place { input.editable() } else { input.decode() };
    // Exiting frees these much faster.
    let tree = ManuallyDrop::new(parse(&source.text, args.split_input_file));
    let analysis =
        ManuallyDrop::new(Analysis::with_settings(&tree, &input.settings(&args.target.settings(release))?, None));
    let mut errors = analysis.diagnostics();
    errors.retain(|each| if args.in_place { prevents_edits(each) } else { each.severity == Severity::Error });
    for error in errors.iter_mut() {
        error.severity = Severity::Error;
    }

    let goal = if args.in_place { Goal::Complete } else { Goal::LikeMlir };
    let (results, notes) = transform(&analysis, &args.passes.0, goal, &mut errors);
    let results = ManuallyDrop::new(results);
    if args.in_place {
        let is_refused = !errors.is_empty();
        report::refusal(&source, [notes, errors].concat());
        return if is_refused { Ok(Status::Rejected) } else { edit(args, &input, &source.text, &analysis, &results) };
    }
    let printed = print(args, &source, &tree, &results, analysis.release());
    let failures = match args.verify_diagnostics {
        Some(which) => Expectations::of(&analysis, source.rope()).verify(errors, which == Verify::All),
        None => errors,
    };
    let status = Status::rejected_if(!failures.is_empty());
    report::refusal(&source, [notes, failures].concat());
    if status == Status::Fine || is_stdio(&args.output) {
        output::write(&args.output, printed.as_bytes())?;
    }
    Ok(status)
}

/// Unless it is asked to split, `mlir-opt` reads `// -----` as a plain comment, and so the header of a pass's dump.
/// But the snapshots of a whole log make sense only apart.
fn parse(text: &str, split: bool) -> Tree {
    let tree = Tree::parse(text);
    if split || tree.green().children().len() == 1 {
        return tree;
    }
    let mut text = text.to_owned();
    let separators: Vec<_> = tree.root().children_with_tokens().filter_map(|child| child.into_token()).collect();
    let is_log = separators.iter().filter(|each| is_dump_header(each.text())).count() > 1;
    for separator in separators.iter().filter(|each| !(is_log && is_dump_header(each.text()))) {
        let start = usize::from(separator.text_range().start());
        text.replace_range(start..start + "///".len(), "///");
    }
    Tree::parse(&text)
}

/// What the passes make of each part, and their notes. A part has no result if it has errors, or if a pass
/// gives up on it, which adds to `errors`.
fn transform(
    analysis: &Analysis,
    passes: &Pipeline,
    goal: Goal,
    errors: &mut Vec<Diagnostic>,
) -> (Vec<Option<Part>>, Vec<Diagnostic>) {
    let parts = &analysis.file().parts;
    let mut results: Vec<Option<Part>> = parts.iter().cloned().map(Some).collect();
    for error in &*errors {
        results[parts.partition_point(|part| part.offset <= error.op_start).saturating_sub(1)] = None;
    }
    let settings = Settings::of(analysis, goal);
    let mut notes = Vec::new();
    for result in results.iter_mut().filter(|_| !passes.is_empty()) {
        if let Some(part) = result {
            let outcome = passes.run(part, settings);
            notes.extend(outcome.notes);
            *result = outcome.result.map_err(|failure| errors.push(*failure)).ok();
        }
    }
    (results, notes)
}

/// Rewrites a file as the results of all its parts.
fn edit(args: &Args, input: &Input, text: &str, analysis: &Analysis, results: &[Option<Part>]) -> Result {
    let parts = analysis.file().parts.iter().zip(results.iter().flatten());
    let edits: Vec<_> = parts.flat_map(|(before, after)| text_edits(before, after, text, analysis.release())).collect();
    let edited = TextEdit::apply(text, &edits);
    // The file may be the only copy, so a mistake of ours must not reach it.
    let reread = Analysis::new(&parse(&edited, args.split_input_file), None).diagnostics();
    if let Some(error) = reread.iter().find(|each| each.severity == Severity::Error) {
        let message =
            format!("{} is unchanged, because the edited text would be invalid: {}", input.name, error.message);
        return Err(Failure::new(Status::Rejected, message));
    }
    output::save(input, (!edits.is_empty()).then_some(&edited))?;
    Ok(Status::Fine)
}

/// Prints the parts, leaving those with errors empty.
fn print(args: &Args, source: &Source<'_>, tree: &Tree, parts: &[Option<Part>], release: Release) -> String {
    let locate = |offset: TextSize| {
        let line = source.rope().byte_to_line(offset.into());
        let column = usize::from(offset) - source.rope().line_to_byte(line);
        (source.name, line as u32 + 1, column as u32 + 1)
    };
    let options = PrintOptions {
        release,
        generic: args.mlir_print_op_generic,
        locations: args.mlir_print_debuginfo.then_some(&locate),
    };
    let print = |part: &Option<Part>| part.as_ref().map(|part| spirl_ir::print::print(part, &options));
    if args.split_input_file {
        return parts.iter().map(|part| print(part).unwrap_or_default()).collect::<Vec<_>>().join(SPLIT_MARKER);
    }
    let mut printed = String::new();
    let mut headers = tree.green().children().filter_map(|child| child.into_token());
    for (index, part) in parts.iter().enumerate() {
        // A log starts with a header.
        let is_empty = part.as_ref().is_some_and(|part| part.body.root().children().next().is_none());
        if index > 0 || parts.len() == 1 || !is_empty {
            printed += &print(part).unwrap_or_default();
        }
        if let Some(header) = headers.next() {
            printed.extend([header.text(), "\n"]);
        }
    }
    printed
}
