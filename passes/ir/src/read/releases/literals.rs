//! The types and attributes whose spelling depends on the release.

use smol_str::{SmolStr, format_smolstr};
use spirl_syntax::{SyntaxKind, TextEdit, TextRange, TextSize};

use super::{Notes, Remedy};
use crate::attrs::{InterfaceVarAbi, Record};
use crate::enums::{EnumKind, Enumerant};
use crate::read::codes::INVALID_ATTRIBUTE;
use crate::read::cursor::{Cursor, Read, Term};
use crate::read::literals::{Literals, fail, head_range, spirv_mnemonic, within};
use crate::read::numbers::{Number, word};
use crate::records::RESOURCE_LIMITS;
use crate::release::attributes::{self, ENTRY_POINT_ABI};
use crate::release::enumerants;
use crate::release::spellings::{self as s, NEW_PREFIX, OLD_PREFIX, Spelling};
use crate::types::Interned;
use crate::{Attr, OWN_PREFIX, Release, Releases, Type, keys};

impl Notes {
    /// Notes the dialect's name at the start of `name`, which may follow a sigil.
    #[inline]
    fn prefix(&mut self, name: &str, range: TextRange) {
        match name.trim_start_matches(['!', '#']).starts_with("spv") {
            true => self.note(s::SPV, range, |_| Remedy::Word("spv".into(), "spirv".into())),
            false => self.note(s::SPIRV, range, |_| Remedy::Word("spirv".into(), "spv".into())),
        }
    }

    /// Notes the `!spirv.ptr` or `#spirv.vce` that a term starts with.
    pub(in crate::read) fn mnemonic(&mut self, mnemonic: &str, term: Term<'_>) {
        self.prefix(term.head(), head_range(term));
        if let Some(&(_, spelling)) = s::ADDED.iter().find(|(each, _)| *each == mnemonic) {
            self.note(spelling, head_range(term), |_| if mnemonic == "vce" { Remedy::Outer } else { Remedy::None });
        }
    }

    /// The word of the enumerant that is spelt `name`, which is written in `range`.
    #[inline]
    pub(in crate::read) fn enumerant(&mut self, kind: EnumKind, name: &str, range: TextRange) -> Option<u32> {
        let remedy = |word, release| match (Enumerant { kind, word }).name_in(release) {
            Some(other) => Remedy::Word(name.to_owned().into(), other.into()),
            None => Remedy::None,
        };
        if let Some(own) = name.strip_prefix(OWN_PREFIX) {
            let word = kind.word_in_grammar(own)?;
            self.note_own_spelling(name, range, |release| remedy(word, release));
            return Some(word);
        }
        let (word, releases) = enumerants::named(kind, name)?;
        self.note_described(releases, range, |release| (format!("`{name}`").into(), remedy(word, release)));
        Some(word)
    }

    /// Notes the limits or an entry point's ABI, written in `range`, and the fields that it has.
    pub(in crate::read) fn record(&mut self, record: &Record, written: Option<Spelling>, range: TextRange) {
        let spelling = written.or(match record.mnemonic {
            RESOURCE_LIMITS => Some(s::LIMITS_RECORD),
            ENTRY_POINT_ABI if record.get(keys::WORKGROUP_SIZE).is_some() => Some(s::WORKGROUP_SIZE),
            ENTRY_POINT_ABI => Some(s::ENTRY_POINT_RECORD),
            _ => None,
        });
        let Some(spelling) = spelling else { return };
        self.note(spelling, range, |release| Remedy::replace(range, record.in_release(release).to_string()));
        let is_given =
            |path: &str| path.split_once('.').is_some_and(|(m, f)| m == record.mnemonic && record.get(f).is_some());
        for &(_, field) in s::ADDED.iter().filter(|(path, _)| is_given(path)) {
            self.require(field, range);
        }
    }

