//! The flags that choose passes: one for each pass, or else `--pass-pipeline`.

use clap::{Arg, ArgAction, ArgMatches, Command};
use spirl_transform::{Invocation, PASSES, Pass, Pipeline};

const HEADING: &str = "Passes, run in the order given";
const PIPELINE: &str = "pass-pipeline";
const NO_SIMPLIFYING: &str = "mlir-disable-inline-simplify";

pub(super) struct Passes(pub(super) Pipeline);

impl clap::Args for Passes {
    fn augment_args(command: Command) -> Command {
        let pipeline = Arg::new(PIPELINE)
            .long(PIPELINE)
            .value_name("PIPELINE")
            .value_parser(Pipeline::parse)
            .conflicts_with_all(PASSES.iter().map(|pass| pass.name))
            .help("Passes and the ops to run them on, as in 'builtin.module(spirv.module(inline{default-pipeline=}))'");
        let no_simplifying = Arg::new(NO_SIMPLIFYING)
            .long(NO_SIMPLIFYING)
            .action(ArgAction::SetTrue)
            .help("Set disable-simplify wherever inline runs");
        command.arg(pipeline).arg(no_simplifying).args(PASSES.iter().map(|pass| flag(pass)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Passes::augment_args(command)
    }
}

/// `--name`, or `--name="option=value switch"`.
fn flag(pass: &'static Pass) -> Arg {
    let options =
        pass.options.iter().map(|each| format!("\n  {}: {} [default: '{}']", each.name, each.summary, each.default));
    Arg::new(pass.name)
        .long(pass.name)
        .value_name("OPTIONS")
        .action(ArgAction::Append)
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("")
        .value_parser(move |options: &str| Invocation::of(pass).with_options(options))
        .help_heading(HEADING)
        .help(pass.summary)
        .long_help(pass.summary.to_owned() + &options.collect::<String>())
}

impl clap::FromArgMatches for Passes {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Passes, clap::Error> {
        let placed = |pass: &&Pass| Some(matches.indices_of(pass.name)?.zip(matches.get_many(pass.name)?.cloned()));
        let mut listed: Vec<(usize, Invocation)> = PASSES.iter().filter_map(placed).flatten().collect();
        listed.sort_by_key(|&(position, _)| position);
        let pipeline: Pipeline =
            matches.get_one(PIPELINE).cloned().unwrap_or_else(|| listed.into_iter().map(|(_, pass)| pass).collect());
        Ok(Passes(if matches.get_flag(NO_SIMPLIFYING) { pipeline.with("disable-simplify", "true") } else { pipeline }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Passes::from_arg_matches(matches).map(|passes| *self = passes)
    }
}
