//! The ops that compute. The model's floats are rounded at each step, in the order of the lanes.

use super::kernel::{Kernel, Vector, affine_map, list, offset, pick, points, vector_type};

#[derive(Clone, Copy)]
struct Kind {
    name: &'static str,
    element: &'static str,
    combine: fn(u32, u32) -> u32,
}

fn float(work: fn(f32, f32) -> f32, a: u32, b: u32) -> u32 {
    work(f32::from_bits(a), f32::from_bits(b)).to_bits()
}

const KINDS: &[Kind] = &[
    Kind { name: "add", element: "f32", combine: |a, b| float(|a, b| a + b, a, b) },
    Kind { name: "add", element: "i32", combine: u32::wrapping_add },
    Kind { name: "mul", element: "i32", combine: u32::wrapping_mul },
    Kind { name: "minsi", element: "i32", combine: |a, b| (a as i32).min(b as i32) as u32 },
    Kind { name: "maxsi", element: "i32", combine: |a, b| (a as i32).max(b as i32) as u32 },
    Kind { name: "minui", element: "i32", combine: u32::min },
    Kind { name: "maxui", element: "i32", combine: u32::max },
    Kind { name: "and", element: "i32", combine: |a, b| a & b },
    Kind { name: "or", element: "i32", combine: |a, b| a | b },
    Kind { name: "xor", element: "i32", combine: |a, b| a ^ b },
    Kind { name: "minimumf", element: "f32", combine: |a, b| float(f32::min, a, b) },
    Kind { name: "maximumf", element: "f32", combine: |a, b| float(f32::max, a, b) },
    Kind { name: "minnumf", element: "f32", combine: |a, b| float(f32::min, a, b) },
    Kind { name: "maxnumf", element: "f32", combine: |a, b| float(f32::max, a, b) },
];

/// A sum of floats is the likeliest, as its order shows.
fn kind(k: &mut Kernel) -> Kind {
    if k.below(3) == 0 { KINDS[0] } else { k.one_of(KINDS) }
}

fn product(element: &str, a: u32, b: u32) -> u32 {
    if element == "f32" { float(|a, b| a * b, a, b) } else { a.wrapping_mul(b) }
}

/// At times puts an op under a `vector.mask`. Gives the points of `shape` that count.
fn masked(k: &mut Kernel, op: String, shape: &[usize], result: &str) -> (String, Vec<Vec<usize>>) {
    if k.flip() {
        return (op, points(shape));
    }
    let mask = k.mask(shape);
    let set = points(shape).into_iter().filter(|point| mask.at(point) == 1).collect();
    (format!("vector.mask {mask} {{ {op} }} : {} -> {result}", mask.ty()), set)
}

pub(super) fn elementwise(k: &mut Kernel) {
    let shape = k.shape(0);
    let [x, y] = [(); 2].map(|()| k.random(&shape, "i32"));
    let (ty, floats, flags) = (x.ty(), vector_type(&shape, "f32"), vector_type(&shape, "i1"));
    let is_less = k.value(format!("arith.cmpi slt, {x}, {y} : {ty}"));
    let op = format!("arith.select {is_less}, {x}, {y} : {flags}, {ty}");
    k.check(op, &shape, "i32", |point| (x.at(point) as i32).min(y.at(point) as i32) as u32);

    let flag = k.random_plain(&[], "i1");
    let [_, high] = &k.values(format!("arith.mului_extended {x}, {y} : {ty}"), 2)[..] else { unreachable!() };
    k.check(format!("arith.select {flag}, {high}, {y} : {ty}"), &shape, "i32", |point| match flag.lanes[0] {
        1 => ((u64::from(x.at(point)) * u64::from(y.at(point))) >> 32) as u32,
        _ => y.at(point),
    });

    let [a, b] = [&x, &y].map(|each| k.value(format!("arith.sitofp {each} : {ty} to {floats}")));
    let sum = k.value(format!("vector.fma {a}, {b}, {a} : {floats}"));
    k.check(format!("math.absf {sum} : {floats}"), &shape, "f32", |point| {
        ((x.at(point) as i32 * (y.at(point) as i32 + 1)).abs() as f32).to_bits()
    });
}

pub(super) fn reduction(k: &mut Kernel) {
    let (Kind { name, element, combine }, shape) = (kind(k), [1 + k.below(13)]);
    let x = k.random(&shape, element);
    let start = k.flip().then(|| k.random_plain(&[], element));
    let op = format!("vector.reduction <{name}>, {} : {} into {element}", list([&x].into_iter().chain(&start)), x.ty());
    let (op, set) = masked(k, op, &shape, element);
    let lanes = start.iter().map(|start| start.lanes[0]).chain(set.iter().map(|point| x.at(point)));
    if let Some(total) = lanes.reduce(combine).or((name == "add").then_some(0)) {
        k.check_plain(op, &[], element, |_| total);
    }
}

