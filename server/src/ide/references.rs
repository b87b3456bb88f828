//! Goes to a name's definition, and finds its uses.

use spirl_syntax::{TextRange, TextSize};

use super::Snapshot;

pub(crate) struct References {
    pub(crate) definition: TextRange,
    pub(crate) uses: Vec<TextRange>,
}

pub(crate) fn definition(snapshot: &Snapshot, offset: TextSize) -> Option<TextRange> {
    snapshot.named_at(offset).map(|(named, _)| snapshot.definition_range(named))
}

pub(crate) fn references(snapshot: &Snapshot, offset: TextSize) -> Option<References> {
    let (named, _) = snapshot.named_at(offset)?;
    Some(References { definition: snapshot.definition_range(named), uses: snapshot.uses(named) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::fixture::Fixture;

    /// From each marked name, finds all of them, with the one at `$0` as their definition.
    #[track_caller]
    fn check(text: &str) {
        let Fixture { snapshot, cursor, marked } = Fixture::new(text);
        let (defined, used): (Vec<TextRange>, Vec<TextRange>) = marked.iter().partition(|range| range.contains(cursor));
        for offset in marked.iter().flat_map(|range| [range.start(), range.end()]) {
            let found = references(&snapshot, offset).unwrap();
            assert_eq!((found.definition, &found.uses), (defined[0], &used));
            assert_eq!(definition(&snapshot, offset), Some(defined[0]));
        }
    }

    #[test]
    fn values() {
        check(
            "func.func @f(«$0%x»: i32) { %y = spirv.IAdd «%x», «%x» : i32 return }\nfunc.func @g(%x: i32) { a.b %x }",
        );
        check("a.b {\n «$0%pair»:2 = a.c\n a.d «%pair»#0, «%pair»#1 }");
        check("a.b {\n a.c «%late»\n^next(«$0%late»: i32):\n a.c «%late» }");
        check("scf.for «$0%i» = 0 to 4 { a.b «%i» }\nscf.for %i = 0 to 4 { a.b %i }");
        check(
            "«$0%c» = spirv.Constant 1 : i32\n%0 = spirv.SpecConstantOperation wraps \"spirv.Not\"(«%c») : (i32) -> i32",
        );
    }

    #[test]
    fn values_in_and_below_broken_ops() {
        check("spirv.func @f(«$0%x»: i32 {\n %y = spirv.IAdd «%x»,\n %z = spirv.Nt «%x» : i32\n}");
    }

    #[test]
    fn blocks() {
        check(
            r#"spirv.func @f(%c: i1) "None" { spirv.BranchConditional %c, «^a», «^a»
«$0^a»:
  spirv.mlir.selection { spirv.Branch ^a
  ^a: spirv.mlir.merge }
  spirv.Branch «^a» }"#,
        );
    }

    #[test]
    fn symbols() {
        check(
            r#"spirv.module Logical GLSL450 {
  spirv.EntryPoint "GLCompute" «@main»
  spirv.func «$0@main»() "None" { spirv.FunctionCall «@"main"»() : () -> () }
}
module { func.func private @main() }"#,
        );
        check("gpu.module @m { gpu.func «$0@k»() {} }\nfunc.func @k() { gpu.launch_func @m::«@k» }");
        check(
            r#""func.func"() <{sym_name = «$0"f"», function_type = () -> ()}> ({ func.call «@f»() : () -> () }) : () -> ()"#,
        );
    }

    #[test]
    fn aliases() {
        check("«$0!t» = f32\n!u = vector<4x«!t»>\nfunc.func private @f(«!t»)\n// -----\n!t = i32");
    }

    #[test]
    fn undefined_names_lead_nowhere() {
        for text in ["a.b %$0x", "a.b { a.c ^$0x }", "func.call @$0x() : () -> ()", "a.b !$0x", "$0"] {
            let Fixture { snapshot, cursor, .. } = Fixture::new(text);
            assert_eq!(definition(&snapshot, cursor), None, "{text}");
        }
    }
}
