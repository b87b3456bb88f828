//! What the families of rules share: placing a warning, making a fix, and questions about types.

use std::fmt::Display;

use spirl_ir::enums::{Decoration, Enum, Enumerant, ExecutionModel, StorageClass};
use spirl_ir::types::{Member, PointerType};
use spirl_ir::{Attr, Code, Diagnostic, Fix, Op, OpKind, Place, SymbolName, Type, keys};
use spirl_syntax::{TextEdit, TextRange, TextSize};

#[cold]
pub(super) fn warning(op: Op<'_>, place: Place, code: Code, message: impl Into<String>) -> Diagnostic {
    warning_over(op, op.range_of(place), code, message)
}

#[cold]
pub(super) fn warning_over(op: Op<'_>, range: TextRange, code: Code, message: impl Into<String>) -> Diagnostic {
    let mut warning = Diagnostic::warning(code, range, message);
    warning.op_start = op.range().start();
    warning
}

pub(super) trait Fixable {
    /// Adds a fix that the author has to judge. There is no edit for an op in its generic form, say.
    fn offering(self, title: impl Into<String>, edit: Option<TextEdit>) -> Diagnostic;

    /// Adds a fix that is surely what the author meant.
    fn fixed_by(self, title: impl Into<String>, edit: Option<TextEdit>) -> Diagnostic;
}

impl Fixable for Diagnostic {
    fn offering(mut self, title: impl Into<String>, edit: Option<TextEdit>) -> Diagnostic {
        self.fixes.extend(edit.map(|edit| Fix { title: title.into(), edits: vec![edit], is_safe: false }));
        self
    }

    fn fixed_by(mut self, title: impl Into<String>, edit: Option<TextEdit>) -> Diagnostic {
        self.fixes.extend(edit.map(|edit| Fix { title: title.into(), edits: vec![edit], is_safe: true }));
        self
    }
}

/// Whether the op is written in its own form, which is what edits that add text assume.
fn is_custom(op: Op<'_>) -> bool {
    op.find_range(Place::Name).and_then(|name| op.body.text_of(name)).is_some_and(|name| !name.starts_with('"'))
}

pub(super) fn insertion(op: Op<'_>, at: TextSize, text: String) -> Option<TextEdit> {
    replacement(op, TextRange::empty(at), text)
}

pub(super) fn replacement(op: Op<'_>, range: TextRange, text: String) -> Option<TextEdit> {
    is_custom(op).then_some(TextEdit { range, text })
}

/// Replaces the last `old` in a part of the op, which leaves the quotes or brackets around it as they are.
pub(super) fn respelling(op: Op<'_>, place: Place, old: impl Display, new: impl Display) -> Option<TextEdit> {
    let range = op.find_range(place)?;
    let old = old.to_string();
    let start = TextSize::try_from(op.body.text_of(range)?.rfind(&old)?).ok()?;
    Some(TextEdit { range: TextRange::at(range.start() + start, TextSize::of(&old)), text: new.to_string() })
}

/// A warning on an enumerant, with a fix that puts `better` in its place.
#[cold]
pub(super) fn unfit_enumerant<E: Enum>(op: Op<'_>, attr: &str, better: E, code: Code, message: String) -> Diagnostic {
    let place = Place::attr(attr);
    let better = Enumerant::from(better);
    let edit = op.enum_attr::<E>(attr).and_then(|old| respelling(op, place, Enumerant::from(old), better));
    warning(op, place, code, message).offering(format!("Use `{better}`"), edit)
}

pub(super) fn removal(op: Op<'_>) -> Option<TextEdit> {
    let start = op.range().start() - TextSize::of(&op.space_before()?);
    Some(TextEdit { range: TextRange::new(start, op.range().end()), text: String::new() })
}

/// Adds an op after `op`. `rest` follows the dialect's prefix, which is spelled as in `op`.
pub(super) fn line_after(op: Op<'_>, rest: &str) -> Option<TextEdit> {
    let name = op.body.text_of(op.find_range(Place::Name)?)?;
    let prefix = name.trim_start_matches('"').split_once('.')?.0;
    Some(TextEdit { range: TextRange::empty(op.range().end()), text: format!("{}{prefix}.{rest}", op.space_before()?) })
}

pub(super) fn elements<'a>(op: Op<'a>, attr: &str) -> &'a [Attr] {
    op.attr(attr).and_then(Attr::as_array).unwrap_or_default()
}

pub(super) fn is_spec_constant(op: Op<'_>) -> bool {
    matches!(op.kind(), OpKind::SpecConstant | OpKind::SpecConstantComposite | OpKind::SpecConstantCompositeReplicate)
}

/// The type of a `spirv.GlobalVariable`.
pub(super) fn pointer_of(variable: Op<'_>) -> Option<&PointerType> {
    variable.attr(keys::TYPE)?.as_type()?.as_pointer()
}

pub(super) fn is_input_or_output(variable: Op<'_>) -> bool {
    matches!(variable.global_class(), Some(StorageClass::Input | StorageClass::Output))
}

/// Whether an input or an output of `model` has an element for each vertex or primitive.
pub(super) fn is_arrayed(variable: Op<'_>, model: ExecutionModel) -> bool {
    use ExecutionModel::{Fragment, Geometry, MeshEXT, TessellationControl, TessellationEvaluation};
    use StorageClass::{Input, Output};
    match (model, pointer_of(variable).map(|pointer| pointer.class)) {
        (TessellationControl, _) | (TessellationEvaluation, Some(Input)) => variable.attr(keys::PATCH).is_none(),
        (Geometry, Some(Input)) | (MeshEXT, Some(Output)) => true,
        (Fragment, Some(Input)) => variable.decoration(Decoration::PerVertexKHR).is_some(),
        _ => false,
    }
}

pub(super) fn name_of(symbol: Op<'_>) -> SymbolName<'_> {
    SymbolName(symbol.symbol_name().map_or("", |name| name))
}

/// The element of an array; any other type is its own.
pub(super) fn element(ty: &Type) -> &Type {
    if let Type::Array(array) = ty { &array.element } else { ty }
}

pub(super) fn is_runtime_array(ty: &Type) -> bool {
    matches!(ty, Type::Array(array) if array.length.is_none())
}

pub(crate) fn is_decorated(ty: &Type, decoration: Decoration) -> bool {
    ty.as_struct().is_some_and(|structure| structure.decorations.iter().any(|each| each.decoration == decoration))
}

/// The members of a struct; any other type has none.
pub(super) fn members(ty: &Type) -> &[Member] {
    ty.as_struct().map_or(&[], |structure| &structure.members)
}

pub(super) fn member_decoration(member: &Member, decoration: Decoration) -> Option<&Attr> {
    let written = member.decorations.iter().find(|each| each.decoration == decoration)?;
    Some(written.value.as_ref().unwrap_or(&Attr::Unit))
}

pub(super) fn has_member_with(ty: &Type, decoration: Decoration) -> bool {
    members(ty).iter().any(|member| member_decoration(member, decoration).is_some())
}

/// The first of `ty` and the types stored in it that passes `test`. What pointers point to is not stored.
pub(super) fn find_part<'a>(ty: &'a Type, test: &impl Fn(&Type) -> bool) -> Option<&'a Type> {
    match ty {
        _ if test(ty) => Some(ty),
        Type::Vector(vector) => find_part(&vector.element, test),
        Type::Matrix(matrix) => find_part(&matrix.column, test),
        Type::Array(array) => find_part(&array.element, test),
        Type::Struct(structure) => structure.members.iter().find_map(|member| find_part(&member.ty, test)),
        _ => None,
    }
}
