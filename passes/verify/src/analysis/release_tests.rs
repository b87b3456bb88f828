//! Which release a file with no pin is taken for.

use expect_test::{Expect, expect};
use spirl_ir::Release;
use spirl_syntax::Tree;

use crate::{Analysis, Settings};

fn check(text: &str, pin: Option<u8>, expected: Expect) {
    let settings = Settings { release: pin.and_then(Release::new), ..Settings::default() };
    let analysis = Analysis::with_settings(&Tree::parse(text), &settings, None);
    let mut found = format!("MLIR {}\n", analysis.release());
    for each in analysis.diagnostics() {
        found += &format!("`{}`: {}: {}\n", &text[each.range], each.code.name(), each.message);
    }
    expected.assert_eq(&found);
}

#[test]
fn a_file_that_the_default_release_reads_is_for_that_one() {
    check(
        "%0 = spirv.Undef : f32",
        None,
        expect![[r#"
        MLIR 22
    "#]],
    );
    check(
        "%0 = spirv.Undef : f32",
        Some(24),
        expect![[r#"
        MLIR 24
    "#]],
    );
}
