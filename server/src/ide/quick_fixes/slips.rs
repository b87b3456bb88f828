//! Fixes for what other languages allow and MLIR does not, which is most of what a newcomer gets wrong.

use spirl_ir::enums::EnumKind;
use spirl_ir::ops::{AttrKind, Family};
use spirl_ir::{Detail, Diagnostic, Fix, OpKind, Place, Type};
use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize};

use crate::ide::locate::PlacedOp;
use crate::ide::{Snapshot, line_content};

/// Ops that do the same to integers and to floats.
const COUNTERPARTS: &[(OpKind, OpKind)] = &[
    (OpKind::IAdd, OpKind::FAdd),
    (OpKind::ISub, OpKind::FSub),
    (OpKind::IMul, OpKind::FMul),
    (OpKind::SDiv, OpKind::FDiv),
    (OpKind::SNegate, OpKind::FNegate),
    (OpKind::IEqual, OpKind::FOrdEqual),
    (OpKind::SLessThan, OpKind::FOrdLessThan),
    (OpKind::SLessThanEqual, OpKind::FOrdLessThanEqual),
    (OpKind::SGreaterThan, OpKind::FOrdGreaterThan),
    (OpKind::SGreaterThanEqual, OpKind::FOrdGreaterThanEqual),
    (OpKind::ArithAddI, OpKind::ArithAddF),
    (OpKind::ArithSubI, OpKind::ArithSubF),
    (OpKind::ArithMulI, OpKind::ArithMulF),
    (OpKind::ArithDivSI, OpKind::ArithDivF),
    (OpKind::ArithRemSI, OpKind::ArithRemF),
    (OpKind::ArithMaxSI, OpKind::ArithMaximumF),
    (OpKind::ArithMinSI, OpKind::ArithMinimumF),
    (OpKind::MathAbsI, OpKind::MathAbsF),
];

pub(super) fn fix(snapshot: &Snapshot, placed: PlacedOp<'_>, diagnostic: &Diagnostic) -> Option<Fix> {
    match diagnostic.detail.as_ref()? {
        Detail::ExpectedToken(SyntaxKind::Value) => number_as_operand(snapshot, placed, diagnostic.range),
        Detail::ExpectedQuoted(EnumKind::StorageClass) => missing_class(placed, diagnostic.range),
        Detail::IntegerForFloat => whole_float(snapshot, diagnostic.range),
        Detail::WrongAttribute(AttrKind::I32Array) => untyped_indices(snapshot, placed, diagnostic.range),
        Detail::UnsupportedType => other_kind_of_number(snapshot, placed),
        Detail::MissingTerminator => missing_return(snapshot, placed),
        _ => None,
    }
}

fn number_as_operand(snapshot: &Snapshot, placed @ PlacedOp { op, .. }: PlacedOp<'_>, range: TextRange) -> Option<Fix> {
    let number = snapshot.token_before(range.end())?;
    let is_float = number.kind() == SyntaxKind::Float;
    if !is_float && number.kind() != SyntaxKind::Int {
        return None;
    }
    let is_index = op.family() == Family::AccessChain;
    let peer = op.operands().map(|value| value.ty()).map(|ty| ty.as_pointer().map_or(ty, |pointer| &pointer.pointee));
    let peer = peer.rev().find(|ty| !is_index && ty.is_scalar() && **ty != Type::BOOL);
    let is_on_numbers =
        matches!(op.family(), Family::IntegerMath | Family::IntegerTest | Family::FloatMath | Family::FloatTest);
    let has_index = op.operands().any(|value| *value.ty() == Type::Index);
    let constant = match (peer.map(|ty| (ty, ty.as_int())), is_float) {
        (_, false) if !op.def().is_spirv() && (has_index || !is_on_numbers) => format!("{number} : index"),
        (Some((ty, None)), false) => format!("{number}.0 : {ty}"),
        (Some((ty, None)), true) | (Some((ty, Some(_))), false) => format!("{number} : {ty}"),
        (_, true) => format!("{number} : f32"),
        (None, false) => format!("{number} : i32"),
    };
    let stem = format!("c{}", number.text().replace(|each: char| !each.is_ascii_alphanumeric(), "_"));
    let mut names = std::iter::once(stem.clone()).chain((1..).map(|n| format!("{stem}_{n}")));
    let name = names.find(|name| op.body.values().all(|value| value.name() != name))?;
    let start = placed.range().start();
    let line_break = line_break(snapshot, placed);
    let maker = if op.def().is_spirv() { OpKind::Constant } else { OpKind::ArithConstant };
    let definition = format!("%{name} = {} {constant}{line_break}", snapshot.op_name(maker));
    let edits = vec![insertion(start, definition), TextEdit { range, text: format!("%{name}") }];
    Some(Fix { title: format!("Make `{number}` a constant"), edits, is_safe: false })
}

fn missing_class(PlacedOp { op, base }: PlacedOp<'_>, range: TextRange) -> Option<Fix> {
    let index = (0..op.uses().len()).find(|&index| op.range_of(Place::Operand(index as u32)) + base == range)?;
    let class = op.operand(index).ty().as_pointer()?.class;
    let text = format!("\"{class}\" ");
    Some(Fix { title: format!("Add `{}`", text.trim()), edits: vec![insertion(range.start(), text)], is_safe: true })
}

