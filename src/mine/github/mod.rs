//! Reading from GitHub: the HTTP client, the issues that it gives, and what they link to.

mod client;
mod fetcher;
mod issue;

pub use client::{Fetched, GitHub, Page, WaitLimit};
pub use fetcher::{Fetcher, stops_all_mining};
pub use issue::{Comment, GitHubIssue};
