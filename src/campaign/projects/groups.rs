//! Groups a project's errors by checker, rule and likely cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Files;
use crate::campaign::shrink::Job;
use crate::model::diagnostic::Diagnostic;
use crate::model::evaluation::{Citation, SiteResult};
use crate::model::project::{ErrorGroup, GroupedError, Project, Standing};
use crate::triage::complaint::{Complaint, main_error};
use crate::triage::difference::Difference;

/// One checker's main error at one site.
pub struct Reported<'a> {
    /// From the import root.
    pub file: &'a str,
    pub site: &'a SiteResult,
    pub checker: &'a str,
    pub error: &'a Diagnostic,
    standing: Standing,
}

impl Reported<'_> {
    pub fn job(&self, project: &Project) -> Job {
        let difference = Difference::of_error(self.site, self.checker, self.error);
        Job::in_project(project, self.file, Some(self.site.start_line), difference)
    }

    fn explanation(&self) -> Option<&Citation> {
        let first = self.site.known_differences.first();
        first.filter(|_| self.standing == Standing::Explained)
    }
}

/// In the order of their standing, and then the largest first.
pub fn of(files: &Files) -> Vec<ErrorGroup> {
    let written = grouped(files).into_iter().map(|members| {
        let entry = |it: &Reported<'_>| {
            let flagging = it.site.answers.iter().filter(|(_, answer)| answer.flags);
            let also = flagging.map(|(name, _)| name.clone());
            GroupedError {
                path: files[it.file].path.clone(),
                line: it.error.line,
                message: it.error.message.clone(),
                also: also.filter(|name| name != it.checker).collect(),
            }
        };
        let first = &members[0];
        ErrorGroup {
            checker: first.checker.to_owned(),
            rule: first.error.rule.clone(),
            standing: first.standing,
            known_difference: first.explanation().cloned(),
            sites: members.iter().map(entry).collect(),
        }
    });
    let mut groups: Vec<ErrorGroup> = written.collect();
    groups.sort_by_key(|group| (group.standing, Reverse(group.sites.len())));
    groups
}

/// For each group of errors that at least half of the checkers do not share, the error in the
/// shortest statement.
pub fn disputed_errors(files: &Files) -> Vec<Reported<'_>> {
    let groups = grouped(files).into_iter();
    let disputed = groups.filter(|members| members[0].standing == Standing::Disputed);
    let size = |it: &Reported<'_>| (it.site.votes().0, it.site.end_line - it.site.start_line);
    disputed
        .filter_map(|members| members.into_iter().min_by_key(size))
        .collect()
}

/// No group is empty.
fn grouped(files: &Files) -> Vec<Vec<Reported<'_>>> {
    let mut groups: BTreeMap<_, Vec<Reported<'_>>> = BTreeMap::new();
    for (file, result) in files {
        for reported in result.sites.iter().flat_map(|site| errors_at(file, site)) {
            let cause = match reported.explanation() {
                Some(known) => known.id.clone(),
                None => Complaint::of(reported.error).likely_cause(),
            };
            let key = (
                reported.standing,
                reported.checker,
                &reported.error.rule,
                cause,
            );
            groups.entry(key).or_default().push(reported);
        }
    }
    groups.into_values().collect()
}

/// An error that most checkers share is given once, in the words of the first of them.
fn errors_at<'a>(file: &'a str, site: &'a SiteResult) -> Vec<Reported<'a>> {
    let flagging = site.answers.values().filter(|it| it.flags).count();
    let (is_shared, accepting) = (2 * flagging > site.answers.len(), site.votes().1);
    let mut errors: Vec<Reported<'a>> = Vec::new();
    for (checker, answer) in site.answers.iter().filter(|(_, it)| it.flags) {
        let standing = match () {
            () if answer.allowed || accepting == 0 && !is_shared => Standing::Explained,
            () if !is_shared => Standing::Disputed,
            () if errors.iter().any(|it| it.standing == Standing::Shared) => continue,
            () => Standing::Shared,
        };
        errors.extend(main_error(answer).map(|error| Reported {
            file,
            site,
            checker,
            error,
            standing,
        }));
    }
    errors
}
