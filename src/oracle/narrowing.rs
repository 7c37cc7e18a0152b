//! The narrowing that all checkers agree on. Any other test leaves a range of types.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, Pattern, Singleton, UnaryOp};

use super::flow::{Flow, Reach, key};
use super::review::OracleChecker;
use crate::types::{ClassId, ClassKind, Condition, Literal, SemanticModel, Ternary, Type};

/// What is left of one member of a union where a test holds, and where it fails.
type Split = [Type; 2];

impl OracleChecker<'_, '_> {
    /// Checks a test, and gives the flow where it holds and where it fails.
    pub fn test(&mut self, test: &Expr) -> [Flow; 2] {
        let mut flows = match test {
            Expr::UnaryOp(not) if not.op == UnaryOp::Not => {
                let [holds, fails] = self.test(&not.operand);
                return [fails, holds];
            }
            Expr::BoolOp(chain) => return self.chain(chain),
            _ => self.simple_test(test),
        };
        match self.program.condition(self.place, test) {
            Condition::Always => [flows[0].reach, flows[1].reach] = [self.flow.reach, Reach::Dead],
            Condition::Never => [flows[0].reach, flows[1].reach] = [Reach::Dead, self.flow.reach],
            Condition::Varies => flows.iter_mut().for_each(Flow::doubt),
            Condition::Dynamic => {}
        }
        flows
    }

    fn chain(&mut self, chain: &ast::ExprBoolOp) -> [Flow; 2] {
        let mut exits = Vec::new();
        for value in &chain.values {
            let [holds, fails] = self.test(value);
            let (next, exit) = if chain.op == BoolOp::And {
                (holds, fails)
            } else {
                (fails, holds)
            };
            exits.push(exit);
            self.flow = next;
        }
        let reach = exits
            .iter()
            .map(|exit| exit.reach)
            .max()
            .unwrap_or(Reach::Dead);
        let (through, exit) = (self.flow.clone(), Flow::join(reach, exits));
        if chain.op == BoolOp::And {
            [through, exit]
        } else {
            [exit, through]
        }
    }

    fn simple_test(&mut self, test: &Expr) -> [Flow; 2] {
        let (program, ty) = (self.program, self.infer(test));
        self.is_proved &= ty
            .high()
            .members()
            .iter()
            .all(|member| has_plain_truth(program, member));
        let is_risky = match test {
            Expr::Compare(comparison) => match (&*comparison.ops, &*comparison.comparators) {
                ([operator @ (CmpOp::Is | CmpOp::IsNot)], [Expr::NoneLiteral(_)]) => {
                    let [holds, fails] =
                        self.split(&comparison.left, &|member| by_none(program, member));
                    return if *operator == CmpOp::Is {
                        [holds, fails]
                    } else {
                        [fails, holds]
                    };
                }
                ([CmpOp::Lt | CmpOp::LtE | CmpOp::Gt | CmpOp::GtE], [other])
                    if self.is_beyond_narrowing(&comparison.left)
                        && self.is_beyond_narrowing(other) =>
                {
                    return [self.flow.clone(), self.flow.clone()];
                }
                ([CmpOp::Eq | CmpOp::NotEq], [other])
                    if !comparison.left.is_call_expr() && !other.is_call_expr() =>
                {
                    let left = self.type_at(&comparison.left);
                    let is_wide = ["int", "str"]
                        .iter()
                        .any(|name| program.is_builtin(&left, name));
                    !is_wide || program.widened(&self.type_at(other)) != left
                }
                _ => true,
            },
            Expr::Call(call) => match (self.symbol(&call.func).path(), &*call.arguments.args) {
                ("builtins.isinstance", [subject, classes]) => {
                    let classes = self.type_at(classes);
                    let flows = self.split_by_classes(subject, &classes);
                    // A checker may object to a test that it thinks can never hold.
                    self.is_proved &= flows[0].reach == Reach::Live;
                    return flows;
                }
                // `bool(test)` narrows as the test does.
                (path, _)
                    if !path.starts_with("builtins.")
                        && !matches!(self.type_at(&call.func), Type::Class(..))
                        && program.is_builtin(&ty, "bool") =>
                {
                    return [self.flow.clone(), self.flow.clone()];
                }
                (_, arguments) => {
                    // A type guard may give its argument any type at all. That may come by
                    // keyword, or after an explicit `self`.
                    let places = 1 + usize::from(call.func.is_attribute_expr());
                    let named = call.arguments.keywords.iter().map(|it| &it.value);
                    for key in arguments.iter().take(places).chain(named).filter_map(key) {
                        self.flow.known.insert(key, Type::Unknown);
                    }
                    !matches!(ty, Type::TypeGuard(_))
                }
            },
            _ => {
                if key(test).is_none() {
                    self.loosen(test);
                }
                self.loosen_original(test);
                return self.split(test, &|member| by_truth(program, member));
            }
        };
        self.loosen(test);
        let mut flow = self.flow.clone();
        if is_risky {
            flow.doubt();
        }
        [flow.clone(), flow]
    }

