//! A parsed program with one chosen site, and the queries that reducer passes, signatures and
//! control rewrites share.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_python_stdlib::builtins::{is_python_builtin, python_magic_globals};
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::syntax::edit::{self, Edit, between, delete, hoist, replace};
use crate::syntax::{Module, Sites, last_name, walk};

/// Any supported version will do: no builtin that programs use came or went between them.
const PYTHON_MINOR: u8 = 13;

pub struct View<'a> {
    pub module: &'a Module,
    /// The site that is accused or disputed.
    pub site: Option<TextRange>,
    /// In source order.
    pub nodes: Vec<AnyNodeRef<'a>>,
    /// Each name that is read, and each word of a string, which may be an annotation.
    pub mentions: Vec<(&'a str, TextRange)>,
}

impl<'a> View<'a> {
    pub fn new(module: &'a Module, line: Option<u32>) -> Self {
        let (mut nodes, mut mentions) = (Vec::new(), Vec::new());
        walk(module.tree(), |node| {
            match node {
                AnyNodeRef::ExprName(name) if !name.ctx.is_store() => {
                    mentions.push((name.id.as_str(), name.range));
                }
                AnyNodeRef::StringLiteral(string) => {
                    mentions.extend(words(module, string.content_range()));
                }
                _ => {}
            }
            nodes.push(node);
            true
        });
        let site = line.and_then(|line| {
            let sites = Sites::of(module);
            Some(sites[sites.index_at(line)?].range)
        });
        Self {
            module,
            site,
            nodes,
            mentions,
        }
    }

