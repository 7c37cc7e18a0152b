//! The type-directed generator: it writes a well-typed program that combines two features, or
//! that program's *twin*, which has one planted error.
//!
//! One feature gives the template. The other gives the type that fills it (a *shape*), an expression
//! that its values pass through (a *route*), or the place where its statements run (a *context*).

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::rng::SeededRng;
use super::templates::Template;
use super::templates::holes::{Filler, Holes};
use super::templates::inhabited::Shape;
use super::templates::plant::{self, Planting};
use super::templates::vocabulary::Vocabulary;
use crate::model::program::Expectation;

/// Separates a template's definitions from the statements that use them.
const DIVIDER: &str = "\n---\n";
/// A planted error can be proved by running it, so twins get the larger share.
const TWIN_PERCENT: usize = 75;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    #[serde(skip)]
    pub name: String,
    /// Well typed, unless an error is planted.
    templates: Vec<Template>,
    /// The generic types that it offers to other features.
    #[serde(default)]
    shapes: Vec<Shape>,
    /// Expressions that have the type and the value of the `@` inside them.
    #[serde(default)]
    routes: Vec<String>,
    /// Places for the `${body}` of another feature's template.
    #[serde(default)]
    contexts: Vec<Template>,
    /// What its shapes and routes need; they join the vocabulary.
    #[serde(default)]
    pub declarations: BTreeMap<String, String>,
    #[serde(default)]
    holes: Holes,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Typed {
    /// Templates for one feature's generic type nested in another's, such as `Box[Entry[int]]`.
    nestings: Vec<Template>,
    #[serde(skip)]
    pub features: Vec<Feature>,
}

pub struct Built {
    pub text: String,
    pub features: Vec<String>,
    pub expectations: Vec<Expectation>,
}

impl Typed {
    pub fn write(
        &self,
        lead: &Feature,
        vocabulary: &Vocabulary,
        rng: &mut SeededRng,
    ) -> Result<Built> {
        let others: Vec<&Feature> = self
            .features
            .iter()
            .filter(|other| other.name != lead.name)
            .collect();
        let partner = *rng.pick(&others).context("there is only one feature")?;
        let is_twin = rng.percent(TWIN_PERCENT);
        let (draw, seed) = (rng.below(1 << 30), rng.below(1 << 30));

        // The same draws twice: once to count the places for an error, once to plant it.
        let attempt = |planting| {
            let mut rng = SeededRng::new(&lead.name, seed as u64);
            let mut filler = Filler::new(vocabulary, &lead.holes, &mut rng);
            filler.planting = planting;
            filler.plain_types = true;
            let body = self.combine(lead, partner, &mut filler)?;
            anyhow::Ok((body, filler.planting))
        };
        let (mut body, mut planting) = attempt(Planting::default())?;
        if is_twin && let Some(aimed) = planting.aimed(draw) {
            (body, planting) = attempt(aimed)?;
        }
        let (text, expectations) = plant::expectations(&vocabulary.complete(&body), &planting);
        let mut features = vec![lead.name.clone(), partner.name.clone()];
        features.sort();
        Ok(Built {
            text,
            features,
            expectations,
        })
    }

    fn combine(
        &self,
        lead: &Feature,
        partner: &Feature,
        filler: &mut Filler<'_>,
    ) -> Result<String> {
        let outer = filler.rng.pick(&lead.shapes);
        let inner = filler.rng.pick(&partner.shapes);
        let route = filler.rng.pick(&partner.routes);
        let context = filler.rng.pick(&partner.contexts);

        let text = match (outer, inner) {
            (Some(outer), Some(inner)) if filler.rng.percent(15) => {
                let nested = outer.holding(inner);
                let element = filler.bind_type("K", None, None)?;
                filler.bind("of_T", nested.annotation("T"));
                filler.bind(
                    "of_K",
                    nested.annotation(element.field("").unwrap_or_default()),
                );
                filler.bind(
                    "made",
                    nested.value(element.field("value").unwrap_or_default()),
                );
                filler.bind(
                    "made_wrong",
                    nested.value(element.field("outside").unwrap_or_default()),
                );
                filler.bind("made_of_item", nested.value("item"));
                filler.bind("taken", nested.take("held"));
                filler.fill_one_of(&self.nestings)?
            }
            _ => {
                let inner = inner
                    .filter(|_| route.is_none() && context.is_none() || filler.rng.percent(50));
                let route = route
                    .filter(|_| inner.is_none() && context.is_none() || filler.rng.percent(25));
                filler.bind_type("A", route.map(String::as_str), inner)?;
                filler.fill_one_of(&lead.templates)?
            }
        };
        let Some((definitions, uses)) = text.split_once(DIVIDER) else {
            return Ok(text);
        };
        let Some(context) = context else {
            return Ok(format!("{definitions}\n\n{uses}"));
        };
        filler.bind("body", uses);
        Ok(format!("{definitions}\n\n{}", filler.fill(context)?))
    }
}
