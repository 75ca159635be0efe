//! The one shape in which state is published: a head and ordered rows, changed by numbered patches.

use std::{fmt::Debug, mem, sync::Arc};

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

/// What a [`Table`] can hold as its head.
pub trait Head: Debug + Clone + PartialEq + Send + Sync + 'static {}
impl<T: Debug + Clone + PartialEq + Send + Sync + 'static> Head for T {}

/// What a [`Table`] can hold as its rows.
pub trait Row: Head {
    /// Text that is added to a row without sending the row again. `()` if rows never grow.
    type Delta: Head;

    /// Unique in its table, and the same for the row's whole life.
    fn id(&self) -> &str;

    /// Adds text to the row.
    fn append(&mut self, _delta: &Self::Delta) {}

    /// Folds `later` into `earlier`, if one delta can stand for both.
    fn join(_earlier: &mut Self::Delta, _later: &Self::Delta) -> bool {
        false
    }
}

/// The row type of a table that is only a head.
impl Row for () {
    type Delta = ();

    fn id(&self) -> &str {
        ""
    }
}

/// A table at one version. Rows are shared, so taking one copies no text.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Snapshot<H, R> {
    /// The version that the next patch builds on.
    #[ts(type = "number")]
    pub version: u64,
    /// What is said once about the whole table.
    pub head: H,
    /// The rows, in order.
    pub rows: Vec<Arc<R>>,
}

/// The changes from one version of a table to a later one.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Patch<H, R, D> {
    /// The version that the changes apply to.
    #[ts(type = "number")]
    pub base: u64,
    /// The version that they lead to.
    #[ts(type = "number")]
    pub version: u64,
    /// To be applied in order.
    pub changes: Vec<Change<H, R, D>>,
}

/// The [`Patch`] type of a table.
pub type PatchOf<H, R> = Patch<H, R, <R as Row>::Delta>;

/// One step of a [`Patch`]. Its size is that of what changed.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "op", rename_all = "camelCase")]
#[expect(missing_docs, reason = "each variant's text names its fields")]
pub enum Change<H, R, D> {
    /// Replaces the head.
    Head { head: H },
    /// Replaces the row that has this row's id.
    Set { row: Arc<R> },
    /// Inserts rows so that the first is at index `at`.
    Insert { at: usize, rows: Vec<Arc<R>> },
    /// Removes `count` rows, starting at index `at`.
    Remove { at: usize, count: usize },
    /// Moves the row at index `from` so that it ends up at index `to`.
    Move { from: usize, to: usize },
    /// Adds text to the row with this id.
    Append { id: String, delta: D },
}

/// What a subscriber receives: a snapshot first, and again whenever it fell too far behind.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Update<H, R, D> {
    /// Replaces all that came before.
    Snapshot(Snapshot<H, R>),
    /// Builds on the previous update.
    Patch(Patch<H, R, D>),
}

/// The [`Update`] type of a table.
pub type UpdateOf<H, R> = Update<H, R, <R as Row>::Delta>;

impl<H: Head, R: Row> PatchOf<H, R> {
    /// Takes in the patch that follows this one. Runs of appended text become one change, and only
    /// the latest head is kept.
    pub fn merge(&mut self, later: &Self) {
        self.version = later.version;
        for change in &later.changes {
            if matches!(change, Change::Head { .. }) {
                self.changes.retain(|earlier| !matches!(earlier, Change::Head { .. }));
            }
            match (self.changes.last_mut(), change) {
                (Some(Change::Append { id, delta }), Change::Append { id: next_id, delta: next })
                    if id == next_id =>
                {
                    if !R::join(delta, next) {
                        self.changes.push(change.clone());
                    }
                }
                _ => self.changes.push(change.clone()),
            }
        }
    }
}

/// A head and rows. The writer's methods record what they change, and skip what changes nothing;
/// a reader's copy follows with [`Table::apply`].
#[derive(Debug)]
pub struct Table<H, R: Row> {
    version: u64,
    head: H,
    rows: IndexMap<String, Arc<R>>,
    recorded: Vec<Change<H, R, R::Delta>>,
}

impl<H: Head + Default, R: Row> Default for Table<H, R> {
    fn default() -> Self {
        Snapshot { version: 0, head: H::default(), rows: Vec::new() }.into()
    }
}

impl<H: Head, R: Row> From<Snapshot<H, R>> for Table<H, R> {
    fn from(Snapshot { version, head, rows }: Snapshot<H, R>) -> Self {
        Self { version, head, rows: keyed(&rows).collect(), recorded: Vec::new() }
    }
}

impl<H: Head, R: Row> Table<H, R> {
    /// The head.
    pub fn head(&self) -> &H {
        &self.head
    }

