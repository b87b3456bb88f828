//! The kernel that runs a batch. Its buffers hold only 32-bit words, which any target can store.

use std::fmt::Write;

use super::{Batch, FULL, width};

/// The ops that make `%{name}`, of type `ty`, from the `i32` words `%{name}0` and `%{name}1`.
fn from_words(name: &str, ty: &str) -> String {
    let whole = format!("i{}", width(ty));
    let bits = match width(ty) {
        _ if ty == "index" => return format!("%{name} = index.casts %{name}0 : i32 to index\n"),
        64 => format!(
            "%{name}_low = arith.extui %{name}0 : i32 to i64
             %{name}_high = arith.extui %{name}1 : i32 to i64
             %{name}_raised = arith.shli %{name}_high, %half : i64
             %{name}_bits = arith.ori %{name}_low, %{name}_raised : i64"
        ),
        32 => format!("%{name}_bits = arith.bitcast %{name}0 : i32 to i32"),
        _ => format!("%{name}_bits = arith.trunci %{name}0 : i32 to {whole}"),
    };
    format!("{bits}\n%{name} = arith.bitcast %{name}_bits : {whole} to {ty}\n")
}

/// The ops that make the words `%r0` and `%r1` from `%r`.
fn to_words(ty: &str) -> String {
    let (whole, no_high) = (format!("i{}", width(ty)), "%r1 = arith.constant 0 : i32");
    let words = match width(ty) {
        _ if ty == "index" => return format!("%r0 = arith.index_castui %r : index to i32\n{no_high}\n"),
        64 => "%r0 = arith.trunci %r_bits : i64 to i32
               %r_high = arith.shrui %r_bits, %half : i64
               %r1 = arith.trunci %r_high : i64 to i32"
            .to_owned(),
        32 => format!("%r0 = arith.bitcast %r_bits : i32 to i32\n{no_high}"),
        _ => format!("%r0 = arith.extui %r_bits : {whole} to i32\n{no_high}"),
    };
    format!("%r_bits = arith.bitcast %r : {ty} to {whole}\n{words}\n")
}

/// The same ops on vectors, with constants in every lane.
fn on_vectors(ops: &str, lanes: usize) -> String {
    let (mut changed, mut is_constant) = (String::new(), false);
    for piece in ops.split_inclusive([' ', ',', '\n']) {
        let (word, end) = piece.split_at(piece.trim_end_matches([' ', ',', '\n']).len());
        let is_type = word == "index" || ["i", "f", "bf"].iter().any(|kind| word == format!("{kind}{}", width(word)));
        changed += &match word {
            _ if is_constant => format!("dense<{word}>{end}"),
            _ if is_type => format!("vector<{lanes}x{word}>{end}"),
            _ => piece.to_owned(),
        };
        is_constant = word == "arith.constant";
    }
    changed
}

/// Turns each group of `lanes` rows of `row` words into `row` vectors. With the two swapped, it turns them back.
pub(super) fn lanes_first(words: &[u32], row: usize, lanes: usize) -> Vec<u32> {
    let groups = words.chunks(row * lanes);
    groups.flat_map(|group| (0..row * lanes).map(move |n| group[n % lanes * row + n / lanes])).collect()
}

pub(super) fn kernel(batch: &Batch, lanes: usize) -> String {
    let word = if lanes == 1 { "i32".to_owned() } else { format!("vector<{lanes}xi32>") };
    let (input, output) = (format!("memref<?x4x{word}>"), format!("memref<?x{}x2x{word}>", batch.cases.len()));
    let mut body = String::new();
    for (n, name) in ["a0", "a1", "b0", "b1"].into_iter().enumerate() {
        _ = writeln!(body, "%c{n} = index.constant {n}\n%{name} = memref.load %in[%i, %c{n}] : {input}");
    }
    if batch.capabilities == FULL {
        body += "%half = arith.constant 32 : i64\n";
    }
    body += &(from_words("a", &batch.operand) + &from_words("b", &batch.operand));
    for (n, case) in batch.cases.iter().enumerate() {
        let stores = (0..2).map(|word| format!("memref.store %r{word}, %out[%i, %row, %c{word}] : {output}\n"));
        let (words, stores) = (to_words(&case.result), stores.collect::<String>());
        let ops = format!("{}\n{words}%row = index.constant {n}\n{stores}", case.text);
        body += &ops.replace("%r", &format!("%case{n}_r"));
    }
    if lanes > 1 {
        body = on_vectors(&body, lanes);
    }
    format!(
        "module attributes {{gpu.container_module, spirv.target_env = #spirv.target_env<
           #spirv.vce<v1.4, [{}], []>, #spirv.resource_limits<>>}} {{
         gpu.module @kernels {{
           gpu.func @main(%in: {input}, %out: {output}) kernel
               attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>}} {{
             %i = gpu.global_id x
             {body}gpu.return
           }}
         }} }}",
        batch.capabilities
    )
}
