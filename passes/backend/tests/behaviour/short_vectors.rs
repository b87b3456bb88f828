//! `convert-vector-to-spirv` as an edit of a kernel, which is then compiled.

use spirl_test_device::Device;
use spirl_transform::Invocation;

use crate::{after, compile};

struct Case {
    capabilities: &'static str,
    /// The element of both buffers, `%in` and `%out`.
    element: &'static str,
    /// `%v` holds the first four elements of `%in`, and `%c0` to `%c7` are indices.
    ops: String,
    input: Vec<u32>,
    /// What the start of `%out` must hold. The rest keeps its ones.
    output: Vec<u32>,
}

impl Case {
    fn binary(&self) -> Vec<u32> {
        let Case { capabilities, element, ops, .. } = self;
        let constants: String = (0..8).map(|n| format!("%c{n} = arith.constant {n} : index\n")).collect();
        let text = format!(
            "!buffer = memref<?x{element}, #spirv.storage_class<StorageBuffer>>
            gpu.module @kernels attributes {{spirv.target_env =
                #spirv.target_env<#spirv.vce<v1.5, [{capabilities}], []>, #spirv.resource_limits<>>}} {{
              gpu.func @main(%in: !buffer, %out: !buffer) kernel {{
                {constants}%v = vector.load %in[%c0] : !buffer, vector<4x{element}>
                {ops}
                gpu.return
              }}
            }}"
        );
        let converted = after(&Invocation::named("convert-vector-to-spirv").unwrap(), &text);
        assert!(!converted.contains("vector."), "{converted}");
        compile(&converted, false, true)
    }
}

/// Stores each reduction of `%v`, with its last lane for an accumulator.
fn reductions(element: &str, kinds: &[&str]) -> String {
    let mut ops = format!("%last = vector.extract %v[3] : {element} from vector<4x{element}>\n");
    for (n, kind) in kinds.iter().enumerate() {
        ops += &format!(
            "%r{n} = vector.reduction <{kind}>, %v, %last : vector<4x{element}> into {element}
            memref.store %r{n}, %out[%c{n}] : !buffer\n"
        );
    }
    ops
}

fn floats(kinds: &[&str], input: [f32; 4], output: &[f32]) -> Case {
    let bits = |numbers: &[f32]| numbers.iter().map(|number| number.to_bits()).collect();
    let capabilities = "Shader, SignedZeroInfNanPreserve";
    Case { capabilities, element: "f32", ops: reductions("f32", kinds), input: bits(&input), output: bits(output) }
}

fn bytes(capabilities: &'static str) -> [Case; 2] {
    let input = vec![u32::from_le_bytes([0x90, 0x07, 0x7F, 0x03])];
    let kinds = ["add", "mul", "minsi", "maxsi", "minui", "maxui", "xor", "or"];
    let output = [[0x1C, 0x90, 0x90, 0x7F], [0x03, 0x90, 0xE8, 0xFF]].map(u32::from_le_bytes).into();
    let reduced = Case { capabilities, element: "i8", ops: reductions("i8", &kinds), input: input.clone(), output };
    let ops = "%three = vector.shuffle %v, %v [3, 4, 1] : vector<4xi8>, vector<4xi8>
        vector.store %three, %out[%c3] : !buffer, vector<3xi8>";
    let output = [[0xFF, 0xFF, 0xFF, 0x03], [0x90, 0x07, 0xFF, 0xFF]].map(u32::from_le_bytes).into();
    [reduced, Case { capabilities, element: "i8", ops: ops.to_owned(), input, output }]
}

fn moved_lanes() -> Case {
    let ops = "%even, %odd = vector.deinterleave %v : vector<4xi32> -> vector<2xi32>
        %swapped = vector.interleave %odd, %even : vector<2xi32> -> vector<4xi32>
        %three = vector.extract_strided_slice %swapped {offsets = [1], sizes = [3], strides = [1]}
          : vector<4xi32> to vector<3xi32>
        %lanes:4 = vector.to_elements %v : vector<4xi32>
        %two = arith.index_cast %lanes#0 : i32 to index
        %picked = vector.extract %three[%two] : i32 from vector<3xi32>
        %pair = vector.broadcast %picked : i32 to vector<2xi32>
        %filled = vector.insert_strided_slice %pair, %swapped {offsets = [0], strides = [1]}
          : vector<2xi32> into vector<4xi32>
        %r = vector.insert %lanes#1, %filled[%two] : i32 into vector<4xi32>
        vector.store %r, %out[%c0] : !buffer, vector<4xi32>";
    Case {
        capabilities: "Shader",
        element: "i32",
        ops: ops.to_owned(),
        input: vec![2, 5, 7, 9],
        output: vec![7, 7, 5, 7],
    }
}

fn cases() -> Vec<Case> {
    let mut cases = vec![
        // The accumulator is lost in the first lane only if it comes first.
        floats(&["add"], [1e8, -1e8, 2.0, 1.0], &[3.0]),
        floats(&["maxnumf", "minnumf"], [f32::NAN, 2.0, f32::NAN, -1.0], &[2.0, -1.0]),
        floats(&["maximumf", "minimumf"], [1.0, f32::NAN, 3.0, 2.0], &[f32::NAN; 2]),
        floats(&["maximumf", "minimumf"], [-0.0, 0.0, -0.0, -0.0], &[0.0, -0.0]),
        moved_lanes(),
    ];
    cases.extend(bytes("Shader"));
    cases.extend(bytes("Shader, Int8, StorageBuffer8BitAccess"));
    cases
}

#[test]
fn short_vectors_give_valid_binaries() {
    for case in cases() {
        case.binary();
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn short_vectors_give_the_right_numbers() {
    let mut device = Device::open();
    for case in cases() {
        let mut expected = case.output.clone();
        expected.resize(8, !0);
        let buffers = device.run(&case.binary(), "main", 1, &[case.input.clone(), vec![!0; 8]]);
        assert_eq!(buffers[1], expected, "{}", case.ops);
    }
}
