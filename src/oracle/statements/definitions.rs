//! Checks the headers of classes and functions, and enters their bodies.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange};

use crate::model::withheld::OracleReason as Reason;
use crate::oracle::catalogue::Position;
use crate::oracle::checker::{DeclaredReturns, DeferredBody, OracleChecker};
use crate::oracle::explanation::Traced;
use crate::oracle::flow::{Flow, Reachability};
use crate::oracle::rules;
use crate::oracle::validity::valid_if;
use crate::syntax::view::is_generator;
use crate::types::{
    Argument, ClassId, ClassKind, Decorator, Definition, Place, Reader, Ternary, Type,
    has_empty_body, takes_positional,
};

impl<'a> OracleChecker<'_, 'a> {
    pub(super) fn class(&mut self, node: &'a ast::StmtClassDef) {
        let (model, outer) = (self.model, self.place);
        let class = model.class_of(outer, node);
        if model.is_decorated(class, "no_type_check") {
            self.ledger.skip(&node.body, Reason::NoTypeCheck, node);
            return self.ledger.conclude(Err(Reason::NoTypeCheck));
        }
        for decorator in &node.decorator_list {
            self.match_patterns(Position::ClassDecorator, outer, &decorator.expression);
        }
        for base in node.bases() {
            self.match_patterns(Position::Base, model.class(class).place, base);
        }
        rules::check_class(self, class, node);
        self.ledger.conclude(self.class_validity(class, node));
        self.note_class_parts(class, node);
        let flow = self.flow.clone();
        self.hide_class_names();
        self.place = model.body_of(outer, node);
        for name in model.own_names(class) {
            self.flow.assign(name.to_owned(), Type::Unknown);
        }
        self.block(&node.body);
        (self.place, self.flow) = (outer, flow);
    }

    /// Notes the statements in the body of a class on which a use of the class may depend without
    /// naming them: its special methods, and all of a class whose members make up its type.
    fn note_class_parts(&mut self, class: ClassId, node: &ast::StmtClassDef) {
        let Some((home, name)) = self.locate(self.place.scope, &node.name) else {
            return;
        };
        let mro = self.model.mro(class);
        for statement in &node.body {
            let part = match statement {
                Stmt::FunctionDef(method)
                    if method.name.ends_with("__") || mro.kind == ClassKind::Protocol =>
                {
                    method.name.range
                }
                Stmt::AnnAssign(field)
                    if mro.kind != ClassKind::Plain || mro.dataclass.is_some() =>
                {
                    field.range
                }
                _ => continue,
            };
            self.definitions.class_parts.push((home, name, part));
        }
    }

    pub(super) fn function(&mut self, node: &'a ast::StmtFunctionDef) {
        let model = self.model;
        let definition = model.definition(self.place, node);
        if definition.has(Decorator::NoTypeCheck) {
            self.ledger.skip(&node.body, Reason::NoTypeCheck, node);
            return self.ledger.conclude(Err(Reason::NoTypeCheck));
        }
        for decorator in &node.decorator_list {
            self.match_patterns(
                Position::FunctionDecorator,
                self.place,
                &decorator.expression,
            );
        }
        let by_rules = rules::check_function(self, &definition);
        self.apply_decorator(&definition);
        if !definition.is_annotated() {
            self.ledger
                .skip(&node.body, Reason::UnannotatedFunction, &node.name);
            return self.ledger.conclude(Err(Reason::UnannotatedFunction));
        }
        let class = self.class_here();
        self.trace(&node.name, Traced::Definition(self.place, class));
        let validity = by_rules.and_then(|()| self.function_validity(&definition, class));
        for decorator in &node.decorator_list {
            self.ledger.record_whole(&decorator.expression, validity);
        }
        // The header is concluded after the body, which shows whether the function falls through.
        self.ledger.note(&node.name, validity);
        self.deferred.push_back(DeferredBody {
            definition,
            class,
            reachability: self.flow.reachability,
        });
    }

    /// Checks the call of a decorator, if a function outside a class has just one.
    fn apply_decorator(&mut self, definition: &Definition<'a>) {
        if let ([only], [Decorator::Other], None) = (
            &definition.node.decorator_list[..],
            &definition.decorators[..],
            self.class_here(),
        ) {
            self.ledger.note(only, Err(Reason::Decorator));
            let decorator = self.infer(&only.expression);
            let outcome = self.model.call(
                &decorator,
                &[Argument::Positional(
                    self.model.signature(definition).into(),
                )],
            );
            let applied = self.check_operation(only, outcome, Reason::Decorator);
            self.ledger.note(only, applied.validity);
        }
    }

    /// The declared type of a parameter, as the body sees it.
    pub fn parameter_type(
        &self,
        body: Place,
        function: &ast::StmtFunctionDef,
        parameter: &ast::Parameter,
    ) -> Type {
        let model = self.model;
        let Some(written) = parameter.annotation() else {
            return Type::Unknown;
        };
        let mut reader = Reader::strict(model, model.header_of(body));
        let is = |variadic: &Option<Box<ast::Parameter>>| {
            variadic
                .as_ref()
                .is_some_and(|each| each.range == parameter.range)
        };
        let (is_args, is_kwargs) = (
            is(&function.parameters.vararg),
            is(&function.parameters.kwarg),
        );
        if !is_args && !is_kwargs {
            return reader.ty(written);
        }
        reader
            .component(written)
            .or_else(|| reader.unpacked(written))
            .unwrap_or_else(|| match reader.ty(written) {
                Type::Unknown => Type::Unknown,
                each if is_args => Type::repeated(each),
                each => model.builtin("dict", &[model.builtin("str", &[]), each]),
            })
    }

    pub fn function_body(&mut self, deferred: &DeferredBody<'a>) {
        let (model, definition) = (self.model, &deferred.definition);
        let node = definition.node;
        (self.place, self.flow) = (definition.body, Flow::new(deferred.reachability));
        for (at, parameter) in node.parameters.iter().enumerate() {
            let is_receiver = at == 0
                && parameter.annotation().is_none()
                && takes_positional(&node.parameters)
                && !definition.has(Decorator::Other);
            let ty = match (
                deferred.class.filter(|_| is_receiver),
                definition.receiver(),
            ) {
                (Some(class), None) if !model.inherits_builtin(class, "type") => {
                    Type::SelfOf(class)
                }
                (Some(class), Some(Decorator::Class)) => Type::SelfOf(class).subclass(),
                _ => self.parameter_type(definition.body, node, parameter.as_parameter()),
            };
            if ty == Type::Never {
                self.flow.mark_ambiguous();
            }
            self.first_types
                .insert((self.place.scope, parameter.name().to_string()), ty.clone());
            self.flow.known.insert(parameter.name().to_string(), ty);
            self.flow.assigned.insert(parameter.name().to_string());
        }
        self.ledger.begin(node);
        self.declared_returns = self.declared_returns_of(definition);
        self.block(&node.body);
        self.ledger.begin(node);

        let wanted = self.declared_returns.returns.clone();
        let is_stub = has_empty_body(node);
        let may_fall_through = self.flow.reachability != Reachability::Unreachable;
        if may_fall_through && !is_stub && model.is_assignable(&Type::None, &wanted) == Ternary::No
        {
            let last = node.body.last().map_or(TextRange::default(), Stmt::range);
            let message = format!(
                "the function may end without returning `{}`",
                model.show(&wanted)
            );
            self.report_with("missing-return", &node.name, message, &[last]);
        }
        let may_be_stub = definition.has(Decorator::Abstract)
            || deferred
                .class
                .is_some_and(|class| model.kind(class) == ClassKind::Protocol);
        self.ledger.conclude(valid_if(
            !may_fall_through || wanted == Type::None || is_stub && may_be_stub,
            Reason::MayFallThrough,
        ));
    }

    fn declared_returns_of(&mut self, definition: &Definition<'a>) -> DeclaredReturns {
        let (model, node) = (self.model, definition.node);
        let declared = model.declared_return(definition);
        if !is_generator(node) {
            let returns = match declared {
                Type::TypeGuard(_) | Type::TypeIs(_) => model.builtin("bool", &[]),
                other => other,
            };
            return DeclaredReturns {
                returns,
                ..DeclaredReturns::UNKNOWN
            };
        }
        let (generator, iterable) = if node.is_async {
            ("AsyncGenerator", "AsyncIterable")
        } else {
            ("Generator", "Iterable")
        };
        if let (Some((class, _)), Some(written)) =
            (model.nominal(&model.builtin(generator, &[])), &node.returns)
            && model.is_assignable(&model.filled(class, &Type::Any), &declared) == Ternary::No
        {
            let message = format!("a generator is not a `{}`", model.show(&declared));
            self.report_with("yield-type", &**written, message, &[node.range]);
            return DeclaredReturns::UNKNOWN;
        }
        let argument = |name, at| {
            self.argument_of(&declared, name, at)
                .unwrap_or(Type::Unknown)
        };
        DeclaredReturns {
            returns: argument("Generator", 2),
            yields: argument(iterable, 0),
            receives: argument(generator, 1),
        }
    }
}
