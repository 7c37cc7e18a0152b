//! Compares a tool's facts with the ground truth. It keeps the quirks of `TypeEvalPy`'s analyzer,
//! so that scores are comparable.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::suite::Case;
use super::tools::ToolAnswer;
use crate::model::fact::{Fact, Kind, Place};

/// What `None`, `Unknown` and `Optional` turn into. It does not equal `Nonetype`.
const IMPLIED_NONE: &str = "<None>";
const TOP: [usize; 3] = [1, 3, 5];

#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub exact: usize,
    pub total: usize,
    pub sound: usize,
    pub complete: usize,
    pub snippets: usize,
    pub returns: KindTally,
    pub parameters: KindTally,
    pub variables: KindTally,
    /// Distinct facts that the tool gave.
    pub reported: usize,
    pub precision: f64,
    pub recall: f64,
    /// Exact matches when any of a tool's first 1, 3 or 5 guesses counts.
    pub top_n: BTreeMap<usize, usize>,
    #[serde(skip)]
    rightly_reported: usize,
}

#[derive(Debug, Default, Clone, Copy, Serialize)]
pub struct KindTally {
    pub exact: usize,
    pub total: usize,
}

#[derive(Debug, Serialize)]
pub struct Score {
    pub version: Option<String>,
    #[serde(flatten)]
    pub all: Tally,
    pub categories: BTreeMap<String, Tally>,
    /// Why a snippet has no answer, by its path.
    pub failures: BTreeMap<String, String>,
    #[serde(skip)]
    pub misses: Vec<Miss>,
}

/// An expected fact without an exact match.
#[derive(Debug)]
pub struct Miss {
    pub snippet: String,
    pub expected: Fact,
    /// What the tool said of that place, if it said anything.
    pub reported: Option<Vec<String>>,
}

#[derive(Clone, Copy)]
pub struct Analyzer {
    /// Match facts by line alone, as the tables of the `TypeEvalPy` paper do.
    pub ignores_columns: bool,
}

type NormalisedFact = (Place, Vec<String>);

impl Analyzer {
    pub fn score<'a>(
        self,
        answers: impl Iterator<Item = (&'a Case, &'a ToolAnswer)>,
        version: Option<String>,
    ) -> Score {
        let mut score = Score {
            version,
            all: Tally::default(),
            categories: BTreeMap::new(),
            failures: BTreeMap::new(),
            misses: Vec::new(),
        };
        for (case, answer) in answers {
            if let Err(reason) = answer {
                (score.failures).insert(case.path.display().to_string(), reason.clone());
            }
            let tally = self.tally(case, answer.as_deref().ok(), &mut score.misses);
            score.all.add(&tally);
            let category = score.categories.entry(case.category.clone());
            category.or_default().add(&tally);
        }
        // As upstream, a category averages its snippets' ratios and the total pools their counts.
        for category in score.categories.values_mut() {
            category.precision /= category.snippets as f64;
            category.recall /= category.snippets as f64;
        }
        score.all.pool();
        score
    }

    fn tally(self, case: &Case, answer: Option<&[Fact]>, misses: &mut Vec<Miss>) -> Tally {
        let facts = answer.unwrap_or_default();
        let reported: BTreeSet<NormalisedFact> =
            facts.iter().map(|fact| self.normalise(fact)).collect();
        let wanted: BTreeSet<NormalisedFact> =
            case.truth.iter().map(|fact| self.normalise(fact)).collect();
        let mut by_place: BTreeMap<Place, Vec<&Fact>> = BTreeMap::new();
        for fact in facts {
            by_place.entry(self.place(fact)).or_default().push(fact);
        }
        let mut tally = Tally {
            total: case.truth.len(),
            sound: usize::from(answer.is_some() && wanted.is_subset(&reported)),
            complete: usize::from(answer.is_some() && reported.is_subset(&wanted)),
            snippets: 1,
            reported: reported.len(),
            rightly_reported: reported.intersection(&wanted).count(),
            top_n: TOP.map(|n| (n, 0)).into(),
            ..Tally::default()
        };
        for expected in &case.truth {
            let wanted = self.normalise(expected);
            let said = by_place.get(&wanted.0).map_or(&[][..], Vec::as_slice);
            for (n, count) in &mut tally.top_n {
                *count += usize::from(said.iter().any(|fact| is_in_top(fact, *n, &wanted.1)));
            }
            let is_exact = reported.contains(&wanted);
            let share = match expected.place.kind() {
                Kind::Return => &mut tally.returns,
                Kind::Parameter => &mut tally.parameters,
                Kind::Variable => &mut tally.variables,
            };
            share.total += 1;
            share.exact += usize::from(is_exact);
            tally.exact += usize::from(is_exact);
            if !is_exact {
                let types = || said.iter().flat_map(|fact| fact.types.clone()).collect();
                misses.push(Miss {
                    snippet: case.path.display().to_string(),
                    expected: expected.clone(),
                    reported: (!said.is_empty()).then(types),
                });
            }
        }
        tally.pool();
        tally
    }

    fn normalise(self, fact: &Fact) -> NormalisedFact {
        (self.place(fact), normalised(&fact.types))
    }

    fn place(self, fact: &Fact) -> Place {
        Place {
            col_offset: fact.place.col_offset.filter(|_| !self.ignores_columns),
            ..fact.place.clone()
        }
    }
}

