//! Reductions and exchanges, on targets with and without their instructions, and in subgroups that lack lanes.

use spirl_test_device::Device;

use crate::compile;

const ANY: &str = "";
const BARE: &str = "Shader";
const SHUFFLES: &str = "Shader, GroupNonUniformShuffle";
const ARITHMETIC: &str = "Shader, GroupNonUniformArithmetic";
const BOTH: &str = "Shader, GroupNonUniformShuffle, GroupNonUniformArithmetic";

/// What an invocation has, and where the driver put it.
#[derive(Clone, Copy)]
struct Invocation {
    value: u32,
    subgroup: u32,
    lane: u32,
}

/// What an invocation must get, if that is defined. It is given all that take part, in the order of their ids.
type Model = Box<dyn Fn(Invocation, &[Invocation]) -> Option<u32>>;

struct Case {
    capabilities: &'static str,
    size: [u32; 2],
    /// They make `%r` of `%v`, both `i32`.
    ops: String,
    /// Whether only the invocations with an odd value take part.
    diverges: bool,
    input: fn(u32) -> u32,
    model: Model,
}

impl Case {
    fn new(
        capabilities: &'static str,
        size: [u32; 2],
        ops: impl Into<String>,
        model: impl Fn(Invocation, &[Invocation]) -> Option<u32> + 'static,
    ) -> Case {
        let input = |id: u32| (id + 1).wrapping_mul(0x9E37_79B9).rotate_left(9);
        Case { capabilities, size, ops: ops.into(), diverges: false, input, model: Box::new(model) }
    }

    fn diverging(self) -> Case {
        Case { diverges: true, ..self }
    }

    fn text(&self) -> String {
        let Case { capabilities, size: [x, y], ops, .. } = self;
        let target = match *capabilities {
            ANY => String::new(),
            _ => format!("[#spirv.target_env<#spirv.vce<v1.4, [{capabilities}], []>, #spirv.resource_limits<>>]"),
        };
        let mut work = format!("{ops}\nmemref.store %r, %out[%i] : memref<?xi32>");
        if self.diverges {
            work = format!("%is_odd = arith.trunci %v : i32 to i1\nscf.if %is_odd {{\n{work}\n}}");
        }
        if *capabilities != BARE {
            work += "\n%subgroup = gpu.subgroup_id : index
                memref.store %subgroup, %subgroups[%i] : memref<?xindex>
                %lane = gpu.lane_id
                memref.store %lane, %lanes[%i] : memref<?xindex>";
        }
        format!(
            "gpu.module @kernels {target} {{
               gpu.func @main(%in: memref<?xi32>, %out: memref<?xi32>, %subgroups: memref<?xindex>, %lanes: memref<?xindex>)
                   kernel attributes {{known_block_size = array<i32: {x}, {y}, 1>}} {{
                 %x = gpu.thread_id x
                 %y = gpu.thread_id y
                 %width = gpu.block_dim x
                 %row = arith.muli %y, %width : index
                 %i = arith.addi %row, %x : index
                 %v = memref.load %in[%i] : memref<?xi32>
                 {work}
                 gpu.return
               }}
             }}"
        )
    }
}

type Combine = fn(u32, u32) -> u32;

const INTEGER_KINDS: &[(&str, Combine)] = &[
    ("add", u32::wrapping_add),
    ("mul", u32::wrapping_mul),
    ("minui", u32::min),
    ("maxui", u32::max),
    ("minsi", |a, b| (a as i32).min(b as i32) as u32),
    ("maxsi", |a, b| (a as i32).max(b as i32) as u32),
    ("and", |a, b| a & b),
    ("or", |a, b| a | b),
    ("xor", |a, b| a ^ b),
];

fn total(all: &[Invocation], is_in: impl Fn(&Invocation) -> bool, combine: Combine) -> Option<u32> {
    all.iter().filter(|other| is_in(other)).map(|other| other.value).reduce(combine)
}

