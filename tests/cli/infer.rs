//! `infer`. In its data, `#: TYPE` gives the type of the first name that a line defines, `#! TEXT`
//! an error and `#? TEXT` a possible one. Any other problem fails the test.

use std::fmt::Write;
use std::fs;

use serde_json::{Value, json};

use crate::support::{Output, Scratch, data, items};

fn file<'a>(index: &'a Value, path: &str) -> &'a Value {
    let found = items(&index["files"])
        .iter()
        .find(|file| file["path"] == path);
    found.unwrap_or_else(|| panic!("no file {path}"))
}

fn on_line(list: &Value, line: usize) -> impl Iterator<Item = &Value> {
    items(list).iter().filter(move |item| item["line"] == line)
}

fn type_on(file: &Value, line: usize) -> &str {
    let defined = on_line(&file["names"], line).find(|name| name["role"] != "reference");
    defined
        .and_then(|name| name["type"].as_str())
        .unwrap_or("nothing")
}

fn check_comments(folder: &str) -> Value {
    let index = Scratch::new().json(&["infer", &data(folder)]);
    let (mut faults, mut checked) = (String::new(), 0);
    for file in items(&index["files"]) {
        let path = file["path"].as_str().unwrap();
        let text = fs::read_to_string(data(&format!("{folder}/{path}"))).unwrap();
        for (line, number) in text.lines().zip(1..) {
            let after = |mark| line.split_once(mark).map(|(_, rest)| rest);
            if let Some(expected) = after("#: ") {
                checked += 1;
                if type_on(file, number) != expected {
                    writeln!(
                        faults,
                        "{path}:{number}: {}, not {expected}",
                        type_on(file, number)
                    )
                    .unwrap();
                }
            }
            let problems: Vec<_> = on_line(&file["problems"], number).collect();
            let is_right = match (after("#! ").or(after("#? ")), &problems[..]) {
                (Some(expected), [problem]) => {
                    problem["message"].as_str().unwrap().contains(expected)
                        && problem["certain"] == line.contains("#! ")
                }
                (expected, found) => expected.is_none() && found.is_empty(),
            };
            if !is_right {
                writeln!(faults, "{path}:{number}: problems are {problems:?}").unwrap();
            }
        }
    }
    assert!(faults.is_empty() && checked > 0, "{faults}");
    index
}

#[test]
fn types_and_problems_are_as_the_comments_say() {
    check_comments("infer/language");
}

#[test]
fn a_field_reached_through_a_parameter_leads_to_the_classes_passed() {
    let index = check_comments("infer/project");
    let names = &file(&index, "main.py")["names"];
    let field = on_line(names, 20).find(|name| name["name"] == "z").unwrap();
    let expected = json!([
        {"path": "main.py", "line": 11, "column": 5},
        {"path": "main.py", "line": 16, "column": 14},
    ]);
    assert_eq!(field["definitions"], expected);
    assert_eq!(field["type"], "float | str");
}

#[test]
fn text_lists_definitions_and_problems() {
    let scratch = Scratch::new();
    scratch.write("a.py", "import absent\nx = [1]\nx.push\n");
    let expected = "a.py:2:1: x: list[int]\n\
                    a.py:3:3: error: `list[int]` has no attribute `push`\n\
                    1 problem in 1 file.\n\
                    Less precise at 1 place: an import was not found.\n";
    let text = scratch.run(&["infer", "a.py"]).succeeded().stdout;
    assert!(text.starts_with(expected), "{text}");
    scratch.run(&["infer", "b.py"]).refused("cannot open b.py");
    scratch
        .run(&["infer", "a.py", "--typeshed", "."])
        .refused("not a typeshed folder");
}

#[test]
fn snippets_with_modules_of_one_name_stay_apart() {
    let scratch = Scratch::new();
    let main = "import helper\ndef f(a):\n    return {'k': a}\nd = f(helper.VALUE)\n";
    scratch.write("in/one/main.py", main);
    scratch.write("in/one/helper.py", "class C: pass\nVALUE = C()\n");
    scratch.write("in/two/main.py", main);
    scratch.write("in/two/helper.py", "VALUE = None\n");
    scratch
        .run(&["infer", "in", "--format", "typeevalpy", "--out", "out"])
        .succeeded();
    for (snippet, ty) in [("one", "helper.C"), ("two", "Nonetype")] {
        let text = fs::read_to_string(scratch.path(&format!("out/{snippet}/main_result.json")));
        let expected = json!([
            {"file": "main.py", "line_number": 2, "col_offset": 5, "function": "f", "type": ["dict"]},
            {"file": "main.py", "line_number": 2, "col_offset": 7, "function": "f", "parameter": "a", "type": [ty]},
            {"file": "main.py", "line_number": 4, "col_offset": 1, "variable": "d", "type": ["dict"]},
            {"file": "main.py", "line_number": 4, "col_offset": 1, "variable": "d['k']", "type": [ty]},
        ]);
        assert_eq!(
            serde_json::from_str::<Value>(&text.unwrap()).unwrap(),
            expected
        );
    }
}

