use std::{any::Any, collections::HashMap};

use crate::{Error, Result, Surface};

/// One surface, and the application's own services that are built on it.
pub struct Backend {
    surface: Surface,
    modules: HashMap<String, Box<dyn Any + Send + Sync>>,
}

impl Backend {
    /// A backend with no modules yet.
    pub fn new(surface: Surface) -> Self {
        Self { surface, modules: HashMap::new() }
    }

    /// Adds a module. `create` can use the surface and the modules that were added before.
    /// The id must be unique and not blank.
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

    /// Closes the surface. Calling it again does no harm.
    pub async fn close(&self) {
        self.surface.close().await;
    }
}
