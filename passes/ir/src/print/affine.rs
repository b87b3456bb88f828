//! Affine maps and integer sets, and the `#map` and `#set` aliases that MLIR gives them.

use std::cell::RefCell;
use std::fmt::{self, Display, Formatter, Write};

use rustc_hash::FxHashMap;

use super::locations::numbered;
use super::strings::Separated;
use crate::Attr;
use crate::affine::{AffineExpr, AffineMap, Constraint, IntegerSet, Operator};

/// Each map and each set is numbered when it is first printed.
#[derive(Default)]
pub(super) struct AffineAliases {
    maps: RefCell<Numbering>,
    sets: RefCell<Numbering>,
}

#[derive(Default)]
struct Numbering {
    numbers: FxHashMap<Attr, usize>,
    definitions: String,
}

impl AffineAliases {
    /// `None` for an attribute of any other kind.
    pub(super) fn alias_of(&self, attr: &Attr) -> Option<String> {
        match attr {
            Attr::AffineMap(_) => Some(self.maps.borrow_mut().alias_of(attr, "map")),
            Attr::IntegerSet(_) => Some(self.sets.borrow_mut().alias_of(attr, "set")),
            _ => None,
        }
    }

    /// The lines that define the aliases.
    pub(super) fn definitions(self) -> String {
        self.maps.into_inner().definitions + &self.sets.into_inner().definitions
    }
}

impl Numbering {
    fn alias_of(&mut self, attr: &Attr, stem: &str) -> String {
        let next = self.numbers.len();
        let number = *self.numbers.entry(attr.clone()).or_insert(next);
        let alias = numbered(stem, number);
        if number == next {
            _ = writeln!(self.definitions, "{alias} = {attr}");
        }
        alias
    }
}

impl AffineMap {
    /// `(d0, d1) -> (d1, d0)`
    pub(super) fn bare(&self) -> impl Display {
        fmt::from_fn(|f| write!(f, "{} -> ({})", inputs(self.dimensions, self.symbols), Separated(&self.results)))
    }
}

impl Display for AffineMap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "affine_map<{}>", self.bare())
    }
}

impl Display for IntegerSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "affine_set<{} : ({})>", inputs(self.dimensions, self.symbols), Separated(&self.constraints))
    }
}

impl Display for Constraint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} 0", self.expr, if self.is_equality { "==" } else { ">=" })
    }
}

/// `(d0, d1)[s0]`
fn inputs(dimensions: u32, symbols: u32) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "({})", Separated((0..dimensions).map(AffineExpr::Dimension)))?;
        if symbols > 0 {
            write!(f, "[{}]", Separated((0..symbols).map(AffineExpr::Symbol)))?;
        }
        Ok(())
    })
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        with_names(self, &|f, is_symbol, position| write!(f, "{}{position}", if is_symbol { 's' } else { 'd' })).fmt(f)
    }
}

/// Writes a symbol, or else a dimension, by its position.
type Namer<'a> = &'a dyn Fn(&mut Formatter<'_>, bool, usize) -> fmt::Result;

pub(super) fn with_names<'a>(expr: &'a AffineExpr, name: Namer<'a>) -> impl Display + 'a {
    fmt::from_fn(move |f| write_expr(f, expr, name))
}

fn write_expr(f: &mut Formatter<'_>, expr: &AffineExpr, name: Namer<'_>) -> fmt::Result {
    match expr {
        AffineExpr::Dimension(position) => name(f, false, *position as usize),
        AffineExpr::Symbol(position) => name(f, true, *position as usize),
        AffineExpr::Constant(value) => value.fmt(f),
        AffineExpr::Binary(binary) => match (&binary.lhs, binary.operator, &binary.rhs) {
            (lhs, Operator::Add, rhs) => write!(f, "{} {}", with_names(lhs, name), addend(rhs, name)),
            (lhs, Operator::Mul, AffineExpr::Constant(-1)) => write!(f, "-{}", operand(lhs, name)),
            (lhs, operator, rhs) => write!(f, "{} {} {}", operand(lhs, name), operator.spelling(), operand(rhs, name)),
        },
    }
}

/// The right side of a sum, with its sign.
fn addend<'a>(expr: &'a AffineExpr, name: Namer<'a>) -> impl Display + 'a {
    fmt::from_fn(move |f| match (expr, expr.with_constant(Operator::Mul)) {
        (AffineExpr::Constant(value @ ..0), _) => write!(f, "- {}", value.unsigned_abs()),
        (_, Some((term, -1))) if term.operands_of(Operator::Add).is_some() => write!(f, "- {}", operand(term, name)),
        (_, Some((term, -1))) => write!(f, "- {}", with_names(term, name)),
        (_, Some((term, factor @ ..0))) => write!(f, "- {} * {}", operand(term, name), factor.unsigned_abs()),
        _ => write!(f, "+ {}", with_names(expr, name)),
    })
}

/// In parentheses if it has an operator.
fn operand<'a>(expr: &'a AffineExpr, name: Namer<'a>) -> impl Display + 'a {
    let shown = with_names(expr, name);
    fmt::from_fn(move |f| if let AffineExpr::Binary(_) = expr { write!(f, "({shown})") } else { shown.fmt(f) })
}
