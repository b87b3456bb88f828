//! The `#spirv` attributes.

use spirl_syntax::SyntaxKind;

use super::codes::INVALID_ATTRIBUTE;
use super::cursor::{Cursor, Read, Term};
use super::literals::{Literals, fail, head_range, within};
use super::numbers::{integer, word};
use super::releases::Remedy;
use super::spirv_types::unknown_mnemonic;
use crate::attrs::{Elements, InterfaceVarAbi, Record, TargetEnv, Vce};
use crate::enums::{ClientAPI, DeviceType, Enum, EnumKind, EnumStyle, Enumerant, Vendor};
use crate::records::{self, Field, FieldKind, Presence, RECORDS, RESOURCE_LIMITS};
use crate::release::spellings;
use crate::types::{IntType, Interned, Signedness};
use crate::{Attr, Type, did_you_mean};

/// The device id that MLIR takes for none.
const UNKNOWN_DEVICE: u32 = 0x7FFF_FFFF;

const SI32: IntType = IntType { width: 32, sign: Signedness::Signed };

impl Literals<'_> {
    pub(super) fn spirv_attr(&mut self, mnemonic: &str, term: Term<'_>) -> Read<Attr> {
        self.notes.mnemonic(mnemonic, term);
        if let Some(&kind) = EnumKind::ALL.iter().find(|kind| kind.mnemonic() == mnemonic) {
            self.notes.note(spellings::ENUMERANT_ATTRIBUTE, term.range, |_| Remedy::Outer);
            return Ok(Attr::Enum(Enumerant { kind, word: self.angled(&mut within(term)?, kind)? }));
        }
        if let Some((mnemonic, fields)) = records::find(mnemonic) {
            let (record, spelling) = match self.local_size(mnemonic, term)? {
                Some(record) => (record, Some(spellings::LOCAL_SIZE)),
                None => (Record { mnemonic, fields: self.fields(term, fields)? }, None),
            };
            self.notes.record(&record, spelling, term.range);
            return Ok(Attr::Record(Interned::new(record)));
        }
        let others = ["vce", "target_env", "interface_var_abi"];
        if !others.contains(&mnemonic) {
            let enums = EnumKind::ALL.iter().map(|kind| kind.mnemonic());
            let known = enums.chain(RECORDS.iter().map(|record| record.0)).chain(others);
            return unknown_mnemonic(INVALID_ATTRIBUTE, "attribute", term, mnemonic, known);
        }
        let c = &mut within(term)?;
        let attr = match mnemonic {
            "vce" => {
                let vce = Vce {
                    version: self.keyword(c)?,
                    capabilities: self.next_keywords(c)?,
                    extensions: self.next_keywords(c)?,
                };
                Attr::Vce(Interned::new(vce))
            }
            "target_env" => Attr::TargetEnv(Interned::new(self.target_env(c)?)),
            _ => {
                let abi = self.interface_var_abi(c)?;
                self.notes.interface(abi, spellings::INTERFACE_ATTRIBUTE, term.range)
            }
        };
        c.expect_text(">")?;
        Ok(attr)
    }

    fn target_env(&mut self, c: &mut Cursor<'_>) -> Read<TargetEnv> {
        let vce = self.attr_like(c, "a `#spirv.vce`", |attr| match attr {
            Attr::Vce(vce) => Some(Vce::clone(&vce)),
            _ => None,
        })?;
        c.expect_text(",")?;
        let (mut api, mut vendor, mut device_type) = (ClientAPI::Unknown, Vendor::Unknown, DeviceType::Unknown);
        let mut device_id = None;
        if c.peek().text == "api" {
            self.notes.require(spellings::CLIENT_API, c.bump().range);
            c.expect_text("=")?;
            api = self.keyword(c)?;
            c.expect_text(",")?;
        }
        if c.at(SyntaxKind::Ident) {
            self.notes.require(spellings::VENDOR, c.peek().range);
            vendor = self.keyword(c)?;
            if c.eat(SyntaxKind::Colon) {
                device_type = self.keyword(c)?;
                if c.eat(SyntaxKind::Colon) {
                    device_id = Some(word(c)?).filter(|&id| id != UNKNOWN_DEVICE);
                }
            }
            c.expect_text(",")?;
        }
        let start = c.peek().range.start();
        let limits = match self.attr(c)? {
            Attr::Record(record) if record.mnemonic == RESOURCE_LIMITS => Some(record),
            other => self.notes.old_record(RESOURCE_LIMITS, &other, c.since(start)),
        };
        let Some(limits) = limits else {
            return fail(INVALID_ATTRIBUTE, c.since(start), "expected a `#spirv.resource_limits`");
        };
        Ok(TargetEnv { vce, api, vendor, device_type, device_id, limits })
    }

    fn fields(&mut self, term: Term<'_>, fields: &'static [Field]) -> Read<Vec<(&'static str, Attr)>> {
        let mut values: Vec<Option<Attr>> = vec![None; fields.len()];
        within(term)?.list(">", |c| {
            let key = c.expect(SyntaxKind::Ident, "a field's name")?;
            let Some(n) = fields.iter().position(|field| field.name == key.text) else {
                let hint = did_you_mean(key.text, fields.iter().map(|field| field.name));
                return fail(
                    INVALID_ATTRIBUTE,
                    key.range,
                    format!("`{}` has no field `{}`{hint}", term.head(), key.text),
                );
            };
            c.expect_text("=")?;
            match values[n].replace(self.field(c, fields[n].kind)?) {
                Some(_) => fail(INVALID_ATTRIBUTE, key.range, format!("`{}` is given twice", key.text)),
                None => Ok(()),
            }
        })?;
        let mut given = Vec::new();
        for (field, value) in fields.iter().zip(values) {
            match (value, field.presence) {
                (None, Presence::Required) => {
                    let message = format!("`{}` needs the field `{}`", term.head(), field.name);
                    return fail(INVALID_ATTRIBUTE, head_range(term), message);
                }
                (value, _) => given.extend(value.map(|value| (field.name, value))),
            }
        }
        Ok(given)
    }

    fn field(&mut self, c: &mut Cursor<'_>, kind: FieldKind) -> Read<Attr> {
        Ok(match kind {
            FieldKind::Signed => Attr::Int(integer(c, SI32)?, Type::I32),
            FieldKind::Unsigned => Attr::i32(word(c)? as i32),
            FieldKind::Bool => self.attr_like(c, "`true` or `false`", |attr| Some(Attr::bool(attr.as_int()? != 0)))?,
            FieldKind::String => self.attr_like(c, "a string", |attr| attr.as_string().is_some().then_some(attr))?,
            FieldKind::Array => self.attr_like(c, "an array", |attr| attr.as_array().is_some().then_some(attr))?,
            FieldKind::Type => Attr::Type(self.ty(c)?),
            FieldKind::Ints if c.at(SyntaxKind::Hash) => self.attr_like(c, "an `array<i32>`", |attr| {
                matches!(&attr, Attr::DenseArray(array) if array.ty == Type::I32).then_some(attr)
            })?,
            FieldKind::Ints => {
                c.expect_text("[")?;
                let mut bits = Vec::new();
                c.list("]", |c| integer(c, SI32).map(|value| bits.push(value as u64)))?;
                Attr::DenseArray(Interned::new(Elements { ty: Type::I32, bits }))
            }
            FieldKind::AngledEnum(kind) => Attr::Enum(self.enumerant(c, kind, EnumStyle::Angled)?),
            FieldKind::BareEnum(kind) => Attr::Enum(Enumerant { kind, word: self.bare_or_quoted(c, kind)? }),
        })
    }

    /// An attribute that `pick` accepts. `what` completes "expected ...".
    fn attr_like<T>(&mut self, c: &mut Cursor<'_>, what: &str, pick: impl FnOnce(Attr) -> Option<T>) -> Read<T> {
        let start = c.peek().range.start();
        pick(self.attr(c)?).map_or_else(|| fail(INVALID_ATTRIBUTE, c.since(start), format!("expected {what}")), Ok)
    }

    /// `, [A, B]`
    fn next_keywords<E: Enum>(&mut self, c: &mut Cursor<'_>) -> Read<Vec<E>> {
        c.expect_text(",")?;
        c.expect_text("[")?;
        let mut all = Vec::new();
        c.list("]", |c| self.keyword(c).map(|each| all.push(each)))?;
        Ok(all)
    }

    /// `(0, 1), Uniform`
    fn interface_var_abi(&mut self, c: &mut Cursor<'_>) -> Read<InterfaceVarAbi> {
        c.expect(SyntaxKind::LParen, "the descriptor set and the binding, as in `(0, 1)`")?;
        let descriptor_set = word(c)?;
        c.expect_text(",")?;
        let binding = word(c)?;
        c.expect_text(")")?;
        let class = if c.eat(SyntaxKind::Comma) { Some(self.keyword(c)?) } else { None };
        Ok(InterfaceVarAbi { descriptor_set, binding, class })
    }
}
