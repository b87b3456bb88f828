//! How an op that is derived from the grammar is written, and what comes next while one is typed.

use spirl_ir::enums::{EnumKind, Enumerant};
use spirl_ir::ops::Traits;
use spirl_ir::ops::derived::{Argument, Home, enumeration_for};
use spirl_ir::{Attr, OWN_PREFIX, OpKind};
use spirl_spv::{Instruction, Operand, OperandKind, Operands, Quantifier};
use spirl_syntax::{SyntaxElement, SyntaxKind, SyntaxNode, TextSize};

use super::forms::{Form, Options};
use super::signature_help::{Parameter, SignatureHelp, Takes};

pub(super) fn form(instruction: &Instruction, options: Options) -> Form {
    let mut form = Form::default();
    let is_shown = |operand: &Operand| options == Options::Shown || operand.quantifier == Quantifier::One;
    let operands: Vec<Operand> = Operands::of(instruction).remaining().filter(is_shown).collect();
    for (n, &operand) in operands.iter().enumerate() {
        let (before, word, after) = placeholder(operand);
        form.hole(&format!("{}{before}", if n == 0 { " " } else { ", " }), &word, after, None);
    }
    let def = OpKind::derived_from(instruction).def();
    if def.traits.contains(Traits::IN_MODULE | Traits::SYMBOL) {
        form.hole(" as @", "name", "", None);
    }
    let has_values = operands.iter().any(|operand| operand.kind == OperandKind::Id);
    if has_values {
        form.hole(" : (", "operand_types", ") -> ", None);
    } else if instruction.has_result_type() {
        form.text += " : () -> ";
    }
    if instruction.has_result_type() {
        form.hole("", "result_type", "", None);
    } else if has_values {
        form.text += "()";
    }
    form
}

/// Whether an op of this instruction is written with `%result =`.
pub(super) fn gives_value(instruction: &Instruction) -> bool {
    instruction.has_result_type() && matches!(Home::of(instruction), Home::Function | Home::Constant)
}

