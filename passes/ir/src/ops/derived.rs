//! The rows that are derived from the Khronos grammar: one for each instruction, spelt with `spirl.`.
//!
//! All have one shape. The op's operands are those of the instruction's that are values. If it has others, the
//! attribute [`ARGUMENTS`] lists them all in order, with a `unit` in place of each value.

use std::fmt;
use std::sync::OnceLock;

use spirl_spv::{Class as Chapter, Enumeration, Instruction, InstructionSet, Opcode, Operand, OperandKind, Operands};

use super::{Class, Family, OpDef, OpKind, Shape, Traits, table};
use crate::enums::EnumKind;
use crate::{Attr, OWN_PREFIX, Op, Releases, Type};

pub const ARGUMENTS: &str = "arguments";

/// Where an instruction may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Function,
    Module,
    /// It may be written in a function too, and its operands are then constants.
    Constant,
    /// It stays in the function or the module where it is written.
    Anywhere,
    /// The IR says it by its own structure. The words follow "write".
    Structure(&'static str),
}

/// One operand of the instruction that a derived op stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument<'a> {
    /// The op's operand of this index.
    Value(usize),
    Attr(&'a Attr),
}

impl OpKind {
    #[inline]
    pub fn is_derived(self) -> bool {
        self as usize >= table::ROW_COUNT
    }

    /// The kind of each derived row.
    pub fn all_derived() -> impl Iterator<Item = OpKind> {
        table::DERIVED.iter().copied()
    }

    pub fn derived_from(instruction: &Instruction) -> OpKind {
        table::DERIVED[instruction.index()]
    }

    /// The derived row of `ImageQuerySizeLod` or `GLSL.std.450.Modf`. An instruction's earlier names do too.
    pub(crate) fn derived_named(name: &str) -> Option<OpKind> {
        let (set, name) = match name.rsplit_once('.') {
            None => (InstructionSet::Core, name),
            Some(("", _)) => return None,
            Some((set, name)) => (*InstructionSet::ALL.iter().find(|each| each.name() == set)?, name),
        };
        set.instruction_named(name).map(OpKind::derived_from)
    }

    /// The instruction of a derived row.
    #[inline]
    pub fn derivation(self) -> Option<&'static Instruction> {
        Instruction::all().get((self as usize).checked_sub(table::ROW_COUNT)?)
    }
}

#[cold]
pub(super) fn row(kind: OpKind) -> &'static OpDef {
    static ROWS: [OnceLock<OpDef>; Instruction::COUNT] = [const { OnceLock::new() }; _];
    let index = kind as usize - table::ROW_COUNT;
    ROWS[index].get_or_init(|| {
        let instruction = &Instruction::all()[index];
        let name = match instruction.set {
            InstructionSet::Core => format!("{OWN_PREFIX}{}", instruction.name),
            _ => format!("{OWN_PREFIX}{instruction}"),
        };
        let summary = match Home::of(instruction) {
            Home::Structure(stand_in) => format!("For `{instruction}`, write {stand_in}."),
            _ => format!("The instruction `{instruction}`, with the operands that the Khronos grammar gives it."),
        };
        let traits = traits(instruction);
        let releases = Releases::NONE;
        OpDef {
            kind,
            name: name.leak(),
            summary: summary.leak(),
            family: Family::Derived,
            shape: Shape::Derived,
            class: Class::SPIRV,
            traits,
            releases,
        }
    })
}

fn traits(instruction: &Instruction) -> Traits {
    let symbol = if instruction.has_result() { Traits::SYMBOL } else { Traits::empty() };
    match Home::of(instruction) {
        Home::Function if instruction.is_terminator() => Traits::IN_FUNCTION.union(Traits::TERMINATOR),
        Home::Function if is_pure(instruction) => Traits::IN_FUNCTION.union(Traits::PURE),
        Home::Function => Traits::IN_FUNCTION,
        Home::Module => Traits::IN_MODULE.union(symbol),
        Home::Constant | Home::Anywhere => symbol,
        // One that was meant to end its block gets no second message for not doing so.
        Home::Structure(_) if instruction.is_terminator() => Traits::TERMINATOR,
        Home::Structure(_) => Traits::empty(),
    }
}

fn is_pure(instruction: &Instruction) -> bool {
    use Chapter::{Arithmetic, Bit, Composite, Conversion, RelationalAndLogical};
    // All invocations of a scope must run one on a cooperative matrix together.
    matches!(instruction.class, Arithmetic | Bit | Composite | Conversion | RelationalAndLogical)
        && !instruction.name.contains("Coop")
}

