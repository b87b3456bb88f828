//! Tests of `canonicalize`, by family of rules.

mod control_flow;
mod folding;
mod kernels;
mod model;

use expect_test::Expect;

use super::CANONICALIZE;
use crate::{Goal, Invocation, Settings};

#[track_caller]
fn check(goal: Goal, text: &str, expected: Expect) {
    crate::tests::check(&Invocation::of(&CANONICALIZE), Settings::new(goal), text, expected);
}
