//! The root that joins an application's own services to one surface.

use std::{
    any::Any,
    collections::HashMap,
    sync::{Arc, Weak},
};

use futures_util::future::join_all;
use parking_lot::Mutex;

use crate::{Error, Result, Surface, TtlCache, TtlCacheOptions, ttl_cache::Lifecycle};

/// One surface, and the application's own services that are built on it.
pub struct Backend {
    surface: Surface,
    caches: Arc<Mutex<Caches>>,
    modules: HashMap<String, Box<dyn Any + Send + Sync>>,
}

impl Backend {
    /// A backend with no modules yet.
    pub fn new(surface: Surface) -> Self {
        Self { surface, caches: Arc::default(), modules: HashMap::new() }
    }

    /// Adds a module. `create` can use the surface and the modules that were added before, make
    /// caches, and keep a [`Backend::closer`]. The id must be unique and not blank.
    pub fn with_module<Service: Any + Send + Sync>(
        mut self,
        id: &str,
        create: impl FnOnce(&Self) -> Result<Service>,
    ) -> Result<Self> {
        let id = id.trim();
        if id.is_empty() {
            return Err(Error::Invalid("A module's id must not be blank.".to_owned()));
        }
        if self.modules.contains_key(id) {
            return Err(Error::Invalid(format!("There already is a module named {id}.")));
        }
        let service = create(&self)?;
        self.modules.insert(id.to_owned(), Box::new(service));
        Ok(self)
    }

    /// The surface that the modules share.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// The service of the module with this id.
    pub fn module<Service: Any>(&self, id: &str) -> Result<&Service> {
        let service = self.modules.get(id.trim()).and_then(|service| service.downcast_ref());
        service.ok_or_else(|| Error::Invalid(format!("There is no module named {id} of that type.")))
    }

    /// Makes a cache that closes with the backend, or is closed already if the backend is.
    /// The backend does not keep it alive.
    ///
    /// # Panics
    /// With a sweep interval, outside a Tokio runtime.
    pub fn create_ttl_cache<V: Clone + Send + 'static>(&self, options: TtlCacheOptions<V>) -> TtlCache<V> {
        let cache = TtlCache::new(options);
        let mut caches = self.caches.lock();
        if caches.closed {
            cache.lifecycle().stop();
        }
        caches.all.retain(|cache| cache.strong_count() > 0);
        caches.all.push(Arc::downgrade(cache.lifecycle()));
        cache
    }

    /// A handle with which a module can close the whole backend.
    pub fn closer(&self) -> BackendCloser {
        BackendCloser { surface: self.surface.clone(), caches: self.caches.clone() }
    }

    /// Closes the caches and then the surface, so that an eviction in flight can still use it.
    /// Calling it again does no harm, and every call waits until all is closed.
    pub async fn close(&self) {
        self.closer().close().await;
    }
}

/// Closes a [`Backend`]. It does not hold the modules, so a module can keep it without a cycle.
#[derive(Clone)]
pub struct BackendCloser {
    surface: Surface,
    caches: Arc<Mutex<Caches>>,
}

impl BackendCloser {
    /// The same as [`Backend::close`].
    pub async fn close(&self) {
        let open: Vec<_> = {
            let mut caches = self.caches.lock();
            caches.closed = true;
            caches.all.iter().filter_map(Weak::upgrade).collect()
        };
        join_all(open.iter().map(|cache| cache.close())).await;
        self.surface.close().await;
    }
}

#[derive(Default)]
struct Caches {
    all: Vec<Weak<Lifecycle>>,
    closed: bool,
}
