//! Type aliases: their type parameters, and the types that they stand for.

use std::rc::Rc;

use ruff_python_ast::Expr;

use crate::types::annotations::type_arguments::zip_arguments;
use crate::types::{AliasId, Place, SemanticModel, Type, Var};

pub struct Alias<'a> {
    pub name: &'a str,
    pub place: Place,
    pub value: &'a Expr,
    /// The type parameters that a `type` statement or `TypeAliasType` lists. `None` for other
    /// aliases, whose parameters are the type variables in their value.
    pub parameters: Option<Vec<Var>>,
    /// Defined by a plain assignment: `Pair = tuple[int, int]`.
    pub is_implicit: bool,
}

impl<'a> SemanticModel<'a> {
    pub fn alias(&self, id: AliasId) -> Rc<Alias<'a>> {
        self.cache.aliases.borrow()[id.0].clone()
    }

    /// The alias's type parameters. `None` if its value has a name that is not understood, which
    /// could be an imported type variable.
    pub fn alias_parameters(&self, id: AliasId) -> Option<Vec<Var>> {
        let alias = self.alias(id);
        alias.parameters.clone().or_else(|| {
            let mentions = self.mentions(alias.place, [alias.value]);
            let named = mentions
                .variables
                .iter()
                .map(|&id| self.variable(alias.place, id));
            (!mentions.is_partial).then(|| named.filter(|var| var.owner.is_none()).collect())
        })
    }

    /// The alias's value with `arguments` for its type parameters.
    pub fn expand(&self, id: AliasId, arguments: &[Type]) -> Type {
        let alias = self.alias(id);
        let work = || self.type_of(alias.place, alias.value).bounded();
        let Some(value) = self.memoized(&self.cache.alias_values, id, work) else {
            return Type::Alias(id, arguments.to_vec());
        };
        let parameters = self.alias_parameters(id).unwrap_or_default();
        value
            .substitute(&zip_arguments(&parameters, arguments))
            .bounded()
    }
}
