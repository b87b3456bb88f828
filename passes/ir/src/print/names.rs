//! The names that MLIR gives to values and blocks.
//!
//! A region's own values are named before those of the regions in it. In custom form each of these
//! regions counts on from there by itself. In generic form they share one count, the last region first.

use std::fmt::{self, Display, Formatter, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};

use super::Excerpts;
use super::numbers::Scalar;
use crate::ops::Shape;
use crate::release::spellings::printing::{NAMED_VALUES, SIGNED_NAMES, UNIQUE_GENERIC_NAMES};
use crate::{Attr, Block, Body, Fragment, Op, OpId, OpKind, OpaqueForm, Region, Release, Type, Value, keys};

/// The names in one body.
pub(super) struct Names<'a> {
    /// All results of an op have the name of the first, unless the op has words for them.
    values: Vec<Name>,
    /// Each block's position in its region.
    blocks: Vec<u32>,
    /// By stub.
    inner: FxHashMap<OpId, Names<'a>>,
    /// The caller's names, which replace all of the above.
    chosen: Option<Excerpts<'a>>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Name {
    Undefined,
    Number(u32),
    Argument(u32),
    Word(SmolStr),
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Name::Undefined => f.write_str("%undefined"),
            Name::Number(n) => write!(f, "%{n}"),
            Name::Argument(n) => write!(f, "%arg{n}"),
            Name::Word(word) => write!(f, "%{word}"),
        }
    }
}

impl<'a> Names<'a> {
    /// Names all that is inside `top`.
    pub(super) fn of(top: Op<'_>, is_generic: bool, release: Release) -> Names<'a> {
        let mut names = Names::blank(top.body);
        Namer { is_generic, release, next: Counts::default(), taken: FxHashSet::default() }.inside(top, &mut names);
        names
    }

    pub(super) fn chosen(names: Excerpts<'a>) -> Names<'a> {
        Names { chosen: Some(names), ..Names::blank(&Body::default()) }
    }

    fn blank(body: &Body) -> Names<'a> {
        let values = vec![Name::Undefined; body.value_bound()];
        let blocks = vec![0; body.block_bound()];
        Names { values, blocks, inner: FxHashMap::default(), chosen: None }
    }

    /// The names in the body that `stub` stands for.
    pub(super) fn behind(&self, stub: Op<'_>) -> &Names<'a> {
        &self.inner[&stub.id]
    }

    /// `%0:2`, or `%offset, %sizes:2` if not all of an op's results share one name.
    pub(super) fn results(&self, op: Op<'_>) -> impl Display {
        let first = op.result().id.index();
        let names = &self.values[first..first + op.results().len()];
        fmt::from_fn(move |f| {
            for (n, group) in names.chunk_by(|a, b| a == b).enumerate() {
                write!(f, "{}{}", if n == 0 { "" } else { ", " }, group[0])?;
                if group.len() > 1 {
                    write!(f, ":{}", group.len())?;
                }
            }
            Ok(())
        })
    }

    /// Where a value stands among the results that share its name, if others do.
    fn position(&self, value: Value<'_>) -> Option<usize> {
        let op = value.defining_op().filter(|op| op.results().len() > 1)?;
        let (first, own) = (op.result().id.index(), value.id.index());
        let (before, rest) = self.values[first..first + op.results().len()].split_at(own - first);
        let position = before.len() - before.partition_point(|name| *name != rest[0]);
        (position > 0 || rest.get(1) == rest.first()).then_some(position)
    }

    /// `%0`, or `%0#1` for one of several results.
    pub(super) fn value(&self, value: Value<'_>) -> impl Display + Clone {
        if let Some(chosen) = self.chosen {
            return ValueName(Name::Word(chosen.values[value.id.index()].clone()), None);
        }
        ValueName(self.values[value.id.index()].clone(), self.position(value))
    }

    pub(super) fn block(&self, block: Block<'_>) -> BlockName<'a> {
        match self.chosen {
            Some(chosen) => BlockName(0, Some(&chosen.blocks[block.id.index()])),
            None => BlockName(self.blocks[block.id.index()], None),
        }
    }
}

#[derive(Clone)]
struct ValueName(Name, Option<usize>);

impl Display for ValueName {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)?;
        self.1.iter().try_for_each(|position| write!(f, "#{position}"))
    }
}

/// A block's position in its region, or else its chosen name.
#[derive(Clone, Copy)]
pub(super) struct BlockName<'a>(pub(super) u32, Option<&'a str>);

