//! Attributes: the constant data on ops.

use smol_str::SmolStr;

use crate::Verbatim;
use crate::affine::{AffineMap, IntegerSet};
use crate::enums::{Capability, ClientAPI, DeviceType, Enum, Enumerant, Extension, StorageClass, Vendor, Version};
use crate::ops::{Choice, Flags};
use crate::types::{Decorated, Extent, FloatType, Interned, ShapedType, Type};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Attr {
    Unit,
    /// An integer or `index` of up to 64 bits: zero-extended if its type is unsigned or `i1`, else
    /// sign-extended.
    Int(i64, Type),
    /// A float's bits, in its own width, if that is 64 at most.
    Float(u64, FloatType),
    /// The bits of an `f80` or an `f128`.
    WideFloat(Interned<u128>, FloatType),
    String(SmolStr),
    /// `@name`
    Symbol(SmolStr),
    /// `@module::@name`: two names or more, the outermost first.
    SymbolPath(Interned<Vec<SmolStr>>),
    Type(Type),
    Array(Interned<Vec<Attr>>),
    Dict(Interned<Attrs>),
    /// `dense<[1, 2]> : vector<2xi32>`
    Dense(Interned<Elements>),
    /// `dense<...>` whose elements take more than a word each: complex numbers and [wide](FloatType::is_wide) floats.
    WideDense(Interned<WideElements>),
    /// `dense_resource<weights> : tensor<4xf32>`
    Resource(Interned<Resource>),
    /// `array<i32: 1, 2>`, whose `ty` is that of one element.
    DenseArray(Interned<Elements>),
    Enum(Enumerant),
    Vce(Interned<Vce>),
    TargetEnv(Interned<TargetEnv>),
    InterfaceVarAbi(InterfaceVarAbi),
    Record(Interned<Record>),
    Location(Interned<Location>),
    /// `#spirl.decorations<...>`
    Decorations(Interned<Vec<Decorated>>),
    Strided(Interned<StridedLayout>),
    AffineMap(Interned<AffineMap>),
    IntegerSet(Interned<IntegerSet>),
    /// `#gpu<dim x>`, with the position of its word.
    Choice(&'static Choice, usize),
    /// `#arith.fastmath<nnan,ninf>`, with a bit for each word.
    Flags(&'static Flags, u32),
    Opaque(Interned<OpaqueAttr>),
}

/// An attribute that is kept only to be compared and printed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpaqueAttr {
    pub kind: OpaqueKind,
    pub text: Verbatim,
    /// The type after its colon.
    pub ty: Option<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OpaqueKind {
    /// An attribute of another dialect.
    Dialect,
    /// An integer of more than 64 bits.
    Integer,
    /// A string that has a type, or is no UTF-8.
    String,
    Sparse,
    /// `distinct`, and lists of strings or of very wide numbers.
    Other,
}

/// `strided<[8, 1], offset: ?>`, counted in elements. `None` stands for `?`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StridedLayout {
    pub strides: Vec<Option<i64>>,
    pub offset: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WideElements {
    pub ty: Type,
    /// The bits of each element's real and imaginary part. The second is zero if it has none. A splat has one element.
    pub bits: Vec<[u128; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Elements {
    pub ty: Type,
    /// Each element as [`Attr::Int`] or [`Attr::Float`] holds it. A dense splat has just one.
    pub bits: Vec<u64>,
}

/// Elements that stand at the end of the file. [`Resource::elements`] gives them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    /// As it is written.
    pub name: SmolStr,
    pub ty: Type,
    /// `0x...`, unless the file lacks them.
    pub digits: Option<Interned<String>>,
}

/// A version, capabilities and extensions: `#spirv.vce<...>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Vce {
    pub version: Version,
    pub capabilities: Vec<Capability>,
    pub extensions: Vec<Extension>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetEnv {
    pub vce: Vce,
    pub api: ClientAPI,
    pub vendor: Vendor,
    pub device_type: DeviceType,
    pub device_id: Option<u32>,
    /// A `#spirv.resource_limits`.
    pub limits: Interned<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InterfaceVarAbi {
    pub descriptor_set: u32,
    pub binding: u32,
    pub class: Option<StorageClass>,
}

/// An attribute of the form `#spirv.name<key = value, ...>`, such as `entry_point_abi`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    pub mnemonic: &'static str,
    /// In the order in which they print. A field that is absent, or has its default, is left out.
    pub fields: Vec<(&'static str, Attr)>,
}

impl Record {
    pub fn get(&self, key: &str) -> Option<&Attr> {
        self.fields.iter().find(|(each, _)| *each == key).map(|(_, value)| value)
    }
}

/// Where an op came from, as its `loc(...)` says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Unknown,
    /// A file with a line and a column, and for a range the line and column of its end.
    File {
        name: SmolStr,
        start: (u32, u32),
        end: Option<(u32, u32)>,
    },
    Named(SmolStr, Interned<Location>),
    CallSite {
        callee: Interned<Location>,
        caller: Interned<Location>,
    },
    Fused(Option<Attr>, Vec<Interned<Location>>),
    /// A location of another dialect.
    Opaque(Attr),
}

impl Attr {
    pub fn i32(value: i32) -> Attr {
        Attr::Int(value.into(), Type::I32)
    }

    pub fn bool(value: bool) -> Attr {
        Attr::Int(value.into(), Type::BOOL)
    }

    pub fn array(elements: impl IntoIterator<Item = Attr>) -> Attr {
        Attr::Array(Interned::new(elements.into_iter().collect()))
    }

    pub fn of_enum(value: impl Enum) -> Attr {
        Attr::Enum(value.into())
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Attr::Int(value, _) = self { Some(*value) } else { None }
    }

    pub fn as_enum<E: Enum>(&self) -> Option<E> {
        if let Attr::Enum(enumerant) = self { enumerant.get() } else { None }
    }

    pub fn as_string(&self) -> Option<&SmolStr> {
        if let Attr::String(text) = self { Some(text) } else { None }
    }

    pub fn as_symbol(&self) -> Option<&SmolStr> {
        if let Attr::Symbol(name) = self { Some(name) } else { None }
    }

    pub fn as_type(&self) -> Option<&Type> {
        if let Attr::Type(ty) = self { Some(ty) } else { None }
    }

    pub fn as_array(&self) -> Option<&[Attr]> {
        if let Attr::Array(elements) = self { Some(elements) } else { None }
    }

    /// A list of numbers as TOSA's ops hold it.
    pub(crate) fn i32_tensor(mut numbers: Vec<i32>) -> Attr {
        let shaped = ShapedType { shape: Some(vec![Extent::Fixed(numbers.len() as u64)]), element: Type::I32 };
        if numbers.iter().all(|number| *number == numbers[0]) {
            numbers.truncate(1);
        }
        let bits = numbers.into_iter().map(|number| number as u64).collect();
        Attr::Dense(Interned::new(Elements { ty: Type::ArmTensor(Interned::new(shaped)), bits }))
    }

    /// The numbers of a `dense<...> : !spirv.arm.tensor<4xi32>`, if it has 1 to 6, as all of TOSA's lists do.
    pub fn as_i32_tensor(&self) -> Option<Vec<i32>> {
        let Attr::Dense(elements) = self else { return None };
        let Type::ArmTensor(tensor) = &elements.ty else { return None };
        let Some(&[Extent::Fixed(length @ 1..=6)]) = tensor.shape.as_deref() else { return None };
        let numbers = elements.bits.iter().cycle().take(length as usize).map(|&bits| bits as i32);
        (tensor.element == Type::I32).then(|| numbers.collect())
    }

    pub fn as_dict(&self) -> Option<&Attrs> {
        if let Attr::Dict(entries) = self { Some(entries) } else { None }
    }

    pub fn opaque_kind(&self) -> Option<OpaqueKind> {
        if let Attr::Opaque(opaque) = self { Some(opaque.kind) } else { None }
    }

    /// The type of a number or of elements.
    pub fn ty(&self) -> Option<Type> {
        match self {
            Attr::Int(_, ty) => Some(ty.clone()),
            Attr::Float(_, float) | Attr::WideFloat(_, float) => Some(Type::Float(*float)),
            Attr::WideDense(elements) => Some(elements.ty.clone()),
            Attr::Dense(elements) => Some(elements.ty.clone()),
            Attr::Resource(resource) => Some(resource.ty.clone()),
            Attr::Opaque(opaque) => opaque.ty.clone(),
            _ => None,
        }
    }

    /// `array<i64: 1, 2>`
    pub fn i64_array(numbers: impl IntoIterator<Item = i64>) -> Attr {
        let bits = numbers.into_iter().map(i64::cast_unsigned).collect();
        Attr::DenseArray(Interned::new(Elements { ty: Type::I64, bits }))
    }

    /// The numbers of `array<i64: 1, 2>` or of `[1, 2]`.
    pub fn as_integers(&self) -> Option<Vec<i64>> {
        match self {
            Attr::DenseArray(array) => Some(array.bits.iter().map(|bits| bits.cast_signed()).collect()),
            _ => self.as_array()?.iter().map(Attr::as_int).collect(),
        }
    }

    pub fn as_affine_map(&self) -> Option<&AffineMap> {
        if let Attr::AffineMap(map) = self { Some(map) } else { None }
    }
}

/// Named attributes, sorted by name as MLIR prints them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attrs(Vec<(SmolStr, Attr)>);

impl Attrs {
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Attr> {
        self.0.iter().find(|(each, _)| each == name).map(|(_, value)| value)
    }

    /// Returns the value that was replaced.
    pub fn set(&mut self, name: impl Into<SmolStr>, value: Attr) -> Option<Attr> {
        let name = name.into();
        match self.0.binary_search_by(|(each, _)| each.cmp(&name)) {
            Ok(at) => Some(std::mem::replace(&mut self.0[at].1, value)),
            Err(at) => {
                // Most ops have one attribute at most, and a vector's first growth is to four.
                self.0.reserve_exact(usize::from(self.0.is_empty()));
                self.0.insert(at, (name, value));
                None
            }
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<Attr> {
        let at = self.0.iter().position(|(each, _)| each == name)?;
        Some(self.0.remove(at).1)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&SmolStr, &Attr)> + Clone {
        self.0.iter().map(|(name, value)| (name, value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<N: Into<SmolStr>> FromIterator<(N, Attr)> for Attrs {
    /// Of two entries with one name, the first stays.
    fn from_iter<I: IntoIterator<Item = (N, Attr)>>(entries: I) -> Attrs {
        let mut entries: Vec<(SmolStr, Attr)> = entries.into_iter().map(|(name, value)| (name.into(), value)).collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|a, b| a.0 == b.0);
        Attrs(entries)
    }
}
