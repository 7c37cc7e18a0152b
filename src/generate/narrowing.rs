//! The narrowing family: a declared type, a guard or a `match`, and real values to run them on.
//!
//! Every branch claims things about the narrowed value, most of them false, and
//! ends in `assert_never`. A checker that narrows too far accepts a false claim,
//! and the run shows the value that breaks it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::Regex;
use serde::Deserialize;

use super::rng::SeededRng;
use super::templates::Template;
use super::templates::holes::{Filler, Holes};
use super::templates::vocabulary::Vocabulary;

/// The name `value`, but not an attribute of that name.
static SUBJECT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([ (])value(?-u:\b)").expect("the expression is valid"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Narrowing {
    topics: BTreeMap<String, Topic>,
    /// Union members that can join those of any topic in the subject of a `match`.
    bystanders: Vec<Member>,
    /// Ways to branch on `${test}`, with `${yes}` and `${no}` as the branches.
    conditionals: Vec<Template>,
    frames: Vec<Frame>,
    holes: Holes,
}

/// A function `probe` that runs `${body}` on its argument, whose type is `${declared}`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Frame {
    weight: usize,
    source: Template,
    /// What the body narrows in place of `value`.
    subject: Option<String>,
}

/// Some types, and the guards that can narrow them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Topic {
    weight: usize,
    members: Vec<Member>,
    /// Conditions on `value` that raise for no member.
    #[serde(default)]
    tests: Vec<Template>,
    #[serde(default)]
    patterns: Vec<Template>,
    /// Types to claim for a name that a pattern captures.
    #[serde(default)]
    parts: Vec<Template>,
}

/// An annotation, then values that belong to it.
#[derive(Debug, Deserialize)]
struct Member(Vec<String>);

impl Member {
    fn annotation(&self) -> &str {
        self.0.first().map_or("object", String::as_str)
    }
}

impl Narrowing {
    pub fn write(&self, vocabulary: &Vocabulary, rng: &mut SeededRng) -> Result<String> {
        let topics: Vec<&Topic> = self.topics.values().collect();
        let topic = *rng
            .pick_weighted(&topics, |topic| topic.weight)
            .context("no topics")?;
        let uses_match = rng.below(topic.tests.len() + topic.patterns.len()) >= topic.tests.len();
        let members = self.draw_members(topic, uses_match, rng);
        let mut probe = Probe {
            filler: Filler::new(vocabulary, &self.holes, rng),
            topic,
            members,
            claims: 0,
        };
        let body = if uses_match {
            probe.match_statement()?
        } else {
            probe.conditional(&self.conditionals)?
        };
        let Probe {
            mut filler,
            members,
            ..
        } = probe;
        let mut values: Vec<&str> = Vec::new();
        for value in members.iter().flat_map(|member| member.0.iter().skip(1)) {
            if !values.contains(&value.as_str()) {
                values.push(value);
            }
        }
        // One call for each value. In a list, a checker would first join their types, and a fault there
        // would be mistaken for one of narrowing.
        let calls = values
            .iter()
            .map(|value| format!("with suppress(AssertionError):\n    probe({value})"));
        filler.bind("declared", union(&members));
        let frame = filler.rng.pick_weighted(&self.frames, |frame| frame.weight);
        let frame = frame.context("no frames")?;
        let subject = frame.subject.as_deref().unwrap_or("value");
        filler.bind(
            "body",
            SUBJECT.replace_all(&body, format!("${{1}}{subject}")),
        );
        let function = filler.fill(&frame.source)?;
        Ok(format!(
            "{function}\n\n{}",
            calls.collect::<Vec<_>>().join("\n")
        ))
    }

