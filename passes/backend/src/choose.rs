//! Finds the module to compile, wherever in the file it stands.

use spirl_ir::attrs::TargetEnv;
use spirl_ir::{Attr, Body, Diagnostic, File, Op, OpKind, Place};
use spirl_syntax::{TextRange, TextSize};

use crate::codes::MODULE_CHOICE;

/// The most modules that one message lists.
const LISTED: usize = 20;

#[derive(Clone, Copy)]
pub(crate) struct Module<'a> {
    pub(crate) body: &'a Body,
    /// Where the body's offsets count from, in the file.
    pub(crate) offset: TextSize,
    /// The nearest `spirv.target_env` on or around the module.
    pub(crate) target: Option<&'a TargetEnv>,
}

impl<'a> Module<'a> {
    fn name(self) -> Option<&'a str> {
        self.body.root().symbol_name().map(|name| name.as_str())
    }

    fn range(self) -> TextRange {
        self.body.root().range_of(Place::Name) + self.offset
    }
}

/// The module named `wanted`, with or without its `@`, or else the only one.
pub(crate) fn module<'a>(file: &'a File, wanted: Option<&str>) -> Result<Module<'a>, Diagnostic> {
    let mut all = Vec::new();
    for part in &file.parts {
        collect(&part.body, part.offset, None, &mut all);
    }
    if all.is_empty() {
        return Err(Diagnostic::error(MODULE_CHOICE, TextRange::default(), "there is no `spirv.module` to compile"));
    }
    let wanted = wanted.map(|name| name.strip_prefix('@').unwrap_or(name));
    let matching: Vec<Module> = all.iter().copied().filter(|each| wanted.is_none() || each.name() == wanted).collect();
    Err(match (matching.as_slice(), wanted) {
        (&[only], _) => return Ok(only),
        ([], Some(name)) => listing(&all, format!("no module is named `@{name}`; the file has {}", names(&all))),
        (several, Some(name)) => {
            listing(several, format!("{} modules are named `@{name}`; rename the one to compile", several.len()))
        }
        (several, None) => listing(
            several,
            format!("a binary holds one module, but the file has {}; choose one with `--module NAME`", names(several)),
        ),
    })
}

fn collect<'a>(body: &'a Body, offset: TextSize, outer_target: Option<&'a TargetEnv>, found: &mut Vec<Module<'a>>) {
    if body.root().kind() == OpKind::Module {
        found.push(Module { body, offset, target: target(body.root()).or(outer_target) });
    }
    for stub in body.stubs() {
        let inner = stub.inner().expect("a stub has a body");
        collect(&inner.body, offset + inner.offset, target(stub).or(outer_target), found);
    }
}

/// The nearest on or around an op, in its body.
fn target(op: Op<'_>) -> Option<&TargetEnv> {
    std::iter::successors(Some(op), |op| op.parent()).find_map(|op| match op.attr("spirv.target_env")? {
        Attr::TargetEnv(target) => Some(&**target),
        _ => None,
    })
}

fn names(modules: &[Module]) -> String {
    let named: Vec<&str> = modules.iter().filter_map(|module| module.name()).collect();
    let mut items: Vec<String> = named.iter().take(LISTED).map(|name| format!("`@{name}`")).collect();
    if named.len() > LISTED {
        items.push(format!("{} more", named.len() - LISTED));
    }
    if modules.len() > named.len() {
        items.push(format!("{} with no name", modules.len() - named.len()));
    }
    items.join(", ")
}

fn listing(modules: &[Module], message: String) -> Diagnostic {
    let error = Diagnostic::error(MODULE_CHOICE, modules[0].range(), message);
    modules
        .iter()
        .take(LISTED)
        .skip(1)
        .fold(error, |error, module| error.with_related(module.range(), "another module"))
}
