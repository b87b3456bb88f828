//! The rules that early releases of MLIR did not have.
//!
//! Breaking one is an error if all of the file's releases have it, and a warning if only the newer ones do.
//! Each fix says aloud what the early releases took for granted, so migration applies it.

use spirl_ir::enums::{Decoration, StorageClass};
use spirl_ir::release_rules::{ALIASING_DECORATIONS, GLOBAL_ALIASING, MODE_OPERANDS, PRIVATE_DECLARATIONS};
use spirl_ir::{Code, Diagnostic, Fix, Op, OpKind, Place, Releases, Severity, Type, keys};
use spirl_syntax::{SyntaxKind, SyntaxToken, TextEdit, TextRange, TextSize};

use super::execution_modes;
use crate::context::Check;

const PUBLIC_DECLARATION: Code =
    Code::new("public-declaration", "Since MLIR 12, a `func.func` with no body must be `private`.");

const UNDECLARED_ALIASING: Code = Code::new(
    "undeclared-aliasing",
    "Since MLIR 18, an argument or a variable that holds a `PhysicalStorageBuffer` pointer must say whether that \
     pointer may alias another, and since MLIR 24 so must a global variable. Saying that it may is always correct.",
);

const NUMBERS_FOR_IDS: Code = Code::new(
    "numbers-for-ids",
    "Since MLIR 24, a mode such as `LocalSizeId` is only for `spirv.ExecutionModeId`, which names specialization \
     constants. The mode without `Id` says the same with numbers.",
);

pub(crate) const CODES: &[Code] = &[PUBLIC_DECLARATION, UNDECLARED_ALIASING, NUMBERS_FOR_IDS];

