//! Reading text files, writing them atomically, and JSON that carries its format number.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    content: &'a T,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

/// `content` must serialise as an object; `format` becomes its first field.
pub fn to_json(content: &impl Serialize) -> Result<String> {
    let format = FORMAT;
    Ok(serde_json::to_string_pretty(&Versioned { format, content })? + "\n")
}

pub fn write_json(path: &Path, content: &impl Serialize) -> Result<()> {
    write_atomically(path, to_json(content)?.as_bytes())
}

/// Reads a JSON, TOML or other text file: UTF-8, or the UTF-16 that its byte-order mark names, as
/// PowerShell's `>` writes it. Python files have rules of their own; see `syntax::read_source`.
pub fn read_text(path: &Path) -> Result<String> {
    let shown = path.display();
    let bytes = fs::read(path).with_context(|| format!("cannot read {shown}"))?;
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !is_malformed,
        "{shown} is not valid {}; save it as UTF-8",
        encoding.name()
    );
    Ok(text.into_owned())
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let shown = path.display();
    let text = read_text(path)?;
    let damaged = || format!("{shown} is damaged; restore or remove it");
    let Header { format } = serde_json::from_str(&text).with_context(damaged)?;
    ensure!(
        format <= FORMAT,
        "{shown} has format {format}, which a newer Pytifex wrote; upgrade to read it"
    );
    serde_json::from_str(&text).with_context(damaged)
}

/// Writes a temporary file and renames it, so that a crash or a full disk leaves the old content.
pub fn write_atomically(path: &Path, content: &[u8]) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    let write = || -> std::io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        draft.write_all(content)?;
        draft.as_file().sync_data()?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> String {
    let shown = path.display();
    format!("cannot write {shown}; free some space, or choose a folder that you can write to")
}
