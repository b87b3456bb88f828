//! The ops on integers, modelled in 128 bits.

use super::{Batch, Case, FULL, MINIMAL, Want, all_pairs, width};

/// The operands as signed and as unsigned numbers, and their width.
#[derive(Clone, Copy)]
struct Pair {
    a: i128,
    b: i128,
    ua: i128,
    ub: i128,
    bits: u32,
}

impl Pair {
    /// The signed operands, unless their quotient is undefined.
    fn divisible(self) -> Option<(i128, i128)> {
        (self.b != 0 && (self.b != -1 || self.a != -(1 << (self.bits - 1)))).then_some((self.a, self.b))
    }

    fn shift(self) -> Option<i128> {
        (self.ub < self.bits.into()).then_some(self.ub)
    }
}

type Model = fn(Pair) -> Option<i128>;

fn floor_div(a: i128, b: i128) -> i128 {
    (a * b.signum()).div_euclid(b.abs())
}

fn power(Pair { a, b, .. }: Pair) -> Option<i128> {
    let by_squaring =
        |n: i128| (0..64).rfold(1_i128, |x, bit| x.wrapping_mul(x).wrapping_mul(a.pow((n >> bit & 1) as u32)));
    (a != 0 || b >= 0).then(|| if b < 0 && a.abs() != 1 { 0 } else { by_squaring(b.abs()) })
}

/// Each op's name in `arith` or `math`, and in `index` if that has it.
const BINARY: &[(&str, &str, Model)] = &[
    ("arith.addi", "add", |p| Some(p.a + p.b)),
    ("arith.subi", "sub", |p| Some(p.a - p.b)),
    ("arith.muli", "mul", |p| Some(p.a * p.b)),
    ("arith.divsi", "divs", |p| p.divisible().map(|(a, b)| a / b)),
    ("arith.divui", "divu", |p| p.ua.checked_div(p.ub)),
    ("arith.ceildivsi", "ceildivs", |p| p.divisible().map(|(a, b)| -floor_div(-a, b))),
    ("arith.ceildivui", "ceildivu", |p| (p.ua + p.ub - 1).checked_div(p.ub)),
    ("arith.floordivsi", "floordivs", |p| p.divisible().map(|(a, b)| floor_div(a, b))),
    ("arith.remsi", "rems", |p| p.a.checked_rem(p.b)),
    ("arith.remui", "remu", |p| p.ua.checked_rem(p.ub)),
    ("arith.andi", "and", |p| Some(p.a & p.b)),
    ("arith.ori", "or", |p| Some(p.a | p.b)),
    ("arith.xori", "xor", |p| Some(p.a ^ p.b)),
    ("arith.shli", "shl", |p| p.shift().map(|by| p.a << by)),
    ("arith.shrsi", "shrs", |p| p.shift().map(|by| p.a >> by)),
    ("arith.shrui", "shru", |p| p.shift().map(|by| p.ua >> by)),
    ("arith.maxsi", "maxs", |p| Some(p.a.max(p.b))),
    ("arith.maxui", "maxu", |p| Some(p.ua.max(p.ub))),
    ("arith.minsi", "mins", |p| Some(p.a.min(p.b))),
    ("arith.minui", "minu", |p| Some(p.ua.min(p.ub))),
    ("math.ipowi", "", power),
];

const UNARY: &[(&str, Model)] = &[
    ("math.absi", |p| Some(p.a.abs())),
    ("math.ctlz", |p| Some((p.ua.leading_zeros() + p.bits - 128).into())),
    ("math.cttz", |p| Some(p.ua.trailing_zeros().min(p.bits).into())),
    ("math.ctpop", |p| Some(p.ua.count_ones().into())),
];

const PREDICATES: &[(&str, Model)] = &[
    ("eq", |p| Some((p.a == p.b).into())),
    ("ne", |p| Some((p.a != p.b).into())),
    ("slt", |p| Some((p.a < p.b).into())),
    ("sle", |p| Some((p.a <= p.b).into())),
    ("sgt", |p| Some((p.a > p.b).into())),
    ("sge", |p| Some((p.a >= p.b).into())),
    ("ult", |p| Some((p.ua < p.ub).into())),
    ("ule", |p| Some((p.ua <= p.ub).into())),
    ("ugt", |p| Some((p.ua > p.ub).into())),
    ("uge", |p| Some((p.ua >= p.ub).into())),
];

pub(super) fn truncated(value: i128, bits: u32) -> u64 {
    value as u64 & u64::MAX >> (64 - bits)
}

fn signed(value: u64, bits: u32) -> i128 {
    i128::from(value) << (128 - bits) >> (128 - bits)
}

/// For a narrower float, an `f64` keeps of a large integer's last bits only whether any is set, which rounds alike.
fn nearest(whole: i128, float: &str) -> Want {
    let is_cut = float != "f64" && whole.abs() >> 53 != 0 && whole & 0xfff != 0;
    Want::Nearest(if is_cut { whole & !0xfff | 0x800 } else { whole } as f64)
}

