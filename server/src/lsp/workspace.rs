//! The symbols of the workspace's files that are not open. Each file is read when first searched, and
//! again only once it has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use dashmap::DashMap;
use rayon::prelude::*;
use tower_lsp::lsp_types::{InitializeParams, SymbolInformation, Url};

use super::convert::{Encoding, Positions};
use super::navigation::View;
use crate::ide::Snapshot;

/// Larger files are compiler dumps, and are searched only while they are open.
const LARGEST_FILE: u64 = 4 << 20;

#[derive(Default)]
pub(super) struct Workspace {
    folders: Vec<PathBuf>,
    known: DashMap<PathBuf, (SystemTime, Arc<[SymbolInformation]>)>,
}

impl Workspace {
    pub(super) fn of(params: &InitializeParams) -> Workspace {
        let folders = params.workspace_folders.iter().flatten().map(|folder| &folder.uri);
        let roots = folders.chain(params.root_uri.iter().filter(|_| params.workspace_folders.is_none()));
        Workspace { folders: roots.filter_map(|uri| uri.to_file_path().ok()).collect(), known: DashMap::new() }
    }

    /// The symbols of each file that is not among `open`, in the order of their paths.
    pub(super) fn symbols(&self, open: &[Url], encoding: Encoding) -> Vec<Arc<[SymbolInformation]>> {
        let open: Vec<PathBuf> = open.iter().filter_map(|uri| uri.to_file_path().ok()).collect();
        let found = self.folders.iter().flat_map(|folder| crate::files::sources_in(folder)).flatten();
        let paths: Vec<PathBuf> = found.filter(|path| !open.contains(path)).collect();
        paths.par_iter().filter_map(|path| self.symbols_in(path, encoding)).collect()
    }

    fn symbols_in(&self, path: &Path, encoding: Encoding) -> Option<Arc<[SymbolInformation]>> {
        let modified = path.metadata().ok().filter(|file| file.len() <= LARGEST_FILE)?.modified().ok()?;
        if let Some(known) = self.known.get(path).filter(|known| known.0 == modified) {
            return Some(known.1.clone());
        }
        let bytes = std::fs::read(path).ok()?;
        let uri = Url::from_file_path(path).ok()?;
        let snapshot = Snapshot::of(&encoding_rs::UTF_8.decode(&bytes).0, &Default::default());
        let symbols: Arc<[_]> =
            View { snapshot: &snapshot, positions: Positions { text: &snapshot.text, encoding }, uri: &uri }
                .symbols()
                .into();
        self.known.insert(path.to_owned(), (modified, symbols.clone()));
        Some(symbols)
    }
}
