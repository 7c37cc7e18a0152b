//! Plants one error in a well-typed program, and records the verdict that each line should get.

use super::Blame;
use crate::model::program::Expectation;
use crate::model::verdict::Truth;

/// Ends the line that is blamed for an error planted with `??`.
const DISTANT_LINE: &str = " #!";
/// Stands in the text where the error was planted, until its line is known.
pub const PLANTED_HERE: char = '\u{1}';

/// Counts the errors that could be planted while a template is filled, and picks one.
#[derive(Debug, Default)]
pub struct Planting {
    passed: usize,
    target: Option<usize>,
    pub planted: Option<Planted>,
}

#[derive(Debug)]
pub struct Planted {
    pub blame: Blame,
    pub good: String,
    pub bad: String,
}

impl Planting {
    /// A planting for a second filling, which plants one of the errors that this one counted.
    pub fn aimed(&self, draw: usize) -> Option<Self> {
        Some(Self {
            target: Some(draw.checked_rem(self.passed)?),
            ..Self::default()
        })
    }

    /// Counts a place with `count` possible errors. Gives the one to plant, if the target is among them.
    pub fn pass(&mut self, count: usize) -> Option<usize> {
        let before = self.passed;
        self.passed += count;
        self.target?
            .checked_sub(before)
            .filter(|index| *index < count)
    }
}

/// The text without its marks, and the verdicts that it was built to have.
pub fn expectations(marked: &str, planting: &Planting) -> (String, Vec<Expectation>) {
    let mut lines = (1..).zip(marked.lines());
    let expectation = |line, truth, reason| Expectation {
        line,
        truth,
        reason,
    };
    let expectations = match &planting.planted {
        None => {
            let code = lines.filter(|(_, line)| !line.is_empty());
            let reason = "The program was built to be well typed.";
            code.map(|(line, _)| expectation(line, Truth::Ok, reason.to_owned()))
                .collect()
        }
        Some(Planted { blame, good, bad }) => {
            let blamed = lines.find(|(_, line)| match blame {
                Blame::Here => line.contains(PLANTED_HERE),
                Blame::Marked => line.contains(DISTANT_LINE),
            });
            let reason = format!(
                "The program was built to be well typed with {}, and has {} in its place.",
                quoted(good),
                quoted(bad)
            );
            let error = blamed.map(|(line, _)| expectation(line, Truth::Error, reason));
            error.into_iter().collect()
        }
    };
    (
        marked.replace(PLANTED_HERE, "").replace(DISTANT_LINE, ""),
        expectations,
    )
}

fn quoted(code: &str) -> String {
    let code = code.replace(DISTANT_LINE, "");
    match code.split_whitespace().collect::<Vec<_>>().join(" ") {
        words if words.is_empty() => "nothing".to_owned(),
        words => format!("`{words}`"),
    }
}
