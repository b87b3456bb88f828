//! The ops that read and write memory. Each gets a view between other numbers, which shows a lane that strays.

use super::kernel::{Kernel, Vector, affine_map, list, offset, pick, points, vector_type};

struct View {
    name: String,
    ty: String,
    shape: Vec<usize>,
    /// Of its first element, in the buffer.
    position: usize,
}

impl View {
    fn new(k: &mut Kernel, shape: &[usize]) -> View {
        let words = k.numbers(shape.iter().product::<usize>() + 8, "i32");
        let position = k.allocate(&words) + 4;
        let strides = list((1..=shape.len()).map(|next| shape[next..].iter().product::<usize>()));
        let (extents, sizes): (String, Vec<String>) =
            shape
                .iter()
                .map(|&size| {
                    if k.flip() { (format!("{size}x"), size.to_string()) } else { ("?x".into(), k.index(size as i32)) }
                })
                .unzip();
        let ty = format!("memref<{extents}i32, strided<[{strides}], offset: {position}>>");
        let lists = format!("offset: [{position}], sizes: [{}], strides: [{strides}]", list(sizes));
        let name = k.value(format!("memref.reinterpret_cast %all to {lists} : memref<?xi32> to {ty}"));
        View { name, ty, shape: shape.to_vec(), position }
    }

    /// One with room for a vector along its last dimensions, and the point at which that starts.
    fn around(k: &mut Kernel, vector: &[usize]) -> (View, Vec<usize>) {
        let lengths = [&vec![1; k.below(2) + usize::from(vector.is_empty())], vector].concat();
        let start: Vec<usize> = lengths.iter().map(|_| k.below(3)).collect();
        (View::new(k, &lengths.iter().zip(&start).map(|(length, start)| length + start).collect::<Vec<_>>()), start)
    }

    /// Where an element is in the buffer, if it is in bounds.
    fn find(&self, point: &[usize]) -> Option<usize> {
        point.iter().zip(&self.shape).all(|(at, size)| at < size).then(|| self.position + offset(&self.shape, point))
    }

    /// The same for an element that is some steps from `start` along the last dimensions.
    fn find_from(&self, start: &[usize], steps: &[usize]) -> usize {
        let steps = [&vec![0; start.len() - steps.len()], steps].concat();
        self.find(&start.iter().zip(steps).map(|(start, step)| start + step).collect::<Vec<_>>()).unwrap()
    }
}

/// Checks an op that reads each lane from a position in the buffer, or else takes that of `other`.
fn check_read(k: &mut Kernel, op: String, other: &Vector, source: impl Fn(&[usize]) -> Option<usize>) {
    let memory = k.after.clone();
    k.check(op, &other.shape, "i32", |point| source(point).map_or(other.at(point), |position| memory[position]));
}

fn check_write(k: &mut Kernel, op: String, value: &Vector, target: impl Fn(&[usize]) -> Option<usize>) {
    k.line(op);
    for point in points(&value.shape) {
        if let Some(position) = target(&point) {
            k.after[position] = value.at(&point);
        }
    }
}

pub(super) fn load_and_store(k: &mut Kernel) {
    let shape = k.shape(0);
    let (view, start) = View::around(k, &shape);
    let [x, y] = [(); 2].map(|()| k.random(&shape, "i32"));
    let (at, memref, ty) = (format!("{}[{}]", view.name, k.indices(&start)), &view.ty, x.ty());
    let place = |point: &[usize]| Some(view.find_from(&start, point));
    check_read(k, format!("vector.load {at} : {memref}, {ty}"), &x, place);
    check_write(k, format!("vector.store {x}, {at} : {memref}, {ty}"), &x, place);
    if shape.is_empty() {
        return;
    }
    let mask = k.mask(&shape);
    let types = format!("{memref}, {}, {ty}", mask.ty());
    let place = |point: &[usize]| place(point).filter(|_| mask.at(point) == 1);
    check_read(k, format!("vector.maskedload {at}, {mask}, {y} : {types} into {ty}"), &y, place);
    check_write(k, format!("vector.maskedstore {at}, {mask}, {y} : {types}"), &y, place);
}

pub(super) fn gather_and_scatter(k: &mut Kernel) {
    let shape = k.shape(1);
    let count = shape.iter().product();
    let (view, start) = View::around(k, &[count]);
    let (x, mask) = (k.random(&shape, "i32"), k.mask(&shape));
    // A lane that is not set has an index far outside.
    let lanes =
        k.permutation(count).into_iter().zip(&mask.lanes).map(|(n, &set)| if set == 1 { n as u32 } else { 1 << 20 });
    let offsets = k.input(&shape, "i32", lanes.collect());
    let operands = format!("{}[{}] [{offsets}], {mask}, {x}", view.name, k.indices(&start));
    let types = format!("{}, {}, {}, {}", view.ty, offsets.ty(), mask.ty(), x.ty());
    let place = |point: &[usize]| (mask.at(point) == 1).then(|| view.find_from(&start, &[offsets.at(point) as usize]));
    let gather = format!("vector.gather {operands} : {types} into {}", x.ty());
    let outer = k.mask(&shape);
    let masked = format!("vector.mask {outer} {{ {gather} }} : {} -> {}", outer.ty(), x.ty());
    check_read(k, gather, &x, place);
    check_read(k, masked, &x, |point| place(point).filter(|_| outer.at(point) == 1));
    check_write(k, format!("vector.scatter {operands} : {types}"), &x, place);
}

