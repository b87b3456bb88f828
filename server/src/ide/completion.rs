//! What may be typed at the cursor. The sigil before it decides, or else its place in the op.

mod values;

use spirl_ir::ops::{Role, Traits};
use spirl_ir::print::SymbolName;
use spirl_ir::{OpKind, Region};
use spirl_syntax::{SyntaxKind, TextRange, TextSize};

use super::forms::{Form, Options};
use super::locate::Placed;
use super::names::{aliases, tables};
use super::outline::symbol_type;
use super::signature_help::signature_help;
use super::{Snapshot, line_content};

/// No word is longer, and a line may be.
const LONGEST_WORD: usize = 200;

const BUILTIN_TYPES: &[&str] = &[
    "i1", "i8", "i16", "i32", "i64", "si8", "si16", "si32", "si64", "ui8", "ui16", "ui32", "ui64", "f16", "bf16",
    "f32", "f64",
];

/// What follows the dialect's prefix in each type, and the snippet for its brackets.
const DIALECT_TYPES: &[(&str, &str)] = &[
    ("ptr", "<${1:f32}, ${2:Function}>"),
    ("array", "<${1:4} x ${2:f32}>"),
    ("rtarray", "<${1:f32}>"),
    ("struct", "<(${1:f32})>"),
    ("matrix", "<${1:4} x vector<${2:4}x${3:f32}>>"),
    ("coopmatrix", "<${1:16}x${2:16}x${3:f16}, ${4:Subgroup}, ${5:MatrixA}>"),
    (
        "image",
        "<${1:f32}, ${2:Dim2D}, ${3:NoDepth}, ${4:NonArrayed}, ${5:SingleSampled}, ${6:NeedSampler}, ${7:Unknown}>",
    ),
    ("sampled_image", "<$1>"),
    ("arm.tensor", "<${1:4}x${2:f32}>"),
];

const DIALECT_ATTRIBUTES: &[(&str, &str)] = &[
    ("vce", "<${1:v1.0}, [${2:Shader}], [$3]>"),
    ("target_env", "<#spirv.vce<${1:v1.0}, [${2:Shader}], [$3]>, #spirv.resource_limits<>>"),
    ("entry_point_abi", "<workgroup_size = [${1:64}, ${2:1}, ${3:1}]>"),
    ("interface_var_abi", "<(${1:0}, ${2:0})>"),
    ("linkage_attributes", "<linkage_name = \"$1\", linkage_type = <${2|Export,Import,LinkOnceODR|}>>"),
    ("decoration", "<$1>"),
];

pub(crate) struct Completions {
    /// The text that an item replaces.
    pub(crate) range: TextRange,
    /// The likeliest come first.
    pub(crate) items: Vec<Item>,
    /// Whether items were left out that more typing may bring in.
    pub(crate) is_partial: bool,
}

pub(crate) struct Item {
    pub(crate) label: String,
    pub(crate) kind: ItemKind,
    pub(crate) detail: Option<String>,
    /// Markdown.
    pub(crate) summary: Option<&'static str>,
    /// What to insert instead of the label, where the editor has snippets. Never holds the user's text.
    pub(crate) snippet: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Op,
    Value,
    Symbol,
    Block,
    Type,
    Attribute,
    Enumerant,
}

impl Item {
    fn new(kind: ItemKind, label: impl Into<String>) -> Item {
        Item { label: label.into(), kind, detail: None, summary: None, snippet: None }
    }
}

