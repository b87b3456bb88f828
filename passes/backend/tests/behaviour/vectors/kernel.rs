//! Writes a kernel of one invocation and one buffer, and keeps track of what that buffer must hold.

use std::fmt::Display;

/// A value of the kernel, with the bits of its lanes.
#[derive(Clone)]
pub(super) struct Vector {
    pub(super) name: String,
    pub(super) shape: Vec<usize>,
    pub(super) element: &'static str,
    pub(super) lanes: Vec<u32>,
}

impl Vector {
    pub(super) fn ty(&self) -> String {
        vector_type(&self.shape, self.element)
    }

    /// With no dimensions, it is taken for a scalar.
    pub(super) fn plain_type(&self) -> String {
        if self.shape.is_empty() { self.element.to_owned() } else { self.ty() }
    }

    pub(super) fn at(&self, point: &[usize]) -> u32 {
        self.lanes[offset(&self.shape, point)]
    }
}

impl Display for Vector {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

pub(super) fn vector_type(shape: &[usize], element: &str) -> String {
    format!("vector<{}{element}>", shape.iter().map(|length| format!("{length}x")).collect::<String>())
}

pub(super) fn offset(shape: &[usize], point: &[usize]) -> usize {
    shape.iter().zip(point).fold(0, |offset, (length, coordinate)| offset * length + coordinate)
}

pub(super) fn points(shape: &[usize]) -> Vec<Vec<usize>> {
    let Some((&last, outer)) = shape.split_last() else { return vec![Vec::new()] };
    points(outer).iter().flat_map(|point| (0..last).map(move |n| [point, &[n][..]].concat())).collect()
}

pub(super) fn pick(all: &[usize], dimensions: &[usize]) -> Vec<usize> {
    dimensions.iter().map(|&dimension| all[dimension]).collect()
}

pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `None` stands for the constant 0.
pub(super) fn affine_map(rank: usize, results: impl IntoIterator<Item = Option<usize>>) -> String {
    let results = results.into_iter().map(|result| result.map_or("0".to_owned(), |n| format!("d{n}")));
    format!("affine_map<({}) -> ({})>", list((0..rank).map(|n| format!("d{n}"))), list(results))
}

#[derive(Default)]
pub(super) struct Kernel {
    state: u64,
    /// Whether the target has only 32-bit types, so that narrower lanes are held in words.
    pub(super) is_minimal: bool,
    pub(super) helpers: String,
    ops: String,
    values: usize,
    pub(super) before: Vec<u32>,
    pub(super) after: Vec<u32>,
}

impl Kernel {
    pub(super) fn new(seed: u64) -> Kernel {
        Kernel { state: seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), ..Kernel::default() }
    }

    pub(super) fn text(&self) -> String {
        let Kernel { helpers, ops, .. } = self;
        let minimal = "[#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>]";
        let target = if self.is_minimal { minimal } else { "" };
        format!(
            "gpu.module @kernels {target} {{\n{helpers}gpu.func @main(%all: memref<?xi32>) kernel {{\n{ops}gpu.return\n}}\n}}"
        )
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % bound
    }

    pub(super) fn flip(&mut self) -> bool {
        self.below(2) == 1
    }

