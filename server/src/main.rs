//! The `spirl` binary: the only crate that touches files, terminals or the Language Server Protocol.
//!
//! [`cli`] and [`lsp`] are thin shells over the same calls. What they share lives in [`ide`].

mod cli;
mod codes;
mod config;
mod files;
mod ide;
mod lsp;
#[cfg(test)]
mod reference;

use std::process::ExitCode;
use std::{panic, thread};

use spirl_syntax::STACK_SIZE;

/// Trees and bodies are made of many small pieces, which the system's allocator hands out more slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Work on nested text recurses deeper than a default stack allows, the main thread's included.
    rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build_global().expect("cannot start worker threads");
    let work = thread::Builder::new().stack_size(STACK_SIZE).spawn(cli::run).expect("cannot start a thread");
    work.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
