//! Which enumeration a place in the text takes its words from, told from the tokens before it so that it
//! works while the op is half typed.

use spirl_ir::enums::EnumKind;
use spirl_ir::ops::form::Style;
use spirl_ir::types::Declaration;
use spirl_ir::{OWN_DECORATIONS, OWN_PREFIX, keys, static_operand};
use spirl_syntax::{SyntaxElement, SyntaxKind, SyntaxNode, TextSize};

use super::Snapshot;
use super::forms::{Form, Options};

const IMAGE_PARAMETERS: [EnumKind; 6] = [
    EnumKind::Dim,
    EnumKind::ImageDepthInfo,
    EnumKind::ImageArrayedInfo,
    EnumKind::ImageSamplingInfo,
    EnumKind::ImageSamplerUseInfo,
    EnumKind::ImageFormat,
];

impl Snapshot {
    /// The enumeration of the word that starts at `offset`.
    pub(crate) fn enum_kind_at(&self, offset: TextSize) -> Option<EnumKind> {
        let lead = self.significant_before(offset)?;
        let is_quoted = matches!(lead.kind(), SyntaxKind::String | SyntaxKind::Invalid)
            && (lead.text_range().end() > offset || lead.kind() == SyntaxKind::Invalid);
        let parent = lead.parent()?;
        // Just after a `>` is outside its brackets.
        let node = if lead.kind() == SyntaxKind::Greater { parent.parent()? } else { parent };
        let head = node.first_token()?;
        match node.kind() {
            SyntaxKind::Angled if head.kind() != SyntaxKind::Less => in_angled(&node, head.text(), offset),
            SyntaxKind::Angled if node.parent()?.kind() == SyntaxKind::Angled => {
                (node.parent()?.first_token()?.text().ends_with(keys::LINKAGE_ATTRIBUTES))
                    .then_some(EnumKind::LinkageType)
            }
            SyntaxKind::Angled => self.in_op(&node.parent()?, head.text_range().start(), &[Style::Plain]),
            SyntaxKind::Op if is_quoted => self.in_op(&node, lead.text_range().start(), &[Style::Quoted, Style::Class]),
            SyntaxKind::Op => self.in_op(&node, offset, &[Style::Bare]),
            _ => None,
        }
    }

    /// The op's form has so many enumerants in one of `styles`, of which the text before `start` has some.
    fn in_op(&self, op: &SyntaxNode, start: TextSize, styles: &[Style]) -> Option<EnumKind> {
        let earlier: Vec<SyntaxElement> = terms_before(op, start).collect();
        let is_alike = |term: &&SyntaxElement| match (term, styles[0]) {
            (SyntaxElement::Node(node), Style::Plain) => {
                node.first_token().is_some_and(|first| first.kind() == SyntaxKind::Less)
            }
            (SyntaxElement::Token(token), Style::Bare) => {
                token.kind() == SyntaxKind::Ident && token.text().starts_with(char::is_uppercase)
            }
            (term, style) => style == Style::Quoted && term.kind() == SyntaxKind::String,
        };
        let kind = self.ops_at(earlier.last()?.text_range().end()).last()?.op.kind();
        if let Some(instruction) = kind.derivation() {
            return super::derived::enum_kind_at(op, instruction, start).filter(|_| styles == [Style::Plain]);
        }
        let form = Form::of(self, kind, Options::Shown);
        let style_of =
            |slot: &spirl_ir::ops::Slot, style| if slot.name == keys::BUILT_IN { Style::Quoted } else { style };
        let holes = form
            .holes
            .iter()
            .filter(|hole| hole.slot.is_some_and(|(slot, style)| styles.contains(&style_of(slot, style))));
        let (hole, kind) =
            holes.filter_map(|hole| Some((hole, hole.enum_kind()?))).nth(earlier.iter().filter(is_alike).count())?;
        // A bare word in `control(...)` is only looked for there.
        (form.text[..hole.range.start].ends_with('(') == (earlier.last()?.kind() == SyntaxKind::LParen)
            || styles[0] != Style::Bare)
            .then_some(kind)
    }
}

fn terms_before(node: &SyntaxNode, offset: TextSize) -> impl Iterator<Item = SyntaxElement> + use<> {
    node.children_with_tokens()
        .take_while(move |term| term.text_range().end() <= offset)
        .filter(|term| !term.kind().is_trivia())
}

