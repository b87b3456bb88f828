//! The clauses of the `affine` dialect, and the generic forms that it once had.

use rustc_hash::FxHashMap;
use spirl_syntax::{SyntaxKind, TextRange};

use super::{number, numbers};
use crate::affine::{AffineExpr, AffineMap};
use crate::attrs::Elements;
use crate::ops::DYNAMIC;
use crate::ops::segments::segment_sizes;
use crate::read::affine::Names;
use crate::read::codes::{INVALID_ATTRIBUTE, SYNTAX};
use crate::read::cursor::{Cursor, Read};
use crate::read::custom::check_type_count;
use crate::read::literals::fail;
use crate::read::reader::{Draft, DraftArgument, Reader, Use, value_name};
use crate::release::atomic_kinds;
use crate::release::attributes::{OLD_SEGMENTS, SEGMENTS};
use crate::release::spellings::{Spelling, since};
use crate::types::{Extent, Interned, ShapedType};
use crate::{Attr, OpKind, Place, Type, keys};

const INDEX_VECTORS: Spelling = since(23, "a vector of indices in this op");

impl<'a> Reader<'a> {
    pub(super) fn application(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let key = if draft.kind == OpKind::AffineIf { keys::CONDITION } else { keys::MAP };
        self.applied(c, key, draft)
    }

    /// Reads `#map(%i)[%n]`, of which the map or the set becomes the attribute `key`.
    fn applied(&mut self, c: &mut Cursor<'a>, key: &'static str, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        let attr = self.literals.attr(c)?;
        let range = c.since(start);
        let wanted = match (&attr, key) {
            (Attr::IntegerSet(set), keys::CONDITION) => Some((set.dimensions, set.symbols)),
            _ if self.literals.met_broken_alias => None,
            (_, keys::CONDITION) => return fail(INVALID_ATTRIBUTE, range, "expected an `affine_set<...>`"),
            (Attr::AffineMap(map), _) => Some((map.dimensions, map.symbols)),
            _ => return fail(INVALID_ATTRIBUTE, range, "expected an `affine_map<...>`"),
        };
        self.mark(Place::attr(key), range);
        draft.attrs.set(key, attr);
        let start = c.peek().range.start();
        c.expect_text("(")?;
        let dimensions = self.index_operands(c, ")", draft)?;
        let symbols = if c.eat(SyntaxKind::LBracket) { self.index_operands(c, "]", draft)? } else { 0 };
        let Some(wanted) = wanted else { return Ok(()) };
        // For these two, MLIR does not mind which brackets an operand stands in.
        let is_lenient = matches!(draft.kind, OpKind::AffineMin | OpKind::AffineMax);
        if wanted == (dimensions, symbols) || is_lenient && wanted.0 + wanted.1 == dimensions + symbols {
            return Ok(());
        }
        let message = format!(
            "this needs {} in `(...)` and {} in `[...]`, not {dimensions} and {symbols}",
            if wanted.0 == 1 { "1 dimension".to_owned() } else { format!("{} dimensions", wanted.0) },
            if wanted.1 == 1 { "1 symbol".to_owned() } else { format!("{} symbols", wanted.1) },
        );
        fail(SYNTAX, c.since(start), message)
    }

    pub(super) fn subscripts(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        let mut inputs = Mentions::default();
        let mut exprs = Vec::new();
        c.expect_text("[")?;
        c.list("]", |c| inputs.sum(c, 0).map(|expr| exprs.push(expr)))?;
        self.mark(Place::attr(keys::MAP), c.since(start));
        let map = self.take_inputs(inputs, exprs, draft);
        draft.attrs.set(keys::MAP, map);
        Ok(())
    }

    /// Makes the values in some expressions the op's next operands, and gives the map of those.
    fn take_inputs(&mut self, inputs: Mentions<'a>, results: Vec<AffineExpr>, draft: &mut Draft<'a>) -> Attr {
        let (dimensions, symbols) = (inputs.dimensions.len() as u32, inputs.symbols.len() as u32);
        let first = draft.operands.len() as u32;
        for (input, range) in inputs.places {
            let position = match input {
                MapInput::Dimension(position) => position,
                MapInput::Symbol(position) => dimensions + position,
            };
            self.mark(Place::Operand(first + position), range);
        }
        draft.operands.extend(inputs.dimensions.into_iter().chain(inputs.symbols));
        map(dimensions, symbols, results)
    }

