// A Vulkan compute shader. Each invocation replaces one number in a buffer with the count of
// Collatz steps (halve it if even, else triple it and add one) that take it to 1.

!numbers = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, StorageBuffer>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @invocation built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @numbers bind(0, 0) : !numbers

  spirv.func @step(%n: i32) -> i32 "None" {
    %one = spirv.Constant 1 : i32
    %three = spirv.Constant 3 : i32
    %low_bit = spirv.BitwiseAnd %n, %one : i32
    %is_odd = spirv.IEqual %low_bit, %one : i32
    %half = spirv.ShiftRightLogical %n, %one : i32, i32
    %triple = spirv.IMul %n, %three : i32
    %grown = spirv.IAdd %triple, %one : i32
    %next = spirv.Select %is_odd, %grown, %half : i1, i32
    spirv.ReturnValue %next : i32
  }

  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %id_pointer = spirv.mlir.addressof @invocation : !spirv.ptr<vector<3xi32>, Input>
    %id = spirv.Load "Input" %id_pointer : vector<3xi32>
    %index = spirv.CompositeExtract %id[0 : i32] : vector<3xi32>
    %numbers = spirv.mlir.addressof @numbers : !numbers
    %slot = spirv.AccessChain %numbers[%zero, %index] : !numbers, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %start = spirv.Load "StorageBuffer" %slot : i32

    %total = spirv.mlir.loop -> i32 {
      spirv.Branch ^header(%start, %zero : i32, i32)
    ^header(%n: i32, %count: i32):
      %goes_on = spirv.UGreaterThan %n, %one : i32
      spirv.BranchConditional %goes_on, ^continue, ^merge
    ^continue:
      %next = spirv.FunctionCall @step(%n) : (i32) -> i32
      %counted = spirv.IAdd %count, %one : i32
      spirv.Branch ^header(%next, %counted : i32, i32)
    ^merge:
      spirv.mlir.merge %count : i32
    }

    spirv.Store "StorageBuffer" %slot, %total : i32
    spirv.Return
  }

  spirv.EntryPoint "GLCompute" @main, @invocation
  spirv.ExecutionMode @main "LocalSize", 64, 1, 1
}
