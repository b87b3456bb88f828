//! The target environments, as SPIRV-Tools knows them.

use spirl_spv::MinorVersion;
use spirl_verify::TargetEnv;

/// The environment that judges a binary. Where SPIRV-Tools lacks `target`, it is the binary's version of SPIR-V.
pub(crate) fn for_tools(target: Option<TargetEnv>, version: MinorVersion) -> spirv_tools::TargetEnv {
    if let Some(known) = target.and_then(|target| target.name().parse().ok()) {
        return known;
    }
    TargetEnv::universal(version.into()).name().parse().expect("SPIRV-Tools knows each version of SPIR-V")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tools_know_every_environment_but_opencl_3() {
        for target in TargetEnv::all() {
            let expected = if target.name() == "opencl3.0" { "spv1.3" } else { target.name() };
            assert_eq!(for_tools(Some(target), 3).to_string(), expected);
        }
    }
}
