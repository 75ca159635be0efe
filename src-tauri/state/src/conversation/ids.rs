//! Entry ids. They are derived, so an entry has one id however it reached the transcript.

/// Marks the prompts that Tiller sent. Other clients' ids are not known to be unique.
const OWN_PROMPT: &str = "tiller-";

/// Some providers number their items afresh in every turn.
pub fn item(turn_id: &str, item_id: &str) -> String {
    format!("{turn_id}/{item_id}")
}

pub fn turn(turn_id: &str) -> String {
    format!("{turn_id}:end")
}

pub fn checklist(turn_id: &str) -> String {
    format!("{turn_id}:checklist")
}

/// Both the entry's id and the `clientUserMessageId`.
pub fn own_prompt(unique: &str) -> String {
    format!("{OWN_PROMPT}{unique}")
}

pub fn is_own_prompt(id: &str) -> bool {
    id.starts_with(OWN_PROMPT)
}
