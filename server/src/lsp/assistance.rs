//! The protocol's side of what is shown while typing: hover, completion, signatures, hints and colours.

use spirl_syntax::{TextRange, TextSize};
use tower_lsp::lsp_types as lsp;

use super::navigation::View;
use crate::ide;
use crate::ide::completion::ItemKind;
use crate::ide::highlighting::Class;

/// The standard token type that themes know for each class.
const TOKEN_TYPES: [(Class, &str); 12] = [
    (Class::Comment, "comment"),
    (Class::Op, "function"),
    (Class::Keyword, "keyword"),
    (Class::Value, "variable"),
    (Class::Block, "label"),
    (Class::Symbol, "namespace"),
    (Class::Type, "type"),
    (Class::Attribute, "macro"),
    (Class::Key, "property"),
    (Class::Enumerant, "enumMember"),
    (Class::Number, "number"),
    (Class::String, "string"),
];

pub(super) fn token_legend() -> lsp::SemanticTokensLegend {
    lsp::SemanticTokensLegend {
        token_types: TOKEN_TYPES.map(|(_, name)| name.into()).to_vec(),
        token_modifiers: Vec::new(),
    }
}

fn markdown(text: impl Into<String>) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: text.into() }
}

impl View<'_> {
    pub(super) fn hover(self, offset: TextSize) -> Option<lsp::Hover> {
        let hover =
            ide::hover::hover(self.snapshot, offset, &self.uri.as_str().replace('<', "%3C").replace('>', "%3E"))?;
        Some(lsp::Hover {
            contents: lsp::HoverContents::Markup(markdown(hover.markdown)),
            range: Some(self.positions.range(hover.range)),
        })
    }

    pub(super) fn completions(self, offset: TextSize, has_snippets: bool) -> Option<lsp::CompletionResponse> {
        let found = ide::completion::completions(self.snapshot, offset)?;
        let range = self.positions.range(found.range);
        let items = found.items.into_iter().enumerate().map(|(rank, item)| {
            let snippet = item.snippet.filter(|_| has_snippets);
            lsp::CompletionItem {
                kind: Some(match item.kind {
                    ItemKind::Op => lsp::CompletionItemKind::FUNCTION,
                    ItemKind::Value => lsp::CompletionItemKind::VARIABLE,
                    ItemKind::Symbol | ItemKind::Block => lsp::CompletionItemKind::REFERENCE,
                    ItemKind::Type => lsp::CompletionItemKind::STRUCT,
                    ItemKind::Attribute => lsp::CompletionItemKind::PROPERTY,
                    ItemKind::Enumerant => lsp::CompletionItemKind::ENUM_MEMBER,
                }),
                detail: item.detail,
                documentation: item.summary.map(|summary| lsp::Documentation::MarkupContent(markdown(summary))),
                sort_text: Some(format!("{rank:06}")),
                insert_text_format: snippet.is_some().then_some(lsp::InsertTextFormat::SNIPPET),
                text_edit: Some(lsp::TextEdit::new(range, snippet.unwrap_or_else(|| item.label.clone())).into()),
                label: item.label,
                ..lsp::CompletionItem::default()
            }
        });
        Some(lsp::CompletionList { is_incomplete: found.is_partial, items: items.collect() }.into())
    }

    pub(super) fn signature_help(self, offset: TextSize) -> Option<lsp::SignatureHelp> {
        let help = ide::signature_help::signature_help(self.snapshot, offset)?;
        // Labels print every other character as an escape, so bytes are units in any encoding.
        let parameters = help.parameters.iter().map(|parameter| lsp::ParameterInformation {
            label: lsp::ParameterLabel::LabelOffsets([parameter.range.start as u32, parameter.range.end as u32]),
            documentation: None,
        });
        // LSP 3.17 cannot say that none is active, but editors highlight none for one past the last.
        let active_parameter = Some(help.active.unwrap_or(help.parameters.len()) as u32);
        let signature = lsp::SignatureInformation {
            parameters: Some(parameters.collect()),
            label: help.label,
            documentation: help.summary.map(|summary| lsp::Documentation::MarkupContent(markdown(summary))),
            active_parameter,
        };
        Some(lsp::SignatureHelp { signatures: vec![signature], active_signature: Some(0), active_parameter })
    }

    pub(super) fn inlay_hints(self, range: TextRange) -> Vec<lsp::InlayHint> {
        let hint = |hint: ide::inlay_hints::InlayHint| {
            let place = self.positions.range(TextRange::empty(hint.offset));
            lsp::InlayHint {
                position: place.start,
                kind: (!hint.is_insertable).then_some(lsp::InlayHintKind::TYPE),
                text_edits: hint.is_insertable.then(|| vec![lsp::TextEdit::new(place, hint.label.clone())]),
                label: hint.label.into(),
                tooltip: None,
                padding_left: None,
                padding_right: None,
                data: None,
            }
        };
        ide::inlay_hints::inlay_hints(self.snapshot, range).into_iter().map(hint).collect()
    }

    pub(super) fn semantic_tokens(self, range: TextRange) -> lsp::SemanticTokens {
        let highlights = ide::highlighting::highlights(self.snapshot, range);
        let ranges = self.positions.ascending(highlights.iter().map(|highlight| highlight.range));
        let mut previous = lsp::Position::default();
        let data = highlights.iter().zip(ranges).map(|(highlight, lsp::Range { start, end })| {
            let before = std::mem::replace(&mut previous, start);
            lsp::SemanticToken {
                delta_line: start.line - before.line,
                delta_start: start.character - if start.line == before.line { before.character } else { 0 },
                length: end.character - start.character,
                token_type: TOKEN_TYPES.iter().position(|(class, _)| *class == highlight.class).unwrap_or(0) as u32,
                token_modifiers_bitset: 0,
            }
        });
        lsp::SemanticTokens { result_id: None, data: data.collect() }
    }
}
