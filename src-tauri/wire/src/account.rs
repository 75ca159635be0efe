//! Who is signed in, and signing in.

use macro_rules_attribute::apply;

#[apply(outgoing)]
pub struct AccountReadParams {}

#[apply(incoming)]
pub struct AccountReadResponse {
    pub account: Option<Account>,
    pub requires_openai_auth: bool,
}

#[apply(incoming)]
#[serde(tag = "type")]
pub enum Account {
    Chatgpt {
        email: Option<String>,
    },
    #[serde(untagged)]
    Other {},
}

#[apply(outgoing)]
#[serde(tag = "type")]
pub enum LoginParams {
    Chatgpt,
}

#[apply(incoming)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum LoginResponse {
    Chatgpt { login_id: String, auth_url: String },
}

#[apply(outgoing)]
pub struct LoginCancelParams {
    pub login_id: String,
}

#[apply(incoming)]
pub struct LoginCompleted {
    pub login_id: Option<String>,
    pub success: bool,
    pub error: Option<String>,
}
