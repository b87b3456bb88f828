//! Reads the header of a `gpu.launch`, which names the arguments of its region.

use super::{Typed, dependencies, each_axis, shared_memory_size};
use crate::read::cursor::{Cursor, Read, Term};
use crate::read::literals::symbol;
use crate::read::reader::{Draft, DraftArgument, Reader, Use, value_name};
use crate::release::spellings::since;
use crate::{Attr, Place, Type, keys};

const ATTRIBUTIONS_SINCE: u8 = 17;

/// `blocks(%x, %y, %z) in (%size_x = %a, %size_y = %b, %size_z = %c)`
#[derive(Default)]
struct Level<'a> {
    ids: Vec<Term<'a>>,
    sizes: Vec<Term<'a>>,
    operands: Vec<Typed<'a>>,
}

impl<'a> Level<'a> {
    fn read(c: &mut Cursor<'a>, keyword: &str) -> Read<Level<'a>> {
        c.expect_text(keyword)?;
        let ids = each_axis(c, value_name)?;
        c.expect_text("in")?;
        let assignments = each_axis(c, |c| {
            let size = value_name(c)?;
            c.expect_text("=")?;
            Ok((size, (Use { ty: Type::Index, ..Use::read(c)? }, None)))
        })?;
        let (sizes, operands) = assignments.into_iter().unzip();
        Ok(Level { ids, sizes, operands })
    }
}

impl<'a> Reader<'a> {
    pub(in crate::read) fn inline_launch(&mut self, c: &mut Cursor<'a>, draft: &mut Draft<'a>) -> Read<()> {
        let start = c.peek().range.start();
        let mut operands = dependencies(c, draft)?;
        let mut segments = vec![operands.len() as u32, 1, 1, 1, 1, 1, 1];
        let async_object = self.async_object(c)?;
        let clusters = if c.peek().text == "clusters" { Level::read(c, "clusters")? } else { Level::default() };
        let blocks = Level::read(c, "blocks")?;
        let threads = Level::read(c, "threads")?;
        let memory = shared_memory_size(c)?;

        segments.extend([u32::from(!clusters.ids.is_empty()); 3]);
        segments.extend([u32::from(memory.is_some()), u32::from(async_object.is_some())]);
        draft.rare().segments = segments.into();
        operands.extend([blocks.operands, threads.operands, clusters.operands].concat());
        operands.extend(memory.into_iter().chain(async_object));
        self.add_typed(operands, draft);
        for name in [blocks.ids, threads.ids, blocks.sizes, threads.sizes, clusters.ids, clusters.sizes].concat() {
            draft.arguments.push(DraftArgument { name, ty: Type::Index, location: None });
        }

        self.name_clause(c, keys::MODULE, draft)?;
        self.name_clause(c, keys::FUNCTION, draft)?;
        if c.eat_text("cooperative") {
            draft.attrs.set(keys::COOPERATIVE, Attr::Unit);
        }
        let shared = self.launch_memory(c, "workgroup", draft)?;
        draft.attrs.set(keys::WORKGROUP_ATTRIBUTIONS, Attr::Int(shared, Type::I64));
        self.launch_memory(c, "private", draft)?;
        self.note_launch_operands(draft, c.since(start));
        Ok(())
    }

    /// `module(@name)`, if it is there.
    fn name_clause(&mut self, c: &mut Cursor<'a>, key: &'static str, draft: &mut Draft<'a>) -> Read<()> {
        if !c.eat_text(key) {
            return Ok(());
        }
        c.expect_text("(")?;
        let start = c.peek().range.start();
        draft.attrs.set(key, Attr::Symbol(symbol(c)?));
        self.mark(Place::attr(key), c.since(start));
        c.expect_text(")")
    }

    /// `workgroup(%a : type, %b : type)`, if it is there. Gives the number of arguments read.
    fn launch_memory(&mut self, c: &mut Cursor<'a>, keyword: &str, draft: &mut Draft<'a>) -> Read<i64> {
        if c.peek().text != keyword {
            return Ok(0);
        }
        self.literals.notes.require(since(ATTRIBUTIONS_SINCE, "a launch's own memory"), c.bump().range);
        let before = draft.arguments.len();
        c.expect_text("(")?;
        c.list(")", |c| {
            let name = value_name(c)?;
            c.expect_text(":")?;
            let ty = self.marked_type(c, Place::InputType(draft.arguments.len() as u32))?;
            draft.arguments.push(DraftArgument { name, ty, location: self.literals.location(c)? });
            Ok(())
        })?;
        Ok((draft.arguments.len() - before) as i64)
    }
}
