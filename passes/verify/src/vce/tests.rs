//! What is deduced for each kind of need, and the helpers of the diagnostics' tests.

use expect_test::expect;
use spirl_ir::attrs::Vce;
use spirl_syntax::{TextEdit, Tree};

use super::{Module, Requirement};
use crate::{Analysis, Settings};

pub(super) fn analysed(text: &str) -> Analysis {
    Analysis::new(&Tree::parse(text), None)
}

pub(super) fn analysed_for(environment: &str, text: &str) -> Analysis {
    let settings = Settings { target_env: environment.parse().ok(), ..Settings::default() };
    Analysis::with_settings(&Tree::parse(text), &settings, None)
}

/// What is deduced for the first module under an environment, which may be "", less `Linkage`.
pub(super) fn deduced(environment: &str, text: &str) -> String {
    let analysis = analysed_for(environment, text);
    let errors = analysis.diagnostics().into_iter().filter(|each| each.severity == spirl_ir::Severity::Error);
    assert_eq!(errors.collect::<Vec<_>>(), []);
    shown(&analysis.modules()[0].deduce()).replace(" Linkage", "")
}

/// The messages of the diagnostics with this code.
pub(super) fn messages_of(code: &str, environment: &str, text: &str) -> Vec<String> {
    let found = analysed_for(environment, text).diagnostics();
    found.into_iter().filter(|each| each.code.name() == code).map(|each| each.message).collect()
}

pub(super) fn messages(text: &str) -> Vec<String> {
    analysed(text).diagnostics().into_iter().map(|each| each.message).collect()
}

/// Requires that the fix of this title gives `after`, where it is no longer offered.
#[track_caller]
pub(super) fn check_fix(before: &str, title: &str, after: &str) {
    let fix =
        |text| analysed(text).diagnostics().into_iter().flat_map(|each| each.fixes).find(|fix| fix.title == title);
    assert_eq!(TextEdit::apply(before, &fix(before).expect(title).edits), after);
    assert_eq!(fix(after), None);
}

