//! The protocol's side of moving about a document: definitions, references, renaming and outlines.

use spirl_syntax::{TextEdit, TextRange, TextSize};
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types as lsp;

use super::capabilities::Abilities;
use super::convert::{self, Positions};
use crate::ide::outline::{Symbol, SymbolKind};
use crate::ide::{self, Snapshot};

/// LSP 3.17's code for a valid request that cannot be met.
const REQUEST_FAILED: i64 = -32803;

/// A document, for answering one request about it.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) snapshot: &'a Snapshot,
    pub(super) positions: Positions<'a>,
    pub(super) uri: &'a lsp::Url,
}

pub(super) fn request_failed(message: String) -> Error {
    Error { code: ErrorCode::ServerError(REQUEST_FAILED), message: message.into(), data: None }
}

impl View<'_> {
    fn location(self, range: TextRange) -> lsp::Location {
        lsp::Location::new(self.uri.clone(), self.positions.range(range))
    }

    pub(super) fn definition(self, offset: TextSize) -> Option<lsp::GotoDefinitionResponse> {
        ide::references::definition(self.snapshot, offset).map(|range| self.location(range).into())
    }

    pub(super) fn references(self, offset: TextSize, with_definition: bool) -> Option<Vec<lsp::Location>> {
        let found = ide::references::references(self.snapshot, offset)?;
        let ranges = with_definition.then_some(found.definition).into_iter().chain(found.uses);
        Some(ranges.map(|range| self.location(range)).collect())
    }

    pub(super) fn highlights(self, offset: TextSize) -> Option<Vec<lsp::DocumentHighlight>> {
        let found = ide::references::references(self.snapshot, offset)?;
        let highlight = |range, kind| lsp::DocumentHighlight { range: self.positions.range(range), kind: Some(kind) };
        let uses = found.uses.into_iter().map(|range| highlight(range, lsp::DocumentHighlightKind::READ));
        Some([highlight(found.definition, lsp::DocumentHighlightKind::WRITE)].into_iter().chain(uses).collect())
    }

    pub(super) fn prepare_rename(self, offset: TextSize) -> Option<lsp::PrepareRenameResponse> {
        ide::rename::prepare(self.snapshot, offset)
            .map(|range| lsp::PrepareRenameResponse::Range(self.positions.range(range)))
    }

    pub(super) fn rename(self, offset: TextSize, name: &str, abilities: Abilities) -> Result<lsp::WorkspaceEdit> {
        Ok(self.edit(ide::rename::rename(self.snapshot, offset, name).map_err(request_failed)?, abilities))
    }

    /// Edits of this version of the document, which a client that can tell refuses for any other.
    pub(super) fn edit(self, edits: Vec<TextEdit>, abilities: Abilities) -> lsp::WorkspaceEdit {
        let edits = edits.into_iter().map(|edit| convert::text_edit(self.positions, edit));
        if !abilities.versioned_edits {
            return lsp::WorkspaceEdit::new([(self.uri.clone(), edits.collect())].into());
        }
        let text_document = lsp::OptionalVersionedTextDocumentIdentifier::new(self.uri.clone(), self.snapshot.version);
        let edit = lsp::TextDocumentEdit { text_document, edits: edits.map(lsp::OneOf::Left).collect() };
        lsp::WorkspaceEdit { document_changes: Some(lsp::DocumentChanges::Edits(vec![edit])), ..Default::default() }
    }

    pub(super) fn outline(self, is_nested: bool) -> lsp::DocumentSymbolResponse {
        if !is_nested {
            return self.symbols().into();
        }
        ide::outline::outline(self.snapshot)
            .into_iter()
            .map(|symbol| self.document_symbol(symbol))
            .collect::<Vec<_>>()
            .into()
    }

    #[expect(deprecated, reason = "the protocol's struct has no constructor")]
    fn document_symbol(self, symbol: Symbol) -> lsp::DocumentSymbol {
        lsp::DocumentSymbol {
            name: symbol.name,
            detail: symbol.detail,
            kind: symbol_kind(symbol.kind),
            tags: None,
            deprecated: None,
            range: self.positions.range(symbol.range),
            selection_range: self.positions.range(symbol.name_range),
            children: Some(symbol.children.into_iter().map(|child| self.document_symbol(child)).collect()),
        }
    }

    #[expect(deprecated, reason = "the protocol's struct has no constructor")]
    pub(super) fn symbols(self) -> Vec<lsp::SymbolInformation> {
        let information = |(symbol, container_name): (Symbol, _)| lsp::SymbolInformation {
            location: self.location(symbol.name_range),
            name: symbol.name,
            kind: symbol_kind(symbol.kind),
            tags: None,
            deprecated: None,
            container_name,
        };
        ide::outline::flat(self.snapshot).into_iter().map(information).collect()
    }

    pub(super) fn prepare_calls(self, offset: TextSize) -> Option<Vec<lsp::CallHierarchyItem>> {
        ide::call_hierarchy::prepare(self.snapshot, offset).map(|function| vec![self.call_item(function)])
    }

    pub(super) fn incoming_calls(self, offset: TextSize) -> Vec<lsp::CallHierarchyIncomingCall> {
        let calls = ide::call_hierarchy::incoming(self.snapshot, offset).into_iter().map(|calls| self.calls(calls));
        calls.map(|(from, from_ranges)| lsp::CallHierarchyIncomingCall { from, from_ranges }).collect()
    }

    pub(super) fn outgoing_calls(self, offset: TextSize) -> Vec<lsp::CallHierarchyOutgoingCall> {
        let calls = ide::call_hierarchy::outgoing(self.snapshot, offset).into_iter().map(|calls| self.calls(calls));
        calls.map(|(to, from_ranges)| lsp::CallHierarchyOutgoingCall { to, from_ranges }).collect()
    }

    fn calls(self, calls: ide::call_hierarchy::Calls) -> (lsp::CallHierarchyItem, Vec<lsp::Range>) {
        (self.call_item(calls.function), calls.ranges.into_iter().map(|range| self.positions.range(range)).collect())
    }

    fn call_item(self, function: Symbol) -> lsp::CallHierarchyItem {
        lsp::CallHierarchyItem {
            name: function.name,
            kind: symbol_kind(function.kind),
            tags: None,
            detail: function.detail,
            uri: self.uri.clone(),
            range: self.positions.range(function.range),
            selection_range: self.positions.range(function.name_range),
            data: None,
        }
    }

    pub(super) fn folds(self) -> Vec<lsp::FoldingRange> {
        let range = |fold: ide::folding::Fold| lsp::FoldingRange {
            start_line: *fold.lines.start() as u32,
            end_line: *fold.lines.end() as u32,
            kind: fold.is_comment.then_some(lsp::FoldingRangeKind::Comment),
            ..lsp::FoldingRange::default()
        };
        ide::folding::folds(self.snapshot).into_iter().map(range).collect()
    }

    pub(super) fn selection(self, offset: TextSize) -> lsp::SelectionRange {
        let ranges = ide::selection::ranges(self.snapshot, offset).into_iter().rev();
        let nest = |parent: Option<_>, range| {
            Some(lsp::SelectionRange { range: self.positions.range(range), parent: parent.map(Box::new) })
        };
        ranges.fold(None, nest).unwrap_or_default()
    }
}

fn symbol_kind(kind: SymbolKind) -> lsp::SymbolKind {
    match kind {
        SymbolKind::Module => lsp::SymbolKind::MODULE,
        SymbolKind::Function => lsp::SymbolKind::FUNCTION,
        SymbolKind::Variable => lsp::SymbolKind::VARIABLE,
        SymbolKind::Constant => lsp::SymbolKind::CONSTANT,
        SymbolKind::Alias => lsp::SymbolKind::TYPE_PARAMETER,
        SymbolKind::Other => lsp::SymbolKind::OBJECT,
    }
}
