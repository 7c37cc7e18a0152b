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
    /// It was reported or dismissed, or has regressed, so it must stay in view.
    pub is_marked: bool,
}

impl Member {
    pub fn of(finding: &Finding) -> Self {
        Self {
            id: finding.id.clone(),
            profile: Profile::of(finding),
            first_seen: finding.first_seen,
            is_marked: !matches!(finding.status, Status::New | Status::Known),
        }
    }

    /// Of two members with one cause, the lower stands for the other.
    pub fn precedence(&self) -> (bool, Timestamp, &str) {
        (!self.is_marked, self.first_seen, &self.id)
    }
}

/// For each member, the id of the one that it repeats. The order of `members` makes no difference.
///
/// A member is compared only with those that repeat nothing, so two causes are never joined by a
/// program that is like both.
pub fn representatives(members: &[Member]) -> Vec<Option<&str>> {
    let mut order: Vec<usize> = (0..members.len()).collect();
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
    repeats
}
