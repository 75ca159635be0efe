use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use futures_util::future::BoxFuture;
use tiller_journal::Journal;
use tiller_surface::{Backend, Options, Result, Surface};

use crate::{
    attachments::Attachments, preferences::Preferences, projects::ProjectList, release_idle_conversations,
    saved::Saved,
};

const IDLE_AFTER: Duration = Duration::from_secs(5 * 60);

const PROJECTS: &str = "projects";
const PREFERENCES: &str = "preferences";
const EXECUTABLE: &str = "codex-executable";

/// What the commands need of the desktop.
pub trait Desktop: Send + Sync {
    /// Lets the user choose a path. `None` if they cancel.
    fn pick(&self, what: Pick) -> BoxFuture<'static, Option<PathBuf>>;

    /// Lets the user choose files to attach. Empty if they cancel.
    fn pick_files(&self) -> BoxFuture<'static, Vec<PathBuf>>;

    /// Opens an address in the user's browser or mail program.
    fn open_url(&self, url: &str) -> std::io::Result<()>;
}

/// What the user is asked to choose.
pub enum Pick {
    /// A folder to work in.
    Project,
    /// The Codex executable.
    Codex,
    /// Where to save a conversation, with the file name to suggest.
    Export(String),
}

/// The backend with Tiller's own modules, and the journal.
pub struct Host {
    backend: Backend,
    pub(crate) journal: Arc<Journal>,
    pub(crate) attachments: Attachments,
}

impl Host {
    /// Sets everything up, short of connecting. Pasted files are kept under `data`.
    pub fn new(mut options: Options, journal: Journal, data: &Path) -> Result<Self> {
        Self::apply_preferences(&mut options, &journal)?;
        let journal = Arc::new(journal);
        options.storage = journal.clone();
        let backend = Backend::new(Surface::new(options))
            .with_module(PROJECTS, |_| Saved::<ProjectList>::load(PROJECTS, journal.clone()))?
            .with_module(PREFERENCES, |_| Saved::<Preferences>::load(PREFERENCES, journal.clone()))?
            .with_module("idle", |backend| Ok(release_idle_conversations(backend, IDLE_AFTER)))?;
        Ok(Self { backend, journal, attachments: Attachments::new(data.join("attachments")) })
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

    /// Hands the window the files that were dropped on it. This reads the start of each.
    pub fn drop_files(&self, paths: &[PathBuf]) {
        self.attachments.announce_drop(paths);
    }

    /// Closes Codex, and waits until all is written.
    pub async fn close(&self) {
        self.backend.close().await;
    }

    pub(crate) fn projects(&self) -> Result<&Saved<ProjectList>> {
        self.backend.module(PROJECTS)
    }

    pub(crate) fn preferences(&self) -> Result<&Saved<Preferences>> {
        self.backend.module(PREFERENCES)
    }

    pub(crate) fn use_executable(&self, executable: Option<PathBuf>) -> Result<()> {
        self.journal.set_preference(EXECUTABLE, &executable)?;
        self.surface().set_executable(executable);
        Ok(())
    }
}