fn whole_float(snapshot: &Snapshot, range: TextRange) -> Option<Fix> {
    let number = snapshot.token_before(range.end())?;
    Some(Fix::replacing(number.text_range(), format!("{number}.0"), true))
}

/// A number with no type is an `i64`.
fn untyped_indices(snapshot: &Snapshot, PlacedOp { op, .. }: PlacedOp<'_>, range: TextRange) -> Option<Fix> {
    let takes_indices = matches!(op.kind(), OpKind::CompositeExtract | OpKind::CompositeInsert | OpKind::VectorShuffle);
    let text = snapshot.slice(range);
    let indices = text.strip_prefix('[')?.strip_suffix(']').filter(|_| takes_indices)?.split(',');
    let typed = indices.map(|index| Some(format!("{} : i32", index.trim().parse::<i32>().ok()?)));
    Some(Fix::replacing(range, format!("[{}]", typed.collect::<Option<Vec<_>>>()?.join(", ")), true))
}

fn other_kind_of_number(snapshot: &Snapshot, placed @ PlacedOp { op, .. }: PlacedOp<'_>) -> Option<Fix> {
    let (for_ints, for_floats) = *COUNTERPARTS.iter().find(|pair| [pair.0, pair.1].contains(&op.kind()))?;
    let other = if op.kind() == for_ints { for_floats } else { for_ints };
    let class = other.def().class_of(&other.def().signature().slots[0]);
    let name = snapshot.op_name(other);
    let range = placed.range_of(Place::Name);
    let range = spirl_ir::inside_quotes(range, &snapshot.op_name(op.kind()));
    op.operands().all(|value| class.contains(value.ty())).then(|| Fix::replacing(range, name, false))
}

fn missing_return(snapshot: &Snapshot, last: PlacedOp<'_>) -> Option<Fix> {
    let function = last.op.parent().filter(|parent| parent.kind() == OpKind::Func)?;
    function.function_type().filter(|ty| ty.results.is_empty())?;
    let end = last.range().end();
    let line_end = TextSize::new(line_content(&snapshot.text, snapshot.text.byte_to_line(end.into())).end as u32);
    let has_comment = snapshot.slice(TextRange::new(end, line_end.max(end))).trim_start().starts_with("//");
    let name = snapshot.op_name(OpKind::Return);
    let edit = insertion(if has_comment { line_end } else { end }, line_break(snapshot, last) + &name);
    Some(Fix { title: format!("Add `{name}`"), edits: vec![edit], is_safe: false })
}

/// What starts another line like the op's first.
fn line_break(snapshot: &Snapshot, placed: PlacedOp<'_>) -> String {
    let line = snapshot.text.line(snapshot.text.byte_to_line(placed.range().start().into()));
    let is_crlf = snapshot.text.line(0).chars().any(|each| each == '\r');
    let indent = line.chars().take_while(|each| matches!(each, ' ' | '\t'));
    if is_crlf { "\r\n" } else { "\n" }.chars().chain(indent).collect()
}

fn insertion(offset: TextSize, text: String) -> TextEdit {
    TextEdit { range: TextRange::empty(offset), text }
}

#[cfg(test)]
mod tests {
    use super::super::tests::check;

    #[test]
    fn a_kernel_gets_constants_of_arith() {
        let ops = |rest: &str| format!("%m = memref.alloc() : memref<4xf32>\n{rest} : memref<4xf32>");
        let fixed = ops("%c3 = arith.constant 3 : index\n%0 = memref.load %m[%c3]");
        check(&ops("%0 = memref.load %m[3]"), "Make `3` a constant", &fixed);
    }

    #[test]
    fn a_number_becomes_a_constant_with_an_unused_name() {
        check(
            "  %c3 = spirv.IMul %index, 3 : i64",
            "Make `3` a constant",
            "  %c3_1 = spirv.Constant 3 : i64\n  %c3 = spirv.IMul %index, %c3_1 : i64",
        );
        check(
            "spirv.Store \"Input\" %x, 2 : f32",
            "Make `2` a constant",
            "%c2 = spirv.Constant 2.0 : f32\nspirv.Store \"Input\" %x, %c2 : f32",
        );
    }

    #[test]
    fn what_is_left_out() {
        check("%0 = spirv.Load %x : f32", "Add `\"Input\"`", "%0 = spirv.Load \"Input\" %x : f32");
        let extract = |index: &str| format!("%r = spirv.Undef : !row\n%0 = spirv.CompositeExtract %r[{index}] : !row");
        check(&extract("2"), "Change to `[2 : i32]`", &extract("2 : i32"));
        let function = |end: &str| {
            format!(
                "return }}\nspirv.func @g() \"None\" {{\n\t%0 = spirv.Undef : i1 // why{end}\n}}\nfunc.func @h() {{"
            )
        };
        check(&function(""), "Add `spirv.Return`", &function("\n\tspirv.Return"));
    }

    #[test]
    fn the_other_kind_of_number() {
        check("%0 = spirv.FMul %one, %one : i32", "Change to `spirv.IMul`", "%0 = spirv.IMul %one, %one : i32");
        check("%0 = spirv.Constant -2 : f32", "Change to `2.0`", "%0 = spirv.Constant -2.0 : f32");
    }
}
