//! When a site may be called valid: only in forms whose every requirement is checked here.

use ruff_python_ast::{self as ast, AnyNodeRef};
use ruff_text_size::Ranged;

use super::review::OracleChecker;
use crate::syntax::Site;
use crate::types::{Annotation, ClassId, ClassKind, Decorator, Definition, Rest, Type, Variance};

/// The special methods whose signatures checkers put no further demands on.
const FREE_METHODS: [&str; 10] = [
    "__init__",
    "__repr__",
    "__str__",
    "__len__",
    "__iter__",
    "__next__",
    "__call__",
    "__getitem__",
    "__contains__",
    "__eq__",
];

impl<'a> OracleChecker<'_, 'a> {
    pub fn proves(&self, site: &Site<'_>) -> bool {
        let is_filler = |node: &AnyNodeRef<'_>| match node {
            AnyNodeRef::StmtExpr(only) => only.value.is_ellipsis_literal_expr(),
            _ => matches!(node, AnyNodeRef::StmtPass(_)),
        };
        let mut checked = site.nodes.iter().filter(|node| !is_filler(node)).peekable();
        checked.peek().is_some()
            && checked.all(|node| self.proved.contains(&node.range()))
            && !self.has_hidden_demands
    }

    /// The lines that define the names and members which a site uses.
    pub fn dependencies(&self, site: &Site<'_>) -> Vec<u32> {
        let scopes = &self.program.scopes;
        let mut ranges = Vec::new();
        site.walk(|node| match node {
            AnyNodeRef::ExprName(name) => {
                let home = self
                    .read_in
                    .get(&name.range)
                    .and_then(|scope| scopes.resolve(*scope, &name.id));
                ranges.extend(
                    home.into_iter()
                        .flat_map(|home| scopes.bindings(home, &name.id))
                        .map(|binding| binding.range),
                );
            }
            AnyNodeRef::ExprAttribute(part) => ranges.extend(
                self.members
                    .get(&part.range)
                    .filter(|range| !range.is_empty()),
            ),
            _ => {}
        });
        ranges
            .iter()
            .map(|range| self.program.module.line_at(range.start()))
            .collect()
    }

    fn is_bound_once(&self, name: &str) -> bool {
        self.program.scopes.bindings(self.place.scope, name).len() == 1
    }

    /// Binding this name here replaces an inherited member.
    fn overrides(&self, name: &str) -> bool {
        self.class_here().is_some_and(|class| {
            let mro = self.program.mro(class);
            let mut above = mro.ancestors().skip(1);
            mro.is_open || above.any(|each| self.program.own_member(each, name).is_some())
        })
    }

    fn has_declared_variance(&self, ty: &Type) -> bool {
        let declared = |var: &crate::types::Var| self.program.declaration(var.declaration).variance;
        ty.variables()
            .iter()
            .any(|var| !matches!(declared(var), None | Some(Variance::Invariant)))
    }

    pub fn is_plain_class(&self, class: ClassId, node: &ast::StmtClassDef) -> bool {
        let program = self.program;
        let mro = program.mro(class);
        let is_new = |name: &&str| {
            *name == "__init__"
                || mro
                    .ancestors()
                    .skip(1)
                    .all(|above| program.own_member(above, name).is_none())
        };
        let is_plain_base = |base: &Type| matches!(base, Type::Instance(above, _) if program.library_name(*above).is_empty() && base.is_exact());
        let parameters = program.parameters(class).unwrap_or_default();
        let is_plain_parameter = |var: &crate::types::Var| {
            let declaration = program.declaration(var.declaration);
            declaration.default.is_none()
                && !(declaration.is_traditional && mro.kind == ClassKind::Protocol)
        };
        !mro.is_open
            && matches!(mro.kind, ClassKind::Plain | ClassKind::Protocol)
            && mro
                .ancestors()
                .all(|each| program.mro(each).dataclass.is_none())
            && node.decorator_list.is_empty()
            && node.keywords().is_empty()
            && node.bases().len() <= 1
            && mro
                .bases
                .iter()
                .all(|base| is_plain_base(base) && !self.has_declared_variance(base))
            && mro.ancestors().skip(1).all(|above| {
                program.kind(above) == ClassKind::Plain
                    && program
                        .member(above, "__init_subclass__")
                        .is_some_and(|hook| !program.library_name(hook.owner).is_empty())
            })
            && program.unimplemented(class).is_empty()
            && program
                .own_names(class)
                .iter()
                .all(|name| is_new(name) && *name != "__slots__")
            && parameters.iter().all(is_plain_parameter)
            && !self.overrides(&node.name)
            && self.is_bound_once(&node.name)
    }

    pub fn is_plain_field(
        &self,
        class: ClassId,
        assign: &ast::StmtAnnAssign,
        annotation: &Annotation,
    ) -> bool {
        let program = self.program;
        let mro = program.mro(class);
        let name = assign
            .target
            .as_name_expr()
            .map_or("_", |name| name.id.as_str());
        if let Some(shape) = program.shape(&Type::Instance(class, program.own_arguments(class))) {
            let fits = |base: &Type| {
                let pair = program.shape(base).zip(shape.item(name));
                pair.is_some_and(|(above, item)| {
                    above
                        .item(name)
                        .or(above.extra.as_ref())
                        .is_none_or(|inherited| {
                            program.item_fits(item, inherited) == crate::types::Ternary::Yes
                        })
                })
            };
            return assign.value.is_none()
                && program.scopes.bindings(self.place.scope, name).len() == 1
                && mro.bases.len() <= 1
                && mro.bases.iter().all(fits)
                && annotation
                    .ty
                    .as_ref()
                    .is_some_and(|ty| !self.has_declared_variance(ty));
        }
        !mro.is_open
            && !program.is_enum(class)
            && !name.starts_with('_')
            && annotation.qualifiers.is_empty()
            && mro.bases.is_empty()
            && (mro.dataclass.is_none()
                || assign
                    .value
                    .as_deref()
                    .is_none_or(ast::Expr::is_literal_expr)
                    && program.all_fields(class).is_some())
            && mro
                .ancestors()
                .skip(1)
                .all(|above| program.own_member(above, name).is_none())
            && program.own_member(class, "__slots__").is_none()
            && annotation
                .ty
                .as_ref()
                .is_some_and(|ty| !self.has_declared_variance(ty))
    }

    pub fn is_plain_function(&self, definition: &Definition<'a>, class: Option<ClassId>) -> bool {
        let (program, node) = (self.program, definition.node);
        let signature = program.signature(definition);
        let name = node.name.as_str();
        let takes_receiver = class.is_some() && !definition.has(Decorator::Static);
        let receiver = if definition.has(Decorator::Class) {
            "cls"
        } else {
            "self"
        };
        let mut parameters = node.parameters.iter();
        let has_receiver = !takes_receiver
            || parameters.next().is_some_and(|first| {
                first.name() == receiver && first.annotation().is_none() && !first.is_variadic()
            });
        let whole = Type::from(signature.clone());
        // A variable that appears once draws a warning.
        let is_repeated = |var: &crate::types::Var| {
            let mut count = 0;
            signature
                .parameters
                .iter()
                .any(|each| each.ty.variables().contains(var))
                && whole.contains(&mut |part| {
                    count += usize::from(*part == Type::Var(*var));
                    count > 1
                })
        };
        let is_allowed = |decorator: &Decorator| {
            class.is_some()
                && matches!(
                    decorator,
                    Decorator::Static
                        | Decorator::Class
                        | Decorator::Override
                        | Decorator::Property
                )
        };
        has_receiver
            && parameters.all(|each| {
                each.annotation().is_some()
                    && !each.name().starts_with("__")
                    && each.name() != "self"
            })
            && program.declared_return(definition).is_exact()
            && (name != "__init__" || signature.returns == Type::None)
            && (!name.starts_with("__")
                || class.is_some()
                    && FREE_METHODS.contains(&name)
                    && definition.receiver().is_none())
            && definition.decorators.iter().all(is_allowed)
            && definition
                .decorators
                .iter()
                .filter(|each| **each != Decorator::Override)
                .count()
                <= 1
            && (!definition.has(Decorator::Property) || node.parameters.len() == 1)
            && !crate::types::is_generator(node)
            && !matches!(signature.rest, Rest::Unknown | Rest::Spec(_))
            && signature.own.iter().all(|var| {
                is_repeated(var) && program.declaration(var.declaration).default.is_none()
            })
            && !self.has_declared_variance(&whole)
            && class.is_none_or(|class| {
                !program.mro(class).is_open
                    && program.stores(class).iter().all(|store| store.name != name)
            })
            && (name != "__init__"
                || class
                    .and_then(|class| program.member(class, "__new__"))
                    .is_none_or(|new| program.library_name(new.owner) == "object"))
            && self.is_bound_once(name)
    }
}
