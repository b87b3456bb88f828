// Doubles the number in a buffer.
!buffer = !spirv.ptr<!spirv.struct<(f64 [0])>, StorageBuffer>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @data bind(0, 0) : !buffer

  spirv.func @twice(%x: f64) -> f64 "None" {
    %sum = spirv.FAdd %x, %x : f64
    spirv.ReturnValue %sum : f64
  }

  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %data = spirv.mlir.addressof @data : !buffer
    %slot = spirv.AccessChain %data[%zero] : !buffer, i32 -> !spirv.ptr<f64, StorageBuffer>
    %value = spirv.Load "StorageBuffer" %slot : f64
    %result = spirv.FunctionCall @twice(%value) : (f64) -> f64
    spirv.Store "StorageBuffer" %slot, %reslt : f64
    spirv.Return
  }

  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
