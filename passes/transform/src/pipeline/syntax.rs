//! The text of a pipeline: `anchor(pass{option=value switch}, pass)`.

use super::{Pipeline, Step};
use crate::Invocation;

const DEEPEST: usize = 64;

impl Pipeline {
    /// Reads passes and anchors with commas between them.
    pub(crate) fn parse_list(text: &str) -> Result<Pipeline, String> {
        if text.trim().is_empty() {
            return Ok(Pipeline::default());
        }
        split(text, |c| c == ',')?.into_iter().map(|each| step(each.trim())).collect::<Result<_, _>>().map(Pipeline)
    }

    /// Reads `anchor(...), anchor(...)`, and gives the pipeline inside each anchor.
    pub(crate) fn parse_anchored(text: &str) -> Result<Vec<(String, Pipeline)>, String> {
        let anchored = |step| match step {
            Step::Nested(anchor, pipeline) => Ok((anchor, pipeline)),
            Step::Pass(pass) => Err(format!("`{}` needs an op around it, as in `spirv.func(...)`", pass.pass.name)),
        };
        Pipeline::parse_list(text)?.0.into_iter().map(anchored).collect()
    }
}

impl Invocation {
    /// Takes options as `mlir-opt` does: `name=value name='a value' switch`.
    pub fn with_options(self, text: &str) -> Result<Invocation, String> {
        split(text, char::is_whitespace)?.into_iter().filter(|each| !each.is_empty()).try_fold(self, |pass, each| {
            let (option, value) = each.split_once('=').unwrap_or((each, ""));
            let unwrapped = |(open, close)| value.strip_prefix(open)?.strip_suffix(close);
            pass.with(option, [('\'', '\''), ('"', '"'), ('{', '}')].into_iter().find_map(unwrapped).unwrap_or(value))
        })
    }
}

fn step(text: &str) -> Result<Step, String> {
    let (name, rest) = text.split_at(text.find(['(', '{']).unwrap_or(text.len()));
    let (name, inside) = (name.trim(), |open, close| rest.strip_prefix(open)?.strip_suffix(close));
    if name.is_empty() {
        Err("the name of a pass or an op is missing".to_owned())
    } else if let Some(steps) = inside('(', ')') {
        Ok(Step::Nested(name.to_owned(), Pipeline::parse_list(steps)?))
    } else if let Some(options) = inside('{', '}').or(rest.is_empty().then_some("")) {
        Ok(Step::Pass(Invocation::named(name)?.with_options(options)?))
    } else {
        Err(format!("a comma is missing in `{text}`"))
    }
}

/// Splits at the separators that are outside all brackets and quotes.
fn split(text: &str, is_separator: fn(char) -> bool) -> Result<Vec<&str>, String> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut closers = Vec::new();
    for (at, c) in text.char_indices() {
        match (c, closers.last()) {
            (_, Some(&closer)) if c == closer => _ = closers.pop(),
            (_, Some('\'' | '"')) => {}
            ('\'' | '"', _) => closers.push(c),
            ('(', _) => closers.push(')'),
            ('{', _) => closers.push('}'),
            (')' | '}', _) => return Err(format!("a `{c}` closes nothing")),
            (_, None) if is_separator(c) => {
                pieces.push(&text[start..at]);
                start = at + c.len_utf8();
            }
            _ => {}
        }
        if closers.len() > DEEPEST {
            return Err(format!("brackets nest deeper than the limit of {DEEPEST}"));
        }
    }
    pieces.push(&text[start..]);
    closers.last().map_or(Ok(pieces), |closer| Err(format!("a closing `{closer}` is missing")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_are_named() {
        for (text, expected) in [
            ("any(symbol-dec)", "there is no pass `symbol-dec`; did you mean `symbol-dce`?"),
            ("symbol-dce{fast}", "the pass `symbol-dce` has no option `fast`"),
            ("any(symbol-dce,)", "the name of a pass or an op is missing"),
            ("any(symbol-dce) symbol-dce", "a comma is missing in `any(symbol-dce) symbol-dce`"),
            ("any(symbol-dce", "a closing `)` is missing"),
            ("symbol-dce{a='}", "a closing `'` is missing"),
            ("symbol-dce)", "a `)` closes nothing"),
            (&"any(".repeat(65), "brackets nest deeper than the limit of 64"),
        ] {
            assert_eq!(Pipeline::parse(text).err().as_deref(), Some(expected));
        }
    }
}
