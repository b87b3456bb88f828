//! Reads the spellings of every release, and says which of them do not suit the file's own.
//!
//! Each spelling is [noted](Notes::note) where it is read. That narrows the releases for which the current op
//! votes, and costs nothing more unless the body is being read as a release that rejects the spelling. Only
//! then is there a [`ReleaseMismatch`], which becomes an error with the edits that mend it.

mod collectives;
mod direction;
mod edits;
mod kernels;
mod literals;
mod memrefs;
mod ops;
mod patterns;
mod rewrite;

use std::borrow::Cow;

use spirl_syntax::{TextEdit, TextRange, TextSize};

pub use self::patterns::respell_pattern;
pub(super) use self::rewrite::Written;
use super::codes::{OTHER_RELEASE, UNAVAILABLE};
use crate::release::Tally;
use crate::release::spellings::Spelling;
use crate::{Body, Diagnostic, Fix, OpId, Release, Releases};

/// The release that a text is read as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReadAs {
    /// `None` while that is not known.
    pub(crate) release: Option<Release>,
    /// Whether the user named it, and so wants text that it reads.
    pub(crate) is_pinned: bool,
}

pub(crate) struct Notes {
    pub(super) read_as: ReadAs,
    /// How many of spirl's own spellings have been read.
    pub(super) own_spellings: u32,
    /// The releases that accept all that the current item has shown so far.
    pub(super) common: Releases,
    pub(super) tally: Tally,
    /// Whether the text is a pattern for what a release prints, and not a file.
    pub(super) is_generated: bool,
    open: Vec<ReleaseMismatch>,
    /// By the start of their op, label or alias.
    closed: Vec<(TextSize, Vec<ReleaseMismatch>)>,
}

struct ReleaseMismatch {
    what: Cow<'static, str>,
    releases: Releases,
    range: TextRange,
    remedy: Remedy,
}

/// How to say the same in the release that the text is read as.
pub(super) enum Remedy {
    /// There is no way.
    None,
    /// There is no way, unless the remedy for something around it replaces it.
    Outer,
    Edits(Vec<TextEdit>),
    /// Replace the first of these words, in the misfit's range, with the second.
    Word(Cow<'static, str>, Cow<'static, str>),
    /// Write the op in the release's custom form, or its attributes in the release's generic form.
    Rewrite(OpId, Written),
    /// Give a quad swap's direction in the release's way.
    Direction(OpId),
}

impl Remedy {
    pub(super) fn replace(range: TextRange, text: impl Into<String>) -> Remedy {
        Remedy::Edits(vec![TextEdit { range, text: text.into() }])
    }
}

/// What [`Notes::restore`] goes back to.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint(Releases, usize);

impl Notes {
    pub(crate) fn new(read_as: ReadAs) -> Notes {
        let open = Vec::new();
        let closed = Vec::new();
        Notes {
            read_as,
            own_spellings: 0,
            common: Releases::ALL,
            tally: Tally::default(),
            is_generated: false,
            open,
            closed,
        }
    }

    /// Counts something that only `releases` accept. Gives the text's release if that is not among them.
    #[inline]
    fn count(&mut self, releases: Releases) -> Option<Release> {
        self.common = self.common.and(releases);
        self.read_as.release.filter(|&release| !releases.contains(release))
    }

    #[inline]
    pub(super) fn note(&mut self, spelling: Spelling, range: TextRange, remedy: impl FnOnce(Release) -> Remedy) {
        self.note_described(spelling.releases, range, |release| (spelling.what.into(), remedy(release)));
    }

    /// Notes something for which other releases have no equivalent.
    #[inline]
    pub(super) fn require(&mut self, spelling: Spelling, range: TextRange) {
        self.note(spelling, range, |_| Remedy::None);
    }

