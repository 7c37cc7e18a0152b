//! The types of expressions.

use ruff_python_ast::{self as ast, Expr, Number};
use ruff_text_size::Ranged;

use super::flow::{Flow, key};
use super::review::OracleChecker;
use super::rules::typed_dicts;
use crate::syntax::{BindingKind, ScopeKind};
use crate::types::{OperationResult, Symbol, Ternary, Type, constant, element};

impl OracleChecker<'_, '_> {
    /// Checks an expression and gives its type.
    pub fn infer(&mut self, expression: &Expr) -> Type {
        let mut ty = constant(expression)
            .unwrap_or_else(|| self.compute(expression))
            .bounded();
        if !expression.is_named_expr()
            && let Some(known) = key(expression).and_then(|key| self.flow.known.get(&key))
        {
            // Any use of a container may change its items, so their narrowing proves nothing valid.
            self.is_proved &= *known == ty || !key(expression).is_some_and(|key| key.contains('['));
            ty = known.clone();
        }
        // To use the result of a procedure is a matter of taste.
        self.is_proved &=
            *ty.high() != Type::Unknown && !(expression.is_call_expr() && *ty.high() == Type::None);
        self.types.insert(expression.range(), ty.clone());
        ty
    }

    fn compute(&mut self, expression: &Expr) -> Type {
        let program = self.program;
        match expression {
            Expr::Name(name) => self.name(name),
            Expr::NumberLiteral(number) => match number.value {
                Number::Int(_) => program.builtin("int", &[]).or_narrower(),
                Number::Float(_) => program.builtin("float", &[]),
                Number::Complex { .. } => program.builtin("complex", &[]),
            },
            Expr::FString(text) => self.formatted(text),
            Expr::Attribute(part) => self.attribute(expression, part),
            Expr::Subscript(part) => self.subscript(expression, part),
            Expr::Call(call) => self.call(expression, call),
            Expr::Tuple(tuple) => self.items(&tuple.elts).map_or(Type::Unknown, Type::Tuple),
            Expr::List(ast::ExprList { elts, .. }) | Expr::Set(ast::ExprSet { elts, .. }) => {
                let item = self
                    .items(elts)
                    .map_or(Type::Unknown, |items| element(&items));
                self.is_proved &=
                    expression.is_list_expr() || elts.iter().all(Expr::is_literal_expr);
                program.builtin(
                    if expression.is_list_expr() {
                        "list"
                    } else {
                        "set"
                    },
                    &[Type::Fresh(Box::new(item))],
                )
            }
            Expr::Dict(dict) => self.display(dict),
            Expr::Named(walrus) => {
                let ty = self.infer(&walrus.value);
                self.assign(&walrus.target, &ty);
                self.loosen_alias(&walrus.value);
                Type::between(
                    program.settled(&ty),
                    self.flow
                        .known
                        .get(&key(expression).unwrap_or_default())
                        .cloned()
                        .unwrap_or(Type::Unknown),
                )
            }
            Expr::If(choice) => self.conditional(choice),
            Expr::BoolOp(chain) => {
                let before = self.flow.reach;
                self.flow = Flow::join(before, self.test(expression).into());
                Type::union(chain.values.iter().map(|value| self.type_at(value))).or_narrower()
            }
            Expr::BinOp(pair) => {
                let (left, right) = (self.infer(&pair.left), self.infer(&pair.right));
                self.binary(expression, &left, pair.op, &right)
            }
            Expr::UnaryOp(unary) => self.unary(unary),
            Expr::Compare(comparison) => self.comparison(comparison),
            Expr::Await(inner) => {
                let awaited = self.infer(&inner.value);
                self.is_proved &=
                    matches!(self.scope_kind(), ScopeKind::Function(function) if function.is_async);
                self.argument_of(awaited.high(), "Awaitable", 0)
                    .map_or(Type::Unknown, |ty| {
                        if awaited.low() == &Type::Unknown {
                            ty.or_narrower()
                        } else {
                            ty
                        }
                    })
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => self.yielded(expression),
            Expr::ListComp(list) => {
                let item = self.comprehension(expression, &list.generators, &list.elt);
                program.builtin("list", &[Type::Fresh(Box::new(item))])
            }
            Expr::SetComp(ast::ExprSetComp {
                generators, elt, ..
            })
            | Expr::Generator(ast::ExprGenerator {
                generators, elt, ..
            }) => {
                self.comprehension(expression, generators, elt);
                Type::Unknown
            }
            _ => Type::Unknown,
        }
    }

    fn name(&mut self, name: &ast::ExprName) -> Type {
        let program = self.program;
        let home = program.scopes.resolve(self.place.scope, &name.id);
        let bindings = home.map_or(&[][..], |home| program.scopes.bindings(home, &name.id));
        let is_deferred =
            matches!(self.scope_kind(), ScopeKind::Function(_)) && home != Some(self.place.scope);
        let is_ready = bindings.iter().all(|binding| {
            let end = if let BindingKind::Class(class) = binding.kind {
                class.end()
            } else {
                binding.range.end()
            };
            let has_value =
                !matches!(binding.kind, BindingKind::Annotated(assign) if assign.value.is_none());
            !binding.is_conditional && has_value && (is_deferred || end < name.start())
        });
        self.is_proved &= is_ready || self.flow.known.contains_key(name.id.as_str());
        match program.lookup(self.place, &name.id) {
            Symbol::Variable(home, name) => {
                let first = self.first.get(&(home.scope, name.to_owned()));
                match first.filter(|_| is_deferred && bindings.len() == 1) {
                    Some(first) if !self.tested.contains(name) => first.clone(),
                    Some(first) => first.clone().or_narrower(),
                    None => self.declared(name).unwrap_or(Type::Unknown).or_narrower(),
                }
            }
            Symbol::Undefined if !self.program.module.text().contains("globals()") => {
                self.report(
                    "undefined-name",
                    name,
                    format!("`{}` is not defined", name.id),
                );
                Type::Unknown
            }
            // It is bound in unlike ways, so what the flow knows of it may be out of date.
            Symbol::Unknown => self.unknown(),
            symbol => self.value_of(&symbol),
        }
    }

    fn value_of(&mut self, symbol: &Symbol<'_>) -> Type {
        let program = self.program;
        match *symbol {
            Symbol::Class(class) => Type::Class(class, None),
            Symbol::Function(home, name) => {
                let own = program.scopes_of(home)[home.scope]
                    .symbols
                    .get_key_value(name);
                let function = own.and_then(|(name, _)| program.function(home, name));
                function
                    .filter(|_| !program.scopes_of(home)[home.scope].kind.is_class())
                    .map_or(Type::Unknown, |function| program.function_type(&function))
            }
            _ => Type::Unknown,
        }
    }

    fn attribute(&mut self, whole: &Expr, part: &ast::ExprAttribute) -> Type {
        let program = self.program;
        match self.symbol(&part.value) {
            Symbol::External(_) => return self.value_of(&self.symbol(whole)),
            Symbol::Alias(alias)
                if program.alias(alias).parameters.is_some()
                    && !part.attr.starts_with("__")
                    && part.attr.as_str() != "evaluate_value" =>
            {
                self.report(
                    "alias-value",
                    whole,
                    format!("a `TypeAliasType` has no attribute `{}`", part.attr),
                );
            }
            _ => {}
        }
        let owner = self.infer(&part.value);
        let class = program
            .nominal(owner.high())
            .or_else(|| program.nominal(&program.instance_of(&owner)));
        if let Some(member) = class.and_then(|(class, _)| program.member(class, &part.attr)) {
            if !program.class(member.owner).place.in_library {
                self.members.insert(part.range, member.range);
            }
            self.is_proved &= !part.attr.starts_with('_') || matches!(owner, Type::SelfOf(_));
            self.is_proved &= member.is_method()
                || !member
                    .ty
                    .contains(&mut |part| matches!(part, Type::SelfOf(_)));
        }
        let outcome = program.attribute(&owner, &part.attr);
        let is_narrowed = key(whole).is_some_and(|key| self.flow.known.contains_key(&key));
        self.accept(
            &part.attr,
            if is_narrowed {
                outcome.or_unknown()
            } else {
                outcome
            },
        )
    }

    fn subscript(&mut self, whole: &Expr, part: &ast::ExprSubscript) -> Type {
        let program = self.program;
        if program.looks_like_type(self.place, whole) {
            let Symbol::Class(class) = self.symbol(&part.value) else {
                return Type::Unknown;
            };
            // A class may give subscripts a meaning of its own.
            if program
                .member(class, "__class_getitem__")
                .is_some_and(|own| program.library_name(own.owner).is_empty())
            {
                return Type::Unknown;
            }
            return match self.read_value_type(whole) {
                Type::Instance(class, arguments) => Type::Class(class, Some(arguments)),
                _ => Type::Unknown,
            };
        }
        let (owner, index) = (self.infer(&part.value), self.infer(&part.slice));
        let outcome = program.across(&owner, &|one| {
            if let Some(shape) = program.shape(one) {
                return typed_dicts::read(program, &shape, &index);
            }
            match program.tuple_items(one) {
                Some(items)
                    if program
                        .nominal(one)
                        .and_then(|(class, _)| program.member(class, "__getitem__"))
                        .is_some_and(|found| program.library_name(found.owner) == "tuple") =>
                {
                    super::operators::tuple_item(program, &items, &index)
                }
                _ => program.call_method(one, "__getitem__", std::slice::from_ref(&index)),
            }
        });
        self.accept(whole, outcome)
    }

    /// A type written among values, where variables may stand in for types.
    pub fn read_value_type(&mut self, expression: &Expr) -> Type {
        let before = self.violations.len();
        let ty = self.read_type(self.place, expression);
        let found = self.violations.split_off(before);
        self.violations.extend(
            found
                .into_iter()
                .filter(|finding| finding.rule != "type-expression"),
        );
        ty
    }

    /// The items of a display or of arguments; `None` if their number is unknown.
    fn items(&mut self, elements: &[Expr]) -> Option<Vec<Type>> {
        let mut items = Some(Vec::new());
        for element in elements {
            let ty = self.infer(
                element
                    .as_starred_expr()
                    .map_or(element, |starred| &starred.value),
            );
            match (&mut items, element) {
                (Some(items), _) if !element.is_starred_expr() => items.push(ty),
                _ => items = None,
            }
        }
        self.is_proved &= items.is_some();
        items
    }

    fn display(&mut self, dict: &ast::ExprDict) -> Type {
        let mut pairs = Vec::new();
        for item in dict {
            let (key, value) = (
                item.key.as_ref().map(|key| self.infer(key)),
                self.infer(&item.value),
            );
            let is_repeated = pairs.iter().any(|(other, _)| Some(other) == key.as_ref());
            self.is_proved &= item.key.as_ref().is_some_and(Expr::is_literal_expr) && !is_repeated;
            pairs.push(key.map_or((Type::Unknown, Type::Unknown), |key| (key, value)));
        }
        Type::Display(pairs)
    }

    fn formatted(&mut self, text: &ast::ExprFString) -> Type {
        let mut is_dynamic = false;
        for part in text
            .value
            .elements()
            .filter_map(|element| element.as_interpolation())
        {
            let ty = self.infer(&part.expression);
            self.is_proved &= part.format_spec.is_none()
                && !self.program.is_builtin(&self.program.widened(&ty), "bytes");
            is_dynamic |= self.program.is_builtin(&ty, "str");
        }
        let text = self.program.builtin("str", &[]);
        if is_dynamic { text } else { text.or_narrower() }
    }

    fn conditional(&mut self, choice: &ast::ExprIf) -> Type {
        let before = self.flow.reach;
        let (mut types, mut ends) = (Vec::new(), Vec::new());
        for (flow, branch) in self
            .test(&choice.test)
            .into_iter()
            .zip([&choice.body, &choice.orelse])
        {
            self.flow = flow;
            let ty = self.infer(branch);
            types.push(
                if self.flow.reach == before && before == super::flow::Reach::Live {
                    ty
                } else {
                    ty.or_narrower()
                },
            );
            ends.push(self.flow.clone());
        }
        self.flow = Flow::join(before, ends);
        // Some checkers join the branches' types, and others unite them.
        let is_alike = self.program.widened(&types[0]) == self.program.widened(&types[1]);
        let united = Type::union(types);
        if is_alike {
            united
        } else {
            Type::between(united, Type::Unknown)
        }
    }

    fn comprehension(
        &mut self,
        whole: &Expr,
        clauses: &[ast::Comprehension],
        result: &Expr,
    ) -> Type {
        let (place, flow) = (self.place, self.flow.clone());
        for clause in clauses {
            let source = self.infer(&clause.iter);
            let item = if clause.is_async {
                self.unknown()
            } else {
                self.iterate(&clause.iter, &source)
            };
            self.hide_class_names();
            self.place = self.program.body_of(place, whole);
            self.assign(&clause.target, &item);
            for test in &clause.ifs {
                let [holds, _] = self.test(test);
                self.flow = holds;
            }
        }
        let ty = self.infer(result);
        (self.place, self.flow) = (place, flow);
        crate::syntax::walk(whole, |node| {
            if let ast::AnyNodeRef::ExprNamed(walrus) = node {
                self.flow
                    .assign(key(&walrus.target).unwrap_or_default(), Type::Unknown);
            }
            true
        });
        ty
    }

    /// The type of the items that a loop gets.
    pub fn iterate(&mut self, at: &Expr, source: &Type) -> Type {
        let program = self.program;
        let outcome = program.across(source, &|one| match one {
            Type::Tuple(items) if matches!(&items[..], [Type::Repeated(_)]) => {
                OperationResult::valid(element(items))
            }
            Type::Tuple(_) => OperationResult::valid(Type::Unknown),
            _ if program.attribute(one, "__getitem__").answer != Ternary::No
                && program.attribute(one, "__iter__").answer == Ternary::No =>
            {
                OperationResult::UNKNOWN
            }
            _ => program
                .call_method(one, "__iter__", &[])
                .then(|iterator| program.call_method(iterator, "__next__", &[])),
        });
        self.accept(at, outcome)
    }

    /// A type argument that the library's class `name` has in `ty`.
    pub fn argument_of(&self, ty: &Type, name: &str, at: usize) -> Option<Type> {
        let (class, _) = self.program.nominal(&self.program.builtin(name, &[]))?;
        self.program.seen_as(ty, class)?.get(at).cloned()
    }

    fn yielded(&mut self, expression: &Expr) -> Type {
        let declared_returns = self.declared_returns.clone();
        match expression {
            Expr::Yield(ast::ExprYield { value, .. }) => {
                let ty = value.as_ref().map_or(Type::None, |value| self.infer(value));
                self.require("yield-type", expression, &ty, &declared_returns.yields);
                declared_returns.receives
            }
            Expr::YieldFrom(ast::ExprYieldFrom { value, .. }) => {
                let source = self.infer(value);
                let item = self
                    .argument_of(&source, "Iterable", 0)
                    .unwrap_or(Type::Unknown);
                self.require("yield-type", expression, &item, &declared_returns.yields);
                if let Some(taken) = self
                    .argument_of(&source, "Generator", 1)
                    .filter(|taken| *taken != Type::None)
                {
                    self.require("yield-type", expression, &declared_returns.receives, &taken);
                }
                Type::Unknown
            }
            _ => Type::Unknown,
        }
    }
}
