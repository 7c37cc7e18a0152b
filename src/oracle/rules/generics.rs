//! Declaring type variables, listing them as parameters, and their scopes.

use ruff_python_ast::{self as ast, Expr, TypeParam};
use ruff_text_size::Ranged;

use super::super::review::OracleChecker;
use crate::syntax::BindingKind;
use crate::types::{
    ClassId, DeclarationId, Definition, Place, Symbol, Ternary, Type, Var, VarKind, Variance, flag,
    items,
};

const DECLARATION: &str = "type-variable-declaration";
const LIST: &str = "type-parameter-list";

/// Reports type variables that nothing binds. Those in a `Callable` may belong to it.
pub fn require_bound(review: &mut OracleChecker<'_, '_>, at: &Expr, ty: &Type) {
    let program = review.program;
    review.is_proved &= ty.variables().iter().all(|var| var.owner.is_some());
    let outside = ty.map(&|part| matches!(part, Type::Callable(_)).then_some(Type::None));
    let is_partial = program.scopes.ancestors(review.place.scope).any(|scope| {
        program.scopes[scope].kind.is_class()
            && program.header_mentions(review.place.at(scope)).is_partial
    });
    if let Some(var) = outside
        .variables()
        .iter()
        .find(|var| var.owner.is_none())
        .filter(|_| !is_partial)
    {
        let name = program.declaration(var.declaration).name;
        review.report(
            "unbound-type-variable",
            at,
            format!("no enclosing class or function binds `{name}`"),
        );
    }
}

pub fn declaration(review: &mut OracleChecker<'_, '_>, id: DeclarationId, call: &ast::ExprCall) {
    // Which argument is the name, and which are constraints, cannot be told.
    if call.arguments.args.iter().any(Expr::is_starred_expr) {
        return;
    }
    let declaration = review.program.declaration(id);
    let is_set = |name| flag(&call.arguments, name) == Some(true);
    if ["covariant", "contravariant", "infer_variance"]
        .into_iter()
        .filter(|name| is_set(name))
        .count()
        > 1
    {
        review.report(DECLARATION, call, "a type variable has only one variance");
    }
    if !declaration.constraints.is_empty()
        && (declaration.bound.is_some() || declaration.kind != VarKind::Plain)
    {
        review.report(
            DECLARATION,
            call,
            "constraints are only for a `TypeVar` without a bound",
        );
    }
    limits(review, id, declaration.constraints.len() == 1);
}

fn limits(review: &mut OracleChecker<'_, '_>, id: DeclarationId, has_too_few: bool) {
    let (program, declaration) = (review.program, review.program.declaration(id));
    if has_too_few && !declaration.constraints.iter().any(Expr::is_starred_expr) {
        review.report(
            DECLARATION,
            declaration.range,
            "a constrained type variable needs at least two constraints",
        );
    }
    if declaration.kind != VarKind::Plain {
        return;
    }
    for limit in declaration.bound.into_iter().chain(declaration.constraints) {
        if !review
            .read_type(declaration.place, limit)
            .variables()
            .is_empty()
        {
            review.report(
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
        review.read_type(declaration.place, written),
        program.variable(declaration.place, id),
    );
    let limits = program.limits(var);
    let fits = match &default {
        _ if !program.is_constrained(var) => program.is_within_limits(&default, var),
        Type::Any => Ternary::Yes,
        Type::Var(other) if !program.is_constrained(*other) => Ternary::No,
        Type::Var(other) => Ternary::all(program.limits(*other).iter().map(|each| {
            Ternary::any(
                limits
                    .iter()
                    .map(|limit| program.is_equivalent(each, limit)),
            )
        })),
        _ => Ternary::any(
            limits
                .iter()
                .map(|limit| program.is_equivalent(&default, limit)),
        ),
    };
    if fits == Ternary::No {
        review.report(
            DECLARATION,
            written,
            "the default is outside the bound or constraints",
        );
    }
}

/// The bracketed parameters of a class, function or alias.
pub fn parameter_list(
    review: &mut OracleChecker<'_, '_>,
    place: Place,
    list: Option<&ast::TypeParams>,
) {
    let scopes = &review.program.scopes;
    for parameter in list.into_iter().flatten() {
        let name = parameter.name();
        if let Symbol::TypeVariable(id) = review.program.lookup(place, name) {
            let has_too_few = matches!(parameter, TypeParam::TypeVar(plain)
                if plain.bound.as_deref().and_then(Expr::as_tuple_expr).is_some_and(|tuple| tuple.len() < 2));
            limits(review, id, has_too_few);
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
            review.report(
                LIST,
                parameter,
                format!("`{name}` is already a type parameter of an enclosing definition"),
            );
        }
    }
}

/// With a bracketed list, a definition may bind no traditional variable.
fn mixed_styles(review: &mut OracleChecker<'_, '_>, body: Place, at: impl Ranged) {
    let program = review.program;
    for &id in &program.header_mentions(body).variables {
        let declaration = program.declaration(id);
        if declaration.is_traditional && program.variable(body, id).owner == Some(body.scope) {
            review.report(
                LIST,
                at.range(),
                format!("`{}` is missing from the type parameters", declaration.name),
            );
        }
    }
}

pub fn function<'a>(review: &mut OracleChecker<'_, 'a>, definition: &Definition<'a>) {
    if let Some(list) = definition.node.type_params.as_deref() {
        parameter_list(
            review,
            review.program.header_of(definition.body),
            Some(list),
        );
        mixed_styles(review, definition.body, list);
    }
}

pub fn class<'a>(review: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let program = review.program;
    let (place, body) = (
        program.class(class).place,
        program.body_of(review.place, node),
    );
    let listing = program.parameter_base(place, node);
    if let Some(list) = node.type_params.as_deref() {
        parameter_list(review, place, Some(list));
        mixed_styles(review, body, list);
        if let Some(base) = listing {
            review.report(LIST, base, "the class already lists its type parameters");
        }
    } else if let Some(base) = listing {
        listed_in_base(review, body, base);
    }
    let Some(parameters) = program.parameters(class) else {
        return;
    };
    order(review, &parameters, node);
    let is_outer = |var: &Var| {
        program
            .variable(review.place, var.declaration)
            .owner
            .is_some()
            && program.declaration(var.declaration).is_traditional
    };
    if parameters.iter().any(is_outer) {
        review.report(
            "unbound-type-variable",
            &node.name,
            "a nested class cannot reuse a type variable of the class around it",
        );
    }
    for (base, var) in program
        .mro(class)
        .bases
        .iter()
        .flat_map(|base| parameters.iter().map(move |var| (base, var)))
    {
        let (declaration, used) = (
            program.declaration(var.declaration),
            program.variance_in(base, *var),
        );
        if matches!(
            declaration.variance,
            Some(Variance::Covariant | Variance::Contravariant)
        ) && !matches!(used, Variance::Unused | Variance::Unknown)
            && declaration.variance != Some(used)
        {
            review.report(
                "base-variance",
                &node.name,
                format!(
                    "`{}` uses `{}` against its declared variance",
                    program.show(base),
                    declaration.name
                ),
            );
        }
    }
}