fn of_subgroup(combine: Combine) -> impl Fn(Invocation, &[Invocation]) -> Option<u32> {
    move |own, all| total(all, |other| other.subgroup == own.subgroup, combine)
}

fn of_workgroup(combine: Combine) -> impl Fn(Invocation, &[Invocation]) -> Option<u32> {
    move |_, all| total(all, |_| true, combine)
}

fn integer_reductions(cases: &mut Vec<Case>) {
    for &(kind, combine) in INTEGER_KINDS {
        for target in [ANY, SHUFFLES] {
            let ops = format!("%r = gpu.subgroup_reduce {kind} %v : (i32) -> i32");
            cases.push(Case::new(target, [13, 1], ops, of_subgroup(combine)));
        }
        let ops = format!("%r = gpu.all_reduce {kind} %v {{}} : (i32) -> i32");
        cases.extend([[5, 3], [32, 3]].map(|size| Case::new(ANY, size, &ops, of_workgroup(combine))));
    }
}

fn clusters(cases: &mut Vec<Case>) {
    for (size, stride) in [(1, 1), (4, 1), (2, 2), (2, 4), (64, 2)] {
        let ops = format!("%r = gpu.subgroup_reduce add %v cluster(size = {size}, stride = {stride}) : (i32) -> i32");
        let model = move |own: Invocation, all: &[Invocation]| {
            let is_in = |other: &Invocation| {
                other.subgroup == own.subgroup && (other.lane ^ own.lane) & !((size - 1) * stride) == 0
            };
            total(all, is_in, u32::wrapping_add)
        };
        cases.extend([[19, 1], [32, 2]].map(|size| Case::new(SHUFFLES, size, &ops, model)));
        cases.extend([BOTH, ANY].map(|target| Case::new(target, [19, 1], &ops, model)));
        cases.extend([ARITHMETIC, ANY].map(|target| Case::new(target, [19, 1], &ops, model).diverging()));
    }
}

fn vectors(cases: &mut Vec<Case>) {
    let ops = "%all = vector.broadcast %v : i32 to vector<7xi32>
        %factors = arith.constant dense<[2, 3, 4, 5, 6, 7, 1]> : vector<7xi32>
        %scaled = arith.muli %all, %factors : vector<7xi32>
        %sums = gpu.subgroup_reduce add %scaled : (vector<7xi32>) -> vector<7xi32>
        %first = gpu.subgroup_broadcast %sums, first_active_lane : vector<7xi32>
        %r = vector.extract %first[6] : i32 from vector<7xi32>";
    cases.extend([ANY, SHUFFLES].map(|target| Case::new(target, [13, 1], ops, of_subgroup(u32::wrapping_add))));
}

fn narrow_types(cases: &mut Vec<Case>) {
    let kinds: [(&str, &str, Combine); 4] = [
        ("i8", "minsi", |a, b| (a as i8).min(b as i8) as u32),
        ("i16", "maxui", |a, b| (a as u16).max(b as u16) as i16 as u32),
        ("i1", "add", |a, b| ((a ^ b) & 1).wrapping_neg()),
        ("i1", "minsi", |a, b| ((a | b) & 1).wrapping_neg()),
    ];
    for (ty, kind, combine) in kinds {
        let ops = |op: &str, region: &str| {
            format!(
                "%n = arith.trunci %v : i32 to {ty}
                 %t = gpu.{op} {kind} %n {region} : ({ty}) -> {ty}
                 %r = arith.extsi %t : {ty} to i32"
            )
        };
        cases.push(Case::new(ANY, [14, 1], ops("subgroup_reduce", ""), of_subgroup(combine)));
        cases.push(Case::new(BARE, [14, 1], ops("all_reduce", "{}"), of_workgroup(combine)));
    }
}

/// Every fourth lane starts another run of zeros of both signs, NaNs, numbers, or a mixture.
fn special_float(id: u32) -> u32 {
    const NAN: f32 = f32::NAN;
    let runs = [[0.0, -0.0, 0.0, -0.0], [NAN; 4], [3.0, -2.0, 8.0, 1.0], [-0.0, NAN, 0.0, NAN], [0.0; 4], [-0.0; 4]];
    runs[id as usize / 8 % 6][id as usize % 4].to_bits()
}

