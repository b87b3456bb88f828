//! The formats of `check` for CI services, and colours.

use expect_test::expect;
use serde_json::{Value, json};

use crate::shell::{SPIRL, Shell, pipe};
use crate::{VALID, broken};

fn duplicate() -> String {
    VALID.replace("    spirv.Return", "    %sum = spirv.Undef : i32\n    spirv.Return")
}

#[test]
fn github_gets_one_escaped_line_for_each_finding() {
    let output = Shell::new().with("a,b%.mlir", duplicate()).spirl("check --format github ./a,b%.mlir").fails(1, "");
    expect![[r#"
        ::error file=a%2Cb%25.mlir,line=5,endLine=5,col=5,endColumn=9,title=spirl duplicate-name::a,b%25.mlir:5:5: `%25sum` is already defined%0Aa,b%25.mlir:4:5: first defined here
    "#]].assert_eq(output.text());
    pipe("compile - --format github", broken()).fails(1, "::error file=<stdin>,line=4,");
}

#[test]
fn sarif_is_one_log_for_all_files() {
    let shell = Shell::new().with("src/a #1.mlir", duplicate()).with("src/b.mlir", broken());
    let log: Value = serde_json::from_slice(&shell.spirl("check --format sarif .").fails(1, "").stdout).unwrap();
    let run = &log["runs"][0];
    let place = |line| {
        let region = json!({ "startLine": line, "startColumn": 5, "endLine": line, "endColumn": 9 });
        json!({ "artifactLocation": { "uri": "src/a%20%231.mlir" }, "region": region })
    };
    let first = json!({
        "ruleId": "duplicate-name", "level": "error", "message": { "text": "`%sum` is already defined" },
        "locations": [{ "physicalLocation": place(5) }],
        "relatedLocations": [{ "id": 0, "message": { "text": "first defined here" }, "physicalLocation": place(4) }],
    });
    assert_eq!((&log["version"], &run["results"][0]), (&json!("2.1.0"), &first));
    assert_eq!(run["results"][1]["ruleId"], run["tool"]["driver"]["rules"][1]["id"]);
    assert_eq!(run["invocations"][0]["executionSuccessful"], true);
}

#[test]
fn sarif_says_when_a_file_was_not_checked() {
    let output = Shell::new().spirl("check --format sarif gone.mlir").fails(2, "gone.mlir");
    let run = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["runs"][0];
    assert_eq!((&run["results"], &run["invocations"][0]["executionSuccessful"]), (&json!([]), &json!(false)));
}

#[test]
fn no_color_wins_over_forced_colours() {
    let shell = Shell::new().with("a.mlir", broken().replace("    %sum", "%sum"));
    for arguments in ["check a.mlir", "compile a.mlir", "fmt --check a.mlir", "--help"] {
        for (no_color, has_colour) in [("", true), ("1", false)] {
            let variables = [("CLICOLOR_FORCE", "1"), ("NO_COLOR", no_color), ("TERM", "xterm")];
            let output = shell.command(SPIRL, arguments).envs(variables).output().unwrap();
            assert_eq!([output.stdout, output.stderr].concat().contains(&0x1b), has_colour, "{arguments}");
        }
    }
}
