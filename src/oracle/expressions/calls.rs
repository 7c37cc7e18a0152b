//! Call expressions: gathers the arguments, and hands special functions to their rules.

use ruff_python_ast::{self as ast, Expr};

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::catalogue::Position;
use crate::oracle::checker::OracleChecker;
use crate::oracle::explanation::Traced;
use crate::oracle::flow::has_plain_truth;
use crate::oracle::rules::{directives, generics, protocols, typed_dicts};
use crate::oracle::validity::{Inferred, valid_if};
use crate::syntax::ScopeKind;
use crate::types::{
    Argument, ClassKind, Literal, MemberKind, Symbol, Ternary, Type, has_empty_body,
};

impl OracleChecker<'_, '_> {
    pub fn call(&mut self, whole: &Expr, call: &ast::ExprCall) -> Inferred {
        let model = self.model;
        self.match_patterns(Position::Call, self.place, whole);
        let symbol = self.symbol(&call.func);
        match symbol.path() {
            "typing.cast" | "typing.assert_type" | "typing.reveal_type" => {
                self.ledger.record_whole(&call.func, Ok(()));
                return directives::check(self, symbol.special(), call);
            }
            "builtins.isinstance" | "builtins.issubclass" => {
                self.ledger.record_whole(&call.func, Ok(()));
                return protocols::instance_check(
                    self,
                    call,
                    symbol.path() == "builtins.issubclass",
                );
            }
            _ if !symbol.special().is_empty() => return Inferred::unknown(Reason::OutsideLibrary),
            _ => {}
        }
        if let Symbol::Alias(alias) = symbol {
            let is_union = matches!(model.type_of(self.place, &call.func), Type::Union(_));
            if is_union || model.alias(alias).parameters.is_some() {
                self.report(
                    "alias-value",
                    whole,
                    "this type alias is not a class, and cannot be called",
                );
            }
        }
        let callee = self
            .inherited_method(&call.func)
            .unwrap_or_else(|| self.infer(&call.func));
        if let Type::Class(_, Some(arguments)) = &callee {
            let validity =
                generics::require_bound(self, &call.func, &Type::Tuple(arguments.clone()));
            self.ledger.note(&*call.func, validity);
        }
        let arguments = self.arguments(&call.arguments);
        if let (
            Type::Class(class, None),
            [Argument::Positional(value @ (Type::Instance(..) | Type::SelfOf(_)))],
        ) = (&callee, &arguments[..])
            && model.library_name(*class) == "type"
            && !model.is_typed_dict(value)
        {
            return Inferred::valid(value.subclass().or_narrower());
        }
        if let Expr::Attribute(method) = &*call.func
            && let Some(shape) = model.shape(&self.type_at(&method.value))
        {
            let result = typed_dicts::method(model, &shape, &method.attr, &arguments);
            return self.check_operation(whole, result, Reason::UnknownCall);
        }
        // In `Base.method(derived)`, the spec does not say which of the two `Self` stands for.
        if let Expr::Attribute(method) = &*call.func
            && let Type::Class(owner, _) = self.type_at(&method.value)
            && let [Argument::Positional(first), ..] = &arguments[..]
            && let Type::Instance(given, _) = first.high()
            && *given != owner
            && (model.inherits(*given, owner) || model.inherits(owner, *given))
        {
            return Inferred::unknown(Reason::ExplicitReceiver);
        }
        if let (Type::Class(class, None), [Argument::Positional(value)]) = (&callee, &arguments[..])
            && model.library_name(*class) == "bool"
        {
            let is_plain = value
                .high()
                .members()
                .iter()
                .all(|it| has_plain_truth(model, it));
            self.ledger
                .note(whole, valid_if(is_plain, Reason::TruthTest));
        }
        self.trace(whole, Traced::Call(callee.clone(), arguments.clone()));
        let needs_inference = self.rests_on_inference(&callee, call, &arguments);
        // ty asks for `Never` itself in `assert_never`, and rejects `Any`.
        let asserts_any = matches!(symbol, Symbol::Function(home, "assert_never") if home.in_library)
            && matches!(&arguments[..], [Argument::Positional(value)] if value.has_any());
        self.check_operation(whole, model.call(&callee, &arguments), Reason::UnknownCall)
            .map(|ty| self.with_literal_result(ty, &symbol, &arguments))
            .and(valid_if(!needs_inference, Reason::NeedsInference))
            .and(valid_if(!asserts_any, Reason::Directive))
    }

