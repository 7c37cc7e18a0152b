//! A title that states the fault, as an issue's would.

use ruff_python_ast::AnyNodeRef;
use ruff_python_stdlib::identifiers::is_identifier;
use ruff_text_size::{Ranged, TextRange};

use super::guard::Guard;
use super::observed::Observed;
use super::{Case, clause, shortened};
use crate::model::diagnostic::Diagnostic;
use crate::model::finding::{FaultKind, FindingClass, Tier};
use crate::model::signature::{FailureSignature, is_distinction};
use crate::model::verdict::{Evidence, Phase};
use crate::oracle::{Step, StepKind};
use crate::syntax::last_name;
use crate::syntax::view::is_builtin;

/// A title takes on a guard or a feature only while it stays within this many characters.
const ROOM: usize = 125;
/// GitHub takes 256 characters, with the checker's name.
const LONGEST: usize = 200;
const SHORT: usize = 45;
const LONGEST_MESSAGE: usize = 120;
const MOST_FEATURES: usize = 2;

/// Features that so many programs have that they tell a reader nothing.
const COMMONPLACE: [&str; 8] = [
    "Callable",
    "__call__",
    "field",
    "spread argument",
    "truthiness",
    "tuple",
    "type",
    "variadic parameter",
];

/// Features that a program may have without naming them, as in `def f[T]`.
const TYPE_VARIABLES: [&str; 3] = ["ParamSpec", "TypeVar", "TypeVarTuple"];

/// Frames that are on the way to every crash.
const PLUMBING: [&str; 3] = ["__init__", "accept", "copy_modified"];

/// The checkers' rules that say "this value does not have that type".
const ASSIGNABILITY_RULES: [&str; 16] = [
    "arg-type",
    "assignment",
    "index",
    "return-value",
    "typeddict-item",
    "typeddict-unknown-key",
    "reportArgumentType",
    "reportAssignmentType",
    "reportReturnType",
    "bad-argument-type",
    "bad-assignment",
    "bad-return",
    "invalid-argument-type",
    "invalid-assignment",
    "invalid-explicit-return",
    "invalid-return-type",
];

/// Those that say "this method cannot override that one".
const OVERRIDE_RULES: [&str; 5] = [
    "override",
    "reportIncompatibleMethodOverride",
    "bad-override",
    "incompatible-method-override",
    "invalid-method-override",
];

