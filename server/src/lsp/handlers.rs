//! What the server offers, and which feature answers each message.
//!
//! Handlers interleave at every `.await`, so each one reaches its document's worker before its first.

use std::sync::OnceLock;

use dashmap::DashMap;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, DocumentFormattingParams,
    DocumentRangeFormattingParams, FormattingOptions, InitializeParams, InitializeResult, OneOf, Range,
    ServerCapabilities, ServerInfo, TextDocumentContentChangeEvent, TextDocumentSyncKind, TextEdit, Url,
};
use tower_lsp::{Client, LanguageServer};

use super::convert::{self, Encoding, Positions};
use super::worker::Worker;
use crate::ide::{self, Snapshot};

pub(super) struct Handlers {
    client: Client,
    encoding: OnceLock<Encoding>,
    documents: DashMap<Url, Worker>,
}

#[tower_lsp::async_trait]
impl LanguageServer for Handlers {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let encoding = *self.encoding.get_or_init(|| Encoding::agreed_with(&params.capabilities));
        Ok(InitializeResult {
            capabilities: ServerCapabilities {
                position_encoding: Some(encoding.into()),
                text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
                document_formatting_provider: Some(OneOf::Left(true)),
                document_range_formatting_provider: Some(OneOf::Left(true)),
                ..ServerCapabilities::default()
            },
            server_info: Some(ServerInfo { name: "spirl".into(), version: Some(env!("CARGO_PKG_VERSION").into()) }),
        })
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, DidOpenTextDocumentParams { text_document: opened }: DidOpenTextDocumentParams) {
        let worker = Worker::start(self.client.clone(), opened.uri.clone(), self.encoding());
        let whole = TextDocumentContentChangeEvent { range: None, range_length: None, text: opened.text };
        worker.change(opened.version, vec![whole]);
        self.documents.insert(opened.uri, worker);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        if let Some(worker) = self.documents.get(&params.text_document.uri) {
            worker.change(params.text_document.version, params.content_changes);
        }
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        if let Some((_, worker)) = self.documents.remove(&params.text_document.uri) {
            worker.close();
        }
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.format(&params.text_document.uri, None, params.options).await
    }

    async fn range_formatting(&self, params: DocumentRangeFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.format(&params.text_document.uri, Some(params.range), params.options).await
    }
}

impl Handlers {
    pub(super) fn new(client: Client) -> Handlers {
        Handlers { client, encoding: OnceLock::new(), documents: DashMap::new() }
    }

    fn encoding(&self) -> Encoding {
        self.encoding.get().copied().unwrap_or(Encoding::Utf16)
    }

    /// Runs `feature` on the document as it stands after the edits so far. A panic fails this request alone.
    async fn answer<T: Send + 'static>(
        &self,
        uri: &Url,
        feature: impl FnOnce(&Snapshot, Positions<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let reply = self.documents.get(uri).map(|worker| worker.snapshot());
        let reply = reply.ok_or_else(|| Error::invalid_params(format!("{uri} is not open")))?;
        let (snapshot, encoding) = (reply.await.map_err(|_| Error::internal_error())?, self.encoding());
        let work = move || feature(&snapshot, Positions { text: &snapshot.text, encoding });
        tokio::task::spawn_blocking(work).await.map_err(|_| Error::internal_error())
    }

    async fn format(
        &self,
        uri: &Url,
        range: Option<Range>,
        options: FormattingOptions,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.answer(uri, move |snapshot, positions| {
            let selection = range.map(|range| positions.text_range(range));
            let edits = ide::formatting::format(snapshot, selection, convert::indent(&options));
            Some(edits.into_iter().map(|edit| convert::text_edit(positions, edit)).collect())
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use tower_lsp::LspService;
    use tower_lsp::lsp_types::TextDocumentItem;

    use super::*;

    #[tokio::test]
    async fn a_panic_fails_one_request() {
        let (service, _socket) = LspService::new(Handlers::new);
        let (handlers, uri) = (service.inner(), Url::parse("untitled:a").unwrap());
        let text_document = TextDocumentItem::new(uri.clone(), "mlir".into(), 1, "module {}".into());
        handlers.did_open(DidOpenTextDocumentParams { text_document }).await;
        assert_eq!(handlers.answer::<()>(&uri, |_, _| panic!("a bug")).await, Err(Error::internal_error()));
        assert_eq!(handlers.answer(&uri, |snapshot, _| snapshot.text.len_bytes()).await, Ok(9));
    }
}
