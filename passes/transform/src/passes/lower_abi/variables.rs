//! The global variables that `spirv.interface_var_abi` stands for.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use spirl_ir::attrs::InterfaceVarAbi;
use spirl_ir::enums::{Decoration, StorageClass};
use spirl_ir::layout::{Layout, Rules};
use spirl_ir::types::{Decorated, Interned, Member, StructType};
use spirl_ir::{Attr, Block, Body, NewOp, OWN_DECORATIONS, Op, OpKind, Place, Replacements, Type, ValueId, keys};

use crate::context::{Context, fail, fail_at};
use crate::emit::Emitter;
use crate::pass::Attempt;
use crate::{Goal, Settings};

pub(super) struct Variable {
    pub(super) name: SmolStr,
    pointee: Type,
    class: StorageClass,
    binding: Option<InterfaceVarAbi>,
    /// Whether it holds a struct that was made for its argument, or for several.
    is_wrapped: bool,
    decorations: Vec<Decorated>,
}

impl Variable {
    fn ty(&self) -> Type {
        Type::pointer(self.pointee.clone(), self.class)
    }

    /// The scalar or vector for which its struct was made.
    fn plain_member(&self) -> Option<Type> {
        self.pointee.member(0).filter(|member| self.is_wrapped && (member.is_scalar() || member.as_vector().is_some()))
    }

    pub(super) fn declaration(&self) -> NewOp {
        let global = NewOp::new(OpKind::GlobalVariable)
            .attr(keys::SYM_NAME, Attr::String(self.name.clone()))
            .attr(keys::TYPE, Attr::Type(self.ty()))
            .decorated(&self.decorations);
        let Some(InterfaceVarAbi { descriptor_set, binding, .. }) = self.binding else { return global };
        global
            .attr(keys::DESCRIPTOR_SET, Attr::i32(descriptor_set as i32))
            .attr(keys::BINDING, Attr::i32(binding as i32))
    }
}

/// The names that are taken in a module.
pub(super) struct Symbols(FxHashSet<SmolStr>);

impl Symbols {
    pub(super) fn of(module: Op<'_>) -> Symbols {
        Symbols(module.children().filter_map(Op::symbol_name).cloned().collect())
    }

    /// `main_arg_0`, unless that is taken.
    fn fresh(&mut self, function: Op<'_>, role: &str, index: usize) -> SmolStr {
        let mut name = format!("{}_{role}_{index}", function.symbol_name().map_or("", SmolStr::as_str));
        while !self.0.insert(name.as_str().into()) {
            name.push('_');
        }
        name.into()
    }
}

/// The ABI of one argument or result. `list` is `arg_attrs` or `res_attrs`.
fn abi_at(function: Op<'_>, list: &str, index: usize) -> Option<InterfaceVarAbi> {
    match function.attr(list)?.as_array()?.get(index)?.as_dict()?.get(keys::INTERFACE_VAR_ABI)? {
        Attr::InterfaceVarAbi(abi) => Some(*abi),
        _ => None,
    }
}

/// What an argument's variable inherits. MLIR drops every decoration with the argument, but some decide what an access
/// may see, and those in spirl's own list can only be meant for the binary.
fn inherited_decorations(function: Op<'_>, index: usize) -> Vec<Decorated> {
    let mut inherited = Vec::new();
    let Some(attrs) = function.attr(keys::ARG_ATTRS).and_then(|all| all.as_array()?.get(index)?.as_dict()) else {
        return inherited;
    };
    if let Some(decoration @ (Decoration::Aliased | Decoration::Coherent | Decoration::Volatile)) =
        attrs.get(keys::SPIRV_DECORATION).and_then(Attr::as_enum)
    {
        inherited.push(Decorated::bare(decoration));
    }
    if let Some(Attr::Decorations(list)) = attrs.get(OWN_DECORATIONS) {
        inherited.extend_from_slice(list);
    }
    inherited
}

pub(super) fn has_bindings(function: Op<'_>) -> bool {
    let is_bound = |list: &str, count: usize| (0..count).any(|index| abi_at(function, list, index).is_some());
    function.function_type().is_some_and(|ty| {
        is_bound(keys::ARG_ATTRS, ty.inputs.len())
            || function.kind() == OpKind::Graph && is_bound(keys::RES_ATTRS, ty.results.len())
    })
}

/// Takes the ABI off every argument or result, and leaves their other attributes.
fn unbind(function: &mut Body, list: &str) {
    let attrs = function.attrs_mut(function.root().id);
    let Some(Attr::Array(old)) = attrs.remove(list) else { return };
    let mut all: Vec<_> = old.iter().filter_map(Attr::as_dict).cloned().collect();
    for each in all.iter_mut() {
        each.remove(keys::INTERFACE_VAR_ABI);
    }
    if all.iter().any(|each| !each.is_empty()) {
        attrs.set(list, Attr::array(all.into_iter().map(|each| Attr::Dict(Interned::new(each)))));
    }
}

