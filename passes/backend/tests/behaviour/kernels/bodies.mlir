// Each workgroup scales one body's position by its mass and a factor, up to 10 either way. The last also copies
// its body out. Nothing has a layout, and `!body` is both a whole buffer and an element of another.

!body = !spirv.struct<(f32, vector<3xf32>)>
!one = !spirv.ptr<!body, StorageBuffer>
!all = !spirv.ptr<!spirv.struct<(!spirv.rtarray<!body>)>, StorageBuffer>

spirv.module Logical GLSL450 {
  spirv.GlobalVariable @group built_in("WorkgroupId") : !spirv.ptr<vector<3xi32>, Input>

  spirv.func @scaled(%body: !body, %factor: f32) -> !body "None" {
    %mass = spirv.CompositeExtract %body[0 : i32] : !body
    %position = spirv.CompositeExtract %body[1 : i32] : !body
    %by = spirv.FMul %mass, %factor : f32
    %free = spirv.VectorTimesScalar %position, %by : (vector<3xf32>, f32) -> vector<3xf32>
    %low = spirv.Constant dense<-10.0> : vector<3xf32>
    %high = spirv.Constant dense<10.0> : vector<3xf32>
    %is_above = spirv.FOrdLessThan %low, %free : vector<3xf32>
    %raised = spirv.Select %is_above, %free, %low : vector<3xi1>, vector<3xf32>
    %is_below = spirv.FOrdLessThan %raised, %high : vector<3xf32>
    %bounded = spirv.Select %is_below, %raised, %high : vector<3xi1>, vector<3xf32>
    %empty = spirv.Undef : !body
    %half = spirv.CompositeInsert %mass, %empty[0 : i32] : f32 into !body
    %whole = spirv.CompositeInsert %bounded, %half[1 : i32] : vector<3xf32> into !body
    spirv.ReturnValue %whole : !body
  }

  spirv.func @main(
    %bodies: !all {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>},
    %factor: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>},
    %last: !one {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2)>}
  ) "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
    %zero = spirv.Constant 0 : i32
    %group_pointer = spirv.mlir.addressof @group : !spirv.ptr<vector<3xi32>, Input>
    %group = spirv.Load "Input" %group_pointer : vector<3xi32>
    %index = spirv.CompositeExtract %group[0 : i32] : vector<3xi32>
    %slot = spirv.AccessChain %bodies[%zero, %index] : !all, i32, i32 -> !one
    %old = spirv.Load "StorageBuffer" %slot : !body
    %new = spirv.FunctionCall @scaled(%old, %factor) : (!body, f32) -> !body
    spirv.Store "StorageBuffer" %slot, %new : !body
    %is_last = spirv.INotEqual %index, %zero : i32
    spirv.mlir.selection {
      spirv.BranchConditional %is_last, ^copy, ^merge
    ^copy:
      spirv.CopyMemory "StorageBuffer" %last, "StorageBuffer" %slot : !body
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
