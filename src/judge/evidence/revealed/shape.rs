//! One form for the types that checkers reveal, and the reading of their spellings into it.
//!
//! Whatever cannot be read with certainty becomes `Any`, which contradicts nothing.

use crate::model::witness::Literal;
use crate::syntax::split_outside_brackets as split;

/// Deeper types are not read, so that no message can exhaust the stack.
const MAX_DEPTH: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Shape {
    Any,
    /// A class by its bare name, with its type arguments.
    Instance(String, Vec<Shape>),
    /// A value, and the name of its class.
    Literal(String, Literal),
    /// A tuple of fixed length.
    Tuple(Vec<Shape>),
    /// `type[...]`.
    Class(Box<Shape>),
    /// `Never` is the empty union.
    Union(Vec<Shape>),
    Intersection(Vec<Shape>),
}

impl Shape {
    pub const NEVER: Self = Self::Union(Vec::new());

    pub fn read(spelling: &str) -> Self {
        read(spelling, 0)
    }

    pub fn union(shapes: impl IntoIterator<Item = Self>) -> Self {
        let mut members = Vec::new();
        for shape in shapes {
            for member in shape.members() {
                if !members.contains(member) {
                    members.push(member.clone());
                }
            }
        }
        match <[Self; 1]>::try_from(members) {
            Ok([only]) => only,
            Err(members) => Self::Union(members),
        }
    }

    pub fn members(&self) -> &[Self] {
        match self {
            Self::Union(members) => members,
            other => std::slice::from_ref(other),
        }
    }

    pub fn named(name: &str) -> Self {
        Self::Instance(name.to_owned(), Vec::new())
    }
}

fn read(text: &str, depth: usize) -> Shape {
    let text = text.trim();
    let inner = |text: &str| read(text, depth + 1);
    // The result of a callable swallows the rest of a union in some spellings.
    if depth > MAX_DEPTH || text.starts_with("def ") || split(text, "->").len() > 1 {
        return Shape::Any;
    }
    if let members @ [_, _, ..] = split(text, " | ").as_slice() {
        return Shape::union(members.iter().copied().map(inner));
    }
    if let parts @ [_, _, ..] = split(text, " & ").as_slice() {
        let positive = parts.iter().filter(|part| !part.starts_with('~'));
        return intersection(positive.copied().map(inner).collect());
    }
    if let Some(enclosed) = between(text, "(", ")") {
        return inner(enclosed);
    }
    if let Some(name) = between(text, "<class '", "'>") {
        return Shape::Class(Box::new(inner(name)));
    }
    let unqualified = text.trim_start_matches(|c: char| c.is_alphanumeric() || "._".contains(c));
    if let Some(bases) = between(unqualified, "<subclass of ", ">") {
        let bases = bases.replace(", and ", " and ").replace('"', "");
        let names = split(&bases, " and ").into_iter();
        return intersection(names.flat_map(|n| split(n, ", ")).map(inner).collect());
    }
    if let Some(fields) = between(text, "TypedDict(", ")") {
        return inner(split(fields, ", ")[0].trim_matches('\''));
    }
    // mypy marks a value that it remembers of a plain type; pyright and ty mark exact ones.
    if let Some(remembered) = text.strip_suffix('?') {
        return match inner(remembered) {
            Shape::Literal(class, _) => Shape::named(&class),
            _ => Shape::Any,
        };
    }
    let text = text.trim_end_matches('*');
    let (path, arguments) = match text.split_once('[') {
        Some((path, rest)) => match rest.strip_suffix(']') {
            Some(arguments) => (path, split(arguments, ", ")),
            None => return Shape::Any,
        },
        None => (text, Vec::new()),
    };
    bare_name(path).map_or(Shape::Any, |name| applied(name, &arguments, depth + 1))
}

fn applied(name: &str, arguments: &[&str], depth: usize) -> Shape {
    // An empty collection has elements of type `Never` only until it is used.
    let argument = |text: &&str| match read(text, depth) {
        Shape::Union(members) if members.is_empty() => Shape::Any,
        shape => shape,
    };
    let members = || arguments.iter().map(|text| read(text, depth));
    match (name, arguments) {
        ("Any" | "Unknown" | "Self" | "Module" | "Divergent" | "Overload", _) => Shape::Any,
        ("Never" | "NoReturn", []) => Shape::NEVER,
        ("None", []) => Shape::named("NoneType"),
        ("LiteralString", []) => Shape::named("str"),
        ("Literal", _) => Shape::union(arguments.iter().copied().map(literal)),
        ("Union", _) => Shape::union(members()),
        ("Optional", _) => Shape::union(members().chain([Shape::named("NoneType")])),
        ("Top" | "Bottom", [only]) => read(only, depth),
        ("type" | "Type", [only]) => Shape::union(
            (argument(only).members().iter()).map(|member| Shape::Class(Box::new(member.clone()))),
        ),
        ("tuple" | "Tuple", [.., last]) if last.starts_with("fallback=") => {
            read(last.trim_start_matches("fallback="), depth)
        }
        ("tuple" | "Tuple", ["()"]) => Shape::Tuple(Vec::new()),
        ("tuple" | "Tuple", [element, "..."]) => {
            Shape::Instance("tuple".to_owned(), vec![argument(element)])
        }
        ("tuple" | "Tuple", _) => {
            let is_spread = |text: &&str| text.starts_with('*') || text.starts_with("Unpack[");
            if arguments.is_empty() || arguments.iter().any(is_spread) {
                return Shape::named("tuple");
            }
            Shape::Tuple(arguments.iter().map(argument).collect())
        }
        _ => Shape::Instance(name.to_owned(), arguments.iter().map(argument).collect()),
    }
}

