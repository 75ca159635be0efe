//! A throw-away world for Codex: a home, a project and a model.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use toml::{Table, Value};

use crate::login;
use crate::loopback::HttpServer;
use crate::model::Model;

/// The provider and the model that a sandbox's Codex uses.
pub(crate) const PROVIDER: &str = "scripted";
pub(crate) const MODEL: &str = "gpt-5.5";

/// The root of the repository that this crate was built from.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate to be two levels down")
}

/// A Codex home, a user's home and a git repository, removed on drop, with a running [`Model`].
///
/// Codex started with [`env`](Self::env) talks to nothing else.
pub struct Sandbox {
    model: Model,
    server: HttpServer,
    directory: TempDir,
    project_name: &'static str,
    /// Held by a sandbox that needs a sign-in. Codex receives the browser on a fixed port, so two
    /// sign-ins at once would disturb each other.
    login_lock: Option<File>,
}

impl Sandbox {
    /// A sandbox whose provider needs no sign-in.
    pub fn new() -> Self {
        Self::create("project", None)
    }

    /// A sandbox whose provider needs a ChatGPT sign-in, which [`visit`](crate::visit) can complete.
    ///
    /// Only one exists at a time, across test processes: this waits until any other is dropped.
    pub fn signed_out() -> Self {
        let lock = File::create(sandboxes().join("login.lock")).expect("to create the login lock");
        lock.lock().expect("to take the login lock");
        Self::create("project", Some(lock))
    }

    pub(crate) fn create(project_name: &'static str, login_lock: Option<File>) -> Self {
        let model = Model::new();
        let server = HttpServer::start(|origin| match login_lock {
            Some(_) => model.routes().merge(login::routes(origin)),
            None => model.routes(),
        });
        let directory = TempDir::with_prefix_in("", sandboxes()).expect("to create a sandbox");
        let sandbox = Self { model, server, directory, project_name, login_lock };
        for path in [sandbox.codex_home(), sandbox.user_home(), sandbox.project()] {
            fs::create_dir(path).expect("to create the sandbox's directories");
        }
        sandbox.git(&["init", "--initial-branch=main"]);
        sandbox.git(&["config", "user.name", "Robin Example"]);
        sandbox.git(&["config", "user.email", login::ACCOUNT_EMAIL]);
        sandbox.configure("");
        sandbox
    }

    /// The directory that holds all the others.
    pub fn root(&self) -> PathBuf {
        self.directory.path().to_owned()
    }

    /// What `CODEX_HOME` points to.
    pub fn codex_home(&self) -> PathBuf {
        self.root().join("codex")
    }

    /// What `HOME` points to.
    pub fn user_home(&self) -> PathBuf {
        self.root().join("home")
    }

    /// A git repository for the agent to work in.
    pub fn project(&self) -> PathBuf {
        self.root().join(self.project_name)
    }

    /// The model that answers this sandbox's Codex.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The variables that confine Codex, or an app that starts it, to this sandbox.
    pub fn env(&self) -> Vec<(String, String)> {
        let mut env = vec![
            ("CODEX_HOME", self.codex_home().display().to_string()),
            ("HOME", self.user_home().display().to_string()),
            // A proxy set for the machine could not reach the mocks.
            ("NO_PROXY", "127.0.0.1,localhost".to_owned()),
        ];
        if self.login_lock.is_some() {
            env.extend(login::env(self.server.origin()));
        }
        env.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    /// Rewrites `config.toml` as the sandbox's own settings with `overrides`, any TOML, merged in.
    #[track_caller]
    pub fn configure(&self, overrides: &str) {
        let mut config = self.base_config();
        merge(&mut config, overrides.parse().expect("the overrides to be TOML"));
        fs::write(self.codex_home().join("config.toml"), config.to_string()).expect("to write config.toml");
    }

    /// Runs git in the project, free of the developer's own settings, and returns what it printed.
    #[track_caller]
    pub fn git(&self, args: &[&str]) -> String {
        let mut git = Command::new("git");
        // Under a git hook, `GIT_DIR` and its kin would point the command at the real checkout.
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_")) {
            git.env_remove(name);
        }
        git.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", self.user_home().join(".gitconfig"));
        let output = git.args(args).current_dir(self.project()).output().expect("to run git");
        assert!(output.status.success(), "git {args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn base_config(&self) -> Table {
        let origin = self.server.origin();
        let needs_login = self.login_lock.is_some();
        let config = format!(
            r#"
            model = "{MODEL}"
            model_provider = "{PROVIDER}"

            # Each of these would otherwise call OpenAI.
            chatgpt_base_url = "{origin}/backend-api/"
            check_for_update_on_startup = false
            analytics.enabled = false
            features = {{ apps = false, plugins = false, remote_plugin = false }}

            # A compaction would replay the script, and a login shell would read the machine's profile.
            model_auto_compact_token_limit = 1_000_000_000
            allow_login_shell = false

            tools.update_plan.enabled = true

            [model_providers.{PROVIDER}]
            name = "Scripted model"
            base_url = "{origin}/v1"
            wire_api = "responses"
            requires_openai_auth = {needs_login}
            # One retry: enough to see "retrying", without waiting through a long back-off.
            stream_max_retries = 1
            request_max_retries = 0
            "#
        );
        config.parse().expect("the base configuration to be TOML")
    }
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::new()
    }
}

/// Where sandboxes live. Codex will not set up its helpers under the system's temporary directory.
fn sandboxes() -> PathBuf {
    let directory = checkout().join("target").join("sandboxes");
    fs::create_dir_all(&directory).expect("to create the directory for sandboxes");
    directory
}

fn merge(base: &mut Table, overrides: Table) {
    for (key, value) in overrides {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(overrides)) => merge(base, overrides),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}
