// A tile of max(A × B, 0), with B staged in workgroup memory. One element of each lane is then counted, and cleared if it is the first.
!a = !gpu.mma_matrix<16x16xf16, "AOp">
!b = !gpu.mma_matrix<16x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf32, "COp">

gpu.module @kernels {
  gpu.func @main(%a: memref<16x64xf16>, %b: memref<64x16xf16>, %out: memref<16x16xf32>, %count: memref<i32>, %which: index)
      workgroup(%staged: memref<16x16xf16>) kernel attributes {known_block_size = array<i32: 16, 16, 1>} {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %c64 = arith.constant 64 : index
    %zero = arith.constant 0.0 : f32
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %zeros = gpu.subgroup_mma_constant_matrix %zero : !c
    %product = scf.for %k = %c0 to %c64 step %c16 iter_args(%sum = %zeros) -> !c {
      %row = arith.addi %k, %y : index
      %element = memref.load %b[%row, %x] : memref<64x16xf16>
      memref.store %element, %staged[%y, %x] : memref<16x16xf16>
      gpu.barrier
      %left = gpu.subgroup_mma_load_matrix %a[%c0, %k] {leadDimension = 64 : index} : memref<16x64xf16> -> !a
      %right = gpu.subgroup_mma_load_matrix %staged[%c0, %c0] {leadDimension = 16 : index} : memref<16x16xf16> -> !b
      %next = gpu.subgroup_mma_compute %left, %right, %sum : !a, !b -> !c
      gpu.barrier
      scf.yield %next : !c
    }
    %positive = gpu.subgroup_mma_elementwise maxf %product, %zeros : (!c, !c) -> !c
    %own = gpu.subgroup_mma_extract_thread_local %positive[%which] : !c -> f32
    %whole = arith.fptosi %own : f32 to i32
    %old = memref.atomic_rmw muli %whole, %count[] : (i32, memref<i32>) -> i32
    %cleared = gpu.subgroup_mma_insert_thread_local %zero, %positive[%which] : f32, !c -> !c
    %is_first = arith.cmpi eq, %which, %c0 : index
    %kept = arith.select %is_first, %cleared, %positive : !c
    gpu.printf "%d was there\n", %old : i32
    gpu.subgroup_mma_store_matrix %kept, %out[%c0, %c0] {leadDimension = 16 : index} : !c, memref<16x16xf32>
    gpu.return
  }
}
