//! `convert-index-to-spirv`. Most of the dialect is `arith` under other names.

use smallvec::smallvec;
use spirl_ir::OpKind::{self, *};
use spirl_ir::{Attr, keys};

use super::convert_arith::calculator::Calculator;
use super::convert_arith::{casts, fit_index, integers};
use crate::Pass;
use crate::convert::{Converted, Dialect, SpirvRewriter, USE_64BIT_INDEX, Values, convert_all};

pub(super) static PASS: Pass = Pass {
    name: "convert-index-to-spirv",
    summary: "Converts the `index` dialect to SPIR-V arithmetic on 32-bit or 64-bit integers.",
    options: &[USE_64BIT_INDEX],
    run: |body, cx| convert_all(body, cx, &[&DIALECT]),
};

pub(super) static DIALECT: Dialect = Dialect::new("index", lower);

#[rustfmt::skip]
const IN_ARITH: &[(OpKind, OpKind)] = &[
    (IndexAdd, ArithAddI), (IndexSub, ArithSubI), (IndexMul, ArithMulI), (IndexDivS, ArithDivSI),
    (IndexDivU, ArithDivUI), (IndexCeilDivS, ArithCeilDivSI), (IndexCeilDivU, ArithCeilDivUI),
    (IndexFloorDivS, ArithFloorDivSI), (IndexRemS, ArithRemSI), (IndexRemU, ArithRemUI), (IndexMaxS, ArithMaxSI),
    (IndexMaxU, ArithMaxUI), (IndexMinS, ArithMinSI), (IndexMinU, ArithMinUI), (IndexShl, ArithShLI),
    (IndexShrS, ArithShRSI), (IndexShrU, ArithShRUI), (IndexAnd, ArithAndI), (IndexOr, ArithOrI), (IndexXOr, ArithXOrI),
];

fn lower(rw: &mut SpirvRewriter<'_>) -> Converted<Values> {
    Calculator::run(rw, |c| {
        let ty = c.rw.result_type(0)?;
        Ok(smallvec![match c.op().kind() {
            IndexConstant | IndexBoolConstant => {
                let value = c.op().attr(keys::VALUE).and_then(Attr::as_int).unwrap_or(0);
                fit_index(value, &ty)?;
                c.int(value, &ty)
            }
            IndexSizeOf => c.int(c.bits(&ty).into(), &ty),
            IndexCmp => integers::comparison(c, c.op().word(keys::PRED).unwrap_or_default())?,
            IndexCastS => casts::cast(c, ArithIndexCast)?,
            IndexCastU => casts::cast(c, ArithIndexCastUI)?,
            kind => integers::arithmetic(c, IN_ARITH.iter().find(|row| row.0 == kind).expect("each op has a row").1)?,
        }])
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::PASS;
    use crate::Goal;
    use crate::passes::convert_arith::tests::check;

    #[test]
    fn floor_division_corrects_the_truncated_quotient() {
        check(
            &PASS,
            Goal::LikeMlir,
            "Shader",
            "index",
            &["index.floordivs %a, %b"],
            expect![[r#"
            Select(LogicalAnd(INotEqual(IMul(SDiv(a, b), b), a), SLessThan(BitwiseXor(a, b), 0)), ISub(SDiv(a, b), 1), SDiv(a, b))
        "#]],
        );
    }

    #[test]
    fn constants_and_casts_follow_the_width_of_index() {
        let ops = [
            "index.sizeof",
            "index.constant -2147483648",
            "index.constant 2147483648",
            "index.castu %a : index to i64",
        ];
        check(
            &PASS,
            Goal::LikeMlir,
            "Shader, Int64",
            "index",
            &ops,
            expect![[r#"
                32
                -2147483648
                error: failed to legalize operation 'index.constant', because 2147483648 does not fit a 32-bit `index`; pass `--index-bits 64`
                UConvert(a)
            "#]],
        );
    }
}
