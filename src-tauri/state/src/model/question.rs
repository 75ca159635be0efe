use std::collections::BTreeMap;

use macro_rules_attribute::apply;
use serde::Deserialize;

/// Something that the agent or an MCP server wants to know, as a form.
#[apply(published)]
pub struct Question {
    /// Never used twice by one surface.
    pub id: String,
    /// The MCP server that asks. Absent if the agent does.
    pub server: Option<String>,
    /// What it is about.
    pub message: Option<String>,
    /// A page that the user is asked to visit.
    pub link: Option<String>,
    /// What is asked.
    pub fields: Vec<Field>,
    /// Whether the turn waits. If not, the question lapses when the next turn begins.
    pub blocking: bool,
}

/// One part of a [`Question`].
#[apply(published)]
pub struct Field {
    /// Its key in the [`Answers`].
    pub id: String,
    /// What is asked.
    pub label: String,
    /// More about it.
    pub description: Option<String>,
    /// Whether it must be answered.
    pub required: bool,
    /// What it takes.
    pub kind: FieldKind,
    /// What to fill in at first.
    pub initial: Option<Answer>,
}

/// What a [`Field`] takes.
#[apply(published)]
#[serde(tag = "kind")]
#[expect(missing_docs, reason = "each variant's text names its fields")]
pub enum FieldKind {
    /// Text, which is not to be shown if it is secret.
    Text { secret: bool },
    /// A number, perhaps whole and within bounds.
    Number { integer: bool, min: Option<f64>, max: Option<f64> },
    /// Yes or no.
    Toggle,
    /// The value of one option, or with `other` any text.
    One { options: Vec<FieldOption>, other: bool },
    /// The values of any of the options.
    Many { options: Vec<FieldOption> },
}

/// An answer on offer.
#[apply(published)]
pub struct FieldOption {
    /// What to answer with.
    pub value: String,
    /// What to show.
    pub label: String,
    /// More about it.
    pub description: Option<String>,
}

/// The answer to a [`Field`].
#[apply(published)]
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Answer {
    /// For [`FieldKind::Toggle`].
    Toggle(bool),
    /// For [`FieldKind::Number`].
    Number(f64),
    /// For [`FieldKind::Text`] and [`FieldKind::One`].
    Text(String),
    /// For [`FieldKind::Many`].
    Many(Vec<String>),
}

/// The answers to a [`Question`], by [`Field::id`].
pub type Answers = BTreeMap<String, Answer>;

impl Question {
    /// Says what is wrong with some answers, if anything is.
    pub fn fault(&self, answers: &Answers) -> Option<String> {
        if let Some(id) = answers.keys().find(|id| self.fields.iter().all(|field| field.id != **id)) {
            return Some(format!("Nothing named {id} was asked."));
        }
        self.fields.iter().find_map(|field| match answers.get(&field.id) {
            None => field.required.then(|| format!("“{}” needs an answer.", field.label)),
            Some(answer) => {
                (!field.kind.takes(answer)).then(|| format!("That is no answer to “{}”.", field.label))
            }
        })
    }
}

impl FieldKind {
    fn takes(&self, answer: &Answer) -> bool {
        let offered = |options: &[FieldOption], value: &String| options.iter().any(|o| o.value == *value);
        match (self, answer) {
            (Self::Text { .. }, Answer::Text(_)) | (Self::Toggle, Answer::Toggle(_)) => true,
            (Self::Number { integer, min, max }, Answer::Number(number)) => {
                (min.unwrap_or(f64::MIN)..=max.unwrap_or(f64::MAX)).contains(number)
                    && (!integer || number.fract() == 0.0)
            }
            (Self::One { options, other }, Answer::Text(value)) => *other || offered(options, value),
            (Self::Many { options }, Answer::Many(values)) => {
                values.iter().all(|value| offered(options, value))
            }
            _ => false,
        }
    }
}
