//! The one answer to "is this OpenCL?".

use spirl_ir::enums::{ExecutionModel, MemoryModel};
use spirl_ir::{Op, keys};

/// SPIR-V's two halves, which no device mixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavor {
    /// For Vulkan or OpenGL.
    Shader,
    /// For OpenCL.
    Kernel,
}

impl Flavor {
    /// That of a `spirv.module`. For code that is yet to become one, see [`Target::flavor`](super::Target::flavor).
    pub fn of(module: Op<'_>) -> Flavor {
        if module.enum_attr(keys::MEMORY_MODEL) == Some(MemoryModel::OpenCL) { Flavor::Kernel } else { Flavor::Shader }
    }

    pub fn memory_model(self) -> MemoryModel {
        match self {
            Flavor::Shader => MemoryModel::GLSL450,
            Flavor::Kernel => MemoryModel::OpenCL,
        }
    }

    /// That of a function with `spirv.entry_point_abi`.
    pub fn compute_model(self) -> ExecutionModel {
        match self {
            Flavor::Shader => ExecutionModel::GLCompute,
            Flavor::Kernel => ExecutionModel::Kernel,
        }
    }
}
