//! The commands of `workspace/executeCommand`, and the code lenses that run them. They ask nothing of an editor
//! beyond the protocol.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use spirl_transform::Invocation;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{
    CodeLens, Command, ExecuteCommandOptions, ExecuteCommandParams, MessageActionItem, MessageType, Url,
};

use super::compiler::{Job, Problem, Product, Refusal};
use super::extensions::{Selection, failure};
use super::handlers::Handlers;
use super::settings::path_of;
use crate::ide::pass_preview;

const COMPILE: &str = "spirl.module.compile";
const SHOW_ASSEMBLY: &str = "spirl.module.showAssembly";
const PREVIEW_PASS: &str = "spirl.module.previewPass";

/// Each command, with the title of its lens.
const LENSES: [(&str, &str); 3] =
    [(COMPILE, "Compile"), (SHOW_ASSEMBLY, "Show assembly"), (PREVIEW_PASS, "Preview a pass")];

/// The one argument of every command.
#[derive(Deserialize)]
struct CommandArgument {
    #[serde(flatten)]
    target: Selection,
    output: Option<Url>,
    pass: Option<String>,
}

pub(super) fn options() -> ExecuteCommandOptions {
    ExecuteCommandOptions { commands: LENSES.map(|(command, _)| command.to_owned()).into(), ..Default::default() }
}

impl Handlers {
    pub(super) async fn lenses(&self, uri: Url) -> Result<Vec<CodeLens>> {
        self.answer(&uri.clone(), move |snapshot, positions| {
            let lenses = spirl_backend::candidates(&snapshot.analysis).into_iter().flat_map(|module| {
                let argument = json!({ "uri": uri, "range": positions.range(module.range) });
                LENSES.map(|(command, title)| CodeLens {
                    range: positions.range(module.keyword),
                    command: Some(Command::new(title.into(), command.into(), Some(vec![argument.clone()]))),
                    data: None,
                })
            });
            lenses.collect()
        })
        .await
    }

    pub(super) async fn execute(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = serde_json::from_value(params.arguments.into_iter().next().unwrap_or_default());
        let CommandArgument { target, output, pass } =
            argument.map_err(|error| Error::invalid_params(error.to_string()))?;
        match &*params.command {
            COMPILE => return self.compile(target, output).await.map(|written| written.map(|uri| json!(uri))),
            SHOW_ASSEMBLY => self.show_assembly(target).await?,
            PREVIEW_PASS => self.preview_pass(target, pass).await?,
            other => return Err(Error::invalid_params(format!("there is no command `{other}`"))),
        }
        Ok(None)
    }

    /// Gives the binary's URI, unless the module is refused.
    async fn compile(&self, target: Selection, output: Option<Url>) -> Result<Option<Url>> {
        let path = binary_path(&target.uri, output.as_ref()).map_err(failure)?;
        let job = self.job(&target).await?;
        match job.run(Product::Binary(&path)).await {
            Ok(_) => {
                self.client.show_message(MessageType::INFO, format!("Wrote {}", file_name(&path))).await;
                Ok(Url::from_file_path(&path).ok())
            }
            Err(Refusal::Failure(reason)) => Err(failure(reason)),
            Err(Refusal::Problems(problems)) => {
                self.report(&target, job, problems).await;
                Ok(None)
            }
        }
    }

    /// Names the first problem in a message, and marks them all until the next edit.
    async fn report(&self, target: &Selection, job: Job, problems: Vec<Problem>) {
        let more = if problems.len() > 1 { format!(" (and {} more)", problems.len() - 1) } else { String::new() };
        let message = format!("Not compiled. {}:{}{more}", target.file_name(), problems[0]);
        if let Some(worker) = self.documents.get(&target.uri) {
            worker.show_refusal(job.version, job.diagnostics(problems, self.encoding()));
        }
        self.client.show_message(MessageType::ERROR, message).await;
    }

    async fn show_assembly(&self, target: Selection) -> Result<()> {
        let name = Path::new(&target.file_name()).with_extension("spvasm");
        let text = self.assembly(target).await?;
        self.viewer.show(&self.client, &name, &text).map_err(failure)
    }

    async fn preview_pass(&self, target: Selection, pass: Option<String>) -> Result<()> {
        let pass = match pass {
            Some(pass) => pass,
            None => match self.choose_pass(target.clone()).await? {
                Some(pass) => pass,
                None => return Ok(()),
            },
        };
        let invocation = Invocation::named(&pass).map_err(Error::invalid_params)?;
        let name = target.file_name();
        let work = self.answer(&target.uri, {
            let target = target.clone();
            move |snapshot, positions| {
                let preview = pass_preview::preview(snapshot, &invocation, target.selection(positions));
                (pass_preview::diff(snapshot, &name, &preview.edits), preview.remarks(&snapshot.text))
            }
        });
        let (diff, remarks) = work.await?;
        if diff.is_empty() {
            let message = std::iter::once(format!("{pass} changes nothing")).chain(remarks).collect::<Vec<_>>();
            self.client.show_message(MessageType::INFO, message.join(". ")).await;
            return Ok(());
        }
        let heading: String = remarks.iter().map(|remark| format!("# {remark}\n")).collect();
        self.viewer.show(&self.client, Path::new(&format!("{pass}.diff")), &(heading + &diff)).map_err(failure)
    }

    /// Asks the user for one of the passes that change something.
    async fn choose_pass(&self, target: Selection) -> Result<Option<String>> {
        let passes = self.passes(target).await?.into_iter().filter(|pass| pass.has_effect);
        let choices: Vec<_> =
            passes.map(|pass| MessageActionItem { title: pass.name.into(), properties: [].into() }).collect();
        if choices.is_empty() {
            self.client.show_message(MessageType::INFO, "No pass can change this").await;
            return Ok(None);
        }
        let client = self.client.clone();
        // In a task of its own, as tower-lsp panics at a reply to a handler that was cancelled.
        let question =
            async move { client.show_message_request(MessageType::INFO, "Pass to preview", Some(choices)).await };
        Ok(tokio::spawn(question).await.map_err(|_| Error::internal_error())??.map(|choice| choice.title))
    }
}

fn binary_path(source: &Url, output: Option<&Url>) -> std::result::Result<PathBuf, String> {
    let source = path_of(source);
    let path = match output {
        Some(output) => path_of(output).ok_or_else(|| format!("{output} is not a file"))?,
        None => source.as_ref().ok_or("save the file first, as the binary goes beside it")?.with_extension("spv"),
    };
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if source.is_some_and(|source| real(&source) == real(&path)) {
        return Err(format!("the binary would replace its source, {}", file_name(&path)));
    }
    Ok(path)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
