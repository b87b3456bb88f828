//! Affine maps, integer sets and strided layouts.

use rustc_hash::FxHashMap;
use spirl_syntax::{MAX_DEPTH, SyntaxKind, TextRange};

use super::codes::{DUPLICATE_NAME, INVALID_ATTRIBUTE, LIMIT, UNDEFINED_NAME};
use super::cursor::{Cursor, Read, Term};
use super::literals::fail;
use super::numbers::natural;
use crate::affine::{AffineExpr, AffineMap, Constraint, IntegerSet, Operator};
use crate::attrs::StridedLayout;
use crate::types::Interned;
use crate::{Attr, Diagnostic};

/// Reads what follows the `<` of `affine_map<...>`.
pub(super) fn affine_map(c: &mut Cursor<'_>) -> Read<Attr> {
    let c = &mut c.flattened();
    let map = bare_affine_map(c)?;
    c.expect_text(">")?;
    Ok(map)
}

/// Reads `(i, j) -> (j, i)`.
pub(super) fn bare_affine_map(c: &mut Cursor<'_>) -> Read<Attr> {
    let mut scope = Scope::read(c)?;
    c.expect_text("->")?;
    let results = parenthesized(c, |c| scope.sum(c, 0))?;
    Ok(Attr::AffineMap(Interned::new(AffineMap { dimensions: scope.dimensions, symbols: scope.symbols, results })))
}

/// Reads what follows the `<` of `affine_set<...>`.
pub(super) fn integer_set(c: &mut Cursor<'_>) -> Read<Attr> {
    let c = &mut c.flattened();
    let mut scope = Scope::read(c)?;
    c.expect_text(":")?;
    let mut constraints = parenthesized(c, |c| scope.constraint(c))?;
    c.expect_text(">")?;
    if constraints.is_empty() {
        constraints.push(Constraint { expr: AffineExpr::Constant(0), is_equality: true });
    }
    let set = IntegerSet { dimensions: scope.dimensions, symbols: scope.symbols, constraints };
    Ok(Attr::IntegerSet(Interned::new(set)))
}

/// Reads what follows the `<` of `strided<[8, 1], offset: ?>`.
pub(super) fn strided(c: &mut Cursor<'_>) -> Read<Attr> {
    let mut layout = StridedLayout { strides: Vec::new(), offset: Some(0) };
    c.expect_text("[")?;
    c.list("]", |c| stride(c).map(|stride| layout.strides.push(stride)))?;
    if c.eat(SyntaxKind::Comma) {
        c.expect_text("offset")?;
        c.expect_text(":")?;
        layout.offset = stride(c)?;
    }
    c.expect_text(">")?;
    Ok(Attr::Strided(Interned::new(layout)))
}

fn stride(c: &mut Cursor<'_>) -> Read<Option<i64>> {
    if c.eat(SyntaxKind::Question) {
        return Ok(None);
    }
    let sign = if c.eat(SyntaxKind::Minus) { -1 } else { 1 };
    Ok(Some(sign * natural::<i64>(c, "a 64-bit integer or `?`")?))
}

fn parenthesized<'t, T>(c: &mut Cursor<'t>, mut item: impl FnMut(&mut Cursor<'t>) -> Read<T>) -> Read<Vec<T>> {
    let mut items = Vec::new();
    c.expect_text("(")?;
    c.list(")", |c| item(c).map(|each| items.push(each)))?;
    Ok(items)
}

/// The dimensions and the symbols that a map or a set declares.
#[derive(Default)]
struct Scope<'t> {
    names: FxHashMap<&'t str, (AffineExpr, TextRange)>,
    dimensions: u32,
    symbols: u32,
}