fn extremum(a: u32, b: u32, is_max: bool, keeps_nan: bool) -> u32 {
    let [x, y] = [a, b].map(f32::from_bits);
    let takes_a = match (x.is_nan(), y.is_nan()) {
        (false, false) => x.total_cmp(&y).is_gt() == is_max,
        (a_is_nan, _) => a_is_nan == keeps_nan,
    };
    if takes_a { a } else { b }
}

fn float_reductions(cases: &mut Vec<Case>) {
    let kinds: [(&str, Combine); 6] = [
        ("minimumf", |a, b| extremum(a, b, false, true)),
        ("maximumf", |a, b| extremum(a, b, true, true)),
        ("minimumnumf", |a, b| extremum(a, b, false, false)),
        ("maximumnumf", |a, b| extremum(a, b, true, false)),
        ("minnumf", |a, b| extremum(a, b, false, false)),
        ("add", |a, b| (f32::from_bits(a) + f32::from_bits(b)).to_bits()),
    ];
    for (kind, combine) in kinds {
        let ops = format!(
            "%f = arith.bitcast %v : i32 to f32
             %t = gpu.subgroup_reduce {kind} %f : (f32) -> f32
             %is_nan = arith.cmpf uno, %t, %t : f32
             %nan = arith.constant 0x7FC00000 : i32
             %bits = arith.bitcast %t : f32 to i32
             %r = arith.select %is_nan, %nan, %bits : i32"
        );
        // These may give either zero.
        let model = move |own, all: &[Invocation]| {
            of_subgroup(combine)(own, all).filter(|&bits| !matches!(kind, "add" | "minnumf") || bits << 1 != 0)
        };
        for target in [ANY, SHUFFLES] {
            cases.push(Case { input: special_float, ..Case::new(target, [46, 1], &ops, model) });
        }
    }
}

fn workgroups(cases: &mut Vec<Case>) {
    // Each value is a map `x -> low * x + high` on 16 bits. Composing those is associative, and not commutative.
    let composed = "%r = gpu.all_reduce %v {
        ^pair(%a: i32, %b: i32):
          %mask = arith.constant 0xFFFF : i32
          %low = arith.andi %b, %mask : i32
          %high = arith.subi %b, %low : i32
          %a_low = arith.andi %a, %mask : i32
          %a_high = arith.subi %a, %a_low : i32
          %product = arith.muli %a_low, %low : i32
          %scale = arith.andi %product, %mask : i32
          %scaled = arith.muli %a_high, %low : i32
          %offset = arith.addi %scaled, %high : i32
          %both = arith.ori %offset, %scale : i32
          gpu.yield %both : i32
        } : (i32) -> i32";
    let compose: Combine = |a, b| {
        let offset = (a & !0xFFFF).wrapping_mul(b & 0xFFFF).wrapping_add(b & !0xFFFF);
        offset | ((a & 0xFFFF) * (b & 0xFFFF)) & 0xFFFF
    };
    // Three turns of two reductions each, of which every one reads the one before.
    let repeated = "%c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %r = scf.for %k = %c0 to %c3 step %c1 iter_args(%so_far = %v) -> i32 {
          %own = arith.muli %so_far, %v : i32
          %sum = gpu.all_reduce add %own {} : (i32) -> i32
          %mixed = arith.addi %sum, %v : i32
          %next = gpu.all_reduce xor %mixed {} : (i32) -> i32
          scf.yield %next : i32
        }";
    let repeat = |_, all: &[Invocation]| {
        let mut so_far = None;
        for _ in 0..3 {
            let sum =
                all.iter().fold(0_u32, |sum, it| sum.wrapping_add(so_far.unwrap_or(it.value).wrapping_mul(it.value)));
            so_far = Some(all.iter().fold(0, |bits, it| bits ^ sum.wrapping_add(it.value)));
        }
        so_far
    };
    for size in [[1, 1], [33, 1], [7, 11], [1000, 1], [64, 9]] {
        let odd = |id: u32| id.wrapping_mul(0x9E37_79B9) | 1;
        cases.push(Case { input: odd, ..Case::new(BARE, size, composed, of_workgroup(compose)) });
        cases.extend([ANY, BARE].map(|target| Case::new(target, size, repeated, repeat)));
    }
}

