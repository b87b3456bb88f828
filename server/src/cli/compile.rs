//! `spirl compile`: a valid binary, or the lines that prevent one.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use spirl_backend::{Options, SourceLines};
use spirl_ir::Release;
use spirl_syntax::Tree;
use spirl_verify::Analysis;

use super::input::{Input, is_stdio};
use super::outcome::{Failure, Result, Status};
use super::output;
use super::report::{self, Format};
use super::target::TargetArgs;

const EXAMPLES: &str = "\
Examples:
  spirl compile kernel.mlir                             Write kernel.spv
  spirl compile kernel.mlir -O --target-env vulkan1.1   Optimize, and validate for Vulkan
  spirl compile kernel.mlir --emit asm -o -             Print the binary's assembly";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A file that holds a spirv.module or a gpu.module, or - for standard input
    file: PathBuf,

    /// Where to write the result, or - for standard output [default: FILE with the extension .spv or .spvasm]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// What to write
    #[arg(long, value_enum, default_value = "spv")]
    emit: Emit,

    /// How to report a refusal, on standard error
    #[arg(long, value_enum, default_value = "human")]
    format: Format,

    /// The module to compile, by its name or that of an entry point, for a file that has several
    #[arg(long, value_name = "NAME")]
    module: Option<String>,

    /// The place of the module among those of the file, whose other modules may then have mistakes. For the server
    #[arg(long, hide = true, conflicts_with = "module")]
    candidate: Option<usize>,

    /// Inline and clean up first
    #[arg(short = 'O', long)]
    optimize: bool,

    /// Say which line each instruction comes from: that of its loc(...), or else that of FILE
    #[arg(short = 'g', long)]
    debug_lines: bool,

    /// Skip the Khronos validator
    #[arg(long)]
    no_validate: bool,

    #[command(flatten)]
    target: TargetArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Emit {
    /// The binary
    Spv,
    /// The binary's assembly, as spirv-dis prints it
    Asm,
}

pub(super) fn run(args: &Args, release: Option<Release>) -> Result {
    let input = Input::read(&args.file)?;
    let destination = destination(args)?;
    let source = input.decode();
    let settings = input.settings(&args.target.settings(release))?;
    // Exiting frees these much faster.
    let tree = ManuallyDrop::new(Tree::parse(&source.text));
    let analysis = ManuallyDrop::new(Analysis::with_settings(&tree, &settings, None));
    let options = Options {
        validate: !args.no_validate,
        module: args.module.clone(),
        optimize: args.optimize,
        lines: args.debug_lines.then(|| SourceLines::new(source.name, &source.text)),
    };
    let binary = match args.candidate {
        Some(index) => spirl_backend::compile_candidate(&analysis, index, &options),
        None => spirl_backend::compile(&analysis, &options),
    };
    match binary {
        Ok(binary) => {
            let binary = ManuallyDrop::new(binary);
            let bytes = match args.emit {
                Emit::Spv => binary.module().to_bytes(),
                Emit::Asm => spirl_backend::disassemble(binary.module()).map_err(Failure::unusable)?.into_bytes(),
            };
            output::write(&destination, &bytes)?;
            Ok(Status::Fine)
        }
        Err(diagnostics) => {
            output::complain(&report::reasons(args.format, &source, diagnostics));
            Ok(Status::Rejected)
        }
    }
}

fn destination(args: &Args) -> Result<PathBuf> {
    let path = match &args.output {
        Some(path) => path.clone(),
        None if is_stdio(&args.file) => args.file.clone(),
        None => args.file.with_extension(if args.emit == Emit::Spv { "spv" } else { "spvasm" }),
    };
    if is_stdio(&path) {
        if args.emit == Emit::Spv && io::stdout().is_terminal() {
            return Err(Failure::unusable("a binary would garble this terminal; name a file with -o".to_owned()));
        }
    } else {
        output::require_no_source(&args.file, &path)?;
    }
    Ok(path)
}
