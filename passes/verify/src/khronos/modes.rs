//! Execution modes: their values, the models that they suit, and those that a model cannot do without.

use rustc_hash::FxHashMap;
use spirl_ir::enums::ExecutionMode::{self, *};
use spirl_ir::enums::ExecutionModel::{self, *};
use spirl_ir::enums::{BuiltIn, Enum, Version};
use spirl_ir::{Attr, Code, Diagnostic, Op, OpKind, Place, SymbolName, Type, keys};
use spirl_spv::Enumeration;
use spirl_syntax::TextRange;

use super::Environment;
use super::built_ins::{becomes_constant, built_in_of};
use super::module::ModuleView;
use super::reachability::Entry;
use super::support::{Fixable, elements, line_after, removal, replacement, unfit_enumerant, warning};
use crate::context::counted;
use crate::context::either;

pub(super) const EXECUTION_MODE: Code = Code::new(
    "execution-mode",
    "An execution mode belongs to an entry point of a model that it suits, takes a fixed number of values, and is \
     given once. Some exclude each other, such as the two origins. No workgroup has a size of zero. Vulkan has \
     neither `OriginLowerLeft` nor `PixelCenterInteger`, and `LocalSizeId` only from 1.3.",
);

pub(super) const MISSING_EXECUTION_MODE: Code = Code::new(
    "missing-execution-mode",
    "A `Fragment` shader names its origin. A `Geometry` shader names the primitives that it takes and makes, and a \
     `MeshEXT` shader those that it makes, and how many. A compute, task or mesh shader has a \
     `LocalSize` under Vulkan, or if it reads `WorkgroupSize`, unless a specialization constant is that built-in. \
     Under Vulkan, `FragDepth` needs `DepthReplacing`.",
);

const ORIGINS: &[ExecutionMode] = &[OriginUpperLeft, OriginLowerLeft];
const INPUTS: &[ExecutionMode] = &[Triangles, InputPoints, InputLines, InputLinesAdjacency, InputTrianglesAdjacency];
const STRIPS: &[ExecutionMode] = &[OutputTriangleStrip, OutputPoints, OutputLineStrip];
const MESHES: &[ExecutionMode] = &[OutputTrianglesEXT, OutputPoints, OutputLinesEXT];
const SPACINGS: &[ExecutionMode] = &[SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd];
const DEPTHS: &[ExecutionMode] = &[DepthGreater, DepthLess, DepthUnchanged];
const FRONTS: &[ExecutionMode] = &[StencilRefUnchangedFrontAMD, StencilRefGreaterFrontAMD, StencilRefLessFrontAMD];
const BACKS: &[ExecutionMode] = &[StencilRefUnchangedBackAMD, StencilRefGreaterBackAMD, StencilRefLessBackAMD];
const INTERLOCKS: &[ExecutionMode] = &[
    PixelInterlockOrderedEXT,
    PixelInterlockUnorderedEXT,
    SampleInterlockOrderedEXT,
    SampleInterlockUnorderedEXT,
    ShadingRateInterlockOrderedEXT,
    ShadingRateInterlockUnorderedEXT,
];

/// An entry point has at most one mode of each of these groups.
const EXCLUSIVE: &[&[ExecutionMode]] = &[
    ORIGINS,
    INPUTS,
    STRIPS,
    MESHES,
    SPACINGS,
    DEPTHS,
    FRONTS,
    BACKS,
    INTERLOCKS,
    &[Triangles, Quads, Isolines],
    &[VertexOrderCw, VertexOrderCcw],
];

/// `None` for a mode that suits every model.
fn models(mode: ExecutionMode) -> Option<&'static [ExecutionModel]> {
    Some(match mode {
        LocalSize | LocalSizeId => &[GLCompute, Kernel, TaskEXT, MeshEXT],
        LocalSizeHint | LocalSizeHintId | VecTypeHint | ContractionOff => &[Kernel],
        Invocations | InputPoints | InputLines | InputLinesAdjacency | InputTrianglesAdjacency => &[Geometry],
        OutputLineStrip | OutputTriangleStrip => &[Geometry],
        OutputPoints => &[Geometry, MeshEXT],
        Triangles => &[Geometry, TessellationControl, TessellationEvaluation],
        OutputVertices => &[Geometry, TessellationControl, TessellationEvaluation, MeshEXT],
        OutputLinesEXT | OutputTrianglesEXT | OutputPrimitivesEXT => &[MeshEXT],
        VertexOrderCw | VertexOrderCcw | PointMode | Quads | Isolines => &[TessellationControl, TessellationEvaluation],
        _ if SPACINGS.contains(&mode) => &[TessellationControl, TessellationEvaluation],
        PixelCenterInteger | EarlyFragmentTests | DepthReplacing | EarlyAndLateFragmentTestsAMD => &[Fragment],
        PostDepthCoverage | StencilRefReplacingEXT => &[Fragment],
        _ if [ORIGINS, DEPTHS, FRONTS, BACKS, INTERLOCKS].iter().any(|group| group.contains(&mode)) => &[Fragment],
        _ => return None,
    })
}

