//! Decodes links to the checkers' playgrounds, in bounded memory.

use std::io::Read;
use std::sync::LazyLock;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::read::DeflateDecoder;
use regex::Regex;
use serde_json::Value;
use url::Url;

use super::{File, SnippetSkip, pattern};

/// Web servers refuse longer addresses. The limit also bounds memory: lz-string's output can grow
/// with the square of its input, which here gives about 10 million characters at most.
const MAX_PAYLOAD_LENGTH: usize = 8192;
const MAX_DECODED_BYTES: usize = 1 << 16;
const MAX_LINKS: usize = 10;
/// How far back DEFLATE can refer.
const WINDOW: usize = 1 << 15;

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"https?://(?:www\.)?(?:mypy-play\.net|pyright-play\.net|pyrefly\.org|play\.ty\.dev|gist\.github\.com)[/?][A-Za-z0-9_/?&;=%+$.,#-]*",
    )
});

#[derive(Debug, PartialEq, Eq)]
pub enum Link {
    /// The code was in the link.
    Files(Vec<File>),
    /// Pyrefly's newest form, which `inflate` reads with the help of a dictionary.
    Deflated(Vec<u8>),
    Gist(String),
    /// The key of a playground on ty's server.
    Ty(String),
    Unusable(SnippetSkip),
}

impl Link {
    /// An address from which `links` gives this link again, for those that need a request.
    pub fn address(&self) -> Option<String> {
        match self {
            Self::Gist(id) => Some(format!("https://gist.github.com/{id}")),
            Self::Ty(key) => Some(format!("https://play.ty.dev/{key}")),
            Self::Deflated(bytes) => {
                let encoded = BASE64_URL_SAFE_NO_PAD.encode(bytes);
                Some(format!("https://pyrefly.org/sandbox/?project=v2.{encoded}"))
            }
            Self::Files(_) | Self::Unusable(_) => None,
        }
    }
}

pub fn links(post: &str) -> Vec<Link> {
    let mut found = Vec::new();
    let addresses = ADDRESS.find_iter(post).map(|address| address.as_str());
    for link in addresses.take(MAX_LINKS).filter_map(read) {
        if !found.contains(&link) {
            found.push(link);
        }
    }
    found
}

/// `None` for a page that holds no code.
fn read(address: &str) -> Option<Link> {
    let address = address
        .trim_end_matches(['.', ',', ';'])
        .replace("&amp;", "&");
    let url = Url::parse(&address).ok()?;
    let value = |key: &str| Some(url.query_pairs().find(|(name, _)| name == key)?.1);
    let last_segment = url.path().trim_end_matches('/').rsplit('/').next()?;
    // The key goes into the path of a request, so it must hold nothing like `../`.
    let key = |text: &str| {
        let is_key =
            text.len() >= 5 && text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
        is_key.then(|| text.to_owned())
    };
    let decoded = match url.host_str()?.trim_start_matches("www.") {
        "mypy-play.net" => return key(&value("gist")?).map(Link::Gist),
        "gist.github.com" => return key(last_segment).map(Link::Gist),
        "play.ty.dev" => return key(last_segment).map(Link::Ty),
        _ => match value("project") {
            Some(project) => read_project(&project),
            None => unpack(&value("code")?).map(|text| {
                Link::Files(vec![File {
                    name: None,
                    text,
                    is_marked_python: true,
                }])
            }),
        },
    };
    Some(decoded.unwrap_or_else(Link::Unusable))
}

fn read_project(payload: &str) -> Result<Link, SnippetSkip> {
    match payload.strip_prefix("v2.") {
        Some(encoded) => (BASE64_URL_SAFE_NO_PAD.decode(encoded))
            .map(Link::Deflated)
            .map_err(|_| SnippetSkip::DamagedLink),
        None => project_files(unpack(payload)?.as_bytes()).map(Link::Files),
    }
}

fn unpack(payload: &str) -> Result<String, SnippetSkip> {
    if payload.len() > MAX_PAYLOAD_LENGTH {
        return Err(SnippetSkip::LinkTooLarge);
    }
    let units =
        lz_str::decompress_from_encoded_uri_component(payload).ok_or(SnippetSkip::DamagedLink)?;
    if units.len() > MAX_DECODED_BYTES {
        return Err(SnippetSkip::LinkTooLarge);
    }
    String::from_utf16(&units).map_err(|_| SnippetSkip::DamagedLink)
}

/// Raw DEFLATE with a preset dictionary.
pub fn inflate(deflated: &[u8], dictionary: &[u8]) -> Result<Vec<File>, SnippetSkip> {
    // flate2's Rust back end takes no dictionary. Putting the dictionary in front, as an
    // uncompressed DEFLATE block, lets the stream refer back to it in the same way.
    let dictionary = &dictionary[dictionary.len().saturating_sub(WINDOW)..];
    let length = dictionary.len() as u16;
    let stream = [
        &[0],
        &length.to_le_bytes()[..],
        &(!length).to_le_bytes(),
        dictionary,
        deflated,
    ]
    .concat();
    let mut output = Vec::new();
    let limit = dictionary.len() + MAX_DECODED_BYTES;
    let mut decoder = DeflateDecoder::new(&stream[..]).take(limit as u64 + 1);
    decoder
        .read_to_end(&mut output)
        .map_err(|_| SnippetSkip::DamagedLink)?;
    if output.len() > limit {
        return Err(SnippetSkip::LinkTooLarge);
    }
    project_files(
        output
            .get(dictionary.len()..)
            .ok_or(SnippetSkip::DamagedLink)?,
    )
}

/// The Python files in `{"files": {NAME: TEXT}}`, or in a gist, where TEXT is `{"content": TEXT}`.
pub fn project_files(json: &[u8]) -> Result<Vec<File>, SnippetSkip> {
    let project: Value = serde_json::from_slice(json).map_err(|_| SnippetSkip::DamagedLink)?;
    let files = project["files"]
        .as_object()
        .ok_or(SnippetSkip::DamagedLink)?
        .iter();
    let python = files.filter_map(|(name, file)| {
        name.rsplit_once('.')
            .filter(|(_, ending)| matches!(*ending, "py" | "pyi"))?;
        Some(File {
            name: Some(name.clone()),
            text: file.as_str().or(file["content"].as_str())?.to_owned(),
            is_marked_python: true,
        })
    });
    Ok(python.collect())
}
