//! The shapes and rows of each dialect, one file to a dialect.
//!
//! A shape lists its slots, and then the [template](super::form) of its text. A row has the sentence that hover shows,
//! the op's kind, its name, its shape with the class of its types, and its traits. The heading above a row gives its
//! [`Family`](super::Family). Any row may use the shape of any file.
//!
//! [`Shape`](super::Shape) and [`OpKind`](super::OpKind) are each one enum, so one macro call must see all their names.
//! Each file therefore defines macros that add its names or rows to those gathered so far, and call on the next file.

/// Defines a file's `SHAPES` and `add_shapes!`.
macro_rules! shapes {
    ($($name:ident { $($slot:expr),* => $($form:literal)+ })*) => {
        pub(in crate::ops) const SHAPES: &[(&[Slot], &str)] = &[$((&[$($slot),*], concat!($($form),+)),)*];

        macro_rules! add_shapes {
            ($gathered:tt) => { $crate::ops::dialects::gather! { $gathered $($name)* } };
        }
        pub(in crate::ops) use add_shapes;
    };
}

/// Defines a file's `add_rows!`.
macro_rules! rows {
    ($($row:tt)*) => {
        macro_rules! add_rows {
            ($gathered:tt) => { $crate::ops::dialects::gather! { $gathered $($row)* } };
        }
        pub(in crate::ops) use add_rows;
    };
}

/// Calls the macro `$add` of each file that is left, and at last `$finish` with all that they have added.
macro_rules! gather {
    ({ $add:ident $finish:ident [] $($old:tt)* } $($new:tt)*) => {
        $finish! { $($old)* $($new)* }
    };
    ({ $add:ident $finish:ident [$next:ident $($left:ident)*] $($old:tt)* } $($new:tt)*) => {
        $crate::ops::dialects::$next::$add! { { $add $finish [$($left)*] $($old)* $($new)* } }
    };
}

macro_rules! dialects {
    ($($file:ident)*) => {
        /// In the order in which `add_shapes!` gives their names.
        pub(super) const SHAPES: &[&[(&[super::Slot], &str)]] = &[$($file::SHAPES),*];

        macro_rules! from_all_dialects {
            ($add:ident => $finish:ident) => { $crate::ops::dialects::gather! { { $add $finish [$($file)*] } } };
        }
    };
}

pub(super) mod affine;
pub(super) mod arith;
pub(super) mod builtin;
pub(super) mod collectives;
pub(super) mod complex;
pub(super) mod gpu;
pub(super) mod index;
pub(super) mod math;
pub(super) mod memref;
pub(super) mod scf;
pub(super) mod spirv;
pub(super) mod tensor;
pub(super) mod vector;

dialects!(builtin spirv memref arith math index scf gpu collectives vector affine complex tensor);

pub(super) use {from_all_dialects, gather};