fn listed_in_base(review: &mut OracleChecker<'_, '_>, body: Place, base: &ast::ExprSubscript) {
    let (program, place) = (review.program, review.program.header_of(body));
    let mut listed = Vec::new();
    for item in items(&base.slice) {
        let operand = review.read(place, |reader| reader.unpacked_operand(item));
        match program.head(place, operand.unwrap_or(item)) {
            Symbol::TypeVariable(id) if listed.contains(&id) => {
                review.report(LIST, item, "a type variable is listed twice");
            }
            Symbol::TypeVariable(id) => {
                if program.declaration(id).kind == VarKind::Variadic && operand.is_none() {
                    review.report(
                        "typevartuple-unpacking",
                        item,
                        "a TypeVarTuple must be unpacked",
                    );
                }
                if program.variable(place, id).owner != Some(body.scope) {
                    review.report(
                        "unbound-type-variable",
                        item,
                        "this type variable is already bound by an enclosing definition",
                    );
                }
                listed.push(id);
            }
            Symbol::Class(_) => review.report(LIST, item, "only type variables can be listed here"),
            _ => return review.is_proved = false,
        }
    }
    let is_own = |id: &&DeclarationId| program.variable(place, **id).owner == Some(body.scope);
    if let Some(id) = program
        .header_mentions(body)
        .variables
        .iter()
        .filter(is_own)
        .find(|id| !listed.contains(id))
    {
        review.report(
            LIST,
            base,
            format!(
                "`{}` is used in a base but not listed",
                program.declaration(*id).name
            ),
        );
    }
}

fn order(review: &mut OracleChecker<'_, '_>, parameters: &[Var], node: &ast::StmtClassDef) {
    let program = review.program;
    if parameters
        .iter()
        .filter(|var| var.kind == VarKind::Variadic)
        .count()
        > 1
    {
        review.report(LIST, &node.name, "a class can have only one TypeVarTuple");
    }
    let default = |var: &Var| program.declaration(var.declaration).default;
    for (at, var) in parameters.iter().enumerate() {
        let (earlier, declaration) = (&parameters[..at], program.declaration(var.declaration));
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
                if program
                    .mentions(declaration.place, [written])
                    .variables
                    .iter()
                    .any(|id| earlier.iter().all(|other| other.declaration != *id)) =>
            {
                "has a default that names no earlier parameter"
            }
            _ => continue,
        };
        review.report_with(
            "type-parameter-default",
            &node.name,
            format!("`{}` {problem}", declaration.name),
            &[declaration.range],
        );
    }
}
