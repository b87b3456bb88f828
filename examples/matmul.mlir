// c = a * b, for square matrices of 32 rows. Each workgroup computes a tile of 8 by 8 elements of c, and
// stages the tiles of a and b that it needs in its own memory. Dispatch 16 workgroups.
//
//   spirl compile examples/matmul.mlir --target-env vulkan1.1

!matrix = memref<32x32xf32>
!tile = memref<8x8xf32, #gpu.address_space<workgroup>>

gpu.module @matmul {
  gpu.func @main(%a: !matrix, %b: !matrix, %c: !matrix) workgroup(%a_tile: !tile, %b_tile: !tile) kernel
      attributes {known_block_size = array<i32: 8, 8, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %tiles_across = arith.constant 4 : index
    %tile_size = arith.constant 8 : index
    %size = arith.constant 32 : index
    %zero = arith.constant 0.0 : f32

    %tile = gpu.block_id x
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %tile_row = arith.divui %tile, %tiles_across : index
    %tile_column = arith.remui %tile, %tiles_across : index
    %top = arith.muli %tile_row, %tile_size : index
    %left = arith.muli %tile_column, %tile_size : index
    %row = arith.addi %top, %y : index
    %column = arith.addi %left, %x : index

    %total = scf.for %start = %c0 to %size step %tile_size iter_args(%so_far = %zero) -> (f32) {
      // Each invocation brings one element of each tile.
      %a_column = arith.addi %start, %x : index
      %b_row = arith.addi %start, %y : index
      %from_a = memref.load %a[%row, %a_column] : !matrix
      %from_b = memref.load %b[%b_row, %column] : !matrix
      memref.store %from_a, %a_tile[%y, %x] : !tile
      memref.store %from_b, %b_tile[%y, %x] : !tile
      gpu.barrier

      %with_tile = scf.for %k = %c0 to %tile_size step %c1 iter_args(%sum = %so_far) -> (f32) {
        %lhs = memref.load %a_tile[%y, %k] : !tile
        %rhs = memref.load %b_tile[%k, %x] : !tile
        %next = math.fma %lhs, %rhs, %sum : f32
        scf.yield %next : f32
      }
      // The tiles stay until everyone has read them.
      gpu.barrier
      scf.yield %with_tile : f32
    }
    memref.store %total, %c[%row, %column] : !matrix
    gpu.return
  }
}
