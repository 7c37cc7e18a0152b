//! Declaring type variables, listing them as parameters, and their scopes.

use ruff_python_ast::{self as ast, Expr, TypeParam};
use ruff_text_size::Ranged;

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::validity::{Validity, valid_if};
use crate::syntax::{BindingKind, ScopeKind};
use crate::types::{
    ClassId, DeclarationId, Definition, Place, SemanticModel, Symbol, Ternary, Type, Var, VarKind,
    Variance, flag, items,
};

const DECLARATION: &str = "type-variable-declaration";
const LIST: &str = "type-parameter-list";

/// Reports type variables that no enclosing definition binds. Those inside a `Callable` are spared,
/// since some checkers read `Callable[[T], T]` as a generic function.
pub fn require_bound(oracle: &mut OracleChecker<'_, '_>, at: &Expr, ty: &Type) -> Validity {
    let model = oracle.model;
    let outside = ty.map(&|part| matches!(part, Type::Callable(_)).then_some(Type::None));
    let is_partial = model.scopes.ancestors(oracle.place.scope).any(|scope| {
        model.scopes[scope].kind.is_class()
            && model.header_mentions(oracle.place.at(scope)).is_partial
    });
    if let Some(var) = outside
        .variables()
        .iter()
        .find(|var| var.owner.is_none())
        .filter(|_| !is_partial)
    {
        let name = model.declaration(var.declaration).name;
        oracle.report(
            "unbound-type-variable",
            at,
            format!("no enclosing class or function binds `{name}`"),
        );
    }
    let are_bound = ty.variables().iter().all(|var| var.owner.is_some());
    valid_if(are_bound, Reason::UnboundTypeVariable)
}

pub fn declaration(oracle: &mut OracleChecker<'_, '_>, id: DeclarationId, call: &ast::ExprCall) {
    // With `TypeVar(*arguments)`, the name cannot be told from the constraints.
    if call.arguments.args.iter().any(Expr::is_starred_expr) {
        return;
    }
    let declaration = oracle.model.declaration(id);
    let is_set = |name| flag(&call.arguments, name) == Some(true);
    if ["covariant", "contravariant", "infer_variance"]
        .into_iter()
        .filter(|name| is_set(name))
        .count()
        > 1
    {
        oracle.report(DECLARATION, call, "a type variable has only one variance");
    }
    if !declaration.constraints.is_empty()
        && (declaration.bound.is_some() || declaration.kind != VarKind::Plain)
    {
        oracle.report(
            DECLARATION,
            call,
            "constraints are only for a `TypeVar` without a bound",
        );
    }
    limits(oracle, id, declaration.constraints.len() == 1);
}

fn limits(oracle: &mut OracleChecker<'_, '_>, id: DeclarationId, has_too_few: bool) {
    let (model, declaration) = (oracle.model, oracle.model.declaration(id));
    if has_too_few && !declaration.constraints.iter().any(Expr::is_starred_expr) {
        oracle.report(
            DECLARATION,
            declaration.range,
            "a constrained type variable needs at least two constraints",
        );
    }
    if declaration.kind != VarKind::Plain {
        return;
    }
    for limit in declaration.bound.into_iter().chain(declaration.constraints) {
        if !oracle
            .read_type(declaration.place, limit)
            .variables()
            .is_empty()
        {
            oracle.report(
                DECLARATION,
                limit,
                "a bound or constraint cannot be generic",
            );
        }
    }
    let Some(written) = declaration.default else {
        return;
    };
    let (default, var) = (
        oracle.read_type(declaration.place, written),
        model.variable(declaration.place, id),
    );
    let limits = model.bound_or_constraints(var);
    let fits = match &default {
        _ if !model.is_constrained(var) => model.meets_bound_or_constraints(&default, var),
        Type::Any => Ternary::Yes,
        // The spec rejects a bound that is none of the constraints. Pyright accepts one that is.
        Type::Var(other) if !model.is_constrained(*other) => {
            let bounds = model.bound_or_constraints(*other);
            let may_fit = |bound| {
                (limits.iter()).any(|limit| model.is_equivalent(bound, limit) == Ternary::Yes)
            };
            if bounds.iter().any(may_fit) {
                Ternary::Unknown
            } else {
                Ternary::No
            }
        }
        Type::Var(other) => {
            Ternary::all(model.bound_or_constraints(*other).iter().map(|each| {
                Ternary::any(limits.iter().map(|limit| model.is_equivalent(each, limit)))
            }))
        }
        _ => Ternary::any(
            limits
                .iter()
                .map(|limit| model.is_equivalent(&default, limit)),
        ),
    };
    if fits == Ternary::No {
        oracle.report(
            DECLARATION,
            written,
            "the default is outside the bound or constraints",
        );
    }
}

