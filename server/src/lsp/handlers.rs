//! What the server offers, and which feature answers each message.
//!
//! Handlers interleave at every `.await`, so each one reaches its document's worker before its first.

use std::sync::{Arc, OnceLock, Weak};

use dashmap::DashMap;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{
    self as lsp, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DocumentFormattingParams, DocumentRangeFormattingParams, FormattingOptions, InitializeParams, InitializeResult,
    Range, ServerInfo, TextDocumentContentChangeEvent, TextEdit, Url,
};
use tower_lsp::{Client, LanguageServer};

use super::capabilities::{self, Abilities};
use super::code_actions::Ticket;
use super::convert::{self, Encoding, Positions};
use super::explanations::Explanations;
use super::navigation::View;
use super::settings::Configuration;
use super::viewer::Viewer;
use super::worker::{Publisher, Worker};
use super::workspace::Workspace;
use crate::ide::{self, Snapshot};
use spirl_syntax::TextSize;

/// An editor lists no more, and asks again as the query grows.
const MOST_SYMBOLS: usize = 500;

pub(super) struct Handlers {
    pub(super) client: Client,
    encoding: OnceLock<Encoding>,
    abilities: OnceLock<Abilities>,
    workspace: OnceLock<Arc<Workspace>>,
    pub(super) documents: DashMap<Url, Worker>,
    pub(super) configuration: Configuration,
    pub(super) viewer: Viewer,
    explanations: Arc<Explanations>,
}