/// An OpenCL kernel has no descriptor sets, and takes its arguments as they are.
pub(super) fn keep_parameters(function: &mut Body, cx: &mut Context<'_>) -> Vec<Variable> {
    if has_bindings(function.root()) {
        cx.skip(function.root(), "an OpenCL kernel has no bindings, so its arguments stay arguments");
        unbind(function, keys::ARG_ATTRS);
    }
    Vec::new()
}

/// A graph keeps its arguments and results. Its entry point ties them to the variables, by position.
pub(super) fn of_graph(graph: &mut Body, symbols: &mut Symbols) -> Attempt<Vec<Variable>> {
    let root = graph.root();
    let mut variables = Vec::new();
    let Some(ty) = root.function_type().filter(|_| root.attr(keys::ENTRY_POINT) == Some(&Attr::bool(true))) else {
        return fail(root, "only an entry point's tensors can be bound; add `entry_point = true`");
    };
    for (types, role, noun) in [(&ty.inputs, "arg", "argument"), (&ty.results, "res", "result")] {
        for (index, ty) in types.iter().enumerate() {
            let Some(abi) = abi_at(root, &format!("{role}_attrs"), index) else {
                let place = if role == "arg" { Place::InputType(index as u32) } else { Place::Name };
                return fail_at(
                    root,
                    place,
                    format!("{noun} {index} of the graph needs a `spirv.interface_var_abi`, like the others"),
                );
            };
            let name = symbols.fresh(root, role, index);
            let class = abi.class.unwrap_or(StorageClass::UniformConstant);
            variables.push(Variable {
                name,
                pointee: ty.clone(),
                class,
                binding: Some(abi),
                is_wrapped: false,
                decorations: Vec::new(),
            });
        }
    }
    unbind(graph, keys::ARG_ATTRS);
    unbind(graph, keys::RES_ATTRS);
    Ok(variables)
}

/// Replaces every argument of a function by a variable, which the function starts by reading.
pub(super) fn of_arguments(function: &mut Body, symbols: &mut Symbols, settings: Settings) -> Attempt<Vec<Variable>> {
    let root = function.root();
    let Some(entry) = root.entry_block() else { return Ok(Vec::new()) };
    let (variables, places) = bind(entry, symbols, settings.goal)?;

    let root = root.id;
    let block = entry.id;
    let uses = function.use_counts();
    let mut pairs: Vec<_> = entry.arguments().map(|argument| argument.id).zip(places).collect();
    // Before release 20, MLIR put each argument's ops in front of those of the one before.
    if settings.goal == Goal::LikeMlir && settings.release.number() < 20 {
        pairs.reverse();
    }
    let mut emitter = Emitter::new(function, root);
    let mut replacements = Replacements::default();
    for (argument, (variable, member)) in pairs {
        let is_used = uses[argument.index()] > 0;
        if is_used || settings.goal == Goal::LikeMlir {
            replacements.insert(argument, read(&mut emitter, argument, &variables[variable], member, is_used));
        }
    }
    let prologue = emitter.ops;
    let ops = function.take_ops(block);
    function.append_ops(block, prologue.into_iter().chain(ops));
    function.replace_uses(&mut replacements);
    function.retain_arguments(block, |_| false);
    function.attrs_mut(root).remove(keys::ARG_ATTRS);
    function.attrs_mut(root).set(keys::FUNCTION_TYPE, Attr::Type(Type::function(Vec::new(), Vec::new())));
    Ok(variables)
}

/// Where an argument lies: the position of its variable, and its member there if that is wrapped.
type Home = (usize, usize);

/// The variables for the arguments of a function's first block. An entry point can use only one block of push
/// constants, so the scalars and vectors among those share it, in their order.
fn bind(entry: Block<'_>, symbols: &mut Symbols, goal: Goal) -> Attempt<(Vec<Variable>, Vec<Home>)> {
    let root = entry.region().op();
    let mut variables: Vec<Variable> = Vec::new();
    let mut homes = Vec::new();
    let mut block: Option<usize> = None;
    let mut pushed = Vec::new();
    for (index, argument) in entry.arguments().enumerate() {
        let place = Place::InputType(index as u32);
        let name = symbols.fresh(root, "arg", index);
        let own = variable(name, argument.ty(), abi_at(root, keys::ARG_ATTRS, index), goal);
        let own = own.or_else(|reason| fail_at(root, place, reason))?;
        let own = Variable { decorations: inherited_decorations(root, index), ..own };
        let is_pushed = goal == Goal::Complete && own.class == StorageClass::PushConstant;
        match (block.filter(|_| is_pushed), own.plain_member()) {
            (Some(block), Some(member)) if !pushed.is_empty() => {
                homes.push((block, pushed.len()));
                pushed.push(member);
                variables[block].decorations.extend(own.decorations);
            }
            (Some(_), _) => {
                return fail_at(root, place, "an entry point has only one push constant; gather them in one struct");
            }
            (None, member) => {
                if is_pushed {
                    block = Some(variables.len());
                    pushed.extend(member);
                }
                homes.push((variables.len(), 0));
                variables.push(own);
            }
        }
    }
    if let Some(block) = block.filter(|_| pushed.len() > 1) {
        variables[block].pointee = wrapper(pushed);
    }
    Ok((variables, homes))
}

