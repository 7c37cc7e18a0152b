//! Cuts a program down to one site and what it depends on.
//!
//! The slice goes by names alone, so it may keep too much or too little. Whoever uses it must
//! confirm that the checkers answer at the site as they did before. Dropped lines become blank, so
//! that a line number means the same in the slice as in the program.

use std::collections::BTreeSet;

use ruff_python_ast::token::Token;
use ruff_python_ast::{AnyNodeRef, Expr, Identifier, Stmt, StmtClassDef};
use ruff_text_size::{Ranged, TextRange, TextSize};

use crate::syntax::edit::{Edit, between, delete, replace};
use crate::syntax::view::{View, aliases, bound_by, defined_name, identifiers, span};
use crate::syntax::{Directive, Module, holds, last_name, walk};

/// Each pass over the program follows one more step of a chain of definitions.
const MOST_PASSES: usize = 40;

pub struct Criterion<'a> {
    /// A line of the site.
    pub line: u32,
    /// The first line of each other site that some checker flags. They go wherever they can.
    pub flagged: &'a BTreeSet<u32>,
    /// Also keep the calls that lead to the site, so that a run still reaches it.
    pub keeps_callers: bool,
}

/// A statement that stays or goes as a whole.
struct Unit<'a> {
    statement: &'a Stmt,
    /// The unit of the class or compound statement that it stands in.
    parent: Option<usize>,
    role: Role,
    binds: BTreeSet<&'a str>,
    /// Names, attributes, keywords and the words of strings, apart from those of its own units.
    mentions: BTreeSet<&'a str>,
    is_flagged: bool,
    is_kept: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It holds the site, or is needed whenever its parent is, as a field is.
    Fixed,
    /// It is needed if a name that it binds is.
    Definition,
    /// It runs before the site, and may narrow the names that it mentions or fill an empty list.
    Earlier,
    Later,
    /// It ends its block, and stays unless it has an error of its own.
    Exit,
}

/// `None` if there is nothing to drop, or the site depends on too long a chain.
pub fn slice(module: &Module, criterion: &Criterion<'_>) -> Option<String> {
    let view = View::new(module, Some(criterion.line));
    let mut slicer = Slicer {
        view: &view,
        criterion,
        units: Vec::new(),
        blocks: Vec::new(),
    };
    slicer.add_block(module.body(), None, None);
    let needed = slicer.keep_needed()?;
    let cut = Module::parse(&slicer.edit(&needed).apply(module.text())?.into_text()).ok()?;
    let text = without_ignore_comments(&cut).apply(cut.text())?.into_text();
    (text != module.text()).then_some(text)
}

/// Such a comment keeps the lines that depend on it from being judged. If it hides a real error,
/// the checkers will report that in the slice.
fn without_ignore_comments(module: &Module) -> Edit {
    let comments = module
        .tokens()
        .iter()
        .filter(|token| token.kind().is_comment());
    let ignoring =
        comments.filter(|it| Directive::all_in(module.source(*it)).any(Directive::is_ignore));
    let with_space = |comment: &Token| {
        let code = module.text()[..comment.start().to_usize()].trim_end_matches([' ', '\t']);
        delete(between(TextSize::of(code), comment.end()))
    };
    ignoring.map(with_space).collect()
}

struct Slicer<'v, 'a> {
    view: &'v View<'a>,
    criterion: &'v Criterion<'v>,
    units: Vec<Unit<'a>>,
    /// The units of each block that was divided.
    blocks: Vec<Vec<usize>>,
}

