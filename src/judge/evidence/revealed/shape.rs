//! A revealed type, reduced to what can be compared across checkers and with a real value.
//!
//! Whatever cannot be read with certainty becomes `Any`, which contradicts nothing.

use crate::model::witness::Literal;
use crate::syntax::{LiteralSpelling, Spelling};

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
        shape_of(&Spelling::parse(spelling))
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

fn shape_of(spelling: &Spelling<'_>) -> Shape {
    match spelling {
        Spelling::Named {
            path,
            origin: None,
            arguments,
        } => bare_name(path).map_or(Shape::Any, |name| applied(name, arguments)),
        Spelling::Literal(value) => literal(*value),
        Spelling::Remembered(value) => match shape_of(value) {
            Shape::Literal(class, _) => Shape::named(&class),
            _ => Shape::Any,
        },
        Spelling::Union(members) => Shape::union(members.iter().map(shape_of)),
        Spelling::Intersection(parts) => intersection(parts.iter().map(shape_of).collect()),
        _ => Shape::Any,
    }
}

fn applied(name: &str, arguments: &[Spelling<'_>]) -> Shape {
    // An empty collection has elements of type `Never` only until it is used.
    let argument = |spelling| match shape_of(spelling) {
        Shape::Union(members) if members.is_empty() => Shape::Any,
        shape => shape,
    };
    match (name, arguments) {
        ("Any" | "Unknown" | "Self" | "Module" | "Divergent" | "Overload", _) => Shape::Any,
        ("Never" | "NoReturn", []) => Shape::NEVER,
        ("None", []) => Shape::named("NoneType"),
        ("LiteralString", []) => Shape::named("str"),
        // ty's widest and narrowest readings of a type that holds `Any`.
        ("Top" | "Bottom", [only]) => shape_of(only),
        ("type" | "Type", [only]) => Shape::union(
            (argument(only).members().iter()).map(|member| Shape::Class(Box::new(member.clone()))),
        ),
        ("tuple" | "Tuple", [Spelling::Other("()")]) => Shape::Tuple(Vec::new()),
        ("tuple" | "Tuple", [element, Spelling::Other("...")]) => {
            Shape::Instance("tuple".to_owned(), vec![argument(element)])
        }
        ("tuple" | "Tuple", _)
            if arguments.is_empty() || arguments.contains(&Spelling::Unpacked) =>
        {
            Shape::named("tuple")
        }
        ("tuple" | "Tuple", _) => Shape::Tuple(arguments.iter().map(argument).collect()),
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

fn literal(value: LiteralSpelling<'_>) -> Shape {
    let of = |class: &str, value| Shape::Literal(class.to_owned(), value);
    // Checkers escape and shorten text in different ways, so only plain ASCII is taken as it stands.
    let is_verbatim = |text: &str| {
        text.chars().all(|c| (' '..='~').contains(&c) && c != '\\') && !text.contains("...")
    };
    match value {
        LiteralSpelling::Bool(value) => of("bool", Literal::Bool(value)),
        LiteralSpelling::Int(digits) => {
            (digits.parse()).map_or(Shape::Any, |number| of("int", Literal::Int(number)))
        }
        LiteralSpelling::Str(text) if is_verbatim(text) => of("str", Literal::Str(text.to_owned())),
        LiteralSpelling::Str(_) => Shape::named("str"),
        LiteralSpelling::Bytes(text) if is_verbatim(text) => {
            of("bytes", Literal::Bytes(text.into()))
        }
        LiteralSpelling::Bytes(_) => Shape::named("bytes"),
        LiteralSpelling::Member { class, member } => (bare_name(class).zip(bare_name(member)))
            .map_or(Shape::Any, |(class, member)| {
                of(class, Literal::Member(member.to_owned()))
            }),
    }
}

/// `deque` for `collections.deque`. `None` for anything but a dotted name, such as mypy's ``T`1``.
fn bare_name(path: &str) -> Option<&str> {
    let is_name = |part: &str| {
        part.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && part.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let last = path.rsplit('.').next()?;
    path.split('.').all(is_name).then_some(last)
}

#[cfg(test)]
mod tests {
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
}
