//! What a binary says to its driver about floats, and what takes that back.

use expect_test::expect;
use spirl_backend::{Options, compile, disassemble};
use spirl_ir::ops::{Family, Shape};
use spirl_syntax::Tree;
use spirl_verify::{Analysis, Feature, IndexBits, Settings};

fn settings(target_env: &str) -> Settings {
    Settings { target_env: target_env.parse().ok(), ..Settings::default() }
}

fn assembly(text: &str, settings: &Settings) -> Result<String, String> {
    let analysis = Analysis::with_settings(&Tree::parse(text), settings, None);
    let options = Options { validate: true, ..Options::default() };
    compile(&analysis, &options)
        .map(|binary| disassemble(binary.module()).unwrap())
        .map_err(|errors| errors[0].message.clone())
}

/// A kernel whose ops make `%r` from `%x`.
fn kernel(name: &str, ty: &str, ops: &str) -> String {
    format!(
        "gpu.func @{name}(%m: memref<4x{ty}>) kernel attributes {{known_block_size = array<i32: 1, 1, 1>}} {{
           %i = gpu.global_id x
           %x = memref.load %m[%i] : memref<4x{ty}>
           {ops}
           memref.store %r, %m[%i] : memref<4x{ty}>
           gpu.return
         }}\n"
    )
}

fn module(functions: &str) -> String {
    format!("gpu.module @kernels {{\n{functions}}}")
}

/// Each entry point's name, with its float modes.
#[track_caller]
fn modes(text: &str, settings: &Settings) -> String {
    let assembly = assembly(text, settings).unwrap();
    let lines: Vec<Vec<&str>> = assembly.lines().map(|line| line.split_whitespace().collect()).collect();
    let mut shown = String::new();
    for line in &lines {
        let ["OpEntryPoint", _, function, name, ..] = line[..] else { continue };
        let own =
            lines.iter().filter(|line| line.starts_with(&["OpExecutionMode", function]) && line[2] != "LocalSize");
        shown += &format!("{name}: {:?}\n", own.map(|line| line[2..].join(" ")).collect::<Vec<String>>());
    }
    shown
}

fn several_kernels() -> String {
    let helper = "func.func @twice(%x: f32) -> f32 {
                    %wide = arith.extf %x : f32 to f64
                    %sum = arith.addf %wide, %wide : f64
                    %r = arith.truncf %sum : f64 to f32
                    return %r : f32
                  }\n";
    let kernels = [
        kernel("strict", "f32", "%r = arith.addf %x, %x : f32"),
        kernel("calls", "f32", "%r = func.call @twice(%x) : (f32) -> f32"),
        kernel("fuses", "f32", "%r = arith.mulf %x, %x fastmath<contract> : f32"),
        kernel("finite", "f32", "%r = arith.addf %x, %x fastmath<nnan,ninf,nsz> : f32"),
        kernel("whole", "i32", "%r = arith.addi %x, %x : i32"),
    ];
    module(&(helper.to_owned() + &kernels.concat()))
}

