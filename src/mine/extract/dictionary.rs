//! Reads the preset dictionary of pyrefly's links from the TypeScript that defines it.
//!
//! The dictionary is `JSON.stringify` of a literal made of objects, strings and `[...].join(...)`.
//! Nothing is executed, and any other syntax gives `None`.

use serde_json::{Map, Value};

const MAX_DEPTH: usize = 8;

pub fn dictionary_in(typescript: &str) -> Option<String> {
    let (_, definition) = typescript.split_once("const PYTHON_DICTIONARY")?;
    let (_, literal) = definition.split_once("JSON.stringify(")?;
    Some(Reader(literal).value(0)?.to_string())
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            None
        } else if self.eat("{") {
            let mut members = Map::new();
            while !self.eat("}") {
                let key = self.string().or_else(|| self.word())?;
                self.eat(":").then_some(())?;
                members.insert(key, self.value(depth + 1)?);
                self.eat(",");
            }
            Some(members.into())
        } else if self.eat("[") {
            let mut items = Vec::new();
            while !self.eat("]") {
                items.push(self.string()?);
                self.eat(",");
            }
            self.eat(".join(").then_some(())?;
            // The separator is repeated for each item, so a long one could use up memory.
            let separator = self.string().filter(|separator| separator.len() <= 8)?;
            self.eat(")").then(|| items.join(&separator).into())
        } else {
            self.string().map(Value::String)
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        self.0 = self.0.trim_start();
        let rest = self.0.strip_prefix(token);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn word(&mut self) -> Option<String> {
        let end = self.0.find(|c: char| !c.is_ascii_alphanumeric())?;
        let word;
        (word, self.0) = self.0.split_at(end);
        Some(word.to_owned())
    }

    fn string(&mut self) -> Option<String> {
        self.0 = self.0.trim_start();
        let mut characters = self.0.chars();
        let quote = characters.next().filter(|c| matches!(c, '\'' | '"'))?;
        let mut text = String::new();
        loop {
            text.push(match characters.next()? {
                '\\' => match characters.next()? {
                    'n' => '\n',
                    't' => '\t',
                    plain @ ('\\' | '\'' | '"') => plain,
                    _ => return None,
                },
                end if end == quote => break,
                other => other,
            });
        }
        self.0 = characters.as_str();
        Some(text)
    }
}
