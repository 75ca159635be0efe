use serde::Deserialize;
use serde_json::{Value, json};
use tiller_wire::{self as wire, ElicitationAction};

use super::message::{REPLY_TAG, string, tagged};
use crate::{
    effect::json,
    model::{Answer, Answers, Field, FieldKind, FieldOption, Message, Question},
};

pub fn blocking_question(id: String, questions: Vec<wire::Question>) -> Question {
    let field = |question: wire::Question| {
        let options = question.options.into_iter().flatten().map(|o| option(o.label, Some(o.description)));
        agents_field(question.id, question.question, options.collect(), question.is_secret)
    };
    agents_question(id, questions.into_iter().map(field).collect(), true)
}

pub fn async_question(id: String, item_id: &str, questions: &[wire::AsyncQuestion]) -> Question {
    let field = |(index, question): (usize, &wire::AsyncQuestion)| {
        let options = question.options.iter().flatten().map(|label| option(label.clone(), None));
        // The id by which Codex's own clients know it.
        let id = json!(["request_user_input_async", item_id, index]).to_string();
        agents_field(id, question.title.clone(), options.collect(), false)
    };
    agents_question(id, questions.iter().enumerate().map(field).collect(), false)
}

pub fn servers_question(id: String, request: wire::Elicitation) -> Question {
    let (message, link, fields) = match request.mode {
        wire::ElicitationMode::Url { message, url } => (message, Some(url), Vec::new()),
        wire::ElicitationMode::Form { message, requested_schema: schema, .. } => {
            let required = |name: &str| list(&schema["required"]).any(|other| other == name);
            let properties = schema["properties"].as_object().into_iter().flatten();
            (message, None, properties.map(|(name, field)| form_field(name, field, required(name))).collect())
        }
    };
    Question { id, server: Some(request.server_name), message: Some(message), link, fields, blocking: true }
}

/// The reply to the request behind a blocking question. `None` declines.
pub fn response(question: &Question, answers: Option<Answers>) -> Value {
    if question.server.is_none() {
        let texts = answers.into_iter().flatten().filter_map(|(id, answer)| match answer {
            Answer::Text(text) => Some((id, wire::Answers { answers: vec![text] })),
            _ => None,
        });
        return json(&wire::UserInputResponse { answers: texts.collect() });
    }
    let value = |answer| match answer {
        // A server that asked for an integer may refuse `3.0`.
        Answer::Number(number) if number == number as i64 as f64 => json!(number as i64),
        other => json(&other),
    };
    let action = if answers.is_some() { ElicitationAction::Accept } else { ElicitationAction::Decline };
    let answers = answers.filter(|_| question.link.is_none());
    let content =
        answers.map(|answers| answers.into_iter().map(|(id, answer)| (id, value(answer))).collect());
    json(&wire::ElicitationResponse { action, content, meta: None })
}

/// The message that answers a question which the turn did not wait for.
pub fn reply(question: &Question, answers: &Answers) -> Message {
    let replies = question.fields.iter().filter_map(|field| {
        Some(
            json!({ "questionItemId": field.id, "question": field.label, "answer": answers.get(&field.id)? }),
        )
    });
    tagged(REPLY_TAG, &replies.collect()).into()
}

fn agents_question(id: String, fields: Vec<Field>, blocking: bool) -> Question {
    Question { id, server: None, message: None, link: None, fields, blocking }
}

fn agents_field(id: String, label: String, options: Vec<FieldOption>, secret: bool) -> Field {
    let kind =
        if options.is_empty() { FieldKind::Text { secret } } else { FieldKind::One { options, other: true } };
    Field { id, label, description: None, required: true, kind, initial: None }
}

fn option(label: String, description: Option<String>) -> FieldOption {
    FieldOption { value: label.clone(), label, description }
}

fn form_field(name: &str, schema: &Value, required: bool) -> Field {
    let kind = match (schema["type"].as_str(), options(schema)) {
        (Some("boolean"), _) => FieldKind::Toggle,
        (Some(kind @ ("number" | "integer")), _) => FieldKind::Number {
            integer: kind == "integer",
            min: schema["minimum"].as_f64(),
            max: schema["maximum"].as_f64(),
        },
        (Some("array"), _) => FieldKind::Many { options: options(&schema["items"]) },
        (_, options) if options.is_empty() => FieldKind::Text { secret: false },
        (_, options) => FieldKind::One { options, other: false },
    };
    Field {
        id: name.to_owned(),
        label: string(&schema["title"]).unwrap_or_else(|| name.to_owned()),
        description: string(&schema["description"]),
        required,
        kind,
        initial: Answer::deserialize(&schema["default"]).ok(),
    }
}

/// MCP has three ways to list them.
fn options(schema: &Value) -> Vec<FieldOption> {
    let plain = list(&schema["enum"]).enumerate().map(|(index, value)| (value, &schema["enumNames"][index]));
    let titled = list(&schema["oneOf"]).chain(list(&schema["anyOf"])).map(|o| (&o["const"], &o["title"]));
    let option = |(value, title)| {
        Some(FieldOption {
            value: string(value)?,
            label: string(title).or(string(value))?,
            description: None,
        })
    };
    plain.chain(titled).filter_map(option).collect()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
