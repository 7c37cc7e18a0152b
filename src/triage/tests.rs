//! The reducer against faults that a test can define, and signatures against respelling.

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};
use proptest::prelude::*;

use super::reducer::{Effort, Reduction, advance};
use super::signature::Signature;
use super::{Draft, features, tidy};
use crate::syntax::Module;

static PROGRAMS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tests/data/reported");
const MARK: &str = "print('é', 484)";
const EFFORT: Effort = Effort {
    width: 40,
    successes: 1000,
};

fn programs() -> Vec<&'static str> {
    let files = PROGRAMS
        .files()
        .filter(|it| it.path().extension().is_some_and(|it| it == "py"));
    files.filter_map(include_dir::File::contents_utf8).collect()
}

fn reduce(original: Draft, holds: impl Fn(&Draft) -> bool) -> Draft {
    let mut reductions = [Reduction::new(original, 0, EFFORT)];
    while !reductions[0].is_done() {
        let answer = |(_, draft): &(usize, &Draft)| holds(draft).then_some(0);
        advance(&mut reductions, |batch| {
            Ok(batch.iter().map(answer).collect())
        })
        .unwrap();
    }
    reductions[0].steps.pop().unwrap()
}

fn accused(text: &str, site: &str) -> Draft {
    let line = text
        .lines()
        .position(|line| line.contains(site))
        .map(|index| index as u32 + 1);
    let text = text.to_owned();
    Draft { text, line }
}

fn site_holds(draft: &Draft, text: &str) -> bool {
    let line = draft
        .line
        .and_then(|line| draft.text.lines().nth(line as usize - 1));
    line.is_some_and(|line| line.contains(text))
}

/// `MARK` inside one compound statement for each of `headers`.
fn nested(headers: &[&str]) -> String {
    let mut lines = Vec::new();
    for (depth, header) in headers.iter().enumerate() {
        let indent = "  ".repeat(depth);
        lines.extend([
            format!("{indent}# ü\n"),
            format!("{indent}len([{depth},\n 2])"),
            format!("{indent}{header}"),
        ]);
    }
    lines.push(format!("{}{MARK}\n", "  ".repeat(headers.len())));
    lines.join("\n")
}

proptest! {
    #![proptest_config(crate::seeded_cases(24))]

    #[test]
    fn a_site_is_followed_out_of_whatever_surrounds_it(
        before in prop::sample::select(programs()),
        after in prop::sample::select(programs()),
        headers in prop::collection::vec(
            prop::sample::select(&["if id:", "with open(''):", "for i in id:", "while id():", "def run():"][..]),
            0..5,
        ),
    ) {
        let original = accused(&format!("{before}{}{after}", nested(&headers)), MARK);
        let reduced = reduce(original, |draft| site_holds(draft, MARK));
        prop_assert_eq!(reduced.text, format!("{MARK}\n"));
    }

    #[test]
    fn every_candidate_parses_and_defines_its_names_and_the_result_is_a_fixed_point(
        text in prop::sample::select(programs()),
        line in prop::option::of(1_u32..12),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 1..5),
    ) {
        let words: Vec<&str> = text.split_whitespace().collect();
        let needed: Vec<&str> = picks.iter().map(|pick| *pick.get(&words)).collect();
        let holds = |draft: &Draft| {
            let module = Module::parse(&draft.text).unwrap();
            assert_eq!(tidy::undefined(&module), BTreeSet::new(), "{}", draft.text);
            needed.iter().all(|word| draft.text.contains(word))
        };
        let reduced = reduce(Draft { text: text.to_owned(), line }, holds);
        prop_assert!(holds(&reduced));
        prop_assert!(reduced.text.lines().count() <= text.lines().count());
        let again = reduce(reduced.clone(), holds);
        prop_assert_eq!(again.text.lines().count(), reduced.text.lines().count());
    }
}

#[test]
fn a_type_guard_keeps_the_body_that_makes_it_true() {
    let text = "from typing import TypeIs\ndef f(x: object) -> TypeIs[int]:\n    \
                return isinstance(x, int)\nassert f(0)\n";
    let holds = |draft: &Draft| {
        site_holds(draft, "assert f(")
            && ["(x: ", "TypeIs[", "return"]
                .iter()
                .all(|it| draft.text.contains(it))
    };
    let reduced = reduce(accused(text, "assert f("), holds);
    assert!(
        reduced.text.contains("isinstance(x, int)"),
        "{}",
        reduced.text
    );
}

#[test]
fn a_dear_fault_stops_when_its_budget_is_spent() {
    let text = programs().concat();
    let effort = Effort {
        width: 1,
        successes: 3,
    };
    let mut reductions = [Reduction::new(Draft { text, line: None }, 0, effort)];
    let mut asked = 0;
    while !reductions[0].is_done() {
        let all_hold = |batch: &[(usize, &Draft)]| {
            asked += batch.len();
            Ok(vec![Some(0); batch.len()])
        };
        advance(&mut reductions, all_hold).unwrap();
    }
    assert!((3..=12).contains(&asked), "{asked}");
}

#[test]
fn features_ignore_names_literals_drivers_and_spelling() {
    let of = |text| features::of(&accused(text, "assert_never("));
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

#[test]
fn a_signature_is_read_back_from_its_text() {
    for text in [
        "wrong type [==, Flag]",
        "stack overflow",
        "IndexError: x at a < b",
    ] {
        assert_eq!(Signature::parse(text).to_string(), text);
    }
    let finding = Signature::parse("wrong type [==, Flag]");
    assert!(finding.covers(&Signature::parse("wrong type [==, Flag, TypeVar]")));
    assert!(!finding.covers(&Signature::parse("wrong type [==, Enum]")));
    assert!(!finding.covers(&Signature::parse("misses TypeError [==, Flag]")));
}
