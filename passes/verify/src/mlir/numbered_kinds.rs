//! A `memref.atomic_rmw` in generic form gives its kind as a number, which release 22 gave another meaning.

use spirl_ir::{Attrs, Code, Diagnostic, Fix, Op, OpKind, Place, Release, Releases, Type, atomic_kinds, keys};
use spirl_syntax::{TextEdit, TextRange};

use crate::context::Check;

pub const AMBIGUOUS_ATOMIC_KIND: Code = Code::new(
    "ambiguous-atomic-kind",
    "The generic form gives the `kind` of a `memref.atomic_rmw` as a number, and MLIR 22 renumbered the kinds. Nothing \
     in this file says which release wrote it, so it is neither compiled nor migrated. Pin the release with \
     `--mlir-version` or `spirl.toml`, or write the op in its custom form, which names the kind.",
);

pub(crate) const CODES: &[Code] = &[AMBIGUOUS_ATOMIC_KIND];

/// A kind, by its number in the newest release, and the releases that mean it.
pub(crate) type Reading = (i64, Releases);

#[inline]
pub(crate) fn check(op: Op<'_>, releases: Releases) -> Check {
    if op.kind() != OpKind::MemRefAtomic {
        return Ok(());
    }
    let read_as = releases.newest().unwrap_or_default();
    let readings = readings(op, read_as, releases);
    if readings.iter().all(|(_, meant_by)| meant_by.contains(read_as)) {
        return Ok(());
    }
    Err(Box::new(ambiguity(op, &readings, read_as)))
}

/// What the number of an atomic that was read as `read_as` means in those of `releases` that would accept it.
/// Empty for the custom form.
pub(crate) fn readings(op: Op<'_>, read_as: Release, releases: Releases) -> Vec<Reading> {
    let Some(kind) = op.attr(keys::KIND).and_then(|kind| kind.as_int()).filter(|_| op.is_generic()) else {
        return Vec::new();
    };
    let number = atomic_kinds::written(kind, read_as);
    let mut readings = Vec::<Reading>::new();
    for release in releases.iter() {
        let kind = atomic_kinds::read(number, release);
        if !atomic_kinds::keyword_in(kind, release).is_some_and(|keyword| suits(keyword, op.result().ty())) {
            continue;
        }
        match readings.iter_mut().find(|(each, _)| *each == kind) {
            Some((_, meant_by)) => *meant_by = meant_by.or(release.into()),
            None => readings.push((kind, release.into())),
        }
    }
    readings
}

/// The kinds for floats are those whose keywords end in `f`.
pub(super) fn suits(keyword: &str, ty: &Type) -> bool {
    keyword == "assign" || keyword.ends_with('f') == ty.as_int().is_none()
}

/// The warning, with a fix for each reading.
pub(crate) fn ambiguity(op: Op<'_>, readings: &[Reading], release: Release) -> Diagnostic {
    let keyword = |kind| atomic_kinds::keyword_in(kind, Release::NEWEST).unwrap_or_default();
    let meanings: Vec<String> =
        readings.iter().map(|&(kind, meant_by)| format!("`{}` in MLIR {meant_by}", keyword(kind))).collect();
    let message = format!(
        "this number means {}; say which release wrote the file, with `--mlir-version` or `mlir-version` in `spirl.toml`",
        meanings.join(" and ")
    );
    let mut warning = Diagnostic::warning(AMBIGUOUS_ATOMIC_KIND, op.range_of(Place::attr(keys::KIND)), message);
    for &(kind, meant_by) in readings.iter().rev() {
        let title = format!("Name the kind `{}`, as MLIR {meant_by} means it", keyword(kind));
        warning.fixes.extend(in_custom_form(op, kind, release).map(|edits| Fix { title, edits, is_safe: false }));
    }
    warning
}

/// The edits that make a generic atomic the custom one of `kind`, if `release` has that. Its types stay as written.
pub(crate) fn in_custom_form(op: Op<'_>, kind: i64, release: Release) -> Option<Vec<TextEdit>> {
    let name = op.kind().name_in(release)?;
    let keyword = atomic_kinds::keyword_in(kind, release)?;
    let operand = |index: usize| op.body.text_of(op.find_range(Place::Operand(index as u32))?);
    let operands: Vec<String> = (0..op.uses().len()).map(operand).collect::<Option<_>>()?;
    let [value, memref, indices @ ..] = &operands[..] else { return None };
    let mut head = format!("{name} {keyword} {value}, {memref}[{}]", indices.join(", "));
    let others: Attrs = op
        .attrs()
        .iter()
        .filter(|(name, _)| *name != "kind")
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect();
    if !others.is_empty() {
        head += &format!(" {}", others.in_release(release));
    }
    let type_range = |index: usize| op.find_range(Place::OperandType(index as u32));
    let before_types = TextRange::new(op.range_of(Place::Name).start(), type_range(0)?.start());
    let index_types = TextRange::new(type_range(1)?.end(), type_range(operands.len() - 1)?.end());
    let mut edits = vec![TextEdit { range: before_types, text: head + " : (" }];
    if !index_types.is_empty() {
        edits.push(TextEdit { range: index_types, text: String::new() });
    }
    Some(edits)
}

#[cfg(test)]
mod tests {
    use spirl_syntax::Tree;

    use super::*;
    use crate::{Analysis, Settings};

    fn atomic(number: u8, ty: &str) -> String {
        format!(
            r#"func.func @f(%v: {ty}, %m: memref<4x{ty}>, %i: index) {{
              %0 = "memref.atomic_rmw"(%v, %m, %i) <{{kind = {number} : i64}}> {{tag}} : ({ty}, memref<4x{ty}>, index) -> {ty}
              return
            }}"#
        )
    }

    fn found(text: &str, pin: Option<u8>) -> Vec<Diagnostic> {
        let settings = Settings { release: pin.and_then(Release::new), ..Settings::default() };
        Analysis::with_settings(&Tree::parse(text), &settings, None).diagnostics()
    }

    #[test]
    fn a_number_with_two_meanings_has_a_fix_for_each() {
        let text = atomic(11, "i32");
        let [warning] = &found(&text, None)[..] else { panic!() };
        assert!(warning.message.starts_with("this number means `ori` in MLIR 17 to 21 and `minu` in MLIR 22;"));
        assert_eq!(warning.fixes.len(), 2);
        for (fix, keyword) in warning.fixes.iter().zip(["minu", "ori"]) {
            let fixed = TextEdit::apply(&text, &fix.edits);
            assert!(
                fixed.contains(&format!(
                    "= memref.atomic_rmw {keyword} %v, %m[%i] {{tag}} : (i32, memref<4xi32>) -> i32"
                ))
            );
            assert_eq!(found(&fixed, None), []);
        }
    }

    #[test]
    fn a_pin_or_the_type_may_leave_one_meaning() {
        for (number, ty, pin) in [(11, "i32", Some(21)), (11, "i32", Some(22)), (1, "i32", None), (4, "f32", None)] {
            assert_eq!(found(&atomic(number, ty), pin), []);
        }
        // It is still read as the newest release, in which it makes no sense.
        assert!(found(&atomic(4, "i32"), None)[0].message.starts_with("this number means `maxs` in MLIR 17 to 21;"));
    }
}
