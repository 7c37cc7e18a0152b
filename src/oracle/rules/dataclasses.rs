//! The definition of a dataclass.

use ruff_python_ast::{self as ast, Expr};

use super::super::review::OracleChecker;
use super::header;
use crate::types::{ClassId, Passing, Signature, Ternary, Type};

pub fn class<'a>(review: &mut OracleChecker<'_, 'a>, class: ClassId, node: &'a ast::StmtClassDef) {
    let program = review.program;
    let mro = program.mro(class);
    let (Some(options), Some(fields)) = (&mro.dataclass, program.all_fields(class)) else {
        return;
    };
    let at = header(node, &node.name);
    // The class that names a transforming metaclass is neither frozen nor unfrozen.
    let is_neutral = |base| {
        !options.is_standard
            && program
                .class_arguments(base)
                .is_some_and(|all| all.find_keyword("metaclass").is_some())
    };
    for base in mro.ancestors().skip(1).filter(|base| !is_neutral(*base)) {
        if program
            .mro(base)
            .dataclass
            .as_ref()
            .is_some_and(|above| above.has("frozen") != options.has("frozen"))
        {
            review.report_with(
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
        late.filter(|_| options.has("init") && !program.own_names(class).contains(&"__init__"))
    {
        let place = if node.range.contains_range(late.range) {
            late.range
        } else {
            node.name.range
        };
        review.report_with(
            "dataclass-definition",
            place,
            format!(
                "`{}` has no default but follows a field with one",
                late.name
            ),
            &[node.range],
        );
    }
    if options.has("slots") && options.is_standard && program.slots(class).is_some() {
        review.report_with(
            "dataclass-definition",
            &node.name,
            "`slots=True` cannot be combined with `__slots__`",
            &[node.range],
        );
    }
    let Some(hook) = program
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
        && program.parameters_fit(&given.erased(&Type::Unknown), &wanted) == Ternary::No
    {
        review.report(
            "dataclass-definition",
            hook.range,
            "`__post_init__` must take the `InitVar` fields, in order",
        );
    }
}

/// `field(default=...)`.
pub fn default_value(review: &mut OracleChecker<'_, '_>, value: &Expr, declared: &Type) {
    review.is_proved = false;
    let Some(call) = value
        .as_call_expr()
        .filter(|call| review.symbol(&call.func).path() == "dataclasses.field")
    else {
        return;
    };
    let program = review.program;
    for keyword in &call.arguments.keywords {
        let given = match keyword.arg.as_deref() {
            Some("default") => review.type_at(&keyword.value),
            Some("default_factory") => program.call(&review.type_at(&keyword.value), &[]).ty,
            _ => continue,
        };
        if program.is_descriptor(declared) == Ternary::No {
            review.require("assignment-type", keyword, &given, declared);
        }
    }
}
