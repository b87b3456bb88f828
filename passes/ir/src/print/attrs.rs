//! Attributes and locations.

use std::fmt::{self, Display, Formatter};

use super::abbreviator::{Abbreviator, Short};
use super::derived::derived_attr;
use super::derived_types::OwnDecorations;
use super::elements;
use super::numbers::Scalar;
use super::strings::{Key, Quoted, Separated, SymbolName};
use crate::attrs::{Elements, InterfaceVarAbi, Location, Record, TargetEnv, Vce};
use crate::enums::{ClientAPI, DeviceType, Vendor};
use crate::enums::{EnumKind, Enumerant};
use crate::records::{self, FieldKind, Presence};
use crate::types::{FloatType, Interned};
use crate::{Attr, Attrs, Type};

impl Display for Attr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Short(self, None).fmt(f)
    }
}

impl Display for Short<'_, Attr> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Short(attr, aliases) = *self;
        if let Some(alias) = aliases.and_then(|aliases| aliases.attr_alias(attr)) {
            return f.write_str(alias);
        }
        match attr {
            Attr::Unit => f.write_str("unit"),
            Attr::Int(value, ty) if *ty == Type::BOOL => Scalar(*value as u64, ty).fmt(f),
            Attr::Int(value, ty) => write!(f, "{} : {ty}", Scalar(*value as u64, ty)),
            Attr::Float(bits, float) => write!(f, "{} : {float}", Scalar(*bits, &Type::Float(*float))),
            Attr::String(text) => Quoted(text).fmt(f),
            Attr::Symbol(name) => SymbolName(name).fmt(f),
            Attr::SymbolPath(path) => {
                SymbolName(&path[0]).fmt(f)?;
                path[1..].iter().try_for_each(|name| write!(f, "::{}", SymbolName(name)))
            }
            Attr::Type(ty) => Short(ty, aliases).fmt(f),
            Attr::Array(elements) => write!(f, "[{}]", Separated(elements.iter().map(|each| Elided(each, aliases)))),
            Attr::Dict(entries) => Short(&**entries, aliases).fmt(f),
            Attr::Dense(elements) => {
                f.write_str("dense<")?;
                elements::dense(elements, f)?;
                write!(f, "> : {}", Short(&elements.ty, aliases))
            }
            Attr::DenseArray(array) if array.bits.is_empty() => write!(f, "array<{}>", array.ty),
            Attr::DenseArray(array) => write!(f, "array<{}: {}>", array.ty, scalars(array)),
            Attr::Enum(enumerant @ Enumerant { kind: EnumKind::Derived(_), .. }) => derived_attr(*enumerant).fmt(f),
            Attr::Enum(enumerant) => write!(f, "#spirv.{}<{enumerant}>", enumerant.kind.mnemonic()),
            Attr::Vce(vce) => vce.fmt(f),
            Attr::TargetEnv(env) => env.fmt(f),
            Attr::InterfaceVarAbi(InterfaceVarAbi { descriptor_set, binding, class }) => {
                write!(f, "#spirv.interface_var_abi<({descriptor_set}, {binding})")?;
                class.iter().try_for_each(|class| write!(f, ", {class}"))?;
                f.write_str(">")
            }
            Attr::Record(record) => record.fmt(f),
            Attr::Decorations(list) => write!(f, "#{}<{}>", crate::OWN_DECORATIONS, OwnDecorations(list)),
            Attr::Location(location) => {
                let alias =
                    |inner: &Interned<Location>| aliases?.attr_alias(&Attr::Location(inner.clone())).map(str::to_owned);
                write!(f, "loc({})", Place(location, &alias))
            }
            Attr::Opaque(opaque) => {
                f.write_str(&opaque.0)?;
                opaque.1.iter().try_for_each(|ty| write!(f, " : {ty}"))
            }
        }
    }
}

/// An attribute without the `: i64` or `: f64` that a number has by default.
pub(super) struct Elided<'a>(pub(super) &'a Attr, pub(super) Option<&'a Abbreviator>);

