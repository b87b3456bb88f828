//! Types, attributes and aliases: text in, and MLIR's text or an error out.

use std::fmt::Write;

use expect_test::{Expect, expect};
use spirl_syntax::{GreenNodeData, Tree};

use super::aliases::{Aliases, Meaning};
use super::cursor::Cursor;
use super::literals::{Literals, TypeCache};
use super::releases::Notes;

fn part(tree: &Tree) -> &GreenNodeData {
    tree.green().children().find_map(|part| part.into_node()).unwrap()
}

/// What the alias `#x` stands for, or the errors in `text`.
fn outcome(text: &str) -> String {
    let mut errors = Vec::new();
    let aliases = Aliases::read(part(&Tree::parse(text)), &mut errors, &mut Notes::new(Default::default()));
    match aliases.get("#x").map(|x| &x.meaning) {
        Some(Meaning::Attr(attr)) if errors.is_empty() => attr.to_string(),
        _ => errors
            .iter()
            .map(|error| format!("{:?} at `{}`: {}", error.code, &text[error.range], error.message))
            .collect(),
    }
}

/// Each line prints as it is written.
fn check_kept(lines: &str) {
    for line in lines.trim().lines().map(str::trim) {
        assert_eq!(outcome(&format!("#x = {line}")), line);
    }
}

fn check(lines: &str, expected: Expect) {
    let outcomes: String = lines.trim().lines().map(|line| outcome(&format!("#x = {}", line.trim())) + "\n").collect();
    expected.assert_eq(&outcomes);
}

#[test]
fn keeps_types() {
    check_kept(
        r#"
        (si8, ui64, i7, bf16, f8E5M2, index, none) -> (() -> ())
        tuple<vector<2x[4]xf16>, tensor<?x3xcomplex<f32>>, tensor<*xi1>, tensor<2xf32, "packed">>
        memref<2x2xf32, strided<[2, 1], offset: ?>, #spirv.storage_class<Uniform>>
        !spirv.ptr<!spirv.rtarray<!spirv.array<3 x vector<2xf32>, stride=8>, stride=24>, StorageBuffer>
        !spirv.struct<(!spirv.matrix<2 x vector<3xf32>> [0, ColMajor, MatrixStride=16], i32 [32]), Block>
        !spirv.struct<node, (f32, !spirv.ptr<!spirv.struct<node>, Generic>)>
        !spirv.coopmatrix<4x16xf16, Workgroup, MatrixB>
        !spirv.sampled_image<!spirv.image<f16, Cube, IsDepth, Arrayed, MultiSampled, NeedSampler, Rgba8>>
        !spirv.arm.tensor<?x?xi8>
        !other.thing<(a,  b) -> [c]>
        "#,
    );
}

#[test]
fn keeps_attributes() {
    check_kept(
        r#"
        [1, 2 : i32, true, 5.000000e-01, 0x7FF0000000000000 : f64, 18446744073709551615 : ui64, 5 : i128]
        [1.23456788 : f32, 1.23456784E-5 : f32, 0x4CEB79A3 : f32, 9.997550e-02 : f16, -0.000000e+00 : bf16]
        {a = {b = [{}]}, b = @f, "c d" = @"1"::@g, e = "\22\FF\\"}
        [dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>, dense<7> : tensor<2000000000xi32>, dense<> : tensor<0xf32>]
        [dense<["a", "b"]> : tensor<2x!other.string>, dense_resource<blob> : tensor<2xi8>, distinct[0]<1 : i8>]
        dense<0> : !spirv.coopmatrix<8x8xi8, Subgroup, MatrixAcc>
        [array<i32>, array<i1: true, false>, array<f32: 1.000000e+00>]
        affine_set<(d0)[s0] : (d0 - s0 >= 0, -d0 + 4 == 0)>
        #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_multiview]>, api=Vulkan, ARM:CPU:7, #spirv.resource_limits<>>
        #spirv.entry_point_abi<workgroup_size = [8, 4, 1], subgroup_size = 16>
        #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Export>>
        #spirv.cache_control_load_intel<cache_level = 1, load_cache_control = Streaming>
        #spirv.interface_var_abi<(2, 3), Uniform>
        loc(callsite("f"("a.py":1:2 to :9) at fused<"why">["b.py":3:4 to 5:6, "g"]))
        "#,
    );
}

