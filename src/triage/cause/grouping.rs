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
/// A member is compared only with those that repeat nothing, and with those that a person has
/// called duplicates. So two causes are never joined by a program that is like both.
pub fn representatives(members: &[Member]) -> Vec<Option<&str>> {
    let original = |index: usize| {
        let id = members[index].duplicate_of.as_ref()?;
        members.iter().position(|it| it.id == *id)
    };
    // Merged workspaces can give a circle of duplicates, all of which then stay listed.
    let end_of_chain = |index: usize| {
        let mut chain = std::iter::successors(Some(index), |&it| original(it)).take(members.len());
        Some((index, chain.find(|&it| original(it).is_none())?))
    };
    let (duplicates, mut order): (Vec<usize>, Vec<usize>) =
        (0..members.len()).partition(|&index| original(index).is_some());
    let mut duplicates: Vec<_> = duplicates.into_iter().filter_map(end_of_chain).collect();
    duplicates.sort_by_key(|it| members[it.0].precedence());
    order.sort_by_key(|&index| members[index].precedence());

    let (mut chosen, mut repeats) = (Vec::<usize>::new(), vec![None; members.len()]);
    let mut followers = Vec::new();
    for index in order {
        let member = &members[index];
        let is_like = |other: usize| {
            !member.is_marked && members[other].profile.has_same_cause(&member.profile)
        };
        if let Some(&first) = chosen.iter().find(|&&it| is_like(it)) {
            repeats[index] = Some(members[first].id.as_str());
        } else if let Some(&(_, end)) = duplicates.iter().find(|it| is_like(it.0))
            && duplicates.iter().all(|it| it.1 != index)
            && !member.is_known_upstream
        {
            followers.push((index, end));
        } else {
            chosen.push(index);
        }
    }
    for (index, end) in duplicates.into_iter().chain(followers) {
        repeats[index] = Some(repeats[end].unwrap_or(&members[end].id));
    }
    repeats
}
