//! The actions that respell the whole file for another release of MLIR.

use spirl_ir::{Diagnostic, Release, Releases, codes};
use spirl_syntax::TextEdit;

use super::{Action, ActionKind, Task, Work};
use crate::ide::Snapshot;
use crate::ide::expectations::Expectations;

/// One action for each release that the file does not suit yet: the likely one, and then from the newest down.
pub(super) fn actions(snapshot: &Snapshot, diagnostics: &[Diagnostic]) -> impl Iterator<Item = Action> + use<> {
    let is_mixed = diagnostics.iter().any(|each| each.code == codes::OTHER_RELEASE);
    let suited = if is_mixed { Releases::NONE } else { snapshot.analysis.releases() };
    let likely = snapshot.analysis.settings().release.unwrap_or(Release::DEFAULT);
    let mut releases: Vec<Release> = Releases::ALL.without(suited).iter().rev().collect();
    releases.sort_by_key(|&release| release != likely);
    releases.into_iter().map(move |release| Action {
        title: format!("Migrate this file to MLIR {release}"),
        kind: ActionKind::Migration { is_likely: release == likely },
        mends: None,
        work: Work::PutOff(Task::Migration(release.number())),
    })
}

pub(super) fn perform(snapshot: &Snapshot, number: u8) -> Result<Vec<TextEdit>, String> {
    let release: Release = number.to_string().parse()?;
    let excuse = |analysis: &_, errors: &mut [Diagnostic]| Expectations::of(analysis, &snapshot.text).excuse(errors);
    spirl_verify::migrate(&snapshot.tree, snapshot.analysis.settings().release, release, excuse).map_err(|errors| {
        let line = snapshot.text.byte_to_line(errors[0].range.start().into()) + 1;
        format!("Line {line}: {}", errors[0].message)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    #[test]
    fn an_old_file_is_brought_up_to_date() {
        let text = "// Old.\n%0 = spv.Undef : !spv.ptr<f32, Input>";
        let Fixture { snapshot, .. } = Fixture::new(text);
        let first = actions(&snapshot, &[]).next().unwrap();
        assert_eq!(
            (first.title.as_str(), first.kind),
            ("Migrate this file to MLIR 22", ActionKind::Migration { is_likely: true })
        );
        assert_eq!(TextEdit::apply(text, &perform(&snapshot, 22).unwrap()), text.replace("spv", "spirv"));
    }

    #[test]
    fn what_a_release_cannot_express_is_named() {
        let Fixture { snapshot, .. } = Fixture::new("\n%0 = spirv.Undef : !spirv.arm.tensor<2xi32>");
        assert!(actions(&snapshot, &[]).all(|action| action.kind == ActionKind::Migration { is_likely: false }));
        assert!(perform(&snapshot, 17).unwrap_err().starts_with("Line 2: "));
    }
}
