//! Picks, for the findings that have one cause, the one that stands for them all.

use jiff::Timestamp;

use super::Profile;
use crate::model::finding::{Finding, Status};

/// A finding that is neither fixed nor withdrawn.
#[derive(Debug, Clone)]
pub struct Member {
    pub id: String,
    pub profile: Profile,
    pub first_seen: Timestamp,
    /// A person has reported or dismissed it, or it has regressed, so it must stay in view.
    pub is_marked: bool,
    /// The maintainers know of it, which the list must say of its cause.
    pub is_known_upstream: bool,
    /// The finding of which a person has called it a duplicate.
    pub duplicate_of: Option<String>,
}

impl Member {
    pub fn of(finding: &Finding) -> Self {
        Self {
            id: finding.id.clone(),
            profile: Profile::of(finding),
            first_seen: finding.first_seen,
            is_marked: match finding.status {
                Status::New | Status::Known => false,
                Status::Reported => (finding.history.last()).is_none_or(|it| it.version.is_none()),
                _ => true,
            },
            is_known_upstream: finding.is_known_upstream(),
            duplicate_of: finding.duplicated().map(str::to_owned),
        }
    }

    /// Of two members with one cause, the lower stands for the other.
    pub fn precedence(&self) -> (bool, bool, Timestamp, &str) {
        (
            !self.is_marked,
            !self.is_known_upstream,
            self.first_seen,
            &self.id,
        )
    }
}

/// For each member, the id of the one that it repeats. The order of `members` makes no difference.
///
/// A member is compared only with those that repeat nothing, so two causes are never joined by a
/// program that is like both.
pub fn representatives(members: &[Member]) -> Vec<Option<&str>> {
    let original = |index: usize| {
        let id = members[index].duplicate_of.as_ref()?;
        members.iter().position(|it| it.id == *id)
    };
    let (duplicates, mut order): (Vec<usize>, Vec<usize>) =
        (0..members.len()).partition(|&index| original(index).is_some());
    order.sort_by_key(|&index| members[index].precedence());
    let (mut chosen, mut repeats) = (Vec::<&Member>::new(), vec![None; members.len()]);
    for index in order {
        let member = &members[index];
        let same = (chosen.iter()).find(|it| it.profile.has_same_cause(&member.profile));
        match same.filter(|_| !member.is_marked) {
            Some(first) => repeats[index] = Some(first.id.as_str()),
            None => chosen.push(member),
        }
    }
    for index in duplicates {
        // Merged workspaces can give a circle of duplicates, all of which then stay listed.
        let mut chain = std::iter::successors(Some(index), |&it| original(it)).take(members.len());
        let last = chain.find(|&it| original(it).is_none());
        repeats[index] = last.map(|last| repeats[last].unwrap_or(&members[last].id));
    }
    repeats
}
