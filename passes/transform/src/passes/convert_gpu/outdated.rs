//! A conversion that is written into the file records a fingerprint of its source, and is outdated once that differs.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use spirl_ir::{Attr, Body, Code, Detail, Diagnostic, Part, Place, SymbolName, keys};
use spirl_syntax::TextSize;
use spirl_verify::Flavor;

use super::fingerprint::fingerprint;
use super::launches::Launches;
use super::sources::{Conversion, KernelSource, host_mut};

pub(crate) const OUTDATED_CONVERSION: Code = Code::new(
    "outdated-conversion",
    "This `spirv.module` was made of a `gpu.module` that has changed since, or whose target or launches have, so \
     `compile` would write the old code. Run `convert-gpu-to-spirv` again, which replaces the `spirv.module`, or \
     delete that. To keep it as it is, remove its `spirl.fingerprint`.",
);

const FINGERPRINT: &str = "spirl.fingerprint";

/// A warning for each outdated `spirv.module` of a part that `is_wanted` by its offset in the file. The fix is to
/// run `convert-gpu-to-spirv` with either module in focus.
pub fn outdated_conversions(part: &Part, is_wanted: &dyn Fn(TextSize) -> bool) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for Outdated { source, conversion, .. } in find(&part.body, &|offset| is_wanted(part.offset + offset)) {
        let name = SymbolName(source.module.name());
        let message = format!("this was made of `{name}`, which has changed since; convert it again");
        let warning = Diagnostic::warning(OUTDATED_CONVERSION, conversion.module.range_of(Place::Name), message)
            .with_detail(Detail::OutdatedConversion);
        warnings.push(warning.with_related(source.module.range_of(Place::Name), "its source").shifted(part.offset));
    }
    warnings
}

/// Passes keep what a kernel computes, so a conversion stays up to date through those that changed its source, unless
/// they gave that a target or a kernel.
pub(crate) fn keep_up_to_date(before: &Body, after: &mut Body) {
    let mut changed = find(after, &|_| true);
    if changed.is_empty() {
        return;
    }
    let already: FxHashSet<&SmolStr> = find(before, &|_| true).iter().map(|each| each.recorded).collect();
    let earlier: FxHashSet<_> = KernelSource::all(before, None).iter().map(outside).collect();
    changed.retain(|each| !already.contains(each.recorded) && earlier.contains(&outside(&each.source)));
    let mut updates = Vec::new();
    for Outdated { source, conversion, current, .. } in changed {
        updates.push(([source.host, Vec::from_iter(conversion.stub_in_host)].concat(), current));
    }
    for (path, current) in updates {
        set_fingerprint(host_mut(after, &path), current);
    }
}

/// Which module a source is, and what a host sees of it.
fn outside(source: &KernelSource<'_>) -> (TextSize, Option<Attr>, usize) {
    (source.module.range().start(), source.module.op.attr(keys::TARGETS).cloned(), source.kernels().count())
}

/// Marks a new module as made of `source`.
pub(super) fn record<'a>(module: &mut Body, source: &KernelSource<'a>, launches: &Launches<'a>) {
    set_fingerprint(module, fingerprint(source, launches, Flavor::of(module.root())));
}

/// Whether the source's conversion is up to date. `None` if it has none that can say.
pub(super) fn is_up_to_date<'a>(source: &KernelSource<'a>, launches: &Launches<'a>) -> Option<bool> {
    let conversion = source.conversion?;
    Some(*recorded(conversion)? == fingerprint(source, launches, Flavor::of(conversion.module.op.body.root())))
}

struct Outdated<'a> {
    source: KernelSource<'a>,
    conversion: Conversion<'a>,
    recorded: &'a SmolStr,
    current: String,
}

fn find<'a>(top: &'a Body, is_wanted: &dyn Fn(TextSize) -> bool) -> Vec<Outdated<'a>> {
    let mut launches = None;
    let mut found = Vec::new();
    for source in KernelSource::all(top, None) {
        let Some(conversion) = source.conversion.filter(|it| is_wanted(it.module.base)) else { continue };
        let Some(recorded) = recorded(conversion) else { continue };
        let launches = launches.get_or_insert_with(|| Launches::of(top));
        let current = fingerprint(&source, launches, Flavor::of(conversion.module.op.body.root()));
        if *recorded != current {
            found.push(Outdated { source, conversion, recorded, current });
        }
    }
    found
}

/// One that stands inside its source would be part of its own fingerprint, and no edit puts it there.
fn recorded(conversion: Conversion<'_>) -> Option<&SmolStr> {
    conversion.stub_in_host.and(conversion.module.op.attr(FINGERPRINT))?.as_string()
}

