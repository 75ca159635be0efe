use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use futures_util::future::BoxFuture;
use tiller_journal::Journal;
use tiller_surface::{Backend, Options, Result, Surface};

use crate::projects::Projects;

const EXECUTABLE: &str = "codex-executable";

/// What the commands need of the desktop.
pub trait Desktop: Send + Sync {
    /// Lets the user choose a path. `None` if they cancel.
    fn pick(&self, what: Pick) -> BoxFuture<'static, Option<PathBuf>>;

    /// Opens an address in the user's browser or mail program.
    fn open_url(&self, url: &str) -> std::io::Result<()>;
}

/// What the user is asked to choose.
pub enum Pick {
    /// A folder to work in.
    Project,
    /// The Codex executable.
    Codex,
}

/// The backend with Tiller's own modules, and the journal.
pub struct Host {
    backend: Backend,
    pub(crate) journal: Arc<Journal>,
}

impl Host {
    /// Sets everything up, short of connecting.
    pub fn new(mut options: Options, journal: Journal) -> Result<Self> {
        Self::apply_preferences(&mut options, &journal)?;
        let journal = Arc::new(journal);
        options.storage = journal.clone();
        let backend = Backend::new(Surface::new(options))
            .with_module(Projects::ID, |_| Projects::load(journal.clone()))?;
        Ok(Self { backend, journal })
    }

    /// Fills in what the user chose in the window, where the options leave it open.
    pub fn apply_preferences(options: &mut Options, journal: &Journal) -> Result<()> {
        if options.discovery.executable.is_none() {
            options.discovery.executable = journal.preference(EXECUTABLE)?;
        }
        Ok(())
    }

    /// The surface under it.
    pub fn surface(&self) -> &Surface {
        self.backend.surface()
    }

    /// Adds a folder to the projects, and makes it the current one.
    pub fn open_project(&self, folder: &Path) -> Result<()> {
        self.projects()?.open(folder)
    }

    /// Closes Codex, and waits until all is written.
    pub async fn close(&self) {
        self.backend.close().await;
    }

    pub(crate) fn projects(&self) -> Result<&Projects> {
        self.backend.module(Projects::ID)
    }

    pub(crate) fn use_executable(&self, executable: Option<PathBuf>) -> Result<()> {
        self.journal.set_preference(EXECUTABLE, &executable)?;
        self.surface().set_executable(executable);
        Ok(())
    }
}
