//! Compiles in a child `spirl`, because the validator is C++ that can neither be cancelled nor caught.
//! Dropping the future, as a cancelled request does, ends the child.

use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};
use std::sync::LazyLock;
use std::{fmt, io};

use ropey::Rope;
use serde::Deserialize;
use spirl_syntax::{TextRange, TextSize};
use spirl_verify::Settings;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tower_lsp::lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, Url};

use super::convert::{Encoding, Positions};
use super::settings::path_of;
use crate::ide::{Snapshot, line_content};

/// Asked at the start: once spirl is reinstalled, Linux gives the path of a deleted file.
pub(super) static PROGRAM: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::current_exe().ok());

/// One module of one version of a document.
pub(super) struct Job {
    pub(super) version: i32,
    /// The whole document.
    text: Rope,
    /// The place of the module among the document's candidates. Past the last, the child says that there is none.
    candidate: usize,
    settings: Settings,
    /// The child runs here, so that it finds no other `spirl.toml` than the document's.
    folder: Option<PathBuf>,
}

pub(super) enum Product<'a> {
    /// Only whether the module compiles.
    Verdict,
    Assembly,
    Binary(&'a Path),
}

pub(super) enum Refusal {
    /// There is at least one.
    Problems(Vec<Problem>),
    /// The child could not start, could not write, or crashed.
    Failure(String),
}

/// A line of `--format json`. Lines and columns count from 1, and columns count characters.
#[derive(Deserialize)]
pub(super) struct Problem {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    code: String,
    message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl Job {
    pub(super) fn new(snapshot: &Snapshot, uri: &Url, candidate: Option<usize>) -> Job {
        Job {
            version: snapshot.version,
            text: snapshot.text.clone(),
            candidate: candidate.unwrap_or(usize::MAX),
            settings: snapshot.analysis.settings().clone(),
            folder: path_of(uri).and_then(|path| path.ancestors().find(|each| each.is_dir()).map(Path::to_owned)),
        }
    }

    /// Gives the assembly, if that is asked for.
    pub(super) async fn run(&self, product: Product<'_>) -> Result<String, Refusal> {
        let output = self.output(product).await;
        let output = output.map_err(|error| Refusal::Failure(format!("cannot run the compiler: {error}")))?;
        if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
        }
        let complaint = String::from_utf8_lossy(&output.stderr);
        let problems: Vec<Problem> = complaint.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        Err(match complaint.trim().strip_prefix("error: ") {
            _ if !problems.is_empty() => Refusal::Problems(problems),
            Some(reason) => Refusal::Failure(reason.to_owned()),
            None => Refusal::Failure(format!("the compiler crashed with {}: {}", output.status, complaint.trim())),
        })
    }

    pub(super) fn diagnostics(&self, problems: Vec<Problem>, encoding: Encoding) -> Vec<Diagnostic> {
        let positions = Positions { text: &self.text, encoding };
        let convert = |Problem { line, column, end_line, end_column, code, message }| Diagnostic {
            range: positions.range(TextRange::new(self.offset(line, column), self.offset(end_line, end_column))),
            severity: Some(DiagnosticSeverity::ERROR),
            code: Some(NumberOrString::String(code)),
            source: Some("spirl".to_owned()),
            message,
            ..Diagnostic::default()
        };
        problems.into_iter().map(convert).collect()
    }

    fn offset(&self, line: usize, column: usize) -> TextSize {
        let line = line_content(&self.text, line - 1);
        let character = (self.text.byte_to_char(line.start) + column - 1).min(self.text.byte_to_char(line.end));
        TextSize::new(self.text.char_to_byte(character) as u32)
    }

    async fn output(&self, product: Product<'_>) -> io::Result<Output> {
        let mut command = Command::new(PROGRAM.as_ref().ok_or(io::ErrorKind::NotFound)?);
        command.args(["compile", "-", "--format=json", &format!("--candidate={}", self.candidate)]);
        command.args(self.settings.release.map(|release| format!("--mlir-version={release}")));
        command.args(self.settings.target_env.map(|env| format!("--target-env={env}")));
        command.args(self.settings.features.iter().map(|feature| format!("--feature={feature}")));
        command.args(self.settings.fast_math.then_some("--fast-math"));
        command.args(self.settings.push_constants.then_some("--push-constants"));
        command.args(self.settings.index_bits.map(|bits| format!("--index-bits={bits}")));
        match product {
            Product::Verdict => command.stdout(Stdio::null()),
            Product::Assembly => command.arg("--emit=asm").stdout(Stdio::piped()),
            Product::Binary(path) => command.arg("--output").arg(path).stdout(Stdio::null()),
        };
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.env("NO_COLOR", "1").stdin(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.kill_on_drop(true).spawn()?;
        // The child reads all its input before it writes. If it ends first, its own complaint says why.
        _ = child.stdin.take().expect("it is piped").write_all(String::from(&self.text).as_bytes()).await;
        child.wait_with_output().await
    }
}
