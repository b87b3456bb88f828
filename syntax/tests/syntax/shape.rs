//! Where ops begin and end, and which nodes they hold.

use expect_test::{Expect, expect};
use spirl_syntax::{MAX_DEPTH, NodeOrToken, STACK_SIZE, SyntaxKind, SyntaxNode, Tree};

/// Shows each item on a line, with its tokens apart and its inner nodes as `Kind⟨...⟩`.
fn outline(node: &SyntaxNode, depth: usize, out: &mut String) {
    for child in node.children_with_tokens().filter(|child| !child.kind().is_trivia()) {
        match (child.kind(), child) {
            (SyntaxKind::OpName, name) => *out += &format!(" `{name}`"),
            (_, NodeOrToken::Token(token)) => *out += &format!(" {token}"),
            (kind @ (SyntaxKind::Part | SyntaxKind::Op | SyntaxKind::Label | SyntaxKind::Alias), child) => {
                *out += &format!("\n{}{kind:?}", "  ".repeat(depth));
                outline(child.as_node().unwrap(), depth + 1, out);
            }
            (kind, NodeOrToken::Node(child)) => {
                *out += &format!(" {kind:?}⟨");
                outline(&child, depth, out);
                *out += " ⟩";
            }
        }
    }
}

fn check(text: &str, expected: Expect) {
    let mut out = String::new();
    outline(&Tree::parse(text).root(), 0, &mut out);
    expected.assert_eq(&format!("{}\n", out.trim_start()));
}

