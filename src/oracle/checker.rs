//! The state of one pass over a program, and the helpers through which checks report to it.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use ruff_python_ast::{AnyNodeRef, AnyParameterRef, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::catalogue::{Catalogue, Position};
use super::dependencies::Definitions;
use super::explanation::Traced;
use super::flow::{Flow, Reachability};
use super::validity::{Inferred, Ledger, Validity, valid_if};
use super::variables::Variable;
use crate::model::withheld::OracleReason as Reason;
use crate::process::{Stopped, check_stop};
use crate::syntax::view::identifiers;
use crate::syntax::{ScopeId, ScopeKind, walk};
use crate::types::{
    ClassId, Definition, OperationResult, Place, Reader, SemanticModel, Symbol, Ternary, Type,
};

/// How many entries of the flow may be copied at branches: this many, and one more for each byte of
/// the program. Each branch copies all that its scope has assigned, so without a limit the time
/// would grow with the square of a scope's size.
const BASE_STEPS: usize = 200_000;

/// A place where the program breaks a rule.
pub struct Violation<'p> {
    pub rule: &'p str,
    pub range: TextRange,
    pub message: String,
    /// The other places where a checker may report the same fault.
    pub related: Vec<TextRange>,
}

/// A function body. It is checked after the scope around it, whose variables then have types.
pub struct DeferredBody<'a> {
    pub definition: Definition<'a>,
    pub class: Option<ClassId>,
    pub reachability: Reachability,
}

/// What the return annotation of the enclosing function allows it to return, yield and receive.
#[derive(Clone)]
pub struct DeclaredReturns {
    pub returns: Type,
    pub yields: Type,
    pub receives: Type,
}

pub struct OracleChecker<'p, 'a> {
    pub model: &'p SemanticModel<'a>,
    catalogue: &'p Catalogue,
    /// The scope that is being checked.
    pub place: Place,
    pub flow: Flow,
    pub declared_returns: DeclaredReturns,
    pub violations: Vec<Violation<'p>>,
    pub ledger: Ledger,
    pub deferred: VecDeque<DeferredBody<'a>>,
    /// The type of each variable after its first binding.
    pub first_types: HashMap<(ScopeId, String), Type>,
    /// The references that some test may have narrowed.
    pub tested: HashSet<String>,
    /// The references to which a test may have given a type that cannot be written, such as ty's
    /// `int & ~AlwaysFalsy`.
    pub refined: HashSet<String>,
    /// The type found for each expression.
    pub types: HashMap<TextRange, Type>,
    /// The checks that were made, from which a report explains a site.
    pub traced: Vec<(TextRange, Traced)>,
    pub variables: RefCell<HashMap<(ScopeId, &'a str), Rc<Variable<'a>>>>,
    pub definitions: Definitions<'a>,
    /// The scope in which each name is read.
    pub read_in: HashMap<TextRange, ScopeId>,
    /// The program may define names that no statement binds.
    pub uses_globals: bool,
    steps_left: usize,
}

impl DeclaredReturns {
    pub const UNKNOWN: Self = Self {
        returns: Type::Unknown,
        yields: Type::Unknown,
        receives: Type::Unknown,
    };
}

impl<'p, 'a> OracleChecker<'p, 'a> {
    /// Checks the whole program.
    pub fn run(model: &'p SemanticModel<'a>, catalogue: &'p Catalogue) -> Result<Self, Stopped> {
        let mut oracle = Self {
            model,
            catalogue,
            place: Place::of(ScopeId::MODULE),
            flow: Flow::new(Reachability::Reachable),
            declared_returns: DeclaredReturns::UNKNOWN,
            violations: Vec::new(),
            ledger: Ledger::default(),
            deferred: VecDeque::new(),
            first_types: HashMap::new(),
            tested: HashSet::new(),
            types: HashMap::new(),
            traced: Vec::new(),
            refined: HashSet::new(),
            variables: RefCell::default(),
            definitions: Definitions::default(),
            uses_globals: model.module.text().contains("globals()"),
            steps_left: BASE_STEPS + model.module.text().len(),
            read_in: model
                .scopes
                .uses()
                .iter()
                .map(|read| (read.range, read.scope))
                .collect(),
        };
        oracle.block(model.module.body());
        while let Some(function) = oracle.deferred.pop_front() {
            oracle.function_body(&function);
        }
        check_stop()?;
        Ok(oracle)
    }