impl Display for BlockName<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.1 {
            Some(name) => write!(f, "^{name}"),
            None => write!(f, "^bb{}", self.0),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Counts {
    values: u32,
    arguments: u32,
    clashes: u32,
}

struct Namer {
    is_generic: bool,
    release: Release,
    next: Counts,
    /// The words in use in the regions around the one being named.
    taken: FxHashSet<SmolStr>,
}

impl Namer {
    fn inside(&mut self, op: Op<'_>, names: &mut Names<'_>) {
        if let Some(inner) = op.inner() {
            let mut inner_names = Names::blank(&inner.body);
            self.inside(inner.body.root(), &mut inner_names);
            names.inner.insert(op.id, inner_names);
            return;
        }
        self.scoped(|this| {
            if let Some(OpaqueForm::Custom { fragments, .. }) = op.opaque().map(|opaque| &opaque.form) {
                for fragment in fragments {
                    if let Fragment::Defined(id) = fragment
                        && matches!(names.values[id.index()], Name::Undefined)
                    {
                        names.values[id.index()] = Name::Argument(take(&mut this.next.arguments));
                    }
                }
            }
            for region in op.regions().rev() {
                this.scoped(|this| this.region(region, names));
            }
        });
    }

    fn scoped(&mut self, name: impl FnOnce(&mut Namer)) {
        let before = self.next;
        name(self);
        if !self.is_generic || !UNIQUE_GENERIC_NAMES.contains(self.release) {
            self.next = before;
        }
    }

    fn region(&mut self, region: Region<'_>, names: &mut Names<'_>) {
        let mut words = Vec::new();
        for (position, block) in region.blocks().enumerate() {
            names.blocks[block.id.index()] = position as u32;
            for argument in block.arguments() {
                names.values[argument.id.index()] = match position {
                    0 => Name::Argument(take(&mut self.next.arguments)),
                    _ => Name::Number(take(&mut self.next.values)),
                };
            }
            for op in block.ops().filter(|op| op.results().len() > 0) {
                if let Some(own) = result_words(op, self.release).filter(|_| !self.is_generic) {
                    let mut results = op.results();
                    for (word, count) in own {
                        let word = self.unique(SmolStr::new_static(word));
                        for result in results.by_ref().take(count) {
                            names.values[result.id.index()] = Name::Word(word.clone());
                        }
                        words.push(word);
                    }
                    continue;
                }
                let word = self.word(op).map(|word| self.unique(word));
                words.extend(word.clone());
                let name = word.map_or_else(|| Name::Number(take(&mut self.next.values)), Name::Word);
                for result in op.results() {
                    names.values[result.id.index()] = name.clone();
                }
            }
        }
        for op in region.blocks().flat_map(Block::ops).rev() {
            self.inside(op, names);
        }
        for word in &words {
            self.taken.remove(word);
        }
    }

    fn word(&self, op: Op<'_>) -> Option<SmolStr> {
        if self.is_generic || op.kind() != OpKind::FuncConstant && !NAMED_VALUES.contains(self.release) {
            return None;
        }
        match op.attr(keys::VALUE).filter(|_| op.kind() == OpKind::Constant && SIGNED_NAMES.contains(self.release)) {
            Some(Attr::Int(value, ty @ Type::Int(int))) if int.width > 1 && int.width <= 64 => {
                let spare = 64 - int.width;
                Some(format_smolstr!("cst{}_{ty}", value << spare >> spare))
            }
            _ => suggested_name(op),
        }
    }

