//! Reading from GitHub: the HTTP client, the issues that it gives, and what they link to.

mod client;
mod export;
mod fetcher;
mod issue;
mod rate_limit;

pub use client::{GitHub, Listing, Page, WaitLimit, stops_all_mining};
pub use export::read_export;
pub use fetcher::Fetcher;
pub use issue::{Fix, GitHubIssue};
