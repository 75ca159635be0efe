//! HTTP that never leaves the machine: the server behind the mocks, and a client.

use std::net::Ipv4Addr;
use std::time::Duration;

use axum::Router;
use axum::serve::ListenerExt;
use url::{Host, Url};

use crate::background::{Background, Stop};
use crate::wait::PATIENCE;

const MAX_REDIRECTS: usize = 10;

/// Does what a browser would with a link: fetches it and follows its redirects.
///
/// Panics on an error status, and rather than contact anything but loopback.
#[track_caller]
pub fn visit(url: &str) {
    let client = client(PATIENCE);
    let mut url = Url::parse(url).expect("a valid URL");
    for _ in 0..=MAX_REDIRECTS {
        assert!(is_loopback(&url), "refusing to visit {url}, which is not on loopback");
        let response = client.get(url.as_str()).call().unwrap_or_else(|error| panic!("GET {url}: {error}"));
        let status = response.status();
        if !status.is_redirection() {
            assert!(status.is_success(), "GET {url}: {status}");
            return;
        }
        let location = response.headers().get("location").and_then(|value| value.to_str().ok());
        url = location.and_then(|location| url.join(location).ok()).expect("a redirect with a location");
    }
    panic!("too many redirects, the last to {url}");
}

/// A client that ignores the machine's proxy, and leaves statuses and redirects to its caller.
pub(crate) fn client(timeout: Duration) -> ureq::Agent {
    let config = ureq::Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
    config.timeout_global(Some(timeout)).build().into()
}

fn is_loopback(url: &Url) -> bool {
    url.host().is_some_and(|host| match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    })
}

/// Serves on a free port until dropped.
pub(crate) struct HttpServer {
    origin: String,
    _host: Background,
}

impl HttpServer {
    /// Starts serving what `routes` makes of the server's origin.
    pub fn start(routes: impl FnOnce(&str) -> Router) -> Self {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a free loopback port");
        listener.set_nonblocking(true).expect("a non-blocking listener");
        let origin = format!("http://{}", listener.local_addr().expect("the listener's address"));
        let routes = routes(&origin);
        let host = Background::spawn(async move |stop| serve(listener, routes, stop).await);
        Self { origin, _host: host }
    }

    /// `http://127.0.0.1:PORT`.
    pub fn origin(&self) -> &str {
        &self.origin
    }
}

async fn serve(listener: std::net::TcpListener, routes: Router, stop: Stop) {
    let listener = tokio::net::TcpListener::from_std(listener).expect("a listener for the runtime");
    // Nagle's algorithm would hold tokens back, and the delay would be blamed on the app.
    let listener = listener.tap_io(|connection| connection.set_nodelay(true).expect("TCP_NODELAY"));
    // Not a graceful shutdown, which would wait for replies that are scripted to stall.
    tokio::select! {
        result = axum::serve(listener, routes).into_future() => result.expect("the mock server to run"),
        () = stop.requested() => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_hosts_may_be_visited() {
        let allowed = |url| is_loopback(&Url::parse(url).unwrap());
        assert!(["http://localhost:1/", "http://127.0.0.1/", "http://[::1]/"].into_iter().all(allowed));
        assert!(
            !["http://localhost.invalid/", "http://localhost@a.invalid/", "file:///"]
                .into_iter()
                .any(allowed)
        );
    }
}
