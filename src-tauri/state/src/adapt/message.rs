use std::path::Path;

use serde_json::{Value, json};
use tiller_wire::{Input, UserInput};

use crate::model::{Attachment, Message, ReviewTarget};

/// Codex has no input for a file: a mention never reaches the model.
const FILE_TAG: &str = "attached_file";
pub(super) const REPLY_TAG: &str = "send_user_message_question_reply";

pub fn input(message: &Message) -> Vec<Input> {
    let attachments = message.attachments.iter().cloned().map(|attachment| match attachment {
        Attachment::Image { path } => Input::LocalImage { path },
        Attachment::ImageUrl { url } => Input::Image { url },
        Attachment::Skill { name, path } => Input::Skill { name, path },
        Attachment::File { path } => {
            let name = Path::new(&path).file_name().unwrap_or_default().to_string_lossy();
            Input::Text { text: tagged(FILE_TAG, &json!({ "name": name, "path": path })) }
        }
    });
    let text = (!message.text.is_empty()).then(|| Input::Text { text: message.text.clone() });
    text.into_iter().chain(attachments).collect()
}

pub fn message(content: Vec<UserInput>) -> Message {
    let (mut texts, mut attachments) = (Vec::new(), Vec::new());
    for part in content {
        match part {
            UserInput::Text { text } => {
                match untagged(FILE_TAG, &text).and_then(|file| string(&file["path"])) {
                    Some(path) => attachments.push(Attachment::File { path }),
                    None => texts.push(text),
                }
            }
            UserInput::Image { url: Some(url) } => attachments.push(Attachment::ImageUrl { url }),
            UserInput::Image { url: None } => texts.push("[image]".to_owned()),
            UserInput::LocalImage { path } => attachments.push(Attachment::Image { path }),
            UserInput::Skill { name, path } => attachments.push(Attachment::Skill { name, path }),
            UserInput::Other { name } => texts.push(format!("[{name}]")),
        }
    }
    Message { text: texts.join("\n"), attachments }
}

/// A prompt's text as it is shown: answers to questions lose their wrapping.
pub fn readable(text: String) -> String {
    let pair =
        |reply: &Value| Some(format!("{}\n{}", reply["question"].as_str()?, reply["answer"].as_str()?));
    let pairs: Option<Vec<_>> =
        untagged(REPLY_TAG, &text).and_then(|all| all.as_array()?.iter().map(pair).collect());
    pairs.map_or(text, |pairs| pairs.join("\n\n"))
}

pub fn review_target(target: ReviewTarget) -> tiller_wire::ReviewTarget {
    use tiller_wire::ReviewTarget as Wire;
    match target {
        ReviewTarget::UncommittedChanges => Wire::UncommittedChanges,
        ReviewTarget::BaseBranch { branch } => Wire::BaseBranch { branch },
        ReviewTarget::Commit { sha, title } => Wire::Commit { sha, title },
        ReviewTarget::Custom { instructions } => Wire::Custom { instructions },
    }
}

pub(super) fn tagged(tag: &str, value: &Value) -> String {
    // Escaped, so that no text within can close the tag.
    format!("<{tag}>\n{}\n</{tag}>", value.to_string().replace('<', r"\u003c"))
}

pub(super) fn string(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn untagged(tag: &str, text: &str) -> Option<Value> {
    serde_json::from_str(text.strip_prefix(&format!("<{tag}>"))?.strip_suffix(&format!("</{tag}>"))?).ok()
}
