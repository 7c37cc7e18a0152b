//! The reducer against faults that a test can define.

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};
use proptest::prelude::*;

use super::passes::{Pass, STAGES};
use super::{Budget, Draft, Interest, Reduction, advance, cleanup};
use crate::syntax::Module;
use crate::syntax::edit::Edit;
use crate::syntax::view::View;

static PROGRAMS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tests/data/reported");
const MARK: &str = "print('é', 484)";
const BUDGET: Budget = Budget {
    width: 40,
    successes: 1000,
};

fn programs() -> Vec<&'static str> {
    let files = PROGRAMS
        .files()
        .filter(|it| it.path().extension().is_some_and(|it| it == "py"));
    files.filter_map(include_dir::File::contents_utf8).collect()
}

fn interest(holds: bool) -> Interest {
    if holds {
        Interest::Interesting { stray_errors: 0 }
    } else {
        Interest::Uninteresting
    }
}

fn run(reductions: &mut [Reduction], test: impl Fn(&Draft) -> Interest) {
    while !reductions.iter().all(Reduction::is_done) {
        advance(reductions, |batch| {
            Ok(batch.iter().map(|it| test(it.1)).collect())
        })
        .unwrap();
    }
}

fn reduce(original: Draft, holds: impl Fn(&Draft) -> bool) -> Draft {
    let mut reductions = [Reduction::new(original, 0, BUDGET)];
    run(&mut reductions, |draft| interest(holds(draft)));
    assert_eq!(reductions[0].panic, None);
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
            assert_eq!(cleanup::undefined(&module), BTreeSet::new(), "{}", draft.text);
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
fn a_costly_fault_stops_when_its_budget_is_spent() {
    let text = programs().concat();
    let budget = Budget {
        width: 1,
        successes: 3,
    };
    let mut reductions = [Reduction::new(Draft { text, line: None }, 0, budget)];
    let mut asked = 0;
    while !reductions[0].is_done() {
        let all_hold = |batch: &[(usize, &Draft)]| {
            asked += batch.len();
            Ok(vec![interest(true); batch.len()])
        };
        advance(&mut reductions, all_hold).unwrap();
    }
    assert!((3..=12).contains(&asked), "{asked}");
}

#[test]
fn a_panic_in_a_pass_ends_only_its_own_reduction() {
    fn faulty(view: &View<'_>) -> Vec<Edit> {
        assert!(!view.module.text().contains("cursed"), "a fault in a pass");
        Vec::new()
    }
    static FAULTY: [&[Pass]; 3] = [STAGES[1], &[faulty], &[]];
    let originals = ["cursed = 1", "harmless = 1"].map(|first| format!("{first}\n{MARK}\n"));
    let mut reductions = originals.clone().map(|text| Reduction {
        stages: &FAULTY,
        ..Reduction::new(accused(&text, MARK), 0, BUDGET)
    });
    run(&mut reductions, |draft| interest(site_holds(draft, MARK)));
    let [cursed, harmless] = reductions;
    assert_eq!(cursed.panic.unwrap().message, "a fault in a pass");
    assert_eq!(cursed.steps, [accused(&originals[0], MARK)]);
    assert_eq!(harmless.panic, None);
    assert_eq!(harmless.steps.last().unwrap().text, format!("{MARK}\n"));
}

#[test]
fn reductions_that_share_batches_end_as_they_would_alone() {
    let originals = programs().into_iter().take(4);
    let originals: Vec<Draft> = originals
        .map(|it| accused(&format!("{it}{MARK}\n"), MARK))
        .collect();
    let holds = |draft: &Draft| draft.text.contains("class ") && site_holds(draft, MARK);
    let start = |draft: &Draft| Reduction::new(draft.clone(), 0, BUDGET);
    let mut together: Vec<Reduction> = originals.iter().map(start).collect();
    run(&mut together, |draft| interest(holds(draft)));
    assert!(together.iter().any(|it| it.steps.len() > 1));
    for (original, shared) in originals.into_iter().zip(together) {
        assert_eq!(shared.steps.last(), Some(&reduce(original, holds)));
    }
}

#[test]
fn an_edit_that_draws_a_new_error_elsewhere_is_not_kept() {
    let original = accused(&format!("len('spare')\nid('needed')\n{MARK}\n"), MARK);
    let mut reductions = [Reduction::new(original, 0, BUDGET)];
    run(&mut reductions, |draft| {
        if !site_holds(draft, MARK) {
            return Interest::Uninteresting;
        }
        let stray_errors = usize::from(!draft.text.contains("id('needed')"));
        Interest::Interesting { stray_errors }
    });
    let reduced = reductions[0].steps.last().unwrap();
    assert_eq!(reduced.text, format!("id('needed')\n{MARK}\n"));
    assert_eq!(reduced.line, Some(2));
}

#[test]
fn a_round_that_is_interrupted_loses_nothing() {
    let original = accused(&nested(&["if id:", "def run():"]), MARK);
    let mut reductions = [Reduction::new(original, 0, BUDGET)];
    assert!(advance(&mut reductions, |_| anyhow::bail!("interrupted")).is_err());
    run(&mut reductions, |draft| interest(site_holds(draft, MARK)));
    assert_eq!(
        reductions[0].steps.last().unwrap().text,
        format!("{MARK}\n")
    );
}

#[test]
fn a_generators_leftovers_go() {
    for (original, needed, reduced) in [
        (
            "async def g(y):\n    print(y)\ng(1).send(None)\n",
            ["def ", "(1)"],
            "def f(x):\n    print(x)\nf(1)\n",
        ),
        (
            "class A:\n    @classmethod\n    def run(cls):\n        print((1), )\nA.run()\n",
            ["1", "1"],
            "print(1)\n",
        ),
    ] {
        let holds = |draft: &Draft| {
            let is_sound = draft.text.contains("async") == draft.text.contains(".send");
            is_sound
                && site_holds(draft, "print(")
                && needed.iter().all(|it| draft.text.contains(it))
        };
        let result = reduce(accused(original, "print("), holds).text;
        assert_eq!(result.lines().count(), reduced.lines().count(), "{result}");
        assert_eq!(result.lines().last(), reduced.lines().last(), "{result}");
    }
}

#[test]
fn a_match_that_only_evaluates_its_subject_goes() {
    let text = format!("{MARK}\nmatch id(1):\n    case _:\n        pass\n");
    let holds = |draft: &Draft| site_holds(draft, MARK) && draft.text.contains("id(1)");
    assert_eq!(
        reduce(accused(&text, MARK), holds).text,
        format!("{MARK}\nid(1)\n")
    );
}

#[test]
fn a_return_that_only_keeps_a_function_valid_becomes_a_raise() {
    let text = format!("class Box: ...\ndef f() -> int:\n    {MARK}\n    return hash(Box())\n");
    let holds = |draft: &Draft| {
        let ends = ["    return hash(Box())", "    raise "];
        site_holds(draft, MARK) && ends.iter().any(|it| draft.text.contains(it))
    };
    let result = reduce(accused(&text, MARK), holds).text;
    assert!(!result.contains("Box"), "{result}");
}

#[test]
fn receivers_and_star_parameters_get_their_usual_names() {
    let text =
        "class Box:\n    @classmethod\n    def size(cls, *items):\n        print(cls, items)\n";
    let holds = |draft: &Draft| {
        let is_method = draft.text.contains("class ") && draft.text.contains("    def size(");
        is_method && draft.text.contains(", *") && draft.line.is_some()
    };
    let result = reduce(accused(text, "def size"), holds).text;
    assert!(result.contains("def size(self, *args)"), "{result}");
}

#[test]
fn an_edit_that_removes_an_error_elsewhere_goes_before_a_larger_one() {
    let text = format!("len('long, and harmless')\nid('bad')\n{MARK}\n");
    let mut reductions = [Reduction::new(accused(&text, MARK), 1, BUDGET)];
    // The fault needs either of the two lines.
    run(&mut reductions, |draft| {
        let [harmless, bad] =
            ["len('long, and harmless')", "id('bad')"].map(|it| draft.text.contains(it));
        if !site_holds(draft, MARK) || !(harmless || bad) {
            return Interest::Uninteresting;
        }
        let stray_errors = bad.into();
        Interest::Interesting { stray_errors }
    });
    assert!(!reductions[0].steps.last().unwrap().text.contains("bad"));
}
