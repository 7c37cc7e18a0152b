//! Reads annotations and type expressions, noting what the spec's grammar forbids.

use ruff_python_ast::{self as ast, Expr, Operator};
use ruff_text_size::{Ranged, TextRange};

use crate::syntax::{BindingKind, Module, ScopeKind};
use crate::types::{Place, SemanticModel, Symbol, Type, VarKind};

/// Something in an annotation that the spec forbids, with the id of the rule that says so.
#[derive(Debug, Clone)]
pub struct AnnotationError {
    pub rule: &'static str,
    pub range: TextRange,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Qualifier {
    ClassVar,
    Final,
    Required,
    NotRequired,
    ReadOnly,
    InitVar,
}

#[derive(Debug, Clone)]
pub struct Annotation {
    /// `None` for a qualifier without a type, as in `x: Final = 1`.
    pub ty: Option<Type>,
    /// Outermost first.
    pub qualifiers: Vec<Qualifier>,
}

impl Annotation {
    pub fn has(&self, qualifier: Qualifier) -> bool {
        self.qualifiers.contains(&qualifier)
    }
}

/// Reads type expressions in one scope, and collects their errors.
pub struct Reader<'p, 'a> {
    pub(in crate::types) model: &'p SemanticModel<'a>,
    pub(in crate::types) place: Place,
    pub faults: Vec<AnnotationError>,
    /// Whether to check type arguments against their bounds. This is off while a definition is
    /// analysed, because the check may need that same definition.
    pub(in crate::types) checks_bounds: bool,
    /// Something that was read is not provably wrong, but some checker may reject it.
    pub has_doubt: bool,
    /// The string annotation being read. Errors are reported here, because the ranges of the
    /// expression parsed from it are not positions in the file.
    quoted: Option<TextRange>,
}

impl SemanticModel<'_> {
    pub fn type_of(&self, place: Place, expression: &Expr) -> Type {
        Reader::new(self, place).ty(expression)
    }

    pub fn annotation(&self, place: Place, expression: &Expr) -> Annotation {
        Reader::new(self, place).annotation(expression)
    }
}

impl<'p, 'a> Reader<'p, 'a> {
    pub(in crate::types) fn new(model: &'p SemanticModel<'a>, place: Place) -> Self {
        Self {
            model,
            place,
            faults: Vec::new(),
            checks_bounds: false,
            has_doubt: false,
            quoted: None,
        }
    }

    /// A reader that also checks bounds and forward references.
    pub fn strict(model: &'p SemanticModel<'a>, place: Place) -> Self {
        Self {
            checks_bounds: true,
            ..Self::new(model, place)
        }
    }

    pub(in crate::types) fn report(
        &mut self,
        rule: &'static str,
        at: impl Ranged,
        message: impl Into<String>,
    ) -> Type {
        let range = self.quoted.unwrap_or(at.range());
        self.faults.push(AnnotationError {
            rule,
            range,
            message: message.into(),
        });
        Type::Unknown
    }

