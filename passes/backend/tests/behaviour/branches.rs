//! A kernel whose `cf` branches have no structure but the one that `compile` finds.

use spirl_test_device::Device;

use crate::compile;

#[test]
#[ignore = "needs a Vulkan driver"]
fn loops_with_several_exits_meet_again_at_a_barrier() {
    let answer = |n: u32| {
        let pair = (2..12).flat_map(|i| (i..12).map(move |j| (i, j))).find(|(i, j)| i * j == n);
        pair.map_or(if n <= 3 { n.min(2) } else { 0 }, |(i, j)| 100 * i + j)
    };
    let expected: Vec<u32> = (0..128).map(|n| if answer(n ^ 1) == 0 { n } else { answer(n ^ 1) }).collect();
    for optimize in [false, true] {
        let binary = compile(include_str!("kernels/search.mlir"), optimize, true);
        assert_eq!(Device::open().run(&binary, "main", 16, &[(0..128).collect()])[0], expected);
    }
}
