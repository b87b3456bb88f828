//! How types and attributes are written: as which release, and by which aliases.

use std::fmt::{self, Display, Formatter};

use super::abbreviator::Abbreviator;
use super::affine::AffineAliases;
use crate::attrs::{Record, Vce};
use crate::enums::Enumerant;
use crate::release::spellings::{Spelling, prefix_in};
use crate::{Attr, Attrs, Release, Type};

#[derive(Clone, Copy)]
pub(crate) struct Notation<'a> {
    pub(super) release: Release,
    /// Whether an enumerant that the release lacks takes a later release's name, and not spirl's own.
    borrows_names: bool,
    /// The aliases of the file that is being edited.
    pub(super) aliases: Option<&'a Abbreviator>,
    /// The aliases of a file that is being printed whole.
    pub(super) affine_aliases: Option<&'a AffineAliases>,
}

/// A type, an attribute or a piece of one, which displays in a notation.
pub(super) struct Shown<'a, T>(pub(super) &'a T, pub(super) Notation<'a>);

impl<'a> Notation<'a> {
    pub(crate) fn of(release: Release) -> Notation<'a> {
        Notation { release, borrows_names: false, aliases: None, affine_aliases: None }
    }

    pub(super) fn with_aliases(self, aliases: &'a Abbreviator) -> Notation<'a> {
        Notation { aliases: Some(aliases), ..self }
    }

    pub(super) fn with_affine_aliases(self, affine_aliases: Option<&'a AffineAliases>) -> Notation<'a> {
        Notation { affine_aliases, ..self }
    }

    pub(super) fn show<T>(self, item: &'a T) -> Shown<'a, T> {
        Shown(item, self)
    }

    /// For a place where no alias is written.
    pub(super) fn without_aliases(self) -> Notation<'a> {
        Notation { aliases: None, affine_aliases: None, ..self }
    }

    pub(super) fn has(self, spelling: Spelling) -> bool {
        spelling.releases.contains(self.release)
    }

    /// `spirv.` or `spv.`
    pub(super) fn prefix(self) -> &'static str {
        prefix_in(self.release)
    }

    pub(super) fn enumerant(self, enumerant: impl Into<Enumerant>) -> impl Display {
        let enumerant = enumerant.into();
        let release = self.release;
        let is_usual = self.borrows_names || release == Release::DEFAULT && enumerant.is_in(release);
        fmt::from_fn(move |f| if is_usual { enumerant.fmt(f) } else { f.write_str(&enumerant.spelling_in(release)) })
    }
}

impl Default for Notation<'_> {
    fn default() -> Self {
        Notation { borrows_names: true, ..Notation::of(Release::DEFAULT) }
    }
}

macro_rules! display_by_release {
    ($($item:ty),*) => {$(
        impl $item {
            /// As `release` writes it.
            pub fn in_release(&self, release: Release) -> impl Display {
                Notation::of(release).show(self)
            }
        }

        /// As the default release writes it, or else a later one.
        impl Display for $item {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Notation::default().show(self).fmt(f)
            }
        }
    )*};
}

display_by_release!(Type, Attr, Attrs, Vce, Record);
