//! Reads `gpu.launch` and `gpu.launch_func`, in every release's spelling.

mod inline;

use spirl_syntax::{SyntaxKind, TextRange};

use crate::attrs::Elements;
use crate::ops::launch::{
    CLUSTERS_SINCE, SEGMENTS_SINCE, SHARED_MEMORY_SINCE, first_release, launch_attrs_in, newest_sizes,
};
use crate::ops::{LaunchOperands, token_type};
use crate::read::cursor::{Cursor, Read};
use crate::read::reader::{Draft, Reader, Use};
use crate::read::releases::Remedy;
use crate::release::attributes::{OLD_SEGMENTS, SEGMENTS, dense_array, entries_in};
use crate::release::spellings::{Spelling, since};
use crate::types::Interned;
use crate::{Attr, Attrs, Place, Releases, Type, keys};

/// Three for the grid, and three for the workgroup.
const SIZES: u64 = 6;

const COOPERATIVE_SINCE: u8 = 23;

/// An operand, with the range of its type if that is written beside it.
type Typed<'a> = (Use<'a>, Option<TextRange>);

impl<'a> Reader<'a> {
    /// All of the custom form but its dictionary.
    pub(in crate::read) fn launch(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        let mut operands = dependencies(c, draft)?;
        let mut segments = vec![operands.len() as u32, 1, 1, 1, 1, 1, 1];
        let async_object = self.async_object(c)?;

        let kernel_start = c.peek().range.start();
        draft.attrs.set(keys::KERNEL, self.literals.attr(c)?);
        self.mark(Place::attr(keys::KERNEL), c.since(kernel_start));

        let clusters = if c.peek().text == "clusters" { sizes(c, "clusters")? } else { Vec::new() };
        segments.extend([u32::from(!clusters.is_empty()); 3]);
        let all_sizes = [sizes(c, "blocks")?, sizes(c, "threads")?, clusters].concat();
        let ty = if c.eat(SyntaxKind::Colon) { self.literals.ty(c)? } else { Type::Index };
        operands.extend(all_sizes.into_iter().map(|size| (Use { ty: ty.clone(), ..size }, None)));
        let memory = shared_memory_size(c)?;
        segments.push(u32::from(memory.is_some()));
        operands.extend(memory);
        if c.eat_text("cooperative") {
            draft.attrs.set(keys::COOPERATIVE, Attr::Unit);
        }
        let before_arguments = operands.len();
        if c.eat_text("args") {
            c.expect_text("(")?;
            c.list(")", |c| self.typed_operand(c).map(|argument| operands.push(argument)))?;
        }
        segments.extend([(operands.len() - before_arguments) as u32, u32::from(async_object.is_some())]);
        operands.extend(async_object);

        self.add_typed(operands, draft);
        draft.rare().segments = segments.into();
        self.literals.notes.require(since(SEGMENTS_SINCE, "a launch in custom form"), c.since(start));
        self.note_launch_operands(draft, c.since(start));
        Ok(())
    }

    pub(in crate::read) fn asynchrony(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let tokens = dependencies(c, draft)?;
        if draft.kind.def().signature().is_segmented {
            draft.rare().segments[0] = tokens.len() as u32;
        }
        self.add_typed(tokens, draft);
        Ok(())
    }

    /// Gives the op its first operands.
    pub(super) fn add_typed(&mut self, operands: Vec<Typed<'a>>, draft: &mut Draft<'a>) {
        for ((operand, type_range), position) in operands.into_iter().zip(0..) {
            self.mark(Place::Operand(position), operand.range);
            if let Some(range) = type_range {
                self.mark(Place::OperandType(position), range);
            }
            draft.operands.push(operand);
        }
    }

