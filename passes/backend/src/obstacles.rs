//! Which of a file's errors keep a module from being compiled.
//!
//! Those in another part or another module do not. Those between the modules of its part do, as they may be in
//! an alias, a target or a launch. A `gpu.launch` may use all the code around it, so its own errors count among those.

use spirl_ir::ops::Traits;
use spirl_ir::{Diagnostic, File, Severity};
use spirl_syntax::{TextRange, TextSize};

use crate::choose::Module;

pub(crate) struct Obstacles<'a> {
    /// The modules that are inside no other, in the order of the text, each with its errors.
    outermost: Vec<(TextRange, Vec<&'a Diagnostic>)>,
    /// Each part's offset, and its errors outside the modules.
    parts: Vec<(TextSize, Vec<&'a Diagnostic>)>,
}

impl<'a> Obstacles<'a> {
    /// `modules` are in the order of the text.
    pub(crate) fn of(file: &File, modules: &[Module<'_>], found: &'a [Diagnostic]) -> Obstacles<'a> {
        let written = modules.iter().filter(|module| module.launch.is_none());
        let mut outermost: Vec<_> = written.map(|module| (module.extent(), Vec::new())).collect();
        outermost.dedup_by(|later, earlier| earlier.0.contains_range(later.0));
        let parts = file.parts.iter().map(|part| (part.offset, Vec::new())).collect();
        let mut obstacles = Obstacles { outermost, parts };
        for error in found.iter().filter(|each| each.severity == Severity::Error) {
            match obstacles.module_at(error.op_start) {
                Some(module) => obstacles.outermost[module].1.push(error),
                None => {
                    let part = obstacles.part_at(error.op_start);
                    obstacles.parts[part].1.push(error);
                }
            }
        }
        obstacles
    }

    pub(crate) fn to(&self, module: &Module<'_>) -> impl Iterator<Item = &'a Diagnostic> {
        let start = module.extent().start();
        let own = self.module_at(start).map_or(&[][..], |index| &self.outermost[index].1);
        self.parts[self.part_at(start)].1.iter().chain(own).copied()
    }

    fn module_at(&self, offset: TextSize) -> Option<usize> {
        let index = self.outermost.partition_point(|(range, _)| range.start() <= offset).checked_sub(1)?;
        self.outermost[index].0.contains(offset).then_some(index)
    }

    fn part_at(&self, offset: TextSize) -> usize {
        self.parts.partition_point(|&(start, _)| start <= offset).saturating_sub(1)
    }
}

/// The [candidates](crate::choose::candidates) that no error stands in the way of.
pub(crate) fn sound_modules<'a>(file: &'a File, found: &[Diagnostic]) -> Vec<Module<'a>> {
    let mut modules = crate::choose::candidates(file);
    let obstacles = Obstacles::of(file, &modules, found);
    modules.retain(|module| obstacles.to(module).next().is_none());
    modules
}

/// For a launch, those of all the host's code, any of which it may call. `found` is in the order of the text.
pub(crate) fn warnings_in(module: &Module<'_>, found: &[Diagnostic]) -> Vec<Diagnostic> {
    let within = |range: TextRange| {
        let before = |offset: TextSize| found.partition_point(|each| each.range.start() < module.offset + offset);
        found[before(range.start())..before(range.end())].iter().filter(|each| each.severity == Severity::Warning)
    };
    let root = module.body.root();
    match module.launch {
        Some(_) => {
            root.children().filter(|op| !op.is(Traits::MODULE)).flat_map(|op| within(op.range())).cloned().collect()
        }
        None => within(root.range()).cloned().collect(),
    }
}
