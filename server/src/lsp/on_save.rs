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
            let analysis = &view.snapshot.analysis;
            if analysis.diagnostics().iter().any(|each| each.severity == Severity::Error) {
                return Vec::new();
            }
            let count = spirl_backend::candidates(analysis).len().min(MOST_MODULES);
            (0..count).map(|index| Job::new(view.snapshot, view.uri, Some(index))).collect()
        });
        let jobs: Vec<Job> = jobs.await.unwrap_or_default();
        let mut found = Vec::new();
        for job in &jobs {
            if let Err(Refusal::Problems(problems)) = job.run(Product::Verdict).await {
                found.extend(job.diagnostics(problems, self.encoding()));
            }
        }
        // MLIR accepts the text, and nobody asked for a binary.
        for each in found.iter_mut() {
            each.severity = Some(DiagnosticSeverity::WARNING);
        }
        if let Some((job, worker)) = jobs.first().zip(self.documents.get(&uri)).filter(|_| !found.is_empty()) {
            worker.show_refusal(job.version, found);
        }
    }
}
