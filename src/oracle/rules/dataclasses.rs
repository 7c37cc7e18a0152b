//! The definition of a dataclass.

use ruff_python_ast::{self as ast, Expr};

use super::header;
use crate::oracle::checker::OracleChecker;
use crate::oracle::validity::Validity;
use crate::types::{ClassId, Passing, Signature, Ternary, Type};

pub fn class<'a>(oracle: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let model = oracle.model;
    let mro = model.mro(class);
    let (Some(options), Some(fields)) = (&mro.dataclass, model.all_fields(class)) else {
        return;
    };
    let at = header(node, &node.name);
    // With `@dataclass_transform` on a metaclass, the class that says `metaclass=...` counts as
    // neither frozen nor unfrozen.
    let is_neutral = |base| {
        !options.is_standard
            && model
                .class_arguments(base)
                .is_some_and(|all| all.find_keyword("metaclass").is_some())
    };
    for base in mro.ancestors().skip(1).filter(|base| !is_neutral(*base)) {
        if model
            .mro(base)
            .dataclass
            .as_ref()
            .is_some_and(|above| above.has("frozen") != options.has("frozen"))
        {
            oracle.report_with(
                "dataclass-definition",
                &node.name,
                "frozen and unfrozen dataclasses cannot inherit from each other",
                &[at],
            );
        }
    }
    let positional = fields
        .iter()
        .filter(|field| field.passing == Some(Passing::Either));
    let late = positional
        .skip_while(|field| field.is_required)
        .find(|field| field.is_required);
    if let Some(late) =
        late.filter(|_| options.has("init") && !model.own_names(class).contains(&"__init__"))
    {
        let place = if node.range.contains_range(late.range) {
            late.range
        } else {
            node.name.range
        };
        // zuban may report it on an inherited field.
        let related = fields.iter().map(|field| field.range).chain([node.range]);
        oracle.report_with(
            "dataclass-definition",
            place,
            format!(
                "`{}` has no default but follows a field with one",
                late.name
            ),
            &related.collect::<Vec<_>>(),
        );
    }
    if options.has("slots") && options.is_standard && model.slots(class).is_some() {
        oracle.report_with(
            "dataclass-definition",
            &node.name,
            "`slots=True` cannot be combined with `__slots__`",
            &[node.range],
        );
    }
    let Some(hook) = model
        .own_member(class, "__post_init__")
        .filter(|_| options.is_standard)
    else {
        return;
    };
    let passed = fields
        .iter()
        .filter(|field| field.is_init_only)
        .map(|field| field.ty.clone());
    let wanted = Signature::of_items(std::iter::once(Type::Unknown).chain(passed).collect());
    if let Type::Callable(given) = &hook.ty
        && let [given] = &**given
        && model.parameters_fit(&given.erased(&Type::Unknown), &wanted) == Ternary::No
    {
        oracle.report(
            "dataclass-definition",
            hook.range,
            "`__post_init__` must take the `InitVar` fields, in order",
        );
    }
}

/// Checks `field(default=...)` and `field(default_factory=...)` against the declared type.
pub fn default_value(
    oracle: &mut OracleChecker<'_, '_>,
    value: &Expr,
    declared: &Type,
) -> Validity {
    let Some(call) = value
        .as_call_expr()
        .filter(|call| oracle.symbol(&call.func).path() == "dataclasses.field")
    else {
        return Ok(());
    };
    let model = oracle.model;
    for keyword in &call.arguments.keywords {
        let given = match keyword.arg.as_deref() {
            Some("default") => oracle.type_at(&keyword.value),
            Some("default_factory") => model.call(&oracle.type_at(&keyword.value), &[]).ty,
            _ => continue,
        };
        if model.is_descriptor(declared) == Ternary::No {
            oracle.check_assignable("assignment-type", keyword, &given, declared)?;
        }
    }
    Ok(())
}