    /// ty works out `len((1, 2))` and `bool(())`, and gives them literal types.
    fn with_literal_result(&self, ty: Type, callee: &Symbol<'_>, arguments: &[Argument]) -> Type {
        let [Argument::Positional(value)] = arguments else {
            return ty;
        };
        let name = match *callee {
            Symbol::Class(class) => self.model.library_name(class),
            Symbol::Function(home, name) if home.in_library => name,
            _ => "",
        };
        let length = match value.low() {
            Type::Tuple(items) if !items.iter().any(Type::is_variadic) => Some(items.len()),
            other => other.as_text().map(|text| text.chars().count()),
        };
        match (name, length.and_then(|it| i64::try_from(it).ok()), value) {
            ("len", Some(length), _) => Type::between(Type::Literal(Literal::Int(length)), ty),
            (_, _, Type::Instance(class, _)) if !self.model.library_name(*class).is_empty() => ty,
            ("len" | "bool", ..) => ty.or_narrower(),
            _ => ty,
        }
    }

    /// Whether the call is valid only to a checker that infers more than the spec requires. That
    /// goes for a generic call with an argument like `[]`, whose type depends on its context, and
    /// for an overloaded call with `*args`.
    fn rests_on_inference(&self, callee: &Type, call: &ast::ExprCall, given: &[Argument]) -> bool {
        let is_generic = |ty: &Type| match ty {
            Type::Callable(signatures) => signatures.iter().any(|each| !each.own.is_empty()),
            Type::Class(class, None) => self
                .model
                .type_parameters(*class)
                .is_none_or(|all| !all.is_empty()),
            _ => false,
        };
        let is_unsettled = |argument: &Argument| {
            let (Argument::Positional(ty)
            | Argument::Keyword(_, ty)
            | Argument::Star(ty)
            | Argument::DoubleStar(ty)) = argument;
            ty.contains(&mut |part| {
                matches!(part, Type::Fresh(_) | Type::Display(_)) || is_generic(part)
            })
        };
        let is_overloaded = matches!(callee, Type::Callable(signatures) if signatures.len() > 1);
        is_generic(callee) && (given.iter().any(is_unsettled) || call.func.is_call_expr())
            || is_overloaded && call.arguments.args.iter().any(Expr::is_starred_expr)
    }

    fn arguments(&mut self, written: &ast::Arguments) -> Vec<Argument> {
        let model = self.model;
        let mut arguments = Vec::new();
        for argument in &written.args {
            let Expr::Starred(starred) = argument else {
                arguments.push(Argument::Positional(self.infer(argument)));
                continue;
            };
            let ty = self.infer(&starred.value);
            let is_iterable =
                matches!(ty, Type::SpecArgs(_)) || self.argument_of(&ty, "Iterable", 0).is_some();
            self.ledger
                .record(argument, valid_if(is_iterable, Reason::Unpacking));
            match ty {
                Type::Tuple(items) => arguments.extend(items.into_iter().map(Argument::Positional)),
                other => arguments.push(Argument::Star(other)),
            }
        }
        for keyword in &written.keywords {
            let ty = self.infer(&keyword.value);
            if let Some(name) = &keyword.arg {
                arguments.push(Argument::Keyword(name.as_str().into(), ty));
                continue;
            }
            let items = model.shape(&ty).map_or(Vec::new(), |shape| shape.items);
            arguments.extend(
                items
                    .into_iter()
                    .filter(|item| item.is_required)
                    .map(|item| Argument::Keyword(item.name, item.ty)),
            );
            let keys = self.argument_of(&ty, "Mapping", 0);
            let has_names = matches!(ty, Type::SpecKwargs(_))
                || keys.is_some_and(|keys| model.is_builtin(&keys, "str"));
            self.ledger
                .note(keyword, valid_if(has_names, Reason::Unpacking));
            arguments.push(Argument::DoubleStar(ty));
        }
        arguments
    }

