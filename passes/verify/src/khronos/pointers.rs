//! Logical pointers, which name a place but are no numbers.
//!
//! Choosing among `StorageBuffer` or `Workgroup` pointers is only a matter of capabilities, so it is left
//! to the rules about those.

use spirl_ir::enums::AddressingModel;
use spirl_ir::enums::StorageClass::*;
use spirl_ir::ops::Family;
use spirl_ir::types::PointerType;
use spirl_ir::{Attr, Code, Diagnostic, Op, OpKind, Place, Type, Value, keys};

use super::storage::encode_alike;
use super::support::{find_part, pointer_of, warning};
use super::{Environment, alignment};

pub(super) const LOGICAL_POINTER: Code = Code::new(
    "logical-pointer",
    "Under `Logical` addressing, and outside `PhysicalStorageBuffer` under `PhysicalStorageBuffer64`, a pointer is no \
     number. It cannot be cast, put into a composite or given a negative index. Only pointers into `StorageBuffer` or \
     `Workgroup` can be selected, passed to a block, returned, stored or stepped, and then not to a matrix or into \
     one. Subgroup block accesses and `spirv.InBoundsPtrAccessChain` take none. A call \
     takes a pointer to a whole variable, and none to an input, an output, a uniform or a push constant.",
);

/// Access chains are followed back only this far, so that a long row of them costs no more than a short one.
const LONGEST_TRAIL: usize = 16;

#[inline]
pub(super) fn are_involved(op: Op<'_>) -> bool {
    let is_pointer = |value: Value<'_>| matches!(value.ty(), Type::Pointer(_));
    op.uses().iter().any(|&value| is_pointer(op.body.value(value)))
        || matches!(
            op.kind(),
            OpKind::Variable | OpKind::GlobalVariable | OpKind::CompositeExtract | OpKind::Func | OpKind::ConvertUToPtr
        )
}

/// A pointer, and then those that access chains lead back to.
pub(super) fn bases(pointer: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let is_chain = |op: &Op<'_>| op.family() == Family::AccessChain && !op.is_broken();
    let trail =
        std::iter::successors(Some(pointer), move |each| each.defining_op().filter(is_chain)?.operands().next());
    trail.take(LONGEST_TRAIL)
}

#[inline]
pub(super) fn check(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    match environment.addressing {
        AddressingModel::Logical => check_logical(op, environment),
        AddressingModel::PhysicalStorageBuffer64 => check_logical(op, environment).or_else(|| alignment::check(op)),
        AddressingModel::Physical32 | AddressingModel::Physical64 => None,
    }
}

fn logical(ty: &Type) -> Option<&PointerType> {
    ty.as_pointer().filter(|pointer| pointer.class != PhysicalStorageBuffer)
}

