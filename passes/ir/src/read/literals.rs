//! The state that reading types, attributes and locations shares. Its methods are in the sibling modules.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
use spirl_syntax::{GreenNode, GreenNodeData, MAX_DEPTH, SyntaxKind, TextRange, TextSize, Tree};

use super::aliases::{AliasUse, Aliases, Meaning};
use super::codes::{LIMIT, UNDEFINED_NAME};
use super::cursor::{Cursor, Read, Term};
pub(crate) use super::numbers::integer;
use super::releases::Notes;
pub(crate) use super::strings::symbol;
use crate::{Code, Diagnostic, Releases, Type, closest};

/// The types of `Angled` nodes, which the parser shares among equal texts, by their address.
#[derive(Default)]
pub(crate) struct TypeCache {
    /// Holding the node keeps its address from being reused.
    types: FxHashMap<usize, (Type, Releases, GreenNode)>,
}

impl TypeCache {
    /// Bounds what a long-lived thread keeps alive.
    const CAPACITY: usize = 4096;

    #[inline]
    pub(super) fn get(&self, node: &GreenNodeData) -> Option<(&Type, Releases)> {
        self.types.get(&std::ptr::from_ref(node).addr()).map(|(ty, releases, _)| (ty, *releases))
    }

    pub(super) fn insert(&mut self, node: &GreenNodeData, ty: Type, releases: Releases) {
        if self.types.len() >= Self::CAPACITY {
            self.types.clear();
        }
        self.types.insert(std::ptr::from_ref(node).addr(), (ty, releases, node.to_owned()));
    }
}

pub(crate) struct Literals<'a> {
    pub(crate) used_aliases: Vec<AliasUse>,
    pub(super) notes: Notes,
    /// Each `!spirv.struct<name, (...)>` that was read, and where its name stands.
    pub(super) named_structs: Vec<(Type, TextRange)>,
    /// Set when an attribute came out as [`Attr::Unit`](crate::Attr::Unit) because an alias in it is wrong.
    pub(crate) met_broken_alias: bool,
    aliases: &'a Aliases,
    base: TextSize,
    recorded: FxHashSet<(SmolStr, bool)>,
    pub(super) cache: &'a mut TypeCache,
    pub(super) alias_uses: usize,
    pub(super) broken_uses: usize,
    /// The summed sizes of the aliases used.
    pub(super) expansion: u64,
    depth: u32,
    pub(super) deepest: u32,
    /// The names of the structs around what is being read.
    pub(super) open_structs: Vec<SmolStr>,
}

impl<'a> Literals<'a> {
    /// Cursors' offsets count from `base`, an offset in the part.
    pub(crate) fn new(aliases: &'a Aliases, base: TextSize, cache: &'a mut TypeCache, notes: Notes) -> Self {
        Literals {
            notes,
            used_aliases: Vec::new(),
            named_structs: Vec::new(),
            met_broken_alias: false,
            aliases,
            base,
            recorded: FxHashSet::default(),
            cache,
            alias_uses: 0,
            broken_uses: 0,
            expansion: 0,
            depth: 0,
            deepest: 0,
            open_structs: Vec::new(),
        }
    }