/// An entry point needs one mode of each of these groups. The first of a group is the likeliest.
fn required<'a>(module: &ModuleView<'a>, entry: &'a Entry) -> impl Iterator<Item = &'static [ExecutionMode]> {
    let by_model: &[&[ExecutionMode]] = match entry.model {
        Fragment => &[ORIGINS],
        Geometry => &[INPUTS, STRIPS],
        MeshEXT => &[MESHES, &[OutputVertices], &[OutputPrimitivesEXT]],
        _ => &[],
    };
    let environment = module.environment;
    let mut variables = module.variables_of(entry).map(|(variable, _)| variable);
    let further: Option<&[ExecutionMode]> = match entry.model {
        GLCompute | TaskEXT | MeshEXT
            if !module.has_size_constant
                && (environment.is_vulkan() || variables.any(|each| becomes_constant(each, environment))) =>
        {
            Some(&[LocalSize, LocalSizeId])
        }
        Fragment if environment.is_vulkan() && variables.any(|each| built_in_of(each) == Some(BuiltIn::FragDepth)) => {
            Some(&[DepthReplacing])
        }
        _ => None,
    };
    by_model.iter().copied().chain(further)
}

/// How many values a mode takes, by the Khronos grammar.
pub(crate) fn value_count(mode: ExecutionMode) -> Option<usize> {
    Some(Enumeration::ExecutionMode.case(mode.word())?.parameters.len())
}

/// A symbol whose type is an integer is a specialization constant.
pub(super) fn check_ids(op: Op<'_>, symbol_type: impl Fn(&str) -> Option<Type>) -> Option<Diagnostic> {
    if op.parent()?.kind() != OpKind::Module {
        return Some(warning(op, Place::Name, EXECUTION_MODE, "an execution mode stands directly in its module"));
    }
    let is_fit = |ty: Type| ty.is_unknown() || ty.as_int().is_some_and(|int| int.width == 32);
    let mut names = elements(op, keys::VALUES).iter().filter_map(Attr::as_symbol);
    let name = names.find(|name| !symbol_type(name).is_none_or(is_fit))?;
    let message = format!("`{}` must be a specialization constant that is a 32-bit integer", SymbolName(name));
    Some(warning(op, Place::attr(keys::VALUES), EXECUTION_MODE, message))
}

pub(super) fn check_values(op: Op<'_>, environment: Environment) -> Option<Diagnostic> {
    let mode = op.enum_attr(keys::EXECUTION_MODE)?;
    let values = elements(op, keys::VALUES);
    let place = Place::attr(keys::EXECUTION_MODE);
    let needed = value_count(mode)?;
    if values.len() != needed {
        let message = format!("`{mode}` takes {}, not {}", counted(needed, "value"), values.len());
        let title = if values.len() < needed { "Fill up with 1" } else { "Remove the extra values" };
        let ends = || std::iter::once(op.range_of(place)).chain(op.element_ranges()).map(TextRange::end);
        let edit = ends().nth(needed.min(values.len())).zip(ends().last()).and_then(|(start, end)| {
            replacement(op, TextRange::new(start, end), ", 1".repeat(needed.saturating_sub(values.len())))
        });
        return Some(warning(op, place, EXECUTION_MODE, message).offering(title, edit));
    }
    if matches!(mode, LocalSize | LocalSizeId) && values.iter().any(|value| value.as_int() == Some(0)) {
        return Some(warning(op, place, EXECUTION_MODE, "a workgroup has a size of at least 1 in each dimension"));
    }
    let target = environment.target.filter(|target| target.is_vulkan())?;
    let lacking = || format!("{target} has no execution mode `{mode}`");
    match mode {
        OriginLowerLeft => Some(unfit_enumerant(op, keys::EXECUTION_MODE, OriginUpperLeft, EXECUTION_MODE, lacking())),
        LocalSizeId if target.version() < Version::V1_6 && op.kind() == OpKind::ExecutionModeId => {
            Some(warning(op, place, EXECUTION_MODE, lacking()))
        }
        LocalSizeId if target.version() < Version::V1_6 => {
            Some(unfit_enumerant(op, keys::EXECUTION_MODE, LocalSize, EXECUTION_MODE, lacking()))
        }
        PixelCenterInteger => Some(needless(op, place, lacking())),
        _ => None,
    }
}