impl Tally {
    fn add(&mut self, other: &Self) {
        self.exact += other.exact;
        self.total += other.total;
        self.sound += other.sound;
        self.complete += other.complete;
        self.snippets += other.snippets;
        self.reported += other.reported;
        self.rightly_reported += other.rightly_reported;
        self.precision += other.precision;
        self.recall += other.recall;
        for (own, other) in [
            (&mut self.returns, other.returns),
            (&mut self.parameters, other.parameters),
            (&mut self.variables, other.variables),
        ] {
            own.exact += other.exact;
            own.total += other.total;
        }
        for (&n, count) in &other.top_n {
            *self.top_n.entry(n).or_default() += count;
        }
    }

    fn pool(&mut self) {
        self.precision = self.rightly_reported as f64 / self.reported.max(1) as f64;
        self.recall = self.exact as f64 / self.total.max(1) as f64;
    }
}

/// A guess must equal the whole list of expected types.
fn is_in_top(fact: &Fact, n: usize, expected: &[String]) -> bool {
    if fact.predictions.is_empty() {
        return normalised(&fact.types) == expected;
    }
    let mut guesses = fact.predictions.iter().take(n);
    guesses.any(|(guess, _)| normalised(std::slice::from_ref(guess)) == expected)
}

/// Spells types as `TypeEvalPy` compares them. It removes duplicates before it drops type
/// arguments, so `List[int]` with `List[str]` gives `list` twice and does not match a single
/// `list`.
fn normalised(spellings: &[String]) -> Vec<String> {
    let given = spellings.iter().filter(|spelling| !spelling.is_empty());
    let names: BTreeSet<String> = given.flat_map(|spelling| members(spelling)).collect();
    let without_arguments = |name: String| match (name.find('['), name.rfind(']')) {
        (Some(start), Some(end)) if start < end => [&name[..start], &name[end + 1..]].concat(),
        _ => name,
    };
    let mut names: Vec<String> = names.into_iter().map(without_arguments).collect();
    names.sort();
    names
}

/// The members of a `Union[...]` or `Optional[...]`. Like `TypeEvalPy`, it handles neither nested
/// brackets nor `|`.
fn members(spelling: &str) -> Vec<String> {
    match spelling.split_once('[') {
        None if matches!(spelling, "None" | "Unknown") => vec![IMPLIED_NONE.to_owned()],
        Some((head @ ("Union" | "Optional" | "Type"), rest)) => {
            let ends = [rest.find(&format!("{head}[")), rest.find(']')];
            let inside = &rest[..ends.into_iter().flatten().min().unwrap_or(rest.len())];
            let inside = inside.replace(' ', "").to_lowercase();
            let implied = (head == "Optional").then_some(IMPLIED_NONE);
            inside
                .split(',')
                .chain(implied)
                .map(str::to_owned)
                .collect()
        }
        _ => vec![spelling.to_lowercase()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_match_as_they_do_upstream() {
        let read = |list: &str| normalised(&list.split(';').map(String::from).collect::<Vec<_>>());
        for (one, other, matches) in [
            ("Callable[[int], str]", "callable", true),
            ("Union[str, int]", "int;str", true),
            ("int;Int;", "int", true),
            ("NoneType", "Nonetype", true),
            ("Type[A]", "A", true),
            ("None", "Nonetype", false),
            ("Optional[int]", "int;Nonetype", false),
            ("Optional[int]", "int;Unknown", true),
            ("List[int];List[str]", "list", false),
            ("int | str", "int;str", false),
            ("builtins.int", "int", false),
        ] {
            assert_eq!(read(one) == read(other), matches, "{one} and {other}");
        }
    }
}
