//! Builtin types, and the way into every other type.

use spirl_syntax::{SyntaxKind, TextRange};

use super::aliases::Meaning;
use super::codes::INVALID_TYPE;
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, builtin_brackets, fail, head_range, in_short_form, is_alias, spirv_mnemonic, within};
use super::numbers::natural;
use crate::attrs::OpaqueKind;
use crate::release::spellings::{SEVERAL_LAYOUTS, SIGNED_INTEGER, UNSIGNED_FLOAT8, VECTOR_OF_POINTERS};
use crate::types::{Extent, FloatType, IntType, Interned, MemRefType, ShapedType, Signedness};
use crate::{Attr, Type, closest};

const MAX_INT_WIDTH: u32 = (1 << 24) - 1;

const BRACKETED: &[&str] = &["vector", "tensor", "memref", "complex", "tuple"];

impl Literals<'_> {
    #[inline]
    pub(crate) fn ty(&mut self, c: &mut Cursor<'_>) -> Read<Type> {
        let term = c.peek();
        let known = match term.node {
            // What a struct's name means depends on the structs around it.
            Some(node) => (self.cache.get(node))
                .filter(|&(_, releases)| self.open_structs.is_empty() && self.notes.recall(releases))
                .map(|(ty, _)| ty.clone()),
            None => common_type(term.text),
        };
        let Some(ty) = known else { return self.uncached_type(c) };
        c.bump();
        Ok(ty)
    }

    fn uncached_type(&mut self, c: &mut Cursor<'_>) -> Read<Type> {
        let term = c.peek();
        let head = term.head();
        if term.kind == SyntaxKind::LParen {
            return self.nested(term.range, |this| this.function_type(c));
        }
        if term.kind == SyntaxKind::Bang && is_alias(term) {
            let meaning = self.resolve(c.bump(), false)?;
            return Ok(if let Meaning::Type(ty) = meaning { ty.clone() } else { Type::Unknown });
        }
        if term.kind == SyntaxKind::TooDeep || !head.starts_with('!') && !BRACKETED.contains(&head) {
            if head.starts_with(['s', 'u']) {
                self.notes.require(SIGNED_INTEGER, term.range);
            }
            if head == FloatType::F8E5M3FNU.name() {
                self.notes.require(UNSIGNED_FLOAT8, term.range);
            }
            return keyword_type(c);
        }
        let brackets = builtin_brackets(c);
        let uses = self.alias_uses;
        let named_structs = self.named_structs.len();
        let own_spellings = self.notes.own_spellings;
        let read = |this: &mut Self| match spirv_mnemonic(head) {
            Some("") => in_short_form(term, |c| this.ty(c)),
            Some(mnemonic) => this.spirv_type(mnemonic, term),
            None if let Some(name) = head.strip_prefix('!').and_then(|it| it.strip_prefix(crate::OWN_PREFIX)) => {
                this.derived_type(name, term)
            }
            None if head == "!gpu.mma_matrix" => this.mma_matrix(&mut within(term)?),
            None if head.starts_with('!') => Ok(Type::Opaque(Interned::new(this.foreign_text(term)?))),
            None => this.builtin_type(head, &mut within(brackets)?),
        };
        let (ty, releases) = self.with_releases(|this| this.unless_broken(term.range, read));
        let ty = ty?.unwrap_or(Type::Unknown);
        // Every body must record its named structs and own spellings, so they are read each time.
        let node = term
            .node
            .filter(|_| named_structs == self.named_structs.len() && own_spellings == self.notes.own_spellings);
        if let Some(node) = node.filter(|_| uses == self.alias_uses && self.open_structs.is_empty()) {
            self.cache.insert(node, ty.clone(), releases);
        }
        Ok(ty)
    }

    /// A type, with the range of its text.
    pub(super) fn ranged_type(&mut self, c: &mut Cursor<'_>) -> Read<(Type, TextRange)> {
        let start = c.peek().range.start();
        Ok((self.ty(c)?, c.since(start)))
    }

    fn function_type(&mut self, c: &mut Cursor<'_>) -> Read<Type> {
        c.bump();
        let inputs = self.types_until(c, ")")?;
        c.expect_text("->")?;
        let results = if c.eat(SyntaxKind::LParen) { self.types_until(c, ")")? } else { vec![self.ty(c)?] };
        Ok(Type::function(inputs, results))
    }

    fn types_until(&mut self, c: &mut Cursor<'_>, closer: &str) -> Read<Vec<Type>> {
        let mut types = Vec::new();
        c.list(closer, |c| self.ty(c).map(|ty| types.push(ty)))?;
        Ok(types)
    }

    fn builtin_type(&mut self, name: &str, c: &mut Cursor<'_>) -> Read<Type> {
        if name == "tuple" {
            return Ok(Type::Tuple(Interned::new(self.types_until(c, ">")?)));
        }
        let start = c.peek().range.start();
        let shape = if name == "complex" { Some(Vec::new()) } else { shape(c)? };
        let is_allowed = |extent: &Extent| match extent {
            Extent::Fixed(n) => name != "vector" || *n > 0,
            Extent::Dynamic => name != "vector",
            Extent::Scalable(n) => name == "vector" && *n > 0,
        };
        if !shape.as_ref().map_or(name != "vector", |shape| shape.iter().all(is_allowed)) {
            let rule = if name == "vector" { "are positive numbers" } else { "cannot be scalable" };
            return fail(INVALID_TYPE, c.since(start), format!("the dimensions of a {name} {rule}"));
        }
        let (element, range) = self.ranged_type(c)?;
        if !may_hold(name, &element) {
            return fail(INVALID_TYPE, range, format!("`{element}` cannot be the element of `{name}`"));
        }
        if name == "vector" && element.as_pointer().is_some() {
            self.notes.require(VECTOR_OF_POINTERS, range);
        }
        let shaped = ShapedType { shape, element };
        let ty = match name {
            "complex" => Type::Complex(Interned::new(shaped.element)),
            "vector" => Type::Vector(Interned::new(shaped)),
            "memref" => self.memref(shaped, c)?,
            _ if shaped.shape.is_some() && c.eat(SyntaxKind::Comma) => {
                Type::EncodedTensor(Interned::new((shaped, self.attr(c)?)))
            }
            _ => Type::Tensor(Interned::new(shaped)),
        };
        c.expect_text(">")?;
        Ok(ty)
    }

    fn memref(&mut self, shaped: ShapedType, c: &mut Cursor<'_>) -> Read<Type> {
        let (mut layout, mut memory_space) = (None, None);
        while memory_space.is_none() && c.eat(SyntaxKind::Comma) {
            let start = c.peek().range.start();
            let attr = self.attr(c)?;
            let is_dialects_layout = attr.opaque_kind() == Some(OpaqueKind::Dialect) && c.at(SyntaxKind::Comma);
            if matches!(attr, Attr::Strided(_) | Attr::AffineMap(_)) || is_dialects_layout {
                check_rank(&attr, &shaped, c.since(start))?;
                if layout.replace(attr).is_some() {
                    self.notes.require(SEVERAL_LAYOUTS, c.since(start));
                }
            } else if is_memory_space(&attr) {
                memory_space = Some(attr);
            } else {
                let message = "a memory space is an integer, a string, a dictionary or a dialect's attribute";
                return fail(INVALID_TYPE, c.since(start), message);
            }
        }
        let layout = layout.filter(|layout| !matches!(layout, Attr::AffineMap(map) if map.is_identity()));
        let memory_space = memory_space.filter(|space| space.as_int() != Some(0));
        Ok(Type::MemRef(Interned::new(MemRefType { shaped, layout, memory_space })))
    }
}

