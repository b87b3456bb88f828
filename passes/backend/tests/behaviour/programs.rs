//! Functions from one integer to another, which can be both interpreted and written as a module.

use proptest::prelude::*;

pub(crate) const INVOCATIONS: u32 = 16;

type Sub = Box<Expression>;

/// The mnemonic of an op, and what it computes.
type Operator = (&'static str, fn(u32, u32) -> u32);

const OPERATORS: &[Operator] = &[
    ("IAdd", u32::wrapping_add),
    ("ISub", u32::wrapping_sub),
    ("IMul", u32::wrapping_mul),
    ("BitwiseXor", |a, b| a ^ b),
];

/// A condition holds if its value is odd.
#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Constant(u32),
    /// Counts back from the newest value in scope, and wraps around.
    InScope(usize),
    Binary(Operator, Sub, Sub),
    If(Sub, Sub, Sub),
    /// A selection whose two edges go straight to its merge block.
    Pick(Sub, Sub, Sub),
    /// On the low two bits: 0 and 2 share the first case, 1 has the second, and 3 gives the selector.
    Switch(Sub, Sub, Sub),
    /// The step runs up to three times, by the count's low bits. It sees the counter and its last result.
    Loop {
        count: Sub,
        step: Sub,
        stops_when_odd: bool,
    },
    Call {
        argument: Sub,
        body: Sub,
    },
    /// Returns an odd value from the function, and goes on with an even one.
    ReturnIfOdd(Sub),
    /// The second sees the first, as the argument of a new block.
    Let(Sub, Sub),
    /// Adds to a variable that starts from a constant each time.
    Accumulate(u32, Sub),
}

pub(crate) fn any() -> impl Strategy<Value = Expression> {
    use Expression::*;
    let leaf = prop_oneof![1 => (0..8u32).prop_map(Constant), 2 => (0..4usize).prop_map(InScope)];
    let tree = leaf.prop_recursive(4, 64, 2, |inner| {
        let sub = || inner.clone().prop_map(Box::new);
        prop_oneof![
            (prop::sample::select(OPERATORS), sub(), sub()).prop_map(|(operator, a, b)| Binary(operator, a, b)),
            (sub(), sub(), sub()).prop_map(|(a, b, c)| If(a, b, c)),
            (sub(), sub(), sub()).prop_map(|(a, b, c)| Pick(a, b, c)),
            (sub(), sub(), sub()).prop_map(|(a, b, c)| Switch(a, b, c)),
            (sub(), sub(), prop::bool::ANY).prop_map(|(count, step, stops_when_odd)| Loop {
                count,
                step,
                stops_when_odd
            }),
            (sub(), sub()).prop_map(|(argument, body)| Call { argument, body }),
            sub().prop_map(ReturnIfOdd),
            (sub(), sub()).prop_map(|(a, b)| Let(a, b)),
            (0..8u32, sub()).prop_map(|(start, added)| Accumulate(start, added)),
        ]
    });
    (tree.clone(), tree).prop_map(|(a, b)| Binary(OPERATORS[0], Box::new(a), Box::new(b)))
}

fn in_scope<T: Clone>(scope: &[T], back: usize) -> T {
    scope[scope.len() - 1 - back % scope.len()].clone()
}

impl Expression {
    pub(crate) fn call(&self, argument: u32) -> u32 {
        self.evaluate(&[argument]).unwrap_or_else(|returned| returned)
    }

    /// `Err` is a value that the function returns early.
    fn evaluate(&self, scope: &[u32]) -> Result<u32, u32> {
        let of = |expression: &Expression| expression.evaluate(scope);
        Ok(match self {
            Self::Constant(value) => *value,
            Self::InScope(back) => in_scope(scope, *back),
            Self::Binary((_, compute), a, b) => compute(of(a)?, of(b)?),
            Self::If(condition, odd, even) => of(if of(condition)? % 2 == 1 { odd } else { even })?,
            Self::Pick(condition, odd, even) => {
                let (condition, odd, even) = (of(condition)?, of(odd)?, of(even)?);
                if condition % 2 == 1 { odd } else { even }
            }
            Self::Switch(selector, first, second) => match of(selector)? % 4 {
                0 | 2 => of(first)?,
                1 => of(second)?,
                other => other,
            },
            Self::Loop { count, step, stops_when_odd } => {
                let mut last = of(count)?;
                for counter in 0..last % 4 {
                    last = step.evaluate(&[scope, &[counter, last]].concat())?;
                    if *stops_when_odd && last % 2 == 1 {
                        break;
                    }
                }
                last
            }
            Self::Call { argument, body } => body.call(of(argument)?),
            Self::ReturnIfOdd(value) => {
                of(value).and_then(|value| if value % 2 == 1 { Err(value) } else { Ok(value) })?
            }
            Self::Let(value, rest) => rest.evaluate(&[scope, &[of(value)?]].concat())?,
            Self::Accumulate(start, added) => start.wrapping_add(of(added)?),
        })
    }