    #[inline]
    fn note_described(
        &mut self,
        releases: Releases,
        range: TextRange,
        describe: impl FnOnce(Release) -> (Cow<'static, str>, Remedy),
    ) {
        if let Some(release) = self.count(releases) {
            let (what, remedy) = describe(release);
            self.open.push(ReleaseMismatch { what, releases, range, remedy });
        }
    }

    /// Notes a name that starts with `spirl.`. It casts no vote, and only a pin rules it out.
    pub(super) fn note_own_spelling(&mut self, name: &str, range: TextRange, remedy: impl FnOnce(Release) -> Remedy) {
        self.own_spellings += 1;
        self.tally.add_own_spelling();
        if let ReadAs { release: Some(release), is_pinned: true } = self.read_as {
            let what = format!("`{name}`").into();
            self.open.push(ReleaseMismatch { what, releases: Releases::NONE, range, remedy: remedy(release) });
        }
    }

    /// Counts a type that was read before, unless it must be read again for the sake of its misfits.
    #[inline]
    pub(super) fn recall(&mut self, releases: Releases) -> bool {
        self.count(releases).is_none()
    }

    #[inline]
    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.common, self.open.len())
    }

    pub(super) fn restore(&mut self, Checkpoint(common, open): Checkpoint) {
        self.common = common;
        self.open.truncate(open);
    }

    /// Ends the item that starts at `start`, and casts its vote.
    #[inline]
    pub(super) fn close(&mut self, start: TextSize) {
        self.tally.add(std::mem::replace(&mut self.common, Releases::ALL), 1);
        if !self.open.is_empty() {
            self.closed.push((start, std::mem::take(&mut self.open)));
        }
    }

    pub(super) fn has_mismatches(&self) -> bool {
        !self.closed.is_empty()
    }

    /// For each item, one error whose fix mends all that can be mended, and one for each thing that cannot.
    pub(super) fn errors(&mut self, body: &Body, text: &str) -> Vec<Diagnostic> {
        let Some(release) = self.read_as.release else { return Vec::new() };
        let mut errors = Vec::new();
        let names = direction::TakenNames::of(body);
        for (op_start, mismatches) in std::mem::take(&mut self.closed) {
            let mended: Vec<_> =
                mismatches.iter().map(|mismatch| mismatch.edits(body, text, release, &names)).collect();
            let edits = edits::outermost(mended.iter().flatten().flatten().cloned().collect());
            let mut has_fix = false;
            for (ReleaseMismatch { what, releases, range, remedy }, mended) in mismatches.iter().zip(&mended) {
                let home = |verb: &str| match releases.is_empty() {
                    true => "is spirl's own spelling".to_owned(),
                    false => format!("{verb} MLIR {releases}"),
                };
                let error = match (mended, remedy) {
                    (None, Remedy::Outer) if edits::cover(&edits, *range) => continue,
                    (None, _) => {
                        let message = format!("{what} {}, and has no equivalent in MLIR {release}", home("needs"));
                        Diagnostic::error(UNAVAILABLE, *range, message)
                    }
                    _ if std::mem::replace(&mut has_fix, true) => continue,
                    _ => {
                        let message = format!("{what} {}, but this file is for MLIR {release}", home("is for"));
                        let edits = edits.iter().filter_map(|edit| edits::trimmed(edit, text)).collect();
                        let fix = Fix { title: format!("Spell it as MLIR {release} does"), edits, is_safe: true };
                        Diagnostic::error(OTHER_RELEASE, *range, message).with_fix(fix)
                    }
                };
                errors.push(Diagnostic { op_start, ..error });
            }
        }
        errors
    }
}

impl ReleaseMismatch {
    fn edits(
        &self,
        body: &Body,
        text: &str,
        release: Release,
        names: &direction::TakenNames<'_>,
    ) -> Option<Vec<TextEdit>> {
        match &self.remedy {
            Remedy::None | Remedy::Outer => None,
            Remedy::Edits(edits) => Some(edits.clone()),
            Remedy::Word(old, new) => {
                let start = self.range.start() + TextSize::new(text[self.range].find(&**old)? as u32);
                Some(vec![TextEdit { range: TextRange::at(start, TextSize::of(&**old)), text: new.to_string() }])
            }
            Remedy::Rewrite(op, written) => Some(rewrite::edits(body.op(*op), written, text, release)),
            Remedy::Direction(op) => direction::edits(body.op(*op), text, release, names),
        }
    }
}
