//! Whole programs, before and after each pass: their binaries must be valid, and must give the right numbers.
//!
//! The tests that need a Vulkan driver run with `cargo test -- --ignored`.

mod branches;
mod collectives;
mod edge_values;
mod generated;
mod gpu;
mod kernels;
mod launches;
mod loops;
mod memory;
mod programs;
mod short_vectors;
mod vectors;
mod views;

use spirl_backend::Options;
use spirl_ir::print::{PrintOptions, print};
use spirl_syntax::Tree;
use spirl_transform::{Goal, Invocation, PASSES, Settings};
use spirl_verify::{Analysis, IndexBits};

/// Valid binaries for Vulkan 1.2, each with how it was made: from the text as it is, with `-O`, after each
/// pass alone and after all in a row. One that equals an earlier one is left out.
fn binaries(text: &str) -> Vec<(&'static str, Vec<u32>)> {
    // Few drivers have the extension that replicated constants need.
    let runnable = PASSES.iter().filter(|pass| pass.name != "spirv-promote-to-replicated-constants");
    let passes = || runnable.clone().map(|pass| (pass.name, Invocation::of(pass)));
    let mut texts = vec![("no pass", text.to_owned())];
    texts.extend(passes().map(|(name, pass)| (name, after(&pass, text))));
    texts.push(("all passes", passes().fold(text.to_owned(), |text, (_, pass)| after(&pass, &text))));

    let mut binaries = vec![("-O", compile(text, true, true))];
    for (name, text) in texts {
        let words = compile(&text, false, false);
        if binaries.iter().all(|(_, earlier)| *earlier != words) {
            assert_eq!(compile(&text, false, true), words, "two runs differ after {name}");
            binaries.push((name, words));
        }
    }
    binaries
}

fn after(pass: &Invocation, text: &str) -> String {
    let analysis = Analysis::new(&Tree::parse(text), None);
    let outcome = pass.run(&analysis.file().parts[0], Settings::new(Goal::Complete));
    print(&outcome.result.unwrap_or_else(|failure| panic!("{text}\n{failure:#?}")), &PrintOptions::default())
}

fn compile(text: &str, optimize: bool, validate: bool) -> Vec<u32> {
    compile_with(text, None, &Options { optimize, validate, ..Options::default() })
}

fn compile_for_each_index_width(text: &str) -> [Vec<u32>; 2] {
    [IndexBits::ThirtyTwo, IndexBits::SixtyFour].map(|bits| compile_with(text, Some(bits), &Options::default()))
}

fn compile_with(text: &str, index_bits: Option<IndexBits>, options: &Options) -> Vec<u32> {
    let settings = spirl_verify::Settings { target_env: "vulkan1.2".parse().ok(), index_bits, ..Default::default() };
    let analysis = Analysis::with_settings(&Tree::parse(text), &settings, None);
    let binary = spirl_backend::compile(&analysis, options).unwrap_or_else(|errors| panic!("{text}\n{errors:#?}"));
    binary.module().words().to_vec()
}
