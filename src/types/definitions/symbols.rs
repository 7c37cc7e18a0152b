//! What a name stands for, through imports and aliases.

use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr, Operator};
use ruff_python_stdlib::builtins::is_python_builtin;
use ruff_text_size::Ranged;

use crate::syntax::{Binding, BindingKind, ScopeId, ScopeKind};
use crate::types::classes::class::Origin;
use crate::types::definitions::aliases::Alias;
use crate::types::{AliasId, ClassId, DeclarationId, Place, SemanticModel, Type};

/// The modules whose classes and functions `library.stub` describes.
const LIBRARY_MODULES: [&str; 6] = ["builtins", "typing", "collections", "enum", "abc", "types"];
/// Names that CPython lacks, but that typeshed or a checker has among the builtins.
const STUB_ONLY_BUILTINS: [&str; 3] = ["function", "ellipsis", "reveal_locals"];
const NEWEST_MINOR: u8 = 14;

#[derive(Debug, Clone, PartialEq)]
pub enum Symbol<'a> {
    Unknown,
    Undefined,
    /// Something imported that `library.stub` does not describe, by its full name. Names from
    /// `typing_extensions` and `collections.abc` are given as `typing.NAME`.
    External(Rc<str>),
    Class(ClassId),
    TypeVariable(DeclarationId),
    Alias(AliasId),
    Function(Place, &'a str),
    Variable(Place, &'a str),
}

impl Symbol<'_> {
    /// The full name of something imported, or else the empty string.
    pub fn path(&self) -> &str {
        if let Self::External(path) = self {
            path
        } else {
            ""
        }
    }

    /// `Literal` for `typing.Literal`. The empty string for anything not from `typing`.
    pub fn special(&self) -> &str {
        self.path().strip_prefix("typing.").unwrap_or_default()
    }
}