    pub fn source(&self, node: impl Ranged) -> &'a str {
        self.module.source(node)
    }

    pub fn overlaps_site(&self, node: impl Ranged) -> bool {
        self.site.is_some_and(|site| {
            node.range()
                .intersect(site)
                .is_some_and(|it| !it.is_empty())
        })
    }

    pub fn within(&self, outer: impl Ranged) -> impl Iterator<Item = AnyNodeRef<'a>> {
        let outer = outer.range();
        (self.nodes.iter().copied()).filter(move |node| outer.contains_range(node.range()))
    }

    /// Where `name` is read inside `outer`, strings aside.
    pub fn reads(&self, name: &str, outer: impl Ranged) -> Vec<TextRange> {
        let names = self.within(outer).filter_map(AnyNodeRef::expr_name);
        let reads = names.filter(|read| read.id == name && read.ctx.is_load());
        reads.map(Ranged::range).collect()
    }

    pub fn everything(&self) -> TextRange {
        TextRange::up_to(TextSize::of(self.module.text()))
    }

    pub fn functions(&self) -> impl Iterator<Item = &'a ast::StmtFunctionDef> {
        self.nodes
            .iter()
            .filter_map(|node| node.stmt_function_def())
    }

    /// Every node except those in the body of a `TypeGuard` or `TypeIs` function. Simplifying such
    /// a body would make the guard untruthful, and the fault would then be the program's:
    ///
    /// ```python
    /// def is_int(x: object) -> TypeIs[int]:
    ///     return True  # was `isinstance(x, int)`
    /// ```
    pub fn outside_guards(&self) -> impl Iterator<Item = &AnyNodeRef<'a>> {
        let is_guard = |function: &&ast::StmtFunctionDef| {
            let result = function
                .returns
                .as_deref()
                .and_then(Expr::as_subscript_expr);
            let form = result.and_then(|it| last_name(&it.value));
            matches!(form, Some("TypeGuard" | "TypeIs")) && !self.overlaps_site(function)
        };
        let guards = self.functions().filter(is_guard);
        let bodies: Vec<TextRange> = guards.map(|it| span(&it.body)).collect();
        (self.nodes.iter())
            .filter(move |it| !bodies.iter().any(|body| body.contains_range(it.range())))
    }

    pub fn classes(&self) -> impl Iterator<Item = &'a ast::StmtClassDef> {
        self.nodes.iter().filter_map(|node| node.stmt_class_def())
    }

    pub fn calls(&self) -> impl Iterator<Item = &'a ast::ExprCall> {
        self.nodes.iter().filter_map(|node| node.expr_call())
    }

    /// Every suite of statements, outermost first.
    pub fn blocks(&self) -> Vec<&'a [Stmt]> {
        let mut blocks: Vec<&[Stmt]> = Vec::new();
        for node in &self.nodes {
            match *node {
                AnyNodeRef::ModModule(it) => blocks.push(&it.body),
                AnyNodeRef::StmtFunctionDef(it) => blocks.push(&it.body),
                AnyNodeRef::StmtClassDef(it) => blocks.push(&it.body),
                AnyNodeRef::StmtIf(it) => blocks.push(&it.body),
                AnyNodeRef::ElifElseClause(it) => blocks.push(&it.body),
                AnyNodeRef::StmtWith(it) => blocks.push(&it.body),
                AnyNodeRef::MatchCase(it) => blocks.push(&it.body),
                AnyNodeRef::ExceptHandlerExceptHandler(it) => blocks.push(&it.body),
                AnyNodeRef::StmtFor(it) => blocks.extend([&it.body[..], &it.orelse]),
                AnyNodeRef::StmtWhile(it) => blocks.extend([&it.body[..], &it.orelse]),
                AnyNodeRef::StmtTry(it) => {
                    blocks.extend([&it.body[..], &it.orelse, &it.finalbody]);
                }
                _ => {}
            }
        }
        blocks.retain(|block| !block.is_empty());
        blocks
    }

    pub fn line_start(&self, offset: TextSize) -> TextSize {
        edit::line_start(self.module.text(), offset)
    }

    pub fn line_end(&self, offset: TextSize) -> TextSize {
        edit::line_end(self.module.text(), offset)
    }

    pub fn lines(&self, node: impl Ranged) -> TextRange {
        edit::whole_lines(self.module.text(), node)
    }

    /// The white space before `node`, or `None` if other code comes first on its line.
    pub fn indent(&self, node: impl Ranged) -> Option<&'a str> {
        let before = self.source(between(self.line_start(node.start()), node.start()));
        before.trim().is_empty().then_some(before)
    }

    /// Removes the statements that `is_dropped` picks, leaving `pass` if that is all of them.
    pub fn drop_from(&self, block: &[Stmt], is_dropped: impl Fn(usize) -> bool) -> Edit {
        if (0..block.len()).all(&is_dropped) {
            return match block {
                [only] if is_filler(only) => Edit::default(),
                _ => replace(span(block), "pass"),
            };
        }
        let dropped = block.iter().enumerate().filter(|(at, _)| is_dropped(*at));
        let drop_one = |(_, statement): (usize, &Stmt)| {
            let rest = self.source(between(statement.end(), self.line_end(statement.end())));
            if self.indent(statement).is_some() && !rest.trim_start().starts_with(';') {
                delete(self.lines(statement))
            } else if statement.is_pass_stmt() {
                Edit::default()
            } else {
                replace(statement, "pass")
            }
        };
        dropped.map(drop_one).collect()
    }

    /// Puts `block` in the place of the compound statement around it.
    pub fn unwrap(&self, outer: impl Ranged, block: &[Stmt]) -> Option<Edit> {
        let (outer, inner) = (outer.range(), span(block));
        let outer_indent = TextSize::of(self.indent(outer)?);
        block.first()?;
        let Some(inner_indent) = self.indent(inner) else {
            return Some(hoist(outer, inner));
        };
        let mut edit = hoist(self.lines(outer), self.lines(inner));
        let mut start = self.line_start(inner.start());
        for line in self.source(self.lines(inner)).split_inclusive('\n') {
            if line.starts_with(inner_indent) {
                let surplus = between(start + outer_indent, start + TextSize::of(inner_indent));
                edit = edit.delete(surplus);
            }
            start += TextSize::of(line);
        }
        Some(edit)
    }

    /// The expression's text, in brackets unless it can stand anywhere without.
    pub fn atom(&self, expression: &Expr) -> String {
        let text = self.source(expression);
        match expression {
            Expr::BoolOp(_) | Expr::Compare(_) | Expr::If(_) | Expr::Lambda(_) | Expr::Named(_) => {
                format!("({text})")
            }
            Expr::Tuple(tuple) if !tuple.parenthesized => format!("({text})"),
            _ => text.to_owned(),
        }
    }
}

