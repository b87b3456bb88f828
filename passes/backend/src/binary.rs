//! What compiling gives.

use std::fmt;

use spirl_ir::Diagnostic;
use spirl_spv::FlatModule;
use spirl_syntax::TextSize;

use crate::encode;
use crate::legalize::Legal;
use crate::lines::{ModuleLines, SourceLines};
use crate::trace::Trace;

/// A module's instructions, and the means to say where each comes from.
pub struct Binary {
    module: FlatModule,
    legal: Legal,
    lines: Option<SourceLines>,
    /// Where the module starts in the file.
    offset: TextSize,
}

impl Binary {
    /// Ranges in the errors count from the start of the module.
    pub(crate) fn encode(
        legal: Legal,
        lines: Option<SourceLines>,
        offset: TextSize,
    ) -> Result<Binary, Vec<Diagnostic>> {
        let module = encode::module(&legal, lines.as_ref().map(|source| ModuleLines { source, offset }))?;
        Ok(Binary { module, legal, lines, offset })
    }

    pub fn module(&self) -> &FlatModule {
        &self.module
    }

    /// Encodes again, to the same ids and instructions, and notes where each comes from. Most binaries are only
    /// written out, so the first run does not pay for that.
    pub fn trace(&self) -> Trace {
        let lines = self.lines.as_ref().map(|source| ModuleLines { source, offset: self.offset });
        encode::trace(&self.legal, lines, self.offset)
    }

    pub(crate) fn legal(&self) -> &Legal {
        &self.legal
    }
}

impl fmt::Debug for Binary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.module.fmt(f)
    }
}
