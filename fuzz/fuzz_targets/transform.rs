//! A pass on a valid text gives up, or leaves a valid one, whether that is printed or edited.

#![no_main]

use spirl_fuzz::{analyse, assert_located, first_error};
use spirl_ir::print::{PrintOptions, print};
use spirl_syntax::TextEdit;
use spirl_transform::{Goal, Invocation, PASSES, Settings, text_edits};

spirl_fuzz::text_target!(test);

fn test(text: &str) {
    let analysis = analyse(text);
    let ([before], None) = (&analysis.file().parts[..], first_error(&analysis)) else { return };
    let release = analysis.release();
    for (pass, goal) in PASSES.iter().flat_map(|pass| [(pass, Goal::LikeMlir), (pass, Goal::Complete)]) {
        let outcome = Invocation::of(pass).run(before, Settings { release, ..Settings::new(goal) });
        let result = match (outcome.result, goal) {
            (Ok(after), Goal::LikeMlir) => print(&after, &PrintOptions { release, ..PrintOptions::default() }),
            (Ok(after), Goal::Complete) => TextEdit::apply(text, &text_edits(before, &after, text, release)),
            (Err(failure), _) => {
                assert_located(&failure, text);
                continue;
            }
        };
        if result != text {
            assert_eq!(first_error(&analyse(&result)), None, "after {}, {goal:?}:\n{result}", pass.name);
        }
    }
}
