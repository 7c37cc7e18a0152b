//! The types of `def` statements: signatures, overloads, properties and known decorators.

use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr, Stmt};

use crate::syntax::view::is_generator;
use crate::syntax::{BindingKind, ScopeKind};
use crate::types::budget::MAX_MEMBERS;
use crate::types::{
    ClassKind, Parameter, Passing, Place, Reader, Rest, SemanticModel, Signature, Ternary, Type,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decorator {
    Overload,
    Static,
    Class,
    Property,
    Setter,
    Deleter,
    Abstract,
    Final,
    Override,
    NoTypeCheck,
    /// A decorator that leaves the function's type as it is, such as `@deprecated`.
    Harmless,
    Other,
}

pub struct Definition<'a> {
    pub node: &'a ast::StmtFunctionDef,
    pub body: Place,
    pub decorators: Vec<Decorator>,
    pub is_conditional: bool,
}

/// Every `def` of one name in one scope.
pub struct Function<'a> {
    pub definitions: Vec<Definition<'a>>,
}

impl Definition<'_> {
    pub fn has(&self, decorator: Decorator) -> bool {
        self.decorators.contains(&decorator)
    }

    /// The spec lets a checker skip a function that has no annotation at all.
    pub fn is_annotated(&self) -> bool {
        let mut parameters = self.node.parameters.iter();
        self.node.returns.is_some() || parameters.any(|each| each.annotation().is_some())
    }

    /// `Static` or `Class` for such a method, even an implicit one like `__new__`. `None` for an
    /// instance method.
    pub fn receiver(&self) -> Option<Decorator> {
        match self.node.name.as_str() {
            "__new__" => Some(Decorator::Static),
            "__init_subclass__" | "__class_getitem__" => Some(Decorator::Class),
            _ => [Decorator::Static, Decorator::Class]
                .into_iter()
                .find(|each| self.has(*each)),
        }
    }

    /// Whether a decorator makes the function's type unknown.
    pub fn is_opaque(&self) -> bool {
        self.has(Decorator::Other) || self.has(Decorator::NoTypeCheck)
    }
}

impl<'a> Function<'a> {
    pub fn has(&self, decorator: Decorator) -> bool {
        self.definitions
            .iter()
            .any(|definition| definition.has(decorator))
    }

    pub fn is_plain(&self) -> bool {
        !self.definitions.iter().any(Definition::is_opaque)
    }

    pub fn overloads(&self) -> impl Iterator<Item = &Definition<'a>> {
        self.definitions
            .iter()
            .filter(|definition| definition.has(Decorator::Overload))
    }
}

