//! The ops that move lanes or bits.

use super::kernel::{Kernel, Vector, list, pick, points, vector_type};

pub(super) fn broadcast(k: &mut Kernel) {
    let shape = k.shape(1);
    let added = k.below(shape.len() + 1);
    let own: Vec<usize> = shape[added..].iter().map(|&length| if k.flip() { 1 } else { length }).collect();
    let x = k.random_plain(&own, "i32");
    let ty = vector_type(&shape, "i32");
    let wide = k.value(format!("vector.broadcast {x} : {} to {ty}", x.plain_type()));
    let order = k.permutation(shape.len());
    let turned = pick(&shape, &order);
    let op = format!("vector.transpose {wide}, [{}] : {ty} to {}", list(&order), vector_type(&turned, "i32"));
    k.check(op, &turned, "i32", |point| {
        let along = |n: usize| point[order.iter().position(|&each| each == n + added).unwrap()] % own[n];
        x.at(&(0..own.len()).map(along).collect::<Vec<_>>())
    });
}

pub(super) fn extract_and_insert(k: &mut Kernel) {
    let shape = k.shape(1);
    let depth = 1 + k.below(shape.len());
    let (x, y) = (k.random(&shape, "i32"), k.random_plain(&shape[depth..], "i32"));
    let at: Vec<usize> = shape[..depth].iter().map(|&length| k.below(length)).collect();
    let position = list(at.iter().map(|&n| if k.flip() { n.to_string() } else { k.index(n as i32) }));
    let extract = format!("vector.extract {x}[{position}] : {} from {}", y.plain_type(), x.ty());
    k.check_plain(extract, &y.shape, "i32", |point| x.at(&[&at, point].concat()));
    let insert = format!("vector.insert {y}, {x}[{position}] : {} into {}", y.plain_type(), x.ty());
    k.check(insert, &shape, "i32", |point| if point.starts_with(&at) { y.at(&point[depth..]) } else { x.at(point) });
}

pub(super) fn slices(k: &mut Kernel) {
    let shape = k.shape(1);
    let x = k.random(&shape, "i32");
    let offsets: Vec<usize> = shape.iter().map(|&length| k.below(length)).collect();
    let sizes: Vec<usize> = shape.iter().zip(&offsets).map(|(length, offset)| 1 + k.below(length - offset)).collect();
    let ones = |count| list(vec![1; count]);

    let depth = 1 + k.below(shape.len());
    let cut = [&sizes[..depth], &shape[depth..]].concat();
    let lists = format!("offsets = [{}], sizes = [{}]", list(&offsets[..depth]), list(&sizes[..depth]));
    let types = format!("{} to {}", x.ty(), vector_type(&cut, "i32"));
    let op = format!("vector.extract_strided_slice {x} {{{lists}, strides = [{}]}} : {types}", ones(depth));
    k.check(op, &cut, "i32", |point| {
        x.at(&(0..shape.len()).map(|n| point[n] + if n < depth { offsets[n] } else { 0 }).collect::<Vec<_>>())
    });

    let y = k.random(&sizes[depth - 1..], "i32");
    let lists = format!("offsets = [{}], strides = [{}]", list(&offsets), ones(y.shape.len()));
    let op = format!("vector.insert_strided_slice {y}, {x} {{{lists}}} : {} into {}", y.ty(), x.ty());
    let span = [&vec![1; depth - 1], &y.shape[..]].concat();
    k.check(op, &shape, "i32", |point| {
        let inner: Vec<usize> = point.iter().zip(&offsets).map(|(at, &offset)| at.wrapping_sub(offset)).collect();
        if inner.iter().zip(&span).all(|(at, size)| at < size) { y.at(&inner[depth - 1..]) } else { x.at(point) }
    });
}

pub(super) fn shuffle(k: &mut Kernel) {
    let shape = k.shape(1);
    let [other, result] = [(); 2].map(|()| [&[1 + k.below(7)], &shape[1..]].concat());
    let (x, y) = (k.random(&shape, "i32"), k.random(&other, "i32"));
    let mask: Vec<usize> = (0..result[0]).map(|_| k.below(shape[0] + other[0])).collect();
    let op = format!("vector.shuffle {x}, {y} [{}] : {}, {}", list(&mask), x.ty(), y.ty());
    k.check(op, &result, "i32", |point| match mask[point[0]].checked_sub(shape[0]) {
        Some(row) => y.at(&[&[row], &point[1..]].concat()),
        None => x.at(&[&[mask[point[0]]], &point[1..]].concat()),
    });
}

pub(super) fn interleave(k: &mut Kernel) {
    let shape = k.shape(1);
    let (x, y, last) = (k.random(&shape, "i32"), k.random(&shape, "i32"), shape.len() - 1);
    let double = [&shape[..last], &[2 * shape[last]]].concat();
    let z = k.random(&double, "i32");
    k.check(format!("vector.interleave {x}, {y} : {} -> {}", x.ty(), z.ty()), &double, "i32", |point| {
        [&x, &y][point[last] % 2].at(&[&point[..last], &[point[last] / 2]].concat())
    });
    for (first, name) in
        k.values(format!("vector.deinterleave {z} : {} -> {}", z.ty(), x.ty()), 2).into_iter().enumerate()
    {
        k.expect(&Vector { name, lanes: z.lanes[first..].iter().step_by(2).copied().collect(), ..x.clone() });
    }
}

pub(super) fn elements(k: &mut Kernel) {
    let shape = k.shape(0);
    let x = k.random(&shape, "i32");
    let scalars = k.values(format!("vector.to_elements {x} : {}", x.ty()), x.lanes.len());
    let order = k.permutation(scalars.len());
    let name = k.value(format!("vector.from_elements {} : {}", list(order.iter().map(|&n| &scalars[n])), x.ty()));
    k.expect(&Vector { name, lanes: order.iter().map(|&n| x.lanes[n]).collect(), ..x });

    let length = [1 + k.below(11)];
    let (indices, words) = (vector_type(&length, "index"), vector_type(&length, "i32"));
    let steps = k.value(format!("vector.step : {indices}"));
    k.check(format!("arith.index_cast {steps} : {indices} to {words}"), &length, "i32", |point| point[0] as u32);
}

/// To narrower lanes and back.
pub(super) fn bitcast(k: &mut Kernel) {
    let shape = [1 + k.below(2), 1 + k.below(5)];
    let (element, bits) = k.one_of(&[("i8", 8), ("i16", 16), ("i1", 1)]);
    let (x, count) = (k.random(&shape, "f32"), 32 / bits);
    let cut = [shape[0], shape[1] * count];
    let field =
        |point: &Vec<usize>| x.at(&[point[0], point[1] / count]) >> (point[1] % count * bits) & ((1 << bits) - 1);
    let lanes = points(&cut).iter().map(field).collect();
    let name = k.value(format!("vector.bitcast {x} : {} to {}", x.ty(), vector_type(&cut, element)));
    let narrow = Vector { name, shape: cut.to_vec(), element, lanes };
    k.expect(&narrow);
    k.check(format!("vector.bitcast {narrow} : {} to {}", narrow.ty(), x.ty()), &shape, "f32", |point| x.at(point));
}