#[inline]
fn check_logical(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let unfit = |place: Place, message: String| Some(warning(op, place, LOGICAL_POINTER, message));
    let vary = |ty: &Type, place: Place, deed: &str| unfit(place, why_fixed(logical(ty)?, deed)?);
    let operand = |index: usize, deed: &str| {
        let place = Place::Operand(index as u32);
        vary(op.operand_type(index), place, deed).or_else(|| check_origin(op, index, deed))
    };
    match op.kind() {
        OpKind::Load | OpKind::Store if op.operand(0).defining_op().is_some_and(|it| it.kind() == OpKind::Undef) => {
            logical(op.operand_type(0))?;
            unfit(Place::Operand(0), "an undefined pointer leads nowhere; use a variable".to_owned())
        }
        OpKind::Load => vary(op.result().ty(), Place::Name, "loaded"),
        OpKind::Store => operand(1, "stored"),
        OpKind::AccessChain | OpKind::InBoundsAccessChain => check_indices(op, 1, environment),
        OpKind::PtrAccessChain => operand(0, "stepped").or_else(|| check_indices(op, 2, environment)),
        OpKind::InBoundsPtrAccessChain
        | OpKind::SubgroupBlockRead
        | OpKind::SubgroupBlockWrite
        | OpKind::ConvertPtrToU
        | OpKind::PtrCastToGeneric
        | OpKind::GenericCastToPtr
        | OpKind::GenericCastToPtrExplicit => {
            logical(op.operand_type(0))?;
            unfit(Place::Operand(0), format!("`{}` takes only physical pointers", op.name()))
        }
        OpKind::EmitMeshTasks => {
            let source = op.operands().nth(3)?.defining_op().map(Op::kind);
            let message = "the payload is a whole global variable; pass its `spirv.mlir.addressof`";
            source.is_none_or(|kind| kind != OpKind::AddressOf).then(|| unfit(Place::Operand(3), message.to_owned()))?
        }
        OpKind::ConvertUToPtr => {
            logical(op.result().ty())?;
            unfit(Place::ResultType(0), "only a `PhysicalStorageBuffer` pointer is made of an address".to_owned())
        }
        OpKind::Select => vary(op.result().ty(), Place::Name, "selected")
            .or_else(|| (1..3).find_map(|index| check_origin(op, index, "selected"))),
        OpKind::ReturnValue => check_origin(op, 0, "returned"),
        OpKind::Func => vary(op.function_type()?.results.first()?, Place::ResultType(0), "returned"),
        OpKind::Branch | OpKind::BranchConditional | OpKind::Switch => {
            (0..op.uses().len()).find_map(|index| operand(index, "passed to a block"))
        }
        OpKind::Variable => check_holder(op, op.result().ty().as_pointer()?, Place::ResultType(0)),
        OpKind::GlobalVariable => check_holder(op, pointer_of(op)?, Place::attr(keys::TYPE)),
        OpKind::FunctionCall => (0..op.uses().len()).find_map(|index| check_argument(op, index)),
        OpKind::Bitcast => {
            let from = op.operand_type(0);
            let to = op.result().ty();
            logical(from).or(logical(to)).filter(|_| !encode_alike(from, to, environment))?;
            unfit(Place::Name, "a logical pointer cannot be cast; load the value and cast that".to_owned())
        }
        OpKind::CompositeConstruct | OpKind::CompositeInsert => {
            let index = (0..op.uses().len()).find(|&index| logical(op.operand_type(index)).is_some())?;
            unfit(Place::Operand(index as u32), "a logical pointer cannot be put into a composite".to_owned())
        }
        OpKind::CompositeExtract => {
            logical(op.result().ty())?;
            unfit(Place::Name, "a logical pointer cannot be taken from a composite".to_owned())
        }
        _ => None,
    }
}

/// Why no capability lets a pointer be decided at run time, if none does.
fn why_fixed(pointer: &PointerType, deed: &str) -> Option<String> {
    if !matches!(pointer.class, StorageBuffer | Workgroup) {
        let class = pointer.class;
        return Some(format!(
            "a pointer into `{class}` cannot be {deed}; use the value that it points to, or an index"
        ));
    }
    find_part(&pointer.pointee, &|part| matches!(part, Type::Matrix(_)))?;
    Some(format!("a pointer to a matrix cannot be {deed}; use an index"))
}

/// Checks what an operand's type does not tell about whether it can be decided at run time.
fn check_origin(op: Op<'_>, index: usize, deed: &str) -> Option<Diagnostic> {
    let pointer =
        logical(op.operand_type(index)).filter(|pointer| matches!(pointer.class, StorageBuffer | Workgroup))?;
    let is_variable = op.operand(index).defining_op().is_some_and(|source| source.kind() == OpKind::AddressOf);
    let holds_buffers =
        matches!(&pointer.pointee, Type::Array(array) if array.stride.is_none() && array.element.as_struct().is_some());
    let message = if is_variable && pointer.class == StorageBuffer && holds_buffers {
        format!("a pointer to an array of buffers cannot be {deed}; point to one of them")
    } else if bases(op.operand(index)).filter_map(Value::defining_op).any(enters_matrix) {
        format!("a pointer into a matrix cannot be {deed}; use an index")
    } else {
        return None;
    };
    Some(warning(op, Place::Operand(index as u32), LOGICAL_POINTER, message))
}

