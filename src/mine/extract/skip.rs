//! Why a code block or a playground link gave no seed.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SnippetSkip {
    Duplicate,
    NotText,
    NotPython,
    ToolOutput,
    Empty,
    SettingsOrMessage,
    TooShort,
    TooLong,
    TooManyInIssue,
    CannotJoinFiles,
    NeedsPackage,
    UndefinedNames,
    DamagedLink,
    LinkTooLarge,
    GistNotFetched,
    GistMissing,
    GistUnavailable,
    NoPyreflyDictionary,
    NoTyServer,
    TyPlaygroundMissing,
    TyPlaygroundUnavailable,
}

impl SnippetSkip {
    /// Whether a later run may get the code, with a network, another token or another setting.
    pub fn is_temporary(self) -> bool {
        matches!(
            self,
            Self::GistNotFetched
                | Self::GistUnavailable
                | Self::NoPyreflyDictionary
                | Self::NoTyServer
                | Self::TyPlaygroundUnavailable
        )
    }
}

/// These words are also the keys of `skipped_snippets` in the JSON of `mine`.
impl fmt::Display for SnippetSkip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Duplicate => "a duplicate",
            Self::NotText => "not text",
            Self::NotPython => "not Python",
            Self::ToolOutput => "a traceback or checker output",
            Self::Empty => "empty, or left from the template",
            Self::SettingsOrMessage => "settings or a message",
            Self::TooShort => "under 50 characters",
            Self::TooLong => "over 20,000 characters",
            Self::TooManyInIssue => "one of too many in its issue",
            Self::CannotJoinFiles => "files that cannot be joined",
            Self::NeedsPackage => "in need of a third-party package",
            Self::UndefinedNames => "a fragment with undefined names",
            Self::DamagedLink => "a damaged playground link",
            Self::LinkTooLarge => "a playground link that is too large",
            Self::GistNotFetched => "a gist, which --follow-links fetches",
            Self::GistUnavailable => "a gist that GitHub did not give; the next run asks again",
            Self::GistMissing => "a gist that cannot be read",
            Self::NoPyreflyDictionary => "a pyrefly link whose dictionary was not fetched",
            Self::NoTyServer => "a ty playground, which needs TY_PLAYGROUND_URL",
            Self::TyPlaygroundUnavailable => {
                "a ty playground that its server did not give; the next run asks again"
            }
            Self::TyPlaygroundMissing => "a ty playground that cannot be read",
        })
    }
}