impl Case<'_> {
    /// The clause that follows the checker's name.
    pub fn title(&self) -> String {
        let finding = self.finding;
        if finding.is_withdrawn() {
            return format!("{} (withdrawn)", self.neutral_title());
        }
        if finding.tier() == Tier::Lead {
            return format!("{} (lead)", self.lead_title());
        }
        let title = match (finding.class, finding.verdict) {
            (FindingClass::Hang, _) | (_, FaultKind::Timeout) => self.hang(),
            (_, FaultKind::Crash) => self.crash(),
            (_, FaultKind::Unstable) => self.neutral_title(),
            _ if self.is_about_revealed_type() => self.revealed_type(),
            (_, FaultKind::FalsePositive) => self.false_positive(),
            (_, FaultKind::FalseNegative) => self.missed_error(),
        };
        shortened(&self.with_features(title), LONGEST)
    }

    /// What the checker does, without a word on whether it should.
    fn neutral_title(&self) -> String {
        match self.finding.verdict {
            FaultKind::Crash | FaultKind::Timeout => {
                format!(
                    "was reported to fail with {}",
                    self.finding.signature.symptom
                )
            }
            FaultKind::FalsePositive => format!("rejects {}", self.code()),
            FaultKind::FalseNegative => format!("accepts {}", self.code()),
            FaultKind::Unstable => {
                let when = self.finding.instability.as_ref();
                let when = when.map_or("between runs", |it| it.variation.circumstance());
                format!("changes its answer on {} {when}", self.code())
            }
        }
    }

    fn lead_title(&self) -> String {
        let code = self.code();
        match self.finding.verdict {
            _ if self.finding.class == FindingClass::LostPrecision => {
                format!("infers a less precise type than others at {code}")
            }
            _ if self.is_about_revealed_type() => format!("and others differ on {code}"),
            FaultKind::FalsePositive => {
                let rule = self.complaints().find_map(|it| it.rule.as_deref());
                let verb = rule.map_or("rejects".to_owned(), |it| format!("reports `{it}` on"));
                format!("{verb} {code}, which others accept")
            }
            FaultKind::FalseNegative => format!("accepts {code}, which others reject"),
            FaultKind::Crash | FaultKind::Timeout | FaultKind::Unstable => self.neutral_title(),
        }
    }

    fn hang(&self) -> String {
        let finding = self.finding;
        let outcome = match finding.verdict {
            FaultKind::Crash => "runs out of memory",
            _ => "does not finish",
        };
        let Some(growth) = &finding.growth else {
            let lines = self.program.lines().count();
            return format!("{outcome} on a {lines}-line program");
        };
        let family = finding.generator.rsplit(':').next().unwrap_or_default();
        format!(
            "slows down steeply on {}: it needs over a second at size {}, and {outcome} at size {}",
            family.replace('-', " "),
            growth.smallest_size,
            growth.size
        )
    }

    fn crash(&self) -> String {
        let symptom = &self.finding.signature.symptom;
        match symptom.failure() {
            Some(FailureSignature::Report { message, frames }) => {
                let frame = frames.iter().find(|it| !PLUMBING.contains(&it.as_str()));
                let place = frame.or(frames.first()).map(|it| format!(" in `{it}`"));
                format!(
                    "crashes{}: {}",
                    place.unwrap_or_default(),
                    shortened(message, LONGEST_MESSAGE)
                )
            }
            Some(FailureSignature::StackOverflow(cycle)) => match cycle.first() {
                Some(frame) => format!("overflows its stack in `{frame}`"),
                None => format!("overflows its stack on {}", self.last_statement()),
            },
            Some(FailureSignature::OutOfMemory) => {
                format!("runs out of memory on {}", self.last_statement())
            }
            _ => format!("crashes: {symptom}"),
        }
    }

    /// A crash has no site. Reduction leaves little after the statement that sets it off.
    fn last_statement(&self) -> String {
        let lines = self.program.lines().count();
        let last = self.program.lines().next_back().unwrap_or_default();
        let last = shortened(last.trim_end_matches(": ..."), super::LONGEST_CODE);
        if lines == 1 {
            format!("`{last}`")
        } else {
            format!("{lines} lines that end in `{last}`")
        }
    }

    fn revealed_type(&self) -> String {
        let own = self.revealed(self.own_diagnostics());
        let own = own.map_or("nothing".to_owned(), |it| format!("`{it}`"));
        let value = self.argument_of("reveal_type").unwrap_or(self.code());
        let seen = self.finding.evidence.iter().find_map(Observed::of);
        let title = format!("infers {own} for {value}");
        let ending = match (self.finding.class, seen, self.revealed_by_others()) {
            (FindingClass::LostPrecision, _, Some((_, ty))) => {
                format!(", where others infer `{ty}`")
            }
            (_, Some(Observed::Revealed(seen)), _) => format!(", but it is {seen} at run time"),
            _ => String::new(),
        };
        self.with_guard(title, &ending)
    }

    fn false_positive(&self) -> String {
        let Some(complaint) = self.complaints().next() else {
            return format!("rejects the valid {}", self.code());
        };
        let is_about = |rules: &[&str]| {
            complaint
                .rule
                .as_deref()
                .is_some_and(|it| rules.contains(&it))
        };
        if let Some(value) = self
            .argument_of("assert_never")
            .filter(|_| is_about(&ASSIGNABILITY_RULES))
        {
            return self.with_guard(format!("does not narrow {value} to `Never`"), "");
        }
        match self.disputed_step(complaint).map(|step| &step.kind) {
            Some(StepKind::Assignment { given, wanted }) if is_about(&ASSIGNABILITY_RULES) => {
                self.with_place(format!("rejects {given} where {wanted} is required"))
            }
            Some(StepKind::SameType { value, ty }) if is_about(&ASSIGNABILITY_RULES) => self
                .with_guard(
                    format!("rejects {value} where its own type {ty} is required"),
                    "",
                ),
            Some(StepKind::Override { given, wanted }) if is_about(&OVERRIDE_RULES) => {
                if given == wanted {
                    "rejects an override that repeats the base method's signature".to_owned()
                } else {
                    format!("rejects an override that {given} of a method that {wanted}")
                }
            }
            _ => {
                let message = complaint.message.lines().next().unwrap_or_default();
                let title = format!("wrongly reports “{}”", shortened(message, LONGEST_MESSAGE));
                self.with_guard(title, "")
            }
        }
    }

    /// The valid assignment or override that a complaint points at. Some checkers point at the
    /// whole statement, which leaves no doubt only if it has just one.
    pub(super) fn disputed_step(&self, complaint: &Diagnostic) -> Option<&Step> {
        let steps = self
            .explanation()
            .steps
            .iter()
            .filter(|step| step.holds == Some(true) && step.kind.is_relation());
        let steps: Vec<&Step> = steps.collect();
        let at = self.offset_of(complaint);
        let pointed = steps
            .iter()
            .filter(|step| at.is_some_and(|at| step.range.contains(at)));
        let outermost = || {
            let is_inner = |step: &Step| {
                steps
                    .iter()
                    .any(|it| it.range != step.range && it.range.contains_range(step.range))
            };
            let mut outer = steps.iter().filter(|step| !is_inner(step));
            outer
                .next()
                .filter(|first| outer.all(|it| it.range == first.range))
        };
        pointed
            .min_by_key(|step| step.range.len())
            .or_else(outermost)
            .copied()
    }

    fn missed_error(&self) -> String {
        let run = self.proof_from(&[Phase::Runtime, Phase::Property]);
        match (self.proof_from(&[Phase::Oracle]), run) {
            (Some(rule), _) if run.is_none() || self.finding.class == FindingClass::Spec => {
                self.missed_rule(rule)
            }
            (_, Some(run)) => self.missed_failure(run),
            _ if self.finding.control().is_some() => format!(
                "accepts {}, but rejects a rewrite that should get the same answer",
                self.code()
            ),
            _ => format!("misses an error in {}", self.code()),
        }
    }

    fn missed_rule(&self, cited: &Evidence) -> String {
        match self.failed_step().map(|step| &step.kind) {
            Some(StepKind::Assignment { given, wanted }) => {
                self.with_place(format!("accepts {given} where {wanted} is required"))
            }
            Some(StepKind::Override { given, wanted }) => {
                format!("accepts an override that {given} of a method that {wanted}")
            }
            _ => {
                let message = self.broken_rule().map_or(&cited.message, |it| &it.message);
                format!("accepts {}, although {}", self.code(), clause(message))
            }
        }
    }

    /// The assignment or override that breaks the rule which the finding cites.
    pub(super) fn failed_step(&self) -> Option<&Step> {
        let rules = [
            "argument-type",
            "assignment-type",
            "override-type",
            "return-type",
            "yield-type",
        ];
        self.broken_rule()
            .filter(|it| rules.contains(&it.id.as_str()))?;
        let mut steps = self.explanation().steps.iter();
        steps.find(|it| it.holds == Some(false) && it.kind.is_relation())
    }

    fn missed_failure(&self, run: &Evidence) -> String {
        let code = self.code();
        match Observed::of(run) {
            Some(Observed::Reached(seen)) => match self.argument_of("assert_never") {
                Some(value) => self.with_guard(
                    format!("narrows {value} to `Never`"),
                    &format!(", but it is {seen} at run time"),
                ),
                None => format!("accepts {code}, which brings {seen} to `assert_never`"),
            },
            Some(Observed::Raised {
                exception,
                detail,
                line,
            }) => {
                let verb = if self.lines.contains(&line) {
                    "raises"
                } else {
                    "leads to"
                };
                let detail = shortened(detail, LONGEST_MESSAGE);
                format!("accepts {code}, which {verb} `{exception}`: {detail}")
            }
            Some(Observed::Broke {
                value,
                declared,
                line,
            }) => {
                let verb = match run.key.as_str() {
                    _ if !self.lines.contains(&line) => "leads to",
                    "argument" | "field" => "passes",
                    "assignment" | "item" => "assigns",
                    "return" => "returns",
                    "yield" => "yields",
                    _ => "gives",
                };
                let ending = format!(", although it {verb} {value} where `{declared}` is required");
                self.with_guard(format!("accepts {code}"), &ending)
            }
            Some(Observed::Revealed(_)) | None => {
                format!(
                    "accepts {code}, which fails at run time: {}",
                    clause(&run.message)
                )
            }
        }
    }

    /// The first argument of a call of `function` at the site.
    pub fn first_argument(&self, function: &str) -> Option<TextRange> {
        let (_, site) = self.site()?;
        let mut found = None;
        site.walk(|node| {
            if let AnyNodeRef::ExprCall(call) = node
                && last_name(&call.func) == Some(function)
            {
                found = found.or(call.arguments.args.first().map(Ranged::range));
            }
        });
        found
    }

    /// The same as code, between backticks.
    pub(super) fn argument_of(&self, function: &str) -> Option<String> {
        let source = &self.program[self.first_argument(function)?];
        Some(format!("`{}`", shortened(source, super::LONGEST_CODE)))
    }

    /// The test on the way to the site, if it is about a name that the site reads.
    pub(super) fn guard(&self) -> Option<String> {
        let (module, site) = self.site()?;
        let mut read = String::new();
        site.walk(|node| match node {
            AnyNodeRef::ExprName(name) if name.ctx.is_load() && !is_builtin(&name.id) => {
                read.extend([name.id.as_str(), " "]);
            }
            _ => {}
        });
        let guard = Guard::of(module, site.range).filter(|it| it.concerns(&read))?;
        Some(shortened(&guard.phrase(), LONGEST_MESSAGE))
    }

    /// Two short types say little, so the statement follows them.
    fn with_place(&self, start: String) -> String {
        if start.chars().count() > SHORT || self.guard().is_some() {
            return self.with_guard(start, "");
        }
        format!("{start}, in {}", self.code())
    }

    fn with_guard(&self, start: String, ending: &str) -> String {
        let guarded = self.guard().map(|guard| format!("{start} {guard}{ending}"));
        guarded
            .filter(|it| it.chars().count() <= LONGEST)
            .unwrap_or(start + ending)
    }

    /// Adds what the program needs and the title does not show yet: "(walrus, comprehension)".
    /// Those come first without which the checker was seen to give the right answer.
    fn with_features(&self, title: String) -> String {
        let finding = self.finding;
        let words = format!(
            " {} ",
            title.replace(
                |it: char| !it.is_alphanumeric() && it != '_' && it != '=',
                " "
            )
        );
        let words = words.to_lowercase().replace("named tuple", "namedtuple");
        let is_shown = |feature: &str| {
            words.contains(&format!(" {} ", feature.to_lowercase()))
                || feature.ends_with(" pattern") && title.contains("`case ")
                || feature.starts_with(char::is_uppercase) && title.contains(feature)
                || feature == "variadic tuple" && title.contains("*tuple[")
                || feature == "method in subclass" && title.contains("override")
        };
        // One feature may stand for several spellings, as `TypeGuard` does for `TypeIs`.
        let is_absent = |feature: &str| {
            is_code(feature)
                && !self.program.contains(feature)
                && !TYPE_VARIABLES.contains(&feature)
        };
        let mut features: Vec<&String> = (finding.signature.features.iter())
            .filter(|it| !COMMONPLACE.contains(&it.as_str()) && !is_distinction(it))
            .filter(|it| !is_shown(it) && !is_absent(it))
            .collect();
        if finding.growth.is_some() {
            features.clear();
        }
        let is_cure = |it: &String| {
            finding
                .cause
                .as_ref()
                .is_some_and(|cause| cause.cures.contains(it))
        };
        features.sort_by_key(|it| !is_cure(it));
        let spelled: Vec<String> = features
            .iter()
            .take(MOST_FEATURES)
            .map(|it| {
                if is_code(it) {
                    format!("`{it}`")
                } else {
                    (*it).clone()
                }
            })
            .collect();
        let with = |count| format!("{title} ({})", spelled[..count].join(", "));
        let fitting = (1..=spelled.len())
            .rev()
            .map(with)
            .find(|it| it.chars().count() <= ROOM);
        fitting.unwrap_or(title)
    }
}

/// Whether the complaint is that one type or method does not fit another.
pub(super) fn is_about_a_relation(complaint: &Diagnostic) -> bool {
    let mut rules = ASSIGNABILITY_RULES.iter().chain(&OVERRIDE_RULES);
    rules.any(|rule| complaint.rule.as_deref() == Some(rule))
}

/// Whether a feature is a name or a keyword of Python, and not a description such as "walrus".
fn is_code(feature: &str) -> bool {
    let is_word = is_identifier(feature) && feature.chars().all(|it| it.is_ascii_lowercase());
    !feature.contains([' ', '-']) && (!is_word || is_builtin(feature))
}