fn value_of(all: &[Invocation], subgroup: u32, lane: u32) -> Option<u32> {
    all.iter().find(|other| (other.subgroup, other.lane) == (subgroup, lane)).map(|other| other.value)
}

fn exchanges(cases: &mut Vec<Case>) {
    let rotate = "%moved, %valid = gpu.rotate %v, 3, 4 : i32\n%r = arith.select %valid, %moved, %v : i32";
    let rotated = |own: Invocation, all: &[Invocation]| {
        if own.lane < 4 { value_of(all, own.subgroup, (own.lane + 3) % 4) } else { Some(own.value) }
    };
    let third = "%two = arith.constant 2 : i32\n%r = gpu.subgroup_broadcast %v, specific_lane %two : i32";
    let first = "%r = gpu.subgroup_broadcast %v, first_active_lane : i32";
    let vote = "%zero = arith.constant 0 : i32\n%p = arith.cmpi slt, %v, %zero : i32\n%r = gpu.ballot %p : i32";
    let votes = |own: Invocation, all: &[Invocation]| {
        let voters = all.iter().filter(|other| other.subgroup == own.subgroup && other.lane < 32);
        Some(voters.fold(0, |bits, other| bits | (other.value >> 31) << other.lane))
    };
    for target in [ANY, SHUFFLES] {
        cases.push(Case::new(target, [21, 1], rotate, rotated));
        cases.push(Case::new(target, [21, 1], third, |own, all| value_of(all, own.subgroup, 2)));
        cases.push(Case::new(target, [21, 1], first, of_subgroup(|a, _| a)));
        cases.push(Case::new(target, [21, 1], vote, votes));
    }
    for target in [ANY, BOTH] {
        cases.push(Case::new(target, [21, 1], first, of_subgroup(|a, _| a)).diverging());
        cases.push(Case::new(target, [21, 1], vote, votes).diverging());
    }
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for add in [integer_reductions, clusters, vectors, narrow_types, float_reductions, workgroups, exchanges] {
        add(&mut cases);
    }
    cases
}

#[test]
fn collectives_give_valid_binaries() {
    for case in cases() {
        compile(&case.text(), false, true);
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn collectives_give_the_right_numbers() {
    let mut device = Device::open();
    for case in cases() {
        let (text, count) = (case.text(), (case.size[0] * case.size[1]) as usize);
        let values: Vec<u32> = (0..count as u32).map(case.input).collect();
        let before = [values.clone(), vec![0; count], vec![0; count], vec![0; count]];
        let after = device.run(&compile(&text, false, true), "main", 1, &before);
        let ids: Vec<usize> = (0..count).filter(|&id| !case.diverges || values[id] % 2 == 1).collect();
        let all: Vec<Invocation> = ids
            .iter()
            .map(|&id| Invocation { value: values[id], subgroup: after[2][id], lane: after[3][id] })
            .collect();
        let expected: Vec<(usize, u32)> =
            ids.iter().zip(&all).filter_map(|(&id, &own)| Some((id, (case.model)(own, &all)?))).collect();
        let found: Vec<(usize, u32)> = expected.iter().map(|&(id, _)| (id, after[1][id])).collect();
        assert!(!expected.is_empty(), "{text}");
        assert_eq!(found, expected, "{text}");
    }
}

/// The software driver has no cooperative matrices, so only the validator judges these.
#[test]
fn matrices_give_a_valid_binary() {
    compile(include_str!("kernels/tiles.mlir"), false, true);
    compile(include_str!("kernels/tiles.mlir"), true, true);
}
