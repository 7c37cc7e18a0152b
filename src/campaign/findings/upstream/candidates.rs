//! Chooses the known bugs whose programs are worth running for a finding.

use crate::mine;
use crate::model::diagnostic::Tool;
use crate::model::program::Provenance;
use crate::model::seed::{Issue, MINED, STARTER, State};
use crate::model::signature::Features;
use crate::model::upstream::{KnownBug, Marker, Source, Upstream};
use crate::store::corpus::Entry;
use crate::store::seeds;
use crate::triage::upstream::{Sought, features_of};

/// A tracker has hundreds of open issues with any common feature. Only the most alike are run.
const MOST_ISSUES: usize = 20;

/// All that is on record for one checker.
pub struct Catalogue<'a> {
    tool: Tool,
    issues: &'a [Issue],
    /// The open issues' programs, then those of tests and conformance results.
    bugs: Vec<(KnownBug, Features)>,
}

/// What is to be found out about one finding.
pub struct Question {
    pub sought: Sought,
    pub candidates: Vec<KnownBug>,
    /// Set if the finding was reduced from an issue's own program, which then needs no second run.
    pub own_issue: Option<Upstream>,
}

impl<'a> Catalogue<'a> {
    pub fn new(tool: Tool, issues: &'a [Issue], marked: Vec<KnownBug>) -> Self {
        let open = (issues.iter()).filter(|it| it.checker == Some(tool) && it.state == State::Open);
        let bugs = open.flat_map(|it| bugs_in(tool, it)).chain(marked);
        let with_features = |bug: KnownBug| {
            let features = features_of(&bug.code);
            (bug, features)
        };
        Self {
            tool,
            issues,
            bugs: bugs.map(with_features).collect(),
        }
    }

    /// `origin` is that of a program which led to the finding.
    pub fn question(&self, Entry { finding, text }: &Entry, origin: &Provenance) -> Question {
        let sought = Sought::of(finding, text);
        let has_kind = |bug: &KnownBug| bug.markers.iter().any(|it| it.allows(sought.kind));
        let mut alike: Vec<(Option<(usize, usize)>, &KnownBug)> = Vec::new();
        for (bug, features) in self.bugs.iter().filter(|it| has_kind(&it.0)) {
            // These have, among others, the issues that quote the finding's traceback. They go first.
            if bug.record.source.is_issue()
                && (finding.likely_duplicates.iter()).any(|it| it.url == bug.record.url)
            {
                alike.push((None, bug));
            } else if let Some(distance) = sought.distance(features) {
                alike.push((Some(distance), bug));
            }
        }
        alike.sort_by_key(|it| it.0);
        let (issues, marked): (Vec<&KnownBug>, Vec<_>) =
            (alike.into_iter().map(|it| it.1)).partition(|it| it.record.source.is_issue());
        let others = issues.into_iter().take(MOST_ISSUES).chain(marked).cloned();

        let mut of_seed = self.bugs_of_seed(origin);
        of_seed.retain(has_kind);
        let is_unchanged = [STARTER, MINED].contains(&origin.generator.as_str());
        match of_seed.first().filter(|_| is_unchanged) {
            Some(own) => Question {
                sought,
                candidates: Vec::new(),
                own_issue: Some(own.record.clone()),
            },
            None => Question {
                sought,
                candidates: of_seed.into_iter().chain(others).collect(),
                own_issue: None,
            },
        }
    }

    /// The programs of the issue behind a seed, if that is in this checker's tracker. A starter
    /// stands in for the issue that it is modelled on.
    fn bugs_of_seed(&self, origin: &Provenance) -> Vec<KnownBug> {
        let Some(url) = &origin.seed_url else {
            return Vec::new();
        };
        let mined = self.issues.iter().find(|it| it.url == *url);
        let mut bugs: Vec<KnownBug> = (mined.iter())
            .filter(|it| it.checker == Some(self.tool))
            .flat_map(|it| bugs_in(self.tool, it))
            .collect();
        if let Some((checker, name)) = mine::issue_at(url).filter(|it| it.0 == self.tool) {
            let record = mined.map_or_else(
                || Upstream {
                    source: Source::SeedIssue,
                    title: name,
                    url: url.clone(),
                },
                record_of,
            );
            bugs.extend(seeds::starter_modelled_on(url).map(|code| KnownBug {
                checker,
                record,
                code,
                markers: vec![Marker::default()],
            }));
        }
        bugs
    }
}

/// One for each program in the issue.
fn bugs_in(checker: Tool, issue: &Issue) -> impl Iterator<Item = KnownBug> {
    issue.code.iter().map(move |code| KnownBug {
        checker,
        record: record_of(issue),
        code: code.clone(),
        markers: vec![Marker {
            kind: issue.kind,
            ..Marker::default()
        }],
    })
}

fn record_of(issue: &Issue) -> Upstream {
    Upstream {
        source: match issue.state {
            State::Open => Source::OpenIssue,
            State::Closed => Source::ClosedIssue,
        },
        title: issue.title.clone(),
        url: issue.url.clone(),
    }
}
