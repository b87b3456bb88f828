//! The list of passes. Each is one file beside this one, with its tests.

mod attach_target;
mod canonicalize;
mod canonicalize_gl;
mod convert_arith;
mod convert_cf;
mod convert_complex;
mod convert_func;
mod convert_gpu;
mod convert_index;
mod convert_math;
mod convert_memref;
mod convert_scf;
mod convert_tensor;
mod convert_ub;
mod convert_vector;
mod cse;
mod decorate_layout;
mod expand_strided_metadata;
mod fold_memref_aliases;
mod inline;
mod lower_abi;
mod lower_affine;
mod map_storage_class;
mod outline_kernels;
mod promote_replicated;
mod reconcile_casts;
mod rewrite_inserts;
mod sink_into_launches;
mod strip_debuginfo;
mod symbol_dce;
mod unify_aliased;
mod update_vce;
mod webgpu_prepare;

pub use self::canonicalize::CANONICALIZE;
pub use self::convert_gpu::{KernelModule, conversions, convert_kernels, converted_name, outdated_conversions};
pub(crate) use self::convert_gpu::{OUTDATED_CONVERSION, keep_up_to_date};
pub use self::cse::CSE;
pub use self::inline::INLINE;
pub use self::lower_abi::LOWER_ABI;
pub(crate) use self::map_storage_class::SpaceMapper;
pub use self::symbol_dce::{SYMBOL_DCE, called_functions, erase_uncalled};
use crate::Pass;

/// Every pass, by name.
pub static PASSES: &[&Pass] = &[
    &canonicalize::CANONICALIZE,
    &canonicalize_gl::CANONICALIZE_GL,
    &convert_arith::PASS,
    &convert_cf::PASS,
    &convert_complex::PASS,
    &convert_func::PASS,
    &convert_gpu::PASS,
    &convert_index::PASS,
    &convert_math::PASS,
    &convert_memref::PASS,
    &convert_scf::PASS,
    &convert_vector::PASS,
    &convert_tensor::PASS,
    &convert_ub::PASS,
    &cse::CSE,
    &expand_strided_metadata::PASS,
    &fold_memref_aliases::PASS,
    &outline_kernels::PASS,
    &sink_into_launches::PASS,
    &inline::INLINE,
    &lower_affine::PASS,
    &map_storage_class::PASS,
    &attach_target::PASS,
    &decorate_layout::PASS,
    &lower_abi::LOWER_ABI,
    &promote_replicated::PASS,
    &reconcile_casts::PASS,
    &rewrite_inserts::REWRITE_INSERTS,
    &strip_debuginfo::PASS,
    &symbol_dce::SYMBOL_DCE,
    &unify_aliased::PASS,
    &update_vce::PASS,
    &webgpu_prepare::PASS,
];
