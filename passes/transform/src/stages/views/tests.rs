use expect_test::{Expect, expect};

use crate::{Goal, Invocation, Pass, Settings};

static STAGE: Pass = Pass {
    name: "views",
    summary: "",
    options: &[],
    run: |body, cx| {
        let module = body.stubs().next().expect("the text is a `gpu.module`").id;
        cx.enter(body, module, super::lower)
    },
};

/// The kernel has `%c0`, a condition `%c` and an index `%i`, and its ops start on line 2.
#[track_caller]
fn check(symbols: &str, arguments: &str, ops: &str, expected: Expect) {
    let kernel = format!("gpu.func @k(%c: i1, %i: index, {arguments}) kernel {{ %c0 = arith.constant 0 : index");
    let text = format!("gpu.module @m {{ {symbols} {kernel}\n{ops}\ngpu.return }} }}");
    crate::tests::check(&Invocation::of(&STAGE), Settings::new(Goal::Complete), &text, expected);
}

#[test]
fn a_chain_of_views_leaves_one_cast() {
    check(
        "",
        "%m: memref<4x6xf32>",
        "%row = memref.subview %m[%i, 0] [1, 6] [1, 1] : memref<4x6xf32> to memref<6xf32, strided<[1], offset: ?>>
        %pairs = memref.expand_shape %row [[0, 1]] output_shape [3, 2]
          : memref<6xf32, strided<[1], offset: ?>> into memref<3x2xf32, strided<[2, 1], offset: ?>>
        %x = memref.load %pairs[%i, %c0] : memref<3x2xf32, strided<[2, 1], offset: ?>>",
        expect![[r#"
            module {
              gpu.module @m {
                gpu.func @k(%arg0: i1, %arg1: index, %arg2: memref<4x6xf32>) kernel {
                  %c0 = arith.constant 0 : index
                  %c6 = arith.constant 6 : index
                  %0 = arith.muli %arg1, %c6 : index
                  %reinterpret_cast = memref.reinterpret_cast %arg2 to offset: [%0], sizes: [3, 2], strides: [2, 1] : memref<4x6xf32> to memref<3x2xf32, strided<[2, 1], offset: ?>>
                  %1 = memref.load %reinterpret_cast[%arg1, %c0] : memref<3x2xf32, strided<[2, 1], offset: ?>>
                  gpu.return
                }
              }
            }
        "#]],
    );
}

#[test]
fn an_access_branches_on_the_buffer() {
    check(
        "",
        "%a: memref<f32>, %b: memref<f32>, %x: f32",
        "%m = arith.select %c, %a, %b : memref<f32>
        memref.store %x, %m[] : memref<f32>",
        expect![[r#"
            module {
              gpu.module @m {
                gpu.func @k(%arg0: i1, %arg1: index, %arg2: memref<f32>, %arg3: memref<f32>, %arg4: f32) kernel {
                  %c0 = arith.constant 0 : index
                  %c0_0 = arith.constant 0 : index
                  %c1 = arith.constant 1 : index
                  %0 = arith.select %arg0, %c0_0, %c1 : index
                  %c0_1 = arith.constant 0 : index
                  %1 = arith.cmpi eq, %0, %c0_1 : index
                  scf.if %1 {
                    %reinterpret_cast = memref.reinterpret_cast %arg2 to offset: [0], sizes: [], strides: [] : memref<f32> to memref<f32, strided<[]>>
                    memref.store %arg4, %reinterpret_cast[] : memref<f32, strided<[]>>
                  } else {
                    %reinterpret_cast = memref.reinterpret_cast %arg3 to offset: [0], sizes: [], strides: [] : memref<f32> to memref<f32, strided<[]>>
                    memref.store %arg4, %reinterpret_cast[] : memref<f32, strided<[]>>
                  }
                  gpu.return
                }
              }
            }
        "#]],
    );
}

#[test]
fn a_buffer_holds_integers_for_a_compare_exchange() {
    check(
        "",
        "%m: memref<f32>",
        "%x = memref.load %m[] : memref<f32>
        %old = memref.atomic_rmw maximumf %x, %m[] : (f32, memref<f32>) -> f32",
        expect![[r#"
            module {
              gpu.module @m {
                gpu.func @k(%arg0: i1, %arg1: index, %arg2: memref<i32>) kernel {
                  %c0 = arith.constant 0 : index
                  %reinterpret_cast = memref.reinterpret_cast %arg2 to offset: [0], sizes: [], strides: [] : memref<i32> to memref<i32, strided<[]>>
                  %0 = memref.load %reinterpret_cast[] : memref<i32, strided<[]>>
                  %1 = arith.bitcast %0 : i32 to f32
                  %reinterpret_cast_0 = memref.reinterpret_cast %arg2 to offset: [0], sizes: [], strides: [] : memref<i32> to memref<i32, strided<[]>>
                  %2 = memref.generic_atomic_rmw %reinterpret_cast_0[] : memref<i32, strided<[]>> {
                  ^bb0(%arg3: i32):
                    %4 = arith.bitcast %arg3 : i32 to f32
                    %5 = arith.maximumf %4, %1 : f32
                    %6 = arith.bitcast %5 : f32 to i32
                    memref.atomic_yield %6 : i32
                  }
                  %3 = arith.bitcast %2 : i32 to f32
                  gpu.return
                }
              }
            }
        "#]],
    );
}

#[test]
fn strides_that_the_host_does_not_tell_are_refused_only_if_needed() {
    let cast = "%any = memref.cast %m : memref<?x?xf32> to memref<*xf32>";
    check(
        "",
        "%m: memref<?x?xf32>",
        &format!(
            "{cast}
            %row = memref.reinterpret_cast %any to offset: [0], sizes: [4], strides: [1] : memref<*xf32> to memref<4xf32>
            %x = memref.load %row[%i] : memref<4xf32>"
        ),
        expect![[r#"
            module {
              gpu.module @m {
                gpu.func @k(%arg0: i1, %arg1: index, %arg2: memref<?x?xf32>) kernel {
                  %c0 = arith.constant 0 : index
                  %reinterpret_cast = memref.reinterpret_cast %arg2 to offset: [0], sizes: [4], strides: [1] : memref<?x?xf32> to memref<4xf32, strided<[1]>>
                  %0 = memref.load %reinterpret_cast[%arg1] : memref<4xf32, strided<[1]>>
                  gpu.return
                }
              }
            }
        "#]],
    );
    check(
        "",
        "%m: memref<?x?xf32>",
        "%all = memref.transpose %m (i, j) -> (j, i) : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
        %x = memref.load %all[%i, %i] : memref<?x?xf32, strided<[1, ?]>>",
        expect![[r#"
        // line 2: pass-failed: `memref.transpose` is not converted, because the memref's strides and offset are not all known; a `memref.reinterpret_cast` can give them
    "#]],
    );
}

#[test]
fn branches_cannot_carry_an_allocation_around_a_loop() {
    check(
        "",
        "%m: memref<f32>",
        "cf.br ^again(%m : memref<f32>)
        ^again(%old: memref<f32>):
        %new = memref.alloca() : memref<f32>
        memref.copy %old, %new : memref<f32> to memref<f32>
        cf.cond_br %c, ^again(%new : memref<f32>), ^done
        ^done:",
        expect![[r#"
            // line 4: pass-failed: `memref.alloca` is not converted, because a loop of branches may still hold its memory from the last turn; allocate before the loop
        "#]],
    );
}

#[test]
fn branches_in_a_region_cannot_carry_an_allocation_either() {
    check(
        "",
        "%m: memref<f32>",
        "scf.execute_region {
          cf.br ^again(%m : memref<f32>)
        ^again(%old: memref<f32>):
          cf.br ^body
        ^body:
          %new = memref.alloca() : memref<f32>
          memref.copy %old, %new : memref<f32> to memref<f32>
          cf.cond_br %c, ^again(%new : memref<f32>), ^done
        ^done:
          scf.yield
        }",
        expect![[r#"
            // line 7: pass-failed: `memref.alloca` is not converted, because a loop of branches may still hold its memory from the last turn; allocate before the loop
        "#]],
    );
}

#[test]
fn a_shader_has_no_global_that_all_workgroups_write() {
    let store = "%g = memref.get_global @g : memref<index>\nmemref.store %i, %g[] : memref<index>";
    check(
        "memref.global @g : memref<index> = dense<0>",
        "%x: f32",
        store,
        expect![[r#"
        // line 1: pass-failed: `memref.global` is not converted, because only the host can set up memory that all workgroups share; pass it to the kernel as an argument, or put it in workgroup or private memory
    "#]],
    );
    check(
        "memref.global constant @g : memref<index> = dense<0>",
        "%x: f32",
        store,
        expect![[r#"
        // line 1: pass-failed: `memref.global` is not converted, because it is `constant`, and a kernel may write it
    "#]],
    );
    check(
        "memref.global @g : memref<index>",
        "%x: f32",
        store,
        expect![[r#"
        // line 1: pass-failed: `memref.global` is not converted, because another module defines it; pass its memory to the kernel as an argument
    "#]],
    );
}
