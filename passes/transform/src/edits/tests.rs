//! Changes that stand for what any pass may do. Each pass's own tests go through the writer as well.

use std::sync::Arc;

use expect_test::{Expect, expect};
use spirl_ir::types::{Interned, Member, StructType};
use spirl_ir::{Attr, Body, NewOp, OpId, OpKind, Release, Replacements, Type};

use super::text_edits;
use crate::tests::{edited, verified};

/// The text after a change to the body of its first function.
#[track_caller]
fn changed(text: &str, change: impl Fn(&mut Body)) -> String {
    let analysis = verified(text);
    let before = &analysis.file().parts[0];
    let mut after = before.clone();
    let part = Arc::make_mut(&mut after.body);
    let function = part.stubs().next().unwrap().id;
    change(part.inner_mut(function));
    edited(before, &after, text, Release::DEFAULT)
}

/// Also requires the same result with other line endings and with tabs.
#[track_caller]
fn check(text: &str, change: impl Fn(&mut Body), expected: Expect) {
    let actual = changed(text, &change);
    expected.assert_eq(&format!("{}\n", actual.trim()));
    for (from, to) in [("\n", "\r\n"), ("  ", "\t")] {
        assert_eq!(changed(&text.replace(from, to), &change), actual.replace(from, to));
    }
}

fn find(body: &Body, kind: OpKind) -> Vec<OpId> {
    let mut found = Vec::new();
    body.root().walk(&mut |op| found.extend((op.kind() == kind).then_some(op.id)));
    found
}

/// Puts `new` in the place of `old`.
fn swap_in(body: &mut Body, old: OpId, new: &[OpId]) {
    let block = body.op(old).block().unwrap().id;
    for op in body.take_ops(block) {
        body.append_ops(block, if op == old { new.to_vec() } else { vec![op] });
    }
}

#[test]
fn no_change_is_no_edit() {
    let text = "func.func @f( %a :i32 ) { scf.execute_region { scf.yield }\n spirv.Branch ^b\n ^b : return }";
    let analysis = verified(text);
    let mut after = analysis.file().parts[0].clone();
    let part = Arc::make_mut(&mut after.body);
    let last = part.stubs().next_back().unwrap().id;
    part.inner_mut(last);
    assert_eq!(text_edits(&analysis.file().parts[0], &after, text, Release::DEFAULT), []);
}

