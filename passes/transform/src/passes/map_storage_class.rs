//! `map-memref-spirv-storage-class`: gives each memref type the storage class that its memory space stands for.

use rustc_hash::FxHashMap;
use spirl_ir::attrs::OpaqueAttr;
use spirl_ir::enums::StorageClass;
use spirl_ir::ops::Choice;
use spirl_ir::types::{Interned, MemRefType, ShapedType};
use spirl_ir::{Attr, Attrs, Body, Fragment, Op, OpId, OpKind, OpaqueForm, Region, Type, Value, ValueId, keys};
use spirl_verify::Flavor;

use crate::context::{Context, fail};
use crate::convert::Converted;
use crate::pass::Attempt;
use crate::pipeline::sole_module;
use crate::{Goal, Pass, PassOption};

pub(super) static PASS: Pass = Pass {
    name: "map-memref-spirv-storage-class",
    summary: "Gives each memref the SPIR-V storage class that its memory space stands for.",
    options: &[PassOption {
        name: "client-api",
        default: "vulkan",
        summary: "Whose numbering to follow where no target environment says: `vulkan` or `opencl`.",
        check: |value| {
            if matches!(value, "vulkan" | "opencl") { Ok(()) } else { Err("expected `vulkan` or `opencl`".into()) }
        },
    }],
    run,
};

fn run(body: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let top = sole_module(body).map_or(body.root(), |module| body.op(module).resolved());
    let chosen = if cx.option("client-api") == "opencl" { Flavor::Kernel } else { Flavor::Shader };
    let mapper = SpaceMapper(cx.target(top).flavor().unwrap_or(chosen));
    // A type cannot change in only some of its places.
    cx.unfocused(|cx| mapper.map_all(body, cx))
}

/// Turns memory spaces into storage classes, by one flavor's numbering.
#[derive(Clone, Copy)]
pub(crate) struct SpaceMapper(pub(crate) Flavor);

impl SpaceMapper {
    /// The class for a memory space.
    pub(crate) fn class(self, space: Option<&Attr>) -> Converted<StorageClass> {
        use StorageClass::*;
        let Some(space) = space else {
            return Ok(if self.0 == Flavor::Shader { StorageBuffer } else { CrossWorkgroup });
        };
        if let Some(class) = space.as_enum() {
            return Ok(class);
        }
        Ok(match (space.as_int(), Choice::ADDRESS_SPACE.word(space), self.0) {
            (_, Some("global"), _) => self.class(None)?,
            (Some(1), ..) => Generic,
            (Some(3), ..) | (_, Some("workgroup"), _) => Workgroup,
            (Some(4), _, Flavor::Shader) => Uniform,
            (Some(5), ..) => Private,
            (Some(6), ..) | (_, Some("private"), _) => Function,
            (Some(7), _, Flavor::Shader) => PushConstant,
            (Some(4), _, Flavor::Kernel) | (Some(8), _, Flavor::Shader) => UniformConstant,
            (Some(9), _, Flavor::Shader) => Input,
            (Some(10), _, Flavor::Shader) => Output,
            (Some(11), _, Flavor::Shader) => PhysicalStorageBuffer,
            (Some(7), _, Flavor::Kernel) | (Some(12), _, Flavor::Shader) => Image,
            (Some(number), ..) => return Err(format!("no storage class stands for `{number}`")),
            (None, ..) => return Err(format!("no storage class stands for `{space}`")),
        })
    }

    /// Maps a body and those inside it.
    pub(super) fn map_all(self, body: &mut Body, cx: &mut Context<'_>) -> Attempt {
        cx.each_body(body, &mut |body, cx| {
            if cx.settings.goal == Goal::Complete {
                place_locals(body);
            }
            let mut ops = Vec::new();
            body.root().walk(&mut |op| ops.push(op.id));
            ops.into_iter().try_for_each(|op| {
                self.map_op(body, op).or_else(|reason| {
                    fail(body.op(op), format!("'{}' op failed to legalize memory space: {reason}", body.op(op).name()))
                })
            })
        })
    }

