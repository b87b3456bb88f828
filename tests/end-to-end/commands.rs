//! The language server's commands, code lenses and custom requests.

use std::fs;

use serde_json::{Value, json};
use tower_lsp::lsp_types::Url;

use crate::editor::{Editor, URI, span};
use crate::shell::{Shell, pipe};
use crate::{EXAMPLE, VALID, broken};

fn open_at(uri: &str, text: &str) -> Editor {
    Editor::open_at(uri, json!({ "capabilities": {} }), text)
}

fn command(name: &str, argument: Value) -> Value {
    json!({ "command": format!("spirl.module.{name}"), "arguments": [argument] })
}

/// The text of the next file that the server asks to have shown.
fn shown(editor: &Editor) -> String {
    let uri: Url = serde_json::from_value(editor.received("window/showDocument")["params"]["uri"].take()).unwrap();
    fs::read_to_string(uri.to_file_path().unwrap()).unwrap()
}

/// [`VALID`] with a constant that nothing reads, on line 4.
fn wasteful() -> String {
    VALID.replace("    %sum", "    %spare = spirv.Constant 7 : i32\n    %sum")
}

#[test]
fn a_lens_compiles_its_own_module_whatever_the_others_are() {
    let (shell, text) = (Shell::new(), broken() + VALID + "// -----\nnonsense");
    let uri = shell.uri("-a b.mlir");
    let mut editor = open_at(&uri, &text);
    let lenses = editor.request("textDocument/codeLens", json!({ "textDocument": { "uri": uri } }))["result"].take();
    assert_eq!((lenses.as_array().unwrap().len(), &lenses[3]["range"]), (6, &span(8, 0, 12)));
    assert_eq!(
        editor.request("workspace/executeCommand", lenses[3]["command"].clone())["result"],
        shell.uri("-a b.spv")
    );
    assert_eq!(shell.read("-a b.spv"), pipe("compile -", VALID).fine().stdout);
}

#[test]
fn a_refusal_is_marked_until_the_next_edit() {
    let shell = Shell::new();
    let uri = shell.uri("a.mlir");
    let mut editor = open_at(&uri, "module {}");
    assert_eq!(editor.diagnostics(), [Value::Null; 0]);
    editor.ask("workspace/executeCommand", command("compile", json!({ "uri": uri })));
    assert_eq!(editor.diagnostics()[0]["code"], "module-choice");
    editor.replace(span(0, 0, 0), " ");
    assert_eq!((editor.diagnostics().len(), shell.file_count()), (0, 0));
}

#[test]
fn a_refusal_names_its_place_and_repeats_no_diagnostic() {
    let shell = Shell::new();
    let uri = shell.uri("a.mlir");
    let mut editor = open_at(&uri, &broken().replace("    %sum", "    %s = spirv.Constant 1 : i32 loc(\"😀\") %sum"));
    let before = editor.diagnostics();
    editor.ask("workspace/executeCommand", command("compile", json!({ "uri": uri })));
    assert_eq!(editor.diagnostics(), before);
    editor.ask("workspace/executeCommand", command("compile", json!({ "uri": uri })));
    let message = editor.received("window/showMessage")["params"]["message"].to_string();
    assert!(message.contains("Not compiled. a.mlir:4:64: "), "{message}");
}

#[test]
fn an_untitled_document_needs_an_output() {
    let (shell, uri) = (Shell::new(), "untitled:Untitled-1");
    let mut editor = open_at(uri, EXAMPLE);
    let mut compile = |output: Value| {
        editor.request("workspace/executeCommand", command("compile", json!({ "uri": uri, "output": output })))
    };
    assert!(compile(Value::Null)["error"]["message"].to_string().contains("save the file first"));
    assert!(compile(shell.uri("gone/a.spv").into())["error"]["message"].to_string().contains("cannot write"));
    assert_eq!(compile(shell.uri("a.spv").into())["result"], shell.uri("a.spv"));
    assert_eq!(shell.read("a.spv"), pipe("compile -", EXAMPLE).fine().stdout);
}

