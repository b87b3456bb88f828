//! Shaders that lean on what `compile` mends, with the numbers that they must give.

use spirl_test_device::Device;

use crate::binaries;

fn check(text: &str, groups: u32, before: &[Vec<u32>], after: &[Vec<u32>]) {
    let mut device = Device::open();
    for (name, binary) in binaries(text) {
        assert_eq!(device.run(&binary, "main", groups, before), after, "with {name}");
    }
}

fn floats(numbers: &[f32]) -> Vec<u32> {
    numbers.iter().map(|number| number.to_bits()).collect()
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_example_counts_collatz_steps() {
    let steps = |n: u32| {
        let next = |&n: &u32| (n > 1).then(|| if n % 2 == 1 { 3 * n + 1 } else { n / 2 });
        std::iter::successors(Some(n), next).count() as u32 - 1
    };
    let text = include_str!("../../../../examples/collatz.mlir");
    check(text, 2, &[(1..=128).collect()], &[(1..=128).map(steps).collect()]);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn structs_get_the_layout_that_the_host_expects() {
    // A mass, three words of padding, a position, and one more word of padding.
    let before = [2.0, 9.0, 9.0, 9.0, 1.0, 2.0, 3.0, 9.0, 0.5, 9.0, 9.0, 9.0, 4.0, -40.0, 6.0, 9.0];
    let after = [2.0, 9.0, 9.0, 9.0, 6.0, 10.0, 10.0, 9.0, 0.5, 9.0, 9.0, 9.0, 6.0, -10.0, 9.0, 9.0];
    let (scale, unset) = (floats(&[3.0]), floats(&[9.0; 8]));
    check(
        include_str!("kernels/bodies.mlir"),
        2,
        &[floats(&before), scale.clone(), unset],
        &[floats(&after), scale, floats(&after[8..])],
    );
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn workgroups_share_memory_and_know_their_size() {
    let mirrored = (0..24).map(|n| n / 8 * 8 + 7 - n % 8).collect();
    check(include_str!("kernels/mirror.mlir"), 3, &[(0..24).collect(), vec![1000]], &[mirrored, vec![1276]]);
}