    /// Maps an op's attributes, the types in its text if it is opaque, and the values that it defines.
    fn map_op(self, body: &mut Body, id: OpId) -> Converted<()> {
        let op = body.op(id);
        let arguments = op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments());
        let mut defined: Vec<ValueId> = op.results().chain(arguments).map(|value| value.id).collect();
        *body.attrs_mut(id) = self.map_attrs(op.attrs())?;
        match body.opaque_mut(id).map(|opaque| &mut opaque.form) {
            Some(OpaqueForm::Generic { properties: Some(properties) }) => *properties = self.map_attr(properties)?,
            Some(OpaqueForm::Custom { fragments, .. }) => {
                for fragment in fragments {
                    match fragment {
                        Fragment::Literal(literal) => *literal = self.map_attr(literal)?,
                        Fragment::Defined(value) => defined.push(*value),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        for value in defined {
            body.set_type(value, self.map_type(body.value(value).ty())?);
        }
        Ok(())
    }

    fn map_attrs(self, attrs: &Attrs) -> Converted<Attrs> {
        attrs.iter().map(|(name, value)| Ok((name.clone(), self.map_attr(value)?))).collect()
    }

    fn map_attr(self, attr: &Attr) -> Converted<Attr> {
        Ok(match attr {
            Attr::Type(ty) => Attr::Type(self.map_type(ty)?),
            Attr::Array(all) => Attr::array(all.iter().map(|each| self.map_attr(each)).collect::<Converted<Vec<_>>>()?),
            Attr::Dict(entries) => Attr::Dict(Interned::new(self.map_attrs(entries)?)),
            Attr::Opaque(opaque) => {
                let text = opaque.text.map_literals(|literal| self.map_attr(literal))?;
                Attr::Opaque(Interned::new(OpaqueAttr { text, ty: opaque.ty.clone(), ..**opaque }))
            }
            _ => attr.clone(),
        })
    }

    fn map_type(self, ty: &Type) -> Converted<Type> {
        let all = |types: &[Type]| types.iter().map(|ty| self.map_type(ty)).collect::<Converted<Vec<Type>>>();
        Ok(match ty {
            Type::MemRef(memref) => {
                let class = self.class(memref.memory_space.as_ref())?;
                Type::MemRef(Interned::new(MemRefType {
                    shaped: ShapedType { element: self.map_type(&memref.shaped.element)?, ..memref.shaped.clone() },
                    layout: memref.layout.clone(),
                    memory_space: Some(Attr::of_enum(class)),
                }))
            }
            Type::Function(function) => Type::function(all(&function.inputs)?, all(&function.results)?),
            Type::Tuple(types) => Type::Tuple(Interned::new(all(types)?)),
            Type::Opaque(text) => Type::Opaque(Interned::new(text.map_literals(|literal| self.map_attr(literal))?)),
            _ => ty.clone(),
        })
    }
}

/// Puts a function's own memory where it belongs if its type names no space, as that would mean a buffer.
/// Memory that goes anywhere but to `memref` ops and to those on matrices stays, since other types would have to change with it.
fn place_locals(body: &mut Body) {
    let (mut locals, mut users) = (attributions(body.root()), FxHashMap::<ValueId, Vec<Op<'_>>>::default());
    body.root().walk(&mut |op| {
        locals.extend(
            matches!(op.kind(), OpKind::MemRefAlloca | OpKind::MemRefAlloc)
                .then(|| (op.result(), StorageClass::Function)),
        );
        let memrefs = op.uses().iter().filter(|&&used| matches!(op.body.value(used).ty(), Type::MemRef(_)));
        for &used in memrefs {
            users.entry(used).or_default().push(op);
        }
    });
    let mut placed = Vec::new();
    'locals: for (local, class) in locals {
        let mut pending = vec![local];
        let mut views = Vec::new();
        while let Some(view) = pending.pop() {
            let Type::MemRef(memref) = view.ty() else { continue 'locals };
            let users = users.get(&view.id).into_iter().flatten();
            let is_plain = |user: &Op<'_>| {
                matches!(user.kind(), OpKind::GpuMmaLoad | OpKind::GpuMmaStore)
                    || user.opaque().is_none() && user.name().starts_with("memref.")
            };
            if memref.memory_space.is_some() || !users.clone().all(is_plain) {
                continue 'locals;
            }
            let casts = users.filter(|user| matches!(user.kind(), OpKind::MemRefCast | OpKind::MemRefReinterpret));
            pending.extend(casts.map(|cast| cast.result()));
            views.push((view.id, MemRefType { memory_space: Some(Attr::of_enum(class)), ..MemRefType::clone(memref) }));
        }
        placed.append(&mut views);
    }
    for (value, memref) in placed {
        body.set_type(value, Type::MemRef(Interned::new(memref)));
    }
}

/// The memory that a `gpu.func` declares after its arguments.
fn attributions(function: Op<'_>) -> Vec<(Value<'_>, StorageClass)> {
    let shared = function.attr(keys::WORKGROUP_ATTRIBUTIONS).and_then(Attr::as_int).unwrap_or(0);
    let inputs = function.function_type().map_or(usize::MAX, |ty| ty.inputs.len());
    let declared = function.regions().filter_map(Region::entry).flat_map(|entry| entry.arguments()).skip(inputs);
    let class = |position: i64| if position < shared { StorageClass::Workgroup } else { StorageClass::Function };
    declared.zip((0..).map(class)).collect()
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::tests::{check, check_edits};
    use crate::{Invocation, Settings};

    #[test]
    fn every_mention_changes() {
        let text = r#"
memref.global @table : memref<4xf32, 4>
func.func @f(%a: memref<?xf32>, %pair: tuple<memref<f32, 3>, i32>) {
  %part = memref.subview %a[2] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: 2>>
  "some.op"() {types = [memref<i8, #gpu.address_space<workgroup>>]} : () -> ()
  return
}"#;
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            text,
            expect![[r#"
            memref.global @table : memref<4xf32, #spirv.storage_class<Uniform>>
            func.func @f(%a: memref<?xf32, #spirv.storage_class<StorageBuffer>>, %pair: tuple<memref<f32, #spirv.storage_class<Workgroup>>, i32>) {
              %part = memref.subview %a[2] [4] [1] : memref<?xf32, #spirv.storage_class<StorageBuffer>> to memref<4xf32, strided<[1], offset: 2>, #spirv.storage_class<StorageBuffer>>
              "some.op"() {types = [memref<i8, #spirv.storage_class<Workgroup>>]} : () -> ()
              return
            }
        "#]],
        );
    }

    #[test]
    fn an_edit_keeps_scratch_memory_in_its_function() {
        let text = r#"
func.func @f(%x: f32) {
  %own = memref.alloca() : memref<f32>
  memref.store %x, %own[] : memref<f32>
  %lent = memref.alloca() : memref<f32>
  "some.use"(%lent) : (memref<f32>) -> ()
  return
}"#;
        check_edits(
            &Invocation::of(&PASS),
            Settings::new(Goal::Complete),
            text,
            expect![[r#"
            func.func @f(%x: f32) {
              %own = memref.alloca() : memref<f32, #spirv.storage_class<Function>>
              memref.store %x, %own[] : memref<f32, #spirv.storage_class<Function>>
              %lent = memref.alloca() : memref<f32, #spirv.storage_class<StorageBuffer>>
              "some.use"(%lent) : (memref<f32, #spirv.storage_class<StorageBuffer>>) -> ()
              return
            }
        "#]],
        );
    }

    #[test]
    fn opencl_has_its_own_numbers() {
        let (pass, settings) =
            (Invocation::of(&PASS).with("client-api", "opencl").unwrap(), Settings::new(Goal::LikeMlir));
        check(
            &pass,
            settings,
            "func.func private @f(memref<f32>, memref<f32, 4>)",
            expect![[r#"
            module {
              func.func private @f(memref<f32, #spirv.storage_class<CrossWorkgroup>>, memref<f32, #spirv.storage_class<UniformConstant>>)
            }
        "#]],
        );
        check(
            &pass,
            settings,
            "func.func private @f(memref<f32, 9>)",
            expect![[r#"
            // line 1: pass-failed: 'func.func' op failed to legalize memory space: no storage class stands for `9`
        "#]],
        );
    }
}
