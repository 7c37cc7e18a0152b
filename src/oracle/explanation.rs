//! Retells the checks that the oracle makes at one site, for the reader of a finding.
//!
//! Nothing here is evidence. A report asks for it when it is written, so a finding that an earlier
//! release stored is explained like a new one.

use std::sync::LazyLock;

use ruff_python_ast::{self as ast, AnyNodeRef, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::catalogue::Catalogue;
use super::checker::OracleChecker;
use crate::syntax::{Module, Site};
use crate::types::{
    Argument, ClassId, Place, SemanticModel, Signature, Ternary, Type, match_arguments,
};

static BUILT_IN: LazyLock<Option<Catalogue>> = LazyLock::new(|| Catalogue::load(&[]).ok());

/// A check, as the pass over the program records it.
pub enum Traced {
    /// The value's type, and the declared one.
    Assignment(Type, Type),
    Call(Type, Vec<Argument>),
    /// The class of a method, a base that has it too, and whether the override is compatible.
    Override(ClassId, ClassId, Ternary),
    /// A function or a declared variable: where it stands, and the class whose body that is.
    Definition(Place, Option<ClassId>),
}

#[derive(Default)]
pub struct Explanation {
    pub steps: Vec<Step>,
    pub broken: Vec<BrokenRule>,
}

/// One thing that holds at the site, or fails to.
pub struct Step {
    pub kind: StepKind,
    /// The value, call or name that it is about.
    pub range: TextRange,
    /// `None` if the oracle cannot tell, or if the sentence only states a type.
    pub holds: Option<bool>,
    pub sentence: String,
}

pub enum StepKind {
    /// Noun phrases for a value, and for the type that is required of it.
    Assignment {
        given: String,
        wanted: String,
    },
    /// A value that has the very type which is required of it.
    SameType {
        value: String,
        ty: String,
    },
    /// What a method does, and what the one that it overrides does, as in "returns `int`".
    Override {
        given: String,
        wanted: String,
    },
    /// A call or an operator.
    Operation,
    Attribute,
    Definition,
    /// The type of a name, an attribute or a call.
    Value,
    /// The same for a function that is passed on, and not called.
    Function,
}

impl StepKind {
    /// Whether it is about one type or method fitting another.
    pub fn is_relation(&self) -> bool {
        matches!(
            self,
            Self::Assignment { .. } | Self::SameType { .. } | Self::Override { .. }
        )
    }
}

pub struct BrokenRule {
    pub id: String,
    pub line: u32,
    /// What is wrong with this code, as a clause.
    pub message: String,
    /// What the rule requires of any code, as a sentence.
    pub requirement: String,
}

/// Empty where the oracle understands nothing of the site.
pub fn explain(module: &Module, site: &Site<'_>) -> Explanation {
    let model = SemanticModel::new(module);
    let Some(catalogue) = &*BUILT_IN else {
        return Explanation::default();
    };
    let Ok(oracle) = OracleChecker::run(&model, catalogue) else {
        return Explanation::default();
    };
    let mut nodes = Vec::new();
    site.walk(|node| nodes.push(node));
    let mut teller = Teller {
        oracle: &oracle,
        model: &model,
        nodes: &nodes,
        steps: Vec::new(),
    };
    let is_here = |range: TextRange| site.range.contains(range.start());
    for (range, traced) in oracle.traced.iter().filter(|it| is_here(it.0)) {
        teller.retell(*range, traced);
    }
    for node in &nodes {
        teller.operation(*node);
        teller.value(*node);
    }
    let broken = oracle.violations.iter().filter(|it| is_here(it.range));
    let broken = broken.filter_map(|violation| {
        Some(BrokenRule {
            id: violation.rule.to_owned(),
            line: module.line_at(violation.range.start()),
            message: violation.message.clone(),
            requirement: catalogue.rule(violation.rule)?.reason.clone(),
        })
    });
    Explanation {
        steps: teller.steps,
        broken: broken.collect(),
    }
}

impl OracleChecker<'_, '_> {
    pub fn trace(&mut self, at: impl Ranged, check: Traced) {
        self.traced.push((at.range(), check));
    }
}

struct Teller<'t, 'p, 'a> {
    oracle: &'t OracleChecker<'p, 'a>,
    model: &'t SemanticModel<'a>,
    /// Those of the site.
    nodes: &'t [AnyNodeRef<'t>],
    steps: Vec<Step>,
}

