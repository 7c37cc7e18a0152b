//! The names that templates use without defining them, and the completion of a program.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::holes::Holes;
use super::inhabited::Types;

static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?m)^(?:(?:class|def|async def|type|import) (\w+)|(\w+)(?::| =)|from \S+ import (.+))",
    )
    .expect("the expression is valid")
});

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    /// Modules that are imported whole.
    modules: BTreeSet<String>,
    /// The names that are imported from each module.
    imports: BTreeMap<String, BTreeSet<String>>,
    /// The source that defines each name.
    pub declarations: BTreeMap<String, String>,
    pub types: Types,
    pub holes: Holes,
}

impl Vocabulary {
    /// `body` with the imports and declarations that it uses, and no others.
    pub fn complete(&self, body: &str) -> String {
        let (future, body) = match body.split_once('\n') {
            Some((first, rest)) if first.starts_with("from __future__") => (first, rest),
            _ => ("", body),
        };
        let mut seen = defined_names(body);
        let defined = seen.clone();
        let mut blocks = Vec::new();
        self.declare(body, &mut seen, &mut blocks);
        blocks.push(body);
        let imports = self.import_lines(&(&seen - &defined));
        lay_out(&format!("{future}\n\n{imports}\n\n{}", blocks.join("\n\n")))
    }

    /// The import lines for the names in `addition` that `program` does not have already.
    pub fn missing_imports(&self, addition: &str, program: &str) -> String {
        let present: BTreeSet<&str> = used_names(program).chain(defined_names(addition)).collect();
        self.import_lines(&(&used_names(addition).collect() - &present))
    }

    /// Adds what `source` needs to `blocks`, each after what it needs in turn.
    fn declare<'a>(
        &'a self,
        source: &'a str,
        seen: &mut BTreeSet<&'a str>,
        blocks: &mut Vec<&'a str>,
    ) {
        for name in used_names(source) {
            if seen.insert(name)
                && let Some(declaration) = self.declarations.get(name)
            {
                self.declare(declaration, seen, blocks);
                blocks.push(declaration);
            }
        }
    }

    fn import_lines(&self, used: &BTreeSet<&str>) -> String {
        let is_used = |name: &&String| used.contains(name.as_str());
        let modules = self.modules.iter().filter(is_used);
        let mut lines: Vec<String> = modules.map(|module| format!("import {module}")).collect();
        for (module, names) in &self.imports {
            let names: Vec<&str> = names.iter().filter(is_used).map(String::as_str).collect();
            if !names.is_empty() {
                lines.push(format!("from {module} import {}", names.join(", ")));
            }
        }
        lines.join("\n")
    }
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Words other than attributes. Those in strings count, since they may be forward references.
fn used_names(source: &str) -> impl Iterator<Item = &str> {
    let paths = source.split(|c| !is_word_character(c) && c != '.');
    paths.filter_map(|path| path.split('.').next())
}

fn defined_names(source: &str) -> BTreeSet<&str> {
    let definitions = DEFINITION.captures_iter(source);
    let names = definitions.filter_map(|found| found.iter().skip(1).flatten().next());
    names.flat_map(|names| used_names(names.as_str())).collect()
}

/// Gives top-level definitions their two blank lines, and other gaps one.
fn lay_out(source: &str) -> String {
    let mut text = String::new();
    let mut after_gap = false;
    let mut in_definition = false;
    let mut after_decorator = false;
    for line in source.lines().map(str::trim_end) {
        if line.is_empty() {
            after_gap = true;
            continue;
        }
        let mut blank_lines = usize::from(after_gap);
        if !line.starts_with([' ', '\t', ')']) {
            let openers = ["def ", "async def ", "class ", "@"];
            let opens = openers.iter().any(|opener| line.starts_with(opener));
            let continues_overloads = !after_gap && text.ends_with(": ...\n");
            if (opens || in_definition) && !after_decorator && !continues_overloads {
                blank_lines = 2;
            }
            in_definition = opens;
            after_decorator = line.starts_with('@');
        }
        if !text.is_empty() {
            text.push_str(&"\n".repeat(blank_lines));
        }
        text.push_str(line);
        text.push('\n');
        after_gap = false;
    }
    text
}
