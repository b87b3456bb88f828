//! Explanations of codes, suggestions and shell completions.

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::broken;
use crate::editor::Editor;
use crate::shell::pipe;

#[test]
fn explains_a_code_from_each_stage() {
    let listed = pipe("explain", "").fine();
    for (code, reporter) in [("syntax", "`check`"), ("pass-skipped", "passes"), ("invalid-binary", "`compile`")] {
        assert!(listed.text().lines().any(|line| line == code));
        let explained = pipe(&format!("explain {code}"), "").fine();
        assert!(explained.text().contains(&format!("\n\nReported by {reporter}")), "{}", explained.text());
        assert!(explained.text().lines().all(|line| line.len() <= 80));
    }
}

#[test]
fn an_editor_can_follow_a_code_for_as_long_as_the_server_runs() {
    let capabilities = json!({ "textDocument": { "publishDiagnostics": { "codeDescriptionSupport": true } } });
    let mut editor = Editor::open_with(capabilities, &broken());
    let link: Url = serde_json::from_value(editor.diagnostics()[0]["codeDescription"]["href"].clone()).unwrap();
    let page = link.to_file_path().unwrap();
    assert!(std::fs::read_to_string(&page).unwrap().starts_with("# undefined-name\n\nNo value"));
    editor.request("shutdown", Value::Null);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_status(), Some(0));
    assert!(!page.exists());
    assert_eq!(Editor::open(&broken()).diagnostics()[0].get("codeDescription"), None);
}

#[test]
fn a_misspelt_value_gets_a_suggestion() {
    pipe("explain undefined_name", "").fails(2, "did you mean `undefined-name`?");
    pipe("explain E0308", "").fails(2, "`spirl explain` lists them");
    pipe("check - --target-env vulcan1.1", "").fails(2, "did you mean `vulkan1.1`?");
}

#[test]
fn completions_know_passes_codes_and_targets() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(pipe(&format!("completions {shell}"), "").fine().text().contains("spirv-update-vce"));
    }
    let script = pipe("completions bash", "").fine();
    assert!(script.text().contains("undefined-name") && script.text().contains("opencl2.2embedded"));
}
