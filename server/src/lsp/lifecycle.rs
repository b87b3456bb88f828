//! When the server ends, and with which status. Left alone, tower-lsp would serve until its input closes.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use process_alive::Pid;
use tokio::sync::Notify;
use tower_lsp::jsonrpc::Request;

/// How long replies have to reach a client that sent `exit` without waiting for them.
const EXIT_GRACE: Duration = Duration::from_millis(100);

const EDITOR_CHECK_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Lifecycle {
    is_shut_down: AtomicBool,
    exit: Notify,
}

impl Lifecycle {
    /// Sees each message before tower-lsp does.
    pub(super) fn observe(self: &Arc<Self>, request: Request) -> Request {
        match (request.method(), request.id()) {
            ("initialize", _) => {
                let editor = request.params().and_then(|params| u32::try_from(params["processId"].as_u64()?).ok());
                // From inside a container the editor's process cannot be seen at all.
                if let Some(editor) = editor.map(Pid::from).filter(|&editor| process_alive::state(editor).is_alive()) {
                    tokio::spawn(Arc::clone(self).end_with(editor));
                }
            }
            ("shutdown", Some(id)) => {
                self.is_shut_down.store(true, Ordering::Relaxed);
                // Some clients send `"params": null`, which tower-lsp refuses.
                return Request::build("shutdown").id(id.clone()).finish();
            }
            ("exit", _) => self.exit.notify_one(),
            _ => {}
        }
        request
    }

    /// A child of the editor may keep the server's input open after the editor has gone.
    async fn end_with(self: Arc<Self>, editor: Pid) {
        while process_alive::state(editor).is_alive() {
            tokio::time::sleep(EDITOR_CHECK_INTERVAL).await;
        }
        self.exit.notify_one();
    }

    pub(super) async fn ended(&self) {
        self.exit.notified().await;
        tokio::time::sleep(EXIT_GRACE).await;
    }

    pub(super) fn status(&self) -> ExitCode {
        if self.is_shut_down.load(Ordering::Relaxed) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
