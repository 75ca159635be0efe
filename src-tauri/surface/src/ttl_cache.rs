//! A cache that lets go of what has been idle for too long.

use std::{
    collections::HashMap,
    panic::AssertUnwindSafe,
    sync::{Arc, Weak},
    time::Duration,
};

use futures_util::{FutureExt, future::BoxFuture};
use parking_lot::Mutex;
use tokio::{
    sync::watch,
    time::{Instant, timeout},
};

/// Tokio's timers are no finer, and an interval of zero would spin.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(1);

/// Why a hook of a [`TtlCache`] failed.
pub type HookError = Box<dyn std::error::Error + Send + Sync>;

type Hook<V, T> = Box<dyn Fn(V, Eviction) -> BoxFuture<'static, Result<T, HookError>> + Send + Sync>;
type Observer<V> = Box<dyn Fn(HookError, &V, &Eviction) + Send + Sync>;

/// What a hook is told of an entry that has expired.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Eviction {
    /// The entry's identity.
    pub id: String,
    /// When it was last set or touched.
    pub last_activity_at: Instant,
    /// When the pass came to it.
    pub now: Instant,
    /// The time between the two.
    pub idle_for: Duration,
}

/// A value in a [`TtlCache`], and when it was last active.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TtlRecord<V> {
    /// The value.
    pub value: V,
    /// The latest time given to it. It never moves back.
    pub last_activity_at: Instant,
}

/// How a [`TtlCache`] is set up.
///
/// Hooks may read and change the cache. They must not await a sweep or a close, of the cache or
/// of its backend, since those wait for the hook: spawn such a call instead.
pub struct TtlCacheOptions<V> {
    ttl: Duration,
    sweep_interval: Option<Duration>,
    identity: Box<dyn Fn(&V) -> String + Send + Sync>,
    can_evict: Hook<V, bool>,
    on_evict: Hook<V, ()>,
    on_eviction_error: Observer<V>,
}

impl<V> TtlCacheOptions<V> {
    /// Entries expire once they have been idle for `ttl`. `identity` gives a value's id.
    pub fn new(ttl: Duration, identity: impl Fn(&V) -> String + Send + Sync + 'static) -> Self {
        Self {
            ttl,
            sweep_interval: None,
            identity: Box::new(identity),
            can_evict: Box::new(|_, _| async { Ok(true) }.boxed()),
            on_evict: Box::new(|_, _| async { Ok(()) }.boxed()),
            on_eviction_error: Box::new(|error, _, eviction| {
                tracing::warn!(id = eviction.id, %error, "an idle entry could not be evicted");
            }),
        }
    }

    /// Sweeps on a timer, resting this long before each pass. Without it there is no timer, and
    /// only [`TtlCache::sweep`] evicts.
    pub fn sweep_interval(self, interval: Duration) -> Self {
        Self { sweep_interval: Some(interval.max(SHORTEST_INTERVAL)), ..self }
    }

