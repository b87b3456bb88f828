//! Hover on a type: its size and alignment in a buffer, and the offsets of a struct's members.

use spirl_ir::enums::{Capability, Enum};
use spirl_ir::layout::{Layout, Rules};
use spirl_ir::types::Declaration;
use spirl_ir::{Type, static_operand};

use super::Page;
use crate::ide::markdown::{block, cell};

/// A generated struct may have thousands.
const MOST_MEMBERS: usize = 50;

pub(super) fn describe(page: &mut Page<'_>, ty: &Type) {
    page.add(block(&page.snapshot.spelled(ty)));
    if let Type::Derived(derived) = ty {
        page.add(describe_declaration(derived.declaration()));
    }
    let (subject, class) = ty.as_pointer().map_or((ty, None), |pointer| (&pointer.pointee, Some(pointer.class)));
    let rules = class.and_then(Rules::of).unwrap_or(Rules::Std430);
    let Ok(layout) = Layout::of(subject, rules) else { return };
    let size = layout.size.map_or_else(|| "a size known at run time".to_owned(), |size| format!("size {size}"));
    let lead = if class.is_some() { "Its pointee has" } else { "It has" };
    let rules_name = if rules == Rules::Std140 { "std140" } else { "std430" };
    page.add(format!(
        "{lead} {size} and alignment {}, in bytes, by {rules_name} where no layout is written.",
        layout.alignment
    ));
    let Some(structure) = layout.ty.as_struct().filter(|structure| !structure.members.is_empty()) else { return };
    let mut table = "| Member | Offset | Size | Type |\n|--:|--:|--:|:--|".to_owned();
    for (n, member) in structure.members.iter().enumerate().take(MOST_MEMBERS) {
        let shown = |bytes: Option<u32>| bytes.map_or_else(|| "?".to_owned(), |bytes| bytes.to_string());
        let size = Layout::of(&member.ty, rules).ok().and_then(|layout| layout.size);
        table += &format!(
            "\n| {n} | {} | {} | {} |",
            shown(member.offset),
            shown(size),
            cell(&page.snapshot.spelled(&member.ty))
        );
    }
    page.add(table);
}

fn describe_declaration(declaration: Declaration) -> String {
    let instruction = declaration.instruction();
    let mut text = format!("SPIR-V's `{instruction}`.");
    let listed = instruction.availability();
    let capabilities = listed.capabilities.iter().copied().filter_map(Capability::from_word);
    let capabilities: Vec<String> = capabilities.map(|each| format!("`{each}`")).collect();
    if !capabilities.is_empty() {
        text += &format!(" It needs {}.", capabilities.join(" or "));
    }
    let operands = declaration.operands();
    if !operands.is_empty() {
        text += "\n";
    }
    for operand in operands {
        let name = if operand.name.is_empty() { String::new() } else { format!("{}: ", operand.name) };
        text += &format!("\n- {name}{}", static_operand::describe_one(operand));
    }
    text
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::ide::hover::tests::check;

    #[test]
    fn a_struct_behind_an_alias() {
        check(
            "!light = !spirv.struct<(f32, vector<3xf32>, i16 )>\na.b : «!li$0ght»",
            expect![[r#"
                ```mlir
                !spirv.struct<(f32, vector<3xf32>, i16)>
                ```

                It has size 32 and alignment 16, in bytes, by std430 where no layout is written.

                | Member | Offset | Size | Type |
                |--:|--:|--:|:--|
                | 0 | 0 | 4 | `f32` |
                | 1 | 16 | 12 | `vector<3xf32>` |
                | 2 | 28 | 2 | `i16` |"#]],
        );
    }

    #[test]
    fn a_pointer_takes_the_rules_of_its_storage() {
        check(
            "a.b : «!spirv.p$0tr<!spirv.array<2 x f32>, Uniform>»",
            expect![[r#"
            ```mlir
            !spirv.ptr<!spirv.array<2 x f32>, Uniform>
            ```

            Its pointee has size 32 and alignment 16, in bytes, by std140 where no layout is written."#]],
        );
    }

    #[test]
    fn a_derived_type_shows_its_declaration() {
        check(
            "a.b : «!spirl.Pi$0pe<ReadOnly>»",
            expect![[r#"
            ```mlir
            !spirl.Pipe<ReadOnly>
            ```

            SPIR-V's `OpTypePipe`. It needs `Pipes`.

            - Qualifier: a case of `AccessQualifier`"#]],
        );
    }

    #[test]
    fn an_inner_type() {
        check(
            "a.b : !spirv.rtarray<«vec$0tor<2xf16>»>",
            expect![[r#"
            ```mlir
            vector<2xf16>
            ```

            It has size 4 and alignment 4, in bytes, by std430 where no layout is written."#]],
        );
    }
}
