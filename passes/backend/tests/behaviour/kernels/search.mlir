// For each number, the first divisor pair `i * j` with `2 <= i <= j < 12`, as `100 * i + j`, or else a code from a switch.
// The loops have a `continue`, a `break`, and an exit that leaves both. Then neighbours swap answers across a barrier.
gpu.module @kernels {
  gpu.func @main(%data: memref<?xi32>) workgroup(%shared : memref<8xi32, #gpu.address_space<workgroup>>) kernel
      attributes {known_block_size = array<i32: 8, 1, 1>} {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %twelve = arith.constant 12 : i32
    %id = gpu.global_id x
    %n = memref.load %data[%id] : memref<?xi32>
    cf.br ^outer(%two : i32)
  ^outer(%i: i32):
    %next_i = arith.addi %i, %one : i32
    %is_over = arith.cmpi sge, %i, %twelve : i32
    cf.cond_br %is_over, ^none, ^inner(%i : i32)
  ^inner(%j: i32):
    %is_past = arith.cmpi sge, %j, %twelve : i32
    cf.cond_br %is_past, ^outer(%next_i : i32), ^try
  ^try:
    %next_j = arith.addi %j, %one : i32
    %product = arith.muli %i, %j : i32
    %is_short = arith.cmpi slt, %product, %n : i32
    cf.cond_br %is_short, ^inner(%next_j : i32), ^check
  ^check:
    %is_hit = arith.cmpi eq, %product, %n : i32
    cf.cond_br %is_hit, ^found, ^outer(%next_i : i32)
  ^found:
    %hundred = arith.constant 100 : i32
    %high = arith.muli %i, %hundred : i32
    %pair = arith.addi %high, %j : i32
    cf.br ^share(%pair : i32)
  ^none:
    cf.switch %n : i32, [default: ^share(%zero : i32), 1: ^share(%one : i32), 2: ^small, 3: ^small]
  ^small:
    cf.br ^share(%two : i32)
  ^share(%answer: i32):
    %own = gpu.thread_id x
    %c1 = index.constant 1
    %neighbour = index.xor %own, %c1
    memref.store %answer, %shared[%own] : memref<8xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %swapped = memref.load %shared[%neighbour] : memref<8xi32, #gpu.address_space<workgroup>>
    %is_empty = arith.cmpi eq, %swapped, %zero : i32
    cf.cond_br %is_empty, ^leave, ^write
  ^leave:
    gpu.return
  ^write:
    memref.store %swapped, %data[%id] : memref<?xi32>
    gpu.return
  }
}