    /// The rows, in order.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &Arc<R>> + ExactSizeIterator {
        self.rows.values()
    }

    /// The row with this id.
    pub fn get(&self, id: &str) -> Option<&R> {
        self.rows.get(id).map(Arc::as_ref)
    }

    /// The row at this index.
    pub fn at(&self, index: usize) -> Option<&R> {
        self.rows.get_index(index).map(|(_, row)| row.as_ref())
    }

    /// The index of the row with this id.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.rows.get_index_of(id)
    }

    /// The index of the first row that fails `before`, for rows that are sorted by it.
    pub fn partition_point(&self, before: impl Fn(&R) -> bool) -> usize {
        self.rows.partition_point(|_, row| before(row))
    }

    /// The table as it is. Take the pending patch first, or the version lags the content.
    pub fn snapshot(&self) -> Snapshot<H, R> {
        Snapshot { version: self.version, head: self.head.clone(), rows: self.rows().cloned().collect() }
    }

    /// Replaces the head, and returns the old one if it differed.
    pub fn set_head(&mut self, head: H) -> Option<H> {
        let old = (head != self.head).then(|| self.head.clone())?;
        self.record(Change::Head { head });
        Some(old)
    }

    /// Replaces the row that has this row's id. Returns whether anything changed.
    pub fn set(&mut self, row: R) -> bool {
        let differs = self.get(row.id()).is_some_and(|old| *old != row);
        if differs {
            self.record(Change::Set { row: Arc::new(row) });
        }
        differs
    }

    /// Changes a copy of a row, and sets it. Returns whether anything changed.
    pub fn update(&mut self, id: &str, change: impl FnOnce(&mut R)) -> bool {
        let Some(mut row) = self.get(id).cloned() else { return false };
        change(&mut row);
        self.set(row)
    }

    /// Inserts rows at an index, leaving out any whose id is taken.
    pub fn insert(&mut self, at: usize, rows: impl IntoIterator<Item = impl Into<Arc<R>>>) {
        let rows = rows.into_iter().map(Into::into).filter(|row: &Arc<R>| self.get(row.id()).is_none());
        let unique: IndexMap<_, _> = rows.map(|row| (row.id().to_owned(), row)).collect();
        if !unique.is_empty() {
            self.record(Change::Insert { at, rows: unique.into_values().collect() });
        }
    }

    /// Adds a row at the end.
    pub fn push(&mut self, row: R) {
        self.insert(self.rows.len(), [row]);
    }

    /// Removes the row with this id. Returns whether there was one.
    pub fn remove(&mut self, id: &str) -> bool {
        self.position(id).map(|at| self.record(Change::Remove { at, count: 1 })).is_some()
    }

    /// Removes the rows that match, and returns them.
    pub fn remove_where(&mut self, matches: impl Fn(&R) -> bool) -> Vec<Arc<R>> {
        let found: Vec<_> = self.rows().cloned().enumerate().filter(|(_, row)| matches(row)).collect();
        for run in found.chunk_by(|a, b| a.0 + 1 == b.0).rev() {
            self.record(Change::Remove { at: run[0].0, count: run.len() });
        }
        found.into_iter().map(|(_, row)| row).collect()
    }

    /// Moves a row in front of the one that is now at index `before`, which may be the length.
    pub fn move_before(&mut self, id: &str, before: usize) {
        let Some(from) = self.position(id) else { return };
        let to = before - usize::from(from < before);
        if from != to {
            self.record(Change::Move { from, to });
        }
    }

    /// Adds text to a row.
    pub fn append(&mut self, id: &str, delta: R::Delta) {
        if self.rows.contains_key(id) {
            self.record(Change::Append { id: id.to_owned(), delta });
        }
    }

    /// What was recorded since the last call, as the next version.
    pub fn take_patch(&mut self) -> Option<PatchOf<H, R>> {
        if self.recorded.is_empty() {
            return None;
        }
        self.version += 1;
        Some(Patch { base: self.version - 1, version: self.version, changes: mem::take(&mut self.recorded) })
    }

    /// Follows the writer's table.
    ///
    /// # Panics
    /// If the patch does not build on this version.
    pub fn apply(&mut self, patch: &PatchOf<H, R>) {
        assert_eq!(patch.base, self.version, "a patch was skipped");
        self.version = patch.version;
        patch.changes.iter().for_each(|change| self.perform(change));
    }

    fn record(&mut self, change: Change<H, R, R::Delta>) {
        self.perform(&change);
        self.recorded.push(change);
    }

    fn perform(&mut self, change: &Change<H, R, R::Delta>) {
        match change {
            Change::Head { head } => self.head = head.clone(),
            Change::Set { row } => self.rows[row.id()] = row.clone(),
            Change::Insert { at, rows } => drop(self.rows.splice(*at..*at, keyed(rows))),
            Change::Remove { at, count } => drop(self.rows.drain(*at..at + count)),
            Change::Move { from, to } => self.rows.move_index(*from, *to),
            Change::Append { id, delta } => Arc::make_mut(&mut self.rows[id]).append(delta),
        }
    }
}

fn keyed<R: Row>(rows: &[Arc<R>]) -> impl Iterator<Item = (String, Arc<R>)> {
    rows.iter().map(|row| (row.id().to_owned(), row.clone()))
}
