//! How a command ends.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use super::output;

/// The exit status. Of several files' statuses, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Status {
    #[default]
    Fine = 0,
    /// The input has errors, or is past a limit.
    Rejected = 1,
    /// The usage is wrong, or a file cannot be read or written.
    Unusable = 2,
}

impl Status {
    pub(super) fn rejected_if(is_rejected: bool) -> Status {
        if is_rejected { Status::Rejected } else { Status::Fine }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}

/// A problem with a whole file, as opposed to a diagnostic about a place in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Failure {
    pub(super) status: Status,
    message: String,
}

pub(super) type Result<T = Status> = std::result::Result<T, Failure>;

impl Failure {
    pub(super) fn new(status: Status, message: String) -> Failure {
        Failure { status, message }
    }

    pub(super) fn unusable(message: String) -> Failure {
        Failure::new(Status::Unusable, message)
    }

    pub(super) fn io(verb: &str, file: impl Display, error: &io::Error) -> Failure {
        Failure::unusable(format!("cannot {verb} {file}: {error}"))
    }

    /// Prints the failure as one line.
    pub(super) fn report(self) -> Status {
        output::complain(&format!("error: {}\n", self.message));
        self.status
    }
}
