//! Loads, stores and copies, which are written once for each buffer that they may reach.

use spirl_ir::memrefs::Mixed;
use spirl_ir::types::MemRefType;
use spirl_ir::{Attrs, NewOp, OpKind, Type, ValueId};

use super::parts::{View, quotient, sum};
use super::storage::bytes_of;
use super::{Views, has_fixed_sizes};
use crate::rewrite::{Replacement, Rewriter, Rewritten, TypeRule, Values};

/// One buffer, as a view shows it.
pub(super) struct Window {
    /// A cast of the buffer. If an element takes several stored ones, a last dimension counts those.
    pub(super) memref: ValueId,
    pub(super) stored: Type,
    pub(super) pieces: i64,
}

impl Views<'_> {
    pub(super) fn load(&self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        if self.is_plain(rw.source().operand(0)) {
            return Ok(Replacement::Keep);
        }
        let (operands, hints, element) = (rw.operands(), rw.source().attrs().clone(), rw.result_type(0));
        self.for_each_buffer(rw, operands[0], &mut |rw, window| {
            Ok(Values::from_slice(&[window.load(rw, &operands[1..], &element, &hints)]))
        })
    }

    pub(super) fn store(&self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        if self.is_plain(rw.source().operand(1)) {
            return Ok(Replacement::Keep);
        }
        let (operands, hints) = (rw.operands(), rw.source().attrs().clone());
        self.for_each_buffer(rw, operands[1], &mut |rw, window| {
            window.store(rw, operands[0], &operands[2..], &hints);
            Ok(Values::new())
        })
    }

    pub(super) fn copy(&self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        if rw.source().operands().all(|memref| self.is_plain(memref)) && rw.source().operands().any(has_fixed_sizes) {
            return Ok(Replacement::Keep);
        }
        let (source, target, no_hints) = (rw.operand(0), rw.operand(1), Attrs::default());
        let element = rw.type_of(source).as_shaped().expect("it is a memref").element.clone();
        let (mut from, mut to) = (self.view(rw, source)?, self.view(rw, target)?);
        if from.geometry.sizes.len() != to.geometry.sizes.len() {
            return Err("its memrefs differ in their rank".to_owned());
        }
        // A binding's length is the last resort: it may be longer than the memref, or tell nothing.
        let is_length =
            |size: ValueId| rw.emit.body.value(size).defining_op().is_some_and(|op| op.kind() == OpKind::MemRefDim);
        let surer = |(from, to): (Mixed, Mixed)| match from {
            Mixed::Given(size) if to.known().is_some() || is_length(size) => to,
            _ => from,
        };
        let sizes: Vec<Mixed> = from.geometry.sizes.into_iter().zip(to.geometry.sizes).map(surer).collect();
        (from.geometry.sizes, to.geometry.sizes) = (sizes.clone(), sizes.clone());
        self.branch(rw, source, &from, &[], &mut |rw, from| {
            self.branch(rw, target, &to, &[], &mut |rw, to| {
                if from.stored == to.stored {
                    rw.emit.op(NewOp::new(OpKind::MemRefCopy).operands([from.memref, to.memref]));
                    return Ok(Values::new());
                }
                for_each_index(rw, &sizes, &mut Vec::new(), &mut |rw, indices| {
                    let value = from.load(rw, indices, &element, &no_hints);
                    to.store(rw, value, indices, &no_hints);
                })?;
                Ok(Values::new())
            })
        })?;
        Ok(Replacement::erased())
    }

    /// Any other op that takes a memref, such as the load of a matrix.
    pub(super) fn pass_on(&self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let op = rw.source();
        let memrefs: Vec<_> =
            op.operands().enumerate().filter(|(_, operand)| self.memory.splits(operand.ty())).collect();
        let [(position, memref)] = memrefs[..] else { return Ok(Replacement::Keep) };
        let is_access = op.callee().is_none() && op.opaque().is_none() && op.regions().len() == 0;
        if self.is_plain(memref) || !is_access || op.results().any(|result| result.ty().as_memref().is_some()) {
            return Ok(Replacement::Keep);
        }
        let (memref, element) = (memref.id, memref.ty().as_shaped().expect("it is a memref").element.clone());
        let (new, is_address) = (NewOp::like(op), op.kind() == OpKind::MemRefAddress);
        if is_address {
            return self.address(rw, memref);
        }
        self.for_each_buffer(rw, memref, &mut |rw, window| {
            if window.stored != element {
                return Err(format!("other ops need its memory to hold `{}`, and it needs `{element}`", window.stored));
            }
            let op = rw.emit.op(new.clone());
            rw.emit.body.uses_mut(op)[position] = window.memref;
            Ok(rw.results_of(op))
        })
    }

    /// `memref.extract_aligned_pointer_as_index`
    fn address(&self, rw: &mut Rewriter<'_>, memref: ValueId) -> Rewritten<Replacement> {
        let view = self.view(rw, memref)?;
        let (chosen, mut address) = (rw.unmixed(view.buffer), None);
        for number in self.memory.flow.choices(memref)? {
            let buffer = self.memory.flow.buffers[number].value;
            let own = rw.settled(|rw| rw.emit.cast(OpKind::MemRefAddress, buffer, &Type::Index, "address"));
            let number = rw.index(number as i64);
            let is_chosen = rw.compare("eq", chosen, number);
            address = Some(address.map_or(own, |other| rw.select(is_chosen, own, other)));
        }
        let origin = rw.unmixed(view.origin);
        Ok(Replacement::value(rw.add(address.expect("there is a choice"), origin)))
    }

    /// Replaces the op by what `access` makes of the buffer that `memref` shows.
    pub(super) fn for_each_buffer(
        &self,
        rw: &mut Rewriter<'_>,
        memref: ValueId,
        access: &mut Access<'_>,
    ) -> Rewritten<Replacement> {
        let results = rw.source().result_types();
        let view = self.view(rw, memref)?;
        self.branch(rw, memref, &view, &results, access).map(Replacement::values)
    }

    fn branch(
        &self,
        rw: &mut Rewriter<'_>,
        memref: ValueId,
        view: &View,
        results: &[Type],
        access: &mut Access<'_>,
    ) -> Rewritten<Values> {
        let choices = match view.buffer {
            Mixed::Known(number) => vec![number as usize],
            Mixed::Given(_) => self.memory.flow.choices(memref)?,
        };
        let element = rw.type_of(memref).as_shaped().expect("it is a memref").element.clone();
        let chosen = rw.unmixed(view.buffer);
        choose(rw, chosen, &choices, results, &mut |rw, number| {
            let window = self.window(rw, number, view, &element)?;
            access(rw, &window)
        })
    }

    fn window(&self, rw: &mut Rewriter<'_>, number: usize, view: &View, element: &Type) -> Rewritten<Window> {
        let (buffer, stored) = (self.memory.flow.buffers[number].value, self.memory.element(rw, number));
        let mut geometry = view.geometry.clone();
        let mut pieces = 1;
        if stored != *element || view.origin != Mixed::Known(0) {
            let is_number = stored == *element || element.width().is_some() && stored.as_int().is_some();
            let sizes = bytes_of(element, rw.cx).zip(bytes_of(&stored, rw.cx)).filter(|_| is_number);
            let (whole, piece) =
                sizes.ok_or_else(|| format!("spirl cannot keep `{element}` in memory of `{stored}`"))?;
            if view.origin.known().is_some_and(|origin| origin % piece != 0) {
                return Err(format!("its view starts at a byte that is no multiple of {piece}"));
            }
            pieces = whole / piece;
            let origin = quotient(rw, view.origin, Mixed::Known(piece));
            geometry.offset = sum(rw, &[&[origin], &[geometry.offset, Mixed::Known(pieces)]]);
        }
        if pieces > 1 {
            for stride in &mut geometry.strides {
                *stride = sum(rw, &[&[*stride, Mixed::Known(pieces)]]);
            }
            geometry.sizes.push(Mixed::Known(pieces));
            geometry.strides.push(Mixed::Known(1));
        }
        let mut like = MemRefType::clone(rw.type_of(buffer).as_memref().expect("it is a memref"));
        like.shaped.element = stored.clone();
        let memref = rw.emit.value(geometry.cast(buffer, geometry.ty(&like)).named("view"));
        Ok(Window { memref, stored, pieces })
    }
}

