//! `spirl requires`: what each module needs of a device, and which lines need it.

use std::fmt::Write;
use std::path::PathBuf;

use serde::Serialize;
use spirl_backend::Conversion;
use spirl_ir::Release;
use spirl_ir::attrs::Vce;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Place, Severity, SymbolName};
use spirl_syntax::Tree;
use spirl_verify::Analysis;
use spirl_verify::vce::{Cause, Item, Module, Requirement};

use super::input::{Input, Source};
use super::outcome::{Failure, Result, Status};
use super::output;
use super::report::{self, position};
use super::target::TargetArgs;

/// The most places that a person is shown for one requirement.
const MOST_PLACES: usize = 3;

const EXAMPLES: &str = "\
Examples:
  spirl requires kernel.mlir                 Show the least version, capabilities and extensions
  spirl requires kernel.mlir --format json   List every line that needs each";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A file that holds a spirv.module or a gpu.module, or - for standard input
    file: PathBuf,

    /// How the result is written to standard output
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,

    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Each requirement with its first places
    Human,
    /// One object a line for each module, with every place
    Json,
}

pub(super) fn run(args: &Args, release: Option<Release>) -> Result {
    let input = Input::read(&args.file)?;
    let source = input.decode();
    let settings = input.settings(&args.target.settings(release))?;
    let analysis = Analysis::with_settings(&Tree::parse(&source.text), &settings, None);
    let mut errors = analysis.diagnostics();
    errors.retain(|each| each.severity == Severity::Error);
    if !errors.is_empty() {
        report::refusal(&source, errors);
        return Ok(Status::Rejected);
    }
    let conversions = spirl_backend::conversions(&analysis);
    let mut modules = Vec::new();
    for module in analysis.modules() {
        modules.push((module.body.root().symbol_name().map(|name| name.as_str()), module));
    }
    let mut refusals = Vec::new();
    for Conversion { source, result } in &conversions {
        match result {
            Ok(converted) => modules.extend(converted.modules().pop().map(|module| (source.name.as_deref(), module))),
            Err(reasons) => refusals.extend_from_slice(reasons),
        }
    }
    if modules.is_empty() && refusals.is_empty() {
        return Err(Failure::new(
            Status::Rejected,
            format!("{} has no `spirv.module`, `gpu.module` or `gpu.launch`", source.name),
        ));
    }
    modules.sort_by_key(|(_, module)| module.offset + module.body.root().range().start());
    let reports = modules.iter().map(|(name, module)| match args.format {
        Format::Human => human(&source, *name, module),
        Format::Json => json(&source, *name, module),
    });
    let separator = if let Format::Human = args.format { "\n" } else { "" };
    output::print(&reports.collect::<Vec<_>>().join(separator))?;
    let status = Status::rejected_if(!refusals.is_empty());
    report::refusal(&source, refusals);
    Ok(status)
}

fn start(source: &Source<'_>, module: &Module<'_>) -> (usize, usize) {
    position(source, module.body.root().range_of(Place::Name).start() + module.offset)
}

fn human(source: &Source<'_>, name: Option<&str>, module: &Module<'_>) -> String {
    let (line, column) = start(source, module);
    let name = name.map(|name| format!(" {}", SymbolName(name))).unwrap_or_default();
    let vce = Attr::Vce(Interned::new(module.deduce()));
    let mut text = format!("{}:{line}:{column}: module{name} requires {vce}\n", source.name);
    for requirement in module.requirements() {
        let remarks = [
            requirement.implied_by.map(|capability| format!("implied by {capability}")),
            (requirement.is_declared == Some(false)).then(|| "missing from `requires`".to_owned()),
            (requirement.is_offered == Some(false)).then(|| "not offered by the target".to_owned()),
        ];
        let remarks: Vec<String> = remarks.into_iter().flatten().collect();
        let remarks = if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
        _ = writeln!(text, "  {}{remarks}", requirement.item);
        for cause in requirement.causes.iter().take(MOST_PLACES) {
            let (line, column) = position(source, cause.range.start());
            let symbol = cause.symbol.as_ref().map(|name| format!(", in {}", SymbolName(name))).unwrap_or_default();
            _ = writeln!(text, "    {}:{line}:{column}: {}{symbol}", source.name, cause.subject);
        }
        if let Some(more @ 1..) = requirement.causes.len().checked_sub(MOST_PLACES) {
            _ = writeln!(text, "    and {more} more");
        }
    }
    text
}

#[derive(Serialize)]
struct ModuleJson<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    module: Option<&'a str>,
    version: String,
    capabilities: Vec<String>,
    extensions: Vec<String>,
    requirements: Vec<RequirementJson<'a>>,
}

#[derive(Serialize)]
struct RequirementJson<'a> {
    kind: &'static str,
    name: String,
    implied_by: Option<String>,
    declared: Option<bool>,
    offered: Option<bool>,
    causes: Vec<CauseJson<'a>>,
}

#[derive(Serialize)]
struct CauseJson<'a> {
    line: usize,
    column: usize,
    symbol: Option<&'a str>,
    subject: &'a str,
}

fn json(source: &Source<'_>, name: Option<&str>, module: &Module<'_>) -> String {
    let Vce { version, capabilities, extensions } = module.deduce();
    let (line, column) = start(source, module);
    let requirements = module.requirements();
    let object = ModuleJson {
        file: source.name,
        line,
        column,
        module: name,
        version: version.to_string(),
        capabilities: capabilities.iter().map(ToString::to_string).collect(),
        extensions: extensions.iter().map(ToString::to_string).collect(),
        requirements: requirements.iter().map(|each| requirement_json(source, each)).collect(),
    };
    serde_json::to_string(&object).expect("strings and numbers always serialize") + "\n"
}

fn requirement_json<'a>(source: &Source<'_>, requirement: &'a Requirement) -> RequirementJson<'a> {
    let cause = |cause: &'a Cause| {
        let (line, column) = position(source, cause.range.start());
        CauseJson { line, column, symbol: cause.symbol.as_deref(), subject: &cause.subject }
    };
    RequirementJson {
        kind: match requirement.item {
            Item::Version(_) => "version",
            Item::Capability(_) => "capability",
            Item::Extension(_) => "extension",
        },
        name: requirement.item.to_string(),
        implied_by: requirement.implied_by.map(|capability| capability.to_string()),
        declared: requirement.is_declared,
        offered: requirement.is_offered,
        causes: requirement.causes.iter().map(cause).collect(),
    }
}
