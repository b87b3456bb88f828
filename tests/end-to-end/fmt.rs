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
fn keeps_the_encoding_the_line_endings_and_undecodable_bytes() {
    for (before, after) in ways_to_save(&untidy()).into_iter().zip(ways_to_save(VALID)) {
        assert_eq!(pipe("fmt -", &before).fine().stdout, after);
        let shell = Shell::new().with("a.mlir", before);
        shell.spirl("fmt .").fine();
        assert_eq!((shell.read("a.mlir"), shell.file_count()), (after, 1));
    }
}

#[test]
fn leaves_damaged_utf16_alone() {
    let damaged = b"\xff\xfe \0a\0\0\xd8";
    let shell = Shell::new().with("a.mlir", damaged);
    shell.spirl("fmt a.mlir").fails(2, "unchanged");
    assert_eq!(shell.read("a.mlir"), damaged);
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

#[cfg(unix)]
#[test]
fn keeps_symbolic_links_and_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let shell = Shell::new().with("real/a.mlir", untidy());
    let file = shell.path("real/a.mlir");
    symlink("real/a.mlir", shell.path("link.mlir")).unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o440)).unwrap();
    shell.spirl("fmt link.mlir").fails(2, "read-only");

    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    shell.spirl("fmt link.mlir").fine();
    assert!(shell.path("link.mlir").is_symlink());
    assert_eq!(shell.read("real/a.mlir"), VALID.as_bytes());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
