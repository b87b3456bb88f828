//! What the conversions from other dialects to SPIR-V share.

mod arithmetic;
mod rewriter;
mod strides;
mod types;

pub(crate) use self::rewriter::{Rewriter, convert_ops};
pub(crate) use self::types::{Buffer, TypeConverter};

/// The error says why something cannot be converted, and completes "because ...".
pub(crate) type Converted<T> = Result<T, String>;
