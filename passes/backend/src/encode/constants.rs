//! Constants, and the other values that a function names but that a binary defines outside it.

use rustc_hash::FxHashMap;
use smallvec::smallvec;
use spirl_ir::types::{Interned, ShapedType, Signedness};
use spirl_ir::{Attr, Op, OpKind, Type, keys};
use spirl_spv::{Opcode, Word};

use super::writer::MAX_INSTRUCTION_WORDS;
use super::{Encoder, Id, NO_ID, Words};

/// The words of a composite constant before its members.
const COMPOSITE_HEAD: u64 = 3;

/// How many members the splats of one module may expand to, which is 64 MiB of binary.
const MAX_SPLAT_MEMBERS: u64 = 1 << 24;

/// Each dimension of a tensor constant needs a tensor type of its own.
const MAX_TENSOR_RANK: usize = 64;

#[derive(Default)]
pub(super) struct Constants {
    /// By the ids of the type and of the member, so that a splat is expanded once.
    splats: FxHashMap<(Id, Id), Id>,
    splat_members: u64,
}

impl Constants {
    /// Whether `count` such sets together stay within the limit on splats.
    pub(super) fn leave_room_for(&self, count: usize) -> bool {
        self.splat_members <= MAX_SPLAT_MEMBERS / count as u64
    }
}

impl Encoder<'_> {
    /// The id of the op's result, if it is one that needs no instruction in a function.
    pub(super) fn module_level_value(&mut self, op: Op<'_>) -> Option<Id> {
        Some(match op.kind() {
            OpKind::Constant => self.constant(op.result().ty(), op.attr(keys::VALUE)?),
            OpKind::ConstantCompositeReplicate => self.replicated(op.result().ty(), op.attr(keys::VALUE)?),
            OpKind::Undef => self.undefined(op.result().ty()),
            OpKind::AddressOf => self.symbol(op.attr(keys::VARIABLE)?),
            OpKind::ReferenceOf => self.symbol(op.attr(keys::SPEC_CONST)?),
            OpKind::GraphConstant => {
                let number = op.attr(keys::GRAPH_CONSTANT_ID)?.as_int()? as Word;
                self.typed(Opcode::GraphConstantARM, op.result().ty(), &[number])
            }
            _ => return None,
        })
    }

    pub(super) fn u32_constant(&mut self, value: u32) -> Id {
        let id = self.scalar(&Type::I32, value.into());
        self.out.describe(id, || value.to_string());
        id
    }

    /// An attribute of an op whose instruction takes only ids.
    pub(super) fn attr_constant(&mut self, attr: &Attr) -> Id {
        match attr {
            Attr::Enum(enumerant) => self.u32_constant(enumerant.word),
            _ => self.constant(&attr.ty().unwrap_or(Type::Unknown), attr),
        }
    }

    pub(super) fn undefined(&mut self, ty: &Type) -> Id {
        self.typed(Opcode::Undef, ty, &[])
    }

    /// A number, low word first. The bits above a narrow one are zero, unless its type is signed.
    pub(super) fn literal(&self, ty: &Type, bits: u64) -> Words {
        let width = ty.width().unwrap_or(32).clamp(1, 64);
        let unused = 64 - width;
        let is_signed = ty.as_int().is_some_and(|int| int.sign == Signedness::Signed);
        let bits = if is_signed { ((bits << unused) as i64 >> unused) as u64 } else { bits << unused >> unused };
        if width > 32 { smallvec![bits as Word, (bits >> 32) as Word] } else { smallvec![bits as Word] }
    }

    fn typed(&mut self, opcode: Opcode, ty: &Type, operands: &[Word]) -> Id {
        let ty = self.ty(ty);
        self.share(opcode, Some(ty), operands)
    }

    fn constant(&mut self, ty: &Type, value: &Attr) -> Id {
        match value {
            // A binary lists a matrix column by column, and the text row by row.
            Attr::Dense(elements) if let (Type::Matrix(matrix), [_, _, ..]) = (ty, &elements.bits[..]) => {
                let columns = matrix.columns as usize;
                let column = |first| elements.bits.iter().copied().skip(first).step_by(columns);
                self.dense(ty, &(0..columns).flat_map(column).collect::<Vec<_>>())
            }
            Attr::Dense(elements) => self.dense(ty, &elements.bits),
            Attr::Array(values) if ty.member_count() == Some(values.len() as u64) => {
                let members = values.iter().enumerate().filter_map(|(index, value)| Some((ty.member(index)?, value)));
                let members: Words = members.map(|(ty, value)| self.constant(&ty, value)).collect();
                self.typed(Opcode::ConstantComposite, ty, &members)
            }
            _ => match number_bits(value) {
                Some(bits) => self.scalar(ty, bits),
                None => self.refuse_value(ty),
            },
        }
    }

    pub(super) fn scalar(&mut self, ty: &Type, bits: u64) -> Id {
        match ty.width() {
            Some(1) => self.typed(if bits == 0 { Opcode::ConstantFalse } else { Opcode::ConstantTrue }, ty, &[]),
            Some(_) => self.typed(Opcode::Constant, ty, &self.literal(ty, bits)),
            None => self.refuse_value(ty),
        }
    }

    /// Deals the numbers of a `dense` out over the members of `ty`. A single number is a splat.
    fn dense(&mut self, ty: &Type, numbers: &[u64]) -> Id {
        match (ty, numbers) {
            (Type::Int(_) | Type::Float(_), &[bits]) => self.scalar(ty, bits),
            (Type::ArmTensor(_), [0]) => self.typed(Opcode::ConstantNull, ty, &[]),
            (Type::ArmTensor(tensor), _) if tensor.shape.as_ref().is_some_and(|it| it.len() > MAX_TENSOR_RANK) => {
                self.out.refuse(format!("a constant tensor may have at most {MAX_TENSOR_RANK} dimensions"))
            }
            _ => match uniform_members(ty) {
                Some((count, _)) if numbers == [0] && !fits_one_instruction(count) => {
                    self.typed(Opcode::ConstantNull, ty, &[])
                }
                Some((count, member)) if numbers.len() == 1 => {
                    let member = self.dense(&member, numbers);
                    self.splat(ty, member, count)
                }
                Some((count, member)) if !numbers.is_empty() && (numbers.len() as u64).is_multiple_of(count) => {
                    let chunks = numbers.chunks(numbers.len() / count as usize);
                    let members: Words = chunks.map(|chunk| self.dense(&member, chunk)).collect();
                    self.typed(Opcode::ConstantComposite, ty, &members)
                }
                _ => self.refuse_value(ty),
            },
        }
    }

    fn splat(&mut self, ty: &Type, member: Id, count: u64) -> Id {
        let ty = self.ty(ty);
        if let Some(&id) = self.constants.splats.get(&(ty, member)) {
            return id;
        }
        if !fits_one_instruction(count) {
            return self.out.refuse_length(Opcode::ConstantComposite, count.saturating_add(COMPOSITE_HEAD));
        }
        let was_within_limit = self.constants.splat_members <= MAX_SPLAT_MEMBERS;
        self.constants.splat_members += count;
        if self.constants.splat_members > MAX_SPLAT_MEMBERS {
            if was_within_limit {
                self.out.refuse(format!(
                    "the module's splats expand to more than {MAX_SPLAT_MEMBERS} members; \
                     `spirv.EXT.ConstantCompositeReplicate` needs no expanding"
                ));
            }
            return NO_ID;
        }
        let id = self.share(Opcode::ConstantComposite, Some(ty), &vec![member; count as usize]);
        self.constants.splats.insert((ty, member), id);
        id
    }

    /// `value` may be that of a member at any depth; each level above it replicates the next.
    fn replicated(&mut self, ty: &Type, value: &Attr) -> Id {
        let member = match ty.member(0) {
            Some(member) if has_shape_of(value, &member) => self.constant(&member, value),
            Some(member) => self.replicated(&member, value),
            None => self.refuse_value(ty),
        };
        if matches!(ty, Type::ArmTensor(_)) && number_bits(value) == Some(0) {
            return self.typed(Opcode::ConstantNull, ty, &[]);
        }
        self.typed(Opcode::ConstantCompositeReplicateEXT, ty, &[member])
    }

    fn refuse_value(&mut self, ty: &Type) -> Id {
        self.out.refuse(format!("this value cannot be encoded as a constant of type `{ty}`"))
    }
}

