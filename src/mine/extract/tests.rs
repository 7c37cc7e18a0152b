//! Each form that code takes in a report, and properties of the decoders.

use std::io::Write;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use proptest::prelude::*;
use serde_json::json;

use super::*;

const CODE: &str = "def halve(number: int) -> int:\n    return number / 2\n\nprint(halve(3))\n";

fn found(markdown: &str) -> Vec<String> {
    extract(&[markdown], Vec::new(), false).programs
}

fn indented(margin: &str, text: &str) -> String {
    let lines: Vec<String> = text
        .lines()
        .map(|line| format!("{margin}{line}\n"))
        .collect();
    lines.concat()
}

fn packed(text: &str) -> String {
    lz_str::compress_to_encoded_uri_component(text)
}

fn project(text: &str) -> String {
    json!({"files": {"sandbox.py": text, "pyrefly.toml": "a = 1"}, "activeFile": "sandbox.py"})
        .to_string()
}

/// What follows a flush refers back to what came before it, as to a preset dictionary.
fn deflated(dictionary: &str, text: &str) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(dictionary.as_bytes()).unwrap();
    encoder.flush().unwrap();
    let start = encoder.get_ref().len();
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap().split_off(start)
}

fn decoded(address: &str, dictionary: &str) -> Result<String, SnippetSkip> {
    let files = match links(&format!("See [this]({address}).")).remove(0) {
        Link::Files(files) => files,
        Link::Deflated(bytes) => inflate(&bytes, dictionary.as_bytes())?,
        Link::Unusable(reason) => return Err(reason),
        other => panic!("{other:?}"),
    };
    Ok(files.into_iter().map(|file| file.text).collect())
}

#[test]
fn code_is_found_in_every_wrapping() {
    let (first, rest) = CODE.split_once('\n').unwrap();
    let forms = [
        format!("```python\n{CODE}```"),
        format!("```Python title=\"a.py\"\n{CODE}```"),
        format!("``` py\n{CODE}```"),
        format!("```\n{CODE}```"),
        format!("```text\n{CODE}```"),
        format!("~~~python3\n{CODE}~~~"),
        format!("````python\n{CODE}````"),
        format!("```{first}\n{rest}```"),
        format!("```python {first}\n{rest}```"),
        format!("```python\n{}```", CODE.trim_end()),
        format!("```python\n{CODE}```").replace('\n', "\r\n"),
        format!("Here:\n\n{}", indented("    ", CODE)),
        indented("> ", &format!("```python\n{CODE}```")),
        format!("1. Save\n{}", indented("   ", &format!("```py\n{CODE}```"))),
        format!("<details>\n<summary>Code</summary>\n```python\n{CODE}```\n</details>"),
        format!("<pre><code>{}</code></pre>", CODE.replace('>', "&gt;")),
        format!("```console\n$ cat a.py\n{CODE}$ mypy a.py\na.py:2: error: No\n```"),
        format!("```\n(venv) me@box:~/x$ cat a.py\n{CODE}(venv) me@box:~/x$ ty check\n```"),
        format!("```sh\nmkdir x\ncat > a.py <<'END'\n{CODE}END\nmypy a.py\n```"),
        format!("```sh\necho '{CODE}' > a.py\n```"),
        format!("```python\n{CODE}\na.py:2: error: No  [return-value]\nFound 1 error\n```"),
        "```pycon\n>>> def halve(number: int) -> int:\n...     return number / 2\n...\n>>> print(halve(3))\n1.5\n```".to_owned(),
    ];
    for form in forms {
        assert_eq!(found(&form), [CODE], "{form}");
    }
}