fn check_rank(layout: &Attr, shaped: &ShapedType, range: TextRange) -> Read<()> {
    let Some(shape) = &shaped.shape else { return fail(INVALID_TYPE, range, "a memref of unknown rank has no layout") };
    let rank = match layout {
        Attr::Strided(strided) => strided.strides.len(),
        Attr::AffineMap(map) => map.dimensions as usize,
        _ => shape.len(),
    };
    if rank != shape.len() {
        return fail(
            INVALID_TYPE,
            range,
            format!("this layout is for rank {rank}, but the memref has rank {}", shape.len()),
        );
    }
    Ok(())
}

#[inline]
fn common_type(text: &str) -> Option<Type> {
    Some(match text {
        "i32" => Type::I32,
        "f32" => Type::F32,
        "i1" => Type::BOOL,
        "i64" => Type::I64,
        "f64" => Type::F64,
        "f16" => Type::Float(FloatType::F16),
        "bf16" => Type::Float(FloatType::BF16),
        "index" => Type::Index,
        "none" => Type::None,
        _ => return None,
    })
}

/// Whether a type may start with this term.
pub(super) fn starts_type(term: Term<'_>) -> bool {
    let head = term.head();
    head.starts_with(['!', '('])
        || common_type(head).is_some()
        || int_parts(head).is_some()
        || BRACKETED.contains(&head)
        || FloatType::named(head).is_some()
}

