//! The templates that say how an op is written. One template serves for reading and for printing.
//!
//! A template is the text after the op's name, exactly as it prints; reading ignores its blanks.
//!
//! | Notation | Stands for |
//! |---|---|
//! | `$slot` | the slot's values, attribute, successor or region |
//! | `$slot.style` | the same in another [`Style`], such as `$lhs.type` |
//! | `$attrs` | the attributes not written elsewhere, as ` {a = 1}`, if there are any |
//! | `$attributes` | the same, as ` attributes {a = 1}` |
//! | `$signature` and others | a [`Special`] piece |
//! | `{...}` | an optional group |
//!
//! A group is read if the text goes on with its leading tokens and then with something that its first
//! slot can start with. It is printed if every slot directly in it has something to print.

use super::LoopClause;
use super::signature::{Slot, index_of};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Blank(&'static str),
    Token(&'static str),
    /// A slot, by its index in the signature.
    Slot(usize, Style),
    Attrs,
    KeywordAttrs,
    Special(Special),
    Group(Vec<Piece>),
}

impl Piece {
    /// Whether this is the slot of that index, or a group with it.
    pub(crate) fn holds(&self, index: usize) -> bool {
        match self {
            Piece::Slot(own, _) => *own == index,
            Piece::Group(group) => group.iter().any(|piece| piece.holds(index)),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Values with commas between them, an attribute in full, an enumerant as `<Device>`.
    Plain,
    /// The types of operands or results, with commas between them.
    Type,
    /// The storage class of a pointer, in quotes.
    Class,
    /// The type that a pointer points to.
    Pointee,
    /// An enumerant as `"Volatile|Aligned"`.
    Quoted,
    /// An enumerant or a string as one bare word.
    Bare,
    /// An enumerant as a bare word if it is one, and else in quotes. Either is read.
    Keyword,
    /// An integer without its type.
    Int,
    /// The elements of an array, without its brackets or the types of integers.
    List,
    /// A string as `@name`.
    Symbol,
    /// `[4, %n]`: an array in which [`DYNAMIC`](super::DYNAMIC) stands for the next operand.
    Mixed,
    /// `[1, 0]`, for `array<i64: 1, 0>`.
    Bracketed,
    /// A region whose first block names its own arguments.
    Labelled,
    /// A region on one line, with its first op alone and no names for that op's results.
    Inline,
    /// An attribute that the `memref` dialect writes in a way of its own, such as `locality<3>`.
    Bespoke,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    /// `$types`: those of all operands and results, as `(i32, i32) -> i32`.
    Types,
    /// `$signature`: `(%x: i32 {a.b}) -> i32`, for `function_type`, `arg_attrs` and `res_attrs`.
    Signature,
    /// `$cases`: `[default: ^a, 1: ^b(%x : i32)]`, for the successors and `literals`.
    Cases,
    /// `$constant`: `value`, then ` : type` unless the result has the attribute's own.
    Constant,
    /// `$wrapped`: the first op of the region, in generic form and without its result's name.
    Wrapped,
    /// `$selected`: the result's type, after the condition's unless that is `i1`.
    Selected,
    /// `$induction`: the first argument of the region.
    Induction,
    /// `$iteration`: ` iter_args(%x = %first) -> (f32)` if a loop carries values, then ` : i32` unless it counts in `index`.
    Iteration,
    /// `$carried`: ` (%x = %first)`, for the arguments of the first region and the operands, if there are any.
    Carried,
    /// One of those of `affine` and `scf`.
    Loop(LoopClause),
    /// `$yields`: ` -> (f32)`, if there are results.
    Yields,
    /// `$outcome`: the same, with no brackets around a single type.
    Outcome,
    /// `$contraction`: the properties of a `vector.contract`, as a dictionary of their own.
    Contraction,
    /// `$attributions`: a `gpu.func`'s ` workgroup(%w : type) private(%p : type) kernel`, each part optional.
    Attributions,
    /// `$properties`: ` <a = 1, b>`, for the properties that have no other place in the form, if any is set.
    Properties,
    /// `$bare_properties`: the same without the brackets.
    BareProperties,
    /// `$handler`: `offloadingHandler` in angle brackets, if it is there.
    Handler,
    /// `$instruction`: the [arguments](crate::Op::arguments) of a derived op, then ` as @name` if it is a symbol.
    Instruction,
    /// `$typing`: ` : $types` if a derived op has any. A symbol's `type` stands for the result.
    Typing,
    /// `$launch`: all of a `gpu.launch_func` but its dictionary.
    Launch,
    /// `$inline_launch`: all of a `gpu.launch` before its region.
    InlineLaunch,
    /// `$fences`: a `gpu.barrier`'s ` named(%b : type) memfence [...] scope <subgroup>`, each optional and in any order.
    Fences,
    /// `$async`: `async [%a, %b]`, each part optional, for the last result and the first operands.
    Async,
}

/// Panics on a malformed template, which a test rules out.
pub(crate) fn compile(mut template: &'static str, slots: &[Slot]) -> Vec<Piece> {
    pieces(&mut template, slots)
}

fn pieces(rest: &mut &'static str, slots: &[Slot]) -> Vec<Piece> {
    let mut found = Vec::new();
    while let Some(first) = rest.chars().next() {
        found.push(match first {
            '{' | '}' | '$' => {
                take(rest, 1);
                match first {
                    '{' => Piece::Group(pieces(rest, slots)),
                    '$' => directive(rest, slots),
                    _ => break,
                }
            }
            ' ' => Piece::Blank(take(rest, rest.len() - rest.trim_start().len())),
            _ if rest.starts_with("->") => Piece::Token(take(rest, 2)),
            _ if first.is_ascii_alphabetic() => Piece::Token(word(rest)),
            _ => Piece::Token(take(rest, 1)),
        });
    }
    found
}

fn directive(rest: &mut &'static str, slots: &[Slot]) -> Piece {
    match word(rest) {
        "attrs" => Piece::Attrs,
        "attributes" => Piece::KeywordAttrs,
        "types" => Piece::Special(Special::Types),
        "signature" => Piece::Special(Special::Signature),
        "cases" => Piece::Special(Special::Cases),
        "constant" if !rest.starts_with('.') => Piece::Special(Special::Constant),
        "wrapped" => Piece::Special(Special::Wrapped),
        "selected" => Piece::Special(Special::Selected),
        "induction" => Piece::Special(Special::Induction),
        "iteration" => Piece::Special(Special::Iteration),
        "carried" => Piece::Special(Special::Carried),
        "yields" => Piece::Special(Special::Yields),
        "outcome" => Piece::Special(Special::Outcome),
        "contraction" => Piece::Special(Special::Contraction),
        "attributions" => Piece::Special(Special::Attributions),
        "properties" => Piece::Special(Special::Properties),
        "bare_properties" => Piece::Special(Special::BareProperties),
        "instruction" => Piece::Special(Special::Instruction),
        "typing" => Piece::Special(Special::Typing),
        "handler" => Piece::Special(Special::Handler),
        "inline_launch" => Piece::Special(Special::InlineLaunch),
        "async" => Piece::Special(Special::Async),
        "fences" => Piece::Special(Special::Fences),
        "launch" => Piece::Special(Special::Launch),
        name if let Some(clause) = LoopClause::named(name) => Piece::Special(Special::Loop(clause)),
        name => Piece::Slot(index_of(slots, name), style(rest)),
    }
}

fn style(rest: &mut &'static str) -> Style {
    let Some(after_dot) = rest.strip_prefix('.') else { return Style::Plain };
    *rest = after_dot;
    match word(rest) {
        "type" => Style::Type,
        "class" => Style::Class,
        "pointee" => Style::Pointee,
        "quoted" => Style::Quoted,
        "bare" => Style::Bare,
        "keyword" => Style::Keyword,
        "int" => Style::Int,
        "list" => Style::List,
        "symbol" => Style::Symbol,
        "mixed" => Style::Mixed,
        "bracketed" => Style::Bracketed,
        "inline" => Style::Inline,
        "bespoke" => Style::Bespoke,
        "labelled" => Style::Labelled,
        other => panic!("a template has the unknown style `{other}`"),
    }
}

fn word(rest: &mut &'static str) -> &'static str {
    take(rest, rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len()))
}

fn take(rest: &mut &'static str, length: usize) -> &'static str {
    let taken;
    (taken, *rest) = rest.split_at(length);
    taken
}
