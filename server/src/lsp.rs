//! The language server's process: its runtime and its transport.
//!
//! One task reads, dispatches and writes all messages, so handlers do no work of their own. Each
//! hands its message to the document's [`worker`], at once and therefore in order.

mod assistance;
mod capabilities;
mod code_actions;
mod commands;
mod compiler;
mod convert;
mod document;
mod explanations;
mod extensions;
mod handlers;
mod lifecycle;
mod navigation;
mod on_save;
mod settings;
mod viewer;
mod worker;
mod workspace;

use std::mem::ManuallyDrop;
use std::process::ExitCode;
use std::sync::Arc;

use tower::ServiceExt;
use tower_lsp::{LspService, Server};

use self::lifecycle::Lifecycle;

/// How many requests may wait for their answers before later messages, edits included, are held up.
const OPEN_REQUESTS: usize = 256;

/// `release` is the command line's, which ranks between the editor's settings and `spirl.toml`.
pub(crate) fn run(release: Option<spirl_ir::Release>) -> ExitCode {
    std::sync::LazyLock::force(&compiler::PROGRAM);
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(spirl_syntax::STACK_SIZE).build();
    // Dropping the runtime would wait for its read of standard input, which may never return.
    ManuallyDrop::new(runtime.expect("cannot start the runtime")).block_on(serve(release))
}

async fn serve(release: Option<spirl_ir::Release>) -> ExitCode {
    let lifecycle = Arc::new(Lifecycle::default());
    let handlers = |client| handlers::Handlers::new(client, release);
    let (service, socket) = extensions::register(LspService::build(handlers)).finish();
    let observer = Arc::clone(&lifecycle);
    let service = service.map_request(move |request| observer.observe(request));
    let server = Server::new(tokio::io::stdin(), tokio::io::stdout(), socket).concurrency_level(OPEN_REQUESTS);
    tokio::select! {
        () = server.serve(service) => {}
        () = lifecycle.ended() => {}
    }
    lifecycle.status()
}