#[test]
fn a_kernel_gets_the_modes_of_the_strict_ops_that_it_reaches() {
    let of_shaders = modes(&several_kernels(), &settings("vulkan1.2"));
    expect![[r#"
        "strict": ["SignedZeroInfNanPreserve 32"]
        "calls": ["SignedZeroInfNanPreserve 32", "SignedZeroInfNanPreserve 64"]
        "fuses": ["SignedZeroInfNanPreserve 32"]
        "finite": []
        "whole": []
    "#]]
    .assert_eq(&of_shaders);
    assert_eq!(modes(&several_kernels(), &settings("vulkan1.0")), of_shaders);
    assert!(!modes(&several_kernels(), &settings("opengl4.5")).contains("SignedZero"), "OpenGL lacks the mode");
    expect![[r#"
        "strict": ["ContractionOff"]
        "calls": ["ContractionOff"]
        "fuses": []
        "finite": ["ContractionOff"]
        "whole": []
    "#]]
    .assert_eq(&modes(&several_kernels(), &settings("opencl2.2")));
}

#[test]
fn fast_math_leaves_nothing_strict() {
    for target_env in ["vulkan1.1", "opencl2.2"] {
        let assembly = assembly(&several_kernels(), &Settings { fast_math: true, ..settings(target_env) }).unwrap();
        assert!(!assembly.contains("Contraction") && !assembly.contains("SignedZero"), "{assembly}");
    }
}

#[test]
fn a_target_that_lacks_the_mode_gets_only_the_decoration() {
    let text = format!(
        "module attributes {{spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], []>, \
         #spirv.resource_limits<>>}} {{\n{}\n}}",
        module(&kernel("k", "f32", "%r = arith.addf %x, %x : f32"))
    );
    let assembly = assembly(&text, &settings("vulkan1.2")).unwrap();
    assert!(assembly.contains("NoContraction") && !assembly.contains("SignedZero"), "{assembly}");
}

#[test]
fn each_flag_frees_what_it_names() {
    let decorated = |ops: &str| {
        let text = module(&kernel("k", "f32", ops));
        let assembly = assembly(&text, &settings("vulkan1.2")).unwrap();
        assembly.lines().filter(|line| line.contains("OpDecorate") && line.contains("NoContraction")).count()
    };
    let product_and_sum = |flags: &str| {
        decorated(&format!(
            "%p = arith.mulf %x, %x fastmath<{flags}> : f32\n%r = arith.addf %p, %x fastmath<{flags}> : f32"
        ))
    };
    assert_eq!(["none", "nnan,ninf,nsz,afn,arcp", "contract", "reassoc"].map(product_and_sum), [2, 2, 0, 0]);
    assert_eq!(decorated("%r = arith.addf %x, %x fastmath<contract> : f32"), 1);
    assert_eq!(decorated("%r = arith.divf %x, %x fastmath<arcp> : f32"), 0);
    assert_eq!(decorated("%r = math.fma %x, %x, %x : f32"), 1);
}

/// The software driver runs neither.
#[test]
fn opencl_and_bf16_have_valid_lowerings_of_every_function() {
    let ops = |ty: &str| {
        let mut ops = format!("%n = arith.fptosi %x : {ty} to i32\n%p = math.fpowi %x, %n : {ty}, i32\n");
        for (n, op) in spirl_ir::OpKind::all().map(|kind| kind.def()).enumerate() {
            let operands = match op.shape {
                _ if op.family == Family::Complex => continue,
                Shape::RealUnary => "%x",
                Shape::RealTest => "%x",
                Shape::RealBinary | Shape::RoundedBinary => "%x, %p",
                Shape::RealTernary => "%x, %p, %p",
                _ => continue,
            };
            ops += &format!("%v{n} = {} {operands} : {ty}\n", op.name);
        }
        ops + &format!("%r = arith.sitofp %n : i32 to {ty}")
    };
    for (target_env, ty) in [("opencl2.2", "f16"), ("opencl2.2", "f32"), ("opencl2.2", "f64"), ("vulkan1.3", "bf16")] {
        for fast_math in [false, true] {
            let settings = Settings { fast_math, ..settings(target_env) };
            assert_eq!(assembly(&module(&kernel("k", ty, &ops(ty))), &settings).err(), None, "{ty} in {target_env}");
        }
    }
}

#[test]
fn a_large_index_constant_takes_64_bits() {
    let ops = "%most = arith.constant 3000000000 : index
               %least = arith.minsi %i, %most : index
               %r = arith.index_cast %least : index to i32";
    let text = module(&kernel("k", "i32", ops));
    assert!(assembly(&text, &settings("vulkan1.1")).unwrap_err().contains("`--index-bits 64`"));
    let wide = Settings { index_bits: Some(IndexBits::SixtyFour), ..settings("vulkan1.1") };
    assert!(assembly(&text, &wide).unwrap().contains("3000000000"));
}

#[test]
#[ignore = "needs the tools of SPIRV-Tools 2026.1 or later"]
fn fma_is_fused_only_where_a_target_or_a_feature_names_that() {
    let is_fused = |target: &str, features: &[Feature], flags: &str| {
        let kernel = kernel("k", "f32", &format!("%r = math.fma %x, %x, %x {flags} : f32"));
        let text = format!("gpu.module @m {target} {{ {kernel} }}");
        let settings = Settings { features: features.iter().copied().collect(), ..settings("vulkan1.2") };
        assembly(&text, &settings).unwrap().contains("OpFmaKHR")
    };
    let target = |capability: &str, extension: &str| {
        let vce = format!("#spirv.vce<v1.3, [Shader{capability}], [{extension}]>");
        format!("attributes {{spirv.target_env = #spirv.target_env<{vce}, #spirv.resource_limits<>>}}")
    };
    assert!(is_fused(&target(", spirl.FMAKHR", "spirl.SPV_KHR_fma"), &[], ""));
    assert!(is_fused("", &[Feature::ShaderFmaFloat32], ""));
    assert!(!is_fused("", &[], "") && !is_fused(&target("", ""), &[], ""));
    assert!(!is_fused("", &[Feature::ShaderFmaFloat16], ""));
    assert!(!is_fused("", &[Feature::ShaderFmaFloat32], "fastmath<contract>"));
}