/// A word for an operand, with what stands before and after it.
fn placeholder(operand: Operand) -> (&'static str, String, &'static str) {
    let (before, unnamed, after) = match operand.kind {
        OperandKind::Enum(kind) => ("<", kind.name(), ">"),
        OperandKind::ScopeId => ("<", "scope", ">"),
        OperandKind::SemanticsId => ("<", "semantics", ">"),
        OperandKind::String | OperandKind::Opcode => ("\"", "text", "\""),
        OperandKind::Integer | OperandKind::Float | OperandKind::Number => ("", "number", ""),
        _ => ("%", "value", ""),
    };
    let word = if operand.name.is_empty() { unnamed.to_owned() } else { operand.name.to_lowercase() };
    (before, word.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"), after)
}

/// How far the arguments of an op have been typed.
struct Progress {
    /// What each argument that a comma has closed stands for.
    taken: Vec<Operand>,
    expected: Operands,
    /// Whether the arguments have ended.
    is_past: bool,
}

impl Progress {
    fn before(op: &SyntaxNode, instruction: &Instruction, offset: TextSize) -> Progress {
        let mut progress = Progress { taken: Vec::new(), expected: Operands::of(instruction), is_past: false };
        let terms = op.children_with_tokens().skip_while(|term| term.kind() != SyntaxKind::OpName);
        let mut argument = Attr::Unit;
        for term in terms.take_while(|term| term.text_range().end() <= offset) {
            match term.kind() {
                SyntaxKind::Comma => {
                    let argument = std::mem::replace(&mut argument, Attr::Unit);
                    progress.taken.extend(Argument::Attr(&argument).take_from(&mut progress.expected));
                }
                SyntaxKind::Colon => return Progress { is_past: true, ..progress },
                SyntaxKind::String => argument = Attr::String(term.to_string().trim_matches('"').into()),
                SyntaxKind::Angled if let Some(kind) = progress.enumeration() => argument = enumerant(&term, kind),
                _ => {}
            }
        }
        progress
    }

    fn enumeration(&self) -> Option<EnumKind> {
        enumeration_for(self.expected.peek().filter(|_| !self.is_past)?.kind)
    }
}

/// The names that are known so far.
fn enumerant(angled: &SyntaxElement, kind: EnumKind) -> Attr {
    let mut word = 0;
    for token in angled.as_node().into_iter().flat_map(|node| node.children_with_tokens()) {
        let name = token.as_token().map_or("", |token| token.text().trim_start_matches(OWN_PREFIX));
        word |= kind.word_in_grammar(name).or_else(|| kind.word(name)).unwrap_or(0);
    }
    Attr::Enum(Enumerant { kind, word })
}

/// The enumeration of the `<` at `offset`.
pub(super) fn enum_kind_at(op: &SyntaxNode, instruction: &Instruction, offset: TextSize) -> Option<EnumKind> {
    Progress::before(op, instruction, offset).enumeration()
}

/// The operands, with the parameters of the enumerants that are typed so far.
pub(super) fn signature_help(op: &SyntaxNode, instruction: &Instruction, offset: TextSize) -> SignatureHelp {
    let Progress { taken, expected, is_past } = Progress::before(op, instruction, offset);
    let def = OpKind::derived_from(instruction).def();
    let mut label = def.name.to_owned();
    let mut parameters = Vec::new();
    for operand in taken.iter().copied().chain(expected.remaining()) {
        label += if parameters.is_empty() { " " } else { ", " };
        let (start, (before, word, after)) = (label.len(), placeholder(operand));
        label.extend([before, &word, after]);
        parameters.push(Parameter { range: start..label.len(), takes: Takes::Any });
    }
    let active = Some(taken.len()).filter(|&active| !is_past && active < parameters.len());
    SignatureHelp { label, summary: Some(def.summary), parameters, active }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::completion::completions;
    use crate::ide::fixture::Fixture;

    fn in_function(op: &str) -> Fixture {
        Fixture::new(&format!("spirv.func @f(%p: !spirv.ptr<f32, Private>) \"None\" {{\n  {op}\n  spirv.Return\n}}"))
    }

    fn labels(op: &str) -> Vec<String> {
        let fixture = in_function(op);
        completions(&fixture.snapshot, fixture.cursor).unwrap().items.into_iter().map(|item| item.label).collect()
    }

    #[test]
    fn the_form_names_the_operands() {
        let text = |kind: OpKind| form(kind.derivation().unwrap(), Options::LeftOut).text;
        assert_eq!(text(OpKind::OpImageQuerySizeLod), " %image, %level_of_detail : (operand_types) -> result_type");
        assert_eq!(text(OpKind::OpMemoryBarrier), " <memory>, <semantics>");
    }

    #[test]
    fn derived_ops_are_offered_only_after_their_prefix() {
        assert!(labels("%0 = spirl.DPd$0").contains(&"spirl.DPdxFine".to_owned()));
        assert!(labels("%0 = spir$0").iter().all(|label| !label.starts_with(OWN_PREFIX)));
    }

    #[test]
    fn enumerants_are_offered_by_their_place() {
        assert!(labels("%0 = spirl.Load %p, <$0>").contains(&"Aligned".to_owned()));
        assert!(labels("%0 = spirl.Load %p, <MakePointerVisible>, <$0>").contains(&"QueueFamily".to_owned()));
        assert!(labels("%0 = spirl.CopyObject #spirl.$0").contains(&"#spirl.RayFlags".to_owned()));
    }

    #[test]
    fn signature_help_follows_the_enumerants() {
        let fixture = in_function("%0 = spirl.Load %p, <Aligned>, $0");
        let help = crate::ide::signature_help::signature_help(&fixture.snapshot, fixture.cursor).unwrap();
        assert_eq!((help.label.as_str(), help.active), ("spirl.Load %pointer, <MemoryAccess>, number", Some(2)));
    }
}
