//! What may be typed at the cursor. The sigil before it decides, or else its place in the op.

mod keywords;
mod types;
mod values;

use spirl_ir::enums::EnumKind;
use spirl_ir::ops::derived::Home;
use spirl_ir::ops::{Count, Role, Traits};
use spirl_ir::print::SymbolName;
use spirl_ir::{OWN_PREFIX, OpKind, Region, keys};
use spirl_syntax::{SyntaxKind, TextRange, TextSize};

use super::forms::{Form, Options};
use super::locate::PlacedOp;
use super::names::tables;
use super::outline::symbol_type;
use super::signature_help::signature_help;
use super::{Snapshot, line_content};

/// No word is longer, and a line may be.
const LONGEST_WORD: usize = 200;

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
    let typed = &before[lead.len()..];
    let range = TextRange::new(offset - TextSize::of(&before[lead.len()..]), offset);
    let token = snapshot.token_before(offset);
    if token.as_ref().is_some_and(|token| token.kind() == SyntaxKind::Comment) {
        return None;
    }
    let path = snapshot.ops_at(offset);
    let is_last =
        snapshot.slice(TextRange::new(offset, TextSize::new(line.end.max(offset.into()) as u32))).trim().is_empty();
    let statement = lead.trim();
    let has_results = lead.trim_start().starts_with('%');
    let mut is_partial = false;
    let is_in_string = token.as_ref().is_some_and(|token| token.text().starts_with('"'));
    let items = match typed.chars().next() {
        Some('%' | '@' | '^' | '!' | '#') if is_in_string => return None,
        Some('%') if statement.is_empty() => return None,
        Some('%') => values::in_scope(snapshot, &path, range, &typed[1..], &mut is_partial),
        Some('@') => symbols(snapshot, &path),
        Some('^') => blocks(&path, offset),
        Some('!') => types::types(snapshot, range.start(), is_last)
            .into_iter()
            .filter(|item| item.label.starts_with('!'))
            .collect(),
        Some('#') => types::attributes(snapshot, range.start()),
        None if statement.ends_with(" requires") => types::attributes(snapshot, offset),
        _ if let Some(words) = keywords::at(snapshot, range.start(), statement, typed) => {
            words.into_iter().map(|word| Item::new(ItemKind::Enumerant, word)).collect()
        }
        _ => match snapshot.enum_kind_at(range.start()) {
            Some(kind) => enumerants(snapshot, kind),
            // A snippet would repeat the operands of an op whose name is being changed.
            None if statement.is_empty() || has_results && statement.find('=') == Some(statement.len() - 1) => {
                is_partial = !typed.is_empty();
                ops(snapshot, &path, typed, has_results, is_last)
            }
            None if awaits_type(statement) => types::types(snapshot, range.start(), is_last),
            None if typed.is_empty() && lead.ends_with([' ', '(', '[']) => {
                // The blanks before the cursor may lie past the end of the op.
                let lead = snapshot.significant_before(offset)?;
                let path = snapshot.ops_at(lead.text_range().end());
                let form = Form::of(snapshot, path.last()?.op.kind(), Options::LeftOut);
                match form.text.trim_start().chars().next().filter(|_| lead.kind() == SyntaxKind::OpName) {
                    Some('@') if !path.last()?.op.is(Traits::SYMBOL) => symbols(snapshot, &path),
                    Some('^') => blocks(&path, offset),
                    None | Some('%') if awaits_operand(snapshot, statement, offset) => {
                        values::in_scope(snapshot, &path, range, "", &mut is_partial)
                    }
                    _ => return None,
                }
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
    // In `vector<4x8xf`, the word starts after the shape.
    let shape = text[plain.len()..]
        .split_inclusive('x')
        .take_while(|part| part.ends_with('x') && part.trim_end_matches('x').parse::<u64>().is_ok());
    let plain = &text[..plain.len() + if plain.ends_with('<') { shape.map(str::len).sum() } else { 0 }];
    without("_.$-").strip_suffix(['%', '^', '!', '#']).or(plain.strip_suffix('@')).unwrap_or(plain)
}

/// Whether the op has an operand still to come, and `statement`, its line so far, has not reached the types.
fn awaits_operand(snapshot: &Snapshot, statement: &str, offset: TextSize) -> bool {
    !statement.contains([':', '<']) && signature_help(snapshot, offset).is_some_and(|help| help.active.is_some())
}

fn awaits_type(statement: &str) -> bool {
    statement.ends_with([':', '>', '<', ',', '(', 'x']) && statement.contains([':', '<'])
        || statement.ends_with("->")
        || statement.contains(':') && (statement.ends_with(" to") || statement.ends_with(" into"))
        || statement.starts_with('!') && statement.ends_with('=')
}

/// Under a pinned release, only MLIR's names.
fn enumerants(snapshot: &Snapshot, kind: EnumKind) -> Vec<Item> {
    let mut names: Vec<String> = kind.names().map(str::to_owned).collect();
    if let EnumKind::Derived(_) = kind {
        names.extend(kind.cases_in_grammar().into_iter().map(|(name, _)| name.to_owned()));
    } else if !snapshot.is_pinned() {
        names.extend(kind.own_spellings());
    }
    names.into_iter().map(|name| Item::new(ItemKind::Enumerant, name)).collect()
}

/// The ops, with those that may stand at the end of `path` first, and then the shorter, which are the more common.
/// Those of later releases come last.
fn ops(snapshot: &Snapshot, path: &[PlacedOp<'_>], typed: &str, has_results: bool, with_snippets: bool) -> Vec<Item> {
    let gives_results = |kind: OpKind| match kind.derivation() {
        Some(instruction) => super::derived::gives_value(instruction) || has_results && instruction.has_result_type(),
        None => kind.def().signature().with_role(Role::Result).any(|slot| has_results || slot.count == Count::One),
    };
    let holder = path.iter().rfind(|each| each.op.regions().len() > 0).map(|each| each.op);
    let is_in_module = holder.is_some_and(|op| op.is(Traits::MODULE));
    let is_in_spirv_module = holder.is_some_and(|op| op.kind() == OpKind::Module);
    let fits = |kind: OpKind| match kind.def().traits {
        traits if traits.contains(Traits::MODULE) => is_in_module && !is_in_spirv_module,
        traits if traits.intersects(Traits::SYMBOL | Traits::IN_MODULE) => is_in_module,
        _ => !is_in_module,
    };
    let mut kinds: Vec<OpKind> = snapshot.op_kinds().collect();
    // There are several times as many of these, so they wait for their prefix.
    if typed.starts_with(OWN_PREFIX) && !snapshot.is_pinned() {
        let is_written = |kind: &OpKind| !matches!(kind.derivation().map(Home::of), Some(Home::Structure(_)));
        kinds = OpKind::all_derived().filter(is_written).collect();
    }
    kinds.retain(|&kind| (!has_results || gives_results(kind)) && could_match(typed, &snapshot.op_name(kind)));
    let is_in_kernel = path.iter().any(|each| matches!(each.op.kind(), OpKind::GpuModule | OpKind::GpuFunc))
        && path.iter().all(|each| each.op.kind() != OpKind::Module);
    kinds.sort_by_cached_key(|&kind| {
        let is_of_other_level = kind.def().is_spirv() == is_in_kernel;
        (snapshot.later_release_of(kind).is_some(), !fits(kind), is_of_other_level, kind.def().name.len())
    });
    let item = |kind: OpKind| {
        let name = snapshot.op_name(kind);
        let form = Form::of(snapshot, kind, Options::LeftOut);
        // The result is named last, when it is clear what it holds.
        let result = (!has_results && gives_results(kind)).then(|| format!("%${{{}:result}} = ", form.holes.len() + 1));
        let snippet = with_snippets.then(|| format!("{}{name}{}", result.unwrap_or_default(), form.snippet()));
        let release = snapshot.later_release_of(kind).map(|release| format!("(MLIR {release})"));
        Item {
            detail: Some((release.unwrap_or_default() + &form.text).trim_start().to_owned()),
            summary: Some(kind.def().summary),
            snippet,
            ..Item::new(ItemKind::Op, name)
        }
    };
    kinds.into_iter().map(item).collect()
}

/// Whether `name` has the typed letters in order, as the loosest editor asks. Sending an item costs more than this.
fn could_match(typed: &str, name: &str) -> bool {
    let mut letters = name.bytes();
    typed.bytes().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}

/// The symbols in scope, with those that the op can refer to first.
fn symbols(snapshot: &Snapshot, path: &[PlacedOp<'_>]) -> Vec<Item> {
    let Some(user) = path.last().map(|placed| placed.op) else { return Vec::new() };
    let fits = |kind: OpKind| match user.kind() {
        OpKind::AddressOf => kind == OpKind::GlobalVariable,
        OpKind::EntryPoint | OpKind::GraphEntryPoint if user.attr(keys::FN).is_some() => kind == OpKind::GlobalVariable,
        OpKind::ReferenceOf
        | OpKind::GlobalVariable
        | OpKind::SpecConstantComposite
        | OpKind::SpecConstantCompositeReplicate => {
            matches!(kind, OpKind::SpecConstant | OpKind::SpecConstantComposite)
        }
        _ => kind.def().traits.contains(Traits::FUNCTION),
    };
    let mut found: Vec<_> =
        tables(path).into_iter().flat_map(PlacedOp::children).filter(|each| each.op != user).collect();
    found.sort_by_key(|each| !fits(each.op.kind()));
    let item = |PlacedOp { op, .. }: PlacedOp<'_>| {
        let label = SymbolName(op.symbol_name()?).to_string();
        Some(Item { detail: symbol_type(op).map(|ty| snapshot.spelled(&ty)), ..Item::new(ItemKind::Symbol, label) })
    };
    found.into_iter().filter_map(item).collect()
}

/// The blocks that a branch at the cursor may go to.
fn blocks(path: &[PlacedOp<'_>], offset: TextSize) -> Vec<Item> {
    let around = |placed: &PlacedOp<'_>, region: &Region<'_>| (region.range() + placed.base).contains_inclusive(offset);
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
        assert_eq!(add("«spirv.$0»").unwrap(), "%${4:result} = spirv.IAdd %${1:lhs}, %${2:rhs} : ${3:type}");
        assert_eq!(add("%y = «spirv.I$0» %i, %i : i32"), None);
        assert!(!labels("%y = $0").contains(&"spirv.Store".to_owned()));
        assert!(labels("%y = spirv.Undef : i32\n  «sp$0»").contains(&"spirv.Store".to_owned()));
    }

    #[test]
    fn ops_that_cannot_match_are_not_sent() {
        assert_eq!(labels("%y = spirv.iaddc$0"), ["spirv.IAddCarry"]);
    }

    #[test]
    fn ops_that_may_stand_there_come_first() {
        assert_eq!(labels("spirv.module Logical GLSL450 {\n$0\n}")[0], "spirv.func");
        assert!(!labels("$0")[..100].contains(&"spirv.func".to_owned()));
    }

    #[test]
    fn ops_of_later_releases_come_last_and_say_so() {
        let items = offered("%y = «arith.max$0»");
        let last = items.last().unwrap();
        assert_eq!((&*last.label, last.detail.as_deref()), ("arith.maximumnumf", Some("(MLIR 23) %lhs, %rhs : type")));
    }

    #[test]
    fn a_kernel_is_offered_its_own_dialects_first() {
        let Fixture { snapshot, cursor, .. } = Fixture::new("gpu.module @m { gpu.func @k() kernel {\n$0\n} }");
        let items = completions(&snapshot, cursor).unwrap().items;
        assert!(items[..100].iter().all(|item| !item.label.starts_with("spirv.")));
    }

    #[test]
    fn symbols_and_blocks_before_their_sigil() {
        assert_eq!(labels("spirv.FunctionCall $0")[0], "@h");
        assert_eq!(labels("spirv.Branch $0\n^a:"), ["^a"]);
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
    fn the_types_of_kernels() {
        assert!(labels("%y = memref.alloc() : «m$0»").contains(&"memref".to_owned()));
        assert!(labels("%y = memref.alloc() : memref<f32, «#$0»>").contains(&"#gpu.address_space".to_owned()));
    }

    #[test]
    fn the_operands_of_an_unfinished_op_of_another_dialect() {
        assert_eq!(labels("%y = arith.addf «$0»")[0], "%x");
        assert_eq!(labels("%y = arith.addi %i, «%$0»")[0], "%i");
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
