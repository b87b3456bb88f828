//! Any text is read and verified, with diagnostics that lie in it. A valid one stays valid when it is printed or
//! migrated.

#![no_main]

use spirl_fuzz::{analyse, assert_located, choices, first_error};
use spirl_ir::print::{PrintOptions, print};
use spirl_ir::{Release, Releases, Severity};
use spirl_syntax::{TextEdit, Tree};
use spirl_verify::{Analysis, Settings, migrate};

spirl_fuzz::text_target!(test);

fn test(text: &str) {
    let (mut rng, tree) = (choices(text), Tree::parse(text));
    let settings = Settings { target_env: "vulkan1.1".parse().ok().filter(|_| rng.bool()), ..Settings::default() };
    let analysis = Analysis::with_settings(&tree, &settings, None);
    let diagnostics = analysis.diagnostics();
    diagnostics.iter().for_each(|each| assert_located(each, text));
    if diagnostics.iter().any(|each| each.severity == Severity::Error) {
        return;
    }
    // The generic form hides which of the early releases a text is for, and with that which rules it may break.
    let generic = rng.bool() && analysis.release() == Release::DEFAULT;
    let options = PrintOptions { release: analysis.release(), generic, locations: None };
    for printed in analysis.file().parts.iter().map(|part| print(part, &options)) {
        assert_eq!(first_error(&analyse(&printed)), None, "printed:\n{printed}");
    }
    let release = rng.choice(Releases::ALL.iter().collect::<Vec<_>>());
    if let Ok(edits) = migrate(&tree, None, release.unwrap_or_default(), |_, _| {}) {
        let migrated = TextEdit::apply(text, &edits);
        let pinned =
            Analysis::with_settings(&Tree::parse(&migrated), &Settings { release, ..Settings::default() }, None);
        assert_eq!(first_error(&pinned), None, "migrated to {release:?}:\n{migrated}");
    }
}
