//! The protocol's side of code actions.

use serde::{Deserialize, Serialize};
use spirl_syntax::TextRange;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{self as lsp, CodeActionKind};

use super::capabilities::Abilities;
use super::convert;
use super::navigation::{View, request_failed};
use crate::ide::actions::{self, Action, ActionKind, Task, Work};

const SOURCE_MIGRATE: CodeActionKind = CodeActionKind::new("source.migrate");

pub(super) const KINDS: [CodeActionKind; 5] = [
    CodeActionKind::QUICKFIX,
    CodeActionKind::REFACTOR_INLINE,
    CodeActionKind::REFACTOR_REWRITE,
    SOURCE_MIGRATE,
    CodeActionKind::SOURCE_FIX_ALL,
];

/// What an action carries to the editor, to come back if it is chosen.
#[derive(Serialize, Deserialize)]
pub(super) struct Ticket {
    pub(super) uri: lsp::Url,
    version: i32,
    task: Task,
}

impl Ticket {
    /// `None` for an action that has its edit already.
    pub(super) fn of(action: &lsp::CodeAction) -> Option<Ticket> {
        Ticket::deserialize(action.data.as_ref()?).ok()
    }
}

impl View<'_> {
    pub(super) fn code_actions(
        self,
        range: TextRange,
        only: Option<&[CodeActionKind]>,
        abilities: Abilities,
    ) -> lsp::CodeActionResponse {
        let is_wanted = |action: &Action| {
            let kind = kind_of(action.kind);
            let is_under = |wanted: &CodeActionKind| {
                kind.as_str().strip_prefix(wanted.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            // A dozen releases are listed only for someone who asks for that kind of action.
            only.map_or(action.kind != ActionKind::Migration { is_likely: false }, |only| only.iter().any(is_under))
        };
        let wanted = actions::actions(self.snapshot, range).into_iter().filter(is_wanted);
        wanted.filter_map(|action| self.code_action(action, abilities)).map(Into::into).collect()
    }

    fn code_action(self, Action { title, kind, mends, work }: Action, abilities: Abilities) -> Option<lsp::CodeAction> {
        let mut action = lsp::CodeAction {
            title,
            kind: Some(kind_of(kind)),
            diagnostics: mends.map(|diagnostic| vec![convert::diagnostic(self.positions, self.uri, diagnostic)]),
            is_preferred: (kind == ActionKind::QuickFix { is_preferred: true }).then_some(true),
            ..Default::default()
        };
        let edits = match work {
            Work::PutOff(task) if abilities.resolved_edits => {
                action.data =
                    serde_json::to_value(Ticket { uri: self.uri.clone(), version: self.snapshot.version, task }).ok();
                return Some(action);
            }
            Work::PutOff(task) => actions::perform(self.snapshot, &task),
            Work::Done(edits) => Ok(edits),
            Work::Impossible(reason) => Err(reason),
        };
        match edits {
            Ok(edits) => action.edit = Some(self.edit(edits, abilities)),
            Err(reason) if abilities.disabled_actions => action.disabled = Some(lsp::CodeActionDisabled { reason }),
            Err(_) => return None,
        }
        Some(action)
    }

    pub(super) fn redeem(self, ticket: &Ticket, abilities: Abilities) -> Result<lsp::WorkspaceEdit> {
        if ticket.version != self.snapshot.version {
            return Err(Error::content_modified());
        }
        Ok(self.edit(actions::perform(self.snapshot, &ticket.task).map_err(request_failed)?, abilities))
    }
}

fn kind_of(kind: ActionKind) -> CodeActionKind {
    match kind {
        ActionKind::QuickFix { .. } => CodeActionKind::QUICKFIX,
        ActionKind::Inline => CodeActionKind::REFACTOR_INLINE,
        ActionKind::Pass => CodeActionKind::REFACTOR_REWRITE,
        ActionKind::Migration { .. } => SOURCE_MIGRATE,
        ActionKind::FixAll => CodeActionKind::SOURCE_FIX_ALL,
    }
}