#[inline]
pub(crate) fn check(op: Op<'_>, releases: Releases) -> Check {
    let (rule, broken): (_, fn(Op<'_>) -> _) = match op.kind() {
        OpKind::FuncFunc => (PRIVATE_DECLARATIONS, declaration),
        OpKind::Func => (ALIASING_DECORATIONS, arguments),
        OpKind::Variable => (ALIASING_DECORATIONS, variable),
        OpKind::GlobalVariable => (GLOBAL_ALIASING, variable),
        OpKind::ExecutionMode => (MODE_OPERANDS, numbered_mode),
        _ => return Ok(()),
    };
    enforce(rule, releases, || broken(op).map_or(Ok(()), |error| Err(Box::new(error))))
}

/// Runs the check of a rule that only the releases `rule` have, in a file that is for `releases`.
#[inline]
pub(crate) fn enforce(rule: Releases, releases: Releases, check: impl FnOnce() -> Check) -> Check {
    let lenient = releases.without(rule);
    if lenient == releases {
        return Ok(());
    }
    check().map_err(|mut error| {
        if !lenient.is_empty() {
            error.severity = Severity::Warning;
            error.message += &format!("; only MLIR {lenient} lets this pass");
        }
        error
    })
}

fn declaration(op: Op<'_>) -> Option<Diagnostic> {
    let visibility = op.attr(keys::SYM_VISIBILITY).and_then(|value| value.as_string());
    if op.regions().any(|region| region.entry().is_some()) || visibility.is_some_and(|name| name != "public") {
        return None;
    }
    let name = op.range_of(Place::attr(keys::SYM_NAME));
    let error = Diagnostic::error(PUBLIC_DECLARATION, name, "a function with no body must be `private`");
    let edit = token_at(op, name.start()).filter(|_| visibility.is_none()).map(|token| {
        insert(
            name.start(),
            if token.kind() == SyntaxKind::Symbol { "private " } else { "sym_visibility = \"private\", " },
        )
    });
    Some(with_fix(error, "Make it private", edit.map(|edit| vec![edit])))
}

/// An argument that is, or leads to, a physical pointer must say whether that pointer may alias.
fn arguments(op: Op<'_>) -> Option<Diagnostic> {
    let written = |n: usize| op.attr(keys::ARG_ATTRS)?.as_array()?.get(n)?.as_dict()?.get(keys::SPIRV_DECORATION);
    let inputs = op.function_type()?.inputs.iter().enumerate();
    let needs = inputs.filter_map(|(n, input)| Some((n, aliasing_decorations(input)?)));
    let lacking: Vec<_> = needs
        .filter(|(n, allowed)| !op.argument_decorations(*n).iter().any(|each| allowed.contains(&each.decoration)))
        .collect();
    let &(first, [aliased, restrict]) = lacking.first()?;
    let entry = |aliased| format!("spirv.decoration = #spirv.decoration<{aliased}>");
    let message = format!(
        "a physical pointer must say whether it may alias: add `{{{}}}`, or the same with `{restrict}`",
        entry(aliased)
    );
    let types: Vec<_> = op.marks().filter(|(place, _)| matches!(place, Place::InputType(_))).collect();
    let edit = |&(n, [aliased, _]): &(usize, [Decoration; 2])| {
        let end = types.get(n).filter(|_| written(n).is_none())?.1.end();
        let next = significant(token_at(op, end)?, SyntaxToken::next_token)?;
        if next.kind() != SyntaxKind::LBrace {
            return Some(insert(end, format!(" {{{}}}", entry(aliased))));
        }
        let is_empty = significant(next.next_token()?, SyntaxToken::next_token)?.kind() == SyntaxKind::RBrace;
        Some(insert(next.text_range().end(), entry(aliased) + if is_empty { "" } else { ", " }))
    };
    let error = Diagnostic::error(UNDECLARED_ALIASING, op.range_of(Place::InputType(first as u32)), message);
    Some(with_fix(error, "Say that it may alias", lacking.iter().map(edit).collect()))
}

/// The decorations of which an argument of this type needs one: that it may alias, and that it may not.
fn aliasing_decorations(input: &Type) -> Option<[Decoration; 2]> {
    let pointee = &input.as_pointer()?.pointee;
    let (physical, allowed) = match pointee {
        Type::Pointer(_) => (pointee, [Decoration::AliasedPointer, Decoration::RestrictPointer]),
        Type::Array(array) if array.length.is_some() => (&array.element, [Decoration::Aliased, Decoration::Restrict]),
        _ => (input, [Decoration::Aliased, Decoration::Restrict]),
    };
    (physical.as_pointer()?.class == StorageClass::PhysicalStorageBuffer).then_some(allowed)
}

fn variable(op: Op<'_>) -> Option<Diagnostic> {
    let (place, ty) = match op.results().next() {
        Some(result) => (Place::ResultType(0), result.ty()),
        None => (Place::attr(keys::TYPE), op.attr(keys::TYPE)?.as_type()?),
    };
    let pointee = &ty.as_pointer()?.pointee;
    if !holds_physical_pointers(pointee) || op.attr(keys::ALIASED_POINTER).or(op.attr(keys::RESTRICT_POINTER)).is_some()
    {
        return None;
    }
    let before = |token: &SyntaxToken| significant(token.prev_token()?, SyntaxToken::prev_token);
    let edit = || {
        let colon = before(&token_at(op, op.find_range(place)?.start())?)?;
        let last = before(&colon).filter(|_| colon.kind() == SyntaxKind::Colon)?;
        if last.kind() != SyntaxKind::RBrace {
            return Some(vec![insert(last.text_range().end(), " {aliased_pointer}")]);
        }
        let last = before(&last)?;
        let entry = if last.kind() == SyntaxKind::LBrace { keys::ALIASED_POINTER } else { ", aliased_pointer" };
        Some(vec![insert(last.text_range().end(), entry)])
    };
    let message =
        "a variable that holds a `PhysicalStorageBuffer` pointer needs `aliased_pointer` or `restrict_pointer`";
    Some(with_fix(
        Diagnostic::error(UNDECLARED_ALIASING, op.range_of(Place::Name), message),
        "Say that it may alias",
        edit(),
    ))
}

fn numbered_mode(op: Op<'_>) -> Option<Diagnostic> {
    let mode = op.enum_attr(keys::EXECUTION_MODE)?;
    let plain = execution_modes::with_numbers(mode)?;
    let range = op.range_of(Place::attr(keys::EXECUTION_MODE));
    let message = format!("`{mode}` takes specialization constants; for numbers, write `{plain}`");
    // The generic form spells the mode in another way.
    let is_quoted = range.len() == TextSize::of(&*format!("\"{mode}\""));
    let edit = is_quoted.then(|| vec![TextEdit { range, text: format!("\"{plain}\"") }]);
    Some(with_fix(Diagnostic::error(NUMBERS_FOR_IDS, range, message), &format!("Change to `{plain}`"), edit))
}

pub(crate) fn holds_physical_pointers(pointee: &Type) -> bool {
    let held = match pointee {
        Type::Array(array) if array.length.is_some() => &array.element,
        _ => pointee,
    };
    held.as_pointer().is_some_and(|pointer| pointer.class == StorageClass::PhysicalStorageBuffer)
}

/// The token that starts at `offset`. `None` outside every function and module.
fn token_at(op: Op<'_>, offset: TextSize) -> Option<SyntaxToken> {
    let root = op.body.syntax()?;
    let first_byte = TextRange::at(offset, 1.into());
    root.text_range().contains_range(first_byte).then(|| root.covering_element(first_byte))?.into_token()
}

/// The first token that is no trivia, going from `token` by `step`.
fn significant(token: SyntaxToken, step: fn(&SyntaxToken) -> Option<SyntaxToken>) -> Option<SyntaxToken> {
    std::iter::successors(Some(token), step).find(|token| !token.kind().is_trivia())
}

fn insert(at: TextSize, text: impl Into<String>) -> TextEdit {
    TextEdit { range: TextRange::empty(at), text: text.into() }
}

fn with_fix(mut error: Diagnostic, title: &str, edits: Option<Vec<TextEdit>>) -> Diagnostic {
    error.fixes.extend(edits.map(|edits| Fix { title: title.to_owned(), edits, is_safe: true }));
    error
}
