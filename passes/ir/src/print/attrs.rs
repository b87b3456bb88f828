//! Attributes and locations.

use std::fmt::{self, Display, Formatter};

use super::derived::derived_attr;
use super::derived_types::OwnDecorations;
use super::elements;
use super::notation::{Notation, Shown};
use super::numbers::{Scalar, float_text};
use super::strings::{Key, Quoted, Separated, SymbolName};
use crate::attrs::{Elements, InterfaceVarAbi, Location, Record, StridedLayout, TargetEnv, Vce};
use crate::enums::{ClientAPI, DeviceType, Vendor};
use crate::enums::{EnumKind, Enumerant};
use crate::ops::Flags;
use crate::records::{self, FieldKind, Presence};
use crate::release::attributes::{ENTRY_POINT_ABI, old_fields, old_interface};
use crate::release::spellings::{INTERFACE_DICTIONARY, LOCAL_SIZE, NEW_PREFIX};
use crate::types::{FloatType, Interned};
use crate::verbatim::Stretch;
use crate::{Attr, Attrs, Type, Verbatim};

impl Display for Shown<'_, Attr> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Shown(attr, notation) = *self;
        let aliases = notation.aliases;
        let plain = notation.without_aliases();
        let prefix = notation.prefix();
        if let Some(alias) = aliases.and_then(|aliases| aliases.attr_alias(attr)) {
            return f.write_str(alias);
        }
        if let Some(alias) = notation.affine_aliases.and_then(|aliases| aliases.alias_of(attr)) {
            return f.write_str(&alias);
        }
        match attr {
            Attr::Unit => f.write_str("unit"),
            Attr::Int(value, ty) if *ty == Type::BOOL => Scalar(*value as u64, ty).fmt(f),
            Attr::Int(value, ty) => write!(f, "{} : {ty}", Scalar(*value as u64, ty)),
            Attr::Float(bits, float) => write!(f, "{} : {float}", Scalar(*bits, &Type::Float(*float))),
            Attr::WideFloat(bits, float) => write!(f, "{} : {float}", float_text(**bits, *float)),
            Attr::String(text) => Quoted(text).fmt(f),
            Attr::Symbol(name) => SymbolName(name).fmt(f),
            Attr::SymbolPath(path) => {
                SymbolName(&path[0]).fmt(f)?;
                path[1..].iter().try_for_each(|name| write!(f, "::{}", SymbolName(name)))
            }
            Attr::Type(ty) => notation.show(ty).fmt(f),
            Attr::Array(elements) => write!(f, "[{}]", Separated(elements.iter().map(|each| Elided(each, notation)))),
            Attr::Dict(entries) => notation.show(&**entries).fmt(f),
            Attr::Dense(elements) => {
                f.write_str("dense<")?;
                elements::dense(elements, f)?;
                write!(f, "> : {}", notation.show(&elements.ty))
            }
            Attr::WideDense(elements) => {
                f.write_str("dense<")?;
                elements::wide_dense(elements, f)?;
                write!(f, "> : {}", notation.show(&elements.ty))
            }
            Attr::Resource(resource) => {
                write!(f, "dense_resource<{}> : {}", resource.name, notation.show(&resource.ty))
            }
            Attr::DenseArray(array) if array.bits.is_empty() => write!(f, "array<{}>", array.ty),
            Attr::DenseArray(array) => write!(f, "array<{}: {}>", array.ty, scalars(array)),
            Attr::Enum(enumerant @ Enumerant { kind: EnumKind::Derived(_), .. }) => derived_attr(*enumerant).fmt(f),
            Attr::Enum(enumerant) => {
                write!(f, "#{prefix}{}<{}>", enumerant.kind.mnemonic(), notation.enumerant(*enumerant))
            }
            Attr::Vce(vce) => plain.show(&**vce).fmt(f),
            Attr::TargetEnv(env) => plain.show(&**env).fmt(f),
            Attr::InterfaceVarAbi(abi) if notation.has(INTERFACE_DICTIONARY) => old_interface(*abi).fmt(f),
            Attr::InterfaceVarAbi(InterfaceVarAbi { descriptor_set, binding, class }) => {
                write!(f, "#{prefix}interface_var_abi<({descriptor_set}, {binding})")?;
                class.iter().try_for_each(|&class| write!(f, ", {}", notation.enumerant(class)))?;
                f.write_str(">")
            }
            Attr::Record(record) => plain.show(&**record).fmt(f),
            Attr::Decorations(list) => write!(f, "#{}<{}>", crate::OWN_DECORATIONS, OwnDecorations(list, plain)),
            Attr::Location(location) => {
                let alias =
                    |inner: &Interned<Location>| aliases?.attr_alias(&Attr::Location(inner.clone())).map(str::to_owned);
                write!(f, "loc({})", LocationBody(location, &alias))
            }
            Attr::Strided(layout) => layout.fmt(f),
            Attr::AffineMap(map) => map.fmt(f),
            Attr::IntegerSet(set) => set.fmt(f),
            Attr::Choice(choice, position) => {
                let dialect = choice.dialect;
                let mnemonic = choice.mnemonic;
                let word = choice.words[*position];
                if choice.as_string.contains(notation.release) {
                    write!(f, "\"{word}\"")
                } else if choice.quoted.contains(notation.release) {
                    write!(f, "#{dialect}<\"{mnemonic} {word}\">")
                } else if choice.spaced.contains(notation.release) {
                    write!(f, "#{dialect}<{mnemonic} {word}>")
                } else {
                    write!(f, "#{dialect}.{mnemonic}<{word}>")
                }
            }
            Attr::Flags(flags, bits) => write!(f, "#{}.{}", flags.dialect, flag_list(flags, *bits)),
            Attr::Opaque(opaque) => {
                plain.show(&opaque.text).fmt(f)?;
                opaque.ty.iter().try_for_each(|ty| write!(f, " : {}", notation.show(ty)))
            }
        }
    }
}

