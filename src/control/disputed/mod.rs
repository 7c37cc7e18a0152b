//! A program with its disputed site, and the questions that several rewrites ask of it.

mod annotations;
mod edits;
mod names;

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::syntax::edit::Part;
use crate::syntax::view::{View, defined_name};
use crate::syntax::{Module, Scopes, Site, Sites, last_name};

/// Calls whose arguments a checker reads as syntax, and not as values of some type.
const SPECIAL_CALLS: [&str; 22] = [
    "cast",
    "assert_type",
    "reveal_type",
    "isinstance",
    "issubclass",
    "super",
    "type",
    "TypeVar",
    "ParamSpec",
    "TypeVarTuple",
    "NewType",
    "TypeAliasType",
    "NamedTuple",
    "namedtuple",
    "TypedDict",
    "Enum",
    "IntEnum",
    "StrEnum",
    "Flag",
    "IntFlag",
    "field",
    "TypeForm",
];

pub struct Disputed<'a> {
    pub view: View<'a>,
    pub scopes: Scopes<'a>,
    pub site: Site<'a>,
    /// The compound statements that the site stands under, outermost first.
    pub enclosing: Vec<AnyNodeRef<'a>>,
}

impl<'a> Disputed<'a> {
    pub fn new(module: &'a Module, line: u32) -> Option<Self> {
        let sites = Sites::of(module);
        let site = sites[sites.index_at(line)?].clone();
        let view = View::new(module, Some(line));
        let is_over = |node: &AnyNodeRef<'_>| {
            node.is_statement()
                && node.range().contains_range(site.range)
                && !node.ptr_eq(site.nodes[0])
        };
        Some(Self {
            enclosing: view.nodes.iter().copied().filter(is_over).collect(),
            scopes: Scopes::of(module),
            view,
            site,
        })
    }

    pub fn source(&self, node: impl Ranged) -> &'a str {
        self.view.source(node)
    }

    /// The node's text on one line, shortened to fit in a sentence.
    pub fn brief(&self, node: impl Ranged) -> String {
        let words: Vec<&str> = self.source(node).split_whitespace().collect();
        console::truncate_str(&words.join(" "), 60, "...").into_owned()
    }

    /// The nodes of the site itself, in source order.
    pub fn nodes(&self) -> Vec<AnyNodeRef<'a>> {
        let mut nodes = Vec::new();
        self.site.walk(|node| nodes.push(node));
        nodes
    }

    pub fn calls(&self) -> Vec<&'a ast::ExprCall> {
        let nodes = self.nodes().into_iter();
        nodes.filter_map(AnyNodeRef::expr_call).collect()
    }

    pub fn calls_by_name(&self, name: &str) -> bool {
        (self.calls().iter()).any(|call| last_name(&call.func) == Some(name))
    }

    /// The statement that starts the site, if nothing else shares its lines.
    pub fn statement(&self) -> Option<&'a Stmt> {
        let [node] = self.site.nodes[..] else {
            return None;
        };
        let mut statements = self.view.blocks().into_iter().flatten();
        statements.find(|it| AnyNodeRef::from(*it).ptr_eq(node))
    }

    /// The call that is the whole statement, that it only prints, or that gives a new variable its
    /// only value. Nothing at the site expects a type of its result.
    pub fn unused_call(&self) -> Option<&'a ast::ExprCall> {
        let value = match self.statement()? {
            Stmt::Expr(it) => &it.value,
            statement @ Stmt::Assign(it) if it.targets.len() == 1 && !self.is_in_class_body() => {
                (self.bindings(defined_name(statement)?).count() == 1).then_some(&it.value)?
            }
            _ => return None,
        };
        let call = value.as_call_expr()?;
        match (last_name(&call.func), &*call.arguments.args) {
            (Some("print" | "reveal_type"), [Expr::Call(inner)]) if call.arguments.len() == 1 => {
                Some(inner)
            }
            _ => Some(call),
        }
    }

    /// The innermost function whose body holds the site.
    pub fn function(&self) -> Option<&'a ast::StmtFunctionDef> {
        self.functions().next()
    }

    /// The functions whose bodies hold the site, innermost first.
    pub fn functions(&self) -> impl Iterator<Item = &'a ast::StmtFunctionDef> {
        (self.enclosing.iter().rev()).filter_map(|node| node.stmt_function_def())
    }

    /// Whether the site is the function's header, or names it.
    pub fn concerns(&self, function: &ast::StmtFunctionDef) -> bool {
        let names = |node: &AnyNodeRef<'_>| match node {
            AnyNodeRef::ExprName(it) => it.id == function.name.id,
            AnyNodeRef::ExprAttribute(it) => it.attr.id == function.name.id,
            _ => false,
        };
        self.view.overlaps_site(function.name.range) || self.nodes().iter().any(names)
    }

    /// The node with the brackets around it, unless they are those of a call.
    pub fn with_brackets(&self, node: AnyNodeRef<'_>) -> TextRange {
        let text = self.view.module.text();
        let (before, after) = (
            &text[..node.start().to_usize()],
            &text[node.end().to_usize()..],
        );
        let is_call =
            |before: &str| before.ends_with(|c: char| is_name_part(c) || ")]".contains(c));
        match before.strip_suffix('(') {
            Some(before) if after.starts_with(')') && !is_call(before) => {
                TextRange::new(TextSize::of(before), node.end() + TextSize::of(')'))
            }
            _ => node.range(),
        }
    }

    /// A new variable here would be a member of a class, and perhaps a field or an enum's member.
    pub fn is_in_class_body(&self) -> bool {
        let mut outward = self.enclosing.iter().rev();
        let owner = outward.find(|it| it.is_stmt_class_def() || it.is_stmt_function_def());
        owner.is_some_and(AnyNodeRef::is_stmt_class_def)
    }
}

pub fn new(text: impl Into<String>) -> Part {
    Part::New(text.into())
}

pub fn is_special_call(call: &ast::ExprCall) -> bool {
    last_name(&call.func).is_some_and(|name| SPECIAL_CALLS.contains(&name))
}

pub fn has_unpacking(call: &ast::ExprCall) -> bool {
    let arguments = &call.arguments;
    arguments.args.iter().any(Expr::is_starred_expr)
        || arguments.keywords.iter().any(|it| it.arg.is_none())
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
