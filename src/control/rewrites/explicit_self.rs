//! `def copy(self) -> Self` becomes `def copy[S: "Shape"](self: S) -> S`, as the spec defines it.
//!
//! The method is a plain one, of a class without type parameters that is no protocol or metaclass.
//! The site is no class, and no method that may override another: an override with a `Self`
//! parameter is unsound, and a checker may see that in one spelling only.

use ruff_python_ast::{AnyNodeRef, Stmt, StmtClassDef, StmtFunctionDef};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, insert, replace};

pub const REWRITE: Rewrite = Rewrite {
    id: "explicit-self",
    kind: ControlKind::SameMeaning,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    if may_override(site) {
        return Vec::new();
    }
    let is_plain = |class: &&StmtClassDef| {
        let is_own_class = |base| {
            site.definition(site.source(base))
                .and_then(Stmt::as_class_def_stmt)
                .is_some_and(|it| it.bases().is_empty())
        };
        class.type_params.is_none() && class.bases().iter().all(is_own_class)
    };
    let mut edit = Edit::default();
    for class in site
        .view
        .classes()
        .filter(is_plain)
        .filter(|_| site.is_typing("Self"))
    {
        let methods = class.body.iter().filter_map(Stmt::as_function_def_stmt);
        edit = edit.and(methods.filter_map(|it| convert(site, class, it)).collect());
    }
    vec![Change::new("with `Self` written as a type variable", edit)]
}

fn may_override(site: &Disputed<'_>) -> bool {
    let AnyNodeRef::StmtFunctionDef(method) = site.site.nodes[0] else {
        return site.site.nodes[0].is_stmt_class_def();
    };
    let has_base = |class: &StmtClassDef| {
        class.range().contains_range(method.range()) && !class.bases().is_empty()
    };
    // A special method may override one of `object`.
    method.name.starts_with("__") || site.view.classes().any(has_base)
}

fn convert(site: &Disputed<'_>, class: &StmtClassDef, method: &StmtFunctionDef) -> Option<Edit> {
    let receiver = method.parameters.iter_non_variadic_params().next()?;
    let is_plain = method.decorator_list.is_empty()
        && method.type_params.is_none()
        && receiver.name() == "self"
        && receiver.annotation().is_none();
    let name = site.fresh_name("S");
    let uses = site.mentions(method).filter(|it| it.0 == "Self");
    let edit: Edit = uses.map(|(_, place)| replace(place, &name)).collect();
    (is_plain && !edit.is_empty()).then(|| {
        let declaration = insert(method.name.end(), format!("[{name}: \"{}\"]", class.name));
        edit.and(declaration)
            .insert(receiver.end(), format!(": {name}"))
    })
}
