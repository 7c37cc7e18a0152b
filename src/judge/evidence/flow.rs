//! The inferencer's evidence: a path on which a site fails, or that the class which the checkers
//! complain of can never get there. The inferencer makes guesses, so this gives leads.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::infer::{self, Flow, Library};
use crate::judge::answers::Case;
use crate::judge::answers::messages::Messages;
use crate::judge::evidence::Claim;
use crate::judge::evidence::refutations::Kind;
use crate::judge::evidence::revealed;
use crate::model::diagnostic::Diagnostic;
use crate::model::strength::Strength;
use crate::model::verdict::{Evidence, Phase, Truth};

pub type Stubs = LazyLock<Option<Library>, Box<dyn FnOnce() -> Option<Library> + Send>>;

/// Claims about the sites that diverge. The inferencer runs only if there is one.
pub fn claims(case: &Case<'_>, messages: &Messages, stubs: &Stubs) -> Vec<Claim> {
    let diverges = |&site: &usize| case.disputes[site].diverges();
    let sites: Vec<usize> = case.flagged_sites().filter(diverges).collect();
    if sites.is_empty() {
        return Vec::new();
    }
    let Some(library) = &**stubs else {
        return Vec::new();
    };
    let flow = infer::flow(case.context.module, library);
    let mut first_faults = BTreeMap::new();
    for fault in &flow.faults {
        let site = case.context.site_spanning(fault.line);
        first_faults.entry(site).or_insert(fault);
    }
    let claim = |site| {
        let evidence = match first_faults.get(&Some(site)) {
            Some(fault) => {
                let message = fault.message.clone();
                Evidence::new(
                    Phase::Flow,
                    Truth::Error,
                    Strength::ANALYSIS,
                    "failing-path",
                    message,
                )
            }
            None => absence(case, messages, &flow, site)?,
        };
        Some(Claim::new(site, evidence))
    };
    sites.into_iter().filter_map(claim).collect()
}

/// Evidence that every complaint at the site is about a class that no path brings there.
///
/// ```python
/// name = None
/// name = "a"
/// name.upper()  # "`None` has no attribute `upper`", but `name` is never `None` here
/// ```
fn absence(case: &Case<'_>, messages: &Messages, flow: &Flow, site: usize) -> Option<Evidence> {
    let lines = case.context.sites[site].start_line..=case.context.sites[site].end_line;
    let absent = |checker: usize, said: &Diagnostic| {
        let blames = messages.asserted(case, checker, said);
        let (_, found) = blames
            .into_iter()
            .find(|(kind, _)| *kind == Kind::Culprit)?;
        let spellings = ["class", "other"]
            .into_iter()
            .filter_map(|group| found.name(group));
        let mut classes = spellings.flat_map(|spelling| revealed::classes_in(spelling.as_str()));
        classes.find(|class| flow.never_brings(lines.clone(), class))
    };
    let complaints = (case.disputes[site].complaints.iter().enumerate())
        .flat_map(|(checker, all)| all.iter().map(move |said| (checker, *said)));
    let mut classes: Vec<String> =
        (complaints.map(|(checker, said)| absent(checker, said))).collect::<Option<_>>()?;
    classes.sort();
    classes.dedup();
    let message = format!("No path brings `{}` here.", classes.join("` or `"));
    let key = Kind::Culprit.key();
    Some(Evidence::new(
        Phase::Flow,
        Truth::Ok,
        Strength::ANALYSIS,
        key,
        message,
    ))
}
