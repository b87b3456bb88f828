//! What the server offers, and what its client can take.

use tower_lsp::lsp_types::{self as lsp, OneOf};

use super::assistance::token_legend;
use super::convert::Encoding;

/// The client's abilities that answers depend on.
#[derive(Clone, Copy, Default)]
pub(super) struct Abilities {
    pub(super) snippets: bool,
    pub(super) nested_symbols: bool,
    pub(super) versioned_edits: bool,
    /// Whether an action's edit may wait until the action is chosen.
    pub(super) resolved_edits: bool,
    pub(super) disabled_actions: bool,
    pub(super) watches_files: bool,
    pub(super) code_links: bool,
}

impl Abilities {
    pub(super) fn of(client: &lsp::ClientCapabilities) -> Abilities {
        let (document, workspace) = (client.text_document.as_ref(), client.workspace.as_ref());
        let snippets = || document?.completion.as_ref()?.completion_item.as_ref()?.snippet_support;
        let nested_symbols = || document?.document_symbol.as_ref()?.hierarchical_document_symbol_support;
        let versioned_edits = || workspace?.workspace_edit.as_ref()?.document_changes;
        let actions = document.and_then(|document| document.code_action.as_ref());
        let resolved = actions.and_then(|actions| actions.resolve_support.as_ref());
        let watches_files = || workspace?.did_change_watched_files?.dynamic_registration;
        let code_links = || document?.publish_diagnostics.as_ref()?.code_description_support;
        Abilities {
            resolved_edits: resolved.is_some_and(|resolved| resolved.properties.iter().any(|name| name == "edit")),
            disabled_actions: actions.and_then(|actions| actions.disabled_support) == Some(true),
            snippets: snippets() == Some(true),
            nested_symbols: nested_symbols() == Some(true),
            versioned_edits: versioned_edits() == Some(true),
            watches_files: watches_files() == Some(true),
            code_links: code_links() == Some(true),
        }
    }
}

pub(super) fn offered(encoding: Encoding) -> lsp::ServerCapabilities {
    let characters = |text: &str| Some(text.chars().map(String::from).collect());
    let actions = lsp::CodeActionOptions {
        code_action_kinds: Some(super::code_actions::KINDS.to_vec()),
        resolve_provider: Some(true),
        ..Default::default()
    };
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::INCREMENTAL),
        save: Some(lsp::TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let tokens = lsp::SemanticTokensOptions {
        legend: token_legend(),
        range: Some(true),
        full: Some(lsp::SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    lsp::ServerCapabilities {
        position_encoding: Some(encoding.into()),
        text_document_sync: Some(sync.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_range_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(actions.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(lsp::CompletionOptions {
            trigger_characters: characters("%@^!#.\"<|"),
            ..Default::default()
        }),
        signature_help_provider: Some(lsp::SignatureHelpOptions {
            trigger_characters: characters("([,"),
            retrigger_characters: characters(" "),
            ..Default::default()
        }),
        inlay_hint_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(lsp::RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        call_hierarchy_provider: Some(true.into()),
        folding_range_provider: Some(true.into()),
        selection_range_provider: Some(true.into()),
        code_lens_provider: Some(lsp::CodeLensOptions { resolve_provider: None }),
        execute_command_provider: Some(super::commands::options()),
        ..Default::default()
    }
}
