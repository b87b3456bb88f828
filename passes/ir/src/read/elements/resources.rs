//! `dense_resource<name>`, whose bytes stand in the `{-# ... #-}` of its part.
//!
//! A resource may be a model's weights, so its digits are kept as they are until a conversion asks for the elements.

use spirl_syntax::{SyntaxKind, tokens};

use super::{collapsed, held, little_endian};
use crate::attrs::{Elements, Resource, WideElements};
use crate::print::elements::{static_shape, storage_width};
use crate::read::aliases::Meaning;
use crate::read::cursor::{Cursor, Read, Term};
use crate::read::literals::Literals;
use crate::read::strings::hex_byte;
use crate::types::Interned;
use crate::{Attr, Type};

/// The bytes before the elements, which give their alignment.
const HEADER: usize = 4;

/// The name and the digits of each builtin resource in the text of a `{-# ... #-}`.
pub(in crate::read) fn blobs(metadata: &str) -> Vec<(&str, &str)> {
    let inside = metadata.trim_start_matches("{-#");
    let (mut blobs, mut path, mut key) = (Vec::new(), Vec::new(), "");
    let mut previous = SyntaxKind::Eof;
    for (kind, range) in tokens(inside).filter(|(kind, _)| !kind.is_trivia()) {
        let text = inside[range].trim_matches('"');
        match kind {
            SyntaxKind::LBrace => path.push(key),
            SyntaxKind::RBrace => _ = path.pop(),
            SyntaxKind::Colon => {}
            _ if previous != SyntaxKind::Colon => key = text,
            _ if path == ["dialect_resources", "builtin"] => blobs.push((key, text)),
            _ => {}
        }
        previous = kind;
    }
    blobs
}

impl Literals<'_> {
    /// Reads what follows the `<`.
    pub(in crate::read) fn resource(&mut self, c: &mut Cursor<'_>, ty: Type) -> Read<Attr> {
        if !matches!(c.peek().kind, SyntaxKind::Ident | SyntaxKind::String) {
            return Err(c.expected("the name of a resource"));
        }
        let name = c.bump();
        c.expect_text(">")?;
        let digits = match self.lookup(Term { text: name.text.trim_matches('"'), ..name }, true)? {
            Some(Meaning::Blob(digits)) => Some(digits.clone()),
            _ => None,
        };
        Ok(Attr::Resource(Interned::new(Resource { name: name.text.into(), ty, digits })))
    }
}

impl Resource {
    /// The same as an [`Attr::Dense`] or an [`Attr::WideDense`]. The error completes "because ...".
    pub fn elements(&self) -> Result<Attr, String> {
        let Resource { name, ty, .. } = self;
        let digits = self.digits.as_ref().ok_or_else(|| format!("the file does not hold the resource `{name}`"))?;
        let pairs = digits.strip_prefix("0x").filter(|digits| digits.len() % 2 == 0).map(|it| it.as_bytes().chunks(2));
        let bytes: Option<Vec<u8>> = pairs.and_then(|pairs| pairs.map(|pair| hex_byte(pair[0], pair[1])).collect());
        let Some(bytes) = bytes.as_ref().and_then(|bytes| bytes.get(HEADER..)) else {
            return Err(format!("the resource `{name}` is not `0x`, an alignment and pairs of hex digits"));
        };
        let unreadable = || format!("spirl reads no resource as `{ty}`");
        let (shape, element) = static_shape(ty).ok_or_else(unreadable)?;
        let (part, parts) = element.as_complex().map_or((element, 1), |part| (part, 2));
        if *part != Type::Index && !matches!(part.width(), Some(1..=64)) {
            return Err(unreadable());
        }
        let size = storage_width(part).div_ceil(8);
        let needed = shape.into_iter().fold((size * parts) as u64, u64::saturating_mul);
        if bytes.len() as u64 != needed {
            return Err(format!("`{ty}` takes {needed} bytes, but the resource `{name}` has {}", bytes.len()));
        }
        let number = |bytes: &[u8]| held(little_endian(bytes), part);
        let ty = ty.clone();
        Ok(if parts == 1 {
            let bits = collapsed(bytes.chunks(size).map(|each| number(each) as u64).collect());
            Attr::Dense(Interned::new(Elements { ty, bits }))
        } else {
            let pairs = bytes.chunks(2 * size).map(|pair| [number(&pair[..size]), number(&pair[size..])]);
            Attr::WideDense(Interned::new(WideElements { ty, bits: collapsed(pairs.collect()) }))
        })
    }
}

#[cfg(test)]
mod tests {
    use spirl_syntax::Tree;

    use crate::{Attr, File};

    fn elements(attr: &str, metadata: &str) -> String {
        let text = format!("module {{ \"a.b\"() {{value = {attr}}} : () -> () }}\n{{-# {metadata} #-}}");
        let file = File::read(&Tree::parse(&text), None);
        let op = file.parts[0].body.root().children().next().unwrap().resolved().children().next().unwrap();
        let Some(Attr::Resource(resource)) = op.attr("value") else { panic!("{text}") };
        resource.elements().map_or_else(|reason| reason, |dense| dense.to_string())
    }

    #[test]
    fn the_bytes_after_the_alignment_are_the_elements() {
        let metadata = r#"external_resources: { builtin: { w: "0x0100000000" } },
            dialect_resources: { other: { w: "0x0100000000" }, builtin: { "a b": "0x01", w: "0x0200000001FF0001" } }"#;
        for (attr, expected) in [
            ("dense_resource<w> : vector<2xi16>", "dense<[-255, 256]> : vector<2xi16>"),
            ("dense_resource<w> : tensor<4xi1>", "dense<[true, true, false, true]> : tensor<4xi1>"),
            ("dense_resource<w> : tensor<2xcomplex<ui8>>", "dense<[(1,255), (0,1)]> : tensor<2xcomplex<ui8>>"),
            ("dense_resource<w> : tensor<2xf32>", "`tensor<2xf32>` takes 8 bytes, but the resource `w` has 4"),
            ("dense_resource<__elided__> : tensor<2xf32>", "the file does not hold the resource `__elided__`"),
            (
                r#"dense_resource<"a b"> : tensor<2xf32>"#,
                r#"the resource `"a b"` is not `0x`, an alignment and pairs of hex digits"#,
            ),
        ] {
            assert_eq!(elements(attr, metadata), expected);
        }
    }
}
