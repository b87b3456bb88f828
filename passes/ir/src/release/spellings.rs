//! The spellings of types and attributes, the ways of printing, and the rules that only some releases have.

use super::{Release, Releases};

pub(crate) const NEW_PREFIX: &str = "spirv.";
pub(crate) const OLD_PREFIX: &str = "spv.";

/// Something in a text that only some releases accept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spelling {
    /// A noun phrase for messages.
    pub(crate) what: &'static str,
    pub(crate) releases: Releases,
}

pub(crate) const fn since(first: u8, what: &'static str) -> Spelling {
    Spelling { what, releases: Releases::since(first) }
}

pub(crate) const fn until(last: u8, what: &'static str) -> Spelling {
    Spelling { what, releases: Releases::until(last) }
}

pub(crate) const SPV: Spelling = until(15, "the prefix `spv`");
pub(crate) const SPIRV: Spelling = since(16, "the prefix `spirv`");

/// The dialect's name in `release`, with its dot.
pub(crate) fn prefix_in(release: Release) -> &'static str {
    if SPV.releases.contains(release) { OLD_PREFIX } else { NEW_PREFIX }
}

// Types.
pub(crate) const ALIAS_WITH_KEYWORD: Spelling = until(14, "an alias with the keyword `type`");
pub(crate) const ALIAS_WITHOUT_KEYWORD: Spelling = since(15, "an alias without the keyword `type`");
pub(crate) const BRACKETED_STRIDE: Spelling = until(10, "a stride in square brackets");
pub(crate) const NAMED_STRIDE: Spelling = since(11, "`stride=`");
pub(crate) const RUNTIME_ARRAY_STRIDE: Spelling = since(11, "a runtime array's stride");
pub(crate) const BARE_MEMBERS: Spelling = until(11, "a struct without parentheses");
pub(crate) const PARENTHESIZED_MEMBERS: Spelling = since(12, "a struct with parentheses");
pub(crate) const STRUCT_NAME: Spelling = since(12, "a struct's name");
pub(crate) const STRUCT_DECORATION: Spelling = since(22, "a decoration on a whole struct");
pub(crate) const SIGNED_INTEGER: Spelling = since(11, "an integer type with a sign");
pub(crate) const BF16_ELEMENT: Spelling = since(21, "`bf16` in a SPIR-V type");
pub(crate) const VECTOR_OF_POINTERS: Spelling = since(23, "a vector of pointers");
pub(crate) const FOREIGN_ELEMENT: Spelling = until(23, "an element of a type that SPIR-V lacks");
pub(crate) const FOREIGN_MEMBER: Spelling = until(23, "a member of a type that SPIR-V lacks");
pub(crate) const UNSIGNED_FLOAT8: Spelling = since(23, "the type `f8E5M3FNU`");
pub(crate) const SEVERAL_LAYOUTS: Spelling = since(14, "a layout that replaces an earlier one");

// Attributes.
pub(crate) const WRAPPING_NUMBER: Spelling = until(10, "a negative number that wraps around");
pub(crate) const NUMBERED_ENUMERANT: Spelling = until(15, "a number for an enumerant");
pub(crate) const ENUMERANT_ATTRIBUTE: Spelling = since(16, "an enumerant as an attribute");
pub(crate) const MODULE_LISTS: Spelling = until(10, "a list of `capabilities` or `extensions`");
pub(crate) const MODULE_VERSION: Spelling = since(11, "a module's SPIR-V version");
pub(crate) const VENDOR: Spelling = since(12, "a target's vendor");
pub(crate) const CLIENT_API: Spelling = since(16, "a target's `api`");
pub(crate) const INTERFACE_DICTIONARY: Spelling = until(10, "a dictionary for an argument's binding");
pub(crate) const INTERFACE_ATTRIBUTE: Spelling = since(11, "the attribute `interface_var_abi`");
pub(crate) const LIMITS_DICTIONARY: Spelling = until(14, "a dictionary for a target's limits");
pub(crate) const LIMITS_RECORD: Spelling = since(15, "the attribute `resource_limits`");
pub(crate) const ENTRY_POINT_DICTIONARY: Spelling = until(14, "a dictionary for an entry point's ABI");
pub(crate) const LOCAL_SIZE: Spelling = Spelling { what: "`local_size`", releases: Releases::between(15, 15) };
pub(crate) const WORKGROUP_SIZE: Spelling = since(16, "`workgroup_size`");
pub(crate) const ENTRY_POINT_RECORD: Spelling = since(15, "the attribute `entry_point_abi`");
pub(crate) const DENSE_MATRIX: Spelling = since(23, "`dense` for a matrix");
pub(crate) const KERNEL_PROPERTY: Spelling = since(24, "the property `kernel`");

