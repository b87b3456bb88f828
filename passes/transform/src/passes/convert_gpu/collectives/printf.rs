//! `gpu.printf`: OpenCL's `printf` in a kernel, and `DebugPrintf` in a shader.
//!
//! A driver reads each argument by its conversion in the format, so the two are made to agree in width.

use spirl_ir::enums::{Capability, Extension as SpirvExtension, StorageClass, Version};
use spirl_ir::ops::derived::ARGUMENTS;
use spirl_ir::types::Signedness;
use spirl_ir::{Attr, NewOp, OpKind, Type, ValueId, keys};
use spirl_spv::InstructionSet;

use crate::convert::Converted;
use crate::passes::convert_arith::calculator::{Calculator, Extension};
use crate::passes::convert_arith::formats::widened;

pub(super) fn lower(c: &mut Calculator<'_, '_>) -> Converted<()> {
    let target = &c.rw.types.target;
    let (format, arguments) = fit_arguments(c)?;
    if c.is_kernel() {
        target.need(Capability::Int8)?;
        let text = c.rw.c_string("printfMsg", &format)?;
        let first = c.emit(OpKind::Bitcast, [text], Type::pointer(Type::int(8), StorageClass::UniformConstant));
        c.rw.emit.op(NewOp::new(OpKind::ClPrintf).operands([first]).operands(arguments).result(Type::I32));
    } else {
        target.need_extension(SpirvExtension::SPV_KHR_non_semantic_info, Some(Version::V1_6))?;
        let instruction = InstructionSet::DebugPrintf.instruction_named("DebugPrintf").expect("the grammar has it");
        let all = [Attr::String(format.into())].into_iter().chain(arguments.iter().map(|_| Attr::Unit));
        let print = NewOp::new(OpKind::derived_from(instruction)).attr(ARGUMENTS, Attr::array(all));
        c.rw.emit.op(print.operands(arguments));
    }
    Ok(())
}

/// One conversion of a format, such as `%-8.3lx`.
struct Specifier<'a> {
    /// All of it.
    text: &'a str,
    /// The flags, the width and the precision.
    layout: &'a str,
    length: &'a str,
    letter: char,
}

impl Specifier<'_> {
    /// `text` starts with the `%`.
    fn parse(text: &str) -> Converted<Specifier<'_>> {
        let from_length = text[1..].trim_start_matches(|next: char| next.is_ascii_digit() || "-+ #.".contains(next));
        let from_letter = from_length.trim_start_matches(['h', 'l', 'j', 'z', 't']);
        let letter = from_letter.chars().next().ok_or("its format ends within a conversion")?;
        Ok(Specifier {
            text: &text[..text.len() - from_letter.len() + letter.len_utf8()],
            layout: &text[1..text.len() - from_length.len()],
            length: &from_length[..from_length.len() - from_letter.len()],
            letter,
        })
    }
}

/// The format and the arguments to pass. As in C, the format ends at a zero, and further arguments are not read.
fn fit_arguments(c: &mut Calculator<'_, '_>) -> Converted<(String, Vec<ValueId>)> {
    let written = c.op().attr(keys::FORMAT).and_then(Attr::as_string).cloned().unwrap_or_default();
    let mut rest = written.split('\0').next().unwrap_or_default();
    let mut format = String::new();
    let mut arguments = Vec::new();
    while let Some(start) = rest.find('%') {
        let conversion = Specifier::parse(&rest[start..])?;
        format += &rest[..start];
        rest = &rest[start + conversion.text.len()..];
        if conversion.text == "%%" {
            format += "%%";
            continue;
        }
        let argument = argument(c, arguments.len(), &conversion)?;
        let is_float = c.ty(argument).as_float().is_some();
        let length = match conversion.length {
            _ if c.width(argument) == 64 && !(is_float && c.is_kernel()) => "l",
            short @ ("h" | "hh") if c.is_kernel() && !is_float => short,
            _ => "",
        };
        format += &format!("%{}{length}{}", conversion.layout, conversion.letter);
        arguments.push(argument);
    }
    for unread in arguments.len()..c.op().uses().len() {
        arguments.push(c.rw.operand(unread)?);
    }
    Ok((format + rest, arguments))
}

/// An operand, with at least 32 bits.
fn argument(c: &mut Calculator<'_, '_>, position: usize, conversion: &Specifier<'_>) -> Converted<ValueId> {
    let Specifier { text, letter, .. } = *conversion;
    let wants_float = "aAeEfFgG".contains(letter);
    if !wants_float && !"cdiouxX".contains(letter) {
        return Err(format!("`{text}` in its format prints no number"));
    }
    if position == c.op().uses().len() {
        return Err(format!("it has no argument for `{text}` in its format"));
    }
    let written = c.op().operand_type(position).clone();
    let value = c.rw.operand(position)?;
    if written.as_float().is_some() != wants_float || c.ty(value).as_float().is_some() != wants_float {
        return Err(format!("`{text}` in its format cannot print `{written}`"));
    }
    if wants_float {
        return Ok(widened(c, value));
    }
    let bits = c.bits(&written);
    if bits >= 32 {
        return Ok(value);
    }
    let is_signed = match written.as_int().map(|int| int.sign) {
        Some(Signedness::Signless) => bits > 1 && matches!(letter, 'd' | 'i'),
        sign => sign == Some(Signedness::Signed),
    };
    Ok(c.resize(value, bits, if is_signed { Extension::Sign } else { Extension::Zero }, &Type::I32))
}