fn shown(vce: &Vce) -> String {
    super::Item::all_of(vce).map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// Requires the deduction for `ops` in a module with this header, less the `Linkage` that each has.
#[track_caller]
fn check_in(header: &str, ops: &str, expected: &str) {
    let analysis = analysed(&format!("spirv.module {header} {{\n{ops}\n}}"));
    let errors = analysis.diagnostics().into_iter().filter(|each| each.severity == spirl_ir::Severity::Error);
    assert_eq!(errors.collect::<Vec<_>>(), []);
    let module = &analysis.modules()[0];
    assert_eq!(shown(&module.deduce()).replace(" Linkage", ""), expected);
    assert_eq!(Module::of(module.body, module.target.clone()).deduce(), module.deduce());
    let listed = module.requirements().into_iter().filter(|each| each.implied_by.is_none()).map(|each| each.item);
    assert_eq!(super::Item::gather(listed), module.deduce(), "every item has a cause");
}

#[track_caller]
fn check(ops: &str, expected: &str) {
    check_in("Logical GLSL450", ops, expected);
}

pub(super) fn function(arguments: &str, ops: &str) -> String {
    format!("spirv.func @f({arguments}) \"None\" {{\n{ops}\nspirv.Return\n}}")
}

fn targeting(vce: &str) -> String {
    let target = format!("#spirv.target_env<#spirv.vce<{vce}>, #spirv.resource_limits<>>");
    format!("Logical GLSL450 attributes {{spirv.target_env = {target}}}")
}

const BUFFER: &str = "spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>";

#[test]
fn models() {
    check("", "v1.0 Shader");
    check_in("Physical64 OpenCL", "", "v1.0 Addresses Kernel");
    check_in("Logical Vulkan", "", "v1.3 VulkanMemoryModel SPV_KHR_vulkan_memory_model");
}

#[test]
fn an_extension_keeps_the_version_low_unless_that_is_declared_or_needed_anyway() {
    check(BUFFER, "v1.0 Shader SPV_KHR_storage_buffer_storage_class");
    check_in("Logical GLSL450 requires #spirv.vce<v1.5, [Shader], []>", BUFFER, "v1.3 Shader");
    let elect = function("", "%0 = spirv.GroupNonUniformElect <Subgroup> : i1");
    check(&format!("{BUFFER}\n{elect}"), "v1.3 Shader GroupNonUniform");
}

#[test]
fn the_target_chooses_among_alternatives() {
    let size = "spirv.GlobalVariable @s built_in(\"SubgroupSize\") : !spirv.ptr<i32, Input>";
    check(size, "v1.3 Shader GroupNonUniform");
    check_in("Physical64 OpenCL", size, "v1.0 Addresses Kernel");
    let ballot = targeting("v1.0, [Shader, GroupNonUniform, SubgroupBallotKHR], [SPV_KHR_shader_ballot]");
    check_in(&ballot, size, "v1.0 Shader SubgroupBallotKHR SPV_KHR_shader_ballot");
}

#[test]
fn a_kernel_does_not_become_a_shader() {
    let reverse = function("%x: i32", "%0 = spirv.BitReverse %x : i32");
    check_in("Physical64 OpenCL", &reverse, "v1.0 Addresses Kernel BitInstructions SPV_KHR_bit_instructions");
}

#[test]
fn narrow_types_need_their_own_capability_only_to_compute() {
    let load = "%h = spirv.Load \"PushConstant\" %p : f16\n%f = spirv.FConvert %h : f16 to f32";
    let pointer = "%p: !spirv.ptr<f16, PushConstant>";
    check(&function(pointer, load), "v1.0 Shader StoragePushConstant16 SPV_KHR_16bit_storage");
    let negate = format!("{load}\n%n = spirv.FOrdEqual %h, %h : f16");
    check(&function(pointer, &negate), "v1.0 Shader Float16 StoragePushConstant16 SPV_KHR_16bit_storage");
    check_in(&targeting("v1.0, [Shader, Float16], []"), &function(pointer, load), "v1.0 Shader Float16");
    check("spirv.SpecConstant @c = 1 : i8", "v1.0 Shader Int8");
}

#[test]
fn a_buffer_block_is_a_storage_buffer() {
    let uniform = |block| format!("spirv.GlobalVariable @u : !spirv.ptr<!spirv.struct<(i16 [0]), {block}>, Uniform>");
    check(&uniform("Block"), "v1.0 Shader StorageUniform16 SPV_KHR_16bit_storage");
    check(&uniform("BufferBlock"), "v1.0 Shader StorageBuffer16BitAccess SPV_KHR_16bit_storage");
}

#[test]
fn atomics_by_width_and_scope() {
    let add = function(
        "%p: !spirv.ptr<i64, Workgroup>",
        "%0 = spirv.AtomicIIncrement <Device> <None> %p : !spirv.ptr<i64, Workgroup>",
    );
    check(&add, "v1.0 Shader Int64Atomics");
    let expected = "v1.3 Int64Atomics VulkanMemoryModel VulkanMemoryModelDeviceScope SPV_KHR_vulkan_memory_model";
    check_in("Logical Vulkan", &add, expected);
    let float = "%0 = spirv.EXT.AtomicFAdd <Device> <None> %p, %x : !spirv.ptr<f32, Workgroup>";
    let expected = "v1.0 Shader AtomicFloat32AddEXT SPV_EXT_shader_atomic_float_add";
    check(&function("%p: !spirv.ptr<f32, Workgroup>, %x: f32", float), expected);
}

#[test]
fn a_barrier_needs_more_outside_compute_and_in_vulkan_1_0() {
    let barrier = function("", "spirv.ControlBarrier <Subgroup>, <Subgroup>, <AcquireRelease|ImageMemory>");
    let module = |model| format!("spirv.module Logical GLSL450 {{ {barrier}\nspirv.EntryPoint \"{model}\" @f }}");
    assert_eq!(deduced("vulkan1.1", &module("GLCompute")), "v1.0 Shader");
    assert_eq!(deduced("vulkan1.1", &module("Vertex")), "v1.3 Shader");
    assert_eq!(deduced("vulkan1.0", &module("GLCompute")), "v1.0 Shader SubgroupBallotKHR SPV_KHR_shader_ballot");
}

#[test]
fn select() {
    let select = |ty| function(&format!("%c: i1, %x: {ty}"), &format!("%0 = spirv.Select %c, %x, %x : i1, {ty}"));
    check(&select("f32"), "v1.0 Shader");
    check(&select("vector<2xf32>"), "v1.4 Shader");
    check(&select("!spirv.ptr<f32, Workgroup>"), "v1.0 VariablePointers SPV_KHR_variable_pointers");
    check_in("Physical64 OpenCL", &select("!spirv.ptr<f32, Workgroup>"), "v1.0 Addresses Kernel");
}

#[test]
fn a_choice_among_buffers_needs_all_of_variable_pointers() {
    let ty = "!spirv.ptr<f32, StorageBuffer>";
    let choosing = |choice: &str| {
        let addresses = format!("%a = spirv.mlir.addressof @a : {ty}\n%b = spirv.mlir.addressof @b : {ty}\n");
        format!(
            "spirv.GlobalVariable @a : {ty}\nspirv.GlobalVariable @b : {ty}\n{}",
            function("%c: i1", &(addresses + choice))
        )
    };
    let needs = |capability| format!("v1.0 {capability} SPV_KHR_variable_pointers");
    check(&choosing(&format!("%0 = spirv.Select %c, %a, %a : i1, {ty}")), &needs("VariablePointersStorageBuffer"));
    check(&choosing(&format!("%0 = spirv.Select %c, %a, %b : i1, {ty}")), &needs("VariablePointers"));
    let branch = format!("spirv.BranchConditional %c, ^end(%a : {ty}), ^end(%b : {ty})\n^end(%p: {ty}):");
    check(&choosing(&branch), &needs("VariablePointers"));
}

#[test]
fn decorations_and_interfaces() {
    check(&function("%x: i32", "%0 = spirv.IAdd %x, %x {no_signed_wrap} : i32"), "v1.4 Shader");
    check(
        "spirv.GlobalVariable @g {user_type_google = \"s\"} : !spirv.ptr<f32, Private>",
        "v1.0 Shader SPV_GOOGLE_decorate_string SPV_GOOGLE_user_type",
    );
    check(&format!("{BUFFER}\n{}\nspirv.EntryPoint \"GLCompute\" @f, @b", function("", "")), "v1.4 Shader");
}

#[test]
fn what_abi_lowering_will_add_counts_already() {
    let kernel = r#"spirv.func @f(%x: i16 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), StorageBuffer>})
        "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} { spirv.Return }"#;
    check(kernel, "v1.0 Shader StorageBuffer16BitAccess SPV_KHR_16bit_storage SPV_KHR_storage_buffer_storage_class");
}

#[test]
fn a_variable_that_holds_a_pointer_anywhere_needs_variable_pointers() {
    let holder = "spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<(!spirv.ptr<f32, StorageBuffer>)>, Private>";
    check(holder, "v1.0 VariablePointersStorageBuffer SPV_KHR_variable_pointers");
}

#[test]
fn mlir_takes_any_vector_of_bytes_for_one_of_four() {
    let dot = function("%x: vector<2xi8>", "%0 = spirv.SDot %x, %x : vector<2xi8> -> i32");
    let header = targeting("v1.6, [Shader, DotProduct, DotProductInputAll, DotProductInput4x8Bit], []");
    check_in(&header, &dot, "v1.0 Shader Int8 DotProductInputAll DotProduct SPV_KHR_integer_dot_product");
    let analysis = analysed(&format!("spirv.module {header} {{ {dot} }}"));
    let module = &analysis.modules()[0];
    let target = &module.body.root().target_env().unwrap().vce;
    let theirs = super::deduce_like_mlir(module.body, target, Default::default()).unwrap();
    assert_eq!(shown(&theirs), "v1.6 DotProduct DotProductInput4x8Bit Int8 Shader Matrix SPV_KHR_integer_dot_product");
}

#[test]
fn a_storage_image_needs_more_once_it_is_accessed() {
    let image = "!spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>";
    let arguments = format!("%i: {image}, %at: i32");
    check(&function(&arguments, ""), "v1.0 Shader Sampled1D");
    let read = format!("%0 = spirv.ImageRead %i, %at : {image}, i32 -> vector<4xf32>");
    check(&function(&arguments, &read), "v1.0 Image1D StorageImageReadWithoutFormat");
}

#[test]
fn requirements_name_their_places() {
    let text = r#"spirv.module Logical GLSL450 {
  spirv.GlobalVariable @size built_in("SubgroupSize") : !spirv.ptr<i32, Input>
  spirv.func @leaf(%x: f64) "None" {
    spirv.FunctionCall @leaf(%x) : (f64) -> ()
    spirv.Return
  }
  spirv.func @main() "None" {
    %x = spirv.Constant 1.0 : f64
    %all = spirv.GroupNonUniformAllEqual <Subgroup> %x : f64, i1
    spirv.FunctionCall @leaf(%x) : (f64) -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}"#;
    let show = |requirements: Vec<Requirement>| -> String {
        let line = |range: spirl_syntax::TextRange| text[..range.start().into()].matches('\n').count() + 1;
        let row = |each: Requirement| {
            let causes = each.causes.iter().map(|cause| format!("{} {}", line(cause.range), cause.subject));
            let implied = each.implied_by.map(|by| format!(" (by {by})")).unwrap_or_default();
            format!("{}{implied}: {}\n", each.item, causes.collect::<Vec<_>>().join("; "))
        };
        requirements.into_iter().map(row).collect()
    };
    let analysis = analysed(text);
    let module = &analysis.modules()[0];
    expect![[r#"
        v1.3: 2 the built-in `SubgroupSize`; 9 `spirv.GroupNonUniformAllEqual`
        Shader: 1 the memory model `GLSL450`; 13 the execution model `GLCompute`
        Float64: 3 `f64`; 8 `f64`
        GroupNonUniform (by GroupNonUniformVote): 2 the built-in `SubgroupSize`
        GroupNonUniformVote: 9 `spirv.GroupNonUniformAllEqual`
    "#]]
    .assert_eq(&show(module.requirements()));
    expect![[r#"
        v1.3: 9 `spirv.GroupNonUniformAllEqual`
        Float64: 3 `f64`; 8 `f64`
        GroupNonUniformVote: 9 `spirv.GroupNonUniformAllEqual`
    "#]]
    .assert_eq(&show(module.function_requirements("main")));
    let main = module.body.inners().nth(1).unwrap();
    let vote = main.body.root().children().nth(1).unwrap();
    expect![[r#"
        v1.3: 9 `spirv.GroupNonUniformAllEqual`
        Float64: 9 `f64`
        GroupNonUniformVote: 9 `spirv.GroupNonUniformAllEqual`
    "#]]
    .assert_eq(&show(module.op_requirements(vote, module.offset + main.offset)));
}
