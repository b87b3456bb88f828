//! What the conversions from other dialects to SPIR-V share.
//!
//! A [`Dialect`] says how to lower one op, through a [`SpirvRewriter`]. The [`driver`] makes any set of dialects the
//! patterns of one [sweep](crate::rewrite). Casts join what was converted to what was not, and cancel where both were.

mod arithmetic;
mod blocks;
mod buffers;
mod driver;
mod globals;
mod options;
mod reductions;
mod rewriter;
mod strides;
mod types;

pub(crate) use self::arithmetic::source_constant;
pub(crate) use self::buffers::Buffer;
pub(crate) use self::driver::{Dialect, convert_all, convert_some};
pub(crate) use self::options::{BOOL_BITS, EMULATE_FLOATS, EMULATE_NARROW, USE_64BIT_INDEX};
pub(crate) use self::reductions::reduction_instruction;
pub(crate) use self::rewriter::SpirvRewriter;
pub(crate) use self::strides::{Strides, permutation};
pub(crate) use self::types::TypeConverter;
pub(crate) use crate::rewrite::{Rewritten as Converted, Values};
