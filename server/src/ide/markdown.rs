//! Puts the user's text into Markdown so that it stays text.

/// The most characters of one type or name that are shown.
const LONGEST: usize = 2000;

/// Inline code.
pub(crate) fn code(text: &str) -> String {
    let (text, fence) = (shortened(text).replace(['\n', '\r'], " "), fence(text, 1));
    let pad = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// A block of MLIR.
pub(crate) fn block(text: &str) -> String {
    let fence = fence(text, 3);
    format!("{fence}mlir\n{}\n{fence}", shortened(text))
}

/// Inline code in a table, where even code cannot hold a bare `|`.
pub(crate) fn cell(text: &str) -> String {
    code(text).replace('|', "\\|")
}

fn fence(text: &str, least: usize) -> String {
    let longest_run = text.split(|each| each != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest_run + 1))
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(LONGEST).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_code() {
        assert_eq!(code("a`[x](y)\n"), "`` a`[x](y)  ``");
        assert_eq!(block("```\n# heading"), "````mlir\n```\n# heading\n````");
        assert_eq!(cell("a|b"), "`a\\|b`");
    }
}
