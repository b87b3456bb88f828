//! Shows what the text leaves out: the types of some results, and a module's deduced `requires`.

use spirl_ir::{OpKind, Place, keys};
use spirl_syntax::{TextRange, TextSize};

use super::Snapshot;
use super::locate::PlacedOp;

pub(crate) struct InlayHint {
    pub(crate) offset: TextSize,
    pub(crate) label: String,
    /// Whether the label is valid text at its place, so that the editor can insert it.
    pub(crate) is_insertable: bool,
}

pub(crate) fn inlay_hints(snapshot: &Snapshot, range: TextRange) -> Vec<InlayHint> {
    let mut hints = Vec::new();
    for part in snapshot.parts() {
        part.walk_within(range, &mut |placed| {
            let hint = if placed.op.kind() == OpKind::Module {
                requires(snapshot, placed, range)
            } else {
                result_type(snapshot, placed)
            };
            hints.extend(hint.filter(|hint| range.contains_inclusive(hint.offset)));
        });
    }
    hints
}

/// The type of a result that the op does not spell out, even as an operand's.
fn result_type(snapshot: &Snapshot, PlacedOp { op, base }: PlacedOp<'_>) -> Option<InlayHint> {
    let result = op.results().next().filter(|result| !result.name().is_empty() && !result.ty().is_unknown())?;
    let spells_it = |place| match place {
        // The marks of an op that `wraps` another include that op's, whose operands it does not have.
        Place::OperandType(index) => {
            (index as usize) < op.uses().len() && op.operand_type(index as usize) == result.ty()
        }
        _ => matches!(place, Place::ResultType(_)),
    };
    let is_left_out = !op.is_broken()
        && op.results().len() == 1
        && op.kind() != OpKind::Constant
        && !op.marks().any(|(place, _)| spells_it(place));
    let label = || format!(": {}", snapshot.spelled(result.ty()));
    (is_left_out && op.kind() != OpKind::Opaque).then(|| InlayHint {
        offset: result.range().end() + base,
        label: label(),
        is_insertable: false,
    })
}

fn requires(snapshot: &Snapshot, module: PlacedOp<'_>, range: TextRange) -> Option<InlayHint> {
    let offset = module.op.find_range(Place::attr(keys::MEMORY_MODEL))?.end() + module.base;
    if module.op.attr(keys::VCE_TRIPLE).is_some() || module.op.is_broken() || !range.contains_inclusive(offset) {
        return None;
    }
    let label = format!(" requires {}", snapshot.spelled_vce(&snapshot.requirements_around(&[module])?.deduce()));
    Some(InlayHint { offset, label, is_insertable: true })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    fn shown(text: &str) -> String {
        let Fixture { snapshot, marked, .. } = Fixture::new(text);
        let mut text = snapshot.text.to_string();
        for hint in inlay_hints(&snapshot, marked.first().copied().unwrap_or(snapshot.whole())).iter().rev() {
            text.insert_str(hint.offset.into(), &format!("‹{}›", hint.label));
        }
        text
    }

    #[test]
    fn only_types_that_are_not_written() {
        let ops = "%v = spirv.Undef : vector<2xf32>\n%sum = spirv.FAdd %v, %v : vector<2xf32>\n\
                   %nan‹: vector<2xi1>› = spirv.IsNan %v : vector<2xf32>\n%x‹: f32› = spirv.CompositeExtract %v[0 : i32] : vector<2xf32>";
        assert_eq!(shown(&ops.replace("‹: vector<2xi1>›", "").replace("‹: f32›", "")), ops);
    }

    #[test]
    fn only_in_the_range() {
        let text = "%v = spirv.Undef : f32\n%a = spirv.IsNan %v : f32\n«%b = spirv.IsNan %v : f32»";
        assert_eq!(shown(text).matches('‹').count(), 1);
    }

    #[test]
    fn a_missing_requires() {
        assert_eq!(
            shown("spirv.module Logical GLSL450 { spirv.SpecConstant @a = 1.0 : f64 }"),
            "spirv.module Logical GLSL450‹ requires #spirv.vce<v1.0, [Shader, Linkage, Float64], []>› { spirv.SpecConstant @a = 1.0 : f64 }"
        );
    }

    #[test]
    fn a_wrapped_op_spells_the_type_out() {
        let text = "%a = spirv.Constant 1 : i32\n\
                    %b = spirv.SpecConstantOperation wraps \"spirv.IAdd\"(%a, %a) : (i32, i32) -> i32";
        assert_eq!(shown(text), text);
    }
}
