//! Text in, text out. The fixtures are written just as they print.

use std::collections::HashSet;
use std::convert::Infallible;

use expect_test::{Expect, expect};
use spirl_syntax::{TextSize, Tree};

use super::form::visit_printed;
use super::{PrintOptions, print};
use crate::ops::form::Piece;
use crate::{Body, File, Op, OpKind};

const FIXTURES: &[&str] = &[
    include_str!("../../fixtures/arithmetic.mlir"),
    include_str!("../../fixtures/collectives.mlir"),
    include_str!("../../fixtures/composites.mlir"),
    include_str!("../../fixtures/control-flow.mlir"),
    include_str!("../../fixtures/graphs.mlir"),
    include_str!("../../fixtures/groups.mlir"),
    include_str!("../../fixtures/images.mlir"),
    include_str!("../../fixtures/kernels.mlir"),
    include_str!("../../fixtures/loops.mlir"),
    include_str!("../../fixtures/launches.mlir"),
    include_str!("../../fixtures/memory.mlir"),
    include_str!("../../fixtures/memrefs.mlir"),
    include_str!("../../fixtures/modules.mlir"),
    include_str!("../../fixtures/vectors.mlir"),
    UNVERIFIED,
];

/// What only releases after the default one can say.
const NEWEST_FIXTURES: &[&str] = &[
    include_str!("../../fixtures/newest/clauses.mlir"),
    include_str!("../../fixtures/newest/launches.mlir"),
    include_str!("../../fixtures/newest/collectives.mlir"),
    include_str!("../../fixtures/newest/numbers.mlir"),
    include_str!("../../fixtures/newest/ops.mlir"),
    include_str!("../../fixtures/newest/tosa.mlir"),
    include_str!("../../fixtures/newest/vectors.mlir"),
];

/// Ops that the default release no longer has, as release 19 prints them.
const EARLIER_FIXTURE: &str = include_str!("../../fixtures/earlier/vectors.mlir");

/// Forms that read well, but that no valid op takes.
const UNVERIFIED: &str = r#"module {
  func.func @f(%arg0: i32) {
    %0 = spirv.ImageRead %arg0, %arg0 ["Offset"], %arg0 : i32, i32, i32 -> f32
    %1 = spirv.ImageFetch %arg0, %arg0 ["Offset"], %arg0 : i32, i32, i32 -> f32
    %2 = spirv.ImageDrefGather %arg0, %arg0, %0 ["Offset"], %arg0 : i32, i32, f32, i32 -> f32
    spirv.ImageWrite %arg0, %arg0, %0 ["Offset"], %arg0 : i32, i32, f32, i32
    scf.forall () in () {
      scf.forall.in_parallel {
        gpu.barrier
      }
    }
    scf.parallel unsigned () = () to () step () {
      scf.reduce 
    }
  }
}"#;

const CUSTOM: PrintOptions<'_> = PrintOptions { release: crate::Release::DEFAULT, generic: false, locations: None };
const GENERIC: PrintOptions<'_> = PrintOptions { release: crate::Release::DEFAULT, generic: true, locations: None };

fn read(text: &str) -> File {
    fn check(body: &Body) {
        assert_eq!(body.source.diagnostics, []);
        body.inners().for_each(|inner| check(&inner.body));
    }
    let file = File::read(&Tree::parse(text), None);
    check(&file.parts[0].body);
    file
}

fn reprint(text: &str, options: PrintOptions<'_>) -> String {
    print(&read(text).parts[0], &options)
}

fn with_locations(text: &str) -> String {
    let locate = |offset: TextSize| {
        let before = &text[..usize::from(offset)];
        ("in.mlir", before.split('\n').count() as u32, before.rsplit('\n').next().unwrap().len() as u32 + 1)
    };
    reprint(text, PrintOptions { release: crate::Release::DEFAULT, generic: false, locations: Some(&locate) })
}

/// What is printed also reads back as the same ops.
fn check(text: &str, expected: Expect) {
    let printed = reprint(text, CUSTOM);
    expected.assert_eq(&format!("{}\n", printed.trim_end()));
    assert_eq!(reprint(&printed, GENERIC), reprint(text, GENERIC));
}

fn walk(op: Op<'_>, visit: &mut impl FnMut(Op<'_>)) {
    visit(op.resolved());
    op.resolved().children().for_each(|child| walk(child, visit));
}

#[test]
fn a_negative_case_is_read_as_it_is_printed() {
    let printed = |case: &str| {
        let text =
            format!("func.func @f(%x: si8) {{ spirv.Switch %x : si8, [default: ^end, {case}: ^end]\n^end:\nreturn }}");
        let file = crate::File::read(&spirl_syntax::Tree::parse(&text), None);
        super::print(&file.parts[0], &super::PrintOptions { generic: true, ..Default::default() })
    };
    assert!(printed("214").contains("literals = dense<-42> : vector<1xsi8>"));
    assert_eq!(printed("214"), printed("-42"));
}

