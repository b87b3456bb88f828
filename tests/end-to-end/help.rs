//! `spirl explain`, `spirl completions` and `--help`.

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
