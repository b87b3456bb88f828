//! Shows a binary as text, with the Khronos disassembler.

use spirl_spv::FlatModule;
use spirv_tools::SpirvResult;
use spirv_tools::assembler::tool::ToolAssembler;
use spirv_tools::assembler::{self, Assembler, DisassembleOptions};

use crate::target::for_tools;
use crate::validate::prefers_installed_tools;

/// What `spirv-dis` prints for the result of [`compile`](crate::compile), or else its complaint.
pub fn disassemble(module: &FlatModule) -> Result<String, String> {
    let environment = for_tools(None, module.header().version);
    let text = if prefers_installed_tools() {
        ToolAssembler::with_env(environment).disassemble(module.words(), DisassembleOptions::default())
    } else {
        assembler::create(Some(environment)).disassemble(module.words(), DisassembleOptions::default())
    };
    text.map(Option::unwrap_or_default).map_err(|error| match error.inner {
        SpirvResult::Unsupported => "`spirv-dis` could not be started; install SPIRV-Tools".into(),
        _ => format!("spirv-dis failed: {error}"),
    })
}