impl Display for Elided<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Attr::Int(value, ty) if *ty == Type::I64 => value.fmt(f),
            Attr::Float(bits, FloatType::F64) => {
                let text = Scalar(*bits, &Type::F64).to_string();
                write!(f, "{text}{}", if text.starts_with("0x") { " : f64" } else { "" })
            }
            attr => Short(attr, self.1).fmt(f),
        }
    }
}

impl Display for Attrs {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Short(self, None).fmt(f)
    }
}

impl Display for Short<'_, Attrs> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("{")?;
        for (n, (name, value)) in self.0.iter().enumerate() {
            write!(f, "{}{}", if n == 0 { "" } else { ", " }, entry(name, value, self.1))?;
        }
        f.write_str("}")
    }
}

/// `name = value`, or the name alone for a unit.
pub(super) fn entry(name: &str, value: &Attr, aliases: Option<&super::Abbreviator>) -> impl Display {
    fmt::from_fn(move |f| match value {
        Attr::Unit => Key(name).fmt(f),
        _ => write!(f, "{} = {}", Key(name), Short(value, aliases)),
    })
}

fn scalars(array: &Elements) -> impl Display {
    Separated(array.bits.iter().map(|&bits| Scalar(bits, &array.ty)))
}

impl Display for Vce {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "#spirv.vce<{}, [{}], [{}]>",
            self.version,
            Separated(&self.capabilities),
            Separated(&self.extensions)
        )
    }
}

/// MLIR stops at the first `Unknown` of the vendor and the device type. What follows one is kept here.
impl Display for TargetEnv {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#spirv.target_env<{}", self.vce)?;
        if self.api != ClientAPI::Unknown {
            write!(f, ", api={}", self.api)?;
        }
        match (self.vendor, self.device_type, self.device_id) {
            (Vendor::Unknown, DeviceType::Unknown, None) => {}
            (vendor, DeviceType::Unknown, None) => write!(f, ", {vendor}")?,
            (vendor, device_type, None) => write!(f, ", {vendor}:{device_type}")?,
            (vendor, device_type, Some(id)) => write!(f, ", {vendor}:{device_type}:{id}")?,
        }
        write!(f, ", {}>", self.limits)
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#spirv.{}<", self.mnemonic)?;
        let fields = records::find(self.mnemonic).map(|(_, fields)| fields).unwrap_or_default();
        let is_default = |name: &str, value: &Attr| {
            let presence = fields.iter().find(|field| field.name == name).map(|field| field.presence);
            matches!(presence, Some(Presence::Default(default)) if value.to_string() == default)
        };
        for (n, (name, value)) in self.fields.iter().filter(|(name, value)| !is_default(name, value)).enumerate() {
            write!(f, "{}{name} = ", if n == 0 { "" } else { ", " })?;
            match (fields.iter().find(|field| field.name == *name).map(|field| field.kind), value) {
                (Some(FieldKind::Signed), Attr::Int(value, _)) => write!(f, "{value}")?,
                (Some(FieldKind::Unsigned), Attr::Int(value, _)) => write!(f, "{}", *value as u32)?,
                (Some(FieldKind::BareEnum(_)), Attr::Enum(enumerant)) => enumerant.fmt(f)?,
                (_, Attr::Enum(enumerant)) => write!(f, "<{enumerant}>")?,
                (_, Attr::DenseArray(array)) => write!(f, "[{}]", scalars(array))?,
                _ => value.fmt(f)?,
            }
        }
        f.write_str(">")
    }
}

/// `loc(...)`
impl Display for Location {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "loc({})", Place(self, &|_| None))
    }
}

/// What stands in a `loc(...)`. The function gives the alias of a location within it, if that has one.
pub(super) struct Place<'a>(pub(super) &'a Location, pub(super) &'a dyn Fn(&Interned<Location>) -> Option<String>);

impl Display for Place<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let inner = |location: &Interned<Location>, f: &mut Formatter<'_>| match self.1(location) {
            Some(alias) => f.write_str(&alias),
            None => Place(location, self.1).fmt(f),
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