    fn async_object(&mut self, c: &mut Cursor<'a>) -> Read<Option<Typed<'a>>> {
        if !c.at(SyntaxKind::Angled) {
            return Ok(None);
        }
        let inside = &mut Cursor::inside(c.bump());
        inside.eat_text("async");
        inside.expect_text("<")?;
        let object = self.typed_operand(inside)?;
        inside.expect_text(">")?;
        Ok(Some(object))
    }

    /// `%x : type`
    pub(super) fn typed_operand(&mut self, c: &mut Cursor<'a>) -> Read<Typed<'a>> {
        let operand = Use::read(c)?;
        c.expect_text(":")?;
        let start = c.peek().range.start();
        let ty = self.literals.ty(c)?;
        Ok((Use { ty, ..operand }, Some(c.since(start))))
    }

    /// Gives a launch in generic form the attributes of the newest release. `name` is the range of its name.
    pub(in crate::read) fn update_launch(&mut self, draft: &mut Draft<'a>, name: TextRange) {
        let (Some((newest, segments)), Some(written)) = (newest_attrs(draft), draft.generic) else { return };
        let signature = draft.kind.def().signature();
        let mut releases = Releases::NONE;
        for release in Releases::ALL.iter() {
            let attrs = launch_attrs_in(draft.kind, &newest, &segments, release);
            let entries = attrs.iter().flat_map(|(name, value)| entries_in(signature, name, value, release));
            if entries.collect::<Attrs>() == draft.attrs {
                releases = releases.or(release.into());
            }
        }
        draft.attrs = newest;
        draft.rare().segments = segments.into();
        // A mixture of spellings is still clear, and says nothing of the release.
        if !releases.is_empty() {
            let spelling = Spelling { what: "this form of a launch's attributes", releases };
            self.literals.notes.note(spelling, name, |_| Remedy::Rewrite(draft.id, written));
        }
        self.note_launch_operands(draft, name);
    }

    fn note_launch_operands(&mut self, draft: &Draft<'a>, range: TextRange) {
        let Some(operands) = LaunchOperands::of(&draft.operands, draft.segments()) else { return };
        let is_async = !operands.dependencies.is_empty() || !draft.results.is_empty();
        for (is_used, first, what) in [
            (is_async, first_release(draft.kind, 0), "an asynchronous launch"),
            (operands.shared_memory_size.is_some(), SHARED_MEMORY_SINCE, "`dynamic_shared_memory_size`"),
            (!operands.clusters.is_empty(), CLUSTERS_SINCE, "a launch in clusters"),
            (draft.attrs.get(keys::COOPERATIVE).is_some(), COOPERATIVE_SINCE, "a cooperative launch"),
            (
                operands.async_object.is_some(),
                first_release(draft.kind, draft.segments().len() - 1),
                "a launch's stream",
            ),
            (operands.threads[0].ty != Type::Index, CLUSTERS_SINCE, "a launch whose sizes are no `index`"),
        ] {
            if is_used {
                self.literals.notes.require(since(first, what), range);
            }
        }
    }
}

/// `async [%a, %b]`, each part optional.
fn dependencies<'a>(c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<Vec<Typed<'a>>> {
    // With no dependencies, `async<%stream : type>` is one term.
    if c.eat_text("async") || c.peek().head() == "async" {
        draft.results.push(token_type());
    }
    let mut tokens = Vec::new();
    if c.eat(SyntaxKind::LBracket) {
        c.list("]", |c| Use::read(c).map(|token| tokens.push((Use { ty: token_type(), ..token }, None))))?;
    }
    Ok(tokens)
}

fn shared_memory_size<'a>(c: &mut Cursor<'a>) -> Read<Option<Typed<'a>>> {
    if !c.eat_text("dynamic_shared_memory_size") {
        return Ok(None);
    }
    Ok(Some((Use { ty: Type::I32, ..Use::read(c)? }, None)))
}

/// `blocks in (%x, %y, %z)`
fn sizes<'a>(c: &mut Cursor<'a>, keyword: &str) -> Read<Vec<Use<'a>>> {
    c.expect_text(keyword)?;
    c.expect_text("in")?;
    each_axis(c, Use::read)
}

/// `(x, y, z)`
fn each_axis<'a, T>(c: &mut Cursor<'a>, mut read: impl FnMut(&mut Cursor<'a>) -> Read<T>) -> Read<Vec<T>> {
    let mut all = Vec::new();
    for before in ["(", ",", ","] {
        c.expect_text(before)?;
        all.push(read(c)?);
    }
    c.expect_text(")")?;
    Ok(all)
}

