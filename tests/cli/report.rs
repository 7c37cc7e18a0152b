//! `report`: the page in a real browser, the summary and the fact sheets.

use std::fs;

use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};

use crate::browser;
use crate::support::{FAST, Scratch, data, items};

const MARKUP: &str = "</script><img src=x onerror=alert(1)> ``` [a](javascript:b) \u{1b}[2J";

/// A corpus of real findings, of which pyrefly's has markup wherever it holds text.
fn corpus() -> (Scratch, String) {
    let scratch = Scratch::new();
    let case = data("reported/two_unbounded_unpacks.py");
    scratch
        .run(&["reduce", &case, "--checkers", FAST])
        .succeeded();
    let listing = scratch.json(&["corpus", "list"]);
    let findings = items(&listing["findings"]);
    assert_eq!(findings.len(), 2, "{listing:#}");
    let listed = findings
        .iter()
        .find(|finding| finding["checker"] == "pyrefly")
        .unwrap();
    let program = scratch
        .path("pytifex-out")
        .join(listed["path"].as_str().unwrap());
    let text = fs::read_to_string(&program).unwrap();
    fs::write(&program, format!("{}  # {MARKUP}\n", text.trim_end())).unwrap();

    let record = program.with_file_name("finding.json");
    let mut finding: Value = serde_json::from_str(&fs::read_to_string(&record).unwrap()).unwrap();
    finding["family"] = MARKUP.into();
    finding["evidence"][0]["message"] = MARKUP.into();
    finding["url"] = "javascript:alert(1)".into();
    finding["likely_duplicates"] = json!([{"url": "https://example.org/1", "title": MARKUP}]);
    finding["notes"] = json!([{"at": "2026-01-02T03:04:05Z", "text": MARKUP}]);
    fs::write(record, finding.to_string()).unwrap();
    (scratch, listed["id"].as_str().unwrap().to_owned())
}

#[test]
fn the_page_filters_findings_and_keeps_their_text_as_text() {
    let (scratch, id) = corpus();
    scratch.run(&["report"]).succeeded();
    let script = "
        const rows = () => [...document.querySelectorAll('.finding')].map(row => row.dataset.id);
        const before = rows().length;
        const form = document.getElementById('filters');
        form.elements.checker.value = 'pyrefly';
        form.dispatchEvent(new Event('input'));
        location.hash += '&open=' + rows()[0];
        dispatchEvent(new Event('hashchange'));
        const all = selector => [...document.querySelectorAll(selector)];
        return {
          before, after: rows(), images: all('img').length,
          accused: document.querySelector('details[open] .accused').textContent,
          outputs: all('.outputs strong').length,
          hosts: all('.finding a').map(link => link.host).filter(host => host != 'typing.python.org'),
          overflows: document.documentElement.scrollWidth > innerWidth,
        };";
    let Some(seen) = browser::evaluate(&scratch.path("pytifex-out/report/index.html"), 500, script)
    else {
        return;
    };
    assert_eq!((&seen["before"], &seen["after"]), (&json!(2), &json!([id])));
    assert_eq!((&seen["images"], &seen["outputs"]), (&json!(0), &json!(3)));
    assert!(seen["accused"].as_str().unwrap().contains(MARKUP), "{seen}");
    assert_eq!(seen["hosts"], json!(["pyrefly.org", "example.org"]));
    assert_eq!(seen["overflows"], false);
}

#[test]
fn markdown_keeps_text_as_text_and_the_playground_link_holds_the_program() {
    let (scratch, id) = corpus();
    let sheet = scratch.run(&["report", &id]).succeeded().stdout;
    let summary = scratch
        .run(&["report", "--format", "markdown"])
        .succeeded()
        .stdout;
    assert!(summary.contains("2 findings, 2 open"), "{summary}");
    for fact in [
        "pyrefly 1.5.3",
        "repro.py",
        "**Expected:** An error on line",
    ] {
        assert!(sheet.contains(fact), "{sheet}");
    }
    let mut links = Vec::new();
    for event in Parser::new(&sheet).chain(Parser::new(&summary)) {
        match event {
            Event::Html(html) | Event::InlineHtml(html) => panic!("live markup: {html}"),
            Event::Start(Tag::Link { dest_url, .. }) => {
                links.push(url::Url::parse(&dest_url).unwrap());
            }
            Event::Text(text) | Event::Code(text) => assert!(!text.contains('\u{1b}')),
            _ => {}
        }
    }
    assert!(
        links.iter().all(|link| link.scheme() == "https"),
        "{links:?}"
    );
    let playground = links
        .iter()
        .find(|link| link.domain() == Some("pyrefly.org"))
        .unwrap();
    let (_, packed) = playground.query_pairs().next().unwrap();
    let project = lz_str::decompress_from_encoded_uri_component(packed.as_ref()).unwrap();
    let project: Value = serde_json::from_str(&String::from_utf16(&project).unwrap()).unwrap();
    let stored = scratch.path(&format!("pytifex-out/corpus/pyrefly/{id}/repro.py"));
    assert_eq!(
        project["files"]["sandbox.py"],
        fs::read_to_string(stored).unwrap()
    );
    let python = scratch.json(&["corpus", "show", &id])["python"].take();
    let (version, _patch) = python.as_str().unwrap().rsplit_once('.').unwrap();
    assert_eq!(
        project["files"]["pyrefly.toml"],
        format!("python-version = \"{version}\"\n")
    );
}

#[test]
fn an_empty_corpus_has_a_report_and_an_unknown_id_has_none() {
    let scratch = Scratch::new();
    let page = scratch
        .run(&["report", "--format", "html"])
        .succeeded()
        .stdout;
    assert!(page.contains("The corpus is empty"));
    scratch
        .run(&["report", "abc"])
        .refused("no finding has the id abc");
}
