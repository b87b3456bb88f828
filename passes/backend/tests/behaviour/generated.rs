//! Random programs with nested selections, loops, calls and block arguments.

use proptest::test_runner::{Config, RngSeed, TestRunner};
use spirl_test_device::Device;

use crate::binaries;
use crate::programs::{self, Expression, INVOCATIONS};

fn for_each_program(cases: u32, test: impl FnMut(Expression)) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() };
    let test = std::cell::RefCell::new(test);
    let verdict = TestRunner::new(config).run(&programs::any(), |program| {
        test.borrow_mut()(program);
        Ok(())
    });
    verdict.unwrap();
}

#[test]
fn every_binary_is_valid() {
    for_each_program(24, |program| assert!(!binaries(&program.module()).is_empty()));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_binary_gives_what_the_interpreter_does() {
    let mut device = Device::open();
    let inputs: Vec<u32> = (0..INVOCATIONS).map(|n| n.pow(5).wrapping_mul(0x9e37_79b9) >> (n % 4 * 9)).collect();
    for_each_program(48, |program| {
        let (text, expected): (_, Vec<u32>) = (program.module(), inputs.iter().map(|&x| program.call(x)).collect());
        for (name, binary) in binaries(&text) {
            assert_eq!(device.run(&binary, "main", 1, std::slice::from_ref(&inputs))[0], expected, "{name}:\n{text}");
        }
    });
}