/// The range from the first statement to the last; empty if there is none.
pub fn span(block: &[Stmt]) -> TextRange {
    let ranges = block.iter().map(Ranged::range);
    ranges.reduce(TextRange::cover).unwrap_or_default()
}

pub fn is_builtin(name: &str) -> bool {
    is_python_builtin(name, PYTHON_MINOR, false)
        || python_magic_globals(PYTHON_MINOR).any(|magic| magic == name)
}

/// `pass` or `...`.
pub fn is_filler(statement: &Stmt) -> bool {
    let is_ellipsis = |it: &ast::StmtExpr| it.value.is_ellipsis_literal_expr();
    statement.is_pass_stmt() || statement.as_expr_stmt().is_some_and(is_ellipsis)
}

/// A docstring or a `__future__` import, which must stay at the top of the file.
pub fn is_preamble(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(it) => it.value.is_string_literal_expr(),
        Stmt::ImportFrom(it) => it.module.as_deref() == Some("__future__"),
        _ => false,
    }
}

/// The name that a class, function, alias or plain assignment defines.
pub fn defined_name(statement: &Stmt) -> Option<&str> {
    let target = match statement {
        Stmt::FunctionDef(it) => return Some(it.name.as_str()),
        Stmt::ClassDef(it) => return Some(it.name.as_str()),
        Stmt::TypeAlias(it) => &*it.name,
        Stmt::AnnAssign(it) => &*it.target,
        Stmt::Assign(it) if it.targets.len() == 1 => &it.targets[0],
        _ => return None,
    };
    target.as_name_expr().map(|name| name.id.as_str())
}

/// Whether a body yields, nested functions aside.
pub fn is_generator(function: &ast::StmtFunctionDef) -> bool {
    let mut yields = false;
    for statement in &function.body {
        walk(statement, |node| {
            yields |= matches!(
                node,
                AnyNodeRef::ExprYield(_) | AnyNodeRef::ExprYieldFrom(_)
            );
            !matches!(
                node,
                AnyNodeRef::StmtFunctionDef(_) | AnyNodeRef::ExprLambda(_)
            )
        });
    }
    yields
}

pub fn aliases(statement: &Stmt) -> &[ast::Alias] {
    match statement {
        Stmt::Import(it) => &it.names,
        Stmt::ImportFrom(it) => &it.names,
        _ => &[],
    }
}

pub fn bound_by(alias: &ast::Alias) -> &str {
    let name = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
    name.split('.').next().unwrap_or(name)
}

/// The members of `A | B | C`, or the expression itself.
pub fn union_members(annotation: &Expr) -> Vec<&Expr> {
    match annotation {
        Expr::BinOp(it) if it.op.is_bit_or() => {
            [union_members(&it.left), union_members(&it.right)].concat()
        }
        other => vec![other],
    }
}

/// The items of a tuple, or the expression itself.
pub fn items(expression: &Expr) -> &[Expr] {
    let tuple = expression.as_tuple_expr();
    tuple.map_or(std::slice::from_ref(expression), |tuple| &tuple.elts)
}

/// The words in a text, such as a quoted annotation, that may be names.
pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_break)
}

fn is_break(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

fn words(module: &Module, range: TextRange) -> impl Iterator<Item = (&str, TextRange)> {
    let mut start = range.start();
    let pieces = module.source(range).split_inclusive(is_break);
    pieces.filter_map(move |piece| {
        let word = piece.trim_end_matches(is_break);
        let range = TextRange::at(start, TextSize::of(word));
        start += TextSize::of(piece);
        (!word.is_empty()).then_some((word, range))
    })
}
