//! Parses a type as a checker prints it.
//!
//! The five checkers' spellings are close to Python, but `A & ~B`, `Literal[1]?` and
//! `def (x: int) -> str` do not parse as such. This reads their structure, and leaves the meaning
//! of each name to the caller.

mod brackets;

use brackets::split_outside_brackets as split;

/// Deeper types are not read, so that no message can exhaust the stack.
const MAX_DEPTH: usize = 12;

/// The checkers' names for `Any`. Those that start with `@` are others: ty's `@Todo` is a type that
/// it does not support yet, and pyrefly's `@_` one that it has not solved.
const GRADUAL: [&str; 3] = ["Any", "Unknown", "Divergent"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Spelling<'t> {
    /// A class, a type variable or a special form such as `Any`.
    Named {
        /// Dotted, as far as the checker qualifies it.
        path: &'t str,
        /// What follows `@`, which says where it was defined: `f` in `T@f`, and `A` in `Self@A`.
        origin: Option<&'t str>,
        arguments: Vec<Self>,
    },
    /// One value of a `Literal[...]`.
    Literal(LiteralSpelling<'t>),
    /// mypy's `Literal[1]?`: the type is `int`, and mypy remembers the value.
    Remembered(Box<Self>),
    Union(Vec<Self>),
    /// `A & B` or `<subclass of A and B>`. Negated parts such as `~None` are left out.
    Intersection(Vec<Self>),
    /// With its result, unless it is overloaded.
    Callable(Option<Box<Self>>),
    Module,
    /// `*Ts` or `Unpack[Ts]`, in a tuple.
    Unpacked,
    /// Anything else, including the `...` of `tuple[int, ...]` and the `()` of `tuple[()]`.
    Other(&'t str),
}

/// Strings and bytes are without their quotes, but still escaped or shortened as the checker chose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LiteralSpelling<'t> {
    Bool(bool),
    Int(&'t str),
    Str(&'t str),
    Bytes(&'t str),
    Member { class: &'t str, member: &'t str },
}

impl<'t> Spelling<'t> {
    pub fn parse(text: &'t str) -> Self {
        parse(text, 0)
    }

    /// Whether the type, or a member of its union, is `Any` under one of its names.
    pub fn is_gradual(&self) -> bool {
        match self {
            Self::Named { path, origin, .. } => {
                GRADUAL.contains(&path.rsplit('.').next().unwrap_or(path))
                    || path.is_empty() && origin.is_some()
            }
            Self::Union(parts) | Self::Intersection(parts) => parts.iter().any(Self::is_gradual),
            _ => false,
        }
    }

    /// Whether the whole type is `Any` or `object`.
    pub fn says_nothing(&self) -> bool {
        match self {
            Self::Named {
                path: "object" | "builtins.object",
                ..
            } => true,
            Self::Named { .. } => self.is_gradual(),
            _ => false,
        }
    }

    pub fn is_never(&self) -> bool {
        matches!(
            self,
            Self::Named {
                path: "Never" | "NoReturn" | "<nothing>",
                ..
            }
        )
    }

    /// Whether a printed type says something about a value: it holds no `Any`, and is neither
    /// `object` nor `Never`.
    pub fn is_precise(text: &str) -> bool {
        let parsed = Spelling::parse(text);
        Self::gradual_parts(text) == 0 && !parsed.is_never() && !parsed.says_nothing()
    }

    /// How often `Any` stands anywhere in a printed type, the parameters of a callable included.
    /// `...` for all of a callable's parameters counts too.
    pub fn gradual_parts(text: &str) -> usize {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"_@".contains(c));
        let unknown = words.filter(|it| GRADUAL.contains(it) || it.starts_with('@'));
        unknown.count() + text.matches("(...)").count()
    }

    fn named(path: &'t str, arguments: Vec<Self>) -> Self {
        let (path, origin) = match path.split_once('@') {
            Some((path, origin)) => (path, Some(origin)),
            None => (path, None),
        };
        Self::Named {
            path,
            origin,
            arguments,
        }
    }

    fn none() -> Self {
        Self::named("None", Vec::new())
    }
}

fn parse(text: &str, depth: usize) -> Spelling<'_> {
    let text = text.trim();
    if depth > MAX_DEPTH || ["...", "()"].contains(&text) {
        return Spelling::Other(text);
    }
    let inner = |text| parse(text, depth + 1);
    // An arrow binds more loosely than `|` on its right, and more tightly on its left:
    // `None | def () -> int | str` is `None`, or a function that returns `int | str`.
    let before_arrow = split(text, " -> ")[0];
    if let [members @ .., last] = split(before_arrow, " | ").as_slice()
        && !members.is_empty()
    {
        let last = &text[before_arrow.len() - last.len()..];
        return Spelling::Union(members.iter().copied().chain([last]).map(inner).collect());
    }
    if let Some(result) = text[before_arrow.len()..].strip_prefix(" -> ") {
        return Spelling::Callable(Some(Box::new(inner(result))));
    }
    if let parts @ [_, _, ..] = split(text, " & ").as_slice() {
        let positive = parts.iter().filter(|part| !part.starts_with('~'));
        return Spelling::Intersection(positive.copied().map(inner).collect());
    }
    if let Some(enclosed) = between(text, "(", ")") {
        return inner(enclosed);
    }
    if let Some(remembered) = text.strip_suffix('?') {
        return Spelling::Remembered(Box::new(inner(remembered)));
    }
    // pyright and ty put `*` after a type that depends on a type variable, or that is exact.
    let text = text.trim_end_matches('*');
    described(text, depth + 1).unwrap_or_else(|| subscripted(text, depth + 1))
}

/// The forms in which checkers describe what no annotation can spell.
fn described(text: &str, depth: usize) -> Option<Spelling<'_>> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| text.starts_with(prefix));
    if starts(&["def "]) {
        // mypy and zuban leave out `-> None`.
        return Some(Spelling::Callable(Some(Box::new(Spelling::none()))));
    }
    if starts(&["bound method ", "Overload(", "Overload["]) {
        return Some(Spelling::Callable(None));
    }
    if starts(&["<module ", "Module(", "Module["]) {
        return Some(Spelling::Module);
    }
    if starts(&["*", "Unpack["]) {
        return Some(Spelling::Unpacked);
    }
    if let Some(class) = between(text, "<class '", "'>") {
        return Some(Spelling::named("type", vec![parse(class, depth)]));
    }
    if let Some(fields) = between(text, "TypedDict(", ")") {
        return Some(parse(split(fields, ", ")[0].trim_matches('\''), depth));
    }
    // mypy puts the module's name before this form.
    let unqualified = text.trim_start_matches(|c: char| c.is_alphanumeric() || "._".contains(c));
    let bases = split(between(unqualified, "<subclass of ", ">")?, " and ");
    let bases = (bases.into_iter()).flat_map(|some| split(some.trim_end_matches(','), ", "));
    let bases = bases.map(|base| parse(base.trim_matches('"'), depth));
    Some(Spelling::Intersection(bases.collect()))
}

/// `name` or `name[arguments]`.
fn subscripted(text: &str, depth: usize) -> Spelling<'_> {
    let Some((path, rest)) = text.split_once('[') else {
        return Spelling::named(text, Vec::new());
    };
    let Some(arguments) = rest.strip_suffix(']').map(|all| split(all, ", ")) else {
        return Spelling::Other(text);
    };
    // mypy prints a named tuple `P` as `tuple[int, str, fallback=P]`.
    if let Some(class) = arguments.last().and_then(|it| it.strip_prefix("fallback=")) {
        return parse(class, depth);
    }
    let types = arguments.iter().map(|argument| parse(argument, depth));
    match path {
        "Literal" => Spelling::Union(arguments.iter().copied().map(literal).collect()),
        "Union" => Spelling::Union(types.collect()),
        "Optional" => Spelling::Union(types.chain([Spelling::none()]).collect()),
        _ => Spelling::named(path, types.collect()),
    }
}

