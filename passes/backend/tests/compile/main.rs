//! Text in, disassembly or errors out. `UPDATE_EXPECT=1` refreshes the expectations.

mod constants;
mod control_flow;
mod conversion;
mod derived;
mod derived_types;
mod instructions;
mod later_releases;
mod launches;
mod legalization;
mod memrefs;
mod modules;
mod refusals;
mod sharing;
mod strides;
mod types;

use expect_test::Expect;
use rspirv::binary::{Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader};
use spirl_backend::SourceLines;
use spirl_ir::Diagnostic;
use spirl_syntax::{TextRange, Tree};
use spirl_verify::{Analysis, Features, IndexBits, Settings, TargetEnv};

/// The flags of `spirl compile`.
#[derive(Clone)]
struct Options {
    validate: bool,
    module: Option<String>,
    optimize: bool,
    lines: Option<SourceLines>,
    target_env: Option<TargetEnv>,
    features: Features,
    fast_math: bool,
    push_constants: bool,
    index_bits: Option<IndexBits>,
}

impl Default for Options {
    fn default() -> Options {
        let spirl_backend::Options { validate, module, optimize, lines } = Default::default();
        let Settings { target_env, features, fast_math, push_constants, index_bits, .. } = Settings::default();
        Options { validate, module, optimize, lines, target_env, features, fast_math, push_constants, index_bits }
    }
}

/// A module of SPIR-V 1.3 that needs no entry point.
fn library(items: &str) -> String {
    library_with("v1.3, [Shader, Linkage], []", items)
}

fn library_with(requirements: &str, items: &str) -> String {
    format!("spirv.module Logical GLSL450 requires #spirv.vce<{requirements}> {{\n{items}\n}}")
}

fn compile(text: &str, options: &Options) -> Result<Vec<u32>, Vec<Diagnostic>> {
    let Options { validate, module, optimize, lines, target_env, features, fast_math, push_constants, index_bits } =
        options.clone();
    let settings = Settings { release: None, target_env, features, fast_math, push_constants, index_bits };
    let analysis = Analysis::with_settings(&Tree::parse(text), &settings, None);
    let binary = spirl_backend::compile(&analysis, &spirl_backend::Options { validate, module, optimize, lines })?;
    Ok(binary.module().words().to_vec())
}

fn target(name: &str) -> Options {
    Options { target_env: Some(name.parse().unwrap()), ..Options::default() }
}

/// The instructions of a valid binary.
#[track_caller]
fn compiled(text: &str, options: &Options) -> Vec<Instruction> {
    instructions(&compile(text, options).unwrap_or_else(|errors| panic!("{}", render(text, &errors))))
}

fn unvalidated() -> Options {
    Options { validate: false, ..Options::default() }
}

/// Requires a valid binary, and compares its instructions from the first whose name starts with `first`.
fn check(text: &str, first: &str, expected: Expect) {
    check_with(text, &Options::default(), first, expected);
}

fn check_with(text: &str, options: &Options, first: &str, expected: Expect) {
    let words = compile(text, options).unwrap_or_else(|errors| panic!("{}", render(text, &errors)));
    let instructions = instructions(&words);
    let shown = instructions.iter().skip_while(|instruction| !instruction.class.opname.starts_with(first));
    expected.assert_eq(&shown.map(|it| format!("{}\n", it.disassemble().replace("  ", " "))).collect::<String>());
}

fn check_refusal(text: &str, options: &Options, expected: Expect) {
    expected.assert_eq(&render(text, &compile(text, options).expect_err("it compiled")));
}

fn render(text: &str, errors: &[Diagnostic]) -> String {
    let place = |range: TextRange| format!("{} `{}`", text[..range.start().into()].split('\n').count(), &text[range]);
    let mut lines = String::new();
    for error in errors {
        lines += &format!("{} {:?}: {}\n", place(error.range), error.code, without_validator(&error.message));
        lines.extend(error.related.iter().map(|related| format!("  {}: {}\n", place(related.range), related.message)));
    }
    lines
}

/// Which validator judges depends on the `PATH`.
fn without_validator(message: &str) -> String {
    let Some((verdict, rest)) = message.split_once(", says the ") else { return message.to_owned() };
    format!("{verdict}: {}", rest.split_once(": ").expect("a complaint follows").1)
}

fn instructions(words: &[u32]) -> Vec<Instruction> {
    struct Collector(Vec<Instruction>);

    impl Consumer for Collector {
        fn initialize(&mut self) -> ParseAction {
            ParseAction::Continue
        }

        fn finalize(&mut self) -> ParseAction {
            ParseAction::Continue
        }

        fn consume_header(&mut self, _: ModuleHeader) -> ParseAction {
            ParseAction::Continue
        }

        fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
            self.0.push(instruction);
            ParseAction::Continue
        }
    }

    let mut collector = Collector(Vec::new());
    parse_words(words, &mut collector).unwrap();
    collector.0
}