/// The bracketed parameters of a class, function or alias.
pub fn parameter_list(
    oracle: &mut OracleChecker<'_, '_>,
    place: Place,
    list: Option<&ast::TypeParams>,
) {
    let scopes = &oracle.model.scopes;
    for parameter in list.into_iter().flatten() {
        let name = parameter.name();
        if let Symbol::TypeVariable(id) = oracle.model.lookup(place, name) {
            let has_too_few = matches!(parameter, TypeParam::TypeVar(plain)
                if plain.bound.as_deref().and_then(Expr::as_tuple_expr).is_some_and(|tuple| tuple.len() < 2));
            limits(oracle, id, has_too_few);
            if let TypeParam::TypeVar(plain) = parameter
                && let Some(bound) = &plain.bound
            {
                // `limits` has read the bound, or else each constraint in this tuple.
                oracle.ledger.record(bound, Ok(()));
            }
        }
        let outer = scopes[place.scope]
            .parent
            .and_then(|outer| scopes.resolve(outer, name));
        if outer.is_some_and(|outer| {
            scopes
                .bindings(outer, name)
                .iter()
                .all(|binding| matches!(binding.kind, BindingKind::TypeParameter(_)))
        }) {
            oracle.report(
                LIST,
                parameter,
                format!("`{name}` is already a type parameter of an enclosing definition"),
            );
        }
    }
}

/// `def f[T](a: T, b: U)` cannot also bind a `U` that comes from `TypeVar("U")`.
fn mixed_styles(oracle: &mut OracleChecker<'_, '_>, body: Place, at: impl Ranged) {
    let model = oracle.model;
    for &id in &model.header_mentions(body).variables {
        let declaration = model.declaration(id);
        if declaration.is_traditional && model.variable(body, id).owner == Some(body.scope) {
            oracle.report(
                LIST,
                at.range(),
                format!("`{}` is missing from the type parameters", declaration.name),
            );
        }
    }
}

pub fn function<'a>(oracle: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) {
    if uses_variable_of_outer_return(oracle.model, definition) {
        let doubt = (definition.node.name.range, Reason::TypeVariableScope);
        oracle.definitions.doubtful.push(doubt);
    }
    if let Some(list) = definition.node.type_params.as_deref() {
        parameter_list(oracle, oracle.model.header_of(definition.body), Some(list));
        mixed_styles(oracle, definition.body, list);
    }
}

/// Whether an inner function names a type variable that an outer one has only in its return type.
fn uses_variable_of_outer_return(model: &SemanticModel<'_>, definition: &Definition<'_>) -> bool {
    let header = model.header_of(definition.body);
    model
        .header_mentions(definition.body)
        .variables
        .iter()
        .any(|&id| {
            let owner = model
                .variable(header, id)
                .owner
                .filter(|it| *it != definition.body.scope);
            let Some((owner, ScopeKind::Function(outer))) =
                owner.map(|it| (it, model.scopes[it].kind))
            else {
                return false;
            };
            let parameters = outer
                .parameters
                .iter()
                .filter_map(ast::AnyParameterRef::annotation);
            let taken = model.mentions(model.header_of(header.at(owner)), parameters);
            model.declaration(id).is_traditional && !taken.variables.contains(&id)
        })
}

