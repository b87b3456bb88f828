//! Folding of constants, against Rust's own integers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::CANONICALIZE;
use crate::tests::verified;
use crate::{Goal, Invocation, Settings};

/// What the op makes of two constants, or of a member of its struct: `None` if it is not folded.
fn folded(name: &str, ty: &str, (a, b): (i64, i64), member: Option<u32>) -> Option<i64> {
    let (op, result) = match member {
        Some(n) => {
            let pair = format!("!spirv.struct<({ty}, {ty})>");
            (format!("%pair = spirv.{name} %a, %b : {pair}\n%r = spirv.CompositeExtract %pair[{n} : i32] : {pair}"), ty)
        }
        None if name.starts_with("Shift") => (format!("%r = spirv.{name} %a, %b : {ty}, {ty}"), ty),
        None => (format!("%r = spirv.{name} %a, %b : {ty}"), if name.contains("Than") { "i1" } else { ty }),
    };
    let constants = format!("%a = spirv.Constant {a} : {ty}\n%b = spirv.Constant {b} : {ty}");
    let text = format!("func.func @f() -> {result} {{\n{constants}\n{op}\nreturn %r : {result}\n}}");
    let outcome = Invocation::of(&CANONICALIZE).run(&verified(&text).file().parts[0], Settings::new(Goal::LikeMlir));
    let part = outcome.result.unwrap();
    let function = part.body.root().children().next().unwrap().resolved();
    function.children().next_back().unwrap().operand(0).constant()?.as_int()
}

macro_rules! model {
    ($test:ident, $signed:ident, $unsigned:ident) => {
        proptest! {
            #![proptest_config(ProptestConfig {
                cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
            })]

            #[test]
            fn $test([a, b] in prop::array::uniform2(prop_oneof![any::<$signed>(), -2..3 as $signed, 3..66 as $signed, Just($signed::MIN)])) {
                let (ua, ub, width) = (a as $unsigned, b as $unsigned, $signed::BITS);
                let by = u32::try_from(ub).ok();
                let with_sign_of_divisor = |r: $signed| if r != 0 && (r < 0) != (b < 0) { r + b } else { r };
                let expected = [
                    ("IAdd", None, Some(a.wrapping_add(b))),
                    ("ISub", None, Some(a.wrapping_sub(b))),
                    ("IMul", None, Some(a.wrapping_mul(b))),
                    ("SDiv", None, a.checked_div(b)),
                    ("SRem", None, a.checked_rem(b)),
                    ("SMod", None, a.checked_rem(b).map(with_sign_of_divisor)),
                    ("UDiv", None, ua.checked_div(ub).map(|r| r as $signed)),
                    ("UMod", None, ua.checked_rem(ub).map(|r| r as $signed)),
                    ("BitwiseAnd", None, Some(a & b)),
                    ("BitwiseOr", None, Some(a | b)),
                    ("BitwiseXor", None, Some(a ^ b)),
                    ("ShiftLeftLogical", None, by.and_then(|by| a.checked_shl(by))),
                    ("ShiftRightArithmetic", None, by.and_then(|by| a.checked_shr(by))),
                    ("ShiftRightLogical", None, by.and_then(|by| ua.checked_shr(by)).map(|r| r as $signed)),
                    ("SLessThan", None, Some((a < b).into())),
                    ("UGreaterThanEqual", None, Some((ua >= ub).into())),
                    ("IAddCarry", Some(0), Some(a.wrapping_add(b))),
                    ("IAddCarry", Some(1), Some(ua.overflowing_add(ub).1.into())),
                    ("SMulExtended", Some(1), Some(((a as i128 * b as i128) >> width) as $signed)),
                    ("UMulExtended", Some(0), Some(a.wrapping_mul(b))),
                    ("UMulExtended", Some(1), Some(((ua as u128 * ub as u128) >> width) as $signed)),
                ];
                for (name, member, result) in expected {
                    let actual = folded(name, stringify!($signed), (a.into(), b.into()), member);
                    prop_assert_eq!(actual, result.map(i64::from), "{} {:?}", name, member);
                }
            }
        }
    };
}

model!(bytes_fold_as_in_rust, i8, u8);
model!(words_fold_as_in_rust, i32, u32);
model!(double_words_fold_as_in_rust, i64, u64);
