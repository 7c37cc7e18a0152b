//! What may stand in a hole, and the filling of templates.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::inhabited::{self, Inhabited, Shape};
use super::plant::{PLANTED_HERE, Planted, Planting};
use super::vocabulary::Vocabulary;
use super::{Blame, Draw, Hole, Piece, Template};
use crate::generate::rng::SeededRng;

/// A hole that stands this many times inside itself takes its first choice, the base case.
const SETTLING_DEPTH: usize = 2;
const DEEPEST: usize = 40;
const MOST_PIECES: usize = 20_000;
const LONGEST_TEXT: usize = 100_000;

/// One thing that a hole may become: a text, or several named texts that belong together.
#[derive(Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Choice(BTreeMap<String, Template>);

impl TryFrom<toml::Value> for Choice {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let fields = match value {
            toml::Value::Table(table) => table.into_iter().collect(),
            text => vec![(String::new(), text)],
        };
        let parsed = fields.into_iter().map(|(field, value)| match value {
            toml::Value::String(text) => Ok((field, Template::try_from(text)?)),
            _ => Err("a choice is a string, or a table of strings".to_owned()),
        });
        parsed.collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Debug, Default, Deserialize)]
pub struct Holes(BTreeMap<String, Vec<Choice>>);

impl Holes {
    /// Checks that every hole in `templates`, and in these holes' own choices, can be filled.
    pub fn check<'a>(
        &'a self,
        templates: impl IntoIterator<Item = &'a Template>,
        vocabulary: &Vocabulary,
    ) -> Result<()> {
        if let Some(name) = self.0.keys().find(|name| inhabited::is_type_hole(name)) {
            bail!("`{name}` cannot be defined: a single capital letter stands for a drawn type");
        }
        let choices = self.0.values().flatten();
        let own = choices.flat_map(|choice| choice.0.values());
        for Hole { name, field, .. } in own.chain(templates).flat_map(Template::holes) {
            if inhabited::is_type_hole(name) {
                let known = inhabited::FIELDS.join(", ");
                ensure!(
                    field.is_empty() || inhabited::FIELDS.contains(&field.as_str()),
                    "the type `{name}` has no field `{field}`; it has {known}"
                );
                continue;
            }
            let choices = self.choices(name, vocabulary)?;
            if choices.iter().all(|choice| choice.0.contains_key(field)) {
                continue;
            }
            ensure!(
                !field.is_empty(),
                "the choices of `{name}` are tables; name a field, as in `${{{name}.field}}`"
            );
            bail!("`${{{name}.{field}}}` needs `{field}` in every choice of `{name}`");
        }
        Ok(())
    }

    fn choices<'a>(&'a self, name: &str, vocabulary: &'a Vocabulary) -> Result<&'a [Choice]> {
        let choices = self.0.get(name).or_else(|| vocabulary.holes.0.get(name));
        let choices = choices.filter(|choices| !choices.is_empty());
        choices
            .map(Vec::as_slice)
            .with_context(|| format!("the hole `{name}` has no choices; list them under [holes]"))
    }
}

/// Fills templates, and remembers each draw so that a hole reads the same wherever it stands.
pub struct Filler<'a> {
    pub rng: &'a mut SeededRng,
    pub planting: Planting,
    /// Keeps to types that a checker must infer exactly from their values, so no `Literal`.
    pub plain_types: bool,
    vocabulary: &'a Vocabulary,
    holes: &'a Holes,
    drawn: BTreeMap<(String, Draw), usize>,
    filled: BTreeMap<Hole, String>,
    types: BTreeMap<String, Inhabited>,
    /// The holes that are being filled, outermost first.
    open: Vec<String>,
    pieces: usize,
}

impl<'a> Filler<'a> {
    pub fn new(vocabulary: &'a Vocabulary, holes: &'a Holes, rng: &'a mut SeededRng) -> Self {
        Self {
            rng,
            planting: Planting::default(),
            plain_types: false,
            vocabulary,
            holes,
            drawn: BTreeMap::new(),
            filled: BTreeMap::new(),
            types: BTreeMap::new(),
            open: Vec::new(),
            pieces: 0,
        }
    }

    /// Puts `text` wherever the hole `name` stands from now on.
    pub fn bind(&mut self, name: &str, text: impl Into<String>) {
        let hole = Hole {
            name: name.to_owned(),
            draw: Draw::Kept(1),
            field: String::new(),
        };
        self.filled.insert(hole, text.into());
    }

    pub fn fill_one_of(&mut self, templates: &[Template]) -> Result<String> {
        let template = self.rng.pick(templates).context("a list is empty")?;
        self.fill(template)
    }

    pub fn fill(&mut self, template: &Template) -> Result<String> {
        let mut text = String::new();
        self.append(template, &mut text)?;
        Ok(text)
    }

