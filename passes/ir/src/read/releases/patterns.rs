//! Respells a FileCheck pattern, which is a piece of printed text with regular expressions and variables in it.

use spirl_syntax::{TextEdit, TextRange, TextSize, Tree};

use super::{Notes, ReadAs};
use crate::enums::{EnumKind, Enumerant};
use crate::ops::AttrKind;
use crate::ops::form::{Piece, Style};
use crate::print::slot_text;
use crate::read::aliases::Aliases;
use crate::read::cursor::Cursor;
use crate::read::literals::{Literals, TypeCache};
use crate::release::atomic_kinds;
use crate::release::messages::is_in_word;
use crate::release::op_names::OpName;
use crate::release::spellings::{NEW_PREFIX, OLD_PREFIX, prefix_in};
use crate::{Attr, Body, OpKind, Release, Releases};

/// The starts of names that several ops share, for patterns such as `spv.GLSL.{{.*}}`, and their last old release.
const INSTRUCTION_SETS: &[(&str, &str, u8)] = &[("GL.", "GLSL.", 14), ("CL.", "OCL.", 14)];

/// A pattern for what the releases `from` print, as one for what `to` prints: the names of its ops, the enumerants
/// right after them, and its types and attributes.
pub fn respell_pattern(pattern: &str, from: Releases, to: Release) -> String {
    let mut respelt = String::with_capacity(pattern.len());
    let literals = respell_literals(pattern, to);
    let mut rest = literals.as_str();
    while let Some(start) = rest.find(is_in_word) {
        respelt.push_str(&rest[..start]);
        let (written, after) = rest[start..].split_at(word_length(&rest[start..]));
        // In a regular expression, the dots are escaped.
        let word = written.replace("\\.", ".");
        let op = op_named(&word, &respelt, after, from);
        let is_generic = respelt.ends_with('"');
        let new = match op.and_then(|op| op.in_release(to)) {
            _ if respelt.ends_with(['@', '%', '^']) => word,
            Some(other) if is_generic => other.text.clone(),
            Some(other) => other.custom().to_owned(),
            None => with_prefix(&word, to).unwrap_or(word),
        };
        respelt.push_str(&if written.contains('\\') { new.replace('.', "\\.") } else { new });
        rest = after;
        if let Some(op) = op.filter(|op| !is_generic && op.kind != OpKind::Opaque) {
            let edits = leading_keywords(op.kind, after, to);
            let end = edits.last().map_or(0, |last| last.range.end().into());
            respelt.push_str(&TextEdit::apply(&after[..end], &edits));
            rest = &after[end..];
        }
    }
    respelt + rest
}

/// The pattern with its SPIR-V types and attributes as `release` writes them. Those that it lacks stay.
fn respell_literals(pattern: &str, release: Release) -> String {
    let tree = Tree::parse(pattern);
    let aliases = Aliases::default();
    let mut cache = TypeCache::default();
    let notes = Notes { is_generated: true, ..Notes::new(ReadAs { release: Some(release), is_pinned: false }) };
    let mut literals = Literals::new(&aliases, 0.into(), &mut cache, notes);
    literals.survey(&mut Cursor::new(tree.green(), 0.into()), false);
    literals.notes.close(0.into());
    let errors = literals.notes.errors(&Body::default(), pattern);
    let fix = errors.iter().find_map(|error| error.fixes.first());
    TextEdit::apply(pattern, fix.map_or(&[], |fix| &fix.edits))
}

fn word_length(text: &str) -> usize {
    let mut rest = text.trim_start_matches(is_in_word);
    while let Some(further) = rest.strip_prefix("\\.") {
        rest = further.trim_start_matches(is_in_word);
    }
    text.len() - rest.len()
}

/// The op that a word names between two stretches of a pattern. A word with no dialect may well be no op, so it
/// counts only where an op's name stands, and only in a file from the releases of `std`.
fn op_named(word: &str, before: &str, after: &str, from: Releases) -> Option<&'static OpName> {
    if before.ends_with(['!', '#', '@', '%', '^']) {
        return None;
    }
    if word.contains('.') || before.ends_with('"') && after.starts_with("\"(") {
        return OpName::find(word);
    }
    let lead = before.trim_end();
    let is_placed = (lead.is_empty() || lead.ends_with('=')) && (after.is_empty() || after.starts_with([' ', '(']));
    let op = OpName::find(&format!("std.{word}")).filter(|_| is_placed && !after.starts_with(" @"))?;
    // A function still prints its own ops with no dialect.
    let is_of_func = op.in_release(Release::default()).is_some_and(|newest| newest.text.starts_with("func."));
    (!is_of_func && from.without(op.releases).is_empty()).then_some(op)
}

