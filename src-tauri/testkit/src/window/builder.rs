//! Starts the app on a desktop of its own.

use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, Permissions};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::SystemTime;
use std::{env, path};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::display::Display;
use super::driver::Driver;
use super::{LOG, OPENED_URLS, Window, processes};
use crate::wait::{PATIENCE, poll};
use crate::{Sandbox, pinned_codex};

/// How to open a [`Window`]. See [`Window::builder`].
#[must_use]
pub struct WindowBuilder<'a> {
    binary: PathBuf,
    sandbox: &'a Sandbox,
    args: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    size: (u32, u32),
}

impl<'a> WindowBuilder<'a> {
    pub(super) fn new(binary: &Path, sandbox: &'a Sandbox) -> Self {
        let args = vec![sandbox.project().into()];
        Self { binary: binary.to_owned(), sandbox, args, env: Vec::new(), size: (1280, 800) }
    }

    /// Replaces the arguments, which are otherwise the sandbox's project.
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args = args.into_iter().map(Into::into).collect();
        self
    }

    /// Sets a variable for the app, over any that the window sets itself.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// Makes the desktop's theme dark.
    pub fn dark(self) -> Self {
        self.env("GTK_THEME", "Adwaita:dark")
    }

    /// Sets the window's size in pixels, which is otherwise 1280 by 800.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.size = (width, height);
        self
    }

    /// Starts the app, and returns once its window shows. The page may still be loading.
    #[track_caller]
    pub fn open(self) -> Window {
        // A sandbox may see several windows, and each has its own log.
        let directory = TempDir::with_prefix_in("window-", self.sandbox.root()).expect("a directory").keep();
        match self.try_open(&directory) {
            Ok(window) => window,
            Err(error) => {
                let log = fs::read_to_string(directory.join(LOG)).unwrap_or_default();
                panic!("could not open {}: {error:#}\n--- log ---\n{log}", self.binary.display())
            }
        }
    }

    fn try_open(&self, directory: &Path) -> Result<Window> {
        let log = || File::options().create(true).append(true).open(directory.join(LOG));
        let display = Display::start(log()?)?;
        let desktop = desktop_env(directory, &display)?;
        let (stdout, stderr) = (log()?, log()?);
        let mut driver = Driver::start(|command| {
            // Nothing is inherited. Without XDG variables, all that the app stores goes under HOME.
            command.env_clear().envs(desktop).envs(self.sandbox.env()).envs(self.env.iter().cloned());
            command.current_dir(self.sandbox.user_home()).stdin(Stdio::null()).stdout(stdout).stderr(stderr);
        })?;

        let launched_at = SystemTime::now();
        driver.launch(&path::absolute(&self.binary)?, &self.args)?;
        let app = processes::family(driver.pid()).into_iter().nth(1).context("the app exited")?;
        poll(PATIENCE, || display.top_level().ok()).context("the app showed no window")?;
        display.place(self.size.0, self.size.1)?;
        Ok(Window {
            app,
            left_behind: Vec::new(),
            driver,
            display,
            directory: directory.to_owned(),
            launched_at,
        })
    }
}

/// Sets up a bare desktop in `directory`, and returns the variables that lead to it.
fn desktop_env(directory: &Path, display: &Display) -> Result<Vec<(&'static str, OsString)>> {
    let (bin, runtime) = (directory.join("bin"), directory.join("run"));
    DirBuilder::new().mode(0o700).create(&runtime)?;
    fs::create_dir(&bin)?;
    let opener = bin.join("xdg-open");
    fs::write(&opener, format!("#!/bin/sh\nprintf '%s\\n' \"$1\" >> \"${{0%/*}}/../{OPENED_URLS}\"\n"))?;
    fs::set_permissions(opener, Permissions::from_mode(0o755))?;
    let path = env::var_os("PATH").unwrap_or_default();

    Ok(vec![
        ("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?),
        ("DISPLAY", display.name().into()),
        ("XDG_RUNTIME_DIR", runtime.into()),
        ("LANG", "C.UTF-8".into()),
        // Left unset, these would find the developer's buses or start new ones.
        ("DBUS_SESSION_BUS_ADDRESS", "disabled:".into()),
        ("DBUS_SYSTEM_BUS_ADDRESS", "disabled:".into()),
        ("GSETTINGS_BACKEND", "memory".into()),
        ("NO_AT_BRIDGE", "1".into()),
        ("TAURI_WEBVIEW_AUTOMATION", "true".into()),
        ("TILLER_CODEX", pinned_codex().into()),
    ])
}
