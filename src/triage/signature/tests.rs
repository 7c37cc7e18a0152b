//! Programs that differ only in spelling have the same features.

use super::features;
use crate::triage::Draft;

#[test]
fn features_ignore_names_literals_drivers_and_spelling() {
    let of = |text: &str| {
        let line = (1..)
            .zip(text.lines())
            .find(|it| it.1.contains("assert_never("));
        let (text, line) = (text.to_owned(), line.map(|it| it.0));
        features::of(&Draft { text, line })
    };
    let plain = of(
        "from collections.abc import Hashable\ndef f(x: list[int]):\n  if not isinstance(x, Hashable):\n    assert_never(x)\n",
    );
    let respelt = of(
        "import collections.abc\ndef check(item: set[str]):\n  match item:\n    case collections.abc.Hashable(): pass\n    case _:\n      assert_never(item)\nfor _ in 'ab': check(set(map(str, 'a')))\n",
    );
    assert_eq!(plain, respelt);
    assert_eq!(Vec::from_iter(plain), ["Hashable", "isinstance"]);
}

#[test]
fn features_see_through_the_generations_of_a_dataclass() {
    let text = "@dataclass()\nclass A:\n    a: int\n@dataclass\nclass B(A): ...\n\
                class C(B):\n    a: int\n"
        .to_owned();
    let found = features::of(&Draft { text, line: None });
    assert!(
        found
            .iter()
            .eq(["plain subclass of dataclass", "redeclared field"])
    );
}

#[test]
fn a_display_for_a_union_is_one_feature_wherever_it_is_given() {
    for text in [
        "def f(x: list[int] | list[object]): ...\nf([''])\n",
        "def f() -> list[int] | list[object]:\n    return ['']\n",
        "x: list[int] | list[object] = ['']\n",
    ] {
        let text = text.to_owned();
        let found = features::of(&Draft { text, line: None });
        assert_eq!(Vec::from_iter(found), ["display for a union"]);
    }
}