    fn draw_members<'a>(
        &'a self,
        topic: &'a Topic,
        uses_match: bool,
        rng: &mut SeededRng,
    ) -> Vec<&'a Member> {
        let mut members: Vec<&Member> = rng.pick(&topic.members).into_iter().collect();
        if rng.percent(50) {
            let pool = if uses_match && rng.percent(35) {
                &self.bystanders
            } else {
                &topic.members
            };
            let is_new = |member: &&Member| {
                members
                    .iter()
                    .all(|old| old.annotation() != member.annotation())
            };
            let second = rng.pick(pool).filter(is_new);
            members.extend(second);
        }
        members
    }
}

struct Probe<'a> {
    filler: Filler<'a>,
    topic: &'a Topic,
    members: Vec<&'a Member>,
    claims: usize,
}

impl Probe<'_> {
    fn conditional(&mut self, conditionals: &[Template]) -> Result<String> {
        for name in ["test", "second_test"] {
            let test = self.filler.fill_one_of(&self.topic.tests)?;
            self.filler.bind(name, test);
        }
        for name in ["yes", "no", "otherwise"] {
            let branch = self.branch(&[])?;
            self.filler.bind(name, branch);
        }
        self.filler.fill_one_of(conditionals)
    }

    fn match_statement(&mut self) -> Result<String> {
        let (subject, around) = match self.filler.rng.below(12) {
            0 => ("(value, 0)", "(@, _)"),
            1 => ("Cell(value)", "Cell(@)"),
            _ => ("value", "@"),
        };
        let mut patterns = vec![self.filler.fill_one_of(&self.topic.patterns)?];
        if self.filler.rng.percent(40) {
            patterns.push(self.filler.fill_one_of(&self.topic.patterns)?);
            patterns.dedup();
        }
        patterns.push("_".to_owned());
        let mut lines = vec![format!("match {subject}:")];
        for pattern in patterns {
            let (pattern, captures) = self.name_captures(&pattern);
            let (pattern, guard) = pattern.split_at(pattern.find(" if ").unwrap_or(pattern.len()));
            lines.push(format!("    case {}{guard}:", around.replace('@', pattern)));
            lines.extend(
                self.branch(&captures)?
                    .lines()
                    .map(|line| format!("        {line}")),
            );
        }
        Ok(lines.join("\n"))
    }

    /// Gives each `@` in a pattern a new variable name. mypy takes a variable's first binding as
    /// its declared type, and would reject a second capture of another type.
    fn name_captures(&mut self, pattern: &str) -> (String, Vec<Capture>) {
        let mut named = String::new();
        let mut captures = Vec::new();
        for character in pattern.chars() {
            if character != '@' {
                named.push(character);
                continue;
            }
            let name = self.fresh_name("part");
            let container = if named.ends_with("**") {
                "Mapping[str, @]"
            } else if named.ends_with('*') {
                "Sequence[@]"
            } else {
                "@"
            };
            named.push_str(&name);
            captures.push(Capture { name, container });
        }
        (named, captures)
    }

    fn branch(&mut self, captures: &[Capture]) -> Result<String> {
        let mut lines = Vec::new();
        for Capture { name, container } in captures {
            let part = self.filler.fill_one_of(&self.topic.parts)?;
            lines.push(self.claim(&container.replace('@', &part), name));
        }
        if self.members.len() > 1 {
            for member in self.members.clone() {
                lines.push(self.claim(member.annotation(), "value"));
            }
        }
        lines.push("assert_never(value)".to_owned());
        Ok(lines.join("\n"))
    }

    fn claim(&mut self, annotation: &str, subject: &str) -> String {
        format!("{}: {annotation} = {subject}", self.fresh_name("claim"))
    }

    fn fresh_name(&mut self, stem: &str) -> String {
        self.claims += 1;
        format!("{stem}{}", self.claims)
    }
}

struct Capture {
    name: String,
    /// The captured type, with `@` for the type of one element.
    container: &'static str,
}

fn union(members: &[&Member]) -> String {
    let annotations: Vec<&str> = members.iter().map(|member| member.annotation()).collect();
    annotations.join(" | ")
}
