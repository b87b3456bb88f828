//! Finds the module to compile, wherever in the file it stands.

use rustc_hash::FxHashMap;
use spirl_ir::attrs::TargetEnv;
use spirl_ir::{Attr, Body, Diagnostic, File, Op, OpKind, Part, Place, keys};
use spirl_syntax::{TextRange, TextSize};
use spirl_transform::{InlineKernel, conversions, converted_name};

use crate::codes::MODULE_CHOICE;

/// The most modules that one message lists.
const LISTED: usize = 20;

/// A `spirv.module`, or a `gpu.module` or a `gpu.launch` to make one of.
#[derive(Clone)]
pub(crate) struct Module<'a> {
    pub(crate) part: &'a Part,
    /// For a launch, that of the builtin module around it.
    pub(crate) body: &'a Body,
    /// Where the body's offsets count from, in the file.
    pub(crate) offset: TextSize,
    /// The nearest `spirv.target_env` on or around the module.
    pub(crate) target: Option<&'a TargetEnv>,
    pub(crate) launch: Option<InlineKernel>,
}

impl<'a> Module<'a> {
    pub(crate) fn name(&self) -> Option<&str> {
        let name = self.launch.as_ref().map(|launch| &launch.module).or(self.body.root().symbol_name());
        name.map(|name| name.as_str())
    }

    pub(crate) fn is_spirv(&self) -> bool {
        self.body.root().kind() == OpKind::Module
    }

    /// Whether it has this name, or was made of a `gpu.module` that has.
    fn answers_to(&self, name: &str) -> bool {
        self.name().is_some_and(|own| own == name || own == converted_name(name))
    }

    /// Whether it has an entry point of this name, or a kernel that is to become one.
    fn has_entry_point(&self, name: &str) -> bool {
        if let Some(launch) = &self.launch {
            return launch.kernel == name;
        }
        self.body.root().children().map(Op::resolved).any(|op| match op.kind() {
            OpKind::EntryPoint | OpKind::GraphEntryPoint => {
                op.attr(keys::FN).and_then(Attr::as_symbol).is_some_and(|own| own == name)
            }
            _ => {
                let is_kernel = op.attr(keys::GPU_KERNEL).or(op.attr(keys::ENTRY_POINT_ABI)).is_some();
                is_kernel && op.symbol_name().is_some_and(|own| own == name)
            }
        })
    }

    /// Whether it is, or is to join, a `gpu.module` that has targets, and none of them is SPIR-V's.
    fn is_for_another_backend(&self) -> bool {
        let root = self.launch.as_ref().and_then(|launch| joined(launch, self.body)).unwrap_or(self.body.root());
        let has_targets = root.attr(keys::TARGETS).and_then(Attr::as_array).is_some_and(|targets| !targets.is_empty());
        !self.is_spirv() && has_targets && target(root).is_none()
    }

    pub(crate) fn range(&self) -> TextRange {
        self.launch.as_ref().map_or_else(|| self.body.root().range_of(Place::Name), |launch| launch.keyword)
            + self.offset
    }

    /// The range of the whole module in the file.
    pub(crate) fn extent(&self) -> TextRange {
        self.launch.as_ref().map_or(self.body.root().range(), |launch| launch.range) + self.offset
    }
}

/// What `compile` chooses among when it is given no name, in the order of the text.
pub(crate) fn candidates(file: &File) -> Vec<Module<'_>> {
    candidates_among(&unconverted(file).0)
}

fn candidates_among<'a>(all: &[Module<'a>]) -> Vec<Module<'a>> {
    all.iter().filter(|each| !each.is_for_another_backend()).cloned().collect()
}

pub(crate) fn nothing_to_compile() -> Vec<Diagnostic> {
    let message = "there is no `spirv.module`, `gpu.module` or `gpu.launch` to compile";
    vec![Diagnostic::error(MODULE_CHOICE, TextRange::default(), message)]
}

