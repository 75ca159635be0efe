//! What is measured, and the targets.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;

use super::figure::Unit::{Cores, Mebibytes, Milliseconds};
use super::figure::{Figure, percentile};
use super::subject::Subject;

const CONVERSATIONS: usize = 200;
const MANY_CONVERSATIONS: usize = 2_000;
const SHORT: usize = 5;
const LONG: usize = 500;
const VERY_LONG: usize = 5_000;
const IDLE_TIME: Duration = Duration::from_secs(15);
const STREAM_TIME: Duration = Duration::from_secs(15);
const TOKENS_PER_SECOND: u64 = 200;
const BURST_TOKENS: u64 = 50_000;

const OPEN_TARGET_MS: f64 = 200.0;
const LATENCY_TARGET_MS: f64 = 35.0;
const STREAM_TARGET_CORES: f64 = 0.4;

#[derive(Clone, Copy, ValueEnum)]
pub enum Workload {
    /// Start with 200 conversations, then do nothing
    Start,
    /// Start with 2,000 conversations
    #[value(name = "start-2000")]
    StartMany,
    /// Open a conversation of 5 turns, edit its last prompt and fork it
    #[value(name = "change-5")]
    ChangeShort,
    /// The same, with 5,000 turns
    #[value(name = "change-5000")]
    ChangeVeryLong,
    /// Open a conversation of 500 turns
    #[value(name = "open-500")]
    OpenLong,
    /// Stream 200 tokens a second into a new conversation, while typing
    StreamNew,
    /// The same, into the conversation of 500 turns
    #[value(name = "stream-500")]
    StreamLong,
    /// Receive 50,000 tokens at once
    Burst,
}

impl Workload {
    /// Runs the workload once.
    pub fn measure(self, binary: &Path) -> Vec<Figure> {
        let subject = match self {
            Self::StartMany => Subject::start(binary, MANY_CONVERSATIONS, LONG),
            Self::ChangeShort => Subject::start(binary, CONVERSATIONS, SHORT),
            Self::ChangeVeryLong => Subject::start(binary, CONVERSATIONS, VERY_LONG),
            _ => Subject::start(binary, CONVERSATIONS, LONG),
        };
        let mut figures = match self {
            Self::Start => vec![
                Figure::new("start to list", subject.start_to_list_ms(), Milliseconds),
                Figure::new("processor when idle", subject.idle(IDLE_TIME), Cores),
            ],
            Self::OpenLong => vec![open(&subject).target(OPEN_TARGET_MS)],
            Self::StartMany => vec![Figure::new("start to list", subject.start_to_list_ms(), Milliseconds)],
            Self::ChangeShort | Self::ChangeVeryLong => vec![
                open(&subject),
                Figure::new("edit to new answer", subject.edit(), Milliseconds),
                Figure::new("click to fork", subject.fork(), Milliseconds),
            ],
            Self::StreamNew => {
                subject.new_conversation();
                stream(&subject)
            }
            Self::StreamLong => {
                subject.open_long_conversation();
                stream(&subject)
            }
            Self::Burst => burst(&subject),
        };
        figures.push(Figure::new("memory afterwards", subject.memory_mib(), Mebibytes));
        figures
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

fn open(subject: &Subject) -> Figure {
    Figure::new("click to last answer", subject.open_long_conversation(), Milliseconds)
}

fn stream(subject: &Subject) -> Vec<Figure> {
    let reply = subject.receive(TOKENS_PER_SECOND * STREAM_TIME.as_secs(), TOKENS_PER_SECOND, STREAM_TIME);
    let at = |name, values, percent| Figure::new(name, percentile(values, percent), Milliseconds);
    vec![
        Figure::new("processor", reply.cores, Cores).target(STREAM_TARGET_CORES),
        at("token to screen, p50", &reply.token_delays_ms, 50),
        at("token to screen, p95", &reply.token_delays_ms, 95).target(LATENCY_TARGET_MS),
        at("key to screen, p50", &reply.key_delays_ms, 50),
        at("key to screen, p95", &reply.key_delays_ms, 95).target(LATENCY_TARGET_MS),
        at("frame gap, p95", &reply.frame_gaps_ms, 95),
        at("frame gap, longest", &reply.frame_gaps_ms, 100),
    ]
}

fn burst(subject: &Subject) -> Vec<Figure> {
    subject.new_conversation();
    let reply = subject.receive(BURST_TOKENS, 0, Duration::ZERO);
    vec![
        Figure::new("send to end of reply", reply.duration_ms, Milliseconds),
        Figure::new("processor time", reply.cores * reply.duration_ms, Milliseconds),
        Figure::new("frame gap, longest", percentile(&reply.frame_gaps_ms, 100), Milliseconds),
    ]
}
