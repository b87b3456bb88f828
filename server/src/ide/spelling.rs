//! Writes names and types as the file's own MLIR release does, so that all that is shown or inserted fits in.

use spirl_ir::ops::form::Piece;
use spirl_ir::{OpKind, Release, Type};

use super::Snapshot;

impl Snapshot {
    pub(crate) fn spelled(&self, ty: &Type) -> String {
        ty.in_release(self.analysis.release()).to_string()
    }

    pub(crate) fn spelled_vce(&self, vce: &spirl_ir::attrs::Vce) -> String {
        vce.in_release(self.analysis.release()).to_string()
    }

    pub(crate) fn dialect(&self) -> &'static str {
        self.analysis.release().dialect()
    }

    /// Whether the user has named the release, which rules out what is spelt with `spirl.`.
    pub(crate) fn is_pinned(&self) -> bool {
        self.analysis.settings().release.is_some()
    }

    /// The ops that the release has. A file with no pin may also take up those of later ones.
    pub(crate) fn op_kinds(&self) -> impl Iterator<Item = OpKind> {
        let is_offered =
            |kind: &OpKind| kind.releases().contains(self.analysis.release()) || self.later_release_of(*kind).is_some();
        OpKind::all().filter(is_offered)
    }

    /// The release after the default one that a file with no pin would be taken for, if it used this op.
    pub(crate) fn later_release_of(&self, kind: OpKind) -> Option<Release> {
        let own = self.analysis.release();
        kind.releases().iter().next().filter(|&first| first > own && own >= Release::DEFAULT && !self.is_pinned())
    }

    pub(crate) fn op_name(&self, kind: OpKind) -> String {
        kind.name_in(self.analysis.release()).unwrap_or(kind.def().name).to_owned()
    }

    pub(crate) fn template(&self, kind: OpKind) -> &'static [Piece] {
        kind.form_in(if self.later_release_of(kind).is_some() { Release::NEWEST } else { self.analysis.release() })
    }
}
