//! Short programs whose types or comparisons grow exponentially. Without the limits of `budget`,
//! these tests would not end.

use super::{File, assignable, check, evaluated, parse};
use crate::types::Ternary;
use crate::types::budget::{MAX_DEPTH, MAX_TYPE_SIZE};

/// `template` for each number from 1 to `count`, with `{n}` for it and `{m}` for the one before.
fn chain(template: &str, count: usize) -> String {
    let link = |n: usize| {
        template
            .replace("{n}", &n.to_string())
            .replace("{m}", &(n - 1).to_string())
    };
    (1..=count).map(link).collect()
}

#[test]
fn an_alias_that_doubles_at_each_step_stays_small() {
    for link in [
        "A{n} = tuple[A{m}, A{m}]\n",
        "A{n}: TypeAlias = 'dict[A{m}, A{m}]'\n",
        "type A{n} = tuple[A{m}, A{m}]\n",
        "type A{n} = Callable[[A{m}], A{m}]\n",
        "type A{n} = list[A{m}] | set[A{m}]\n",
        "class A{n}[T = tuple[A{m}, A{m}]]: ...\n",
    ] {
        let module = parse(&format!("A0 = int\n{}", chain(link, 40)));
        let file = File::new(&module);
        assert!(file.ty("A3").is_exact(), "{link}");
        let last = file.ty("A40");
        assert!(last.size() <= MAX_TYPE_SIZE + 1, "{link}");
        assert_eq!(
            file.model.is_equivalent(&last, &last),
            Ternary::Unknown,
            "{link}"
        );
    }
}

#[test]
fn generic_aliases_and_bases_that_multiply_are_unknown() {
    let source = format!(
        "type A0[T] = tuple[T, T]\nclass C0[T](list[T]): ...\n{}",
        chain(
            "type A{n}[T] = A{m}[A{m}[T]]\nclass C{n}[T](C{m}[tuple[T, T]]): ...\n",
            30
        )
    );
    let table = "
        A1[int] -> A1[str] => No
        A30[int] -> A30[str] => Unknown
        C30[int] -> Sequence[object] => Yes
        C30[int] -> C0[Imported] => Unknown
    ";
    check(&source, table, assignable);
}

#[test]
fn recursion_through_ever_larger_arguments_is_unknown() {
    let source = "
class Grows[T](Protocol):
    def left(self) -> 'Grows[list[T]]': ...
    def right(self) -> 'Grows[tuple[T, T]]': ...
class Grower[T]:
    def left(self) -> 'Grower[list[T]]': ...
    def right(self) -> 'Grower[tuple[T, T]]': ...
def solve[T](x: Grows[T]) -> T: ...
type One[T] = T | list[One[tuple[T, T]]]
type Other[T] = T | list[Other[tuple[T, T]]]
class Nested[T](Sequence['Nested[tuple[T, T, T, T]]']): ...
type Endless = Sequence[Endless]
class Left[T](TypedDict):
    item: T
    more: 'Left[tuple[T, T, T]]'
class Right[T](TypedDict):
    item: T
    more: 'Right[tuple[T, T, T]]'
class Calls:
    __call__: 'Calls | CallsToo'
class CallsToo:
    __call__: 'Calls | CallsToo'
";
    let types = "
        Grower[int] -> Grows[int] => Unknown
        One[int] -> Other[int] => Unknown
        Left[int] -> Right[int] => Unknown
        Nested[int] -> Endless => Unknown
    ";
    check(source, types, assignable);
    check(
        source,
        "solve(a[Grower[int]]) => unknown\na[Calls]() => unknown",
        evaluated,
    );
}

#[test]
fn comparisons_that_branch_at_each_level_are_unknown() {
    let protocols = chain(
        "class P{n}(Protocol):\n    def a(self) -> P{m}: ...\n    def b(self) -> P{m}: ...\n\
         class C{n}:\n    def a(self) -> C{m}: ...\n    def b(self) -> C{m}: ...\n",
        22,
    );
    let source = format!(
        "P0 = C0 = Known0 = int\nGradual0 = Any\n{protocols}{}",
        chain(
            "Known{n} = list[Known{m}]\nGradual{n} = list[Gradual{m}]\n",
            40
        )
    );
    let table = "
        C22 -> P22 => Unknown
        Known40 -> Gradual40 => Unknown
        C3 -> P3 => Yes
        Known3 -> Gradual3 => Yes
    ";
    check(&source, table, assignable);
}

#[test]
fn a_file_of_hard_questions_still_has_its_easy_ones_answered() {
    let source = format!(
        "A0 = int\nB0 = Any\n{}",
        chain("A{n} = list[A{m}]\nB{n} = list[B{m}]\n", 30)
    );
    let table = "A30 -> B30 => Unknown\n".repeat(200)
        + "list[bool] -> Sequence[int] => Yes\nlist[int] -> Hashable => No";
    check(&source, &table, assignable);
}

#[test]
fn overloads_are_not_tried_on_every_combination_of_arguments() {
    let parameters = chain("p{n}: Literal[True], ", 30);
    let overloads = chain(
        &format!("@overload\ndef f({parameters}last: Literal[{{n}}]): ...\n"),
        20,
    );
    let table = format!("f({}1) => unknown", "a[bool], ".repeat(30));
    check(&overloads, &table, evaluated);
}

#[test]
fn stacked_diamonds_are_ordered_until_there_are_too_many_ancestors() {
    let diamonds = chain(
        "class L{n}(D{m}): ...\nclass R{n}(D{m}): ...\nclass D{n}(L{n}, R{n}): ...\n",
        100,
    );
    let table = "
        D20 -> D0 => Yes
        D20 -> int => No
        D100 -> int => Unknown
    ";
    check(&format!("class D0: ...\n{diamonds}"), table, assignable);
}

/// Whichever class is first read at the limit of depth must not be remembered without `size`.
#[test]
fn reaching_the_limit_of_depth_leaves_no_wrong_answer_behind() {
    let links = chain(
        "class P{n}(Protocol):\n    @property\n    def inner(self) -> P{m}: ...\n    \
         @property\n    def size(self) -> int: ...\n\
         class C{n}:\n    inner: C{m}\n    def __init__(self, size: int):\n        self.size = size\n",
        2 * MAX_DEPTH,
    );
    let source = format!("class P0(Protocol): ...\nclass C0: ...\n{links}");
    let last = 2 * MAX_DEPTH;
    let module = parse(&source);
    let file = File::new(&module);
    assert_eq!(assignable(&file, &format!("C{last} -> P{last}")), "Unknown");
    for n in 1..=last {
        assert_eq!(evaluated(&file, &format!("a[C{n}].size")), "int", "C{n}");
    }
}
