//! The task that owns one open document: it applies edits in order, and publishes diagnostics.
//!
//! Edits that arrive during an analysis are applied together afterwards, so a slow file falls at most
//! one analysis behind, with no timer. In a large file of kernels, what their conversion finds follows in a second
//! message, for which no edit waits.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Weak};

use spirl_verify::Settings;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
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
    let mut refusal = Vec::new();
    let mut follow_up: Option<FollowUp> = None;
    loop {
        let first = tokio::select! {
            biased;
            message = inbox.recv() => message,
            Some(finished) = async { Some((&mut follow_up.as_mut()?.diagnostics).await) } => {
                if follow_up.take().is_some_and(|each| each.is_outdated) {
                    follow_up = FollowUp::start(&document, &publisher.uri, encoding);
                } else if let Ok(diagnostics) = finished {
                    publisher.publish(merged(diagnostics, &refusal), Some(document.version));
                }
                continue;
            }
        };
        let Some(first) = first else { break };
        let mut newest = None;
        let mut burst = Vec::new();
        let mut waiting = None;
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
            let outdated = document.snapshot().map(|old| old.tree.clone());
            let uri = publisher.uri.clone();
            document.version = version;
            let analysis = in_pool(move || {
                let diagnostics = document.update(burst, |snapshot| {
                    for_client(snapshot, ide::diagnostics::immediate(snapshot), &uri, encoding)
                });
                (document, diagnostics)
            });
            let Ok(Ok((updated, diagnostics))) = analysis.await else { return };
            document = updated;
            if diagnostics.is_none() {
                publisher.report_panic();
            }
            if !inbox.is_closed() {
                publisher.publish(merged(diagnostics.unwrap_or_default(), &refusal), Some(version));
            }
            match &mut follow_up {
                Some(running) => running.is_outdated = true,
                None => follow_up = FollowUp::start(&document, &publisher.uri, encoding),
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

/// The search for a document's complete diagnostics. It cannot be stopped, so one runs at a time.
struct FollowUp {
    diagnostics: JoinHandle<Vec<Diagnostic>>,
    is_outdated: bool,
}

impl FollowUp {
    fn start(document: &Document, uri: &Url, encoding: Encoding) -> Option<FollowUp> {
        let snapshot = document.snapshot().filter(|snapshot| ide::diagnostics::are_more_to_come(snapshot))?;
        let uri = uri.clone();
        let search = move || for_client(&snapshot, ide::diagnostics::complete(&snapshot), &uri, encoding);
        Some(FollowUp { diagnostics: tokio::task::spawn_blocking(search), is_outdated: false })
    }
}

/// Runs `work` on the few threads that read files' functions. Each thread has a heap of its own, so a document
/// that went round tokio's many threads would leave holes in all of theirs.
fn in_pool<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> oneshot::Receiver<std::thread::Result<T>> {
    let (sender, receiver) = oneshot::channel();
    rayon::spawn(|| _ = sender.send(panic::catch_unwind(AssertUnwindSafe(work))));
    receiver
}

fn for_client(snapshot: &Snapshot, shown: Vec<spirl_ir::Diagnostic>, uri: &Url, encoding: Encoding) -> Vec<Diagnostic> {
    let positions = Positions { text: &snapshot.text, encoding };
    shown.into_iter().map(|each| convert::diagnostic(positions, uri, each)).collect()
}

/// The compiler repeats what the analysis has found.
fn merged(mut shown: Vec<Diagnostic>, refusal: &[Diagnostic]) -> Vec<Diagnostic> {
    for each in refusal {
        if !shown.iter().any(|known| (known.range, &known.code) == (each.range, &each.code)) {
            shown.push(each.clone());
        }
    }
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
            for each in diagnostics.iter_mut() {
                explanations.link(each);
            }
        }
        tokio::spawn(async move { client.publish_diagnostics(uri, diagnostics, version).await });
    }

    fn report_panic(&self) {
        let Publisher { client, uri, .. } = self.clone();
        let message = format!("a bug in spirl stopped the analysis of {uri}; the next edit starts it afresh");
        tokio::spawn(async move { client.log_message(MessageType::ERROR, message).await });
    }
}
