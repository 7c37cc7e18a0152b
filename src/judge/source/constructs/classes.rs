//! Constructs about classes that some checker treats in a way of its own.

use std::collections::BTreeSet;

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};

use crate::judge::source::Context;
use crate::judge::source::constructs::SiteKind;
use crate::syntax::{BindingKind, last_name};
use crate::types::{ClassId, ClassKind, Place, Qualifier, Symbol};

impl Context<'_> {
    /// The site assigns to an attribute that a class with empty `__slots__` declares or assigns.
    /// Unless the class is final, it may be a mix-in whose subclasses provide the slot.
    ///
    /// ```python
    /// class Named:
    ///     __slots__ = ()
    ///     def rename(self) -> None:
    ///         self.name = ""
    /// ```
    pub fn stores_on_empty_slots(&self, site: usize) -> bool {
        let model = self.semantic_model();
        let is_mixin = |header: usize| {
            self.class_at(header).is_some_and(|class| {
                let mro = model.mro(class);
                let makes_empty_slots = mro.dataclass.as_ref().is_some_and(|it| it.has("slots"))
                    && model.fields(class).is_some_and(|it| it.is_empty());
                !mro.is_final
                    && (makes_empty_slots || model.class(class).node().is_some_and(has_empty_slots))
            })
        };
        let mixins = || self.sites_where(is_mixin);
        let own = self.outline().ancestors(site).filter(|&it| is_mixin(it));
        let owners: Vec<usize> = own
            .chain(self.dependencies_among(SiteKind::EmptySlotsClass, site, mixins))
            .collect();
        self.holds_node(site, |node| {
            let AnyNodeRef::ExprAttribute(target) = node else {
                return false;
            };
            let mut classes = owners.iter().filter_map(|&header| self.class_at(header));
            target.ctx.is_store() && classes.any(|it| model.own_member(it, &target.attr).is_some())
        })
    }

    /// ```python
    /// class Side(Enum):
    ///     LEFT = 1
    ///     PORT = 1  # another name for `LEFT`
    /// ```
    pub fn uses_equal_enum_values(&self, site: usize) -> bool {
        let model = self.semantic_model();
        self.depends_on_class(SiteKind::EqualEnumValues, site, |class| {
            let node = model.class(class).node().filter(|_| model.is_enum(class));
            let statements = node.into_iter().flat_map(|it| &it.body);
            let values = statements.filter_map(|it| Some(&*it.as_assign_stmt()?.value));
            let mut seen = BTreeSet::new();
            // Each call of `auto()` gives a new value.
            (values.filter(|it| !it.is_call_expr())).any(|it| !seen.insert(self.module.source(it)))
        })
    }

    /// `spare: ClassVar[list[T]]`
    pub fn declares_generic_class_variable(&self, site: usize) -> bool {
        let (model, place) = (self.semantic_model(), self.place(site));
        let is_class_variable = self.holds_node(site, |node| {
            matches!(node, AnyNodeRef::StmtAnnAssign(it)
                if model.annotation(place, &it.annotation).has(Qualifier::ClassVar))
        });
        is_class_variable
            && self.holds_node(site, |node| {
                matches!(node, AnyNodeRef::ExprName(name)
                    if matches!(model.lookup(place, &name.id), Symbol::TypeVariable(_)))
            })
    }

    /// ```python
    /// class Keyed(metaclass=RecordMeta, kw_only=True): ...
    /// class Book(Keyed):  # does not repeat `kw_only`
    ///     pages: int
    /// ```
    pub fn uses_inherited_kw_only(&self, site: usize) -> bool {
        let model = self.semantic_model();
        let sets_kw_only = |class: ClassId| {
            let arguments = model
                .class(class)
                .node()
                .and_then(|it| it.arguments.as_ref());
            arguments.is_some_and(|all| all.find_keyword("kw_only").is_some())
        };
        self.depends_on_class(SiteKind::InheritedKwOnlyClass, site, |class| {
            let mro = model.mro(class);
            mro.metaclass.is_some() && !sets_kw_only(class) && mro.ancestors().any(sets_kw_only)
        })
    }

    /// The site depends on a class whose decorator is declared to return some other type.
    ///
    /// ```python
    /// def describe(cls: type) -> str: ...
    /// @describe
    /// class Label: ...
    /// ```
    pub fn uses_replaced_class(&self, site: usize) -> bool {
        let changes_type = |function: &ast::StmtFunctionDef| {
            let taken = function
                .parameters
                .iter()
                .next()
                .and_then(ast::AnyParameterRef::annotation);
            let source = |annotation| self.module.source(annotation);
            (function.returns.as_deref())
                .is_some_and(|result| Some(source(result)) != taken.map(source))
        };
        let is_replaced = |header: usize| {
            let AnyNodeRef::StmtClassDef(class) = self.sites[header].nodes[0] else {
                return false;
            };
            let names = (class.decorator_list.iter()).filter_map(|it| it.expression.as_name_expr());
            let mut bindings = names.flat_map(|name| self.bindings(header, &name.id));
            bindings.any(
                |it| matches!(it.kind, BindingKind::Function(function) if changes_type(function)),
            )
        };
        let classes = || self.sites_where(is_replaced);
        self.depends_on(SiteKind::ReplacedClass, site, classes)
    }

    /// ```python
    /// class Page:
    ///     width = 80
    /// class Poster(Page):
    ///     margin = width  # `NameError`
    /// ```
    pub fn reads_inherited_name(&self, site: usize) -> bool {
        self.enclosing_class(site).is_some_and(|class| {
            self.holds_node(site, |node| {
                matches!(node, AnyNodeRef::ExprName(name)
                    if self.bindings(site, &name.id).is_empty()
                        && self.semantic_model().member(class, &name.id).is_some())
            })
        })
    }

    /// The site passes, assigns or returns the class object of a protocol.
    pub fn passes_protocol_class(&self, site: usize) -> bool {
        self.passes_class(site, |class| {
            self.semantic_model().kind(class) == ClassKind::Protocol
        })
    }

    /// The same, for an abstract class that is no protocol.
    pub fn passes_abstract_class(&self, site: usize) -> bool {
        let model = self.semantic_model();
        self.passes_class(site, |class| {
            model.kind(class) != ClassKind::Protocol && !model.unimplemented(class).is_empty()
        })
    }

    fn passes_class(&self, site: usize, is_wanted: impl Fn(ClassId) -> bool) -> bool {
        let is_class = |value: &Expr| {
            matches!(self.semantic_model().symbol(self.place(site), value),
                Symbol::Class(class) if is_wanted(class))
        };
        self.holds_node(site, |node| match node {
            AnyNodeRef::ExprCall(call) => {
                let keywords = call.arguments.keywords.iter().map(|it| &it.value);
                !matches!(last_name(&call.func), Some("isinstance" | "issubclass"))
                    && call.arguments.args.iter().chain(keywords).any(is_class)
            }
            AnyNodeRef::StmtAssign(assignment) => is_class(&assignment.value),
            AnyNodeRef::StmtAnnAssign(ast::StmtAnnAssign { value, .. })
            | AnyNodeRef::StmtReturn(ast::StmtReturn { value, .. }) => {
                value.as_deref().is_some_and(is_class)
            }
            _ => false,
        })
    }

    pub(super) fn depends_on_class(
        &self,
        kind: SiteKind,
        site: usize,
        is_wanted: impl Fn(ClassId) -> bool,
    ) -> bool {
        let is_header = |it: usize| self.class_at(it).is_some_and(&is_wanted);
        self.depends_on(kind, site, || self.sites_where(is_header))
    }

    /// The class whose header is this site.
    pub(super) fn class_at(&self, site: usize) -> Option<ClassId> {
        let AnyNodeRef::StmtClassDef(class) = self.sites[site].nodes[0] else {
            return None;
        };
        Some(self.semantic_model().class_of(self.place(site), class))
    }

    /// The class in whose body the site stands, outside any method.
    pub(super) fn enclosing_class(&self, site: usize) -> Option<ClassId> {
        let mut around = self.outline().ancestors(site);
        self.class_at(around.find(|&outer| self.is_definition(outer))?)
    }

    pub(super) fn place(&self, site: usize) -> Place {
        Place::of(self.outline().scope(site))
    }
}

fn has_empty_slots(class: &ast::StmtClassDef) -> bool {
    class.body.iter().any(|statement| {
        let (target, value) = match statement {
            Stmt::Assign(it) => (&it.targets[0], Some(&*it.value)),
            Stmt::AnnAssign(it) => (&*it.target, it.value.as_deref()),
            _ => return false,
        };
        last_name(target) == Some("__slots__")
            && matches!(value,
                Some(Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }))
                    if elts.is_empty())
    })
}
