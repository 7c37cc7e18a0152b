//! Types built together with values that belong to them and values that do not.

use serde::Deserialize;

use crate::generate::rng::SeededRng;

pub const FIELDS: [&str; 5] = ["value", "other", "wrong", "wider", "outside"];

/// Type letters from this one to `Z` stand for plain classes, which `isinstance` and `NewType` accept.
const FIRST_CLASS_LETTER: &str = "K";

pub fn is_type_hole(name: &str) -> bool {
    matches!(name.as_bytes(), [letter] if letter.is_ascii_uppercase())
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inhabited {
    #[serde(rename = "type")]
    annotation: String,
    /// Types of different groups share no value.
    group: String,
    /// A class that can be subclassed.
    #[serde(default)]
    class: bool,
    value: String,
    other: String,
    /// A value that belongs neither to the type nor to `wider`.
    wrong: String,
    /// A strict supertype.
    wider: String,
    /// A value of `wider` that does not belong to the type.
    outside: String,
}

/// A way to build a type from another. `@` stands for the inner type or value.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    #[serde(rename = "type")]
    annotation: String,
    value: String,
    /// An expression that reads the inner value from `@`, such as `@[0]`.
    take: String,
    /// The shape, or a supertype of it, that is covariant in the inner type.
    view: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Types {
    atoms: Vec<Inhabited>,
    shapes: Vec<Shape>,
}

impl Types {
    /// A type that shares no value with any of `others`.
    pub fn draw(
        &self,
        letter: &str,
        plain: bool,
        others: &[&Inhabited],
        rng: &mut SeededRng,
    ) -> Option<Inhabited> {
        let class_only = letter >= FIRST_CLASS_LETTER;
        let atom = self.draw_atom(class_only || plain, others, rng)?;
        if !class_only && rng.percent(35) {
            return Some(rng.pick(&self.shapes)?.around(&atom));
        }
        Some(atom)
    }

    pub fn draw_atom(
        &self,
        class_only: bool,
        others: &[&Inhabited],
        rng: &mut SeededRng,
    ) -> Option<Inhabited> {
        let is_free = |atom: &&Inhabited| {
            (atom.class || !class_only) && others.iter().all(|other| other.group != atom.group)
        };
        let atoms: Vec<&Inhabited> = self.atoms.iter().filter(is_free).collect();
        rng.pick(&atoms).copied().cloned()
    }
}

impl Shape {
    pub fn annotation(&self, inner: &str) -> String {
        self.annotation.replace('@', inner)
    }

    pub fn value(&self, inner: &str) -> String {
        self.value.replace('@', inner)
    }

    pub fn take(&self, outer: &str) -> String {
        self.take.replace('@', outer)
    }

    pub fn holding(&self, inner: &Self) -> Self {
        Self {
            annotation: self.annotation(&inner.annotation),
            value: self.value(&inner.value),
            take: inner.take(&self.take),
            view: None,
        }
    }

    pub fn around(&self, inner: &Inhabited) -> Inhabited {
        let annotation = self.annotation(&inner.annotation);
        let (wider, outside) = match &self.view {
            Some(view) => (view.replace('@', &inner.wider), self.value(&inner.outside)),
            None => (format!("{annotation} | None"), "None".to_owned()),
        };
        Inhabited {
            annotation,
            group: inner.group.clone(),
            class: false,
            value: self.value(&inner.value),
            other: self.value(&inner.other),
            wrong: self.value(&inner.wrong),
            wider,
            outside,
        }
    }
}

impl Inhabited {
    /// The same type, with each value passed through `route`.
    pub fn along(mut self, route: &str) -> Self {
        for value in [
            &mut self.value,
            &mut self.other,
            &mut self.wrong,
            &mut self.outside,
        ] {
            *value = route.replace('@', value);
        }
        self
    }

    pub fn field(&self, field: &str) -> Option<&str> {
        Some(match field {
            "" => &self.annotation,
            "value" => &self.value,
            "other" => &self.other,
            "wrong" => &self.wrong,
            "wider" => &self.wider,
            "outside" => &self.outside,
            _ => return None,
        })
    }
}
