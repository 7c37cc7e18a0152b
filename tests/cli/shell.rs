//! Life in a shell: help, completions, colours and pipes.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{FromRawFd, OwnedFd};
use std::process::Command;
use std::ptr::null_mut;

use crate::support::{Output, Scratch};

const BAD: &str = "count: int = 'text'\n";

/// The help of the command at `path` and of all beneath it, by path.
fn help_pages(scratch: &Scratch, path: &[&str]) -> Vec<(String, String)> {
    let help = scratch
        .run(&[path, &["--help"]].concat())
        .succeeded()
        .stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.split(' ').nth(2));
    let mut pages = vec![(path.join(" "), help.clone())];
    for name in names.filter(|name| !["", "help"].contains(name)) {
        pages.extend(help_pages(scratch, &[path, &[name]].concat()));
    }
    pages
}

#[test]
fn every_command_has_examples_and_hides_the_options_that_it_ignores() {
    let pages = help_pages(&Scratch::new(), &[]);
    assert!(pages.iter().any(|(path, _)| path == "corpus merge"));
    for (path, help) in pages {
        let (options, examples) = help.split_once("Examples:").expect(&path);
        assert!(examples.contains(&format!("pytifex {path}")), "{help}");
        let generates = ["", "full", "generate", "nightly", "diff"].contains(&&*path);
        assert_eq!(options.contains("--batch-size"), generates, "{help}");
        let lists = |option| options.contains(&format!("{option} "));
        match &*path {
            "corpus list" | "report" => assert!(lists("--checkers") && !lists("--checker-args")),
            "mine" => assert!(lists("--checkers") && !lists("--seed")),
            "oracle" | "infer" => assert!(!lists("--checkers") && !lists("--seed")),
            "eval" => assert!(lists("--eval-method") && !options.contains("csv"), "{help}"),
            "completions" => assert!(!lists("--workspace") && !lists("--format")),
            _ => {}
        }
    }
}

#[test]
fn a_command_accepts_the_options_that_it_ignores() {
    let ignored = [
        "--seed",
        "1",
        "--no-sandbox",
        "--checker-timeout",
        "5",
        "--model",
        "m",
    ];
    let arguments = [&["corpus", "list"][..], &ignored].concat();
    Scratch::new().run(&arguments).succeeded();
}

#[test]
fn bash_completes_commands_whatever_the_settings_file_holds() {
    let scratch = Scratch::new();
    scratch.write("pytifex.toml", "not toml");
    let script = scratch.run(&["completions", "bash"]).succeeded().stdout;
    let ask = "COMP_WORDS=(pytifex corpus rec); COMP_CWORD=2; _pytifex pytifex rec corpus; \
               echo ${COMPREPLY[@]}";
    let script = scratch.write("ask.bash", script + ask);
    assert_eq!(
        Output::of(Command::new("bash").arg(script)).stdout,
        "recheck\n"
    );
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let scratch = Scratch::new();
    scratch.write("a.py", BAD);
    for line in [
        "--help",
        "completions zsh",
        "check a.py --checkers ty",
        "eval a.py --checkers ty --format json",
        "oracle a.py",
        "infer a.py",
        "corpus list",
        "report --format html",
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = scratch.command(&line.split(' ').collect::<Vec<_>>());
        command.stderr(writer.try_clone().unwrap()).stdout(writer);
        assert_eq!(command.status().unwrap().code(), Some(0), "{line}");
    }
}

/// What `command` prints when its standard output is a terminal.
fn on_a_terminal(mut command: Command) -> String {
    let (mut ours, mut theirs) = (0, 0);
    // SAFETY: `openpty` fills both descriptors, and nothing else owns them.
    let (mut screen, terminal) = unsafe {
        let status = libc::openpty(
            &raw mut ours,
            &raw mut theirs,
            null_mut(),
            null_mut(),
            null_mut(),
        );
        assert_eq!(status, 0);
        for descriptor in [ours, theirs] {
            libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        }
        (File::from_raw_fd(ours), OwnedFd::from_raw_fd(theirs))
    };
    let mut child = command.stdout(terminal).spawn().unwrap();
    drop(command);
    let mut shown = Vec::new();
    // A terminal that nobody holds any more ends in an error.
    let _ = screen.read_to_end(&mut shown);
    assert!(child.wait().unwrap().success());
    String::from_utf8(shown).unwrap()
}

#[test]
fn colours_go_to_a_terminal_unless_no_color_is_set() {
    let scratch = Scratch::new();
    scratch.write("a.py", BAD);
    for arguments in [&["eval", "a.py", "--checkers", "ty"][..], &["--help"]] {
        let command = |no_color: bool| {
            let mut command = scratch.command(arguments);
            for name in ["CLICOLOR", "CLICOLOR_FORCE", "NO_COLOR"] {
                command.env_remove(name);
            }
            command
                .env("TERM", "xterm")
                .envs(no_color.then_some(("NO_COLOR", "1")));
            command
        };
        let piped = Output::of(&mut command(false)).succeeded().stdout;
        let shown = [
            on_a_terminal(command(false)),
            on_a_terminal(command(true)),
            piped,
        ];
        assert_eq!(
            shown.map(|text| text.contains('\u{1b}')),
            [true, false, false]
        );
    }
}
