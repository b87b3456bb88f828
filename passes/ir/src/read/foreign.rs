//! Reads an op of another dialect that has a row.
//!
//! The row covers the uses that spirl can convert, and the dialect allows more. So text that does not
//! fit the row is no mistake: it is read again, as an opaque op. Only on plain numbers does a row say all that
//! there is to say. An op that misuses those keeps its row, and the verifier reports it.

mod barrier;
mod launch;
mod vector;

use std::ops::Range;

use spirl_syntax::SyntaxKind;

use super::cursor::{Cursor, Read, Term};
use super::reader::{Draft, Reader};
use crate::ops::{AttrKind, Count, DYNAMIC, Role, Slot, is_plain_number, surely_differ};
use crate::{Attr, OpKind, Type, keys};

impl<'a> Reader<'a> {
    pub(super) fn foreign(&mut self, c: &mut Cursor<'a>, name: Term<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let left = c.rest().len();
        let marks = self.body.source.marks.len();
        let notes = self.literals.notes.checkpoint();
        let block_uses = self.scopes.early_block_uses();
        let read = if draft.is_generic { self.generic(c, name, draft) } else { self.custom(c, draft) };
        if read.is_ok() && (c.at(SyntaxKind::Eof) || c.peek().text == "loc") {
            imply_operand_types(draft);
            if draft.is_generic || draft.dictionary.is_some() {
                supply_defaults(draft);
            }
            if draft.is_generic && draft.kind.is_launch() {
                self.update_launch(draft, name.range);
            }
            if self.fits_row(draft) {
                return Ok(());
            }
        }
        c.rewind(left);
        self.body.source.marks.truncate(marks);
        self.literals.notes.restore(notes);
        self.scopes.forget_block_uses(block_uses);
        self.body.ops[draft.id].kind = OpKind::Opaque;
        *draft = Draft { is_generic: draft.is_generic, ..Draft::new(draft.id, OpKind::Opaque) };
        if draft.is_generic { self.generic(c, name, draft) } else { self.opaque(c, name, draft) }
    }

    fn fits_row(&self, draft: &Draft<'a>) -> bool {
        let def = draft.kind.def();
        let signature = def.signature();
        let successors = draft.rare.as_ref().map_or(0, |rare| rare.successors.len());
        let regions = if matches!(draft.kind, OpKind::ScfIf | OpKind::AffineIf) && !draft.is_generic {
            2
        } else {
            draft.regions.len()
        };
        let counts = [own_operands(draft), draft.results.len(), successors, regions];
        let has_counts =
            signature.bounds.into_iter().zip(counts).all(|((fewest, most), n)| (fewest..=most).contains(&n));
        let fits_slot = |slot: &Slot| match slot.attr_kind() {
            Some(kind) => draft.attrs.get(slot.name).map_or(slot.count != Count::One, |value| kind.admits(value)),
            None => types(draft, slot).all(|ty| {
                let is_tied = slot.tie.is_none_or(|(tie, other)| {
                    types(draft, &signature.slots[other])
                        .all(|other| tie.apply(other, &draft.attrs).is_some_and(|wanted| is_comparable(&wanted, ty)))
                });
                is_tied && !ty.is_unknown() && (def.class_of(slot).contains(ty) || is_plain_number(ty))
            }),
        };
        let agrees_with_values = draft.operands.iter().all(|operand| {
            self.type_of(operand.text).is_none_or(|actual| actual.is_unknown() || is_comparable(actual, &operand.ty))
        });
        has_counts && signature.slots.iter().all(fits_slot) && agrees_with_values && has_form(draft)
    }
}

/// Whether two types are the same, or differ in a way that the verifier can report.
fn is_comparable(a: &Type, b: &Type) -> bool {
    a == b || surely_differ(a, b)
}

