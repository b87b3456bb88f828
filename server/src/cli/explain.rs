//! `spirl explain`: what a diagnostic's code means.

use super::outcome::{Result, Status};
use super::{choices, output};
use crate::codes;

const WIDTH: usize = 80;

const EXAMPLES: &str = "\
Examples:
  spirl explain missing-requirement   Explain one code
  spirl explain                       List them all";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// What stands in brackets in a finding, as in error[undefined-name]
    #[arg(value_parser = choices::CODES, hide_possible_values = true)]
    code: Option<codes::Entry>,
}

pub(super) fn run(args: &Args) -> Result {
    let text: String = match args.code {
        Some(entry) => entry.text().lines().map(wrapped).collect(),
        None => codes::all().iter().map(|entry| format!("{}\n", entry.code.name())).collect(),
    };
    output::print(&text)?;
    Ok(Status::Fine)
}

fn wrapped(paragraph: &str) -> String {
    let mut text = String::new();
    let mut line_start = 0;
    for (index, word) in paragraph.split(' ').enumerate() {
        if index > 0 && text.len() - line_start + word.len() >= WIDTH {
            text.push('\n');
            line_start = text.len();
        } else if index > 0 {
            text.push(' ');
        }
        text += word;
    }
    text + "\n"
}