#[test]
fn packages_are_found_by_option_variable_and_environment() {
    let scratch = Scratch::new();
    scratch.write(
        "app/main.py",
        "import a, b, c\nx = a.f()\ny = b.f()\nz = c.f()\n",
    );
    scratch.write("given/a.py", "def f():\n    return 1\n");
    scratch.write("listed/b/__init__.py", "def f():\n    return ''\n");
    scratch.write(
        "venv/lib/python3.13/site-packages/c.pyi",
        "def f() -> bytes: ...\n",
    );
    let mut command =
        scratch.command(&["infer", "app", "--search-path", "given", "--format", "json"]);
    let index = Output::of(
        command
            .env("PYTHONPATH", "listed")
            .env("VIRTUAL_ENV", "venv"),
    )
    .json();
    let types = [2, 3, 4].map(|line| type_on(file(&index, "main.py"), line));
    assert_eq!(types, ["int", "str", "bytes"]);
}

#[test]
fn it_ends_on_hostile_programs_and_says_where_it_gave_up() {
    let scratch = Scratch::new();
    let (mut doubling, mut chain, mut loops) =
        (String::new(), String::new(), String::from("x = 0\n"));
    for n in 0..40 {
        writeln!(
            doubling,
            "def f{n}(x):\n    return f{0}([x]), f{0}((x,))",
            n + 1
        )
        .unwrap();
        writeln!(loops, "{0}while input():\n{0} x = [x], x", " ".repeat(n)).unwrap();
    }
    for n in 0..400 {
        writeln!(chain, "def f{n}():\n    return f{}()", n + 1).unwrap();
    }
    scratch.write(
        "in/doubling.py",
        doubling + "def f40(x):\n    return x\nf0(1)\n",
    );
    scratch.write("in/chain.py", chain + "def f400():\n    return 1\nf0()\n");
    scratch.write("in/loops.py", loops);
    scratch.write(
        "in/knots.py",
        "class C:\n    def __getattr__(self, n):\n        return self.x.y\n\
                                  C.__call__ = C()\nC()()\nC().a\ntype T = list[T]\nx: T = [[]]\n\
                                  (lambda f: f(f))(lambda f: f(f))\n",
    );
    scratch.write(
        "in/getter.py",
        "class C: ...\nC.__call__ = property(C())\nC()()\n",
    );
    scratch.write("in/broken.py", "def (:\n");
    let output = scratch.run(&["infer", "in", "--format", "json"]);
    assert!(
        output.stderr.contains("Skipped broken.py"),
        "{}",
        output.stderr
    );
    let index = output.json();
    assert_eq!(index["skipped"][0]["path"], "broken.py");
    for (path, limit) in [
        ("doubling.py", "fuel"),
        ("chain.py", "depth"),
        ("loops.py", "loop"),
    ] {
        let places = items(&file(&index, path)["imprecise"]);
        assert!(
            places.iter().any(|place| place["limit"] == limit),
            "{path}: {places:?}"
        );
    }
}

#[test]
fn text_lists_possible_errors_only_on_request() {
    let scratch = Scratch::new();
    scratch.write("a.py", "def f(x):\n    x.upper()\ndef g():\n    f(1)\n");
    let text = |more: &[&str]| {
        let arguments = [&["infer", "a.py", "--problems"], more].concat();
        scratch.run(&arguments).succeeded().stdout
    };
    assert_eq!(
        text(&[]),
        "0 problems in 1 file.\n--possible adds 1 possible error.\n"
    );
    assert_eq!(
        text(&["--possible"]),
        "a.py:2:7: possible error: `int` has no attribute `upper`\n1 problem in 1 file.\n"
    );
}

#[test]
fn a_module_of_a_package_does_not_import_itself_or_its_neighbours_by_their_bare_names() {
    let scratch = Scratch::new();
    scratch.write(
        "in/net/__init__.py",
        "from .trio import lock\nkind = trio.lock\n",
    );
    scratch.write("in/net/trio.py", "import trio\nlock = trio.Lock()\n");
    scratch.write(
        "in/net/auto.py",
        "import trio\nfrom . import lock\ntrio.run()\n",
    );
    scratch.write("in/net/script.py", "import auto\nauto.absent\n");
    let text = scratch.run(&["infer", "in", "--problems", "--possible"]);
    let expected =
        "net/script.py:2:6: error: `module net.auto` has no attribute `absent`\n1 problem";
    let text = text.succeeded().stdout;
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn a_class_decorator_that_is_known_by_its_stub_may_add_anything() {
    let scratch = Scratch::new();
    scratch.write("site/attr.pyi", "def s[C](cls: C) -> C: ...\n");
    scratch.write(
        "a.py",
        "import attr\n@attr.s\nclass A: ...\nA(size=1).size\nclass B: ...\nattr.s(B)(size=1)\n",
    );
    let arguments = ["infer", "a.py", "--problems", "--search-path", "site"];
    assert_eq!(
        scratch.run(&arguments).succeeded().stdout,
        "0 problems in 1 file.\n"
    );
}
