//! Gives classes, functions, type variables and variables their canonical names.

use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::{AnyNodeRef, Expr, Identifier, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use crate::syntax::edit::{Edit, between, replace};
use crate::syntax::view::{View, span};
use crate::syntax::{BindingKind, ScopeKind, Scopes, last_name};

const CLASSES: &[&str] = &["A", "B", "C", "D", "E"];
const FUNCTIONS: &[&str] = &["f", "g", "h"];
const VARIABLES: &[&str] = &["x", "y", "z", "w"];
const POSITIONAL_REST: &[&str] = &["args", "rest"];
const KEYWORD_REST: &[&str] = &["kwargs", "options"];
const TYPE_VARIABLES: &[&str] = &["T", "U", "V"];
const PARAMETER_LISTS: &[&str] = &["P", "Q"];
const TYPE_LISTS: &[&str] = &["Ts", "Us"];
const CONVENTIONAL: [&str; 4] = ["self", "cls", "args", "kwargs"];

/// Attributes and methods keep their names: a library may require them, as `Iterator` does `__next__`.
pub fn rename(view: &View<'_>) -> Vec<Edit> {
    let scopes = Scopes::of(view.module);
    let mut places: Vec<(&str, TextRange)> = Vec::new();
    let mut series: BTreeMap<&str, &[&str]> = BTreeMap::new();
    let mut taken: BTreeSet<String> = BTreeSet::new();
    for parameters in view.functions().map(|it| &it.parameters) {
        series.extend((parameters.vararg.iter()).map(|it| (it.name.as_str(), POSITIONAL_REST)));
        series.extend((parameters.kwarg.iter()).map(|it| (it.name.as_str(), KEYWORD_REST)));
    }
    for (_, scope) in scopes.iter() {
        for (&name, bindings) in &scope.symbols {
            let is_member = matches!(scope.kind, ScopeKind::Class(_));
            let is_fixed = is_member || name.starts_with('_') || CONVENTIONAL.contains(&name);
            match bindings
                .first()
                .and_then(|it| series_for(it.kind))
                .filter(|_| !is_fixed)
            {
                Some(names) => drop(series.entry(name).or_insert(names)),
                None => drop(taken.insert(name.to_owned())),
            }
            places.extend(bindings.iter().map(|binding| (name, binding.range)));
        }
    }
    series.retain(|name, _| !taken.contains(*name));
    places.sort_by_key(|(_, range)| range.start());
    let mut renamed: BTreeMap<&str, String> = BTreeMap::new();
    for (old, _) in &places {
        if let Some(names) = series.remove(old) {
            let numbered = (1..=places.len()).map(|number| format!("{}{number}", names[0]));
            let mut choices = names.iter().map(|name| (*name).to_owned()).chain(numbered);
            renamed.extend(
                choices
                    .find(|new| taken.insert(new.clone()))
                    .map(|new| (*old, new)),
            );
        }
    }
    places.extend(scopes.uses().iter().map(|read| (read.name, read.range)));
    for node in &view.nodes {
        let declared: &[Identifier] = match *node {
            AnyNodeRef::StmtGlobal(it) => &it.names,
            AnyNodeRef::StmtNonlocal(it) => &it.names,
            _ => continue,
        };
        places.extend(declared.iter().map(|it| (it.as_str(), it.range)));
    }
    // Strings name types in annotations; a lower-case word in one is more likely just a word.
    places.extend(
        view.mentions
            .iter()
            .filter(|it| it.0.starts_with(char::is_uppercase)),
    );
    let keywords = view
        .nodes
        .iter()
        .filter_map(|node| node.keyword()?.arg.as_ref());
    let keywords: Vec<_> = keywords.map(|it| (it.as_str(), it.range)).collect();
    let rewrite = |places: &[(&str, TextRange)]| -> Edit {
        let new = places
            .iter()
            .filter_map(|(old, range)| Some((range, renamed.get(old)?)));
        new.map(|(range, new)| replace(range, new)).collect()
    };
    let names = rewrite(&places).and(fold_empty_bodies(view));
    vec![
        names.clone().and(rewrite(&keywords)),
        names,
        fold_empty_bodies(view),
    ]
}

fn series_for(kind: BindingKind<'_>) -> Option<&'static [&'static str]> {
    Some(match kind {
        BindingKind::Import(_) | BindingKind::ImportFrom(..) => return None,
        BindingKind::Class(_) | BindingKind::TypeAlias(_) => CLASSES,
        BindingKind::Function(_) => FUNCTIONS,
        BindingKind::TypeParameter(TypeParam::TypeVar(_)) => TYPE_VARIABLES,
        BindingKind::TypeParameter(TypeParam::ParamSpec(_)) => PARAMETER_LISTS,
        BindingKind::TypeParameter(TypeParam::TypeVarTuple(_)) => TYPE_LISTS,
        BindingKind::Assigned(Expr::Call(call)) => match last_name(&call.func) {
            Some("TypeVar") => TYPE_VARIABLES,
            Some("ParamSpec") => PARAMETER_LISTS,
            Some("TypeVarTuple") => TYPE_LISTS,
            Some("NewType" | "NamedTuple" | "TypedDict" | "TypeAliasType" | "Enum") => CLASSES,
            _ => VARIABLES,
        },
        _ => VARIABLES,
    })
}

/// `class A: ...` in place of two lines.
fn fold_empty_bodies(view: &View<'_>) -> Edit {
    let classes = view.classes().map(|class| &class.body[..]);
    let bodies = classes.chain(view.functions().map(|function| &function.body[..]));
    let fold = |body: &[ruff_python_ast::Stmt]| {
        let body = span(body);
        let header = view.source(TextRange::up_to(body.start())).trim_end();
        let is_empty = matches!(view.source(body), "pass" | "...") && header.ends_with(':');
        is_empty.then(|| {
            replace(
                between(ruff_text_size::TextSize::of(header), body.end()),
                " ...",
            )
        })
    };
    bodies.filter_map(fold).collect()
}