    /// Counts work that grows with the size of a scope.
    pub fn spend(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// Whether the pass must end, for lack of steps or on a request to stop.
    pub fn must_end(&self) -> bool {
        self.steps_left == 0 || check_stop().is_err()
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
        let entry = self.catalogue.rule(rule);
        debug_assert!(entry.is_some(), "`{rule}` is not in the catalogue");
        if entry.is_some_and(|entry| entry.invalid_definition) {
            self.definitions
                .doubtful
                .push((at.range(), Reason::InvalidDefinition));
        }
        self.ledger.note(at.range(), Err(Reason::BreaksRule));
        if self.flow.reachability == Reachability::Reachable {
            self.violations.push(Violation {
                rule,
                range: at.range(),
                message: message.into(),
                related: related.to_vec(),
            });
        }
    }

    /// Reports the fault of an operation, if it has one. `undecided` is the reason to give if the
    /// operation is neither valid nor invalid.
    pub fn check_operation(
        &mut self,
        at: impl Ranged,
        result: OperationResult,
        undecided: Reason,
    ) -> Inferred {
        if let Some((rule, message)) = result.fault {
            self.report(rule, at, message);
        }
        Inferred::new(
            result.ty,
            valid_if(result.answer == Ternary::Yes, undecided),
        )
    }

    /// Reports a breach of `rule` if `given` is not assignable to `wanted`.
    pub fn check_assignable(
        &mut self,
        rule: &'p str,
        at: impl Ranged,
        given: &Type,
        wanted: &Type,
    ) -> Validity {
        self.trace(
            at.range(),
            Traced::Assignment(given.clone(), wanted.clone()),
        );
        match self.model.is_assignable(given, wanted) {
            Ternary::Yes => valid_if(
                !wanted.mentions_self() || self.signature_mentions_self(),
                Reason::SelfType,
            ),
            Ternary::Unknown => Err(Reason::UnknownAssignability),
            Ternary::No => {
                let (given, wanted) = (self.model.show(given), self.model.show(wanted));
                self.report(
                    rule,
                    at,
                    format!("`{given}` is not assignable to `{wanted}`"),
                );
                Err(Reason::BreaksRule)
            }
        }
    }

    /// Whether the signature of the enclosing function mentions `Self`.
    fn signature_mentions_self(&self) -> bool {
        let ScopeKind::Function(function) = self.scope_kind() else {
            return false;
        };
        let header = self.model.header_of(self.place);
        let parameters = function
            .parameters
            .iter()
            .filter_map(AnyParameterRef::annotation);
        let mut annotations = parameters.chain(function.returns.as_deref());
        annotations.any(|written| self.model.type_of(header, written).mentions_self())
    }

    /// Reads `written` as a type with `read`, and reports the faults in it.
    pub fn read<T>(
        &mut self,
        place: Place,
        written: &Expr,
        read: impl FnOnce(&mut Reader<'p, 'a>) -> T,
    ) -> T {
        let mut reader = Reader::strict(self.model, place);
        let result = read(&mut reader);
        for fault in reader.faults {
            self.report(fault.rule, fault.range, fault.message);
        }
        let validity = valid_if(!reader.has_doubt, Reason::DisputedAnnotation);
        self.ledger.record_whole(written, validity);
        self.note_quoted_names(place, written);
        result
    }

    fn note_quoted_names(&mut self, place: Place, written: &Expr) {
        walk(written, |node| {
            let AnyNodeRef::ExprStringLiteral(text) = node else {
                return true;
            };
            for word in identifiers(text.value.to_str()) {
                if let Some((home, name)) = self.locate(place.scope, word) {
                    self.definitions.quoted_uses.push((home, name, text.range));
                }
            }
            false
        });
    }

    pub fn read_type(&mut self, place: Place, written: &Expr) -> Type {
        self.read(place, written, |reader| reader.ty(written))
    }

    /// Runs `check`, and keeps only the violations of those rules that `keep` accepts.
    pub fn keeping_rules<T>(
        &mut self,
        keep: impl Fn(&str) -> bool,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let before = self.violations.len();
        let result = check(self);
        let found = self.violations.split_off(before);
        self.violations
            .extend(found.into_iter().filter(|it| keep(it.rule)));
        result
    }

    pub fn symbol(&self, expression: &Expr) -> Symbol<'a> {
        self.model.symbol(self.place, expression)
    }

    pub fn scope_kind(&self) -> ScopeKind<'a> {
        self.model.scopes[self.place.scope].kind
    }

    /// The class whose body this is.
    pub fn class_here(&self) -> Option<ClassId> {
        let ScopeKind::Class(node) = self.scope_kind() else {
            return None;
        };
        Some(self.model.class_of(self.place, node))
    }

    /// The type of an expression that has already been checked.
    pub fn type_at(&self, expression: &Expr) -> Type {
        self.types
            .get(&expression.range())
            .cloned()
            .unwrap_or(Type::Unknown)
    }

    /// Applies the rules that have a `pattern`, which users write.
    pub fn match_patterns(&mut self, position: Position, place: Place, whole: &Expr) {
        let (model, catalogue) = (self.model, self.catalogue);
        for rule in &catalogue.0 {
            let Some(pattern) = rule
                .pattern
                .as_ref()
                .filter(|pattern| pattern.position == position)
            else {
                continue;
            };
            let head = whole.as_call_expr().map_or(whole, |call| &call.func);
            let name = match model.head(place, head) {
                _ if head.is_call_expr() => continue,
                Symbol::External(path) => path.to_string(),
                Symbol::Class(class) => model.class(class).name.to_owned(),
                Symbol::Function(_, name) => name.to_owned(),
                _ => continue,
            };
            if pattern.name.is_match(&name)
                && pattern
                    .source
                    .as_ref()
                    .is_none_or(|text| text.is_match(model.module.source(whole)))
            {
                self.report(&rule.id, whole, &rule.reason);
            }
        }
    }
}
