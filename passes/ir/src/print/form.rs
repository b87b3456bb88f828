//! The custom form, as the [template](crate::ops::form) in an op's row lays it out.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

use smallvec::SmallVec;

use super::attrs::{entry, flag_list};
use super::generic::written_attrs;
use super::notation::Notation;
use super::numbers::Scalar;
use super::printer::{EntryLabel, Printer};
use super::strings::{Quoted, Separated, SymbolName};
use super::vector::implied_attrs;
use crate::enums::EnumStyle;
use crate::ops::form::{Piece, Special, Style};
use crate::ops::{AttrKind, Count, Role, Slot, Traits};
use crate::release::atomic_kinds;
use crate::release::enumerants::is_keyword;
use crate::release::spellings::printing::PROPERTIES_LAST;
use crate::{Attr, Attrs, Op, OpKind, Release, Successor, Value, keys};

/// The names of the attributes that need no place in an op's dictionary.
pub(crate) type Spelled = SmallVec<[&'static str; 8]>;

/// Visits the pieces that print for `op`, which leaves out the groups that have nothing to say.
pub(crate) fn visit_printed<E>(
    op: Op<'_>,
    pieces: &'static [Piece],
    visit: &mut impl FnMut(&'static Piece) -> Result<(), E>,
) -> Result<(), E> {
    let is_empty = |piece: &Piece| matches!(piece, Piece::Slot(n, _) if !is_filled(op, slot(op, *n)));
    pieces.iter().try_for_each(|piece| match piece {
        Piece::Group(group) if group.iter().any(is_empty) => Ok(()),
        Piece::Group(group) => visit_printed(op, group, visit),
        _ => visit(piece),
    })
}

pub(super) fn slot(op: Op<'_>, index: usize) -> &'static Slot {
    &op.def().signature().slots[index]
}

fn is_filled(op: Op<'_>, slot: &Slot) -> bool {
    match slot.role {
        Role::Operand => !op.operand_span(slot).is_empty(),
        Role::Result => !slot.span(op.results().len()).is_empty(),
        Role::Successor => !slot.span(op.successors().len()).is_empty(),
        Role::Region => op.regions().nth(slot.first).is_some_and(|region| region.entry().is_some()),
        Role::Attr(kind) | Role::Annotation(kind) => op.attr(slot.name).is_some_and(|attr| match slot.count {
            Count::Defaulted => *attr != kind.default(),
            _ => !matches!(slot.name, keys::NONTEMPORAL | keys::INVARIANT) || *attr != Attr::bool(false),
        }),
    }
}

/// The attributes that the form spells out, or that reading it brings back unwritten.
pub(crate) fn spelled(op: Op<'_>, form: &'static [Piece]) -> Spelled {
    let mut names = Spelled::new();
    if op.attrs().is_empty() {
        return names;
    }
    let signature = op.def().signature();
    let Ok(()) = visit_printed::<std::convert::Infallible>(op, form, &mut |piece| {
        match piece {
            Piece::Slot(n, _) => names.extend(slot(op, *n).attr_kind().map(|_| slot(op, *n).name)),
            Piece::Special(Special::Signature) => names.extend(["function_type", "arg_attrs", "res_attrs"]),
            Piece::Special(Special::Cases) => names.push(op.kind().cases_attr()),
            Piece::Special(Special::Loop(clause)) => names.extend(clause.attrs().iter().copied()),
            Piece::Special(Special::Constant) => names.push("value"),
            Piece::Special(Special::Properties | Special::BareProperties) => {
                names.extend(signature.unplaced_attrs().map(|slot| slot.name))
            }
            Piece::Special(Special::Instruction) => {
                names.extend([crate::ops::derived::ARGUMENTS, keys::SYM_NAME, keys::TYPE])
            }
            Piece::Special(Special::Handler) => names.push("offloadingHandler"),
            Piece::Special(Special::Contraction) => names.extend(signature.unplaced_attrs().map(|slot| slot.name)),
            Piece::Special(Special::InlineLaunch) => {
                names.extend([keys::MODULE, keys::FUNCTION, keys::COOPERATIVE, keys::WORKGROUP_ATTRIBUTIONS])
            }
            Piece::Special(Special::Fences) => names.extend([keys::ADDRESS_SPACES, keys::SCOPE]),
            Piece::Special(Special::Launch) => names.extend(["kernel", "cooperative"]),
            Piece::Special(Special::Attributions) => {
                names.extend(["workgroup_attributions", "workgroup_attrib_attrs", "private_attrib_attrs", "gpu.kernel"])
            }
            _ => {}
        }
        Ok(())
    });
    let defaulted = signature.slots.iter().filter(|slot| slot.count == Count::Defaulted && !is_filled(op, slot));
    names.extend(defaulted.map(|slot| slot.name));
    names.extend((op.kind() == OpKind::Variable).then_some(keys::STORAGE_CLASS));
    names.extend(implied_attrs(op));
    let is_unset = |hint: &&str| op.is(Traits::FOREIGN) && op.attr(hint) == Some(&Attr::bool(false));
    names.extend([keys::NONTEMPORAL, keys::INVARIANT].into_iter().filter(is_unset));
    names
}

impl Printer<'_> {
    /// All that follows an op's name.
    pub(super) fn form(&mut self, op: Op<'_>) -> fmt::Result {
        let form = op.kind().form_in(self.notation.release);
        visit_printed(op, form, &mut |piece| match piece {
            Piece::Blank(text) | Piece::Token(text) => self.out.write_str(text),
            Piece::Slot(n, style) => self.slot(op, slot(op, *n), *style),
            Piece::Attrs | Piece::KeywordAttrs => {
                let spelled = spelled(op, form);
                let before = if *piece == Piece::Attrs { " " } else { " attributes " };
                self.custom_dictionary(op, before, &spelled)
            }
            Piece::Special(Special::Types) => self.functional_type(op),
            Piece::Special(Special::Signature) => self.signature(op),
            Piece::Special(Special::Cases) => self.cases(op),
            Piece::Special(Special::Constant) => self.constant(op),
            Piece::Special(Special::Wrapped) => op.children().take(1).try_for_each(|wrapped| self.generic(wrapped)),
            Piece::Special(Special::Selected) => self.selected(op),
            Piece::Special(Special::Induction) => self.induction(op),
            Piece::Special(Special::Iteration) => self.iteration(op),
            Piece::Special(Special::Carried) => self.carried(op),
            Piece::Special(Special::Loop(clause)) => self.loop_clause(op, *clause),
            Piece::Special(Special::Yields) => self.yields(op),
            Piece::Special(Special::Outcome) => self.outcome(op),
            Piece::Special(Special::Contraction) => self.contraction(op),
            Piece::Special(Special::Attributions) => self.attributions(op),
            Piece::Special(style @ (Special::Properties | Special::BareProperties)) => {
                self.out.write_str(&listed_properties(op, *style, self.notation))
            }
            Piece::Special(Special::Instruction) => self.instruction(op),
            Piece::Special(Special::Typing) => self.typing(op),
            Piece::Special(Special::Handler) => self.handler(op),
            Piece::Special(Special::InlineLaunch) => self.inline_launch(op),
            Piece::Special(Special::Async) => self.asynchrony(op),
            Piece::Special(Special::Fences) => self.fences(op),
            Piece::Special(Special::Launch) => self.launch(op),
            Piece::Group(_) => Ok(()),
        })
    }

    /// `before` and the attributes that are not `spelled`, if there are any.
    fn custom_dictionary(&mut self, op: Op<'_>, before: &str, spelled: &Spelled) -> fmt::Result {
        let is_last =
            |name: &str| PROPERTIES_LAST.contains(self.notation.release) && op.def().signature().is_property(name);
        let first = written_attrs(op, self.notation.release, |name| !spelled.contains(&name) && !is_last(name));
        let last = written_attrs(op, self.notation.release, |name| is_last(name) && !spelled.contains(&name));
        if last.is_empty() {
            return self.dictionary(before, &first);
        }
        let entries = first.iter().chain(last.iter()).map(|(name, value)| entry(name, value, self.notation));
        write!(self.out, "{before}{{{}}}", Separated(entries.collect::<Vec<_>>().iter()))
    }

    fn slot(&mut self, op: Op<'_>, slot: &Slot, style: Style) -> fmt::Result {
        match slot.role {
            Role::Operand => self.value_slot(op.operand_span(slot).map(|n| op.operand(n)), style),
            Role::Result => {
                let span = slot.span(op.results().len());
                self.value_slot(op.results().take(span.end).skip(span.start), style)
            }
            Role::Attr(_) if op.kind() == OpKind::MemRefAtomic => {
                let number = op.attr(slot.name).and_then(Attr::as_int);
                let keyword = number.and_then(|number| atomic_kinds::keyword_in(number, self.notation.release));
                self.out.write_str(keyword.or(op.word(slot.name)).unwrap_or_default())
            }
            Role::Attr(AttrKind::Choice(_)) if style == Style::Plain => {
                write!(self.out, "<{}>", op.word(slot.name).unwrap_or_default())
            }
            Role::Attr(_) if let Some(keyword) = keyword_text(op, slot) => self.out.write_str(&keyword),
            Role::Attr(_) if style == Style::Bespoke => {
                op.attr(slot.name).map_or(Ok(()), |attr| self.bespoke(slot.name, attr))
            }
            Role::Attr(_) if style == Style::Mixed => self.mixed_list(op, slot),
            Role::Attr(_) | Role::Annotation(_) => match op.attr(slot.name) {
                Some(attr @ (Attr::Type(_) | Attr::Vce(_) | Attr::Dense(_) | Attr::WideDense(_)))
                    if style != Style::List =>
                {
                    self.show(self.notation.show(attr))
                }
                Some(attr) => self.show(slot_text(attr, style, self.notation.release)),
                None => Ok(()),
            },
            Role::Successor => op.successors().nth(slot.first).map_or(Ok(()), |edge| self.successor(edge)),
            Role::Region if style == Style::Inline && !self.is_excerpt() => self.masked(op),
            Role::Region => {
                let label = if style == Style::Labelled { EntryLabel::IfNeeded } else { EntryLabel::Never };
                op.regions().nth(slot.first).map_or(Ok(()), |body| self.region(body, label))
            }
        }
    }

    fn value_slot<'v>(&mut self, values: impl Iterator<Item = Value<'v>> + Clone, style: Style) -> fmt::Result {
        let mut pointers = values.clone().filter_map(|value| value.ty().as_pointer());
        match style {
            Style::Type => self.types(values),
            Style::Class => pointers.try_for_each(|pointer| {
                self.show(slot_text(&Attr::of_enum(pointer.class), Style::Quoted, self.notation.release))
            }),
            Style::Pointee => pointers.try_for_each(|pointer| self.show(self.notation.show(&pointer.pointee))),
            _ => self.values(values),
        }
    }

    /// `^bb1(%a, %b : i32, f32)`
    fn successor(&mut self, edge: Successor<'_>) -> fmt::Result {
        self.show(self.names.block(edge.block))?;
        if edge.arguments.is_empty() {
            return Ok(());
        }
        let arguments = edge.arguments.iter().map(|&id| edge.block.body.value(id));
        self.out.push('(');
        self.values(arguments.clone())?;
        self.out.push_str(" : ");
        self.types(arguments)?;
        self.out.write_char(')')
    }

    fn cases(&mut self, op: Op<'_>) -> fmt::Result {
        let literals =
            if let Some(Attr::Dense(literals)) = op.attr(op.kind().cases_attr()) { &literals.bits[..] } else { &[] };
        // MLIR shows a literal's bits as an unsigned number.
        let mask = u64::MAX >> (64 - op.operand(0).ty().width().unwrap_or(64).clamp(1, 64));
        self.depth += 1;
        for (n, edge) in op.successors().enumerate() {
            self.out.push_str(if n == 0 { "[\n" } else { ",\n" });
            self.indent();
            // A splat has one literal for all cases.
            match n.checked_sub(1).and_then(|case| literals.get(case).or(literals.first())) {
                None => self.out.push_str("default: "),
                Some(&literal) if (literal & mask) as i64 >= 0 => write!(self.out, "{}: ", literal & mask)?,
                Some(&literal) => write!(self.out, "{}: ", literal as i64)?,
            }
            self.successor(edge)?;
        }
        self.depth -= 1;
        if op.successors().len() > 1 {
            self.out.push('\n');
            self.indent();
        }
        self.out.write_char(']')
    }

    fn constant(&mut self, op: Op<'_>) -> fmt::Result {
        let (Some(value), ty) = (op.attr(keys::VALUE), op.result().ty()) else { return Ok(()) };
        self.show(self.notation.show(value))?;
        if value.ty().as_ref() == Some(ty) { Ok(()) } else { write!(self.out, " : {}", self.notation.show(ty)) }
    }

    fn signature(&mut self, op: Op<'_>) -> fmt::Result {
        let Some(function) = op.function_type() else { return Ok(()) };
        let notation = self.notation;
        let entry = op.regions().next().and_then(|body| body.entry());
        let mut arguments = entry.into_iter().flat_map(|entry| entry.arguments());
        self.out.push('(');
        for (n, ty) in function.inputs.iter().enumerate() {
            self.out.push_str(if n == 0 { "" } else { ", " });
            let argument = arguments.next();
            argument.iter().try_for_each(|&argument| write!(self.out, "{}: ", self.names.value(argument)))?;
            self.show(notation.show(ty))?;
            attrs_at(op, "arg_attrs", n).iter().try_for_each(|attrs| write!(self.out, " {}", notation.show(*attrs)))?;
            argument.and(entry).iter().try_for_each(|&entry| self.argument_location(entry, n))?;
        }
        self.out.push(')');
        let results = function.results.iter().enumerate().map(|(n, ty)| {
            fmt::from_fn(move |f| match attrs_at(op, "res_attrs", n) {
                Some(attrs) => write!(f, "{} {}", notation.show(ty), notation.show(attrs)),
                None => notation.show(ty).fmt(f),
            })
        });
        match &function.results[..] {
            [] => Ok(()),
            [ty] if ty.as_function().is_none() && attrs_at(op, "res_attrs", 0).is_none() => {
                write!(self.out, " -> {}", notation.show(ty))
            }
            _ => write!(self.out, " -> ({})", Separated(results)),
        }
    }
}

/// ` <a = 1, b>` or ` a = 1, b`, or else nothing.
pub(crate) fn listed_properties(op: Op<'_>, style: Special, notation: Notation<'_>) -> String {
    let set =
        op.def().signature().unplaced_attrs().filter_map(|slot| Some(entry(slot.name, op.attr(slot.name)?, notation)));
    let set: Vec<_> = set.collect();
    match style {
        _ if set.is_empty() => String::new(),
        Special::BareProperties => format!(" {}", Separated(&set)),
        _ => format!(" <{}>", Separated(&set)),
    }
}

/// The text of an attribute that a form writes as words. `None` for any other.
pub(crate) fn keyword_text(op: Op<'_>, slot: &Slot) -> Option<Cow<'static, str>> {
    match slot.attr_kind()? {
        AttrKind::Word(_) | AttrKind::Choice(_) | AttrKind::Keyword(_) => {
            Some(op.word(slot.name).unwrap_or_default().into())
        }
        AttrKind::Flags(flags) => Some(flag_list(flags, flags.bits(op.attr(slot.name)?)?).into()),
        _ => None,
    }
}

/// An attribute as a form spells it out.
pub(crate) fn slot_text(attr: &Attr, style: Style, release: Release) -> impl Display {
    fmt::from_fn(move |f| match (attr, style) {
        (Attr::Enum(enumerant), _) => {
            let (open, close) = match style {
                Style::Plain => EnumStyle::Angled,
                Style::Keyword if !is_keyword(*enumerant) => EnumStyle::Quoted,
                Style::Quoted => EnumStyle::Quoted,
                _ => EnumStyle::Bare,
            }
            .delimiters();
            match (release < Release::DEFAULT).then(|| enumerant.name_in(release)).flatten() {
                Some(name) => write!(f, "{open}{name}{close}"),
                None => write!(f, "{open}{enumerant}{close}"),
            }
        }
        (Attr::String(name), Style::Symbol) => SymbolName(name).fmt(f),
        (Attr::String(word), Style::Bare) => f.write_str(word),
        (Attr::String(text), _) => Quoted(text).fmt(f),
        (Attr::Int(value, ty), Style::Int) => Scalar(*value as u64, ty).fmt(f),
        (Attr::Array(elements), Style::List) => elements.iter().enumerate().try_for_each(|(n, element)| {
            f.write_str(if n == 0 { "" } else { ", " })?;
            if let Attr::Int(value, ty) = element {
                Scalar(*value as u64, ty).fmt(f)
            } else {
                element.in_release(release).fmt(f)
            }
        }),
        (_, Style::List) if let Some(numbers) = attr.as_i32_tensor() => Separated(&numbers).fmt(f),
        (_, Style::Bracketed) if let Some(numbers) = attr.as_integers() => write!(f, "[{}]", Separated(&numbers)),
        (Attr::DenseArray(array), Style::List) => Separated(array.bits.iter().map(|&each| each as i64)).fmt(f),
        _ => attr.in_release(release).fmt(f),
    })
}

/// The attributes of one argument or result, if it has any.
pub(super) fn attrs_at<'a>(op: Op<'a>, list: &str, index: usize) -> Option<&'a Attrs> {
    op.attr(list)?.as_array()?.get(index)?.as_dict().filter(|attrs| !attrs.is_empty())
}
