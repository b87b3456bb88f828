//! Checks each use of a value against its definition: that it comes first, and has the type given.

use spirl_ir::{Block, BlockId, Body, Code, Detail, Diagnostic, Dominance, Op, OpKind, Origin, Place, RegionId, Value};

use crate::context::Check;

const TYPE_MISMATCH: Code = Code::new(
    "type-mismatch",
    "The op gives one type for an operand, and the value has another. MLIR converts nothing by itself: change \
     the type that is written, or convert the value first.",
);

const USE_BEFORE_DEFINITION: Code = Code::new(
    "use-before-definition",
    "Some path through the function reaches this use without passing the value's definition. To join values from \
     several paths, pass them as arguments of the block where the paths meet.",
);

pub(crate) const CODES: &[Code] = &[TYPE_MISMATCH, USE_BEFORE_DEFINITION];

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Ahead,
    Sound,
    /// Its op has a mistake, which may be the type of this result.
    Suspect,
}

/// The progress of a walk through one body.
pub(crate) struct Uses {
    dominance: Dominance,
    results: Vec<State>,
    /// The block being visited in each region around the current op, outermost first.
    open: Vec<(RegionId, BlockId)>,
}

/// How many blocks were open outside one.
pub(crate) struct Outer(usize);

impl Uses {
    pub(crate) fn new(body: &Body) -> Uses {
        Uses { dominance: Dominance::of(body), results: vec![State::Ahead; body.value_bound()], open: Vec::new() }
    }

    pub(crate) fn enter(&mut self, block: Block<'_>) -> Outer {
        self.open.push((block.region().id, block.id));
        Outer(self.open.len() - 1)
    }

    pub(crate) fn leave(&mut self, outer: Outer) {
        self.open.truncate(outer.0);
    }

    #[inline]
    pub(crate) fn define_results(&mut self, op: Op<'_>, is_sound: bool) {
        let state = if is_sound { State::Sound } else { State::Suspect };
        for result in op.results() {
            self.results[result.id.index()] = state;
        }
    }

    #[inline]
    pub(crate) fn check_dominance(&self, op: Op<'_>) -> Check {
        let is_late = |&n: &usize| !self.is_available(op.operand(n));
        let Some(n) = (0..op.uses().len()).find(is_late) else { return Ok(()) };
        if op.block().is_some_and(|block| !self.dominance.is_reachable(block.id)) {
            return Ok(());
        }
        let value = op.operand(n);
        let message = match value.defining_op().and_then(Op::block) {
            block if block.is_some_and(|block| self.open.iter().any(|&(_, open)| open == block.id)) => {
                format!("`%{}` is used before it is defined", value.name())
            }
            _ => format!("`%{}` is not defined on every path that leads here", value.name()),
        };
        let error = Diagnostic::error(USE_BEFORE_DEFINITION, op.range_of(Place::Operand(n as u32)), message);
        Err(Box::new(error.with_related(value.range(), "defined here")))
    }

    #[inline]
    fn is_available(&self, value: Value<'_>) -> bool {
        let (block, is_passed) = match value.origin() {
            Origin::Result(op) => (value.body.op(op).block(), self.results[value.id.index()] != State::Ahead),
            Origin::Argument(block) => (Some(value.body.block(block)), true),
            Origin::Header(_) | Origin::Undefined => return true,
        };
        let Some(block) = block else { return true };
        let region = block.region();
        match self.open.iter().rev().find(|(open, _)| *open == region.id) {
            Some(&(_, here)) if here == block.id => is_passed || has_no_order(block),
            Some(&(_, here)) => self.dominance.dominates(block.id, here),
            None => false,
        }
    }

