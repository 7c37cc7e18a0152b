//! Type variables: their declarations, their bounds and constraints, and which definition binds each.

use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use crate::syntax::{ScopeId, ScopeKind};
use crate::types::annotations::reader::parse_quoted;
use crate::types::{
    DeclarationId, Place, SemanticModel, Symbol, Type, Var, VarKind, Variance, items,
};

#[derive(Clone, Copy)]
pub struct TypeVarDeclaration<'a> {
    pub name: &'a str,
    pub kind: VarKind,
    pub place: Place,
    pub range: TextRange,
    pub bound: Option<&'a Expr>,
    pub constraints: &'a [Expr],
    pub default: Option<&'a Expr>,
    /// `None` when it is inferred.
    pub variance: Option<Variance>,
    /// Declared as `T = TypeVar("T")`, and not as `def f[T]`.
    pub is_traditional: bool,
}

/// The type variables that some expressions name, in order.
#[derive(Default)]
pub struct Mentions {
    pub variables: Vec<DeclarationId>,
    /// The list may be incomplete: a name that is not understood could be an imported type variable.
    pub is_partial: bool,
}

impl<'a> SemanticModel<'a> {
    pub fn declaration(&self, id: DeclarationId) -> TypeVarDeclaration<'a> {
        self.cache.declarations.borrow()[id.0]
    }

    fn declare(&self, declaration: TypeVarDeclaration<'a>) -> Symbol<'a> {
        let mut all = self.cache.declarations.borrow_mut();
        all.push(declaration);
        Symbol::TypeVariable(DeclarationId(all.len() - 1))
    }

    pub(in crate::types) fn declare_parameter(
        &self,
        place: Place,
        parameter: &'a TypeParam,
    ) -> Symbol<'a> {
        let (kind, limit) = match parameter {
            TypeParam::TypeVar(plain) => (VarKind::Plain, plain.bound.as_deref()),
            TypeParam::ParamSpec(_) => (VarKind::Spec, None),
            TypeParam::TypeVarTuple(_) => (VarKind::Variadic, None),
        };
        self.declare(TypeVarDeclaration {
            name: parameter.name().as_str(),
            kind,
            place,
            range: parameter.range(),
            bound: limit.filter(|limit| !limit.is_tuple_expr()),
            constraints: limit
                .and_then(Expr::as_tuple_expr)
                .map_or(&[], |tuple| &tuple.elts),
            default: parameter.default(),
            variance: None,
            is_traditional: false,
        })
    }

    pub(in crate::types) fn declare_call(
        &self,
        place: Place,
        name: &'a str,
        call: &'a ast::ExprCall,
    ) -> Symbol<'a> {
        let keyword = |name| {
            call.arguments
                .find_keyword(name)
                .map(|keyword| &keyword.value)
        };
        let is_set = |name| flag(&call.arguments, name) == Some(true);
        let variance = match (is_set("covariant"), is_set("contravariant")) {
            (true, true) => Variance::Unknown,
            (true, false) => Variance::Covariant,
            (false, true) => Variance::Contravariant,
            (false, false) => Variance::Invariant,
        };
        self.declare(TypeVarDeclaration {
            name,
            kind: match self.symbol(place, &call.func).special() {
                "ParamSpec" => VarKind::Spec,
                "TypeVarTuple" => VarKind::Variadic,
                _ => VarKind::Plain,
            },
            place,
            range: call.range(),
            bound: keyword("bound").filter(|bound| !bound.is_none_literal_expr()),
            constraints: call.arguments.args.get(1..).unwrap_or_default(),
            default: keyword("default"),
            variance: (!is_set("infer_variance")).then_some(variance),
            is_traditional: true,
        })
    }

    /// The type parameters of `class C[T]`, `def f[T]` or `type A[T]`. `place` is the scope that
    /// the list opens.
    pub fn listed_variables(&self, place: Place, list: Option<&ast::TypeParams>) -> Vec<Var> {
        let names = list
            .into_iter()
            .flat_map(|list| list.iter().map(TypeParam::name));
        let variable = |name: &ast::Identifier| match self.lookup(place, name) {
            Symbol::TypeVariable(declaration) => Some(self.variable(place, declaration)),
            _ => None,
        };
        names.filter_map(variable).collect()
    }

    /// The variable as seen from `place`, bound by the outermost definition that names it.
    pub fn variable(&self, place: Place, id: DeclarationId) -> Var {
        let declaration = self.declaration(id);
        let owner = if declaration.is_traditional {
            self.binding_scope(place, id)
        } else {
            Some(declaration.place.scope)
        };
        Var {
            declaration: id,
            kind: declaration.kind,
            owner,
        }
    }

    fn binding_scope(&self, place: Place, id: DeclarationId) -> Option<ScopeId> {
        let scopes = self.scopes_of(place);
        let (mut owner, mut left_class) = (None, false);
        for scope in scopes.ancestors(place.inner) {
            match scopes[scope].kind {
                // A class's variables do not reach into a class nested in it.
                ScopeKind::Class(_) if left_class => continue,
                kind @ (ScopeKind::Class(_) | ScopeKind::Function(_)) => {
                    left_class = kind.is_class();
                }
                _ => continue,
            }
            if self
                .header_mentions(place.at(scope))
                .variables
                .contains(&id)
            {
                owner = Some(scope);
            }
        }
        owner
    }

    /// The type variables in the bases of the class, or the annotations of the function, that has
    /// this body.
    pub fn header_mentions(&self, body: Place) -> Rc<Mentions> {
        let work = || {
            let parts: Vec<&Expr> = match self.scopes_of(body)[body.scope].kind {
                ScopeKind::Class(class) => class
                    .bases()
                    .iter()
                    .filter_map(|base| Some(&*base.as_subscript_expr()?.slice))
                    .collect(),
                ScopeKind::Function(function) => {
                    let annotations = function
                        .parameters
                        .iter()
                        .filter_map(ast::AnyParameterRef::annotation);
                    annotations.chain(function.returns.as_deref()).collect()
                }
                _ => Vec::new(),
            };
            Rc::new(self.mentions(self.header_of(body), parts))
        };
        let partial = || {
            Rc::new(Mentions {
                variables: Vec::new(),
                is_partial: true,
            })
        };
        self.memoized_lookup(&self.cache.mentions, body, work)
            .unwrap_or_else(partial)
    }

    pub fn mentions<'e>(
        &self,
        place: Place,
        parts: impl IntoIterator<Item = &'e Expr>,
    ) -> Mentions {
        let mut found = Mentions::default();
        for part in parts {
            self.add_mentions(place, part, &mut found);
        }
        found
    }

    fn add_mentions(&self, place: Place, expression: &Expr, found: &mut Mentions) {
        match expression {
            Expr::Name(_) | Expr::Attribute(_) => match self.symbol(place, expression) {
                Symbol::TypeVariable(id) if !found.variables.contains(&id) => {
                    found.variables.push(id);
                }
                Symbol::TypeVariable(_) | Symbol::Class(_) | Symbol::Alias(_) => {}
                other if !other.special().is_empty() => {}
                _ => match expression {
                    Expr::Attribute(component) => self.add_mentions(place, &component.value, found),
                    _ => found.is_partial |= !place.in_library,
                },
            },
            Expr::StringLiteral(text) => {
                if let Some(inner) = parse_quoted(text.value.to_str()) {
                    self.add_mentions(place, &inner, found);
                }
            }
            Expr::Subscript(subscript) => {
                let items = items(&subscript.slice);
                let count = match self.symbol(place, &subscript.value).special() {
                    "Literal" => 0,
                    "Annotated" => 1,
                    _ => items.len(),
                };
                for item in items.iter().take(count) {
                    self.add_mentions(place, item, found);
                }
            }
            Expr::BinOp(pair) => {
                self.add_mentions(place, &pair.left, found);
                self.add_mentions(place, &pair.right, found);
            }
            Expr::Starred(starred) => self.add_mentions(place, &starred.value, found),
            Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                for item in elts {
                    self.add_mentions(place, item, found);
                }
            }
            _ => {}
        }
    }

    /// The constraints, or else the one upper bound.
    pub fn bound_or_constraints(&self, var: Var) -> Rc<[Type]> {
        let declaration = self.declaration(var.declaration);
        let work = || {
            let written = declaration
                .bound
                .map_or(declaration.constraints, std::slice::from_ref);
            let read = |limit| {
                let ty = self.type_of(declaration.place, limit);
                if ty.variables().is_empty() {
                    ty
                } else {
                    Type::Unknown
                }
            };
            match written {
                [] => Rc::from([self.builtin("object", &[])]),
                _ => written.iter().map(read).collect(),
            }
        };
        let limits = self.memoized(&self.cache.limits, var.declaration, work);
        limits.unwrap_or_else(|| Rc::new([Type::Unknown]))
    }

    pub fn is_constrained(&self, var: Var) -> bool {
        !self.declaration(var.declaration).constraints.is_empty()
    }
}

/// The value of `name=True` or `name=False`.
pub fn flag(arguments: &ast::Arguments, name: &str) -> Option<bool> {
    Some(
        arguments
            .find_keyword(name)?
            .value
            .as_boolean_literal_expr()?
            .value,
    )
}