fn cases(ty: &str, others: &[&str]) -> Vec<Case> {
    let (bits, mut cases) = (width(ty), Vec::new());
    let mut add = |text: String, result: &str, model: Model| {
        let result_bits = width(result);
        cases.push(Case::new(text, result, move |a, b| {
            let pair = Pair { a: signed(a, bits), b: signed(b, bits), ua: a.into(), ub: b.into(), bits };
            model(pair).map_or(Want::Anything, |value| Want::Bits(truncated(value, result_bits)))
        }));
    };
    let (as_signed, as_unsigned): (Model, Model) = (|p| Some(p.a), |p| Some(p.ua));
    if ty == "index" {
        for &(_, name, model) in BINARY.iter().filter(|row| !row.1.is_empty()) {
            add(format!("%r = index.{name} %a, %b"), ty, model);
        }
        PREDICATES.iter().for_each(|&(word, model)| add(format!("%r = index.cmp {word}(%a, %b)"), "i1", model));
        others.iter().for_each(|to| add(format!("%r = index.casts %a : index to {to}"), to, as_signed));
        others.iter().for_each(|to| add(format!("%r = index.castu %a : index to {to}"), to, as_unsigned));
        add("%r = index.sizeof ".into(), ty, |p| Some(p.bits.into()));
        add("%r = index.bool.constant true".into(), "i1", |_| Some(1));
        return cases;
    }
    BINARY.iter().for_each(|&(name, _, model)| add(format!("%r = {name} %a, %b : {ty}"), ty, model));
    UNARY.iter().for_each(|&(name, model)| add(format!("%r = {name} %a : {ty}"), ty, model));
    PREDICATES.iter().for_each(|&(word, model)| add(format!("%r = arith.cmpi {word}, %a, %b : {ty}"), "i1", model));
    add(format!("%r, %r2 = arith.addui_extended %a, %b : {ty}, i1"), ty, |p| Some(p.ua + p.ub));
    add(format!("%r2, %r = arith.addui_extended %a, %b : {ty}, i1"), "i1", |p| Some((p.ua + p.ub) >> p.bits));
    add(format!("%r, %r2 = arith.subui_extended %a, %b : {ty}, i1"), ty, |p| Some(p.ua - p.ub));
    add(format!("%r2, %r = arith.subui_extended %a, %b : {ty}, i1"), "i1", |p| Some((p.ua < p.ub).into()));
    add(format!("%r, %r2 = arith.mulsi_extended %a, %b : {ty}"), ty, |p| Some(p.a * p.b));
    add(format!("%r2, %r = arith.mulsi_extended %a, %b : {ty}"), ty, |p| Some((p.a * p.b) >> p.bits));
    add(format!("%r2, %r = arith.mului_extended %a, %b : {ty}"), ty, |p| Some(p.ua.wrapping_mul(p.ub) >> p.bits));
    let least = format!("%r2 = arith.cmpi slt, %a, %b : {ty}\n%r = arith.select %r2, %a, %b : i1, {ty}");
    add(least, ty, |p| Some(p.a.min(p.b)));
    add(format!("%r2 = arith.constant -1 : {ty}\n%r = arith.divui %r2, %a : {ty}"), ty, |p| {
        ((1 << p.bits) - 1_i128).checked_div(p.ua)
    });
    add(format!("%r = arith.index_cast %a : {ty} to index"), "index", as_signed);
    add(format!("%r = arith.index_castui %a : {ty} to index"), "index", as_unsigned);
    for to in others {
        let casts: &[_] = match width(to).cmp(&bits) {
            std::cmp::Ordering::Less => &[("trunci", as_signed)],
            std::cmp::Ordering::Equal => &[],
            std::cmp::Ordering::Greater => &[("extsi", as_signed), ("extui", as_unsigned)],
        };
        casts.iter().for_each(|&(name, model)| add(format!("%r = arith.{name} %a : {ty} to {to}"), to, model));
    }
    for to in ["f16", "bf16", "f32", "f64"].into_iter().filter(|&to| to != "f64" || others.contains(&"i64")) {
        let to_float = |name: &str| format!("%r = arith.{name} %a : {ty} to {to}");
        cases.push(Case::new(to_float("sitofp"), to, move |a, _| nearest(signed(a, bits), to)));
        cases.push(Case::new(to_float("uitofp"), to, move |a, _| nearest(a.into(), to)));
    }
    if bits == 32 {
        let and_back = "%r2 = arith.sitofp %a : i32 to f32\n%r = arith.fptosi %r2 : f32 to i32";
        cases.push(Case::new(and_back.into(), ty, |a, _| match i32::try_from(a as i32 as f32 as i64) {
            Ok(whole) => Want::Bits(whole.cast_unsigned().into()),
            Err(_) => Want::Anything,
        }));
    }
    cases
}

pub(super) fn batches() -> Vec<Batch> {
    let batch = |capabilities, ty: &str| {
        let (bits, all) = (width(ty), ["i1", "i4", "i8", "i16", "i32", "i64"]);
        let least = -(1_i128 << (bits - 1));
        let edges = [0, 1, 2, 3, 7, -1, -2, -3, -7, 100, -100, least, least + 1, -least - 1, (bits - 1).into()];
        // Halfway between two floats, and just past that.
        let ties = [2049, 65520, (1 << 24) + 1, (257 << 22) + 1, -(257 << 22) - 1, (257 << 40) + 1, (257 << 54) + 1];
        let values: Vec<u64> = edges.iter().chain(&ties).map(|&value| truncated(value, bits)).collect();
        let cases = cases(ty, &all[..if capabilities == FULL { 6 } else { 5 }]);
        Batch { capabilities, operand: ty.to_owned(), pairs: all_pairs(&values), cases }
    };
    let minimal = ["i1", "i4", "i8", "i16", "i32", "index"].map(|ty| batch(MINIMAL, ty));
    minimal.into_iter().chain(["i8", "i16", "i32", "i64", "index"].map(|ty| batch(FULL, ty))).collect()
}