#[tower_lsp::async_trait]
impl LanguageServer for Handlers {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let encoding = *self.encoding.get_or_init(|| Encoding::agreed_with(&params.capabilities));
        self.abilities.get_or_init(|| Abilities::of(&params.capabilities));
        self.workspace.get_or_init(|| Arc::new(Workspace::of(&params)));
        self.configure(&params.initialization_options.unwrap_or_default());
        Ok(InitializeResult {
            capabilities: capabilities::offered(encoding),
            server_info: Some(ServerInfo { name: "spirl".into(), version: Some(env!("CARGO_PKG_VERSION").into()) }),
        })
    }

    async fn initialized(&self, _: lsp::InitializedParams) {
        if self.abilities().watches_files {
            self.watch_project_files();
        }
    }

    async fn did_change_configuration(&self, params: lsp::DidChangeConfigurationParams) {
        self.configure(&params.settings);
    }

    async fn did_change_watched_files(&self, _: lsp::DidChangeWatchedFilesParams) {
        self.refresh_settings();
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, DidOpenTextDocumentParams { text_document: opened }: DidOpenTextDocumentParams) {
        let explanations = if self.abilities().code_links { Arc::downgrade(&self.explanations) } else { Weak::new() };
        let publisher = Publisher { client: self.client.clone(), uri: opened.uri.clone(), explanations };
        let worker = Worker::start(publisher, self.encoding(), self.settings_of(&opened.uri));
        let whole = TextDocumentContentChangeEvent { range: None, range_length: None, text: opened.text };
        worker.change(opened.version, vec![whole]);
        self.documents.insert(opened.uri, worker);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        if let Some(worker) = self.documents.get(&params.text_document.uri) {
            worker.change(params.text_document.version, params.content_changes);
        }
    }

    async fn did_save(&self, params: lsp::DidSaveTextDocumentParams) {
        self.validate(params.text_document.uri).await;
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

    async fn code_action(&self, params: lsp::CodeActionParams) -> Result<Option<lsp::CodeActionResponse>> {
        let abilities = self.abilities();
        let only = params.context.only;
        let list = move |view: View<'_>| {
            Some(view.code_actions(view.positions.text_range(params.range), only.as_deref(), abilities))
        };
        self.view(params.text_document.uri, list).await
    }

    async fn code_action_resolve(&self, action: lsp::CodeAction) -> Result<lsp::CodeAction> {
        let (Some(ticket), abilities) = (Ticket::of(&action), self.abilities()) else { return Ok(action) };
        let edit = self.view(ticket.uri.clone(), move |view| view.redeem(&ticket, abilities)).await??;
        Ok(lsp::CodeAction { edit: Some(edit), ..action })
    }

    async fn hover(&self, params: lsp::HoverParams) -> Result<Option<lsp::Hover>> {
        self.at(params.text_document_position_params, |view, offset| view.hover(offset)).await
    }

    async fn completion(&self, params: lsp::CompletionParams) -> Result<Option<lsp::CompletionResponse>> {
        let has_snippets = self.abilities().snippets;
        self.at(params.text_document_position, move |view, offset| view.completions(offset, has_snippets)).await
    }

    async fn signature_help(&self, params: lsp::SignatureHelpParams) -> Result<Option<lsp::SignatureHelp>> {
        self.at(params.text_document_position_params, |view, offset| view.signature_help(offset)).await
    }

    async fn inlay_hint(&self, params: lsp::InlayHintParams) -> Result<Option<Vec<lsp::InlayHint>>> {
        self.view(params.text_document.uri, move |view| Some(view.inlay_hints(view.positions.text_range(params.range))))
            .await
    }

    async fn semantic_tokens_full(
        &self,
        params: lsp::SemanticTokensParams,
    ) -> Result<Option<lsp::SemanticTokensResult>> {
        self.view(params.text_document.uri, |view| Some(view.semantic_tokens(view.snapshot.whole()).into())).await
    }

    async fn semantic_tokens_range(
        &self,
        params: lsp::SemanticTokensRangeParams,
    ) -> Result<Option<lsp::SemanticTokensRangeResult>> {
        self.view(params.text_document.uri, move |view| {
            Some(view.semantic_tokens(view.positions.text_range(params.range)).into())
        })
        .await
    }

    async fn goto_definition(&self, params: lsp::GotoDefinitionParams) -> Result<Option<lsp::GotoDefinitionResponse>> {
        self.at(params.text_document_position_params, |view, offset| view.definition(offset)).await
    }

    async fn references(&self, params: lsp::ReferenceParams) -> Result<Option<Vec<lsp::Location>>> {
        self.at(params.text_document_position, move |view, offset| {
            view.references(offset, params.context.include_declaration)
        })
        .await
    }

    async fn document_highlight(
        &self,
        params: lsp::DocumentHighlightParams,
    ) -> Result<Option<Vec<lsp::DocumentHighlight>>> {
        self.at(params.text_document_position_params, |view, offset| view.highlights(offset)).await
    }

    async fn prepare_rename(
        &self,
        params: lsp::TextDocumentPositionParams,
    ) -> Result<Option<lsp::PrepareRenameResponse>> {
        self.at(params, |view, offset| view.prepare_rename(offset)).await
    }

    async fn rename(&self, params: lsp::RenameParams) -> Result<Option<lsp::WorkspaceEdit>> {
        let abilities = self.abilities();
        self.at(params.text_document_position, move |view, offset| {
            view.rename(offset, &params.new_name, abilities).map(Some)
        })
        .await?
    }

    async fn document_symbol(&self, params: lsp::DocumentSymbolParams) -> Result<Option<lsp::DocumentSymbolResponse>> {
        let is_nested = self.abilities().nested_symbols;
        self.view(params.text_document.uri, move |view| Some(view.outline(is_nested))).await
    }

    async fn symbol(&self, params: lsp::WorkspaceSymbolParams) -> Result<Option<Vec<lsp::SymbolInformation>>> {
        let mut open: Vec<Url> = self.documents.iter().map(|document| document.key().clone()).collect();
        open.sort();
        let mut lists: Vec<Arc<[lsp::SymbolInformation]>> = Vec::new();
        for uri in &open {
            lists.extend(self.view(uri.clone(), |view| view.symbols().into()).await.ok());
        }
        let workspace = self.workspace.get().cloned().unwrap_or_default();
        let encoding = self.encoding();
        let search = move || {
            lists.extend(workspace.symbols(&open, encoding));
            let matching = lists
                .iter()
                .flat_map(|list| list.iter())
                .filter(|each| ide::outline::matches(&each.name, &params.query));
            Some(matching.take(MOST_SYMBOLS).cloned().collect())
        };
        tokio::task::spawn_blocking(search).await.map_err(|_| Error::internal_error())
    }

    async fn prepare_call_hierarchy(
        &self,
        params: lsp::CallHierarchyPrepareParams,
    ) -> Result<Option<Vec<lsp::CallHierarchyItem>>> {
        self.at(params.text_document_position_params, |view, offset| view.prepare_calls(offset)).await
    }

    async fn incoming_calls(
        &self,
        params: lsp::CallHierarchyIncomingCallsParams,
    ) -> Result<Option<Vec<lsp::CallHierarchyIncomingCall>>> {
        let name = params.item.selection_range.start;
        self.view(params.item.uri, move |view| Some(view.incoming_calls(view.positions.offset(name)))).await
    }

    async fn outgoing_calls(
        &self,
        params: lsp::CallHierarchyOutgoingCallsParams,
    ) -> Result<Option<Vec<lsp::CallHierarchyOutgoingCall>>> {
        let name = params.item.selection_range.start;
        self.view(params.item.uri, move |view| Some(view.outgoing_calls(view.positions.offset(name)))).await
    }

    async fn code_lens(&self, params: lsp::CodeLensParams) -> Result<Option<Vec<lsp::CodeLens>>> {
        self.lenses(params.text_document.uri).await.map(Some)
    }

    async fn execute_command(&self, params: lsp::ExecuteCommandParams) -> Result<Option<serde_json::Value>> {
        self.execute(params).await
    }

    async fn folding_range(&self, params: lsp::FoldingRangeParams) -> Result<Option<Vec<lsp::FoldingRange>>> {
        self.view(params.text_document.uri, |view| Some(view.folds())).await
    }

    async fn selection_range(&self, params: lsp::SelectionRangeParams) -> Result<Option<Vec<lsp::SelectionRange>>> {
        let around = move |view: View<'_>| {
            Some(params.positions.iter().map(|&at| view.selection(view.positions.offset(at))).collect())
        };
        self.view(params.text_document.uri, around).await
    }
}