    /// A shader in which each invocation applies the function to its own element of a buffer.
    pub(crate) fn module(&self) -> String {
        let mut writer = Writer::default();
        let (function, functions) = (writer.function(self), writer.functions);
        format!(
            r#"!numbers = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32>)>, StorageBuffer>
spirv.module Logical GLSL450 {{
spirv.GlobalVariable @lane built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
{functions}spirv.func @main(%numbers: !numbers {{spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}}) "None"
    attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [{INVOCATIONS}, 1, 1]>}} {{
  %zero = spirv.Constant 0 : i32
  %lane_pointer = spirv.mlir.addressof @lane : !spirv.ptr<i32, Input>
  %lane = spirv.Load "Input" %lane_pointer : i32
  %slot = spirv.AccessChain %numbers[%zero, %lane] : !numbers, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
  %x = spirv.Load "StorageBuffer" %slot : i32
  %y = spirv.FunctionCall {function}(%x) : (i32) -> i32
  spirv.Store "StorageBuffer" %slot, %y : i32
  spirv.Return
}}
}}"#
        )
    }
}

#[derive(Default)]
struct Writer {
    functions: String,
    /// Of the function being written.
    code: String,
    /// The last number that went into a name.
    count: u32,
}

impl Writer {
    fn fresh(&mut self) -> u32 {
        self.count += 1;
        self.count
    }

    fn line(&mut self, line: String) {
        self.code += &format!("  {line}\n");
    }

    fn define(&mut self, op: String) -> String {
        let name = format!("%v{}", self.fresh());
        self.line(format!("{name} = {op}"));
        name
    }

    fn masked(&mut self, value: &str, mask: u32) -> String {
        let mask = self.define(format!("spirv.Constant {mask} : i32"));
        self.define(format!("spirv.BitwiseAnd {value}, {mask} : i32"))
    }

    fn is_odd(&mut self, value: &str) -> String {
        let bit = self.masked(value, 1);
        self.define(format!("spirv.IEqual {bit}, %one : i32"))
    }

    fn function(&mut self, body: &Expression) -> String {
        let (name, caller) = (format!("@f{}", self.fresh()), std::mem::take(&mut self.code));
        self.line("%zero = spirv.Constant 0 : i32\n  %one = spirv.Constant 1 : i32".to_owned());
        let result = self.value(body, &["%x".to_owned()]);
        let code = std::mem::replace(&mut self.code, caller);
        self.functions +=
            &format!("spirv.func {name}(%x: i32) -> i32 \"None\" {{\n{code}  spirv.ReturnValue {result} : i32\n}}\n");
        name
    }

    /// A selection that starts with `branch`, which may lead to `^arm{n}_0`, `^arm{n}_1` and `^merge{n}`.
    fn selection(&mut self, n: u32, branch: String, arms: &[&Sub], scope: &[String]) -> String {
        let result = self.define(format!("spirv.mlir.selection -> i32 {{\n  {branch}"));
        for (index, arm) in arms.iter().enumerate() {
            self.line(format!("^arm{n}_{index}:"));
            let value = self.value(arm, scope);
            self.line(format!("spirv.Branch ^merge{n}({value} : i32)"));
        }
        self.close(n, result)
    }

    fn close(&mut self, n: u32, result: String) -> String {
        self.line(format!("^merge{n}(%merged{n}: i32):\n  spirv.mlir.merge %merged{n} : i32\n  }}"));
        result
    }

