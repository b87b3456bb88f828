//! The shape of each kind of lowering. The backend's tests run them all on a device.

use expect_test::{Expect, expect};
use spirl_ir::{Op, OpKind};

use super::PASS;
use crate::tests::{edited, verified};
use crate::{Goal, Invocation, Pass, Settings};

/// Expects, for each op on `%a` and `%b` of type `ty`, the formula of its first result or why it has none.
#[track_caller]
pub(crate) fn check(pass: &'static Pass, goal: Goal, capabilities: &str, ty: &str, ops: &[&str], expected: Expect) {
    let vce = format!("#spirv.vce<v1.0, [{capabilities}], []>");
    let target = format!("spirv.target_env = #spirv.target_env<{vce}, #spirv.resource_limits<>>");
    let lower = |op: &&str| {
        let text = format!(
            "func.func @f(%a: {ty}, %b: {ty}) attributes {{{target}}} {{\n  %r = {op}\n  some.use %r\n  return\n}}"
        );
        let analysis = verified(&text);
        let before = &analysis.file().parts[0];
        let outcome = Invocation::of(pass).run(before, Settings::new(goal));
        match (outcome.result, outcome.notes.first()) {
            (Err(failure), _) => format!("error: {}\n", failure.message),
            (_, Some(note)) => format!("note: {}\n", note.message),
            (Ok(after), None) => {
                edited(before, &after, &text, analysis.release());
                let function = after.body.root().children().next().unwrap().resolved();
                formula(function.children().find(|op| op.name() == "some.use").unwrap(), 0) + "\n"
            }
        }
    };
    expected.assert_eq(&ops.iter().map(lower).collect::<String>());
}

fn formula(user: Op<'_>, operand: usize) -> String {
    let value = user.operand(operand);
    match value.defining_op() {
        None => value.name().to_owned(),
        Some(op) if op.kind() == OpKind::ConversionCast => formula(op, 0),
        Some(op) if op.kind() == OpKind::Constant => {
            op.attr("value").unwrap().to_string().split(" : ").next().unwrap().to_owned()
        }
        Some(op) => {
            let operands: Vec<String> = (0..op.uses().len()).map(|n| formula(op, n)).collect();
            format!("{}({})", &op.name()["spirv.".len()..], operands.join(", "))
        }
    }
}

#[test]
fn a_signed_remainder_avoids_what_vulkan_leaves_undefined() {
    check(
        &PASS,
        Goal::LikeMlir,
        "Shader",
        "i32",
        &["arith.remsi %a, %b : i32"],
        expect![[r#"
        Select(SLessThan(a, 0), SNegate(UMod(GL.SAbs(a), GL.SAbs(b))), UMod(GL.SAbs(a), GL.SAbs(b)))
    "#]],
    );
    check(
        &PASS,
        Goal::LikeMlir,
        "Kernel",
        "i32",
        &["arith.remsi %a, %b : i32", "arith.maxui %a, %b : i32"],
        expect![[r#"
            SRem(a, b)
            CL.u_max(a, b)
        "#]],
    );
}

#[test]
fn emulated_integers_are_extended_only_where_it_shows() {
    let ops = [
        "arith.muli %a, %b : i8",
        "arith.shrsi %a, %b : i8",
        "arith.cmpi eq, %a, %b : i8",
        "arith.extui %a : i8 to i16",
    ];
    check(
        &PASS,
        Goal::LikeMlir,
        "Shader",
        "i8",
        &ops,
        expect![[r#"
        IMul(a, b)
        ShiftRightArithmetic(ShiftRightArithmetic(ShiftLeftLogical(a, 24), 24), BitwiseAnd(b, 255))
        IEqual(BitwiseAnd(a, 255), BitwiseAnd(b, 255))
        BitwiseAnd(a, 255)
    "#]],
    );
    check(
        &PASS,
        Goal::LikeMlir,
        "Shader, Int8",
        "i8",
        &ops,
        expect![[r#"
        IMul(a, b)
        ShiftRightArithmetic(a, b)
        IEqual(a, b)
        UConvert(a)
    "#]],
    );
}

#[test]
fn booleans_are_one_bit_integers() {
    let ops = ["arith.xori %a, %b : i1", "arith.cmpi slt, %a, %b : i1", "arith.index_cast %a : i1 to index"];
    check(
        &PASS,
        Goal::LikeMlir,
        "Shader",
        "i1",
        &ops,
        expect![[r#"
        LogicalNotEqual(a, b)
        SLessThan(Select(a, -1, 0), Select(b, -1, 0))
        Select(a, -1, 0)
    "#]],
    );
}

#[test]
fn nan_is_handled_unless_a_flag_rules_it_out() {
    let ops =
        ["arith.maximumf %a, %b : f32", "arith.maxnumf %a, %b : f32", "arith.minimumf %a, %b fastmath<fast> : f32"];
    check(
        &PASS,
        Goal::LikeMlir,
        "Shader",
        "f32",
        &ops,
        expect![[r#"
            Select(IsNan(b), b, Select(IsNan(a), a, Select(FOrdEqual(a, b), Select(SLessThan(Bitcast(a), 0), b, a), GL.FMax(a, b))))
            Select(IsNan(b), a, Select(IsNan(a), b, GL.FMax(a, b)))
            GL.FMin(a, b)
        "#]],
    );
}

#[test]
fn flags_buy_back_what_strict_ops_cost() {
    let ops = [
        "arith.remf %a, %b fastmath<afn> : f16",
        "arith.mulf %a, %b fastmath<contract> : f16",
        "arith.maximumf %a, %b fastmath<nnan,nsz> : f16",
    ];
    check(
        &PASS,
        Goal::Complete,
        "Shader",
        "f16",
        &ops,
        expect![[r#"
        FRem(a, b)
        FMul(a, b)
        GL.FMax(a, b)
    "#]],
    );
}

#[test]
fn an_exact_remainder_takes_integers_as_wide_as_its_floats() {
    check(
        &PASS,
        Goal::Complete,
        "Shader, Float64",
        "f64",
        &["arith.remf %a, %b : f64"],
        expect![[r#"
        error: `arith.remf` is not converted, because an exact remainder of `f64` takes the capability `Int64`; add that to the target, or `fastmath<afn>` to the op
    "#]],
    );
}

#[test]
fn constants_take_the_type_that_holds_them() {
    let ops = [
        "arith.constant 0.1 : f16",
        "arith.constant dense<[-1, 2]> : vector<2xi8>",
        "arith.constant dense<7> : vector<1xindex>",
    ];
    check(
        &PASS,
        Goal::LikeMlir,
        "Shader",
        "i1",
        &ops,
        expect![[r#"
        0.0999755859
        dense<[-1, 2]>
        7
    "#]],
    );
}

#[test]
fn refusals_give_their_reason() {
    let ops = [
        "arith.constant 4294967296 : index",
        "arith.extf %a : f16 to f64",
        "arith.constant dense<1> : vector<5xi32>",
        "arith.constant dense<1> : memref<4xi32>",
    ];
    check(
        &PASS,
        Goal::Complete,
        "Shader",
        "f16",
        &ops,
        expect![[r#"
            error: `arith.constant` is not converted, because 4294967296 does not fit a 32-bit `index`; pass `--index-bits 64`
            error: `arith.extf` is not converted, because the target lacks the capability `Float64`
            error: `arith.constant` is not converted, because SPIR-V has nothing to stand for `vector<5xi32>`
            error: `arith.constant` is not converted, because it has a type, an attribute or a form that spirl does not convert
        "#]],
    );
}
