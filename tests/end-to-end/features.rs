//! Editor features over the protocol: what its encodings, versions and client abilities add to the features' own tests.

use serde_json::{Value, json};

use crate::editor::{Editor, URI};

const TEXT: &str = "spirv.func @\"😀\"(%input: !spirv.ptr<f32, Input>) \"None\" {\r\n\
                    \t%x = spirv.Load \"Output\" %input : f32\r\n\
                    \tspirv.FunctionCall @\"😀\"(%input) : (!spirv.ptr<f32, Input>) -> ()\r\n\
                    \tspirv.Return\r\n}\r\n";

fn ask(editor: &mut Editor, method: &str, mut params: Value) -> Value {
    params["textDocument"] = json!({ "uri": URI });
    editor.request(&format!("textDocument/{method}"), params)["result"].take()
}

fn at(line: u32, character: u32) -> Value {
    json!({ "line": line, "character": character })
}

fn span(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": at(line, start), "end": at(line, end) })
}

#[test]
fn columns_count_in_the_agreed_encoding() {
    for (encoding, column) in [("utf-16", 17), ("utf-8", 19)] {
        let mut editor = Editor::open_with(json!({ "general": { "positionEncodings": [encoding] } }), TEXT);
        let found = ask(&mut editor, "definition", json!({ "position": at(1, 28) }));
        assert_eq!(found["range"], span(0, column, column + 6));
        let tokens = ask(&mut editor, "semanticTokens/range", json!({ "range": span(0, 0, column + 1) }));
        let places: Vec<_> = tokens["data"].as_array().unwrap().chunks(5).map(|token| token[..3].to_vec()).collect();
        assert_eq!(json!(places), json!([[0, 0, 10], [0, 11, column - 12], [0, column - 11, 6]]));
    }
}

#[test]
fn a_rename_is_versioned_where_the_client_can_tell_and_a_clash_is_refused() {
    let rename = |name: &str| json!({ "textDocument": { "uri": URI }, "position": at(1, 28), "newName": name });
    let mut editor = Editor::open_with(json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } }), TEXT);
    let edit = editor.request("textDocument/rename", rename("source"))["result"]["documentChanges"][0].take();
    assert_eq!((&edit["textDocument"]["version"], edit["edits"].as_array().unwrap().len()), (&json!(1), 3));
    assert_eq!(editor.request("textDocument/rename", rename("x"))["error"]["message"], "`%x` is already taken");
    let plain = Editor::open(TEXT).request("textDocument/rename", rename("source"));
    assert_eq!(plain["result"]["changes"][URI].as_array().unwrap().len(), 3);
}

#[test]
fn an_action_is_resolved_late_and_only_for_its_own_version() {
    let request = json!({ "range": span(0, 0, 0), "context": { "diagnostics": [], "only": ["source.fixAll"] } });
    assert!(ask(&mut Editor::open(TEXT), "codeAction", request.clone())[0]["edit"].is_object());

    let abilities = json!({ "textDocument": { "codeAction": { "resolveSupport": { "properties": ["edit"] } } } });
    let mut editor = Editor::open_with(abilities, TEXT);
    let action = ask(&mut editor, "codeAction", request)[0].take();
    assert_eq!((&action["kind"], &action["edit"]), (&json!("source.fixAll"), &Value::Null));
    let resolved = editor.request("codeAction/resolve", action.clone());
    assert_eq!(
        resolved["result"]["edit"]["changes"][URI][0]["newText"],
        "\t%x = spirv.Load \"Input\" %input : f32\r\n"
    );
    editor.replace(span(0, 0, 0), "\n");
    assert_eq!(editor.request("codeAction/resolve", action)["error"]["code"], -32801);
}

#[test]
fn snippets_go_only_to_a_client_that_has_them() {
    for (has_snippets, inserted) in [(true, "spirv.Undef : ${1:result_type}"), (false, "spirv.Undef")] {
        let abilities =
            json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": has_snippets } } } });
        let list =
            ask(&mut Editor::open_with(abilities, "%0 = spirv.U"), "completion", json!({ "position": at(0, 12) }));
        let item = list["items"].as_array().unwrap().iter().find(|item| item["label"] == "spirv.Undef").unwrap();
        assert_eq!(item["textEdit"], json!({ "range": span(0, 5, 12), "newText": inserted }));
    }
}

#[test]
fn a_call_hierarchy_item_leads_back_to_its_function() {
    let mut editor = Editor::open(TEXT);
    let item = ask(&mut editor, "prepareCallHierarchy", json!({ "position": at(0, 12) }))[0].take();
    let calls = editor.request("callHierarchy/incomingCalls", json!({ "item": item }));
    assert_eq!(calls["result"], json!([{ "from": item, "fromRanges": [span(2, 20, 25)] }]));
}

#[test]
fn every_feature_answers_at_every_place_of_a_broken_file() {
    let text = &TEXT[..TEXT.find("FunctionCall").unwrap() + 20];
    let mut editor = Editor::open(text);
    let methods = [
        "hover",
        "completion",
        "signatureHelp",
        "references",
        "documentHighlight",
        "prepareRename",
        "selectionRange",
        "codeAction",
        "inlayHint",
    ];
    for (line, column, method) in
        (0..4).flat_map(|line| (0..60).flat_map(move |column| methods.map(|method| (line, column, method))))
    {
        let context = json!({ "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false });
        let (position, range) = (at(line, column), span(line, column, column));
        let params = json!({ "textDocument": { "uri": URI }, "position": position, "positions": [position], "range": range, "context": context });
        assert_eq!(
            editor.request(&format!("textDocument/{method}"), params)["error"],
            Value::Null,
            "{method} {position}"
        );
    }
}

#[test]
fn saving_shows_what_only_the_validator_finds() {
    let text = "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {\n\
                spirv.func @f() \"None\" {\n\
                %boxes = spirv.Undef : !spirv.struct<(!spirv.struct<(f32), Block>), Block>\n\
                spirv.Return } }";
    let mut editor = Editor::open(text);
    assert_eq!(editor.diagnostics(), [Value::Null; 0]);
    editor.notify("textDocument/didSave", json!({ "textDocument": { "uri": URI } }));
    let [found] = &editor.diagnostics()[..] else { panic!("expected one diagnostic") };
    assert_eq!((&found["code"], &found["range"]["start"]["line"]), (&json!("invalid-binary"), &json!(2)));
}