    pub(in crate::types) fn symbol(&mut self, expression: &Expr) -> Symbol<'a> {
        let symbol = self.model.symbol(self.place, expression);
        let Expr::Name(name) = expression else {
            return symbol;
        };
        let scopes = self.model.scopes_of(self.place);
        if self.checks_bounds
            && self.quoted.is_none()
            && let Some(home) = scopes.resolve(self.place.scope, &name.id)
        {
            // Whether a forward reference needs quotes depends on the version of Python.
            self.has_doubt |= scopes.bindings(home, &name.id).iter().any(|binding| {
                binding.is_conditional
                    || binding.range.start() > name.start()
                    || matches!(binding.kind, BindingKind::Class(class) if class.range.contains_range(name.range))
            });
        }
        symbol
    }

    /// Reads the expression inside a string.
    pub(in crate::types) fn forward_reference<T>(
        &mut self,
        text: &ast::ExprStringLiteral,
        read: impl FnOnce(&mut Self, &Expr) -> T,
    ) -> Option<T> {
        let content = text.value.to_str();
        self.has_doubt |= text.value.is_implicit_concatenated()
            || self.quoted.is_some()
            || content.trim() != content
            || content.len() + 2 != text.range.len().to_usize();
        let inner = parse_quoted(content)?;
        let outer = self.quoted;
        self.quoted.get_or_insert(text.range);
        let result = read(self, &inner);
        self.quoted = outer;
        Some(result)
    }

    pub fn annotation(&mut self, expression: &Expr) -> Annotation {
        let plain = |ty| Annotation {
            ty: Some(ty),
            qualifiers: Vec::new(),
        };
        if let Expr::StringLiteral(text) = expression {
            return self
                .forward_reference(text, Self::annotation)
                .unwrap_or(plain(Type::Unknown));
        }
        let head = self.model.head(self.place, expression);
        let arguments = expression
            .as_subscript_expr()
            .map(|subscript| items(&subscript.slice));
        match (qualifier(&head), arguments) {
            (None, Some([first, metadata @ ..]))
                if head.special() == "Annotated" && !metadata.is_empty() =>
            {
                self.has_doubt |= !metadata.iter().all(Expr::is_literal_expr);
                self.annotation(first)
            }
            (Some(qualifier), None) if !expression.is_call_expr() => Annotation {
                ty: None,
                qualifiers: vec![qualifier],
            },
            (Some(qualifier), Some([inner])) => {
                let mut annotation = self.annotation(inner);
                annotation.qualifiers.insert(0, qualifier);
                annotation
            }
            (Some(qualifier), Some(_)) => {
                self.report(
                    "type-argument-count",
                    expression,
                    format!("`{qualifier:?}` takes one type"),
                );
                Annotation {
                    ty: Some(Type::Unknown),
                    qualifiers: vec![qualifier],
                }
            }
            _ => plain(self.ty(expression)),
        }
    }

    pub fn ty(&mut self, expression: &Expr) -> Type {
        self.has_doubt |= expression
            .as_subscript_expr()
            .and_then(|part| part.slice.as_tuple_expr())
            .is_some_and(|tuple| tuple.parenthesized && !tuple.is_empty());
        let ty = match expression {
            Expr::NoneLiteral(_) => Type::None,
            Expr::StringLiteral(text) => self
                .forward_reference(text, Self::ty)
                .unwrap_or(Type::Unknown),
            Expr::BinOp(pair) if pair.op == Operator::BitOr => {
                self.has_doubt |=
                    pair.left.is_string_literal_expr() || pair.right.is_string_literal_expr();
                Type::union([self.ty(&pair.left), self.ty(&pair.right)])
            }
            Expr::Name(_) | Expr::Attribute(_) => self.named_type(expression, None),
            Expr::Subscript(subscript) => match &*subscript.value {
                Expr::Name(_) | Expr::Attribute(_) => {
                    let ty = self.named_type(&subscript.value, Some(items(&subscript.slice)));
                    // After `Items = list`, a checker may read `Items` as `list[Any]`, which
                    // takes no arguments.
                    if self.is_bare_alias(&subscript.value) {
                        Type::Unknown
                    } else {
                        ty
                    }
                }
                Expr::Subscript(_) | Expr::BinOp(_) | Expr::StringLiteral(_) => Type::Unknown,
                other => self.ty(other),
            },
            Expr::Starred(_) => Type::Unknown,
            _ if self.is_extension(expression) => Type::Unknown,
            _ => self.report(
                "type-expression",
                expression,
                "this kind of expression is not allowed in a type",
            ),
        };
        self.has_doubt |= ty == Type::Unknown;
        ty
    }

    /// A name, with its type arguments if it has any.
    fn named_type(&mut self, head: &Expr, arguments: Option<&[Expr]>) -> Type {
        let model = self.model;
        let symbol = self.symbol(head);
        if let Some(qualifier) = qualifier(&symbol) {
            return self.report(
                qualifier.rule(),
                head,
                format!("`{qualifier:?}` is not allowed here"),
            );
        }
        match symbol {
            Symbol::Class(class) => self.class_type(class, head, arguments),
            Symbol::Alias(alias) => self.alias_type(alias, head, arguments),
            Symbol::TypeVariable(_) if arguments.is_some() => self.report(
                "type-argument-count",
                head,
                "a type variable takes no type arguments",
            ),
            Symbol::TypeVariable(declaration) => match model.variable(self.place, declaration) {
                var if var.kind == VarKind::Plain => Type::Var(var),
                var if var.kind == VarKind::Spec => self.report(
                    "paramspec-location",
                    head,
                    "a ParamSpec cannot stand for a type",
                ),
                _ => self.report(
                    "typevartuple-unpacking",
                    head,
                    "a TypeVarTuple must be unpacked",
                ),
            },
            Symbol::External(_) if !symbol.special().is_empty() => {
                self.special_form(symbol.special(), head, arguments)
            }
            Symbol::External(_) if self.is_module(head) => {
                self.report("type-expression", head, "a module is not a type")
            }
            Symbol::Undefined => self.report("undefined-name", head, "this name is not defined"),
            Symbol::Function(home, name)
                if model.function(home, name).is_some_and(|f| f.is_plain()) =>
            {
                self.report(
                    "type-expression",
                    head,
                    format!("the function `{name}` is not a type"),
                )
            }
            Symbol::Variable(home, name) if self.is_plain_value(home, name) => self.report(
                "type-expression",
                head,
                format!("the variable `{name}` is not a type"),
            ),
            _ if self.component(head).is_some() => self.report(
                "paramspec-components",
                head,
                "`P.args` and `P.kwargs` may annotate only `*args` and `**kwargs`",
            ),
            _ => Type::Unknown,
        }
    }

    /// Syntax that a checker adds on purpose: ty's `A & ~B`, and mypy's `Arg(int, "size")`.
    pub(super) fn is_extension(&self, expression: &Expr) -> bool {
        match expression {
            Expr::BinOp(pair) => pair.op == Operator::BitAnd && !pair.left.is_number_literal_expr(),
            Expr::UnaryOp(sign) => {
                sign.op == ast::UnaryOp::Invert && !sign.operand.is_number_literal_expr()
            }
            Expr::Call(call) => self
                .model
                .symbol(self.place, &call.func)
                .path()
                .starts_with("mypy_extensions."),
            _ => false,
        }
    }

    /// Whether `head` is a name that is defined as another name, as in `Items = list`.
    fn is_bare_alias(&self, head: &Expr) -> bool {
        let scopes = self.model.scopes_of(self.place);
        let Some(name) = head.as_name_expr().filter(|_| !self.place.in_library) else {
            return false;
        };
        let home = scopes.resolve(self.place.scope, &name.id);
        let first = home.and_then(|home| scopes.bindings(home, &name.id).first());
        first.is_some_and(|it| {
            matches!(
                it.kind,
                BindingKind::Assigned(Expr::Name(_) | Expr::Attribute(_))
            )
        })
    }

    fn is_module(&self, head: &Expr) -> bool {
        let scopes = self.model.scopes_of(self.place);
        head.as_name_expr().is_some_and(|name| {
            scopes
                .resolve(self.place.scope, &name.id)
                .is_some_and(|home| {
                    scopes
                        .bindings(home, &name.id)
                        .iter()
                        .all(|b| matches!(b.kind, BindingKind::Import(_)))
                })
        })
    }

    /// Whether no checker could take this variable for a type alias, as with `x = 1` or `x: int`.
    pub(in crate::types) fn is_plain_value(&self, home: Place, name: &str) -> bool {
        let model = self.model;
        let mut bindings = model.scopes_of(home).bindings(home.scope, name).iter();
        bindings.all(|binding| match binding.kind {
            BindingKind::Assigned(value) => match value {
                Expr::Subscript(subscript) => subscript.value.is_list_expr(),
                Expr::Call(call) => call.func.is_lambda_expr(),
                _ => !matches!(
                    value,
                    Expr::Name(_)
                        | Expr::Attribute(_)
                        | Expr::BinOp(_)
                        | Expr::NoneLiteral(_)
                        | Expr::EllipsisLiteral(_)
                ),
            },
            BindingKind::Annotated(assign) => matches!(
                model.symbol(home, &assign.annotation),
                Symbol::Class(class) if !matches!(model.library_name(class), "" | "type" | "object")
            ),
            _ => false,
        })
    }

    /// `P.args` or `P.kwargs`.
    pub fn component(&mut self, expression: &Expr) -> Option<Type> {
        if let Expr::StringLiteral(text) = expression {
            return self.forward_reference(text, Self::component)?;
        }
        let attribute = expression.as_attribute_expr()?;
        let Symbol::TypeVariable(declaration) = self.symbol(&attribute.value) else {
            return None;
        };
        let var = self.model.variable(self.place, declaration);
        match (var.kind, attribute.attr.as_str()) {
            (VarKind::Spec, "args") => Some(Type::SpecArgs(var)),
            (VarKind::Spec, "kwargs") => Some(Type::SpecKwargs(var)),
            _ => None,
        }
    }

    pub(in crate::types) fn self_type(&mut self, at: &Expr) -> Type {
        let scopes = self.model.scopes_of(self.place);
        let enclosing = scopes
            .ancestors(self.place.scope)
            .find_map(|id| match scopes[id].kind {
                ScopeKind::Class(class) => Some((id, class)),
                _ => None,
            });
        match enclosing {
            Some((body, class)) => Type::SelfOf(self.model.class_of(self.place.at(body), class)),
            None => self.report("self-location", at, "`Self` is used outside a class"),
        }
    }
}

