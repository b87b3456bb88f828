//! `spirl fmt`.

use expect_test::expect;

use crate::shell::{Shell, pipe};
use crate::{EXAMPLE, VALID, ways_to_save};

fn untidy() -> String {
    VALID.replace("    %sum", "%sum")
}

#[test]
fn the_example_is_formatted() {
    assert_eq!(pipe("fmt --check -", EXAMPLE).fine().text(), "");
    assert_eq!(pipe("fmt -", EXAMPLE).fine().text(), EXAMPLE);
}

#[test]
fn standard_input_keeps_its_encoding_too() {
    for (before, after) in ways_to_save(&untidy()).into_iter().zip(ways_to_save(VALID)) {
        assert_eq!(pipe("fmt -", &before).fine().stdout, after);
    }
}

#[test]
fn check_prints_a_diff_and_changes_nothing() {
    let shell = Shell::new().with("a.mlir", "module {\na.b\n}\n");
    expect![[r#"
        --- a.mlir
        +++ a.mlir
        @@ -1,3 +1,3 @@
         module {
        -a.b
        +  a.b
         }
    "#]]
    .assert_eq(shell.spirl("fmt --check a.mlir").fails(1, "").text());
    assert_eq!(shell.read("a.mlir"), b"module {\na.b\n}\n");
}
