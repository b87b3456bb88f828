use expect_test::expect;
use spirl_syntax::Tree;

use crate::types::Declaration;
use crate::{File, Release, Type};

fn read_as(text: &str, pin: Option<Release>) -> Result<Type, String> {
    let file = File::read_pinned(&Tree::parse(&format!("%0 = \"a.b\"() : () -> ({text})")), pin, None);
    let body = &file.parts[0].body;
    match body.diagnostics().first() {
        Some(error) => Err(error.message.clone()),
        None => Ok(body.root().children().next().unwrap().result().ty().clone()),
    }
}

#[track_caller]
fn read(text: &str) -> Type {
    read_as(text, None).unwrap()
}

#[test]
fn what_mlir_cannot_say_prints_as_written() {
    for text in [
        "!spirl.RayQueryKHR",
        "!spirv.ptr<!spirl.AccelerationStructureKHR, UniformConstant>",
        "!spirl.UntypedPointerKHR<StorageBuffer [ArrayStride=4]>",
        "!spirl.Pipe<ReadOnly>",
        "!spirl.Opaque<\"a \\22name\\22\">",
        "!spirl.VectorIdEXT<f32, @n>",
        "!spirl.Array<f32, @n [ArrayStride=4]>",
        "!spirl.Array<i8, 8589934592 : ui64>",
        "!spirl.RuntimeArray<f32 [ArrayStrideIdEXT=@stride]>",
        "!spirl.Pointer<CrossWorkgroup, vector<8xf32>>",
        "!spirl.Pointer<CodeSectionINTEL, (i32) -> i32>",
        "!spirl.Struct<[Block]>",
        "!spirl.CooperativeMatrixKHR<f16, Subgroup, @m, 16, MatrixA>",
        "!spirl.TensorViewNV<2, false, 1, 0>",
        "!spirv.sampled_image<!spirl.Image<none, Dim2D, 0, 0, 0, 0, Unknown, ReadOnly>>",
        "!spirv.struct<(f32 [spirl.OffsetIdEXT=@at, UserSemantic=\"a\", UserSemantic=\"b\"])>",
    ] {
        assert_eq!(read(text).to_string(), text);
    }
}

#[test]
fn a_type_is_one_value_however_it_is_spelt() {
    for (own, usual) in [
        ("!spirl.Int<32, 1>", "si32"),
        ("!spirl.Float<16, BFloat16KHR>", "bf16"),
        ("!spirl.Float<8, Float8E5M2EXT>", "f8E5M2"),
        ("!spirl.Sampler", "!spirv.sampler"),
        ("!spirl.Vector<!spirl.Bool, 3>", "vector<3xi1>"),
        ("!spirl.Array<f32, 4 : ui64 [ArrayStride=16]>", "!spirv.array<4 x f32, stride=16>"),
        ("!spirl.Pointer<Private, f32>", "!spirv.ptr<f32, Private>"),
        ("!spirl.Struct<f32, i32 [Block]>", "!spirv.struct<(f32, i32), Block>"),
        ("!spirl.CooperativeMatrixKHR<f16, 3, 8, 16, MatrixAKHR>", "!spirv.coopmatrix<8x16xf16, Subgroup, MatrixA>"),
        ("!spirl.AccelerationStructureNV", "!spirl.AccelerationStructureKHR"),
    ] {
        assert_eq!(read(own), read(usual));
    }
}

#[test]
fn every_declaration_has_a_name() {
    for declaration in Declaration::all() {
        assert_eq!(
            Declaration::named(declaration.name()).unwrap().instruction().number,
            declaration.instruction().number
        );
    }
    assert!(Declaration::named("ForwardPointer").is_none());
}

#[test]
fn mistakes_say_what_the_grammar_takes() {
    let mistakes = [
        "!spirl.RayQuery",
        "!spirl.OpTypeEvent",
        "!spirl.Pipe",
        "!spirl.Pipe<ReadOnley>",
        "!spirl.Pipe<ReadOnly, 1>",
        "!spirl.Array<f32, 1.5>",
        "!spirl.Array<4, f32>",
        "!spirl.Pointer<Private, index>",
        "!spirl.Array<f32, 4 [ArrayStride]>",
        "!spirl.Array<f32, 4 [ArrayStrid=4]>",
    ];
    let messages: String = mistakes.map(|text| read_as(text, None).unwrap_err() + "\n").concat();
    expect![[r#"
        SPIR-V has no type `!spirl.RayQuery`; did you mean `!spirl.RayQueryKHR`?
        SPIR-V has no type `!spirl.OpTypeEvent`; did you mean `!spirl.Event`?
        `!spirl.Pipe` takes a case of `AccessQualifier`
        unknown AccessQualifier `ReadOnley`; did you mean `ReadOnly`?
        `!spirl.Pipe` takes a case of `AccessQualifier`
        `!spirl.Array` takes a type and a 32-bit integer or a `@symbol`
        expected a type, found `4`
        SPIR-V has no type `index`
        the decoration `ArrayStride` takes a 32-bit integer
        unknown decoration `ArrayStrid`; did you mean `ArrayStride`?
    "#]]
    .assert_eq(&messages);
}

#[test]
fn no_release_reads_it() {
    let pinned = read_as("!spirl.RayQueryKHR", Some(Release::DEFAULT));
    assert!(pinned.unwrap_err().contains("`!spirl.RayQueryKHR`"));
}