    #[inline]
    pub(crate) fn check_types(&self, op: Op<'_>) -> Check {
        for n in 0..op.uses().len() {
            let Some(written) = op.disputed_type(n) else { continue };
            let value = op.operand(n);
            if self.results[value.id.index()] == State::Suspect {
                continue;
            }
            let name = value.name();
            let actual = value.ty();
            let n = n as u32;
            let classes = actual.as_pointer().zip(written.as_pointer()).zip(op.find_range(Place::OperandClass(n)));
            let (range, message) = match classes {
                Some(((actual, written), range)) if actual.class != written.class => {
                    (range, format!("`%{name}` points into `{}` storage, not `{}`", actual.class, written.class))
                }
                Some(((actual, written), _)) => (
                    op.range_of(Place::Operand(n)),
                    format!("`%{name}` points to `{}`, not to `{}`", actual.pointee, written.pointee),
                ),
                None => (op.range_of(Place::Operand(n)), format!("`%{name}` has type `{actual}`, not `{written}`")),
            };
            // A load writes only what its pointer points to.
            let (place, wanted) = match actual.as_pointer().filter(|_| op.kind() == OpKind::Load) {
                Some(pointer) => (Place::ResultType(0), pointer.pointee.clone()),
                None => (Place::OperandType(n), actual.clone()),
            };
            let mut error = Diagnostic::error(TYPE_MISMATCH, range, message)
                .with_related(value.range(), "defined here")
                .with_detail(Detail::WrongType { place, wanted, is_certain: false });
            if let Some(range) = op.find_range(Place::OperandType(n)).filter(|_| classes.is_none()) {
                error = error.with_related(range, "the op gives its type here");
            }
            if let Some(((actual, written), range)) =
                classes.filter(|((actual, written), _)| actual.class != written.class)
            {
                let fix =
                    spirl_ir::Fix::replacing(range, format!("\"{}\"", actual.class), actual.pointee == written.pointee);
                error = error.with_fix(fix);
            }
            return Err(Box::new(error));
        }
        Ok(())
    }
}

/// Whether a block is, or may be, a graph in which ops use each other in any order.
fn has_no_order(block: Block<'_>) -> bool {
    let region = block.region();
    region.blocks().len() == 1
        && matches!(region.op().kind(), OpKind::BuiltinModule | OpKind::GpuModule | OpKind::Opaque)
}

#[cfg(test)]
mod tests {
    use crate::tests::{check, check_body};

    #[test]
    fn an_operand_must_have_the_type_written() {
        check_body(
            "%i: i32, %p: !spirv.ptr<f32, Function>",
            r#"
%0 = spirv.FAdd %i, %i : f32
//              ^^ type-mismatch: `%i` has type `i32`, not `f32`
%1 = spirv.Load "Private" %p : f32
//              ^^^^^^^^^ type-mismatch: `%p` points into `Function` storage, not `Private`
spirv.Store "Function" %p, %i : i32
//                     ^^ type-mismatch: `%p` points to `f32`, not to `i32`"#,
        );
    }

    #[test]
    fn a_wrong_result_type_is_reported_once() {
        check_body(
            "%i: i32",
            r#"
%0 = spirv.IAdd %i, %i : f32
//              ^^ type-mismatch: not `f32`
%1 = spirv.IMul %0, %0 : i32
%2 = spirv.ISub %1, %0 : i32"#,
        );
    }

    #[test]
    fn a_definition_comes_before_its_uses() {
        check_body(
            "",
            r#"
%0 = spirv.IAdd %1, %1 : i32
//              ^^ use-before-definition: `%1` is used before it is defined
%1 = spirv.Constant 1 : i32"#,
        );
    }

    #[test]
    fn a_definition_lies_on_every_path() {
        check(
            r#"
spirv.func @f(%c: i1) -> i32 "None" {
  spirv.BranchConditional %c, ^one, ^join
^join:
  spirv.ReturnValue %x : i32
//                  ^^ use-before-definition: `%x` is not defined on every path
^one:
  %x = spirv.Constant 1 : i32
  spirv.Branch ^join
}"#,
        );
    }

    #[test]
    fn a_later_block_may_dominate_and_dead_blocks_are_not_checked() {
        check(
            r#"
spirv.func @f() -> i32 "None" {
  spirv.Branch ^first
^second:
  spirv.ReturnValue %x : i32
^dead:
  %y = spirv.IAdd %y, %x : i32
  spirv.ReturnValue %y : i32
^first:
  %x = spirv.Constant 1 : i32
  spirv.Branch ^second
}"#,
        );
    }
}