pub(super) fn multi_reduction(k: &mut Kernel) {
    let (Kind { name, element, combine }, shape) = (kind(k), k.shape(1));
    let (reduced, kept): (Vec<usize>, Vec<usize>) = (0..shape.len()).partition(|_| k.flip());
    let (x, start) = (k.random(&shape, element), k.random_plain(&pick(&shape, &kept), element));
    let result = start.plain_type();
    let op = format!("vector.multi_reduction <{name}>, {x}, {start} [{}] : {} to {result}", list(reduced), x.ty());
    let (op, set) = masked(k, op, &shape, &result);
    k.check_plain(op, &start.shape, element, |at| {
        set.iter().filter(|point| pick(point, &kept) == at).map(|point| x.at(point)).fold(start.at(at), combine)
    });
}

pub(super) fn scan(k: &mut Kernel) {
    let (Kind { name, element, combine }, shape) = (kind(k), k.shape(1));
    let (along, is_inclusive) = (k.below(shape.len()), k.flip());
    let others: Vec<usize> = (0..shape.len()).filter(|&other| other != along).collect();
    let (x, start) = (k.random(&shape, element), k.random(&pick(&shape, &others), element));
    let attrs = format!("inclusive = {is_inclusive}, reduction_dim = {along} : i64");
    let names = k.values(format!("vector.scan <{name}>, {x}, {start} {{{attrs}}} : {}, {}", x.ty(), start.ty()), 2);
    let (mut scanned, mut last) = (Vector { name: names[0].clone(), ..x.clone() }, start.clone());
    for point in points(&shape) {
        let lane = |n: usize| x.at(&[&point[..along], &[n], &point[along + 1..]].concat());
        let total = match is_inclusive {
            true => (1..=point[along]).map(lane).fold(lane(0), combine),
            false => (0..point[along]).map(lane).fold(start.at(&pick(&point, &others)), combine),
        };
        scanned.lanes[offset(&shape, &point)] = total;
        last.lanes[offset(&start.shape, &pick(&point, &others))] = total;
    }
    k.expect(&scanned);
    k.expect(&Vector { name: names[1].clone(), ..last });
}

pub(super) fn contract(k: &mut Kernel) {
    let Kind { name, element, combine } = kind(k);
    let rank = 1 + k.below(4);
    let space: Vec<usize> = (0..rank).map(|_| 1 + k.below([0, 9, 6, 5, 3][rank])).collect();
    // Whether each iterator is one of the left operand's, of the right one's, and of the result's.
    let all_roles = [[true, true, false], [true, false, true], [false, true, true], [true, true, true]];
    let mut roles: Vec<[bool; 3]> = (0..rank).map(|_| k.one_of(&all_roles)).collect();
    roles[k.below(rank)] = all_roles[0];
    let maps = [0, 1, 2].map(|n| k.permutation(rank).into_iter().filter(|&it| roles[it][n]).collect::<Vec<usize>>());
    let narrow = if element == "i32" && k.flip() { "i8" } else { element };
    let [x, y] = [0, 1].map(|n| k.random(&pick(&space, &maps[n]), narrow));
    let start = k.random_plain(&pick(&space, &maps[2]), element);

    let attrs = format!(
        "indexing_maps = [{}], iterator_types = [{}], kind = #vector.kind<{name}>",
        list(maps.iter().map(|map| affine_map(rank, map.iter().copied().map(Some)))),
        list(roles.iter().map(|role| if role[2] { r#""parallel""# } else { r#""reduction""# })),
    );
    let op =
        format!("vector.contract {{{attrs}}} {x}, {y}, {start} : {}, {} into {}", x.ty(), y.ty(), start.plain_type());
    let (op, set) = masked(k, op, &space, &start.plain_type());
    k.check_plain(op, &start.shape, element, |at| {
        let own = set.iter().filter(|point| pick(point, &maps[2]) == at);
        let products = own.map(|point| product(element, x.at(&pick(point, &maps[0])), y.at(&pick(point, &maps[1]))));
        products.fold(start.at(at), combine)
    });
}

/// A sum of floats is left out, as a driver need not fuse it.
pub(super) fn outer_product(k: &mut Kernel) {
    let Kind { name, element, combine } = k.one_of(&KINDS[1..]);
    let shape: Vec<usize> = (0..1 + k.below(2)).map(|_| 1 + k.below(6)).collect();
    let (x, y, start) =
        (k.random(&shape[..1], element), k.random_plain(&shape[1..], element), k.random(&shape, element));
    let types = format!("{}, {}", x.ty(), y.plain_type());
    let multiply = |point: &[usize]| product(element, x.at(point), y.at(&point[1..]));
    k.check(format!("vector.outerproduct {x}, {y} : {types}"), &shape, element, multiply);
    let op = format!("vector.outerproduct {x}, {y}, {start} {{kind = #vector.kind<{name}>}} : {types}");
    let (op, set) = masked(k, op, &shape, &start.ty());
    k.check(op, &shape, element, |point| {
        if set.iter().any(|each| each == point) { combine(start.at(point), multiply(point)) } else { start.at(point) }
    });
}
