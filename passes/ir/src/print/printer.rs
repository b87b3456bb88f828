//! What every op's text has in common: results, regions, blocks and locations.

use std::cell::RefCell;
use std::fmt::{self, Display, Write};

use spirl_syntax::TextSize;

use super::abbreviator::Abbreviator;
use super::excerpts::Hole;
use super::fidelity;
use super::locations::Locations;
use super::names::{BlockName, Names};
use super::notation::Notation;
use super::strings::Separated;
use super::vector::masks_unknown_results;
use crate::release::spellings::printing::{TAB_AFTER_LABEL, WORDY_REGIONS};
use crate::{Block, Fragment, Op, OpKind, OpaqueForm, Region, Value};

pub(super) struct Printer<'a> {
    pub(super) out: &'a mut String,
    pub(super) names: &'a Names<'a>,
    locations: Option<&'a Locations<'a>>,
    /// Where the current body starts in the file.
    base: TextSize,
    is_generic: bool,
    pub(super) depth: usize,
    /// The dialect whose prefix ops leave out here, with its dot.
    default_dialect: Option<&'static str>,
    /// If there is such a list, regions are noted in it instead of printed.
    holes: Option<&'a RefCell<Vec<Hole>>>,
    pub(super) notation: Notation<'a>,
}

/// Whether a region's first block may have a label. It needs none if it has ops and no arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EntryLabel {
    IfNeeded,
    /// The op's form accounts for the block and its arguments.
    Never,
}

