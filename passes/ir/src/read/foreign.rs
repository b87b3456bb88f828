//! Reads an op of another dialect that has a row.
//!
//! The row covers the uses that spirl can convert, and the dialect allows more. So text that does not
//! fit the row is no mistake: it is read again, as an opaque op.

use spirl_syntax::SyntaxKind;

use super::cursor::{Cursor, Read, Term};
use super::reader::{Draft, Reader};
use crate::ops::{Count, Role, Slot};
use crate::{OpKind, Type};

impl<'a> Reader<'a> {
    pub(super) fn foreign(&mut self, c: &mut Cursor<'a>, name: Term<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let (left, marks) = (c.rest().len(), self.body.source.marks.len());
        let notes = self.literals.notes.checkpoint();
        let read = if draft.is_generic { self.generic(c, name, draft) } else { self.custom(c, draft) };
        if read.is_ok() && (c.at(SyntaxKind::Eof) || c.peek().text == "loc") {
            imply_operand_types(draft);
            if self.fits_row(draft) {
                return Ok(());
            }
        }
        c.rewind(left);
        self.body.source.marks.truncate(marks);
        self.literals.notes.restore(notes);
        self.body.ops[draft.id.index()].kind = OpKind::Opaque;
        *draft = Draft { is_generic: draft.is_generic, ..Draft::new(draft.id, OpKind::Opaque) };
        if draft.is_generic { self.generic(c, name, draft) } else { self.opaque(c, name, draft) }
    }

    fn fits_row(&self, draft: &Draft<'a>) -> bool {
        let def = draft.kind.def();
        let signature = def.signature();
        let successors = draft.rare.as_ref().map_or(0, |rare| rare.successors.len());
        let counts = [draft.operands.len(), draft.results.len(), successors, draft.regions.len()];
        let has_counts =
            signature.bounds.into_iter().zip(counts).all(|((fewest, most), n)| (fewest..=most).contains(&n));
        let fits_slot = |slot: &Slot| match slot.attr_kind() {
            Some(kind) => draft.attrs.get(slot.name).map_or(slot.count != Count::One, |value| kind.admits(value)),
            None => types(draft, slot).all(|ty| {
                let is_tied = slot.tie.is_none_or(|(tie, other)| {
                    types(draft, &signature.slots[other])
                        .all(|other| tie.apply(other, &draft.attrs).as_ref() == Some(ty))
                });
                is_tied && !ty.is_unknown() && def.class_of(slot).contains(ty)
            }),
        };
        // Types of other dialects are compared as text, and one type may have two spellings.
        let agrees_with_values = draft.operands.iter().all(|operand| {
            self.type_of(operand.text).is_none_or(|actual| actual.is_unknown() || *actual == operand.ty)
        });
        let has_form = draft.kind != OpKind::ConversionCast || !draft.results.is_empty();
        has_counts && has_form && signature.slots.iter().all(fits_slot) && agrees_with_values && has_all_indices(draft)
    }
}

/// Gives a run of operands, such as indices, the one type that the row allows them.
fn imply_operand_types(draft: &mut Draft<'_>) {
    let def = draft.kind.def();
    for slot in def.signature().with_role(Role::Operand) {
        let Some(implied) = def.class_of(slot).only_type() else { continue };
        let span = slot.span(draft.operands.len());
        for operand in draft.operands[span].iter_mut().filter(|operand| operand.ty.is_unknown()) {
            operand.ty = implied.clone();
        }
    }
}

fn types<'d>(draft: &'d Draft<'_>, slot: &Slot) -> impl Iterator<Item = &'d Type> {
    let span = |role: Role, total: usize| if slot.role == role { slot.span(total) } else { 0..0 };
    let operands = draft.operands[span(Role::Operand, draft.operands.len())].iter().map(|operand| &operand.ty);
    operands.chain(&draft.results[span(Role::Result, draft.results.len())])
}

/// Whether an op that indexes a memref has one index for each dimension.
fn has_all_indices(draft: &Draft<'_>) -> bool {
    let slot = |name: &str| draft.kind.def().signature().slots.iter().find(|slot| slot.name == name);
    let (Some(memref), Some(indices)) = (slot("memref"), slot("indices")) else { return true };
    let rank = types(draft, memref).find_map(|ty| Some(ty.as_shaped()?.shape.as_ref()?.len()));
    rank == Some(types(draft, indices).count())
}

#[cfg(test)]
mod tests {
    use spirl_syntax::Tree;

    use crate::print::{PrintOptions, print};
    use crate::{File, OpKind};

    /// Reads an op with no complaint, and prints it as it was written.
    #[track_caller]
    fn kind_of(op: &str) -> OpKind {
        let text = format!("func.func @f(%arg0: memref<4xi32>, %arg1: index, %arg2: i32) {{\n{op}\nreturn\n}}");
        let file = File::read(&Tree::parse(&text), None);
        let function = &file.parts[0].body.inners().next().unwrap().body;
        assert!(function.diagnostics().is_empty(), "{:?}", function.diagnostics());
        let printed = print(&file.parts[0], &PrintOptions::default());
        assert!(printed.contains(op), "{printed}");
        function.root().children().next().unwrap().kind()
    }

    #[test]
    fn text_that_fits_gets_its_row() {
        assert_eq!(kind_of("%0 = memref.load %arg0[%arg1] {alignment = 8 : i64} : memref<4xi32>"), OpKind::MemRefLoad);
        assert_eq!(kind_of("memref.store %arg2, %arg0[%arg1] : memref<4xi32>"), OpKind::MemRefStore);
        let atomic = "%0 = memref.atomic_rmw maxu %arg2, %arg0[%arg1] : (i32, memref<4xi32>) -> i32";
        assert_eq!(kind_of(atomic), OpKind::MemRefAtomic);
        let cast = "%0:2 = builtin.unrealized_conversion_cast %arg1 : index to i16, i16";
        assert_eq!(kind_of(cast), OpKind::ConversionCast);
    }

    #[test]
    fn other_text_is_opaque() {
        for op in [
            "%0 = memref.load %arg0[] : memref<4xi32>",
            "%0 = memref.load %arg0[%arg2] : memref<4xi32>",
            "%0 = memref.load %arg0[%arg1] : !some.buffer",
            "%0 = memref.load %arg0[%arg1] : memref<4xi32> volatile",
            "%0 = memref.load %arg0[%arg1] {alignment = 1.0} : memref<4xi32>",
            "%0 = memref.atomic_rmw nand %arg2, %arg0[%arg1] : (i32, memref<4xi32>) -> i32",
            r#"%0 = "memref.load"(%arg0, %arg1) : (memref<4xi32>, index) -> f32"#,
            r#""memref.store"() : () -> ()"#,
        ] {
            assert_eq!(kind_of(op), OpKind::Opaque, "{op}");
        }
    }
}
