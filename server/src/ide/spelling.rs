//! Writes names and types as the file's own MLIR release does, so that all that is shown or inserted fits in.

use spirl_ir::ops::form::Piece;
use spirl_ir::{OpKind, Type};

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

    /// The ops that the release has.
    pub(crate) fn op_kinds(&self) -> impl Iterator<Item = OpKind> {
        OpKind::all().filter(|kind| kind.releases().contains(self.analysis.release()))
    }

    pub(crate) fn op_name(&self, kind: OpKind) -> String {
        kind.name_in(self.analysis.release()).unwrap_or(kind.def().name).to_owned()
    }

    pub(crate) fn template(&self, kind: OpKind) -> &'static [Piece] {
        kind.form_in(self.analysis.release())
    }
}
