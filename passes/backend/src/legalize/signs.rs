//! Takes the sign off integer types under the `Kernel` capability, where a type may have none.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use spirl_ir::attrs::Elements;
use spirl_ir::types::{IntType, Interned, Signedness};
use spirl_ir::{Attr, Body, OpId, Type, ValueId};
use spirl_verify::Target;

use super::{Attempt, Context};

pub(super) fn drop_in_kernels(module: &mut Body, _: &Context<'_>) -> Attempt {
    if !module.root().requires().is_some_and(|vce| Target::default().offering(vce).is_kernel()) {
        return Ok(());
    }
    let mut signless = Signless::default();
    signless.changes(module).apply(module);
    for stub in module.stubs().map(|stub| stub.id).collect::<Vec<_>>() {
        let changes = signless.changes(module.op(stub).resolved().body);
        if !changes.values.is_empty() || !changes.attrs.is_empty() {
            changes.apply(module.inner_mut(stub));
        }
    }
    Ok(())
}

#[derive(Default)]
struct Changes {
    values: Vec<(ValueId, Type)>,
    attrs: Vec<(OpId, SmolStr, Attr)>,
}

impl Changes {
    fn apply(self, body: &mut Body) {
        for (value, ty) in self.values {
            body.set_type(value, ty);
        }
        for (op, name, attr) in self.attrs {
            body.attrs_mut(op).set(name, attr);
        }
    }
}

/// What has become of each composite type.
#[derive(Default)]
struct Signless(FxHashMap<Type, Type>);

impl Signless {
    fn changes(&mut self, body: &Body) -> Changes {
        let mut changes = Changes::default();
        for value in body.values() {
            let ty = self.ty(value.ty());
            if ty != *value.ty() {
                changes.values.push((value.id, ty));
            }
        }
        body.root().walk(&mut |op| {
            for (name, old) in op.attrs().iter() {
                if let Some(new) = self.attr(old) {
                    changes.attrs.push((op.id, name.clone(), new));
                }
            }
        });
        changes
    }

    fn ty(&mut self, ty: &Type) -> Type {
        match ty {
            Type::Int(IntType { width, sign: Signedness::Signed }) => Type::int(*width),
            Type::Int(_) | Type::Float(_) => ty.clone(),
            _ if let Some(known) = self.0.get(ty) => known.clone(),
            _ => {
                let new = ty.map_parts(&mut |part| self.ty(part));
                self.0.insert(ty.clone(), new.clone());
                new
            }
        }
    }

    /// `None` if the attribute stays as it is.
    fn attr(&mut self, attr: &Attr) -> Option<Attr> {
        let mut changed = |old: &Type| Some(self.ty(old)).filter(|new| new != old);
        match attr {
            Attr::Int(number, ty) => Some(Attr::Int(*number, changed(ty)?)),
            Attr::Type(ty) => Some(Attr::Type(changed(ty)?)),
            Attr::Dense(old) => {
                Some(Attr::Dense(Interned::new(Elements { ty: changed(&old.ty)?, bits: old.bits.clone() })))
            }
            Attr::Array(old) => {
                let new: Vec<Attr> = old.iter().map(|each| self.attr(each).unwrap_or_else(|| each.clone())).collect();
                (new != **old).then(|| Attr::array(new))
            }
            _ => None,
        }
    }
}