pub fn class<'a>(oracle: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let model = oracle.model;
    let (place, body) = (model.class(class).place, model.body_of(oracle.place, node));
    let listing = model.parameter_base(place, node);
    if let Some(list) = node.type_params.as_deref() {
        parameter_list(oracle, place, Some(list));
        mixed_styles(oracle, body, list);
        if let Some(base) = listing {
            oracle.report(LIST, base, "the class already lists its type parameters");
        }
    } else if let Some(base) = listing {
        listed_in_base(oracle, body, base);
    }
    let Some(parameters) = model.type_parameters(class) else {
        return;
    };
    order(oracle, &parameters, node);
    let is_outer = |var: &Var| {
        model
            .variable(oracle.place, var.declaration)
            .owner
            .is_some()
            && model.declaration(var.declaration).is_traditional
    };
    if parameters.iter().any(is_outer) {
        oracle.report(
            "unbound-type-variable",
            &node.name,
            "a nested class cannot reuse a type variable of the class around it",
        );
    }
    for (base, var) in model
        .mro(class)
        .bases
        .iter()
        .flat_map(|base| parameters.iter().map(move |var| (base, var)))
    {
        let (declaration, used) = (
            model.declaration(var.declaration),
            model.variance_in(base, *var),
        );
        if matches!(
            declaration.variance,
            Some(Variance::Covariant | Variance::Contravariant)
        ) && !matches!(used, Variance::Unused | Variance::Unknown)
            && declaration.variance != Some(used)
        {
            oracle.report(
                "base-variance",
                &node.name,
                format!(
                    "`{}` uses `{}` against its declared variance",
                    model.show(base),
                    declaration.name
                ),
            );
        }
    }
}

/// Checks the parameters in `Generic[...]` or `Protocol[...]`.
fn listed_in_base(oracle: &mut OracleChecker<'_, '_>, body: Place, base: &ast::ExprSubscript) {
    let (model, place) = (oracle.model, oracle.model.header_of(body));
    let mut listed = Vec::new();
    for item in items(&base.slice) {
        let operand = oracle.read(place, item, |reader| reader.unpacked_operand(item));
        match model.head(place, operand.unwrap_or(item)) {
            Symbol::TypeVariable(id) if listed.contains(&id) => {
                oracle.report(LIST, item, "a type variable is listed twice");
            }
            Symbol::TypeVariable(id) => {
                if model.declaration(id).kind == VarKind::Variadic && operand.is_none() {
                    oracle.report(
                        "typevartuple-unpacking",
                        item,
                        "a TypeVarTuple must be unpacked",
                    );
                }
                if model.variable(place, id).owner != Some(body.scope) {
                    oracle.report(
                        "unbound-type-variable",
                        item,
                        "this type variable is already bound by an enclosing definition",
                    );
                }
                listed.push(id);
            }
            Symbol::Class(_) => oracle.report(LIST, item, "only type variables can be listed here"),
            _ => return,
        }
    }
    oracle
        .ledger
        .record_whole(&Expr::Subscript(base.clone()), Ok(()));
    let is_own = |id: &&DeclarationId| model.variable(place, **id).owner == Some(body.scope);
    if let Some(id) = model
        .header_mentions(body)
        .variables
        .iter()
        .filter(is_own)
        .find(|id| !listed.contains(id))
    {
        oracle.report(
            LIST,
            base,
            format!(
                "`{}` is used in a base but not listed",
                model.declaration(*id).name
            ),
        );
    }
}

fn order(oracle: &mut OracleChecker<'_, '_>, parameters: &[Var], node: &ast::StmtClassDef) {
    let model = oracle.model;
    if parameters
        .iter()
        .filter(|var| var.kind == VarKind::Variadic)
        .count()
        > 1
    {
        oracle.report(LIST, &node.name, "a class can have only one TypeVarTuple");
    }
    let default = |var: &Var| model.declaration(var.declaration).default;
    for (at, var) in parameters.iter().enumerate() {
        let (earlier, declaration) = (&parameters[..at], model.declaration(var.declaration));
        let problem = match declaration.default {
            None if var.kind != VarKind::Variadic
                && earlier.iter().any(|other| default(other).is_some()) =>
            {
                "has no default but follows a parameter with one"
            }
            Some(_)
                if var.kind == VarKind::Plain
                    && earlier
                        .last()
                        .is_some_and(|last| last.kind == VarKind::Variadic) =>
            {
                "has a default and follows a TypeVarTuple"
            }
            Some(written)
                if model
                    .mentions(declaration.place, [written])
                    .variables
                    .iter()
                    .any(|id| earlier.iter().all(|other| other.declaration != *id)) =>
            {
                "has a default that names no earlier parameter"
            }
            _ => continue,
        };
        oracle.report_with(
            "type-parameter-default",
            &node.name,
            format!("`{}` {problem}", declaration.name),
            &[declaration.range],
        );
    }
}
