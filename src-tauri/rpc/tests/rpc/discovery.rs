use std::{env, fs, path::PathBuf, time::Duration};

use tempfile::TempDir;
use tiller_rpc::{Discovery, Source, StartError};

use crate::script;

/// A machine with a Codex in every place, and a login shell that notes each time it runs.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        let machine = Self(TempDir::new().unwrap());
        for place in ["named", "path", "login", "usual", "bundled"] {
            script(machine.codex(place), "");
        }
        let login = machine.at("login");
        machine.set_profile(&format!("printf 'Welcome'; export PATH='{}'", login.display()));
        machine
    }

    fn set_profile(&self, profile: &str) {
        script(self.at("shell"), &format!("echo >> \"$0.runs\"; {profile}; eval \"$4\""));
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn codex(&self, place: &str) -> PathBuf {
        self.at(place).join("codex")
    }

    fn shell_runs(&self) -> usize {
        fs::read(self.at("shell.runs")).unwrap_or_default().len()
    }

    fn discovery(&self) -> Discovery {
        Discovery {
            executable: None,
            path: self.at("path").into(),
            shell: Some(self.at("shell")),
            shell_timeout: Duration::from_secs(60),
            usual_places: vec![self.at("usual")],
            bundled: Some(self.codex("bundled")),
            from_terminal: false,
        }
    }
}

#[tokio::test]
async fn places_are_tried_in_order_and_the_shell_is_asked_once() {
    let machine = Machine::new();
    let folders = ["path", "login", "usual"].map(|place| machine.at(place));
    for (place, source) in [
        ("named", Source::Named),
        ("path", Source::Path),
        ("login", Source::LoginShell),
        ("usual", Source::UsualPlace),
        ("bundled", Source::Bundled),
    ] {
        let executable = (source == Source::Named).then(|| machine.codex(place));
        let found = Discovery { executable, ..machine.discovery() }.find().await.unwrap();
        assert_eq!((&found.path, found.source), (&machine.codex(place), source));
        assert_eq!(found.search_path, env::join_paths(&folders).unwrap());
        fs::remove_file(found.path).unwrap();
    }
    let none = machine.discovery().find().await;
    assert!(matches!(none, Err(StartError::NotFound { searched }) if searched == folders));
    assert_eq!(machine.shell_runs(), 1);
}

#[tokio::test]
async fn a_named_executable_that_cannot_run_has_no_stand_in() {
    let machine = Machine::new();
    fs::write(machine.at("text"), "").unwrap();
    for name in ["missing", "text"] {
        let found = Discovery { executable: Some(machine.at(name)), ..machine.discovery() }.find().await;
        assert!(matches!(found, Err(StartError::NotExecutable(path)) if path == machine.at(name)));
    }
}

#[tokio::test]
async fn a_terminal_whose_path_has_codex_spares_the_shell() {
    let machine = Machine::new();
    let found = Discovery { from_terminal: true, ..machine.discovery() }.find().await.unwrap();
    assert_eq!((found.source, machine.shell_runs()), (Source::Path, 0));
}

#[tokio::test]
async fn a_slow_shell_is_cut_off_and_not_asked_again() {
    let machine = Machine::new();
    fs::remove_file(machine.codex("path")).unwrap();
    machine.set_profile("exec sleep 600");
    let hasty = Discovery { shell_timeout: Duration::from_millis(100), ..machine.discovery() };
    assert_eq!(hasty.find().await.unwrap().source, Source::UsualPlace);

    fs::remove_file(machine.at("shell")).unwrap();
    machine.set_profile(&format!("export PATH='{}'", machine.at("login").display()));
    assert_eq!(machine.discovery().find().await.unwrap().source, Source::UsualPlace);
}

#[tokio::test]
async fn relative_path_entries_count_for_nothing() {
    let machine = Machine::new();
    let to_root: PathBuf = env::current_dir().unwrap().iter().skip(1).map(|_| "..").collect();
    let relative = to_root.join(machine.at("path").strip_prefix("/").unwrap());
    assert!(relative.join("codex").is_file());

    let path = env::join_paths([relative, ".".into(), "".into()]).unwrap();
    // A folder that a PATH cannot hold must not bring the inherited one back.
    let usual_places = vec![machine.at("odd:name")];
    let discovery = Discovery { path, usual_places, from_terminal: true, ..machine.discovery() };
    let found = discovery.find().await.unwrap();
    assert_eq!((found.source, found.search_path), (Source::LoginShell, machine.at("login").into()));
}

#[tokio::test]
async fn the_steps_of_the_search_can_be_taken_apart() {
    let machine = Machine::new();
    let discovery = machine.discovery();
    let mut folders = discovery.codex_runtime_path_entries().await;
    let expected = [("path", Source::Path), ("login", Source::LoginShell), ("usual", Source::UsualPlace)];
    assert_eq!(folders, expected.map(|(place, source)| (machine.at(place), source)));

    folders[0].0 = ".".into();
    let found = discovery.discover_codex_executable(&folders).unwrap();
    assert_eq!(found.path, machine.codex("login"));

    let mut command = std::process::Command::new("/bin/sh");
    let output = found.with_codex_runtime_path(&mut command).args(["-c", "printf %s \"$PATH\""]).output();
    let path = env::join_paths([machine.at("login"), machine.at("usual")]).unwrap();
    assert_eq!(output.unwrap().stdout, path.as_encoded_bytes());
}
