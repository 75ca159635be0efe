//! Keeps what Codex does not, in one SQLite file: drafts, prompts that Codex has not confirmed,
//! replies that were cut short, and preferences.
//!
//! Every method blocks until its change is on disk.

#![warn(missing_docs)]

mod storage;

use std::{error::Error as StdError, fs::DirBuilder, path::Path};

use parking_lot::Mutex;
use rusqlite::{Connection, Params, Row, TransactionBehavior, params, types::FromSqlError};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;
use tiller_surface::{Error, Message, Result};

const FILE_NAME: &str = "journal.sqlite";

/// The step at index `n` leads from format `n` to the next. A released step never changes.
const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];

/// An open journal.
pub struct Journal(Mutex<Connection>);

impl Journal {
    /// Opens the journal in `folder`, creating both if need be. A damaged or newer one is refused
    /// and left as it is.
    pub fn open(folder: &Path) -> Result<Self> {
        let connection = connect(folder).map_err(|error| {
            Error::Storage(format!("{} cannot be opened: {error}", folder.join(FILE_NAME).display()))
        })?;
        Ok(Self(Mutex::new(connection)))
    }

    /// The draft under `key`, which is empty if there is none. A conversation's key is its id.
    pub fn draft(&self, key: &str) -> Result<Message> {
        Ok(self.rows("SELECT * FROM drafts WHERE key = ?", [key], message)?.pop().unwrap_or_default())
    }

    /// Replaces the draft under `key`.
    pub fn set_draft(&self, key: &str, draft: &Message) -> Result<()> {
        if *draft == Message::default() {
            self.execute("DELETE FROM drafts WHERE key = ?", [key])
        } else {
            self.execute(
                "REPLACE INTO drafts VALUES (?, ?, ?)",
                params![key, draft.text, json!(draft.attachments)],
            )
        }
    }

    /// The preference under `key`, or its default.
    pub fn preference<T: DeserializeOwned + Default>(&self, key: &str) -> Result<T> {
        let json = self.rows("SELECT json FROM preferences WHERE key = ?", [key], |row| row.get(0))?.pop();
        json.map_or_else(|| Ok(T::default()), |json: String| serde_json::from_str(&json).map_err(failure))
    }

    /// Replaces the preference under `key`.
    pub fn set_preference(&self, key: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value).map_err(failure)?;
        self.execute("REPLACE INTO preferences VALUES (?, ?)", [key, &json])
    }

    fn rows<T>(
        &self,
        query: &str,
        params: impl Params,
        read: impl Fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let connection = self.0.lock();
        let rows = connection.prepare(query).and_then(|mut query| query.query_map(params, read)?.collect());
        rows.map_err(failure)
    }

    fn execute(&self, statement: &str, params: impl Params) -> Result<()> {
        self.0.lock().execute(statement, params).map(drop).map_err(failure)
    }
}

fn message(row: &Row) -> rusqlite::Result<Message> {
    let attachments = serde_json::from_value(row.get("attachments")?).map_err(FromSqlError::other)?;
    Ok(Message { text: row.get("text")?, attachments })
}

fn connect(folder: &Path) -> Result<Connection, Box<dyn StdError>> {
    let mut builder = DirBuilder::new();
    // Prompts can hold secrets.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;

    let mut connection = Connection::open(folder.join(FILE_NAME))?;
    migrate(&mut connection)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    // A prompt is sent on the word that it is stored, which has to hold through a power cut.
    connection.pragma_update(None, "synchronous", "FULL")?;
    Ok(connection)
}

fn migrate(connection: &mut Connection) -> Result<(), Box<dyn StdError>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let format: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let steps = MIGRATIONS.get(format as usize..).ok_or("a newer version of Tiller wrote it")?;
    for (step, reached) in steps.iter().zip(format + 1..) {
        transaction.execute_batch(step)?;
        transaction.pragma_update(None, "user_version", reached)?;
    }
    Ok(transaction.commit()?)
}

fn failure(error: impl StdError) -> Error {
    Error::Storage(error.to_string())
}