    /// Decides whether an expired entry may go. One that may not is asked about again in the next
    /// pass. By default all may.
    pub fn can_evict<F>(self, hook: impl Fn(V, Eviction) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<bool, HookError>> + Send + 'static,
    {
        Self { can_evict: Box::new(move |value, eviction| hook(value, eviction).boxed()), ..self }
    }

    /// Releases what an entry holds. The entry is removed afterwards, unless it was set or touched
    /// meanwhile: it then stays, although the hook has run.
    pub fn on_evict<F>(self, hook: impl Fn(V, Eviction) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<(), HookError>> + Send + 'static,
    {
        Self { on_evict: Box::new(move |value, eviction| hook(value, eviction).boxed()), ..self }
    }

    /// Hears of a hook that failed or panicked. Its entry stays, and the pass goes on. The default
    /// logs a warning.
    pub fn on_eviction_error(
        self,
        observer: impl Fn(HookError, &V, &Eviction) + Send + Sync + 'static,
    ) -> Self {
        Self { on_eviction_error: Box::new(observer), ..self }
    }
}

/// Values by id, each evicted once it has been idle for too long. Clones share the cache, and
/// dropping the last stops its timer.
///
/// Times are Tokio's, so a test can pause and advance them.
///
/// ```
/// use std::time::Duration;
///
/// use tiller_surface::{TtlCache, TtlCacheOptions};
///
/// # #[tokio::main(flavor = "current_thread", start_paused = true)]
/// # async fn main() {
/// let options = TtlCacheOptions::new(Duration::from_secs(60), String::clone)
///     .can_evict(|name, _| async move { Ok(name != "pinned") });
/// let cache = TtlCache::new(options);
/// cache.set("pinned".to_owned());
/// cache.set("idle".to_owned());
///
/// tokio::time::sleep(Duration::from_secs(60)).await;
/// assert_eq!(cache.sweep().await, ["idle"]);
/// # }
/// ```
#[derive(Clone)]
pub struct TtlCache<V>(Arc<Shared<V>>);

struct Shared<V> {
    options: TtlCacheOptions<V>,
    entries: Mutex<Entries<V>>,
    lifecycle: Arc<Lifecycle>,
}

struct Entries<V> {
    by_id: HashMap<String, Entry<V>>,
    /// Counted across entries, so that one that is deleted and set again gets a new revision.
    last_revision: u64,
}

struct Entry<V> {
    record: TtlRecord<V>,
    /// Tells a pass whether the entry changed while a hook ran.
    revision: u64,
}

/// What it takes to close a cache, whatever the type of its values.
#[derive(Default)]
pub(crate) struct Lifecycle {
    closed: watch::Sender<bool>,
    /// Held for the length of a pass.
    pass: tokio::sync::Mutex<()>,
}

impl Lifecycle {
    /// Lets no further pass begin.
    pub fn stop(&self) {
        self.closed.send_replace(true);
    }

    pub async fn close(&self) {
        self.stop();
        drop(self.pass.lock().await);
    }
}

impl<V: Clone + Send + 'static> TtlCache<V> {
    /// An empty cache. [`crate::Backend::create_ttl_cache`] makes one that closes with the backend.
    ///
    /// # Panics
    /// With a sweep interval, outside a Tokio runtime.
    pub fn new(options: TtlCacheOptions<V>) -> Self {
        let entries = Mutex::new(Entries { by_id: HashMap::new(), last_revision: 0 });
        let shared = Arc::new(Shared { options, entries, lifecycle: Arc::default() });
        if let Some(interval) = shared.options.sweep_interval {
            let closed = shared.lifecycle.closed.subscribe();
            tokio::spawn(Self::sweep_on_timer(Arc::downgrade(&shared), interval, closed));
        }
        Self(shared)
    }

    /// Adds a value that is active now, and returns the one that it replaces.
    pub fn set(&self, value: V) -> Option<V> {
        self.set_at(value, Instant::now())
    }

    /// Like [`TtlCache::set`], with the time of the activity. If the id already has a later time,
    /// the value is replaced and the time kept.
    pub fn set_at(&self, value: V, activity_at: Instant) -> Option<V> {
        let id = (self.0.options.identity)(&value);
        let Entries { by_id, last_revision } = &mut *self.0.entries.lock();
        let last_activity_at =
            by_id.get(&id).map_or(activity_at, |old| old.record.last_activity_at.max(activity_at));
        *last_revision += 1;
        let entry = Entry { record: TtlRecord { value, last_activity_at }, revision: *last_revision };
        by_id.insert(id, entry).map(|old| old.record.value)
    }

    /// The value with this id. Reading is not activity.
    pub fn get(&self, id: &str) -> Option<V> {
        self.record(id).map(|record| record.value)
    }

    /// The value with this id, and when it was last active.
    pub fn record(&self, id: &str) -> Option<TtlRecord<V>> {
        self.0.entries.lock().by_id.get(id).map(|entry| entry.record.clone())
    }

    /// Notes that an entry is active now. Returns whether there is one with this id.
    pub fn touch(&self, id: &str) -> bool {
        self.touch_at(id, Instant::now())
    }

    /// Like [`TtlCache::touch`], with the time of the activity. A time before the entry's own
    /// changes nothing.
    pub fn touch_at(&self, id: &str, activity_at: Instant) -> bool {
        let Entries { by_id, last_revision } = &mut *self.0.entries.lock();
        let Some(entry) = by_id.get_mut(id) else { return false };
        if activity_at >= entry.record.last_activity_at {
            *last_revision += 1;
            entry.revision = *last_revision;
            entry.record.last_activity_at = activity_at;
        }
        true
    }

    /// Removes an entry without running any hook, and returns its value.
    pub fn delete(&self, id: &str) -> Option<V> {
        self.0.entries.lock().by_id.remove(id).map(|entry| entry.record.value)
    }

    /// How many entries there are, expired or not.
    pub fn len(&self) -> usize {
        self.0.entries.lock().by_id.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Evicts the expired entries one at a time, the longest idle first, and returns their ids.
    /// It begins once a pass in flight has ended, and does nothing if the cache is closed by then.
    pub async fn sweep(&self) -> Vec<String> {
        let _pass = self.0.lifecycle.pass.lock().await;
        let mut evicted = Vec::new();
        if *self.0.lifecycle.closed.borrow() {
            return evicted;
        }
        for (last_activity_at, id, revision) in self.expired() {
            let Some(value) = self.unchanged(&id, revision) else { continue };
            let now = Instant::now();
            let eviction = Eviction { id, last_activity_at, now, idle_for: now - last_activity_at };
            // A panic would otherwise end the timer, and with it all eviction.
            let outcome =
                AssertUnwindSafe(self.evict(&eviction, value.clone(), revision)).catch_unwind().await;
            match outcome.unwrap_or_else(|_| Err("the hook panicked".into())) {
                Ok(Some(_)) => evicted.push(eviction.id),
                Ok(None) => {}
                Err(error) => (self.0.options.on_eviction_error)(error, &value, &eviction),
            }
        }
        evicted
    }

    /// Stops the timer and waits for a pass in flight. The entries stay, and none is evicted after
    /// this. Calling it again does no harm.
    pub async fn close(&self) {
        self.0.lifecycle.close().await;
    }

    pub(crate) fn lifecycle(&self) -> &Arc<Lifecycle> {
        &self.0.lifecycle
    }

    async fn sweep_on_timer(shared: Weak<Shared<V>>, interval: Duration, mut closed: watch::Receiver<bool>) {
        // The wait ends early when the cache is closed or dropped.
        while timeout(interval, closed.changed()).await.is_err()
            && let Some(shared) = shared.upgrade()
        {
            Self(shared).sweep().await;
        }
    }

    /// The time, id and revision of each expired entry, oldest first.
    fn expired(&self) -> Vec<(Instant, String, u64)> {
        let now = Instant::now();
        let mut expired: Vec<_> = (self.0.entries.lock().by_id.iter())
            .filter(|(_, entry)| {
                now.checked_duration_since(entry.record.last_activity_at) >= Some(self.0.options.ttl)
            })
            .map(|(id, entry)| (entry.record.last_activity_at, id.clone(), entry.revision))
            .collect();
        expired.sort_unstable();
        expired
    }

    fn unchanged(&self, id: &str, revision: u64) -> Option<V> {
        let entries = self.0.entries.lock();
        entries
            .by_id
            .get(id)
            .filter(|entry| entry.revision == revision)
            .map(|entry| entry.record.value.clone())
    }

    /// Runs the hooks, and returns the entry if it was removed.
    async fn evict(
        &self,
        eviction: &Eviction,
        value: V,
        revision: u64,
    ) -> Result<Option<Entry<V>>, HookError> {
        if !(self.0.options.can_evict)(value, eviction.clone()).await? {
            return Ok(None);
        }
        let Some(value) = self.unchanged(&eviction.id, revision) else { return Ok(None) };
        (self.0.options.on_evict)(value, eviction.clone()).await?;

        let by_id = &mut self.0.entries.lock().by_id;
        let unchanged = by_id.get(&eviction.id).is_some_and(|entry| entry.revision == revision);
        Ok(if unchanged { by_id.remove(&eviction.id) } else { None })
    }
}
