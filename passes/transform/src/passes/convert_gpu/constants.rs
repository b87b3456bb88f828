//! The integers that a host computes from constants alone. There, `index` has 64 bits.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use spirl_ir::types::Extent;
use spirl_ir::{Op, OpKind, Value, ValueId, keys};

use crate::evaluate::{self, width};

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

    fn operand(&self, op: Op<'_>, operand: usize) -> Option<i64> {
        *self.0.get(op.uses().get(operand)?)?
    }

    /// `None` too where the op's result is undefined.
    fn evaluate(&self, op: Op<'_>) -> Option<i64> {
        use OpKind::*;
        let bits = width(op.result().ty())?;
        let operand = |operand| self.operand(op, operand);
        let compare = |key| evaluate::compare(op.word(key)?, operand(0)?, operand(1)?, width(op.operand(0).ty())?);
        let exact = match op.kind() {
            ArithConstant | IndexConstant | IndexBoolConstant | LlvmConstant | Constant => {
                op.attr(keys::VALUE)?.as_int()?.into()
            }
            ArithIndexCast | ArithExtSI | ArithTruncI | IndexCastS => operand(0)?.into(),
            ArithIndexCastUI | ArithExtUI | IndexCastU => evaluate::unsigned(operand(0)?, width(op.operand(0).ty())?),
            ConversionCast if op.uses().len() == 1 => {
                operand(0).map(i128::from).filter(|value| (0..1 << (bits - 1)).contains(value))?
            }
            ArithCmpI => compare(keys::PREDICATE)?.into(),
            IndexCmp => compare(keys::PRED)?.into(),
            ArithSelect => operand(if operand(0)? == 0 { 2 } else { 1 })?.into(),
            AffineApply | AffineMin | AffineMax => {
                let map = op.application()?;
                let known =
                    |values: &[ValueId]| values.iter().map(|value| *self.0.get(value)?).collect::<Option<Vec<_>>>();
                let (dimensions, symbols) = (known(map.inputs.dimensions)?, known(map.inputs.symbols)?);
                let results: Vec<i64> =
                    map.exprs.iter().map(|expr| expr.evaluate(&dimensions, &symbols)).collect::<Option<_>>()?;
                (if op.kind() == AffineMax { results.into_iter().max() } else { results.into_iter().min() })?.into()
            }
            MemRefDim => {
                let axis = usize::try_from(operand(1)?).ok()?;
                let Extent::Fixed(size) = *op.operand(0).ty().as_shaped()?.shape.as_ref()?.get(axis)? else {
                    return None;
                };
                size.into()
            }
            kind => evaluate::binary(kind, operand(0)?, operand(1)?, bits)?.into(),
        };
        Some(evaluate::wrapped(exact, bits))
    }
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
            ("%0 = affine.min affine_map<(a)[b] -> (a ceildiv b, 4)>(%c8)[%c3]", Some(3)),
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
