//! The file, line and column that a debugger is to show for an op.

use smol_str::SmolStr;
use spirl_ir::attrs::Location;
use spirl_syntax::TextSize;

use crate::site::Site;

/// The name and the lines of the text that is compiled.
#[derive(Clone, Debug)]
pub struct SourceLines {
    name: SmolStr,
    starts: Vec<TextSize>,
}

impl SourceLines {
    pub fn new(name: &str, text: &str) -> SourceLines {
        let later = text.match_indices('\n').map(|(at, _)| TextSize::new(at as u32 + 1));
        SourceLines { name: name.into(), starts: [TextSize::new(0)].into_iter().chain(later).collect() }
    }
}

/// The lines of one module, which starts at `offset` in the text.
#[derive(Clone, Copy)]
pub(crate) struct ModuleLines<'a> {
    pub(crate) source: &'a SourceLines,
    pub(crate) offset: TextSize,
}

/// Lines and columns count from 1.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Position<'a> {
    pub(crate) file: &'a str,
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl<'a> ModuleLines<'a> {
    /// What the op's `loc(...)` says, or else where the op starts in the text.
    pub(crate) fn position(self, site: Site<'a>) -> Position<'a> {
        site.op.location().and_then(|location| first_position(location)).unwrap_or_else(|| {
            let start = self.offset + site.offset + site.op.range().start();
            let starts = &self.source.starts;
            let line = starts.partition_point(|&each| each <= start);
            Position { file: &self.source.name, line: line as u32, column: u32::from(start - starts[line - 1]) + 1 }
        })
    }
}

fn first_position(location: &Location) -> Option<Position<'_>> {
    match location {
        Location::File { name, start: (line, column), .. } => {
            Some(Position { file: name, line: *line, column: *column })
        }
        Location::Named(_, inner) => first_position(inner),
        Location::CallSite { callee, caller } => first_position(callee).or_else(|| first_position(caller)),
        Location::Fused(_, all) => all.iter().find_map(|each| first_position(each)),
        Location::Unknown | Location::Opaque(_) => None,
    }
}