fn enters_matrix(chain: Op<'_>) -> bool {
    if !matches!(chain.kind(), OpKind::AccessChain | OpKind::InBoundsAccessChain) || chain.is_broken() {
        return false;
    }
    let mut part = chain.operand_type(0).as_pointer().map(|pointer| pointer.pointee.clone());
    for index in chain.operands().skip(1) {
        if matches!(part, Some(Type::Matrix(_))) {
            return true;
        }
        let position = index.constant().and_then(Attr::as_int).unwrap_or(0);
        part = part.and_then(|ty| ty.member(position as usize));
    }
    false
}

fn check_holder(op: Op<'_>, variable: &PointerType, place: Place) -> Option<Diagnostic> {
    let held = logical(find_part(&variable.pointee, &|part| logical(part).is_some())?)?;
    let message = match variable.class {
        Function | Private => why_fixed(held, "kept in a variable")?,
        class => format!("a logical pointer is kept in `Function` or `Private` storage, not in `{class}`"),
    };
    Some(warning(op, place, LOGICAL_POINTER, message))
}

fn check_argument(call: Op<'_>, index: usize) -> Option<Diagnostic> {
    let source = call.operand(index).defining_op().map(Op::kind);
    let message = match logical(call.operand_type(index))?.class {
        StorageBuffer | Workgroup | UniformConstant => return None,
        Function | Private | AtomicCounter if source.and_then(OpKind::first_index) != Some(1) => return None,
        Function | Private | AtomicCounter => {
            "a call takes a pointer to a whole variable, not to a part; pass the variable and the index".to_owned()
        }
        class => {
            format!("a call cannot take a pointer into `{class}`; pass the value, or let the callee take the address")
        }
    };
    Some(warning(call, Place::Operand(index as u32), LOGICAL_POINTER, message))
}