    /// Reads something one level deeper. `at` is where it starts.
    pub(super) fn nested<T>(&mut self, at: TextRange, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        self.reach(1, TextRange::at(at.start(), at.len().min(1.into())))?;
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn reach(&mut self, levels: u32, at: TextRange) -> Read<()> {
        if self.depth + levels > MAX_DEPTH {
            return fail(LIMIT, at, format!("this is nested more than {MAX_DEPTH} levels deep"));
        }
        self.deepest = self.deepest.max(self.depth + levels);
        Ok(())
    }

    /// Reads one term's contents. Gives `None`, and no error, if a wrong alias in them is to blame.
    pub(super) fn unless_broken<T>(
        &mut self,
        at: TextRange,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<Option<T>> {
        let before = self.broken_uses;
        let result = self.nested(at, read);
        if self.broken_uses == before { result.map(Some) } else { Ok(None) }
    }

    /// What an alias stands for, if it is in scope.
    pub(super) fn lookup(&mut self, name: Term<'_>, sees_below: bool) -> Read<Option<&'a Meaning>> {
        let found = self.aliases.get(name.text);
        let found = found.filter(|found| sees_below || found.is_above(self.base + name.range.start()));
        self.alias_uses += 1;
        if self.recorded.insert((name.text.into(), sees_below)) {
            let meaning = found.map(|found| found.meaning.clone());
            self.used_aliases.push(AliasUse { name: name.text.into(), sees_below, meaning });
        }
        let Some(found) = found else { return Ok(None) };
        self.reach(found.depth, name.range)?;
        self.expansion = self.expansion.saturating_add(found.size);
        self.broken_uses += usize::from(found.meaning == Meaning::Broken);
        Ok(Some(&found.meaning))
    }

    pub(super) fn resolve(&mut self, name: Term<'_>, sees_below: bool) -> Read<&'a Meaning> {
        if let Some(meaning) = self.lookup(name, sees_below)? {
            return Ok(meaning);
        }
        // Generated text is read only to be respelt, for which it does not matter what an alias stands for.
        if self.notes.is_generated {
            return Ok(&Meaning::Broken);
        }
        let others = self.aliases.names().filter(|each| *each != name.text && each[..1] == name.text[..1]);
        let error =
            crate::Diagnostic::error(UNDEFINED_NAME, name.range, format!("no alias `{}` is defined above", name.text));
        Err(Box::new(error.suggesting(name.range, closest(name.text, others))))
    }
}

#[cold]
pub(super) fn fail<T>(code: Code, range: TextRange, message: impl Into<String>) -> Read<T> {
    Err(Box::new(Diagnostic::error(code, range, message)))
}

/// Whether a term is `!name` or `#name`, as opposed to a dialect's type or attribute.
pub(super) fn is_alias(term: Term<'_>) -> bool {
    matches!(term.kind, SyntaxKind::Bang | SyntaxKind::Hash) && !term.text.contains('.')
}

/// The `ptr` of `!spirv.ptr`, or the `vce` of `#spirv.vce`. Empty for the `!spirv` of `!spirv<ptr<...>>`.
pub(super) fn spirv_mnemonic(head: &str) -> Option<&str> {
    let name = head.strip_prefix(['!', '#'])?;
    let rest = name.strip_prefix("spirv").or_else(|| name.strip_prefix("spv"))?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.').filter(|mnemonic| !mnemonic.is_empty()) }
}

/// The range of a term's first token.
pub(super) fn head_range(term: Term<'_>) -> TextRange {
    TextRange::at(term.range.start(), TextSize::of(term.head()))
}

/// A cursor after the `<` of `name<...>`, or of `<...>`.
pub(super) fn within<'t>(term: Term<'t>) -> Read<Cursor<'t>> {
    if term.kind != SyntaxKind::Angled {
        return fail(super::codes::SYNTAX, term.range, format!("expected '<' right after `{}`", term.text));
    }
    let mut c = Cursor::inside(term);
    if !c.eat(SyntaxKind::Less) {
        c.bump();
        c.bump();
    }
    Ok(c)
}

/// Takes a builtin `name<...>`, which may have blanks after its name, and gives the term with the brackets.
pub(super) fn builtin_brackets<'t>(c: &mut Cursor<'t>) -> Term<'t> {
    let first = c.bump();
    if first.kind == SyntaxKind::Ident && c.peek().head() == "<" { c.bump() } else { first }
}

/// Reads `!spirv<name<...>>` as `!spirv.name<...>`, in which every token has the same offset.
pub(super) fn in_short_form<T>(term: Term<'_>, read: impl FnOnce(&mut Cursor<'_>) -> Read<T>) -> Read<T> {
    let c = within(term)?;
    let text = term.node.map(ToString::to_string).unwrap_or_default();
    let inner = text.strip_suffix('>').filter(|_| c.peek().head().starts_with(|first: char| first.is_alphabetic()));
    let Some(inner) = inner else { return Err(c.expected("a name and then '>'")) };
    let tree = Tree::parse(&inner.replacen('<', ".", 1));
    let part = tree.green().children().find_map(|part| part.into_node()).unwrap_or(tree.green());
    let mut c = Cursor::new(part, term.range.start());
    let value = read(&mut c)?;
    c.expect(SyntaxKind::Eof, "'>'")?;
    Ok(value)
}
