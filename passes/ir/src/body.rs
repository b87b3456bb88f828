//! Ops, values, blocks and regions, in arenas.
//!
//! Each function and each module is a [`Body`] of its own, with the function or module as its root op.
//! Where it stands in the enclosing body there is only a stub that points to it. A body refers to
//! nothing outside itself but by symbol, and its offsets count from its own start, so an edit elsewhere
//! in the file leaves it valid.
//!
//! This file holds the data. [`Op`], [`Value`], [`Block`] and [`Region`] are the views to read it with.

mod copying;
mod editing;
mod shifting;
mod source;
mod views;

use std::sync::Arc;

use index_vec::{Idx, IndexVec};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;
use spirl_syntax::{TextRange, TextSize};

pub use self::copying::Copies;
pub use self::editing::{NewOp, Replacements};
pub(crate) use self::shifting::Shift;
pub use self::source::Place;
pub(crate) use self::source::{Mark, Source};
pub use self::views::{Block, Op, Region, Successor, Value};
use crate::attrs::Location;
use crate::types::Interned;
use crate::{Attr, Attrs, OpKind, Releases, Type};

/// The IR of one file.
#[derive(Clone, Debug)]
pub struct File {
    pub parts: Vec<Part>,
    /// The release that it is pinned to, or else those that its spellings suit best.
    pub releases: Releases,
}

/// The text between two `// -----` lines.
#[derive(Clone, Debug)]
pub struct Part {
    pub offset: TextSize,
    /// Its root is a `module` that is not in the text, and holds the part's ops.
    pub body: Arc<Body>,
    /// The text of each `{-# ... #-}`.
    pub metadata: Vec<String>,
}

macro_rules! ids {
    ($($name:ident)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// A small number, for indexing side tables.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Idx for $name {
            fn from_usize(index: usize) -> $name {
                $name(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(OpId ValueId BlockId RegionId);

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// The root comes first.
    pub(crate) ops: IndexVec<OpId, OpData>,
    pub(crate) values: IndexVec<ValueId, ValueData>,
    pub(crate) blocks: IndexVec<BlockId, BlockData>,
    pub(crate) regions: IndexVec<RegionId, RegionData>,
    /// The types that ops give for operands whose values have another.
    pub(crate) disputed_types: FxHashMap<(OpId, u32), Type>,
    pub(crate) source: Source,
}

#[derive(Clone, Debug)]
pub(crate) struct OpData {
    pub(crate) kind: OpKind,
    pub(crate) is_broken: bool,
    pub(crate) has_disputed_types: bool,
    /// The releases that accept its spelling.
    pub(crate) vote: Releases,
    pub(crate) parent: Option<BlockId>,
    /// The op's own operands, then the arguments of each successor.
    pub(crate) operands: SmallVec<[ValueId; 4]>,
    pub(crate) results: std::ops::Range<u32>,
    pub(crate) attrs: Attrs,
    pub(crate) range: TextRange,
    pub(crate) marks: std::ops::Range<u32>,
    pub(crate) rare: Option<Box<RareData>>,
}

/// What most ops do not have.
#[derive(Clone, Debug, Default)]
pub(crate) struct RareData {
    pub(crate) regions: SmallVec<[RegionId; 2]>,
    /// Each with the number of its arguments.
    pub(crate) successors: SmallVec<[(BlockId, u32); 2]>,
    /// The length of each operand slot, if the row [is segmented](crate::ops::Signature::is_segmented).
    pub(crate) segments: Box<[u32]>,
    pub(crate) location: Option<Interned<Location>>,
    pub(crate) inner: Option<Inner>,
    pub(crate) opaque: Option<Box<Opaque>>,
}

/// The body that a stub stands for.
#[derive(Clone, Debug)]
pub struct Inner {
    /// Where its offsets count from, in the body around it.
    pub offset: TextSize,
    pub body: Arc<Body>,
}

/// What is known of an op outside the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Opaque {
    pub name: SmolStr,
    pub form: OpaqueForm,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OpaqueForm {
    /// Everything is understood but the op's meaning.
    Generic { properties: Option<Attr> },
    /// The text after the op's name, less its location. The arguments of successors count as the op's own operands.
    Custom {
        fragments: Vec<Fragment>,
        /// The `@name` that directly follows the op's name, which may be one that the op defines.
        symbol: Option<SmolStr>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fragment {
    /// On one line, with the space before and after it.
    Text(String),
    /// A type, an attribute or a symbol that can be told without knowing the form. A type is held as an attribute.
    Literal(Attr),
    Operand(u32),
    /// A value that the op defines for its regions.
    Defined(ValueId),
    Successor(u32),
    Region(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct ValueData {
    pub(crate) ty: Type,
    pub(crate) origin: Origin,
    /// Without the `%`. The results of `%pair:2` share one name.
    pub(crate) name: SmolStr,
    pub(crate) range: TextRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Result(OpId),
    Argument(BlockId),
    /// Named in the header of an opaque op, for that op's regions.
    Header(OpId),
    /// Used but never defined, which the reader has reported.
    Undefined,
}

#[derive(Clone, Debug)]
pub(crate) struct BlockData {
    pub(crate) parent: RegionId,
    pub(crate) arguments: Vec<ValueId>,
    /// Empty, or one for each argument.
    pub(crate) argument_locations: Vec<Option<Interned<Location>>>,
    pub(crate) ops: Vec<OpId>,
    /// Without the `^`; empty for an entry block with no label.
    pub(crate) name: SmolStr,
    /// The label's name, or else the region's `{`.
    pub(crate) range: TextRange,
}

#[derive(Clone, Debug)]
pub(crate) struct RegionData {
    pub(crate) parent: OpId,
    pub(crate) blocks: Vec<BlockId>,
    pub(crate) range: TextRange,
}

impl OpData {
    pub(crate) fn new(kind: OpKind, parent: Option<BlockId>, range: TextRange) -> OpData {
        OpData {
            kind,
            is_broken: false,
            has_disputed_types: false,
            vote: Releases::ALL,
            parent,
            operands: SmallVec::new(),
            results: 0..0,
            attrs: Attrs::default(),
            range,
            marks: 0..0,
            rare: None,
        }
    }

    pub(crate) fn rare_mut(&mut self) -> &mut RareData {
        self.rare.get_or_insert_default()
    }
}

impl Body {
    /// The function or module that this is the body of.
    pub fn root(&self) -> Op<'_> {
        self.op(OpId(0))
    }

    pub fn op(&self, id: OpId) -> Op<'_> {
        Op { body: self, id }
    }

    pub fn value(&self, id: ValueId) -> Value<'_> {
        Value { body: self, id }
    }

    pub fn block(&self, id: BlockId) -> Block<'_> {
        Block { body: self, id }
    }

    pub fn region(&self, id: RegionId) -> Region<'_> {
        Region { body: self, id }
    }

    /// Every value, those of erased ops included.
    pub fn values(&self) -> impl Iterator<Item = Value<'_>> {
        self.values.indices().map(|id| self.value(id))
    }

    /// One more than the largest [`OpId::index`].
    pub fn op_bound(&self) -> usize {
        self.ops.len()
    }

    /// One more than the largest [`ValueId::index`].
    pub fn value_bound(&self) -> usize {
        self.values.len()
    }

    /// One more than the largest [`BlockId::index`].
    pub fn block_bound(&self) -> usize {
        self.blocks.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn hot_structs_stay_small() {
        assert_eq!((size_of::<OpData>(), size_of::<ValueData>(), size_of::<Mark>()), (96, 56, 16));
    }
}
