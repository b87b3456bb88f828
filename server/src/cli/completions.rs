//! `spirl completions`: a script with which a shell completes commands, flags and their values.

use clap::CommandFactory;
use clap_complete::Shell;

use super::outcome::{Result, Status};
use super::{Cli, output};

const EXAMPLES: &str = "\
Examples:
  spirl completions bash > ~/.local/share/bash-completion/completions/spirl
  spirl completions zsh > ~/.zfunc/_spirl
  spirl completions fish > ~/.config/fish/completions/spirl.fish
  spirl completions powershell >> $PROFILE";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The shell to write a script for
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Result {
    // Given standard output itself, the generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "spirl", &mut script);
    output::print_bytes(&script)?;
    Ok(Status::Fine)
}
