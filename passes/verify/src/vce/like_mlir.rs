//! The deduction that `mlir-opt` makes, gaps and all, so that tests written against its output hold.
//!
//! It asks ops in post-order, takes the first option that the target allows, and lists items as it meets them.

use rustc_hash::FxHashSet;
use spirl_ir::attrs::Vce;
use spirl_ir::enums::{StorageClass, Version};
use spirl_ir::ops::Family;
use spirl_ir::types::FloatType;
use spirl_ir::{Attr, Body, Op, OpKind, Place, Release, Releases, Type, keys};
use spirl_syntax::TextSize;

use super::grammar::promoted_in;
use super::need::{Options, any};
use super::offer::implied_in_mlir;
use super::tables::{counted_attrs, enumerant_row, op_row};
use super::{Item, Unavailable};
use crate::context::listed;

/// The result lists implied capabilities, and has the version that its capabilities take.
const COMPLETES_CAPABILITIES: Releases = Releases::since(22);
/// The types in a function's signature count even if no op uses them.
const READS_SIGNATURES: Releases = Releases::since(22);
/// What the elements of a vector, matrix or runtime array need is listed before what it needs itself.
const READS_ELEMENTS_FIRST: Releases = Releases::since(22);
/// The type of an image's texels counts.
const READS_TEXELS: Releases = Releases::since(22);
/// A `spirv.Select` of vectors by one condition takes version 1.4.
const KNOWS_SELECT_OF_VECTORS: Releases = Releases::since(18);
/// A cooperative matrix of `bf16` takes its own capability.
const KNOWS_MATRICES_OF_BF16: Releases = Releases::since(23);

/// What `mlir-opt` of this release deduces for a `spirv.module` with no errors. The range of a failure counts
/// from the module's start.
pub fn deduce_like_mlir(module: &Body, target: &Vce, release: Release) -> Result<Vce, Unavailable> {
    let implied = target.capabilities.iter().flat_map(|&each| implied_in_mlir(each)).map(Item::Capability);
    let offered = Item::all_of(target).chain(implied).collect();
    let mut deduction =
        Deduction { release, version: target.version, offered, chosen: Vec::new(), seen: FxHashSet::default() };
    deduction.walk(module.root(), 0.into())?;
    if COMPLETES_CAPABILITIES.contains(release) {
        deduction.complete_capabilities().map_err(|lack| unavailable(module.root(), 0.into(), lack))?;
    }
    Ok(Item::gather(deduction.chosen))
}

struct Deduction<'a> {
    release: Release,
    version: Version,
    offered: FxHashSet<Item>,
    chosen: Vec<Item>,
    seen: FxHashSet<(&'a Type, Option<StorageClass>)>,
}

/// Fails with options of which the target has none.
type Progress = Result<(), Options>;

impl<'a> Deduction<'a> {
    fn walk(&mut self, op: Op<'a>, offset: TextSize) -> Result<(), Unavailable> {
        let offset = offset + op.inner().map_or(0.into(), |inner| inner.offset);
        let op = op.resolved();
        op.children().try_for_each(|child| self.walk(child, offset))?;
        self.op(op).map_err(|lack| unavailable(op, offset, lack))
    }

    fn take(&mut self, options: Options) -> Progress {
        let is_offered = |item: &&Item| match **item {
            Item::Version(version) => version <= self.version,
            Item::Extension(extension) if promoted_in(extension).is_some_and(|since| since <= self.version) => true,
            item => self.offered.contains(&item),
        };
        let item = *options.iter().find(is_offered).ok_or(options)?;
        self.keep(item);
        Ok(())
    }

    fn keep(&mut self, item: Item) {
        if !self.chosen.contains(&item) {
            self.chosen.push(item);
        }
    }

    fn take_all(&mut self, row: &[Options]) -> Progress {
        row.iter().try_for_each(|options| self.take(options))
    }