    fn append(&mut self, template: &Template, text: &mut String) -> Result<()> {
        let mut line_was_emptied = false;
        for piece in &template.0 {
            self.pieces += 1;
            ensure!(
                self.pieces < MOST_PIECES && text.len() < LONGEST_TEXT,
                "the holes expand to too large a program"
            );
            match piece {
                Piece::Text(literal) => push_literal(text, literal, line_was_emptied),
                Piece::Hole(hole) => push_indented(text, &self.hole(hole)?),
                Piece::Choice { options, faults } => self.choice(options, faults, text)?,
            }
            line_was_emptied = last_line(text).trim().is_empty();
        }
        Ok(())
    }

    fn choice(
        &mut self,
        options: &[Template],
        faults: &[(Blame, Template)],
        text: &mut String,
    ) -> Result<()> {
        let option = self.rng.pick(options).context("a choice is empty")?;
        let Some((blame, fault)) = self.planting.pass(faults.len()).map(|index| &faults[index])
        else {
            return self.append(option, text);
        };
        let start = text.len();
        self.append(fault, text)?;
        let bad = text.get(start..).unwrap_or_default().to_owned();
        if let Blame::Here = blame {
            text.insert(
                text.len() - bad.len() + bad.find('\n').unwrap_or(bad.len()),
                PLANTED_HERE,
            );
        }
        let good = self.fill(option)?;
        self.planting.planted = Some(Planted {
            blame: *blame,
            good,
            bad,
        });
        Ok(())
    }

    fn hole(&mut self, hole: &Hole) -> Result<String> {
        if let Some(text) = self.filled.get(hole) {
            return Ok(text.clone());
        }
        let Hole { name, draw, field } = hole;
        ensure!(
            self.open.len() < DEEPEST,
            "the hole `{name}` contains itself without end; list first a choice that does not"
        );
        if inhabited::is_type_hole(name) {
            return self.type_field(name, field);
        }
        let choices = self.holes.choices(name, self.vocabulary)?;
        let depth = self.open.iter().filter(|open| *open == name).count();
        let index = match draw {
            Draw::Fresh if depth >= SETTLING_DEPTH => 0,
            Draw::Fresh => self.rng.below(choices.len()),
            Draw::Kept(_) => self.kept_index(hole, choices.len()),
        };
        let template = choices[index].0.get(field);
        let template = template.with_context(|| format!("`{name}` has no field `{field}`"))?;
        self.open.push(name.clone());
        let text = self.fill(template)?;
        self.open.pop();
        if *draw != Draw::Fresh {
            self.filled.insert(hole.clone(), text.clone());
        }
        Ok(text)
    }

    /// Numbered draws of one hole differ from one another while there are choices left.
    fn kept_index(&mut self, hole: &Hole, count: usize) -> usize {
        let key = (hole.name.clone(), hole.draw);
        if let Some(&index) = self.drawn.get(&key) {
            return index;
        }
        let is_taken = |index: &usize| {
            let mut draws = self.drawn.iter();
            draws.any(|((name, _), taken)| *name == hole.name && taken == index)
        };
        let free: Vec<usize> = (0..count).filter(|index| !is_taken(index)).collect();
        let index = self.rng.pick(&free).copied();
        let index = index.unwrap_or_else(|| self.rng.below(count));
        self.drawn.insert(key, index);
        index
    }

    /// Draws the type `letter`, with its values sent along `route` and then put in `shape`.
    pub fn bind_type(
        &mut self,
        letter: &str,
        route: Option<&str>,
        shape: Option<&Shape>,
    ) -> Result<Inhabited> {
        let others: Vec<&Inhabited> = self.types.values().collect();
        let types = &self.vocabulary.types;
        let drawn = if route.is_none() && shape.is_none() {
            types.draw(letter, self.plain_types, &others, self.rng)
        } else {
            types.draw_atom(true, &others, self.rng)
        };
        let mut drawn =
            drawn.context("the template uses more type letters than there are types")?;
        if let Some(route) = route {
            drawn = drawn.along(route);
        }
        if let Some(shape) = shape {
            drawn = shape.around(&drawn);
        }
        self.types.insert(letter.to_owned(), drawn.clone());
        Ok(drawn)
    }

    fn type_field(&mut self, letter: &str, field: &str) -> Result<String> {
        if !self.types.contains_key(letter) {
            self.bind_type(letter, None, None)?;
        }
        let text = self.types[letter].field(field);
        Ok(text.context("a type has no such field")?.to_owned())
    }
}

/// Each later line of `filling` gets the indentation of the line that it starts on.
fn push_indented(text: &mut String, filling: &str) {
    let line = last_line(text);
    let line_break = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
    text.push_str(&filling.trim_end_matches('\n').replace('\n', &line_break));
}

/// A line that held nothing but an empty filling is dropped.
fn push_literal(text: &mut String, literal: &str, line_was_emptied: bool) {
    match literal.strip_prefix('\n') {
        Some(rest) if line_was_emptied => {
            text.truncate(text.len() - last_line(text).len());
            text.push_str(rest);
        }
        _ => text.push_str(literal),
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}