#[test]
fn prints_mlirs_spelling() {
    check(
        r#"
        [255 : i8, 1 : i1, 0x10, 0.1 : f32, 1.5 : f8E5M2, "\n\41", @"f"]
        [dense<[3, 3]> : vector<2xi32>, dense<"0x01000200"> : vector<2xi16>, dense<"0x05"> : vector<3xi1>]
        !spirv<array<2xi32>>
        !spirv.struct<(f32 [NonReadable, NonWritable]), CPacked, Block>
        !spirv.struct<Named, (f32 [NonReadable, NonWritable]), CPacked, Block>
        memref<2xf32, affine_map<(i)->(i)>, 0>
        affine_map<(i,j)[floordiv]->(j+floordiv,i floordiv 2)>
        !llvm.struct<( i32,f32 )>
        #spirv.memory_access<"Aligned|Volatile">
        #spirv.resource_limits<min_subgroup_size=4, subgroup_size=32>
        loc(fused["a", unknown, fused["a", "b"]])
        "#,
        expect![[r#"
            [-1 : i8, true, 16, 1.000000e-01 : f32, 1.500000e+00 : f8E5M2, "\0AA", @f]
            [dense<3> : vector<2xi32>, dense<[1, 2]> : vector<2xi16>, dense<[true, false, true]> : vector<3xi1>]
            !spirv.array<2 x i32>
            !spirv.struct<(f32 [NonWritable, NonReadable]), Block, CPacked>
            !spirv.struct<Named, (f32 [NonReadable, NonWritable]), CPacked, Block>
            memref<2xf32>
            affine_map<(d0, d1)[s0] -> (d1 + s0, d0 floordiv 2)>
            !llvm.struct<(i32, f32)>
            #spirv.memory_access<Volatile|Aligned>
            #spirv.resource_limits<min_subgroup_size = 4>
            loc(fused["a", "b"])
        "#]],
    );
}

#[test]
fn keeps_the_literals_of_kernels() {
    check_kept(
        r"
        [-6.000000e+00 : f4E2M1FN, 0x80 : f8E4M3FNUZ, 2.500000e-01 : f8E8M0FNU, 0x3FC00 : tf32, 1.000000e+00 : f128]
        [dense<[(1,2), (3,-4)]> : tensor<2xcomplex<i8>>, dense<1.000000e+00> : vector<2xf80>]
        affine_map<(d0, d1)[s0] -> (-(d0 + 1), (d0 * 3) floordiv s0, d1 - (d0 + s0), d1 - d0 * 2 - 1)>
        [#gpu<dim y>, #gpu.address_space<private>, #arith.fastmath<nnan,afn>, #arith.overflow<none>]
        ",
    );
}

#[test]
fn simplifies_the_literals_of_kernels() {
    check(
        r#"
        [0.3 : f6E2M3FN, 1000.0 : f8E4M3, dense<"0x003C00BC"> : tensor<3xcomplex<f16>>]
        affine_map<(i, j)[n] -> (2 + n + 3 * i, i + i, i - (i floordiv 4) * 4, (i * 8 + j) floordiv 4, (i * 8 + j) mod 4)>
        affine_set<(i)[n] : (i<=n, 3 == i)>
        memref<4xf32, strided<[0x10], offset: 0>, #gpu<address_space<global>>>
        #arith.fastmath<ninf, none, nnan>
        "#,
        expect![[r#"
            [2.500000e-01 : f6E2M3FN, 0x78 : f8E4M3, dense<(1.000000e+00,-1.000000e+00)> : tensor<3xcomplex<f16>>]
            affine_map<(d0, d1)[s0] -> (d0 * 3 + s0 + 2, d0 * 2, d0 mod 4, d0 * 2 + d1 floordiv 4, d1 mod 4)>
            affine_set<(d0)[s0] : (-d0 + s0 >= 0, -d0 + 3 == 0)>
            memref<4xf32, strided<[16]>, #gpu.address_space<global>>
            #arith.fastmath<nnan,ninf>
        "#]],
    );
}

#[test]
fn explains_wrong_literals_of_kernels() {
    check(
        r"
        0x10 : f4E2M1FN
        dense<1.0> : tensor<2xcomplex<f32>>
        affine_map<(i, i) -> (i)>
        affine_map<(i) -> (j)>
        affine_map<(i, j) -> (i * j)>
        affine_set<(i) : (i > 0)>
        strided<[1], 2>
        memref<2x2xf32, strided<[1]>>
        #gpu.address_space<workgrop>
        #arith.fastmath<nan>
        ",
        expect![[r#"
            invalid-attribute at `0x10`: `f4E2M1FN` has only 4 bits
            syntax at `1.0`: expected a complex number, as in `(1.0, 0.0)`, found `1.0`
            duplicate-name at `i`: `i` is already defined
            undefined-name at `j`: no dimension or symbol is named `j`
            invalid-attribute at `*`: this is not affine: one side of `*` must hold no dimension
            syntax at `>`: expected '>=', '<=' or '==', found `>`
            syntax at `2`: expected 'offset', found `2`
            invalid-type at `strided<[1]>`: this layout is for rank 1, but the memref has rank 2
            syntax at `workgrop`: expected one of global, workgroup, private, constant, found `workgrop`; did you mean `workgroup`?
            syntax at `nan`: expected one of reassoc, nnan, ninf, nsz, arcp, contract, afn, found `nan`; did you mean `nnan`?
        "#]],
    );
}

#[test]
fn limits_the_depth_of_an_affine_expression() {
    for expr in ["i + j + ".repeat(5000) + "i", "-".repeat(5000) + "i"] {
        let thread = std::thread::Builder::new().stack_size(spirl_syntax::STACK_SIZE);
        let outcome = thread.spawn(move || outcome(&format!("#x = affine_map<(i, j) -> ({expr})>")));
        assert!(outcome.unwrap().join().unwrap().starts_with("limit"));
    }
}

#[test]
fn explains_wrong_types() {
    check(
        r#"
        vector<4xf23>
        vector<0xf32>
        memref<2x!spirv.rtarray<f32>>
        !spirv.pointer<f32, Input>
        !spirv.arary<2 x f32>
        !spirv.ptr<f32, Fucntion>
        !spirv.ptr<index, Function>
        !spirv.array<0 x f32>
        !spirv.array<2x2xf32>
        !spirv.array<2 x vector<8xf32>>
        !spirv.rtarray<f32, stride=0>
        !spirv.matrix<2 x vector<2xi32>>
        !spirv.struct<(f32 [0], f32)>
        !spirv.struct<lost>
        !spirv.sampled_image<f32>
        !spirv.arm.tensor<2x?xf32>
        !other.thing<(a>
        "#,
        expect![[r#"
            invalid-type at `f23`: `f23` is not a type; did you mean `f32`?
            invalid-type at `0x`: the dimensions of a vector are positive numbers
            invalid-type at `!spirv.rtarray<f32>`: `!spirv.rtarray<f32>` cannot be the element of `memref`
            invalid-type at `!spirv.pointer`: the SPIR-V dialect has no type `!spirv.pointer`
            invalid-type at `!spirv.arary`: the SPIR-V dialect has no type `!spirv.arary`; did you mean `!spirv.array`?
            invalid-attribute at `Fucntion`: unknown storage class `Fucntion`; did you mean `Function`?
            invalid-type at `index`: a SPIR-V type holds only integers, floats, vectors and other SPIR-V types, so `index` cannot stand here
            invalid-type at `0`: an array has at least one element
            invalid-type at `2x2x`: expected an array's length, as in `4 x f32`
            invalid-type at `vector<8xf32>`: a vector in a SPIR-V type has at most 4 elements, so `vector<8xf32>` cannot stand here
            invalid-type at `0`: a stride is greater than zero
            invalid-type at `vector<2xi32>`: a column is a vector of 2, 3 or 4 floats, not `vector<2xi32>`
            invalid-type at `f32`: either every member of a struct has an offset, or none has
            invalid-type at `lost`: no struct around this is named `lost`; members go in parentheses
            invalid-type at `f32`: a sampled image holds a `!spirv.image`, not `f32`
            invalid-type at `2x?x`: this tensor's dimensions must be all positive numbers or all `?`
            syntax at `(`: this '(' is not closed
        "#]],
    );
}

#[test]
fn explains_wrong_attributes() {
    check(
        r#"
        256 : i8
        128 : si8
        -1 : ui8
        1 : f32
        1.0 : i32
        0x10000 : f16
        "a\q"
        {a = 1, a = 2}
        dense<[1, 2, 3]> : vector<2xi32>
        dense<"0x010203"> : vector<2xi16>
        dense<1> : i32
        dense<true> : vector<2xi8>
        #spirv.scop<Device>
        #spirv.vce<v1.0, [Shadr], []>
        #spirv.linkage_attributes<linkage_name = "f">
        #spirv.entry_point_abi<workgroup_sise = [1]>
        #nowhere
        "#,
        expect![[r#"
            invalid-attribute at `256`: this number does not fit in `i8`
            invalid-attribute at `128`: this number does not fit in `si8`
            invalid-attribute at `-1`: `ui8` is unsigned, but this is negative
            invalid-attribute at `1`: `f32` takes a float, but this is an integer; add `.0`
            invalid-attribute at `1.0`: `i32` takes an integer, but this is a float
            invalid-attribute at `0x10000`: `f16` has only 16 bits
            syntax at `\`: unknown escape; a string has \", \\, \n, \t, and two hex digits as in \0A
            invalid-attribute at `a = 2`: `a` is given twice
            invalid-attribute at `[1, 2, 3]`: the type's dimension is 2, but this list has 3
            invalid-attribute at `"0x010203"`: the type takes 4 bytes, but this string has 3
            invalid-attribute at `i32`: `dense` takes a vector or tensor type of known shape, not `i32`
            invalid-attribute at `true`: `true` is an `i1`, but the elements are `i8`
            invalid-attribute at `#spirv.scop`: the SPIR-V dialect has no attribute `#spirv.scop`; did you mean `#spirv.scope`?
            invalid-attribute at `Shadr`: unknown capability `Shadr`; did you mean `Shader`?
            invalid-attribute at `#spirv.linkage_attributes`: `#spirv.linkage_attributes` needs the field `linkage_type`
            invalid-attribute at `workgroup_sise`: `#spirv.entry_point_abi` has no field `workgroup_sise`; did you mean `workgroup_size`?
            undefined-name at `#nowhere`: no alias `#nowhere` is defined above
        "#]],
    );
}

#[test]
fn prints_many_elements_in_hex() {
    let listed: Vec<String> = (0..101).map(|n| n.to_string()).collect();
    let hex: String = (0..101).map(|n| format!("{n:02X}00")).collect();
    let printed = outcome(&format!("#x = dense<[{}]> : tensor<101xi16>", listed.join(", ")));
    assert_eq!(printed, format!("dense<\"0x{hex}\"> : tensor<101xi16>"));
}

#[test]
fn expands_aliases() {
    assert_eq!(outcome("!t = f32\n#n = 2\n#x = [#n, !other.box<!t, #n>]"), "[2, !other.box<f32, 2 : i64>]");
    assert_eq!(outcome("#x = !t\n!t = f32"), "undefined-name at `!t`: no alias `!t` is defined above");
    assert_eq!(outcome("#x = 1\n#x = 2"), "duplicate-name at `#x`: `#x` is already defined");
}

#[test]
fn a_wrong_alias_is_reported_once() {
    let text = "!t = i32x\n#a = dense<1> : vector<2x!t>\n#x = #spirv.target_env<#a, #a>";
    assert_eq!(outcome(text), "invalid-type at `i32x`: `i32x` is not a type; did you mean `i32`?");
}

#[test]
fn limits_what_aliases_expand_to() {
    let chain = |link: &'static str, length: usize| {
        let mut text = String::from("!t0 = f32\n");
        (0..length).for_each(|n| writeln!(text, "!t{} = {}", n + 1, link.replace('_', &format!("!t{n}"))).unwrap());
        let thread = std::thread::Builder::new().stack_size(spirl_syntax::STACK_SIZE);
        thread.spawn(move || outcome(&format!("{text}#x = !t{length}"))).unwrap().join().unwrap()
    };
    assert_eq!(chain("_", 5000), "f32");
    expect!["limit at `!t15`: `!t15` expands to more than 1 MiB beyond the size of its file"]
        .assert_eq(&chain("!spirv.struct<(_, _)>", 60));
    expect!["limit at `!t1024`: this is nested more than 1024 levels deep"]
        .assert_eq(&chain("!spirv.rtarray<_>", 5000));
}

#[test]
fn knows_whether_aliases_changed() {
    let aliases_of =
        |text: &str| Aliases::read(part(&Tree::parse(text)), &mut Vec::new(), &mut Notes::new(Default::default()));
    let (before, mut cache, tree) = (aliases_of("!t = f32"), TypeCache::default(), Tree::parse("!spirv.rtarray<!t>"));
    let mut literals = Literals::new(&before, 50.into(), &mut cache, Notes::new(Default::default()));
    literals.ty(&mut Cursor::new(part(&tree), 0.into())).map_err(drop).unwrap();
    let used = literals.used_aliases;
    assert!(aliases_of("!u = i8\n!t = f32").still_give(&used, 50.into()));
    assert!(!aliases_of("!t = f16").still_give(&used, 50.into()));
    assert!(!before.still_give(&used, 0.into()));
}
