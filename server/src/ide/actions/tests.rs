use super::*;
use crate::ide::fixture::Fixture;

/// The text after an action, or why it cannot be done.
fn applied(snapshot: &Snapshot, action: &Action) -> Result<String, String> {
    let edits = match &action.work {
        Work::Done(edits) => edits.clone(),
        Work::PutOff(task) => perform(snapshot, task)?,
    };
    Ok(TextEdit::apply(&snapshot.text.to_string(), &edits))
}

#[test]
fn a_fix_is_offered_anywhere_in_its_op_and_fix_all_anywhere() {
    let text = "%p = spirv.Undef : !spirv.ptr<i1, Input>\n%a = spirv.Lo$0ad \"Output\" %p : i1\n%b = spirv.Load \"Output\" %p : i1";
    let Fixture { snapshot, cursor, .. } = Fixture::new(text);
    let found = actions(&snapshot, TextRange::empty(cursor));
    let outputs = |action| applied(&snapshot, action).unwrap().matches("Output").count();
    let shown: Vec<_> = found.iter().map(|action| (action.title.as_str(), outputs(action))).collect();
    assert_eq!(shown, [("Change to `\"Input\"`", 1), ("Fix all that is safe to fix", 0)]);
}
