//! Shows how an op is written, from its template: as text for hover and signature help, or as a snippet.

use std::fmt::Write;
use std::ops::Range;

use spirl_ir::enums::EnumKind;
use spirl_ir::ops::form::{Piece, Special, Style};
use spirl_ir::ops::{AttrKind, Count, Role, Slot, Traits};
use spirl_ir::{Op, OpKind, keys};

use super::Snapshot;

/// Longer lists of enumerants are left to completion, which can search them.
const MOST_CHOICES: usize = 24;

/// The text after an op's name, with a word in place of each thing to fill in.
#[derive(Default)]
pub(crate) struct Form {
    pub(crate) text: String,
    pub(crate) holes: Vec<Hole>,
}

pub(crate) struct Hole {
    /// The word in the form's text, without the sigil or quotes around it.
    pub(crate) range: Range<usize>,
    pub(crate) slot: Option<(&'static Slot, Style)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Options {
    LeftOut,
    Shown,
}

/// The op that is being written. One of another dialect is opaque on types that its row leaves out.
pub(crate) fn meant_kind(op: Op<'_>) -> OpKind {
    let named = || OpKind::named(op.name()).filter(|kind| kind.def().traits.contains(Traits::FOREIGN));
    if op.kind() == OpKind::Opaque { named().unwrap_or(OpKind::Opaque) } else { op.kind() }
}

impl Hole {
    pub(crate) fn is_operand(&self) -> bool {
        matches!(self.slot, Some((slot, Style::Plain)) if slot.role == Role::Operand)
    }

    pub(crate) fn enum_kind(&self) -> Option<EnumKind> {
        match self.slot? {
            (_, Style::Class) => Some(EnumKind::StorageClass),
            (Slot { role: Role::Attr(AttrKind::Enum(kind)), .. }, _) => Some(*kind),
            (Slot { name: keys::BUILT_IN, .. }, _) => Some(EnumKind::BuiltIn),
            _ => None,
        }
    }

    /// The keywords of another dialect that may stand here, such as the predicates of `arith.cmpi`.
    pub(crate) fn keywords(&self) -> Option<&'static [&'static str]> {
        match self.slot?.0.role {
            Role::Attr(AttrKind::Word(words)) => Some(words),
            Role::Attr(AttrKind::Choice(choice)) => Some(choice.words),
            _ => None,
        }
    }

    fn choices(&self) -> Option<String> {
        let Some(kind) = self.enum_kind() else { return Some(self.keywords()?.join(",")) };
        (kind.cases().len() <= MOST_CHOICES).then(|| kind.names().collect::<Vec<_>>().join(","))
    }
}

impl Form {
    pub(crate) fn of(snapshot: &Snapshot, kind: OpKind, options: Options) -> Form {
        if let Some(instruction) = kind.derivation() {
            return super::derived::form(instruction, options);
        }
        let mut form = Form::default();
        form.pieces(snapshot.template(kind), &kind.def().signature().slots, options);
        form.text.truncate(form.text.trim_end().len());
        form
    }

    /// In the snippet syntax that editors share. Nothing of the user's goes into one.
    pub(crate) fn snippet(&self) -> String {
        let literal = |text: &str| text.replace("{ ... }", "{\n\t$0\n\\}");
        let mut snippet = String::new();
        let mut done = 0;
        for (n, hole) in (1..).zip(&self.holes) {
            snippet += &literal(&self.text[done..hole.range.start]);
            done = hole.range.end;
            _ = match hole.choices() {
                Some(choices) => write!(snippet, "${{{n}|{choices}|}}"),
                None => write!(snippet, "${{{n}:{}}}", &self.text[hole.range.clone()]),
            };
        }
        snippet + &literal(&self.text[done..])
    }

    fn pieces(&mut self, pieces: &'static [Piece], slots: &'static [Slot], options: Options) {
        // A body and a call's arguments are optional, but are nearly always there.
        let is_usual = |piece: &Piece| matches!(piece, Piece::Slot(index, _) if slots[*index].role == Role::Region || slots[*index].name == "constituents");
        for piece in pieces {
            match piece {
                Piece::Blank(_) if self.text.ends_with(' ') => {}
                Piece::Blank(_) => self.text.push(' '),
                Piece::Token(text) => self.text += text,
                Piece::Slot(index, style) => self.slot(&slots[*index], *style),
                Piece::Group(group)
                    if options == Options::Shown || group.iter().any(is_usual) || self.text.ends_with('(') =>
                {
                    self.pieces(group, slots, options);
                }
                Piece::Special(special) => self.special(*special, options),
                _ => {}
            }
        }
    }

