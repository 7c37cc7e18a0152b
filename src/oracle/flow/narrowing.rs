//! The narrowing that all checkers agree on. Any other test leaves a range of types.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, Pattern, Singleton, UnaryOp};

use super::{Flow, Reachability, reference_key};
use crate::model::withheld::OracleReason as Reason;
use crate::oracle::checker::OracleChecker;
use crate::oracle::validity::valid_if;
use crate::types::{ClassId, ClassKind, Condition, Literal, SemanticModel, Ternary, Type};

/// What is left of one member of a union where a test holds, and where it fails.
type Split = [Type; 2];

impl OracleChecker<'_, '_> {
    /// Checks a test, and gives the flow where it holds and where it fails.
    pub fn check_test(&mut self, test: &Expr) -> [Flow; 2] {
        self.spend(self.flow.known.len());
        let mut flows = match test {
            Expr::UnaryOp(not) if not.op == UnaryOp::Not => {
                let [holds, fails] = self.check_test(&not.operand);
                self.ledger.record(test, Ok(()));
                return [fails, holds];
            }
            Expr::BoolOp(chain) => {
                let flows = self.chain(chain);
                self.ledger.record(test, Ok(()));
                return flows;
            }
            _ => self.simple_test(test),
        };
        match self.model.condition(self.place, test) {
            Condition::Always => {
                [flows[0].reachability, flows[1].reachability] =
                    [self.flow.reachability, Reachability::Unreachable];
            }
            Condition::Never => {
                [flows[0].reachability, flows[1].reachability] =
                    [Reachability::Unreachable, self.flow.reachability];
            }
            Condition::Varies => flows.iter_mut().for_each(Flow::mark_ambiguous),
            // Pyright knows that `if []:` fails and that `if [1]:` holds.
            Condition::Dynamic if is_display(test) => {
                flows.iter_mut().for_each(Flow::mark_ambiguous);
            }
            Condition::Dynamic => {}
        }
        flows
    }

    fn chain(&mut self, chain: &ast::ExprBoolOp) -> [Flow; 2] {
        let mut exits = Vec::new();
        for value in &chain.values {
            let [holds, fails] = self.check_test(value);
            let (next, exit) = if chain.op == BoolOp::And {
                (holds, fails)
            } else {
                (fails, holds)
            };
            exits.push(exit);
            self.flow = next;
        }
        let reachability = exits
            .iter()
            .map(|exit| exit.reachability)
            .max()
            .unwrap_or(Reachability::Unreachable);
        let (through, exit) = (self.flow.clone(), Flow::join(reachability, exits));
        if chain.op == BoolOp::And {
            [through, exit]
        } else {
            [exit, through]
        }
    }

    fn simple_test(&mut self, test: &Expr) -> [Flow; 2] {
        let (model, ty) = (self.model, self.infer(test));
        let mut members = ty.high().members().iter();
        let is_constant = test.is_literal_expr() && !test.is_boolean_literal_expr();
        let is_plain = !is_constant && members.all(|member| has_plain_truth(model, member));
        self.ledger
            .note(test, valid_if(is_plain, Reason::TruthTest));
        let may_be_constant = match test {
            Expr::Compare(comparison) => match (&*comparison.ops, &*comparison.comparators) {
                ([operator @ (CmpOp::Is | CmpOp::IsNot)], [Expr::NoneLiteral(_)]) => {
                    let [holds, fails] =
                        self.split(&comparison.left, &|member| by_none(model, member));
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
                        .any(|name| model.is_builtin(&left, name));
                    !is_wide || model.widened(&self.type_at(other)) != left
                }
                _ => true,
            },
            Expr::Call(call) => match (self.symbol(&call.func).path(), &*call.arguments.args) {
                ("builtins.isinstance", [subject, classes]) => {
                    let classes = self.type_at(classes);
                    let flows = self.split_by_classes(subject, &classes);
                    let can_hold = flows[0].reachability == Reachability::Reachable;
                    self.ledger
                        .note(test, valid_if(can_hold, Reason::ImpossibleTest));
                    return flows;
                }
                // A call that returns a plain `bool` narrows nothing. `bool(test)` and other
                // builtins may.
                (path, _)
                    if !path.starts_with("builtins.")
                        && !matches!(self.type_at(&call.func), Type::Class(..))
                        && model.is_builtin(&ty, "bool") =>
                {
                    return [self.flow.clone(), self.flow.clone()];
                }
                (_, arguments) => {
                    // A type guard may give its argument any type at all. The argument may be
                    // passed by keyword, or follow an explicit `self`.
                    let places = 1 + usize::from(call.func.is_attribute_expr());
                    let named = call.arguments.keywords.iter().map(|it| &it.value);
                    for key in arguments
                        .iter()
                        .take(places)
                        .chain(named)
                        .filter_map(reference_key)
                    {
                        self.flow.known.insert(key, Type::Unknown);
                    }
                    !matches!(ty, Type::TypeGuard(_))
                }
            },
            _ => {
                if reference_key(test).is_none() {
                    self.allow_narrowing(test);
                }
                self.allow_narrowing_of_original(test);
                self.refined.extend(reference_key(test));
                return self.split(test, &|member| by_truth(model, member));
            }
        };
        self.allow_narrowing(test);
        let mut flow = self.flow.clone();
        if may_be_constant {
            flow.mark_ambiguous();
        }
        [flow.clone(), flow]
    }

