//! What the library shows of Codex. No wire type appears here.

/// Published state: comparable, and typed for TypeScript from this one definition.
#[doc(hidden)]
#[macro_export]
macro_rules! published {
    ($item:item) => {
        #[derive(Debug, Clone, PartialEq, serde::Serialize, ts_rs::TS)]
        #[serde(rename_all = "camelCase")]
        $item
    };
}

mod approval;
mod conversation;
mod entry;
mod error;
mod event;
mod goal;
mod message;
mod question;
mod settings;
mod status;
mod stored;
mod summary;

pub use approval::*;
pub use conversation::*;
pub use entry::*;
pub use error::*;
pub use event::*;
pub use goal::*;
pub use message::*;
pub use question::*;
pub use settings::*;
pub use status::*;
pub use stored::*;
pub use summary::*;

/// Milliseconds since the Unix epoch.
pub type Timestamp = i64;
