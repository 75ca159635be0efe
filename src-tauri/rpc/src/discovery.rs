//! Finds the Codex executable.

use std::{
    collections::HashSet,
    env::{self, consts::EXE_SUFFIX},
    ffi::{OsStr, OsString},
    fmt,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use crate::{StartError, login_shell};

/// Where to look for Codex. [`Discovery::default`] takes it from this process's environment.
#[derive(Debug, Clone)]
pub struct Discovery {
    /// The executable to use, by path or by name. If it is missing, no other is tried.
    pub executable: Option<PathBuf>,
    /// The inherited PATH.
    pub path: OsString,
    /// The login shell, whose PATH is searched next.
    pub shell: Option<PathBuf>,
    /// How long the login shell gets to answer.
    pub shell_timeout: Duration,
    /// The folders where installers put Codex, searched after those.
    pub usual_places: Vec<PathBuf>,
    /// The copy that comes with the application, used last.
    pub bundled: Option<PathBuf>,
    /// Whether `path` came from a terminal. If it also has Codex, the shell has nothing to add.
    pub from_terminal: bool,
}

/// A Codex executable, and the PATH to run it with.
#[derive(Debug, Clone, PartialEq)]
pub struct Codex {
    /// The executable.
    pub path: PathBuf,
    /// How it was found.
    pub source: Source,
    /// Every searched folder. npm's launcher needs it to find `node`, and the agent its tools.
    pub search_path: OsString,
}

/// How a [`Codex`] was found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The user named it.
    Named,
    /// On the inherited PATH.
    Path,
    /// On the login shell's PATH.
    LoginShell,
    /// In a folder where installers put it.
    UsualPlace,
    /// It comes with the application.
    Bundled,
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Named => "named by TILLER_CODEX or the setting",
            Self::Path => "found on PATH",
            Self::LoginShell => "found on the login shell's PATH",
            Self::UsualPlace => "found in a usual install place",
            Self::Bundled => "the copy that comes with Tiller",
        })
    }
}

impl Default for Discovery {
    fn default() -> Self {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        Self {
            executable: variable("TILLER_CODEX").map(PathBuf::from),
            path: variable("PATH").unwrap_or_default(),
            shell: variable("SHELL").filter(|_| cfg!(unix)).map(PathBuf::from),
            shell_timeout: Duration::from_secs(5),
            usual_places: usual_places(),
            bundled: None,
            from_terminal: variable("TERM").is_some_and(|term| term != "dumb" && term != "linux"),
        }
    }
}

impl Discovery {
    /// Finds the executable. This runs nothing but the login shell.
    ///
    /// It is [`Self::codex_runtime_path_entries`], then [`Self::discover_codex_executable`].
    #[doc(alias = "resolve_codex_runtime")]
    pub async fn find(&self) -> Result<Codex, StartError> {
        self.discover_codex_executable(&self.codex_runtime_path_entries().await)
    }

    /// The folders to search and to run Codex with, in order and each once, with where each came
    /// from: the inherited PATH, the login shell's, then the usual places.
    pub async fn codex_runtime_path_entries(&self) -> Vec<(PathBuf, Source)> {
        let mut folders: Vec<_> = env::split_paths(&self.path).map(|folder| (folder, Source::Path)).collect();
        let inherited = || {
            folders
                .iter()
                .any(|(folder, _)| is_usable(folder) && look_up(self.name(), folder.as_os_str()).is_some())
        };
        if let Some(shell) = &self.shell
            && !(self.from_terminal && inherited())
            && let Some(path) = login_shell::path(shell, self.shell_timeout).await
        {
            folders.extend(env::split_paths(&path).map(|folder| (folder, Source::LoginShell)));
        }
        folders.extend(self.usual_places.iter().map(|folder| (folder.clone(), Source::UsualPlace)));
        let mut seen = HashSet::new();
        folders.retain(|(folder, _)| is_usable(folder) && seen.insert(folder.clone()));
        folders
    }

    /// Finds the executable in these folders, which become its PATH. This runs nothing.
    /// Folders that are relative, or that a PATH cannot hold, are left out.
    pub fn discover_codex_executable(&self, folders: &[(PathBuf, Source)]) -> Result<Codex, StartError> {
        let mut folders = folders.iter().filter(|(folder, _)| is_usable(folder));
        let searched: Vec<_> = folders.clone().map(|(folder, _)| folder.clone()).collect();
        let search_path = env::join_paths(&searched).unwrap_or_default();
        let (path, source) = match &self.executable {
            Some(named) => (
                look_up(self.name(), &search_path).ok_or_else(|| StartError::NotExecutable(named.clone()))?,
                Source::Named,
            ),
            None => folders
                .find_map(|(folder, source)| Some((look_up(self.name(), folder.as_os_str())?, *source)))
                .or_else(|| Some((self.bundled.clone().filter(|path| path.is_file())?, Source::Bundled)))
                .ok_or(StartError::NotFound { searched })?,
        };
        Ok(Codex { path, source, search_path })
    }

    fn name(&self) -> &OsStr {
        self.executable.as_deref().map_or(OsStr::new("codex"), Path::as_os_str)
    }
}

impl Codex {
    /// Gives a command the PATH that Codex runs with, so that it finds the same tools as the agent.
    pub fn with_codex_runtime_path<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("PATH", &self.search_path)
    }
}

/// The native executable that the `@openai/codex` package put under a `node_modules` folder.
pub fn codex_in_npm_tree(node_modules: &Path) -> Option<PathBuf> {
    children(&node_modules.join("@openai"))
        .flat_map(|package| children(&package.join("vendor")))
        .map(|target| target.join(format!("bin/codex{EXE_SUFFIX}")))
        .find(|path| path.is_file())
}

/// A relative entry would run a `codex` that lies in whatever repository is open, and one that
/// holds the separator cannot go on a PATH.
fn is_usable(folder: &Path) -> bool {
    folder.is_absolute() && env::join_paths([folder]).is_ok()
}

fn look_up(name: &OsStr, search_path: &OsStr) -> Option<PathBuf> {
    which::which_in(name, Some(search_path), env::current_dir().unwrap_or_default()).ok()
}

fn usual_places() -> Vec<PathBuf> {
    let mut places = Vec::new();
    if let Some(home) = env::home_dir() {
        let own = [".local/bin", "bin", ".npm-global/bin", ".bun/bin", ".volta/bin", "AppData/Roaming/npm"];
        places.extend(own.map(|folder| home.join(folder)));
        places.extend(children(&home.join(".nvm/versions/node")).map(|version| version.join("bin")));
    }
    let shared = [
        "/opt/homebrew/bin",
        "/usr/local/bin",
        "/home/linuxbrew/.linuxbrew/bin",
        "/Applications/Codex.app/Contents/Resources",
        "/Applications/ChatGPT.app/Contents/Resources",
    ];
    places.extend(shared.map(PathBuf::from));
    places.retain(|folder| folder.is_dir());
    places
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
