//! What stands in a module beside its functions: variables, specialization constants and entry points.

use rustc_hash::FxHashMap;
use smallvec::smallvec;
use smol_str::SmolStr;
use spirl_ir::enums::Enum;
use spirl_ir::ops::derived::ARGUMENTS;
use spirl_ir::static_operand::StaticOperand;
use spirl_ir::{Attr, Op, OpKind, keys};
use spirl_spv::{Enumeration, Opcode};

use super::constants::number_bits;
use super::decorations::takes_ids;
use super::writer::Section;
use super::{Encoder, Id, NO_ID, Words, elements, enum_word};
use crate::site::Site;

/// Whether an op defines a symbol that a binary lists among its types and constants.
pub(super) fn is_global(kind: OpKind) -> bool {
    use OpKind::*;
    matches!(kind, GlobalVariable | SpecConstant | SpecConstantComposite | SpecConstantCompositeReplicate)
        || kind.is_derived()
}

/// What a global's value is made of.
fn ingredients(op: Op<'_>) -> &[Attr] {
    let only = op.attr(keys::INITIALIZER).or(op.attr(keys::CONSTITUENT));
    let list = if op.kind().is_derived() { ARGUMENTS } else { keys::CONSTITUENTS };
    only.map_or_else(|| elements(op, list), std::slice::from_ref)
}

/// The symbols that must be defined before a global: those of its type, its decorations and its value.
fn prerequisites(op: Op<'_>) -> Vec<SmolStr> {
    let mut names = Vec::new();
    for ty in op.attrs().iter().filter_map(|(_, attr)| attr.as_type()) {
        ty.each_symbol(&mut |name, _| names.push(name.clone()));
    }
    for (_, decorated) in op.decorations() {
        names.extend(decorated.symbols().cloned());
    }
    names.extend(ingredients(op).iter().filter_map(Attr::as_symbol).cloned());
    names
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Untouched,
    AwaitingIngredients,
    Defined,
}

impl<'a> Encoder<'a> {
    /// Gives every symbol its id, so that a use may come before the definition.
    pub(super) fn declare_symbols(&mut self, module: Op<'a>) {
        for op in module.children() {
            let Some(name) = op.symbol_name() else { continue };
            self.out.site = Site::in_module(op);
            let id = self.out.fresh_id();
            self.symbols.insert(name, id);
            self.out.name(id, name);
            self.out.describe(id, || format!("@{name}"));
        }
    }

    pub(super) fn symbol(&mut self, reference: &Attr) -> Id {
        self.symbol_named(reference.as_symbol().map_or("", SmolStr::as_str))
    }

    pub(super) fn symbol_named(&mut self, name: &str) -> Id {
        let id = self.symbols.get(name).copied();
        id.unwrap_or_else(|| self.out.refuse("this refers to a symbol outside the module"))
    }

    /// The id of the symbol that `op` defines.
    pub(super) fn own_id(&self, op: Op<'_>) -> Id {
        op.symbol_name().and_then(|name| self.symbols.get(name.as_str()).copied()).unwrap_or(NO_ID)
    }

    /// Defines the globals in the order of the text, but each after those that it is made of or decorated with.
    pub(super) fn define_globals(&mut self, module: Op<'a>) {
        let globals = module.children().filter(|op| is_global(op.kind()));
        let by_name: FxHashMap<_, Op> = globals.clone().filter_map(|op| Some((op.symbol_name()?, op))).collect();
        let mut progress = vec![Progress::Untouched; module.body.op_bound()];
        let mut stack: Vec<Op> = globals.rev().collect();
        while let Some(op) = stack.pop() {
            self.out.site = Site::in_module(op);
            match progress[op.id.index()] {
                Progress::Untouched => {
                    progress[op.id.index()] = Progress::AwaitingIngredients;
                    stack.push(op);
                    for &ingredient in prerequisites(op).iter().rev().filter_map(|name| by_name.get(name)) {
                        if progress[ingredient.id.index()] == Progress::AwaitingIngredients {
                            self.out.refuse("the value of this symbol depends on itself");
                        } else {
                            stack.push(ingredient);
                        }
                    }
                }
                Progress::AwaitingIngredients => {
                    progress[op.id.index()] = Progress::Defined;
                    self.define_global(op);
                }
                Progress::Defined => {}
            }
        }
    }

    fn define_global(&mut self, op: Op<'a>) {
        if let Some(instruction) = op.kind().derivation() {
            return self.define_derived(op, instruction);
        }
        let default = op.attr(keys::DEFAULT_VALUE);
        let Some(ty) = default.and_then(Attr::ty).or(op.attr(keys::TYPE).and_then(Attr::as_type).cloned()) else {
            return;
        };
        let mut operands: Words = ingredients(op).iter().map(|ingredient| self.symbol(ingredient)).collect();
        let opcode = match (op.kind(), default.and_then(number_bits)) {
            (OpKind::GlobalVariable, _) => {
                operands.insert_many(0, ty.as_pointer().map(|pointer| pointer.class.word()));
                Opcode::Variable
            }
            (OpKind::SpecConstantComposite, _) => Opcode::SpecConstantComposite,
            (OpKind::SpecConstantCompositeReplicate, _) => Opcode::SpecConstantCompositeReplicateEXT,
            (_, Some(0)) if ty.width() == Some(1) => Opcode::SpecConstantFalse,
            (_, Some(_)) if ty.width() == Some(1) => Opcode::SpecConstantTrue,
            (_, Some(bits)) => {
                operands = self.literal(&ty, bits);
                Opcode::SpecConstant
            }
            (_, None) => {
                self.out.refuse("a specialization constant's default must be a boolean or a number");
                return;
            }
        };
        let ty = self.ty(&ty);
        let id = self.own_id(op);
        // A constant that a decoration takes must come before the decoration's target.
        let decorations = self.decorations_of(op);
        self.out.define(Section::Globals, opcode, Some(ty), id, &operands);
        self.apply(id, &decorations);
    }

    pub(super) fn entry_point(&mut self, op: Op<'a>) {
        let Some(function @ Attr::Symbol(name)) = op.attr(keys::FN) else { return };
        let mut operands: Words = smallvec![self.symbol(function)];
        operands.extend(self.out.string(name));
        operands.extend(elements(op, keys::INTERFACE).iter().map(|variable| self.symbol(variable)));
        if op.kind() == OpKind::GraphEntryPoint {
            self.out.emit(Section::GraphEntryPoints, Opcode::GraphEntryPointARM, &operands);
        } else {
            let model = enum_word(op, keys::EXECUTION_MODEL);
            self.out.emit_parts(Section::EntryPoints, Opcode::EntryPoint, &[model], &operands);
        }
    }

    pub(super) fn execution_mode(&mut self, op: Op<'a>) {
        let (Some(function), Some(Attr::Enum(mode))) = (op.attr(keys::FN), op.attr(keys::EXECUTION_MODE)) else {
            return;
        };
        let expected = Enumeration::ExecutionMode.case(mode.word).map_or(&[][..], |case| case.parameters);
        let parameters = match StaticOperand::list(expected, elements(op, keys::VALUES)) {
            Ok(arguments) => self.arguments(&arguments),
            Err(mismatch) => {
                self.out.refuse(mismatch.message(format_args!("the execution mode `{mode}`"), expected));
                return;
            }
        };
        let opcode = if takes_ids(expected) { Opcode::ExecutionModeId } else { Opcode::ExecutionMode };
        let head = [self.symbol(function), mode.word];
        self.out.emit_parts(Section::ExecutionModes, opcode, &head, &parameters);
    }
}
