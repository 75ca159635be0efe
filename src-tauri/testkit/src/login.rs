//! A stand-in for ChatGPT's sign-in, which approves whoever visits, and for the account behind it.

use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::Redirect;
use axum::routing::{get, post};
use axum::{Json, Router};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

/// The address of the account that the mock signs in.
pub const ACCOUNT_EMAIL: &str = "robin@example.test";

const ACCOUNT_ID: &str = "mock-workspace";
const PLAN: &str = "plus";

/// The variables that send Codex to the mock at `origin`.
pub(crate) fn env(origin: &str) -> [(&'static str, String); 3] {
    [
        ("CODEX_APP_SERVER_LOGIN_ISSUER", origin.to_owned()),
        ("CODEX_REFRESH_TOKEN_URL_OVERRIDE", format!("{origin}/oauth/token")),
        ("CODEX_REVOKE_TOKEN_URL_OVERRIDE", format!("{origin}/oauth/revoke")),
    ]
}

pub(crate) fn routes(origin: &str) -> Router {
    let accounts = json!({ "accounts": [{
        "id": ACCOUNT_ID,
        // Codex fails the login unless this says HTTPS, yet the provider's traffic stays on HTTP.
        "workspace_backend_origin": origin.replacen("http", "https", 1),
        "account_routing_override": "NO_CONSTRAINT",
    }] });
    Router::new()
        .route("/oauth/authorize", get(authorize))
        .route("/oauth/token", post(issue_tokens))
        .route("/oauth/revoke", post(Json(json!({}))))
        .route("/backend-api/wham/accounts/check", get(Json(accounts)))
        .route("/backend-api/wham/usage", get(usage))
        .route("/v1/models", get(Json(json!({ "models": [] }))))
}

#[derive(Deserialize)]
struct Authorization {
    redirect_uri: String,
    state: String,
}

async fn authorize(Query(request): Query<Authorization>) -> Result<Redirect, StatusCode> {
    let grant = [("code", "granted"), ("state", &request.state)];
    let callback = Url::parse_with_params(&request.redirect_uri, grant);
    callback.map(|url| Redirect::to(url.as_str())).map_err(|_| StatusCode::BAD_REQUEST)
}

async fn issue_tokens() -> Json<Value> {
    let claims = json!({
        "email": ACCOUNT_EMAIL,
        "exp": seconds_after(SignedDuration::from_hours(12)),
        "https://api.openai.com/auth": {
            "chatgpt_account_id": ACCOUNT_ID,
            "chatgpt_plan_type": PLAN,
            "chatgpt_user_id": "mock-user",
        },
    });
    let encode = |part: Value| BASE64_URL_SAFE_NO_PAD.encode(part.to_string());
    // Codex wants three parts, but leaves checking the third to the services that it calls.
    let token = format!("{}.{}.mock", encode(json!({ "alg": "none" })), encode(claims));
    Json(json!({ "id_token": token, "access_token": token, "refresh_token": "mock-refresh" }))
}

async fn usage() -> Json<Value> {
    let window = |used_percent: u8, length: SignedDuration| {
        let left = length / 2;
        json!({
            "used_percent": used_percent,
            "limit_window_seconds": length.as_secs(),
            "reset_after_seconds": left.as_secs(),
            "reset_at": seconds_after(left),
        })
    };
    Json(json!({
        "plan_type": PLAN,
        "rate_limit": {
            "allowed": true,
            "limit_reached": false,
            "primary_window": window(25, SignedDuration::from_hours(5)),
            "secondary_window": window(60, SignedDuration::from_hours(7 * 24)),
        },
    }))
}

fn seconds_after(duration: SignedDuration) -> i64 {
    (Timestamp::now() + duration).as_second()
}