    fn op(&mut self, op: Op<'a>) -> Progress {
        self.take_all(op_row(op.kind()))?;
        self.special_op(op)?;
        if !op.attrs().is_empty() && op.kind() != OpKind::Constant {
            for name in counted_attrs(op.def().name) {
                if let Some(Attr::Enum(whole)) = op.attr(name) {
                    whole.each_bit().try_for_each(|enumerant| self.take_all(enumerant_row(enumerant)))?;
                }
            }
        }
        let values = op.uses().iter().map(|&id| op.body.value(id)).chain(op.results()).map(|value| value.ty());
        let variable = op.attr(keys::TYPE).filter(|_| op.kind() == OpKind::GlobalVariable).and_then(Attr::as_type);
        let signature = op.function_type().filter(|_| READS_SIGNATURES.contains(self.release));
        let signature = signature.into_iter().flat_map(|signature| signature.inputs.iter().chain(&signature.results));
        values.chain(variable).chain(signature).try_for_each(|ty| self.ty(ty, None))
    }

    fn special_op(&mut self, op: Op<'a>) -> Progress {
        match op.kind() {
            OpKind::Select
                if KNOWS_SELECT_OF_VECTORS.contains(self.release)
                    && op.operand_type(0).is_scalar()
                    && op.result().ty().is_composite() =>
            {
                self.take(any!(Version::V1_4))
            }
            OpKind::Dot if *op.result().ty() == Type::Float(FloatType::BF16) => {
                self.take_all(&[any!(Extension::SPV_KHR_bfloat16), any!(Capability::BFloat16DotProductKHR)])
            }
            _ if op.family() == Family::IntegerDot => self.take_all(&[
                any!(Extension::SPV_KHR_integer_dot_product),
                any!(Capability::DotProduct),
                dot_product_inputs(op.operand_type(0)),
            ]),
            _ => Ok(()),
        }
    }

