//! The requests that spirl adds to the protocol, for editors with views of their own. docs/editors.md describes them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use spirl_ir::SymbolName;
use spirl_syntax::{TextRange, TextSize};
use spirl_transform::{Invocation, PASSES};
use tower_lsp::LspServiceBuilder;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{Range, Url};

use super::compiler::{Job, Product, Refusal};
use super::convert::{self, Positions};
use super::handlers::Handlers;
use super::settings::path_of;
use crate::ide::pass_preview;

pub(super) fn register(service: LspServiceBuilder<Handlers>) -> LspServiceBuilder<Handlers> {
    service
        .custom_method("spirl/status", Handlers::status)
        .custom_method("spirl/passes", Handlers::passes)
        .custom_method("spirl/runPass", Handlers::run_pass)
        .custom_method("spirl/assembly", Handlers::assembly)
}

/// A document, or a part of it.
#[derive(Clone, Deserialize)]
pub(super) struct Selection {
    pub(super) uri: Url,
    range: Option<Range>,
}

impl Selection {
    fn offset(&self, positions: Positions<'_>) -> TextSize {
        self.range.map_or(0.into(), |range| positions.text_range(range).start())
    }

    /// A bare cursor selects nothing.
    pub(super) fn selection(&self, positions: Positions<'_>) -> Option<TextRange> {
        self.range.map(|range| positions.text_range(range)).filter(|range| !range.is_empty())
    }

    pub(super) fn file_name(&self) -> String {
        let path = path_of(&self.uri);
        path.as_ref().and_then(|path| path.file_name()).map_or("untitled".into(), |name| name.to_string_lossy().into())
    }
}

#[derive(Deserialize)]
struct RunPass {
    #[serde(flatten)]
    target: Selection,
    pass: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ListedPass {
    pub(super) name: &'static str,
    summary: &'static str,
    pub(super) has_effect: bool,
}

/// The protocol's `RequestFailed`: the request was in order, but could not be met.
pub(super) fn failure(message: String) -> Error {
    Error { code: ErrorCode::ServerError(-32803), message: message.into(), data: None }
}

impl Handlers {
    async fn status(&self, target: Selection) -> Result<Value> {
        self.answer(&target.uri.clone(), move |snapshot, positions| {
            let analysis = &snapshot.analysis;
            let module = snapshot.candidate_at(target.offset(positions)).and_then(|(_, module)| {
                let needs = snapshot.needs_at(module.range.start())?.deduce();
                Some(json!({
                    "name": module.name.map(|name| SymbolName(&name).to_string()),
                    "version": needs.version.to_string().trim_start_matches('v'),
                    "capabilities": needs.capabilities.iter().map(ToString::to_string).collect::<Vec<_>>(),
                    "extensions": needs.extensions.iter().map(ToString::to_string).collect::<Vec<_>>(),
                }))
            });
            json!({
                "release": analysis.release().number(),
                "releases": analysis.releases().to_string(),
                "isPinned": analysis.settings().release.is_some(),
                "targetEnv": analysis.settings().target_env.map(|env| env.name()),
                "module": module,
            })
        })
        .await
    }

    pub(super) async fn passes(&self, target: Selection) -> Result<Vec<ListedPass>> {
        self.answer(&target.uri.clone(), move |snapshot, positions| {
            let listed = PASSES.iter().map(|pass| {
                let preview = pass_preview::preview(snapshot, &Invocation::of(pass), target.selection(positions));
                ListedPass { name: pass.name, summary: pass.summary, has_effect: !preview.edits.is_empty() }
            });
            listed.collect()
        })
        .await
    }

    async fn run_pass(&self, RunPass { target, pass }: RunPass) -> Result<Value> {
        let pass = Invocation::named(&pass).map_err(Error::invalid_params)?;
        self.answer(&target.uri.clone(), move |snapshot, positions| {
            let preview = pass_preview::preview(snapshot, &pass, target.selection(positions));
            let notes = preview.remarks(&snapshot.text);
            let edits: Vec<_> = preview.edits.into_iter().map(|edit| convert::text_edit(positions, edit)).collect();
            json!({ "edits": edits, "notes": notes })
        })
        .await
    }

    /// A refusal is given as comments, so that a live view always has something to show.
    pub(super) async fn assembly(&self, target: Selection) -> Result<String> {
        match self.job(&target).await?.run(Product::Assembly).await {
            Ok(assembly) => Ok(assembly),
            Err(Refusal::Failure(reason)) => Err(failure(reason)),
            Err(Refusal::Problems(problems)) => {
                let lines = problems.iter().map(|problem| format!("; {}:{problem}\n", target.file_name()));
                Ok(std::iter::once("; Not compiled.\n".to_owned()).chain(lines).collect())
            }
        }
    }

    pub(super) async fn job(&self, target: &Selection) -> Result<Job> {
        let target = target.clone();
        self.answer(&target.uri.clone(), move |snapshot, positions| {
            Job::new(snapshot, &target.uri, snapshot.candidate_at(target.offset(positions)).map(|(index, _)| index))
        })
        .await
    }
}
