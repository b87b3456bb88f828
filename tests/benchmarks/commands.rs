//! The command line: beside MLIR's tools, and on ten times the input.

use std::fs::File;
use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::workload::Shape;
use crate::{LINES, figure, heading, median, mlir, row, spirl, timed};

const COMPILE: &[&str] = &["compile", "--no-validate", "-o", "-"];

struct Cost {
    milliseconds: f64,
    megabytes: f64,
}

fn saved(text: &str) -> File {
    let mut file = tempfile::tempfile().expect("there is a temporary folder");
    file.write_all(text.as_bytes()).expect("the workload fits there");
    file
}

/// The median of `runs` runs, each with `input` as its standard input.
fn cost(mut command: Command, arguments: &[&str], mut input: &File, runs: usize) -> Cost {
    // Linux starts a child's peak memory at its parent's. This forgets ours.
    _ = std::fs::write("/proc/self/clear_refs", "5");
    command.args(arguments).arg("-").stdout(Stdio::null()).stderr(Stdio::null());
    let mut megabytes = 0.0;
    let run = |_| {
        input.rewind().expect("a file can be read again");
        command.stdin(input.try_clone().expect("a file can be shared"));
        let (time, ended) = timed(|| command.spawn().and_then(|child| child.wait4()).expect("the tool runs"));
        assert!(ended.status.success(), "{command:?} failed");
        megabytes = ended.rusage.maxrss as f64 / f64::from(1 << 20);
        time
    };
    let milliseconds = median((0..runs).map(run));
    Cost { milliseconds, megabytes }
}

pub(crate) fn beside_mlir() {
    let pairs: [(&[&str], &str, &[&str]); 2] = [
        (&["check"], "mlir-opt", &["--emit-bytecode"]),
        (COMPILE, "mlir-translate", &["--no-implicit-module", "--serialize-spirv"]),
    ];
    heading(&["Command", "File", "spirl", "MLIR", "Ratio"]);
    for shape in Shape::ALL {
        let text = saved(&shape.module(LINES));
        for (arguments, tool, flags) in pairs {
            let ours = cost(spirl(), arguments, &text, 5).milliseconds;
            let theirs = mlir(tool).map(|command| cost(command, flags, &text, 3).milliseconds);
            let [ratio, ours, theirs] =
                [figure(theirs.map(|theirs| theirs / ours), "x"), figure(ours, " ms"), figure(theirs, " ms")];
            row(&[&format!("`{}`", arguments[0]), shape.name(), &ours, &theirs, &ratio]);
        }
    }
}

/// Each cell gives the cost at 1,000,000 lines, and how many times that is the cost at 100,000.
pub(crate) fn at_scale() {
    let flags: Vec<String> = spirl_transform::PASSES.iter().map(|pass| format!("--{}", pass.name)).collect();
    let others = [&["check"], &["fmt"], COMPILE, &["migrate", "--to", "15"]].map(<[&str]>::to_vec);
    let texts = Shape::ALL.map(|shape| [LINES, 10 * LINES].map(|lines| saved(&fit_for_all(&shape.module(lines)))));
    heading(&["Command", "Many functions: time", "Memory", "One function: time", "Memory"]);
    for arguments in others.into_iter().chain(flags.iter().map(|flag| vec!["opt", flag])) {
        let mut cells = vec![format!("`{}`", arguments[..if arguments[0] == "opt" { 2 } else { 1 }].join(" "))];
        for [small, large] in &texts {
            let (small, large) = (cost(spirl(), &arguments, small, 3), cost(spirl(), &arguments, large, 1));
            let cell =
                |small: f64, large: f64, unit| format!("{} ({})", figure(large, unit), figure(large / small, "x"));
            cells.push(cell(small.milliseconds / 1000.0, large.milliseconds / 1000.0, " s"));
            cells.push(cell(small.megabytes, large.megabytes, " MB"));
        }
        row(&cells);
    }
}

/// Some passes refuse a module that has no target, and older releases cannot spell `Block`.
fn fit_for_all(module: &str) -> String {
    let target = "#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>";
    module.replace(", Block>", ">").replacen(" {", &format!(" attributes {{spirv.target_env = {target}}} {{"), 1)
}
