//! While an op's operands are typed, shows its form, or for a call the callee's signature.

use std::ops::Range;

use spirl_ir::ops::{Class, Count, Slot};
use spirl_ir::print::SymbolName;
use spirl_ir::{OpKind, Type, keys};
use spirl_syntax::{SyntaxKind, TextSize};

use super::Snapshot;
use super::forms::{Form, Options, meant_kind};
use super::locate::{PlacedOp, tokens_before};
use super::names::{defined_in, tables};

pub(crate) struct SignatureHelp {
    pub(crate) label: String,
    /// Markdown.
    pub(crate) summary: Option<&'static str>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) active: Option<usize>,
}

pub(crate) struct Parameter {
    /// Its bytes in the label.
    pub(crate) range: Range<usize>,
    pub(crate) takes: Takes,
}

pub(crate) enum Takes {
    Any,
    Type(Type),
    Class(Class, &'static Slot),
}

pub(crate) fn signature_help(snapshot: &Snapshot, offset: TextSize) -> Option<SignatureHelp> {
    let lead = snapshot.significant_before(offset)?;
    let lead = lead
        .parent_ancestors()
        .take_while(|node| node.kind() == SyntaxKind::Angled)
        .last()
        .map_or(Some(lead.clone()), |node| node.first_token())?;
    let path = snapshot.ops_at(lead.text_range().end());
    let op = path.last()?.op;
    let name = op.find_range(spirl_ir::Place::Name)? + path.last()?.base;
    let kind = meant_kind(op);
    if kind == OpKind::Opaque
        || offset <= name.end()
        || lead.parent_ancestors().find(|node| node.kind() != SyntaxKind::Angled)?.kind() != SyntaxKind::Op
    {
        return None;
    }
    if let Some(instruction) = kind.derivation() {
        let node = lead.parent_ancestors().find(|node| node.kind() == SyntaxKind::Op)?;
        return Some(super::derived::signature_help(&node, instruction, offset));
    }
    let typed: Vec<_> =
        tokens_before(&lead).chain([lead.clone()]).filter(|token| token.text_range().start() > name.start()).collect();
    let finished =
        typed.iter().filter(|token| token.kind() == SyntaxKind::Value && token.text_range().end() < offset).count();
    let help = of_callee(snapshot, &path).unwrap_or_else(|| of_form(snapshot, kind));
    let repeats = matches!(help.parameters.last(), Some(Parameter { takes: Takes::Class(_, slot), .. }) if slot.count == Count::Many);
    let active = if repeats { finished.min(help.parameters.len() - 1) } else { finished };
    Some(SignatureHelp { active: Some(active).filter(|&active| active < help.parameters.len()), ..help })
}

fn of_form(snapshot: &Snapshot, kind: OpKind) -> SignatureHelp {
    let name = snapshot.op_name(kind);
    let form = Form::of(snapshot, kind, Options::Shown);
    let operands = form.holes.iter().filter(|hole| hole.is_operand()).filter_map(|hole| {
        let (slot, _) = hole.slot?;
        let range = name.len() + hole.range.start - "%".len()..name.len() + hole.range.end;
        Some(Parameter { range, takes: Takes::Class(kind.def().class_of(slot), slot) })
    });
    let parameters = operands.collect();
    SignatureHelp { label: format!("{name}{}", form.text), summary: Some(kind.def().summary), parameters, active: None }
}

fn of_callee(snapshot: &Snapshot, path: &[PlacedOp<'_>]) -> Option<SignatureHelp> {
    let name = path.last()?.op.attr(keys::CALLEE)?.as_symbol()?;
    let callee = tables(path).into_iter().find_map(|table| defined_in(table, name))?.op;
    let ty = callee.function_type()?;
    let mut names = callee.regions().filter_map(|region| region.entry()).flat_map(|entry| entry.arguments());
    let mut label = format!("{}(", SymbolName(name));
    let mut parameters = Vec::new();
    for input in &ty.inputs {
        label += if parameters.is_empty() { "" } else { ", " };
        let start = label.len();
        label.extend(names.next().map(|argument| format!("%{}: ", argument.name())));
        label += &snapshot.spelled(input);
        parameters.push(Parameter { range: start..label.len(), takes: Takes::Type(input.clone()) });
    }
    let results: Vec<String> = ty.results.iter().map(|result| snapshot.spelled(result)).collect();
    label += &match &results[..] {
        [] => ")".to_owned(),
        [result] => format!(") -> {result}"),
        _ => format!(") -> ({})", results.join(", ")),
    };
    Some(SignatureHelp { label, summary: None, parameters, active: None })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    /// The label, with the active parameter in `«»`.
    fn shown(op: &str) -> Option<String> {
        let text = format!(
            "spirv.func @g(%a: i32, %b: f32) -> i1 \"None\" {{}}\nspirv.func @f() \"None\" {{\n{op}\nspirv.Return\n}}"
        );
        let Fixture { snapshot, cursor, .. } = Fixture::new(&text);
        let SignatureHelp { mut label, parameters, active, .. } = signature_help(&snapshot, cursor)?;
        if let Some(Parameter { range, .. }) = active.map(|active| &parameters[active]) {
            label.insert(range.end, '»');
            label.insert(range.start, '«');
        }
        Some(label)
    }

    #[test]
    fn a_call_shows_its_callee() {
        assert_eq!(shown("%0 = spirv.FunctionCall @g($0").unwrap(), "@g(«%a: i32», %b: f32) -> i1");
        assert_eq!(
            shown("%0 = spirv.FunctionCall @g(%x, %y$0) : (i32, f32) -> i1").unwrap(),
            "@g(%a: i32, «%b: f32») -> i1"
        );
    }

    #[test]
    fn another_op_shows_its_form() {
        assert_eq!(shown("%0 = spirv.IAdd %x, $0").unwrap(), "spirv.IAdd %lhs, «%rhs» : type");
        assert_eq!(shown("%0 = spirv.IAdd %x, %y : $0").unwrap(), "spirv.IAdd %lhs, %rhs : type");
        assert!(shown("%0 = spirv.AccessChain %p[%i, %j, $0").unwrap().contains("[«%indices»]"));
    }

    #[test]
    fn nothing_shows_outside_the_operands() {
        for op in ["%0$0 = spirv.IAdd", "%0 = spirv.IAdd %x, %x : i32\n$0", "other.op $0"] {
            assert_eq!(shown(op), None);
        }
    }
}
