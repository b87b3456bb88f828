//! The keywords of a kernel's op: its predicate or kind, its flags, and the words that start its clauses.

use spirl_ir::ops::form::{Piece, Special};
use spirl_ir::ops::{AttrKind, Slot, Traits};
use spirl_syntax::{SyntaxKind, TextSize};

use crate::ide::Snapshot;
use crate::ide::forms::{Form, Options, meant_kind};

/// Those that may stand at `offset`, where the word `typed` starts. `statement` is the line before it.
pub(super) fn at(snapshot: &Snapshot, offset: TextSize, statement: &str, typed: &str) -> Option<Vec<&'static str>> {
    let lead = snapshot.significant_before(offset).filter(|_| !statement.is_empty())?;
    let kind = meant_kind(snapshot.ops_at(lead.text_range().end()).last()?.op);
    let slots = &kind.def().signature().slots;
    if !kind.def().traits.contains(Traits::FOREIGN) {
        return None;
    }
    if let Some(flags) = open_flags(slots, statement) {
        return Some(flags);
    }
    if lead.kind() == SyntaxKind::OpName || statement.ends_with(&format!("{} <", snapshot.op_name(kind))) {
        return Some(Form::of(snapshot, kind, Options::LeftOut).holes.first()?.keywords()?.to_vec());
    }
    // With nothing typed, the next operand is as likely.
    let follows_operand = matches!(lead.kind(), SyntaxKind::Value | SyntaxKind::RBracket | SyntaxKind::Ident);
    let mut words = Vec::new();
    if follows_operand && !typed.is_empty() && !statement.contains(" :") {
        clause_words(snapshot.template(kind), slots, &mut words);
    }
    Some(words).filter(|words| !words.is_empty())
}

/// The flags that may follow, if `statement` ends within `fastmath<...` or its like.
fn open_flags(slots: &[Slot], statement: &str) -> Option<Vec<&'static str>> {
    let (before, listed) = statement.rsplit_once('<').filter(|(_, listed)| !listed.contains('>'))?;
    slots.iter().find_map(|slot| match slot.attr_kind()? {
        AttrKind::Flags(flags) if before.ends_with(flags.keyword) => {
            let is_new = |word: &&str| listed.split(',').all(|each| each.trim() != *word);
            Some(flags.words.iter().copied().chain(flags.all).filter(is_new).collect())
        }
        _ => None,
    })
}

fn clause_words(pieces: &[Piece], slots: &[Slot], words: &mut Vec<&'static str>) {
    for piece in pieces {
        match piece {
            Piece::Token(":") => return,
            Piece::Token(word) if word.starts_with(char::is_alphabetic) => words.push(word),
            Piece::Group(group) => clause_words(group, slots, words),
            Piece::Special(Special::Iteration) => words.push("iter_args"),
            Piece::Slot(index, _) if *index > 0 => match slots[*index].attr_kind() {
                Some(AttrKind::Choice(choice)) => words.extend(choice.words),
                Some(AttrKind::Flags(flags)) => words.push(flags.keyword),
                Some(AttrKind::Keyword(word)) => words.push(word),
                _ => {}
            },
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::completion::tests::labels;

    #[test]
    fn right_after_the_name() {
        assert_eq!(labels("%y = gpu.thread_id $0"), ["x", "y", "z"]);
        assert!(labels("%y = arith.cmpi «s$0», %i, %i : i32").contains(&"slt".to_owned()));
    }

    #[test]
    fn clauses_after_the_operands() {
        assert_eq!(labels("%y = arith.addi %i, %i «o$0» : i32"), ["overflow"]);
        assert_eq!(labels("scf.for %j = %i «t$0»"), ["unsigned", "to", "step", "iter_args"]);
    }

    #[test]
    fn flags_that_are_not_yet_set() {
        assert_eq!(labels("%y = arith.addi %i, %i overflow<$0> : i32"), ["nsw", "nuw"]);
        assert_eq!(labels("%y = arith.addi %i, %i overflow<nsw, $0"), ["nuw"]);
    }
}
