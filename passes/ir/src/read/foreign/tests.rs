use spirl_syntax::{TextEdit, Tree};

use crate::print::{PrintOptions, print};
use crate::{Diagnostic, File, OpKind, Release};

const HEADER: &str = "gpu.func @f(%arg0: memref<4xi32>, %arg1: index, %arg2: i32, %arg3: !some.buffer) {";

fn in_function(op: &str) -> String {
    format!("{HEADER}\n{op}\ngpu.return\n}}")
}

fn errors(text: &str, pin: Option<u8>) -> Vec<Diagnostic> {
    let file = File::read_pinned(&Tree::parse(text), pin.and_then(Release::new), None);
    file.parts[0].body.inners().next().unwrap().body.diagnostics().to_vec()
}

/// Reads an op with no complaint, and prints it as it was written.
#[track_caller]
fn kind_of(op: &str) -> OpKind {
    let file = File::read(&Tree::parse(&in_function(op)), None);
    let function = &file.parts[0].body.inners().next().unwrap().body;
    assert!(function.diagnostics().is_empty(), "{:?}", function.diagnostics());
    let printed = print(&file.parts[0], &PrintOptions::default());
    assert!(printed.contains(op), "{printed}");
    function.root().children().next().unwrap().kind()
}

/// The op has one error, at the text `at`, whose first fix gives `mended`.
#[track_caller]
fn check_slip(op: &str, at: &str, mended: &str) {
    let text = in_function(op);
    let [error] = &errors(&text, None)[..] else { panic!("{op}: {:?}", errors(&text, None)) };
    assert_eq!(&text[error.range], at, "{}", error.message);
    let fix = error.fixes.first().unwrap_or_else(|| panic!("no fix: {}", error.message));
    assert_eq!(TextEdit::apply(&text, &fix.edits), in_function(mended));
    assert_eq!(errors(&in_function(mended), None), []);
}

#[test]
fn text_that_fits_gets_its_row() {
    assert_eq!(kind_of("%0 = memref.load %arg0[%arg1] {alignment = 8 : i64} : memref<4xi32>"), OpKind::MemRefLoad);
    assert_eq!(kind_of("memref.store %arg2, %arg0[%arg1] : memref<4xi32>"), OpKind::MemRefStore);
    let atomic = "%0 = memref.atomic_rmw maxu %arg2, %arg0[%arg1] : (i32, memref<4xi32>) -> i32";
    assert_eq!(kind_of(atomic), OpKind::MemRefAtomic);
    let cast = "%0:2 = builtin.unrealized_conversion_cast %arg1 : index to i16, i16";
    assert_eq!(kind_of(cast), OpKind::ConversionCast);
}

#[test]
fn what_may_be_right_is_opaque() {
    for op in [
        "%0 = memref.load %arg3[%arg1] : !some.buffer",
        r#"%0 = "arith.addi"(%arg2, %arg2) <{saturating}> : (i32, i32) -> i32"#,
        "%0 = arith.constant dense<1> : memref<4xi32>",
        "%0 = arith.index_cast %arg0 : memref<4xi32> to memref<4xindex>",
        "vector.mask %arg2 { vector.yield } : vector<4xi1>",
        "%0 = gpu.spgemm_create_descr",
        "tpu.barrier %arg2",
    ] {
        assert_eq!(kind_of(op), OpKind::Opaque, "{op}");
    }
}

#[test]
fn a_misspelt_word_is_one_error_with_a_fix() {
    for (op, wrong, right) in [
        ("%0 = # %arg0[%arg1] : memref<4xi32>", "memref.lod", "memref.load"),
        ("%0 = # %arg2, %arg2 : i32", "rith.addi", "arith.addi"),
        ("%0 = # %arg2 : i32", "arith.ctpop", "math.ctpop"),
        ("%0 = #", "gpu.spgem_create_descr", "gpu.spgemm_create_descr"),
        ("# %i = %arg1 to %arg1 step %arg1 { scf.yield }", "scf.fo", "scf.for"),
        ("%0 = arith.addi %arg1, %arg1 : #", "indx", "index"),
        ("%0 = gpu.thread_id #", "w", "x"),
        ("%0 = arith.cmpi #, %arg1, %arg1 : index", "sltt", "slt"),
        ("%0 = arith.addi %arg2, %arg2 #<nsw> : i32", "overflw", "overflow"),
        ("%0 = arith.addi %arg2, %arg2 overflow<#> : i32", "nw", "nsw"),
        ("%0 = gpu.lane_id # 32", "upper_boud", "upper_bound"),
        ("scf.for %i = %arg1 # %arg1 step %arg1 {}", "t", "to"),
        (
            "%0 = scf.for %i = %arg1 to %arg1 step %arg1 #(%x = %arg2) -> i32 { scf.yield %x : i32 }",
            "iter_arg",
            "iter_args",
        ),
        ("%0 = memref.atomic_rmw # %arg2, %arg0[%arg1] : (i32, memref<4xi32>) -> i32", "adi", "addi"),
        ("%0 = memref.alloc() : memref<f32, #<workgroup>>", "#gpu.adress_space", "#gpu.address_space"),
    ] {
        check_slip(&op.replace('#', wrong), wrong, &op.replace('#', right));
    }
}