impl Home {
    pub fn of(instruction: &Instruction) -> Home {
        match instruction.set {
            InstructionSet::Core => Home::of_core(instruction),
            InstructionSet::DebugInfo | InstructionSet::OpenClDebugInfo => Home::Anywhere,
            set if set.is_non_semantic() => Home::Anywhere,
            _ => Home::Function,
        }
    }

    fn of_core(instruction: &Instruction) -> Home {
        use Opcode::*;
        let name = instruction.name;
        // The argument of a block has no attributes to hold its decorations.
        if matches!(instruction.opcode(), Some(Decorate | DecorateId | DecorateString)) {
            return Home::Function;
        }
        if let Some(stand_in) = stand_in(instruction) {
            return Home::Structure(stand_in);
        }
        match instruction.opcode() {
            Some(Undef | SpecConstantOp | GraphConstantARM) => Home::Constant,
            Some(UntypedVariableKHR) => Home::Anywhere,
            Some(SamplerImageAddressingModeNV | AsmTargetINTEL | AsmINTEL) => Home::Module,
            Some(AliasDomainDeclINTEL | AliasScopeDeclINTEL | AliasScopeListDeclINTEL) => Home::Module,
            _ if name.starts_with("Constant") && instruction.has_result_type() => Home::Constant,
            _ if name.starts_with("Constant") || name.starts_with("SpecConstant") => Home::Module,
            _ if matches!(instruction.class, Chapter::Debug | Chapter::Extension | Chapter::ModeSetting) => {
                Home::Module
            }
            _ => Home::Function,
        }
    }
}

/// What the IR has for an instruction that gives a module its structure, which passes must be able to see.
fn stand_in(instruction: &Instruction) -> Option<&'static str> {
    use Opcode::*;
    if instruction.name.starts_with("Type") {
        return Some("the type where it is used");
    }
    if instruction.name.ends_with("ContinuedINTEL") {
        return Some("all the constituents in one op");
    }
    if instruction.class == Chapter::Annotation {
        return Some("an attribute on what is decorated");
    }
    Some(match instruction.opcode()? {
        Capability | Extension => "the module's `requires`",
        MemoryModel => "the models after `spirv.module`",
        EntryPoint => "a `spirv.EntryPoint`",
        ExecutionMode | ExecutionModeId => "a `spirv.ExecutionMode`",
        ExtInstImport | ExtInst | ExtInstWithForwardRefsKHR => {
            "the extended instruction's own op, such as `spirl.GLSL.std.450.Modf`"
        }
        Name | MemberName => "a symbol's `@name`",
        String => "the string where it is used",
        Line | NoLine => "a `loc(...)`",
        Constant => "a `spirv.Constant`",
        SpecConstant => "a `spirv.SpecConstant`",
        Variable => "a `spirv.Variable` or a `spirv.GlobalVariable`",
        Function | FunctionParameter | FunctionEnd => "a `spirv.func`",
        FunctionCall => "a `spirv.FunctionCall`",
        Label => "a block's label",
        Phi => "a block's argument",
        SelectionMerge => "a `spirv.mlir.selection`",
        LoopMerge => "a `spirv.mlir.loop`",
        Branch => "a `spirv.Branch`",
        BranchConditional => "a `spirv.BranchConditional`",
        Switch => "a `spirv.Switch`",
        Return => "a `spirv.Return`",
        ReturnValue => "a `spirv.ReturnValue`",
        GraphARM | GraphInputARM | GraphEndARM => "a `spirv.ARM.Graph`",
        GraphSetOutputARM => "a `spirv.ARM.GraphOutputs`",
        GraphEntryPointARM => "a `spirv.ARM.GraphEntryPoint`",
        _ => return None,
    })
}

impl<'a> Op<'a> {
    /// The operands of a derived op's instruction, each with what the grammar expects there. That is `None` for
    /// one too many. Also gives the first operand that is missing.
    pub fn arguments(self) -> (Vec<(Argument<'a>, Option<Operand>)>, Option<Operand>) {
        let Some(instruction) = self.kind().derivation() else { return (Vec::new(), None) };
        let mut values = 0..self.operands().len();
        let mut all = Vec::new();
        for attr in self.attr(ARGUMENTS).and_then(Attr::as_array).unwrap_or_default() {
            let value = if *attr == Attr::Unit { values.next() } else { None };
            all.push(value.map_or(Argument::Attr(attr), Argument::Value));
        }
        all.extend(values.map(Argument::Value));
        let mut expected = Operands::of(instruction);
        let paired = all.into_iter().map(|argument| (argument, argument.take_from(&mut expected))).collect();
        (paired, expected.missing())
    }

    /// The attributes among a derived op's [`arguments`](Self::arguments).
    pub fn argument_attrs(self) -> impl DoubleEndedIterator<Item = &'a Attr> {
        let listed = if self.kind().is_derived() { self.attr(ARGUMENTS).and_then(Attr::as_array) } else { None };
        listed.unwrap_or_default().iter().filter(|attr| **attr != Attr::Unit)
    }
}

