//! Each document's settings: the editor's, over the command line's, over those of the nearest `spirl.toml`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;

use serde_json::{Value, json};
use spirl_ir::Release;
use spirl_verify::Settings;
use tower_lsp::lsp_types::{MessageType, Registration, Url};

use super::handlers::Handlers;
use crate::config;

#[derive(Default)]
pub(super) struct Configuration {
    editor: Mutex<Settings>,
    flags: Settings,
    /// What the user has been told since the last change, so that each opened file does not repeat it.
    complaints: Mutex<HashSet<String>>,
}

impl Configuration {
    pub(super) fn new(release: Option<Release>) -> Configuration {
        Configuration { flags: Settings { release, ..Settings::default() }, ..Configuration::default() }
    }
}

impl Handlers {
    /// Takes the editor's settings, with or without their section around them.
    pub(super) fn configure(&self, settings: &Value) {
        // Some editors say only that something has changed, or send an empty table as they connect.
        if settings.is_null() || *settings == json!({}) {
            return self.refresh_settings();
        }
        let section = settings.get("spirl").unwrap_or(settings);
        let features = match &section["features"] {
            Value::Array(names) => names.as_slice(),
            one => std::slice::from_ref(one),
        };
        *self.configuration.editor.lock().unwrap() = Settings {
            release: self.read("mlirVersion", &section["mlirVersion"], str::parse),
            target_env: self.read("targetEnv", &section["targetEnv"], config::target_env),
            features: features.iter().filter_map(|name| self.read("features", name, config::feature)).collect(),
            fast_math: self.read("fastMath", &section["fastMath"], config::switch).unwrap_or_default(),
            push_constants: self.read("pushConstants", &section["pushConstants"], config::switch).unwrap_or_default(),
            index_bits: self.read("indexBits", &section["indexBits"], str::parse),
        };
        self.refresh_settings();
    }

    /// Reads each open document's `spirl.toml` again.
    pub(super) fn refresh_settings(&self) {
        self.configuration.complaints.lock().unwrap().clear();
        for worker in &self.documents {
            worker.configure(self.settings_of(worker.key()));
        }
    }

    pub(super) fn settings_of(&self, uri: &Url) -> Settings {
        // An untitled document stands in the working directory, as standard input does.
        let project = config::nearest(&path_of(uri).unwrap_or_else(|| "untitled".into()));
        let project = project.map_err(|mistake| self.complain(mistake.to_string())).unwrap_or_default();
        config::either(&self.configuration.editor.lock().unwrap(), &config::either(&self.configuration.flags, &project))
    }

    pub(super) fn watch_project_files(&self) {
        let registration = Registration {
            id: config::FILE_NAME.into(),
            method: "workspace/didChangeWatchedFiles".into(),
            register_options: Some(json!({ "watchers": [{ "globPattern": format!("**/{}", config::FILE_NAME) }] })),
        };
        let client = self.client.clone();
        tokio::spawn(async move { client.register_capability(vec![registration]).await });
    }

    fn read<T>(&self, key: &str, value: &Value, parse: fn(&str) -> Result<T, String>) -> Option<T> {
        let text = match value {
            Value::Null => return None,
            Value::String(text) if text.is_empty() => return None,
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        parse(&text).map_err(|error| self.complain(format!("The setting spirl.{key} is ignored: {error}"))).ok()
    }

    fn complain(&self, message: String) {
        if self.configuration.complaints.lock().unwrap().insert(message.clone()) {
            let client = self.client.clone();
            tokio::spawn(async move { client.show_message(MessageType::WARNING, message).await });
        }
    }
}

/// `None` for a document that is not a file, such as an untitled one.
pub(super) fn path_of(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}
