//! The leaderboard as a page that can be published.

use std::path::Path;

use anyhow::Result;

use super::Leaderboard;
use super::render::Ranking;
use crate::bench::page::{Bar, ResultsPage, Section, Table};

/// What a reader must know about a tool before comparing it with the others.
const TOOL_NOTES: [(&str, &str); 3] = [
    (
        "infer",
        "infer is Pytifex’s own inferencer. It was written with TypeEvalPy’s snippets in view, by \
         the project that makes this page, so its score is no blind test.",
    ),
    (
        "jedi",
        "jedi is asked as the TypeEvalPy paper asked it, which loses many of its right answers. \
         jedi-direct is the fairer measure of Jedi.",
    ),
    (
        "tracer",
        "tracer runs the snippets and infers nothing. Its score measures how well a run reproduces \
         the ground truth.",
    ),
];

const MEASURE_NOTES: [&str; 4] = [
    "A fact gives the types that a return, a parameter or a variable has when the snippet runs. \
     It is exact if the tool gives the same set of types at the same place.",
    "Precision is the share of the tool’s facts that are exact, and recall the share of the \
     expected ones.",
    "Sound counts the snippets in which the tool gives every expected fact. Complete counts those \
     in which every fact that it gives is expected, so a tool that says nothing is complete. \
     Neither is the property of a type system that goes by that name.",
    "Type checkers are not built to infer the types of unannotated code. A checker’s score here \
     says little about how well it checks.",
];

const ACCUSED_NOTE: &str = "A finding is about the errors that a checker reports, and a fact is \
    about the types that it infers. So the accused checker may get every fact right. A wrong fact \
    may also be a fair answer, such as a declared type where the run saw a subclass.";

impl Leaderboard {
    pub fn html(&self) -> Result<String> {
        let notes = TOOL_NOTES
            .iter()
            .filter(|(name, _)| self.tools.contains_key(*name));
        let mut sections = vec![Section {
            notes: notes.map(|&(_, note)| note).collect(),
            ..Section::default()
        }];
        sections.extend(self.rankings().iter().map(section));
        let accused = self.accused();
        if !accused.1.is_empty() {
            sections.push(Section {
                title: "Does the accused checker get the facts wrong?".to_owned(),
                notes: vec![ACCUSED_NOTE],
                tables: vec![Table::new("", accused)],
                ..Section::default()
            });
        }
        sections.push(Section {
            title: "What the columns count".to_owned(),
            notes: MEASURE_NOTES.to_vec(),
            ..Section::default()
        });
        let folder = Path::new(&self.benchmark).file_name();
        let failure = |(name, reason)| format!("{name} could not run: {reason}");
        ResultsPage {
            title: "Type inference leaderboard",
            heading: self.heading(&folder.map_or("Benchmark".into(), |it| it.to_string_lossy())),
            sections,
            failures: self.unavailable.iter().map(failure).collect(),
        }
        .render()
    }
}

fn section<'a>(ranking: &Ranking<'a>) -> Section<'a> {
    let bars = ranking.ranked().into_iter().map(|(name, score)| Bar {
        label: if name == "infer" {
            "infer (ours)"
        } else {
            name
        }
        .to_owned(),
        value: Some(score.all.exact as f64),
        text: format!("{} of {}", score.all.exact, score.all.total),
    });
    Section {
        title: match ranking.title {
            "" => String::new(),
            title => format!("{title}: {}", ranking.size()),
        },
        notes: Vec::new(),
        charts: vec![("Exact matches", bars.collect())],
        tables: vec![
            Table::new("Totals", ranking.totals()),
            Table::new("Exact matches by category", ranking.by_category()),
        ],
    }
}
