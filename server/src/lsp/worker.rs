//! The task that owns one open document: it applies edits in order, and publishes diagnostics.
//!
//! Edits that arrive during an analysis are applied together afterwards, so a slow file falls at most
//! one analysis behind, with no timer.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Weak};

use spirl_verify::Settings;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::sync::oneshot;
use tower_lsp::Client;
use tower_lsp::lsp_types::{Diagnostic, MessageType, TextDocumentContentChangeEvent, Url};

use super::convert::{self, Encoding, Positions};
use super::document::Document;
use super::explanations::Explanations;
use crate::ide::{self, Snapshot};

enum Message {
    Change { version: i32, changes: Vec<TextDocumentContentChangeEvent> },
    Configure(Settings),
    Refusal { version: i32, diagnostics: Vec<Diagnostic> },
    Snapshot(oneshot::Sender<Arc<Snapshot>>),
}

/// The handle of a document's task, which ends when this is dropped.
pub(super) struct Worker {
    messages: UnboundedSender<Message>,
    publisher: Publisher,
}

impl Worker {
    pub(super) fn start(publisher: Publisher, encoding: Encoding, settings: Settings) -> Worker {
        let (messages, inbox) = mpsc::unbounded_channel();
        tokio::spawn(work(inbox, publisher.clone(), encoding, settings));
        Worker { messages, publisher }
    }

    pub(super) fn change(&self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        _ = self.messages.send(Message::Change { version, changes });
    }

    /// Analyses the document anew, if these are not its settings already.
    pub(super) fn configure(&self, settings: Settings) {
        _ = self.messages.send(Message::Configure(settings));
    }

    /// Shows why `version` does not compile, beside its other diagnostics, for as long as it is the newest.
    pub(super) fn show_refusal(&self, version: i32, diagnostics: Vec<Diagnostic>) {
        _ = self.messages.send(Message::Refusal { version, diagnostics });
    }

    /// The document after the changes so far, and before any later one. Fails if its analysis panicked.
    pub(super) fn snapshot(&self) -> oneshot::Receiver<Arc<Snapshot>> {
        let (reply, snapshot) = oneshot::channel();
        _ = self.messages.send(Message::Snapshot(reply));
        snapshot
    }

    /// Clears the document's diagnostics. The task publishes none after this.
    pub(super) fn close(self) {
        self.publisher.publish(Vec::new(), None);
    }
}

async fn work(mut inbox: UnboundedReceiver<Message>, publisher: Publisher, encoding: Encoding, settings: Settings) {
    let mut document = Document::new(encoding);
    document.settings = settings;
    while let Some(first) = inbox.recv().await {
        let (mut newest, mut burst, mut waiting, mut refusal) = (None, Vec::new(), None, Vec::new());
        for message in std::iter::once(first).chain(std::iter::from_fn(|| inbox.try_recv().ok())) {
            match message {
                Message::Change { version, mut changes } => {
                    newest = Some(version);
                    burst.append(&mut changes);
                    refusal.clear();
                }
                Message::Configure(settings) if settings != document.settings => {
                    newest.get_or_insert(document.version);
                    document.settings = settings;
                    refusal.clear();
                }
                Message::Refusal { version, diagnostics } if version == newest.unwrap_or(document.version) => {
                    (newest, refusal) = (Some(version), diagnostics);
                }
                Message::Configure(_) | Message::Refusal { .. } => {}
                Message::Snapshot(reply) => {
                    waiting = Some(reply);
                    break;
                }
            }
        }
        if let Some(version) = newest {
            let (outdated, uri) = (document.snapshot().map(|old| old.tree.clone()), publisher.uri.clone());
            document.version = version;
            let analysis = in_pool(move || {
                let diagnostics = document.update(burst, |snapshot| diagnostics(snapshot, &uri, encoding));
                (document, diagnostics)
            });
            let Ok(Ok((updated, diagnostics))) = analysis.await else { return };
            document = updated;
            if diagnostics.is_none() {
                publisher.report_panic();
            }
            if !inbox.is_closed() {
                publisher.publish(merged(diagnostics.unwrap_or_default(), refusal), Some(version));
            }
            // Freeing a long list of ops or functions takes a while, for which nobody should wait.
            rayon::spawn(|| drop(outdated));
        }
        if let Some((reply, snapshot)) = waiting.zip(document.snapshot()) {
            _ = reply.send(snapshot);
        }
    }
    rayon::spawn(|| drop(document));
}

/// Runs `work` on the few threads that read files' functions. Each thread has a heap of its own, so a document
/// that went round tokio's many threads would leave holes in all of theirs.
fn in_pool<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> oneshot::Receiver<std::thread::Result<T>> {
    let (sender, receiver) = oneshot::channel();
    rayon::spawn(|| _ = sender.send(panic::catch_unwind(AssertUnwindSafe(work))));
    receiver
}

fn diagnostics(snapshot: &Snapshot, uri: &Url, encoding: Encoding) -> Vec<Diagnostic> {
    let positions = Positions { text: &snapshot.text, encoding };
    let shown = ide::diagnostics::shown(&snapshot.analysis, || &snapshot.text);
    shown.into_iter().map(|each| convert::diagnostic(positions, uri, each)).collect()
}

/// The compiler repeats the errors that the analysis has found.
fn merged(mut shown: Vec<Diagnostic>, mut refusal: Vec<Diagnostic>) -> Vec<Diagnostic> {
    refusal.retain(|each| !shown.iter().any(|known| (known.range, &known.code) == (each.range, &each.code)));
    shown.append(&mut refusal);
    shown
}

/// Sends without waiting, so that a client that stops reading holds up no work. The runtime has one
/// thread and starts tasks in order, so messages keep theirs.
#[derive(Clone)]
pub(super) struct Publisher {
    pub(super) client: Client,
    pub(super) uri: Url,
    /// Weak, because tasks are never dropped at exit, and the files must be.
    pub(super) explanations: Weak<Explanations>,
}

impl Publisher {
    fn publish(&self, mut diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        let Publisher { client, uri, explanations } = self.clone();
        if let Some(explanations) = explanations.upgrade() {
            diagnostics.iter_mut().for_each(|each| explanations.link(each));
        }
        tokio::spawn(async move { client.publish_diagnostics(uri, diagnostics, version).await });
    }

    fn report_panic(&self) {
        let Publisher { client, uri, .. } = self.clone();
        let message = format!("a bug in spirl stopped the analysis of {uri}; the next edit starts it afresh");
        tokio::spawn(async move { client.log_message(MessageType::ERROR, message).await });
    }
}