#[test]
fn a_missing_sign_is_one_error_with_a_fix() {
    for (op, sign, at) in [
        ("%0 = arith.addi %arg2, %arg2# i32", " :", "i32"),
        ("%0 = arith.addi %arg2# %arg2 : i32", ",", "%arg2"),
        ("%0 = memref.load %arg0[%arg1# : memref<4xi32>", "]", ":"),
        ("%0 = memref.load %arg0#%arg1] : memref<4xi32>", "[", "%arg1"),
        ("%0 = gpu.lane_id\n%1# arith.addi %0, %0 : index\n%2 = arith.muli %1, %1 : index", " =", "%1"),
        ("scf.for %i# %arg1 to %arg1 step %arg1 {}", " =", "%arg1"),
    ] {
        check_slip(&op.replace('#', ""), at, &op.replace('#', sign));
    }
}

#[test]
fn stray_words_are_one_error_wherever_they_stand() {
    for ops in ["hello world", "%0 = arith.addi %arg2, %arg2 : i32\nhello world\n%1 = arith.muli %0, %0 : i32"] {
        let text = in_function(ops);
        let places: Vec<&str> = errors(&text, None).iter().map(|error| &text[error.range]).collect();
        assert_eq!(places, ["hello"]);
    }
}

#[test]
fn an_unclosed_type_hides_no_later_argument() {
    let text = "gpu.func @f(%a: memref<4xi32, %n: index) {\n%0 = arith.addi %n, %n : index\ngpu.return\n}";
    assert_eq!(errors(text, None).len(), 1);
}

#[test]
fn an_op_with_no_row_belongs_to_its_releases() {
    let text = in_function("%0 = vector.flat_transpose %arg3 : !some.buffer");
    assert_eq!((errors(&text, None).len(), errors(&text, Some(21)).len()), (0, 0));
    assert!(errors(&text, Some(22))[0].message.contains("needs MLIR 10 to 21"));
}

#[test]
fn the_forms_of_old_releases_get_the_benefit_of_the_doubt() {
    let text = in_function("%0 = memref.load %arg0[%arg1] in some way");
    assert_eq!((errors(&text, Some(14)).len(), errors(&text, Some(22)).len()), (0, 1));
}

#[test]
fn a_forall_keeps_its_shared_tensors() {
    let text = in_function(
        r#"%0 = some.tensor : tensor<4xf32>
%1 = "scf.forall"(%0) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>,
    staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
^bb0(%i: index, %shared: tensor<4xf32>):
  "scf.forall.in_parallel"() ({ ^bb0: }) : () -> ()
}) : (tensor<4xf32>) -> tensor<4xf32>"#,
    );
    let file = File::read(&Tree::parse(&text), None);
    let printed = print(&file.parts[0], &PrintOptions::default());
    assert!(printed.contains(r#"%1 = "scf.forall"(%0)"#), "{printed}");
}

#[test]
fn keywords_may_be_written_as_attributes() {
    let ops = "%0 = gpu.thread_id #gpu<dim y>\n%1 = arith.addi %0, %0 overflow #signed : index";
    let text = format!("#signed = #arith.overflow<nsw>\n{}", in_function(ops));
    let file = File::read(&Tree::parse(&text), None);
    let printed = print(&file.parts[0], &PrintOptions::default());
    assert!(printed.contains(" y\n") && printed.contains("overflow<nsw> : index"), "{printed}");
    assert_eq!(errors(&text, None), []);
}

#[test]
fn every_release_reads_the_properties_of_a_region_from_its_dictionary() {
    assert_eq!(errors(&in_function("scf.execute_region { scf.yield %arg2 : i32 } {no_inline}"), Some(24)), []);
}

#[test]
fn only_old_releases_insert_a_vector_with_no_dimensions() {
    let text = in_function(
        "%0 = vector.broadcast %arg2 : i32 to vector<i32>
%1 = vector.broadcast %arg2 : i32 to vector<2xi32>
%2 = vector.insert %0, %1[0] : vector<i32> into vector<2xi32>",
    );
    assert_eq!((errors(&text, Some(19)).len(), errors(&text, Some(22)).len()), (0, 1));
}