impl Qualifier {
    /// The id of the rule that says where this qualifier is allowed.
    pub fn rule(self) -> &'static str {
        match self {
            Self::ClassVar => "classvar-location",
            Self::Final => "final-location",
            Self::Required | Self::NotRequired | Self::ReadOnly => "typeddict-qualifier",
            Self::InitVar => "type-expression",
        }
    }
}

fn qualifier(symbol: &Symbol<'_>) -> Option<Qualifier> {
    Some(match symbol.path() {
        "typing.ClassVar" => Qualifier::ClassVar,
        "typing.Final" => Qualifier::Final,
        "typing.Required" => Qualifier::Required,
        "typing.NotRequired" => Qualifier::NotRequired,
        "typing.ReadOnly" => Qualifier::ReadOnly,
        "dataclasses.InitVar" => Qualifier::InitVar,
        _ => return None,
    })
}

/// What stands between the brackets of a subscript.
pub fn items(slice: &Expr) -> &[Expr] {
    slice
        .as_tuple_expr()
        .map_or(std::slice::from_ref(slice), |tuple| &tuple.elts)
}

/// Parses a string annotation. It uses `Module`, which refuses trees that are too deep to walk.
pub(in crate::types) fn parse_quoted(text: &str) -> Option<Expr> {
    let module = Module::parse(&format!("({text}\n)")).ok()?;
    match module.body() {
        [ast::Stmt::Expr(only)] if !text.trim().is_empty() => Some((*only.value).clone()),
        _ => None,
    }
}