impl Teller<'_, '_, '_> {
    fn retell(&mut self, range: TextRange, traced: &Traced) {
        match traced {
            Traced::Assignment(given, wanted) => {
                if let Some(holds) = decided(self.model.is_assignable(given, wanted)) {
                    self.assignment(self.value_of(range), range, [given, wanted], holds);
                }
            }
            Traced::Call(callee, arguments) => {
                let mut calls = self.nodes.iter().filter_map(|node| node.expr_call());
                if let Some(call) = calls.find(|call| call.range() == range) {
                    let name = format!("`{}`", self.model.module.source(&*call.func));
                    let keywords = call.arguments.keywords.iter().map(|it| &it.value);
                    let written: Vec<&Expr> = call.arguments.args.iter().chain(keywords).collect();
                    self.call(range, &name, callee, arguments, &written);
                }
            }
            Traced::Override(class, base, answer) => {
                self.overriding(range, *class, *base, decided(*answer));
            }
            Traced::Definition(_, Some(class)) => self.member(range, *class),
            Traced::Definition(place, None) => {
                let name = self.model.module.source(range);
                if let Some(function) = self.model.function(*place, name).filter(|it| it.is_plain())
                {
                    let ty = self.model.show(&self.model.function_type(&function));
                    let sentence = format!("Its annotations give `{name}` the type `{ty}`.");
                    self.add(StepKind::Definition, range, None, sentence);
                }
            }
        }
    }

    fn add(&mut self, kind: StepKind, range: TextRange, holds: Option<bool>, sentence: String) {
        if self.steps.iter().all(|step| step.sentence != sentence) {
            self.steps.push(Step {
                kind,
                range,
                holds,
                sentence,
            });
        }
    }

    /// The value of the assignment, `return` or `yield` that the oracle checks at `range`.
    fn value_of(&self, range: TextRange) -> Option<TextRange> {
        let is_target = |target: &Expr| target.range() == range;
        self.nodes.iter().find_map(|node| {
            let value = match node {
                AnyNodeRef::StmtAssign(it) if it.targets.iter().any(is_target) => &it.value,
                AnyNodeRef::ExprNamed(it) if is_target(&it.target) => &it.value,
                AnyNodeRef::StmtAnnAssign(it) => it.value.as_ref().filter(|it| is_target(it))?,
                AnyNodeRef::StmtReturn(it) if it.range == range => it.value.as_ref()?,
                AnyNodeRef::ExprYield(it) if it.range == range => it.value.as_ref()?,
                _ => return None,
            };
            Some(value.range())
        })
    }

    fn assignment(
        &mut self,
        value: Option<TextRange>,
        at: TextRange,
        [given, wanted]: [&Type; 2],
        holds: bool,
    ) {
        let model = self.model;
        // Checkers may infer any type of a range. Validity holds for its widest, and an error for
        // its narrowest.
        let is_open = matches!(given.low(), Type::Unknown | Type::Any);
        let given = if holds || is_open {
            given.high()
        } else {
            given.low()
        };
        let wanted = if holds { wanted.low() } else { wanted.high() };
        if [given, wanted].contains(&&Type::Unknown) {
            return;
        }
        let source = value.map(|range| format!("`{}`", model.module.source(range)));
        let subject = source.clone().unwrap_or("The value".to_owned());
        let (range, shown) = (value.unwrap_or(at), model.show(given));
        if holds && shown == model.show(wanted) {
            let sentence = format!("{subject} has type `{shown}`, which is the required type.");
            let value = source.unwrap_or("a value".to_owned());
            let ty = format!("`{shown}`");
            return self.add(
                StepKind::SameType { value, ty },
                range,
                Some(true),
                sentence,
            );
        }
        let [mut noun, required] = model.contrast(given, wanted);
        let mut sentence = format!("{subject} has type `{shown}`, which is");
        // `[1]` is plainer than `list[Literal[1]]`.
        let is_spelled_out =
            given.depends_on_context() || matches!(given, Type::Literal(_) | Type::None);
        let is_reference = |node: &AnyNodeRef<'_>| {
            let names_it =
                node.is_expr_name() || *given == Type::None && !node.is_expr_none_literal();
            node.is_expression() && names_it && Some(node.range()) == value
        };
        if let Some(source) =
            source.filter(|_| is_spelled_out && !self.nodes.iter().any(is_reference))
        {
            sentence = format!("{source} is");
            noun = source;
        }
        let reason = model.reason(given, wanted, holds);
        let sentence = format!(
            "{sentence} {}assignable to {}{}.",
            if holds { "" } else { "not " },
            model.describe(wanted),
            reason.map(|it| format!(": {it}")).unwrap_or_default()
        );
        let kind = StepKind::Assignment {
            given: noun,
            wanted: required,
        };
        self.add(kind, range, Some(holds), sentence);
    }

    /// `written` are the expressions of `arguments`.
    fn call(
        &mut self,
        range: TextRange,
        name: &str,
        callee: &Type,
        arguments: &[Argument],
        written: &[&Expr],
    ) {
        let model = self.model;
        let is_valid = model.call(callee, arguments).answer == Ternary::Yes;
        for (method, called) in model.called(callee.high()) {
            let Type::Callable(overloads) = &called else {
                continue;
            };
            let holds = decided(model.call(&called, arguments).answer);
            let takes = overloads.iter().map(|it| model.show_parameters(it));
            let takes = takes.collect::<Vec<_>>().join("` or `");
            let subject = match method {
                Some("__call__") => {
                    format!("Calling {name} runs its metaclass's `__call__`, which")
                }
                Some(method) => format!("Calling {name} runs `{method}`, which"),
                None => name.to_owned(),
            };
            let accepts_alone =
                |it: &Signature| model.call(&it.clone().into(), arguments).answer == Ternary::Yes;
            let outcome = match holds {
                Some(true) if overloads.iter().any(accepts_alone) => ", and this call fits",
                Some(true) => ", and each case of the arguments' types fits one of these overloads",
                _ => "",
            };
            let sentence = format!("{subject} takes `{takes}`{outcome}.");
            self.add(StepKind::Operation, range, holds, sentence);
            if let [signature] = &overloads[..] {
                self.arguments(signature, arguments, written, is_valid);
            }
        }
    }

    fn arguments(
        &mut self,
        signature: &Signature,
        arguments: &[Argument],
        written: &[&Expr],
        is_valid: bool,
    ) -> Option<()> {
        let declared = match_arguments(signature, arguments).ok()?.pairs;
        // An argument is at fault only if no solution of the type variables takes it.
        let erased = match_arguments(&signature.erased(&Type::Unknown), arguments).ok()?;
        let mut unused = written.to_vec();
        for ((wanted, given), (loose, _)) in declared.iter().zip(&erased.pairs) {
            let Some(at) = (unused.iter()).position(|it| self.oracle.type_at(it) == *given) else {
                continue;
            };
            let range = unused.remove(at).range();
            // That a value fits a bare type variable tells a reader nothing.
            let is_telling = is_valid && *loose != Type::Unknown;
            if is_telling || self.model.is_assignable(given, loose) == Ternary::No {
                self.assignment(Some(range), range, [given, wanted], is_valid);
            }
        }
        Some(())
    }

    fn overriding(
        &mut self,
        range: TextRange,
        class: ClassId,
        base: ClassId,
        holds: Option<bool>,
    ) -> Option<()> {
        let (model, holds) = (self.model, holds?);
        let name = model.module.source(range);
        let receiver = Type::Instance(class, model.own_arguments(class));
        let signature = |owner| match model
            .read_member(&model.own_member(owner, name)?, &receiver, &receiver)
            .ty
        {
            Type::Callable(overloads) if overloads.len() == 1 => Some(overloads[0].clone()),
            _ => None,
        };
        let (own, inherited) = (signature(class)?, signature(base)?);
        let [given, wanted] = model.contrast_signatures(&own, &inherited);
        let [class, base] = [class, base].map(|it| model.class(it).name);
        let reason = if own == inherited {
            format!("on a `{class}`, both are `{}`", model.show(&own.into()))
        } else {
            model.signature_reason(&own, &inherited, holds)
        };
        let can = if holds { "can" } else { "cannot" };
        let sentence = format!("`{class}.{name}` {can} stand in for `{base}.{name}`: {reason}.");
        self.add(
            StepKind::Override { given, wanted },
            range,
            Some(holds),
            sentence,
        );
        Some(())
    }

    /// A method or a declared variable of `class`.
    fn member(&mut self, range: TextRange, class: ClassId) {
        let model = self.model;
        let name = model.module.source(range);
        let owner = Type::Instance(class, model.own_arguments(class));
        let described = model.describe(&owner);
        let sentence = if let Some(shape) = model.shape(&owner) {
            let Some(item) = shape.item(name) else { return };
            let traits = match (item.is_required, item.is_read_only) {
                (true, false) => "a required",
                (true, true) => "a read-only",
                (false, false) => "a non-required",
                (false, true) => "a read-only, non-required",
            };
            let repeated = model.mro(class).bases.iter().find_map(|base| {
                let fits = model.item_fits(item, model.shape(base)?.item(name)?) == Ternary::Yes;
                fits.then(|| format!(" It fits the item of that name in `{}`.", model.show(base)))
            });
            let (ty, repeated) = (model.show(&item.ty), repeated.unwrap_or_default());
            format!("`{name}` is {traits} item of {described}, of type `{ty}`.{repeated}")
        } else {
            let Some(member) = model.own_member(class, name) else {
                return;
            };
            let ty = model.read_member(&member, &owner, &owner).ty;
            if *ty.high() == Type::Unknown {
                return;
            }
            let noun = if member.is_method() {
                "a method"
            } else {
                "an attribute"
            };
            format!(
                "`{name}` is {noun} of {described}, of type `{}`.",
                model.show(&ty)
            )
        };
        self.add(StepKind::Definition, range, None, sentence);
    }

    /// The checks whose operands' types tell all about them, and which need no trace.
    fn operation(&mut self, node: AnyNodeRef<'_>) -> Option<()> {
        let (model, range) = (self.model, node.range());
        let (kind, sentence) = match node {
            AnyNodeRef::ExprAttribute(part) if part.ctx.is_load() => {
                let owner = self.widest(&*part.value)?;
                (model.attribute(&owner, &part.attr).answer == Ternary::Yes).then_some(())?;
                let (source, owner) = (model.module.source(&*part.value), model.show(&owner));
                let name = &part.attr;
                let sentence = format!("`{source}` has type `{owner}` here, which has `{name}`.");
                (StepKind::Attribute, sentence)
            }
            AnyNodeRef::ExprSubscript(part) => return self.subscript(part),
            AnyNodeRef::ExprBinOp(sum) => {
                let types = [
                    self.widest(&*sum.left)?,
                    self.widest(&*sum.right)?,
                    self.widest(sum)?,
                ];
                let [left, right, result] = types.map(|ty| model.show(&ty));
                let sign = sum.op.as_str();
                let sentence = format!(
                    "The operands of `{sign}` have the types `{left}` and `{right}` here, which \
                     gives `{result}`."
                );
                (StepKind::Operation, sentence)
            }
            _ => return None,
        };
        self.add(kind, range, Some(true), sentence);
        Some(())
    }

    /// States the type of a name, an attribute or a call, unless the site only calls it.
    fn value(&mut self, node: AnyNodeRef<'_>) -> Option<()> {
        let (model, range) = (self.model, node.range());
        let mut calls = self.nodes.iter().filter_map(|node| node.expr_call());
        calls.all(|call| call.func.range() != range).then_some(())?;
        let ty = match node {
            AnyNodeRef::ExprAttribute(part) if part.ctx.is_store() => model
                .attribute(&self.widest(&*part.value)?, &part.attr)
                .ty
                .high()
                .clone(),
            AnyNodeRef::ExprName(_) | AnyNodeRef::ExprAttribute(_) | AnyNodeRef::ExprCall(_) => {
                self.widest(node)?
            }
            _ => return None,
        };
        let is_argument = |call: &ast::ExprCall| call.arguments.range().contains_range(range);
        let mut calls = self.nodes.iter().filter_map(|node| node.expr_call());
        let kind = match ty {
            Type::Unknown | Type::Class(..) | Type::SelfOf(_) => return None,
            Type::Callable(_) if node.is_expr_name() && calls.any(is_argument) => {
                StepKind::Function
            }
            _ => StepKind::Value,
        };
        let sentence = format!(
            "`{}` has type `{}`.",
            model.module.source(range),
            model.show(&ty)
        );
        self.add(kind, range, None, sentence);
        Some(())
    }

    /// The widest type that a checker may give an expression, if the oracle knows it.
    fn widest(&self, expression: impl Ranged) -> Option<Type> {
        let ty = self.oracle.types.get(&expression.range())?.high();
        (*ty != Type::Unknown).then(|| ty.clone())
    }

    /// An index into one of the program's own classes is an argument of a method.
    fn subscript(&mut self, part: &ast::ExprSubscript) -> Option<()> {
        let model = self.model;
        let owner = self.oracle.type_at(&part.value);
        let (class, _) = model.nominal(owner.high())?;
        let mut arguments = vec![Argument::Positional(self.oracle.type_at(&part.slice))];
        let method = match part.ctx {
            ast::ExprContext::Load => "__getitem__",
            ast::ExprContext::Store => {
                arguments.push(Argument::Positional(Type::Any));
                "__setitem__"
            }
            _ => return None,
        };
        model
            .library_name(model.member(class, method)?.owner)
            .is_empty()
            .then_some(())?;
        let name = format!("`{}.{method}`", model.class(class).name);
        let callee = model.attribute(&owner, method).ty;
        let written = [&*part.slice];
        let Type::Callable(overloads) = &callee else {
            return None;
        };
        let [signature] = &overloads[..] else {
            return None;
        };
        let is_valid = model.call(&callee, &arguments).answer == Ternary::Yes;
        let sentence = format!("{name} takes `{}`.", model.show_parameters(signature));
        self.add(StepKind::Definition, part.range, None, sentence);
        self.arguments(signature, &arguments, &written, is_valid)
    }
}

fn decided(answer: Ternary) -> Option<bool> {
    (answer != Ternary::Unknown).then_some(answer == Ternary::Yes)
}
