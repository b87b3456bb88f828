//! Makes [`Shape`] from the shapes of [all dialects](super::dialects).

use std::sync::OnceLock;

use super::dialects::{SHAPES, from_all_dialects};
use super::{Signature, TosaShape};

macro_rules! shape_enum {
    ($($name:ident)*) => {
        /// What many ops share: their slots, and the [template](super::form) of their text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Shape { $($name,)* Tosa(TosaShape) }

        const WRITTEN_COUNT: usize = [$(Shape::$name,)*].len();

        impl Shape {
            /// Below [`COUNT`](Self::COUNT), and different for each shape.
            #[inline]
            pub(crate) fn index(self) -> usize {
                enum Position { $($name,)* }
                match self {
                    $(Shape::$name => Position::$name as usize,)*
                    Shape::Tosa(shape) => WRITTEN_COUNT + shape as usize,
                }
            }
        }
    };
}

from_all_dialects!(add_shapes => shape_enum);

impl Shape {
    pub(crate) const COUNT: usize = WRITTEN_COUNT + TosaShape::COUNT;

    pub fn signature(self) -> &'static Signature {
        static SIGNATURES: [OnceLock<Signature>; Shape::COUNT] = [const { OnceLock::new() }; _];
        SIGNATURES[self.index()].get_or_init(|| match self {
            Shape::Tosa(shape) => shape.derive_signature(),
            _ => {
                let (slots, template) =
                    SHAPES.iter().copied().flatten().nth(self.index()).expect("a file has the shape");
                Signature::new(slots, template)
            }
        })
    }
}