fn needless(op: Op<'_>, place: Place, message: String) -> Diagnostic {
    warning(op, place, EXECUTION_MODE, message).offering("Remove the execution mode", removal(op))
}

pub(super) fn function_of(mode: Op<'_>) -> &str {
    mode.attr(keys::FN).and_then(Attr::as_symbol).map_or("", |name| name)
}

pub(super) fn check(module: &ModuleView<'_>, warnings: &mut Vec<Diagnostic>) {
    let mut entries: FxHashMap<&str, Vec<&Entry>> = FxHashMap::default();
    for entry in &module.graph.entries {
        entries.entry(module.name_of(entry)).or_default().push(entry);
        let is_missing = |group: &&[ExecutionMode]| {
            !module.has_gaps && group.iter().all(|&mode| module.mode_of(entry, mode).is_none())
        };
        warnings.extend(
            required(module, entry).filter(is_missing).filter_map(|group| report_missing(module, entry, group)),
        );
    }
    check_float_controls(module, warnings);
    check_mesh_sizes(module, warnings);
    for &op in &module.modes {
        let (Some(mode), name) = (op.enum_attr(keys::EXECUTION_MODE), function_of(op)) else { continue };
        warnings.extend(match entries.get(name) {
            Some(entries) => {
                let given = |mode| module.mode_of(entries[0], mode);
                check_model(op, mode, entries)
                    .or_else(|| check_rivals(op, mode, given))
                    .or_else(|| check_derivative_group(op, mode, given))
            }
            None => (!module.has_gaps).then(|| {
                let message = format!("`{}` is not an entry point, so it has no execution modes", SymbolName(name));
                needless(op, Place::attr(keys::FN), message)
            }),
        });
    }
}

/// Whether a mode may be given once for each width of float.
fn is_per_width(mode: ExecutionMode) -> bool {
    matches!(mode, DenormPreserve | DenormFlushToZero | SignedZeroInfNanPreserve | RoundingModeRTE | RoundingModeRTZ)
        || matches!(mode, RoundingModeRTPINTEL | RoundingModeRTNINTEL)
        || matches!(mode, FloatingPointModeALTINTEL | FloatingPointModeIEEEINTEL)
}

/// An entry point treats the floats of each width in one way.
fn check_float_controls(module: &ModuleView<'_>, warnings: &mut Vec<Diagnostic>) {
    let mut firsts = FxHashMap::default();
    for &op in &module.modes {
        let Some(mode) = op.enum_attr(keys::EXECUTION_MODE).filter(|&mode| is_per_width(mode)) else { continue };
        let [Attr::Int(width, _)] = elements(op, keys::VALUES) else { continue };
        let subject = match mode {
            DenormFlushToZero => DenormPreserve,
            RoundingModeRTZ => RoundingModeRTE,
            _ => mode,
        };
        let (first, rival) = *firsts.entry((function_of(op), subject, width)).or_insert((op, mode));
        if first != op {
            warnings.push(report_rival(op, mode, first, rival));
        }
    }
}

fn check_mesh_sizes(module: &ModuleView<'_>, warnings: &mut Vec<Diagnostic>) {
    for entry in module.graph.entries.iter().filter(|entry| entry.model == MeshEXT && module.environment.is_vulkan()) {
        for mode in [OutputVertices, OutputPrimitivesEXT] {
            if let Some(op) = module.mode_of(entry, mode)
                && let [Attr::Int(0, _)] = elements(op, keys::VALUES)
            {
                let message = format!("under Vulkan, `{mode}` is at least 1 in a mesh shader");
                warnings.push(warning(op, Place::attr(keys::EXECUTION_MODE), EXECUTION_MODE, message));
            }
        }
    }
}