    /// The record that a dictionary in `range` stands for, if it is one that has only that record's fields.
    pub(in crate::read) fn old_record(
        &mut self,
        mnemonic: &str,
        attr: &Attr,
        range: TextRange,
    ) -> Option<Interned<Record>> {
        let record = attributes::record_from(mnemonic, attr.as_dict()?)?;
        let spelling = if mnemonic == RESOURCE_LIMITS { s::LIMITS_DICTIONARY } else { s::ENTRY_POINT_DICTIONARY };
        self.record(&record, Some(spelling), range);
        Some(Interned::new(record))
    }

    pub(in crate::read) fn interface(&mut self, abi: InterfaceVarAbi, spelling: Spelling, range: TextRange) -> Attr {
        let attr = Attr::InterfaceVarAbi(abi);
        self.note(spelling, range, |release| Remedy::replace(range, attr.in_release(release).to_string()));
        attr
    }

    /// An entry of a dictionary as the newest release has it. The ranges are those of its name and its value.
    #[inline]
    pub(in crate::read) fn entry(&mut self, name: SmolStr, value: Attr, ranges: [TextRange; 2]) -> (SmolStr, Attr) {
        let Some(short) = dialect_key(&name) else { return (name, value) };
        self.prefix(&name, ranges[0]);
        if let Some(&(_, spelling)) = s::ADDED_KEYS.iter().find(|(key, _)| *key == short) {
            self.require(spelling, ranges[0]);
        }
        let newer = match (short, value.as_dict()) {
            (ENTRY_POINT_ABI, Some(_)) => self.old_record(short, &value, ranges[1]).map(Attr::Record),
            ("interface_var_abi", Some(old)) => {
                attributes::interface_from(old).map(|abi| self.interface(abi, s::INTERFACE_DICTIONARY, ranges[1]))
            }
            _ => None,
        };
        (format_smolstr!("{NEW_PREFIX}{short}"), newer.unwrap_or(value))
    }

    /// Notes the members of a struct with no name, which take `range` with their parentheses if they have any.
    pub(in crate::read) fn members(&mut self, range: TextRange, has_parentheses: bool) {
        let width = TextSize::new(has_parentheses.into());
        let first = TextRange::at(range.start(), width);
        let last = TextRange::at(range.end() - width, width);
        let edit = |range, text: &str| TextEdit { range, text: text.to_owned() };
        match has_parentheses {
            true => {
                self.note(s::PARENTHESIZED_MEMBERS, range, |_| Remedy::Edits(vec![edit(first, ""), edit(last, "")]))
            }
            false if range.is_empty() => self.note(s::BARE_MEMBERS, range, |_| Remedy::replace(range, "()")),
            false => self.note(s::BARE_MEMBERS, range, |_| Remedy::Edits(vec![edit(first, "("), edit(last, ")")])),
        }
    }

    /// A number that is too negative for its type, in an op that may be from a release that let it wrap around.
    pub(in crate::read) fn wrapping_number(&mut self, number: Number<'_>, ty: Type) -> Option<Attr> {
        let is_old =
            !self.common.and(s::WRAPPING_NUMBER.releases).is_empty() && !self.common.contains(Release::DEFAULT);
        let (value, range) = number.wrapped(&ty).filter(|&(value, _)| is_old && value != 0)?;
        self.note(s::WRAPPING_NUMBER, range, |_| Remedy::replace(range, value.to_string()));
        Some(Attr::Int(value, ty))
    }

    /// Takes the `type` of `!name = type i32`, if it is there. The `=` has just been taken.
    pub(in crate::read) fn alias_keyword(&mut self, c: &mut Cursor<'_>) {
        let next = c.peek().range;
        if c.eat_text("type") {
            let keyword = TextRange::new(next.start(), c.peek().range.start());
            self.note(s::ALIAS_WITH_KEYWORD, next, |_| Remedy::replace(keyword, ""));
        } else {
            self.note(s::ALIAS_WITHOUT_KEYWORD, next, |_| Remedy::replace(TextRange::empty(next.start()), "type "));
        }
    }
}

