//! The integers that a host computes from constants alone. There, `index` has 64 bits.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use spirl_ir::types::Extent;
use spirl_ir::{Op, OpKind, Type, Value, ValueId, keys};

/// What is known of the values of one body, each with its sign extended.
#[derive(Default)]
pub(super) struct Constants(FxHashMap<ValueId, Option<i64>>);

impl Constants {
    pub(super) fn value_of(&mut self, wanted: Value<'_>) -> Option<i64> {
        // Each value with whether its operands are done.
        let mut pending = vec![(wanted, false)];
        while let Some((value, is_ready)) = pending.pop() {
            let Some(op) = value.defining_op().filter(|op| op.results().len() == 1) else { continue };
            if is_ready {
                self.0.insert(value.id, self.evaluate(op));
            } else if let Entry::Vacant(entry) = self.0.entry(value.id) {
                entry.insert(None);
                pending.push((value, true));
                pending.extend(op.operands().map(|operand| (operand, false)));
            }
        }
        *self.0.get(&wanted.id)?
    }

    fn signed(&self, op: Op<'_>, operand: usize) -> Option<i128> {
        self.0.get(op.uses().get(operand)?)?.map(i128::from)
    }

    fn unsigned(&self, op: Op<'_>, operand: usize) -> Option<i128> {
        Some(self.signed(op, operand)? & ((1 << width(op.operand(operand).ty())?) - 1))
    }

    /// `None` too where the op's result is undefined.
    fn evaluate(&self, op: Op<'_>) -> Option<i64> {
        use OpKind::*;
        let bits = width(op.result().ty())?;
        let (signed, unsigned) = (|operand| self.signed(op, operand), |operand| self.unsigned(op, operand));
        let shift = || unsigned(1).filter(|&count| count < bits.into());
        let exact = match op.kind() {
            ArithConstant | IndexConstant | IndexBoolConstant | LlvmConstant | Constant => {
                op.attr(keys::VALUE)?.as_int()?.into()
            }
            ArithIndexCast | ArithExtSI | ArithTruncI | IndexCastS => signed(0)?,
            ArithIndexCastUI | ArithExtUI | IndexCastU => unsigned(0)?,
            ConversionCast if op.uses().len() == 1 => signed(0).filter(|value| (0..1 << (bits - 1)).contains(value))?,
            ArithAddI | IndexAdd => signed(0)? + signed(1)?,
            ArithSubI | IndexSub => signed(0)? - signed(1)?,
            ArithMulI | IndexMul => signed(0)? * signed(1)?,
            ArithDivSI | IndexDivS => signed(0)?.checked_div(signed(1)?)?,
            ArithDivUI | IndexDivU => unsigned(0)?.checked_div(unsigned(1)?)?,
            ArithRemSI | IndexRemS => signed(0)?.checked_rem(signed(1)?)?,
            ArithRemUI | IndexRemU => unsigned(0)?.checked_rem(unsigned(1)?)?,
            ArithFloorDivSI | IndexFloorDivS => floor_div(signed(0)?, signed(1)?)?,
            ArithCeilDivSI | IndexCeilDivS => -floor_div(-signed(0)?, signed(1)?)?,
            ArithCeilDivUI | IndexCeilDivU => -floor_div(-unsigned(0)?, unsigned(1)?)?,
            ArithMaxSI | IndexMaxS => signed(0)?.max(signed(1)?),
            ArithMinSI | IndexMinS => signed(0)?.min(signed(1)?),
            ArithMaxUI | IndexMaxU => unsigned(0)?.max(unsigned(1)?),
            ArithMinUI | IndexMinU => unsigned(0)?.min(unsigned(1)?),
            ArithAndI | IndexAnd => signed(0)? & signed(1)?,
            ArithOrI | IndexOr => signed(0)? | signed(1)?,
            ArithXOrI | IndexXOr => signed(0)? ^ signed(1)?,
            ArithShLI | IndexShl => signed(0)? << shift()?,
            ArithShRSI | IndexShrS => signed(0)? >> shift()?,
            ArithShRUI | IndexShrU => unsigned(0)? >> shift()?,
            ArithCmpI => self.compare(op, op.word(keys::PREDICATE)?)?.into(),
            IndexCmp => self.compare(op, op.word(keys::PRED)?)?.into(),
            ArithSelect => signed(if signed(0)? == 0 { 2 } else { 1 })?,
            MemRefDim => {
                let axis = usize::try_from(signed(1)?).ok()?;
                let Extent::Fixed(size) = *op.operand(0).ty().as_shaped()?.shape.as_ref()?.get(axis)? else {
                    return None;
                };
                size.into()
            }
            _ => return None,
        };
        Some((exact as i64) << (64 - bits) >> (64 - bits))
    }

