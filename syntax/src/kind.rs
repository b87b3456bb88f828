//! The kinds of token and node.

pub type SyntaxNode = rowan::SyntaxNode<Mlir>;
pub type SyntaxToken = rowan::SyntaxToken<Mlir>;
pub type SyntaxElement = rowan::SyntaxElement<Mlir>;

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u16)]
        pub enum SyntaxKind { $($(#[$doc])* $name,)* }

        const KINDS: &[SyntaxKind] = &[$(SyntaxKind::$name,)*];
    };
}

kinds! {
    Whitespace,
    Comment,
    /// `// -----`, or the [header](crate::is_dump_header) of a snapshot in a log of passes.
    Separator,
    /// `{-# ... #-}`, which holds a file's resources.
    Metadata,
    Ident,
    /// The identifier or string that names an op.
    OpName,
    /// `%x` or `%x#1`
    Value,
    /// `^bb0`
    Caret,
    /// `@f` or `@"f"`
    Symbol,
    /// `!spirv.ptr` or `!alias`
    Bang,
    /// `#spirv.vce` or `#alias`
    Hash,
    Int,
    Float,
    String,
    /// The `x` of a shape such as `4x4xf32`.
    Times,
    LParen,
    RParen,
    LBracket,
    RBracket,
    LBrace,
    RBrace,
    Less,
    Greater,
    Comma,
    Colon,
    Equal,
    Arrow,
    Minus,
    Question,
    Star,
    Pipe,
    /// Punctuation that only other dialects use.
    Punct,
    /// A string that its line does not close, or a character that MLIR has no use for.
    Invalid,
    /// The end of the text. Never in a tree.
    Eof,

    /// [`Part`](Self::Part)s, with a [`Separator`](Self::Separator) between each two.
    File,
    /// An independent stretch of a file: [`Op`](Self::Op)s and [`Alias`](Self::Alias)es.
    Part,
    /// `!name = type` or `#name = attribute`, with the trivia before it.
    Alias,
    /// The trivia before an op, its results, its name, and a flat run of tokens among which stand
    /// [`Angled`](Self::Angled), [`Braced`](Self::Braced) and [`Region`](Self::Region) nodes.
    /// Text that starts no op is an op without a name.
    Op,
    /// `^bb0(%x: i32):`, with the trivia before it.
    Label,
    /// `{`, then [`Op`](Self::Op)s and [`Label`](Self::Label)s, then `}`.
    Region,
    /// `<...>` together with the name before it, if any: a type, an attribute or an enumerant.
    Angled,
    /// `{...}` that holds no ops: a dictionary, or an empty region.
    Braced,
    /// The flat tokens of something nested past [`MAX_DEPTH`](crate::MAX_DEPTH).
    TooDeep,
}

impl SyntaxKind {
    pub fn is_trivia(self) -> bool {
        matches!(self, SyntaxKind::Whitespace | SyntaxKind::Comment)
    }

    /// The bracket that closes this one.
    pub fn closer(self) -> Option<SyntaxKind> {
        match self {
            SyntaxKind::LParen => Some(SyntaxKind::RParen),
            SyntaxKind::LBracket => Some(SyntaxKind::RBracket),
            SyntaxKind::LBrace => Some(SyntaxKind::RBrace),
            SyntaxKind::Less => Some(SyntaxKind::Greater),
            _ => None,
        }
    }
}

impl From<SyntaxKind> for rowan::SyntaxKind {
    #[inline]
    fn from(kind: SyntaxKind) -> Self {
        rowan::SyntaxKind(kind as u16)
    }
}

impl From<rowan::SyntaxKind> for SyntaxKind {
    #[inline]
    fn from(raw: rowan::SyntaxKind) -> Self {
        KINDS[usize::from(raw.0)]
    }
}

/// MLIR, as a language for rowan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mlir {}

impl rowan::Language for Mlir {
    type Kind = SyntaxKind;

    fn kind_from_raw(raw: rowan::SyntaxKind) -> SyntaxKind {
        raw.into()
    }

    fn kind_to_raw(kind: SyntaxKind) -> rowan::SyntaxKind {
        kind.into()
    }
}
