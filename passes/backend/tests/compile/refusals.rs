//! What cannot be encoded, and what the validator rejects.

use expect_test::expect;
use spirl_backend::{Extent, rehearse};
use spirl_syntax::Tree;
use spirl_verify::Analysis;

use crate::{Options, check_refusal, compile, library, library_with, unvalidated};

#[test]
fn errors_in_the_file_come_first() {
    let text = library("spirv.func @f() -> i32 \"None\" { spirv.ReturnValue %nothing : i32 }");
    let codes: Vec<_> = compile(&text, &unvalidated()).unwrap_err().iter().map(|error| error.code.name()).collect();
    assert_eq!(codes, ["undefined-name"]);
}

#[test]
fn every_op_that_cannot_be_encoded_is_reported() {
    let items = r#"
spirv.SpecConstant @"cut\00short" = 1 : i32
spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
  %x = spirv.Load "Function" %p ["MakePointerVisible"] : f32
  spirv.Return
}
spirv.ExecutionMode @f "LocalSize", 1, 1
spirv.func @g(%n: index) "None" { spirv.Return }"#;
    check_refusal(
        &library(items),
        &unvalidated(),
        expect![[r#"
        3 `spirv.SpecConstant` unencodable: "cut\0short" holds a NUL character, which would end the string in a binary
        5 `spirv.Load` unencodable: `MakePointerVisible` needs an operand that the dialect has no way to give
        8 `spirv.ExecutionMode` unencodable: the execution mode `LocalSize` takes 3 integers
        9 `spirv.func` unencodable: SPIR-V has no type `index`
    "#]],
    );
}

#[test]
fn a_rehearsal_of_many_functions_blames_what_compiling_does() {
    let function = |n: usize, ty: &str| format!("spirv.func @f{n}(%n: {ty}) \"None\" {{ spirv.Return }}\n");
    for unfit in [&[][..], &[299], &[3, 299]] {
        let items: String = (0..300).map(|n| function(n, if unfit.contains(&n) { "index" } else { "i32" })).collect();
        let text = library(&items);
        let rehearsed = rehearse(&Analysis::new(&Tree::parse(&text), None), &[], &[], Extent::Everything);
        let refused = compile(&text, &unvalidated()).err().unwrap_or_default();
        assert_eq!(refused.len(), unfit.len().min(1));
        assert!(rehearsed.iter().map(|each| each.range).eq(refused.iter().map(|each| each.range)));
    }
}

#[test]
fn attributes_that_are_no_decorations() {
    let items = r#"
spirv.GlobalVariable @a {non_writeable} : !spirv.ptr<f32, Input>
spirv.GlobalVariable @b {hot} : !spirv.ptr<f32, Input>
spirv.GlobalVariable @c {flat = 1 : i32, component} : !spirv.ptr<f32, Input>
spirv.GlobalVariable @d built_in("FragDepht") : !spirv.ptr<f32, Output>"#;
    check_refusal(
        &library(items),
        &unvalidated(),
        expect![[r#"
        3 `non_writeable` invalid-decoration: `non_writeable` is not a decoration; did you mean `non_writable`?
        4 `hot` invalid-decoration: `hot` is not a decoration; remove it, or give it a dialect prefix
        5 `flat = 1 : i32` invalid-decoration: the decoration `Flat` takes no value
        5 `component` invalid-decoration: the decoration `Component` takes a 32-bit integer
        6 `"FragDepht"` invalid-decoration: `FragDepht` is not a built-in; did you mean `FragDepth`?
    "#]],
    );
}

#[test]
fn a_global_made_of_itself() {
    let items = "
spirv.SpecConstantComposite @a (@a) : !spirv.struct<s, (!spirv.struct<s>)>";
    check_refusal(
        &library(items),
        &unvalidated(),
        expect![[r#"
        3 `spirv.SpecConstantComposite` unencodable: the value of this symbol depends on itself
    "#]],
    );
}

#[test]
fn a_name_longer_than_an_instruction() {
    let text = library(&format!("spirv.SpecConstant @{} = 1 : i32", "n".repeat(300_000)));
    check_refusal(
        &text,
        &unvalidated(),
        expect![[r#"
        2 `spirv.SpecConstant` unencodable: this needs an `OpName` of 75003 words, but an instruction holds at most 65535
    "#]],
    );
}

#[test]
fn a_complaint_of_the_validator_is_shown_at_its_op() {
    let text = r#"
module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
    spirv.SpecConstant @scope = true
    spirv.GlobalVariable @depth {uniform_id = @scope} : !spirv.ptr<f32, Input>
  }
}"#;
    let shown = crate::render(text, &compile(text, &Options::default()).unwrap_err());
    assert!(shown.starts_with("5 `spirv.GlobalVariable` invalid-binary: not valid for spv1.4"), "{shown}");
}

#[test]
fn a_warning_of_the_chosen_module_refuses_it_unless_nothing_is_validated() {
    let module = |name: &str, scope: &str| {
        let function =
            format!("spirv.func @f() \"None\" {{ %e = spirv.GroupNonUniformElect <{scope}> : i1  spirv.Return }}");
        library_with("v1.3, [Shader, Linkage, GroupNonUniform], []", &function)
            .replace("module", &format!("module @{name}"))
    };
    let text = format!("{}\n{}", module("good", "Subgroup"), module("bad", "Workgroup"));
    let choosing = |name: &str, options| Options { module: Some(name.to_owned()), ..options };
    assert!(compile(&text, &choosing("good", Options::default())).is_ok());
    assert!(compile(&text, &choosing("bad", unvalidated())).is_ok());
    check_refusal(
        &text,
        &choosing("bad", Options::default()),
        expect![[r#"
        5 `<Workgroup>` unfit-scope: `spirv.GroupNonUniformElect` runs across a `Subgroup`, not a `Workgroup`
    "#]],
    );
}

#[test]
fn a_type_is_blamed_on_its_first_use() {
    let items = r#"
spirv.func @f(%x: f32) "None" {
  %boxes = spirv.Undef : !spirv.struct<(!spirv.struct<(f32), Block>), Block>
  spirv.Return
}"#;
    check_refusal(
        &library(items),
        &Options::default(),
        expect![[r#"
            4 `spirv.Undef` invalid-binary: not valid for spv1.3: rules: A Block or BufferBlock cannot be nested within another Block or BufferBlock.
        "#]],
    );
}

#[test]
fn the_target_decides_what_is_valid() {
    let text = library_with("v1.5, [Shader, Linkage], []", "");
    assert!(compile(&text, &Options::default()).is_ok());
    let vulkan = Options { target_env: "vulkan1.1".parse().ok(), ..Options::default() };
    check_refusal(
        &text,
        &vulkan,
        expect![[r#"
            1 `#spirv.vce<v1.5, [Shader, Linkage], []>` unfit-for-target: vulkan1.1 takes SPIR-V up to v1.3, but the module requires v1.5
            1 `Linkage` unfit-for-target: vulkan1.1 has no capability `Linkage`
        "#]],
    );
}
