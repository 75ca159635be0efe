//! The cache, alone and in a backend. Time is paused here, so it moves only when every task waits.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tiller_surface::{
    Backend, BackendCloser, Discovery, Error, Eviction, Options, Surface, TtlCache, TtlCacheOptions,
    TtlRecord,
};
use tokio::{
    runtime::Handle,
    time::{Instant, sleep},
};

const SECOND: Duration = Duration::from_secs(1);
const TTL: Duration = Duration::from_secs(60);
/// How long each hook of [`slow`] takes.
const HOOK: Duration = Duration::from_secs(10);

/// An id and a version.
type Item = (&'static str, u32);
type Log = Arc<Mutex<Vec<String>>>;

fn options() -> TtlCacheOptions<Item> {
    TtlCacheOptions::new(TTL, |item: &Item| item.0.to_owned())
}

/// Options whose hooks take a while, and the ids that `on_evict` has finished with.
fn slow() -> (TtlCacheOptions<Item>, Log) {
    let released = Log::default();
    let log = released.clone();
    let options = options()
        .can_evict(|_, _| async {
            sleep(HOOK).await;
            Ok(true)
        })
        .on_evict(move |_, eviction| {
            let log = log.clone();
            async move {
                sleep(HOOK).await;
                log.lock().push(eviction.id);
                Ok(())
            }
        });
    (options, released)
}

/// Sets each id, and lets them expire.
async fn expire(cache: &TtlCache<Item>, ids: &[&'static str]) {
    for id in ids {
        cache.set((id, 1));
    }
    sleep(TTL).await;
}

/// A backend whose surface has no Codex to start: connecting fails, and tells whether it is closed.
fn backend() -> Backend {
    let discovery =
        Discovery { executable: Some("/no/such/codex".into()), shell: None, ..Default::default() };
    Backend::new(Surface::new(Options { discovery, ..Default::default() }))
}

async fn is_closed(surface: &Surface) -> bool {
    matches!(surface.connect().await, Err(Error::Closed))
}

fn tasks() -> usize {
    Handle::current().metrics().num_alive_tasks()
}

#[tokio::test(start_paused = true)]
async fn values_are_kept_by_identity() {
    let (options, released) = slow();
    let cache = TtlCache::new(options);
    assert_eq!([cache.set(("a", 1)), cache.set(("b", 1)), cache.set(("a", 2))], [None, None, Some(("a", 1))]);
    assert_eq!((cache.get("a"), cache.get("c"), cache.len()), (Some(("a", 2)), None, 2));
    assert!(cache.touch("a") && !cache.touch("c"));

    assert_eq!(
        [cache.delete("a"), cache.delete("a"), cache.delete("b")],
        [Some(("a", 2)), None, Some(("b", 1))]
    );
    assert!(cache.is_empty() && released.lock().is_empty());
}

#[tokio::test(start_paused = true)]
async fn activity_never_moves_back() {
    let cache = TtlCache::new(options());
    let early = Instant::now();
    let late = early + TTL;
    cache.set_at(("a", 1), late);
    cache.touch_at("a", early);
    cache.set_at(("a", 2), early);
    assert_eq!(cache.record("a"), Some(TtlRecord { value: ("a", 2), last_activity_at: late }));

    cache.touch_at("a", late + SECOND);
    assert_eq!(cache.record("a").unwrap().last_activity_at, late + SECOND);
    assert!(cache.sweep().await.is_empty());
}

#[tokio::test(start_paused = true)]
async fn an_entry_expires_after_the_ttl_which_touching_renews_and_reading_does_not() {
    let cache = TtlCache::new(options());
    cache.set(("read", 1));
    cache.set(("touched", 1));
    sleep(TTL - SECOND).await;
    cache.get("read");
    cache.touch("touched");
    assert!(cache.sweep().await.is_empty());

    sleep(SECOND).await;
    assert_eq!(cache.sweep().await, ["read"]);
    assert_eq!((cache.get("read"), cache.len()), (None, 1));
}

#[tokio::test(start_paused = true)]
async fn a_refused_entry_stays_and_is_asked_about_again() {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = asked.clone();
    let cache = TtlCache::new(options().can_evict(move |_, eviction| {
        log.lock().push(eviction.clone());
        async move { Ok(eviction.idle_for > TTL) }
    }));
    let start = Instant::now();
    expire(&cache, &["a"]).await;
    assert!(cache.sweep().await.is_empty());
    sleep(SECOND).await;
    assert_eq!(cache.sweep().await, ["a"]);

    let after =
        |idle_for| Eviction { id: "a".into(), last_activity_at: start, now: start + idle_for, idle_for };
    assert_eq!(*asked.lock(), [after(TTL), after(TTL + SECOND)]);
}

#[tokio::test(start_paused = true)]
async fn only_a_sweep_interval_makes_a_timer() {
    let manual = TtlCache::new(options());
    assert_eq!(tasks(), 0);
    let timed = TtlCache::new(options().sweep_interval(SECOND));
    for cache in [&manual, &timed] {
        cache.set(("a", 1));
    }
    sleep(TTL * 2).await;
    assert_eq!((manual.len(), timed.len()), (1, 0));
}

#[tokio::test(start_paused = true)]
async fn overlapping_sweeps_evict_once() {
    let (options, released) = slow();
    let cache = TtlCache::new(options);
    expire(&cache, &["a", "b"]).await;
    let (first, second) = tokio::join!(cache.sweep(), cache.sweep());
    assert_eq!([first, second].concat(), ["a", "b"]);
    assert_eq!(*released.lock(), ["a", "b"]);
}

#[tokio::test(start_paused = true)]
async fn an_entry_that_changes_while_a_hook_waits_stays() {
    let changes: [fn(&TtlCache<Item>, Instant); 3] = [
        |cache, _| assert!(cache.touch("a")),
        |cache, set_at| assert!(cache.set_at(("a", 2), set_at).is_some()),
        |cache, set_at| {
            cache.delete("a");
            cache.set_at(("a", 2), set_at);
        },
    ];
    for change in changes {
        // During `can_evict`, and during `on_evict`.
        for (delay, releases) in [(SECOND, 0), (HOOK + SECOND, 1)] {
            let (options, released) = slow();
            let cache = TtlCache::new(options);
            let set_at = Instant::now();
            expire(&cache, &["a", "b"]).await;
            let (evicted, ()) = tokio::join!(cache.sweep(), async {
                sleep(delay).await;
                change(&cache, set_at);
                // The pass has not come to this one yet.
                cache.touch("b");
            });
            assert_eq!((evicted.len(), cache.len(), released.lock().len()), (0, 2, releases));
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_failing_hook_keeps_its_entry_and_the_pass_goes_on() {
    let errors = Log::default();
    let log = errors.clone();
    let options = options()
        .can_evict(|(id, _), _| async move { if id == "a" { Err("unsure".into()) } else { Ok(true) } })
        .on_evict(|(id, _), _| async move {
            assert_ne!(id, "c");
            if id == "b" { Err("stuck".into()) } else { Ok(()) }
        })
        .on_eviction_error(move |error, (id, _), _| log.lock().push(format!("{id}: {error}")));
    let cache = TtlCache::new(options);
    expire(&cache, &["a", "b", "c", "d"]).await;

    assert_eq!(cache.sweep().await, ["d"]);
    assert_eq!(*errors.lock(), ["a: unsure", "b: stuck", "c: the hook panicked"]);
    assert_eq!(cache.len(), 3);
}

#[tokio::test(start_paused = true)]
async fn closing_waits_for_the_pass_in_flight_and_ends_eviction() {
    let (options, released) = slow();
    let cache = TtlCache::new(options.sweep_interval(SECOND));
    expire(&cache, &["a"]).await;
    sleep(HOOK).await;
    assert!(released.lock().is_empty());
    cache.close().await;
    assert_eq!(*released.lock(), ["a"]);

    expire(&cache, &["b"]).await;
    cache.close().await;
    assert_eq!((cache.sweep().await.len(), cache.len(), tasks()), (0, 1, 0));
}

#[tokio::test(start_paused = true)]
async fn dropping_the_last_handle_stops_the_timer() {
    let backend = backend();
    let before = tasks();
    let cache = backend.create_ttl_cache(options().sweep_interval(TTL));
    drop(cache.clone());
    sleep(SECOND).await;
    assert_eq!(tasks(), before + 1);

    drop(cache);
    sleep(SECOND).await;
    assert_eq!(tasks(), before);
}

#[tokio::test(start_paused = true)]
async fn a_backend_closes_its_caches_before_its_surface() {
    let backend = backend()
        .with_module("cache", |backend| {
            let surface = backend.surface().clone();
            Ok(backend.create_ttl_cache(options().sweep_interval(SECOND).can_evict(move |_, _| {
                let surface = surface.clone();
                async move {
                    sleep(HOOK).await;
                    Ok(!is_closed(&surface).await)
                }
            })))
        })
        .and_then(|backend| backend.with_module("closer", |backend| Ok(backend.closer())))
        .unwrap();
    let cache = backend.module::<TtlCache<Item>>("cache").unwrap();
    let closer = backend.module::<BackendCloser>("closer").unwrap().clone();
    expire(cache, &["a"]).await;
    sleep(HOOK / 2).await;

    // The second call must not overtake the first.
    tokio::join!(closer.close(), backend.close());
    assert!(cache.is_empty() && is_closed(backend.surface()).await);

    for cache in [cache, &backend.create_ttl_cache(options())] {
        expire(cache, &["b"]).await;
        assert!(cache.sweep().await.is_empty());
    }
}