// Ops.
pub(crate) const CUSTOM_GRID_QUERY: Spelling = since(14, "the custom form of this op");
pub(crate) const CUSTOM_GPU_YIELD: Spelling = since(18, "the custom form of this op");
pub(crate) const BARRIER_CLAUSE: Spelling = since(23, "a clause on `gpu.barrier`");
pub(crate) const ROTATION_OPERANDS: Spelling = until(21, "a rotation by operands");
pub(crate) const NO_FUNCTION_CONTROL: Spelling = until(10, "a function with no control");
pub(crate) const FUNCTION_CONTROL: Spelling = since(11, "a function's control");
pub(crate) const PROPERTIES: Spelling = since(17, "a list of properties in `<{...}>`");
pub(crate) const DENSE_SEGMENTS: Spelling = until(15, "`dense` for segment sizes");
pub(crate) const ARRAY_SEGMENTS: Spelling = since(16, "`array` for segment sizes");
pub(crate) const CAMEL_SEGMENTS: Spelling = since(17, "`operandSegmentSizes`");
pub(crate) const TYPED_INDEX: Spelling = since(11, "an index of another type than `i32`");
pub(crate) const VECTOR_FROM_VECTORS: Spelling = since(16, "a vector made of vectors");
pub(crate) const BF16_VALUE: Spelling = since(21, "a `bf16` value in a SPIR-V op");
pub(crate) const FLOAT8_VALUE: Spelling = since(23, "an 8-bit float in a SPIR-V op");
pub(crate) const LOADED_IMAGE: Spelling = since(20, "loading an image");
pub(crate) const LOADED_SAMPLED_IMAGE: Spelling = since(14, "loading a sampled image");
pub(crate) const COOPERATIVE_CONSTANT: Spelling = since(20, "a constant cooperative matrix");
pub(crate) const ARGUMENT_DECORATION: Spelling = since(18, "a decoration on an argument");
pub(crate) const DIRECTION_OPERAND: Spelling = until(22, "a direction that is an operand");
pub(crate) const DIRECTION_ATTRIBUTE: Spelling = since(23, "a direction that is an attribute");
pub(crate) const STRUCT_CONSTANT: Spelling = since(24, "a constant struct");
pub(crate) const REDUCE_EACH: Spelling = until(17, "an `scf.reduce` with its type after the parentheses");
pub(crate) const REDUCE_TERMINATOR: Spelling = since(18, "an `scf.reduce` with its types in the parentheses");
pub(crate) const PROPERTY_IN_DICTIONARY: Spelling = until(23, "a property in the op's dictionary");

/// The attributes of the dialect that release 22 lacks, by their names after its prefix.
pub(crate) const ADDED_KEYS: &[(&str, Spelling)] = &[
    ("loop_control", since(23, "`spirv.loop_control`")),
    ("selection_control", since(23, "`spirv.selection_control`")),
    ("alignment", since(24, "`spirv.alignment`")),
    ("func_param_attr", since(24, "`spirv.func_param_attr`")),
];

/// The mnemonics of types and attributes, and the fields of records, that some release lacks.
pub(crate) const ADDED: &[(&str, Spelling)] = &[
    ("matrix", since(11, "the type `matrix`")),
    ("sampled_image", since(13, "the type `sampled_image`")),
    ("coopmatrix", since(17, "the type `coopmatrix`")),
    ("arm.tensor", since(21, "the type `arm.tensor`")),
    ("sampler", since(23, "the type `sampler`")),
    ("named_barrier", since(23, "the type `named_barrier`")),
    ("vce", since(11, "the attribute `vce`")),
    ("target_env", since(11, "the attribute `target_env`")),
    (
        "coop_matrix_props_nv",
        Spelling { what: "the attribute `coop_matrix_props_nv`", releases: Releases::between(15, 23) },
    ),
    ("linkage_attributes", since(17, "the attribute `linkage_attributes`")),
    ("coop_matrix_props_khr", since(18, "the attribute `coop_matrix_props_khr`")),
    ("fastmath_mode", since(18, "the attribute `fastmath_mode`")),
    ("fp_rounding_mode", since(20, "the attribute `fp_rounding_mode`")),
    ("cache_control_load_intel", since(20, "the attribute `cache_control_load_intel`")),
    ("cache_control_store_intel", since(20, "the attribute `cache_control_store_intel`")),
    ("quad_swap_direction", since(23, "the attribute `quad_swap_direction`")),
    ("tosa_ext_acc_type", since(23, "the attribute `tosa_ext_acc_type`")),
    ("tosa_ext_nan_propagation_mode_type", since(23, "the attribute `tosa_ext_nan_propagation_mode_type`")),
    ("tosa_ext_resize_mode_type", since(23, "the attribute `tosa_ext_resize_mode_type`")),
    ("tosa_ext_rounding_mode_type", since(23, "the attribute `tosa_ext_rounding_mode_type`")),
    ("function_parameter_attribute", since(24, "the attribute `function_parameter_attribute`")),
    ("entry_point_abi.subgroup_size", since(16, "an entry point's `subgroup_size`")),
    ("entry_point_abi.target_width", since(18, "an entry point's `target_width`")),
    ("resource_limits.min_subgroup_size", since(16, "`min_subgroup_size`")),
    ("resource_limits.max_subgroup_size", since(16, "`max_subgroup_size`")),
    ("resource_limits.cooperative_matrix_properties_khr", since(18, "`cooperative_matrix_properties_khr`")),
];