    fn unique(&mut self, word: SmolStr) -> SmolStr {
        let mut unique = word.clone();
        while !self.taken.insert(unique.clone()) {
            unique = format_smolstr!("{word}_{}", take(&mut self.next.clashes));
        }
        unique
    }
}

fn take(count: &mut u32) -> u32 {
    *count += 1;
    *count - 1
}

/// The word that an op would like for its result.
pub fn suggested_name(op: Op<'_>) -> Option<SmolStr> {
    match op.kind() {
        OpKind::Constant => Some(constant_word(op.attr(keys::VALUE)?, op.result().ty())),
        OpKind::AddressOf => Some(format_smolstr!("{}_addr", sanitized(op.attr(keys::VARIABLE)?.as_symbol()?))),
        OpKind::FuncConstant => Some("f".into()),
        OpKind::ComplexConstant => Some("cst".into()),
        OpKind::TensorExtract => Some("extracted".into()),
        OpKind::ArithConstant | OpKind::IndexBoolConstant => Some(match op.attr(keys::VALUE)? {
            Attr::Int(value, ty) if *ty == Type::BOOL => format_smolstr!("{}", *value != 0),
            Attr::Int(value, Type::Index) => format_smolstr!("c{value}"),
            Attr::Int(value, ty) => format_smolstr!("c{value}_{ty}"),
            _ => "cst".into(),
        }),
        OpKind::IndexConstant => Some(format_smolstr!("idx{}", op.attr(keys::VALUE)?.as_int()?)),
        OpKind::GpuAlloc if op.token().is_none() => Some("memref".into()),
        OpKind::MemRefAlloc => Some("alloc".into()),
        OpKind::MemRefAlloca => Some("alloca".into()),
        OpKind::MemRefCast => Some("cast".into()),
        OpKind::MemRefSpaceCast => Some("memspacecast".into()),
        OpKind::MemRefReinterpret => Some("reinterpret_cast".into()),
        OpKind::MemRefAddress => Some("intptr".into()),
        OpKind::MemRefSubview => Some("subview".into()),
        OpKind::MemRefExpand => Some("expand_shape".into()),
        OpKind::MemRefCollapse => Some("collapse_shape".into()),
        OpKind::MemRefReshape => Some("reshape".into()),
        OpKind::MemRefTranspose => Some("transpose".into()),
        OpKind::MemRefView => Some("view".into()),
        OpKind::MemRefAssumeAlignment => Some("assume_align".into()),
        OpKind::MemRefDim => Some("dim".into()),
        _ if op.def().shape == Shape::GridQuery => {
            Some(format_smolstr!("{}_{}", op.name().strip_prefix("gpu.")?, op.word(keys::DIMENSION)?))
        }
        _ => None,
    }
}

/// The words that an op with several results would like for them, each with the number of results that share it.
fn result_words(op: Op<'_>, release: Release) -> Option<Vec<(&'static str, usize)>> {
    let pair = match op.def().shape {
        Shape::GpuAlloc if op.token().is_some() => ["memref", "asyncToken"],
        Shape::WithCarry if op.kind() == OpKind::ArithSubBorrow => ["diff", "borrow"],
        Shape::WithCarry => ["sum", "overflow"],
        Shape::WideProduct => ["low", "high"],
        Shape::SineAndCosine => ["sin", "cos"],
        Shape::VecScan if release.number() >= 24 => ["result", "accumulated_value"],
        Shape::VecScan => ["dest", "accumulated_value"],
        Shape::VecDeinterleave if release.number() >= 24 => ["resultEven", "resultOdd"],
        Shape::VecDeinterleave => ["res1", "res2"],
        Shape::Rotate => ["rotateResult", "valid"],
        Shape::Shuffle => ["shuffleResult", "valid"],
        Shape::MemRefMetadata => {
            let rank = op.results().len().saturating_sub(1) / 2;
            let groups = [("base_buffer", 1), ("offset", 1), ("sizes", rank), ("strides", rank)];
            return Some(groups.into_iter().filter(|&(_, count)| count > 0).collect());
        }
        _ => return None,
    };
    Some(pair.map(|word| (word, 1)).into())
}

fn constant_word(value: &Attr, ty: &Type) -> SmolStr {
    match (value, ty, ty.as_vector()) {
        (Attr::Int(value, _), _, _) if ty.width() == Some(1) => format_smolstr!("{}", *value != 0),
        (Attr::Int(value, _), Type::Int(_), _) => format_smolstr!("cst{}_{ty}", Scalar(*value as u64, ty)),
        (_, Type::Int(_) | Type::Float(_), _) => format_smolstr!("cst_{ty}"),
        (_, _, Some((length, element @ (Type::Int(_) | Type::Float(_))))) => {
            format_smolstr!("cst_vec_{length}x{element}")
        }
        _ => "cst".into(),
    }
}

fn sanitized(name: &str) -> String {
    let mut word = String::from(if name.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" });
    for byte in name.bytes() {
        match byte {
            b' ' => word.push('_'),
            _ if byte.is_ascii_alphanumeric() || b"$._-".contains(&byte) => word.push(byte.into()),
            // MLIR would let these digits start the name, which then cannot be read back.
            _ => _ = write!(word, "{}{byte:X}", if word.is_empty() && byte < 0xA0 { "_" } else { "" }),
        }
    }
    word
}