#[test]
fn a_binary_never_replaces_its_source() {
    let shell = Shell::new().with("text.spv", VALID);
    let uri = shell.uri("text.spv");
    let reply = open_at(&uri, VALID).request("workspace/executeCommand", command("compile", json!({ "uri": uri })));
    assert_eq!(reply["error"]["message"], "the binary would replace its source, text.spv");
    assert_eq!(shell.read("text.spv"), VALID.as_bytes());
}

#[test]
fn assembly_follows_the_text() {
    let mut editor = Editor::open(VALID);
    editor.ask("workspace/executeCommand", command("showAssembly", json!({ "uri": URI })));
    assert_eq!(shown(&editor), pipe("compile - --emit asm", VALID).fine().text());
    editor.replace(Value::Null, &broken());
    let refusal = editor.request("spirl/assembly", json!({ "uri": URI }))["result"].take();
    assert!(refusal.as_str().unwrap().starts_with("; Not compiled.\n; a.mlir:4:27: "), "{refusal}");
}

#[test]
fn temporary_files_go_with_the_server() {
    let mut editor = Editor::open(VALID);
    editor.ask("workspace/executeCommand", command("showAssembly", json!({ "uri": URI })));
    let request = editor.received("window/showDocument");
    let path = Url::parse(request["params"]["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
    editor.respond(&request, json!({ "success": false }));
    assert_eq!(editor.received("window/showMessage")["params"]["message"], format!("Wrote {}", path.display()));
    editor.notify("exit", Value::Null);
    editor.exit_status();
    assert!(!path.exists());
}

#[test]
fn the_preview_asks_among_the_passes_that_do_something() {
    let mut editor = Editor::open(&wasteful());
    editor.ask("workspace/executeCommand", command("previewPass", json!({ "uri": URI })));
    let question = editor.received("window/showMessageRequest");
    let offers = |pass| question["params"]["actions"].as_array().unwrap().contains(&json!({ "title": pass }));
    assert!(offers("canonicalize") && !offers("symbol-dce"), "{question}");
    editor.respond(&question, json!({ "title": "canonicalize" }));
    assert!(shown(&editor).contains("\n-    %spare = spirv.Constant 7 : i32\n"));
}

#[test]
fn a_pass_gives_edits_or_a_reason() {
    let mut editor = Editor::open(&wasteful());
    let run = |editor: &mut Editor, pass| editor.request("spirl/runPass", json!({ "uri": URI, "pass": pass }));
    let edits = run(&mut editor, "canonicalize")["result"]["edits"].take();
    assert_eq!((edits.as_array().unwrap().len(), &edits[0]["newText"]), (1, &json!("")));
    assert!(run(&mut editor, "canonicalise")["error"]["message"].to_string().contains("`canonicalize`"));
    editor.replace(Value::Null, &broken());
    assert!(run(&mut editor, "cse")["result"]["notes"][0].to_string().contains("Line 4: a pass cannot run"));
}

#[test]
fn the_status_is_of_the_module_at_the_cursor() {
    let mut editor = Editor::open(&format!("{VALID}{}", VALID.replace("i32", "i64").replace("module", "module @wide")));
    let mut module_at = |line| {
        editor.request("spirl/status", json!({ "uri": URI, "range": span(line, 0, 0) }))["result"]["module"].take()
    };
    let (first, second) = (module_at(0), module_at(9));
    assert_eq!((&first["name"], &first["version"], &second["name"]), (&Value::Null, &json!("1.0"), &json!("@wide")));
    let needs_int64 = |module: &Value| module["capabilities"].as_array().unwrap().contains(&json!("Int64"));
    assert!(!needs_int64(&first) && needs_int64(&second));
}

#[test]
fn a_malformed_command_is_refused() {
    let mut editor = Editor::open(VALID);
    for params in [command("compile", json!(7)), command("fly", json!({ "uri": URI })), json!({ "command": "x" })] {
        assert_eq!(editor.request("workspace/executeCommand", params)["error"]["code"], -32602);
    }
}