    fn slot(&mut self, slot: &'static Slot, style: Style) {
        let (before, after) = match (slot.role, style) {
            (Role::Region, _) => return self.text += "{ ... }",
            (Role::Attr(AttrKind::Keyword(word)), _) => return self.text += word,
            (Role::Attr(AttrKind::Flags(flags)), _) => {
                return self.hole(&format!("{}<", flags.keyword), "flags", ">", Some((slot, style)));
            }
            (_, Style::Mixed) => ("[", "]"),
            (Role::Successor, _) => ("^", ""),
            (_, Style::Class | Style::Quoted) | (Role::Attr(AttrKind::String), Style::Plain) => ("\"", "\""),
            (Role::Operand, Style::Plain) => ("%", ""),
            (_, Style::Symbol) | (Role::Attr(AttrKind::Symbol | AttrKind::SymbolArray), _) => ("@", ""),
            (Role::Attr(AttrKind::Enum(_) | AttrKind::Choice(_)), Style::Plain) => ("<", ">"),
            (_, Style::Bracketed) | (Role::Attr(AttrKind::ArrayOf(_)), _) => ("[", "]"),
            (Role::Attr(AttrKind::I32Array), Style::Plain) => ("[", " : i32]"),
            _ => ("", ""),
        };
        let word = match (style, slot.name) {
            (Style::Type | Style::Pointee, "lhs" | "operand" | "x") => "type".to_owned(),
            (Style::Type | Style::Pointee, name) => {
                format!("{name}_type{}", if slot.count == Count::Many { "s" } else { "" })
            }
            (Style::Class, _) => keys::STORAGE_CLASS.to_owned(),
            (_, keys::SYM_NAME) => "name".to_owned(),
            (_, name) => name.trim_start_matches("static_").to_owned(),
        };
        self.hole(before, &word, after, Some((slot, style)));
    }

    fn special(&mut self, special: Special, options: Options) {
        let parts: &[(&str, &str, &str)] = match special {
            Special::Types => &[("(", "argument_types", ") -> "), ("", "result_type", "")],
            Special::Signature => &[("(", "arguments", ") -> "), ("", "result_type", "")],
            Special::Cases => &[("[default: ^", "default", ", "), ("", "literal", ": "), ("^", "target", "]")],
            Special::Constant => &[("", "value", " : "), ("", "type", "")],
            Special::Selected => &[("", "type", "")],
            Special::Loop(clause) => clause.outline(),
            Special::Induction => &[("%", "i", "")],
            Special::Carried => &[(" (%", "argument", " = "), ("%", "initial", ")")],
            Special::Iteration if options == Options::Shown => {
                &[(" iter_args(%", "argument", " = "), ("%", "initial", ") -> "), ("(", "result_types", ")")]
            }
            Special::Yields if options == Options::Shown => &[(" -> (", "result_types", ")")],
            Special::Attributions => &[(" ", "kernel", "")],
            Special::Outcome => &[(" -> ", "result_type", "")],
            Special::Contraction => &[("{indexing_maps = [", "maps", "], "), ("iterator_types = [", "iterators", "]}")],
            Special::Iteration | Special::Yields | Special::Properties | Special::BareProperties | Special::Handler => {
                &[]
            }
            Special::Instruction | Special::Typing => &[],
            Special::Fences if options == Options::Shown => {
                &[(" memfence [", "address_spaces", "]"), (" scope <", "scope", ">")]
            }
            Special::Async if options == Options::Shown => &[("async [%", "tokens", "]")],
            Special::Async | Special::Fences => &[],
            Special::InlineLaunch => &[
                (" blocks(%bx, %by, %bz) in (%gx = %", "blocks_x", ", "),
                ("%gy = %", "blocks_y", ", "),
                ("%gz = %", "blocks_z", ")"),
                (" threads(%tx, %ty, %tz) in (%sx = %", "threads_x", ", "),
                ("%sy = %", "threads_y", ", "),
                ("%sz = %", "threads_z", ")"),
            ],
            Special::Launch => &[
                ("@", "module", "::"),
                ("@", "kernel", " blocks in ("),
                ("%", "grid_sizes", ") threads in ("),
                ("%", "workgroup_sizes", ") args("),
                ("%", "arguments", ")"),
            ],
            Special::Wrapped => {
                &[("\"", "op", "\"("), ("%", "operands", ") : ("), ("", "operand_types", ") -> "), ("", "type", "")]
            }
        };
        for (before, word, after) in parts.iter() {
            self.hole(before, word, after, None);
        }
    }

    pub(super) fn hole(&mut self, before: &str, word: &str, after: &str, slot: Option<(&'static Slot, Style)>) {
        let start = self.text.len() + before.len();
        self.text.extend([before, word, after]);
        self.holes.push(Hole { range: start..start + word.len(), slot });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    fn form(kind: OpKind, options: Options) -> Form {
        Form::of(&Fixture::new("").snapshot, kind, options)
    }

    #[test]
    fn options_are_shown_on_request() {
        assert_eq!(form(OpKind::Load, Options::LeftOut).text, r#" "storage_class" %pointer : result_type"#);
        assert_eq!(
            form(OpKind::Load, Options::Shown).text,
            r#" "storage_class" %pointer ["memory_access", alignment] : result_type"#
        );
    }

    #[test]
    fn keywords_are_shown_as_they_are_written() {
        assert_eq!(form(OpKind::ArithDivSI, Options::Shown).text, " %lhs, %rhs exact : type");
        assert_eq!(form(OpKind::GpuThreadId, Options::LeftOut).snippet(), " ${1|x,y,z|}");
    }

    #[test]
    fn snippets_offer_choices_and_end_in_the_body() {
        assert_eq!(form(OpKind::IAdd, Options::LeftOut).snippet(), " %${1:lhs}, %${2:rhs} : ${3:type}");
        assert_eq!(form(OpKind::Loop, Options::LeftOut).snippet(), " {\n\t$0\n\\}");
        assert!(
            form(OpKind::GroupNonUniformElect, Options::LeftOut).snippet().starts_with(" <${1|CrossDevice,Device,")
        );
    }
}
