//! The command line. Each subcommand is one module, with its arguments and a `run`.

mod check;
mod compile;
mod completions;
mod explain;
mod fmt;
mod migrate;
mod opt;
mod requires;

mod batch;
mod choices;
mod encoding;
mod input;
mod outcome;
mod output;
mod passes;
mod replace;
mod report;
mod target;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use spirl_ir::Release;

/// A language server and compiler for MLIR's SPIR-V dialect.
#[derive(Parser)]
#[command(name = "spirl", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// The MLIR release whose spelling and rules apply, from 10 to 24 [default: as spirl.toml says, or the text shows]
    #[arg(long = "mlir-version", global = true, value_name = "N")]
    release: Option<Release>,
}

const EXAMPLES: &str = "\
Examples:
  spirl check .                   Report every mistake below this folder
  spirl compile kernel.mlir       Write kernel.spv
  spirl explain undefined-name    Say what a finding's code means
  spirl help compile              Show a command's flags and examples

Exit status: 0 fine, 1 errors in the input, 2 wrong usage or an unusable file.";

#[derive(Subcommand)]
enum Command {
    /// Report every mistake in files or folders
    Check(check::Args),
    /// Write a validated SPIR-V binary
    Compile(compile::Args),
    /// Run passes on a file, as mlir-opt does
    Opt(opt::Args),
    /// Show what each module needs of a device, and which lines need it
    Requires(requires::Args),
    /// Indent files and tidy their spacing
    Fmt(fmt::Args),
    /// Respell files for another release of MLIR
    Migrate(migrate::Args),
    /// Run the language server on standard input and output
    Lsp {
        /// Accepted because editors pass it
        #[arg(long)]
        stdio: bool,
    },
    /// Say what a diagnostic's code means
    Explain(explain::Args),
    /// Print a script that completes spirl's commands in a shell
    Completions(completions::Args),
}

pub(crate) fn run() -> ExitCode {
    let Cli { command, release } = Cli::parse_from(arguments());
    let result = match command {
        Command::Check(args) => check::run(&args, release),
        Command::Compile(args) => compile::run(&args, release),
        Command::Opt(args) => opt::run(&args, release),
        Command::Requires(args) => requires::run(&args, release),
        Command::Fmt(args) => fmt::run(&args),
        Command::Migrate(args) => migrate::run(&args, release),
        Command::Lsp { .. } => return crate::lsp::run(release),
        Command::Explain(args) => explain::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    result.unwrap_or_else(outcome::Failure::report).into()
}

/// The process's arguments, with those of `opt` respelt for clap.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let subcommand = arguments.iter().position(|each| each.to_str().is_some_and(Command::has_subcommand));
    if let Some(at) = subcommand.filter(|&at| arguments[at] == "opt") {
        opt::respell_flags(&mut arguments[at + 1..]);
    }
    arguments
}
