//! The language server's settings, from the editor and from `spirl.toml`.

use std::fs;

use serde_json::{Value, json};

use crate::VALID;
use crate::editor::{Editor, URI};
use crate::shell::Shell;

fn open(uri: &str, options: Value) -> Editor {
    Editor::open_at(uri, json!({ "capabilities": {}, "initializationOptions": options }), VALID)
}

fn has_errors(editor: &Editor) -> bool {
    editor.diagnostics().iter().any(|each| each["severity"] == 1)
}

#[test]
fn the_editors_settings_apply_at_once() {
    let mut editor = open(URI, json!({ "mlirVersion": 15, "targetEnv": "" }));
    assert!(has_errors(&editor));
    let settings = json!({ "spirl": { "mlirVersion": null, "targetEnv": "vulkan1.1" } });
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": settings }));
    assert!(!has_errors(&editor));
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": {} }));
    // Vulkan has no `Linkage` capability.
    let assembly = editor.request("spirl/assembly", json!({ "uri": URI }))["result"].to_string();
    assert!(assembly.contains("Not compiled") && assembly.contains("Linkage"), "{assembly}");
}

#[test]
fn a_changed_project_file_applies_at_once() {
    let shell = Shell::new().with("src/a.mlir", VALID);
    let capabilities = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut editor = Editor::open_at(&shell.uri("src/a.mlir"), json!({ "capabilities": capabilities }), VALID);
    assert!(editor.received("client/registerCapability").to_string().contains("**/spirl.toml"));
    editor.replace(Value::Null, VALID);
    assert!(!has_errors(&editor));
    fs::write(shell.path("spirl.toml"), "mlir-version = 15").unwrap();
    let changes = json!([{ "uri": shell.uri("spirl.toml"), "type": 1 }]);
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    assert!(has_errors(&editor));
}

#[test]
fn the_editor_wins_over_the_project_file() {
    let shell = Shell::new().with("spirl.toml", "mlir-version = 15\ntarget-env = 'spv1.3'");
    let uri = shell.uri("a.mlir");
    let status = open(&uri, json!({ "mlirVersion": "19" })).request("spirl/status", json!({ "uri": uri }));
    let fields = ["release", "isPinned", "targetEnv"].map(|field| status["result"][field].clone());
    assert_eq!(fields, [json!(19), json!(true), json!("spv1.3")]);
}

#[test]
fn bad_settings_are_named_and_ignored() {
    let shell = Shell::new().with("spirl.toml", "mlir-version = 99");
    let mut editor = open(&shell.uri("a.mlir"), Value::Null);
    assert!(editor.received("window/showMessage").to_string().contains("spirl.toml:1:16"));
    editor.notify("workspace/didChangeConfiguration", json!({ "settings": { "targetEnv": "vulcan" } }));
    assert!(editor.received("window/showMessage").to_string().contains("spirl.targetEnv is ignored"));
    editor.replace(Value::Null, VALID);
    assert!(!has_errors(&editor));
}

#[test]
fn the_flag_ranks_between_the_editor_and_the_project_file() {
    let shell = Shell::new().with("spirl.toml", "mlir-version = 15");
    let uri = shell.uri("a.mlir");
    for (setting, release) in [(Value::Null, 17), (json!(19), 19)] {
        let params = json!({ "capabilities": {}, "initializationOptions": { "mlirVersion": setting } });
        let mut editor = Editor::start("--mlir-version=17", &uri, params, VALID);
        assert_eq!(editor.request("spirl/status", json!({ "uri": uri }))["result"]["release"], release);
    }
}
