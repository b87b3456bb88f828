//! Strings, names and lists.

use std::fmt::{self, Display, Formatter, Write};

/// A string in quotes, with MLIR's escapes.
pub struct Quoted<'a>(pub &'a str);

pub(crate) struct QuotedBytes<'a>(pub(crate) &'a [u8]);

/// `@name`, in quotes if it needs them.
pub struct SymbolName<'a>(pub &'a str);

/// A name, in quotes if it needs them.
pub(crate) struct Key<'a>(pub(crate) &'a str);

/// Items with `, ` between them.
pub(crate) struct Separated<I>(pub(crate) I);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        QuotedBytes(self.0.as_bytes()).fmt(f)
    }
}

impl Display for QuotedBytes<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for &byte in self.0 {
            match byte {
                b'\\' => f.write_str(r"\\")?,
                b' '..=b'~' if byte != b'"' => f.write_char(byte.into())?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_char('"')
    }
}

impl Display for SymbolName<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", Key(self.0))
    }
}

impl Display for Key<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_bare = self.0.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && self.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.'));
        if is_bare { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}

impl<I: IntoIterator<Item: Display> + Clone> Display for Separated<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (n, item) in self.0.clone().into_iter().enumerate() {
            if n > 0 {
                f.write_str(", ")?;
            }
            item.fmt(f)?;
        }
        Ok(())
    }
}
