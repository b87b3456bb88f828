//! The one limit on how far rewriting may unroll.

use super::Rewritten;

/// A module may have this many ops made for each that it has.
const PER_OP: usize = 32;

/// The ops that may be made beyond that.
const ALLOWANCE: usize = 250_000;

/// How many parts of a value count as one op.
pub(super) const PARTS_PER_OP: usize = 16;

/// How many ops may still be made.
pub(super) struct Growth {
    room: usize,
}

impl Default for Growth {
    fn default() -> Growth {
        Growth { room: ALLOWANCE }
    }
}

impl Growth {
    pub(super) fn allow_for(&mut self, ops: usize) {
        self.room += PER_OP * ops;
    }

    pub(super) fn check(&self, ops: u64) -> Rewritten<()> {
        if ops > self.room as u64 { Err(reason()) } else { Ok(()) }
    }

    pub(super) fn spend(&mut self, ops: usize) -> Rewritten<()> {
        self.room = self.room.checked_sub(ops).ok_or_else(reason)?;
        Ok(())
    }
}

fn reason() -> String {
    format!("unrolling would pass the limit of {ALLOWANCE} new ops in a module")
}
