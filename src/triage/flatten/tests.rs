use proptest::prelude::*;

use super::{Detail, Plan, Start, flatten};
use crate::syntax::Module;
use crate::syntax::imports::module_files;
use crate::triage::Draft;

const SPARSE: Plan = Plan {
    detail: Detail::Mentioned,
    depth: usize::MAX,
};

/// The site is the line of the first file that ends in `# site`.
fn flattened(files: &[(&str, &str)], plan: Plan) -> Option<Draft> {
    let read = |name: &str| {
        let mut paths = module_files(name).into_iter();
        let found = paths.find_map(|path| files.iter().find(|it| it.0 == path))?;
        Some((found.0.to_owned(), found.1.to_owned()))
    };
    let (path, text) = files[0];
    let line = text.lines().position(|it| it.ends_with("# site"));
    let start = Start {
        path,
        text,
        line: line.map(|index| index as u32 + 1),
        version: "3.13".parse().unwrap(),
    };
    flatten(&start, &read, &[plan]).pop()
}

/// Without the `__future__` import.
fn text_of(files: &[(&str, &str)], plan: Plan) -> String {
    let draft = flattened(files, plan).unwrap();
    let site = draft.text.lines().nth(draft.line.unwrap() as usize - 1);
    assert!(site.unwrap().ends_with("# site"), "{draft:?}");
    draft
        .text
        .replace("from __future__ import annotations\n", "")
}

#[test]
fn names_are_followed_through_reexports_modules_and_strings() {
    let main = "import typing as t\nfrom . import shapes\nif t.TYPE_CHECKING:\n    from shop import Price\n\
                unused = 1\ndef area(it: shapes.Box) -> 't.Optional[Price]':\n    return it.size()  # site\n";
    let shapes = "class Box:\n    'A box.'\n    def size(self) -> int:\n        return helper()\n    \
                  def other(self) -> int: ...\ndef helper(): ...\n";
    let files = [
        ("shop/main.py", main),
        ("shop/shapes.py", shapes),
        ("shop/__init__.py", "from .money import *\n"),
        ("shop/money.py", "Price = int\n"),
    ];
    assert_eq!(
        text_of(&files, SPARSE),
        "from typing import Optional\nclass Box:\n    def size(self) -> int:\n        \
         raise NotImplementedError\nPrice = int\ndef area(it: Box) -> 'Optional[Price]':\n    return it.size()  # site\n"
    );
}

#[test]
fn namesakes_are_told_apart_and_no_local_variable_hides_one() {
    let main = "from typing import TypeVar\nimport b\nT = TypeVar('T')\n\
                def f(limit: T):\n    b.g(b.limit)  # site\n";
    let other =
        "from typing import TypeVar\nT = TypeVar('T')\nlimit = 1\ndef g(x: T) -> None: ...\n";
    assert_eq!(
        text_of(&[("a.py", main), ("b.py", other)], SPARSE),
        "from typing import TypeVar\nT_2 = TypeVar('T_2')\nlimit_2 = 1\ndef g(x: T_2) -> None: ...\n\
         T = TypeVar('T')\ndef f(limit: T):\n    g(limit_2)  # site\n"
    );
}

#[test]
fn an_attribute_keeps_its_first_assignment_and_a_distant_class_loses_its_members() {
    let other = "class Far:\n    x: int\nclass Near:\n    def __init__(self, far: Far):\n        \
                 copy = far\n        self.other = 1\n        self.far = copy\n";
    let files = [
        (
            "a.py",
            "from b import Near\ndef f(it: Near):\n    it.far  # site\n",
        ),
        ("b.py", other),
    ];
    assert_eq!(
        text_of(&files, Plan { depth: 0, ..SPARSE }),
        "class Far:\n    pass\nclass Near:\n    def __init__(self, far: Far):\n        copy = far\n        \
         self.far = copy\ndef f(it: Near):\n    it.far  # site\n"
    );
}

#[test]
fn an_import_cannot_be_the_site() {
    assert!(flattened(&[("a.py", "from b import c  # site\n")], SPARSE).is_none());
}

/// Statements that name one another across two modules, in cycles too.
fn module() -> impl Strategy<Value = String> {
    let statement = prop::sample::select(vec![
        "from .a import X",
        "from .b import Y as X, f",
        "from . import a, b",
        "from .b import *",
        "import p.b, os.path",
        "class X(b.Y):\n    'Text.'\n    X: 'X'\n    def m(self) -> int:\n        self.n = f(); return 1",
        "class Y: pass",
        "@overload\ndef f(a: a.X = p.b.Y) -> Y:\n    from .a import X\n    return X().m().n",
        "if TYPE_CHECKING:\n    Y = X\nelse:\n    Y = None",
        "try:\n    from .c import Y\nexcept ImportError:\n    Y = os.path.join  # type: X",
        "X = Y = 1; del X",
    ]);
    prop::collection::vec(statement, 0..7).prop_map(|all| all.join("\n") + "\n")
}

proptest! {
    #![proptest_config(crate::seeded_cases(200))]

    #[test]
    fn the_result_parses_and_keeps_the_site(a in module(), b in module(), stub: bool, depth in 0_usize..3) {
        let a = a + "print(X, Y, f, b.X.m)  # site\n";
        let files = [("p/a.py", &*a), (if stub { "p/b.pyi" } else { "p/b.py" }, &*b), ("p/__init__.py", "")];
        for detail in [Detail::Mentioned, Detail::Signatures, Detail::Whole] {
            let text = text_of(&files, Plan { detail, depth });
            prop_assert!(Module::parse(&text).is_ok(), "{}", text);
        }
    }
}
