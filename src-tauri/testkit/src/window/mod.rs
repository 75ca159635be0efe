//! The real app in a real window, driven from outside.

mod builder;
mod display;
mod driver;
mod keys;
mod processes;

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

pub use self::builder::WindowBuilder;
use self::display::Display;
use self::driver::Driver;
use self::processes::Process;
pub use self::processes::Usage;
use crate::Sandbox;
use crate::wait::{PATIENCE, poll};

const DIALOG_PAUSE: Duration = Duration::from_millis(700);
const LOG: &str = "log";
const OPENED_URLS: &str = "opened-urls";

/// One run of the app, on its own X server. Dropping it ends every process that it started.
///
/// Where a method takes a `selector` and a `text`, it means the first element that matches the CSS
/// selector and contains the text, which may be empty. A field's text is its value. A method that fails
/// panics with what the page showed and what the app logged.
pub struct Window {
    app: Process,
    /// The app's descendants when it was ended. As orphans they can no longer be found through it.
    left_behind: Vec<Process>,
    // Dropped in this order, so that the app does not lose its display while it runs.
    driver: Driver,
    display: Display,
    directory: PathBuf,
    launched_at: SystemTime,
}

impl Window {
    /// Runs `binary` on the sandbox's project.
    #[track_caller]
    pub fn open(binary: impl AsRef<Path>, sandbox: &Sandbox) -> Self {
        Self::builder(binary, sandbox).open()
    }

