//! What the Khronos Group's registries say of SPIR-V, as data. Nothing here knows MLIR: a capability goes by
//! its number in the grammar, and an extension by its name.

mod registry;

pub use crate::registry::{ApiVersion, Listing, OPENCL, OPENGL, Registry, Support, VULKAN};