pub(crate) fn completions(snapshot: &Snapshot, offset: TextSize) -> Option<Completions> {
    let line = line_content(&snapshot.text, snapshot.text.byte_to_line(offset.into()));
    let start = snapshot
        .text
        .char_to_byte(snapshot.text.byte_to_char(line.start.max(usize::from(offset).saturating_sub(LONGEST_WORD))));
    let before = snapshot.slice(TextRange::new(TextSize::new(start as u32), offset));
    let lead = before_last_word(&before);
    let (typed, range) = (&before[lead.len()..], TextRange::new(offset - TextSize::of(&before[lead.len()..]), offset));
    let token = snapshot.token_before(offset);
    if token.as_ref().is_some_and(|token| token.kind() == SyntaxKind::Comment) {
        return None;
    }
    let path = snapshot.ops_at(offset);
    let defined = |sigil: char, kind| {
        let names = token
            .iter()
            .flat_map(aliases)
            .filter(|name| name.text().starts_with(sigil) && !name.text().starts_with("#loc"));
        names.map(|name| Item::new(kind, name.text())).collect::<Vec<_>>()
    };
    let types =
        || defined('!', ItemKind::Type).into_iter().chain(with_prefix(snapshot, '!', DIALECT_TYPES, ItemKind::Type));
    let (statement, has_results) = (lead.trim(), lead.trim_start().starts_with('%'));
    let mut is_partial = false;
    let is_in_string = token.as_ref().is_some_and(|token| token.text().starts_with('"'));
    let items = match typed.chars().next() {
        Some('%' | '@' | '^' | '!' | '#') if is_in_string => return None,
        Some('%') if statement.is_empty() => return None,
        Some('%') => values::in_scope(snapshot, &path, range, &typed[1..], &mut is_partial),
        Some('@') => symbols(snapshot, &path),
        Some('^') => blocks(&path, offset),
        Some('!') => types().collect(),
        Some('#') => defined('#', ItemKind::Attribute)
            .into_iter()
            .chain(with_prefix(snapshot, '#', DIALECT_ATTRIBUTES, ItemKind::Attribute))
            .collect(),
        _ => match snapshot.enum_kind_at(range.start()) {
            Some(kind) => kind.names().map(|name| Item::new(ItemKind::Enumerant, name)).collect(),
            None if statement.is_empty() || has_results && statement.find('=') == Some(statement.len() - 1) => {
                // A snippet would repeat the operands of an op whose name is being changed.
                let rest = snapshot.slice(TextRange::new(offset, TextSize::new(line.end.max(offset.into()) as u32)));
                ops(snapshot, has_results, rest.trim().is_empty())
            }
            None if typed.is_empty()
                && lead.ends_with([' ', '(', '['])
                && awaits_operand(snapshot, statement, offset) =>
            {
                // The blanks before the cursor may lie past the end of the op.
                let path = snapshot.ops_at(snapshot.significant_before(offset)?.text_range().end());
                values::in_scope(snapshot, &path, range, "", &mut is_partial)
            }
            None if statement.ends_with([':', '>', '<', ',', '(']) && statement.contains([':', '<'])
                || statement.ends_with(" x") =>
            {
                let vector =
                    Item { snippet: Some("vector<${1:4}x${2:f32}>".to_owned()), ..Item::new(ItemKind::Type, "vector") };
                BUILTIN_TYPES
                    .iter()
                    .map(|&name| Item::new(ItemKind::Type, name))
                    .chain([vector])
                    .chain(types())
                    .collect()
            }
            None => return None,
        },
    };
    Some(Completions { range, items, is_partial })
}

/// The text without the word that it ends in. Only a name with a sigil other than `@` may hold dashes.
fn before_last_word(text: &str) -> &str {
    let without =
        |marks: &str| text.trim_end_matches(|each: char| each.is_ascii_alphanumeric() || marks.contains(each));
    let plain = without("_.$");
    without("_.$-").strip_suffix(['%', '^', '!', '#']).or(plain.strip_suffix('@')).unwrap_or(plain)
}

/// Whether the op has an operand still to come, and `statement`, its line so far, has not reached the types.
fn awaits_operand(snapshot: &Snapshot, statement: &str, offset: TextSize) -> bool {
    !statement.contains([':', '<']) && signature_help(snapshot, offset).is_some_and(|help| help.active.is_some())
}

fn with_prefix(snapshot: &Snapshot, sigil: char, table: &[(&str, &str)], kind: ItemKind) -> Vec<Item> {
    let dialect = snapshot.dialect();
    let item = |(name, brackets): &(&str, &str)| {
        let label = format!("{sigil}{dialect}.{name}");
        Item { snippet: Some(label.clone() + &brackets.replace("spirv", dialect)), ..Item::new(kind, label) }
    };
    table.iter().map(item).collect()
}

fn ops(snapshot: &Snapshot, needs_results: bool, with_snippets: bool) -> Vec<Item> {
    let gives_results = |kind: &OpKind| kind.def().signature().with_role(Role::Result).next().is_some();
    let mut kinds: Vec<OpKind> = snapshot.op_kinds().filter(|kind| !needs_results || gives_results(kind)).collect();
    kinds.sort_by_key(gives_results);
    let item = |kind: OpKind| {
        let (name, form) = (snapshot.op_name(kind), Form::of(snapshot, kind, Options::LeftOut));
        let snippet = with_snippets.then(|| format!("{name}{}", form.snippet()));
        Item {
            detail: Some(form.text.trim_start().to_owned()),
            summary: Some(kind.def().summary),
            snippet,
            ..Item::new(ItemKind::Op, name)
        }
    };
    kinds.into_iter().map(item).collect()
}