#[test]
fn only_the_operand_type_or_attribute_changes() {
    let text = r#"
!word = i32
func.func @f(%a: !word loc("a"), %b: i32) attributes {z = 0x10 , a = [1,  2], gone} {
  %0 = spirv.IAdd %a ,%a: !word loc("sum")
  %1 = "spirv.ISub"(%a,  // left
                    %a) : (!word, !word) -> !word
  %2 = spirv.Undef: vector<2xi32>
  %3 = spirv.Constant dense<[1, 1]> : vector<2xi32>
  spirv.Branch ^next(%a : !word)
^next(%x: !word) :  // last
  return
}"#;
    let change = |body: &mut Body| {
        let (root, b) = (body.root().id, body.block(body.live_blocks()[0]).arguments().nth(1).unwrap().id);
        body.attrs_mut(root).remove("gone");
        body.attrs_mut(root).set("a", Attr::array([1, 3].map(|n| Attr::Int(n, Type::I64))));
        body.attrs_mut(root).set("new", Attr::Unit);
        for op in [OpKind::IAdd, OpKind::ISub].map(|kind| find(body, kind)[0]) {
            body.uses_mut(op)[1] = b;
        }
        body.set_kind(find(body, OpKind::IAdd)[0], OpKind::IMul);
        body.set_type(body.op(find(body, OpKind::Undef)[0]).result().id, Type::vector(3, Type::I32));
        let constant = find(body, OpKind::Constant)[0];
        let elements = spirl_ir::attrs::Elements { ty: Type::vector(3, Type::I32), bits: vec![1] };
        body.set_type(body.op(constant).result().id, elements.ty.clone());
        body.attrs_mut(constant).set("value", Attr::Dense(spirl_ir::types::Interned::new(elements)));
        let (branch, next) = (find(body, OpKind::Branch)[0], body.live_blocks()[1]);
        body.add_argument(next, Type::I32, "x");
        body.set_successors(branch, [(next, vec![body.op(branch).uses()[0], b])]);
    };
    check(
        text,
        change,
        expect![[r#"
            !word = i32
            func.func @f(%a: !word loc("a"), %b: i32) attributes {z = 0x10 , a = [1,  3], new} {
              %0 = spirv.IMul %a ,%b: !word loc("sum")
              %1 = "spirv.ISub"(%a,  // left
                                %b) : (!word, !word) -> !word
              %2 = spirv.Undef: vector<3xi32>
              %3 = spirv.Constant dense<1> : vector<3xi32>
              spirv.Branch ^next(%a, %b : i32, !word)
            ^next(%x: !word, %x_1: i32) :  // last
              return
            }
        "#]],
    );
}

#[test]
fn erased_ops_leave_their_comments() {
    let text = r#"
func.func @f(%a: i32) {
  // above
  %0 = spirv.IAdd %a, %a : i32  // beside
  %1 = spirv.IAdd %a,  // inside
      %a : i32

  %2 = spirv.IAdd %a, %a : i32

  spirv.mlir.selection {  // opening
    spirv.Branch ^end
  ^end:  // label
    spirv.mlir.merge
  }
  %3 = spirv.IAdd %a, %a : i32 return
}"#;
    check(
        text,
        |body| body.retain_ops(|op| op.kind() == OpKind::FuncReturn),
        expect![[r#"
        func.func @f(%a: i32) {
          // above
          // beside
          // inside

          // opening
          // label
          return
        }
    "#]],
    );
}

#[test]
fn new_ops_get_unused_names_and_a_replacement_inherits_one() {
    let text = r#"
func.func @f(%0: i32, %sum: i32) -> i32 {  // opening
    %old = spirv.ISub %0, %sum : i32  // beside
    return %old : i32
}"#;
    let change = |body: &mut Body| {
        let (old, entry) = (find(body, OpKind::ISub)[0], body.live_blocks()[0]);
        let cause = body.op(old).range();
        let undefined = |name| NewOp::new(OpKind::Undef).result(Type::I32).named(name);
        let mut new = ["", "0", "sum", "sum", "2 words"].map(|name| body.create(undefined(name), cause)).to_vec();
        new.extend([7, 8].map(|n| body.create(NewOp::constant(Attr::i32(n), Type::I32), cause)));
        let mut replacements = Replacements::default();
        replacements.insert(body.op(old).result().id, body.op(new[6]).result().id);
        body.replace_uses(&mut replacements);
        swap_in(body, old, &new);
        assert_eq!(body.block(entry).ops().len(), 8);
    };
    check(
        text,
        change,
        expect![[r#"
        func.func @f(%0: i32, %sum: i32) -> i32 {  // opening
            %1 = spirv.Undef : i32
            %2 = spirv.Undef : i32
            %sum_1 = spirv.Undef : i32
            %sum_2 = spirv.Undef : i32
            %_2_words = spirv.Undef : i32
            %cst7_i32 = spirv.Constant 7 : i32
            %old = spirv.Constant 8 : i32  // beside
            return %old : i32
        }
    "#]],
    );
}

#[test]
fn insertion_into_one_line() {
    let change = |body: &mut Body| {
        let last = find(body, OpKind::FuncReturn)[0];
        let new = body.create(NewOp::constant(Attr::bool(true), Type::BOOL), body.op(last).range());
        swap_in(body, last, &[new, last]);
    };
    expect![[r#"
        func.func @f() {
          %true = spirv.Constant true
          return }
    "#]]
    .assert_eq(&changed("func.func @f() { return }\n", change));
}

#[test]
fn moved_ops_take_their_text_along_and_are_renamed_only_on_a_clash() {
    let text = r#"
func.func @f(%a: i32) -> i32 {
  spirv.mlir.selection {
    // above
    %x = spirv.IAdd %a,  // inside
        %a : i32  // beside
    %y   = spirv.IMul %x, %x : i32
    spirv.Branch ^end  // stays
  ^end:
    spirv.mlir.merge
  }
  %x = spirv.ISub %a, %a : i32
  return %x : i32
}"#;
    let change = |body: &mut Body| {
        let header = body.take_ops(body.live_blocks()[1]);
        swap_in(body, find(body, OpKind::Selection)[0], &header[..2]);
    };
    check(
        text,
        change,
        expect![[r#"
        func.func @f(%a: i32) -> i32 {
          // stays
          // above
          %x = spirv.IAdd %a,  // inside
              %a : i32  // beside
          %y   = spirv.IMul %x, %x : i32
          %x_1 = spirv.ISub %a, %a : i32
          return %x_1 : i32
        }
    "#]],
    );
}

#[test]
fn blocks_move_and_old_ops_enter_new_regions() {
    let text = r#"
func.func @f() {
  call @f() : () -> ()  // again
  spirv.Branch ^second
^first:  // one
  return
^second:  // two
  %0 = spirv.Undef : i32
  spirv.Branch ^first
}"#;
    let change = |body: &mut Body| {
        let region = body.block(body.live_blocks()[0]).region().id;
        let blocks = body.take_blocks(region);
        body.append_blocks(region, [blocks[0], blocks[2], blocks[1]]);

        let call = find(body, OpKind::FuncCall)[0];
        let cause = body.op(call).range();
        let selection = body.create(NewOp::new(OpKind::Selection), cause);
        swap_in(body, call, &[selection]);
        let region = body.add_region(selection);
        let [header, merge] = ["", "first"].map(|name| body.create_block(region, name));
        let [branch, end] = [NewOp::new(OpKind::Branch).successor(merge, []), NewOp::new(OpKind::Merge)]
            .map(|op| body.create(op, cause));
        body.append_ops(header, [call, branch]);
        body.append_ops(merge, [end]);
        body.append_blocks(region, [header, merge]);
    };
    check(
        text,
        change,
        expect![[r#"
        func.func @f() {
          spirv.mlir.selection {
            func.call @f() : () -> ()  // again
            spirv.Branch ^first_1
          ^first_1:
            spirv.mlir.merge
          }
          spirv.Branch ^second
        // one
        ^second:  // two
          %0 = spirv.Undef : i32
          spirv.Branch ^first
        ^first:
          return
        }
    "#]],
    );
}

#[test]
fn an_op_that_its_form_cannot_hold_becomes_generic() {
    let text = r#"
func.func @f() {
  spirv.mlir.selection {  // opening
    spirv.Branch   ^end
  ^end:
    spirv.mlir.merge
  }
  return
}"#;
    check(
        text,
        |body| _ = body.attrs_mut(find(body, OpKind::Selection)[0]).set("note", Attr::Unit),
        expect![[r#"
        func.func @f() {
          // opening
          "spirv.mlir.selection"() <{selection_control = #spirv.selection_control<None>}> ({
            spirv.Branch   ^end
          ^end:
            spirv.mlir.merge
          }) {note} : () -> ()
          return
        }
    "#]],
    );
}

/// Gives every `spirv.Undef` a pointer to its type.
fn point(body: &mut Body) {
    for op in find(body, OpKind::Undef) {
        let result = body.op(op).result();
        let (id, ty) = (result.id, Type::pointer(result.ty().clone(), spirl_ir::enums::StorageClass::Private));
        body.set_type(id, ty);
    }
}

#[test]
fn a_new_type_keeps_the_aliases_that_are_in_scope() {
    let text = |[first, second]: [&str; 2]| {
        format!(
            "!row = !spirv.array<4 x f32>\nfunc.func @f() {{\n%0 = spirv.Undef : {first}\n%1 = spirv.Undef : {second}\n\
             return\n}}\n!late = vector<2xi32>"
        )
    };
    let expected = text(["!spirv.ptr<!row, Private>", "!spirv.ptr<vector<2xi32>, Private>"]);
    assert_eq!(changed(&text(["!row", "vector<2xi32>"]), point), expected);
}

#[test]
fn a_long_new_type_gets_an_alias_only_if_it_is_repeated() {
    let long = |scalar| format!("!spirv.struct<({})>", [scalar; 40].join(", "));
    let text = |aliases: &str, types: [&str; 3]| {
        let ops = types.map(|ty| format!("  spirv.Undef : {ty}\r\n")).concat();
        format!("!struct = i32\r\n\r\n{aliases}// About f.\r\nfunc.func @f() {{\r\n{ops}  return\r\n}}")
    };
    let change = |body: &mut Body| {
        for (op, scalar) in find(body, OpKind::Undef).into_iter().zip([Type::F32, Type::F32, Type::I32]) {
            let members = vec![Member { ty: scalar, offset: None, decorations: Vec::new() }; 40];
            let ty = Type::Struct(Interned::new(StructType::unnamed(members, Vec::new())));
            body.set_type(body.op(op).result().id, ty);
        }
    };
    let expected = text(&format!("!struct_1 = {}\r\n", long("f32")), ["!struct_1", "!struct_1", &long("i32")]);
    assert_eq!(changed(&text("", ["i8"; 3]), change), expected);
}

#[test]
fn a_copy_keeps_the_aliases_of_its_attributes() {
    let text = r#"
#table = dense<[1, 2, 3]> : vector<3xi32>
func.func @f() {
  %0 = spirv.Constant #table
  return
}"#;
    let change = |body: &mut Body| {
        let old = body.op(find(body, OpKind::Constant)[0]);
        let (id, cause) = (old.id, old.range());
        let copy = NewOp::constant(old.attr("value").unwrap().clone(), old.result().ty().clone()).named("copy");
        let new = body.create(copy, cause);
        swap_in(body, id, &[id, new]);
    };
    assert!(changed(text, change).contains("%copy = spirv.Constant #table"));
}

#[test]
fn the_members_of_a_changed_struct_keep_their_comments() {
    let text = |[first, second]: [&str; 2]| {
        format!(
            "func.func @f() {{\n%0 = spirv.Undef : !spirv.struct<(\n  {first}, // one\n  {second} // two\n)>\nreturn\n}}"
        )
    };
    let change = |body: &mut Body| {
        let members = [0, 4].map(|offset| Member { ty: Type::F32, offset: Some(offset), decorations: Vec::new() });
        let ty = Type::Struct(Interned::new(StructType::unnamed(members.into(), Vec::new())));
        body.set_type(body.op(find(body, OpKind::Undef)[0]).result().id, ty);
    };
    assert_eq!(changed(&text(["f32", "f32"]), change), text(["f32 [0]", "f32 [4]"]));
}