/// `fastmath<nnan,ninf>`
pub(super) fn flag_list(flags: &Flags, bits: u32) -> String {
    let set = flags.words.iter().enumerate().filter(|(n, _)| bits >> n & 1 == 1).map(|(_, word)| *word);
    let list = match flags.all {
        _ if bits == 0 => "none".to_owned(),
        Some(all) if bits == flags.all_bits() => all.to_owned(),
        _ => set.collect::<Vec<_>>().join(flags.separator),
    };
    format!("{}<{list}>", flags.keyword)
}

impl Display for StridedLayout {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = |number: &Option<i64>| number.map_or("?".to_owned(), |number| number.to_string());
        write!(f, "strided<[{}]", Separated(self.strides.iter().map(text)))?;
        if self.offset != Some(0) {
            write!(f, ", offset: {}", text(&self.offset))?;
        }
        f.write_str(">")
    }
}

impl Display for Shown<'_, Verbatim> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.stretches().into_iter().try_for_each(|stretch| match stretch {
            Stretch::Text(text) => f.write_str(text),
            Stretch::Literal(literal) => self.1.show(literal).fmt(f),
        })
    }
}

/// An attribute without the `: i64` or `: f64` that a number has by default.
pub(super) struct Elided<'a>(pub(super) &'a Attr, pub(super) Notation<'a>);

impl Display for Elided<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Attr::Int(value, ty) if *ty == Type::I64 => value.fmt(f),
            Attr::Float(bits, FloatType::F64) => {
                let text = Scalar(*bits, &Type::F64).to_string();
                write!(f, "{text}{}", if text.starts_with("0x") { " : f64" } else { "" })
            }
            attr => self.1.show(attr).fmt(f),
        }
    }
}

impl Display for Shown<'_, Attrs> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", Separated(self.0.iter().map(|(name, value)| entry(name, value, self.1))))
    }
}

/// `name = value`, or the name alone for a unit.
pub(super) fn entry<'a>(name: &'a str, value: &'a Attr, notation: Notation<'a>) -> impl Display {
    fmt::from_fn(move |f| {
        match name.strip_prefix(NEW_PREFIX) {
            Some(short) => Key(&[notation.prefix(), short].concat()).fmt(f)?,
            None => Key(name).fmt(f)?,
        }
        if *value == Attr::Unit { Ok(()) } else { write!(f, " = {}", notation.show(value)) }
    })
}

fn scalars(array: &Elements) -> impl Display {
    Separated(array.bits.iter().map(|&bits| Scalar(bits, &array.ty)))
}

impl Display for Shown<'_, Vce> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Shown(vce, notation) = *self;
        let capabilities = Separated(vce.capabilities.iter().map(|&each| notation.enumerant(each)));
        let extensions = Separated(vce.extensions.iter().map(|&each| notation.enumerant(each)));
        write!(f, "#{}vce<{}, [{capabilities}], [{extensions}]>", notation.prefix(), vce.version)
    }
}

