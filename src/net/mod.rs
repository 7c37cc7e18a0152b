//! What the clients for GitHub and for language models share.

pub mod wait;

use reqwest::ClientBuilder;
use reqwest::redirect::Policy;
use url::{Host, Url};

/// An HTTP client for `server`. It obeys `HTTPS_PROXY` and its like, unless the server is on this
/// machine. It follows no redirect, which could carry a key to another host.
pub fn client_for(server: &Url) -> ClientBuilder {
    // This fails only if a provider is installed already.
    #[expect(
        deprecated,
        reason = "unlike the default provider, ring needs no CMake"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = ClientBuilder::new()
        .user_agent(concat!("pytifex/", env!("CARGO_PKG_VERSION")))
        .redirect(Policy::none());
    if is_loopback(server) {
        builder.no_proxy()
    } else {
        builder
    }
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}
