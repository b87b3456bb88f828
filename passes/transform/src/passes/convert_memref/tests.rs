use expect_test::{Expect, expect};

use super::PASS;
use crate::{Goal, Invocation, Settings};

const SHADER: &str = "v1.3, [Shader], []";

/// `ops` may use `%m` of the type `!m`, which is `memref<{memref}>`, a `%value` of type `value`, and `%i`.
fn text(vce: &str, memref: &str, value: &str, ops: &str) -> String {
    let (shape, class) = memref.rsplit_once(", ").unwrap();
    format!(
        "!m = memref<{shape}, #spirv.storage_class<{class}>> func.func @f(%m: !m, %value: {value}, %i: index) \
         attributes {{spirv.target_env = #spirv.target_env<#spirv.vce<{vce}>, #spirv.resource_limits<>>}} {{\n\
         {ops}\nreturn\n}}"
    )
}

#[track_caller]
fn check(goal: Goal, text: String, expected: Expect) {
    crate::tests::check(&Invocation::of(&PASS), Settings::new(goal), &text, expected);
}

fn update(vce: &str, kind: &str, element: &str, class: &str) -> String {
    let op = format!("%old = memref.atomic_rmw {kind} %value, %m[%i] : ({element}, !m) -> {element}");
    text(vce, &format!("8x{element}, {class}"), element, &op)
}

