//! Why a checker that contradicts the evidence at a site may not be to blame for it.
//!
//! Each excuse names another site that could explain its answer. `JudgeReason` has an example
//! of each.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use ruff_python_ast::AnyNodeRef;

use crate::judge::answers::Case;
use crate::judge::evidence::{Claim, SiteEvidence};
use crate::judge::source::constructs::Construct;
use crate::judge::source::graph::Labels;
use crate::judge::verdict::suspects::Suspects;
use crate::model::verdict::Truth;
use crate::model::withheld::{JudgeReason, Withheld};

/// Most programs need few of these tables, so each is made when first asked for.
pub struct Excuses<'s, 'a> {
    case: &'s Case<'a>,
    evidence: &'s [SiteEvidence],
    ignored: OnceCell<Suspects<'s, 'a>>,
    proved_errors: OnceCell<Suspects<'s, 'a>>,
    /// See `invalid_dependency`.
    invalid_for_rules: OnceCell<Suspects<'s, 'a>>,
    invalid_for_runs: OnceCell<Suspects<'s, 'a>>,
    /// The sites that some checker flags and that are not proved valid.
    disputed: OnceCell<Suspects<'s, 'a>>,
    /// The sites that several independent tools flag.
    rejected: OnceCell<Suspects<'s, 'a>>,
    /// By checker.
    flagged: Vec<OnceCell<Suspects<'s, 'a>>>,
    /// By checker.
    missed: Vec<OnceCell<MissedErrors>>,
}

/// The proved errors that one checker does not flag, by the sites that they build on.
struct MissedErrors {
    by_dependency: Labels,
    by_cause: BTreeMap<usize, usize>,
}

impl<'s, 'a> Excuses<'s, 'a> {
    pub fn new(case: &'s Case<'a>, evidence: &'s [SiteEvidence]) -> Self {
        Self {
            case,
            evidence,
            ignored: OnceCell::new(),
            proved_errors: OnceCell::new(),
            invalid_for_rules: OnceCell::new(),
            invalid_for_runs: OnceCell::new(),
            disputed: OnceCell::new(),
            rejected: OnceCell::new(),
            flagged: case.checkers.iter().map(|_| OnceCell::new()).collect(),
            missed: case.checkers.iter().map(|_| OnceCell::new()).collect(),
        }
    }

    /// The excuse of a checker that contradicts `truth` at `site`.
    pub fn find(&self, checker: usize, site: usize, truth: Truth) -> Option<Withheld> {
        let causes = self.causes(site, truth);
        (self.ignore_comment(site, &causes)).or_else(|| match truth {
            Truth::Error => self.for_silence(checker, site, &causes),
            _ => self.for_flag(checker, site, &causes),
        })
    }

    /// Whether the site builds on one that several independent tools flag.
    pub fn depends_on_rejected_line(&self, site: usize) -> bool {
        let is_rejected = |other: usize| {
            let dispute = &self.case.disputes[other];
            self.case.opinions(|it| dispute.is_spoilt_for(it)) > 1
        };
        let rejected = self.suspects(&self.rejected, is_rejected);
        rejected
            .first(site, &self.causes(site, Truth::Ok))
            .is_some()
    }

    fn ignore_comment(&self, site: usize, causes: &BTreeSet<usize>) -> Option<Withheld> {
        let is_ignored = |site| self.case.context.has(Construct::Ignored, site);
        let ignored = Some(site).filter(|&site| is_ignored(site));
        let ignored =
            ignored.or_else(|| self.suspects(&self.ignored, is_ignored).first(site, causes));
        self.because(JudgeReason::IgnoreComment, ignored)
    }

    /// For a checker that misses an error.
    fn for_silence(
        &self,
        checker: usize,
        site: usize,
        causes: &BTreeSet<usize>,
    ) -> Option<Withheld> {
        let is_flagged = |&cause: &usize| self.case.disputes[cause].is_flagged_by(checker);
        let reported = causes.iter().copied().find(is_flagged);
        (self.because(JudgeReason::CauseReported, reported))
            .or_else(|| self.own_error(self.flagged_by(checker).first(site, causes)?))
            .or_else(|| self.invalid_dependency(site))
    }

