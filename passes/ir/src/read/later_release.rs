//! Says why a file with no pin is taken for a release after the default one.

use spirl_syntax::{TextRange, TextSize};

use super::codes::LATER_RELEASE;
use crate::{Body, Diagnostic, File, Op, Place, Release, Releases, Severity};

/// Something that the default release rejects.
struct LaterSpelling {
    what: String,
    range: TextRange,
    releases: Releases,
}

impl File {
    /// The hint at the first thing that rules out the default release, if the file is for a later one.
    pub fn later_release_hint(&self) -> Option<Diagnostic> {
        let release = self.releases.newest().filter(|&release| release > Release::DEFAULT)?;
        let LaterSpelling { what, range, releases } =
            self.parts.iter().find_map(|part| cause_in(&part.body, part.offset))?;
        let message = format!("{what} needs MLIR {releases}, so this file is taken for MLIR {release}");
        Some(Diagnostic { severity: Severity::Hint, ..Diagnostic::error(LATER_RELEASE, range, message) })
    }
}

fn is_later(releases: Releases) -> bool {
    releases.iter().next() > Some(Release::DEFAULT)
}

/// `base` is where the body starts in the file.
fn cause_in(body: &Body, base: TextSize) -> Option<LaterSpelling> {
    let releases = body.source.spellings.sets().find(|&releases| is_later(releases))?;
    if let Some((name, range, releases)) = body.source.aliases.as_ref().and_then(|all| all.first_with(is_later)) {
        return Some(LaterSpelling { what: format!("`{name}`"), range: range + base, releases });
    }
    // Labels vote too, and are no ops.
    let root = body.root();
    let in_label =
        || LaterSpelling { what: "a block's argument here".into(), range: root.range_of(Place::Name) + base, releases };
    Some(cause_at(root, base).unwrap_or_else(in_label))
}

fn cause_at(op: Op<'_>, base: TextSize) -> Option<LaterSpelling> {
    if let Some(inner) = op.inner() {
        return cause_in(&inner.body, base + inner.offset);
    }
    let releases = op.body.ops[op.id].vote;
    if !is_later(releases) {
        return op.children().find_map(|child| cause_at(child, base));
    }
    let what = if is_later(op.kind().releases()) {
        format!("`{}`", op.name())
    } else {
        format!("as written, this `{}`", op.name())
    };
    Some(LaterSpelling { what, range: op.range_of(Place::Name) + base, releases })
}
