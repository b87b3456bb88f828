//! What a pass is, and how one is run.

use std::sync::Arc;

use spirl_ir::{Body, Code, Diagnostic, Part, did_you_mean};

use crate::context::Context;
use crate::passes::{OUTDATED_CONVERSION, keep_up_to_date};
use crate::{PASSES, Settings};

pub const PASS_FAILED: Code = Code::new(
    "pass-failed",
    "A pass met something that it needs and cannot make up, such as a target environment, and changed nothing.",
);

pub const PASS_SKIPPED: Code = Code::new("pass-skipped", "A pass left an op as it was, for the reason given.");

/// The code of every diagnostic that this crate can give.
pub const CODES: &[Code] = &[PASS_FAILED, PASS_SKIPPED, OUTDATED_CONVERSION];

/// The reason that a pass gives up, with offsets that count from the body that it was in.
pub(crate) type Attempt<T = ()> = Result<T, Box<Diagnostic>>;

pub struct Pass {
    /// As in `mlir-opt`, without dashes before it.
    pub name: &'static str,
    /// One sentence.
    pub summary: &'static str,
    pub options: &'static [PassOption],
    /// Takes the body of a part, or of the op that a pipeline anchors the pass on.
    pub(crate) run: fn(&mut Body, &mut Context<'_>) -> Attempt,
}

pub struct PassOption {
    pub name: &'static str,
    pub default: &'static str,
    pub summary: &'static str,
    /// Says what is wrong with a value, if anything.
    pub(crate) check: fn(&str) -> Result<(), String>,
}

impl PassOption {
    /// An option that is `true` or `false`.
    pub(crate) const fn switch(name: &'static str, default: &'static str, summary: &'static str) -> PassOption {
        PassOption { name, default, summary, check: |value| switch(value).map(drop) }
    }
}

pub(crate) fn switch(value: &str) -> Result<bool, String> {
    match value {
        "" | "1" | "true" | "True" | "TRUE" => Ok(true),
        "0" | "false" | "False" | "FALSE" => Ok(false),
        _ => Err("expected `true` or `false`".to_owned()),
    }
}

/// A pass with values for its options.
#[derive(Clone)]
pub struct Invocation {
    pub(crate) pass: &'static Pass,
    pub(crate) values: Vec<(&'static str, String)>,
}

/// The result of running a pass. Ranges count from the start of the file.
pub struct Outcome {
    /// The changed part, or why the pass gave up.
    pub result: Result<Part, Box<Diagnostic>>,
    /// What the pass skipped, and why.
    pub notes: Vec<Diagnostic>,
}

impl Invocation {
    /// The pass of this name, with its defaults. The error suggests a name.
    pub fn named(name: &str) -> Result<Invocation, String> {
        let unknown =
            || format!("there is no pass `{name}`{}", did_you_mean(name, PASSES.iter().map(|pass| pass.name)));
        PASSES.iter().find(|pass| pass.name == name).map(|pass| Invocation::of(pass)).ok_or_else(unknown)
    }

    pub fn of(pass: &'static Pass) -> Invocation {
        Invocation {
            pass,
            values: pass.options.iter().map(|option| (option.name, option.default.to_owned())).collect(),
        }
    }

    pub fn with(mut self, option: &str, value: &str) -> Result<Invocation, String> {
        let Pass { name, options, .. } = self.pass;
        let Some(index) = options.iter().position(|each| each.name == option) else {
            let hint = did_you_mean(option, options.iter().map(|each| each.name));
            return Err(format!("the pass `{name}` has no option `{option}`{hint}"));
        };
        (options[index].check)(value).map_err(|problem| format!("the option `{option}` of `{name}`: {problem}"))?;
        value.clone_into(&mut self.values[index].1);
        Ok(self)
    }

    /// Runs the pass on a part that has no errors.
    pub fn run(&self, part: &Part, settings: Settings) -> Outcome {
        Outcome::of(part, settings, |body, cx| cx.run(self, body))
    }
}

impl Outcome {
    pub(crate) fn of(
        part: &Part,
        settings: Settings,
        work: impl FnOnce(&mut Body, &mut Context<'_>) -> Attempt,
    ) -> Outcome {
        let mut changed = part.clone();
        let (result, notes) = Context::start(settings, part.offset, |cx| work(Arc::make_mut(&mut changed.body), cx));
        if result.is_ok() {
            keep_up_to_date(&part.body, Arc::make_mut(&mut changed.body));
        }
        let result = result.map(|()| changed).map_err(|failure| Box::new(failure.shifted(part.offset)));
        Outcome { result, notes }
    }
}
