//! Any text gives a binary, or errors that lie in it.

#![no_main]

use spirl_backend::{Options, SourceLines, compile};
use spirl_fuzz::{assert_located, choices};
use spirl_syntax::Tree;
use spirl_verify::{Analysis, Settings};

spirl_fuzz::text_target!(test);

fn test(text: &str) {
    let mut rng = choices(text);
    let target_env = ["", "vulkan1.1", "vulkan1.3", "opencl2.2"][rng.usize(..4)].parse().ok();
    let analysis = Analysis::with_settings(&Tree::parse(text), &Settings { target_env, ..Settings::default() }, None);
    let lines = rng.bool().then(|| SourceLines::new("input.mlir", text));
    // Without validation, modules that draw a warning reach the encoder too.
    let options = Options { validate: false, module: None, optimize: rng.bool(), lines };
    if let Err(errors) = compile(&analysis, &options) {
        assert!(!errors.is_empty());
        errors.iter().for_each(|each| assert_located(each, text));
    }
}
