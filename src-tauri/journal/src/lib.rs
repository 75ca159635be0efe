//! Keeps what Codex does not, in one SQLite file: drafts, prompts that Codex has not confirmed,
//! replies that were cut short, and preferences.
//!
//! Every method blocks until its change is on disk.

#![warn(missing_docs)]

mod storage;

use std::{error::Error as StdError, fs::DirBuilder, path::Path};

use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};
use serde::{Serialize, de::DeserializeOwned};
use tiller_surface::{Error, Result};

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

    /// The draft under `key`, which is empty if there is none.
    pub fn draft(&self, key: &str) -> Result<String> {
        Ok(self.text("SELECT text FROM drafts WHERE key = ?", key)?.unwrap_or_default())
    }

    /// Replaces the draft under `key`.
    pub fn set_draft(&self, key: &str, text: &str) -> Result<()> {
        if text.is_empty() {
            self.execute("DELETE FROM drafts WHERE key = ?", [key])
        } else {
            self.execute("REPLACE INTO drafts VALUES (?, ?)", [key, text])
        }
    }

    /// The preference under `key`, or its default.
    pub fn preference<T: DeserializeOwned + Default>(&self, key: &str) -> Result<T> {
        let json = self.text("SELECT json FROM preferences WHERE key = ?", key)?;
        json.map_or_else(|| Ok(T::default()), |json| serde_json::from_str(&json).map_err(failure))
    }

    /// Replaces the preference under `key`.
    pub fn set_preference(&self, key: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value).map_err(failure)?;
        self.execute("REPLACE INTO preferences VALUES (?, ?)", [key, &json])
    }

    fn text(&self, query: &str, key: &str) -> Result<Option<String>> {
        self.0.lock().query_row(query, [key], |row| row.get(0)).optional().map_err(failure)
    }

    fn execute(&self, statement: &str, params: impl rusqlite::Params) -> Result<()> {
        self.0.lock().execute(statement, params).map(drop).map_err(failure)
    }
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
