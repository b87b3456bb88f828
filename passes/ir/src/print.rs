//! From the IR to the text that `mlir-opt` prints.
//!
//! Types and attributes print through `Display`. Ops print through the template in their row, or in
//! generic form where that template would lose something. Each is written as the release asked for writes it.

mod abbreviator;
mod affine;
mod attrs;
mod derived;
mod derived_types;
pub(crate) mod elements;
mod excerpts;
mod fidelity;
mod foreign_clauses;
mod form;
mod generic;
mod gpu;
mod locations;
mod loops;
mod memrefs;
mod names;
mod notation;
pub(crate) mod numbers;
mod printer;
mod strings;
#[cfg(test)]
mod tests;
mod types;
mod vector;

use spirl_syntax::TextSize;

pub use self::abbreviator::{Abbreviator, abbreviated_edits};
use self::affine::AffineAliases;
pub use self::excerpts::{Excerpts, Header};
pub(crate) use self::fidelity::form_holds;
pub(crate) use self::form::{keyword_text, listed_properties, slot_text, spelled, visit_printed};
pub(crate) use self::generic::{generic_attrs, written_attrs};
use self::locations::Locations;
use self::names::Names;
pub use self::names::suggested_name;
pub(crate) use self::notation::Notation;
use self::printer::Printer;
pub use self::strings::{Quoted, SymbolName};
pub(crate) use self::strings::{QuotedBytes, Separated};
use crate::{OpKind, Part, Release};

/// Gives the file, the line and the column of an offset in the file.
pub type Locate<'a> = &'a dyn Fn(TextSize) -> (&'a str, u32, u32);

#[derive(Clone, Copy, Default)]
pub struct PrintOptions<'a> {
    /// The release to print as.
    pub release: Release,
    pub generic: bool,
    /// Asks for debug info, and places the ops and block arguments that have no `loc(...)`.
    pub locations: Option<Locate<'a>>,
}

/// The text of a part that has no errors, which ends in an empty line as `mlir-opt`'s does.
pub fn print(part: &Part, options: &PrintOptions<'_>) -> String {
    let mut children = part.body.root().children();
    let top = match (children.next(), children.next()) {
        (Some(module), None) if module.kind() == OpKind::BuiltinModule => module,
        _ => part.body.root(),
    };
    let names = Names::of(top, options.generic, options.release);
    let locations = options.locations.map(|locate| Locations::of(top, part.offset, locate, options.release));
    let mut ops = String::new();
    let affine_aliases = AffineAliases::default();
    let notation = Notation::of(options.release).with_affine_aliases(Some(&affine_aliases));
    let mut printer = Printer::new(&mut ops, &names, locations.as_ref(), part.offset, options.generic, notation);
    printer.op(top).expect("writing to a string succeeds");

    let (above, below) = locations.map(|locations| locations.definitions()).unwrap_or_default();
    let mut text = ops;
    text.insert_str(0, &(above + &affine_aliases.definitions()));
    text += &below;
    for metadata in &part.metadata {
        text.extend(["\n", metadata, "\n"]);
    }
    text + "\n"
}
