//! WebSocket over a Unix socket, to a server that someone else runs.

use std::{io, path::Path};

use futures_util::{SinkExt, StreamExt};
use tokio::{fs, net::UnixStream};
use tokio_tungstenite::{
    client_async_with_config,
    tungstenite::{
        Bytes, Message,
        protocol::{
            WebSocketConfig,
            frame::{
                Frame,
                coding::{Data, OpCode},
            },
        },
    },
};

use crate::{
    channel::{Channel, Pumps},
    frame,
};

/// The upgrade request needs one. The host is never looked up.
const URL: &str = "ws://localhost/";
/// Codex hangs up on a very large frame, but takes the same message in pieces.
const FRAGMENT_BYTES: usize = 1 << 20;

pub(crate) async fn connect(path: &Path, max_message_bytes: u64) -> io::Result<(Channel, Pumps)> {
    // Codex puts a link at the path, which may be too long for a socket address. Its target is not.
    let socket = UnixStream::connect(fs::canonicalize(path).await?).await?;
    // The library's limits end the connection, where an overlong message should fail one request.
    let config = WebSocketConfig::default().max_frame_size(None).max_message_size(None);
    let (socket, _) = client_async_with_config(URL, socket, Some(config)).await.map_err(io::Error::other)?;
    let (mut sink, mut stream) = socket.split();

    Ok(Channel::spawn(
        |frames| async move {
            while let Some(message) = stream.next().await {
                let frame = match message.map_err(io::Error::other)? {
                    Message::Text(text) => frame::decode(text.as_bytes(), max_message_bytes),
                    Message::Close(_) => break,
                    _ => None,
                };
                if let Some(frame) = frame
                    && frames.send(frame).await.is_err()
                {
                    break;
                }
            }
            Ok(())
        },
        |mut lines| async move {
            while let Some(line) = lines.recv().await {
                for fragment in fragments(line) {
                    sink.send(fragment).await.map_err(io::Error::other)?;
                }
            }
            sink.close().await.map_err(io::Error::other)
        },
    ))
}

/// A line as the frames of one text message. A frame may end within a character.
fn fragments(mut line: String) -> impl Iterator<Item = Message> {
    line.truncate(line.trim_end().len());
    let mut rest = Bytes::from(line);
    (0..rest.len().div_ceil(FRAGMENT_BYTES)).map(move |index| {
        let piece = rest.split_to(rest.len().min(FRAGMENT_BYTES));
        let kind = if index == 0 { Data::Text } else { Data::Continue };
        Message::Frame(Frame::message(piece, OpCode::Data(kind), rest.is_empty()))
    })
}
