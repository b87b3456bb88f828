//! Valid modules of any length: a filter over a buffer, unrolled.

use std::fmt::{self, Write};

const SAMPLES: &str = "!spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>";

/// The lines of each function in [`Shape::Many`].
const FUNCTION_LINES: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// A library of small functions, which call each other as a tree.
    Many,
    /// One huge function, as compilers dump them.
    One,
}

impl Shape {
    pub(crate) const ALL: [Shape; 2] = [Shape::Many, Shape::One];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Shape::Many => "Many functions",
            Shape::One => "One function",
        }
    }

    pub(crate) fn module(self, lines: usize) -> String {
        let mut text = String::new();
        let (functions, lines) = if self == Shape::One { (1, lines) } else { (lines / FUNCTION_LINES, FUNCTION_LINES) };
        module(&mut text, functions, lines).expect("a string takes any text");
        text
    }
}

fn module(out: &mut String, functions: usize, lines: usize) -> fmt::Result {
    writeln!(out, "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {{")?;
    writeln!(out, "  spirv.GlobalVariable @samples bind(0, 0) : {SAMPLES}")?;
    for number in (0..functions).rev() {
        function(out, number, functions, lines)?;
    }
    out.write_str(
        r#"  spirv.func @main() "None" {
    %start = spirv.Constant 0 : i32
    %total = spirv.FunctionCall @filter0(%start) : (i32) -> f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 32, 1, 1
}
"#,
    )
}

fn function(out: &mut String, number: usize, functions: usize, lines: usize) -> fmt::Result {
    write!(
        out,
        r#"  spirv.func @filter{number}(%origin: i32) -> f32 "None" {{
    %peak = spirv.Variable : !spirv.ptr<f32, Function>
    %member = spirv.Constant 0 : i32
    %sum0 = spirv.Constant 0.25 : f32
    %samples = spirv.mlir.addressof @samples : {SAMPLES}
"#
    )?;
    let (mut taps, mut written) = (0, 10);
    while written < lines {
        taps += 1;
        let tap = tap(taps, number);
        written += tap.lines().count();
        out.push_str(&tap);
    }
    for callee in [2 * number + 1, 2 * number + 2].into_iter().filter(|&callee| callee < functions) {
        writeln!(out, "    %part{callee} = spirv.FunctionCall @filter{callee}(%origin) : (i32) -> f32")?;
    }
    writeln!(out, "    spirv.ReturnValue %sum{taps} : f32\n  }}")
}

/// Adds one weighted sample to the sum. Every third tap also keeps the peak, under a branch.
fn tap(n: usize, function: usize) -> String {
    let (previous, distance) = (n - 1, (n * 7 + function) % 2048);
    let mut text = format!(
        r#"    %distance{n} = spirv.Constant {distance} : i32
    %at{n} = spirv.ISub %origin, %distance{n} : i32
    %slot{n} = spirv.AccessChain %samples[%member, %at{n}] : {SAMPLES}, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %sample{n} = spirv.Load "StorageBuffer" %slot{n} : f32
    %weighted{n} = spirv.FMul %sample{n}, %sum0 : f32
    %sum{n} = spirv.FAdd %sum{previous}, %weighted{n} : f32
    spirv.Store "StorageBuffer" %slot{n}, %sum{n} : f32
"#
    );
    if n.is_multiple_of(3) {
        text += &format!(
            r#"    %rises{n} = spirv.FOrdGreaterThan %sum{n}, %sum{previous} : f32
    spirv.mlir.selection {{
      spirv.BranchConditional %rises{n}, ^keep, ^done
    ^keep:
      spirv.Store "Function" %peak, %sum{n} : f32
      spirv.Branch ^done
    ^done:
      spirv.mlir.merge
    }}
"#
        );
    }
    text
}

/// `count` lines that hold `word`, spread evenly through the text, each with the column where the word starts.
pub(crate) fn sites(text: &str, word: &str, count: usize) -> Vec<(usize, usize)> {
    let all: Vec<_> = text.lines().enumerate().filter_map(|(line, text)| Some((line, text.find(word)?))).collect();
    (0..count).map(|n| all[(2 * n + 1) * all.len() / (2 * count)]).collect()
}
