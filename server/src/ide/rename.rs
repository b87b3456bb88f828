//! Renames a value, a block, a symbol or an alias, unless that would change what any name means.

use spirl_ir::print::{Quoted, SymbolName};
use spirl_ir::{Op, Origin, Region, Value};
use spirl_syntax::{TextEdit, TextRange, TextSize};

use super::Snapshot;
use super::names::{Named, aliases, defined_in, tables};

/// The name that a rename at this offset would change.
pub(crate) fn prepare(snapshot: &Snapshot, offset: TextSize) -> Option<TextRange> {
    snapshot.named_at(offset).map(|(_, range)| range)
}

/// `typed` may come with or without its sigil. The error is for the user.
pub(crate) fn rename(snapshot: &Snapshot, offset: TextSize, typed: &str) -> Result<Vec<TextEdit>, String> {
    let (named, _) = snapshot.named_at(offset).ok_or("there is no value, block, symbol or alias here to rename")?;
    let (definition, uses) = (snapshot.definition_range(named), snapshot.uses(named));
    let sigil =
        if let Named::Symbol { .. } = named { "@".to_owned() } else { snapshot.slice(definition)[..1].to_owned() };
    let name = typed.trim().strip_prefix(&sigil).unwrap_or(typed.trim());
    let (name, spelled) = match named {
        Named::Symbol { .. } => {
            let name = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name);
            (name, SymbolName(name).to_string())
        }
        _ => (name, format!("{sigil}{name}")),
    };
    if !is_valid(named, name) {
        return Err(format!("`{spelled}` is not a valid name"));
    }
    if clashes(snapshot, named, name, &uses) {
        return Err(format!("`{spelled}` is already taken"));
    }
    let edit = |range: TextRange| {
        let is_string = snapshot.text.byte(range.start().into()) == b'"';
        TextEdit { range, text: if is_string { Quoted(name).to_string() } else { spelled.clone() } }
    };
    let mut edits: Vec<TextEdit> = uses.into_iter().chain([definition]).map(edit).collect();
    edits.sort_by_key(|edit| edit.range.start());
    Ok(edits)
}

fn is_valid(named: Named<'_>, name: &str) -> bool {
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    let is_word = !name.starts_with(|first: char| first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$.-".contains(&byte));
    match named {
        _ if name.is_empty() => false,
        Named::Symbol { .. } => true,
        // A dot would make it the name of a dialect's type or attribute.
        Named::Alias { .. } => is_word && !name.contains('.'),
        _ => is_number || is_word,
    }
}

fn clashes(snapshot: &Snapshot, named: Named<'_>, name: &str, uses: &[TextRange]) -> bool {
    match named {
        Named::Value { value, .. } => {
            let mut namesakes =
                value.body.values().filter(|other| other.name() == name && other.range() != value.range());
            namesakes.any(|other| scope(other).intersect(scope(value)).is_some())
        }
        Named::Block { block, .. } => block.region().blocks().any(|other| other != block && other.name() == name),
        Named::Symbol { definition, table } => {
            // A table between a use and the definition could take the use for itself.
            let is_captured = |range: &TextRange| {
                let nearer = tables(&snapshot.ops_at(range.start()));
                nearer.contains(&table)
                    && nearer.iter().take_while(|&&each| each != table).any(|&each| defined_in(each, name).is_some())
            };
            defined_in(table, name).is_some_and(|other| other != definition) || uses.iter().any(is_captured)
        }
        Named::Alias { definition, .. } => snapshot.token_before(definition.end()).is_some_and(|own| {
            aliases(&own).any(|other| other != own && other.text()[1..] == *name && other.kind() == own.kind())
        }),
    }
}

/// The text in which a value's name is taken.
fn scope(value: Value<'_>) -> TextRange {
    let region = |op: Op<'_>| op.block().map(|block| block.region()).map(Region::range);
    match value.origin() {
        Origin::Result(op) => region(value.body.op(op)).unwrap_or(value.range()),
        Origin::Argument(block) => value.body.block(block).region().range(),
        Origin::Header(op) => value.body.op(op).range(),
        Origin::Undefined => value.range(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    fn renamed(text: &str, name: &str) -> String {
        let Fixture { snapshot, cursor, .. } = Fixture::new(text);
        rename(&snapshot, cursor, name)
            .map_or_else(|refusal| refusal, |edits| TextEdit::apply(&snapshot.text.to_string(), &edits))
    }

    #[test]
    fn a_symbol_is_renamed_in_types_and_their_aliases() {
        let text = |defined: &str, used: &str| {
            let global = format!("spirv.GlobalVariable @g : !spirv.ptr<!spirl.Array<!row, {used}>, Private>");
            let module =
                format!("spirv.module Logical GLSL450 {{\nspirv.SpecConstant {defined} = 1 : i32\n{global}\n}}");
            format!("!row = !spirl.Array<f32, {used}>\n{module}")
        };
        assert_eq!(renamed(&text("@$0n", "@n"), "size"), text("@size", "@size"));
    }

    #[test]
    fn the_sigil_is_optional_and_result_numbers_stay() {
        for name in ["%both", "both"] {
            assert_eq!(renamed("%p:2 = a.b\na.c %p$0#1 // %p", name), "%both:2 = a.b\na.c %both#1 // %p");
        }
        assert_eq!(renamed("a.b { a.c ^x\n^$0x: }", "exit"), "a.b { a.c ^exit\n^exit: }");
        assert_eq!(renamed("!t = f32\na.b !$0t", "real"), "!real = f32\na.b !real");
    }

    #[test]
    fn symbols_are_quoted_where_they_must_be() {
        assert_eq!(
            renamed("func.func private @$0f()\na.b {x = @f}", "two words"),
            "func.func private @\"two words\"()\na.b {x = @\"two words\"}"
        );
        assert_eq!(
            renamed("\"a.f\"() {sym_name = \"f\"} : () -> ()\na.b {x = @$0f}", "g"),
            "\"a.f\"() {sym_name = \"g\"} : () -> ()\na.b {x = @g}"
        );
    }

    #[test]
    fn a_clash_is_refused() {
        assert_eq!(renamed("%$0a = a.b\na.c { %b = a.d }", "b"), "`%b` is already taken");
        assert_eq!(renamed("a.b { ^$0x: a.c\n^y: a.c }", "y"), "`^y` is already taken");
        assert_eq!(renamed("func.func private @$0f()\nfunc.func private @g()", "g"), "`@g` is already taken");
        assert_eq!(renamed("!$0t = f32\n!u = i32", "u"), "`!u` is already taken");
    }

    #[test]
    fn a_name_in_a_sibling_region_is_free() {
        assert_eq!(renamed("a.c { %$0a = a.d }\na.c { %b = a.d }", "b"), "a.c { %b = a.d }\na.c { %b = a.d }");
    }

    #[test]
    fn an_invalid_name_is_refused() {
        for name in ["", "1st", "two words", "é"] {
            assert_eq!(renamed("%$0a = a.b", name), format!("`%{name}` is not a valid name"));
        }
        assert_eq!(renamed("!$0t = f32", "a.b"), "`!a.b` is not a valid name");
    }
}
