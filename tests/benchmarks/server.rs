//! A language server with one open document, driven from this thread alone so that timing adds little.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::timed;

const URI: &str = "file:///benchmark.mlir";

pub(crate) struct Server {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    version: u32,
    /// Kept for a server that wants all of it with each change, as MLIR's does.
    whole_text: Option<String>,
    /// From sending the text to its diagnostics.
    pub(crate) opening: Duration,
}

impl Server {
    pub(crate) fn of_spirl(text: &str) -> Server {
        Server::open(crate::spirl().arg("lsp"), text)
    }

    pub(crate) fn open(command: &mut Command, text: &str) -> Server {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().expect("the server starts");
        let (input, output) = (process.stdin.take().unwrap(), BufReader::new(process.stdout.take().unwrap()));
        let mut server = Server { process, input, output, version: 1, whole_text: None, opening: Duration::ZERO };
        let kinds = json!({ "codeActionKind": { "valueSet": ["quickfix", "refactor", "source"] } });
        let actions = json!({ "codeActionLiteralSupport": kinds, "dataSupport": true, "resolveSupport": { "properties": ["edit"] } });
        let (_, reply) =
            server.call("initialize", json!({ "capabilities": { "textDocument": { "codeAction": actions } } }));
        server.whole_text = (reply["capabilities"]["textDocumentSync"]["change"] == 1).then(|| text.to_owned());
        server.send(&json!({ "method": "initialized", "params": {} }).to_string());

        let document = json!({ "uri": URI, "languageId": "mlir", "version": 1, "text": text });
        let errors;
        (server.opening, errors) = server.errors_after("textDocument/didOpen", json!({ "textDocument": document }));
        assert_eq!(errors, 0, "the workload is valid");
        server
    }

    /// Replaces the text between two positions. Gives the time to the diagnostics, and the number of errors.
    pub(crate) fn replace(&mut self, start: (usize, usize), end: (usize, usize), text: &str) -> (Duration, usize) {
        self.version += 1;
        let change = match &mut self.whole_text {
            Some(whole) => {
                let offset = |(line, column): (usize, usize)| {
                    whole.split_inclusive('\n').take(line).map(str::len).sum::<usize>() + column
                };
                let replaced = offset(start)..offset(end);
                whole.replace_range(replaced, text);
                json!({ "text": whole })
            }
            None => json!({ "range": range(start, end), "text": text }),
        };
        let document = json!({ "uri": URI, "version": self.version });
        self.errors_after("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }))
    }

    /// Asks about the document, and gives the time to the answer.
    pub(crate) fn ask(&mut self, method: &str, mut params: Value) -> Duration {
        params["textDocument"] = json!({ "uri": URI });
        let (time, result) = self.call(&format!("textDocument/{method}"), params);
        assert!(!result.is_null(), "{method} has no answer");
        time
    }

    /// `field` is `VmHWM` for the peak, or `VmRSS` for the present size.
    pub(crate) fn megabytes(&self, field: &str) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let line = status.lines().find(|line| line.starts_with(field))?;
        Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? / 1024.0)
    }

    fn call(&mut self, method: &str, params: Value) -> (Duration, Value) {
        let request = json!({ "id": 0, "method": method, "params": params });
        let (time, mut reply) = self.exchange(request, |message| message["id"] == 0 && message["method"].is_null());
        (time, reply["result"].take())
    }

    fn errors_after(&mut self, method: &str, params: Value) -> (Duration, usize) {
        let version = self.version;
        let is_answer = |message: &Value| message["params"]["version"] == version;
        let (time, published) = self.exchange(json!({ "method": method, "params": params }), is_answer);
        let diagnostics = published["params"]["diagnostics"].as_array().expect("diagnostics are published");
        (time, diagnostics.iter().filter(|each| each["severity"] == 1).count())
    }

    fn exchange(&mut self, message: Value, is_answer: impl Fn(&Value) -> bool) -> (Duration, Value) {
        let message = message.to_string();
        timed(|| {
            self.send(&message);
            std::iter::from_fn(|| self.receive()).find(is_answer).expect("the server answers")
        })
    }

    /// `object` is a message without its `jsonrpc` field.
    fn send(&mut self, object: &str) {
        let opening = r#"{"jsonrpc":"2.0","#;
        let frame = format!("Content-Length: {}\r\n\r\n{opening}{}", opening.len() + object.len() - 1, &object[1..]);
        self.input.write_all(frame.as_bytes()).expect("the server reads");
    }

    fn receive(&mut self) -> Option<Value> {
        let mut header = String::new();
        self.output.read_line(&mut header).and_then(|_| self.output.read_line(&mut header)).ok()?;
        let mut body = vec![0; header.strip_prefix("Content-Length:")?.trim().parse().ok()?];
        self.output.read_exact(&mut body).ok()?;
        serde_json::from_slice(&body).ok()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

pub(crate) fn position((line, character): (usize, usize)) -> Value {
    json!({ "line": line, "character": character })
}

pub(crate) fn range(start: (usize, usize), end: (usize, usize)) -> Value {
    json!({ "start": position(start), "end": position(end) })
}
