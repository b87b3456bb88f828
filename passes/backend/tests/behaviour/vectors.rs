//! Random `vector` ops of odd shapes, against a model that computes each lane on the host.

mod accesses;
mod arithmetic;
mod arrangements;
mod kernel;
mod special;

use spirl_test_device::Device;

use self::kernel::Kernel;
use crate::compile;

/// Each adds one op to a kernel, with its operands, and has its results checked.
const GENERATORS: &[fn(&mut Kernel)] = &[
    accesses::expand_and_compress,
    accesses::gather_and_scatter,
    accesses::load_and_store,
    accesses::transfer_read,
    accesses::transfer_write,
    arithmetic::contract,
    arithmetic::elementwise,
    arithmetic::multi_reduction,
    arithmetic::outer_product,
    arithmetic::reduction,
    arithmetic::scan,
    arrangements::bitcast,
    arrangements::broadcast,
    arrangements::elements,
    arrangements::extract_and_insert,
    arrangements::interleave,
    arrangements::shuffle,
    arrangements::slices,
];

fn kernels(seeds: u64) -> impl Iterator<Item = Kernel> {
    let generated = (0..seeds).flat_map(|seed| {
        GENERATORS.iter().zip(0..).map(move |(generate, n)| {
            let mut kernel = Kernel::new(seed * 100 + n);
            kernel.is_minimal = seed % 2 == 1;
            for _ in 0..3 {
                generate(&mut kernel);
            }
            kernel
        })
    });
    special::kernels().into_iter().chain(generated)
}

#[test]
fn every_binary_is_valid() {
    for kernel in kernels(2) {
        assert!(!compile(&kernel.text(), false, true).is_empty());
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_binary_gives_what_the_model_does() {
    let mut device = Device::open();
    for kernel in kernels(12) {
        let text = kernel.text();
        let after = device.run(&compile(&text, false, true), "main", 1, std::slice::from_ref(&kernel.before));
        assert_eq!(after[0], kernel.after, "{text}");
    }
}