/// Inside `head<...>`.
fn in_angled(node: &SyntaxNode, head: &str, offset: TextSize) -> Option<EnumKind> {
    let count = |kind: SyntaxKind| terms_before(node, offset).filter(|term| term.kind() == kind).count();
    let (commas, lists) = (count(SyntaxKind::Comma), count(SyntaxKind::LBracket));
    let is_in_list = lists > count(SyntaxKind::RBracket);
    let after_parentheses = count(SyntaxKind::RParen) > 0;
    if head.strip_prefix('#') == Some(OWN_DECORATIONS) {
        return (!is_in_list).then_some(EnumKind::Decoration);
    }
    if let Some(name) = head.strip_prefix('!').and_then(|name| name.strip_prefix(OWN_PREFIX)) {
        let operand = || static_operand::operand_at(&Declaration::named(name)?.operands(), commas);
        return if is_in_list { Some(EnumKind::Decoration) } else { static_operand::enumeration_of(operand()?) };
    }
    if let Some(name) = head.strip_prefix('#').and_then(|name| name.strip_prefix(OWN_PREFIX)) {
        return spirl_spv::Enumeration::ALL
            .iter()
            .find(|kind| kind.name() == name)
            .copied()
            .map(EnumKind::from_grammar);
    }
    match head.split_once('.')?.1 {
        "vce" if lists == 0 => Some(EnumKind::Version),
        "vce" => is_in_list.then_some(if lists == 1 { EnumKind::Capability } else { EnumKind::Extension }),
        "ptr" => (commas == 1).then_some(EnumKind::StorageClass),
        "image" => IMAGE_PARAMETERS.get(commas.checked_sub(1)?).copied(),
        "coopmatrix" => [EnumKind::Scope, EnumKind::CooperativeMatrixUseKHR].get(commas.checked_sub(1)?).copied(),
        "struct" => (is_in_list || after_parentheses).then_some(EnumKind::Decoration),
        "interface_var_abi" => after_parentheses.then_some(EnumKind::StorageClass),
        mnemonic => EnumKind::ALL.iter().copied().find(|kind| kind.mnemonic() == mnemonic && head.starts_with('#')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    #[test]
    fn the_kind_follows_from_the_place() {
        for (text, expected) in [
            ("%0 = spirv.Load \"$0", Some(EnumKind::StorageClass)),
            ("%0 = spirv.Load \"Input\" %p [\"Volatile|$0\"] : f32", Some(EnumKind::MemoryAccess)),
            ("spirv.ControlBarrier <Device>, <Device>, <$0>", Some(EnumKind::MemorySemantics)),
            ("spirv.ExecutionMode @f \"$0Loc\"", Some(EnumKind::ExecutionMode)),
            ("spirv.GlobalVariable @g built_in(\"$0\")", Some(EnumKind::BuiltIn)),
            ("spirv.module Logical $0", Some(EnumKind::MemoryModel)),
            ("spirv.mlir.loop control($0) {}", Some(EnumKind::LoopControl)),
            ("spirv.mlir.loop $0", None),
            ("#a = #spirv.vce<v1.0, [Shader, $0], []>", Some(EnumKind::Capability)),
            ("#a = #spirv.vce<v1.0, [], [$0]>", Some(EnumKind::Extension)),
            ("!a = !spirv.ptr<vector<4xf32>, $0>", Some(EnumKind::StorageClass)),
            ("!a = !spirv.ptr<$0>", None),
            ("!a = !spirv.image<f32, Dim2D, $0>", Some(EnumKind::ImageDepthInfo)),
            ("!a = !spirv.struct<(f32 [0, $0])>", Some(EnumKind::Decoration)),
            ("%0 = spirv.Tosa.ArgMax axis = 0, nan_mode = <$0>", Some(EnumKind::TosaNanMode)),
            (
                "%0 = spirv.Tosa.AvgPool2D kernel = [1, 1], stride = [1, 1], pad = [0, 0, 0, 0], acc_type = <$0>, %a",
                Some(EnumKind::TosaAccumulator),
            ),
            ("#a = #spirv.scope<$0>", Some(EnumKind::Scope)),
        ] {
            let Fixture { snapshot, cursor, .. } = Fixture::new(text);
            assert_eq!(snapshot.enum_kind_at(cursor), expected, "{text}");
        }
    }
}