impl Argument<'_> {
    /// Moves `expected` past this argument, and gives what it stands for.
    pub fn take_from(self, expected: &mut Operands) -> Option<Operand> {
        let operand = expected.take()?;
        match (operand.kind, self) {
            (OperandKind::Enum(kind), Argument::Attr(Attr::Enum(given))) if given.kind.in_grammar() == Some(kind) => {
                expected.expect_parameters(kind, given.word);
            }
            (OperandKind::Opcode, Argument::Attr(attr)) if let Some(wrapped) = wrapped_instruction(attr) => {
                expected.expect_those_of(wrapped);
            }
            _ => {}
        }
        Some(operand)
    }

    /// Whether it can stand for an operand of this kind. In place of an id, a literal stands for a constant.
    pub fn fits(self, kind: OperandKind) -> bool {
        match self {
            Argument::Value(_) | Argument::Attr(Attr::Symbol(_)) => kind.is_id(),
            Argument::Attr(Attr::Type(_)) => kind == OperandKind::Id,
            Argument::Attr(Attr::Int(_, ty)) => {
                *ty == Type::I32 && matches!(kind, OperandKind::Id | OperandKind::Integer)
            }
            Argument::Attr(Attr::Enum(given)) if kind == OperandKind::Id => given.kind.in_grammar().is_some(),
            Argument::Attr(Attr::Enum(given)) => enumeration_for(kind) == Some(given.kind),
            Argument::Attr(attr) if kind == OperandKind::Opcode => wrapped_instruction(attr).is_some(),
            Argument::Attr(Attr::String(_)) => matches!(kind, OperandKind::Id | OperandKind::String),
            Argument::Attr(_) => false,
        }
    }
}

/// The instruction that the `"IAdd"` of a `spirl.SpecConstantOp` names.
pub fn wrapped_instruction(name: &Attr) -> Option<&'static Instruction> {
    InstructionSet::Core.instruction_named(name.as_string()?).filter(|each| Home::of(each) == Home::Function)
}

/// The enumeration whose enumerants may be written as `<Name>` for an operand.
pub fn enumeration_for(kind: OperandKind) -> Option<EnumKind> {
    Some(EnumKind::from_grammar(match kind {
        OperandKind::ScopeId => Enumeration::Scope,
        OperandKind::SemanticsId => Enumeration::MemorySemantics,
        OperandKind::Enum(kind) => kind,
        _ => return None,
    }))
}

/// What to write for an operand, as in "an integer for `Component`".
pub fn describe(operand: Operand) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        match operand.kind {
            OperandKind::Enum(kind) => write!(f, "a `<{}>`", kind.name())?,
            OperandKind::ScopeId => f.write_str("a `<Scope>` or a value")?,
            OperandKind::SemanticsId => f.write_str("a `<MemorySemantics>` or a value")?,
            OperandKind::Integer => f.write_str("an integer")?,
            OperandKind::String => f.write_str("a string")?,
            OperandKind::Opcode => f.write_str("an instruction's name, such as `\"IAdd\"`,")?,
            _ => f.write_str("a value")?,
        }
        if operand.name.is_empty() { Ok(()) } else { write!(f, " for `{}`", operand.name) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_has_a_row() {
        for instruction in Instruction::all() {
            let def = OpKind::derived_from(instruction).def();
            assert_eq!(def.instruction().map(Instruction::index), Some(instruction.index()));
            assert_eq!(OpKind::named(def.name), Some(def.kind), "{instruction}");
        }
        assert_eq!(OpKind::all_derived().count(), Instruction::COUNT);
    }

    #[test]
    fn an_earlier_name_finds_the_same_row() {
        assert_eq!(OpKind::named("spirl.SDotKHR"), Some(OpKind::OpSDot));
        assert_eq!(OpKind::named("spirl..SDot"), None);
    }

    #[test]
    fn only_plain_computation_is_pure() {
        let is_pure = |kind: OpKind| kind.def().traits.contains(Traits::PURE);
        assert!(is_pure(OpKind::OpFmaKHR) && is_pure(OpKind::OpAny));
        for kind in [OpKind::OpDPdx, OpKind::OpAtomicLoad, OpKind::Glsl_Modf, OpKind::OpCooperativeMatrixMulAddKHR] {
            assert!(!is_pure(kind), "{kind:?}");
        }
    }
}
