//! Removes one construct at a time from a reduced program, and sees what the checker then says.
//!
//! A second checker, the *reference*, was right about the site. An edit counts only if the
//! reference says the same there afterwards, so that the site still poses the same question.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::{constructs, reveal};
use crate::control::probe::Probe;
use crate::model::cause::{Cause, Constructs};
use crate::model::diagnostic::{Outcome, Severity};
use crate::model::finding::FaultKind;
use crate::syntax::Module;
use crate::syntax::view::View;
use crate::triage::Draft;
use crate::triage::reduce::single_edits;

/// How many edits are tried that remove the same constructs.
const TRIES: usize = 4;
const MOST_ABLATIONS: usize = 60;

/// The programs that find the cause of one fault.
pub struct Experiments {
    fault: FaultKind,
    /// The unchanged program first.
    ablations: Vec<Ablation>,
    question: Option<Probe>,
    constructs: Constructs,
}

struct Ablation {
    text: String,
    site: RangeInclusive<u32>,
    /// The constructs of which it has fewer.
    removed: Constructs,
    /// Those of which it has none left.
    gone: Constructs,
}

impl Experiments {
    /// `None` if the program does not parse.
    pub fn plan(draft: &Draft, fault: FaultKind) -> Option<Self> {
        let module = Module::parse(&draft.text).ok()?;
        let view = View::new(&module, draft.line);
        let before = constructs::count(&view);
        let mut ablations = vec![Ablation::new(draft, &before)?];
        let mut tries: BTreeMap<Constructs, usize> = BTreeMap::new();
        let mut is_wanted = |it: &Ablation| {
            let count = tries.entry(it.removed.clone()).or_default();
            *count += 1;
            !it.removed.is_empty() && *count <= TRIES
        };
        let edited = single_edits(&view).filter_map(|it| Ablation::new(&it, &before));
        ablations.extend(edited.filter(|it| is_wanted(it)).take(MOST_ABLATIONS));
        Some(Self {
            fault,
            ablations,
            question: reveal::question(&view),
            constructs: before.into_keys().collect(),
        })
    }

    /// The lines of the site in the unchanged program.
    pub fn site(&self) -> &RangeInclusive<u32> {
        &self.ablations[0].site
    }

    pub fn for_reference(&self) -> impl Iterator<Item = &str> {
        self.ablations.iter().map(|it| it.text.as_str())
    }

    pub fn for_accused(&self) -> impl Iterator<Item = &str> {
        (self.for_reference()).chain(self.question.iter().map(|it| it.text.as_str()))
    }

    /// Takes the answers to `for_accused` and `for_reference`; a crash or a hang needs no reference.
    /// `None` if the unchanged program did not show the fault.
    pub fn conclude(
        &self,
        program_id: &str,
        accused: &[Outcome],
        reference: &[Outcome],
    ) -> Option<Cause> {
        let said = |outcomes: &[Outcome], index: usize| {
            errors_at(outcomes.get(index)?, &self.ablations[index].site)
        };
        // `None` if the ablation shows nothing.
        let is_cured = |index: usize| {
            let now = said(accused, index);
            if self.fault.is_failure() {
                return Some(now.is_some());
            }
            let (now, right) = (now?, said(reference, index)?);
            (Some(&right) == said(reference, 0).as_ref())
                .then_some(now.is_empty() == right.is_empty())
        };
        if is_cured(0)? {
            return None;
        }
        let (mut needs, mut curing) = (self.constructs.clone(), Vec::new());
        for (index, ablation) in self.ablations.iter().enumerate() {
            match is_cured(index) {
                Some(true) => curing.push(&ablation.removed),
                Some(false) => needs.retain(|it| !ablation.gone.contains(it)),
                None => {}
            }
        }
        // An edit that removes more than another cure does is explained by that one.
        let is_smallest = |one: &&&Constructs| {
            !curing
                .iter()
                .any(|it| it.len() < one.len() && it.is_subset(one))
        };
        let cures = curing.iter().filter(is_smallest).copied().flatten();
        let asked = self
            .question
            .as_ref()
            .zip(accused.get(self.ablations.len()));
        Some(Cause {
            revision: Cause::REVISION,
            program_id: program_id.to_owned(),
            cures: cures.filter(|it| needs.contains(*it)).cloned().collect(),
            needs,
            revealed: asked.and_then(|(question, outcome)| reveal::answer(question, outcome)),
        })
    }
}

impl Ablation {
    fn new(draft: &Draft, before: &BTreeMap<String, usize>) -> Option<Self> {
        let module = Module::parse(&draft.text).ok()?;
        let view = View::new(&module, draft.line);
        let after = constructs::count(&view);
        let fewer = before.iter().filter(|it| after.get(it.0) < Some(it.1));
        let removed: Constructs = fewer.map(|it| it.0.clone()).collect();
        let site = view.site.unwrap_or_default();
        Some(Self {
            text: draft.text.clone(),
            site: module.line_at(site.start())..=module.line_at(site.end()),
            gone: (removed
                .iter()
                .filter(|it| !after.contains_key(*it))
                .cloned())
            .collect(),
            removed,
        })
    }
}

/// The rules of the errors and warnings on `lines`. `None` if the checker crashed or hung.
pub fn errors_at(outcome: &Outcome, lines: &RangeInclusive<u32>) -> Option<BTreeSet<String>> {
    let Outcome::Diagnostics(diagnostics) = outcome else {
        return None;
    };
    let errors = diagnostics
        .iter()
        .filter(|it| it.severity != Severity::Note && lines.contains(&it.line));
    Some(
        errors
            .map(|it| it.rule.clone().unwrap_or_default())
            .collect(),
    )
}
