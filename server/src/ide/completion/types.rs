//! The types and attributes that may be written: those that the op calls for, the file's aliases, then all others.

use spirl_ir::enums::EnumKind;
use spirl_ir::types::Declaration;
use spirl_ir::{OWN_PREFIX, keys, static_operand};
use spirl_spv::{Enumeration, Quantifier};
use spirl_syntax::{SyntaxKind, TextSize};

use super::{Item, ItemKind};
use crate::ide::Snapshot;
use crate::ide::annotation::{infer, written};
use crate::ide::names::aliases;

const BUILTIN_TYPES: &[&str] = &[
    "i1", "i8", "i16", "i32", "i64", "si8", "si16", "si32", "si64", "ui8", "ui16", "ui32", "ui64", "f16", "bf16",
    "f32", "f64", "index",
];

/// The builtin types with brackets, each with its snippet.
const SHAPED_TYPES: &[(&str, &str)] = &[("vector", "vector<${1:4}x${2:f32}>"), ("memref", "memref<${1:4}x${2:f32}>")];

const ADDRESS_SPACE: (&str, &str) = ("#gpu.address_space", "#gpu.address_space<${1|workgroup,private,global|}>");

const OWN_DECORATIONS: (&str, &str) = ("#spirl.decorations", "#spirl.decorations<$1>");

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
    ("sampler", ""),
    ("named_barrier", ""),
    ("arm.tensor", "<${1:4}x${2:f32}>"),
];

const DIALECT_ATTRIBUTES: &[(&str, &str)] = &[
    ("vce", "<${1:v1.0}, [${2:Shader}], [$3]>"),
    ("target_env", "<#spirv.vce<${1:v1.0}, [${2:Shader}], [$3]>, #spirv.resource_limits<>>"),
    ("entry_point_abi", "<workgroup_size = [${1:64}, ${2:1}, ${3:1}]>"),
    ("interface_var_abi", "<(${1:0}, ${2:0})>"),
    (keys::LINKAGE_ATTRIBUTES, "<linkage_name = \"$1\", linkage_type = <${2|Export,Import,LinkOnceODR|}>>"),
    ("decoration", "<$1>"),
    ("function_parameter_attribute", "<$1>"),
    (keys::STORAGE_CLASS, "<${1:StorageBuffer}>"),
];

/// The types for the word that starts at `offset`. `is_last` says that nothing follows it on its line.
pub(super) fn types(snapshot: &Snapshot, offset: TextSize, is_last: bool) -> Vec<Item> {
    let mut items = called_for(snapshot, offset, is_last).unwrap_or_default();
    let shaped = SHAPED_TYPES.iter().map(|&row| with_snippet(ItemKind::Type, row));
    let builtin = BUILTIN_TYPES.iter().map(|&name| Item::new(ItemKind::Type, name)).chain(shaped);
    let others = builtin.chain(with_sigil(snapshot, offset, '!', DIALECT_TYPES, ItemKind::Type));
    let others: Vec<Item> = others.filter(|other| items.iter().all(|item| item.label != other.label)).collect();
    items.extend(others);
    if !snapshot.is_pinned() {
        items.extend(Declaration::all().map(derived_type));
    }
    items
}

fn derived_type(declaration: Declaration) -> Item {
    let label = format!("!{OWN_PREFIX}{}", declaration.name());
    let mut holes = Vec::new();
    for operand in declaration.operands().into_iter().filter(|operand| operand.quantifier == Quantifier::One) {
        let example = static_operand::enumeration_of(operand).and_then(|kind| static_operand::plain_names(kind).next());
        holes.push(format!("${{{}:{}}}", holes.len() + 1, example.unwrap_or(operand.name)));
    }
    let snippet = (!holes.is_empty()).then(|| format!("{label}<{}>", holes.join(", ")));
    Item { snippet, ..Item::new(ItemKind::Type, label) }
}

pub(super) fn attributes(snapshot: &Snapshot, offset: TextSize) -> Vec<Item> {
    let module = snapshot.significant_before(offset).filter(|lead| lead.text() == "requires");
    let deduced = module.and_then(|lead| snapshot.analysis.module_at(lead.text_range().start()));
    let deduced = deduced.map(|module| Item::new(ItemKind::Attribute, snapshot.spelled_vce(&module.deduce())));
    let others = with_sigil(snapshot, offset, '#', DIALECT_ATTRIBUTES, ItemKind::Attribute);
    let mut items: Vec<Item> = deduced.into_iter().chain(others).collect();
    items.push(with_snippet(ItemKind::Attribute, ADDRESS_SPACE));
    if !snapshot.is_pinned() {
        items.push(with_snippet(ItemKind::Attribute, OWN_DECORATIONS));
        items.extend(Enumeration::ALL.iter().copied().filter_map(derived_enumeration));
    }
    items
}