fn wrapper(members: Vec<Type>) -> Type {
    let members = members.into_iter().map(|ty| Member { ty, offset: None, decorations: Vec::new() }).collect();
    Type::Struct(Interned::new(StructType { name: None, members, decorations: Vec::new() }))
}

/// The complete result gets its layout later, together with the rest of the module.
fn variable(name: SmolStr, ty: &Type, abi: Option<InterfaceVarAbi>, goal: Goal) -> Result<Variable, String> {
    let abi = abi.ok_or_else(|| {
        "a shader takes no arguments; give this one a `spirv.interface_var_abi` to bind it".to_owned()
    })?;
    let (content, class) = match (ty, abi.class) {
        (Type::Pointer(pointer), _) => (&pointer.pointee, pointer.class),
        (_, Some(class)) if ty.is_scalar() => (ty, class),
        _ if ty.is_scalar() => {
            return Err("a scalar's ABI needs a storage class, as in `<(0, 1), StorageBuffer>`".into());
        }
        _ => return Err(format!("only a scalar or a pointer can be bound; pass a pointer to `{ty}`")),
    };
    let is_wrapped = ty.is_scalar() || content.as_struct().is_none() && Rules::of(class).is_some();
    let pointee = if is_wrapped { wrapper(vec![content.clone()]) } else { content.clone() };
    let laid_out =
        |rules| Layout::of(&pointee, rules).map_err(|problem| format!("this argument cannot be laid out: {problem}"));
    if goal == Goal::LikeMlir && !matches!(class, StorageClass::Function | StorageClass::Generic) {
        let pointee = if pointee.as_struct().is_some() { laid_out(Rules::Mlir)?.ty } else { pointee };
        return Ok(Variable { name, pointee, class, binding: Some(abi), is_wrapped, decorations: Vec::new() });
    }
    Rules::of(class).map(laid_out).transpose()?;
    let binding = match class {
        StorageClass::UniformConstant if !pointee.contains(Type::is_handle) => {
            return Err("`UniformConstant` holds only images and tensors; use `Uniform` for data".to_owned());
        }
        StorageClass::StorageBuffer | StorageClass::Uniform | StorageClass::UniformConstant => Some(abi),
        StorageClass::PushConstant | StorageClass::Workgroup => None,
        _ => return Err(format!("the host cannot bind `{class}` memory; use `StorageBuffer` or `Uniform`")),
    };
    Ok(Variable { name, pointee, class, binding, is_wrapped, decorations: Vec::new() })
}

/// What stands in for an argument. It takes the argument's name.
fn read(emitter: &mut Emitter<'_>, argument: ValueId, variable: &Variable, member: usize, is_used: bool) -> ValueId {
    let ty = emitter.type_of(argument);
    let name = emitter.body.value(argument).name().to_owned();
    let name_for = |emitter: &Emitter<'_>, result: &Type, suffix: &str| {
        if *result == ty { name.clone() } else { emitter.name_after(argument, suffix) }
    };
    let address = NewOp::new(OpKind::AddressOf).attr(keys::VARIABLE, Attr::Symbol(variable.name.clone()));
    let mut value = emitter.value(address.result(variable.ty()).named(name_for(emitter, &variable.ty(), "address")));
    if let Some(content) = variable.pointee.member(member).filter(|_| variable.is_wrapped) {
        let index = emitter.int(member as i64, &Type::I32);
        let pointer = Type::pointer(content, variable.class);
        let chain = NewOp::new(OpKind::AccessChain).operands([value, index]).named(name_for(emitter, &pointer, "ptr"));
        value = emitter.value(chain.result(pointer));
    }
    if ty.is_scalar() {
        emitter.cast(OpKind::Load, value, &ty, &name)
    } else if is_used && emitter.type_of(value) != ty {
        emitter.cast(OpKind::Bitcast, value, &ty, &name)
    } else {
        value
    }
}
