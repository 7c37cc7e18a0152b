//! The state of one pass over a program, and how rules report to it.

use std::collections::{HashMap, HashSet, VecDeque};

use ruff_python_ast::Expr;
use ruff_text_size::{Ranged, TextRange};

use super::catalogue::{Catalogue, Position};
use super::flow::{Flow, Reach};
use crate::syntax::{ScopeId, ScopeKind};
use crate::types::{
    ClassId, Definition, OperationResult, Place, Reader, SemanticModel, Symbol, Ternary, Type,
};

pub struct Violation<'p> {
    pub rule: &'p str,
    pub range: TextRange,
    pub message: String,
    pub related: Vec<TextRange>,
}

/// A function whose body is yet to be read.
pub struct Pending<'a> {
    pub definition: Definition<'a>,
    pub class: Option<ClassId>,
    pub reach: Reach,
    pub has_valid_header: bool,
}

/// What the enclosing function declares.
#[derive(Clone)]
pub struct DeclaredReturns {
    pub returns: Type,
    pub yields: Type,
    pub receives: Type,
}

pub struct OracleChecker<'p, 'a> {
    pub program: &'p SemanticModel<'a>,
    catalogue: &'p Catalogue,
    pub place: Place,
    pub flow: Flow,
    pub declared_returns: DeclaredReturns,
    pub violations: Vec<Violation<'p>>,
    /// Whether all of the current site so far is understood and valid.
    pub is_proved: bool,
    /// The statements and clauses that are.
    pub proved: HashSet<TextRange>,
    pub pending: VecDeque<Pending<'a>>,
    /// The type of each variable after its first binding.
    pub first: HashMap<(ScopeId, String), Type>,
    /// The references that some test may have narrowed.
    pub tested: HashSet<String>,
    /// The type found for each expression.
    pub types: HashMap<TextRange, Type>,
    /// The members that each attribute expression led to.
    pub members: HashMap<TextRange, TextRange>,
    /// The scope in which each name is read.
    pub read_in: HashMap<TextRange, ScopeId>,
    /// Deprecations and star imports put demands on a site that are not followed here.
    pub has_hidden_demands: bool,
}

impl DeclaredReturns {
    pub const UNKNOWN: Self = Self {
        returns: Type::Unknown,
        yields: Type::Unknown,
        receives: Type::Unknown,
    };
}

impl<'p, 'a> OracleChecker<'p, 'a> {
    pub fn of(program: &'p SemanticModel<'a>, catalogue: &'p Catalogue) -> Self {
        let mut review = Self {
            program,
            catalogue,
            place: Place::of(ScopeId::MODULE),
            flow: Flow::new(Reach::Live),
            declared_returns: DeclaredReturns::UNKNOWN,
            violations: Vec::new(),
            is_proved: false,
            proved: HashSet::new(),
            pending: VecDeque::new(),
            first: HashMap::new(),
            tested: HashSet::new(),
            types: HashMap::new(),
            members: HashMap::new(),
            read_in: program
                .scopes
                .uses()
                .iter()
                .map(|read| (read.range, read.scope))
                .collect(),
            has_hidden_demands: program.module.text().contains("deprecated")
                || program.scopes[ScopeId::MODULE]
                    .star_imports
                    .iter()
                    .any(|import| import.module.as_deref() != Some("typing")),
        };
        review.block(program.module.body());
        while let Some(function) = review.pending.pop_front() {
            review.function_body(&function);
        }
        review
    }

    pub fn report(&mut self, rule: &'p str, at: impl Ranged, message: impl Into<String>) {
        self.report_with(rule, at, message, &[]);
    }

    /// `related` are the other places where a checker may report the same fault.
    pub fn report_with(
        &mut self,
        rule: &'p str,
        at: impl Ranged,
        message: impl Into<String>,
        related: &[TextRange],
    ) {
        debug_assert!(
            self.catalogue.rule(rule).is_some(),
            "`{rule}` is not in the catalogue"
        );
        self.is_proved = false;
        if self.flow.reach == Reach::Live {
            self.violations.push(Violation {
                rule,
                range: at.range(),
                message: message.into(),
                related: related.to_vec(),
            });
        }
    }

    /// Notes something that is not understood.
    pub fn unknown(&mut self) -> Type {
        self.is_proved = false;
        Type::Unknown
    }

    pub fn accept(&mut self, at: impl Ranged, outcome: OperationResult) -> Type {
        self.is_proved &= outcome.answer == Ternary::Yes;
        if let Some((rule, message)) = outcome.fault {
            self.report(rule, at, message);
        }
        outcome.ty
    }

    pub fn require(
        &mut self,
        rule: &'p str,
        at: impl Ranged,
        given: &Type,
        wanted: &Type,
    ) -> Ternary {
        let answer = self.program.is_assignable(given, wanted);
        self.is_proved &= answer == Ternary::Yes;
        if answer == Ternary::No {
            let (given, wanted) = (self.program.show(given), self.program.show(wanted));
            self.report(
                rule,
                at,
                format!("`{given}` is not assignable to `{wanted}`"),
            );
        }
        answer
    }

    /// Reads types at `place` and reports their faults.
    pub fn read<T>(&mut self, place: Place, read: impl FnOnce(&mut Reader<'p, 'a>) -> T) -> T {
        let mut reader = Reader::strict(self.program, place);
        let result = read(&mut reader);
        self.is_proved &= !reader.has_doubt;
        for fault in reader.faults {
            self.report(fault.rule, fault.range, fault.message);
        }
        result
    }

    pub fn read_type(&mut self, place: Place, expression: &Expr) -> Type {
        self.read(place, |reader| reader.ty(expression))
    }

    pub fn symbol(&self, expression: &Expr) -> Symbol<'a> {
        self.program.symbol(self.place, expression)
    }

    pub fn scope_kind(&self) -> ScopeKind<'a> {
        self.program.scopes[self.place.scope].kind
    }

    /// The class whose body this is.
    pub fn class_here(&self) -> Option<ClassId> {
        let ScopeKind::Class(node) = self.scope_kind() else {
            return None;
        };
        Some(self.program.class_of(self.place, node))
    }

    pub fn type_at(&self, expression: &Expr) -> Type {
        self.types
            .get(&expression.range())
            .cloned()
            .unwrap_or(Type::Unknown)
    }

    /// Applies the declarative rules.
    pub fn match_patterns(&mut self, position: Position, place: Place, whole: &Expr) {
        let (program, catalogue) = (self.program, self.catalogue);
        for rule in &catalogue.0 {
            let Some(pattern) = rule
                .pattern
                .as_ref()
                .filter(|pattern| pattern.position == position)
            else {
                continue;
            };
            let head = whole.as_call_expr().map_or(whole, |call| &call.func);
            let name = match program.head(place, head) {
                _ if head.is_call_expr() => continue,
                Symbol::External(path) => path.to_string(),
                Symbol::Class(class) => program.class(class).name.to_owned(),
                Symbol::Function(_, name) => name.to_owned(),
                _ => continue,
            };
            if pattern.name.is_match(&name)
                && pattern
                    .source
                    .as_ref()
                    .is_none_or(|text| text.is_match(program.module.source(whole)))
            {
                self.report(&rule.id, whole, &rule.reason);
            }
        }
    }
}
