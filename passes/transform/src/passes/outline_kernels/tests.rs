use expect_test::{Expect, expect};

use super::PASS;
use crate::tests::{check, check_edits};
use crate::{Goal, Invocation, Settings};

/// Writes out each `LAUNCH`, which has `%n` workgroups of `%one` invocation.
fn with_launches(text: &str) -> String {
    let blocks = "blocks(%bx, %by, %bz) in (%gx = %n, %gy = %one, %gz = %one)";
    let threads = "threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one)";
    text.replace("LAUNCH", &format!("gpu.launch {blocks} {threads}"))
}

#[track_caller]
fn check_edit(text: &str, expected: Expect) {
    check_edits(&Invocation::of(&PASS), Settings::new(Goal::Complete), &with_launches(text), expected);
}

#[test]
fn arguments_come_in_the_order_of_their_first_uses_with_inner_ops_first() {
    let text = "
func.func @f(%n: index, %m: memref<?xf32>, %x: f32, %is_on: i1) {
  %one = arith.constant 1 : index
  LAUNCH workgroup(%shared : memref<4xf32, 3>) {
    scf.if %is_on {
      memref.store %x, %m[%bx] : memref<?xf32>
    }
    cf.br ^end
  ^end:
    gpu.terminator
  }
  return
}";
    let pass = Invocation::of(&PASS).with("data-layout-str", "#dlti.dl_spec<index = 32 : i32>").unwrap();
    check(
        &pass,
        Settings::new(Goal::LikeMlir),
        &with_launches(text),
        expect![[r#"
        module attributes {gpu.container_module} {
          func.func @f(%arg0: index, %arg1: memref<?xf32>, %arg2: f32, %arg3: i1) {
            %c1 = arith.constant 1 : index
            gpu.launch_func  @f_kernel::@f_kernel blocks in (%arg0, %c1, %c1) threads in (%c1, %c1, %c1)  args(%arg2 : f32, %arg1 : memref<?xf32>, %arg3 : i1)
            return
          }
          gpu.module @f_kernel attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
            gpu.func @f_kernel(%arg0: f32, %arg1: memref<?xf32>, %arg2: i1) workgroup(%arg3 : memref<4xf32, 3>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
              %block_id_x = gpu.block_id  x
              %block_id_y = gpu.block_id  y
              %block_id_z = gpu.block_id  z
              %thread_id_x = gpu.thread_id  x
              %thread_id_y = gpu.thread_id  y
              %thread_id_z = gpu.thread_id  z
              %grid_dim_x = gpu.grid_dim  x
              %grid_dim_y = gpu.grid_dim  y
              %grid_dim_z = gpu.grid_dim  z
              %block_dim_x = gpu.block_dim  x
              %block_dim_y = gpu.block_dim  y
              %block_dim_z = gpu.block_dim  z
              scf.if %arg2 {
                memref.store %arg0, %arg1[%block_id_x] : memref<?xf32>
              }
              cf.br ^bb1
            ^bb1:  // pred: ^bb0
              gpu.return
            }
          }
        }
    "#]],
    );
}

#[test]
fn an_edit_takes_the_comments_along_and_writes_a_module_around_all() {
    check_edit(
        "
// About the file.

// The helper.
func.func private @twice(%x: f32) -> f32 {
  %sum = arith.addf %x, %x : f32 // Stays here.
  return %sum : f32
}

!row = memref<?xf32>

func.func @double(%n: index, %row: !row) {
  %one = arith.constant 1 : index
  // Above the launch.
  LAUNCH {
    // Above a load.
    %x = memref.load %row[%bx] : !row
    %y = func.call @twice(%x) : (f32) -> f32 // After a call.
    memref.store %y, %row[%bx] : !row
    gpu.terminator
  }
  return
}",
        expect![[r#"
            // About the file.

            !row = memref<?xf32>
            module attributes {gpu.container_module} {
              // The helper.
              func.func private @twice(%x: f32) -> f32 {
                %sum = arith.addf %x, %x : f32 // Stays here.
                return %sum : f32
              }

              func.func @double(%n: index, %row: !row) {
                %one = arith.constant 1 : index
                // Above the launch.
                gpu.launch_func  @double_kernel::@double_kernel blocks in (%n, %one, %one) threads in (%one, %one, %one)  args(%row : !row)
                return
              }
              gpu.module @double_kernel {
                gpu.func @double_kernel(%row: !row) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
                  %bx = gpu.block_id  x
                  // Above a load.
                  %x = memref.load %row[%bx] : !row
                  %y = func.call @twice(%x) : (f32) -> f32 // After a call.
                  memref.store %y, %row[%bx] : !row
                  gpu.return
                }
                func.func private @twice(%x: f32) -> f32 {
                  %sum = arith.addf %x, %x : f32
                  func.return %sum : f32
                }
              }
            }
        "#]],
    );
}

#[test]
fn names_are_made_unique_and_a_named_module_is_joined() {
    check_edit(
        "
module {
  gpu.module @written {
    gpu.func @f_kernel() kernel {
      gpu.return
    }
  }
  func.func private @helper()
  func.func @f(%n: index, %one: index) {
    LAUNCH { gpu.terminator }
    LAUNCH { gpu.terminator }
    LAUNCH module(@f_kernel) function(@third) { gpu.terminator }
    LAUNCH module(@written) {
      func.call @helper() : () -> ()
      gpu.terminator
    }
    return
  }
}",
        expect![[r#"
            module attributes {gpu.container_module} {
              gpu.module @written {
                gpu.func @f_kernel() kernel {
                  gpu.return
                }
                gpu.func @f_kernel_0() kernel {
                  func.call @helper() : () -> ()
                  gpu.return
                }
                func.func private @helper()
              }
              func.func private @helper()
              func.func @f(%n: index, %one: index) {
                gpu.launch_func  @f_kernel::@f_kernel blocks in (%n, %one, %one) threads in (%one, %one, %one)  
                gpu.launch_func  @f_kernel_0::@f_kernel blocks in (%n, %one, %one) threads in (%one, %one, %one)  
                gpu.launch_func  @f_kernel::@third blocks in (%n, %one, %one) threads in (%one, %one, %one)  
                gpu.launch_func  @written::@f_kernel_0 blocks in (%n, %one, %one) threads in (%one, %one, %one)  
                return
              }
              gpu.module @f_kernel {
                gpu.func @f_kernel() kernel {
                  gpu.return
                }
                gpu.func @third() kernel {
                  gpu.return
                }
              }
              gpu.module @f_kernel_0 {
                gpu.func @f_kernel() kernel {
                  gpu.return
                }
              }
            }
        "#]],
    );
}

#[test]
fn a_kernel_cannot_take_the_name_of_its_callee() {
    check_edit(
        "
func.func private @f_kernel()
func.func @f(%n: index, %one: index) {
  LAUNCH {
    func.call @f_kernel() : () -> ()
    gpu.terminator
  }
  return
}",
        expect![[r#"
            // line 4: pass-failed: this launch uses `@f_kernel`, which is to be its kernel's name too
        "#]],
    );
}
