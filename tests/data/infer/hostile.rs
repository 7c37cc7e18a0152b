// Programs that are costly to analyse, for both the tests and `benches/infer_hostile.rs`.

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

/// `first` defines `A0`. In `step`, `$a` is the last name and `$b` the next. `last` uses `$a`.
fn doubling(first: &str, step: &str, count: usize, last: &str) -> String {
    let fill = |text: &str, n: usize| {
        let next = format!("A{}", n + 1);
        text.replace("$a", &format!("A{n}")).replace("$b", &next)
    };
    let steps = lines(count, |n| fill(step, n));
    let last = fill(last, count);
    format!("from typing import *\nT = TypeVar('T')\n{first}\n{steps}{last}\n")
}

/// Each with its name and the limit that it reaches.
pub fn exponential() -> Vec<(&'static str, &'static str, String)> {
    let annotate = "def f(x: $a) -> $a:\n    return x\nf(1)";
    let aliases = [
        ("aliases", "A0 = int", "$b = tuple[$a, $a]"),
        (
            "type_statements",
            "type A0 = int",
            "type $b = tuple[$a, $a]",
        ),
        ("unions", "A0 = int", "$b = list[$a] | set[$a]"),
        ("callables", "A0 = int", "$b = Callable[[$a, $a], $a]"),
        ("quoted", "A0 = int", "$b = dict['$a', '$a']"),
        ("generic_aliases", "A0 = tuple[T, T]", "$b = $a[$a[T]]"),
        ("constraints", "A0 = int", "$b = TypeVar('$b', $a, $a)"),
    ];
    let mut programs: Vec<_> = aliases
        .map(|(name, first, step)| (name, "type-size", doubling(first, step, 40, annotate)))
        .into();
    let wide = format!("$b = ({})", "$a, ".repeat(60));
    let in_loops = lines(40, |n| {
        format!("{0}for x in input():\n{0} class C:", " ".repeat(2 * n))
    });
    let clauses = lines(60, |n| format!("for a{n} in x"));
    programs.extend([
        (
            "class_tuples",
            "work",
            doubling("A0 = int", &wide, 6, "isinstance(input(), $a)\npass"),
        ),
        (
            "classes_in_loops",
            "work",
            in_loops + &" ".repeat(80) + "pass\n",
        ),
        (
            "clauses",
            "fuel",
            format!("x = [1, 2]\ny = [0\n{clauses}]\n"),
        ),
        (
            "bases",
            "type-size",
            doubling("class A0: ...", "class $b($a): ...", 300, "$a().x"),
        ),
    ]);
    programs
}

/// Programs of `count` like parts, each with its name.
pub fn long(count: usize) -> Vec<(&'static str, String)> {
    let part = |template: &str| {
        lines(count, |n| {
            template
                .replace("$n", &n.to_string())
                .replace("$m", &(n + 1).to_string())
        })
    };
    vec![
        (
            "chained_errors",
            "x0 = 1\n".to_owned() + &part("x$m: str = len(x$n)"),
        ),
        ("branches", part("x$n = input()\nif x$n: y$n = x$n.nope")),
        (
            "elifs",
            "x = input()\nif x == '': pass\n".to_owned() + &part("elif x == '$n': y = $n"),
        ),
        (
            "in_try",
            format!("try:\n{}finally: pass\n", part(" x$n = input()")),
        ),
        (
            "subclasses",
            "class B: ...\n".to_owned() + &part("class C$n(B): ...\nB().x"),
        ),
    ]
}
