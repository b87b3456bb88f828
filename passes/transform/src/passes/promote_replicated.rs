//! `spirv-promote-to-replicated-constants`: a composite constant with equal members names that member once.

use rustc_hash::FxHashSet;
use spirl_ir::enums::{Capability, Extension};
use spirl_ir::ops::Family;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, Body, Op, OpId, OpKind, Type, keys};

use crate::builder::splat;
use crate::context::Context;
use crate::pass::Attempt;
use crate::symbols::each_reference;
use crate::{Goal, Pass};

pub(super) static PASS: Pass = Pass {
    name: "spirv-promote-to-replicated-constants",
    summary: "Turns composite constants with equal members into those of `SPV_EXT_replicated_composites`.",
    options: &[],
    run: |body, cx| cx.each_module(body, promote_module),
};

const CAPABILITY: Capability = Capability::ReplicatedCompositesEXT;
const EXTENSION: Extension = Extension::SPV_EXT_replicated_composites;

fn promote_module(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let obstacle = obstacle(module.root(), cx);
    let mut has_changed = false;
    cx.each_body(module, &mut |body, cx| {
        for (op, member) in candidates(body, cx) {
            match (obstacle.as_deref(), member) {
                (None, Ok(member)) => {
                    replicate(body, op, member);
                    has_changed = true;
                }
                (Some(reason), _) | (None, Err(reason)) => {
                    cx.skip(body.op(op), format!("this constant is not replicated, because {reason}"));
                }
            }
        }
        Ok(())
    })?;
    if has_changed && cx.settings.goal == Goal::Complete {
        declare(module);
    }
    Ok(())
}

/// Why no constant of the module can be replicated. MLIR does not look at the target.
fn obstacle(module: Op<'_>, cx: &Context<'_>) -> Option<String> {
    if !OpKind::ConstantCompositeReplicate.releases().contains(cx.settings.release) {
        return Some(format!("MLIR {} has no op for it", cx.settings.release));
    }
    let target = cx.target(module);
    let lack = target.need(CAPABILITY).and_then(|()| target.need_extension(EXTENSION, None)).err();
    lack.filter(|_| cx.settings.goal == Goal::Complete)
}

/// The constants with equal members, each with that member or with the reason that it must stay.
fn candidates(body: &Body, cx: &Context<'_>) -> Vec<(OpId, Result<Attr, &'static str>)> {
    let mut found = Vec::new();
    let mut pinned = FxHashSet::default();
    body.root().walk(&mut |op| {
        if takes_only_plain_constants(op) {
            pinned.extend(op.operands().filter_map(|operand| Some(operand.defining_op()?.id)));
        }
        found.extend(repeated_member(op).filter(|_| cx.is_in_focus(op)).map(|member| (op, member)));
    });
    let mut named = FxHashSet::default();
    if found.iter().any(|(op, _)| op.symbol_name().is_some()) {
        for op in body.root().children() {
            each_reference(op, &mut |name| _ = named.insert(name.to_owned()));
        }
    }
    let is_pinned = |op: Op<'_>| pinned.contains(&op.id) || op.symbol_name().is_some_and(|it| named.contains(&**it));
    let reason = "one of its users cannot take a replicated constant";
    found.into_iter().map(|(op, member)| (op.id, if is_pinned(op) { Err(reason) } else { Ok(member) })).collect()
}

fn takes_only_plain_constants(op: Op<'_>) -> bool {
    let is_wrapped = op.parent().is_some_and(|parent| parent.kind() == OpKind::SpecConstantOperation);
    is_wrapped || op.kind() == OpKind::Variable || matches!(op.family(), Family::Derived | Family::Tosa)
}

fn repeated_member(op: Op<'_>) -> Option<Attr> {
    match op.kind() {
        OpKind::Constant => {
            let (member, count) = innermost_repetition(op.attr(keys::VALUE)?, op.result().ty())?;
            (count > 1).then_some(member)
        }
        OpKind::SpecConstantComposite => {
            let [first, rest @ ..] = op.attr(keys::CONSTITUENTS)?.as_array()? else { return None };
            (!rest.is_empty() && rest.iter().all(|each| each == first)).then(|| first.clone())
        }
        _ => None,
    }
}

/// The smallest member that a value of the type `ty` only repeats, and how often it does.
fn innermost_repetition(value: &Attr, ty: &Type) -> Option<(Attr, u64)> {
    match value {
        Attr::Dense(elements) if elements.bits.len() == 1 && ty.is_composite() => {
            let count = elements.ty.as_shaped().map_or(Some(u64::MAX), |shaped| shaped.element_count())?;
            Some((splat(elements.bits[0], elements.ty.scalar()), count))
        }
        Attr::Array(members) if members.iter().all(|each| *each == members[0]) => {
            let (first, member_type) = (members.first()?, ty.member(0)?);
            let own = || has_own_type(first, &member_type).then(|| (first.clone(), 1));
            let (member, count) = innermost_repetition(first, &member_type).or_else(own)?;
            Some((member, count.saturating_mul(members.len() as u64)))
        }
        _ => None,
    }
}

