//! Tests that run the `spirl` binary as a user or an editor does.

mod check;
mod commands;
mod compile;
mod editor;
mod features;
mod fmt;
mod folders;
mod formats;
mod help;
mod kernels;
mod lsp;
mod manual;
mod opt;
mod requires;
mod rewriting;
mod settings;
mod shell;
mod with_mlir;

const EXAMPLE: &str = include_str!("../../examples/collatz.mlir");

const VALID: &str = r#"// Größe 😀
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @twice(%x: i32) -> i32 "None" {
    %sum = spirv.IAdd %x, %x : i32
    spirv.ReturnValue %sum : i32
  }
}
"#;

/// [`VALID`] with one mistake, at line 4, column 27.
fn broken() -> String {
    VALID.replace("%x, %x", "%x, %nope")
}

/// `text` as various editors and shells save it.
fn ways_to_save(text: &str) -> [Vec<u8>; 6] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|each| u8::try_from(each).unwrap_or(b'?')).collect(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}