impl<'a> SemanticModel<'a> {
    /// `None` unless every binding of the name is a `def`.
    pub fn function(&self, home: Place, name: &'a str) -> Option<Rc<Function<'a>>> {
        let work = || {
            let bindings = self.scopes_of(home).bindings(home.scope, name).iter();
            if bindings.len() > MAX_MEMBERS {
                return None;
            }
            let definitions = bindings.map(|binding| match binding.kind {
                BindingKind::Function(node) => Some(Definition {
                    is_conditional: binding.is_conditional,
                    ..self.definition(home.at(binding.scope), node)
                }),
                _ => None,
            });
            let definitions: Vec<_> = definitions.collect::<Option<_>>()?;
            (!definitions.is_empty()).then(|| Rc::new(Function { definitions }))
        };
        self.memoized_lookup(&self.cache.functions, (home, name), work)?
    }

    pub fn definition(&self, place: Place, node: &'a ast::StmtFunctionDef) -> Definition<'a> {
        let classify = |decorator: &ast::Decorator| match &decorator.expression {
            Expr::Attribute(part)
                if part
                    .value
                    .as_name_expr()
                    .is_some_and(|name| name.id == node.name.id) =>
            {
                match part.attr.as_str() {
                    "setter" => Decorator::Setter,
                    "deleter" => Decorator::Deleter,
                    _ => Decorator::Other,
                }
            }
            other => match self.head(place, other).path() {
                "typing.overload" => Decorator::Overload,
                "builtins.staticmethod" => Decorator::Static,
                "builtins.classmethod" => Decorator::Class,
                "builtins.property" => Decorator::Property,
                "abc.abstractmethod" | "typing.abstractmethod" => Decorator::Abstract,
                "typing.final" => Decorator::Final,
                "typing.override" => Decorator::Override,
                "typing.no_type_check" => Decorator::NoTypeCheck,
                "typing.deprecated" | "typing.dataclass_transform" => Decorator::Harmless,
                _ => Decorator::Other,
            },
        };
        let decorators = node.decorator_list.iter().map(classify).collect();
        Definition {
            node,
            body: self.body_of(place, node),
            decorators,
            is_conditional: false,
        }
    }

    pub fn function_type(&self, function: &Function<'a>) -> Type {
        let overloads: Vec<_> = function.overloads().collect();
        let is_regular = function
            .definitions
            .iter()
            .take(overloads.len())
            .all(|each| each.has(Decorator::Overload))
            && function.definitions.len() <= overloads.len() + 1
            && overloads
                .iter()
                .all(|each| !each.is_conditional && each.receiver() == overloads[0].receiver());
        let is_property = (function.definitions.iter()).any(|each| each.has(Decorator::Property));
        if !function.is_plain() || is_property || !is_regular || overloads.len() == 1 {
            return Type::Unknown;
        }
        match function.definitions.as_slice() {
            [only] => self.signature(only).into(),
            _ => Type::Callable(
                overloads
                    .into_iter()
                    .map(|each| self.signature(each))
                    .collect(),
            ),
        }
    }

    /// Whether the `def` stands directly in a class body.
    pub fn is_method(&self, definition: &Definition<'a>) -> bool {
        let scopes = self.scopes_of(definition.body);
        let mut around = scopes
            .ancestors(definition.body.scope)
            .skip(1)
            .map(|id| scopes[id].kind);
        around
            .find(|kind| !matches!(kind, ScopeKind::TypeParameters))
            .is_some_and(ScopeKind::is_class)
    }

    pub fn signature(&self, definition: &Definition<'a>) -> Signature {
        let (node, header) = (definition.node, self.header_of(definition.body));
        let list = &node.parameters;
        let mut reader = Reader::new(self, header);
        let mut signature = Signature::new(Vec::new(), self.return_type(definition));
        let skipped = usize::from(self.is_method(definition) && !definition.has(Decorator::Static));
        let historical = list
            .args
            .iter()
            .skip(skipped)
            .take_while(|each| is_private(each.name()))
            .count();
        let historical = if list.posonlyargs.is_empty() && historical > 0 {
            historical + skipped
        } else {
            0
        };
        let (unnamed, named) = list.args.split_at(historical);
        let groups = [
            (&list.posonlyargs[..], Passing::Positional),
            (unnamed, Passing::Positional),
            (named, Passing::Either),
            (&list.kwonlyargs[..], Passing::Keyword),
        ];
        for (group, passing) in groups {
            signature.parameters.extend(group.iter().map(|each| {
                Parameter {
                    has_default: each.default.is_some(),
                    ..Parameter::new(
                        each.name(),
                        passing,
                        each.annotation()
                            .map_or(Type::Unknown, |written| reader.ty(written)),
                    )
                }
            }));
        }
        self.add_variadics(&mut reader, list, &mut signature);
        let mentions = self.header_mentions(definition.body);
        let named = mentions
            .variables
            .iter()
            .map(|&id| self.variable(header, id));
        signature.own = named
            .filter(|var| var.owner == Some(definition.body.scope))
            .collect();
        signature
            .own
            .extend(self.listed_variables(header, node.type_params.as_deref()));
        signature.spread()
    }

    fn add_variadics(
        &self,
        reader: &mut Reader<'_, 'a>,
        list: &ast::Parameters,
        signature: &mut Signature,
    ) {
        let [args, kwargs] = [&list.vararg, &list.kwarg].map(|each| each.as_deref());
        let components = [args, kwargs].map(|each| reader.component(each?.annotation()?));
        match components {
            [None, None] => {}
            [Some(Type::SpecArgs(spec)), Some(Type::SpecKwargs(other))] if spec == other => {
                signature.rest = Rest::Spec(spec);
                return;
            }
            _ => {
                signature.rest = Rest::Unknown;
                return;
            }
        }
        let is_any = |each: &ast::Parameter| {
            each.annotation()
                .is_none_or(|written| self.type_of(reader.place, written) == Type::Any)
        };
        if args.is_some_and(is_any) && kwargs.is_some_and(is_any) {
            signature.rest = Rest::Anything;
            return;
        }
        if let Some(args) = args {
            let read = |written| {
                reader
                    .unpacked(written)
                    .unwrap_or_else(|| Type::repeated(reader.ty(written)))
            };
            let ty = args
                .annotation()
                .map_or(Type::repeated(Type::Unknown), read);
            let at = signature.positional().count();
            signature
                .parameters
                .insert(at, Parameter::new(&args.name, Passing::Args, ty));
        }
        let Some(kwargs) = kwargs else { return };
        let mut ty = kwargs
            .annotation()
            .map_or(Type::Unknown, |written| reader.ty(written));
        if let Some(unpacked) = kwargs
            .annotation()
            .and_then(|written| reader.unpacked(written))
        {
            let Some(shape) = self.shape(&unpacked) else {
                signature.rest = Rest::Unknown;
                return;
            };
            signature.parameters.extend(
                shape
                    .items
                    .iter()
                    .map(|item| item.parameter(Passing::Keyword)),
            );
            ty = Type::Unknown;
        }
        signature
            .parameters
            .push(Parameter::new(&kwargs.name, Passing::Kwargs, ty));
    }

    /// The return annotation. For an `async def` it is not yet wrapped in a coroutine.
    pub fn declared_return(&self, definition: &Definition<'a>) -> Type {
        match &definition.node.returns {
            Some(written) => self.type_of(self.header_of(definition.body), written),
            None => Type::Unknown,
        }
    }

    fn return_type(&self, definition: &Definition<'a>) -> Type {
        let declared = self.declared_return(definition);
        if definition.node.is_async && !is_generator(definition.node) {
            // Checkers differ between `Coroutine` and its subclass `CoroutineType`.
            let arguments = [Type::Any, Type::Any, declared];
            return Type::between(
                self.builtin("CoroutineType", &arguments),
                self.builtin("Coroutine", &arguments),
            );
        }
        declared
    }

    /// Abstract by its decorator, or by an empty body in a protocol.
    pub fn is_abstract(&self, function: &Function<'a>, kind: ClassKind) -> bool {
        let is_empty = |each: &Definition<'a>| {
            // An empty body does implement a method that may return `None`.
            !each.body.in_library
                && has_empty_body(each.node)
                && self.is_assignable(&Type::None, &self.declared_return(each)) == Ternary::No
        };
        function.has(Decorator::Abstract)
            || (kind == ClassKind::Protocol && function.definitions.iter().all(is_empty))
    }
}

/// `__x`, but not `__x__`.
pub fn is_private(name: &str) -> bool {
    name.starts_with("__") && !name.ends_with("__")
}

/// Only a docstring, `...` or `pass`.
pub fn has_empty_body(node: &ast::StmtFunctionDef) -> bool {
    node.body.iter().all(is_placeholder)
}

fn is_placeholder(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(only) => matches!(
            *only.value,
            Expr::EllipsisLiteral(_) | Expr::StringLiteral(_)
        ),
        _ => statement.is_pass_stmt(),
    }
}

/// Whether the first parameter can hold a receiver, which `*args` and `*, name` cannot.
pub fn takes_positional(parameters: &ast::Parameters) -> bool {
    !parameters.posonlyargs.is_empty() || !parameters.args.is_empty()
}
