//! Reads a Python file into the one form of text that every stage sees.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;

use crate::process::{self, Interpreter, Limits};

const MAX_BYTES: u64 = 1 << 20;
const NOTEBOOK: &str = "is a Jupyter notebook; put its cells into a `.py` file, for example with \
                        `jupyter nbconvert --to python`";

/// Rewrites the file `argv[2]` from the encoding `argv[1]` to UTF-8.
const RECODE: &str = "\
import sys
with open(sys.argv[2], 'rb') as file:
    data = file.read()
try:
    data = data.decode(sys.argv[1]).encode()
except LookupError:
    sys.exit(3)
except UnicodeError:
    sys.exit(4)
with open(sys.argv[2], 'wb') as file:
    file.write(data)
";
const UNKNOWN_ENCODING: i32 = 3;
const INVALID_BYTES: i32 = 4;
const RECODE_TIME: Duration = Duration::from_secs(20);

/// PEP 263: a comment on the first line, or on the second after a blank or comment line.
static CODING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\A(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
        .expect("the pattern is valid")
});

/// An error completes a sentence that starts with the name of the file.
pub fn read_source(path: &Path) -> Result<String> {
    ensure!(!is_notebook(path), NOTEBOOK);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .context("cannot be read")?;
    let text = decode(&bytes)?;
    // JSON parses as a Python expression, so every checker would seem to accept it.
    if let Ok(object) = serde_json::from_str::<serde_json::Map<_, _>>(&text) {
        ensure!(!object.contains_key("nbformat"), NOTEBOOK);
        ensure!(has_extension(path, "py"), "is JSON, not a Python program");
    }
    Ok(text)
}

pub fn is_notebook(path: &Path) -> bool {
    has_extension(path, "ipynb")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// Gives UTF-8 with `\n` line ends, a final one and no byte-order mark. Line numbers are kept.
fn decode(bytes: &[u8]) -> Result<String> {
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "is larger than 1 MB; cut it down to the part in question"
    );
    let (has_mark, bytes) = match Encoding::for_bom(bytes) {
        Some((encoding, length)) if encoding == UTF_8 => (true, &bytes[length..]),
        Some(_) => bail!("is UTF-16, which Python cannot read; save it as UTF-8"),
        None => (false, bytes),
    };
    ensure!(!bytes.contains(&0), "is not text: it holds NUL bytes");
    let mut utf8 = bytes.to_vec();
    if let Some(label) = CODING.captures(bytes).and_then(|found| found.get(1)) {
        // The text is stored and checked as UTF-8, so its coding line must say so.
        utf8.splice(label.range(), *b"utf-8");
        let name = codec_name(&String::from_utf8_lossy(label.as_bytes()));
        if name != "utf-8" {
            ensure!(
                !has_mark,
                "has a UTF-8 byte-order mark but names the encoding {name}, which Python refuses; \
                 remove the coding line"
            );
            utf8 = recode(&name, &utf8)?;
        }
    }
    let text = String::from_utf8(utf8).ok().context(is_not("utf-8"))?;
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

/// Python's tokenizer allows a suffix on some names, as in the `utf-8-unix` that Emacs writes.
fn codec_name(label: &str) -> String {
    let name = label.to_ascii_lowercase().replace('_', "-");
    let is_like = |base: &str| name == base || name.starts_with(&format!("{base}-"));
    if is_like("utf-8") || name == "utf8" {
        "utf-8".to_owned()
    } else if is_like("latin-1") || is_like("iso-8859-1") || is_like("iso-latin-1") {
        "latin-1".to_owned()
    } else {
        name
    }
}

/// Asks Python, because only it knows its codecs. `encoding_rs` follows the web, where `ascii`,
/// `gb2312`, `shift_jis` and others stand for larger encodings that accept more bytes.
fn recode(encoding: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let failed = || format!("could not be decoded as {encoding}");
    let file = tempfile::NamedTempFile::new().with_context(failed)?;
    fs::write(&file, bytes).with_context(failed)?;
    let mut python = process::bare_command(&Interpreter::embedded().executable);
    python.args(["-I", "-S", "-c", RECODE, encoding]);
    let finished = process::run(python.arg(file.path()), &Limits::wall_only(RECODE_TIME));
    match finished.with_context(failed)?.exit.code() {
        Some(0) => fs::read(&file).with_context(failed),
        Some(UNKNOWN_ENCODING) => bail!("names the unknown encoding {encoding}; save it as UTF-8"),
        Some(INVALID_BYTES) => bail!(is_not(encoding)),
        _ => bail!("{}; save it as UTF-8", failed()),
    }
}

fn is_not(encoding: &str) -> String {
    format!("is not {encoding} text; save it as UTF-8, or name its encoding in a coding line")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::decode;

    #[test]
    fn a_coding_line_is_obeyed_and_then_rewritten() {
        let text = decode(b"#!/bin/python\r\n# coding: latin-1\r\nn\xe9 = 1").unwrap();
        assert_eq!(text, "#!/bin/python\n# coding: utf-8\nné = 1\n");
    }

    #[test]
    fn a_coding_comment_after_code_is_only_a_comment() {
        let text = "é = 1\n# coding: latin-1\n";
        assert_eq!(decode(text.as_bytes()).unwrap(), text);
    }

    fn declared(encoding: &str, bytes: &[u8]) -> anyhow::Result<String> {
        decode(&[format!("# coding: {encoding}\n").as_bytes(), bytes].concat())
    }

    #[test]
    fn an_encoding_accepts_only_the_bytes_that_python_accepts() {
        let cases: [(&str, &[u8]); 8] = [
            ("ascii", b"\xe9"),
            ("us-ascii", "é".as_bytes()),
            ("cp1252", b"\x81"),
            ("gb2312", b"\x81\x40"),
            ("gbk", b"\x81\x30\x81\x30"),
            ("euc_kr", b"\x81\x41"),
            ("shift_jis", b"\x87\x40"),
            ("big5", b"\x87\x40"),
        ];
        for (encoding, bytes) in cases {
            let error = declared(encoding, bytes).unwrap_err().to_string();
            assert!(error.starts_with("is not "), "{encoding}: {error}");
        }
        for encoding in ["x-user-defined", "rot13"] {
            let error = declared(encoding, b"x").unwrap_err().to_string();
            assert!(error.contains("unknown encoding"), "{error}");
        }
        assert!(decode(b"\xef\xbb\xbf# coding: latin-1\n").is_err());
    }

    #[test]
    fn an_encoding_gives_the_characters_that_python_gives() {
        let cases: [(&str, &[u8], &str); 6] = [
            ("ascii", b"x", "x"),
            ("l1", b"\x80", "\u{80}"),
            ("iso-8859-9", b"\x80\xf0", "\u{80}ğ"),
            ("iso-8859-15", b"\xa4", "€"),
            ("cp437", b"\x82", "é"),
            ("Latin_1-dos", b"\xe9", "é"),
        ];
        for (encoding, bytes, text) in cases {
            let expected = format!("# coding: utf-8\n{text}\n");
            assert_eq!(declared(encoding, bytes).unwrap(), expected);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(100))]

        #[test]
        fn decoding_twice_changes_nothing(
            head in "(# coding: (latin-1|cp1251|utf8|nonsense)(\r|\n))?",
            tail in prop::collection::vec(any::<u8>(), 0..8),
        ) {
            if let Ok(text) = decode(&[head.as_bytes(), &tail].concat()) {
                prop_assert!(!text.contains('\r'));
                prop_assert_eq!(decode(text.as_bytes()).unwrap(), text);
            }
        }
    }
}
