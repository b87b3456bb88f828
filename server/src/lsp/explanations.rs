//! Links each diagnostic's code to its explanation. That is a temporary file, so it is there offline and is
//! the text of this very version.

use std::fs;
use std::sync::OnceLock;

use dashmap::DashMap;
use tempfile::TempDir;
use tower_lsp::lsp_types::{CodeDescription, Diagnostic, NumberOrString, Url};

use crate::codes;

/// Its files go when it does.
#[derive(Default)]
pub(super) struct Explanations {
    folder: OnceLock<Option<TempDir>>,
    pages: DashMap<String, Option<Url>>,
}

impl Explanations {
    /// A diagnostic is worth showing without its link, so a page that cannot be written is no error.
    pub(super) fn link(&self, diagnostic: &mut Diagnostic) {
        if let Some(NumberOrString::String(code)) = &diagnostic.code {
            let page = self.pages.entry(code.clone()).or_insert_with(|| self.write(code));
            diagnostic.code_description = page.clone().map(|href| CodeDescription { href });
        }
    }

    fn write(&self, code: &str) -> Option<Url> {
        let entry = codes::named(code).ok()?;
        let folder = self.folder.get_or_init(|| TempDir::with_prefix("spirl-").ok()).as_ref()?;
        let path = folder.path().join(format!("{code}.md"));
        fs::write(&path, format!("# {code}\n\n{}", entry.text())).ok()?;
        Url::from_file_path(path).ok()
    }
}
