//! Debug info: a location for every op and block argument, each with its `#loc` alias.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use spirl_syntax::TextSize;

use super::Locate;
use super::attrs::LocationBody;
use crate::attrs::Location;
use crate::release::spellings::printing::ZEROTH_LOCATION;
use crate::types::Interned;
use crate::{Block, Op, OpKind, Place, Release};

/// Gives the location of an offset in the file, or with `None` that of the file as a whole.
type Locator<'a> = Box<dyn Fn(Option<TextSize>) -> Location + 'a>;

pub(super) struct Locations<'a> {
    source: Locator<'a>,
    aliases: FxHashMap<Interned<Location>, Alias>,
    release: Release,
}

#[derive(Clone, Copy)]
struct Alias {
    /// How many aliases nest in this one. Shallow ones come first, so each is defined before its use.
    depth: u32,
    number: usize,
    /// Whether a block argument needs it, for which MLIR defines it above the ops.
    is_early: bool,
}

/// How many of a block's arguments have a place for a location. Those that a loop or an attribution names have none.
fn located_arguments(block: Block<'_>) -> usize {
    let owner = block.region().op();
    match owner.kind() {
        _ if owner.regions().next().and_then(|region| region.entry()) != Some(block) => block.arguments().len(),
        OpKind::GpuLaunch
        | OpKind::ScfFor
        | OpKind::ScfWhile
        | OpKind::ScfParallel
        | OpKind::ScfForall
        | OpKind::AffineParallel => 0,
        OpKind::AffineFor => block.arguments().len().min(1),
        OpKind::GpuFunc => owner.function_type().map_or(0, |ty| ty.inputs.len()).min(block.arguments().len()),
        _ => block.arguments().len(),
    }
}

impl<'a> Locations<'a> {
    pub(super) fn of(top: Op<'_>, base: TextSize, locate: Locate<'a>, release: Release) -> Locations<'a> {
        let source = Box::new(move |offset: Option<TextSize>| {
            let (name, line, column) = locate(offset.unwrap_or(base));
            Location::File { name: name.into(), start: offset.map_or((0, 0), |_| (line, column)), end: None }
        });
        let mut locations = Locations { source, aliases: FxHashMap::default(), release };
        locations.gather(top, base);
        let mut aliases: Vec<&mut Alias> = locations.aliases.values_mut().collect();
        aliases.sort_by_key(|alias| (alias.depth, alias.number));
        for (number, alias) in aliases.into_iter().enumerate() {
            alias.number = number;
        }
        locations
    }

    fn gather(&mut self, op: Op<'_>, base: TextSize) {
        if let Some(inner) = op.inner() {
            return self.gather(inner.body.root(), base + inner.offset);
        }
        self.add(&self.of_op(op, base), false);
        for block in op.regions().flat_map(|region| region.blocks()) {
            for index in 0..located_arguments(block) {
                self.add(&self.of_argument(block, index, base), true);
            }
            for child in block.ops() {
                self.gather(child, base);
            }
        }
    }

    /// Gives the alias's depth.
    fn add(&mut self, location: &Interned<Location>, is_early: bool) -> u32 {
        let number = self.aliases.len();
        let alias = *self.aliases.entry(location.clone()).or_insert(Alias { depth: 0, number, is_early });
        if alias.depth > 0 && (alias.is_early || !is_early) {
            return alias.depth;
        }
        let depth = 1 + parts(location).into_iter().map(|part| self.add(part, is_early)).max().unwrap_or_default();
        self.aliases.insert(location.clone(), Alias { depth, is_early, ..alias });
        depth
    }

    fn of_op(&self, op: Op<'_>, base: TextSize) -> Interned<Location> {
        if let Some(location) = op.location() {
            return location.clone();
        }
        // MLIR places a wrapper, and the terminator that it implies, where the wrapped op is.
        let wrapper =
            [Some(op), op.parent()].into_iter().flatten().find(|op| op.kind() == OpKind::SpecConstantOperation);
        if let Some(wrapped) = wrapper.and_then(|wrapper| wrapper.children().next()).filter(|&wrapped| wrapped != op) {
            return self.of_op(wrapped, base);
        }
        let name = op.find_range(Place::Name).map(|name| name.start());
        let start = name.or(op.parent().map(|_| op.range().start()));
        Interned::new((self.source)(start.map(|start| base + start)))
    }

    fn of_argument(&self, block: Block<'_>, index: usize, base: TextSize) -> Interned<Location> {
        block.argument_location(index).cloned().unwrap_or_else(|| {
            let argument = block.body.value(block.body.blocks[block.id].arguments[index]);
            Interned::new((self.source)(Some(base + argument.range().start())))
        })
    }

    /// `#loc3`
    pub(super) fn alias_of(&self, op: Op<'_>, base: TextSize) -> String {
        self.name(&self.of_op(op, base)).unwrap_or_else(|| "unknown".to_owned())
    }

    /// `loc(...)`, spelled out.
    pub(super) fn text_of_argument(&self, block: Block<'_>, index: usize, base: TextSize) -> String {
        self.text(&self.of_argument(block, index, base))
    }

    /// The lines that define the aliases: those that go above the ops, and those that go below.
    pub(super) fn definitions(&self) -> (String, String) {
        let mut aliases: Vec<_> = self.aliases.iter().collect();
        aliases.sort_by_key(|(_, alias)| alias.number);
        let mut above = String::new();
        let mut below = String::new();
        for (location, alias) in aliases {
            let lines = if alias.is_early { &mut above } else { &mut below };
            _ = writeln!(lines, "{} = {}", self.numbered(alias), self.text(location));
        }
        (above, below)
    }

    fn name(&self, location: &Interned<Location>) -> Option<String> {
        self.aliases.get(location).map(|alias| self.numbered(alias))
    }

    fn numbered(&self, alias: &Alias) -> String {
        if ZEROTH_LOCATION.contains(self.release) {
            format!("#loc{}", alias.number)
        } else {
            numbered("loc", alias.number)
        }
    }

    fn text(&self, location: &Location) -> String {
        format!("loc({})", LocationBody(location, &|part| self.name(part)))
    }
}

/// `#loc`, `#loc1`, `#loc2` and so on.
pub(super) fn numbered(stem: &str, number: usize) -> String {
    if number == 0 { format!("#{stem}") } else { format!("#{stem}{number}") }
}

/// The locations that show in the text of this one.
fn parts(location: &Location) -> Vec<&Interned<Location>> {
    match location {
        Location::Named(_, inner) if **inner != Location::Unknown => vec![inner],
        Location::CallSite { callee, caller } => vec![callee, caller],
        Location::Fused(_, places) => places.iter().collect(),
        _ => Vec::new(),
    }
}
