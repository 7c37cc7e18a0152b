//! Decides what a free lane does next.
//!
//! A lane hunts only while fewer than two batches of proved programs wait. That leaves a choice of
//! what to reduce first, and finds nothing that there is no time to reduce. So no proved
//! program is dropped, and a workspace with a long queue works that off before it hunts. Leads get
//! a fixed share of the time, about a tenth.

use std::time::Duration;

/// Programs are reduced side by side, because the quick checkers are started for each round.
const BATCH: usize = 48;
/// The first batch is small, so that its findings are stored soon.
const FIRST_BATCH: usize = 8;
/// Near the end a batch shrinks, to as many reductions as fit at this pace.
const TIME_PER_REDUCTION: Duration = Duration::from_millis(1500);
const LAST_BATCH: usize = 6;
/// With less time left than this, a batch is reduced to its end and carries nothing over.
const TIME_FOR_ANOTHER_BATCH: Duration = Duration::from_mins(2);
/// Where proofs are rare, they wait no longer than this for a full batch.
const LONGEST_WAIT: Duration = Duration::from_secs(15);
/// Leads get one batch for this much time in all the lanes together, which is about a tenth of it.
/// It begins halfway through that time.
const TIME_PER_LEAD_BATCH: Duration = Duration::from_mins(5);
const LEAD_BATCH: usize = 20;
/// They get one more once nothing is left to generate.
const LAST_LEAD_BATCH: usize = 120;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Hunt,
    Reduce {
        limit: usize,
        another_follows: bool,
    },
    ReduceLeads {
        limit: usize,
    },
    /// Another lane's hunt may yet bring work.
    Wait,
    Leave,
}

/// How things stand for the lane that asks.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// Queued tasks that no lane has claimed.
    pub proved: usize,
    pub leads: usize,
    /// This lane has carried reductions over from its last batch.
    pub has_unfinished: bool,
    pub elapsed: Duration,
    pub left: Duration,
}

pub struct Roster {
    lanes: u32,
    most_hunters: usize,
    hunters: usize,
    is_exhausted: bool,
    /// When the first hunt after the last batch of proved programs began.
    hunting_since: Option<Duration>,
    /// The size of the next batch, if there is time for it.
    batch: usize,
    lead_batches: u32,
    has_begun_last_leads: bool,
}

impl Roster {
    pub fn new(lanes: usize, most_hunters: usize) -> Self {
        Self {
            lanes: lanes as u32,
            most_hunters,
            hunters: 0,
            is_exhausted: false,
            hunting_since: None,
            batch: FIRST_BATCH,
            lead_batches: 0,
            has_begun_last_leads: false,
        }
    }

    /// After `Hunt`, the lane must call `end_hunt`.
    #[expect(clippy::cast_sign_loss, reason = "a duration is never negative")]
    pub fn next(&mut self, outlook: &Outlook) -> Job {
        let fitting = outlook.left.div_duration_f64(TIME_PER_REDUCTION) as usize;
        let limit = self.batch.min(fitting.max(LAST_BATCH));
        let has_work = outlook.proved > 0 || outlook.has_unfinished;
        let has_waited =
            (self.hunting_since).is_some_and(|it| outlook.elapsed >= it + LONGEST_WAIT);
        let is_due = outlook.proved >= 2 * limit || has_work && has_waited;
        let lane_time = outlook.elapsed.saturating_mul(self.lanes);
        let is_leads_turn = lane_time >= TIME_PER_LEAD_BATCH / 2 * (2 * self.lead_batches + 1);

        if outlook.leads > 0 && is_leads_turn && fitting >= 2 * LEAD_BATCH {
            self.lead_batches += 1;
            Job::ReduceLeads { limit: LEAD_BATCH }
        } else if !is_due && !self.is_exhausted && self.hunters < self.most_hunters {
            self.hunters += 1;
            self.hunting_since.get_or_insert(outlook.elapsed);
            Job::Hunt
        } else if has_work {
            (self.hunting_since, self.batch) = (None, BATCH);
            let has_more = !self.is_exhausted || outlook.proved > limit;
            Job::Reduce {
                limit,
                another_follows: has_more && outlook.left >= TIME_FOR_ANOTHER_BATCH,
            }
        } else if self.hunters > 0 {
            Job::Wait
        } else if outlook.leads > 0 && !self.has_begun_last_leads {
            self.has_begun_last_leads = true;
            let limit = LAST_LEAD_BATCH.min(fitting.max(1));
            Job::ReduceLeads { limit }
        } else {
            Job::Leave
        }
    }

    pub fn end_hunt(&mut self, has_more: bool) {
        self.hunters -= 1;
        self.is_exhausted |= !has_more;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outlook(proved: usize, seconds: u64) -> Outlook {
        Outlook {
            proved,
            elapsed: Duration::from_secs(seconds),
            left: Duration::from_hours(8),
            ..Outlook::default()
        }
    }

    fn reduces(job: Job) -> Option<usize> {
        match job {
            Job::Reduce { limit, .. } => Some(limit),
            _ => None,
        }
    }

    #[test]
    fn a_long_night_reduces_at_once_and_hunts_only_below_two_batches() {
        let mut roster = Roster::new(2, 2);
        assert_eq!(roster.next(&outlook(0, 0)), Job::Hunt);
        assert_eq!(reduces(roster.next(&outlook(20, 5))), Some(FIRST_BATCH));
        assert_eq!(reduces(roster.next(&outlook(2 * BATCH, 6))), Some(BATCH));
        assert_eq!(roster.next(&outlook(2 * BATCH - 1, 7)), Job::Hunt);
    }

    #[test]
    fn a_lone_proof_does_not_wait_for_a_batch() {
        let mut roster = Roster::new(2, 2);
        assert_eq!(roster.next(&outlook(1, 0)), Job::Hunt);
        assert!(reduces(roster.next(&outlook(1, LONGEST_WAIT.as_secs()))).is_some());
    }

    #[test]
    fn lanes_leave_only_after_the_last_hunt_and_one_batch_of_leads() {
        let mut roster = Roster::new(2, 1);
        let leads = Outlook {
            leads: 500,
            ..outlook(0, 1)
        };
        assert_eq!(roster.next(&leads), Job::Hunt);
        assert_eq!(roster.next(&leads), Job::Wait);
        roster.end_hunt(false);
        assert!(reduces(roster.next(&outlook(1, 1))).is_some());
        let limit = LAST_LEAD_BATCH;
        assert_eq!(roster.next(&leads), Job::ReduceLeads { limit });
        assert_eq!(roster.next(&leads), Job::Leave);
    }

    #[test]
    fn leads_get_their_turn_however_many_proofs_wait() {
        let mut roster = Roster::new(2, 2);
        let busy = Outlook {
            leads: 50,
            ..outlook(1000, TIME_PER_LEAD_BATCH.as_secs() / 2)
        };
        assert_eq!(roster.next(&busy), Job::ReduceLeads { limit: LEAD_BATCH });
        assert!(reduces(roster.next(&busy)).is_some());
    }
}
