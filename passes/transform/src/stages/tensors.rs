//! A constant tensor becomes a constant `memref.global`, and `tensor.extract` a load from it.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};
use spirl_ir::types::{Interned, MemRefType};
use spirl_ir::{Attr, Body, NewOp, Op, OpKind, Type, ValueId, keys};
use spirl_syntax::TextRange;

use crate::builder::splat;
use crate::context::Context;
use crate::convert::source_constant;
use crate::pass::Attempt;
use crate::rewrite::{Patterns, Replacement, Rewriter, Rewritten, TypeRule, Values, rewrite_all};
use crate::symbols::{SymbolTable, each_reference};

pub(crate) fn lower(module: &mut Body, cx: &mut Context<'_>) -> Attempt {
    let mut tables = ConstantTables {
        symbols: SymbolTable::of(module.root()),
        names: FxHashMap::default(),
        all: Vec::new(),
        count: 0,
    };
    rewrite_all(module, cx, &mut tables, Some(&InMemory))?;
    tables.declare(module, cx);
    Ok(())
}

struct InMemory;

impl TypeRule for InMemory {
    fn splits(&self, ty: &Type) -> bool {
        matches!(ty, Type::Tensor(_))
    }

    fn parts(&self, ty: &Type) -> Rewritten<Vec<Type>> {
        Ok(vec![memref_for(ty)?])
    }

    fn split(&self, _: &mut Rewriter<'_>, _: ValueId) -> Rewritten<Values> {
        Err("a kernel can only read a tensor that is a constant; pass any other as a memref".to_owned())
    }

    fn join(&self, _: &mut Rewriter<'_>, _: &[ValueId], _: &Type) -> Rewritten<ValueId> {
        Err("a kernel can do nothing with a tensor but `tensor.extract`; bufferize it first".to_owned())
    }
}

fn memref_for(tensor: &Type) -> Rewritten<Type> {
    let shaped = tensor.as_shaped().filter(|shaped| shaped.fixed_shape().is_some());
    let shaped = shaped.ok_or("a tensor in a kernel is a constant, and so has a fixed size")?.clone();
    Ok(Type::MemRef(Interned::new(MemRefType { shaped, layout: None, memory_space: None })))
}

/// The globals to add, one for each value.
struct ConstantTables {
    symbols: SymbolTable,
    names: FxHashMap<Attr, SmolStr>,
    all: Vec<(SmolStr, NewOp, TextRange)>,
    /// How many names were tried.
    count: usize,
}

impl Patterns for ConstantTables {
    fn matches(&self, op: Op<'_>) -> bool {
        match op.kind() {
            OpKind::TensorExtract => true,
            OpKind::ArithConstant | OpKind::ArithSelect | OpKind::UbPoison => InMemory.splits(op.result().ty()),
            _ => false,
        }
    }

    fn rewrite(&mut self, rw: &mut Rewriter<'_>) -> Rewritten<Replacement> {
        let operands = rw.operands();
        let result = match rw.source().kind() {
            OpKind::TensorExtract => match known_element(rw.source()) {
                Some(element) => rw.constant(element),
                None => {
                    let table = rw.parts(operands[0])?[0];
                    rw.load(table, &operands[1..])
                }
            },
            OpKind::ArithSelect if rw.type_of(operands[0]) == Type::BOOL => {
                let (then, otherwise) = (rw.parts(operands[1])?[0], rw.parts(operands[2])?[0]);
                rw.select(operands[0], then, otherwise)
            }
            OpKind::ArithSelect => {
                return Err("it chooses among the elements of tensors; bufferize it first".to_owned());
            }
            OpKind::UbPoison => self.table(rw, splat(0, &rw.result_type(0)))?,
            _ => {
                let value = rw.source().attr(keys::VALUE).cloned().ok_or("it has no value")?;
                self.table(rw, value)?
            }
        };
        Ok(Replacement::parts([result]))
    }
}

/// What a `tensor.extract` gives, if its tensor is one number throughout or its indices are constants.
pub(crate) fn known_element(extract: Op<'_>) -> Option<Attr> {
    let constant = extract.operand(0).defining_op().filter(|op| op.kind() == OpKind::ArithConstant)?;
    let Attr::Dense(elements) = constant.attr(keys::VALUE)? else { return None };
    let mut position = 0;
    if elements.bits.len() != 1 {
        for (index, extent) in extract.operands().skip(1).zip(elements.ty.as_shaped()?.fixed_shape()?) {
            position =
                position * extent + u64::try_from(source_constant(index)?).ok().filter(|&index| index < extent)?;
        }
    }
    Some(splat(*elements.bits.get(position as usize)?, elements.ty.scalar()))
}

impl ConstantTables {
    fn table(&mut self, rw: &mut Rewriter<'_>, value: Attr) -> Rewritten<ValueId> {
        let ty = memref_for(&rw.result_type(0))?;
        if !self.names.contains_key(&value) {
            let name = self.fresh_name();
            let global = NewOp::new(OpKind::MemRefGlobal)
                .attr(keys::SYM_NAME, Attr::String(name.clone()))
                .attr(keys::SYM_VISIBILITY, Attr::String("private".into()))
                .attr(keys::TYPE, Attr::Type(ty.clone()))
                .attr(keys::CONSTANT, Attr::Unit)
                .attr(keys::INITIAL_VALUE, value.clone());
            self.all.push((name.clone(), global, rw.cx.in_file(rw.source())));
            self.names.insert(value.clone(), name);
        }
        let name = Attr::Symbol(self.names[&value].clone());
        Ok(rw.emit.value(NewOp::new(OpKind::MemRefGetGlobal).attr(keys::NAME, name).result(ty).named("table")))
    }

    fn fresh_name(&mut self) -> SmolStr {
        loop {
            let name = format_smolstr!("__constant__{}", self.count);
            self.count += 1;
            if self.symbols.get(&name).is_none() {
                return name;
            }
        }
    }

    /// Leaves out those whose elements were all known.
    fn declare(self, module: &mut Body, cx: &Context<'_>) {
        let entry = module.root().entry_block().filter(|_| !self.all.is_empty());
        let Some(block) = entry.map(|entry| entry.id) else { return };
        let mut used = FxHashSet::default();
        for op in module.root().children() {
            each_reference(op, &mut |name| _ = used.insert(SmolStr::new(name)));
        }
        let start = cx.in_file(module.root()).start() - module.root().range().start();
        let others = module.take_ops(block);
        for (_, global, cause) in self.all.into_iter().filter(|(name, ..)| used.contains(name)) {
            let global = module.create(global, cause - start);
            module.append_ops(block, [global]);
        }
        module.append_ops(block, others);
    }
}