    /// Checks `super().name` in a method of a class with one base, and gives its type.
    fn inherited_method(&mut self, callee: &Expr) -> Option<Type> {
        let model = self.model;
        // `__new__` is a static method, and `super()` does not bind it.
        let method = callee
            .as_attribute_expr()
            .filter(|it| it.attr.as_str() != "__new__")?;
        let call = method
            .value
            .as_call_expr()
            .filter(|call| call.arguments.is_empty())?;
        let ScopeKind::Function(function) = self.scope_kind() else {
            return None;
        };
        let receiver = self
            .flow
            .known
            .get(function.parameters.iter().next()?.name().as_str())?
            .clone();
        let (Type::SelfOf(class), "builtins.super") = (&receiver, self.symbol(&call.func).path())
        else {
            return None;
        };
        let mro = model.mro(*class);
        let ([Type::Instance(base, _)], false) = (&mro.bases[..], mro.is_open) else {
            return None;
        };
        let member = model
            .member(*base, &method.attr)
            .filter(|member| model.library_name(member.owner).is_empty())?;
        let defined = model.function(
            model.class(member.owner).body()?,
            model
                .own_names(member.owner)
                .into_iter()
                .find(|name| *name == method.attr.as_str())?,
        )?;
        let is_empty = defined
            .definitions
            .iter()
            .all(|each| has_empty_body(each.node));
        if is_empty {
            let is_protocols = model.kind(member.owner) == ClassKind::Protocol;
            if member.is_abstract && member.kind != MemberKind::Opaque && is_protocols {
                self.report(
                    "abstract-super-call",
                    callee,
                    format!("`{}` has no implementation to call", method.attr),
                );
            }
        }
        let outcome = model.read_member(&member, &receiver, &receiver);
        let is_read = outcome.answer == Ternary::Yes;
        let validity = valid_if(!is_empty, Reason::EmptySuperMethod)
            .and(valid_if(is_read, Reason::UnknownAttribute));
        self.ledger.record_whole(callee, validity);
        Some(if is_read { outcome.ty } else { Type::Unknown })
    }

    /// Whether a checker may know that a call, whose type is unknown here, never returns.
    pub fn may_not_return(&self, call: &ast::ExprCall) -> bool {
        let is_quiet = |path: &str| {
            path.starts_with("typing.")
                || path.starts_with("builtins.")
                    && !matches!(path, "builtins.exit" | "builtins.quit")
        };
        match (self.symbol(&call.func), self.type_at(&call.func)) {
            (Symbol::External(path), _) => !is_quiet(&path),
            (Symbol::Function(home, name), _) => {
                self.model.function(home, name).is_none_or(|function| {
                    function.definitions.iter().any(|each| {
                        let declared = self.model.declared_return(each);
                        declared == Type::Never
                            || declared == Type::Unknown
                                && each.node.body.last().is_some_and(ast::Stmt::is_raise_stmt)
                    })
                })
            }
            (Symbol::Class(class), _) => {
                let metaclass = self.model.mro(class).metaclass;
                let makers = [
                    self.model.member(class, "__new__"),
                    self.model.member(class, "__init__"),
                    metaclass.and_then(|meta| self.model.member(meta, "__call__")),
                ];
                makers.into_iter().flatten().any(|maker| matches!(&maker.ty, Type::Callable(all) if all.iter().any(|it| it.returns == Type::Never)))
            }
            (Symbol::Alias(_), _) => false,
            (_, Type::Callable(overloads)) => overloads.iter().any(|each| {
                each.returns == Type::Never
                    || each.returns == Type::Unknown
                        && !matches!(self.declared_returns.returns, Type::Unknown | Type::None)
            }),
            _ => match &*call.func {
                Expr::Attribute(method) => {
                    let owner = self.type_at(&method.value);
                    let is_builtin = self
                        .model
                        .nominal(owner.high())
                        .is_some_and(|(class, _)| !self.model.library_name(class).is_empty());
                    let is_known = self.model.nominal(owner.low()).is_some()
                        && self.declared_returns.returns == Type::Unknown;
                    !is_builtin
                        && !is_known
                        && !self.model.is_typed_dict(&owner)
                        && !matches!(
                            self.symbol(&method.value),
                            Symbol::Alias(_) | Symbol::Class(_)
                        )
                }
                callee => callee.is_name_expr() && self.type_at(callee).high() == &Type::Unknown,
            },
        }
    }
}
