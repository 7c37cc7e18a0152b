//! Laws that hold for all types, tried on generated annotations.

use proptest::prelude::*;
use proptest::sample::select;

use super::{File, parse};
use crate::types::{Ternary, Type};

const SOURCE: &str = "
class Base:
    def get(self) -> int: ...
class Derived(Base): ...
class Color(Enum):
    RED = 1
    BLUE = 2
class Getter[T](Protocol):
    def get(self) -> T: ...
class Sink[T]:
    def put(self, item: T) -> None: ...
class Movie(TypedDict):
    year: int
class Titled(Movie):
    title: str
type Tree = int | Sequence[Tree]
";

const STATIC: &[&str] = &[
    "object",
    "Never",
    "None",
    "bool",
    "int",
    "float",
    "str",
    "LiteralString",
    "Literal[1]",
    "Literal[True]",
    "Literal['a']",
    "Literal[Color.RED]",
    "Color",
    "Base",
    "Derived",
    "type[Base]",
    "type[Derived]",
    "Movie",
    "Titled",
    "Tree",
    "Sized",
    "tuple[()]",
];
/// `$` is the type inside.
const CONTAINERS: &[&str] = &[
    "list[$]",
    "Sequence[$]",
    "Iterable[$]",
    "Mapping[str, $]",
    "Getter[$]",
    "Sink[$]",
    "tuple[$]",
    "tuple[$, ...]",
    "tuple[int, *tuple[$, ...]]",
    "$ | None",
    "$ | int",
];
/// These are shown as signatures, which are not annotations.
const CALLABLES: &[&str] = &["Callable[[], $]", "Callable[[$], None]"];

/// A leaf inside up to `depth` wrappers.
fn annotation(
    leaves: &[&'static str],
    wrappers: &[&'static str],
    depth: usize,
) -> impl Strategy<Value = String> + use<> {
    let layers = prop::collection::vec(select(wrappers.to_vec()), 0..=depth);
    (select(leaves.to_vec()), layers).prop_map(|(leaf, layers)| {
        (layers.iter()).fold(leaf.to_owned(), |inner, layer| layer.replace('$', &inner))
    })
}

fn static_type(depth: usize) -> impl Strategy<Value = String> {
    annotation(STATIC, &[CONTAINERS, CALLABLES].concat(), depth)
}

fn any_type() -> impl Strategy<Value = String> {
    let leaves = [STATIC, &["Any", "Imported"]].concat();
    annotation(&leaves, &[CONTAINERS, CALLABLES].concat(), 2)
}

fn with_file(test: impl FnOnce(&File<'_>)) {
    test(&File::new(&parse(SOURCE)));
}

impl File<'_> {
    fn fits(&self, from: &str, to: &str) -> Ternary {
        self.model.is_assignable(&self.ty(from), &self.ty(to))
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(128))]

    #[test]
    fn a_static_type_is_assignable_to_itself(ty in static_type(3)) {
        with_file(|file| assert_eq!(file.fits(&ty, &ty), Ternary::Yes));
    }

    /// Few triples form a chain, so each case tries all the triples of a set.
    #[test]
    fn assignability_is_transitive_where_it_is_known(all in prop::collection::vec(static_type(2), 16)) {
        with_file(|file| {
            let types: Vec<Type> = all.iter().map(|it| file.ty(it)).collect();
            let row = |from| types.iter().map(|to| file.model.is_assignable(from, to)).collect();
            let fits: Vec<Vec<Ternary>> = types.iter().map(row).collect();
            let targets = |from: usize| {
                let row = &fits[from];
                (0..row.len()).filter(move |&to| row[to] == Ternary::Yes)
            };
            for a in 0..all.len() {
                for (b, c) in targets(a).flat_map(|b| targets(b).map(move |c| (b, c))) {
                    assert_ne!(fits[a][c], Ternary::No, "{} -> {} -> {}", all[a], all[b], all[c]);
                }
            }
        });
    }

    #[test]
    fn the_order_of_a_union_does_not_matter(a in any_type(), b in any_type(), other in any_type()) {
        with_file(|file| {
            let (forward, backward) = (format!("{a} | {b}"), format!("{b} | {a}"));
            assert_eq!(file.fits(&forward, &other), file.fits(&backward, &other));
            assert_eq!(file.fits(&other, &forward), file.fits(&other, &backward));
            assert_ne!(file.fits(&forward, &backward), Ternary::No);
            assert_ne!(file.fits(&a, &backward), Ternary::No);
        });
    }

    #[test]
    fn containers_pass_on_the_answer_by_their_variance(a in static_type(1), b in static_type(1)) {
        with_file(|file| {
            let inside = |outer: &str| file.fits(&outer.replace('$', &a), &outer.replace('$', &b));
            let (forward, backward) = (file.fits(&a, &b), file.fits(&b, &a));
            assert_eq!(inside("Sequence[$]"), forward);
            assert_eq!(inside("Callable[[$], None]"), backward);
            assert_eq!(inside("Sink[$]"), backward);
            assert_eq!(inside("list[$]"), forward.min(backward));
        });
    }

    /// `Imported` could be the very type that would make the two equal.
    #[test]
    fn an_unknown_part_proves_no_error(outer in annotation(&["$"], CONTAINERS, 3), inner in static_type(1)) {
        with_file(|file| {
            let (known, unknown) = (outer.replace('$', &inner), outer.replace('$', "Imported"));
            assert_ne!(file.fits(&known, &unknown), Ternary::No);
            assert_ne!(file.fits(&unknown, &known), Ternary::No);
        });
    }

    #[test]
    fn a_shown_type_reads_back_as_the_same_type(written in annotation(STATIC, CONTAINERS, 3)) {
        with_file(|file| {
            let ty = file.ty(&written);
            // A recursive alias unfolds once more each time that it is read.
            if written.contains("Tree") {
                assert_eq!(file.model.is_equivalent(&file.ty(&file.model.show(&ty)), &ty), Ternary::Yes);
            } else {
                assert_eq!(file.ty(&file.model.show(&ty)), ty);
            }
        });
    }
}