#[test]
fn custom_forms_print_as_they_are_read() {
    for fixture in FIXTURES {
        assert_eq!(reprint(fixture, CUSTOM).trim_end(), fixture.trim_end());
    }
}

#[test]
fn custom_forms_survive_generic_form() {
    for fixture in FIXTURES {
        assert_eq!(reprint(&reprint(fixture, GENERIC), CUSTOM).trim_end(), fixture.trim_end());
    }
}

#[test]
fn the_newest_forms_print_as_they_are_read_and_survive_generic_form() {
    let [custom, generic] =
        [CUSTOM, GENERIC].map(|options| PrintOptions { release: crate::Release::NEWEST, ..options });
    for fixture in NEWEST_FIXTURES {
        assert_eq!(reprint(fixture, custom).trim_end(), fixture.trim_end());
        assert_eq!(reprint(&reprint(fixture, generic), custom).trim_end(), fixture.trim_end());
    }
}

#[test]
fn earlier_forms_survive_their_own_generic_form() {
    let release = crate::Release::new(19).unwrap();
    let generic = reprint(EARLIER_FIXTURE, PrintOptions { release, ..GENERIC });
    assert!(generic.contains("<{mask = [5, 0]}>"), "{generic}");
    assert_eq!(reprint(&generic, PrintOptions { release, ..CUSTOM }).trim_end(), EARLIER_FIXTURE.trim_end());
}

#[test]
fn custom_forms_survive_debug_info() {
    for fixture in FIXTURES {
        let located = with_locations(fixture);
        assert_eq!(with_locations(&located), located);
        assert_eq!(reprint(&located, CUSTOM).trim_end(), fixture.trim_end());
    }
}

#[test]
fn the_fixtures_exercise_every_piece_of_every_form() {
    fn is_covered(pieces: &[Piece], seen: &HashSet<*const Piece>) -> bool {
        pieces.iter().all(|piece| match piece {
            Piece::Group(group) => is_covered(group, seen),
            _ => seen.contains(&std::ptr::from_ref(piece)),
        })
    }
    let mut seen = HashSet::new();
    for fixture in FIXTURES.iter().chain(NEWEST_FIXTURES).chain([&EARLIER_FIXTURE]) {
        walk(read(fixture).parts[0].body.root(), &mut |op| {
            let Ok(()) = visit_printed::<Infallible>(op, &op.def().signature().form, &mut |piece| {
                seen.insert(std::ptr::from_ref(piece));
                Ok(())
            });
        });
    }
    let missed = OpKind::all().filter(|kind| !is_covered(&kind.def().signature().form, &seen));
    assert_eq!(missed.collect::<Vec<_>>(), []);
}

