//! What the `memref` dialect writes in ways of its own.

use std::fmt::{self, Write};

use super::elements;
use super::printer::Printer;
use crate::Attr;
use crate::memrefs::prefetch_words;

impl Printer<'_> {
    /// The attribute `name`, which has [`Style::Bespoke`](crate::ops::form::Style::Bespoke).
    pub(super) fn bespoke(&mut self, name: &str, attr: &Attr) -> fmt::Result {
        match attr {
            Attr::Int(is_set, _) if let Some(words) = prefetch_words(name) => {
                self.out.write_str(words[usize::from(*is_set != 0)])
            }
            Attr::Int(level, _) => write!(self.out, "locality<{level}>"),
            Attr::AffineMap(map) => self.show(map.bare()),
            Attr::Unit => self.out.write_str("uninitialized"),
            Attr::Dense(dense) => write!(self.out, "dense<{}>", fmt::from_fn(|f| elements::dense(dense, f))),
            Attr::WideDense(dense) => write!(self.out, "dense<{}>", fmt::from_fn(|f| elements::wide_dense(dense, f))),
            Attr::Resource(resource) => write!(self.out, "dense_resource<{}>", resource.name),
            Attr::Opaque(opaque) => self.show(self.notation.without_aliases().show(&opaque.text)),
            _ => self.show(self.notation.show(attr)),
        }
    }
}