    /// A site that this one builds on, and that is proved an error or rejected by several tools.
    ///
    /// Two tools are enough to stop a rule, which reasons from the definitions. A fault that
    /// CPython showed is there whatever they mean, so it takes most of the tools to stop that.
    /// The causes of the error are left out: a checker that misses both is wrong about one.
    fn invalid_dependency(&self, site: usize) -> Option<Withheld> {
        let is_witnessed = (self.evidence[site].claims.iter()).any(Claim::is_witnessed);
        let is_error = |other: usize| self.evidence[other].proves(Truth::Error);
        let is_rejected = |other: usize| {
            let complaints = &self.case.disputes[other].complaints;
            let rejecting = self.case.tools(other, |it| !complaints[it].is_empty());
            let is_most = 2 * rejecting > self.case.tools(other, |_| true);
            rejecting > 1 && (is_most || !is_witnessed) && !self.evidence[other].proves(Truth::Ok)
        };
        let table = if is_witnessed {
            &self.invalid_for_runs
        } else {
            &self.invalid_for_rules
        };
        let suspects = self.suspects(table, |other| is_error(other) || is_rejected(other));
        let invalid = suspects.first_outside_cycle(site, &BTreeSet::new())?;
        let reason = if is_error(invalid) {
            JudgeReason::DependsOnError
        } else {
            JudgeReason::DependsOnDisputedLine
        };
        self.because(reason, Some(invalid))
    }

    /// For a checker that flags a valid site.
    fn for_flag(&self, checker: usize, site: usize, causes: &BTreeSet<usize>) -> Option<Withheld> {
        if let Some(flagged) = self.flagged_by(checker).first_outside_cycle(site, causes) {
            return self.own_error(flagged);
        }
        let is_error = |other: usize| self.evidence[other].proves(Truth::Error);
        let is_disputed = |other: usize| {
            self.case.disputes[other].is_spoilt() && !self.evidence[other].proves(Truth::Ok)
        };
        let error = self.suspects(&self.proved_errors, is_error);
        (self.because(JudgeReason::DependsOnError, error.first(site, causes)))
            .or_else(|| self.because(JudgeReason::ReportsLaterError, self.missed(checker, site)))
            .or_else(|| {
                let disputed = self.suspects(&self.disputed, is_disputed);
                self.because(
                    JudgeReason::DependsOnDisputedLine,
                    disputed.first(site, causes),
                )
            })
    }

    fn own_error(&self, flagged: usize) -> Option<Withheld> {
        let reason = match self.case.context.sites[flagged].nodes[0] {
            AnyNodeRef::StmtImport(_) | AnyNodeRef::StmtImportFrom(_) => {
                JudgeReason::UnresolvedImport
            }
            _ => JudgeReason::FollowsFromOwnError,
        };
        self.because(reason, Some(flagged))
    }

    /// The other sites at which a checker could report what the evidence says of `site`.
    fn causes(&self, site: usize, truth: Truth) -> BTreeSet<usize> {
        let claims = self.evidence[site].claims.iter();
        let agreeing = claims.filter(|claim| claim.evidence.claim == truth);
        let given = agreeing.flat_map(|claim| claim.causes.iter().copied());
        let causes = given.chain(self.returns_of(site));
        causes.filter(|&cause| cause != site).collect()
    }

    /// Checkers report a fault of a whole function on its header, or on a `return` or `yield`.
    fn returns_of(&self, header: usize) -> impl Iterator<Item = usize> {
        let context = &self.case.context;
        let gives_result = |&inner: &usize| {
            let mut found = false;
            context.sites[inner].walk(|node| {
                found |= matches!(node, AnyNodeRef::StmtReturn(_) | AnyNodeRef::ExprYield(_));
            });
            found
        };
        let body = (context.function_at(header)).map(|_| context.outline().descendants(header));
        body.into_iter().flatten().filter(gives_result)
    }

    /// A proved error that builds on `site`, and that the checker does not flag.
    fn missed(&self, checker: usize, site: usize) -> Option<usize> {
        let missed = self.missed[checker].get_or_init(|| {
            let errors: Vec<_> = (self.evidence.iter().flat_map(|site| &site.claims))
                .filter(|claim| claim.proves(Truth::Error))
                .filter(|claim| !self.case.disputes[claim.site].is_flagged_by(checker))
                .collect();
            let seeds = errors.iter().map(|claim| (claim.site, claim.site));
            let by_cause = (errors.iter().rev())
                .flat_map(|claim| claim.causes.iter().map(|&cause| (cause, claim.site)));
            MissedErrors {
                by_dependency: (self.case.context.dependencies().graph()).spread_to_targets(seeds),
                by_cause: by_cause.collect(),
            }
        });
        let by_cause = missed.by_cause.get(&site).copied();
        by_cause.or(missed.by_dependency.of(site).next())
    }

    fn flagged_by(&self, checker: usize) -> &Suspects<'s, 'a> {
        let is_flagged = |site: usize| self.case.disputes[site].is_spoilt_for(checker);
        self.suspects(&self.flagged[checker], is_flagged)
    }

    fn suspects<'t>(
        &self,
        table: &'t OnceCell<Suspects<'s, 'a>>,
        is_suspect: impl Fn(usize) -> bool,
    ) -> &'t Suspects<'s, 'a> {
        table.get_or_init(|| Suspects::new(&self.case.context, is_suspect))
    }

    fn because(&self, reason: JudgeReason, obstacle: Option<usize>) -> Option<Withheld> {
        Some(self.case.context.withheld(reason, obstacle?))
    }
}
