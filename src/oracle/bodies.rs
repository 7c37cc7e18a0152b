//! Enters classes and functions.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::catalogue::Position;
use super::flow::{Flow, Reach};
use super::review::{DeclaredReturns, OracleChecker, Pending};
use super::rules;
use crate::types::{
    Argument, Decorator, Definition, Place, Reader, Ternary, Type, has_empty_body, is_generator,
};

impl<'a> OracleChecker<'_, 'a> {
    pub fn class(&mut self, node: &'a ast::StmtClassDef) {
        let (program, outer) = (self.program, self.place);
        let class = program.class_of(outer, node);
        if program.is_decorated(class, "no_type_check") {
            return;
        }
        for decorator in &node.decorator_list {
            self.match_patterns(Position::ClassDecorator, outer, &decorator.expression);
        }
        for base in node.bases() {
            self.match_patterns(Position::Base, program.class(class).place, base);
        }
        for rule in rules::CLASS_RULES {
            rule(self, class, node);
        }
        self.is_proved &= self.is_plain_class(class, node);
        self.conclude(node);
        let flow = self.flow.clone();
        self.hide_class_names();
        self.place = program.body_of(outer, node);
        for name in program.own_names(class) {
            self.flow.assign(name.to_owned(), Type::Unknown);
        }
        self.block(&node.body);
        (self.place, self.flow) = (outer, flow);
    }

    pub fn function(&mut self, node: &'a ast::StmtFunctionDef) {
        let program = self.program;
        let definition = program.definition(self.place, node);
        if definition.has(Decorator::NoTypeCheck) {
            return;
        }
        for decorator in &node.decorator_list {
            self.match_patterns(
                Position::FunctionDecorator,
                self.place,
                &decorator.expression,
            );
        }
        for rule in rules::FUNCTION_RULES {
            rule(self, &definition);
        }
        self.decorate(&definition);
        let class = self.class_here();
        let has_valid_header = self.is_proved && self.is_plain_function(&definition, class);
        // The spec lets a checker skip a function without annotations.
        if node.returns.is_some()
            || node
                .parameters
                .iter()
                .any(|parameter| parameter.annotation().is_some())
        {
            self.pending.push_back(Pending {
                definition,
                class,
                reach: self.flow.reach,
                has_valid_header,
            });
        }
    }

    /// Passes a function to its only decorator.
    fn decorate(&mut self, definition: &Definition<'a>) {
        if let ([only], [Decorator::Other], None) = (
            &definition.node.decorator_list[..],
            &definition.decorators[..],
            self.class_here(),
        ) {
            let decorator = self.infer(&only.expression);
            let outcome = self.program.call(
                &decorator,
                &[Argument::Positional(
                    self.program.signature(definition).into(),
                )],
            );
            self.accept(only, outcome);
        }
    }

    /// The declared type of a parameter, as the body sees it.
    pub fn parameter_type(
        &self,
        body: Place,
        function: &ast::StmtFunctionDef,
        parameter: &ast::Parameter,
    ) -> Type {
        let program = self.program;
        let Some(written) = parameter.annotation() else {
            return Type::Unknown;
        };
        let mut reader = Reader::strict(program, program.header_of(body));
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
                each => program.builtin("dict", &[program.builtin("str", &[]), each]),
            })
    }

    pub fn function_body(&mut self, pending: &Pending<'a>) {
        let (program, definition) = (self.program, &pending.definition);
        let node = definition.node;
        (self.place, self.flow) = (definition.body, Flow::new(pending.reach));
        for (at, parameter) in node.parameters.iter().enumerate() {
            let is_receiver = at == 0
                && parameter.annotation().is_none()
                && !parameter.is_variadic()
                && !definition.has(Decorator::Other);
            let ty = match (pending.class.filter(|_| is_receiver), definition.receiver()) {
                (Some(class), None) if !program.derives(class, "type") => Type::SelfOf(class),
                (Some(class), Some(Decorator::Class)) => Type::SelfOf(class).subclass(),
                _ => self.parameter_type(definition.body, node, parameter.as_parameter()),
            };
            if ty == Type::Never {
                self.flow.doubt();
            }
            self.first
                .insert((self.place.scope, parameter.name().to_string()), ty.clone());
            self.flow.known.insert(parameter.name().to_string(), ty);
        }
        self.declared_returns = self.promise_of(definition);
        self.block(&node.body);

        let wanted = self.declared_returns.returns.clone();
        let is_stub = has_empty_body(node);
        if !is_stub && program.is_assignable(&Type::None, &wanted) == Ternary::No {
            let last = node.body.last().map_or(TextRange::default(), Stmt::range);
            let message = format!(
                "the function may end without returning `{}`",
                program.show(&wanted)
            );
            self.report_with("missing-return", &node.name, message, &[last]);
        }
        let may_be_stub = definition.has(Decorator::Abstract)
            || pending
                .class
                .is_some_and(|class| program.kind(class) == crate::types::ClassKind::Protocol);
        self.is_proved = pending.has_valid_header
            && (self.flow.reach == Reach::Dead || wanted == Type::None || is_stub && may_be_stub);
        self.conclude(node);
    }

    fn promise_of(&mut self, definition: &Definition<'a>) -> DeclaredReturns {
        let (program, node) = (self.program, definition.node);
        let declared = program.declared_return(definition);
        if !is_generator(node) {
            let returns = match declared {
                Type::TypeGuard(_) | Type::TypeIs(_) => program.builtin("bool", &[]),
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
        if let (Some((class, _)), Some(written)) = (
            program.nominal(&program.builtin(generator, &[])),
            &node.returns,
        ) && program.is_assignable(&program.filled(class, &Type::Any), &declared) == Ternary::No
        {
            let message = format!("a generator is not a `{}`", program.show(&declared));
            self.report_with("yield-type", &**written, message, &[node.range]);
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