impl Handlers {
    pub(super) fn new(client: Client, release: Option<spirl_ir::Release>) -> Handlers {
        Handlers {
            client,
            encoding: OnceLock::new(),
            abilities: OnceLock::new(),
            workspace: OnceLock::new(),
            documents: DashMap::new(),
            configuration: Configuration::new(release),
            explanations: Arc::default(),
            viewer: Viewer::default(),
        }
    }

    pub(super) fn encoding(&self) -> Encoding {
        self.encoding.get().copied().unwrap_or(Encoding::Utf16)
    }

    /// Runs `feature` on the document as it stands after the edits so far. A panic fails this request alone.
    pub(super) async fn answer<T: Send + 'static>(
        &self,
        uri: &Url,
        feature: impl FnOnce(&Snapshot, Positions<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        let reply = self.documents.get(uri).map(|worker| worker.snapshot());
        let reply = reply.ok_or_else(|| Error::invalid_params(format!("{uri} is not open")))?;
        let snapshot = reply.await.map_err(|_| Error::internal_error())?;
        let encoding = self.encoding();
        let work = move || feature(&snapshot, Positions { text: &snapshot.text, encoding });
        tokio::task::spawn_blocking(work).await.map_err(|_| Error::internal_error())
    }

    /// [`answer`](Self::answer), for a feature that names the document in its reply.
    pub(super) async fn view<T: Send + 'static>(
        &self,
        uri: Url,
        feature: impl FnOnce(View<'_>) -> T + Send + 'static,
    ) -> Result<T> {
        self.answer(&uri.clone(), move |snapshot, positions| feature(View { snapshot, positions, uri: &uri })).await
    }

    /// [`view`](Self::view), for a feature at a cursor.
    async fn at<T: Send + 'static>(
        &self,
        place: lsp::TextDocumentPositionParams,
        feature: impl FnOnce(View<'_>, TextSize) -> T + Send + 'static,
    ) -> Result<T> {
        self.view(place.text_document.uri, move |view| feature(view, view.positions.offset(place.position))).await
    }

    fn abilities(&self) -> Abilities {
        self.abilities.get().copied().unwrap_or_default()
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
        let (service, _socket) = LspService::new(|client| Handlers::new(client, None));
        let (handlers, uri) = (service.inner(), Url::parse("untitled:a").unwrap());
        let text_document = TextDocumentItem::new(uri.clone(), "mlir".into(), 1, "module {}".into());
        handlers.did_open(DidOpenTextDocumentParams { text_document }).await;
        assert_eq!(handlers.answer::<()>(&uri, |_, _| panic!("a bug")).await, Err(Error::internal_error()));
        assert_eq!(handlers.answer(&uri, |snapshot, _| snapshot.text.len_bytes()).await, Ok(9));
    }
}
