//! What the attributes of the ops of `affine` and `scf` say of their operands.
//!
//! Each answer is `None` if the two do not fit together, which the verifier reports.

use crate::affine::{AffineExpr, AffineMap, Constraint};
use crate::memrefs::Mixed;
use crate::ops::{DYNAMIC, Role};
use crate::{Attr, Op, OpKind, Region, ValueId, keys};

/// The values of the dimensions and the symbols of a map or a set.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub dimensions: &'a [ValueId],
    pub symbols: &'a [ValueId],
    /// Where the dimensions start in [`Op::uses`]. The symbols follow them.
    pub first_use: usize,
}

/// Expressions with the values to put into them.
#[derive(Clone, Copy)]
pub struct Application<'a> {
    pub exprs: &'a [AffineExpr],
    pub inputs: Inputs<'a>,
}

/// A counter runs from the greatest of `lower` to below the least of `upper`.
pub struct AffineRange<'a> {
    pub lower: Application<'a>,
    pub upper: Application<'a>,
    pub step: i64,
}

impl<'a> Op<'a> {
    /// The `map` of an `affine.apply`, `min`, `max` or access.
    pub fn application(self) -> Option<Application<'a>> {
        self.applied(keys::MAP, "inputs")
    }

    /// The set of an `affine.if`.
    pub fn constraints(self) -> Option<(&'a [Constraint], Inputs<'a>)> {
        let Attr::IntegerSet(set) = self.attr(keys::CONDITION)? else { return None };
        let inputs = self.inputs(0, set.dimensions, set.symbols)?;
        (inputs.count() == self.uses().len()).then_some((&set.constraints, inputs))
    }

    /// That of an `affine.for`.
    pub fn affine_range(self) -> Option<AffineRange<'a>> {
        Some(AffineRange {
            lower: self.applied(keys::LOWER_BOUND_MAP, "lower")?,
            upper: self.applied(keys::UPPER_BOUND_MAP, "upper")?,
            step: self.attr(keys::STEP)?.as_int()?,
        })
    }

    /// Those of an `affine.parallel`, one for each counter.
    pub fn affine_ranges(self) -> Option<Vec<AffineRange<'a>>> {
        let steps = self.attr(keys::STEPS)?.as_array()?;
        let lower = self.applied_from(self.map(keys::LOWER_BOUNDS_MAP)?, 0)?;
        let upper = self.applied_from(self.map(keys::UPPER_BOUNDS_MAP)?, lower.inputs.count())?;
        if lower.inputs.count() + upper.inputs.count() != self.uses().len() {
            return None;
        }
        let lower = lower.grouped(self.attr(keys::LOWER_BOUNDS_GROUPS)?, steps.len())?;
        let upper = upper.grouped(self.attr(keys::UPPER_BOUNDS_GROUPS)?, steps.len())?;
        let ranges = lower.into_iter().zip(upper).zip(steps);
        ranges.map(|((lower, upper), step)| Some(AffineRange { lower, upper, step: step.as_int()? })).collect()
    }

    /// How an `affine.parallel` reduces each result, such as `addf`.
    pub fn reduction_kinds(self) -> Option<Vec<&'static str>> {
        let word = |kind: &Attr| crate::atomic_kinds::keyword_in(kind.as_int()?, crate::Release::DEFAULT);
        self.attr(keys::REDUCTIONS)?.as_array()?.iter().map(word).collect()
    }

    /// That of an `affine.delinearize_index` or an `affine.linearize_index`.
    pub fn basis(self) -> Option<Vec<Mixed>> {
        self.filled(keys::STATIC_BASIS, "basis")
    }

    /// The lower bound, the upper bound and the step for each counter of an `scf.parallel` or an `scf.forall`.
    pub fn parallel_ranges(self) -> Option<Vec<[Mixed; 3]>> {
        let list = |key: &str, slot: &str| match self.kind() {
            OpKind::ScfForall => self.filled(key, slot),
            _ => Some(self.operand_group(slot).iter().map(|&value| Mixed::Given(value)).collect()),
        };
        let lower = list(keys::STATIC_LOWER_BOUND, "lower")?;
        let upper = list(keys::STATIC_UPPER_BOUND, "upper")?;
        let steps = list(keys::STATIC_STEP, "step")?;
        let is_even = lower.len() == upper.len() && lower.len() == steps.len();
        is_even.then(|| (0..lower.len()).map(|n| [lower[n], upper[n], steps[n]]).collect())
    }

    /// The numbers of an `scf.index_switch`. Its first region is the default, and the others are for these.
    pub fn switch_cases(self) -> Option<Vec<i64>> {
        let Attr::DenseArray(cases) = self.attr(keys::CASES)? else { return None };
        (cases.bits.len() + 1 == self.regions().len()).then(|| cases.bits.iter().map(|&case| case as i64).collect())
    }

    fn map(self, key: &str) -> Option<&'a AffineMap> {
        self.attr(key)?.as_affine_map()
    }

    /// A map that takes just the operands of one slot.
    fn applied(self, key: &str, slot: &str) -> Option<Application<'a>> {
        let slot = self.def().signature().with_role(Role::Operand).find(|each| each.name == slot)?;
        let span = self.operand_span(slot);
        self.applied_from(self.map(key)?, span.start).filter(|applied| applied.inputs.count() == span.len())
    }

    fn applied_from(self, map: &'a AffineMap, first_use: usize) -> Option<Application<'a>> {
        Some(Application { exprs: &map.results, inputs: self.inputs(first_use, map.dimensions, map.symbols)? })
    }

    fn inputs(self, first_use: usize, dimensions: u32, symbols: u32) -> Option<Inputs<'a>> {
        let (dimensions, rest) = self.uses().get(first_use..)?.split_at_checked(dimensions as usize)?;
        Some(Inputs { dimensions, symbols: rest.get(..symbols as usize)?, first_use })
    }

    /// A list of numbers whose gaps take just the operands of one slot.
    fn filled(self, key: &str, slot: &str) -> Option<Vec<Mixed>> {
        let Attr::DenseArray(list) = self.attr(key)? else { return None };
        let mut values = self.operand_group(slot).iter();
        let mut all = Vec::new();
        for &each in &list.bits {
            all.push(if each == DYNAMIC { Mixed::Given(*values.next()?) } else { Mixed::Known(each as i64) });
        }
        values.next().is_none().then_some(all)
    }
}

impl Inputs<'_> {
    pub fn count(self) -> usize {
        self.dimensions.len() + self.symbols.len()
    }
}

impl<'a> Application<'a> {
    /// Cuts the expressions into `count` runs, none of them empty, whose lengths are listed.
    fn grouped(self, lengths: &Attr, count: usize) -> Option<Vec<Application<'a>>> {
        let Attr::Dense(lengths) = lengths else { return None };
        if lengths.ty.as_shaped()?.element_count()? != count as u64 {
            return None;
        }
        let mut rest = self.exprs;
        let mut groups = Vec::new();
        // A splat has one length for all.
        for &length in lengths.bits.iter().cycle().take(count) {
            let exprs = rest.split_off(..usize::try_from(length).ok().filter(|&length| length > 0)?)?;
            groups.push(Application { exprs, ..self });
        }
        (rest.is_empty() && groups.len() == count).then_some(groups)
    }
}

impl Region<'_> {
    /// The terminator that the region may leave out when it hands on nothing, in the text and in the IR.
    pub fn implied_terminator(self) -> Option<OpKind> {
        let op = self.op();
        let is_case = op.kind() == OpKind::ScfIndexSwitch && op.regions().next() != Some(self);
        op.kind().implied_terminator().filter(|_| !is_case)
    }
}
