//! The number with which the generic form gives the `kind` of a `memref.atomic_rmw`. Release 22 sorted the kinds
//! by name, so one number means two things, and says nothing about the release.

use super::{Release, Releases};

const UNSORTED: Releases = Releases::until(21);

/// Today's number for each earlier one. `xori` is new, and comes last either way.
const SORTED: [i64; 15] = [0, 1, 3, 4, 6, 7, 8, 10, 11, 12, 13, 14, 2, 5, 9];

/// Today's number for one that `release` wrote.
pub(crate) fn read(number: i64, release: Release) -> i64 {
    let sorted = usize::try_from(number).ok().and_then(|index| SORTED.get(index));
    sorted.filter(|_| UNSORTED.contains(release)).map_or(number, |&sorted| sorted)
}

/// The inverse of [`read`].
pub(crate) fn written(number: i64, release: Release) -> i64 {
    let index = SORTED.iter().position(|&sorted| sorted == number);
    index.filter(|_| UNSORTED.contains(release)).map_or(number, |index| index as i64)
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
