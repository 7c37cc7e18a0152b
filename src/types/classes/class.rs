//! Classes: where each is defined, and its type parameters.

use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::TextRange;

use crate::types::annotations::type_arguments::zip_arguments;
use crate::types::budget::MAX_MEMBERS;
use crate::types::{ClassId, Place, SemanticModel, Type, Var};

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// A `class` statement, with the place of its body.
    Statement(&'a ast::StmtClassDef, Place),
    NewType(&'a ast::ExprCall),
    NamedTuple(&'a ast::ExprCall),
    TypedDict(&'a ast::ExprCall),
}

#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub name: &'a str,
    /// Where its bases are read.
    pub place: Place,
    pub origin: Origin<'a>,
}

impl<'a> Class<'a> {
    pub fn body(&self) -> Option<Place> {
        if let Origin::Statement(_, body) = self.origin {
            Some(body)
        } else {
            None
        }
    }

    pub fn node(&self) -> Option<&'a ast::StmtClassDef> {
        if let Origin::Statement(node, _) = self.origin {
            Some(node)
        } else {
            None
        }
    }
}

impl<'a> SemanticModel<'a> {
    pub fn class(&self, id: ClassId) -> Class<'a> {
        self.cache.classes.borrow()[id.0]
    }

    pub fn class_of(&self, place: Place, node: &'a ast::StmtClassDef) -> ClassId {
        let body = self.body_of(place, node);
        self.add_class(
            node.name.as_str(),
            self.header_of(body),
            node.range,
            Origin::Statement(node, body),
        )
    }

    pub(in crate::types) fn add_class(
        &self,
        name: &'a str,
        place: Place,
        range: TextRange,
        origin: Origin<'a>,
    ) -> ClassId {
        let mut ids = self.cache.class_ids.borrow_mut();
        *ids.entry((place.in_library, range)).or_insert_with(|| {
            let mut classes = self.cache.classes.borrow_mut();
            classes.push(Class {
                name,
                place,
                origin,
            });
            ClassId(classes.len() - 1)
        })
    }

    /// The class's type parameters. `None` if a base has an argument that is not understood, which
    /// could be an imported type variable.
    pub fn type_parameters(&self, id: ClassId) -> Option<Rc<[Var]>> {
        let Class {
            place,
            origin: Origin::Statement(node, body),
            ..
        } = self.class(id)
        else {
            // `TypedDict("Box", {"item": T})` may be taken for a generic class.
            let class = self.class(id);
            let is_generic = match class.origin {
                Origin::NamedTuple(call) | Origin::TypedDict(call) => {
                    let listed = call.arguments.args.get(1);
                    let items = listed
                        .and_then(Expr::as_dict_expr)
                        .map(|dict| dict.iter_values());
                    let mentions = self.mentions(
                        class.place,
                        listed.into_iter().chain(items.into_iter().flatten()),
                    );
                    !mentions.variables.is_empty()
                }
                _ => false,
            };
            return (!is_generic).then(|| Rc::from([]));
        };
        let work = || {
            if node.type_params.is_some() {
                return Some(
                    self.listed_variables(place, node.type_params.as_deref())
                        .into(),
                );
            }
            let mentions = match self.parameter_base(place, node) {
                Some(base) => Rc::new(self.mentions(place, [&*base.slice])),
                None => self.header_mentions(body),
            };
            let named = mentions
                .variables
                .iter()
                .map(|&id| self.variable(place, id));
            (!mentions.is_partial)
                .then(|| named.filter(|var| var.owner == Some(body.scope)).collect())
        };
        self.memoized_lookup(&self.cache.parameters, id, work)?
    }

    /// The `Generic[...]` or `Protocol[...]` among the bases.
    pub fn parameter_base(
        &self,
        place: Place,
        node: &'a ast::StmtClassDef,
    ) -> Option<&'a ast::ExprSubscript> {
        let mut subscripted = node.bases().iter().filter_map(Expr::as_subscript_expr);
        subscripted.find(|base| {
            matches!(
                self.symbol(place, &base.value).special(),
                "Generic" | "Protocol"
            )
        })
    }

    /// The class's type parameters as its arguments: `[T]` inside `class Box[T]`.
    pub fn own_arguments(&self, id: ClassId) -> Vec<Type> {
        self.type_parameters(id)
            .unwrap_or_default()
            .iter()
            .map(|var| var.as_argument())
            .collect()
    }

    /// Pairs the class's type parameters with these arguments, ready for `substitute`.
    pub fn substitution(&self, id: ClassId, arguments: &[Type]) -> Vec<(Var, Type)> {
        zip_arguments(&self.type_parameters(id).unwrap_or_default(), arguments)
    }

    /// An instance with `filler` for each type argument.
    pub fn filled(&self, id: ClassId, filler: &Type) -> Type {
        if self.library_name(id) == "tuple" {
            return Type::repeated(filler.clone());
        }
        let parameters = self.type_parameters(id).unwrap_or_default();
        Type::Instance(
            id,
            parameters
                .iter()
                .map(|var| var.filled_with(filler))
                .collect(),
        )
    }

    /// Whether its body binds too many names to be worked with.
    pub(super) fn is_too_large(&self, class: ClassId) -> bool {
        let body = self.class(class).body();
        body.is_some_and(|body| self.scopes_of(body)[body.scope].symbols.len() > MAX_MEMBERS)
    }

    pub fn is_decorated(&self, class: ClassId, special: &str) -> bool {
        let class = self.class(class);
        let mut decorators = class
            .node()
            .into_iter()
            .flat_map(|node| &node.decorator_list);
        decorators
            .any(|decorator| self.head(class.place, &decorator.expression).special() == special)
    }

    /// Whether `C[...]` may mean something although `C` has no type parameters.
    pub(in crate::types) fn may_be_subscripted(&self, class: ClassId) -> bool {
        let mro = self.mro(class);
        mro.is_open
            || mro
                .metaclass
                .is_some_and(|meta| self.library_name(meta) != "ABCMeta")
            || self.member(class, "__class_getitem__").is_some()
    }
}
