//! What chance does not come upon: special floats, poison, branches and memrefs of vectors.

use super::kernel::{Kernel, Vector};

pub(super) fn kernels() -> Vec<Kernel> {
    let all: [fn(&mut Kernel); 6] =
        [special_floats, ordered_zeros, fused_sums, poison_positions, branches, memrefs_of_vectors];
    let kernel = |generate: fn(&mut Kernel)| {
        let mut kernel = Kernel::new(7);
        generate(&mut kernel);
        kernel
    };
    all.map(kernel).into()
}

fn floats(k: &mut Kernel, shape: &[usize], numbers: &[f32]) -> Vector {
    k.input(shape, "f32", numbers.iter().map(|number| number.to_bits()).collect())
}

fn special_floats(k: &mut Kernel) {
    let zeros = floats(k, &[5], &[-0.0; 5]);
    let sum = format!("vector.reduction <add>, {zeros} : vector<5xf32> into f32");
    k.check_plain(sum.clone(), &[], "f32", |_| (-0.0f32).to_bits());
    for (set, total) in [(1, -0.0f32), (0, 0.0)] {
        let mask = k.input(&[5], "i1", vec![0, set, 0, set, 0]);
        k.check_plain(format!("vector.mask {mask} {{ {sum} }} : vector<5xi1> -> f32"), &[], "f32", |_| total.to_bits());
    }
    let x = floats(k, &[5], &[1.0, 3.0, f32::NAN, 2.0, -1.0]);
    k.check_plain(format!("vector.reduction <maxnumf>, {x} : vector<5xf32> into f32"), &[], "f32", |_| 3f32.to_bits());
    let greatest = k.value(format!("vector.reduction <maximumf>, {x} : vector<5xf32> into f32"));
    k.check_plain(format!("math.isnan {greatest} : f32"), &[], "i1", |_| 1);
}

fn ordered_zeros(k: &mut Kernel) {
    let x = floats(k, &[5], &[f32::NAN, 0.0, -0.0, 0.0, f32::NAN]);
    for (kind, zero) in [("minimumnumf", -0.0f32), ("maximumnumf", 0.0)] {
        k.check_plain(format!("vector.reduction <{kind}>, {x} : vector<5xf32> into f32"), &[], "f32", |_| {
            zero.to_bits()
        });
    }
}

fn fused_sums(k: &mut Kernel) {
    let (x, y) = (floats(k, &[2], &[2.0, 3.0]), floats(k, &[5], &[1.0, 2.0, 3.0, 4.0, 5.0]));
    let start = floats(k, &[2, 5], &[0.5; 10]);
    let op = format!("vector.outerproduct {x}, {y}, {start} : vector<2xf32>, vector<5xf32>");
    k.check(op, &[2, 5], "f32", |point| (((point[0] + 2) * (point[1] + 1)) as f32 + 0.5).to_bits());
}

fn poison_positions(k: &mut Kernel) {
    let x = k.random(&[2, 5], "i32");
    let some = k.value(format!("vector.shuffle {x}, {x} [-1, 3] : vector<2x5xi32>, vector<2x5xi32>"));
    let poison = k.value(format!("vector.extract {x}[-1] : vector<5xi32> from vector<2x5xi32>"));
    let some = k.value(format!("vector.insert {poison}, {some}[0] : vector<5xi32> into vector<2x5xi32>"));
    let op = format!("vector.extract {some}[1] : vector<5xi32> from vector<2x5xi32>");
    k.check(op, &[5], "i32", |point| x.at(&[1, point[0]]));
}

fn branches(k: &mut Kernel) {
    k.helpers += "func.func @choose(%flag: i1, %a: vector<2x5xi32>, %b: vector<2x5xi32>) -> vector<2x5xi32> {
          cf.cond_br %flag, ^end(%a : vector<2x5xi32>), ^end(%b : vector<2x5xi32>)
        ^end(%chosen: vector<2x5xi32>):
          return %chosen : vector<2x5xi32>
        }\n";
    let ([a, b], flag) = ([(); 2].map(|()| k.random(&[2, 5], "i32")), k.random_plain(&[], "i1"));
    let op = format!("func.call @choose({flag}, {a}, {b}) : (i1, {0}, {0}) -> {0}", a.ty());
    k.check(op, &[2, 5], "i32", |point| [&b, &a][flag.lanes[0] as usize].at(point));
}

fn memrefs_of_vectors(k: &mut Kernel) {
    let one = k.index(1);
    for length in [4, 5] {
        let x = k.random(&[3, length], "i32");
        let (ty, row) = (x.ty(), format!("vector<{length}xi32>"));
        let whole = k.value(format!("memref.alloca() : memref<{ty}>"));
        k.line(format!("memref.store {x}, {whole}[] : memref<{ty}>"));
        let rows = k.value(format!("vector.type_cast {whole} : memref<{ty}> to memref<3x{row}>"));
        k.check(format!("memref.load {rows}[{one}] : memref<3x{row}>"), &[length], "i32", |point| x.at(&[1, point[0]]));

        let (own, zero) = (k.value(format!("memref.alloca() : memref<3x{row}>")), k.index(0));
        k.line(format!("vector.transfer_write {x}, {own}[{zero}] : {ty}, memref<3x{row}>"));
        let part = format!("memref<2x{row}, strided<[1], offset: 1>>");
        let last = k.value(format!("memref.subview {own}[1] [2] [1] : memref<3x{row}> to {part}"));
        let padding = k.random(&[length], "i32");
        let op = format!("vector.transfer_read {last}[{zero}], {padding} : {part}, {ty}");
        k.check(op, &x.shape, "i32", |point| match *point {
            [2, column] => padding.lanes[column],
            _ => x.at(&[point[0] + 1, point[1]]),
        });
    }
}