/// Whether a value says by itself that its type is `ty`, as that of a replicated constant must.
fn has_own_type(value: &Attr, ty: &Type) -> bool {
    let Some(members) = value.as_array() else { return value.ty().as_ref() == Some(ty) };
    let Some((first, element)) = members.first().zip(ty.member(0)) else { return false };
    has_own_type(first, &element) && *ty == Type::array(element, Some(members.len() as u32), None)
}

fn replicate(body: &mut Body, op: OpId, member: Attr) {
    if body.op(op).kind() == OpKind::Constant {
        body.set_kind(op, OpKind::ConstantCompositeReplicate);
        body.attrs_mut(op).set(keys::VALUE, member);
    } else {
        body.set_kind(op, OpKind::SpecConstantCompositeReplicate);
        body.attrs_mut(op).remove(keys::CONSTITUENTS);
        body.attrs_mut(op).set(keys::CONSTITUENT, member);
    }
}

/// Adds the capability and the extension to a written `requires`.
fn declare(module: &mut Body) {
    let Some(mut vce) = module.root().requires().cloned() else { return };
    if !vce.capabilities.contains(&CAPABILITY) {
        vce.capabilities.push(CAPABILITY);
    }
    if !vce.extensions.contains(&EXTENSION) {
        vce.extensions.push(EXTENSION);
    }
    module.attrs_mut(module.root().id).set(keys::VCE_TRIPLE, Attr::Vce(Interned::new(vce)));
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::check_edits;
    use crate::{Invocation, Settings};

    #[test]
    fn the_innermost_equal_member_is_replicated_unless_a_user_forbids_it() {
        let text = r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.SpecConstant @n = 8 : i32
  spirv.SpecConstantComposite @free (@n, @n) : vector<2xi32>
  spirv.SpecConstantComposite @read (@n, @n) : vector<2xi32>
  spirv.func @f() "None" {
    %deep = spirv.Constant [dense<3> : vector<2xi32>, dense<3> : vector<2xi32>] : !spirv.array<2 x vector<2xi32>>
    %rows = spirv.Constant [[1.0, 2.0], [1.0, 2.0]] : !spirv.array<2 x !spirv.array<2 x f64>>
    %mixed = spirv.Constant dense<[1, 2]> : vector<2xi32>
    %single = spirv.Constant [1 : i32] : !spirv.array<1 x i32>
    %first = spirv.Constant dense<true> : vector<2xi1>
    %v = spirv.Variable init(%first) : !spirv.ptr<vector<2xi1>, Function>
    %r = spirv.mlir.referenceof @read : vector<2xi32>
    spirv.Return
  }
}"#;
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            text,
            expect![[r#"
            // line 4: pass-skipped: this constant is not replicated, because one of its users cannot take a replicated constant
            // line 10: pass-skipped: this constant is not replicated, because one of its users cannot take a replicated constant
            spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, ReplicatedCompositesEXT], [SPV_EXT_replicated_composites]> {
              spirv.SpecConstant @n = 8 : i32
              spirv.EXT.SpecConstantCompositeReplicate @free (@n) : vector<2xi32>
              spirv.SpecConstantComposite @read (@n, @n) : vector<2xi32>
              spirv.func @f() "None" {
                %deep = spirv.EXT.ConstantCompositeReplicate [3 : i32] : !spirv.array<2 x vector<2xi32>>
                %rows = spirv.EXT.ConstantCompositeReplicate [[1.0, 2.0]] : !spirv.array<2 x !spirv.array<2 x f64>>
                %mixed = spirv.Constant dense<[1, 2]> : vector<2xi32>
                %single = spirv.Constant [1 : i32] : !spirv.array<1 x i32>
                %first = spirv.Constant dense<true> : vector<2xi1>
                %v = spirv.Variable init(%first) : !spirv.ptr<vector<2xi1>, Function>
                %r = spirv.mlir.referenceof @read : vector<2xi32>
                spirv.Return
              }
            }
        "#]],
        );
    }

    #[test]
    fn an_edit_heeds_the_target() {
        let text = "spirv.module Logical GLSL450 {
  spirv.SpecConstant @n = 8 : i32
  spirv.SpecConstantComposite @pair (@n, @n) : vector<2xi32>
}";
        let settings = Settings { target_env: "opengl4.5".parse().ok(), ..Settings::new(Goal::Complete) };
        check_edits(
            &Invocation::of(&PASS),
            settings,
            text,
            expect![[r#"
            // line 3: pass-skipped: this constant is not replicated, because opengl4.5 lacks the capability `ReplicatedCompositesEXT`
            spirv.module Logical GLSL450 {
              spirv.SpecConstant @n = 8 : i32
              spirv.SpecConstantComposite @pair (@n, @n) : vector<2xi32>
            }
        "#]],
        );
    }
}
