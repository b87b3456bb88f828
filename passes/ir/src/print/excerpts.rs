//! One op or one label at a time, with names that the caller chose, for editing text that exists.

use std::cell::RefCell;

use smol_str::SmolStr;

use super::abbreviator::Abbreviator;
use super::names::Names;
use super::printer::{EntryLabel, Printer};
use crate::{Block, Op, RegionId};

#[derive(Clone, Copy)]
pub struct Excerpts<'a> {
    /// Each value as a use spells it, without its `%`, by [`ValueId::index`](crate::ValueId::index).
    pub values: &'a [SmolStr],
    /// Each label without its `^`, by [`BlockId::index`](crate::BlockId::index).
    pub blocks: &'a [SmolStr],
    /// The aliases to write, and the release to write for.
    pub aliases: &'a Abbreviator,
}

/// An op without its results, its regions and its location.
pub struct Header {
    /// In quotes if the form is generic.
    pub name: String,
    /// The text between the name, the regions and the end: one more than there are regions.
    pub pieces: Vec<String>,
    /// Those that the form shows, each with whether its first block may have a label.
    pub regions: Vec<(RegionId, bool)>,
}

/// A region that the printer left out, and where in its output.
pub(super) type Hole = (RegionId, EntryLabel, usize);

impl Excerpts<'_> {
    /// Takes no stub. The form is generic if that is asked for, or if the custom one would lose something.
    pub fn header(self, op: Op<'_>, is_generic: bool) -> Header {
        let mut text = String::new();
        let holes = RefCell::new(Vec::new());
        let names = Names::chosen(self);
        Printer::of_excerpt(&mut text, &names, &holes, is_generic, self.aliases)
            .bare_op(op)
            .expect("writing to a string succeeds");
        let holes = holes.into_inner();
        let mut pieces: Vec<String> = holes.iter().rev().map(|&(.., at)| text.split_off(at)).collect();
        let name_length = spirl_syntax::tokens(&text).next().map_or(0, |(_, name)| name.end().into());
        pieces.push(text.split_off(name_length));
        pieces.reverse();
        let regions = holes.into_iter().map(|(id, label, _)| (id, label == EntryLabel::IfNeeded)).collect();
        Header { name: text, pieces, regions }
    }

    /// `^name(%x: i32):`
    pub fn label(self, block: Block<'_>) -> String {
        let arguments = block.arguments().map(|each| {
            let ty = self.aliases.type_text(each.ty());
            format!("%{}: {}", self.values[each.id.index()], ty)
        });
        match (&self.blocks[block.id.index()], arguments.collect::<Vec<_>>().join(", ")) {
            (name, arguments) if arguments.is_empty() => format!("^{name}:"),
            (name, arguments) => format!("^{name}({arguments}):"),
        }
    }
}
