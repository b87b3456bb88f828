//! The flags that say what a file is compiled for, which several commands share.

use spirl_ir::Release;
use spirl_verify::{Feature, IndexBits, Settings, TargetEnv};

use super::choices;

#[derive(clap::Args)]
#[command(next_help_heading = "Target")]
pub(super) struct TargetArgs {
    /// The environment that the binary is for, as spirv-val names it: vulkan1.1, opencl2.0, spv1.5 and so on
    #[arg(long, value_name = "ENV", value_parser = choices::TARGET_ENVS, hide_possible_values = true)]
    target_env: Option<TargetEnv>,

    /// A Vulkan feature that the host enables, such as scalarBlockLayout. May be repeated
    #[arg(long = "feature", value_name = "NAME", value_parser = choices::FEATURES, hide_possible_values = true)]
    features: Vec<Feature>,

    /// Convert every arith and math op as if it had fastmath<fast>
    #[arg(long)]
    fast_math: bool,

    /// Pass a shader every scalar and vector argument of a kernel in one block of push constants
    #[arg(long)]
    push_constants: bool,

    /// The width of index: 32 or 64 [default: 32 in a shader, and that of an address in OpenCL]
    #[arg(long, value_name = "N")]
    index_bits: Option<IndexBits>,
}

impl TargetArgs {
    pub(super) fn settings(&self, release: Option<Release>) -> Settings {
        let &TargetArgs { target_env, ref features, fast_math, push_constants, index_bits } = self;
        Settings {
            release,
            target_env,
            features: features.iter().copied().collect(),
            fast_math,
            push_constants,
            index_bits,
        }
    }
}