/// Every module but the sources that are already converted, and by its offset, the source of each conversion.
fn unconverted(file: &File) -> (Vec<Module<'_>>, FxHashMap<TextSize, Module<'_>>) {
    let mut all = Vec::new();
    let mut sources = FxHashMap::default();
    for part in &file.parts {
        let conversions: FxHashMap<TextSize, TextSize> = conversions(part).into_iter().collect();
        for module in modules(part) {
            match conversions.get(&module.offset).filter(|_| module.body.root().kind() == OpKind::GpuModule) {
                Some(&conversion) => _ = sources.insert(conversion, module),
                None => all.push(module),
            }
        }
    }
    (all, sources)
}

/// The module named `wanted`, with or without its `@`, or else the one with an entry point of that name. With no
/// name, the only candidate. Of several that answer to the name, a `gpu.module` counts only if no `spirv.module` will do.
/// With or without a name, a launch counts only if no module will.
pub(crate) fn module<'a>(file: &'a File, wanted: Option<&str>) -> Result<Module<'a>, Vec<Diagnostic>> {
    let (all, sources) = unconverted(file);
    if all.is_empty() {
        return Err(nothing_to_compile());
    }
    let wanted = wanted.map(|name| name.strip_prefix('@').unwrap_or(name));
    let mut matching;
    if let Some(name) = wanted {
        let is_made_of_it = |each: &Module| sources.get(&each.offset).is_some_and(|source| source.answers_to(name));
        matching = all.clone();
        matching.retain(|each| each.answers_to(name) || is_made_of_it(each));
        if matching.is_empty() {
            matching.extend(all.iter().filter(|each| each.has_entry_point(name)).cloned());
        }
        if matching.iter().any(|each| each.is_spirv()) {
            matching.retain(|each| each.is_spirv());
        }
    } else {
        matching = candidates_among(&all);
    }
    if matching.iter().any(|each| each.launch.is_none()) {
        matching.retain(|each| each.launch.is_none());
    }
    let error = match (matching.as_slice(), wanted) {
        ([only], _) => return Ok(only.clone()),
        ([], Some(name)) => {
            listing(&all, format!("no module or entry point is named `@{name}`; the file has {}", names(&all)))
        }
        ([], None) => listing(
            &all,
            format!(
                "the targets of {} are not SPIR-V's; to compile one all the same, give `--module NAME`",
                names(&all)
            ),
        ),
        (several, Some(name)) => {
            listing(several, format!("{} modules are named `@{name}`; rename the one to compile", several.len()))
        }
        (several, None) => listing(
            several,
            format!("a binary holds one module, but the file has {}; choose one with `--module NAME`", names(several)),
        ),
    };
    Err(vec![error])
}

fn modules(part: &Part) -> Vec<Module<'_>> {
    let mut found = Vec::new();
    let target = target(part.body.root());
    collect(&Module { part, body: &part.body, offset: part.offset, target, launch: None }, &mut found);
    found.sort_by_key(|module| module.extent().start());
    found
}

/// `holder` may be any body.
fn collect<'a>(holder: &Module<'a>, found: &mut Vec<Module<'a>>) {
    if matches!(holder.body.root().kind(), OpKind::Module | OpKind::GpuModule) {
        found.push(holder.clone());
    }
    for launch in InlineKernel::all(holder.body).into_iter().filter(|launch| !launch.is_nested) {
        let target = joined(&launch, holder.body).and_then(target).or(holder.target);
        found.push(Module { target, launch: Some(launch), ..*holder });
    }
    for stub in holder.body.stubs() {
        let inner = stub.inner().expect("a stub has a body");
        let target = target(stub.resolved()).or(target(stub)).or(holder.target);
        collect(
            &Module { body: &inner.body, offset: holder.offset + inner.offset, target, launch: None, ..*holder },
            found,
        );
    }
}

/// The written `gpu.module` that a launch names.
fn joined<'a>(launch: &InlineKernel, host: &'a Body) -> Option<Op<'a>> {
    Some(host.op(launch.joins?).resolved())
}

/// The nearest on or around an op, in its body.
fn target(op: Op<'_>) -> Option<&TargetEnv> {
    std::iter::successors(Some(op), |op| op.parent()).find_map(|op| {
        let listed = op.attr(keys::TARGETS).and_then(Attr::as_array).unwrap_or_default();
        listed.iter().chain(op.attr(keys::TARGET_ENV)).find_map(|attr| match attr {
            Attr::TargetEnv(target) => Some(&**target),
            _ => None,
        })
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