fn literal(text: &str) -> Spelling<'_> {
    let unquoted = |text| between(text, "'", "'").or_else(|| between(text, "\"", "\""));
    let value = if let Some(content) = unquoted(text) {
        LiteralSpelling::Str(content)
    } else if let Some(content) = text.strip_prefix('b').and_then(unquoted) {
        LiteralSpelling::Bytes(content)
    } else if text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
        LiteralSpelling::Int(text)
    } else if let Some((class, member)) = text.rsplit_once('.') {
        LiteralSpelling::Member { class, member }
    } else {
        match text {
            "True" | "False" => LiteralSpelling::Bool(text == "True"),
            "None" => return Spelling::none(),
            _ => return Spelling::Other(text),
        }
    };
    Spelling::Literal(value)
}

fn between<'t>(text: &'t str, open: &str, close: &str) -> Option<&'t str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{LiteralSpelling, Spelling};

    fn plain(name: &str) -> Spelling<'_> {
        Spelling::named(name, Vec::new())
    }

    fn returning(result: Spelling<'_>) -> Spelling<'_> {
        Spelling::Callable(Some(Box::new(result)))
    }

    #[test]
    fn an_arrow_takes_the_rest_of_a_union() {
        let result = Spelling::Union(vec![plain("int"), plain("str")]);
        assert_eq!(
            Spelling::parse("None | def (f: () -> A | B) -> int | str"),
            Spelling::Union(vec![plain("None"), returning(result)])
        );
        assert_eq!(
            Spelling::parse("(() -> int) | str"),
            Spelling::Union(vec![returning(plain("int")), plain("str")])
        );
        assert_eq!(Spelling::parse("def (x: int)"), returning(plain("None")));
    }

    #[test]
    fn each_checkers_form_of_a_type_gives_one_tree() {
        for (usual, other) in [
            ("A & B & C", "<subclass of A, B, and C>"),
            ("A & B & ~None", "m.<subclass of \"A\" and \"B\">"),
            ("type[list[A]]", "<class 'list[A]'>"),
            ("A | None", "Optional[A]"),
            ("Point", "tuple[int, int, fallback=Point]"),
            ("Movie", "TypedDict('Movie', {'name': str})"),
            ("<module 'os'>", "Module(\"os\")"),
            ("tuple[*Ts]", "tuple[Unpack[Ts]]"),
            ("str", "str*"),
        ] {
            assert_eq!(Spelling::parse(usual), Spelling::parse(other), "{other}");
        }
    }

    #[test]
    fn a_literal_keeps_each_value_as_it_was_printed() {
        let (class, member) = ("m.Color", "RED");
        let values = [
            LiteralSpelling::Int("-1"),
            LiteralSpelling::Str("a, b -> c"),
            LiteralSpelling::Bytes(r"\n"),
            LiteralSpelling::Bool(true),
            LiteralSpelling::Member { class, member },
        ];
        assert_eq!(
            Spelling::parse(r"Literal[-1, 'a, b -> c', b'\n', True, m.Color.RED]"),
            Spelling::Union(values.map(Spelling::Literal).into())
        );
    }

    /// A tree, with its text in ty's style.
    fn spelled() -> impl Strategy<Value = (String, Spelling<'static>)> {
        let names = prop::sample::select(&["int", "m.Box", "None", "T@f"][..]);
        let leaves = names.prop_map(|name| (name.to_owned(), plain(name)));
        leaves.prop_recursive(4, 12, 2, |inner| {
            (inner.clone(), inner, 0..4).prop_map(|((a, left), (b, right), form)| match form {
                0 => (format!("({a}) | ({b})"), Spelling::Union(vec![left, right])),
                1 => (
                    format!("({a}) & ({b})"),
                    Spelling::Intersection(vec![left, right]),
                ),
                2 => (format!("(x: {a}) -> {b}"), returning(right)),
                _ => (
                    format!("dict[{a}, {b}]"),
                    Spelling::named("dict", vec![left, right]),
                ),
            })
        })
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn a_printed_tree_is_read_back((text, tree) in spelled()) {
            prop_assert_eq!(Spelling::parse(&text), tree);
        }

        #[test]
        fn space_around_any_text_changes_nothing(
            text in r#"(Literal\[|tuple\[|\]|\(|\)|, | \| | & |'|"|é|\\|def | -> |\?|<|>){0,12}"#,
        ) {
            let padded = format!(" {text} ");
            prop_assert_eq!(Spelling::parse(&padded), Spelling::parse(&text));
        }
    }
}
