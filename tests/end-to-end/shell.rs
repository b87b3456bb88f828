//! Runs the binary in a folder of its own.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use tower_lsp::lsp_types::Url;

pub(crate) const SPIRL: &str = env!("CARGO_BIN_EXE_spirl");

pub(crate) struct Shell(TempDir);

#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) status: i32,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: String,
}

impl Shell {
    pub(crate) fn new() -> Shell {
        Shell(TempDir::new().unwrap())
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Shell {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.path(name)).unwrap().into()
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// `arguments` are split at blanks.
    pub(crate) fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    pub(crate) fn spirl(&self, arguments: &str) -> Output {
        self.run(SPIRL, arguments, "")
    }

    pub(crate) fn run(&self, program: &str, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_ref()).and_then(|()| stdin.rewind()).unwrap();
        let output = self.command(program, arguments).stdin(stdin).output().expect(program);
        let stderr = String::from_utf8(output.stderr).unwrap();
        Output { status: output.status.code().expect("killed by a signal"), stdout: output.stdout, stderr }
    }
}

/// Runs spirl with `input` on its standard input.
pub(crate) fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    Shell::new().run(SPIRL, arguments, input)
}

impl Output {
    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    pub(crate) fn json_lines(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Requires success and nothing on standard error.
    #[track_caller]
    pub(crate) fn fine(self) -> Output {
        assert_eq!((self.status, &*self.stderr), (0, ""), "{}", String::from_utf8_lossy(&self.stdout));
        self
    }

    /// Requires the status, and `words` on standard error.
    #[track_caller]
    pub(crate) fn fails(self, status: i32, words: &str) -> Output {
        assert!(self.status == status && self.stderr.contains(words), "status {}: {}", self.status, self.stderr);
        self
    }
}