impl<'a> Slicer<'_, 'a> {
    fn add_block(
        &mut self,
        block: &'a [Stmt],
        parent: Option<usize>,
        class: Option<&StmtClassDef>,
    ) {
        let own = block
            .iter()
            .map(|it| self.add_unit(it, parent, class))
            .collect();
        self.blocks.push(own);
    }

    fn add_unit(
        &mut self,
        statement: &'a Stmt,
        parent: Option<usize>,
        class: Option<&StmtClassDef>,
    ) -> usize {
        let (view, index) = (self.view, self.units.len());
        let divided: Vec<&[Stmt]> = match statement {
            Stmt::ClassDef(it) => vec![&it.body],
            // What a checker says at a function's header may depend on all of its body.
            Stmt::FunctionDef(it) if view.overlaps_site(it.name.range) => Vec::new(),
            _ if view.overlaps_site(statement) => own_blocks(statement),
            _ => Vec::new(),
        };
        // A body that shares a line with its header is part of the header's site.
        let divided: Vec<_> = divided
            .into_iter()
            .filter(|it| view.indent(span(it)).is_some())
            .collect();
        let lines = view.module.line_at(statement.start())..=view.module.line_at(statement.end());
        let (binds, mentions) = names(
            view,
            statement,
            &divided.iter().map(|it| span(it)).collect::<Vec<_>>(),
        );
        self.units.push(Unit {
            statement,
            parent,
            role: self.role(statement, class),
            binds,
            mentions,
            is_flagged: self.criterion.flagged.range(lines).next().is_some(),
            is_kept: false,
        });
        for block in divided {
            self.add_block(block, Some(index), statement.as_class_def_stmt());
        }
        index
    }

    fn role(&self, statement: &Stmt, class: Option<&StmtClassDef>) -> Role {
        let is_special = |name: &str| name.starts_with("__") && name.ends_with("__");
        let is_structural = |class: &StmtClassDef| {
            let mut bases = class.bases().iter();
            bases.any(|it| {
                holds(it, |it| {
                    it.as_expr_ref().is_some() && self.view.source(it).ends_with("Protocol")
                })
            })
        };
        let is_future = |it: &ruff_python_ast::StmtImportFrom| {
            it.module.as_deref() == Some("__future__") || it.names.iter().any(|it| &it.name == "*")
        };
        match (statement, class) {
            _ if self.view.overlaps_site(statement) => Role::Fixed,
            (Stmt::ImportFrom(it), _) if is_future(it) => Role::Fixed,
            (Stmt::FunctionDef(it), Some(class))
                if is_special(&it.name) || is_structural(class) =>
            {
                Role::Fixed
            }
            (
                Stmt::FunctionDef(_) | Stmt::ClassDef(_) | Stmt::Import(_) | Stmt::ImportFrom(_),
                _,
            ) => Role::Definition,
            (Stmt::Break(_) | Stmt::Continue(_), _) => Role::Fixed,
            _ if holds(statement, |it| {
                it.is_expr_yield() || it.is_expr_yield_from()
            }) =>
            {
                Role::Fixed
            }
            (Stmt::Return(_) | Stmt::Raise(_), _) => Role::Exit,
            (Stmt::Expr(_), Some(_)) => Role::Later,
            (_, Some(_)) | (Stmt::Global(_) | Stmt::Nonlocal(_), _) => Role::Fixed,
            _ if self
                .view
                .site
                .is_some_and(|site| statement.start() < site.start()) =>
            {
                Role::Earlier
            }
            _ => Role::Later,
        }
    }

    /// Marks the units to keep, and gives the names that they mention.
    fn keep_needed(&mut self) -> Option<BTreeSet<&'a str>> {
        let (mut needed, mut callees) = (BTreeSet::new(), BTreeSet::new());
        for _ in 0..MOST_PASSES {
            let (mut has_grown, mut declared) = (false, BTreeSet::new());
            for index in 0..self.units.len() {
                let unit = &self.units[index];
                let is_first_binding = unit
                    .binds
                    .iter()
                    .any(|it| needed.contains(it) && !declared.contains(it));
                if unit
                    .parent
                    .is_some_and(|parent| !self.units[parent].is_kept)
                {
                    continue;
                }
                declared.extend(unit.binds.iter().copied());
                let calls = self.criterion.keeps_callers
                    && !unit.is_flagged
                    && !unit.mentions.is_disjoint(&callees);
                let is_needed = match unit.role {
                    Role::Fixed => true,
                    Role::Exit => !unit.is_flagged,
                    Role::Definition => !unit.binds.is_disjoint(&needed),
                    // A line with an error of its own goes, unless it declares a name.
                    _ if unit.is_flagged && is_simple(unit.statement) => is_first_binding,
                    Role::Earlier if may_refine(unit.statement) => {
                        !unit.mentions.is_disjoint(&needed) || !unit.binds.is_disjoint(&needed)
                    }
                    Role::Earlier | Role::Later => !unit.binds.is_disjoint(&needed),
                };
                if !unit.is_kept && (is_needed || calls) {
                    needed.extend(&unit.mentions);
                    // A member at the site is checked against its namesakes, as an override is.
                    if self.view.overlaps_site(unit.statement) {
                        needed.extend(&unit.binds);
                    }
                    if calls || self.view.overlaps_site(unit.statement) {
                        callees.extend(defined_name(unit.statement));
                    }
                    (self.units[index].is_kept, has_grown) = (true, true);
                }
            }
            if !has_grown {
                return Some(needed);
            }
        }
        None
    }

    fn edit(&self, needed: &BTreeSet<&str>) -> Edit {
        let mut edits = Vec::new();
        for block in &self.blocks {
            let units: Vec<&Unit<'_>> = block.iter().map(|&index| &self.units[index]).collect();
            let parent = units.first().and_then(|it| it.parent);
            if parent.is_some_and(|parent| !self.units[parent].is_kept) {
                continue;
            }
            let mut needs_filler = units.iter().all(|it| !it.is_kept);
            let last = units.last().map(|it| it.statement.range());
            for Unit {
                statement, is_kept, ..
            } in units
            {
                if *is_kept {
                    edits.extend(self.thin_import(statement, needed));
                    continue;
                }
                let gap = "\n".repeat(self.view.source(statement).matches('\n').count());
                let rest = between(statement.end(), self.view.line_end(statement.end()));
                let stands_alone = self.view.indent(statement).is_some()
                    && !self.view.source(rest).trim_start().starts_with(';');
                // Without it the function would run off its end, which is an error of its own.
                let is_last_exit = last == Some(statement.range())
                    && defined_name(statement).is_none()
                    && parent.is_some()
                    && holds(*statement, |it| it.is_stmt_return() || it.is_stmt_raise());
                let filler = match (is_last_exit, std::mem::take(&mut needs_filler)) {
                    (true, _) => Some("raise NotImplementedError"),
                    (false, is_needed) => is_needed.then_some("pass"),
                };
                edits.push(match (stands_alone, filler) {
                    (true, None) => replace(self.view.lines(statement), gap + "\n"),
                    (true, Some(filler)) => {
                        replace(statement.range().cover(rest), format!("{filler}{gap}\n"))
                    }
                    (false, _) => Edit::default(),
                });
            }
        }
        edits.into_iter().collect()
    }

    /// Leaves out the names that the slice does not use, one of which a checker may not know.
    fn thin_import(&self, statement: &Stmt, needed: &BTreeSet<&str>) -> Option<Edit> {
        let all = aliases(statement);
        let kept = all.iter().filter(|it| needed.contains(bound_by(it)));
        let kept: Vec<&str> = kept.map(|alias| self.view.source(alias)).collect();
        let list = all.first()?.range.cover(all.last()?.range);
        let gap = "\n".repeat(self.view.source(list).matches('\n').count());
        let is_thinner =
            !kept.is_empty() && kept.len() < all.len() && !self.view.overlaps_site(statement);
        is_thinner.then(|| replace(list, kept.join(", ") + &gap))
    }
}