#[test]
fn function_with_blocks() {
    check(
        r#"spirv.func @f(%x: i32) "None" attributes {a.b} {
             %a, %b:2 = a.pair %x {k = [1, -2.5e3]} : i32
             spirv.BranchConditional %b#1, ^next(%a : i32),
               ^next(%x : i32)
           ^next(%y: i32):
             return
           }"#,
        expect![[r#"
            Part
              Op `spirv.func` @f ( %x : i32 ) "None" attributes Braced⟨ { a.b } ⟩ Region⟨ {
                Op %a , %b : 2 = `a.pair` %x Braced⟨ { k = [ 1 , - 2.5e3 ] } ⟩ : i32
                Op `spirv.BranchConditional` %b#1 , ^next ( %a : i32 ) , ^next ( %x : i32 )
                Label ^next ( %y : i32 ) :
                Op `return` } ⟩
        "#]],
    );
}

#[test]
fn generic_form() {
    check(
        r#"%0 = "a.b"(%x)[^to] <{p = 1}> ({ "a.c"() : () -> () }, {}) {d} : (i32) -> i32 loc("f":1:2)"#,
        expect![[r#"
        Part
          Op %0 = `"a.b"` ( %x ) [ ^to ] Angled⟨ < { p = 1 } > ⟩ ( Region⟨ {
            Op `"a.c"` ( ) : ( ) -> ( ) } ⟩ , Braced⟨ { } ⟩ ) Braced⟨ { d } ⟩ : ( i32 ) -> i32 loc ( "f" : 1 : 2 )
    "#]],
    );
}

#[test]
fn shapes_are_split_at_each_x() {
    check(
        "a.b : vector<4x[2]xf32>, tensor<0x?xi8>, !spirv.array<4 x !spirv.ptr<f32, Input>>",
        expect![[r#"
        Part
          Op `a.b` : Angled⟨ vector < 4 x [ 2 ] x f32 > ⟩ , Angled⟨ tensor < 0 x ? x i8 > ⟩ , Angled⟨ !spirv.array < 4 x Angled⟨ !spirv.ptr < f32 , Input > ⟩ > ⟩
    "#]],
    );
}

#[test]
fn aliases_parts_and_metadata() {
    check(
        "!t = f32\n#set = affine_set<(d) : (d >= 0)>\na.b\n// -----\n{-# r: {} #-}",
        expect![[r#"
        Part
          Alias !t = f32
          Alias #set = Angled⟨ affine_set < ( d ) : ( d > = 0 ) > ⟩
          Op `a.b` // -----
        Part
          Alias {-# r: {} #-}
    "#]],
    );
}

#[test]
fn ops_need_no_line_breaks() {
    check(
        "func.func @f() { %0 = a.b : i32 %1 = a.c %0 a.d ^b: return }",
        expect![[r#"
        Part
          Op `func.func` @f ( ) Region⟨ {
            Op %0 = `a.b` : i32
            Op %1 = `a.c` %0
            Op `a.d`
            Label ^b :
            Op `return` } ⟩
    "#]],
    );
}

#[test]
fn a_region_may_start_with_an_op_that_is_only_a_name_and_a_type() {
    check(
        "a.b {a.key: 1} { a.c : i32 }",
        expect![[r#"
        Part
          Op `a.b` Braced⟨ { a.key : 1 } ⟩ Region⟨ {
            Op `a.c` : i32 } ⟩
    "#]],
    );
}

#[test]
fn ops_may_span_lines() {
    check(
        "scf.for\n%i = %a to %b\nstep %c\n{\n%x,\n%y =\na.b\n: i32\n}",
        expect![[r#"
        Part
          Op `scf.for` %i = %a to %b step %c Region⟨ {
            Op %x , %y = `a.b` : i32 } ⟩
    "#]],
    );
}

#[test]
fn an_unclosed_bracket_or_string_ends_with_its_op() {
    check(
        "%0 = a.b (%x\n%1 = a.c : vector<4xf32\n%2 = a.d \"open\na.e {k = 1\na.f %0",
        expect![[r#"
        Part
          Op %0 = `a.b` ( %x
          Op %1 = `a.c` : Angled⟨ vector < 4 x f32 ⟩
          Op %2 = `a.d` "open
          Op `a.e` Braced⟨ { k = 1 ⟩
          Op `a.f` %0
    "#]],
    );
}

#[test]
fn an_unclosed_function_ends_at_the_next() {
    check(
        "module {\n  func.func @f() {\n    a.b {\n      a.c %x\n  func.func @g() {\n    return\n  }\n}",
        expect![[r#"
        Part
          Op `module` Region⟨ {
            Op `func.func` @f ( ) Region⟨ {
              Op `a.b` Region⟨ {
                Op `a.c` %x ⟩ ⟩
            Op `func.func` @g ( ) Region⟨ {
              Op `return` } ⟩ } ⟩
    "#]],
    );
}

#[test]
fn stray_text_is_an_op_without_a_name() {
    check(
        "} ) é\n%0 =\n%1 = a.b",
        expect![[r#"
        Part
          Op } ) é
          Op %0 =
          Op %1 = `a.b`
    "#]],
    );
}

#[test]
fn nesting_past_the_limit_is_flat() {
    let count_too_deep = |text: String| {
        let count = move || Tree::parse(&text).root().descendants().filter(|n| n.kind() == SyntaxKind::TooDeep).count();
        std::thread::Builder::new().stack_size(STACK_SIZE).spawn(count).unwrap().join().unwrap()
    };
    let limit = MAX_DEPTH as usize;
    for (depth, expected) in [(limit, 0), (limit + 1, 1), (20 * limit, 1)] {
        assert_eq!(count_too_deep("a.b {\n".repeat(depth) + "a.c %x" + &"}".repeat(depth)), expected);
        assert_eq!(count_too_deep(format!("a.b : {}{}", "tuple<".repeat(depth), ">".repeat(depth))), expected);
    }
}

#[test]
fn the_headers_of_pass_dumps_separate_parts() {
    let parts = |line: &str| spirl_syntax::Tree::parse(&format!("a.b\n{line}\r\na.c")).root().children().count();
    for header in [
        "// -----// IR Dump After CSE (cse) //----- //",
        "// -----// IR Dump Before CSE //----- //",
        "// -----// IR Dump After CSE Failed (cse) //----- //",
        "// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //",
        "// -----// IR Dump After InlinerPass: inline{max-iterations=4 } //----- //",
        "// *** IR Dump After CSE ***",
    ] {
        assert_eq!(parts(header), 2, "{header}");
    }
    for comment in ["// ----------", "// -----// Helpers //----- //", "// IR Dump After CSE"] {
        assert_eq!(parts(comment), 1, "{comment}");
    }
}
