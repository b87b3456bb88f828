//! Classifies tokens for colouring. It works from the tree alone, so a half-typed file keeps its colours.

use spirl_syntax::{SyntaxKind, TextRange};

use super::Snapshot;
use super::tokens::Token;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Comment,
    Op,
    Keyword,
    Value,
    Block,
    Symbol,
    Type,
    Attribute,
    Key,
    Enumerant,
    Number,
    String,
}

#[derive(Clone, Copy)]
pub(crate) struct Highlight {
    pub(crate) range: TextRange,
    pub(crate) class: Class,
}

/// The highlights that overlap `range`, in order. None spans a line break.
pub(crate) fn highlights(snapshot: &Snapshot, range: TextRange) -> Vec<Highlight> {
    let mut found = Vec::new();
    let mut previous: Option<Token<'_>> = None;
    snapshot.for_each_token(range, &mut |token| {
        if let (Some(key), Some(Highlight { class, .. })) = (previous, found.last_mut())
            && key.kind == SyntaxKind::Ident
            && token.kind == SyntaxKind::Equal
            && matches!(key.parent, SyntaxKind::Angled | SyntaxKind::Braced)
        {
            *class = Class::Key;
        }
        found.extend(classify(token, previous).map(|class| Highlight { range: token.range, class }));
        previous = Some(token);
    });
    found
}

fn classify(token: Token<'_>, previous: Option<Token<'_>>) -> Option<Class> {
    let starts_upper = |text: &str| text.starts_with(|first: char| first.is_ascii_uppercase());
    let follows = |kinds: &[SyntaxKind]| previous.is_some_and(|previous| kinds.contains(&previous.kind));
    Some(match token.kind {
        SyntaxKind::Comment | SyntaxKind::Separator => Class::Comment,
        SyntaxKind::OpName => Class::Op,
        SyntaxKind::Value => Class::Value,
        SyntaxKind::Caret => Class::Block,
        SyntaxKind::Symbol => Class::Symbol,
        SyntaxKind::Bang => Class::Type,
        SyntaxKind::Hash => Class::Attribute,
        SyntaxKind::Int | SyntaxKind::Float => Class::Number,
        SyntaxKind::String if token.parent == SyntaxKind::Op && is_enumerant(token.text) => Class::Enumerant,
        SyntaxKind::String => Class::String,
        SyntaxKind::Ident if is_builtin_type(token.text) => Class::Type,
        SyntaxKind::Ident
            if token.parent == SyntaxKind::Braced && follows(&[SyntaxKind::LBrace, SyntaxKind::Comma]) =>
        {
            Class::Key
        }
        SyntaxKind::Ident if starts_upper(token.text) || token.text.starts_with("v1.") => Class::Enumerant,
        SyntaxKind::Ident => Class::Keyword,
        _ => return None,
    })
}

/// Whether a string looks like `"Volatile|Aligned"`.
fn is_enumerant(quoted: &str) -> bool {
    quoted.trim_matches('"').split('|').map(str::trim).all(|word| {
        word.starts_with(|first: char| first.is_ascii_uppercase())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

fn is_builtin_type(word: &str) -> bool {
    let width = ["si", "ui", "i", "bf", "tf", "f"].iter().find_map(|prefix| word.strip_prefix(prefix));
    width.is_some_and(|width| width.starts_with(|first: char| first.is_ascii_digit()))
        || matches!(word, "index" | "none" | "vector" | "tensor" | "memref" | "complex" | "tuple")
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::ide::fixture::Fixture;

    fn shown(text: &str) -> String {
        let Fixture { snapshot, marked, .. } = Fixture::new(text);
        let found = highlights(&snapshot, marked.first().copied().unwrap_or(snapshot.whole()));
        found.iter().map(|each| format!("{} {:?}\n", snapshot.slice(each.range), each.class)).collect()
    }

    #[test]
    fn every_class() {
        let text = r#"%x = spirv.Load "Input" %p {flat, name = "a b"} : !spirv.array<4xf32, stride=4> // why
spirv.module @m Logical requires #spirv.vce<v1.0> { ^entry: }"#;
        expect![[r#"
            %x Value
            spirv.Load Op
            "Input" Enumerant
            %p Value
            flat Key
            name Key
            "a b" String
            !spirv.array Type
            4 Number
            f32 Type
            stride Key
            4 Number
            // why Comment
            spirv.module Op
            @m Symbol
            Logical Enumerant
            requires Keyword
            #spirv.vce Attribute
            v1.0 Enumerant
            ^entry Block
        "#]]
        .assert_eq(&shown(text));
    }

    #[test]
    fn a_range_gives_only_its_tokens() {
        assert_eq!(shown("a.b %x\n«a.c %y\n»a.d"), "a.c Op\n%y Value\n");
    }
}