    /// An order may narrow a union of literals, or a tuple through its length.
    fn is_beyond_narrowing(&self, operand: &Expr) -> bool {
        let is_literal = |member: &Type| matches!(member, Type::Literal(_));
        operand.is_literal_expr()
            || !(operand.is_call_expr()
                || operand.is_named_expr()
                || self
                    .type_at(operand)
                    .high()
                    .members()
                    .iter()
                    .any(is_literal))
    }

    fn split_by_classes(&mut self, subject: &Expr, classes: &Type) -> [Flow; 2] {
        let program = self.program;
        let [mut holds, fails] =
            self.split(subject, &|member| by_classes(program, member, classes));
        // Where no member matches, a checker may imagine a common subclass, even of disjoint bases.
        let left = key(subject).and_then(|key| holds.known.get_mut(&key));
        if let Some(left) = left.filter(|left| *left.low() == Type::Never) {
            *left = Type::Unknown;
        }
        [holds, fails]
    }

    fn split(&mut self, subject: &Expr, divide: &dyn Fn(&Type) -> Split) -> [Flow; 2] {
        let key = key(subject);
        let known = key
            .as_ref()
            .and_then(|key| self.flow.known.get(key))
            .cloned();
        let ty = known.unwrap_or_else(|| self.type_at(subject));
        self.tested.extend(key.clone());
        self.loosen_owner(subject);
        [0, 1].map(|side| {
            let parts = |ty: &Type| {
                let each = |member: &Type| match member {
                    Type::Unknown | Type::Alias(..) => Type::Unknown,
                    Type::Any => Type::Any.or_narrower(),
                    _ => divide(member)[side].clone(),
                };
                ty.members().iter().map(each).collect::<Vec<_>>()
            };
            let (low, mut flow) = (parts(ty.low()), self.flow.clone());
            if low
                .iter()
                .all(|part| *part.low() == Type::Never || *part.high() == Type::Unknown)
            {
                flow.doubt();
            }
            if let Some(key) = &key {
                flow.known.insert(
                    key.clone(),
                    Type::between(Type::union(low), Type::union(parts(ty.high()))),
                );
            }
            flow
        })
    }

    /// The flow where a pattern matches the subject, and where it does not.
    pub fn case(&mut self, subject: &Expr, pattern: &Pattern) -> [Flow; 2] {
        let program = self.program;
        if pattern.is_irrefutable() {
            return [self.flow.clone(), Flow::new(Reach::Dead)];
        }
        if key(subject).is_none() {
            self.loosen(subject);
            self.flow.doubt();
        }
        match pattern {
            Pattern::MatchSingleton(single) if single.value == Singleton::None => {
                self.split(subject, &|member| by_none(program, member))
            }
            Pattern::MatchClass(class)
                if class.arguments.patterns.is_empty() && class.arguments.keywords.is_empty() =>
            {
                let class = self.infer(&class.cls);
                self.split_by_classes(subject, &class)
            }
            Pattern::MatchSequence(sequence)
                if sequence
                    .patterns
                    .iter()
                    .all(|item| item.is_irrefutable() && !item.is_match_star()) =>
            {
                self.split(subject, &|member| match member {
                    Type::Tuple(items) if !items.iter().any(Type::is_variadic) => {
                        certain(member, items.len() == sequence.patterns.len())
                    }
                    _ => [Type::Unknown, member.clone().or_narrower()],
                })
            }
            _ => {
                let mut flows = self.split(subject, &|member| {
                    [Type::Unknown, member.clone().or_narrower()]
                });
                flows.iter_mut().for_each(Flow::doubt);
                flows
            }
        }
    }
}

