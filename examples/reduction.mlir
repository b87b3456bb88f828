// Adds the first `count` numbers of a buffer to `total`, with any number of workgroups. Each invocation
// sums its share, each workgroup folds those sums in halves, and one atomic op a workgroup adds them up.
//
//   spirl compile examples/reduction.mlir --target-env vulkan1.1

!sums = memref<64xi32, #gpu.address_space<workgroup>>

gpu.module @reduction {
  func.func private @sum_share(%numbers: memref<?xi32>, %end: index) -> i32 {
    %zero = arith.constant 0 : i32
    %first = gpu.global_id x
    %group_size = gpu.block_dim x
    %groups = gpu.grid_dim x
    %stride = arith.muli %groups, %group_size : index
    %share = scf.for %i = %first to %end step %stride iter_args(%sum = %zero) -> (i32) {
      %number = memref.load %numbers[%i] : memref<?xi32>
      %next = arith.addi %sum, %number : i32
      scf.yield %next : i32
    }
    return %share : i32
  }

  gpu.func @main(%numbers: memref<?xi32>, %count: index, %total: memref<i32>) workgroup(%sums: !sums) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %me = gpu.thread_id x
    %share = func.call @sum_share(%numbers, %count) : (memref<?xi32>, index) -> i32
    memref.store %share, %sums[%me] : !sums

    %none_left = scf.while (%width = %c32) : (index) -> index {
      gpu.barrier
      %goes_on = arith.cmpi ne, %width, %c0 : index
      scf.condition(%goes_on) %width : index
    } do {
    ^fold(%half: index):
      %is_active = arith.cmpi ult, %me, %half : index
      scf.if %is_active {
        %partner = arith.addi %me, %half : index
        %own = memref.load %sums[%me] : !sums
        %other = memref.load %sums[%partner] : !sums
        %both = arith.addi %own, %other : i32
        memref.store %both, %sums[%me] : !sums
      }
      %quarter = arith.shrui %half, %c1 : index
      scf.yield %quarter : index
    }

    %is_first = arith.cmpi eq, %me, %c0 : index
    scf.if %is_first {
      %sum = memref.load %sums[%c0] : !sums
      %before = memref.atomic_rmw addi %sum, %total[] : (i32, memref<i32>) -> i32
    }
    gpu.return
  }
}