fn check_model(op: Op<'_>, mode: ExecutionMode, entries: &[&Entry]) -> Option<Diagnostic> {
    let suited = models(mode)?;
    let model = entries.iter().map(|entry| entry.model).find(|model| !suited.contains(model))?;
    let message = format!("`{mode}` is for {} entry points, but this one is `{model}`", either(suited));
    Some(needless(op, Place::attr(keys::EXECUTION_MODE), message))
}

/// `given` finds the entry point's first op for a mode.
fn check_rivals<'a>(
    op: Op<'a>,
    mode: ExecutionMode,
    given: impl Fn(ExecutionMode) -> Option<Op<'a>>,
) -> Option<Diagnostic> {
    let excluded = EXCLUSIVE.iter().filter(|group| group.contains(&mode)).flat_map(|group| group.iter().copied());
    let mut rivals = (!is_per_width(mode)).then_some(mode).into_iter().chain(excluded);
    let (rival, first) = rivals.find_map(|rival| Some((rival, given(rival).filter(|first| first.id < op.id)?)))?;
    Some(report_rival(op, mode, first, rival))
}

fn report_rival(op: Op<'_>, mode: ExecutionMode, first: Op<'_>, rival: ExecutionMode) -> Diagnostic {
    let message =
        if rival == mode { format!("`{mode}` is already given") } else { format!("`{mode}` contradicts `{rival}`") };
    let place = Place::attr(keys::EXECUTION_MODE);
    needless(op, place, message).with_related(first.range_of(place), format!("`{rival}` is given here"))
}

fn check_derivative_group<'a>(
    op: Op<'a>,
    mode: ExecutionMode,
    given: impl Fn(ExecutionMode) -> Option<Op<'a>>,
) -> Option<Diagnostic> {
    let [Attr::Int(x, _), Attr::Int(y, _), Attr::Int(z, _)] =
        elements(given(LocalSize).or(given(LocalSizeId))?, "values")
    else {
        return None;
    };
    let need = match mode {
        DerivativeGroupQuadsNV if x % 2 != 0 || y % 2 != 0 => "an even width and height",
        DerivativeGroupLinearNV if x.wrapping_mul(*y).wrapping_mul(*z) % 4 != 0 => "a multiple of 4 invocations",
        _ => return None,
    };
    Some(warning(
        op,
        Place::attr(keys::EXECUTION_MODE),
        EXECUTION_MODE,
        format!("`{mode}` needs a workgroup with {need}"),
    ))
}

fn report_missing(module: &ModuleView<'_>, entry: &Entry, group: &[ExecutionMode]) -> Option<Diagnostic> {
    let (function, offset) = module.function_of(entry);
    let abi = function.attr(keys::ENTRY_POINT_ABI);
    if function.is_broken() || matches!(abi, Some(Attr::Record(abi)) if abi.get(keys::WORKGROUP_SIZE).is_some()) {
        return None;
    }
    let Some(op) = module.entry_point_of(entry) else {
        let message = "this entry point needs the size of its workgroup; add `workgroup_size = [X, Y, Z]`";
        return Some(
            warning(function, Place::attr(keys::ENTRY_POINT_ABI), MISSING_EXECUTION_MODE, message).shifted(offset),
        );
    };
    let mode = group[0];
    let name = SymbolName(module.name_of(entry));
    let message = format!("this `{}` entry point needs the execution mode {}", entry.model, either(group));
    let edit = line_after(op, &format!("ExecutionMode {name} \"{mode}\"{}", ", 1".repeat(value_count(mode)?)));
    Some(warning(op, Place::attr(keys::FN), MISSING_EXECUTION_MODE, message).offering(format!("Add `{mode}`"), edit))
}

#[cfg(test)]
mod tests {
    use crate::khronos::tests::{check_shader, check_vulkan};

    #[test]
    fn a_mode_has_its_number_of_values() {
        check_shader(
            r#"
spirv.func @main() "None" { spirv.Return }
spirv.EntryPoint "Kernel" @main
spirv.ExecutionMode @main "LocalSize", 8
//                        ^^^^^^^^^^^ execution-mode: `LocalSize` takes 3 values, not 1
spirv.ExecutionMode @main "ContractionOff", 1, 2
//                        ^^^^^^^^^^^^^^^^ execution-mode: takes no values, not 2
spirv.ExecutionMode @main "LocalSizeId", 8, 0, 1
//                        ^^^^^^^^^^^^^ execution-mode: at least 1"#,
        );
    }