    fn value(&mut self, expression: &Expression, scope: &[String]) -> String {
        let n = self.fresh();
        match expression {
            Expression::Constant(value) => self.define(format!("spirv.Constant {value} : i32")),
            Expression::InScope(back) => in_scope(scope, *back),
            Expression::Binary((name, _), a, b) => {
                let [a, b] = [a, b].map(|each| self.value(each, scope));
                self.define(format!("spirv.{name} {a}, {b} : i32"))
            }
            Expression::If(condition, odd, even) => {
                let condition = self.value(condition, scope);
                let branch = format!("spirv.BranchConditional {}, ^arm{n}_0, ^arm{n}_1", self.is_odd(&condition));
                self.selection(n, branch, &[odd, even], scope)
            }
            Expression::Pick(condition, odd, even) => {
                let [condition, odd, even] = [condition, odd, even].map(|each| self.value(each, scope));
                let edges = format!("^merge{n}({odd} : i32), ^merge{n}({even} : i32)");
                let branch = format!("spirv.BranchConditional {}, {edges}", self.is_odd(&condition));
                self.selection(n, branch, &[], scope)
            }
            Expression::Switch(selector, first, second) => {
                let selector = self.value(selector, scope);
                let bits = self.masked(&selector, 3);
                let cases = format!("default: ^merge{n}({bits} : i32), 0: ^arm{n}_0, 2: ^arm{n}_0, 1: ^arm{n}_1");
                self.selection(n, format!("spirv.Switch {bits} : i32, [{cases}]"), &[first, second], scope)
            }
            Expression::Loop { count, step, stops_when_odd } => self.repetition(n, count, step, *stops_when_odd, scope),
            Expression::Call { argument, body } => {
                let (argument, callee) = (self.value(argument, scope), self.function(body));
                self.define(format!("spirv.FunctionCall {callee}({argument}) : (i32) -> i32"))
            }
            Expression::ReturnIfOdd(value) => {
                let value = self.value(value, scope);
                let is_odd = self.is_odd(&value);
                self.line(format!(
                    "spirv.mlir.selection {{\n  spirv.BranchConditional {is_odd}, ^return{n}, ^merge{n}"
                ));
                self.line(format!(
                    "^return{n}:\n  spirv.ReturnValue {value} : i32\n  ^merge{n}:\n  spirv.mlir.merge\n  }}"
                ));
                value
            }
            Expression::Let(value, rest) => {
                let value = self.value(value, scope);
                self.line(format!("spirv.Branch ^rest{n}({value} : i32)\n  ^rest{n}(%bound{n}: i32):"));
                self.value(rest, &[scope, &[format!("%bound{n}")]].concat())
            }
            Expression::Accumulate(start, added) => {
                let start = self.define(format!("spirv.Constant {start} : i32"));
                let cell = self.define(format!("spirv.Variable init({start}) : !spirv.ptr<i32, Function>"));
                let (added, load) = (self.value(added, scope), format!("spirv.Load \"Function\" {cell} : i32"));
                let old = self.define(load.clone());
                let sum = self.define(format!("spirv.IAdd {old}, {added} : i32"));
                self.line(format!("spirv.Store \"Function\" {cell}, {sum} : i32"));
                self.define(load)
            }
        }
    }

    fn repetition(&mut self, n: u32, count: &Sub, step: &Sub, stops_when_odd: bool, scope: &[String]) -> String {
        let first = self.value(count, scope);
        let count = self.masked(&first, 3);
        let result =
            self.define(format!("spirv.mlir.loop -> i32 {{\n  spirv.Branch ^head{n}(%zero, {first} : i32, i32)"));
        self.line(format!("^head{n}(%i{n}: i32, %last{n}: i32):"));
        let goes_on = self.define(format!("spirv.ULessThan %i{n}, {count} : i32"));
        self.line(format!("spirv.BranchConditional {goes_on}, ^body{n}, ^merge{n}(%last{n} : i32)\n  ^body{n}:"));
        let next = self.value(step, &[scope, &[format!("%i{n}"), format!("%last{n}")]].concat());
        let stops = if stops_when_odd { self.is_odd(&next) } else { self.define("spirv.Constant false".to_owned()) };
        self.line(format!("spirv.BranchConditional {stops}, ^merge{n}({next} : i32), ^continue{n}\n  ^continue{n}:"));
        let counter = self.define(format!("spirv.IAdd %i{n}, %one : i32"));
        self.line(format!("spirv.Branch ^head{n}({counter}, {next} : i32, i32)"));
        self.close(n, result)
    }
}