/// The symbols in scope, with those that the op can refer to first.
fn symbols(snapshot: &Snapshot, path: &[Placed<'_>]) -> Vec<Item> {
    let Some(user) = path.last().map(|placed| placed.op) else { return Vec::new() };
    let fits = |kind: OpKind| match user.kind() {
        OpKind::AddressOf => kind == OpKind::GlobalVariable,
        OpKind::EntryPoint | OpKind::GraphEntryPoint if user.attr("fn").is_some() => kind == OpKind::GlobalVariable,
        OpKind::ReferenceOf
        | OpKind::GlobalVariable
        | OpKind::SpecConstantComposite
        | OpKind::SpecConstantCompositeReplicate => {
            matches!(kind, OpKind::SpecConstant | OpKind::SpecConstantComposite)
        }
        _ => kind.def().traits.has(Traits::FUNCTION),
    };
    let mut found: Vec<_> =
        tables(path).into_iter().flat_map(Placed::children).filter(|each| each.op != user).collect();
    found.sort_by_key(|each| !fits(each.op.kind()));
    let item = |Placed { op, .. }: Placed<'_>| {
        let label = SymbolName(op.symbol_name()?).to_string();
        Some(Item { detail: symbol_type(op).map(|ty| snapshot.spelled(&ty)), ..Item::new(ItemKind::Symbol, label) })
    };
    found.into_iter().filter_map(item).collect()
}

/// The blocks that a branch at the cursor may go to.
fn blocks(path: &[Placed<'_>], offset: TextSize) -> Vec<Item> {
    let around = |placed: &Placed<'_>, region: &Region<'_>| (region.range() + placed.base).contains_inclusive(offset);
    let region = path.iter().rev().find_map(|placed| placed.op.regions().find(|region| around(placed, region)));
    let targets =
        region.into_iter().flat_map(|region| region.blocks().skip(1)).filter(|block| !block.name().is_empty());
    targets.map(|block| Item::new(ItemKind::Block, format!("^{}", block.name()))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    pub(super) fn offered(ops: &str) -> Vec<Item> {
        let text = format!(
            "!real = f32\nspirv.module Logical GLSL450 {{\nspirv.GlobalVariable @g : !spirv.ptr<i32, Input>\n\
             spirv.func @h(%other: f32, %n: i32) \"None\" {{ spirv.Return }}\n\
             spirv.func @f(%i: i32, %x: f32, %c: i1) \"None\" {{\n{ops}\n}}\n}}"
        );
        let Fixture { snapshot, cursor, marked } = Fixture::new(&text);
        let Some(found) = completions(&snapshot, cursor) else { return Vec::new() };
        assert!(marked.iter().all(|&range| range == found.range));
        found.items
    }

    pub(super) fn labels(ops: &str) -> Vec<String> {
        offered(ops).into_iter().map(|item| item.label).collect()
    }

    #[test]
    fn ops_come_with_snippets_on_an_empty_line() {
        let add = |ops| offered(ops).into_iter().find(|item| item.label == "spirv.IAdd").unwrap().snippet;
        assert_eq!(add("%y = «spirv.$0»").unwrap(), "spirv.IAdd %${1:lhs}, %${2:rhs} : ${3:type}");
        assert_eq!(add("%y = «spirv.I$0» %i, %i : i32"), None);
        assert!(!labels("%y = $0").contains(&"spirv.Store".to_owned()));
        assert!(labels("%y = spirv.Undef : i32\n  «sp$0»").contains(&"spirv.Store".to_owned()));
    }

    #[test]
    fn symbols_of_the_right_kind_come_first() {
        assert_eq!(labels("spirv.FunctionCall «@$0»"), ["@h", "@f", "@g"]);
        assert_eq!(labels("%p = spirv.mlir.addressof @$0"), ["@g", "@h", "@f"]);
    }

    #[test]
    fn blocks_of_the_same_region() {
        assert_eq!(labels("spirv.Branch «^$0»\n^a:\nspirv.mlir.loop { ^inner: spirv.Return }\n^b:"), ["^a", "^b"]);
    }

    #[test]
    fn types_and_enumerants() {
        assert_eq!(labels("%y = spirv.Undef : «!$0»")[..2], ["!real", "!spirv.ptr"]);
        assert!(labels("%y = spirv.Undef : «f$0»").contains(&"f32".to_owned()));
        assert!(labels("%y = spirv.Load \"«Fu$0»").contains(&"Function".to_owned()));
        assert!(
            labels("spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [«Sh$0»]>").contains(&"Shader".to_owned())
        );
    }

    #[test]
    fn values_before_their_sigil_and_after_a_dash() {
        assert_eq!(labels("%y = spirv.IAdd %i, «$0»")[0], "%i");
        assert_eq!(labels("%a-b = spirv.Undef : i32\n%y = spirv.Not «%a-$0»"), ["%a-b"]);
    }

    #[test]
    fn no_names_in_a_string() {
        assert_eq!(labels("spirv.Return loc(\"me@$0\")").len(), 0);
    }

    #[test]
    fn nothing_in_a_comment_or_for_a_new_name() {
        assert_eq!((labels("// spirv.$0").len(), labels("  %$0").len()), (0, 0));
    }
}
