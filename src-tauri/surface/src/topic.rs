//! Carries a table from its one writer to any number of readers. The writer never waits for them
//! and never runs their code, so a reader that stalls or panics harms nobody.

use std::{
    collections::HashMap,
    mem,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, Waker},
};

use futures_util::Stream;
use parking_lot::Mutex;
use tiller_state::table::{Head, PatchOf, Row, Snapshot, Table, Update, UpdateOf};

/// A reader with more changes waiting than this gets a new snapshot instead.
const MAX_BACKLOG: usize = 1024;

/// The reading end of a published table. Clones read the same table.
#[derive(Clone)]
pub struct Topic<H, R: Row = ()>(Arc<Mutex<Shared<H, R>>>);

/// The writing end of a [`Topic`]. Dropping it ends every subscription.
pub struct Publisher<H, R: Row = ()>(Topic<H, R>);

/// A snapshot, then patches. Patches that wait to be read are merged into one.
pub struct Subscription<H, R: Row = ()> {
    topic: Topic<H, R>,
    id: u64,
}

struct Shared<H, R: Row> {
    table: Table<H, R>,
    readers: HashMap<u64, Reader<H, R>>,
    last_reader: u64,
    ended: bool,
}

struct Reader<H, R: Row> {
    owed: Owed<H, R>,
    waker: Option<Waker>,
}

enum Owed<H, R: Row> {
    Nothing,
    Patch(PatchOf<H, R>),
    Snapshot,
}

impl<H: Head, R: Row> Topic<H, R> {
    /// The head as it is now.
    pub fn head(&self) -> H {
        self.0.lock().table.head().clone()
    }

    /// The row with this id, as it is now.
    pub fn get(&self, id: &str) -> Option<R> {
        self.0.lock().table.get(id).cloned()
    }

    /// The whole table as it is now.
    pub fn snapshot(&self) -> Snapshot<H, R> {
        self.0.lock().table.snapshot()
    }

    /// Follows the table from now on.
    pub fn subscribe(&self) -> Subscription<H, R> {
        let mut shared = self.0.lock();
        shared.last_reader += 1;
        let id = shared.last_reader;
        shared.readers.insert(id, Reader { owed: Owed::Snapshot, waker: None });
        Subscription { topic: self.clone(), id }
    }
}

impl<H: Head, R: Row> Publisher<H, R> {
    /// Publishes a table that has this head and no rows.
    pub fn new(head: H) -> Self {
        let table = Snapshot { version: 0, head, rows: Vec::new() }.into();
        let shared = Shared { table, readers: HashMap::new(), last_reader: 0, ended: false };
        Self(Topic(Arc::new(Mutex::new(shared))))
    }

    /// The reading end.
    pub fn topic(&self) -> Topic<H, R> {
        self.0.clone()
    }

    /// Changes the table, and publishes the changes as one patch.
    pub fn update<T>(&self, change: impl FnOnce(&mut Table<H, R>) -> T) -> T {
        let mut shared = self.0.0.lock();
        let result = change(&mut shared.table);
        if let Some(patch) = shared.table.take_patch() {
            shared.deliver(&patch);
        }
        result
    }

    /// Follows a table that is written elsewhere.
    pub(crate) fn apply(&self, patch: &PatchOf<H, R>) {
        let mut shared = self.0.0.lock();
        shared.table.apply(patch);
        shared.deliver(patch);
    }
}

impl<H: Head + Default, R: Row> Default for Publisher<H, R> {
    fn default() -> Self {
        Self::new(H::default())
    }
}

impl<H, R: Row> Drop for Publisher<H, R> {
    fn drop(&mut self) {
        let mut shared = self.0.0.lock();
        shared.ended = true;
        shared.readers.values_mut().for_each(Reader::wake);
    }
}

impl<H: Head, R: Row> Shared<H, R> {
    fn deliver(&mut self, patch: &PatchOf<H, R>) {
        for reader in self.readers.values_mut() {
            match &mut reader.owed {
                Owed::Nothing => reader.owed = Owed::Patch(patch.clone()),
                Owed::Patch(backlog) if backlog.changes.len() < MAX_BACKLOG => backlog.merge(patch),
                _ => reader.owed = Owed::Snapshot,
            }
            reader.wake();
        }
    }
}

impl<H, R: Row> Reader<H, R> {
    fn wake(&mut self) {
        if let Some(waker) = self.waker.take() {
            waker.wake();
        }
    }
}

impl<H: Head, R: Row> Stream for Subscription<H, R> {
    type Item = UpdateOf<H, R>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        let shared = &mut *self.topic.0.lock();
        let Some(reader) = shared.readers.get_mut(&self.id) else { return Poll::Ready(None) };
        match mem::replace(&mut reader.owed, Owed::Nothing) {
            Owed::Snapshot => Poll::Ready(Some(Update::Snapshot(shared.table.snapshot()))),
            Owed::Patch(patch) => Poll::Ready(Some(Update::Patch(patch))),
            Owed::Nothing if shared.ended => Poll::Ready(None),
            Owed::Nothing => {
                reader.waker = Some(context.waker().clone());
                Poll::Pending
            }
        }
    }
}

impl<H, R: Row> Drop for Subscription<H, R> {
    fn drop(&mut self) {
        self.topic.0.lock().readers.remove(&self.id);
    }
}