    /// Like [`open`](Self::open), with a choice of arguments, variables, theme and size.
    pub fn builder(binary: impl AsRef<Path>, sandbox: &Sandbox) -> WindowBuilder<'_> {
        WindowBuilder::new(binary.as_ref(), sandbox)
    }

    /// Runs a function body in the page, with `args` as its `arguments`. A returned promise is awaited.
    #[track_caller]
    pub fn script(&self, body: &str, args: &[Value]) -> Value {
        self.check("run a script", self.driver.execute(body, args))
    }

    /// Runs a function body again and again, even across a page load, until it returns something other
    /// than `null`, `undefined` or `false`.
    #[track_caller]
    pub fn wait_until(&self, what: &str, body: &str, args: &[Value]) -> Value {
        self.retry(&format!("see {what}"), || match self.driver.execute(body, args)? {
            Value::Null | Value::Bool(false) => Err(anyhow!("it never happened")),
            value => Ok(value),
        })
    }

    /// Waits for an element.
    #[track_caller]
    pub fn wait_for(&self, selector: &str, text: &str) {
        self.retry(&format!("find `{selector}` with {text:?}"), || self.element(selector, text));
    }

    /// Waits until there is no such element.
    #[track_caller]
    pub fn wait_gone(&self, selector: &str, text: &str) {
        self.retry(&format!("see `{selector}` with {text:?} go"), || {
            ensure!(self.find(selector, text, "found.length")? == 0, "it is still there");
            Ok(())
        });
    }

    /// How many elements match now.
    #[track_caller]
    pub fn count(&self, selector: &str) -> usize {
        let count =
            self.find(selector, "", "found.length").and_then(|count| Ok(serde_json::from_value(count)?));
        self.check(&format!("count `{selector}`"), count)
    }

    /// Waits for an element and returns its text.
    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        self.retry(&format!("read `{selector}`"), || {
            Ok(self
                .find(selector, "", "found[0]?.[1]")?
                .as_str()
                .context("there is no such element")?
                .to_owned())
        })
    }

    /// Waits until an element is enabled and uncovered, and clicks it.
    #[track_caller]
    pub fn click(&self, selector: &str, text: &str) {
        self.retry(&format!("click `{selector}` with {text:?}"), || {
            let element = self.element(selector, text)?;
            // The driver reports a click on a disabled control as a success.
            let is_disabled = "return arguments[0].matches(':disabled, [aria-disabled=true]')";
            ensure!(
                self.driver.execute(is_disabled, std::slice::from_ref(&element))? == false,
                "it is disabled"
            );
            self.driver.click(&element)
        });
    }

    /// Waits for a field, focuses it and types. A line break is Shift+Enter.
    #[track_caller]
    pub fn type_text(&self, selector: &str, text: &str) {
        let action = format!("type into `{selector}`");
        self.retry(&action, || self.driver.focus(&self.element(selector, "")?));
        self.check(&action, self.driver.type_text(text));
    }

    /// Presses real keys, without waiting for the page to keep up: `"Enter"`, `"ctrl+shift+p"`, or several
    /// such chords with spaces between.
    ///
    /// A key is a character, or one of `ctrl`, `shift`, `alt`, `Enter`, `Escape`, `Tab`, `Space`, `Plus`,
    /// `Backspace`, `Delete`, `Up`, `Down`, `Left`, `Right`, `Home`, `End`, `PageUp` and `PageDown`.
    #[track_caller]
    pub fn press(&self, keys: &str) {
        self.check("press keys", keys.split_whitespace().try_for_each(|chord| self.display.press(chord)));
    }

    /// Waits for the system's file dialog, and answers it with `path`, which must be ASCII with no spaces.
    #[track_caller]
    pub fn choose_in_dialog(&self, path: &Path) {
        self.retry("see a dialog", || self.display.focus_front(2));
        let keys: Vec<_> = path.to_string_lossy().chars().map(String::from).collect();
        // The dialog takes keys only once it has been drawn, and Enter only once it has looked the path up.
        self.retry("answer the dialog", || {
            if self.display.focus_front(1).is_err() {
                thread::sleep(DIALOG_PAUSE);
                self.press(&format!("ctrl+l ctrl+a {}", keys.join(" ")));
                thread::sleep(DIALOG_PAUSE);
                self.press("Enter");
                thread::sleep(DIALOG_PAUSE);
            }
            self.display.focus_front(1)
        });
    }

    /// Resizes the window, and waits for the page to notice.
    #[track_caller]
    pub fn resize(&self, width: u32, height: u32) {
        self.check("resize the window", self.display.place(width, height));
        let has_width = "return Math.abs(innerWidth * devicePixelRatio - arguments[0]) <= devicePixelRatio";
        self.wait_until("the page resize", has_width, &[width.into()]);
    }

    /// Saves a PNG of the window, once the page has painted what it now holds.
    #[track_caller]
    pub fn screenshot(&self, path: impl AsRef<Path>) {
        let painted = "const frame = () => new Promise(requestAnimationFrame);
                       return document.fonts.ready.then(frame).then(frame).then(frame)";
        self.script(painted, &[]);
        // From the X server: the driver's own screenshot hangs when WebKit's compositing is off.
        self.check("take a screenshot", self.display.capture(path.as_ref()));
    }

    /// Closes the window as a person would, and waits for the app to exit.
    #[track_caller]
    pub fn quit(&mut self) {
        self.left_behind.extend(self.family());
        self.check("close the window", self.display.close());
        self.wait_for_exit();
    }

    /// Kills the app, and only the app, as a crash would.
    #[track_caller]
    pub fn kill(&mut self) {
        self.left_behind.extend(self.family());
        self.app.kill();
        self.wait_for_exit();
    }

    /// What the app has asked the desktop to open, oldest first.
    pub fn opened_urls(&self) -> Vec<String> {
        self.read(OPENED_URLS).lines().map(str::to_owned).collect()
    }

    /// What the app has written to its standard output and error.
    pub fn log(&self) -> String {
        self.read(LOG)
    }

    /// The moment just before the app's process was started.
    pub fn launched_at(&self) -> SystemTime {
        self.launched_at
    }

    /// The Codex servers that the app started and that still run, even if the app no longer does.
    pub fn codex_pids(&self) -> Vec<u32> {
        let processes = if self.app.is_running() { self.family() } else { self.left_behind.clone() };
        let is_server = |process: &&Process| process.name() == "codex" && process.parent() == self.app.pid();
        processes.iter().filter(is_server).filter(|process| process.is_running()).map(Process::pid).collect()
    }

    /// What the app and its webview have cost, without Codex and the commands that it runs.
    pub fn usage(&self) -> Usage {
        let codex: Vec<_> = self.codex_pids().into_iter().flat_map(processes::family).collect();
        let mut own = self.family();
        own.retain(|process| codex.iter().all(|other| other.pid() != process.pid()));
        Usage::of(&own)
    }

    fn family(&self) -> Vec<Process> {
        if self.app.is_running() { processes::family(self.app.pid()) } else { Vec::new() }
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.directory.join(name)).unwrap_or_default()).into_owned()
    }

    /// Evaluates `result`, an expression over the matches that `find.js` calls `found`.
    fn find(&self, selector: &str, text: &str, result: &str) -> Result<Value> {
        let body = format!("{}return {result};", include_str!("find.js"));
        self.driver.execute(&body, &[selector.into(), text.into()])
    }

    fn element(&self, selector: &str, text: &str) -> Result<Value> {
        let element = self.find(selector, text, "found[0]?.[0]")?;
        ensure!(!element.is_null(), "there is no such element");
        Ok(element)
    }

    #[track_caller]
    fn wait_for_exit(&self) {
        let exited = poll(PATIENCE, || (!self.app.is_running()).then_some(()));
        self.check("end the app", exited.context("it is still running"));
    }

    /// Repeats `attempt` until it works, since the page may be loading or replacing an element.
    #[track_caller]
    fn retry<T>(&self, action: &str, attempt: impl Fn() -> Result<T>) -> T {
        let outcome = poll(PATIENCE, || match attempt() {
            Ok(value) => Some(Ok(value)),
            Err(_) if self.app.is_running() => None,
            Err(_) => Some(Err(anyhow!("the app has exited"))),
        });
        // One last attempt, for its error.
        self.check(action, outcome.unwrap_or_else(attempt))
    }

    #[track_caller]
    fn check<T>(&self, action: &str, result: Result<T>) -> T {
        let error = match result {
            Ok(value) => return value,
            Err(error) => error,
        };
        let page = self.driver.execute("return document.body.innerText", &[]).unwrap_or_default();
        let page = page.as_str().unwrap_or("(unreadable)");
        panic!("could not {action}: {error:#}\n--- page ---\n{page}\n--- log ---\n{}", self.log())
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        processes::kill_all(&self.left_behind);
    }
}
