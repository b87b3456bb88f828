//! Runs a command on many files in parallel, and prints what it gives in the order of the files.

use std::collections::{HashMap, HashSet};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use indicatif::{ProgressBar, ProgressStyle};

use super::input::{Input, is_stdio};
use super::outcome::{Failure, Result, Status};
use super::output;

/// What a command made of one file.
#[derive(Default)]
pub(super) struct Done<T> {
    pub(super) status: Status,
    pub(super) stdout: String,
    pub(super) stderr: String,
    /// What the command needs of the file once all are done.
    pub(super) value: T,
}

pub(super) struct Finished<T> {
    pub(super) status: Status,
    /// One for each file that did not fail.
    pub(super) values: Vec<T>,
    failures: usize,
    wants_count: bool,
}

/// Runs `work` on each file that `paths` name, and on the sources in each folder. A file that fails does not
/// stop the others. `work` is told if its file is the only one, in which case it may leave freeing to the exit.
pub(super) fn run<T: Send>(paths: &[PathBuf], work: impl Fn(&Input, bool) -> Result<Done<T>> + Sync) -> Finished<T> {
    let files = files_at(paths);
    let work = |file: &Result<PathBuf>| work(&Input::read(&file.clone()?)?, files.len() == 1);
    let is_one_file = matches!(&files[..], [Ok(file)] if paths.contains(file));
    let is_watched = io::stderr().is_terminal() && !paths.iter().any(|path| is_stdio(path));
    let mut printer = OrderedOutput {
        finished: Finished { status: Status::Fine, values: Vec::new(), failures: 0, wants_count: false },
        bar: if is_watched && files.len() > 1 { progress_bar(files.len()) } else { ProgressBar::hidden() },
        reported: HashSet::new(),
    };
    match &files[..] {
        [only] => _ = printer.take(work(only)),
        _ => in_parallel(&files, work, |result| printer.take(result)),
    }
    printer.bar.finish_and_clear();
    Finished { wants_count: is_watched || !is_one_file, ..printer.finished }
}

impl<T> Finished<T> {
    /// Ends with a line that sums up. A script that names a single file gets none.
    pub(super) fn close(&self, count: &str) -> Status {
        if self.wants_count && !self.values.is_empty() && !output::is_closed() {
            let failed =
                if self.failures == 0 { String::new() } else { format!(" {} failed.", counted(self.failures, "file")) };
            output::complain(&format!("{count}.{failed}\n"));
        }
        self.status
    }
}

impl Finished<bool> {
    /// Such as "2 of 5 files", for those whose value is `true`.
    pub(super) fn share(&self) -> String {
        format!("{} of {}", self.values.iter().filter(|&&value| value).count(), counted(self.values.len(), "file"))
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    let ending = if noun.ends_with('x') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

/// Each file once, by however many paths or links it is reached, so that no two threads edit it.
fn files_at(paths: &[PathBuf]) -> Vec<Result<PathBuf>> {
    let mut seen = HashSet::new();
    let mut is_new = |file: &Path| seen.insert(file.canonicalize().unwrap_or_else(|_| file.to_owned()));
    let files = paths.iter().flat_map(|path| match path.is_dir() && !is_stdio(path) {
        true => files_in(path),
        false => vec![Ok(path.clone())],
    });
    files.filter(|file| file.as_deref().map_or(true, &mut is_new)).collect()
}

fn files_in(folder: &Path) -> Vec<Result<PathBuf>> {
    let shorten = |file: PathBuf| file.strip_prefix(".").map_or_else(|_| file.clone(), Path::to_owned);
    let unlisted = |error| Failure::unusable(format!("cannot search {}: {error}", folder.display()));
    let mut files: Vec<_> = crate::files::sources_in(folder).map(|file| file.map(shorten).map_err(unlisted)).collect();
    if files.is_empty() {
        let message = format!("{} holds no .mlir files, apart from any hidden or ignored ones", folder.display());
        files.push(Err(Failure::unusable(message)));
    }
    files
}

/// Hands the results to `take` in order, on this thread, for as long as it returns `true`.
fn in_parallel<I: Sync, R: Send>(items: &[I], work: impl Fn(&I) -> R + Sync, mut take: impl FnMut(R) -> bool) {
    let next = &AtomicUsize::new(0);
    let work = &work;
    let (sender, receiver) = mpsc::channel();
    rayon::in_place_scope(move |scope| {
        // With one job for each thread, not each item, a thread that waits inside `work` cannot steal a
        // second file and hold both in memory.
        scope.spawn_broadcast(move |_, _| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            _ = indices.map_while(|index| Some((index, work(items.get(index)?)))).try_for_each(|it| sender.send(it));
        });
        let mut early = HashMap::new();
        let mut due = 0;
        for (index, result) in receiver {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                if !take(result) {
                    return;
                }
                due += 1;
            }
        }
    });
}

fn progress_bar(files: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:40}] {pos}/{len} files").expect("the template is valid");
    ProgressBar::new(files as u64).with_style(style.progress_chars("=> "))
}

struct OrderedOutput<T> {
    finished: Finished<T>,
    bar: ProgressBar,
    /// A mistake in `spirl.toml` fails every file below it, and is shown once.
    reported: HashSet<Failure>,
}

impl<T> OrderedOutput<T> {
    /// Whether to go on. With nobody reading, that is only worth it while the verdict is open.
    fn take(&mut self, result: Result<Done<T>>) -> bool {
        let status = result.and_then(|done| self.print(done)).unwrap_or_else(|failure| self.report(failure));
        self.finished.status = self.finished.status.max(status);
        self.bar.inc(1);
        !output::is_closed() || self.finished.status == Status::Fine
    }

    fn print(&mut self, done: Done<T>) -> Result {
        if !(done.stdout.is_empty() && done.stderr.is_empty()) {
            self.bar.suspend(|| {
                output::complain(&done.stderr);
                output::print(&done.stdout)
            })?;
        }
        self.finished.values.push(done.value);
        Ok(done.status)
    }

    fn report(&mut self, failure: Failure) -> Status {
        self.finished.failures += 1;
        if self.reported.insert(failure.clone()) { self.bar.suspend(|| failure.report()) } else { failure.status }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_they_are_declined() {
        let (items, mut taken): (Vec<u32>, _) = ((0..1000).collect(), Vec::new());
        let take = |result| {
            taken.push(result);
            result < 700
        };
        in_parallel(&items, |&item| item, take);
        assert_eq!(taken, items[..=700]);
    }
}
