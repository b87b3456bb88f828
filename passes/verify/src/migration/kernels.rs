//! What a kernel needs in another release, though reading it as that release finds no fault.

use spirl_ir::{Attr, Body, Diagnostic, File, Op, OpKind, OpaqueForm, Place, Release, Releases, Severity, keys};
use spirl_ir::{GPU_MODULE_END, atomic_kinds, codes};
use spirl_syntax::{TextEdit, TextRange, TextSize};

use crate::mlir::numbered_kinds::{self, AMBIGUOUS_ATOMIC_KIND};

/// The attributes of a `gpu.func` that lost their prefix. Earlier releases pass over the new names.
const KNOWN_SIZES: [(&str, &str); 2] =
    [("known_block_size", "gpu.known_block_size"), ("known_grid_size", "gpu.known_grid_size")];
const PREFIXED_SIZES: Releases = Releases::until(18);

/// The ops that number atomic kinds, and in which attribute, for when they have no row.
const NUMBERING: [(&str, &str); 3] =
    [("memref.atomic_rmw", "kind"), ("std.atomic_rmw", "kind"), ("affine.parallel", "reductions")];

#[derive(Default)]
pub(super) struct Changes {
    /// They put an atomic into its custom form, which means the same in every release, whatever is migrated next.
    pub(super) named_kinds: Vec<TextEdit>,
    pub(super) others: Vec<TextEdit>,
    pub(super) errors: Vec<Diagnostic>,
}

/// For a file that one of the releases `from` wrote, and that was read as `to`.
pub(super) fn changes(file: &File, from: Releases, to: Release) -> Changes {
    let mut migration = Migration { from, to, changes: Changes::default() };
    for part in &file.parts {
        migration.body(&part.body, part.offset);
    }
    migration.changes
}

struct Migration {
    from: Releases,
    to: Release,
    changes: Changes,
}

impl Migration {
    fn body(&mut self, body: &Body, base: TextSize) {
        body.root().walk(&mut |op| match (op.inner(), op.kind()) {
            (Some(inner), _) => self.body(&inner.body, base + inner.offset),
            _ if op.is_broken() => {}
            (_, OpKind::MemRefAtomic) => self.atomic(op, base),
            (_, OpKind::GpuModule) => self.terminator(op, base),
            (_, OpKind::GpuFunc) => self.known_sizes(op, base),
            (_, OpKind::Opaque) => self.opaque_numbers(op, base),
            _ => {}
        });
    }

    fn atomic(&mut self, op: Op<'_>, base: TextSize) {
        let readings = numbered_kinds::readings(op, self.to, self.from);
        let mut error = match readings[..] {
            [] => return,
            [(kind, _)] if atomic_kinds::keyword_in(kind, self.to).is_none() => {
                let keyword = atomic_kinds::keyword_in(kind, Release::NEWEST).unwrap_or_default();
                let message = format!("the kind `{keyword}` has no equivalent in MLIR {}", self.to);
                Diagnostic::error(codes::UNAVAILABLE, op.range_of(Place::attr(keys::KIND)), message)
            }
            [(kind, _)] if op.attr(keys::KIND).and_then(Attr::as_int) == Some(kind) => return,
            [(kind, _)] => match numbered_kinds::in_custom_form(op, kind, self.to) {
                Some(edits) => {
                    let shifted = edits.into_iter().map(|edit| TextEdit { range: edit.range + base, ..edit });
                    return self.changes.named_kinds.extend(shifted);
                }
                None => renumbered(op),
            },
            _ => numbered_kinds::ambiguity(op, &readings, self.to),
        };
        (error.severity, error.op_start) = (Severity::Error, op.range().start());
        self.changes.errors.push(error.shifted(base));
    }

    /// Refuses an op whose numbers would change their meaning, as its custom form cannot be written.
    fn opaque_numbers(&mut self, op: Op<'_>, base: TextSize) {
        let Some(&(_, name)) = NUMBERING.iter().find(|row| row.0 == op.name()) else { return };
        let Some(OpaqueForm::Generic { properties }) = op.opaque().map(|opaque| &opaque.form) else { return };
        let Some(value) = properties.as_ref().and_then(|all| all.as_dict()?.get(name)).or(op.attr(name)) else {
            return;
        };
        let numbers = value.as_array().unwrap_or(std::slice::from_ref(value)).iter().filter_map(Attr::as_int);
        for number in numbers {
            let meant = atomic_kinds::read(number, self.to);
            if self.from.iter().any(|release| atomic_kinds::read(number, release) != meant) {
                return self.changes.errors.push(renumbered(op).shifted(base));
            }
        }
    }

    /// Adds the terminator that the custom form of a `gpu.module` implies, and the generic one must show.
    fn terminator(&mut self, module: Op<'_>, base: TextSize) {
        let (name, releases) = GPU_MODULE_END;
        let is_ended = module.children().next_back().is_some_and(|last| last.name() == name);
        let Some(region) =
            module.regions().next().filter(|_| module.is_generic() && !is_ended && releases.contains(self.to))
        else {
            return;
        };
        let text = format!("  \"{name}\"() : () -> (){}", module.space_before().unwrap_or("\n".to_owned()));
        let closer = base + region.range().end() - TextSize::of('}');
        self.changes.others.push(TextEdit { range: TextRange::empty(closer), text });
    }

    fn known_sizes(&mut self, op: Op<'_>, base: TextSize) {
        // A later release reads either name, so a file that is surely for one means what it says.
        if self.from.or(self.to.into()).and(PREFIXED_SIZES).is_empty() {
            return;
        }
        for (bare, prefixed) in KNOWN_SIZES {
            let (old, new) = if PREFIXED_SIZES.contains(self.to) { (bare, prefixed) } else { (prefixed, bare) };
            let Some(entry) = op.find_range(Place::attr(old)).filter(|_| op.attr(new).is_none()) else { continue };
            let Some(at) = op.body.text_of(entry).and_then(|text| text.find(old)) else { continue };
            let range = TextRange::at(base + entry.start() + TextSize::new(at as u32), TextSize::of(old));
            self.changes.others.push(TextEdit { range, text: new.to_owned() });
        }
    }
}

fn renumbered(op: Op<'_>) -> Diagnostic {
    let message = "this op gives a kind as a number, and MLIR 22 renumbered the kinds; write it in its custom form";
    Diagnostic::error(AMBIGUOUS_ATOMIC_KIND, op.range_of(Place::Name), message)
}
