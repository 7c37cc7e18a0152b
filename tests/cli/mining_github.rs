//! `mine` and `full` against a stand-in for GitHub's REST API.

use std::fs;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::mining::{code, index, issue, mined, with};
use crate::server::{Reply, Request, Server, everything_in};
use crate::support::{FAST, Output, Scratch};

const TOKEN: &str = "token-for-this-test-only";
const TY: &str = "astral-sh/ty";
const MINE_TY: &[&str] = &["mine", "--repo", "ty"];
const NEVER: Duration = Duration::from_hours(1);

fn command(scratch: &Scratch, server: &Server, arguments: &[&str]) -> Command {
    let mut command = scratch.command(arguments);
    command
        .env("GITHUB_API_URL", &server.address)
        .env("GITHUB_TOKEN", TOKEN);
    command
}

fn run(scratch: &Scratch, server: &Server, arguments: &[&str]) -> Output {
    Output::of(&mut command(scratch, server, arguments))
}

fn bugs(numbers: impl IntoIterator<Item = u64>) -> Reply {
    let issues: Value = numbers
        .into_iter()
        .map(|number| issue(TY, number, &["bug"]))
        .collect();
    Reply::new(200, &issues)
}

/// Issues `newest` down to 1, three a page, with opaque cursors and an `ETag`.
fn paged(request: &Request, newest: u64) -> Reply {
    let cursor = request
        .target
        .split_once("after=")
        .map(|(_, number)| number.parse().unwrap());
    let (top, etag) = (cursor.unwrap_or(newest), format!("W/\"{newest}\""));
    if cursor.is_none() && request.header("if-none-match") == etag {
        return Reply::new(304, "");
    }
    let rest = top.saturating_sub(3);
    let page = bugs((rest + 1..=top).rev()).header("etag", &etag);
    let base = format!("http://{}/repositories/9/issues", request.header("host"));
    match rest {
        0 => page,
        _ => page.header(
            "link",
            &format!("<{base}>; rel=\"first\", <{base}?after={rest}>; rel=\"next\""),
        ),
    }
}

#[test]
fn mining_pages_and_then_asks_only_for_what_changed() {
    let newest = Arc::new(Mutex::new(10));
    let shared = Arc::clone(&newest);
    let server = Server::start(move |request| paged(request, *shared.lock().unwrap()));
    let scratch = Scratch::new();
    let requests = |more: &[&str]| {
        let arguments = [MINE_TY, &["--format", "json"], more].concat();
        run(&scratch, &server, &arguments).json()["requests"].clone()
    };
    assert_eq!(requests(&[]), 2);
    assert_eq!(mined(&scratch), [6, 7, 8, 9, 10]);
    assert_eq!(requests(&[]), 1);
    *newest.lock().unwrap() = 14;
    assert_eq!(requests(&[]), 2);
    assert_eq!(mined(&scratch), (6..=14).collect::<Vec<_>>());
    assert_eq!(requests(&["--all"]), 4);
    assert_eq!(mined(&scratch), (1..=14).collect::<Vec<_>>());
    assert_eq!(requests(&["--all"]), 1);

    let seen = server.requests();
    assert!(
        seen[0]
            .target
            .starts_with("/repos/astral-sh/ty/issues?state=closed")
    );
    assert_eq!(seen[2].header("if-none-match"), "W/\"10\"");
    for request in seen {
        assert_eq!(request.header("authorization"), format!("Bearer {TOKEN}"));
        assert_ne!(request.header("user-agent"), "");
    }
    assert!(!everything_in(&scratch.path("")).contains(TOKEN));
}

