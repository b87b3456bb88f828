//! The symbols that types and decorations name, where a binary takes an id.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use spirl_ir::enums::Decoration;
use spirl_ir::{Attr, Code, Op, OpKind, Place, SymbolName, Type, keys};
use spirl_syntax::{SyntaxKind, TextRange, tokens};

use super::support::warning_over;
use crate::context::{Check, Context};

pub(super) const UNFIT_ID: Code = Code::new(
    "unfit-id",
    "A type or a decoration names a `@symbol` that the module does not define, or one of the wrong kind. An array's \
     length, and the scope and sizes of a cooperative matrix, take a specialization constant that is an integer. \
     `counter_buffer` takes a global variable, and other decorations a constant.",
);

/// Reports each type once in a body, at the first op that has it.
#[derive(Default)]
pub(crate) struct Ids<'a> {
    seen: FxHashSet<&'a Type>,
}

impl<'a> Ids<'a> {
    /// A quick test that most ops fail.
    #[inline]
    pub(crate) fn may_concern(&self, op: Op<'a>) -> bool {
        let is_named = |attr: &Attr| !matches!(attr, Attr::Int(..) | Attr::Float(..) | Attr::Enum(_));
        op.regions().len() > 0
            || op.results().any(|result| !result.ty().is_scalar() && !self.seen.contains(result.ty()))
            || op.attrs().iter().any(|(_, attr)| is_named(attr))
    }

    pub(crate) fn check(&mut self, op: Op<'a>, cx: &Context<'_>) -> Check {
        for (n, result) in (0..).zip(op.results()) {
            self.ty(result.ty(), op, || Place::ResultType(n), cx)?;
        }
        for (name, attr) in op.attrs().iter() {
            match attr {
                Attr::Type(ty) => self.ty(ty, op, || Place::attr(name), cx)?,
                Attr::Symbol(_) | Attr::Decorations(_) => check_decorations(op, name, cx)?,
                Attr::Array(arguments) if name == keys::ARG_ATTRS => check_arguments(op, arguments.len(), cx)?,
                _ => {}
            }
        }
        for block in op.regions().flat_map(|region| region.blocks().skip(1)) {
            block.arguments().try_for_each(|argument| self.ty(argument.ty(), op, || Place::Name, cx))?;
        }
        Ok(())
    }

    #[inline]
    fn ty(&mut self, ty: &'a Type, op: Op<'a>, place: impl Fn() -> Place, cx: &Context<'_>) -> Check {
        if matches!(ty, Type::Int(_) | Type::Float(_)) || !self.seen.insert(ty) {
            return Ok(());
        }
        let mut outcome = Ok(());
        ty.each_symbol(&mut |name, decoration| {
            if outcome.is_ok() {
                outcome = check_symbol(name, decoration, op, place(), cx);
            }
        });
        outcome
    }
}

fn check_decorations(op: Op<'_>, attr: &str, cx: &Context<'_>) -> Check {
    for (_, decorated) in op.decorations().iter().filter(|(name, _)| *name == attr) {
        for name in decorated.symbols() {
            check_symbol(name, Some(decorated.decoration), op, Place::attr(attr), cx)?;
        }
    }
    Ok(())
}

fn check_arguments(function: Op<'_>, count: usize, cx: &Context<'_>) -> Check {
    for index in 0..count {
        for decorated in function.argument_decorations(index) {
            for name in decorated.symbols() {
                check_symbol(name, Some(decorated.decoration), function, Place::InputType(index as u32), cx)?;
            }
        }
    }
    Ok(())
}

fn check_symbol(name: &SmolStr, decoration: Option<Decoration>, op: Op<'_>, place: Place, cx: &Context<'_>) -> Check {
    let shown = SymbolName(name);
    let message = match cx.symbol(name) {
        None => format!("`{shown}` is not defined in this module"),
        Some(symbol) => {
            let wanted = match (decoration, symbol.kind) {
                (Some(Decoration::CounterBuffer), OpKind::GlobalVariable) => return Ok(()),
                (
                    Some(Decoration::CounterBuffer),
                    OpKind::Func | OpKind::Graph | OpKind::SpecConstant | OpKind::SpecConstantComposite,
                ) => "a global variable",
                (_, OpKind::Func | OpKind::Graph | OpKind::GlobalVariable) => "a constant",
                (None, OpKind::SpecConstant) if matches!(symbol.ty, Type::Float(_)) => "an integer constant",
                _ => return Ok(()),
            };
            let subject = decoration.map_or("a type".to_owned(), |decoration| format!("`{decoration}`"));
            let found = match symbol.kind {
                OpKind::SpecConstant => format!("a constant of `{}`", symbol.ty),
                kind => format!("a `{}`", kind.def().name),
            };
            format!("{subject} takes {wanted}, but `{shown}` is {found}")
        }
    };
    // Citing a name that is not defined offers to replace the range, so that must be the name's.
    let range = range_of_symbol(op, place, name);
    if range.is_some() || cx.symbol(name).is_some() {
        cx.cited.replace(Some(name.clone()));
    }
    Err(Box::new(warning_over(op, range.unwrap_or_else(|| op.range_of(place)), UNFIT_ID, message)))
}

/// `None` if the name is behind an alias.
fn range_of_symbol(op: Op<'_>, place: Place, name: &str) -> Option<TextRange> {
    let whole = op.find_range(place)?;
    let text = op.body.text_of(whole)?;
    let written = SymbolName(name).to_string();
    let (_, range) = tokens(&text).find(|&(kind, range)| kind == SyntaxKind::Symbol && text[range] == written)?;
    Some(range + whole.start())
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::check_shader;

    #[test]
    fn a_size_is_an_integer_constant() {
        check_shader(
            r#"
spirv.SpecConstant @count = 4 : i32
spirv.SpecConstant @half = 0.5 : f32
spirv.GlobalVariable @a : !spirv.ptr<!spirl.Array<f32, @count>, Private>
spirv.GlobalVariable @b : !spirv.ptr<!spirl.Array<f32, @half>, Private>
//                                                     ^^^^^ unfit-id: is a constant of `f32`
spirv.func @f() "None" {
  %0 = spirv.Undef : !spirl.Array<f32, @cuont>
//                                     ^^^^^^ unfit-id: did you mean `@count`?
  spirv.Return
}"#,
        );
    }

    #[test]
    fn a_decoration_names_what_it_takes() {
        check_shader(
            r#"
spirv.GlobalVariable @a {counter_buffer = @f} : !spirv.ptr<!spirv.struct<(i32)>, StorageBuffer>
//                                        ^^ unfit-id: takes a global variable, but `@f` is a `spirv.func`
spirv.GlobalVariable @b {counter_buffer = @a} : !spirv.ptr<!spirv.struct<(i32)>, StorageBuffer>
spirv.func @f(%n: i32) "None" {
  %0 = spirv.IAdd %n, %n {uniform_id = @b} : i32
//                                     ^^ unfit-id: takes a constant
  spirv.Return
}"#,
        );
    }
}