    fn ty(&mut self, ty: &'a Type, class: Option<StorageClass>) -> Progress {
        if !self.seen.insert((ty, class)) {
            return Ok(());
        }
        match ty {
            Type::Int(_) | Type::Float(_) => self.scalar(ty, class),
            Type::Vector(vector) if matches!(ty.as_vector(), Some((8 | 16, _))) => {
                self.container(any!(Capability::Vector16), &vector.element, class)
            }
            Type::Vector(vector) => self.ty(&vector.element, class),
            Type::Matrix(matrix) => self.container(any!(Capability::Matrix), &matrix.column, class),
            Type::CoopMatrix(matrix) => {
                self.ty(&matrix.element, class)?;
                self.take_all(&[any!(Extension::SPV_KHR_cooperative_matrix), any!(Capability::CooperativeMatrixKHR)])?;
                if matrix.element == Type::Float(FloatType::BF16) && KNOWS_MATRICES_OF_BF16.contains(self.release) {
                    self.take(any!(Capability::BFloat16CooperativeMatrixKHR))?;
                }
                Ok(())
            }
            Type::NamedBarrier => self.take(any!(Capability::NamedBarrier)),
            Type::ArmTensor(tensor) => {
                self.ty(&tensor.element, class)?;
                self.take_all(&[any!(Extension::SPV_ARM_tensors), any!(Capability::TensorsARM)])
            }
            Type::Array(array) if array.length.is_some() => self.ty(&array.element, class),
            Type::Array(array) => self.container(any!(Capability::Shader), &array.element, class),
            Type::Pointer(pointer) => {
                self.ty(&pointer.pointee, Some(pointer.class))?;
                let row = enumerant_row(pointer.class).iter();
                row.filter(|options| !matches!(options, [Item::Version(_)])).try_for_each(|options| self.take(options))
            }
            Type::Struct(structure) => structure.members.iter().try_for_each(|member| self.ty(&member.ty, class)),
            Type::Image(image) | Type::SampledImage(image) => {
                self.take_all(enumerant_row(image.dim))?;
                let of_format = enumerant_row(image.format).iter();
                of_format
                    .filter(|options| matches!(options, [Item::Capability(_), ..]))
                    .try_for_each(|each| self.take(each))?;
                if READS_TEXELS.contains(self.release) { self.ty(&image.element, class) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }

    fn container(&mut self, own: Options, element: &'a Type, class: Option<StorageClass>) -> Progress {
        if !READS_ELEMENTS_FIRST.contains(self.release) {
            self.take(own)?;
        }
        self.ty(element, class)?;
        self.take(own)
    }

    fn scalar(&mut self, ty: &Type, class: Option<StorageClass>) -> Progress {
        use StorageClass::*;
        if *ty == Type::Float(FloatType::BF16) {
            self.take(any!(Extension::SPV_KHR_bfloat16))?;
        }
        if ty.as_float().is_some_and(FloatType::is_spirv_float8) {
            self.take(any!(Extension::SPV_EXT_float8))?;
        }
        let capability: Options = match (ty.width(), class) {
            (Some(8), Some(PushConstant)) => any!(Capability::StoragePushConstant8),
            (Some(8), Some(StorageBuffer)) => any!(Capability::StorageBuffer8BitAccess),
            (Some(8), Some(Uniform)) => any!(Capability::UniformAndStorageBuffer8BitAccess),
            (Some(16), Some(PushConstant)) => any!(Capability::StoragePushConstant16),
            (Some(16), Some(StorageBuffer)) => any!(Capability::StorageBuffer16BitAccess),
            (Some(16), Some(Uniform)) => any!(Capability::StorageUniform16),
            (Some(16), Some(Input | Output)) => any!(Capability::StorageInputOutput16),
            _ => return own_capability(ty).map_or(Ok(()), |options| self.take(options)),
        };
        let extension: Options = match ty.width() {
            Some(8) => any!(Extension::SPV_KHR_8bit_storage),
            _ => any!(Extension::SPV_KHR_16bit_storage),
        };
        self.take_all(&[extension, capability])
    }

    fn complete_capabilities(&mut self) -> Progress {
        let capabilities = |chosen: &[Item]| Item::gather(chosen.iter().copied()).capabilities;
        let implied = capabilities(&self.chosen).into_iter().flat_map(implied_in_mlir);
        for capability in implied {
            self.keep(Item::Capability(capability));
        }
        let rows = capabilities(&self.chosen).into_iter().flat_map(enumerant_row);
        rows.filter(|options| matches!(options, [Item::Version(_)])).try_for_each(|version| self.take(version))
    }
}

/// MLIR takes a vector of bytes for one of four, whatever its length.
fn dot_product_inputs(operand: &Type) -> Options {
    match operand.as_vector() {
        None => any!(Capability::DotProductInput4x8BitPacked),
        Some((_, element)) if element.width() == Some(8) => any!(Capability::DotProductInput4x8Bit),
        Some(_) => any!(Capability::DotProductInputAll),
    }
}

fn own_capability(scalar: &Type) -> Option<Options> {
    match scalar {
        Type::Float(FloatType::F16) => Some(any!(Capability::Float16)),
        Type::Float(FloatType::BF16) => Some(any!(Capability::BFloat16TypeKHR)),
        Type::Float(FloatType::F8E4M3FN | FloatType::F8E5M2) => Some(any!(Capability::Float8EXT)),
        Type::Float(FloatType::F64) => Some(any!(Capability::Float64)),
        Type::Int(int) if int.width == 8 => Some(any!(Capability::Int8)),
        Type::Int(int) if int.width == 16 => Some(any!(Capability::Int16)),
        Type::Int(int) if int.width == 64 => Some(any!(Capability::Int64)),
        _ => None,
    }
}

fn unavailable(op: Op<'_>, offset: TextSize, lack: Options) -> Unavailable {
    let message = format!("`{}` needs {}, which the target does not offer", op.name(), listed(lack, "or"));
    let range = op.range_of(Place::Name) + offset;
    let op_start = op.range().start() + offset;
    Unavailable { items: lack.to_vec(), range, op_start, message }
}