/// Whether the op can be written in custom form.
fn has_form(draft: &Draft<'_>) -> bool {
    match draft.kind {
        OpKind::ConversionCast => !draft.results.is_empty(),
        OpKind::ArithConstant => {
            matches!(
                draft.attrs.get(keys::VALUE),
                Some(Attr::Int(..) | Attr::Float(..) | Attr::Dense(_) | Attr::WideDense(_) | Attr::Resource(_))
            )
        }
        OpKind::LlvmConstant => matches!(draft.attrs.get(keys::VALUE), Some(Attr::Int(..))),
        OpKind::GpuLaunch | OpKind::GpuLaunchFunc => launch::has_form(draft),
        _ => fills_its_lists(draft),
    }
}

/// Whether each list such as `static_sizes` has as many gaps as there are operands for it.
fn fills_its_lists(draft: &Draft<'_>) -> bool {
    let signature = draft.kind.def().signature();
    !signature.is_segmented
        || signature.slots.iter().all(|list| match (signature.dynamic_part_of(list), draft.attrs.get(list.name)) {
            (Some(slot), Some(Attr::DenseArray(list))) => {
                list.bits.iter().filter(|&&each| each == DYNAMIC).count() == operand_span(draft, slot).len()
            }
            _ => true,
        })
}

fn operand_span(draft: &Draft<'_>, slot: &Slot) -> Range<usize> {
    slot.span_in(draft.segments(), own_operands(draft))
}

/// How many operands are not arguments of successors.
fn own_operands(draft: &Draft<'_>) -> usize {
    let successors = draft.rare.iter().flat_map(|rare| &rare.successors);
    draft.operands.len().saturating_sub(successors.map(|&(_, count)| count as usize).sum())
}

/// Supplies the flags and keywords that the op always has.
fn supply_defaults(draft: &mut Draft<'_>) {
    for slot in &draft.kind.def().signature().slots {
        if let (Some(kind @ (AttrKind::Flags(_) | AttrKind::Choice(_))), Count::Defaulted) =
            (slot.attr_kind(), slot.count)
            && draft.attrs.get(slot.name).is_none()
        {
            draft.attrs.set(slot.name, kind.default());
        }
    }
}

/// Gives a run of operands, such as indices, the one type that the row allows them.
fn imply_operand_types(draft: &mut Draft<'_>) {
    let def = draft.kind.def();
    for slot in def.signature().with_role(Role::Operand) {
        let Some(implied) = def.class_of(slot).only_type() else { continue };
        let span = operand_span(draft, slot);
        for operand in draft.operands[span].iter_mut().filter(|operand| operand.ty.is_unknown()) {
            operand.ty = implied.clone();
        }
    }
}

fn types<'d>(draft: &'d Draft<'_>, slot: &Slot) -> impl Iterator<Item = &'d Type> {
    let (operands, results) = match slot.role {
        Role::Operand => (operand_span(draft, slot), 0..0),
        Role::Result => (0..0, slot.span(draft.results.len())),
        _ => (0..0, 0..0),
    };
    draft.operands[operands].iter().map(|operand| &operand.ty).chain(&draft.results[results])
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
            "%0 = memref.load %arg0[%arg1] : !some.buffer",
            "%0 = memref.load %arg0[%arg1] : memref<4xi32> volatile",
            "%0 = memref.load %arg0[%arg1] {alignment = 1.0} : memref<4xi32>",
            "%0 = memref.atomic_rmw nand %arg2, %arg0[%arg1] : (i32, memref<4xi32>) -> i32",
            r#"%0 = "memref.load"(%arg0, %arg1) : (memref<4xi32>, index) -> !some.element"#,
            r#"%0 = "arith.andi"(%arg2, %arg2) <{disjoint}> : (i32, i32) -> i32"#,
            r#"%0 = "gpu.thread_id"() {dimension = "w"} : () -> index"#,
            "%0 = arith.constant dense<1> : tensor<4xi32>",
            "%0 = arith.addi %arg2, %arg2 overflow<never> : i32",
            "%0 = arith.index_cast %arg0 : memref<4xi32> to memref<4xindex>",
            r#""memref.store"() : () -> ()"#,
        ] {
            assert_eq!(kind_of(op), OpKind::Opaque, "{op}");
        }
    }
}