impl<'a> SemanticModel<'a> {
    /// What a name or a dotted name stands for.
    pub fn symbol(&self, place: Place, expression: &Expr) -> Symbol<'a> {
        match expression {
            Expr::Name(name) => self.lookup(place, &name.id),
            Expr::Attribute(attribute) => match self.symbol(place, &attribute.value) {
                Symbol::External(module) => self.external(&module, &attribute.attr),
                Symbol::Class(class) => {
                    let body = self.class(class).body();
                    match body.map(|body| self.defined(body, &attribute.attr)) {
                        Some(Symbol::Class(inner)) if !self.is_enum(class) => Symbol::Class(inner),
                        _ => Symbol::Unknown,
                    }
                }
                _ => Symbol::Unknown,
            },
            _ => Symbol::Unknown,
        }
    }

    /// The symbol at the head of `f`, `f(...)` or `f[...]`.
    pub fn head(&self, place: Place, expression: &Expr) -> Symbol<'a> {
        match expression {
            Expr::Call(call) => self.symbol(place, &call.func),
            Expr::Subscript(subscript) => self.symbol(place, &subscript.value),
            _ => self.symbol(place, expression),
        }
    }

    pub fn lookup(&self, place: Place, name: &str) -> Symbol<'a> {
        let scopes = self.scopes_of(place);
        let is_builtin = || is_python_builtin(name, NEWEST_MINOR, false);
        if let Some(home) = scopes.resolve(place.scope, name) {
            // In a class body a name means the outer variable until the class binds its own, so
            // its meaning depends on the line:
            //
            //     class C:
            //         a: int  # the builtin
            //         def int(self): ...
            if let (ScopeKind::Class(_), Some(outer)) = (scopes[home].kind, scopes[home].parent) {
                if place.in_library {
                    return self.lookup(place.at(outer), name);
                }
                if is_builtin() || scopes.resolve(outer, name).is_some() {
                    return Symbol::Unknown;
                }
            }
            return self.defined(place.at(home), name);
        }
        let stars = &scopes[ScopeId::MODULE].star_imports;
        let is_typing = |import: &&ast::StmtImportFrom| {
            import.level == 0 && import.module.as_deref().map(canonical_module) == Some("typing")
        };
        if !stars.iter().all(is_typing) {
            Symbol::Unknown
        } else if is_builtin() {
            self.external("builtins", name)
        } else if place.in_library || !stars.is_empty() || name == "reveal_type" {
            self.external("typing", name)
        } else if name.starts_with('_') || STUB_ONLY_BUILTINS.contains(&name) {
            Symbol::Unknown
        } else {
            Symbol::Undefined
        }
    }

    pub(in crate::types) fn external(&self, module: &str, name: &str) -> Symbol<'a> {
        let home = canonical_module(module);
        let name = match (home, name) {
            ("typing", "Set") if module == "collections.abc" => "AbstractSet",
            ("typing", "Set") => "set",
            ("typing", "List") => "list",
            ("typing", "Dict") => "dict",
            ("typing", "FrozenSet") => "frozenset",
            ("typing", "Tuple") => "tuple",
            ("typing", "Type") => "type",
            ("typing", "Text") => "str",
            ("typing", "DefaultDict") => "defaultdict",
            ("typing", "Deque") => "deque",
            ("typing", "NoReturn") => "Never",
            ("warnings", "deprecated") => return Symbol::External("typing.deprecated".into()),
            _ => name,
        };
        match LIBRARY_MODULES
            .contains(&home)
            .then(|| self.defined(Place::LIBRARY, name))
        {
            None | Some(Symbol::Undefined) => Symbol::External(format!("{home}.{name}").into()),
            Some(found) => found,
        }
    }

    /// What `name` is bound to in this scope alone. `Unknown` if its bindings disagree.
    pub fn defined(&self, home: Place, name: &str) -> Symbol<'a> {
        let symbols = &self.scopes_of(home)[home.scope].symbols;
        let Some((&name, bindings)) = symbols.get_key_value(name) else {
            return Symbol::Undefined;
        };
        let work = || {
            let mut each = bindings
                .iter()
                .map(|binding| self.symbol_of_binding(home, name, binding));
            let first = each.next().unwrap_or(Symbol::Unknown);
            if each.all(|other| other == first) {
                first
            } else {
                Symbol::Unknown
            }
        };
        self.memoized_lookup(&self.cache.symbols, (home, name), work)
            .unwrap_or(Symbol::Unknown)
    }

    fn symbol_of_binding(&self, home: Place, name: &'a str, binding: &Binding<'a>) -> Symbol<'a> {
        let place = home.at(binding.scope);
        let variable = Symbol::Variable(home, name);
        match binding.kind {
            BindingKind::Import(alias) if alias.asname.is_some() => {
                Symbol::External(alias.name.as_str().into())
            }
            BindingKind::Import(_) => Symbol::External(name.into()),
            BindingKind::ImportFrom(import, alias) => match &import.module {
                Some(module) if import.level == 0 => self.external(module, &alias.name),
                _ => Symbol::Unknown,
            },
            BindingKind::Class(class) => Symbol::Class(self.class_of(place, class)),
            BindingKind::Function(_) => Symbol::Function(home, name),
            BindingKind::TypeParameter(parameter) => self.declare_parameter(place, parameter),
            BindingKind::TypeAlias(alias) => {
                let list = alias.type_params.as_deref();
                let place = list.map_or(place, |list| self.body_of(place, list));
                let parameters = Some(self.listed_variables(place, list));
                self.add_alias(Alias {
                    name,
                    place,
                    value: &alias.value,
                    parameters,
                    is_implicit: false,
                })
            }
            BindingKind::Annotated(assign) => match &assign.value {
                Some(value) if self.symbol(place, &assign.annotation).special() == "TypeAlias" => {
                    self.add_alias(Alias {
                        name,
                        place,
                        value,
                        parameters: None,
                        is_implicit: false,
                    })
                }
                _ => variable,
            },
            BindingKind::Assigned(value) => self
                .symbol_of_assignment(place, name, value)
                .unwrap_or(variable),
            _ => variable,
        }
    }

    /// The type variable, class or alias that `name = value` defines. `None` for a plain variable.
    fn symbol_of_assignment(
        &self,
        place: Place,
        name: &'a str,
        value: &'a Expr,
    ) -> Option<Symbol<'a>> {
        if let Expr::Call(call) = value {
            let class = |origin| {
                Some(Symbol::Class(self.add_class(
                    name,
                    place,
                    call.range(),
                    origin,
                )))
            };
            return match self.symbol(place, &call.func).path() {
                "typing.TypeVar" | "typing.ParamSpec" | "typing.TypeVarTuple" => {
                    Some(self.declare_call(place, name, call))
                }
                "typing.NewType" => class(Origin::NewType(call)),
                "typing.NamedTuple" | "collections.namedtuple" => class(Origin::NamedTuple(call)),
                "typing.TypedDict" => class(Origin::TypedDict(call)),
                "typing.TypeAliasType" => self.type_alias_type(place, name, call),
                _ => None,
            };
        }
        if self.scopes_of(place)[place.scope].kind.is_class() || !self.looks_like_type(place, value)
        {
            return None;
        }
        if matches!(value, Expr::Name(_) | Expr::Attribute(_)) {
            // Inside a function it may as well be a variable that holds a class.
            let is_global = place.scope == ScopeId::MODULE;
            return Some(if is_global {
                self.symbol(place, value)
            } else {
                Symbol::Unknown
            });
        }
        Some(self.add_alias(Alias {
            name,
            place,
            value,
            parameters: None,
            is_implicit: true,
        }))
    }

    fn type_alias_type(
        &self,
        place: Place,
        name: &'a str,
        call: &'a ast::ExprCall,
    ) -> Option<Symbol<'a>> {
        let listed = match call.arguments.find_keyword("type_params") {
            Some(keyword) => keyword.value.as_tuple_expr()?.elts.as_slice(),
            None => &[],
        };
        let variable = |item| match self.symbol(place, item) {
            Symbol::TypeVariable(declaration) => Some(self.variable(place, declaration)),
            _ => None,
        };
        let parameters = Some(listed.iter().map(variable).collect::<Option<_>>()?);
        let value = call.arguments.args.get(1)?;
        Some(self.add_alias(Alias {
            name,
            place,
            value,
            parameters,
            is_implicit: false,
        }))
    }

    /// Whether an expression outside an annotation can only be meant as a type, as in `X = int | str`.
    pub fn looks_like_type(&self, place: Place, value: &Expr) -> bool {
        match value {
            Expr::BinOp(pair) if pair.op == Operator::BitOr => {
                self.looks_like_type(place, &pair.left) || self.looks_like_type(place, &pair.right)
            }
            Expr::Call(_) => false,
            _ => match self.head(place, value) {
                Symbol::Class(class) if value.is_subscript_expr() => {
                    self.type_parameters(class)
                        .is_some_and(|list| !list.is_empty())
                        || self.library_name(class) == "type"
                }
                Symbol::Class(_) | Symbol::Alias(_) => true,
                other => {
                    other.special().starts_with(char::is_uppercase)
                        && other.special() != "TYPE_CHECKING"
                }
            },
        }
    }

    fn add_alias(&self, alias: Alias<'a>) -> Symbol<'a> {
        let mut aliases = self.cache.aliases.borrow_mut();
        aliases.push(Rc::new(alias));
        Symbol::Alias(AliasId(aliases.len() - 1))
    }

    /// An instance of a class of the library.
    pub fn builtin(&self, name: &str, arguments: &[Type]) -> Type {
        match self.defined(Place::LIBRARY, name) {
            Symbol::Class(class) => Type::Instance(class, arguments.to_vec()),
            _ => Type::Unknown,
        }
    }

    /// The name of a class of `library.stub`. The empty string for a class of the file.
    pub fn library_name(&self, class: ClassId) -> &'a str {
        let class = self.class(class);
        if class.place.in_library {
            class.name
        } else {
            ""
        }
    }

    pub fn is_builtin(&self, ty: &Type, name: &str) -> bool {
        matches!(ty, Type::Instance(class, _) if self.library_name(*class) == name)
    }
}

fn canonical_module(module: &str) -> &str {
    match module {
        "typing_extensions" | "collections.abc" => "typing",
        _ => module,
    }
}
