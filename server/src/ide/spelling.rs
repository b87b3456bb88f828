//! Writes names and types as the file's own MLIR release does, so that all that is shown or inserted fits in.

use spirl_ir::ops::form::Piece;
use spirl_ir::{OpKind, Type};

use super::Snapshot;

impl Snapshot {
    pub(crate) fn spelled(&self, ty: &Type) -> String {
        ty.to_string()
    }

    pub(crate) fn spelled_vce(&self, vce: &spirl_ir::attrs::Vce) -> String {
        vce.to_string()
    }

    pub(crate) fn dialect(&self) -> &'static str {
        "spirv"
    }

    /// The ops that the release has.
    pub(crate) fn op_kinds(&self) -> impl Iterator<Item = OpKind> {
        OpKind::all()
    }

    pub(crate) fn op_name(&self, kind: OpKind) -> String {
        kind.def().name.to_owned()
    }

    pub(crate) fn template(&self, kind: OpKind) -> &'static [Piece] {
        &kind.def().signature().form
    }
}