    pub(super) fn affine_range(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let name = value_name(c)?;
        draft.arguments.push(DraftArgument { name, ty: Type::Index, location: self.literals.location(c)? });
        c.expect_text("=")?;
        self.bound(c, "max", keys::LOWER_BOUND_MAP, draft)?;
        let lower = draft.operands.len();
        c.expect_text("to")?;
        self.bound(c, "min", keys::UPPER_BOUND_MAP, draft)?;
        let bounds = draft.operands.len();
        let mut step = 1;
        if c.eat_text("step") {
            let start = c.peek().range.start();
            step = number(c)?;
            self.mark(Place::attr(keys::STEP), c.since(start));
        }
        draft.attrs.set(keys::STEP, Attr::Int(step, Type::Index));
        if c.eat_text("iter_args") {
            self.carried(c, draft)?;
            let start = c.peek().range.start();
            c.expect_text("->")?;
            self.result_types(c, draft)?;
            check_type_count(draft, bounds, draft.results.len(), c.since(start))?;
        }
        for (n, ty) in draft.results.iter().enumerate() {
            (draft.operands[bounds + n].ty, draft.arguments[1 + n].ty) = (ty.clone(), ty.clone());
        }
        let segments = [lower, bounds - lower, draft.results.len()];
        draft.rare().segments = segments.map(|length| length as u32).into();
        Ok(())
    }

    /// Reads a number, a value or a map with its operands. A map with several results needs `keyword` before it.
    fn bound(&mut self, c: &mut Cursor<'a>, keyword: &str, key: &'static str, draft: &mut Draft<'a>) -> Read<()> {
        let has_keyword = c.eat_text(keyword);
        let first = c.peek();
        let short = match first.kind {
            SyntaxKind::Value => self.index_operand(c, draft).map(|()| map(0, 1, vec![AffineExpr::Symbol(0)]))?,
            SyntaxKind::Int | SyntaxKind::Minus => map(0, 0, vec![AffineExpr::Constant(number(c)?)]),
            SyntaxKind::Hash | SyntaxKind::Angled => {
                self.applied(c, key, draft)?;
                if !has_keyword && matches!(draft.attrs.get(key), Some(Attr::AffineMap(map)) if map.results.len() > 1) {
                    return fail(
                        SYNTAX,
                        first.range,
                        format!("a bound with several results needs `{keyword}` before it"),
                    );
                }
                return Ok(());
            }
            _ => return Err(c.expected("a number, a value or an affine map")),
        };
        self.mark(Place::attr(key), c.since(first.range.start()));
        draft.attrs.set(key, short);
        Ok(())
    }

    pub(super) fn affine_ranges(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        self.counters(c, draft)?;
        c.expect_text("=")?;
        self.bounds(c, "max", [keys::LOWER_BOUNDS_MAP, keys::LOWER_BOUNDS_GROUPS], draft)?;
        c.expect_text("to")?;
        self.bounds(c, "min", [keys::UPPER_BOUNDS_MAP, keys::UPPER_BOUNDS_GROUPS], draft)?;
        let mut steps = vec![Attr::Int(1, Type::I64); draft.arguments.len()];
        if c.eat_text("step") {
            let start = c.peek().range.start();
            steps.clear();
            c.expect_text("(")?;
            c.list(")", |c| {
                let start = c.peek().range.start();
                let Some(step) = Mentions::default().sum(c, 0)?.as_constant() else {
                    return fail(SYNTAX, c.since(start), "a step must be a number");
                };
                steps.push(Attr::Int(step, Type::I64));
                Ok(())
            })?;
            self.mark(Place::attr(keys::STEPS), c.since(start));
        }
        draft.attrs.set(keys::STEPS, Attr::array(steps));
        let mut kinds = Vec::new();
        if c.eat_text("reduce") {
            let start = c.peek().range.start();
            c.expect_text("(")?;
            c.list(")", |c| {
                if !c.at(SyntaxKind::String) {
                    return Err(c.expected("a kind in quotes, such as `\"addf\"`"));
                }
                self.atomic_kind(c).map(|kind| kinds.push(kind))
            })?;
            self.mark(Place::attr(keys::REDUCTIONS), c.since(start));
        }
        draft.attrs.set(keys::REDUCTIONS, Attr::array(kinds));
        Ok(())
    }

