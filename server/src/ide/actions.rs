//! The code actions at a cursor. Listing them is quick; what takes longer is put off until one is chosen.

mod migration;
mod passes;

use serde::{Deserialize, Serialize};
use spirl_ir::Diagnostic;
use spirl_syntax::{TextEdit, TextRange, TextSize};

use super::{Snapshot, quick_fixes};

/// A selection of a whole file would otherwise list a fix for each of its mistakes.
const MOST_DIAGNOSTICS: usize = 20;

pub(crate) struct Action {
    pub(crate) title: String,
    pub(crate) kind: ActionKind,
    /// The diagnostic that it mends.
    pub(crate) mends: Option<Diagnostic>,
    pub(crate) work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActionKind {
    QuickFix { is_preferred: bool },
    FixAll,
    Inline,
    Pass,
    Migration { is_likely: bool },
}

pub(crate) enum Work {
    Done(Vec<TextEdit>),
    PutOff(Task),
    /// With the reason.
    Impossible(String),
}

/// What an action will do, in a form that can travel to the editor and back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    FixAll,
    Pass(passes::PassTask),
    Migration(u8),
}

pub(crate) fn actions(snapshot: &Snapshot, range: TextRange) -> Vec<Action> {
    let shown = super::diagnostics::for_actions(snapshot);
    // A mistake is fixed from anywhere in the op that has it, unless that op holds others.
    let op = snapshot.ops_at(range.start()).pop().filter(|placed| placed.op.regions().len() == 0);
    let reach = op.map_or(range, |op| range.cover(op.range()));
    let mut here: Vec<&Diagnostic> = shown.iter().filter(|each| each.range.intersect(reach).is_some()).collect();
    here.sort_by_key(|each| (each.range.intersect(range).is_none(), each.severity));
    here.truncate(MOST_DIAGNOSTICS);

    let mut actions = Vec::new();
    for &diagnostic in &here {
        for (rank, fix) in quick_fixes::fixes(snapshot, diagnostic).into_iter().enumerate() {
            let kind = ActionKind::QuickFix { is_preferred: rank == 0 };
            let mends = Some(diagnostic.clone());
            actions.push(Action { title: fix.title, kind, mends, work: Work::Done(fix.edits) });
        }
    }
    actions.extend(passes::actions(snapshot, range, &shown, &here));
    actions.extend(migration::actions(snapshot, &shown));
    if shown.iter().any(|each| quick_fixes::fixes(snapshot, each).iter().any(|fix| fix.is_safe)) {
        let title = "Fix all that is safe to fix".to_owned();
        actions.push(Action { title, kind: ActionKind::FixAll, mends: None, work: Work::PutOff(Task::FixAll) });
    }
    actions
}

/// The edits of a task, or why there are none.
pub(crate) fn perform(snapshot: &Snapshot, task: &Task) -> Result<Vec<TextEdit>, String> {
    match task {
        Task::Pass(pass) => pass.run(snapshot),
        Task::Migration(release) => migration::perform(snapshot, *release),
        Task::FixAll => {
            let fixed = quick_fixes::fix_all(snapshot).map(|(fixed, _)| fixed.text.to_string());
            Ok(fixed.map(|fixed| changed_lines(&snapshot.text.to_string(), &fixed)).unwrap_or_default())
        }
    }
}

fn changed_lines(before: &str, after: &str) -> Vec<TextEdit> {
    let diff = similar::TextDiff::from_lines(before, after);
    let mut edits = Vec::new();
    let mut offset = TextSize::new(0);
    for change in diff.ops() {
        let range =
            TextRange::at(offset, diff.old_slices()[change.old_range()].iter().map(|&line| TextSize::of(line)).sum());
        offset = range.end();
        if change.tag() != similar::DiffTag::Equal {
            edits.push(TextEdit { range, text: diff.new_slices()[change.new_range()].concat() });
        }
    }
    edits
}

#[cfg(test)]
mod tests;