    #[test]
    fn a_mode_suits_its_entry_point_and_the_other_modes() {
        check_shader(
            r#"
spirv.func @main() "None" { spirv.Return }
spirv.func @helper() "None" { spirv.Return }
spirv.EntryPoint "Fragment" @main
spirv.ExecutionMode @main "OriginUpperLeft"
spirv.ExecutionMode @main "OriginLowerLeft"
//                        ^^^^^^^^^^^^^^^^^ execution-mode: contradicts `OriginUpperLeft`
spirv.ExecutionMode @main "DepthReplacing"
spirv.ExecutionMode @main "DepthReplacing"
//                        ^^^^^^^^^^^^^^^^ execution-mode: already given
spirv.ExecutionMode @main "DenormPreserve", 16
spirv.ExecutionMode @main "DenormPreserve", 32
spirv.ExecutionMode @main "DenormFlushToZero", 32
//                        ^^^^^^^^^^^^^^^^^^^ execution-mode: contradicts `DenormPreserve`
spirv.ExecutionMode @main "Quads"
//                        ^^^^^^^ execution-mode: but this one is `Fragment`
spirv.ExecutionMode @helper "LocalSize", 1, 1, 1
//                  ^^^^^^^ execution-mode: `@helper` is not an entry point"#,
        );
    }

    #[test]
    fn some_models_need_modes() {
        check_vulkan(
            r#"
spirv.func @shade() "None" { spirv.Return }
spirv.func @compute() "None" { spirv.Return }
spirv.func @unsized() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} { spirv.Return }
//                                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ missing-execution-mode: add `workgroup_size
spirv.EntryPoint "Fragment" @shade
//                          ^^^^^^ missing-execution-mode: `OriginUpperLeft` or `OriginLowerLeft`
spirv.EntryPoint "GLCompute" @compute
//                           ^^^^^^^^ missing-execution-mode: `LocalSize`"#,
        );
    }

    #[test]
    fn a_mode_that_cannot_be_read_is_not_missing() {
        check_shader(
            r#"
spirv.func @shade() "None" { spirv.Return }
spirv.EntryPoint "Fragment" @shade
spirv.ExecutionMode @shade "OriginUperLeft"
//                         ^^^^^^^^^^^^^^^^ invalid-attribute: OriginUpperLeft"#,
        );
    }

    #[test]
    fn entry_points_of_two_sizes_may_share_a_read_of_it() {
        check_shader(
            r#"
spirv.GlobalVariable @size built_in("WorkgroupSize") : !spirv.ptr<vector<3xi32>, Input>
spirv.func @shared() "None" {
  %p = spirv.mlir.addressof @size : !spirv.ptr<vector<3xi32>, Input>
  %v = spirv.Load "Input" %p : vector<3xi32>
  spirv.Return
}
spirv.func @small() "None" { spirv.FunctionCall @shared() : () -> ()  spirv.Return }
spirv.func @large() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
  spirv.FunctionCall @shared() : () -> ()
  spirv.Return
}
spirv.EntryPoint "GLCompute" @small, @size
spirv.ExecutionMode @small "LocalSize", 8, 1, 1"#,
        );
    }

    #[test]
    fn a_constant_can_give_the_workgroup_size() {
        check_vulkan(
            r#"
spirv.SpecConstant @side spec_id(3) = 4 : i32
"spirv.SpecConstantComposite"() <{sym_name = "cube", constituents = [@side, @side, @side], type = vector<3xi32>}>
  {built_in = "WorkgroupSize"} : () -> ()
spirv.func @main() "None" { spirv.Return }
spirv.EntryPoint "GLCompute" @main"#,
        );
    }

    #[test]
    fn specialization_constants_may_give_the_size() {
        crate::khronos::tests::check_file(
            "vulkan1.3",
            r#"
spirv.module Logical GLSL450 {
  spirv.SpecConstant @n = 8 : i32
  spirv.SpecConstant @x = 8.0 : f32
  spirv.func @f() "None" { spirv.Return }
  spirv.func @g() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @f
  spirv.EntryPoint "GLCompute" @g
  spirv.ExecutionModeId @f "LocalSizeId" @n, @n, @n
  spirv.ExecutionModeId @g "LocalSizeId" @n, @x, @n
//                                       ^^^^^^^^^^ execution-mode: `@x` must be
}"#,
        );
    }
}