/// The `target_env` of `spirv.target_env`.
#[inline]
fn dialect_key(name: &str) -> Option<&str> {
    name.strip_prefix(NEW_PREFIX).or_else(|| name.strip_prefix(OLD_PREFIX))
}

impl Literals<'_> {
    /// Reads `, stride=4` or `[4]` if that is next, and gives the number with its range.
    pub(in crate::read) fn stride(&mut self, c: &mut Cursor<'_>, is_sized: bool) -> Read<Option<(u32, TextRange)>> {
        let element_end = c.since(0.into()).end();
        let first = c.peek().range.start();
        let is_old = is_sized && c.eat(SyntaxKind::LBracket);
        if !is_old {
            if !c.eat(SyntaxKind::Comma) {
                return Ok(None);
            }
            c.expect_text("stride")?;
            c.expect_text("=")?;
        }
        let start = c.peek().range.start();
        let stride = word(c)?;
        let number = c.since(start);
        if is_old {
            c.expect_text("]")?;
        }
        let (whole, range) = (c.since(element_end), c.since(first));
        match (is_old, is_sized) {
            (true, _) => {
                self.notes.note(s::BRACKETED_STRIDE, range, |_| Remedy::replace(whole, format!(", stride={stride}")))
            }
            (_, true) => self.notes.note(s::NAMED_STRIDE, range, |_| Remedy::replace(whole, format!(" [{stride}]"))),
            // Only a pass can have chosen this stride, and `compile` chooses one again.
            _ if self.notes.is_generated => {
                self.notes.note(s::RUNTIME_ARRAY_STRIDE, range, |_| Remedy::replace(whole, ""))
            }
            _ => self.notes.require(s::RUNTIME_ARRAY_STRIDE, range),
        }
        Ok(Some((stride, number)))
    }

    /// Reads release 15's `#spv.entry_point_abi<local_size = dense<...>>`, if the term is that.
    pub(in crate::read) fn local_size(&mut self, mnemonic: &str, term: Term<'_>) -> Read<Option<Record>> {
        let c = &mut within(term)?;
        if mnemonic != ENTRY_POINT_ABI || c.peek().text != "local_size" {
            return Ok(None);
        }
        let (name, value, range) = self.entry(c)?;
        c.expect_text(">")?;
        let record = attributes::record_from(mnemonic, &[(name, value)].into_iter().collect());
        record.map_or_else(
            || fail(INVALID_ATTRIBUTE, range, "expected a dense vector of integers"),
            |record| Ok(Some(record)),
        )
    }

    /// Notes the SPIR-V types and attributes in text that is otherwise not understood. Their mistakes are not
    /// reported. `has_keys` says that the text is in a dictionary.
    pub(in crate::read) fn survey(&mut self, c: &mut Cursor<'_>, has_keys: bool) {
        while !c.at(SyntaxKind::Eof) {
            if has_keys && c.at(SyntaxKind::Ident) && dialect_key(c.peek().text).is_some() {
                _ = self.entry(c);
            } else {
                self.survey_term(c.bump());
            }
        }
    }

    pub(in crate::read) fn survey_term(&mut self, term: Term<'_>) {
        let is_spirv =
            matches!(term.kind, SyntaxKind::Angled | SyntaxKind::Bang) && spirv_mnemonic(term.head()).is_some();
        match term.kind {
            _ if is_spirv && term.head().starts_with('!') => _ = self.ty(&mut Cursor::over(&[term])),
            _ if is_spirv => _ = self.attr(&mut Cursor::over(&[term])),
            SyntaxKind::TooDeep => {}
            _ if term.node.is_none() => {}
            kind => self.survey(&mut Cursor::inside(term), matches!(kind, SyntaxKind::Braced | SyntaxKind::Angled)),
        }
    }

    /// Runs `read`, and also gives the releases that accept what it read.
    #[inline]
    pub(in crate::read) fn with_releases<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, Releases) {
        let outer = std::mem::replace(&mut self.notes.common, Releases::ALL);
        let result = read(self);
        let own = self.notes.common;
        self.notes.common = outer.and(own);
        (result, own)
    }
}
