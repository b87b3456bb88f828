//! Shows a binary as text, with the Khronos disassembler.

use spirl_spv::FlatModule;
use spirv_tools::SpirvResult;
use spirv_tools::assembler::{self, Assembler, DisassembleOptions};

use crate::target::for_tools;

/// What `spirv-dis` prints for the result of [`compile`](crate::compile), or else its complaint.
pub fn disassemble(module: &FlatModule) -> Result<String, String> {
    let disassembler = assembler::create(Some(for_tools(None, module.header().version)));
    let text = disassembler.disassemble(module.words(), DisassembleOptions::default());
    text.map(Option::unwrap_or_default).map_err(|error| match error.inner {
        SpirvResult::Unsupported => {
            "this build has no disassembler compiled in, and `spirv-dis` could not be started; install SPIRV-Tools"
                .into()
        }
        _ => format!("spirv-dis failed: {error}"),
    })
}