#[test]
fn indices_follow_strides_and_offset() {
    let ops = "%x = memref.load %m[%i, %i] {nontemporal = true} : !m\nmemref.store %x, %m[%i, %i] {alignment = 8} : !m";
    check(
        Goal::Complete,
        text(SHADER, "2x3xf32, strided<[8, 1], offset: 2>, StorageBuffer", "f32", ops),
        expect![[r#"
        module {
          func.func @f(%arg0: memref<2x3xf32, strided<[8, 1], offset: 2>, #spirv.storage_class<StorageBuffer>>, %arg1: f32, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
            %0 = builtin.unrealized_conversion_cast %arg2 : index to i32
            %1 = builtin.unrealized_conversion_cast %arg0 : memref<2x3xf32, strided<[8, 1], offset: 2>, #spirv.storage_class<StorageBuffer>> to !spirv.ptr<!spirv.struct<(!spirv.array<18 x f32, stride=4> [0])>, StorageBuffer>
            %cst0_i32 = spirv.Constant 0 : i32
            %cst2_i32 = spirv.Constant 2 : i32
            %cst8_i32 = spirv.Constant 8 : i32
            %2 = spirv.IMul %0, %cst8_i32 : i32
            %3 = spirv.IAdd %2, %cst2_i32 : i32
            %4 = spirv.IAdd %0, %3 : i32
            %5 = spirv.AccessChain %1[%cst0_i32, %4] : !spirv.ptr<!spirv.struct<(!spirv.array<18 x f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
            %6 = spirv.Load "StorageBuffer" %5 ["Nontemporal"] : f32
            %cst0_i32_0 = spirv.Constant 0 : i32
            %cst2_i32_1 = spirv.Constant 2 : i32
            %cst8_i32_2 = spirv.Constant 8 : i32
            %7 = spirv.IMul %0, %cst8_i32_2 : i32
            %8 = spirv.IAdd %7, %cst2_i32_1 : i32
            %9 = spirv.IAdd %0, %8 : i32
            %10 = spirv.AccessChain %1[%cst0_i32_0, %9] : !spirv.ptr<!spirv.struct<(!spirv.array<18 x f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
            spirv.Store "StorageBuffer" %10, %6 ["Aligned", 8] : f32
            return
          }
        }
    "#]],
    );
}

#[test]
fn a_kernel_indexes_its_pointer() {
    let pass = Invocation::of(&PASS).with("use-64bit-index", "true").unwrap();
    let ops =
        "%next = memref.load %m[%i] : !m\n%last = memref.load %m[%next] : !m\n\"some.use\"(%last) : (index) -> ()";
    let text = text("v1.0, [Kernel, Addresses, Int64], []", "?xindex, CrossWorkgroup", "index", ops);
    crate::tests::check(
        &pass,
        Settings::new(Goal::LikeMlir),
        &text,
        expect![[r#"
        module {
          func.func @f(%arg0: memref<?xindex, #spirv.storage_class<CrossWorkgroup>>, %arg1: index, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Int64], []>, #spirv.resource_limits<>>} {
            %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
            %1 = builtin.unrealized_conversion_cast %arg0 : memref<?xindex, #spirv.storage_class<CrossWorkgroup>> to !spirv.ptr<i64, CrossWorkgroup>
            %cst0_i64 = spirv.Constant 0 : i64
            %cst1_i64 = spirv.Constant 1 : i64
            %2 = spirv.PtrAccessChain %1[%0] : !spirv.ptr<i64, CrossWorkgroup>, i64 -> !spirv.ptr<i64, CrossWorkgroup>
            %3 = spirv.Load "CrossWorkgroup" %2 : i64
            %cst0_i64_0 = spirv.Constant 0 : i64
            %cst1_i64_1 = spirv.Constant 1 : i64
            %4 = spirv.PtrAccessChain %1[%3] : !spirv.ptr<i64, CrossWorkgroup>, i64 -> !spirv.ptr<i64, CrossWorkgroup>
            %5 = spirv.Load "CrossWorkgroup" %4 : i64
            %6 = builtin.unrealized_conversion_cast %5 : i64 to index
            "some.use"(%6) : (index) -> ()
            return
          }
        }
    "#]],
    );
}

#[test]
fn narrow_integers_share_words() {
    let ops = "%x = memref.load %m[%i] : !m\nmemref.store %x, %m[%i] : !m";
    check(
        Goal::Complete,
        text(SHADER, "5xi8, StorageBuffer", "i8", ops),
        expect![[r#"
            module {
              func.func @f(%arg0: memref<5xi8, #spirv.storage_class<StorageBuffer>>, %arg1: i8, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
                %0 = builtin.unrealized_conversion_cast %arg2 : index to i32
                %1 = builtin.unrealized_conversion_cast %arg0 : memref<5xi8, #spirv.storage_class<StorageBuffer>> to !spirv.ptr<!spirv.struct<(!spirv.array<2 x i32, stride=4> [0])>, StorageBuffer>
                %cst0_i32 = spirv.Constant 0 : i32
                %cst4_i32 = spirv.Constant 4 : i32
                %2 = spirv.UDiv %0, %cst4_i32 : i32
                %3 = spirv.AccessChain %1[%cst0_i32, %2] : !spirv.ptr<!spirv.struct<(!spirv.array<2 x i32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
                %4 = spirv.Load "StorageBuffer" %3 : i32
                %cst4_i32_0 = spirv.Constant 4 : i32
                %cst8_i32 = spirv.Constant 8 : i32
                %5 = spirv.UMod %0, %cst4_i32_0 : i32
                %6 = spirv.IMul %5, %cst8_i32 : i32
                %7 = spirv.ShiftRightArithmetic %4, %6 : i32, i32
                %cst255_i32 = spirv.Constant 255 : i32
                %8 = spirv.BitwiseAnd %7, %cst255_i32 : i32
                %cst24_i32 = spirv.Constant 24 : i32
                %9 = spirv.ShiftLeftLogical %8, %cst24_i32 : i32, i32
                %10 = spirv.ShiftRightArithmetic %9, %cst24_i32 : i32, i32
                %cst0_i32_1 = spirv.Constant 0 : i32
                %cst4_i32_2 = spirv.Constant 4 : i32
                %cst8_i32_3 = spirv.Constant 8 : i32
                %11 = spirv.UMod %0, %cst4_i32_2 : i32
                %12 = spirv.IMul %11, %cst8_i32_3 : i32
                %cst255_i32_4 = spirv.Constant 255 : i32
                %13 = spirv.ShiftLeftLogical %cst255_i32_4, %12 : i32, i32
                %14 = spirv.Not %13 : i32
                %15 = spirv.BitwiseAnd %10, %cst255_i32_4 : i32
                %16 = spirv.ShiftLeftLogical %15, %12 : i32, i32
                %cst4_i32_5 = spirv.Constant 4 : i32
                %17 = spirv.UDiv %0, %cst4_i32_5 : i32
                %18 = spirv.AccessChain %1[%cst0_i32_1, %17] : !spirv.ptr<!spirv.struct<(!spirv.array<2 x i32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
                %19 = spirv.AtomicAnd <Device> <AcquireRelease|UniformMemory> %18, %14 : !spirv.ptr<i32, StorageBuffer>
                %20 = spirv.AtomicOr <Device> <AcquireRelease|UniformMemory> %18, %16 : !spirv.ptr<i32, StorageBuffer>
                return
              }
            }
        "#]],
    );
}

#[test]
fn booleans_take_a_byte() {
    let ops = "%x = memref.load %m[] : !m\nmemref.store %x, %m[] : !m";
    check(
        Goal::LikeMlir,
        text("v1.0, [Shader, Int8], []", "i1, Workgroup", "i1", ops),
        expect![[r#"
        module {
          func.func @f(%arg0: memref<i1, #spirv.storage_class<Workgroup>>, %arg1: i1, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Int8], []>, #spirv.resource_limits<>>} {
            %0 = builtin.unrealized_conversion_cast %arg0 : memref<i1, #spirv.storage_class<Workgroup>> to !spirv.ptr<!spirv.struct<(!spirv.array<1 x i8>)>, Workgroup>
            %cst0_i32 = spirv.Constant 0 : i32
            %1 = spirv.AccessChain %0[%cst0_i32, %cst0_i32] : !spirv.ptr<!spirv.struct<(!spirv.array<1 x i8>)>, Workgroup>, i32, i32 -> !spirv.ptr<i8, Workgroup>
            %2 = spirv.Load "Workgroup" %1 : i8
            %cst0_i8 = spirv.Constant 0 : i8
            %3 = spirv.INotEqual %2, %cst0_i8 : i8
            %cst0_i32_0 = spirv.Constant 0 : i32
            %4 = spirv.AccessChain %0[%cst0_i32_0, %cst0_i32_0] : !spirv.ptr<!spirv.struct<(!spirv.array<1 x i8>)>, Workgroup>, i32, i32 -> !spirv.ptr<i8, Workgroup>
            %cst0_i8_1 = spirv.Constant 0 : i8
            %cst1_i8 = spirv.Constant 1 : i8
            %5 = spirv.Select %3, %cst1_i8, %cst0_i8_1 : i1, i8
            spirv.Store "Workgroup" %4, %5 : i8
            return
          }
        }
    "#]],
    );
}

#[test]
fn what_the_target_can_only_store_is_widened() {
    let ops = "%x = memref.load %m[] : !m\nmemref.store %x, %m[] : !m";
    check(
        Goal::Complete,
        text("v1.5, [Shader, StorageBuffer8BitAccess], []", "i1, StorageBuffer", "i1", ops),
        expect![[r#"
        module {
          func.func @f(%arg0: memref<i1, #spirv.storage_class<StorageBuffer>>, %arg1: i1, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, StorageBuffer8BitAccess], []>, #spirv.resource_limits<>>} {
            %0 = builtin.unrealized_conversion_cast %arg0 : memref<i1, #spirv.storage_class<StorageBuffer>> to !spirv.ptr<!spirv.struct<(!spirv.array<1 x i8, stride=1> [0])>, StorageBuffer>
            %cst0_i32 = spirv.Constant 0 : i32
            %1 = spirv.AccessChain %0[%cst0_i32, %cst0_i32] : !spirv.ptr<!spirv.struct<(!spirv.array<1 x i8, stride=1> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i8, StorageBuffer>
            %2 = spirv.Load "StorageBuffer" %1 : i8
            %3 = spirv.SConvert %2 : i8 to i32
            %cst0_i32_0 = spirv.Constant 0 : i32
            %4 = spirv.INotEqual %3, %cst0_i32_0 : i32
            %cst0_i32_1 = spirv.Constant 0 : i32
            %5 = spirv.AccessChain %0[%cst0_i32_1, %cst0_i32_1] : !spirv.ptr<!spirv.struct<(!spirv.array<1 x i8, stride=1> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i8, StorageBuffer>
            %cst0_i32_2 = spirv.Constant 0 : i32
            %cst1_i32 = spirv.Constant 1 : i32
            %6 = spirv.Select %4, %cst1_i32, %cst0_i32_2 : i1, i32
            %7 = spirv.UConvert %6 : i32 to i8
            spirv.Store "StorageBuffer" %5, %7 : i8
            return
          }
        }
    "#]],
    );
}

#[test]
fn a_cast_stays_inside_the_op_that_defines_its_value() {
    let ops = "scf.for %k = %i to %i step %i {\nmemref.store %value, %m[%k] : !m\n}";
    check(
        Goal::Complete,
        text(SHADER, "4xi32, Workgroup", "i32", ops),
        expect![[r#"
        module {
          func.func @f(%arg0: memref<4xi32, #spirv.storage_class<Workgroup>>, %arg1: i32, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
            %0 = builtin.unrealized_conversion_cast %arg0 : memref<4xi32, #spirv.storage_class<Workgroup>> to !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32>)>, Workgroup>
            scf.for %arg3 = %arg2 to %arg2 step %arg2 {
              %1 = builtin.unrealized_conversion_cast %arg3 : index to i32
              %cst0_i32 = spirv.Constant 0 : i32
              %2 = spirv.AccessChain %0[%cst0_i32, %1] : !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32>)>, Workgroup>, i32, i32 -> !spirv.ptr<i32, Workgroup>
              spirv.Store "Workgroup" %2, %arg1 : i32
            }
            return
          }
        }
    "#]],
    );
}

#[test]
fn the_scope_follows_the_storage_class() {
    check(
        Goal::LikeMlir,
        update(SHADER, "maxu", "i32", "Workgroup"),
        expect![[r#"
        module {
          func.func @f(%arg0: memref<8xi32, #spirv.storage_class<Workgroup>>, %arg1: i32, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
            %0 = builtin.unrealized_conversion_cast %arg2 : index to i32
            %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xi32, #spirv.storage_class<Workgroup>> to !spirv.ptr<!spirv.struct<(!spirv.array<8 x i32>)>, Workgroup>
            %cst0_i32 = spirv.Constant 0 : i32
            %cst0_i32_0 = spirv.Constant 0 : i32
            %cst1_i32 = spirv.Constant 1 : i32
            %2 = spirv.AccessChain %1[%cst0_i32, %0] : !spirv.ptr<!spirv.struct<(!spirv.array<8 x i32>)>, Workgroup>, i32, i32 -> !spirv.ptr<i32, Workgroup>
            %3 = spirv.AtomicUMax <Workgroup> <AcquireRelease> %2, %arg1 : !spirv.ptr<i32, Workgroup>
            return
          }
        }
    "#]],
    );
    check(
        Goal::Complete,
        update(SHADER, "xori", "i32", "StorageBuffer"),
        expect![[r#"
            module {
              func.func @f(%arg0: memref<8xi32, #spirv.storage_class<StorageBuffer>>, %arg1: i32, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
                %0 = builtin.unrealized_conversion_cast %arg2 : index to i32
                %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xi32, #spirv.storage_class<StorageBuffer>> to !spirv.ptr<!spirv.struct<(!spirv.array<8 x i32, stride=4> [0])>, StorageBuffer>
                %cst0_i32 = spirv.Constant 0 : i32
                %2 = spirv.AccessChain %1[%cst0_i32, %0] : !spirv.ptr<!spirv.struct<(!spirv.array<8 x i32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
                %3 = spirv.AtomicXor <Device> <AcquireRelease|UniformMemory> %2, %arg1 : !spirv.ptr<i32, StorageBuffer>
                return
              }
            }
        "#]],
    );
}

#[test]
fn a_narrow_atomic_leaves_its_neighbours() {
    check(
        Goal::Complete,
        update(SHADER, "andi", "i16", "StorageBuffer"),
        expect![[r#"
            module {
              func.func @f(%arg0: memref<8xi16, #spirv.storage_class<StorageBuffer>>, %arg1: i16, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
                %0 = builtin.unrealized_conversion_cast %arg2 : index to i32
                %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xi16, #spirv.storage_class<StorageBuffer>> to !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>
                %2 = builtin.unrealized_conversion_cast %arg1 : i16 to i32
                %cst0_i32 = spirv.Constant 0 : i32
                %cst2_i32 = spirv.Constant 2 : i32
                %3 = spirv.UDiv %0, %cst2_i32 : i32
                %4 = spirv.AccessChain %1[%cst0_i32, %3] : !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
                %cst2_i32_0 = spirv.Constant 2 : i32
                %cst16_i32 = spirv.Constant 16 : i32
                %5 = spirv.UMod %0, %cst2_i32_0 : i32
                %6 = spirv.IMul %5, %cst16_i32 : i32
                %cst65535_i32 = spirv.Constant 65535 : i32
                %7 = spirv.BitwiseAnd %2, %cst65535_i32 : i32
                %8 = spirv.ShiftLeftLogical %7, %6 : i32, i32
                %9 = spirv.ShiftLeftLogical %cst65535_i32, %6 : i32, i32
                %10 = spirv.Not %9 : i32
                %11 = spirv.BitwiseOr %8, %10 : i32
                %12 = spirv.AtomicAnd <Device> <AcquireRelease|UniformMemory> %4, %11 : !spirv.ptr<i32, StorageBuffer>
                %13 = spirv.ShiftRightArithmetic %12, %6 : i32, i32
                %cst65535_i32_1 = spirv.Constant 65535 : i32
                %14 = spirv.BitwiseAnd %13, %cst65535_i32_1 : i32
                %cst16_i32_2 = spirv.Constant 16 : i32
                %15 = spirv.ShiftLeftLogical %14, %cst16_i32_2 : i32, i32
                %16 = spirv.ShiftRightArithmetic %15, %cst16_i32_2 : i32, i32
                return
              }
            }
        "#]],
    );
}

#[test]
fn other_updates_retry_an_exchange() {
    check(
        Goal::Complete,
        update(SHADER, "muli", "i32", "Workgroup"),
        expect![[r#"
            module {
              func.func @f(%arg0: memref<8xi32, #spirv.storage_class<Workgroup>>, %arg1: i32, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
                %0 = builtin.unrealized_conversion_cast %arg2 : index to i32
                %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xi32, #spirv.storage_class<Workgroup>> to !spirv.ptr<!spirv.struct<(!spirv.array<8 x i32>)>, Workgroup>
                %cst0_i32 = spirv.Constant 0 : i32
                %2 = spirv.AccessChain %1[%cst0_i32, %0] : !spirv.ptr<!spirv.struct<(!spirv.array<8 x i32>)>, Workgroup>, i32, i32 -> !spirv.ptr<i32, Workgroup>
                spirv.MemoryBarrier <Workgroup>, <Release|WorkgroupMemory>
                %cst0_i32_0 = spirv.Constant 0 : i32
                %3 = spirv.AtomicOr <Workgroup> <None> %2, %cst0_i32_0 : !spirv.ptr<i32, Workgroup>
                %4 = spirv.mlir.loop -> i32 {
                  spirv.Branch ^bb1(%3 : i32)
                ^bb1(%5: i32):  // 2 preds: ^bb0, ^bb3
                  spirv.Branch ^bb2
                ^bb2:  // pred: ^bb1
                  %6 = spirv.IMul %5, %arg1 : i32
                  %7 = spirv.AtomicCompareExchange <Workgroup> <None> <None> %2, %6, %5 : !spirv.ptr<i32, Workgroup>
                  %8 = spirv.IEqual %7, %5 : i32
                  spirv.BranchConditional %8, ^bb4, ^bb3
                ^bb3:  // pred: ^bb2
                  spirv.Branch ^bb1(%7 : i32)
                ^bb4:  // pred: ^bb2
                  spirv.mlir.merge %7 : i32
                }
                spirv.MemoryBarrier <Workgroup>, <Acquire|WorkgroupMemory>
                return
              }
            }
        "#]],
    );
    check(
        Goal::Complete,
        update(SHADER, "mins", "i8", "Workgroup"),
        expect![[r#"
            module {
              func.func @f(%arg0: memref<8xi8, #spirv.storage_class<Workgroup>>, %arg1: i8, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
                %0 = builtin.unrealized_conversion_cast %arg2 : index to i32
                %1 = builtin.unrealized_conversion_cast %arg0 : memref<8xi8, #spirv.storage_class<Workgroup>> to !spirv.ptr<!spirv.struct<(!spirv.array<2 x i32>)>, Workgroup>
                %2 = builtin.unrealized_conversion_cast %arg1 : i8 to i32
                %cst0_i32 = spirv.Constant 0 : i32
                %cst4_i32 = spirv.Constant 4 : i32
                %3 = spirv.UDiv %0, %cst4_i32 : i32
                %4 = spirv.AccessChain %1[%cst0_i32, %3] : !spirv.ptr<!spirv.struct<(!spirv.array<2 x i32>)>, Workgroup>, i32, i32 -> !spirv.ptr<i32, Workgroup>
                %cst4_i32_0 = spirv.Constant 4 : i32
                %cst8_i32 = spirv.Constant 8 : i32
                %5 = spirv.UMod %0, %cst4_i32_0 : i32
                %6 = spirv.IMul %5, %cst8_i32 : i32
                %cst24_i32 = spirv.Constant 24 : i32
                %7 = spirv.ShiftLeftLogical %2, %cst24_i32 : i32, i32
                %8 = spirv.ShiftRightArithmetic %7, %cst24_i32 : i32, i32
                spirv.MemoryBarrier <Workgroup>, <Release|WorkgroupMemory>
                %cst0_i32_1 = spirv.Constant 0 : i32
                %9 = spirv.AtomicOr <Workgroup> <None> %4, %cst0_i32_1 : !spirv.ptr<i32, Workgroup>
                %10 = spirv.mlir.loop -> i32 {
                  spirv.Branch ^bb1(%9 : i32)
                ^bb1(%15: i32):  // 2 preds: ^bb0, ^bb3
                  %16 = spirv.ShiftRightArithmetic %15, %6 : i32, i32
                  %cst255_i32_3 = spirv.Constant 255 : i32
                  %17 = spirv.BitwiseAnd %16, %cst255_i32_3 : i32
                  %cst24_i32_4 = spirv.Constant 24 : i32
                  %18 = spirv.ShiftLeftLogical %17, %cst24_i32_4 : i32, i32
                  %19 = spirv.ShiftRightArithmetic %18, %cst24_i32_4 : i32, i32
                  spirv.Branch ^bb2
                ^bb2:  // pred: ^bb1
                  %20 = spirv.SLessThan %19, %8 : i32
                  %21 = spirv.Select %20, %19, %8 : i1, i32
                  %cst255_i32_5 = spirv.Constant 255 : i32
                  %22 = spirv.ShiftLeftLogical %cst255_i32_5, %6 : i32, i32
                  %23 = spirv.Not %22 : i32
                  %24 = spirv.BitwiseAnd %21, %cst255_i32_5 : i32
                  %25 = spirv.ShiftLeftLogical %24, %6 : i32, i32
                  %26 = spirv.BitwiseAnd %15, %23 : i32
                  %27 = spirv.BitwiseOr %26, %25 : i32
                  %28 = spirv.AtomicCompareExchange <Workgroup> <None> <None> %4, %27, %15 : !spirv.ptr<i32, Workgroup>
                  %29 = spirv.IEqual %28, %15 : i32
                  spirv.BranchConditional %29, ^bb4, ^bb3
                ^bb3:  // pred: ^bb2
                  spirv.Branch ^bb1(%28 : i32)
                ^bb4:  // pred: ^bb2
                  spirv.mlir.merge %28 : i32
                }
                spirv.MemoryBarrier <Workgroup>, <Acquire|WorkgroupMemory>
                %11 = spirv.ShiftRightArithmetic %10, %6 : i32, i32
                %cst255_i32 = spirv.Constant 255 : i32
                %12 = spirv.BitwiseAnd %11, %cst255_i32 : i32
                %cst24_i32_2 = spirv.Constant 24 : i32
                %13 = spirv.ShiftLeftLogical %12, %cst24_i32_2 : i32, i32
                %14 = spirv.ShiftRightArithmetic %13, %cst24_i32_2 : i32, i32
                return
              }
            }
        "#]],
    );
}

#[test]
fn allocations_become_variables() {
    let text = "
!shared = memref<4xf32, #spirv.storage_class<Workgroup>>
!own = memref<2xi32, #spirv.storage_class<Function>>
func.func @f() {
  %shared = memref.alloc() : !shared
  %own = memref.alloca() : !own // scratch
  %first = arith.constant 0 : index
  %x = memref.load %own[%first] : !own
  memref.dealloc %shared : !shared
  return
}";
    crate::tests::check_edits(
        &Invocation::of(&PASS),
        Settings::new(Goal::Complete),
        text,
        expect![[r#"
        !shared = memref<4xf32, #spirv.storage_class<Workgroup>>
        !own = memref<2xi32, #spirv.storage_class<Function>>
        spirv.GlobalVariable @__workgroup_mem__0 : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, Workgroup>
        func.func @f() {
          %shared = spirv.mlir.addressof @__workgroup_mem__0 : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, Workgroup>
          %own = spirv.Variable : !spirv.ptr<!spirv.struct<(!spirv.array<2 x i32>)>, Function> // scratch
          %first = arith.constant 0 : index
          %first_cast = builtin.unrealized_conversion_cast %first : index to i32
          %c0 = spirv.Constant 0 : i32
          %element = spirv.AccessChain %own[%c0, %first_cast] : !spirv.ptr<!spirv.struct<(!spirv.array<2 x i32>)>, Function>, i32, i32 -> !spirv.ptr<i32, Function>
          %x = spirv.Load "Function" %element : i32
          return
        }
    "#]],
    );
}

#[test]
fn a_buffer_reaches_its_last_element() {
    for (memref, array) in
        [("4x4xf32, strided<[1, 1]>", "7 x f32"), ("2x4xf32, strided<[-4, 1], offset: 4>", "8 x f32")]
    {
        let text = text(SHADER, &format!("{memref}, Workgroup"), "f32", "%x = memref.load %m[%i, %i] : !m");
        let outcome =
            Invocation::of(&PASS).run(&crate::tests::verified(&text).file().parts[0], Settings::new(Goal::LikeMlir));
        let printed = spirl_ir::print::print(&outcome.result.unwrap(), &Default::default());
        assert!(printed.contains(array), "{printed}");
    }
}

#[test]
fn an_access_looks_through_any_number_of_casts() {
    let notes = |count: usize| {
        let casts: String = (0..count).map(|n| format!("%m{} = memref.cast %m{n} : !m to !m\n", n + 1)).collect();
        let ops = format!("%m0 = memref.alloc() : !m\n{casts}%x = memref.load %m{count}[%i] : !m");
        let analysis = crate::tests::verified(&text(SHADER, "4xf32, Workgroup", "f32", &ops));
        let outcome = Invocation::of(&PASS).run(&analysis.file().parts[0], Settings::new(Goal::Complete));
        outcome.notes.into_iter().map(|note| note.message).collect::<String>()
    };
    assert_eq!(notes(1000), "");
}

#[test]
fn an_offset_counts_once() {
    let ops = "%rest = memref.reinterpret_cast %m to offset: [5], sizes: [2], strides: [1] : !m to !rest
               %x = memref.load %rest[%i] : !rest";
    let rest = "!rest = memref<?xf32, strided<[1], offset: 5>, #spirv.storage_class<CrossWorkgroup>>\n".to_owned();
    check(
        Goal::LikeMlir,
        rest + &text("v1.0, [Kernel, Addresses], []", "?xf32, CrossWorkgroup", "f32", ops),
        expect![[r#"
            module {
              func.func @f(%arg0: memref<?xf32, #spirv.storage_class<CrossWorkgroup>>, %arg1: f32, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses], []>, #spirv.resource_limits<>>} {
                %0 = builtin.unrealized_conversion_cast %arg2 : index to i32
                %1 = builtin.unrealized_conversion_cast %arg0 : memref<?xf32, #spirv.storage_class<CrossWorkgroup>> to !spirv.ptr<f32, CrossWorkgroup>
                %cst5_i32 = spirv.Constant 5 : i32
                %cst1_i32 = spirv.Constant 1 : i32
                %2 = spirv.IAdd %0, %cst5_i32 : i32
                %3 = spirv.PtrAccessChain %1[%2] : !spirv.ptr<f32, CrossWorkgroup>, i32 -> !spirv.ptr<f32, CrossWorkgroup>
                %4 = spirv.Load "CrossWorkgroup" %3 : f32
                return
              }
            }
        "#]],
    );
}

#[test]
fn an_image_has_its_innermost_dimension_first() {
    let ops = "%x = memref.load %m[%i, %value] : !m";
    check(
        Goal::LikeMlir,
        text(SHADER, "2x4xf32, Image", "index", ops),
        expect![[r#"
        module {
          func.func @f(%arg0: memref<2x4xf32, #spirv.storage_class<Image>>, %arg1: index, %arg2: index) attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
            %0 = builtin.unrealized_conversion_cast %arg1 : index to i32
            %1 = builtin.unrealized_conversion_cast %arg2 : index to i32
            %2 = builtin.unrealized_conversion_cast %arg0 : memref<2x4xf32, #spirv.storage_class<Image>> to !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Dim2D, DepthUnknown, NonArrayed, SingleSampled, NeedSampler, R32f>>, UniformConstant>
            %3 = spirv.Load "UniformConstant" %2 : !spirv.sampled_image<!spirv.image<f32, Dim2D, DepthUnknown, NonArrayed, SingleSampled, NeedSampler, R32f>>
            %4 = spirv.Image %3 : !spirv.sampled_image<!spirv.image<f32, Dim2D, DepthUnknown, NonArrayed, SingleSampled, NeedSampler, R32f>>
            %5 = spirv.CompositeConstruct %0, %1 : (i32, i32) -> vector<2xi32>
            %6 = spirv.ImageFetch %4, %5  : !spirv.image<f32, Dim2D, DepthUnknown, NonArrayed, SingleSampled, NeedSampler, R32f>, vector<2xi32> -> vector<4xf32>
            %7 = spirv.CompositeExtract %6[0 : i32] : vector<4xf32>
            return
          }
        }
    "#]],
    );
}

#[test]
fn what_is_left_has_a_reason() {
    let load = |vce, memref| text(vce, memref, "i32", "%x = memref.load %m[%i] : !m");
    let cases = [
        (Goal::LikeMlir, load("v1.0, [Shader], []", "4xf32, StorageBuffer")),
        (Goal::LikeMlir, load(SHADER, "4xf64, StorageBuffer")),
        (Goal::LikeMlir, load(SHADER, "4xf32, strided<[?]>, StorageBuffer")),
        (Goal::LikeMlir, load(SHADER, "0xf32, StorageBuffer")),
        (Goal::LikeMlir, load("v1.0, [Kernel], []", "4xi8, CrossWorkgroup")),
        (Goal::Complete, load(SHADER, "4xf16, StorageBuffer")),
        (Goal::LikeMlir, update(SHADER, "xori", "i32", "Workgroup")),
        (Goal::Complete, update(SHADER, "addi", "i32", "Function")),
        (Goal::Complete, update(SHADER, "addf", "f32", "Workgroup")),
        (Goal::Complete, update(SHADER, "mulf", "f32", "Workgroup")),
        (Goal::Complete, update("v1.3, [Shader, Int8], []", "addi", "i8", "Workgroup")),
        (Goal::Complete, text(SHADER, "4xf32, Workgroup", "f32", "%n = memref.dim %m, %i : !m")),
        (Goal::Complete, text(SHADER, "4xf32, StorageBuffer", "f32", "%new = memref.alloc() : !m")),
    ];
    let reasons = cases.map(|(goal, text)| {
        let outcome = Invocation::of(&PASS).run(&crate::tests::verified(&text).file().parts[0], Settings::new(goal));
        let printed = spirl_ir::print::print(&outcome.result.unwrap(), &Default::default());
        assert!(!printed.contains("conversion_cast"), "{printed}");
        outcome.notes.iter().map(|note| format!("{}\n", note.message)).collect::<String>()
    });
    expect![[r#"
        `memref.load` is not converted, because the target lacks the extension `SPV_KHR_storage_buffer_storage_class`
        `memref.load` is not converted, because the target lacks the capability `Float64`
        `memref.load` is not converted, because the memref's strides and offset are not all known
        `memref.load` is not converted, because a SPIR-V array holds at least one element
        `memref.load` is not converted, because the target has no `i8` in memory, and a kernel cannot pack them into words
        `memref.load` is not converted, because the target lacks the capability `StorageBuffer16BitAccess`
        `memref.atomic_rmw` is not converted, because MLIR does not convert `xori`; `opt --in-place` does
        `memref.atomic_rmw` is not converted, because it takes an atomic op, which has no scope in `Function` memory
        `memref.atomic_rmw` is not converted, because the target lacks the capability `AtomicFloat32AddEXT`
        `memref.atomic_rmw` is not converted, because SPIR-V has no atomic `mulf`, and a compare-exchange needs memory that holds integers, which a kernel's does in `compile`
        `memref.atomic_rmw` is not converted, because atomic ops work on 32 or 64 bits, and the buffer holds `i8`
        `memref.alloc` is not converted, because only the host can allocate `StorageBuffer` memory
    "#]].assert_eq(&reasons.concat());
}

#[test]
fn a_uniform_buffer_keeps_the_rules_of_vulkan() {
    let settings = Settings { target_env: "vulkan1.1".parse().ok(), ..Settings::new(Goal::Complete) };
    let notes = |memref: &str| {
        let analysis = crate::tests::verified(&text(SHADER, memref, "f32", "%x = memref.load %m[%i] : !m"));
        let outcome = Invocation::of(&PASS).run(&analysis.file().parts[0], settings);
        outcome.notes.into_iter().map(|note| note.message).collect::<String>()
    };
    assert!(notes("8xf32, Uniform").contains("16 bytes apart"));
    assert!(notes("?xvector<4xf32>, Uniform").contains("fixed sizes"));
    assert_eq!(notes("8xvector<3xf32>, Uniform"), "");
}