/// The inverse of [`launch_attrs_in`].
fn newest_attrs(draft: &Draft<'_>) -> Option<(Attrs, Vec<u32>)> {
    let mut attrs = draft.attrs.clone();
    if let Some(Attr::String(kernel)) = attrs.get(keys::KERNEL).cloned() {
        let module = attrs.remove(keys::KERNEL_MODULE)?.as_symbol()?.clone();
        attrs.set(keys::KERNEL, Attr::SymbolPath(Interned::new(vec![module, kernel])));
    }
    let sizes = match attrs.remove(SEGMENTS).or_else(|| attrs.remove(OLD_SEGMENTS)) {
        Some(Attr::DenseArray(sizes)) => sizes.bits.clone(),
        Some(other) => dense_array(&other)?.bits,
        None => vec![0, 1, 1, 1, 1, 1, 1, (draft.operands.len() as u64).checked_sub(SIZES)?],
    };
    let sizes = Attr::DenseArray(Interned::new(Elements { ty: Type::I32, bits: newest_sizes(draft.kind, &sizes)? }));
    Some((attrs, draft.kind.def().signature().segments_from(&sizes, draft.operands.len())?))
}

/// The segments may give a cluster fewer than three sizes, which no form can say.
pub(super) fn has_form(draft: &Draft<'_>) -> bool {
    LaunchOperands::of(&draft.operands, draft.segments()).is_some()
}

#[cfg(test)]
mod tests {
    use spirl_syntax::Tree;

    use crate::print::{PrintOptions, print};
    use crate::{File, OpKind, Release};

    const OPERANDS: &str = "(%n, %n, %n, %m, %n, %n, %x)";
    const TYPES: &str = "(index, index, index, index, index, index, f32) -> ()";

    fn read(op: &str) -> File {
        let text = format!("\"a.host\"() ({{\n^entry(%n: index, %m: index, %x: f32):\n{op}\n}}) : () -> ()");
        let file = File::read(&Tree::parse(&text), None);
        assert!(file.parts[0].body.diagnostics().is_empty(), "{:?}", file.parts[0].body.diagnostics());
        file
    }

    #[test]
    fn each_generic_spelling_tells_its_releases_and_means_the_same() {
        for (releases, attrs) in [
            ("10", r#"{kernel = "k", kernel_module = @m}"#),
            ("11", "{kernel = @m::@k}"),
            ("12 to 13", "{kernel = @m::@k, operand_segment_sizes = dense<[0, 1, 1, 1, 1, 1, 1, 1]> : vector<8xi32>}"),
            (
                "14 to 15",
                "{kernel = @m::@k, operand_segment_sizes = dense<[0, 1, 1, 1, 1, 1, 1, 0, 1]> : vector<9xi32>}",
            ),
            ("16", "{kernel = @m::@k, operand_segment_sizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 1>}"),
            ("17", "<{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 1>}>"),
            (
                "18 to 22",
                "<{kernel = @m::@k, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0>}>",
            ),
        ] {
            let file = read(&format!("\"gpu.launch_func\"{OPERANDS} {attrs} : {TYPES}"));
            assert_eq!(file.releases.to_string(), releases);
            let custom = print(&file.parts[0], &PrintOptions::default());
            let expected = "@m::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg1, %arg0, %arg0)  args(%arg2 : f32)";
            assert!(custom.contains(expected), "{custom}");
            let release: Release = file.releases.newest().unwrap();
            let generic = print(&file.parts[0], &PrintOptions { release, generic: true, locations: None });
            assert!(generic.contains(attrs), "{generic}");
        }
    }

    #[test]
    fn a_launch_that_does_not_add_up_is_opaque() {
        let segments = "operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 2, 0>";
        let file = read(&format!("\"gpu.launch_func\"{OPERANDS} <{{kernel = @m::@k, {segments}}}> : {TYPES}"));
        let host = file.parts[0].body.root().children().next().unwrap();
        assert_eq!(host.children().next().unwrap().kind(), OpKind::Opaque);
    }
}