    /// Reads `(0, max(%i, 1))` as one map, and the number of its results for each counter.
    fn bounds(
        &mut self,
        c: &mut Cursor<'a>,
        keyword: &str,
        [map_key, groups_key]: [&'static str; 2],
        draft: &mut Draft<'a>,
    ) -> Read<()> {
        let start = c.peek().range.start();
        let mut inputs = Mentions::default();
        let (mut exprs, mut bits) = (Vec::new(), Vec::new());
        c.expect_text("(")?;
        c.list(")", |c| {
            let before = exprs.len();
            let mut expr = |c: &mut Cursor<'a>| inputs.sum(c, 0).map(|expr| exprs.push(expr));
            if c.eat_text(keyword) {
                c.expect_text("(")?;
                c.list(")", expr)?;
            } else {
                expr(c)?;
            }
            bits.push((exprs.len() - before) as u64);
            Ok(())
        })?;
        self.mark(Place::attr(map_key), c.since(start));
        let map = self.take_inputs(inputs, exprs, draft);
        draft.attrs.set(map_key, map);
        let shaped = ShapedType { shape: Some(vec![Extent::Fixed(bits.len() as u64)]), element: Type::I32 };
        if bits.windows(2).all(|pair| pair[0] == pair[1]) {
            bits.truncate(1);
        }
        let groups = Elements { ty: Type::Tensor(Interned::new(shaped)), bits };
        draft.attrs.set(groups_key, Attr::Dense(Interned::new(groups)));
        Ok(())
    }

    pub(super) fn radices(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let (_, operands) = self.index_list(c, keys::STATIC_BASIS, draft)?;
        if draft.kind == OpKind::AffineLinearize {
            draft.rare().segments[1] = operands;
        }
        Ok(())
    }

    pub(super) fn index_types(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        while draft.results.is_empty() || draft.kind == OpKind::AffineDelinearize && c.eat(SyntaxKind::Comma) {
            let ty = self.marked_type(c, Place::ResultType(draft.results.len() as u32))?;
            draft.results.push(ty);
        }
        if let Type::Vector(_) = draft.results[0] {
            self.literals.notes.require(INDEX_VECTORS, c.since(start));
        }
        for operand in draft.operands.iter_mut().filter(|operand| operand.ty.is_unknown()) {
            operand.ty = draft.results[0].clone();
        }
        Ok(())
    }

    /// Gives an op in generic form the attributes that it has today.
    pub(in crate::read) fn update_affine(&mut self, draft: &mut Draft<'a>) {
        let attrs = &mut draft.attrs;
        match draft.kind {
            OpKind::AffineFor if attrs.get(SEGMENTS).or(attrs.get(OLD_SEGMENTS)).is_none() => {
                let [lower, upper] = [keys::LOWER_BOUND_MAP, keys::UPPER_BOUND_MAP].map(|key| match attrs.get(key) {
                    Some(Attr::AffineMap(map)) => map.dimensions + map.symbols,
                    _ => 0,
                });
                let initial = (draft.operands.len() as u32).saturating_sub(lower + upper);
                attrs.set(SEGMENTS, segment_sizes(&[lower, upper, initial]));
            }
            OpKind::AffineDelinearize if attrs.get(keys::STATIC_BASIS).is_none() => {
                attrs.set(keys::STATIC_BASIS, numbers(vec![DYNAMIC; draft.operands.len().saturating_sub(1)]));
            }
            OpKind::AffineLinearize => match attrs.get(keys::DISJOINT).and_then(Attr::as_int) {
                Some(0) => drop(attrs.remove(keys::DISJOINT)),
                Some(_) => drop(attrs.set(keys::DISJOINT, Attr::Unit)),
                None => {}
            },
            OpKind::AffineParallel => {
                let kinds = attrs.get(keys::REDUCTIONS).and_then(Attr::as_array);
                let Some(kinds) = kinds.filter(|kinds| !kinds.is_empty()) else { return };
                self.literals.notes.tally.depend_on_release();
                let release = self.literals.notes.read_as.release.unwrap_or_default();
                let kinds = atomic_kinds::renumbered(kinds, |number| atomic_kinds::read(number, release));
                attrs.set(keys::REDUCTIONS, kinds);
            }
            _ => {}
        }
    }
}

fn map(dimensions: u32, symbols: u32, results: Vec<AffineExpr>) -> Attr {
    Attr::AffineMap(Interned::new(AffineMap { dimensions, symbols, results }))
}

#[derive(Clone, Copy)]
enum MapInput {
    Dimension(u32),
    Symbol(u32),
}

/// The values that expressions mention, as `%i` or `symbol(%n)`. The first mention says which of the two a value is.
#[derive(Default)]
struct Mentions<'a> {
    dimensions: Vec<Use<'a>>,
    symbols: Vec<Use<'a>>,
    by_name: FxHashMap<&'a str, MapInput>,
    places: Vec<(MapInput, TextRange)>,
}

impl<'a> Names<'a> for Mentions<'a> {
    fn name(&mut self, c: &mut Cursor<'a>) -> Read<Option<AffineExpr>> {
        let is_symbol = c.eat_text("symbol");
        if is_symbol {
            c.expect_text("(")?;
        } else if !c.at(SyntaxKind::Value) {
            return Ok(None);
        }
        let value = Use { ty: Type::Index, ..Use::read(c)? };
        if is_symbol {
            c.expect_text(")")?;
        }
        let range = value.range;
        let input = *self.by_name.entry(value.text).or_insert_with(|| {
            let list = if is_symbol { &mut self.symbols } else { &mut self.dimensions };
            let position = list.len() as u32;
            list.push(value);
            if is_symbol { MapInput::Symbol(position) } else { MapInput::Dimension(position) }
        });
        self.places.push((input, range));
        Ok(Some(match input {
            MapInput::Dimension(position) => AffineExpr::Dimension(position),
            MapInput::Symbol(position) => AffineExpr::Symbol(position),
        }))
    }
}