#[test]
fn what_is_no_program_is_skipped_with_its_reason() {
    let cases = [
        (
            "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 1",
            SnippetSkip::ToolOutput,
        ),
        (
            "a.py:3: error: Incompatible return value type  [return-value]",
            SnippetSkip::ToolOutput,
        ),
        (
            "error[invalid-return-type]: No\n --> a.py:2:12\n  |\n2 |  return 1",
            SnippetSkip::ToolOutput,
        ),
        (
            "[tool.mypy]\nstrict = true\nwarn_unreachable = true\nfiles = ['src']",
            SnippetSkip::SettingsOrMessage,
        ),
        (
            "# Put a small program here that shows the problem, please.",
            SnippetSkip::Empty,
        ),
        ("def f(self) -> int:\n    return ''", SnippetSkip::TooShort),
        (
            "import numpy\n\ngrid: numpy.ndarray = numpy.zeros((3, 3), dtype=int)",
            SnippetSkip::NeedsPackage,
        ),
        (
            "outcome = some_function(first_argument, second_argument)",
            SnippetSkip::UndefinedNames,
        ),
        (
            "pip install --upgrade the-checker && the-checker --strict src",
            SnippetSkip::NotPython,
        ),
    ];
    for (text, reason) in cases {
        let result = extract(&[&format!("```python\n{text}\n```")], Vec::new(), false);
        assert_eq!(
            (result.programs.len(), result.skipped),
            (0, vec![reason]),
            "{text}"
        );
    }
    assert!(found(&format!("<!--\n```python\n{CODE}```\n-->")).is_empty());
}

#[test]
fn invalid_syntax_is_kept_from_a_crash_report_alone() {
    let broken = "class Broken[T](Generic[:\n    def method(self, ) -> lambda: class\n";
    let post = format!("```python\n{broken}```\n```\nthread 'main' panicked at a.rs:1:2\n```");
    assert!(found(&post).is_empty());
    let result = extract(&[&post], Vec::new(), true);
    assert_eq!(result.programs, [broken]);
    assert_eq!(result.crash.unwrap(), "thread 'main' panicked at a.rs:1:2");
}

#[test]
fn files_and_continuations_become_one_program() {
    let (base, user) = (
        "class Shape:\n    sides: int = 3\n",
        "print(Shape().sides + 'many')\n",
    );
    let forms = [
        format!("```python\n{base}```\nand then\n```python\n{user}```"),
        format!(
            "`main.py`:\n```py\nfrom shapes import Shape\n{user}```\n**shapes.py**\n```py\n{base}```"
        ),
        format!(
            "```py\n# pkg/shapes.py\n{base}# main.py\nfrom pkg import shapes\n{}```",
            user.replace("Shape", "shapes.Shape")
        ),
        format!("```\n$ cat shapes.pyi\n{base}$ cat b.py\nfrom .shapes import *\n{user}```"),
    ];
    for form in forms {
        assert_eq!(found(&form), [format!("{base}\n{user}")], "{form}");
    }
    let other = CODE.replace("halve", "split");
    assert_eq!(
        found(&format!("```\n{CODE}```\n```\n{other}```")),
        [CODE, &other]
    );
}

#[test]
fn missing_imports_go_after_the_preamble() {
    let preamble = "'''Doc.'''\nfrom __future__ import annotations\n";
    let body = "@dataclass\nclass A:\n    b: 'Optional[int]' = os.sep\n    c: TypeIs = datetime.now(t.Any)\n";
    assert_eq!(
        add_missing_imports(&format!("{preamble}{body}")),
        format!(
            "{preamble}import os\nimport typing as t\nfrom dataclasses import dataclass\n\
             from datetime import datetime\nfrom typing import Optional\n\
             from typing_extensions import TypeIs\n\n{body}"
        )
    );
    let complete = "class List: ...\ndef f(cast, time):\n    return List(cast, time.day)\n";
    assert_eq!(add_missing_imports(complete), complete);
}

#[test]
fn links_to_servers_give_only_plain_keys() {
    let post = "https://mypy-play.net/?mypy=latest&amp;gist=0a1b2c, https://play.ty.dev/12345-abc. \
                https://mypy-play.net/?gist=..%2F..%2Fuser https://pyrefly.org/en/docs/ https://play.ty.dev/";
    assert_eq!(
        links(post),
        [Link::Gist("0a1b2c".into()), Link::Ty("12345-abc".into())]
    );
}

