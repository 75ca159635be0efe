use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};
use tiller_journal::Journal;
use tiller_surface::{Publisher, Result, Topic, table::Head};

/// A preference that the journal keeps and the window follows.
pub(crate) struct Saved<T> {
    key: &'static str,
    journal: Arc<Journal>,
    value: Publisher<T>,
}

impl<T: Head + Default + Serialize + DeserializeOwned> Saved<T> {
    pub fn load(key: &'static str, journal: Arc<Journal>) -> Result<Self> {
        Ok(Self { key, value: Publisher::new(journal.preference(key)?), journal })
    }

    pub fn topic(&self) -> Topic<T> {
        self.value.topic()
    }

    pub fn get(&self) -> T {
        self.topic().head()
    }

    pub fn change(&self, change: impl FnOnce(&mut T)) -> Result<()> {
        self.value.update(|table| {
            let mut value = table.head().clone();
            change(&mut value);
            match table.set_head(value) {
                Some(_) => self.journal.set_preference(self.key, table.head()),
                None => Ok(()),
            }
        })
    }
}
