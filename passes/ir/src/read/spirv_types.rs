//! The `!spirv` types, and the rules for what each may hold.

use smol_str::SmolStr;
use spirl_syntax::{SyntaxKind, TextRange};

use super::codes::{INVALID_TYPE, LIMIT};
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, fail, head_range, within};
use super::numbers::word;
use super::types::{is_spirv, shape, starts_type};
use crate::enums::{Dim, Enum};
use crate::release::spellings::{BF16_ELEMENT, FOREIGN_ELEMENT, FOREIGN_MEMBER, STRUCT_DECORATION, STRUCT_NAME};
use crate::types::{
    CoopMatrixType, Decorated, Extent, FloatType, ImageType, Interned, MatrixType, Member, Parameter, ShapedType,
    StructType,
};
use crate::{Type, closest};

const MNEMONICS: &[&str] = &[
    "array",
    "rtarray",
    "ptr",
    "struct",
    "matrix",
    "coopmatrix",
    "image",
    "sampled_image",
    "sampler",
    "named_barrier",
    "arm.tensor",
];

impl Literals<'_> {
    pub(super) fn spirv_type(&mut self, mnemonic: &str, term: Term<'_>) -> Read<Type> {
        if !MNEMONICS.contains(&mnemonic) {
            return unknown_mnemonic(INVALID_TYPE, "type", term, mnemonic, MNEMONICS.iter().copied());
        }
        self.notes.mnemonic(mnemonic, term);
        if let Some(ty) = without_parameters(mnemonic) {
            if term.node.is_some() {
                within(term)?.expect_text(">")?;
            }
            return Ok(ty);
        }
        let c = &mut within(term)?;
        let ty = match mnemonic {
            "array" => {
                let ([length], range) = counts(c, "an array's length, as in `4 x f32`")?;
                if length == 0 {
                    return fail(INVALID_TYPE, range, "an array has at least one element");
                }
                self.array(c, Some(length))?
            }
            "rtarray" => self.array(c, None)?,
            "ptr" => Type::pointer(self.element(c)?, self.next_keyword(c)?),
            "struct" => self.structure(c)?,
            "matrix" => self.matrix(c)?,
            "coopmatrix" => {
                let ([rows, columns], _) = counts(c, "the rows and the columns, as in `8x16xf32`")?;
                let (element, scope, usage) = (self.element(c)?, self.next_keyword(c)?, self.next_keyword(c)?);
                let [rows, columns] = [rows, columns].map(Parameter::Fixed);
                let (scope, usage) = (Parameter::Fixed(scope), Parameter::Fixed(usage));
                Type::CoopMatrix(Interned::new(CoopMatrixType { element, rows, columns, scope, usage }))
            }
            "image" => Type::Image(Interned::new(ImageType {
                element: self.element(c)?,
                dim: self.next_keyword(c)?,
                depth: self.next_keyword(c)?,
                arrayed: self.next_keyword(c)?,
                sampling: self.next_keyword(c)?,
                sampler_use: self.next_keyword(c)?,
                format: self.next_keyword(c)?,
                access: None,
            })),
            "sampled_image" => self.sampled_image(c)?,
            _ => self.arm_tensor(c)?,
        };
        c.expect_text(">")?;
        Ok(ty)
    }

    fn next_keyword<E: Enum>(&mut self, c: &mut Cursor<'_>) -> Read<E> {
        c.expect_text(",")?;
        self.keyword(c)
    }

    fn element(&mut self, c: &mut Cursor<'_>) -> Read<Type> {
        let (ty, range) = self.ranged_type(c)?;
        if *ty.scalar() == Type::Float(FloatType::BF16) {
            self.notes.require(BF16_ELEMENT, range);
        }
        let is_foreign_float = ty.as_float().is_some_and(|float| !float.is_in_spirv());
        if is_foreign_float || matches!(ty, Type::Vector(_)) && !is_spirv_vector(&ty) {
            self.notes.require(FOREIGN_ELEMENT, range);
        }
        let rule = match &ty {
            Type::Int(_) if !ty.is_scalar() => "SPIR-V's integers have 1, 8, 16, 32 or 64 bits",
            Type::Vector(_) => match vector_length(&ty) {
                None => "SPIR-V's vectors have one dimension",
                Some(5..) => "a vector in a SPIR-V type has at most 4 elements",
                Some(_) if ty.scalar().as_pointer().is_some() => "a vector in a SPIR-V type holds scalars",
                Some(_) => return Ok(ty),
            },
            _ if ty.is_scalar() || ty.is_unknown() || ty.as_float().is_some() || is_spirv(&ty) => return Ok(ty),
            _ => "a SPIR-V type holds only integers, floats, vectors and other SPIR-V types",
        };
        fail(INVALID_TYPE, range, format!("{rule}, so `{ty}` cannot stand here"))
    }

    fn array(&mut self, c: &mut Cursor<'_>, length: Option<u32>) -> Read<Type> {
        let element = self.element(c)?;
        let stride = match self.stride(c, length.is_some())? {
            Some((0, range)) => return fail(INVALID_TYPE, range, "a stride is greater than zero"),
            stride => stride.map(|(stride, _)| stride),
        };
        Ok(Type::array(element, length, stride))
    }

    fn matrix(&mut self, c: &mut Cursor<'_>) -> Read<Type> {
        let ([columns], range) = counts(c, "the number of columns, as in `3 x vector<3xf32>`")?;
        if !(2..=4).contains(&columns) {
            return fail(INVALID_TYPE, range, format!("a matrix has 2, 3 or 4 columns, not {columns}"));
        }
        let (column, range) = self.ranged_type(c)?;
        let is_column = matches!(vector_length(&column), Some(2..=4)) && column.scalar().as_float().is_some();
        if !is_column && !column.is_unknown() {
            return fail(INVALID_TYPE, range, format!("a column is a vector of 2, 3 or 4 floats, not `{column}`"));
        }
        Ok(Type::Matrix(Interned::new(MatrixType { column, columns })))
    }

    fn sampled_image(&mut self, c: &mut Cursor<'_>) -> Read<Type> {
        match self.ranged_type(c)? {
            (Type::Image(image), range) if matches!(image.dim, Dim::SubpassData | Dim::Buffer) => {
                fail(INVALID_TYPE, range, format!("an image whose dimension is `{}` cannot be sampled", image.dim))
            }
            (Type::Image(image), _) => Ok(Type::SampledImage(image)),
            (Type::Unknown, _) => Ok(Type::Unknown),
            (ty, range) => fail(INVALID_TYPE, range, format!("a sampled image holds a `!spirv.image`, not `{ty}`")),
        }
    }

    fn arm_tensor(&mut self, c: &mut Cursor<'_>) -> Read<Type> {
        let first = c.peek().range;
        let shape = shape(c)?;
        if let Some(extents) = &shape {
            let is_fixed = extents.iter().all(|extent| matches!(extent, Extent::Fixed(1..)));
            if extents.is_empty() {
                return fail(INVALID_TYPE, first, "this tensor needs at least one dimension, or `*`");
            }
            if !is_fixed && extents.iter().any(|&extent| extent != Extent::Dynamic) {
                let message = "this tensor's dimensions must be all positive numbers or all `?`";
                return fail(INVALID_TYPE, c.since(first.start()), message);
            }
        }
        Ok(Type::ArmTensor(Interned::new(ShapedType { shape, element: self.element(c)? })))
    }

    fn structure(&mut self, c: &mut Cursor<'_>) -> Read<Type> {
        let is_name = c.at(SyntaxKind::Ident)
            && (!starts_type(c.peek())
                || c.nth(2).kind == SyntaxKind::LParen
                || self.open_structs.iter().any(|open| open == c.peek().text));
        if !is_name {
            return self.struct_body(c, None);
        }
        let term = c.bump();
        self.notes.require(STRUCT_NAME, term.range);
        let name = SmolStr::new(term.text);
        match (c.at(SyntaxKind::Greater), self.open_structs.contains(&name)) {
            (true, true) => Ok(Type::Recursion(Interned::new(name))),
            (true, false) => {
                let message = format!("no struct around this is named `{name}`; members go in parentheses");
                fail(INVALID_TYPE, term.range, message)
            }
            (false, true) => fail(INVALID_TYPE, term.range, format!("a struct around this is already named `{name}`")),
            (false, false) => {
                c.expect_text(",")?;
                self.open_structs.push(name.clone());
                let ty = self.struct_body(c, Some(name));
                self.open_structs.pop();
                self.named_structs.extend(ty.iter().map(|ty| (ty.clone(), term.range)));
                ty
            }
        }
    }

    fn struct_body(&mut self, c: &mut Cursor<'_>, name: Option<SmolStr>) -> Read<Type> {
        let start = c.peek().range.start();
        let has_parentheses =
            name.is_some() || !c.at(SyntaxKind::Greater) && !starts_type(c.peek()) || c.at(SyntaxKind::LParen);
        if has_parentheses {
            c.expect_text("(")?;
        }
        let mut members: Vec<Member> = Vec::new();
        c.list(if has_parentheses { ")" } else { ">" }, |c| {
            let start = c.peek().range.start();
            let member = self.member(c)?;
            if members.first().is_some_and(|first| first.offset.is_some() != member.offset.is_some()) {
                return fail(
                    INVALID_TYPE,
                    c.since(start),
                    "either every member of a struct has an offset, or none has",
                );
            }
            members.push(member);
            Ok(())
        })?;
        if !has_parentheses {
            // The `>` is the caller's to take.
            c.rewind(c.rest().len() + 1);
        }
        self.notes.members(c.since(start), has_parentheses);
        let mut decorations = Vec::new();
        let start = c.nth(1).range.start();
        if !members.is_empty() && c.eat(SyntaxKind::Comma) {
            decorations = self.decorations(c)?;
            self.notes.require(STRUCT_DECORATION, c.since(start));
        }
        Ok(Type::Struct(Interned::new(match name {
            Some(_) => StructType { name, members, decorations },
            None => StructType::unnamed(members, decorations),
        })))
    }

    /// `f32 [4, NonWritable]`
    fn member(&mut self, c: &mut Cursor<'_>) -> Read<Member> {
        let (ty, range) = self.ranged_type(c)?;
        if !ty.is_unknown() && !ty.is_scalar() && !is_spirv_vector(&ty) && !is_spirv(&ty) {
            self.notes.require(FOREIGN_MEMBER, range);
        }
        let mut member = Member { ty, offset: None, decorations: Vec::new() };
        if c.eat(SyntaxKind::LBracket) && !c.eat(SyntaxKind::RBracket) {
            if c.at(SyntaxKind::Int) || c.at(SyntaxKind::Minus) {
                member.offset = Some(word(c)?);
            }
            if member.offset.is_none() || c.eat(SyntaxKind::Comma) {
                member.decorations = self.decorations(c)?;
            }
            c.expect(SyntaxKind::RBracket, "',' or ']'")?;
        }
        Ok(member)
    }

    /// One or more decorations.
    fn decorations(&mut self, c: &mut Cursor<'_>) -> Read<Vec<Decorated>> {
        let mut decorations = Vec::new();
        while decorations.is_empty() || c.eat(SyntaxKind::Comma) {
            let decoration = self.keyword(c)?;
            let value = if c.eat(SyntaxKind::Equal) { Some(self.attr(c)?) } else { None };
            decorations.push(Decorated { decoration, value });
        }
        Ok(decorations)
    }
}

