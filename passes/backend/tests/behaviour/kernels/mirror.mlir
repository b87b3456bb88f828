// Each workgroup reverses its own numbers through shared memory, and all are added to a total. As written, Vulkan
// would refuse the tile's stride, the `WorkgroupSize` variable and the atomic's semantics.

!numbers = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, StorageBuffer>
!tile = !spirv.ptr<!spirv.array<8 x i32, stride=4>, Workgroup>
!triple = !spirv.ptr<vector<3xi32>, Input>

spirv.module Logical GLSL450 {
  spirv.EntryPoint "GLCompute" @main, @invocation, @size
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1

  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %id_pointer = spirv.mlir.addressof @invocation : !triple
    %id = spirv.Load "Input" %id_pointer : vector<3xi32>
    %index = spirv.CompositeExtract %id[0 : i32] : vector<3xi32>
    %size = spirv.mlir.addressof @size : !triple
    %width_pointer = spirv.AccessChain %size[%zero] : !triple, i32 -> !spirv.ptr<i32, Input>
    %width = spirv.Load "Input" %width_pointer : i32
    %lane = spirv.UMod %index, %width : i32
    %last_lane = spirv.ISub %width, %one : i32
    %opposite = spirv.ISub %last_lane, %lane : i32

    %numbers = spirv.mlir.addressof @numbers : !numbers
    %slot = spirv.AccessChain %numbers[%zero, %index] : !numbers, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %tile = spirv.mlir.addressof @tile : !tile
    %mine = spirv.AccessChain %tile[%lane] : !tile, i32 -> !spirv.ptr<i32, Workgroup>
    spirv.CopyMemory "Workgroup" %mine, "StorageBuffer" %slot : i32
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    %theirs = spirv.AccessChain %tile[%opposite] : !tile, i32 -> !spirv.ptr<i32, Workgroup>
    %number = spirv.Load "Workgroup" %theirs : i32
    spirv.Store "StorageBuffer" %slot, %number : i32

    %totals = spirv.mlir.addressof @totals : !numbers
    %total = spirv.AccessChain %totals[%zero, %zero] : !numbers, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %before = spirv.AtomicIAdd <Device> <AcquireRelease> %total, %number : !spirv.ptr<i32, StorageBuffer>
    spirv.Return
  }

  spirv.GlobalVariable @invocation built_in("GlobalInvocationId") : !triple
  spirv.GlobalVariable @size built_in("WorkgroupSize") : !triple
  spirv.GlobalVariable @numbers bind(0, 0) : !numbers
  spirv.GlobalVariable @totals bind(0, 1) : !numbers
  spirv.GlobalVariable @tile : !tile
}
