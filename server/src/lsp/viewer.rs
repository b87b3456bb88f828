//! Shows generated text in an editor that has no extension for it, as a temporary file.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use tempfile::TempDir;
use tower_lsp::Client;
use tower_lsp::lsp_types::{MessageType, ShowDocumentParams, Url};

/// Its files go when it does.
#[derive(Default)]
pub(super) struct Viewer {
    folder: OnceLock<io::Result<TempDir>>,
}

impl Viewer {
    /// If the editor cannot open the file, the user is told where it is.
    pub(super) fn show(&self, client: &Client, name: &Path, text: &str) -> Result<(), String> {
        let path = self.write(name, text).map_err(|error| format!("cannot write a temporary file: {error}"))?;
        let uri = Url::from_file_path(&path).map_err(|()| format!("{} has no URI", path.display()))?;
        let client = client.clone();
        // Apart from the request, as tower-lsp panics at a reply to a handler that was cancelled.
        tokio::spawn(async move {
            let params = ShowDocumentParams { uri, external: None, take_focus: Some(true), selection: None };
            if client.show_document(params).await != Ok(true) {
                client.show_message(MessageType::INFO, format!("Wrote {}", path.display())).await;
            }
        });
        Ok(())
    }

    /// Each file gets a new folder, so that no editor shows an older one from its buffers.
    fn write(&self, name: &Path, text: &str) -> io::Result<PathBuf> {
        let all = self.folder.get_or_init(|| TempDir::with_prefix("spirl-")).as_ref().map_err(io::Error::kind)?;
        let path = TempDir::with_prefix_in("", all)?.keep().join(name);
        fs::write(&path, text).map(|()| path)
    }
}
