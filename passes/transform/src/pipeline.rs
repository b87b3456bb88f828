//! Passes in sequence, each anchored on the ops that it is for.

mod syntax;

use spirl_ir::{Body, OpId, OpKind, Part, Place, Release};

use crate::context::Context;
use crate::pass::Attempt;
use crate::{Invocation, Outcome, Settings};

#[derive(Clone, Default)]
pub struct Pipeline(Vec<Step>);

#[derive(Clone)]
enum Step {
    Pass(Invocation),
    /// `anchor(...)`, for each op of that name directly inside the current one.
    Nested(String, Pipeline),
}

impl FromIterator<Invocation> for Pipeline {
    fn from_iter<I: IntoIterator<Item = Invocation>>(passes: I) -> Pipeline {
        Pipeline(passes.into_iter().map(Step::Pass).collect())
    }
}

impl Pipeline {
    /// Reads the value of `--pass-pipeline`. The anchor around it all, which older releases go without, is optional.
    pub fn parse(text: &str) -> Result<Pipeline, String> {
        let mut pipeline = Pipeline::parse_list(text)?;
        match &mut pipeline.0[..] {
            [Step::Nested(anchor, all)] if matches!(&**anchor, "builtin.module" | "any") => Ok(std::mem::take(all)),
            _ => Ok(pipeline),
        }
    }

    /// Sets an option wherever a pass has it.
    pub fn with(self, option: &str, value: &str) -> Pipeline {
        let set = |step| match step {
            Step::Pass(pass) => Step::Pass(pass.clone().with(option, value).unwrap_or(pass)),
            Step::Nested(anchor, inner) => Step::Nested(anchor, inner.with(option, value)),
        };
        Pipeline(self.0.into_iter().map(set).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Runs the passes on a part that has no errors, and stops at the first that gives up.
    pub fn run(&self, part: &Part, settings: Settings) -> Outcome {
        Outcome::of(part, settings, |body, cx| {
            self.0.iter().try_for_each(|step| match (step, sole_module(body)) {
                (Step::Nested(..), Some(module)) => {
                    cx.enter(body, module, |body, cx| step.run_at(body, body.root().id, cx))
                }
                _ => step.run_at(body, body.root().id, cx),
            })
        })
    }

    /// Runs the passes on one op of the current body.
    pub(crate) fn run_at(&self, body: &mut Body, op: OpId, cx: &mut Context<'_>) -> Attempt {
        self.0.iter().try_for_each(|step| step.run_at(body, op, cx))
    }
}

impl Step {
    fn run_at(&self, body: &mut Body, op: OpId, cx: &mut Context<'_>) -> Attempt {
        let (anchor, pipeline) = match self {
            Step::Pass(pass) if op == body.root().id => return cx.run(pass, body),
            // An op of another dialect has no body of its own.
            Step::Pass(pass) => return cx.focused_on(body.op(op).range()).run(pass, body),
            Step::Nested(anchor, pipeline) => (anchor, pipeline),
        };
        let anchored = body.op(op).children().filter(|&child| {
            let has_regions = child.resolved().regions().len() > 0;
            has_regions && is_named(anchor, child.name(), cx.settings.release) && cx.is_in_focus(child)
        });
        for child in anchored.map(|child| child.id).collect::<Vec<_>>() {
            match body.op(child).inner() {
                Some(_) => cx.enter(body, child, |inner, cx| pipeline.run_at(inner, inner.root().id, cx))?,
                None => pipeline.run_at(body, child, cx)?,
            }
        }
        Ok(())
    }
}

/// The `module` that MLIR takes for the top one, instead of wrapping the part in another.
pub(crate) fn sole_module(part: &Body) -> Option<OpId> {
    let mut ops = part.root().children();
    ops.next().filter(|op| op.kind() == OpKind::BuiltinModule && ops.next().is_none()).map(|op| op.id)
}

/// Works on the builtin module that MLIR runs a pass on, and with `is_deep` on those inside that too.
pub(crate) fn each_host(
    body: &mut Body,
    cx: &mut Context<'_>,
    is_deep: bool,
    work: fn(&mut Body, &mut Context<'_>) -> Attempt,
) -> Attempt {
    let is_part = body.root().find_range(Place::Name).is_none();
    if let Some(top) = sole_module(body).filter(|_| is_part) {
        return cx.enter(body, top, |top, cx| each_host(top, cx, is_deep, work));
    }
    if is_deep {
        let inner = body.stubs().filter(|&stub| stub.kind() == OpKind::BuiltinModule && cx.is_in_focus(stub));
        for stub in inner.map(|stub| stub.id).collect::<Vec<OpId>>() {
            cx.enter(body, stub, |inner, cx| each_host(inner, cx, is_deep, work))?;
        }
    }
    work(body, cx)
}

/// Whether an anchor, in the spelling of any release, stands for the op of this name.
pub(crate) fn is_named(anchor: &str, name: &str, release: Release) -> bool {
    match anchor {
        "any" => true,
        "module" => name == "builtin.module",
        "func" | "builtin.func" => name == "func.func" || name == "spirv.func" && release == Release::OLDEST,
        _ => name == anchor || anchor.strip_prefix("spv.").is_some_and(|op| name.strip_prefix("spirv.") == Some(op)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Goal;
    use crate::tests::verified;

    /// The private functions that a pipeline leaves.
    fn survivors(pipeline: &str, text: &str) -> String {
        let outcome =
            Pipeline::parse(pipeline).unwrap().run(&verified(text).file().parts[0], Settings::new(Goal::LikeMlir));
        let printed = spirl_ir::print::print(&outcome.result.unwrap(), &Default::default());
        printed.split('@').skip(1).map(|rest| &rest[..1]).collect()
    }

    #[test]
    fn anchors_choose_the_ops_directly_inside() {
        let text = r#"
            func.func private @a()
            module { func.func private @b() }
            spirv.module Logical GLSL450 {
              spirv.func @c() "None" attributes {sym_visibility = "private"} { spirv.Return }
            }
            "test.holder"() ({ module { func.func private @d() } }) : () -> ()"#;
        for text in [text.to_owned(), format!("module {{ {text} }}")] {
            for (pipeline, expected) in [
                ("builtin.module()", "abcd"),
                ("builtin.module(builtin.module(symbol-dce))", "acd"),
                ("any(spirv.module(symbol-dce), builtin.module(symbol-dce))", "ad"),
                ("builtin.module(test.holder(any(symbol-dce)))", "abc"),
                ("builtin.module(test.holder(symbol-dce))", "abc"),
                ("builtin.module(gpu.module(symbol-dce))", "abcd"),
                ("spv.module(symbol-dce)", "abd"),
                ("module(symbol-dce)", "acd"),
                ("symbol-dce", ""),
            ] {
                assert_eq!(survivors(pipeline, &text), expected, "{pipeline}");
            }
        }
    }
}
