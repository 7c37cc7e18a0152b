//! The code browser of `infer --format html`, in Chromium.

use std::fs;

use serde_json::json;

use crate::browser::evaluate;
use crate::support::{Scratch, data};

const PROGRAM: &str = "\
import Helper

class Box:
    size: int
    def __init__(self):
        self.depth: int

def use(box: Box, other):
    print(box.size, box.depth, Helper.LIMIT)
    other.upper()
    box.absent

def main():
    use(Box(), 1)
";

fn site() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in/main.py", PROGRAM);
    scratch.write("in/Helper.py", "# Limits.\nLIMIT = 1\n");
    let arguments = ["infer", "in", "--format", "html", "--out", "site"];
    scratch.run(&arguments).succeeded();
    scratch
}

#[test]
fn the_browser_shows_types_and_links_names_to_definitions() {
    let scratch = Scratch::new();
    scratch
        .run(&[
            "infer",
            &data("infer/project"),
            "--format",
            "html",
            "--out",
            "site",
        ])
        .succeeded();
    let script = "const byId = (id) => document.getElementById(id);
        byId('n20-14').dispatchEvent(new MouseEvent('mouseover', { bubbles: true }));
        const tip = byId('tip').hidden ? null : byId('tip').innerText.split('\\n');
        const lit = [...document.querySelectorAll('.related')].map((name) => name.id);
        byId('n23-1').click();
        return { tip, lit, jumped: document.querySelector(':target').id,
                 across: byId('n25-16').getAttribute('href'), line: byId('L11').textContent,
                 problem: document.querySelector('.problem').dataset.text };";
    let Some(seen) = evaluate(&scratch.path("site/main.py.html"), 1000, script) else {
        return;
    };
    let expected = json!({
        "tip": ["float | str", "defined at line 11", "defined at line 16"],
        "lit": ["n11-5", "n16-14", "n20-14"],
        "jumped": "n19-5",
        "across": "shop/cart.py.html#n8-9",
        "line": "    z = \"<b>\"\n",
        "problem": "error: name `hidden` is not defined",
    });
    assert_eq!(seen, expected);
    let target = fs::read_to_string(scratch.path("site/shop/cart.py.html")).unwrap();
    assert!(target.contains("id=\"n8-9\""));
}

#[test]
fn a_first_tap_shows_the_type_and_the_keyboard_reaches_every_name() {
    let scratch = site();
    let script = "const tip = document.getElementById('tip');
        const name = document.getElementById('n14-5');
        const tap = () => {
            name.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true, pointerType: 'touch' }));
            name.dispatchEvent(new MouseEvent('mouseover', { bubbles: true }));
            name.click();
            return [tip.hidden, location.hash];
        };
        const taps = [tap(), tap()];
        document.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }));
        const isClosed = tip.hidden;
        const unreachable = [...document.querySelectorAll('[data-type]')]
            .filter((name) => (name.focus(), document.activeElement !== name));
        return { taps, isClosed, unreachable: unreachable.length };";
    let Some(seen) = evaluate(&scratch.path("site/main.py.html"), 500, script) else {
        return;
    };
    let taps = json!([[false, ""], [false, "#n8-5"]]);
    assert_eq!(
        seen,
        json!({"taps": taps, "isClosed": true, "unreachable": 0})
    );
}

#[test]
fn a_file_is_copied_as_written_and_its_page_lists_problems_and_has_no_dead_link() {
    let scratch = site();
    let script = "getSelection().selectAllChildren(document.querySelector('pre'));
        const links = [...document.querySelectorAll('a')].map((link) => link.getAttribute('href') ?? '');
        document.body.style.height = '9000px';
        scrollTo(0, 5000);
        return {
            copied: getSelection().toString().trimEnd(),
            problems: document.getElementById('problems').innerText.split('\\n'),
            dead: links.filter((link) => link[0] === '#' && !document.getElementById(link.slice(1))),
            away: [...new Set(links.filter((link) => link.includes('.py.html')))],
            isNameInView: document.querySelector('h1').getBoundingClientRect().top >= 0,
        };";
    let Some(seen) = evaluate(&scratch.path("site/main.py.html"), 500, script) else {
        return;
    };
    let expected = json!({
        "copied": PROGRAM.trim_end(),
        "problems": [
            "line 10 possible error: `int` has no attribute `upper`",
            "line 11 error: `Box` has no attribute `absent`",
        ],
        "dead": [],
        "away": ["Helper.py.html#L1", "Helper.py.html#n2-1"],
        "isNameInView": true,
    });
    assert_eq!(seen, expected);
}

#[test]
fn the_index_filters_in_any_case_and_again_after_back() {
    let scratch = site();
    let script = "const field = document.getElementById('filter');
        const shown = () => [...document.querySelectorAll('tbody tr:not([hidden])')]
            .map((row) => row.cells[0].innerText);
        const hasLevel = document.body.innerText.includes('possible error: `int`');
        field.value = 'hELP';
        field.dispatchEvent(new Event('input'));
        const typed = shown();
        // Back loads the page afresh, with only its history entry.
        field.value = '';
        for (const row of document.querySelectorAll('tr')) row.hidden = false;
        dispatchEvent(new Event('pageshow'));
        return { hasLevel, typed, back: [field.value, ...shown()] };";
    let Some(seen) = evaluate(&scratch.path("site/index.html"), 500, script) else {
        return;
    };
    let expected = json!({"hasLevel": true, "typed": ["Helper.py"], "back": ["hELP", "Helper.py"]});
    assert_eq!(seen, expected);
}
