//! What the conversions from other dialects to SPIR-V share.
//!
//! A [`Dialect`] says how to lower one op, through a [`Rewriter`]. The [`driver`] runs any set of dialects in
//! one sweep, and [`borders`] joins what was converted to what was not.

mod arithmetic;
mod blocks;
mod borders;
mod buffers;
mod driver;
mod globals;
mod options;
mod rewriter;
mod strides;
mod types;

use smallvec::SmallVec;
use spirl_ir::ValueId;

pub(crate) use self::arithmetic::source_constant;
pub(crate) use self::buffers::Buffer;
pub(crate) use self::driver::{Dialect, convert_all, convert_some};
pub(crate) use self::options::{BOOL_BITS, EMULATE_FLOATS, EMULATE_NARROW, USE_64BIT_INDEX};
pub(crate) use self::rewriter::Rewriter;
pub(crate) use self::strides::{Strides, permutation};
pub(crate) use self::types::TypeConverter;

/// The error says why something cannot be converted, and completes "because ...".
pub(crate) type Converted<T> = Result<T, String>;

/// What stands for the results or the operands of an op, one for each.
pub(crate) type Values = SmallVec<[ValueId; 2]>;
