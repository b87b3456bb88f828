//! What is known of the thing under the cursor, as Markdown.

mod ops;
mod requirements;
mod types;

use spirl_ir::ops::Traits;
use spirl_ir::{OpKind, Origin, Place, Value, keys, type_at};
use spirl_syntax::{SyntaxKind, TextRange, TextSize};

use super::Snapshot;
use super::locate::PlacedOp;
use super::markdown::{block, code};
use super::names::Named;

pub(crate) struct Hover {
    pub(crate) range: TextRange,
    pub(crate) markdown: String,
}

/// A hover as it is put together.
struct Page<'a> {
    snapshot: &'a Snapshot,
    /// The document's address, which links start with.
    address: &'a str,
    paragraphs: Vec<String>,
}

impl Page<'_> {
    fn add(&mut self, paragraph: impl Into<String>) {
        self.paragraphs.push(paragraph.into());
    }

    /// A link to the line of an offset.
    fn link(&self, offset: TextSize) -> String {
        let line = self.snapshot.text.byte_to_line(offset.into()) + 1;
        format!("[line {line}](<{}#L{line}>)", self.address)
    }
}

/// `address` is the document's, already percent-encoded.
pub(crate) fn hover(snapshot: &Snapshot, offset: TextSize, address: &str) -> Option<Hover> {
    let token = snapshot.token_at(offset)?;
    let mut page = Page { snapshot, address, paragraphs: Vec::new() };
    let mut range = token.text_range();
    let path = snapshot.ops_at(range.start());
    match (snapshot.named_at(offset).map(|(named, _)| named), token.kind()) {
        (Some(Named::Value { value, root }), _) => describe_value(&mut page, value, root, range),
        (Some(Named::Block { block: target, .. }), _) => {
            let arguments = target.arguments().map(|each| format!("%{}: {}", each.name(), snapshot.spelled(each.ty())));
            let arguments = Some(arguments.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty());
            page.add(block(&format!(
                "^{}{}",
                target.name(),
                arguments.map_or_else(String::new, |list| format!("({list})"))
            )));
        }
        (Some(Named::Symbol { definition, .. }), _) => describe_symbol(&mut page, definition),
        (Some(Named::Alias { definition, .. }), SyntaxKind::Hash) => {
            let alias = snapshot.token_before(definition.end())?.parent()?;
            page.add(block(&snapshot.slice(definition.cover_offset(alias.text_range().end()))));
        }
        // Editors cut a long hover short, so a module shows its form only until it can be read.
        (_, SyntaxKind::OpName)
            if path.last().is_some_and(|last| {
                matches!(last.op.kind(), OpKind::Module | OpKind::GpuModule) && !last.op.is_broken()
            }) =>
        {
            requirements::of_module(&mut page, &path);
            if page.paragraphs.is_empty() {
                ops::describe(&mut page, &path);
            }
        }
        (_, SyntaxKind::OpName) => {
            ops::describe(&mut page, &path);
            requirements::of_op(&mut page, &path);
        }
        (_, SyntaxKind::Ident) if token.text() == "requires" => requirements::of_module(&mut page, &path),
        (_, SyntaxKind::Ident) if let Some(kind) = snapshot.enum_kind_at(range.start()) => {
            requirements::of_enumerant(&mut page, &path, kind, token.text());
        }
        (_, SyntaxKind::String) if let Some(kind) = snapshot.enum_kind_at(range.start() + TextSize::of('"')) => {
            requirements::of_enumerant(&mut page, &path, kind, token.text().trim_matches('"'));
        }
        (_, SyntaxKind::Bang | SyntaxKind::Ident) => {
            let ty;
            (ty, range) = type_at(&token)?;
            types::describe(&mut page, &ty);
        }
        _ => {}
    }
    (!page.paragraphs.is_empty()).then(|| Hover { range, markdown: page.paragraphs.join("\n\n") })
}

fn describe_value(page: &mut Page<'_>, value: Value<'_>, root: PlacedOp<'_>, at: TextRange) {
    let snapshot = page.snapshot;
    let is_definition = value.range() + root.base == at;
    let results: Vec<_> = match value.origin() {
        Origin::Result(op) if is_definition => {
            value.body.op(op).results().filter(|each| each.range() == value.range()).collect()
        }
        _ => vec![value],
    };
    if results.iter().any(|each| each.ty().is_unknown()) {
        return page.add(format!("The type of {} is not known.", code(&snapshot.slice(at))));
    }
    let types: Vec<String> = results.iter().map(|each| snapshot.spelled(each.ty())).collect();
    page.add(block(&format!("{} : {}", snapshot.slice(at), types.join(", "))));
    if let Some(constant) =
        value.defining_op().filter(|op| op.is(Traits::CONSTANT)).and_then(|op| op.find_range(Place::attr(keys::VALUE)))
    {
        page.add(format!("The constant {}.", code(&snapshot.slice(constant + root.base))));
    }
}

fn describe_symbol(page: &mut Page<'_>, definition: PlacedOp<'_>) {
    let snapshot = page.snapshot;
    let range = definition.range();
    let body = definition.op.regions().next().map(|region| region.range().start() + definition.base);
    page.add(block(snapshot.slice(TextRange::new(range.start(), body.unwrap_or(range.end()))).trim_end()));
    let path = snapshot.ops_at(definition.range_of(Place::Name).start());
    requirements::of_op(page, &path);
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use super::*;
    use crate::ide::fixture::Fixture;

    #[track_caller]
    pub(super) fn check(text: &str, expected: Expect) {
        let Fixture { snapshot, cursor, marked } = Fixture::new(text);
        let found = hover(&snapshot, cursor, "file:///a.mlir");
        assert!(marked.iter().all(|&range| Some(range) == found.as_ref().map(|hover| hover.range)));
        expected.assert_eq(&found.map_or_else(String::new, |hover| hover.markdown));
    }

    #[test]
    fn values() {
        check(
            "%n = spirv.Constant 4 : i32\n%m = spirv.Not «%$0n» : i32",
            expect![[r#"
            ```mlir
            %n : i32
            ```

            The constant `4 : i32`."#]],
        );
        check(
            "%$0p:2 = \"a.b\"() : () -> (i1, f32)",
            expect![[r#"
            ```mlir
            %p : i1, f32
            ```"#]],
        );
        check("%$0x = a.b", expect!["The type of `%x` is not known."]);
    }

    #[test]
    fn blocks_symbols_and_aliases() {
        check(
            "a.b { a.c ^$0next\n^next(%x: i32): }",
            expect![[r#"
            ```mlir
            ^next(%x: i32)
            ```"#]],
        );
        check(
            "spirv.SpecConstant @\"```\" = 1 : i32\n%0 = spirv.mlir.referenceof @$0\"```\" : i32",
            expect![[r#"
            ````mlir
            spirv.SpecConstant @"```" = 1 : i32
            ````"#]],
        );
        check(
            "// why\n#size = 4 : i32\na.b {x = #$0size}",
            expect![[r#"
            ```mlir
            #size = 4 : i32
            ```"#]],
        );
    }

    #[test]
    fn nothing_on_punctuation_or_keywords() {
        check("%0 = spirv.Bitcast %1 : f32 t$0o i32", expect![""]);
        check("%0 $0= spirv.Undef : i32", expect![""]);
    }
}