    /// Whether `<` and its like leave the operand's type alone. They may narrow a union of
    /// literals, and `len(items) < 2` may narrow a tuple.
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
        let model = self.model;
        let before = reference_key(subject).and_then(|key| self.flow.known.get(&key));
        let was_ambiguous = before.is_some_and(|ty| *ty.low() == Type::Never);
        let [mut holds, fails] = self.split(subject, &|member| by_classes(model, member, classes));
        let is_disjoint = |member: &Type| {
            model
                .nominal(member)
                .is_some_and(|(class, _)| is_solid(model, class))
        };
        if !self
            .type_at(subject)
            .high()
            .members()
            .iter()
            .all(is_disjoint)
        {
            self.refined.extend(reference_key(subject));
        }
        // If no member of the union matches, a checker may narrow to a subclass of both classes
        // rather than to `Never`, even where no such subclass can exist.
        let left = reference_key(subject).and_then(|key| holds.known.get_mut(&key));
        if let Some(left) = left
            .filter(|left| **left == Type::Never || *left.low() == Type::Never && !was_ambiguous)
        {
            *left = Type::Unknown;
        }
        [holds, fails]
    }

    /// The flows where a test of `subject` holds and fails. `divide` narrows one member of a union.
    fn split(&mut self, subject: &Expr, divide: &dyn Fn(&Type) -> Split) -> [Flow; 2] {
        let key = reference_key(subject);
        let known = key
            .as_ref()
            .and_then(|key| self.flow.known.get(key))
            .cloned();
        let ty = known.unwrap_or_else(|| self.type_at(subject));
        self.tested.extend(key.clone());
        self.allow_narrowing_of_owner(subject);
        [0, 1].map(|side| {
            let parts = |ty: &Type| {
                let each = |member: &Type| match member {
                    Type::Unknown | Type::Alias(..) => Type::Unknown,
                    // Checkers differ on whether a test narrows `Any`, and on what is left after it.
                    Type::Any if side == 0 => Type::Unknown,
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
                flow.mark_ambiguous();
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
    pub fn check_pattern(&mut self, subject: &Expr, pattern: &Pattern) -> [Flow; 2] {
        let model = self.model;
        if pattern.is_irrefutable() {
            return [self.flow.clone(), Flow::new(Reachability::Unreachable)];
        }
        if reference_key(subject).is_none() {
            self.allow_narrowing(subject);
            self.flow.mark_ambiguous();
        }
        match pattern {
            Pattern::MatchSingleton(single) if single.value == Singleton::None => {
                self.split(subject, &|member| by_none(model, member))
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
                    _ => undecided(member),
                })
            }
            _ => {
                let mut flows = self.split(subject, &undecided);
                flows.iter_mut().for_each(Flow::mark_ambiguous);
                flows
            }
        }
    }
}

fn is_display(test: &Expr) -> bool {
    matches!(
        test,
        Expr::List(_) | Expr::Set(_) | Expr::Dict(_) | Expr::Tuple(_)
    )
}

/// The split of a member for which the test is known to hold, or known to fail.
fn certain(member: &Type, holds: bool) -> Split {
    if holds {
        [member.clone(), Type::Never]
    } else {
        [Type::Never, member.clone()]
    }
}

/// The split of a member for which a checker may know that the test always holds.
///
/// ```python
/// def pay[T: Card | Cash](payment: T) -> bool:
///     if isinstance(payment, (Card, Cash)):
///         return True
/// ```
fn undecided(member: &Type) -> Split {
    [Type::Unknown, Type::between(Type::Never, member.clone())]
}

/// Whether a class of the library can share no subclass with another such class.
fn is_solid(model: &SemanticModel<'_>, class: ClassId) -> bool {
    !model.library_name(class).is_empty()
        && (model.is_decorated(class, "disjoint_base") || model.mro(class).is_final)
}

/// Whether no checker objects to `if value:` for a value of this type.
pub fn has_plain_truth(model: &SemanticModel<'_>, member: &Type) -> bool {
    model.nominal(member).is_some_and(|(class, _)| {
        let mro = model.mro(class);
        let is_custom = model
            .member(class, "__bool__")
            .is_some_and(|found| model.library_name(found.owner).is_empty());
        !mro.is_open
            && mro.kind != ClassKind::Protocol
            && !is_custom
            && !model.inherits_builtin(class, "Awaitable")
    })
}

fn by_none(model: &SemanticModel<'_>, member: &Type) -> Split {
    match (member, model.is_assignable(&Type::None, member)) {
        (Type::None, _) => certain(member, true),
        (Type::Var(_), _) if model.upper_bound(member) == Type::None => undecided(member),
        (Type::Var(_), _) | (_, Ternary::Yes | Ternary::Unknown) => {
            [Type::Unknown, member.clone().or_narrower()]
        }
        _ => certain(member, false),
    }
}

fn by_truth(model: &SemanticModel<'_>, member: &Type) -> Split {
    let some = || member.clone().or_narrower();
    match member {
        Type::None => certain(member, false),
        Type::Literal(Literal::Bool(value)) => certain(member, *value),
        Type::Instance(class, _) => match model.library_name(*class) {
            "bool" | "object" => [some(), some()],
            "int" | "str" | "bytes" | "float" | "list" | "dict" | "set" => [member.clone(), some()],
            _ if model.has_only_known_members(*class)
                && model.member(*class, "__bool__").is_none() =>
            {
                [member.clone(), Type::between(Type::Never, member.clone())]
            }
            // Its `__bool__` may be known to return `Literal[True]` or `Literal[False]`.
            "" => [
                Type::between(Type::Never, member.clone()),
                Type::between(Type::Never, member.clone()),
            ],
            _ => [some(), some()],
        },
        _ => [
            Type::between(Type::Never, member.clone()),
            Type::between(Type::Never, member.clone()),
        ],
    }
}

fn by_classes(model: &SemanticModel<'_>, member: &Type, classes: &Type) -> Split {
    match classes {
        Type::Class(class, None) => by_class(model, member, *class),
        Type::Tuple(several) => {
            let splits: Vec<Split> = several
                .iter()
                .map(|class| by_classes(model, member, class))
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
        _ => undecided(member),
    }
}

fn by_class(model: &SemanticModel<'_>, member: &Type, class: ClassId) -> Split {
    let vague = undecided(member);
    let Some((own, _)) = model.nominal(member) else {
        return vague;
    };
    let is_plain = |each| {
        let mro = model.mro(each);
        !mro.is_open && matches!(mro.kind, ClassKind::Plain | ClassKind::NamedTuple)
    };
    // `float` in an annotation also admits `int`.
    let is_promoted = matches!(model.library_name(own), "float" | "complex");
    if is_promoted {
        return [Type::Unknown, Type::Unknown];
    }
    if !is_plain(own) || !is_plain(class) {
        return vague;
    }
    if model.inherits(own, class) {
        return certain(member, true);
    }
    match model.filled(class, &Type::Unknown) {
        narrow
            if model.inherits(class, own)
                && !matches!(member, Type::Literal(_) | Type::SelfOf(_))
                && model.library_name(class) != "float" =>
        {
            [narrow, member.clone()]
        }
        _ if *member == Type::None
            || is_solid(model, own)
                && is_solid(model, class)
                && !matches!(model.library_name(class), "float" | "complex") =>
        {
            certain(member, false)
        }
        _ => [Type::Unknown, member.clone()],
    }
}