/// The names that a statement binds, and those that it mentions, outside the ranges in `divided`.
fn names<'a>(
    view: &View<'a>,
    statement: &'a Stmt,
    divided: &[TextRange],
) -> (BTreeSet<&'a str>, BTreeSet<&'a str>) {
    let (mut binds, mut mentions) = (BTreeSet::new(), BTreeSet::new());
    let has_own_scope = statement.is_function_def_stmt();
    binds.extend(defined_name(statement));
    walk(statement, |node| {
        if divided
            .iter()
            .any(|block| block.contains_range(node.range()))
        {
            return false;
        }
        match node {
            AnyNodeRef::ExprName(it) if it.ctx.is_load() => drop(mentions.insert(&*it.id)),
            AnyNodeRef::ExprName(it) if !has_own_scope => drop(binds.insert(&*it.id)),
            AnyNodeRef::ExprAttribute(it) => {
                mentions.insert(it.attr.as_str());
                binds.extend(it.ctx.is_store().then_some(it.attr.as_str()));
            }
            AnyNodeRef::Alias(it) if !has_own_scope => drop(binds.insert(bound_by(it))),
            AnyNodeRef::StmtFunctionDef(it) if !has_own_scope => drop(binds.insert(&*it.name)),
            AnyNodeRef::StmtClassDef(it) if !has_own_scope => drop(binds.insert(&*it.name)),
            AnyNodeRef::StmtGlobal(it) => mentions.extend(it.names.iter().map(Identifier::as_str)),
            AnyNodeRef::StmtNonlocal(it) => {
                mentions.extend(it.names.iter().map(Identifier::as_str));
            }
            AnyNodeRef::PatternKeyword(it) => drop(mentions.insert(it.attr.as_str())),
            AnyNodeRef::StringLiteral(it) => {
                mentions.extend(identifiers(view.source(it.content_range())));
            }
            _ => {}
        }
        true
    });
    (binds, mentions)
}

/// The blocks that stand directly under a compound statement.
fn own_blocks(statement: &Stmt) -> Vec<&[Stmt]> {
    let mut blocks: Vec<&[Stmt]> = match statement {
        Stmt::FunctionDef(it) => vec![&it.body],
        Stmt::With(it) => vec![&it.body],
        Stmt::For(it) => vec![&it.body],
        Stmt::While(it) => vec![&it.body],
        Stmt::Try(it) => vec![&it.body],
        Stmt::Match(it) => it.cases.iter().map(|it| &it.body[..]).collect(),
        Stmt::If(it) => {
            let clauses = it.elif_else_clauses.iter().map(|it| &it.body[..]);
            clauses.chain([&it.body[..]]).collect()
        }
        _ => Vec::new(),
    };
    blocks.retain(|block| !block.is_empty());
    blocks
}

fn is_simple(statement: &Stmt) -> bool {
    own_blocks(statement).is_empty() && !statement.is_assert_stmt()
}

/// Whether a checker may learn something from it about a name that it only reads.
fn may_refine(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(it) => match &*it.value {
            Expr::Call(call) => {
                call.func.is_attribute_expr() && last_name(&call.func) != Some("reveal_type")
            }
            _ => false,
        },
        Stmt::Assign(it) => it.targets.iter().any(Expr::is_subscript_expr),
        _ => !is_simple(statement),
    }
}