    pub(super) fn one_of<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }

    pub(super) fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut order = Vec::new();
        for n in 0..length {
            order.insert(self.below(n + 1), n);
        }
        order
    }

    /// Of a rank from `least` to 3.
    pub(super) fn shape(&mut self, least: usize) -> Vec<usize> {
        let rank = least + self.below(4 - least);
        (0..rank).map(|_| 1 + self.below([0, 17, 6, 4][rank])).collect()
    }

    pub(super) fn line(&mut self, op: impl Display) {
        self.ops += &format!("{op}\n");
    }

    /// Adds an op with one result, and gives the name of that.
    pub(super) fn value(&mut self, op: impl Display) -> String {
        self.values(op, 1).remove(0)
    }

    pub(super) fn values(&mut self, op: impl Display, count: usize) -> Vec<String> {
        let names: Vec<String> = (self.values..self.values + count).map(|n| format!("%v{n}")).collect();
        self.values += count;
        self.line(format!("{} = {op}", list(&names)));
        names
    }

    /// Adds words to the buffer, and gives the position of the first.
    pub(super) fn allocate(&mut self, words: &[u32]) -> usize {
        self.before.extend(words);
        self.after.extend(words);
        self.before.len() - words.len()
    }

    fn constant_index(&mut self, number: impl Display) -> String {
        self.value(format!("arith.constant {number} : index"))
    }

    /// An `index` that is a constant, or else known only as the kernel runs.
    pub(super) fn index(&mut self, number: i32) -> String {
        if self.flip() {
            return self.constant_index(number);
        }
        let position = self.allocate(&[number as u32]);
        let position = self.constant_index(position);
        let word = self.value(format!("memref.load %all[{position}] : memref<?xi32>"));
        self.value(format!("arith.index_cast {word} : i32 to index"))
    }

    pub(super) fn indices(&mut self, point: &[usize]) -> String {
        list(point.iter().map(|&coordinate| self.index(coordinate as i32)))
    }

    /// Sums of the floats round, so that they tell the order.
    pub(super) fn numbers(&mut self, count: usize, element: &str) -> Vec<u32> {
        let number = |_| match (element, self.below(255) as i32 - 127) {
            ("f32", number) => ((number as f32 + 0.5) / 37.0).to_bits(),
            ("i1", number) => u32::from(number > -40),
            (_, number) => number as u32,
        };
        (0..count).map(number).collect()
    }

    pub(super) fn random(&mut self, shape: &[usize], element: &'static str) -> Vector {
        let lanes = self.numbers(shape.iter().product(), element);
        self.input(shape, element, lanes)
    }

    /// The same, but a scalar if it has no dimensions.
    pub(super) fn random_plain(&mut self, shape: &[usize], element: &'static str) -> Vector {
        let vector = self.random(shape, element);
        if !shape.is_empty() {
            return vector;
        }
        Vector { name: self.value(format!("vector.extract {vector}[] : {element} from {}", vector.ty())), ..vector }
    }

    /// A vector with these lanes, which comes by one of several ways.
    pub(super) fn input(&mut self, shape: &[usize], element: &'static str, lanes: Vec<u32>) -> Vector {
        let (flat, words, ty) =
            (vector_type(&[lanes.len()], "i32"), vector_type(shape, "i32"), vector_type(shape, element));
        let mut name = if self.below(5) == 0 {
            self.value(format!("arith.constant dense<[{}]> : {flat}", list(lanes.iter().map(|&lane| lane as i32))))
        } else {
            let position = self.allocate(&lanes);
            let position = self.constant_index(position);
            self.value(format!("vector.load %all[{position}] : memref<?xi32>, {flat}"))
        };
        name = self.value(format!("vector.shape_cast {name} : {flat} to {words}"));
        name = match element {
            "i32" => name,
            "f32" => self.value(format!("arith.bitcast {name} : {words} to {ty}")),
            _ => self.value(format!("arith.trunci {name} : {words} to {ty}")),
        };
        name = self.pass_on(name, shape, &ty);
        Vector { name, shape: shape.to_vec(), element, lanes }
    }

    /// At times takes a value through a loop, a call, memory or a transposition that is undone.
    fn pass_on(&mut self, name: String, shape: &[usize], ty: &str) -> String {
        let id = self.values;
        match self.below(12) {
            0 => {
                let [zero, one] = [0, 1].map(|number| self.index(number));
                let poison = self.value(format!("ub.poison : {ty}"));
                let head = format!("scf.for %i{id} = {zero} to {one} step {one} iter_args(%old{id} = {poison})");
                self.value(format!("{head} -> ({ty}) {{ scf.yield {name} : {ty} }}"))
            }
            1 => {
                self.helpers += &format!("func.func @same{id}(%x: {ty}) -> {ty} {{ return %x : {ty} }}\n");
                self.value(format!("func.call @same{id}({name}) : ({ty}) -> {ty}"))
            }
            2 if !ty.ends_with("i1>") => {
                let (memory, position) = (self.value(format!("memref.alloca() : memref<2x{ty}>")), self.index(1));
                self.line(format!("memref.store {name}, {memory}[{position}] : memref<2x{ty}>"));
                self.value(format!("memref.load {memory}[{position}] : memref<2x{ty}>"))
            }
            3 if !shape.is_empty() => {
                let order = self.permutation(shape.len());
                let back = (0..shape.len()).map(|n| order.iter().position(|&each| each == n).unwrap());
                let turned = vector_type(&pick(shape, &order), ty.rsplit('x').next().unwrap().trim_end_matches('>'));
                let name = self.value(format!("vector.transpose {name}, [{}] : {ty} to {turned}", list(&order)));
                self.value(format!("vector.transpose {name}, [{}] : {turned} to {ty}", list(back)))
            }
            _ => name,
        }
    }

    pub(super) fn mask(&mut self, shape: &[usize]) -> Vector {
        let (way, ty) = (self.below(4), vector_type(shape, "i1"));
        let (name, bounds): (_, Vec<i32>) = match way {
            0 => {
                let bounds = shape.iter().map(|&length| 1 + self.below(length) as i32).collect();
                (self.value(format!("vector.constant_mask [{}] : {ty}", list(&bounds))), bounds)
            }
            1 => {
                let bounds: Vec<i32> = shape.iter().map(|&length| self.below(length + 4) as i32 - 1).collect();
                let operands = list(bounds.iter().map(|&bound| self.index(bound)));
                (self.value(format!("vector.create_mask {operands} : {ty}")), bounds)
            }
            _ => return self.random(shape, "i1"),
        };
        let is_set = |point: &Vec<usize>| point.iter().zip(&bounds).all(|(&at, &bound)| (at as i32) < bound).into();
        Vector { name, shape: shape.to_vec(), element: "i1", lanes: points(shape).iter().map(is_set).collect() }
    }

    /// Adds an op, whose result must have the lanes that `model` gives for its points.
    pub(super) fn check(
        &mut self,
        op: String,
        shape: &[usize],
        element: &'static str,
        model: impl Fn(&[usize]) -> u32,
    ) {
        let lanes = points(shape).iter().map(|point| model(point)).collect();
        let name = self.value(op);
        self.expect(&Vector { name, shape: shape.to_vec(), element, lanes });
    }

    /// Stores a vector, to be compared with its lanes.
    pub(super) fn expect(&mut self, vector: &Vector) {
        let (ty, words) = (vector.ty(), vector_type(&vector.shape, "i32"));
        let flat = vector_type(&[vector.lanes.len()], "i32");
        let name = match vector.element {
            "i32" => vector.name.clone(),
            "f32" => self.value(format!("arith.bitcast {vector} : {ty} to {words}")),
            _ => self.value(format!("arith.extui {vector} : {ty} to {words}")),
        };
        let name = self.value(format!("vector.shape_cast {name} : {words} to {flat}"));
        let position = self.allocate(&vec![0xDEAD; vector.lanes.len()]);
        self.after[position..].copy_from_slice(&vector.lanes);
        let position = self.constant_index(position);
        self.line(format!("vector.store {name}, %all[{position}] : memref<?xi32>, {flat}"));
    }

    /// As [`check`](Self::check), for a result that is a scalar if it has no dimensions.
    pub(super) fn check_plain(
        &mut self,
        mut op: String,
        shape: &[usize],
        element: &'static str,
        model: impl Fn(&[usize]) -> u32,
    ) {
        if shape.is_empty() {
            op = format!("vector.broadcast {} : {element} to vector<{element}>", self.value(op));
        }
        self.check(op, shape, element, model);
    }
}