/// MLIR stops at the first `Unknown` of the vendor and the device type. What follows one is kept here.
impl Display for Shown<'_, TargetEnv> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Shown(env, notation) = *self;
        write!(f, "#{}target_env<{}", notation.prefix(), notation.show(&env.vce))?;
        if env.api != ClientAPI::Unknown {
            write!(f, ", api={}", env.api)?;
        }
        match (env.vendor, env.device_type, env.device_id) {
            (Vendor::Unknown, DeviceType::Unknown, None) => {}
            (vendor, DeviceType::Unknown, None) => write!(f, ", {vendor}")?,
            (vendor, device_type, None) => write!(f, ", {vendor}:{device_type}")?,
            (vendor, device_type, Some(id)) => write!(f, ", {vendor}:{device_type}:{id}")?,
        }
        write!(f, ", {}>", notation.show(&*env.limits))
    }
}

impl Display for TargetEnv {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Notation::default().show(self).fmt(f)
    }
}

impl Display for Shown<'_, Record> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Shown(record, notation) = *self;
        if let Some(fields) = old_fields(record, notation.release) {
            if !notation.has(LOCAL_SIZE) {
                return notation.show(&fields).fmt(f);
            }
            let entries = Separated(fields.iter().map(|(name, value)| entry(name, value, notation)));
            return write!(f, "#{}{ENTRY_POINT_ABI}<{entries}>", notation.prefix());
        }
        write!(f, "#{}{}<", notation.prefix(), record.mnemonic)?;
        let fields = records::find(record.mnemonic).map(|(_, fields)| fields).unwrap_or_default();
        let is_default = |name: &str, value: &Attr| {
            let presence = fields.iter().find(|field| field.name == name).map(|field| field.presence);
            matches!(presence, Some(Presence::Default(default)) if value.to_string() == default)
        };
        for (n, (name, value)) in record.fields.iter().filter(|(name, value)| !is_default(name, value)).enumerate() {
            write!(f, "{}{name} = ", if n == 0 { "" } else { ", " })?;
            match (fields.iter().find(|field| field.name == *name).map(|field| field.kind), value) {
                (Some(FieldKind::Signed), Attr::Int(value, _)) => write!(f, "{value}")?,
                (Some(FieldKind::Unsigned), Attr::Int(value, _)) => write!(f, "{}", *value as u32)?,
                (Some(FieldKind::BareEnum(_)), &Attr::Enum(enumerant)) => notation.enumerant(enumerant).fmt(f)?,
                (_, &Attr::Enum(enumerant)) => write!(f, "<{}>", notation.enumerant(enumerant))?,
                (_, Attr::DenseArray(array)) => write!(f, "[{}]", scalars(array))?,
                _ => notation.show(value).fmt(f)?,
            }
        }
        f.write_str(">")
    }
}

/// `loc(...)`
impl Display for Location {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "loc({})", LocationBody(self, &|_| None))
    }
}

/// What stands in a `loc(...)`. The function gives the alias of a location within it, if that has one.
pub(super) struct LocationBody<'a>(
    pub(super) &'a Location,
    pub(super) &'a dyn Fn(&Interned<Location>) -> Option<String>,
);

impl Display for LocationBody<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let inner = |location: &Interned<Location>, f: &mut Formatter<'_>| match self.1(location) {
            Some(alias) => f.write_str(&alias),
            None => LocationBody(location, self.1).fmt(f),
        };
        let inner = |location| fmt::from_fn(move |f| inner(location, f));
        match self.0 {
            Location::Unknown => f.write_str("unknown"),
            Location::File { name, start: (line, column), end } => {
                write!(f, "{}:{line}:{column}", Quoted(name))?;
                match end {
                    Some((last, column)) if last == line => write!(f, " to :{column}"),
                    Some((last, column)) => write!(f, " to {last}:{column}"),
                    None => Ok(()),
                }
            }
            Location::Named(name, child) if **child == Location::Unknown => Quoted(name).fmt(f),
            Location::Named(name, child) => write!(f, "{}({})", Quoted(name), inner(child)),
            Location::CallSite { callee, caller } => write!(f, "callsite({} at {})", inner(callee), inner(caller)),
            Location::Fused(None, places) => write!(f, "fused[{}]", Separated(places.iter().map(inner))),
            Location::Fused(Some(metadata), places) => {
                write!(f, "fused<{metadata}>[{}]", Separated(places.iter().map(inner)))
            }
            Location::Opaque(attr) => attr.fmt(f),
        }
    }
}
