//! Measures spirl on generated files, beside MLIR's tools where they are installed.
//!
//! `cargo bench` runs every section, and `cargo bench -- NAME...` the named ones. Each timed step also checks
//! its answer. The output is the Markdown of `docs/performance.md`. Memory is read as Linux reports it.

mod commands;
mod editing;
mod server;
mod workload;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const LINES: usize = 100_000;

const SECTIONS: &[(&str, fn())] = &[
    ("commands", commands::beside_mlir),
    ("edits", editing::edits),
    ("requests", editing::requests),
    ("endurance", editing::endurance),
    ("edits-at-scale", editing::at_scale),
    ("commands-at-scale", commands::at_scale),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|word| SECTIONS.iter().all(|(name, _)| name != word)) {
        let names: Vec<&str> = SECTIONS.iter().map(|&(name, _)| name).collect();
        eprintln!("there is no section `{unknown}`; there are {}", names.join(", "));
        std::process::exit(2);
    }
    for (name, run) in SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        println!("\n## {name}\n");
        run();
    }
}

/// The binary under test. `SPIRL` names another, to compare two builds.
fn spirl() -> Command {
    Command::new(std::env::var_os("SPIRL").unwrap_or(env!("CARGO_BIN_EXE_spirl").into()))
}

/// One of MLIR 22's tools, by Debian's name for it, if it is installed.
fn mlir(tool: &str) -> Option<Command> {
    let name = format!("{tool}-22");
    Command::new(&name).arg("--version").stdout(Stdio::null()).status().ok()?;
    Some(Command::new(name))
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

/// In milliseconds.
fn median(times: impl IntoIterator<Item = Duration>) -> f64 {
    let mut times: Vec<Duration> = times.into_iter().collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

fn heading(columns: &[&str]) {
    row(columns);
    println!("{}|", "|---".repeat(columns.len()));
}

fn row(cells: &[impl AsRef<str>]) {
    println!("| {} |", cells.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" | "));
}

/// With about three digits, or a dash for what could not be measured.
fn figure(value: impl Into<Option<f64>>, unit: &str) -> String {
    let Some(value) = value.into() else { return "-".to_owned() };
    let decimals = usize::from(value < 100.0) + usize::from(value < 1.0);
    format!("{value:.decimals$}{unit}")
}
