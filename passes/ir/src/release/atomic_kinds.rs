//! The `kind` of a `memref.atomic_rmw`: its keyword in each release, and the number that the generic form gives.
//! Release 22 sorted the kinds by name, so one number means two things, and says nothing about the release.

use super::{Release, Releases};
use crate::ops::AttrKind;
use crate::{Attr, OpKind};

/// The releases that have the earlier numbers.
const UNSORTED: Releases = Releases::until(21);

/// Today's number for each earlier one. `xori` is new, and comes last either way.
const SORTED: [i64; 15] = [0, 1, 3, 4, 6, 7, 8, 10, 11, 12, 13, 14, 2, 5, 9];

/// The first release of each kind that release 13 lacks.
const ADDED: &[(&str, u8)] = &[("andi", 14), ("ori", 14), ("maxnumf", 18), ("minnumf", 18), ("xori", 22)];

/// The newest keyword and the one before it.
const RENAMED: &[(&str, &str)] = &[("maximumf", "maxf"), ("minimumf", "minf")];
const BEFORE_RENAMING: Releases = Releases::until(17);

/// Today's keywords, by number.
fn keywords() -> &'static [&'static str] {
    match OpKind::MemRefAtomic.def().signature().slots[0].attr_kind() {
        Some(AttrKind::Word(words)) => words,
        _ => unreachable!("the kind is the first slot"),
    }
}

/// Today's number for a keyword of any release, and the releases that have that keyword.
pub(crate) fn find(keyword: &str) -> Option<(i64, Releases)> {
    let (newest, releases) = match RENAMED.iter().find(|row| row.0 == keyword || row.1 == keyword) {
        Some(&(new, _)) if new == keyword => (new, Releases::ALL.without(BEFORE_RENAMING)),
        Some(&(new, _)) => (new, BEFORE_RENAMING),
        None => {
            (keyword, ADDED.iter().find(|row| row.0 == keyword).map_or(Releases::ALL, |row| Releases::since(row.1)))
        }
    };
    Some((keywords().iter().position(|&each| each == newest)? as i64, releases))
}

/// The keyword in `release` for today's number, if that release has the kind.
pub fn keyword_in(number: i64, release: Release) -> Option<&'static str> {
    let newest = *keywords().get(usize::try_from(number).ok()?)?;
    let old = RENAMED.iter().find(|row| row.0 == newest && BEFORE_RENAMING.contains(release));
    let keyword = old.map_or(newest, |row| row.1);
    find(keyword)?.1.contains(release).then_some(keyword)
}

/// Today's number for one that `release` wrote.
pub fn read(number: i64, release: Release) -> i64 {
    let sorted = usize::try_from(number).ok().and_then(|index| SORTED.get(index));
    sorted.filter(|_| UNSORTED.contains(release)).map_or(number, |&sorted| sorted)
}

/// The inverse of [`read`].
pub fn written(number: i64, release: Release) -> i64 {
    let index = SORTED.iter().position(|&sorted| sorted == number);
    index.filter(|_| UNSORTED.contains(release)).map_or(number, |index| index as i64)
}

/// A list of kinds under other numbers.
pub(crate) fn renumbered(kinds: &[Attr], renumber: impl Fn(i64) -> i64) -> Attr {
    Attr::array(kinds.iter().map(|kind| match kind {
        Attr::Int(number, ty) => Attr::Int(renumber(*number), ty.clone()),
        _ => kind.clone(),
    }))
}

#[cfg(test)]
mod tests {
    use spirl_syntax::Tree;

    use crate::File;
    use crate::print::{PrintOptions, print};

    #[test]
    fn the_rest_of_the_file_decides_what_a_number_means() {
        for (dialect, kind) in [("spv", "ori"), ("spirv", "minu")] {
            let text = format!(
                r#"func.func private @g(!{dialect}.rtarray<i32>)
                func.func @f(%v: i32, %m: memref<i32>) {{
                  %0 = "memref.atomic_rmw"(%v, %m) {{kind = 11 : i64}} : (i32, memref<i32>) -> i32
                  return
                }}"#
            );
            let file = File::read(&Tree::parse(&text), None);
            let release = file.releases.newest().unwrap();
            let printed = |generic| print(&file.parts[0], &PrintOptions { release, generic, ..Default::default() });
            assert!(printed(false).contains(&format!("atomic_rmw {kind} ")), "{}", printed(false));
            assert!(printed(true).contains("kind = 11 "), "{}", printed(true));
        }
    }
}