#[inline]
fn check_indices(chain: Op<'_>, first: usize, environment: Environment) -> Option<Diagnostic> {
    logical(chain.operand_type(0))?;
    let is_negative = |value: &Attr| matches!(value, Attr::Int(..0, ty) if environment.is_signed(ty));
    let index = (first..chain.uses().len()).find(|&index| chain.operand(index).constant().is_some_and(is_negative))?;
    Some(warning(chain, Place::Operand(index as u32), LOGICAL_POINTER, "an index cannot be negative"))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::check_shader;

    #[test]
    fn a_logical_pointer_is_known_before_the_program_runs() {
        check_shader(
            r#"
spirv.func @f(%c: i1, %p: !spirv.ptr<f32, Function>, %b: !spirv.ptr<f32, StorageBuffer>) "None" {
  %0 = spirv.Select %c, %p, %p : i1, !spirv.ptr<f32, Function>
//     ^^^^^^^^^^^^ logical-pointer: a pointer into `Function` cannot be selected
  %1 = spirv.Select %c, %b, %b : i1, !spirv.ptr<f32, StorageBuffer>
  %2 = spirv.Variable : !spirv.ptr<!spirv.ptr<f32, Private>, Function>
//                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ logical-pointer: cannot be kept in a variable
  spirv.Branch ^next(%p : !spirv.ptr<f32, Function>)
//                   ^^ logical-pointer: cannot be passed to a block
^next(%q: !spirv.ptr<f32, Function>):
  spirv.Return
}"#,
        );
    }

    #[test]
    fn a_cast_may_change_only_the_layout() {
        check_shader(
            r#"
spirv.func @f(%p: !spirv.ptr<!spirv.array<4 x f32>, Private>) "None" {
  %0 = spirv.Bitcast %p : !spirv.ptr<!spirv.array<4 x f32>, Private> to !spirv.ptr<vector<4xf32>, Private>
//     ^^^^^^^^^^^^^ logical-pointer: cannot be cast
  %1 = spirv.Bitcast %p : !spirv.ptr<!spirv.array<4 x f32>, Private> to !spirv.ptr<!spirv.array<4 x f32, stride=4>, Private>
  spirv.Return
}"#,
        );
    }

    #[test]
    fn calls_and_indices() {
        check_shader(
            r#"
spirv.func @f(%all: !spirv.ptr<vector<2xf32>, Function>, %one: !spirv.ptr<f32, Function>) "None" {
  %back = spirv.Constant -1 : si32
  %part = spirv.AccessChain %all[%back] : !spirv.ptr<vector<2xf32>, Function>, si32 -> !spirv.ptr<f32, Function>
//                               ^^^^^ logical-pointer: cannot be negative
  spirv.FunctionCall @f(%all, %part) : (!spirv.ptr<vector<2xf32>, Function>, !spirv.ptr<f32, Function>) -> ()
//                            ^^^^^ logical-pointer: a pointer to a whole variable
  spirv.Return
}"#,
        );
    }

    #[test]
    fn a_pointer_comes_from_a_variable_and_stays_out_of_buffers() {
        check_shader(
            r#"
spirv.GlobalVariable @g : !spirv.ptr<!spirv.array<2 x !spirv.ptr<f32, Private>>, Uniform>
//                        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ logical-pointer: not in `Uniform`
spirv.func @f() "None" {
  %p = spirv.Undef : !spirv.ptr<f32, Function>
  %x = spirv.Load "Function" %p : f32
//                           ^^ logical-pointer: undefined pointer
  spirv.Return
}"#,
        );
    }

    #[test]
    fn some_ops_take_no_logical_pointer() {
        check_shader(
            r#"
spirv.func @f(%p: !spirv.ptr<i32, Workgroup>, %m: !spirv.ptr<!spirv.matrix<2 x vector<2xf32>>, Workgroup>, %n: i32, %c: i1) "None" {
  spirv.INTEL.SubgroupBlockWrite "Workgroup" %p, %n : i32
//                                           ^^ logical-pointer: only physical pointers
  %0 = spirv.InBoundsPtrAccessChain %p[%n] : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
//                                  ^^ logical-pointer: only physical pointers
  %column = spirv.AccessChain %m[%n] : !spirv.ptr<!spirv.matrix<2 x vector<2xf32>>, Workgroup>, i32 -> !spirv.ptr<vector<2xf32>, Workgroup>
  %1 = spirv.Select %c, %column, %column : i1, !spirv.ptr<vector<2xf32>, Workgroup>
//                      ^^^^^^^ logical-pointer: into a matrix cannot be selected
  spirv.Return
}"#,
        );
    }

    #[test]
    fn descriptors_and_payloads_are_whole_variables() {
        check_shader(
            r#"
spirv.GlobalVariable @all bind(0, 0) : !spirv.ptr<!spirv.array<2 x !spirv.struct<(f32)>>, StorageBuffer>
spirv.func @f(%c: i1, %n: i32, %part: !spirv.ptr<i32, TaskPayloadWorkgroupEXT>) "None" {
  %all = spirv.mlir.addressof @all : !spirv.ptr<!spirv.array<2 x !spirv.struct<(f32)>>, StorageBuffer>
  %0 = spirv.Select %c, %all, %all : i1, !spirv.ptr<!spirv.array<2 x !spirv.struct<(f32)>>, StorageBuffer>
//                      ^^^^ logical-pointer: an array of buffers
  spirv.EXT.EmitMeshTasks %n, %n, %n, %part : i32, i32, i32, !spirv.ptr<i32, TaskPayloadWorkgroupEXT>
//                                    ^^^^^ logical-pointer: a whole global variable
}"#,
        );
    }
}