fn int_parts(name: &str) -> Option<(Signedness, &str)> {
    let signs = [("i", Signedness::Signless), ("si", Signedness::Signed), ("ui", Signedness::Unsigned)];
    let (sign, width) = signs.into_iter().find_map(|(prefix, sign)| Some((sign, name.strip_prefix(prefix)?)))?;
    (!width.is_empty() && width.bytes().all(|byte| byte.is_ascii_digit())).then_some((sign, width))
}

fn keyword_type(c: &mut Cursor<'_>) -> Read<Type> {
    let term = c.peek();
    if let Some((sign, width)) = int_parts(term.text) {
        let Some(width) = width.parse().ok().filter(|&width| width <= MAX_INT_WIDTH) else {
            return fail(INVALID_TYPE, term.range, format!("an integer has at most {MAX_INT_WIDTH} bits"));
        };
        c.bump();
        return Ok(Type::Int(IntType { width, sign }));
    }
    if let Some(float) = FloatType::named(term.text) {
        c.bump();
        return Ok(Type::Float(float));
    }
    let name = term.head();
    if term.kind == SyntaxKind::TooDeep
        || !name.starts_with(|first: char| first.is_ascii_alphabetic())
        || name.len() > 100
    {
        return Err(c.expected("a type"));
    }
    let known = ["i32", "si32", "ui32", "f16", "bf16", "f32", "f64", "index"].iter().chain(BRACKETED).copied();
    let likely = match name {
        _ if name.contains('.') => Some(format!("!{name}")),
        "bool" => Some("i1".to_owned()),
        "int" | "uint" => Some("i32".to_owned()),
        "half" => Some("f16".to_owned()),
        "float" => Some("f32".to_owned()),
        "double" => Some("f64".to_owned()),
        "u8" | "u16" | "u32" | "u64" => Some(format!("ui{}", &name[1..])),
        _ => closest(name, known).map(str::to_owned),
    };
    let error = crate::Diagnostic::error(INVALID_TYPE, head_range(term), format!("`{name}` is not a type"));
    Err(Box::new(error.suggesting(head_range(term), likely)))
}

/// `4x?x[8]x`, or `None` for `*x`.
pub(super) fn shape(c: &mut Cursor<'_>) -> Read<Option<Vec<Extent>>> {
    if c.eat(SyntaxKind::Star) {
        c.expect_text("x")?;
        return Ok(None);
    }
    let mut shape = Vec::new();
    loop {
        shape.push(match c.peek().kind {
            SyntaxKind::Int => Extent::Fixed(natural::<i64>(c, "a dimension")? as u64),
            _ if c.eat(SyntaxKind::Question) => Extent::Dynamic,
            _ if c.eat(SyntaxKind::LBracket) => {
                let extent = natural::<i64>(c, "a dimension")? as u64;
                c.expect_text("]")?;
                Extent::Scalable(extent)
            }
            _ => return Ok(Some(shape)),
        });
        c.expect_text("x")?;
    }
}

pub(super) fn is_spirv(ty: &Type) -> bool {
    use Type::*;
    matches!(
        ty,
        Pointer(_)
            | Array(_)
            | Struct(_)
            | Recursion(_)
            | Matrix(_)
            | CoopMatrix(_)
            | Image(_)
            | SampledImage(_)
            | Sampler
            | NamedBarrier
            | ArmTensor(_)
            | Derived(_)
    )
}

/// Other dialects' types are given the benefit of the doubt.
fn may_hold(container: &str, element: &Type) -> bool {
    let is_nesting = matches!(container, "tensor" | "memref");
    match element {
        Type::Unknown | Type::Int(_) | Type::Float(_) => true,
        Type::Index | Type::Opaque(_) => container != "complex",
        Type::Vector(_) | Type::Complex(_) => is_nesting,
        Type::Pointer(_) if container == "vector" => true,
        Type::MemRef(_) => container == "memref",
        Type::MmaMatrix(_) => container == "tensor",
        _ => container == "tensor" && is_spirv(element),
    }
}

fn is_memory_space(attr: &Attr) -> bool {
    match attr {
        Attr::Int(..) | Attr::String(_) | Attr::Dict(_) | Attr::Enum(_) | Attr::Record(_) => true,
        Attr::Vce(_) | Attr::TargetEnv(_) | Attr::InterfaceVarAbi(_) => true,
        Attr::Choice(..) | Attr::Flags(..) => true,
        _ => matches!(attr.opaque_kind(), Some(OpaqueKind::Dialect | OpaqueKind::Integer | OpaqueKind::String)),
    }
}
