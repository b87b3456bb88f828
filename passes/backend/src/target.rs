//! The target environments, as SPIRV-Tools knows them.

use spirl_verify::TargetEnv;

pub(crate) fn for_tools(target: TargetEnv) -> spirv_tools::TargetEnv {
    target.name().parse().expect("the names of the environments are those of SPIRV-Tools")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tools_know_every_environment() {
        for target in TargetEnv::all() {
            assert_eq!(for_tools(target).to_string(), target.name());
        }
    }
}
