//! A hash of all that the conversion of a `gpu.module` depends on, to tell later whether that has changed.
//!
//! Users' files hold these hashes, so what is hashed, and how, must never change. That is the meaning of the
//! source, with ops, types and attributes as MLIR 22 prints them, and without names of values, locations or
//! what a release may leave out. Settings are no part of it: they hold for the conversion, not for its text.

use std::fmt::{self, Display, Write};

use rustc_hash::FxHashMap;
use spirl_ir::ops::AttrKind;
use spirl_ir::types::Interned;
use spirl_ir::{Attr, BlockId, Op, OpKind, Region, Release, Type, ValueId, keys};
use spirl_verify::Flavor;

use super::launches::Launches;
use super::sources::KernelSource;
use super::{MODULE_END, sizes};

/// Promises that change no result but through the kernel's size, and that releases spell in different ways.
const HINTS: &[&str] = &["known_block_size", "known_grid_size", "known_cluster_size"];

/// Sixteen hexadecimal digits.
pub(super) fn fingerprint<'a>(source: &KernelSource<'a>, launches: &Launches<'a>, flavor: Flavor) -> String {
    let mut hasher = Hasher::default();
    hasher.body(source.module.op);
    if let Some(target) = &source.outer_target {
        hasher.hash.add(&**target);
    }
    match sizes::kernels(source, launches, flavor, Release::DEFAULT) {
        Ok(kernels) => {
            for [x, y, z] in kernels.iter().map(|kernel| kernel.size.map_or([0; 3], |size| size.0)) {
                hasher.hash.add(format_args!("{x} {y} {z}"));
            }
        }
        Err(_) => hasher.hash.add("no size"),
    }
    format!("{:016x}", hasher.hash.0)
}

/// FNV-1a of 64 bits, which unlike the hashers of tables is the same in every build.
struct Hash(u64);

impl Default for Hash {
    fn default() -> Hash {
        Hash(0xcbf2_9ce4_8422_2325)
    }
}

impl Write for Hash {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        Ok(())
    }
}

impl Hash {
    fn add(&mut self, item: impl Display) {
        writeln!(self, "{item}").expect("hashing succeeds");
    }

    fn of(item: impl Display) -> u64 {
        let mut hash = Hash::default();
        hash.add(item);
        hash.0
    }
}

/// The values and blocks of one body, each with its position in the text.
#[derive(Default)]
struct Numbers {
    values: FxHashMap<ValueId, usize>,
    blocks: FxHashMap<BlockId, usize>,
}

impl Numbers {
    fn of(root: Op<'_>) -> Numbers {
        let mut numbers = Numbers::default();
        root.walk(&mut |op| {
            for result in op.results() {
                numbers.value(result.id);
            }
            for block in op.regions().flat_map(Region::blocks) {
                numbers.blocks.insert(block.id, numbers.blocks.len());
                for argument in block.arguments() {
                    numbers.value(argument.id);
                }
            }
        });
        numbers
    }

    /// One that an opaque op names for its regions gets its number when it is first met.
    fn value(&mut self, value: ValueId) -> usize {
        let next = self.values.len();
        *self.values.entry(value).or_insert(next)
    }
}

/// A short alias may stand for a long type or attribute, so each is printed once.
#[derive(Default)]
struct Hasher<'a> {
    hash: Hash,
    types: FxHashMap<&'a Type, u64>,
    attrs: FxHashMap<&'a Attr, u64>,
    resources: FxHashMap<&'a Interned<String>, u64>,
}

impl<'a> Hasher<'a> {
    fn body(&mut self, root: Op<'a>) {
        self.op(root, &mut Numbers::of(root));
    }

    fn op(&mut self, op: Op<'a>, numbers: &mut Numbers) {
        if let Some(inner) = op.inner() {
            return self.body(inner.body.root());
        }
        if matches!(op.kind(), OpKind::ScfYield | OpKind::AffineYield | OpKind::ScfReduce | OpKind::ScfInParallel)
            && op.uses().is_empty()
            || op.name() == MODULE_END
        {
            return;
        }
        // What else an opaque op says cannot matter: it converts only by being dropped, as with an unused helper.
        self.hash.add(op.name());
        for &used in op.uses() {
            self.hash.add(format_args!("%{}", numbers.value(used)));
        }
        for successor in op.successors() {
            let block = numbers.blocks.get(&successor.block.id).copied().unwrap_or_default();
            self.hash.add(format_args!("^{block} {}", successor.arguments.len()));
        }
        for (name, value) in op.attrs().iter().filter(|(name, value)| !says_nothing(op, name, value)) {
            self.hash.add(name);
            self.attr(value);
        }
        for result in op.results() {
            self.ty(result.ty());
        }
        for region in op.regions() {
            self.hash.add('{');
            for block in region.blocks() {
                self.hash.add('^');
                for argument in block.arguments() {
                    self.ty(argument.ty());
                }
                for child in block.ops() {
                    self.op(child, numbers);
                }
            }
            self.hash.add('}');
        }
    }

    fn ty(&mut self, ty: &'a Type) {
        self.hash.add(self.types.entry(ty).or_insert_with(|| Hash::of(ty)));
    }

    fn attr(&mut self, attr: &'a Attr) {
        self.hash.add(self.attrs.entry(attr).or_insert_with(|| Hash::of(attr)));
        if let Attr::Resource(resource) = attr
            && let Some(digits) = &resource.digits
        {
            self.hash.add(self.resources.entry(digits).or_insert_with(|| Hash::of(digits)));
        }
    }
}

/// Whether the op means the same without this attribute.
fn says_nothing(op: Op<'_>, name: &str, value: &Attr) -> bool {
    let slot = op.def().signature().slots.iter().find(|slot| slot.name == name);
    match (name, slot.and_then(|slot| slot.attr_kind())) {
        (_, Some(flags @ AttrKind::Flags(_))) => *value == flags.default(),
        (keys::SCOPE, Some(scope @ AttrKind::Choice(_))) => *value == scope.default(),
        (keys::NONTEMPORAL | keys::WORKGROUP_ATTRIBUTIONS, _) => value.as_int() == Some(0),
        _ => HINTS.contains(&name.strip_prefix("gpu.").unwrap_or(name)),
    }
}