fn intersection(mut parts: Vec<Shape>) -> Shape {
    match parts.len() {
        0 => Shape::Any,
        1 => parts.remove(0),
        _ => Shape::Intersection(parts),
    }
}

fn literal(text: &str) -> Shape {
    let of = |class: &str, value| Shape::Literal(class.to_owned(), value);
    let (is_bytes, quoted) = text.strip_prefix('b').map_or((false, text), |t| (true, t));
    if let Some(content) = between(quoted, "'", "'").or_else(|| between(quoted, "\"", "\"")) {
        // Checkers escape and shorten text in different ways.
        let is_plain = |c: char| (' '..='~').contains(&c) && c != '\\';
        return match (
            is_bytes,
            content.chars().all(is_plain) && !content.contains("..."),
        ) {
            (true, true) => of("bytes", Literal::Bytes(content.into())),
            (false, true) => of("str", Literal::Str(content.to_owned())),
            (true, false) => Shape::named("bytes"),
            (false, false) => Shape::named("str"),
        };
    }
    if let Ok(number) = text.parse() {
        return of("int", Literal::Int(number));
    }
    match (text, text.rsplit_once('.')) {
        ("True" | "False", _) => of("bool", Literal::Bool(text == "True")),
        ("None", _) => Shape::named("NoneType"),
        (_, Some((class, member))) => (bare_name(class).zip(bare_name(member)))
            .map_or(Shape::Any, |(class, member)| {
                of(class, Literal::Member(member.to_owned()))
            }),
        _ => Shape::Any,
    }
}

/// `deque` for `collections.deque`. `None` for a type variable's `T@f`, and other decorations.
fn bare_name(path: &str) -> Option<&str> {
    let is_name = |part: &str| {
        part.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && part.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let last = path.rsplit('.').next()?;
    path.split('.').all(is_name).then_some(last)
}

fn between<'t>(text: &'t str, open: &str, close: &str) -> Option<&'t str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Shape;

    #[test]
    fn spellings_of_one_type_give_one_shape() {
        let groups: [&[&str]; 12] = [
            &[
                "int | None",
                "builtins.int | None",
                "Union[builtins.int, None]",
                "Optional[int]",
            ],
            &[
                "Literal[1, 'a', b'x']",
                "Literal[1] | Literal[\"a\"] | Literal[b\"x\"]",
            ],
            &["int", "Literal[1]?", "int*", "int & ~Literal[1]"],
            &["P", "tuple[builtins.int, builtins.str, fallback=P]"],
            &[
                "TD",
                "TypedDict('TD', {'a': int, 'b'?: str})",
                "TypedDict(TD, {'a': int})",
            ],
            &["type[A]", "<class 'A'>", "Type[A]"],
            &[
                "A & B",
                "<subclass of A and B>",
                "<subclass of \"A\" and \"B\">",
            ],
            &[
                "tuple",
                "tuple[int, *tuple[str, ...]]",
                "tuple[int, Unpack[Tuple[str, ...]]]",
            ],
            &[
                "list[Any]",
                "list[Never]",
                "list[@_]",
                "Top[list[Unknown]]",
                "builtins.list[...]",
            ],
            &[
                "str | None",
                "(str & ~AlwaysTruthy) | None",
                "LiteralString | None",
            ],
            &[
                "Any",
                "T@f",
                "T`-1",
                "def (int) -> str | None",
                "(a: int) -> str",
                "<module 'os'>",
            ],
            &["Literal['a | b, c']"],
        ];
        for group in groups {
            for other in groups.iter().flat_map(|spellings| *spellings) {
                let is_same = Shape::read(group[0]) == Shape::read(other);
                assert_eq!(is_same, group.contains(other), "{} and {other}", group[0]);
            }
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn brackets_around_any_text_change_nothing(
            text in r#"(Literal\[|tuple\[|\]|, | \| | & |'|"|é|\\|int|->|\?|<|>){0,10}"#,
        ) {
            let shape = Shape::read(&text);
            if !text.contains(['\'', '"', '[', ']', '<', '>']) {
                prop_assert_eq!(Shape::read(&format!("({text})")), shape);
            }
        }
    }
}
