//! When a document is saved, compiles its modules to show what only the Khronos validator finds.

use spirl_ir::Severity;
use tower_lsp::lsp_types::{DiagnosticSeverity, Url};

use super::compiler::{Job, Product, Refusal};
use super::handlers::Handlers;

/// Each takes a process, and a file of tests may have hundreds.
const MOST_MODULES: usize = 8;

impl Handlers {
    pub(super) async fn validate(&self, uri: Url) {
        let jobs = self.view(uri.clone(), |view| {
            let is_sound = view.snapshot.analysis.diagnostics().iter().all(|each| each.severity != Severity::Error);
            let modules = view.snapshot.analysis.modules().into_iter().filter(|_| is_sound).take(MOST_MODULES);
            modules
                .map(|module| Job::new(view.snapshot, view.uri, crate::ide::modules::range(&module).start()))
                .collect()
        });
        let jobs: Vec<Job> = jobs.await.unwrap_or_default();
        let mut found = Vec::new();
        for job in &jobs {
            if let Err(Refusal::Problems(problems)) = job.run(Product::Assembly).await {
                found.extend(job.diagnostics(problems, self.encoding()));
            }
        }
        // MLIR accepts the text, and nobody asked for a binary.
        found.iter_mut().for_each(|each| each.severity = Some(DiagnosticSeverity::WARNING));
        if let Some((job, worker)) = jobs.first().zip(self.documents.get(&uri)).filter(|_| !found.is_empty()) {
            worker.show_refusal(job.version, found);
        }
    }
}
