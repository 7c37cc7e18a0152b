//! The template notation: text with holes such as `${box.value}` and choices such as `<<a ;; b>>`.

pub mod holes;
pub mod inhabited;
pub mod plant;
pub mod vocabulary;

use serde::Deserialize;

/// Choices nested deeper than this are refused, which bounds our recursion.
const DEEPEST: usize = 16;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Template(pub Vec<Piece>);

#[derive(Debug, Clone)]
pub enum Piece {
    Text(String),
    Hole(Hole),
    /// `<<a ;; b !! c>>`: one of the options, drawn anew each time, unless a fault is planted here.
    Choice {
        options: Vec<Template>,
        faults: Vec<(Blame, Template)>,
    },
}

/// Where a checker should report a planted fault.
#[derive(Debug, Clone, Copy)]
pub enum Blame {
    /// `!!`: on the line where it starts.
    Here,
    /// `??`: on the line that ends in `#!`.
    Marked,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hole {
    pub name: String,
    pub draw: Draw,
    /// The `field` of `${name.field}`; empty for a plain `${name}`.
    pub field: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Draw {
    /// `${name}` or `${name#2}`: drawn once for the whole program.
    Kept(u8),
    /// `${name*}`: drawn anew each time.
    Fresh,
}

impl Template {
    /// Every hole, those inside choices included.
    pub fn holes(&self) -> Vec<&Hole> {
        let mut holes = Vec::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(_) => {}
                Piece::Hole(hole) => holes.push(hole),
                Piece::Choice { options, faults } => {
                    let faults = faults.iter().map(|(_, fault)| fault);
                    holes.extend(options.iter().chain(faults).flat_map(Self::holes));
                }
            }
        }
        holes
    }
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        sequence(&mut text.as_str(), 0)
    }
}

/// Reads to the end of the text or, inside a choice, to the end of one option.
fn sequence(rest: &mut &str, depth: usize) -> Result<Template, String> {
    let mut pieces = Vec::new();
    let mut text = String::new();
    while let Some(next) = rest.chars().next() {
        if depth > 0
            && [">>", " ;; ", " !! ", " ?? "]
                .iter()
                .any(|end| rest.starts_with(end))
        {
            break;
        }
        let piece = if eat(rest, "$<<") {
            text.push_str("<<");
            continue;
        } else if eat(rest, "${") {
            Piece::Hole(hole(rest)?)
        } else if eat(rest, "<<") {
            choice(rest, depth + 1)?
        } else {
            text.push(next);
            *rest = &rest[next.len_utf8()..];
            continue;
        };
        pieces.extend([Piece::Text(std::mem::take(&mut text)), piece]);
    }
    pieces.push(Piece::Text(text));
    Ok(Template(pieces))
}

fn choice(rest: &mut &str, depth: usize) -> Result<Piece, String> {
    if depth > DEEPEST {
        return Err(format!("choices are nested more than {DEEPEST} deep"));
    }
    let mut options = vec![sequence(rest, depth)?];
    let mut faults = Vec::new();
    loop {
        if eat(rest, " ;; ") {
            options.push(sequence(rest, depth)?);
        } else if eat(rest, " !! ") {
            faults.push((Blame::Here, sequence(rest, depth)?));
        } else if eat(rest, " ?? ") {
            faults.push((Blame::Marked, sequence(rest, depth)?));
        } else {
            break;
        }
    }
    if !eat(rest, ">>") {
        return Err("a `<<` has no `>>`; for Python's shift operator write `$<<`".to_owned());
    }
    Ok(Piece::Choice { options, faults })
}

fn hole(rest: &mut &str) -> Result<Hole, String> {
    let (inside, after) = rest.split_once('}').ok_or("a `${` has no `}`")?;
    *rest = after;
    let malformed = || {
        let shown = inside.lines().next().unwrap_or_default();
        format!(
            "`${{{shown}}}` is not a hole; write `${{name}}`, `${{name.field}}`, \
             `${{name#2}}` or `${{name*}}`"
        )
    };
    let (head, field) = inside.split_once('.').unwrap_or((inside, ""));
    let (name, draw) = match (head.strip_suffix('*'), head.split_once('#')) {
        (Some(name), _) => (name, Draw::Fresh),
        (_, Some((name, number))) => (name, Draw::Kept(number.parse().map_err(|_| malformed())?)),
        _ => (head, Draw::Kept(1)),
    };
    let is_word = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if name.is_empty() || !is_word(name) || !is_word(field) {
        return Err(malformed());
    }
    Ok(Hole {
        name: name.to_owned(),
        draw,
        field: field.to_owned(),
    })
}

fn eat(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|tail| *rest = tail).is_some()
}
