//! Checks a `gpu.launch_func` against the kernel that it names.

use smol_str::SmolStr;
use spirl_ir::ops::{Traits, surely_differ};
use spirl_ir::release_rules::GPU_MODULES;
use spirl_ir::types::FunctionType;
use spirl_ir::{Attr, Op, OpKind, Place, SymbolName, keys};

use super::CALL_MISMATCH;
use crate::context::{Check, Context, counted, fail};
use crate::mlir::symbols::{UNDEFINED_SYMBOL, WRONG_SYMBOL_KIND, check_use, member_name, spelt};

/// MLIR looks only at the launches that stand directly in a function of a container module.
pub(super) fn check(launch: Op<'_>, cx: &Context<'_>) -> Check {
    let Some(function) = launch.parent() else { return Ok(()) };
    let holder = function.parent().map(Op::kind).or(cx.surroundings.parent);
    if holder != Some(OpKind::BuiltinModule) || function.is(Traits::MODULE) || !cx.module.holds_kernels {
        return Ok(());
    }
    let range = launch.range_of(Place::attr(keys::KERNEL));
    let path = match launch.attr(keys::KERNEL) {
        Some(Attr::SymbolPath(path)) => &path[..],
        Some(Attr::Symbol(name)) => std::slice::from_ref(name),
        _ => return Ok(()),
    };
    if cx.symbol(&path[0]).is_none_or(|module| module.kind != OpKind::GpuModule) {
        // A `gpu.binary` is opaque, and so passes.
        return cx.enforce(GPU_MODULES, || check_use(cx, &path[0], range, &[OpKind::GpuModule], |_| Ok(())));
    }
    match path {
        [module] => {
            let message = format!("a launch names a kernel too, as in `{}::@kernel`", SymbolName(module));
            fail(WRONG_SYMBOL_KIND, range, message)
        }
        [module, kernel] => check_kernel(launch, &member_name(module, kernel), cx),
        _ => Ok(()),
    }
}

fn check_kernel(launch: Op<'_>, name: &SmolStr, cx: &Context<'_>) -> Check {
    let kernel = Place::attr(keys::KERNEL);
    let refuse = |code, place, problem: &str| {
        cx.fail_citing(name, code, launch.range_of(place), format!("`{}` {problem}", spelt(name)))
    };
    let Some(symbol) = cx.symbol(name) else { return refuse(UNDEFINED_SYMBOL, kernel, "is not defined") };
    if symbol.kind == OpKind::Opaque || symbol.ty.is_unknown() && symbol.kind.def().traits.contains(Traits::FUNCTION) {
        return Ok(());
    }
    if !symbol.is_kernel {
        return refuse(WRONG_SYMBOL_KIND, kernel, "is no function that is marked `kernel`");
    }
    // The signature of any other function may have been lowered already.
    let signature = symbol.ty.as_function().filter(|_| symbol.kind == OpKind::GpuFunc);
    match signature.and_then(|signature| mismatch(launch, signature)) {
        Some((place, problem)) => refuse(CALL_MISMATCH, place, &problem),
        None => Ok(()),
    }
}

fn mismatch(launch: Op<'_>, kernel: &FunctionType) -> Option<(Place, String)> {
    let operands = launch.launch_operands()?;
    let given = operands.arguments.len();
    if given != kernel.inputs.len() {
        let problem = format!("takes {}, but is passed {given}", counted(kernel.inputs.len(), "argument"));
        return Some((Place::attr(keys::KERNEL), problem));
    }
    let first = launch.uses().len() - usize::from(operands.async_object.is_some()) - given;
    let (n, wanted) =
        (first..).zip(&kernel.inputs).find(|&(n, wanted)| surely_differ(wanted, launch.operand_type(n)))?;
    Some((Place::Operand(n as u32), format!("takes `{wanted}` here, not `{}`", launch.operand_type(n))))
}

#[cfg(test)]
mod tests {
    use spirl_syntax::{Edit, TextRange, Tree};

    use crate::tests::{check, related};
    use crate::{Analysis, Settings};

    #[test]
    fn a_launch_suits_its_kernel() {
        let text = r#"
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @scale(%x: f32) kernel { gpu.return }
    gpu.func @helper() { gpu.return }
  }
  func.func @host(%n: index, %x: f32) {
    gpu.launch_func @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    gpu.launch_func @kernals::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n)
//                  ^^^^^^^^^^^^^^^^ undefined-symbol: `@kernals` is not defined in this module
    gpu.launch_func @kernels::@scal blocks in (%n, %n, %n) threads in (%n, %n, %n)
//                  ^^^^^^^^^^^^^^^ undefined-symbol: did you mean `@kernels::@scale`?
    gpu.launch_func @kernels::@helper blocks in (%n, %n, %n) threads in (%n, %n, %n)
//                  ^^^^^^^^^^^^^^^^^ wrong-symbol-kind: marked `kernel`
    gpu.launch_func @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n)
//                  ^^^^^^^^^^^^^^^^ call-mismatch: takes 1 argument, but is passed 0
    gpu.launch_func @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
//                                                                                       ^^ call-mismatch: takes `f32` here
    return
  }
}"#;
        check(text);
        assert_eq!(related(text), [(5, "@helper"), (4, "@scale"), (4, "@scale")]);
    }

    #[test]
    fn an_edit_of_the_kernel_reaches_its_launch() {
        let text = "module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x: f32) kernel { gpu.return }
  }
  func.func @host(%n: index, %x: f32) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    return
  }
}";
        let tree = Tree::parse(text);
        let deleted = TextRange::at((text.find("f32").unwrap() as u32).into(), 1.into());
        let new = text.replacen("f32", "i32", 1);
        let edited = tree.reparse(Edit { deleted, inserted: 1.into() }, |range| new[range].to_owned());
        let found = Analysis::new(&tree, None).updated(&edited, &Settings::default()).diagnostics();
        assert_eq!(
            found.iter().map(|each| &each.message).collect::<Vec<_>>(),
            ["`@m::@k` takes `i32` here, not `f32`"]
        );
    }
}