/// A word of the SPIR-V dialect that is no whole name of an op, with the prefixes of `release`.
fn with_prefix(word: &str, release: Release) -> Option<String> {
    let short = word.strip_prefix(NEW_PREFIX).or_else(|| word.strip_prefix(OLD_PREFIX))?;
    for &(new, old, last) in INSTRUCTION_SETS {
        if let Some(rest) = short.strip_prefix(new).or_else(|| short.strip_prefix(old)) {
            return Some([prefix_in(release), if release.number() <= last { old } else { new }, rest].concat());
        }
    }
    Some([prefix_in(release), short].concat())
}

/// Respells the enumerants that the form of an op starts with, for as long as `text`, which follows its name, has them.
fn leading_keywords(kind: OpKind, text: &str, release: Release) -> Vec<TextEdit> {
    let mut edits = Vec::new();
    let mut rest = text;
    for piece in kind.form_in(release) {
        let (slot, style) = match piece {
            Piece::Blank(_) | Piece::Token(",") | Piece::Group(_) => continue,
            Piece::Slot(index, style) => (&kind.def().signature().slots[*index], *style),
            _ => break,
        };
        rest = rest.trim_start_matches([' ', ',']);
        let length = match rest.chars().next() {
            Some('"') => rest[1..].find('"').map(|end| end + 2),
            Some('<') => rest.find('>').map(|end| end + 1),
            _ => Some(word_length(rest)),
        };
        let Some(written) = length.map(|length| &rest[..length]) else { break };
        let name = written.trim_matches(['"', '<', '>']);
        let new = match slot.attr_kind() {
            Some(AttrKind::Enum(kind)) => enumerant_text(kind, name, style, release),
            Some(_) if kind == OpKind::MemRefAtomic => {
                let keyword =
                    atomic_kinds::find(name).and_then(|(number, _)| atomic_kinds::keyword_in(number, release));
                keyword.map(|keyword| written.replace(name, keyword))
            }
            _ => None,
        };
        let Some(new) = new else { break };
        let start = TextSize::of(text) - TextSize::of(rest);
        edits.push(TextEdit { range: TextRange::at(start, TextSize::of(written)), text: new });
        rest = &rest[written.len()..];
    }
    edits
}

fn enumerant_text(kind: EnumKind, names: &str, style: Style, release: Release) -> Option<String> {
    let mut word = 0;
    for name in names.split('|') {
        word |= kind.word(name)?;
    }
    Some(slot_text(&Attr::Enum(Enumerant { kind, word }), style, release).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Requires that each pattern becomes the other.
    #[track_caller]
    fn check(old_release: u8, old: &str, new: &str) {
        let release = Release::new(old_release).unwrap();
        assert_eq!(respell_pattern(old, release.into(), Release::default()), new);
        assert_eq!(respell_pattern(new, Release::default().into(), release), old);
    }

    #[test]
    fn names_of_ops() {
        check(12, " %[[C:.*]] = spv.constant 1", " %[[C:.*]] = spirv.Constant 1");
        check(14, r" spv.GLSL.{{Sin|Cos}} {{spv\.OCL\.exp}}", r" spirv.GL.{{Sin|Cos}} {{spirv\.CL\.exp}}");
        check(13, r#" "std.addf"(%a) @spv.name out.spv"#, r#" "arith.addf"(%a) @spv.name out.spv"#);
        check(13, " %0 = sexti %a", " %0 = arith.extsi %a");
    }

    #[test]
    fn a_bare_word_is_an_op_only_in_an_old_file() {
        assert_eq!(respell_pattern(" %1 = load i32", Releases::ALL, Release::default()), " %1 = load i32");
        check(12, " %0 = call @f", " %0 = call @f");
    }

    #[test]
    fn keywords_after_a_name() {
        check(17, r#" spirv.AtomicIAdd "Device" "None" %{{.*}}"#, " spirv.AtomicIAdd <Device> <None> %{{.*}}");
        check(15, " spv.MemoryBarrier Device, {{.*}}", " spirv.MemoryBarrier <Device>, {{.*}}");
        check(17, " memref.atomic_rmw maxf %", " memref.atomic_rmw maximumf %");
    }

    #[test]
    fn types_whole_or_in_part() {
        check(10, " : !spv.struct<!spv.array<4 x f32 [4]>>", " : !spirv.struct<(!spirv.array<4 x f32, stride=4>)>");
        check(15, " !spv.ptr<{{.*}}, Input> {spv.target_env", " !spirv.ptr<{{.*}}, Input> {spirv.target_env");
    }
}
