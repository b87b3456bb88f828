//! The global variables that the functions of one module come to need.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};
use spirl_ir::enums::StorageClass;
use spirl_ir::{Attr, Body, NewOp, Op, OpKind, Place, Type, keys};
use spirl_syntax::TextRange;

pub(super) struct Globals {
    taken: FxHashSet<SmolStr>,
    /// The name and the type of the variable for each built-in.
    built_ins: FxHashMap<SmolStr, (SmolStr, Type)>,
    /// How many variables the module has, the new ones included.
    count: usize,
    /// How many of the new ones are strings.
    strings: usize,
    new: Vec<(SmolStr, NewOp)>,
}

impl Globals {
    pub(super) fn of(module: Op<'_>) -> Globals {
        let variables = module.children().filter(|op| op.kind() == OpKind::GlobalVariable);
        let built_in = |op: Op<'_>| {
            let variable = (op.symbol_name()?.clone(), op.attr(keys::TYPE)?.as_type()?.clone());
            Some((op.attr(keys::BUILT_IN)?.as_string()?.clone(), variable))
        };
        Globals {
            taken: module.children().filter_map(Op::symbol_name).cloned().collect(),
            built_ins: variables.clone().filter_map(built_in).collect(),
            count: variables.count(),
            strings: 0,
            new: Vec::new(),
        }
    }

    /// The module's variable for a built-in, or else a new one of type `ty`.
    pub(super) fn built_in(&mut self, built_in: &str, ty: Type) -> (SmolStr, Type) {
        if !self.built_ins.contains_key(built_in) {
            let variable = NewOp::new(OpKind::GlobalVariable).attr(keys::BUILT_IN, Attr::String(built_in.into()));
            let name = self.add(variable, format_smolstr!("__builtin__{built_in}__"), &ty);
            self.built_ins.insert(built_in.into(), (name, ty));
        }
        self.built_ins[built_in].clone()
    }

    /// A new variable, named by `stem` and a number.
    pub(super) fn numbered(&mut self, stem: &str, ty: &Type) -> SmolStr {
        self.add(NewOp::new(OpKind::GlobalVariable), format_smolstr!("{stem}{}", self.count), ty)
    }

    /// A new variable that holds `text` and a zero, and its type. In MLIR only specialization constants can fill it.
    pub(super) fn c_string(&mut self, stem: &str, text: &str) -> (SmolStr, Type) {
        let stem = format_smolstr!("{stem}{}", self.strings);
        self.strings += 1;
        let bytes: Vec<u8> = text.bytes().chain([0]).collect();
        let names: Vec<SmolStr> = (0..bytes.len()).map(|n| self.unique(format_smolstr!("{stem}_sc{n}"))).collect();
        let array = Type::array(Type::int(8), Some(bytes.len() as u32), None);
        let pointer = Type::pointer(array.clone(), StorageClass::UniformConstant);
        let composite_name = self.unique(format_smolstr!("{stem}_scc"));
        let variable = NewOp::new(OpKind::GlobalVariable)
            .attr(keys::INITIALIZER, Attr::Symbol(composite_name.clone()))
            .attr(keys::CONSTANT_DECORATION, Attr::Unit);
        let name = self.add(variable, stem, &pointer);

        // These are declared in reverse, and so stand before the variable.
        let composite = NewOp::new(OpKind::SpecConstantComposite)
            .attr(keys::SYM_NAME, Attr::String(composite_name))
            .attr(keys::TYPE, Attr::Type(array))
            .attr(keys::CONSTITUENTS, Attr::array(names.iter().cloned().map(Attr::Symbol)));
        self.new.push((name.clone(), composite));
        for (own, byte) in names.into_iter().zip(bytes).rev() {
            let value = Attr::Int(byte.cast_signed().into(), Type::int(8));
            let constant = NewOp::new(OpKind::SpecConstant).attr(keys::SYM_NAME, Attr::String(own));
            self.new.push((name.clone(), constant.attr(keys::DEFAULT_VALUE, value)));
        }
        (name, pointer)
    }

    fn unique(&mut self, mut name: SmolStr) -> SmolStr {
        while !self.taken.insert(name.clone()) {
            name = format_smolstr!("{name}_");
        }
        name
    }

    fn add(&mut self, variable: NewOp, name: SmolStr, ty: &Type) -> SmolStr {
        let name = self.unique(name);
        let variable =
            variable.attr(keys::SYM_NAME, Attr::String(name.clone())).attr(keys::TYPE, Attr::Type(ty.clone()));
        self.new.push((name.clone(), variable));
        self.count += 1;
        name
    }

    /// Puts the new variables at the start of the module, the last one first, as MLIR does.
    pub(super) fn declare(self, module: &mut Body) {
        let entry = module.root().entry_block().filter(|_| !self.new.is_empty());
        let Some(block) = entry.map(|block| block.id) else { return };
        let causes = first_addresses(module);
        let whole = module.root().range_of(Place::Name);
        let mut variables = Vec::new();
        for (name, variable) in self.new.into_iter().rev() {
            variables.push(module.create(variable, causes.get(&name).copied().unwrap_or(whole)));
        }
        let others = module.take_ops(block);
        module.append_ops(block, variables.into_iter().chain(others));
    }
}

/// Where each variable is first asked for, which is the place for a complaint about it.
fn first_addresses(module: &Body) -> FxHashMap<SmolStr, TextRange> {
    let mut ranges = FxHashMap::default();
    for function in module.stubs().filter_map(Op::inner) {
        function.body.root().walk(&mut |op| {
            if let Some(Attr::Symbol(name)) = op.attr(keys::VARIABLE).filter(|_| op.kind() == OpKind::AddressOf) {
                ranges.entry(name.clone()).or_insert_with(|| op.range_of(Place::Name) + function.offset);
            }
        });
    }
    ranges
}
