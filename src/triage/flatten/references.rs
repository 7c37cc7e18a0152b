//! Every place in a module that may name something from outside its own function or class.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use ruff_python_ast::{AnyNodeRef, Expr};
use ruff_python_parser::parse_expression;
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::syntax::view::{View, span};
use crate::syntax::{BindingKind, ScopeId, ScopeKind, Scopes};

static DOTTED_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[^\W0-9]\w*(?:\.\w+)*").expect("the expression is valid"));
/// A longer string is taken for text, and not for a quoted type.
const LONGEST_TYPE: usize = 400;

/// A dotted name, such as `typing.Any` or `self.items`.
pub struct Reference<'a> {
    pub start: TextSize,
    /// Each part, with the offset at which it ends.
    pub parts: Vec<(&'a str, TextSize)>,
    pub scope: ScopeId,
    /// It is evaluated when the module is imported, so what it names must be defined earlier.
    pub is_eager: bool,
}

/// Both lists are in source order.
pub struct References<'a> {
    pub dotted: Vec<Reference<'a>>,
    /// The names that may be those of a class's members: attributes, keywords and plain names.
    pub members: Vec<(TextSize, &'a str)>,
}

impl<'a> References<'a> {
    pub fn of(view: &View<'a>, scopes: &Scopes<'a>) -> Self {
        let mut members = Vec::new();
        let mut chains: HashMap<TextSize, Vec<(&str, TextSize)>> = HashMap::new();
        let mut annotations: Vec<TextRange> = Vec::new();
        let mut quoted: Vec<TextRange> = type_comments(view).collect();
        for node in &view.nodes {
            match *node {
                AnyNodeRef::ExprAttribute(it) => {
                    members.push((it.attr.start(), it.attr.as_str()));
                    if let Some(start) = base_name(&it.value) {
                        let chain = chains.entry(start).or_default();
                        chain.insert(0, (it.attr.as_str(), it.end()));
                    }
                }
                AnyNodeRef::ExprName(it) if it.ctx.is_load() => members.push((it.start(), &it.id)),
                AnyNodeRef::Keyword(it) => {
                    members.extend(it.arg.as_ref().map(|name| (name.start(), name.as_str())));
                }
                AnyNodeRef::PatternKeyword(it) => members.push((it.start(), it.attr.as_str())),
                AnyNodeRef::StringLiteral(it) if may_be_type(&it.value) => {
                    quoted.push(it.content_range());
                }
                AnyNodeRef::Parameter(it) => annotations.extend(it.annotation().map(Ranged::range)),
                AnyNodeRef::StmtAnnAssign(it) => annotations.push(it.annotation.range()),
                AnyNodeRef::StmtFunctionDef(it) => {
                    annotations.extend(it.returns.as_deref().map(Ranged::range));
                }
                _ => {}
            }
        }
        annotations.sort_by_key(Ranged::start);
        let is_annotation = |at: TextSize| {
            let before = &annotations[..annotations.partition_point(|it| it.start() <= at)];
            before.last().is_some_and(|it| it.contains(at))
        };
        let mut dotted: Vec<Reference<'a>> = Vec::new();
        for read in scopes.uses() {
            let start = read.range.start();
            let is_deferred = |scope: ScopeId| {
                matches!(
                    scopes[scope].kind,
                    ScopeKind::Function(_) | ScopeKind::Lambda
                )
            };
            let rest = chains.remove(&start).unwrap_or_default();
            dotted.push(Reference {
                start,
                parts: [vec![(read.name, read.range.end())], rest].concat(),
                scope: seen_from(view, scopes, read.scope, read.name, start),
                is_eager: !is_annotation(start) && !scopes.ancestors(read.scope).any(is_deferred),
            });
        }
        dotted.extend(definitions(scopes));
        dotted.extend(quoted.into_iter().flat_map(|it| in_text(view, scopes, it)));
        dotted.sort_by_key(|it| it.start);
        dotted.dedup_by_key(|it| it.start);
        members.sort_unstable();
        Self { dotted, members }
    }
}

/// Where the `a` of `a.b.c` starts.
fn base_name(expression: &Expr) -> Option<TextSize> {
    match expression {
        Expr::Name(name) => Some(name.start()),
        Expr::Attribute(attribute) => base_name(&attribute.value),
        _ => None,
    }
}

fn may_be_type(text: &str) -> bool {
    text.len() <= LONGEST_TYPE && parse_expression(&format!("({text})")).is_ok()
}

/// What follows `# type:` in each comment that declares a type.
fn type_comments(view: &View<'_>) -> impl Iterator<Item = TextRange> {
    let tokens = view.module.tokens().iter();
    tokens
        .filter(|it| it.kind().is_comment())
        .filter_map(|comment| {
            let declared = view.source(comment).strip_prefix("# type:")?;
            let start = comment.end() - TextSize::of(declared);
            (!declared.trim_start().starts_with("ignore"))
                .then(|| TextRange::new(start, comment.end()))
        })
}

/// A class body sees a global until it has bound that name itself, as in `date: date`.
fn seen_from(
    view: &View<'_>,
    scopes: &Scopes<'_>,
    scope: ScopeId,
    name: &str,
    at: TextSize,
) -> ScopeId {
    let own = scopes.resolve(scope, name);
    let own = own.filter(|home| scopes[*home].kind.is_class());
    let first = own.and_then(|home| scopes.bindings(home, name).first());
    if first.is_some_and(|binding| view.line_end(binding.range.start()) > at) {
        ScopeId::MODULE
    } else {
        scope
    }
}

/// The places that bind a top-level name, which must follow it if it is renamed.
fn definitions<'a>(scopes: &Scopes<'a>) -> impl Iterator<Item = Reference<'a>> {
    let symbols = scopes[ScopeId::MODULE].symbols.iter();
    symbols.flat_map(|(&name, bindings)| {
        let is_import = |kind| matches!(kind, BindingKind::Import(_) | BindingKind::ImportFrom(..));
        let own = bindings.iter().filter(move |it| !is_import(it.kind));
        own.map(move |binding| Reference {
            start: binding.range.start(),
            parts: vec![(name, binding.range.end())],
            scope: ScopeId::MODULE,
            is_eager: false,
        })
    })
}

/// The dotted names in a string or a comment.
fn in_text<'a>(view: &View<'a>, scopes: &Scopes<'a>, range: TextRange) -> Vec<Reference<'a>> {
    let around = scopes.iter().filter(|(_, scope)| match scope.kind {
        ScopeKind::Function(function) => span(&function.body).contains(range.start()),
        _ => false,
    });
    let scope = around.last().map_or(ScopeId::MODULE, |(id, _)| id);
    let names = DOTTED_NAME.find_iter(view.source(range)).map(|found| {
        let start = range.start() + TextSize::new(found.start() as u32);
        let mut next = start;
        let parts = found.as_str().split('.').map(|part| {
            let end = next + TextSize::of(part);
            next = end + TextSize::of('.');
            (part, end)
        });
        Reference {
            start,
            parts: parts.collect(),
            scope,
            is_eager: false,
        }
    });
    names.collect()
}