fn set_fingerprint(module: &mut Body, fingerprint: String) {
    module.attrs_mut(module.root().id).set(FINGERPRINT, Attr::String(fingerprint.into()));
}

#[cfg(test)]
mod tests {
    use spirl_ir::print::{PrintOptions, print};
    use spirl_syntax::{TextEdit, TextRange};

    use super::*;
    use crate::tests::verified;
    use crate::{Goal, Pipeline, Settings, text_edits};

    const SOURCE: &str = "!out = memref<4xi32>
module attributes {gpu.container_module} {
  gpu.module @m {
    func.func @value() -> i32 {
      %value = arith.constant 1234 : i32
      return %value : i32
    }
    gpu.func @fill(%out: !out, %flag: i1) kernel {
      %me = gpu.thread_id x
      %unused = arith.addi %me, %me : index
      %value = func.call @value() : () -> i32
      scf.if %flag {
        memref.store %value, %out[%me] : !out
      }
      gpu.return
    }
  }
  func.func @host(%out: !out, %flag: i1) {
    %one = arith.constant 1 : index
    %threads = arith.constant 4 : index
    gpu.launch_func @m::@fill blocks in (%one, %one, %one) threads in (%threads, %one, %one) args(%out : !out, %flag : i1)
    return
  }
}
";

    fn edited(text: &str, passes: &str, focus: Option<TextRange>) -> String {
        let analysis = verified(text);
        let (before, settings) = (&analysis.file().parts[0], Settings { focus, ..Settings::new(Goal::Complete) });
        let after = Pipeline::parse(passes).unwrap().run(before, settings).result.unwrap();
        TextEdit::apply(text, &text_edits(before, &after, text, analysis.release()))
    }

    fn converted(text: &str) -> String {
        edited(text, "convert-gpu-to-spirv", None)
    }

    fn warnings(text: &str) -> Vec<Diagnostic> {
        outdated_conversions(&verified(text).file().parts[0], &|_| true)
    }

    /// Files that users have written depend on this number. If it fails, mend the hash and not the test.
    #[test]
    fn the_fingerprint_never_changes() {
        let text = converted(SOURCE);
        assert!(text.contains(r#"attributes {spirl.fingerprint = "0e6f7a4fa180241b"}"#), "{text}");
    }

    #[test]
    fn what_changes_no_result_is_no_change() {
        let text = converted(SOURCE);
        let part = verified(&text).file().parts[0].clone();
        for same in [
            text.clone(),
            text.replace('\n', " // why not\r\n").replace("  ", "\t"),
            text.replace("%me", "%thread").replace("!out", "!buffer"),
            text.replace("%me, %me : index", "%me, %me overflow<none> : index"),
            text.replace("blocks in (%one", "blocks in (%threads"),
            text.replace("i1) kernel", "i1) kernel attributes {gpu.known_block_size = array<i32: 4, 1, 1>}"),
            print(&part, &PrintOptions { generic: true, ..PrintOptions::default() }),
            print(&part, &PrintOptions { release: "19".parse().unwrap(), ..PrintOptions::default() }),
            edited(&text, "inline,canonicalize", None),
            edited(SOURCE, "convert-gpu-to-spirv,canonicalize", None),
        ] {
            assert_eq!(warnings(&same), [], "{same}");
        }
    }

    #[test]
    fn converting_again_replaces_what_is_outdated() {
        let target = "spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>";
        for (old, new) in [
            ("arith.constant 1234", "arith.constant 5678"),
            ("memref<4xi32>", "memref<8xi32>"),
            ("gpu.thread_id x", "gpu.thread_id y"),
            ("memref.store %value, %out[%me]", "memref.store %value, %out[%unused]"),
            ("arith.constant 4 : index", "arith.constant 2 : index"),
            ("gpu.container_module", &format!("gpu.container_module, {target}")),
        ] {
            let changed = converted(SOURCE).replace(old, new);
            let [warning] = &warnings(&changed)[..] else { panic!("{changed}") };
            assert_eq!((&changed[warning.range], &changed[warning.related[0].range]), ("spirv.module", "gpu.module"));
            let expected = converted(&SOURCE.replace(old, new));
            assert_eq!(converted(&changed), expected);
            assert_eq!(edited(&changed, "convert-gpu-to-spirv", Some(warning.range)), expected);
            assert_eq!(warnings(&edited(&changed, "canonicalize", None)).len(), 1);
        }
    }

    #[test]
    fn a_conversion_with_no_fingerprint_is_the_users_own() {
        let text =
            converted(SOURCE).replace("spirl.fingerprint", "a.note").replace("arith.constant 1234", "arith.constant 5");
        assert_eq!(warnings(&text), []);
        assert_eq!(converted(&text), text);
    }
}