pub(super) fn expand_and_compress(k: &mut Kernel) {
    let shape = [1 + k.below(11)];
    let (view, start) = View::around(k, &shape);
    let (x, mask) = (k.random(&shape, "i32"), k.mask(&shape));
    let operands = format!("{}[{}], {mask}, {x}", view.name, k.indices(&start));
    let types = format!("{}, {}, {}", view.ty, mask.ty(), x.ty());
    let earlier = |point: &[usize]| mask.lanes[..point[0]].iter().sum::<u32>() as usize;
    let place = |point: &[usize]| (mask.at(point) == 1).then(|| view.find_from(&start, &[earlier(point)]));
    check_read(k, format!("vector.expandload {operands} : {types} into {}", x.ty()), &x, place);
    check_write(k, format!("vector.compressstore {operands} : {types}"), &x, place);
}

struct Transfer {
    view: View,
    start: Vec<usize>,
    shape: Vec<usize>,
    /// The memref's dimension that each of the vector's runs along, unless it is broadcast.
    dimensions: Vec<Option<usize>>,
    /// The vector's dimensions that the mask has, in its order.
    order: Vec<usize>,
    mask: Option<Vector>,
}

impl Transfer {
    fn new(k: &mut Kernel, may_broadcast: bool) -> Transfer {
        let shape = k.shape(0);
        let sizes: Vec<usize> = (0..shape.len().max(1) + k.below(2)).map(|_| 1 + k.below(7)).collect();
        let mut dimensions: Vec<Option<usize>> = k.permutation(sizes.len()).into_iter().map(Some).collect();
        dimensions.truncate(shape.len());
        for dimension in &mut dimensions {
            dimension.take_if(|_| may_broadcast && k.below(4) == 0);
        }
        // Along the vector, even the start may be out of bounds.
        let start = (0..sizes.len()).map(|n| k.below(sizes[n] + usize::from(dimensions.contains(&Some(n))))).collect();
        let mut order: Vec<usize> = (0..shape.len()).filter(|&n| dimensions[n].is_some()).collect();
        order.sort_by_key(|&n| dimensions[n]);
        let mask = (!order.is_empty() && k.below(3) > 0).then(|| k.mask(&pick(&shape, &order)));
        Transfer { view: View::new(k, &sizes), start, shape, dimensions, order, mask }
    }

    fn attrs(&self, k: &mut Kernel) -> String {
        let fits = |(dimension, length): (&Option<usize>, &usize)| {
            dimension.is_none_or(|n| self.start[n] + length <= self.view.shape[n] && k.flip())
        };
        let in_bounds = list(self.dimensions.iter().zip(&self.shape).map(fits));
        format!(
            "{{in_bounds = [{in_bounds}], permutation_map = {}}}",
            affine_map(self.start.len(), self.dimensions.clone())
        )
    }

    fn is_set(&self, point: &[usize]) -> bool {
        self.mask.as_ref().is_none_or(|mask| mask.at(&pick(point, &self.order)) == 1)
    }

    fn place(&self, point: &[usize]) -> Option<usize> {
        let mut at = self.start.clone();
        for &n in &self.order {
            at[self.dimensions[n].unwrap()] += point[n];
        }
        self.view.find(&at).filter(|_| self.is_set(point))
    }
}

pub(super) fn transfer_read(k: &mut Kernel) {
    let transfer = Transfer::new(k, true);
    let (padding, ty) = (k.random_plain(&[], "i32"), vector_type(&transfer.shape, "i32"));
    let head = format!("vector.transfer_read {}[{}], {padding}", transfer.view.name, k.indices(&transfer.start));
    let tail = format!("{} : {}, {ty}", transfer.attrs(k), transfer.view.ty);
    let mut other = k.random(&transfer.shape, "i32");
    let way = k.below(3);
    let op = match (&transfer.mask, way) {
        (None, _) => format!("{head} {tail}"),
        (Some(mask), 0) => format!("{head}, {mask} {tail}"),
        (Some(mask), 1) => format!("vector.mask {mask} {{ {head} {tail} }} : {} -> {ty}", mask.ty()),
        (Some(mask), _) => format!("vector.mask {mask}, {other} {{ {head} {tail} }} : {} -> {ty}", mask.ty()),
    };
    for (lane, point) in other.lanes.iter_mut().zip(points(&transfer.shape)) {
        if way < 2 || transfer.is_set(&point) {
            *lane = padding.lanes[0];
        }
    }
    check_read(k, op, &other, |point| transfer.place(point));
}

pub(super) fn transfer_write(k: &mut Kernel) {
    let transfer = Transfer::new(k, false);
    let x = k.random(&transfer.shape, "i32");
    let head = format!("vector.transfer_write {x}, {}[{}]", transfer.view.name, k.indices(&transfer.start));
    let tail = format!("{} : {}, {}", transfer.attrs(k), x.ty(), transfer.view.ty);
    let op = match &transfer.mask {
        None => format!("{head} {tail}"),
        Some(mask) if k.flip() => format!("{head}, {mask} {tail}"),
        Some(mask) => format!("vector.mask {mask} {{ {head} {tail} }} : {}", mask.ty()),
    };
    check_write(k, op, &x, |point| transfer.place(point));
}
