//! Changes whole tokens and lines. Changing bytes alone seldom gets a text past the reader.

use std::ops::Range;

use fastrand::Rng;
use spirl_syntax::{SyntaxKind, tokens};

const NUMBERS: &[&str] =
    &["0", "1", "2", "3", "4", "-1", "64", "65536", "2147483648", "4294967295", "4294967296", "18446744073709551615"];

const TYPES: &[&str] = &["i1", "i8", "si16", "i32", "ui32", "i64", "i7", "f16", "bf16", "f32", "f64", "index"];

/// A custom mutator in libFuzzer's sense: changes `data[..size]` in place, and gives the new size.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    let changed = str::from_utf8(&data[..size]).ok().and_then(|text| change(text, &mut rng));
    let Some(text) = changed.filter(|text| text.len() <= max_size) else {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    };
    data[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

/// `None` leaves the change to libFuzzer.
fn change(text: &str, rng: &mut Rng) -> Option<String> {
    let words: Vec<(SyntaxKind, Range<usize>)> =
        tokens(text).filter(|(kind, _)| !kind.is_trivia()).map(|(kind, range)| (kind, range.into())).collect();
    let (kind, word) = rng.choice(&words)?.clone();
    let alike: Vec<&str> = words.iter().filter(|each| each.0 == kind).map(|each| &text[each.1.clone()]).collect();
    let mut lines: Vec<&str> = text.lines().collect();
    let (from, to) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
    let replaced = |new: &str| [&text[..word.start], new, &text[word.end..]].concat();
    match rng.u8(..12) {
        0..=2 => return Some(replaced(rng.choice(alike)?)),
        3 => return Some(text.replace(&text[word.clone()], rng.choice(alike)?)),
        4 => {
            let [old, new] = [rng.choice(TYPES)?, rng.choice(TYPES)?];
            return Some(text.replace(old, new));
        }
        5 => {
            let numbers = words.iter().filter(|each| text[each.1.clone()].parse::<u64>().is_ok());
            let (_, number) = rng.choice(numbers.collect::<Vec<_>>())?;
            return Some([&text[..number.start], rng.choice(NUMBERS)?, &text[number.end..]].concat());
        }
        6 => return Some(replaced("")),
        7 => _ = lines.remove(from),
        8 => lines.insert(to, lines[from]),
        9 => lines.swap(from, to),
        _ => return None,
    }
    Some(lines.join("\n"))
}
