//! A Responses API server that does what the prompt tells it to.

mod player;
mod sample;
mod script;

use std::collections::{HashMap, HashSet};
use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};

use self::player::Player;
pub(crate) use self::sample::sample_markdown;
use self::script::Step;

/// The last paragraph of a `!stream` reply.
pub const END_OF_REPLY: &str = "END-OF-REPLY";

/// Starts a latency stamp: a word that goes on with the time it was sent, in Unix milliseconds.
pub const STAMP_PREFIX: &str = "sent";

/// How many events may wait for the socket. Those that do are written together.
const EVENT_BACKLOG: usize = 256;

/// The scripted model of a [`Sandbox`](crate::Sandbox).
///
/// The last user message is the script, one step a line. Other lines are ignored, and a message with no
/// step is answered with `echo: MESSAGE`. In any `TEXT`, `OLD` or `NEW`, `\n` is a line break.
///
/// | Step | The model… |
/// |---|---|
/// | `!say TEXT` | answers |
/// | `!file PATH` | answers with the text of a file |
/// | `!stream N RATE` | answers with `N` tokens of Markdown, `RATE` a second (0: at once), then [`END_OF_REPLY`]. Paced prose carries stamps: see [`STAMP_PREFIX`] |
/// | `!begin TEXT` | starts an answer and never ends it |
/// | `!think TEXT` | summarises its reasoning |
/// | `!pace RATE` | sends the text of later steps at `RATE` words a second |
/// | `!run COMMAND` | runs a command |
/// | `!escalate COMMAND` | asks to run a command outside the sandbox. A trailing ` # REASON` says why |
/// | `!patch PATH TEXT` | adds a file |
/// | `!edit PATH OLD => NEW` | replaces whole lines of a file |
/// | `!search QUERY` | searches the web |
/// | `!call NAME JSON` | calls a function, whose name may be `NAMESPACE.NAME` |
/// | `!sleep SECONDS` | stalls |
/// | `!wait NAME` | stalls until [`release`](Self::release) |
/// | `!fail STATUS` | fails with an HTTP status, or with an error event if the response has begun |
/// | `!drop` | cuts the response off |
///
/// A script that ends with a tool call is followed by the answer `done`.
#[derive(Clone)]
pub struct Model {
    shared: Arc<Mutex<Shared>>,
    released: watch::Sender<HashSet<String>>,
}

#[derive(Default)]
struct Shared {
    requests: Vec<Bytes>,
    open_responses: usize,
    scripts: HashMap<String, String>,
    fallback: Option<String>,
    before_turn: Option<Box<dyn Fn() + Send>>,
}

impl Model {
    pub(crate) fn new() -> Self {
        Self { shared: Arc::default(), released: watch::Sender::default() }
    }

    /// Makes the ordinary message `prompt` run `script`.
    pub fn script(&self, prompt: &str, script: &str) {
        self.shared.lock().scripts.insert(prompt.trim().to_owned(), script.to_owned());
    }

    /// Makes every message that would be echoed run `script` instead.
    pub fn set_fallback(&self, script: &str) {
        self.shared.lock().fallback = Some(script.to_owned());
    }

    /// Lets every `!wait NAME` go on, now and later.
    pub fn release(&self, name: &str) {
        self.released.send_if_modified(|released| released.insert(name.to_owned()));
    }

    /// The body of each request so far, oldest first.
    pub fn requests(&self) -> Vec<Value> {
        let requests = self.shared.lock().requests.clone();
        requests.iter().map(|body| serde_json::from_slice(body).expect("a JSON request")).collect()
    }

    /// How many responses have neither ended nor been hung up on.
    pub fn open_responses(&self) -> usize {
        self.shared.lock().open_responses
    }

    /// Calls `hook` before the first step of each turn.
    pub(crate) fn before_turn(&self, hook: impl Fn() + Send + 'static) {
        self.shared.lock().before_turn = Some(Box::new(hook));
    }

    pub(crate) fn routes(&self) -> Router {
        // Each request carries the whole conversation, however long.
        let respond = post(respond).layer(DefaultBodyLimit::disable());
        Router::new().route("/v1/responses", respond).with_state(self.clone())
    }

    /// Records a request and works out the steps of its response.
    fn receive(&self, body: Bytes) -> anyhow::Result<Vec<Step>> {
        let (prompt, tool_results) = serde_json::from_slice::<Request>(&body)?.current_turn();
        let mut shared = self.shared.lock();
        shared.requests.push(body);
        if let (0, Some(hook)) = (tool_results, &shared.before_turn) {
            hook();
        }
        let mut steps = script::parse(shared.scripts.get(prompt.trim()).unwrap_or(&prompt))?;
        if steps.is_empty() {
            steps = match &shared.fallback {
                Some(fallback) => script::parse(fallback)?,
                None => vec![Step::Say(format!("echo: {prompt}"))],
            };
        }
        Ok(script::next_response(steps, tool_results))
    }
}

#[derive(Deserialize)]
struct Request {
    input: Vec<Value>,
}

impl Request {
    /// The last user message, and how many tool calls have returned since. That is all the state that a
    /// script needs, so retries and parallel conversations cannot confuse it.
    fn current_turn(&self) -> (String, usize) {
        let mut tool_results = 0;
        for item in self.input.iter().rev() {
            if item["role"] == "user" {
                let parts = item["content"].as_array().into_iter().flatten();
                let texts: Vec<_> = parts.filter_map(|part| part["text"].as_str()).collect();
                return (texts.join("\n"), tool_results);
            }
            if item["type"] == "function_call_output" || item["type"] == "custom_tool_call_output" {
                tool_results += 1;
            }
        }
        (String::new(), tool_results)
    }
}

async fn respond(State(model): State<Model>, body: Bytes) -> Response {
    let steps = match model.receive(body) {
        Ok(steps) => steps,
        Err(error) => return refusal(StatusCode::BAD_REQUEST, &format!("{error:#}")),
    };
    if let Some(&Step::Fail(status)) = steps.first() {
        return refusal(status, &script::failure_message(status));
    }

    let (events, mut backlog) = mpsc::channel::<String>(EVENT_BACKLOG);
    model.shared.lock().open_responses += 1;
    tokio::spawn(async move {
        Player::new(events, model.released.subscribe()).play(steps).await;
        model.shared.lock().open_responses -= 1;
    });
    let chunks = futures_util::stream::poll_fn(move |context| {
        let mut ready = Vec::new();
        let count = backlog.poll_recv_many(context, &mut ready, EVENT_BACKLOG);
        count.map(|count| (count > 0).then(|| Ok::<_, Infallible>(ready.concat())))
    });
    ([(header::CONTENT_TYPE, "text/event-stream")], Body::from_stream(chunks)).into_response()
}

fn refusal(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({ "error": { "message": message } }))).into_response()
}
