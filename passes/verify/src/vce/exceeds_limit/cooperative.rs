//! The products of cooperative matrices that a target lists. One that lists none says nothing.

use spirl_ir::attrs::Record;
use spirl_ir::types::{CoopMatrixType, Parameter};
use spirl_ir::{Attr, Diagnostic, Op, OpKind, Place, Type, keys};

use super::LimitedPlace;
use crate::vce::Module;

const FIELD: &str = "cooperative_matrix_properties_khr";

pub(super) fn check(module: &Module<'_>, limits: &Record, found: &mut Vec<Diagnostic>) {
    let Some(listed @ [_, ..]) = limits.get(FIELD).and_then(Attr::as_array) else { return };
    for (function, offset) in module.bodies_where(|summary| summary.has_cooperative_matrices) {
        let mut is_reported = false;
        function.root().walk(&mut |op| {
            let Some(matrices @ [a, b, c]) = factors(op).filter(|_| !is_reported) else { return };
            if !listed.iter().any(|each| matches!(each, Attr::Record(properties) if describes(properties, matrices))) {
                let message = format!(
                    "the target's `{FIELD}` have no product of {}x{} `{}` by {}x{} `{}` into `{}`",
                    a.rows, a.columns, a.element, b.rows, b.columns, b.element, c.element
                );
                found.push(LimitedPlace { op, place: Place::Name, offset }.warning(message));
                is_reported = true;
            }
        });
    }
}

fn factors(op: Op<'_>) -> Option<[&CoopMatrixType; 3]> {
    if op.kind() != OpKind::CooperativeMatrixMulAdd || op.is_broken() {
        return None;
    }
    let matrix = |n| if let Type::CoopMatrix(matrix) = op.operands().nth(n)?.ty() { Some(&**matrix) } else { None };
    Some([matrix(0)?, matrix(1)?, matrix(2)?])
}

fn describes(properties: &Record, [a, b, c]: [&CoopMatrixType; 3]) -> bool {
    let has_size = |field, size: &Parameter<u32>| {
        size.fixed().is_none_or(|size| properties.get(field).and_then(Attr::as_int) == Some(size.into()))
    };
    // The op's operands give an integer's sign, and not its type.
    let has_element = |field, element: &Type| match properties.get(field).and_then(Attr::as_type) {
        Some(Type::Int(listed)) => element.as_int().is_some_and(|int| int.width == listed.width),
        listed => listed == Some(element),
    };
    has_size("m_size", &a.rows)
        && has_size("n_size", &b.columns)
        && has_size("k_size", &a.columns)
        && has_element("a_type", &a.element)
        && has_element("b_type", &b.element)
        && has_element("c_type", &c.element)
        && a.scope.fixed().is_none_or(|scope| properties.get(keys::SCOPE).and_then(Attr::as_enum) == Some(scope))
}

#[cfg(test)]
mod tests {
    use crate::vce::exceeds_limit::excesses;

    #[test]
    fn a_product_is_one_of_those_listed() {
        let listed = "cooperative_matrix_properties_khr = [#spirv.coop_matrix_props_khr<m_size = 16, n_size = 8, \
            k_size = 16, a_type = f16, b_type = f16, c_type = f32, result_type = f32, acc_sat = false, \
            scope = <Subgroup>>]";
        let found = |limits, n: u32| {
            let a = "!spirv.coopmatrix<16x16xf16, Subgroup, MatrixA>";
            let b = format!("!spirv.coopmatrix<16x{n}xf16, Subgroup, MatrixB>");
            let c = format!("!spirv.coopmatrix<16x{n}xf32, Subgroup, MatrixAcc>");
            let product = format!("%0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : {a}, {b} -> {c}");
            let function = crate::vce::tests::function(&format!("%a: {a}, %b: {b}, %c: {c}"), &product);
            excesses("Logical Vulkan", limits, &function)
        };
        assert_eq!([found(listed, 8).len(), found("", 16).len()], [0, 0]);
        assert!(found(listed, 16)[0].ends_with("have no product of 16x16 `f16` by 16x16 `f16` into `f32`"));
    }
}
