//! Cuts the server's output into messages, and reads their envelopes.

use std::io;

use serde::Deserialize;
use serde_json::value::RawValue;
use tiller_wire::RequestId;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

use crate::{CallError, Incoming, Reply};

pub(crate) enum Frame {
    Reply(RequestId, Reply),
    Incoming(Incoming),
}

#[derive(Deserialize)]
struct Envelope {
    id: Option<RequestId>,
    method: Option<String>,
    params: Option<Box<RawValue>>,
    result: Option<Box<RawValue>>,
    error: Option<Refusal>,
}

#[derive(Deserialize)]
struct Refusal {
    code: i64,
    message: String,
}

/// The next message, or `None` at the end of the stream. Lines that are not messages are skipped.
pub(crate) async fn read(reader: &mut (impl AsyncBufRead + Unpin), max: u64) -> io::Result<Option<Frame>> {
    loop {
        // A fresh buffer each time, so that one huge line does not hold its memory for good.
        let mut line = Vec::new();
        if reader.take(max).read_until(b'\n', &mut line).await? == 0 {
            return Ok(None);
        }
        if line.len() as u64 == max && !line.ends_with(b"\n") {
            skip_line(reader).await?;
        }
        if let Some(frame) = decode(line.strip_suffix(b"\n").unwrap_or(&line), max) {
            return Ok(Some(frame));
        }
    }
}

/// One message, without its line break. Of one that is too long, the first `max` bytes will do.
pub(crate) fn decode(message: &[u8], max: u64) -> Option<Frame> {
    let frame = if message.len() as u64 >= max { oversized(message, max) } else { parse(message) };
    if frame.is_none() {
        // The content stays out of the log: it may hold a prompt.
        tracing::warn!(bytes = message.len(), "skipped an unreadable message from Codex");
    }
    frame
}

fn parse(line: &[u8]) -> Option<Frame> {
    let Envelope { id, method, params, result, error } = serde_json::from_slice(line).ok()?;
    let params = params.unwrap_or_default();
    Some(match (id, method, error) {
        (Some(id), Some(method), _) => Frame::Incoming(Incoming::Request { id, method, params }),
        (None, Some(method), _) => Frame::Incoming(Incoming::Notification { method, params }),
        (id, None, Some(Refusal { code, message })) => {
            Frame::Reply(id?, Err(CallError::Refused { code, message }))
        }
        (id, None, None) => Frame::Reply(id?, Ok(result.unwrap_or_default())),
    })
}

/// Fails the request that an overlong reply answers. The server writes a reply's id first.
fn oversized(start: &[u8], max: u64) -> Option<Frame> {
    let mut fields = start.strip_prefix(br#"{"id":"#)?.split(|byte| *byte == b',');
    let digits = fields.next()?;
    // A request of the server's may carry the same number as one of ours.
    fields.next().filter(|field| field.starts_with(br#""result""#) || field.starts_with(br#""error""#))?;
    let error = CallError::Malformed(format!("the reply is over the limit of {max} bytes"));
    Some(Frame::Reply(serde_json::from_slice(digits).ok()?, Err(error)))
}

async fn skip_line(reader: &mut (impl AsyncBufRead + Unpin)) -> io::Result<()> {
    loop {
        let mut piece = Vec::new();
        if reader.take(1 << 20).read_until(b'\n', &mut piece).await? == 0 || piece.ends_with(b"\n") {
            return Ok(());
        }
    }
}