impl<'t> Scope<'t> {
    /// `(i, j)[n]`
    fn read(c: &mut Cursor<'t>) -> Read<Scope<'t>> {
        let mut scope = Scope::default();
        c.expect_text("(")?;
        c.list(")", |c| {
            scope.dimensions += 1;
            scope.declare(c, AffineExpr::Dimension(scope.dimensions - 1))
        })?;
        if c.eat(SyntaxKind::LBracket) {
            c.list("]", |c| {
                scope.symbols += 1;
                scope.declare(c, AffineExpr::Symbol(scope.symbols - 1))
            })?;
        }
        Ok(scope)
    }

    fn declare(&mut self, c: &mut Cursor<'t>, meaning: AffineExpr) -> Read<()> {
        if !is_name(c.peek()) {
            return Err(c.expected("a name"));
        }
        let name = c.bump();
        let Some((_, first)) = self.names.insert(name.text, (meaning, name.range)) else { return Ok(()) };
        let error = Diagnostic::error(DUPLICATE_NAME, name.range, format!("`{}` is already defined", name.text));
        Err(Box::new(error.with_related(first, "first defined here")))
    }

    fn constraint(&mut self, c: &mut Cursor<'t>) -> Read<Constraint> {
        let lhs = self.sum(c, 0)?;
        let relation = c.peek().text;
        if !matches!(relation, ">" | "<" | "=") || c.nth(1).text != "=" {
            return Err(c.expected("'>=', '<=' or '=='"));
        }
        c.bump();
        c.bump();
        let rhs = self.sum(c, 0)?;
        let expr = if relation == "<" { rhs.minus(&lhs) } else { lhs.minus(&rhs) };
        Ok(Constraint { expr, is_equality: relation == "=" })
    }
}

impl<'t> Names<'t> for Scope<'t> {
    fn name(&mut self, c: &mut Cursor<'t>) -> Read<Option<AffineExpr>> {
        let term = c.peek();
        if !is_name(term) {
            return Ok(None);
        }
        match self.names.get(c.bump().text) {
            Some((meaning, _)) => Ok(Some(meaning.clone())),
            None => fail(UNDEFINED_NAME, term.range, format!("no dimension or symbol is named `{}`", term.text)),
        }
    }
}

/// Reads expressions, given a way to name their dimensions and symbols.
pub(super) trait Names<'t> {
    /// Reads a dimension or a symbol, if one is next.
    fn name(&mut self, c: &mut Cursor<'t>) -> Read<Option<AffineExpr>>;

    /// `depth` counts the parentheses and signs around it.
    fn sum(&mut self, c: &mut Cursor<'t>, depth: u32) -> Read<AffineExpr> {
        let mut sum = self.product(c, depth)?;
        while matches!(c.peek().text, "+" | "-") {
            let sign = c.bump();
            let term = self.product(c, depth)?;
            sum = if sign.text == "+" { sum.apply(Operator::Add, &term) } else { sum.minus(&term) };
            check_depth(sum.depth(), sign.range)?;
        }
        Ok(sum)
    }

    fn product(&mut self, c: &mut Cursor<'t>, depth: u32) -> Read<AffineExpr> {
        const OPERATORS: [Operator; 4] = [Operator::Mul, Operator::FloorDiv, Operator::CeilDiv, Operator::Mod];

        let mut product = self.operand(c, depth)?;
        while let Some(operator) = OPERATORS.into_iter().find(|operator| operator.spelling() == c.peek().text) {
            let range = c.bump().range;
            let rhs = self.operand(c, depth)?;
            if rhs.has_dimensions() && (operator != Operator::Mul || product.has_dimensions()) {
                let side = if operator == Operator::Mul { "one side" } else { "the right side" };
                let message = format!("this is not affine: {side} of `{}` must hold no dimension", operator.spelling());
                return fail(INVALID_ATTRIBUTE, range, message);
            }
            product = product.apply(operator, &rhs);
            check_depth(product.depth(), range)?;
        }
        Ok(product)
    }

    fn operand(&mut self, c: &mut Cursor<'t>, depth: u32) -> Read<AffineExpr> {
        let term = c.peek();
        check_depth(depth, term.range)?;
        if c.eat(SyntaxKind::Minus) {
            return Ok(self.operand(c, depth + 1)?.negated());
        }
        if c.eat(SyntaxKind::LParen) {
            let inner = self.sum(c, depth + 1)?;
            return c.expect_text(")").map(|()| inner);
        }
        match self.name(c)? {
            Some(named) => Ok(named),
            None => natural(c, "an affine expression").map(AffineExpr::Constant),
        }
    }
}

fn is_name(term: Term<'_>) -> bool {
    matches!(term.kind, SyntaxKind::Ident | SyntaxKind::OpName) && !term.text.starts_with('"')
}

fn check_depth(depth: u32, at: TextRange) -> Read<()> {
    if depth > MAX_DEPTH {
        return fail(LIMIT, at, format!("this is nested more than {MAX_DEPTH} levels deep"));
    }
    Ok(())
}
