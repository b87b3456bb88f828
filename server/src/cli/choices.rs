//! Arguments with too many values to list in help. A shell completes them, and a misspelt one gets a suggestion.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use spirl_verify::{Feature, TargetEnv};

use crate::{codes, config};

#[derive(Clone)]
pub(super) struct Choices<T> {
    names: fn() -> Vec<&'static str>,
    parse: fn(&str) -> Result<T, String>,
}

pub(super) const CODES: Choices<codes::Entry> =
    Choices { names: || codes::all().iter().map(|entry| entry.code.name()).collect(), parse: codes::named };

pub(super) const TARGET_ENVS: Choices<TargetEnv> =
    Choices { names: || TargetEnv::all().map(TargetEnv::name).collect(), parse: config::target_env };

pub(super) const FEATURES: Choices<Feature> =
    Choices { names: || Feature::ALL.map(Feature::name).to_vec(), parse: config::feature };

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Choices<T> {
    type Value = T;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<T, clap::Error> {
        self.parse.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new((self.names)().into_iter().map(PossibleValue::new)))
    }
}
