//! What every command that rewrites a file owes it.

use crate::shell::{SPIRL, Shell};
use crate::{VALID, ways_to_save};

/// Each of [`EDITS`] has something to change here.
const BEFORE: &str = "// Größe
func.func @f(%p: !spirv.ptr<i32, Input>) {
  %x = spirv.Load \"Input\" %p : i32 // é
  spirv.MemoryBarrier <Device>, <None> // ü
  return
}
";

/// A command, a text in [`BEFORE`], what stands for it in the file, and what the command makes of that.
const EDITS: [[&str; 4]; 4] = [
    ["fmt", "  return", "return", "  return"],
    ["migrate --to 22", "spirv.Load", "spv.Load", "spirv.Load"],
    ["check --fix", "\"Input\"", "\"Output\"", "\"Input\""],
    ["opt --cse --in-place", "  return", "  %0 = spirv.Not %x : i32\n  return", "  return"],
];

/// Each command, with a text before and after it.
fn edits() -> impl Iterator<Item = (&'static str, String, String)> {
    EDITS.into_iter().map(|[command, at, old, new]| (command, BEFORE.replace(at, old), BEFORE.replace(at, new)))
}

#[test]
fn keeps_the_encoding_the_line_endings_and_undecodable_bytes() {
    for (command, before, after) in edits() {
        for (before, after) in ways_to_save(&before).into_iter().zip(ways_to_save(&after)) {
            let shell = Shell::new().with("a.mlir", before);
            shell.spirl(&format!("{command} a.mlir")).fails(0, "");
            assert_eq!((shell.read("a.mlir"), shell.file_count()), (after, 1), "{command}");
        }
    }
}

#[test]
fn leaves_damaged_utf16_alone() {
    for (command, before, _) in edits() {
        let units = format!("\u{feff}{before}// ").encode_utf16().chain([0xd800]).collect::<Vec<_>>();
        let damaged: Vec<u8> = units.into_iter().flat_map(u16::to_le_bytes).collect();
        let shell = Shell::new().with("a.mlir", &damaged);
        shell.spirl(&format!("{command} a.mlir")).fails(2, "unchanged");
        assert_eq!(shell.read("a.mlir"), damaged);
    }
}

#[test]
fn a_safe_fix_keeps_the_comment_in_what_it_removes() {
    let module = |interface: &str| {
        format!(
            "spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {{
  spirv.GlobalVariable @g : !spirv.ptr<f32, Private>
  spirv.func @f() \"None\" {{ spirv.Return }}
  spirv.EntryPoint \"GLCompute\" @f, {interface}
  spirv.ExecutionMode @f \"LocalSize\", 1, 1, 1
}}"
        )
    };
    let shell = Shell::new().with("a.mlir", module("@g, // Why.\n    @g"));
    shell.spirl("check --fix a.mlir").fails(0, "1 fix");
    assert_eq!(String::from_utf8(shell.read("a.mlir")).unwrap(), module("@g // Why."));
}

#[test]
fn a_binary_replaces_only_an_earlier_result() {
    let shell = Shell::new().with("a.mlir", VALID).with("b.mlir", VALID).with("notes.txt", "Mine.");
    for (output, text) in [("b.mlir", VALID), ("notes.txt", "Mine.")] {
        shell.spirl(&format!("compile a.mlir -o {output}")).fails(2, "would be lost");
        shell.run(SPIRL, &format!("compile - --emit asm -o {output}"), VALID).fails(2, "would be lost");
        assert_eq!(shell.read(output), text.as_bytes());
    }
    let shell = shell.with("empty", "").with("damaged.spv", "junk");
    for output in ["empty", "empty --emit asm", "empty", "damaged.spv"] {
        shell.spirl(&format!("compile a.mlir -o {output}")).fine();
    }
}

#[test]
fn printing_does_not_replace_the_input() {
    let shell = Shell::new().with("a.mlir", BEFORE).with("b.mlir", BEFORE);
    shell.spirl("opt a.mlir -o ./a.mlir").fails(2, "--in-place");
    assert_eq!(shell.read("a.mlir"), BEFORE.as_bytes());
    shell.spirl("opt a.mlir -o b.mlir").fine();
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn keeps_symbolic_links_and_permissions() {
        for (command, before, after) in edits() {
            let shell = Shell::new().with("real/a.mlir", before);
            let file = shell.path("real/a.mlir");
            symlink("real/a.mlir", shell.path("link.mlir")).unwrap();
            fs::set_permissions(&file, Permissions::from_mode(0o440)).unwrap();
            shell.spirl(&format!("{command} link.mlir")).fails(2, "read-only");

            fs::set_permissions(&file, Permissions::from_mode(0o750)).unwrap();
            shell.spirl(&format!("{command} link.mlir")).fails(0, "");
            assert!(shell.path("link.mlir").is_symlink());
            assert_eq!(shell.read("real/a.mlir"), after.as_bytes());
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o750);
        }
    }

    #[test]
    fn a_full_disk_leaves_the_original_whole() {
        // With the signal ignored, a write past the limit fails part of the way, as on a full disk.
        let script = "trap '' XFSZ; ulimit -f 1; exec \"$@\"";
        for (command, before, _) in edits() {
            let before = before + &"// More than one block.\n".repeat(100);
            let shell = Shell::new().with("a.mlir", &before);
            let mut limited = shell.command("sh", "-c");
            let output = limited.args([script, "sh", SPIRL]).args(command.split(' ')).arg("a.mlir").output().unwrap();
            assert!(output.stderr.starts_with(b"error: cannot write a.mlir"), "{output:?}");
            assert_eq!((output.status.code(), shell.read("a.mlir"), shell.file_count()), (Some(2), before.into(), 1));
        }
    }

    #[test]
    fn a_source_is_known_through_links_and_standard_input() {
        let shell = Shell::new().with("a.mlir", VALID).with("b.mlir", VALID);
        symlink("b.mlir", shell.path("soft.spv")).unwrap();
        fs::hard_link(shell.path("b.mlir"), shell.path("hard.spv")).unwrap();
        for link in ["soft.spv", "hard.spv"] {
            shell.spirl(&format!("compile a.mlir -o {link}")).fails(2, "would be lost");
            shell.spirl(&format!("opt b.mlir -o {link}")).fails(2, "--in-place");
        }
        let input = fs::File::open(shell.path("b.mlir")).unwrap();
        assert_eq!(shell.command(SPIRL, "opt -o b.mlir").stdin(input).output().unwrap().status.code(), Some(2));
        assert_eq!(shell.read("b.mlir"), VALID.as_bytes());
        shell.spirl("compile a.mlir -o /dev/null").fine();
    }

    #[test]
    fn an_output_goes_where_a_dangling_link_points() {
        let shell = Shell::new().with("src/a.mlir", VALID);
        symlink("../built.spv", shell.path("src/a.spv")).unwrap();
        shell.spirl("compile src/a.mlir").fine();
        assert!(shell.path("src/a.spv").is_symlink() && shell.path("built.spv").is_file());
    }

    #[test]
    fn standard_output_by_its_path_is_appended_to() {
        let shell = Shell::new().with("a.mlir", "").with("log", "earlier\n");
        let log = fs::File::options().append(true).open(shell.path("log")).unwrap();
        assert!(shell.command(SPIRL, "opt a.mlir -o /dev/stdout").stdout(log).status().unwrap().success());
        assert_eq!(shell.read("log"), b"earlier\nmodule {\n}\n\n");
    }
}
