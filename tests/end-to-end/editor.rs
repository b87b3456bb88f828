//! A client of the language server, with one document.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::shell::SPIRL;

pub(crate) const URI: &str = "file:///a.mlir";

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Editor {
    server: Child,
    inbox: Receiver<Value>,
    last_id: u32,
    version: u32,
    uri: String,
    pub(crate) capabilities: Value,
}

impl Editor {
    pub(crate) fn open(text: &str) -> Editor {
        Editor::open_with(json!({}), text)
    }

    pub(crate) fn open_with(capabilities: Value, text: &str) -> Editor {
        Editor::open_at(URI, json!({ "capabilities": capabilities }), text)
    }

    pub(crate) fn open_at(uri: &str, initialize_params: Value, text: &str) -> Editor {
        Editor::start("--stdio", uri, initialize_params, text)
    }

    pub(crate) fn start(flag: &str, uri: &str, initialize_params: Value, text: &str) -> Editor {
        let mut server =
            Command::new(SPIRL).args(["lsp", flag]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdout, (sender, inbox)) = (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || std::iter::from_fn(|| read(&mut stdout)).try_for_each(|message| sender.send(message)));
        let mut editor = Editor { server, inbox, last_id: 0, version: 0, uri: uri.into(), capabilities: Value::Null };
        let mut reply = editor.request("initialize", initialize_params);
        editor.capabilities = reply["result"]["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor.reopen(text);
        editor
    }

    pub(crate) fn reopen(&mut self, text: &str) {
        self.version += 1;
        let document = json!({ "uri": self.uri, "languageId": "mlir", "version": self.version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Replaces `range`, or the whole text if that is null.
    pub(crate) fn replace(&mut self, range: Value, text: &str) {
        self.version += 1;
        let (document, change) =
            (json!({ "uri": self.uri, "version": self.version }), json!({ "range": range, "text": text }));
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    /// The diagnostics of the current version.
    pub(crate) fn diagnostics(&self) -> Vec<Value> {
        self.published(self.version.into())
    }

    pub(crate) fn published(&self, version: Value) -> Vec<Value> {
        let is_wanted =
            |each: &Value| each["method"] == "textDocument/publishDiagnostics" && each["params"]["version"] == version;
        self.wait_for(is_wanted)["params"]["diagnostics"].as_array().unwrap().clone()
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Value {
        self.ask(method, params);
        self.reply()
    }

    /// Sends a request without waiting for the reply.
    pub(crate) fn ask(&mut self, method: &str, params: Value) {
        self.last_id += 1;
        self.send(json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }));
    }

    pub(crate) fn reply(&self) -> Value {
        self.wait_for(|message| message["id"] == self.last_id && message["method"].is_null())
    }

    /// The next request or notification of this method from the server.
    pub(crate) fn received(&self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)
    }

    pub(crate) fn respond(&mut self, request: &Value, result: Value) {
        self.send(json!({ "jsonrpc": "2.0", "id": request["id"], "result": result }));
    }

    pub(crate) fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    pub(crate) fn hang_up(&mut self) {
        self.server.stdin = None;
    }

    pub(crate) fn exit_status(mut self) -> Option<i32> {
        loop {
            match self.inbox.recv_timeout(PATIENCE) {
                Ok(_) => {}
                Err(RecvTimeoutError::Disconnected) => return self.server.wait().unwrap().code(),
                Err(RecvTimeoutError::Timeout) => panic!("the server is still running"),
            }
        }
    }

    fn send(&mut self, message: Value) {
        let body = message.to_string();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.server.stdin.as_mut().unwrap().write_all(frame.as_bytes()).unwrap();
    }

    fn wait_for(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::from_fn(|| self.inbox.recv_timeout(PATIENCE).ok()).find(is_wanted).expect("no such message came")
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn read(stdout: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut header = String::new();
    stdout.read_line(&mut header).and_then(|_| stdout.read_line(&mut header)).ok()?;
    let mut body = vec![0; header.strip_prefix("Content-Length:")?.trim().parse().ok()?];
    stdout.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

/// A range within one line.
pub(crate) fn span(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}
