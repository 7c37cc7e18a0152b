//! Limits on how much work a file can cause. Past a limit the answer is "unknown".
//!
//! A few lines of Python can describe a type of any size, or a comparison that never ends:
//!
//! ```python
//! type A1 = tuple[A0, A0]  # and so on: `A30` has a billion parts
//!
//! class P[T](Protocol):
//!     def grow(self) -> P[tuple[T, T]]: ...
//! ```
//!
//! Work is counted, never timed, so a file gets the same answers on every machine. The unit is one
//! part of a type; see `Type::size`.

use std::cell::Cell;

/// The most parts that an alias, a member or an expression may have in its type.
pub const MAX_TYPE_SIZE: usize = 400;
/// The most parts that one substitution of type variables may insert.
pub const MAX_SUBSTITUTED_SIZE: usize = 10 * MAX_TYPE_SIZE;
/// How deep the steps of a question may nest, and how long a chain of definitions may be.
pub const MAX_DEPTH: usize = 48;

/// The most names that a class body may bind, and the most `def`s of one name. Many questions go
/// through all of them, so a larger class or function counts as unknown.
pub const MAX_MEMBERS: usize = 256;

/// What a step costs, apart from the sizes of its types.
const STEP_COST: usize = 10;
/// What every question may spend, even in a file whose reserve is gone.
const FREE_PER_QUESTION: usize = 1_000;
const MAX_PER_QUESTION: usize = 100_000;
/// What all the questions about a file may spend beyond their free part. Without it, a file that
/// repeats one hard question on every line would cost the maximum each time.
const RESERVE_PER_FILE: usize = 1_000_000;

/// Counts the work of questions. A question is a request from outside, such as "is this
/// assignable?", and its steps are the requests that it leads to.
#[derive(Default)]
pub struct Budget {
    /// How many steps are in progress.
    depth: Cell<usize>,
    /// What the current question has spent.
    spent: Cell<usize>,
    reserve_used: Cell<usize>,
    /// How many definitions are being analysed, each for the sake of the one before.
    definitions: Cell<usize>,
}

impl Budget {
    /// Runs one step, which works on types of this total `size`. `None` if it is nested too deep,
    /// or if its question runs out before or during it.
    pub fn step<V>(&self, size: usize, work: impl FnOnce() -> V) -> Option<V> {
        let depth = self.depth.get();
        let before = if depth == 0 { 0 } else { self.spent.get() };
        self.spent.set(before + STEP_COST + size);
        if depth > MAX_DEPTH || self.is_exhausted() {
            return None;
        }
        self.depth.set(depth + 1);
        let result = Some(work()).filter(|_| !self.is_exhausted());
        self.depth.set(depth);
        if depth == 0 {
            if result.is_none() {
                tracing::debug!("a question about types was too large, so its answer is unknown");
            }
            let extra = self.spent.get().saturating_sub(FREE_PER_QUESTION);
            self.reserve_used.update(|used| used + extra);
        }
        result
    }

    /// Analyses a definition, unless more than `max_chain` others are waiting for it.
    ///
    /// The result is cached for the rest of the file, so it must not be cut short because the
    /// question that first needs it has little left. That question is set aside meanwhile.
    pub fn definition<V>(&self, max_chain: usize, work: impl FnOnce() -> V) -> Option<V> {
        let waiting = self.definitions.get();
        if waiting > max_chain {
            return None;
        }
        self.definitions.set(waiting + 1);
        let (depth, spent) = (self.depth.take(), self.spent.take());
        let result = work();
        self.depth.set(depth);
        self.spent.set(spent);
        self.definitions.set(waiting);
        Some(result)
    }

    fn is_exhausted(&self) -> bool {
        let reserve = RESERVE_PER_FILE.saturating_sub(self.reserve_used.get());
        self.spent.get() > MAX_PER_QUESTION.min(FREE_PER_QUESTION + reserve)
    }
}

#[cfg(test)]
mod tests {
    use super::{Budget, Cell, FREE_PER_QUESTION, MAX_PER_QUESTION, RESERVE_PER_FILE, STEP_COST};

    /// A question that would take 2^48 steps.
    fn branch(budget: &Budget, steps: &Cell<usize>) -> Option<()> {
        budget.step(0, || {
            steps.update(|count| count + 1);
            branch(budget, steps);
            branch(budget, steps);
        })
    }

    #[test]
    fn a_question_that_runs_out_has_no_answer() {
        let (budget, steps) = (Budget::default(), Cell::new(0));
        assert_eq!(branch(&budget, &steps), None);
        assert!(steps.get() <= MAX_PER_QUESTION / STEP_COST);
    }

    #[test]
    fn hard_questions_share_one_reserve_and_easy_ones_need_none() {
        let (budget, steps) = (Budget::default(), Cell::new(0));
        for _ in 0..1_000 {
            branch(&budget, &steps);
        }
        assert!(steps.get() * STEP_COST <= RESERVE_PER_FILE + 1_000 * FREE_PER_QUESTION);
        assert_eq!(budget.step(100, || "answer"), Some("answer"));
    }

    #[test]
    fn a_definition_is_analysed_whole_inside_a_question_that_has_run_out() {
        let budget = Budget::default();
        let mut inner = None;
        let outer = budget.step(0, || {
            branch(&budget, &Cell::new(0));
            inner = budget.definition(1, || budget.step(0, || "answer"));
        });
        assert_eq!((outer, inner), (None, Some(Some("answer"))));
    }
}
