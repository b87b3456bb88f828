//! Runs the Khronos validator, and retells its complaint in terms of the text.

mod judge;

use spirl_ir::Diagnostic;
use spirl_ir::enums::Capability;
use spirl_spv::Word;
use spirl_transform::Settings;
use spirv_tools::SpirvResult;
use spirv_tools::error::Diagnostic as Complaint;

use self::judge::{Judge, ToolsRelease};
use crate::codes::{INVALID_BINARY, NO_VALIDATOR};
use crate::target::for_tools;
use crate::{Binary, Subject, Trace};

/// Capabilities that validators before a release refuse, however they are used.
const KNOWN_FROM: &[(Capability, ToolsRelease)] = &[(Capability::GraphARM, ToolsRelease { year: 2025, index: 4 })];

/// The range of the error counts from the start of the file.
pub(crate) fn validate(binary: &Binary, settings: Settings) -> Result<(), Vec<Diagnostic>> {
    let words = binary.module().words();
    let judge = Judge::newest();
    let environment = for_tools(settings.target_env, binary.module().header().version);
    let Err(error) = judge.validate(words, environment, settings.target().features()) else {
        return Ok(());
    };
    let problem = if judge == Judge::Installed(None) && error.inner == SpirvResult::Unsupported {
        "this build has no validator compiled in, and `spirv-val` could not be started; install it".to_owned()
    } else if let Some((capability, release)) = unknown_to(judge, &binary.legal().requirements().capabilities) {
        format!(
            "`{capability}` is newer than {judge}; put the `spirv-val` of SPIRV-Tools {release} or later on the `PATH`"
        )
    } else {
        // A word that its grammar lacks is one way for a validator to find a binary unreadable.
        let may_be_newer = error.inner == SpirvResult::InvalidBinary;
        let complaint = error.diagnostic.unwrap_or_else(|| error.inner.to_string().into());
        let mut refusal = retell(&binary.trace(), &complaint, &format!("not valid for {environment}, says {judge}"));
        if may_be_newer {
            refusal.message += "; if the module is newer than that, put a current SPIRV-Tools on the `PATH`";
        }
        return Err(vec![refusal]);
    };
    let message = format!("{problem}, or pass `--no-validate`");
    Err(vec![binary.trace().module.error(NO_VALIDATOR, message)])
}

/// Whether the SPIRV-Tools on the `PATH` are used instead of those that are compiled in.
pub(crate) fn prefers_installed_tools() -> bool {
    Judge::newest() != Judge::Bundled
}

/// A capability that is newer than the validator, and the first release that knows it.
fn unknown_to(judge: Judge, capabilities: &[Capability]) -> Option<(Capability, ToolsRelease)> {
    let release = judge.release()?;
    KNOWN_FROM.iter().copied().find(|(capability, first)| release < *first && capabilities.contains(capability))
}

fn retell(trace: &Trace, complaint: &Complaint, verdict: &str) -> Diagnostic {
    // The indented notes are the disassembly of the instruction, which the range replaces.
    let notes = complaint.notes.lines().filter(|line| !line.starts_with("  "));
    let sentences: Vec<&str> = complaint.message.lines().chain(notes).flat_map(str::split_whitespace).collect();

    let mut mentioned: Vec<&Subject> = Vec::new();
    let message = rename_ids(&sentences.join(" "), |id| {
        let subject = trace.subject_of(id)?;
        mentioned.push(subject);
        Some(&subject.name)
    });
    // Instructions count from 1, and 0 means that the validator blames none.
    let blamed = complaint.index.checked_sub(1).and_then(|index| trace.span_of(index));
    let span = blamed.or(mentioned.first().map(|subject| subject.span)).unwrap_or(trace.module);
    let mut error = span.error(INVALID_BINARY, format!("{verdict}: {message}"));
    for subject in mentioned {
        let range = subject.span.name;
        let is_shown = range == error.range || error.related.iter().any(|related| related.range == range);
        if !is_shown && subject.name.starts_with(['%', '@']) {
            error = error.with_related(range, format!("`{}` is defined here", subject.name));
        }
    }
    error
}

/// Replaces each id in one of the validator's messages with its name, if it has one.
fn rename_ids<'n>(message: &str, mut name_of: impl FnMut(Word) -> Option<&'n str>) -> String {
    let mut words: Vec<String> = Vec::new();
    for word in message.split(' ') {
        let previous = words.last().map(|last| last.to_lowercase()).unwrap_or_default();
        let follows_id = previous.trim_matches(['<', '>', '(', ':']) == "id";
        let id = split_id(word, follows_id || previous == "function");
        match id.and_then(|(before, id, after)| Some((before, name_of(id)?, after))) {
            Some((before, name, after)) => {
                // The word "id" goes with the number, but its bracket stays.
                let bracket = words.pop_if(|_| follows_id).filter(|id| id.starts_with('(')).map_or("", |_| "(");
                words.push(format!("{bracket}{before}`{name}`{after}"));
            }
            None => words.push(word.to_owned()),
        }
    }
    words.join(" ")
}

/// The id in a word, with the punctuation around it. The validator writes `'7[%name]'` or `%7`, and where
/// the word before has `announced` an id, also `7`, `'7'` or `<7>`.
fn split_id(word: &str, announced: bool) -> Option<(&str, Word, &str)> {
    let (before, rest) = word.split_at(word.find(|c: char| c.is_ascii_alphanumeric())?);
    let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let after = match rest.strip_prefix("[%") {
        Some(name) => name.split_once(']')?.1,
        None if (announced || before.ends_with('%')) && !rest.starts_with(char::is_alphanumeric) => rest,
        None => return None,
    };
    let after = if after.starts_with("'s") { after } else { after.trim_start_matches(['\'', '>']) };
    Some((before.trim_end_matches(['\'', '<', '%']), digits.parse().ok()?, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn graphs_are_newer_than_the_bundled_validator() {
        let needed =
            |judge| unknown_to(judge, &[Capability::Shader, Capability::GraphARM]).map(|(_, it)| it.to_string());
        assert_eq!(needed(Judge::Bundled).as_deref(), Some("2025.4"));
        assert_eq!(needed(Judge::Installed(Some(ToolsRelease { year: 2026, index: 1 }))), None);
    }

    #[test]
    fn each_spelling_of_an_id_is_renamed() {
        let renamed = |message| rename_ids(message, |id| (id == 7).then_some("%x"));
        assert_eq!(renamed("Pointer <id> '7[%7]' is bad"), "Pointer `%x` is bad");
        assert_eq!(renamed("block ('7[%name]')."), "block (`%x`).");
        assert_eq!(renamed("Structure id 7, ID <7> and %7"), "Structure `%x`, `%x` and `%x`");
        assert_eq!(renamed("'7[%f]'s callee (id 7), a function (7)"), "`%x`'s callee (`%x`), a function (`%x`)");
        assert_eq!(renamed("member 7 of id 8 at 7th"), "member 7 of id 8 at 7th");
    }
}