#[test]
fn both_rate_limits_are_obeyed_and_faults_are_retried() {
    let server = Server::start(|request| {
        let soon = (jiff::Timestamp::now().as_second() + 1).to_string();
        match request.number {
            0 => Reply::new(403, r#"{"message": "API rate limit exceeded"}"#)
                .header("x-ratelimit-remaining", "0")
                .header("x-ratelimit-reset", &soon),
            1 => Reply::new(429, "{}").header("retry-after", "1"),
            3 => Reply::new(502, "<html>"),
            4 => paged(request, 5).cut_off(),
            _ => paged(request, 5).after(Duration::from_millis(300)),
        }
    });
    let scratch = Scratch::new();
    run(&scratch, &server, MINE_TY).succeeded();
    assert_eq!(mined(&scratch), [1, 2, 3, 4, 5]);
    let seen = server.requests();
    assert_eq!(seen.len(), 6);
    for pair in seen[..3].windows(2) {
        assert!(pair[1].arrived - pair[0].arrived >= Duration::from_secs(1));
    }
}

#[test]
fn a_long_rate_limit_stops_mining_and_the_next_run_resumes() {
    let server = Server::start(|request| {
        let later = (jiff::Timestamp::now().as_second() + 3000).to_string();
        let left = if request.number == 1 { "0" } else { "9" };
        paged(request, 9)
            .header("x-ratelimit-remaining", left)
            .header("x-ratelimit-reset", &later)
    });
    let scratch = Scratch::new();
    let arguments = [MINE_TY, &["--all"]].concat();
    run(&scratch, &server, &arguments).refused("rate limit");
    assert_eq!((mined(&scratch).len(), server.requests().len()), (6, 2));
    run(&scratch, &server, &arguments).succeeded();
    assert_eq!(mined(&scratch).len(), 9);
    assert!(server.requests()[3].target.ends_with("after=3"));
}

#[test]
fn comments_commits_gists_and_playgrounds_are_followed() {
    // Made with zlib, from `code(5)` and the dictionary below.
    const NEWEST_FORM: &str = "qyasN94Um96YPAUgKEotKS3KUwDLK2grmMbkKdXqKCUml2SWpboBDQaahGRsLQA";
    const SOURCE: &str = "const PYTHON_DICTIONARY = strToU8(JSON.stringify(\
        { files: { 'sandbox.py': ['def convert', '(value: int) -> str:'].join('\\n') } }));";
    let playground = Server::start(|_| Reply::new(200, &json!({"files": {"main.py": code(6)}})));
    let server = Server::start(|request| {
        let linking = |number, link: &str| with(issue(TY, number, &["bug"]), "body", link);
        let packed = lz_str::compress_to_encoded_uri_component(code(4).as_str());
        let body = match request.path() {
            "/repos/astral-sh/ty/issues" => json!([
                with(linking(1, "See below."), "comments", 1),
                issue(TY, 2, &[]),
                linking(3, "https://mypy-play.net/?mypy=latest&gist=abc123"),
                linking(
                    4,
                    &format!("[Try](https://pyright-play.net/?code={packed})")
                ),
                linking(
                    5,
                    &format!("https://pyrefly.org/sandbox/?project=v2.{NEWEST_FORM}")
                ),
                linking(6, "https://play.ty.dev/0000-1111"),
                linking(7, "https://mypy-play.net/?gist=deleted"),
                issue(TY, 8, &[]),
            ]),
            "/repos/astral-sh/ty/issues/1/comments" => {
                json!([{"body": format!("```\n{}```", code(1))}])
            }
            "/repos/astral-sh/ty/issues/2/timeline" => {
                json!([{"event": "closed", "commit_id": "ab12"}])
            }
            "/repos/astral-sh/ty/issues/8/timeline" => {
                json!([{"event": "closed", "commit_id": null}])
            }
            "/gists/abc123" => json!({"files": {"main.py": {"content": code(3)}}}),
            path if path.ends_with("Url.ts") => json!({"content": BASE64_STANDARD.encode(SOURCE)}),
            _ => return Reply::new(404, "{}"),
        };
        Reply::new(200, &body)
    });
    let scratch = Scratch::new();
    let mut command = command(&scratch, &server, &[MINE_TY, &["--all"]].concat());
    let output = Output::of(command.env("TY_PLAYGROUND_URL", &playground.address)).succeeded();
    assert_eq!(mined(&scratch), [1, 2, 3, 4, 5, 6]);
    let issues = &index(&scratch, "astral-sh+ty")["issues"];
    for number in 1..=6 {
        assert_eq!(issues[number.to_string()]["code"], json!([code(number)]));
    }
    assert!(output.stdout.contains("1  a gist that cannot be read"));
    assert_eq!(playground.requests()[0].header("authorization"), "");
}

#[test]
fn a_merged_pull_request_of_the_project_confirms_an_issue() {
    let server = Server::start(|request| {
        let reference = |repo: &str, merged_at: Option<&str>| {
            let pull = json!({
                "html_url": format!("https://github.com/{repo}/pull/70"),
                "pull_request": {"merged_at": merged_at},
            });
            json!([
                {"event": "an-event-of-the-future"},
                {"event": "cross-referenced", "source": {"type": "issue", "issue": pull}},
                {"event": "closed", "commit_id": null},
            ])
        };
        let merged = Some("2026-03-01T10:00:00Z");
        let body = match request.path().strip_prefix("/repos/astral-sh/ty/issues") {
            Some("/1/timeline") => reference("astral-sh/ruff", merged),
            Some("/2/timeline") => reference("astral-sh/ruff", None),
            Some("/3/timeline") => reference("example/library", merged),
            _ => (1..=3).map(|it| issue(TY, it, &["generics"])).collect(),
        };
        Reply::new(200, &body)
    });
    let scratch = Scratch::new();
    run(&scratch, &server, MINE_TY).succeeded();
    assert_eq!(mined(&scratch), [1]);
}

fn gist(number: u64) -> Reply {
    Reply::new(
        200,
        &json!({"files": {"main.py": {"content": code(number)}}}),
    )
}

/// Issue 1 holds only `link`, and issue 2 its own code. The page never changes.
fn page_with_link(request: &Request, link: &str) -> Reply {
    if request.header("if-none-match") == "\"same\"" {
        return Reply::new(304, "");
    }
    let issues = json!([
        with(issue(TY, 1, &["bug"]), "body", link),
        issue(TY, 2, &["bug"])
    ]);
    Reply::new(200, &issues).header("etag", "\"same\"")
}

const GIST_LINK: &str = "https://mypy-play.net/?gist=abc123";

#[test]
fn a_gist_that_is_refused_to_the_token_is_fetched_without_it() {
    let server = Server::start(|request| match request.path() {
        "/gists/abc123" if request.header("authorization").is_empty() => gist(1),
        "/gists/abc123" => Reply::new(403, r#"{"message": "Resource not accessible"}"#),
        _ => page_with_link(request, GIST_LINK),
    });
    let scratch = Scratch::new();
    run(&scratch, &server, MINE_TY).succeeded();
    assert_eq!(mined(&scratch), [1, 2]);
}

#[test]
fn a_link_that_failed_ends_no_mining_and_the_next_run_asks_again() {
    for (status, token, asks_again) in [
        (401, "", true),
        (403, TOKEN, true),
        (429, TOKEN, true),
        (404, TOKEN, false),
    ] {
        let is_mended = Arc::new(Mutex::new(false));
        let shared = Arc::clone(&is_mended);
        let server = Server::start(move |request| match request.path() {
            "/gists/abc123" if *shared.lock().unwrap() => gist(1),
            // Only the limit for anonymous requests is used up.
            "/gists/abc123" if status == 429 && !request.header("authorization").is_empty() => {
                Reply::new(403, "{}")
            }
            "/gists/abc123" => Reply::new(status, "{}"),
            _ => page_with_link(request, GIST_LINK),
        });
        let scratch = Scratch::new();
        let mine = || {
            Output::of(command(&scratch, &server, MINE_TY).env("GITHUB_TOKEN", token)).succeeded()
        };
        mine();
        assert_eq!(mined(&scratch), [2], "{status}");
        *is_mended.lock().unwrap() = true;
        mine();
        assert_eq!(mined(&scratch).contains(&1), asks_again, "{status}");
        let requests = server.requests().len();
        mine();
        assert_eq!(server.requests().len(), requests + 1, "{status}");
    }
}

#[test]
fn tys_links_are_fetched_once_their_server_is_set() {
    let playground = Server::start(|_| Reply::new(200, &json!({"files": {"main.py": code(1)}})));
    let server = Server::start(|request| page_with_link(request, "https://play.ty.dev/0000-1111"));
    let scratch = Scratch::new();
    run(&scratch, &server, MINE_TY).succeeded();
    assert_eq!(mined(&scratch), [2]);
    let mut command = command(&scratch, &server, MINE_TY);
    Output::of(command.env("TY_PLAYGROUND_URL", &playground.address)).succeeded();
    assert_eq!(mined(&scratch), [1, 2]);
    let issues = &index(&scratch, "astral-sh+ty")["issues"];
    assert_eq!(issues["1"]["code"], json!([code(1)]));
}

#[test]
fn a_refusal_is_quoted_and_the_tracker_does_not_count_as_mined() {
    let server = Server::start(|_| Reply::new(403, r#"{"message": "Tokens expire in 90 days"}"#));
    let scratch = Scratch::new();
    run(&scratch, &server, MINE_TY).refused("403 Forbidden: Tokens expire in 90 days");
    assert!(!scratch.path("pytifex-out/seeds/astral-sh+ty.json").exists());
}

#[test]
fn open_issues_are_indexed_and_give_no_seeds() {
    let server = Server::start(|request| {
        let panic = "```\nthread 'main' panicked at infer.rs:1:2\n```";
        let open = with(with(issue(TY, 2, &[]), "state", "open"), "body", panic);
        if request.target.contains("state=open") {
            Reply::new(200, &json!([open]))
        } else {
            bugs([1])
        }
    });
    let scratch = Scratch::new();
    run(&scratch, &server, &[MINE_TY, &["--open"]].concat()).succeeded();
    assert_eq!(mined(&scratch), [1]);
    let open = &index(&scratch, "astral-sh+ty")["issues"]["2"];
    assert_eq!(open["crash"], "thread 'main' panicked at infer.rs:1:2");
}

#[test]
fn redirects_and_pages_are_followed_on_the_configured_server_only() {
    let elsewhere = Server::start(|_| bugs([9]));
    let address = elsewhere.address.clone();
    let server = Server::start(move |request| match request.path() {
        "/repos/old/name/issues" => {
            Reply::new(301, "").header("location", "/repositories/9/issues")
        }
        "/repos/gone/away/issues" => Reply::new(307, "").header("location", &address),
        _ => bugs([1]).header("link", &format!("<{address}/more>; rel=\"next\"")),
    });
    let scratch = Scratch::new();
    run(&scratch, &server, &["mine", "--repo", "gone/away,old/name"]).refused("not followed");
    assert_eq!(mined(&scratch), [1]);
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn a_proxy_is_used_except_for_a_loopback_address() {
    // 0.0.0.0 reaches this machine too, but does not count as a loopback address.
    for (host, expected) in [("0.0.0.0", 2), ("127.0.0.1", 1)] {
        let (direct, proxy) = (Server::start(|_| bugs([1])), Server::start(|_| bugs([2])));
        let scratch = Scratch::new();
        let mut command = command(&scratch, &direct, MINE_TY);
        command.env("GITHUB_API_URL", direct.address.replace("127.0.0.1", host));
        command.envs([
            ("HTTP_PROXY", &proxy.address),
            ("http_proxy", &proxy.address),
        ]);
        Output::of(command.env_remove("NO_PROXY").env_remove("no_proxy")).succeeded();
        assert_eq!(mined(&scratch), [expected]);
    }
}

#[test]
fn a_wrong_token_a_wrong_name_and_a_wrong_server_are_explained() {
    for (status, body, advice) in [
        (401, "{}", "GITHUB_TOKEN"),
        (404, "{}", "check the name"),
        (200, "<html>", "GITHUB_API_URL"),
    ] {
        let server = Server::start(move |_| Reply::new(status, body));
        run(&Scratch::new(), &server, MINE_TY).refused(advice);
        assert_eq!(server.requests().len(), 1);
    }
}

#[test]
fn ctrl_c_ends_a_wait() {
    let silent = Server::start(|_| bugs([]).after(NEVER));
    let limited = Server::start(|_| Reply::new(429, "{}").header("retry-after", "3000"));
    for server in [silent, limited] {
        let scratch = Scratch::new();
        let mut command = command(&scratch, &server, &["mine", "--max-wait", "3600"]);
        assert_eq!(server.interrupt(&mut command), Some(130));
    }
}

const SMALL_RUN: &[&str] = &[
    "--checkers",
    FAST,
    "--batch-size",
    "2",
    "--max-attempts",
    "1",
];

#[test]
fn a_full_run_mines_once_a_day_unless_told_not_to() {
    let server = Server::start(|request| bugs(request.path().contains(TY).then_some(1)));
    let scratch = Scratch::new();
    run(&scratch, &server, &[SMALL_RUN, &["--no-github"]].concat()).succeeded();
    assert!(server.requests().is_empty());
    for _ in 0..2 {
        let output = run(&scratch, &server, SMALL_RUN).succeeded();
        assert!(
            output
                .stderr
                .contains("seeds: the checkers disagree on 0 of 1"),
            "{}",
            output.stderr
        );
        assert_eq!(server.requests().len(), 5);
    }
    let yesterday = (jiff::Timestamp::now() - Duration::from_hours(23)).to_string();
    let aged = with(index(&scratch, "astral-sh+ty"), "mined", yesterday);
    fs::write(
        scratch.path("pytifex-out/seeds/astral-sh+ty.json"),
        aged.to_string(),
    )
    .unwrap();
    run(&scratch, &server, SMALL_RUN).succeeded();
    assert_eq!(server.requests().len(), 6);
}

#[test]
fn a_night_checks_the_seeds_that_it_mines_meanwhile() {
    let server = Server::start(|request| match request.number {
        0 => bugs([1]).after(Duration::from_secs(1)),
        _ => bugs([]),
    });
    let line = format!("nightly --generators seed:mined --format json --checkers {FAST}");
    let night = run(
        &Scratch::new(),
        &server,
        &line.split(' ').collect::<Vec<_>>(),
    )
    .json();
    assert_eq!(night["yields"]["generators"]["seed:mined"]["generated"], 1);
}

#[test]
fn a_full_run_waits_for_a_slow_first_page() {
    let server = Server::start(|request| match request.number {
        0 => bugs([1]).after(Duration::from_millis(4500)),
        _ => bugs([]),
    });
    let scratch = Scratch::new();
    run(&scratch, &server, SMALL_RUN).succeeded();
    assert_eq!(mined(&scratch), [1]);
}

#[test]
fn a_full_run_goes_on_when_github_does_not_answer() {
    let server = Server::start(|_| bugs([]).after(NEVER));
    let output = run(&Scratch::new(), &server, SMALL_RUN).succeeded();
    assert_eq!(output.stderr.matches("cannot reach GitHub").count(), 1);
    assert!(output.stderr.contains("Round 1"), "{}", output.stderr);
    assert_eq!(server.requests().len(), 1);
}