#[test]
fn what_a_form_would_lose_prints_in_generic_form() {
    check(
        r#"
spirv.GlobalVariable @g {binding = 1 : i32, descriptor_set = 0 : i32, built_in = "Position"} : !spirv.ptr<f32, Input>
"spirv.func"() <{sym_name = "d", function_type = (i32) -> (), arg_attrs = [{}],
                 function_control = #spirv.function_control<None>}> ({}) : () -> ()
spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
  %0 = "spirv.Constant"() <{value = 1.0 : f32}> {a.note} : () -> f32
  "spirv.Store"(%p, %0) {a.note} : (!spirv.ptr<f32, Function>, f32) -> ()
  %1 = "spirv.Constant"() <{value = dense<1> : vector<2xi32>}> : () -> !spirv.array<2 x i32>
  %2 = spirv.Constant [1 : i32, 2.0 : f32] : !spirv.struct<(i32, f32)>
  spirv.Return
}"#,
        expect![[r#"
            module {
              "spirv.GlobalVariable"() <{binding = 1 : i32, built_in = "Position", descriptor_set = 0 : i32, sym_name = "g", type = !spirv.ptr<f32, Input>}> : () -> ()
              "spirv.func"() <{arg_attrs = [{}], function_control = #spirv.function_control<None>, function_type = (i32) -> (), sym_name = "d"}> ({
              }) : () -> ()
              spirv.func @f(%arg0: !spirv.ptr<f32, Function>) "None" {
                %cst_f32 = "spirv.Constant"() <{value = 1.000000e+00 : f32}> {a.note} : () -> f32
                "spirv.Store"(%arg0, %cst_f32) {a.note} : (!spirv.ptr<f32, Function>, f32) -> ()
                %cst = "spirv.Constant"() <{value = dense<1> : vector<2xi32>}> : () -> !spirv.array<2 x i32>
                %cst_0 = spirv.Constant [1 : i32, 2.000000e+00 : f32] : !spirv.struct<(i32, f32)>
                spirv.Return
              }
            }
        "#]],
    );
}

#[test]
fn other_dialects_print_as_written() {
    check(
        r#"
!buffer = memref<8xf32, affine_map<(i) -> (i + 1)>>
func.func @f(%buffer: !buffer, %n: index) {
  %pair:2 = "a.two"() <{p = 1}> ({ ^entry: }, {}) {k = affine_set<(i) : (i >= 0)>} : () -> (index, f32)
  %sum = scf.for %i = %n to %n step %pair#0 iter_args(%so_far = %pair#1) -> (f32) {
    %x = memref.load %buffer[%i] : !buffer
    func.call @f(%buffer, %i) : (!buffer, index) -> ()
    scf.yield %x : f32
  }
  cf.br ^next(%sum : f32)
^next(%last: f32):
  return
}
{-# dialect_resources: {} #-}"#,
        expect![[r##"
            #map = affine_map<(d0) -> (d0 + 1)>
            #set = affine_set<(d0) : (d0 >= 0)>
            module {
              func.func @f(%arg0: memref<8xf32, #map>, %arg1: index) {
                %0:2 = "a.two"() <{p = 1 : i64}> ({
                ^bb0:
                }, {
                }) {k = #set} : () -> (index, f32)
                %1 = scf.for %arg2 = %arg1 to %arg1 step %0#0 iter_args(%arg3 = %0#1) -> (f32) {
                  %3 = memref.load %arg0[%arg2] : memref<8xf32, #map>
                  func.call @f(%arg0, %arg2) : (memref<8xf32, #map>, index) -> ()
                  scf.yield %3 : f32
                }
                cf.br ^bb1(%1 : f32)
              ^bb1(%2: f32):  // pred: ^bb0
                return
              }
            }

            {-# dialect_resources: {} #-}
        "##]],
    );
}

#[test]
fn generic_form_numbers_the_last_function_first() {
    let text = r#"
func.func @a(%c: i1, %i: i32) {
  spirv.BranchConditional %c, ^b(%i : i32), ^c
^b(%j: i32):
  spirv.Switch %j : i32, [default: ^c, 1: ^b(%j : i32)]
^c:
  return
}
func.func @b(%i: i32) {
  %0 = spirv.Constant true
  return
}"#;
    expect![[r#"
        "builtin.module"() ({
          "func.func"() <{function_type = (i1, i32) -> (), sym_name = "a"}> ({
          ^bb0(%arg1: i1, %arg2: i32):
            "spirv.BranchConditional"(%arg1, %arg2)[^bb1, ^bb2] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, i32) -> ()
          ^bb1(%1: i32):  // 2 preds: ^bb0, ^bb1
            "spirv.Switch"(%1, %1)[^bb2, ^bb1] <{case_operand_segments = array<i32: 1>, literals = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i32, i32) -> ()
          ^bb2:  // 2 preds: ^bb0, ^bb1
            "func.return"() : () -> ()
          }) : () -> ()
          "func.func"() <{function_type = (i32) -> (), sym_name = "b"}> ({
          ^bb0(%arg0: i32):
            %0 = "spirv.Constant"() <{value = true}> : () -> i1
            "func.return"() : () -> ()
          }) : () -> ()
        }) : () -> ()

    "#]].assert_eq(&reprint(text, GENERIC));
}

#[test]
fn locations_get_aliases() {
    let text = r#"func.func @f(%a: i32 loc("a"("f.py":1:2)), %b: i32) {
  %0 = spirv.IAdd %a, %b : i32
  return loc(callsite("g" at "f.py":1:2))
}"#;
    expect![[r##"
        #loc2 = loc("f.py":1:2)
        #loc3 = loc("in.mlir":1:44)
        #loc6 = loc("a"(#loc2))
        module {
          func.func @f(%arg0: i32 loc("a"(#loc2)), %arg1: i32 loc("in.mlir":1:44)) {
            %0 = spirv.IAdd %arg0, %arg1 : i32 loc(#loc4)
            return loc(#loc7)
          } loc(#loc1)
        } loc(#loc)
        #loc = loc("in.mlir":0:0)
        #loc1 = loc("in.mlir":1:1)
        #loc4 = loc("in.mlir":2:8)
        #loc5 = loc("g")
        #loc7 = loc(callsite(#loc5 at #loc2))

    "##]]
    .assert_eq(&with_locations(text));
}