pub(super) fn number_bits(value: &Attr) -> Option<u64> {
    match *value {
        Attr::Int(value, _) => Some(value as u64),
        Attr::Float(bits, _) => Some(bits),
        _ => None,
    }
}

fn fits_one_instruction(members: u64) -> bool {
    members <= MAX_INSTRUCTION_WORDS as u64 - COMPOSITE_HEAD
}

/// How many members a constant of this type lists, and their one type.
fn uniform_members(ty: &Type) -> Option<(u64, Type)> {
    match ty {
        Type::Struct(_) => None,
        Type::CoopMatrix(matrix) => Some((1, matrix.element.clone())),
        Type::ArmTensor(tensor)
            if let Some([_, inner @ ..]) = tensor.shape.as_deref()
                && !inner.is_empty() =>
        {
            let slice = ShapedType { shape: Some(inner.to_vec()), element: tensor.element.clone() };
            Some((tensor.fixed_shape()?[0], Type::ArmTensor(Interned::new(slice))))
        }
        _ => Some((ty.member_count()?, ty.member(0)?)),
    }
}

/// Whether `value` is that of a whole `ty`, rather than of something inside it.
fn has_shape_of(value: &Attr, ty: &Type) -> bool {
    match (value, ty) {
        (Attr::Array(values), Type::Array(array)) => values.first().is_some_and(|it| has_shape_of(it, &array.element)),
        (Attr::Array(_), _) => false,
        (Attr::Dense(elements), _) => elements.ty == *ty,
        _ => !ty.is_composite(),
    }
}
