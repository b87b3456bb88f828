//! `spirl lsp`.

use serde_json::{Value, json};

use crate::editor::{Editor, URI, span};
use crate::{EXAMPLE, VALID, broken};

fn formatting(uri: &str) -> Value {
    json!({ "textDocument": { "uri": uri }, "options": { "tabSize": 2, "insertSpaces": true } })
}

#[test]
fn diagnostics_follow_each_edit() {
    let mut editor = Editor::open(&VALID.replace('\n', "\r\n"));
    assert_eq!(editor.capabilities["textDocumentSync"]["change"], 2);
    assert!(editor.diagnostics().is_empty());
    editor.replace(span(3, 27, 28), "nope");
    let [error] = &editor.diagnostics()[..] else { panic!("not one diagnostic") };
    assert_eq!((&error["range"], &error["severity"]), (&span(3, 26, 31), &json!(1)));
    assert!(error["code"].is_string());
    editor.replace(Value::Null, VALID);
    assert!(editor.diagnostics().is_empty());
}

#[test]
fn related_places_are_sent() {
    let editor = Editor::open(&VALID.replace("    spirv.Return", "    %sum = spirv.Undef : i32\n    spirv.Return"));
    let place = json!({ "uri": URI, "range": span(3, 4, 8) });
    assert_eq!(editor.diagnostics()[0]["relatedInformation"][0]["location"], place);
}

#[test]
fn an_expected_error_is_a_hint_until_its_comment_goes() {
    let mut editor = Editor::open(&broken().replace("// Größe 😀", "// expected-error @+3 {{}}"));
    assert_eq!(editor.diagnostics()[0]["severity"], 4);
    editor.replace(span(0, 2, 99), "");
    assert_eq!(editor.diagnostics()[0]["severity"], 1);
}

#[test]
fn columns_count_the_agreed_unit() {
    let text = r#"func.func @"😀"(%x: i32) -> i32 { return %y : i32 }"#;
    for (offered, agreed, column) in [(json!(null), "utf-16", 41), (json!(["utf-16", "utf-8"]), "utf-8", 43)] {
        let mut editor = Editor::open_with(json!({ "general": { "positionEncodings": offered } }), text);
        assert_eq!(editor.capabilities["positionEncoding"], agreed);
        assert_eq!(editor.diagnostics()[0]["range"], span(0, column, column + 2));
        editor.replace(span(0, column + 1, column + 2), "x");
        assert!(editor.diagnostics().is_empty());
    }
}

#[test]
fn a_burst_of_typing_ends_as_opening_the_text_does() {
    let text = EXAMPLE.replace("spirv.IMul %n", "spirv.IMul %m");
    let mut editor = Editor::open("");
    for (line, content) in (0..).zip(text.split_inclusive('\n')) {
        for (column, character) in (0..).zip(content.chars()) {
            editor.replace(span(line, column, column), &character.to_string());
        }
    }
    let typed = editor.diagnostics();
    assert_eq!((typed.len(), typed), (1, Editor::open(&text).diagnostics()));
}

#[test]
fn a_request_sees_the_edits_before_it_and_none_after() {
    let mut editor = Editor::open(VALID);
    editor.replace(span(3, 0, 4), "");
    editor.ask("textDocument/formatting", formatting(URI));
    editor.replace(span(0, 0, 0), "\n");
    assert_eq!(editor.reply()["result"], json!([{ "range": span(3, 0, 0), "newText": "    " }]));
}

#[test]
fn formats_the_selected_lines_with_the_editors_indent() {
    let params = json!({
        "textDocument": { "uri": URI },
        "range": { "start": { "line": 2, "character": 1 }, "end": { "line": 3, "character": 0 } },
        "options": { "tabSize": 8, "insertSpaces": false },
    });
    let reply = Editor::open("module {\na.b\na.c\na.d\n}").request("textDocument/rangeFormatting", params);
    assert_eq!(reply["result"], json!([{ "range": span(2, 0, 0), "newText": "\t" }]));
}

#[test]
fn a_byte_order_mark_may_start_the_text() {
    let mut editor = Editor::open(&format!("\u{feff}{VALID}"));
    assert!(editor.diagnostics().is_empty());
    editor.replace(span(0, 0, 0), " ");
    assert!(!editor.diagnostics().is_empty());
}

#[test]
fn closing_clears_the_diagnostics() {
    let mut editor = Editor::open(&broken());
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    editor.reopen(&broken());
    assert!(editor.published(Value::Null).is_empty());
    assert_eq!(editor.diagnostics().len(), 1);
}

#[test]
fn survives_a_confused_client() {
    let mut editor = Editor::open(VALID);
    let unopened = json!({ "textDocument": { "uri": "file:///b", "version": 1 }, "contentChanges": [{ "text": "" }] });
    editor.notify("textDocument/didChange", unopened);
    assert_eq!(editor.request("textDocument/formatting", formatting("file:///b"))["error"]["code"], -32602);
    assert_eq!(editor.request("textDocument/formatting", json!({}))["error"]["code"], -32602);
    assert_eq!(editor.request("no/such/method", json!({}))["error"]["code"], -32601);
    editor.replace(span(900, 7, 2), "spirv.Nonsense");
    assert_eq!(editor.diagnostics()[0]["range"]["start"]["line"], 7);
}

#[test]
fn has_the_stack_for_the_deepest_text() {
    let mut editor = Editor::open(&("module {\n".repeat(1000) + &"}\n".repeat(1000)));
    assert!(editor.diagnostics().is_empty());
    editor.replace(span(1000, 0, 0), "spirv.Nonsense\n");
    assert_eq!(editor.diagnostics().len(), 1);
}

#[test]
fn exit_ends_the_process_while_its_input_is_open() {
    let mut editor = Editor::open(VALID);
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_status(), Some(0));

    let mut editor = Editor::open(VALID);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.exit_status(), Some(1));
}

#[test]
fn ends_when_the_editors_process_does_though_its_input_stays_open() {
    let piped = std::process::Stdio::piped();
    let mut owner = std::process::Command::new(crate::shell::SPIRL).arg("lsp").stdin(piped).spawn().unwrap();
    let editor = Editor::open_at(URI, json!({ "processId": owner.id(), "capabilities": {} }), VALID);
    owner.kill().and_then(|()| owner.wait()).unwrap();
    assert_eq!(editor.exit_status(), Some(1));
}

#[test]
fn ends_when_the_editor_dies() {
    let mut editor = Editor::open(VALID);
    editor.ask("textDocument/formatting", formatting(URI));
    editor.hang_up();
    assert_eq!(editor.exit_status(), Some(1));
}
