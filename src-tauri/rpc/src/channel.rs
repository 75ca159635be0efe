//! What a transport gives the dispatcher, and the plainest transport: JSON lines over two streams.

use std::io;

use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader},
    sync::mpsc,
    task::JoinSet,
};

use crate::frame::{self, Frame};

/// How many messages may be read ahead of the dispatcher.
const READ_AHEAD: usize = 64;

/// Messages from and to a server.
pub(crate) struct Channel {
    pub frames: mpsc::Receiver<Frame>,
    /// One message each, with its line break. Dropping the sender ends the server's input.
    pub lines: mpsc::UnboundedSender<String>,
}

/// The tasks that feed a [`Channel`]. Dropping them cuts the connection.
pub(crate) type Pumps = JoinSet<io::Result<()>>;

impl Channel {
    /// Reading and writing have tasks of their own, so that a full pipe one way never stops the other.
    pub fn spawn<Read, Write>(
        read: impl FnOnce(mpsc::Sender<Frame>) -> Read,
        write: impl FnOnce(mpsc::UnboundedReceiver<String>) -> Write,
    ) -> (Self, Pumps)
    where
        Read: Future<Output = io::Result<()>> + Send + 'static,
        Write: Future<Output = io::Result<()>> + Send + 'static,
    {
        let (frame_sender, frames) = mpsc::channel(READ_AHEAD);
        let (lines, unwritten) = mpsc::unbounded_channel();
        let mut pumps = Pumps::new();
        pumps.spawn(read(frame_sender));
        pumps.spawn(write(unwritten));
        (Self { frames, lines }, pumps)
    }

    pub fn over_streams(
        reader: impl AsyncRead + Send + Unpin + 'static,
        mut writer: impl AsyncWrite + Send + Unpin + 'static,
        max_line_bytes: u64,
    ) -> (Self, Pumps) {
        Self::spawn(
            |frames| async move {
                let mut reader = BufReader::with_capacity(64 << 10, reader);
                while let Some(frame) = frame::read(&mut reader, max_line_bytes).await? {
                    if frames.send(frame).await.is_err() {
                        break;
                    }
                }
                Ok(())
            },
            |mut lines| async move {
                while let Some(line) = lines.recv().await {
                    writer.write_all(line.as_bytes()).await?;
                    writer.flush().await?;
                }
                writer.shutdown().await
            },
        )
    }
}
