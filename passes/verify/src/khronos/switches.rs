//! The cases of a `spirv.Switch`.

use rustc_hash::FxHashMap;
use spirl_ir::{Attr, Block, BlockId, Code, Diagnostic, Op, OpKind, Place, keys};

use super::Environment;
use super::support::{warning, warning_over};

pub(super) const DUPLICATE_CASE: Code =
    Code::new("duplicate-case", "Two cases of a `spirv.Switch` have one value, so it is unclear which is taken.");

pub(super) const FALL_THROUGH: Code = Code::new(
    "fall-through",
    "In a shader, each case of a `spirv.Switch` has blocks of its own. It ends in the merge block, or falls through to \
     the first block of one other case, which comes next in the list. At most one case falls through to any other.",
);

pub(super) fn check_cases(switch: Op<'_>) -> Option<Diagnostic> {
    let Attr::Dense(literals) = switch.attr(keys::LITERALS)? else { return None };
    // A splat has one number for all the cases.
    let values = literals.bits.iter().cycle().take(switch.successors().len().saturating_sub(1));
    if values.clone().is_sorted_by(|a, b| a < b) {
        return None;
    }
    let mut seen = FxHashMap::default();
    let (first, repeat, value) =
        (1..).zip(values).find_map(|(case, &value)| Some((seen.insert(value, case)?, case, value)))?;
    let range = switch.range_of(Place::Name).cover(switch.range_of(Place::Successor(repeat)));
    let message = format!("there are two cases for {}; remove one", value.cast_signed());
    Some(
        warning_over(switch, range, DUPLICATE_CASE, message)
            .with_related(switch.range_of(Place::Successor(first)), "the first leads here"),
    )
}

pub(super) fn check_paths(switch: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let region = switch.block()?.region();
    let is_header = region.op().kind() == OpKind::Selection && switch.block() == region.entry();
    let merge = region.blocks().next_back().filter(|_| is_header && environment.is_shader)?;
    let is_plain = |case: Block<'_>| case.successors().all(|target| target == merge);
    if switch.successors().all(|case| is_plain(case.block)) {
        return None;
    }
    let cases: Vec<Block<'_>> = switch.successors().map(|case| case.block).collect();
    match falls(&cases, merge) {
        Ok(falls) => check_order(switch, &cases, &falls),
        Err(found) => found.map(|warning| *warning),
    }
}

/// The case that each case falls through to.
fn falls<'a>(cases: &[Block<'a>], merge: Block<'a>) -> Result<FxHashMap<BlockId, Block<'a>>, Option<Box<Diagnostic>>> {
    let mut owners: FxHashMap<BlockId, Block<'_>> = FxHashMap::default();
    let mut stack: Vec<Block<'_>> =
        cases.iter().copied().filter(|&case| case != merge && owners.insert(case.id, case).is_none()).collect();
    let mut falls = FxHashMap::default();
    let mut sources = FxHashMap::default();
    stack.reverse();
    while let Some(block) = stack.pop() {
        let case = owners[&block.id];
        for (index, target) in (0..).zip(block.successors()).filter(|&(_, target)| target != merge) {
            let complaint = match owners.get(&target.id).copied() {
                None => {
                    owners.insert(target.id, case);
                    stack.push(target);
                    continue;
                }
                Some(owner) if owner == case => continue,
                Some(owner) if owner != target => "belongs to another case; copy it, or move it after the selection",
                Some(_) if *falls.entry(case.id).or_insert(target) != target => {
                    "is a second case that this one falls through to"
                }
                Some(_) if *sources.entry(target.id).or_insert(case) != case => {
                    "is already what another case falls through to"
                }
                Some(_) => continue,
            };
            let message = format!("`^{}` {complaint}", target.name());
            let found = block.last_op().map(|branch| warning(branch, Place::Successor(index), FALL_THROUGH, message));
            return Err(found.map(Box::new));
        }
    }
    Ok(falls)
}

/// `cases` start with the default, which has no place in the order unless a value leads there too.
fn check_order<'a>(switch: Op<'a>, cases: &[Block<'a>], falls: &FxHashMap<BlockId, Block<'a>>) -> Option<Diagnostic> {
    let (&default, listed) = cases.split_first()?;
    let is_placed = listed.contains(&default);
    (1..cases.len()).find_map(|index| {
        let case = cases[index];
        let next = cases.get(index + 1).copied();
        let target = *falls.get(&case.id).filter(|_| next != Some(case))?;
        let target = if target == default && !is_placed { *falls.get(&default.id)? } else { target };
        (next != Some(target)).then(|| {
            let message =
                format!("`^{}` falls through to `^{}`, which must be listed next", case.name(), target.name());
            let range = switch.range_of(Place::Name).cover(switch.range_of(Place::Successor(index as u32)));
            warning_over(switch, range, FALL_THROUGH, message)
        })
    })
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_shader, warnings};

    /// The messages for a switch with the cases `^a`, `^b` and `^c`, which go on to `targets`.
    fn messages([a, b, c]: [&str; 3]) -> Vec<String> {
        let text = format!(
            r#"spirv.module Logical GLSL450 {{ spirv.func @f(%n: i32) "None" {{
  spirv.mlir.selection {{
    spirv.Switch %n : i32, [default: ^end, 1: ^a, 2: ^b, 3: ^c]
  ^a: spirv.Branch ^{a}
  ^b: spirv.Branch ^{b}
  ^c: spirv.Branch ^{c}
  ^tail: spirv.Branch ^end
  ^end: spirv.mlir.merge
  }}
  spirv.Return
}} }}"#
        );
        warnings("", &text).into_iter().map(|each| each.message).collect()
    }

    #[test]
    fn a_case_falls_only_to_the_next() {
        assert_eq!(messages(["b", "c", "tail"]), [""; 0]);
        assert_eq!(messages(["c", "end", "end"]), ["`^a` falls through to `^c`, which must be listed next"]);
        assert_eq!(messages(["c", "c", "end"]), ["`^c` is already what another case falls through to"]);
        assert!(messages(["tail", "tail", "end"])[0].starts_with("`^tail` belongs to another case"));
    }

    #[test]
    fn each_case_has_its_own_value() {
        check_shader(
            r#"
spirv.func @f(%n: i32) "None" {
  spirv.mlir.selection {
    spirv.Switch %n : i32, [default: ^end, -2: ^end, 7: ^end, -2: ^end]
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ duplicate-case: two cases for -2
  ^end:
    spirv.mlir.merge
  }
  spirv.Return
}"#,
        );
    }
}