#[test]
fn a_link_that_needs_a_request_can_be_stored_as_an_address() {
    for link in [
        Link::Gist("0a1b2c".into()),
        Link::Ty("12345-abc".into()),
        Link::Deflated(vec![0xfb, 0xff, 0xfe, 0]),
    ] {
        assert_eq!(links(&link.address().unwrap()), [link]);
    }
}

#[test]
fn decompression_is_bounded() {
    let huge = "a".repeat(66_000);
    let bomb = BASE64_URL_SAFE_NO_PAD.encode(deflated("", &project(&huge)));
    for address in [
        format!("https://pyright-play.net/?code={}", packed(&huge)),
        format!("https://pyright-play.net/?code={}", "A".repeat(9000)),
        format!("https://pyrefly.org/sandbox/?project=v2.{bomb}"),
    ] {
        assert_eq!(decoded(&address, ""), Err(SnippetSkip::LinkTooLarge));
    }
}

#[test]
fn the_dictionary_is_read_from_a_literal_and_nothing_else() {
    let source = |literal| format!("const PYTHON_DICTIONARY = strToU8(JSON.stringify({literal}));");
    let literal = r#"{ z: { 'a.py': ['x = "1"', 'y\n',].join('\n'), }, a: '' }"#;
    let expected = r#"{"z":{"a.py":"x = \"1\"\ny\n"},"a":""}"#;
    assert_eq!(dictionary_in(&source(literal)).unwrap(), expected);
    assert_eq!(dictionary_in(&source("{ a: compute() }")), None);
}

const PIECES: [&str; 30] = [
    "\n",
    "\n",
    "\r\n",
    "    ",
    "\n```\n",
    "\n```python\n",
    "~~~",
    "> ",
    ">>> ",
    "... ",
    "$ cat a.py\n",
    "cat > b.py <<E\n",
    "E\n",
    "# a.py\n",
    "# b.py\n",
    "import a\n",
    "from b import c as d\n",
    "a.c(é)\n",
    "from __future__ import annotations\n",
    "'''Doc.''';",
    "\\\n",
    "class c(Protocol): ...\n",
    "\u{a0}",
    "<details>",
    "<pre>",
    "</pre>",
    "a.py:1: error\n",
    "https://pyright-play.net/?code=",
    "Q",
    CODE,
];

proptest! {
    #![proptest_config(crate::seeded_cases(200))]

    #[test]
    fn whatever_is_extracted_parses(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..40)) {
        let post = pieces.concat();
        prop_assert!(links(&post).len() <= post.matches("https").count());
        for program in found(&post) {
            prop_assert!(Module::parse(&program).is_ok(), "{}", program);
            prop_assert_eq!(&add_missing_imports(&program), &program);
        }
    }

    #[test]
    fn every_link_form_gives_back_its_text(text in "\\PC{1,60}", dictionary in "\\PC{0,60}") {
        let dictionary = project(&dictionary);
        let newest = BASE64_URL_SAFE_NO_PAD.encode(deflated(&dictionary, &project(&text)));
        for address in [
            format!("https://pyright-play.net/?strict=true&code={}", packed(&text)),
            format!("https://pyrefly.org/sandbox/?code={}", packed(&text)),
            format!("https://pyrefly.org/sandbox/?project={}", packed(&project(&text)).replace('+', "%2B")),
            format!("https://pyrefly.org/sandbox/?project=v2.{newest}"),
        ] {
            prop_assert_eq!(decoded(&address, &dictionary), Ok(text.clone()));
        }
    }

    #[test]
    fn noise_is_no_project(payload in "(v2\\.)?[A-Za-z0-9+$_-]{0,200}") {
        let address = format!("https://pyrefly.org/sandbox/?project={payload}");
        prop_assert_eq!(decoded(&address, "x"), Err(SnippetSkip::DamagedLink));
    }
}