fn without_parameters(mnemonic: &str) -> Option<Type> {
    match mnemonic {
        "sampler" => Some(Type::Sampler),
        "named_barrier" => Some(Type::NamedBarrier),
        _ => None,
    }
}

fn is_spirv_vector(ty: &Type) -> bool {
    let element = ty.scalar();
    matches!(vector_length(ty), Some(2 | 3 | 4 | 8 | 16))
        && (element.is_scalar() || matches!(element, Type::Pointer(_) | Type::Unknown))
}

/// The error for a `!spirv.x` or `#spirv.x` that does not exist.
pub(super) fn unknown_mnemonic<'m, T>(
    code: crate::Code,
    noun: &str,
    term: Term<'_>,
    mnemonic: &str,
    known: impl Iterator<Item = &'m str>,
) -> Read<T> {
    let prefix = term.head().strip_suffix(mnemonic).unwrap_or_default();
    let error =
        crate::Diagnostic::error(code, head_range(term), format!("the SPIR-V dialect has no {noun} `{}`", term.head()));
    Err(Box::new(error.suggesting(head_range(term), closest(mnemonic, known).map(|name| format!("{prefix}{name}")))))
}

/// Exactly `N` fixed dimensions, each with its `x`.
fn counts<const N: usize>(c: &mut Cursor<'_>, what: &str) -> Read<([u32; N], TextRange)> {
    if !c.at(SyntaxKind::Int) {
        return Err(c.expected(what));
    }
    let first = c.peek().range;
    let extents = shape(c)?.unwrap_or_default();
    let mut counts = [0; N];
    for (n, extent) in extents.iter().enumerate() {
        let (Extent::Fixed(count), true) = (*extent, extents.len() == N) else {
            return fail(INVALID_TYPE, c.since(first.start()), format!("expected {what}"));
        };
        counts[n] = count.try_into().or_else(|_| fail(LIMIT, first, "a SPIR-V type's size has at most 32 bits"))?;
    }
    Ok((counts, first))
}

/// The length of a vector with one dimension, scalable or not.
fn vector_length(ty: &Type) -> Option<u64> {
    let Type::Vector(vector) = ty else { return None };
    let [Extent::Fixed(length) | Extent::Scalable(length)] = vector.shape.as_deref()? else { return None };
    Some(*length)
}