impl<'a> Printer<'a> {
    pub(super) fn new(
        out: &'a mut String,
        names: &'a Names<'a>,
        locations: Option<&'a Locations<'a>>,
        base: TextSize,
        is_generic: bool,
        notation: Notation<'a>,
    ) -> Printer<'a> {
        Printer {
            out,
            names,
            locations,
            base,
            is_generic,
            depth: 0,
            default_dialect: Some("builtin."),
            holes: None,
            notation,
        }
    }

    pub(super) fn of_excerpt(
        out: &'a mut String,
        names: &'a Names<'a>,
        holes: &'a RefCell<Vec<Hole>>,
        is_generic: bool,
        aliases: &'a Abbreviator,
    ) -> Printer<'a> {
        Printer {
            default_dialect: None,
            holes: Some(holes),
            ..Printer::new(out, names, None, 0.into(), is_generic, aliases.notation())
        }
    }

    pub(super) fn is_excerpt(&self) -> bool {
        self.holes.is_some()
    }

    /// An op on lines of its own.
    pub(super) fn op(&mut self, op: Op<'_>) -> fmt::Result {
        if let Some(inner) = op.inner() {
            let names = self.names.behind(op);
            let base = self.base + inner.offset;
            return Printer { out: self.out, names, base, ..*self }.op(inner.body.root());
        }
        self.indent();
        if op.results().len() > 0 {
            write!(self.out, "{} = ", self.names.results(op))?;
        }
        self.bare_op(op)?;
        self.location(op)?;
        self.out.write_char('\n')
    }

    pub(super) fn location(&mut self, op: Op<'_>) -> fmt::Result {
        let Some(locations) = self.locations else { return Ok(()) };
        write!(self.out, " loc({})", locations.alias_of(op, self.base))
    }

    /// An op from its name on, without its location.
    pub(super) fn bare_op(&mut self, op: Op<'_>) -> fmt::Result {
        match op.opaque().map(|opaque| &opaque.form) {
            Some(OpaqueForm::Custom { fragments, .. }) => self.as_written(op, fragments),
            None if (!self.is_generic || masks_unknown_results(op))
                && fidelity::form_holds(op, self.notation.release) =>
            {
                let name = op.kind().name_in(self.notation.release).unwrap_or(op.name());
                let short = self.default_dialect.and_then(|prefix| name.strip_prefix(prefix));
                self.out.push_str(short.unwrap_or(name));
                self.form(op)
            }
            _ => self.generic(op),
        }
    }

    fn as_written(&mut self, op: Op<'_>, fragments: &[Fragment]) -> fmt::Result {
        self.out.push_str(op.name());
        let (successors, regions): (Vec<_>, Vec<_>) = (op.successors().collect(), op.regions().collect());
        fragments.iter().try_for_each(|fragment| match *fragment {
            Fragment::Text(ref text) => self.out.write_str(text),
            Fragment::Literal(ref literal) => self.show(self.notation.show(literal)),
            Fragment::Operand(n) => self.show(self.names.value(op.operand(n as usize))),
            Fragment::Defined(id) => self.show(self.names.value(op.body.value(id))),
            Fragment::Successor(n) => self.show(self.names.block(successors[n as usize].block)),
            Fragment::Region(n) => self.region(regions[n as usize], EntryLabel::IfNeeded),
        })
    }

    /// From `{` to `}`.
    pub(super) fn region(&mut self, region: Region<'_>, entry_label: EntryLabel) -> fmt::Result {
        if let Some(holes) = self.holes {
            holes.borrow_mut().push((region.id, entry_label, self.out.len()));
            return Ok(());
        }
        let dialect = match region.op().kind() {
            OpKind::BuiltinModule => Some("builtin."),
            OpKind::FuncFunc => Some("func."),
            _ => None,
        };
        let outer_dialect = std::mem::replace(&mut self.default_dialect, dialect);
        let mut predecessors = vec![Vec::new(); region.blocks().len()];
        for block in region.blocks() {
            for successor in block.successors() {
                if let Some(all) = predecessors.get_mut(self.names.block(successor).0 as usize) {
                    all.push(self.names.block(block));
                }
            }
        }
        let implied = region.implied_terminator();
        self.out.push_str("{\n");
        for (position, (block, predecessors)) in region.blocks().zip(&predecessors).enumerate() {
            let needs_label = block.arguments().len() > 0 || block.ops().len() == 0 && implied.is_none();
            if position > 0 || needs_label && entry_label == EntryLabel::IfNeeded {
                self.label(block, predecessors)?;
            }
            self.depth += 1;
            if let Some(implied) = implied {
                self.ops_with_implied_yield(block, implied, entry_label == EntryLabel::Never)?;
            } else {
                block.ops().try_for_each(|op| self.op(op))?;
            }
            self.depth -= 1;
        }
        self.default_dialect = outer_dialect;
        self.indent();
        self.out.write_char('}')
    }

    /// The custom form leaves out a terminator that yields nothing, and the IR may. The generic form needs it.
    fn ops_with_implied_yield(&mut self, block: Block<'_>, implied: OpKind, is_custom: bool) -> fmt::Result {
        // MLIR always writes that of an `scf.parallel`.
        let is_left_out = is_custom && implied != OpKind::ScfReduce;
        let says_nothing =
            |op: &Op<'_>| op.uses().is_empty() && op.attrs().is_empty() && op.children().next().is_none();
        block
            .ops()
            .filter(|op| !(is_left_out && op.kind() == implied && says_nothing(op)))
            .try_for_each(|op| self.op(op))?;
        let is_end = |last: Op<'_>| last.name() == implied.def().name || last.kind() == OpKind::ScfYield;
        if is_left_out || block.last_op().is_some_and(is_end) {
            return Ok(());
        }
        self.indent();
        if matches!(implied, OpKind::ScfReduce | OpKind::ScfInParallel) {
            self.parallel_terminator(implied, is_custom)?;
        } else {
            let masked = block.ops().take(usize::from(implied == OpKind::VecYield));
            let yielded = masked.flat_map(Op::results);
            write!(self.out, "\"{}\"(", implied.def().name)?;
            self.values(yielded.clone())?;
            self.out.push_str(") : (");
            self.types(yielded)?;
            self.out.push_str(") -> ()");
        }
        self.location(block.region().op())?;
        self.out.write_char('\n')
    }

    fn label(&mut self, block: Block<'_>, predecessors: &[BlockName<'_>]) -> fmt::Result {
        let name = self.names.block(block);
        self.indent();
        self.show(name)?;
        if block.arguments().len() > 0 {
            for (n, argument) in block.arguments().enumerate() {
                let before = if n == 0 { "(" } else { ", " };
                write!(self.out, "{before}{}: {}", self.names.value(argument), self.notation.show(argument.ty()))?;
                self.argument_location(block, n)?;
            }
            self.out.push(')');
        }
        let gap = if TAB_AFTER_LABEL.contains(self.notation.release) { "\t" } else { "  " };
        match predecessors {
            [] if name.0 == 0 && !WORDY_REGIONS.contains(self.notation.release) => writeln!(self.out, ":"),
            [] => writeln!(self.out, ":{gap}// no predecessors"),
            [one] => writeln!(self.out, ":{gap}// pred: {one}"),
            _ => writeln!(self.out, ":{gap}// {} preds: {}", predecessors.len(), Separated(predecessors)),
        }
    }

    pub(super) fn argument_location(&mut self, block: Block<'_>, index: usize) -> fmt::Result {
        let Some(locations) = self.locations else { return Ok(()) };
        write!(self.out, " {}", locations.text_of_argument(block, index, self.base))
    }

    /// `%a, %b`
    pub(super) fn values<'v>(&mut self, values: impl Iterator<Item = Value<'v>> + Clone) -> fmt::Result {
        let names = self.names;
        self.show(Separated(values.map(|value| names.value(value))))
    }

    /// `i32, f32`
    pub(super) fn types<'v>(&mut self, values: impl Iterator<Item = Value<'v>> + Clone) -> fmt::Result {
        let notation = self.notation;
        self.show(Separated(values.map(|value| notation.show(value.ty()))))
    }

    pub(super) fn show(&mut self, item: impl Display) -> fmt::Result {
        write!(self.out, "{item}")
    }

    pub(super) fn indent(&mut self) {
        self.out.extend(std::iter::repeat_n("  ", self.depth));
    }
}