type Access<'a> = dyn FnMut(&mut Rewriter<'_>, &Window) -> Rewritten<Values> + 'a;

/// Branches to what `arm` makes of the one among `numbers` that is `chosen`.
fn choose(
    rw: &mut Rewriter<'_>,
    chosen: ValueId,
    numbers: &[usize],
    results: &[Type],
    arm: &mut dyn FnMut(&mut Rewriter<'_>, usize) -> Rewritten<Values>,
) -> Rewritten<Values> {
    let [first, others @ ..] = numbers else { unreachable!("a memref shows some buffer") };
    if others.is_empty() {
        return arm(rw, *first);
    }
    let number = rw.index(*first as i64);
    let is_first = rw.compare("eq", chosen, number);
    let op = rw.emit.op(NewOp::new(OpKind::ScfIf).operands([is_first]).results(results.iter().cloned()));
    let [then, otherwise] = [(); 2].map(|()| rw.add_block(op, &[]).0);
    rw.fill_and_yield(then, |rw| arm(rw, *first))?;
    rw.fill_and_yield(otherwise, |rw| choose(rw, chosen, others, results, arm))?;
    Ok(rw.results_of(op))
}

/// A ranked memref may have any number of dimensions, and each takes a level of nesting.
const MOST_LOOPS: usize = 32;

/// Loops over the elements of a memref. `outer` holds the indices so far.
pub(super) fn for_each_index(
    rw: &mut Rewriter<'_>,
    sizes: &[Mixed],
    outer: &mut Vec<ValueId>,
    visit: &mut dyn FnMut(&mut Rewriter<'_>, &[ValueId]),
) -> Rewritten<()> {
    if sizes.len() > MOST_LOOPS {
        return Err(format!("its memref has more than {MOST_LOOPS} dimensions"));
    }
    let Some(&size) = sizes.get(outer.len()) else {
        visit(rw, outer);
        return Ok(());
    };
    let bounds = [rw.index(0), rw.unmixed(size), rw.index(1)];
    rw.for_loop(bounds, &[], |rw, index, _| {
        outer.push(index);
        for_each_index(rw, sizes, outer, visit)?;
        outer.pop();
        Ok(Values::new())
    })?;
    Ok(())
}

/// Of an element's pieces, the first holds its lowest bits, as on every device that runs SPIR-V.
impl Window {
    fn load(&self, rw: &mut Rewriter<'_>, indices: &[ValueId], element: &Type, hints: &Attrs) -> ValueId {
        let load = NewOp::new(OpKind::MemRefLoad).operands([self.memref]).operands(indices.iter().copied());
        if self.pieces == 1 {
            let stored = rw.emit.value(load.attrs(hints).result(self.stored.clone()));
            return rw.cast(OpKind::ArithBitcast, stored, element);
        }
        let (bits, width) = self.widths();
        let mut whole = rw.zero(&bits);
        for position in 0..self.pieces {
            let index = rw.index(position);
            let piece = rw.emit.value(load.clone().operands([index]).result(self.stored.clone()));
            let piece = rw.cast(OpKind::ArithExtUI, piece, &bits);
            let piece = rw.arith_with(OpKind::ArithShLI, piece, position * width);
            whole = rw.or(whole, piece);
        }
        rw.cast(OpKind::ArithBitcast, whole, element)
    }

    fn store(&self, rw: &mut Rewriter<'_>, value: ValueId, indices: &[ValueId], hints: &Attrs) {
        let store =
            |value| NewOp::new(OpKind::MemRefStore).operands([value, self.memref]).operands(indices.iter().copied());
        if self.pieces == 1 {
            let stored = rw.cast(OpKind::ArithBitcast, value, &self.stored);
            rw.emit.op(store(stored).attrs(hints));
            return;
        }
        let (bits, width) = self.widths();
        let whole = rw.cast(OpKind::ArithBitcast, value, &bits);
        for position in 0..self.pieces {
            let piece = rw.arith_with(OpKind::ArithShRUI, whole, position * width);
            let (piece, index) = (rw.cast(OpKind::ArithTruncI, piece, &self.stored), rw.index(position));
            rw.emit.op(store(piece).operands([index]));
        }
    }

    /// The integer that holds all pieces, and the bits of one.
    fn widths(&self) -> (Type, i64) {
        let width = self.stored.width().expect("pieces are integers");
        (Type::int(width * self.pieces as u32), width.into())
    }
}
