//! The needs that depend on an entry point's stage, above all those of the built-ins that it lists.

use rustc_hash::FxHashMap;
use spirl_ir::enums::{BuiltIn, ExecutionModel};
use spirl_ir::{Attr, Op, OpKind, Type, keys};

use super::{Origin, Scan, Spot, Subject};
use crate::khronos::{RAYS, built_in_of};
use crate::vce::need::{Need, need};

impl<'a, F: FnMut(Need, Origin<'a>)> Scan<'a, F> {
    pub(super) fn stages(&mut self, module: Origin<'a>) {
        let mut variables = FxHashMap::default();
        let mut entry_points = Vec::new();
        for op in module.op.children() {
            match op.kind() {
                OpKind::GlobalVariable => variables.extend(op.symbol_name().map(|name| (name, op))),
                OpKind::EntryPoint => entry_points.push(op),
                _ => {}
            }
        }
        for entry_point in entry_points {
            let Some(model) = entry_point.enum_attr(keys::EXECUTION_MODEL) else { continue };
            if RAYS.contains(&model) {
                // Khronos's extension is written against that version, which the grammar does not say.
                let need = need!(Version::V1_4 | Capability::RayTracingNV).enforced_by_apis();
                let origin = Origin { op: entry_point, spot: Spot::Attr(keys::EXECUTION_MODEL), ..module };
                self.note(need, origin, Subject::Enumerant(model.into()));
            }
            for name in entry_point.attr(keys::INTERFACE).and_then(Attr::as_array).unwrap_or_default() {
                if let Some(&variable) = name.as_symbol().and_then(|name| variables.get(name)) {
                    self.interface_variable(variable, model);
                }
            }
        }
    }

    fn interface_variable(&mut self, op: Op<'a>, model: ExecutionModel) {
        let mut note = |built_in, attr, as_applied: fn(Need) -> Need| {
            if let Some(need) = need_in_stage(built_in, model) {
                let origin = Origin { op, spot: Spot::Attr(attr), subject: Subject::InStage(built_in, model) };
                (self.found)(as_applied(need), origin);
            }
        };
        if let Some(built_in) = built_in_of(op) {
            note(built_in, keys::BUILT_IN, Need::enforced_by_apis);
        }
        let Some(pointer) = op.attr(keys::TYPE).and_then(Attr::as_type).and_then(Type::as_pointer) else { return };
        let block = if let Type::Array(array) = &pointer.pointee { &array.element } else { &pointer.pointee };
        let members = block.as_struct().map_or(&[][..], |structure| &structure.members);
        for written in members.iter().flat_map(|member| &member.decorations) {
            match written.built_in() {
                // Front ends put these into every block of vertex outputs, whether or not they are used.
                Some(member @ (BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance)) => {
                    note(member, keys::TYPE, Need::unenforced);
                }
                Some(member) => note(member, keys::TYPE, Need::enforced_by_apis),
                None => {}
            }
        }
    }
}

/// From the specification's table of capabilities, and Vulkan's chapter on built-in variables.
fn need_in_stage(built_in: BuiltIn, model: ExecutionModel) -> Option<Need> {
    use ExecutionModel::*;
    Some(match (built_in, model) {
        (BuiltIn::Layer, Vertex | TessellationEvaluation) => {
            need!(Capability::ShaderViewportIndexLayerEXT | Capability::ShaderLayer)
        }
        (BuiltIn::ViewportIndex, Vertex | TessellationEvaluation) => {
            need!(Capability::ShaderViewportIndexLayerEXT | Capability::ShaderViewportIndex)
        }
        (BuiltIn::ViewportIndex, Geometry) => need!(Capability::MultiViewport),
        (BuiltIn::PrimitiveId, Fragment) => {
            need!(Capability::Geometry | Capability::Tessellation | Capability::MeshShadingEXT)
        }
        (BuiltIn::DrawIndex, Vertex) => need!(Capability::DrawParameters),
        (BuiltIn::PointSize, Geometry) => need!(Capability::GeometryPointSize),
        (BuiltIn::PointSize, TessellationControl | TessellationEvaluation) => need!(Capability::TessellationPointSize),
        (BuiltIn::ClipDistance, _) => need!(Capability::ClipDistance),
        (BuiltIn::CullDistance, _) => need!(Capability::CullDistance),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crate::vce::tests::{deduced, messages_of};

    fn module(requires: &str, built_in: &str, model: &str) -> String {
        format!(
            r#"spirv.module Logical GLSL450 {requires} {{
              spirv.GlobalVariable @v built_in("{built_in}") : !spirv.ptr<i32, Output>
              spirv.func @main() "None" {{ spirv.Return }}
              spirv.EntryPoint "{model}" @main, @v
            }}"#
        )
    }

    #[test]
    fn a_built_in_needs_what_its_stage_asks_for() {
        let by_extension = "v1.0 ShaderViewportIndexLayerEXT SPV_EXT_shader_viewport_index_layer";
        for (environment, built_in, model, expected) in [
            ("vulkan1.1", "Layer", "Geometry", "v1.0 Geometry"),
            ("vulkan1.1", "Layer", "Vertex", by_extension),
            ("", "ViewportIndex", "Vertex", by_extension),
            ("vulkan1.2", "Layer", "Vertex", "v1.5 Shader ShaderLayer"),
            ("vulkan1.2", "ViewportIndex", "TessellationEvaluation", "v1.5 Tessellation ShaderViewportIndex"),
            ("vulkan1.2", "ViewportIndex", "Geometry", "v1.0 MultiViewport"),
            ("vulkan1.2", "PrimitiveId", "ClosestHitKHR", "v1.4 RayTracingKHR SPV_KHR_ray_tracing"),
            ("vulkan1.2", "PrimitiveId", "Fragment", "v1.0 Geometry"),
            ("", "PointSize", "Vertex", "v1.0 Shader"),
            ("", "PointSize", "Geometry", "v1.0 GeometryPointSize"),
            ("", "PointSize", "TessellationControl", "v1.0 TessellationPointSize"),
        ] {
            assert_eq!(deduced(environment, &module("", built_in, model)), expected, "{built_in} in {model}");
        }
    }

    #[test]
    fn only_an_api_holds_a_written_clause_to_it() {
        let text = module("requires #spirv.vce<v1.5, [Geometry], []>", "Layer", "Vertex");
        assert_eq!(messages_of("missing-requirement", "", &text), [""; 0]);
        assert_eq!(
            messages_of("missing-requirement", "vulkan1.2", &text),
            ["the built-in `Layer` in a `Vertex` shader needs `ShaderLayer`, which `requires` lacks"]
        );
    }
}