/// `None` for one that MLIR has, and so spells in its own way.
fn derived_enumeration(kind: Enumeration) -> Option<Item> {
    let EnumKind::Derived(_) = EnumKind::from_grammar(kind) else { return None };
    let label = format!("#{OWN_PREFIX}{}", kind.name());
    Some(Item { snippet: Some(format!("{label}<$1>")), ..Item::new(ItemKind::Attribute, label) })
}

fn with_snippet(kind: ItemKind, (label, snippet): (&str, &str)) -> Item {
    Item { snippet: Some(snippet.to_owned()), ..Item::new(kind, label) }
}

/// All of the op's types at once if none is written yet, and the one that comes next.
fn called_for(snapshot: &Snapshot, offset: TextSize, is_last: bool) -> Option<Vec<Item>> {
    let lead = snapshot
        .significant_before(offset)
        .filter(|lead| lead.parent().is_some_and(|node| node.kind() == SyntaxKind::Op))?;
    let path = snapshot.ops_at(lead.text_range().end());
    let (colon, terms) = written(snapshot, *path.last()?).filter(|(colon, _)| colon.end() <= offset)?;
    let found = infer(snapshot, &path)?;
    let separators = terms.iter().filter_map(|term| term.as_token()).filter(|token| token.text_range().end() <= offset);
    let done = separators.filter(|token| [",", "->", "to", "into"].contains(&token.text())).count();
    let whole = (is_last && lead.text_range() == colon).then_some(&found.text);
    let mut labels: Vec<&String> = whole.into_iter().chain(found.types.get(done)).collect();
    labels.dedup();
    Some(labels.into_iter().map(|label| Item::new(ItemKind::Type, label)).collect())
}

/// The file's aliases, then the entries of `table`.
fn with_sigil(snapshot: &Snapshot, offset: TextSize, sigil: char, table: &[(&str, &str)], kind: ItemKind) -> Vec<Item> {
    let token = snapshot.token_before(offset);
    let dialect = snapshot.dialect();
    let defined = token.iter().flat_map(aliases).filter(|name| name.text_range().end() < offset);
    let defined = defined.filter(|name| name.text().starts_with(sigil) && !name.text().starts_with("#loc"));
    let item = |(name, brackets): &(&str, &str)| {
        let label = format!("{sigil}{dialect}.{name}");
        Item { snippet: Some(label.clone() + &brackets.replace("spirv", dialect)), ..Item::new(kind, label) }
    };
    let known = table.iter().filter(|(mnemonic, _)| snapshot.analysis.release().has_mnemonic(mnemonic));
    defined.map(|name| Item::new(kind, name.text())).chain(known.map(item)).collect()
}

#[cfg(test)]
mod tests {
    use crate::ide::completion::tests::labels;

    #[test]
    fn what_the_op_calls_for_comes_first() {
        assert_eq!(labels("%y = spirv.Select %c, %x, %x : «$0»")[..2], ["i1, f32", "i1"]);
        assert_eq!(labels("%y = spirv.Select %c, %x, %x : i1, «f$0»")[0], "f32");
        assert_eq!(labels("%y = spirv.FunctionCall @h(%x, %i) : $0")[0], "(f32, i32) -> ()");
        assert_eq!(labels("%p = spirv.mlir.addressof @g : «!$0»")[..2], ["!spirv.ptr<i32, Input>", "!real"]);
    }

    #[test]
    fn wherever_a_type_may_stand() {
        for ops in ["%y = spirv.Undef : vector<4x«f$0»>", "%y = spirv.Bitcast %i : i32 to $0", "spirv.func @k() -> $0"]
        {
            assert!(labels(ops).contains(&"f32".to_owned()), "{ops}");
        }
    }

    #[test]
    fn the_grammars_types_and_their_enumerants() {
        assert!(labels("%y = spirv.Undef : «!spirl.R$0»").contains(&"!spirl.RayQueryKHR".to_owned()));
        assert!(labels("%y = spirv.Undef : !spirl.Pipe<«Re$0»>").contains(&"ReadOnly".to_owned()));
        assert!(labels("%y = spirv.Undef : !spirl.Array<f32, 4 [«Ar$0»]>").contains(&"ArrayStride".to_owned()));
    }

    #[test]
    fn the_deduced_requires() {
        let found = labels("spirv.module Logical GLSL450 requires $0 { spirv.SpecConstant @a = 1 : i8 }");
        assert!(found[0].starts_with("#spirv.vce<v1.0, [") && found[0].contains("Int8"), "{found:?}");
    }
}
