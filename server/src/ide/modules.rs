//! Finds the module that a command means, and what a module needs, whether it is written or converted.

use spirl_backend::{Candidate, Conversion};
use spirl_syntax::TextSize;
use spirl_verify::vce;

use super::Snapshot;

impl Snapshot {
    /// The module around or before `offset` in its part, or else the first one there, with its place among the
    /// file's candidates.
    pub(crate) fn candidate_at(&self, offset: TextSize) -> Option<(usize, Candidate)> {
        let part_of = |offset: TextSize| self.part_at(offset).map(|part| part.base);
        let mut candidates: Vec<_> = spirl_backend::candidates(&self.analysis).into_iter().enumerate().collect();
        candidates.retain(|(_, each)| part_of(each.range.start()) == part_of(offset));
        let chosen = candidates.iter().rposition(|(_, each)| each.range.start() <= offset);
        candidates.into_iter().nth(chosen.unwrap_or(0))
    }

    /// The needs of the `spirv.module` around an offset, or of the one that the `gpu.module` there becomes.
    pub(crate) fn needs_at(&self, offset: TextSize) -> Option<vce::Module<'_>> {
        self.analysis.module_at(offset).or_else(|| self.conversion_at(offset)?.result.as_ref().ok()?.modules().pop())
    }

    pub(crate) fn conversion_at(&self, offset: TextSize) -> Option<&Conversion> {
        self.conversions().iter().find(|each| each.source.range.contains(offset))
    }

    /// They are made when they are first asked for, so that no keystroke in a large file waits for them.
    pub(crate) fn conversions(&self) -> &[Conversion] {
        self.conversions.get_or_init(|| spirl_backend::conversions(&self.analysis))
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::Fixture;

    #[test]
    fn the_cursor_means_a_module_of_its_own_part() {
        let texts =
            ["$0 «M» M", "M «M» $0 M", "M «G» $0", "M\n// -----\n$0 module { «M» }", "M\n// -----\n$0\n// -----\nM"];
        for text in texts {
            let text = text.replace('G', "gpu.module @kernels {}").replace('M', "spirv.module Logical GLSL450 {}");
            let Fixture { snapshot, cursor, marked } = Fixture::new(&text);
            assert_eq!(snapshot.candidate_at(cursor).map(|(_, each)| each.range), marked.first().copied(), "{text}");
        }
    }
}