fn certain(member: &Type, holds: bool) -> Split {
    if holds {
        [member.clone(), Type::Never]
    } else {
        [Type::Never, member.clone()]
    }
}

/// Whether testing its truth is beyond complaint.
fn has_plain_truth(program: &SemanticModel<'_>, member: &Type) -> bool {
    program.nominal(member).is_some_and(|(class, _)| {
        let mro = program.mro(class);
        let is_custom = program
            .member(class, "__bool__")
            .is_some_and(|found| program.library_name(found.owner).is_empty());
        !mro.is_open
            && mro.kind != ClassKind::Protocol
            && !is_custom
            && !program.derives(class, "Awaitable")
    })
}

fn by_none(program: &SemanticModel<'_>, member: &Type) -> Split {
    match (member, program.is_assignable(&Type::None, member)) {
        (Type::None, _) => certain(member, true),
        (Type::Var(_), _) | (_, Ternary::Yes | Ternary::Unknown) => {
            [Type::Unknown, member.clone().or_narrower()]
        }
        _ => certain(member, false),
    }
}

fn by_truth(program: &SemanticModel<'_>, member: &Type) -> Split {
    let some = || member.clone().or_narrower();
    match member {
        Type::None => certain(member, false),
        Type::Literal(Literal::Bool(value)) => certain(member, *value),
        Type::Instance(class, _) => match program.library_name(*class) {
            "bool" | "object" => [some(), some()],
            "int" | "str" | "bytes" | "float" | "list" | "dict" | "set" => [member.clone(), some()],
            _ if program.is_closed(*class) && program.member(*class, "__bool__").is_none() => {
                [member.clone(), Type::between(Type::Never, member.clone())]
            }
            _ => [some(), some()],
        },
        _ => [
            Type::between(Type::Never, member.clone()),
            Type::between(Type::Never, member.clone()),
        ],
    }
}

fn by_classes(program: &SemanticModel<'_>, member: &Type, classes: &Type) -> Split {
    match classes {
        Type::Class(class, None) => by_class(program, member, *class),
        Type::Tuple(several) => {
            let splits: Vec<Split> = several
                .iter()
                .map(|class| by_classes(program, member, class))
                .collect();
            let rest = splits.iter().map(|[_, rest]| rest);
            let rest = rest
                .clone()
                .find(|rest| **rest == Type::Never)
                .or(rest.clone().find(|rest| *rest != member));
            [
                Type::union(splits.iter().map(|[holds, _]| holds.clone())),
                rest.unwrap_or(member).clone(),
            ]
        }
        _ => [Type::Unknown, member.clone().or_narrower()],
    }
}

fn by_class(program: &SemanticModel<'_>, member: &Type, class: ClassId) -> Split {
    let vague = [Type::Unknown, member.clone().or_narrower()];
    let Some((own, _)) = program.nominal(member) else {
        return vague;
    };
    let is_plain = |each| {
        let mro = program.mro(each);
        !mro.is_open && matches!(mro.kind, ClassKind::Plain | ClassKind::NamedTuple)
    };
    // `float` in an annotation also admits `int`.
    let is_promoted = matches!(program.library_name(own), "float" | "complex");
    if is_promoted {
        return [Type::Unknown, Type::Unknown];
    }
    if !is_plain(own) || !is_plain(class) {
        return vague;
    }
    if program.inherits(own, class) {
        return certain(member, true);
    }
    let is_solid = |each| {
        !program.library_name(each).is_empty()
            && (program.is_decorated(each, "disjoint_base") || program.mro(each).is_final)
    };
    match program.filled(class, &Type::Unknown) {
        narrow
            if program.inherits(class, own)
                && !matches!(member, Type::Literal(_) | Type::SelfOf(_))
                && program.library_name(class) != "float" =>
        {
            [narrow, member.clone()]
        }
        _ if *member == Type::None
            || is_solid(own)
                && is_solid(class)
                && !matches!(program.library_name(class), "float" | "complex") =>
        {
            certain(member, false)
        }
        _ => [Type::Unknown, member.clone()],
    }
}