/// The keywords that an attribute of a kernel's dialect gained, by its mnemonic.
pub(crate) const ADDED_KEYWORDS: &[((&str, &str), Spelling)] = &[
    (("address_space", "constant"), since(23, "the address space `constant`")),
    (("kind", "minf"), until(17, "the kind `minf`")),
    (("kind", "maxf"), until(17, "the kind `maxf`")),
    (("kind", "minimumf"), since(18, "the kind `minimumf`")),
    (("kind", "maximumf"), since(18, "the kind `maximumf`")),
    (("kind", "minnumf"), since(18, "the kind `minnumf`")),
    (("kind", "maxnumf"), since(18, "the kind `maxnumf`")),
    (("kind", "minimumnumf"), since(23, "the kind `minimumnumf`")),
    (("kind", "maximumnumf"), since(23, "the kind `maximumnumf`")),
];

/// The releases that print in each of these ways.
pub(crate) mod printing {
    use super::Releases;

    /// `%cst1_i32` and `%x_addr`, where earlier releases number every value.
    pub(crate) const NAMED_VALUES: Releases = Releases::since(13);
    /// `%cst-56_ui8` for 200.
    pub(crate) const SIGNED_NAMES: Releases = Releases::until(15);
    /// The generic form numbers values through the whole text, and not afresh in each function.
    pub(crate) const UNIQUE_GENERIC_NAMES: Releases = Releases::since(19);
    /// `( {` before the first region in generic form, and `// no predecessors` on an entry block.
    pub(crate) const WORDY_REGIONS: Releases = Releases::until(13);
    /// A tab before the comment that lists a block's predecessors.
    pub(crate) const TAB_AFTER_LABEL: Releases = Releases::until(10);
    /// `#loc0` for the first alias, and not `#loc`.
    pub(crate) const ZEROTH_LOCATION: Releases = Releases::until(15);
    /// A dictionary lists an op's properties after its other attributes.
    pub(crate) const PROPERTIES_LAST: Releases = Releases::since(24);
}

/// The releases that enforce each of these rules.
pub mod rules {
    use super::Releases;

    /// A `func.func` with no body is private.
    pub const PRIVATE_DECLARATIONS: Releases = Releases::since(12);
    /// An argument or a variable that holds a physical pointer says whether it may alias.
    pub const ALIASING_DECORATIONS: Releases = Releases::since(18);
    /// The type of a view has just the layout that follows from the op.
    pub const EXACT_VIEW_LAYOUTS: Releases = Releases::since(20);
    /// A subview stays within its source.
    pub const BOUNDED_SUBVIEWS: Releases = Releases::since(21);
    /// The type of a `memref.reinterpret_cast` has a `?` only where the op has a value.
    pub const EXACT_REINTERPRETATIONS: Releases = Releases::since(23);
    /// The same for a `memref.expand_shape`.
    pub const GAPS_IN_OUTPUT_SHAPE: Releases = Releases::since(23);
    /// A `gpu.func` stands in a `gpu.module`, and only it ends in `gpu.return`.
    pub const GPU_MODULES: Releases = Releases::since(11);
    /// The known sizes of a kernel are at least 1.
    pub const POSITIVE_SIZES: Releases = Releases::since(24);
    /// A global variable starts from a specialization constant, and not from another variable.
    pub const CONSTANT_INITIALIZERS: Releases = Releases::since(22);
    /// The vectors of a `spirv` op have one dimension.
    pub const FLAT_VECTORS: Releases = Releases::since(23);
    /// A selection or a loop has the types of the values that its merge gives.
    pub const TYPED_MERGES: Releases = Releases::since(23);
    /// A global variable that holds a physical pointer says whether it may alias.
    pub const GLOBAL_ALIASING: Releases = Releases::since(24);
    /// An imported variable has no initializer.
    pub const BARE_IMPORTS: Releases = Releases::since(24);
    /// An execution mode has as many values as it takes, and none that takes ids is given numbers.
    pub const MODE_OPERANDS: Releases = Releases::since(24);
    /// Every non-uniform op but a rotation runs across a subgroup.
    pub const SUBGROUP_SCOPE: Releases = Releases::since(24);
    /// Only a write makes a pointer available, only a read makes it visible, and neither leaves it private.
    pub const POINTER_AVAILABILITY: Releases = Releases::since(24);
    /// An atomic exchange has at most one ordering, like any other atomic.
    pub const EXCHANGE_ORDERINGS: Releases = Releases::since(24);
    /// A vector is made of at least two parts.
    pub const JOINED_VECTORS: Releases = Releases::since(24);
    /// The format of `spirv.CL.printf` points to a byte.
    pub const BYTE_FORMATS: Releases = Releases::since(24);
    /// A `func.func` checks the returns of other dialects against its signature too.
    pub const TYPED_RETURNS: Releases = Releases::since(24);
    /// No argument of an image operand is of `bf16`.
    pub const IEEE_IMAGE_OPERANDS: Releases = Releases::since(24);
}