    fn compare(&self, op: Op<'_>, predicate: &str) -> Option<bool> {
        let read = if predicate.starts_with('u') { Constants::unsigned } else { Constants::signed };
        let (lhs, rhs) = (read(self, op, 0)?, read(self, op, 1)?);
        match predicate {
            "eq" => Some(lhs == rhs),
            "ne" => Some(lhs != rhs),
            "slt" | "ult" => Some(lhs < rhs),
            "sle" | "ule" => Some(lhs <= rhs),
            "sgt" | "ugt" => Some(lhs > rhs),
            "sge" | "uge" => Some(lhs >= rhs),
            _ => None,
        }
    }
}

fn width(ty: &Type) -> Option<u32> {
    match ty {
        Type::Index => Some(64),
        _ => Some(ty.as_int()?.width).filter(|width| (1..=64).contains(width)),
    }
}

fn floor_div(lhs: i128, rhs: i128) -> Option<i128> {
    (lhs * rhs.signum()).checked_div_euclid(rhs.abs())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::verified;

    /// The value of the last op.
    fn value(ops: &str) -> Option<i64> {
        let text = format!(
            "func.func @f(%n: index, %m: memref<?x24xf32>) {{
               %c1 = index.constant 1
               %c3 = arith.constant 3 : index
               %c8 = arith.constant 8 : index
               %minus = arith.constant -56 : i8
               {ops}
               return
             }}"
        );
        let analysis = verified(&text);
        let function = analysis.file().parts[0].body.inners().next().unwrap().body.root();
        Constants::default().value_of(function.children().nth_back(1).unwrap().result())
    }

    #[test]
    fn arithmetic_and_casts_of_constants_are_constants() {
        for (ops, expected) in [
            ("%0 = arith.muli %c3, %c8 : index", Some(24)),
            ("%0 = index.ceildivu %c8, %c3", Some(3)),
            ("%0 = index.sub %c1, %c8\n%1 = arith.floordivsi %0, %c3 : index", Some(-3)),
            ("%0 = arith.shli %c1, %c3 : index", Some(8)),
            ("%0 = arith.index_cast %minus : i8 to index", Some(-56)),
            ("%0 = arith.index_castui %minus : i8 to index", Some(200)),
            ("%0 = arith.muli %minus, %minus : i8", Some(64)),
            ("%0 = arith.cmpi ult, %c3, %c8 : index\n%1 = arith.select %0, %c3, %n : index", Some(3)),
            ("%0 = memref.dim %m, %c1 : memref<?x24xf32>", Some(24)),
            (
                "%0 = llvm.mlir.constant(4 : index) : i64\n%1 = builtin.unrealized_conversion_cast %0 : i64 to index",
                Some(4),
            ),
            ("%0 = index.sub %c1, %c1\n%1 = memref.dim %m, %0 : memref<?x24xf32>", None),
            ("%0 = index.sub %c1, %c1\n%1 = index.divs %c8, %0", None),
            ("%0 = index.mul %c8, %c8\n%1 = index.shl %c1, %0", None),
            ("%0 = arith.addi %n, %c1 : index", None),
        ] {
            assert_eq!(value(ops), expected, "{ops}");
        }
    }

    #[test]
    fn a_long_chain_is_walked_once() {
        let chain: String = (0..20_000).map(|n| format!("%v{} = index.maxs %v{n}, %v{n}\n", n + 1)).collect();
        assert_eq!(value(&format!("%v0 = index.constant 5\n{chain}")), Some(5));
    }
}
