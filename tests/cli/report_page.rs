//! The report's page on the shipped corpus, driven in a real browser.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::browser::Tab;
use crate::support::{Scratch, items};

const ROWS: &str = "[...document.querySelectorAll('.finding')].map(row => row.dataset.id)";
const OPEN: &str = "[...document.querySelectorAll('.finding[open]')].map(row => row.dataset.id)";

/// A workspace that holds the shipped corpus, and its findings in the order of the page.
pub fn shipped() -> (Scratch, Vec<Value>) {
    let scratch = Scratch::new();
    scratch.json(&[
        "corpus",
        "merge",
        concat!(env!("CARGO_MANIFEST_DIR"), "/corpus"),
    ]);
    let findings = items(&scratch.json(&["corpus", "list"])["findings"]).to_vec();
    (scratch, findings)
}

pub fn id(finding: &Value) -> &str {
    finding["id"].as_str().unwrap()
}

pub fn program(scratch: &Scratch, finding: &Value) -> String {
    let path = scratch
        .path("pytifex-out")
        .join(finding["path"].as_str().unwrap());
    fs::read_to_string(path).unwrap()
}

fn page(scratch: &Scratch) -> PathBuf {
    scratch.run(&["report"]).succeeded();
    scratch.path("pytifex-out/report/index.html")
}

#[test]
fn the_address_holds_the_state_and_the_keyboard_keeps_its_place() {
    let Some(mut tab) = Tab::new(1200) else {
        return;
    };
    let (scratch, findings) = shipped();
    let (first, late) = (id(&findings[0]), id(&findings[120]));
    let is_in_view =
        "Math.abs(document.querySelector('.finding[open]').getBoundingClientRect().top) < 450";

    tab.open(&page(&scratch), &format!("#{first}"));
    assert_eq!(tab.value(OPEN), json!([first]));
    tab.navigate(&format!("location.hash = '{}'", &late[..10]));
    assert_eq!(
        (tab.value(OPEN), tab.value(is_in_view)),
        (json!([late]), json!(true))
    );
    tab.navigate("history.back()");
    assert_eq!(tab.value(OPEN), json!([first]));

    // A count in the tables is a link to its findings.
    tab.click(".board a[data-checker=mypy][data-class=crash]");
    let crashes = findings
        .iter()
        .filter(|it| it["checker"] == "mypy" && it["class"] == "crash");
    let crashes: Vec<&str> = crashes.map(id).take(50).collect();
    assert_eq!(tab.value(ROWS), json!(crashes));
    tab.click("[name=search]");
    tab.press("assertionerror");
    let found = tab.value(ROWS);
    assert!((1..crashes.len()).contains(&items(&found).len()), "{found}");
    tab.click(".finding > summary");
    tab.reload();
    assert_eq!(
        (tab.value(ROWS), tab.value(OPEN)),
        (found.clone(), json!([found[0]]))
    );
    let controls = "['checker', 'search'].map(name => document.forms[0].elements[name].value)";
    assert_eq!(tab.value(controls), json!(["mypy", "assertionerror"]));
    tab.navigate("history.back()");
    assert_eq!((tab.value(ROWS), tab.value(OPEN)), (found, json!([])));
    // All the keystrokes were one step.
    tab.navigate("history.back()");
    assert_eq!(
        (tab.value(ROWS), tab.value(controls)),
        (json!(crashes), json!(["mypy", ""]))
    );

    tab.navigate("location.hash = 'no-such-id'");
    let notice = tab.value("document.getElementById('notice').innerText");
    assert!(
        notice.as_str().unwrap().contains("no finding no-such-id"),
        "{notice}"
    );
    assert_eq!(tab.value(OPEN), json!([]));

    tab.value("document.getElementById('more').focus()");
    tab.press("\r");
    assert_eq!(items(&tab.value(ROWS)).len(), 100);
    tab.press("\r");
    assert_eq!(tab.value(OPEN), json!([id(&findings[50])]));
}

#[test]
fn a_finding_can_be_found_read_and_copied_on_a_phone() {
    let Some(mut tab) = Tab::new(360) else { return };
    let (scratch, findings) = shipped();
    let is_traceback = |it: &&Value| {
        let detail = scratch.json(&["corpus", "show", id(it)])["failure"]["detail"].take();
        detail.as_str().unwrap().contains("Traceback")
    };
    let mut crashes = findings
        .iter()
        .filter(|it| it["checker"] == "mypy" && it["class"] == "crash");
    let finding = crashes.find(is_traceback).unwrap();
    let (id, stored) = (id(finding), scratch.json(&["corpus", "show", id(finding)]));
    scratch.json(&["corpus", "mark", id, "--known-at", "https://example.org/7"]);
    scratch.json(&["corpus", "mark", id, "--note", "seen on Tuesday"]);
    tab.open(&page(&scratch), &format!("#{id}"));

    let test = scratch
        .run(&["report", id, "--format", "test"])
        .succeeded()
        .stdout;
    let texts = [
        ("program", json!(program(&scratch, finding))),
        ("command", stored["command"].clone()),
        ("test", json!(test)),
        ("link", tab.value("location.href")),
    ];
    for (button, text) in texts {
        tab.click(&format!("button[name={button}]"));
        assert_eq!(
            tab.value("navigator.clipboard.readText()"),
            text,
            "{button}"
        );
    }
    // Over plain HTTP a page has no such interface.
    tab.value("window.kept = navigator.clipboard; Object.defineProperty(navigator, 'clipboard', {value: undefined}); 0");
    tab.click("button[name=command]");
    assert_eq!(tab.value("kept.readText()"), stored["command"]);

    let seen = tab.value(
        "({
           traceback: document.querySelector('.traceback').textContent,
           share: document.querySelector('.traceback').offsetWidth / innerWidth,
           ending: document.querySelector('.traceback + p').textContent,
           text: document.querySelector('.finding[open]').innerText,
           overflows: document.documentElement.scrollWidth > innerWidth,
           unexplained: [...document.querySelectorAll('.tag')].filter(tag => !tag.title).length,
         })",
    );
    let (detail, traceback) = (
        stored["failure"]["detail"].as_str().unwrap(),
        seen["traceback"].as_str().unwrap(),
    );
    assert_eq!(traceback, detail.rsplit_once('\n').unwrap().0.trim_end());
    assert_eq!(seen["ending"], "It ended with exit status 2.");
    assert!(seen["share"].as_f64().unwrap() > 0.8, "{seen:#}");
    assert_eq!(
        (&seen["overflows"], &seen["unexplained"]),
        (&json!(false), &json!(0))
    );
    for fact in ["upstream", "Already known", "seen on Tuesday"] {
        assert!(
            seen["text"].as_str().unwrap().contains(fact),
            "{fact}: {seen:#}"
        );
    }

    let mut finds = |filter: &str, value: &str| {
        tab.navigate(&format!("location.hash = new URLSearchParams({{ {filter}: {value:?}, checker: 'mypy', class: 'crash' }})"));
        items(&tab.value(ROWS)).contains(&json!(id))
    };
    assert!(finds(
        "search",
        &format!("\"{}\"", stored["signature"].as_str().unwrap())
    ));
    assert!(finds("search", "tuesday seen") && finds("search", "\"Seen on\" tuesday"));
    assert!(!finds("search", "\"tuesday seen\""));
    assert!(
        finds("status", "upstream")
            && !finds("status", "not-upstream")
            && !finds("status", "unread")
    );
}
