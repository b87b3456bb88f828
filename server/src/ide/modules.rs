//! Finds the `spirv.module` that a command means, and sets it apart from the rest of its file.

use spirl_ir::Place;
use spirl_syntax::{TextRange, TextSize};
use spirl_verify::vce::Module;

use super::Snapshot;

pub(crate) fn range(module: &Module<'_>) -> TextRange {
    module.body.root().range() + module.offset
}

pub(crate) fn name_range(module: &Module<'_>) -> TextRange {
    module.body.root().range_of(Place::Name) + module.offset
}

/// The module around or before `offset` in its part, or else the first one there.
pub(crate) fn at(snapshot: &Snapshot, offset: TextSize) -> Option<Module<'_>> {
    let modules = modules_in(snapshot, part_at(snapshot, offset));
    let index = modules.iter().rposition(|module| range(module).start() <= offset);
    modules.into_iter().nth(index.unwrap_or(0))
}

/// The text with other parts and other modules blanked out, so that it compiles as the module [`at`] `offset`
/// whatever their mistakes. Every character keeps its line and column.
pub(crate) fn isolated(snapshot: &Snapshot, offset: TextSize) -> String {
    let (part, chosen) = (part_at(snapshot, offset), at(snapshot, offset).as_ref().map(range));
    let modules = modules_in(snapshot, part);
    let others = modules.iter().map(range).filter(|each| !chosen.is_some_and(|chosen| each.contains_range(chosen)));

    let (mut text, mut done) = (String::new(), TextSize::new(0));
    for hidden in std::iter::once(TextRange::up_to(part.start())).chain(others) {
        // A module inside a hidden one is hidden already.
        if hidden.start() >= done {
            text += &snapshot.slice(TextRange::new(done, hidden.start()));
            text.extend(
                snapshot.slice(hidden).chars().map(|each| if matches!(each, '\n' | '\r') { each } else { ' ' }),
            );
            done = hidden.end();
        }
    }
    text + &snapshot.slice(TextRange::new(done, part.end()))
}

fn part_at(snapshot: &Snapshot, offset: TextSize) -> TextRange {
    let starts = || snapshot.parts().map(|part| part.base);
    let start = starts().rfind(|&start| start <= offset).unwrap_or_default();
    TextRange::new(start, starts().find(|&start| start > offset).unwrap_or(snapshot.whole().end()))
}

fn modules_in(snapshot: &Snapshot, part: TextRange) -> Vec<Module<'_>> {
    snapshot.analysis.modules().into_iter().filter(|module| part.contains(range(module).start())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    const MODULE: &str = "spirv.module Logical GLSL450 {}";

    /// In `text`, `M` stands for a module.
    fn fixture(text: &str) -> Fixture {
        Fixture::new(&text.replace('M', MODULE))
    }

    #[test]
    fn the_cursor_means_a_module_of_its_own_part() {
        for text in ["$0 «M» M", "M «M» $0 M", "M\n// -----\n$0 module { «M» }", "M\n// -----\n$0\n// -----\nM"] {
            let Fixture { snapshot, cursor, marked } = fixture(text);
            assert_eq!(at(&snapshot, cursor).as_ref().map(range), marked.first().copied(), "{text}");
        }
    }

    #[test]
    fn isolation_keeps_aliases_and_places() {
        let Fixture { snapshot, cursor, .. } = fixture("é\r\n// -----\n!t = i32\nM $0M M\n// -----\nM");
        let text = isolated(&snapshot, cursor);
        let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
        assert_eq!(lines[..2], ["", ""]);
        assert_eq!(lines[2..], ["!t = i32", &format!("{} {MODULE}", " ".repeat(MODULE.len())), "// -----"]);
    }
}
