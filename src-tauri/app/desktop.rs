use std::{env, io, path::PathBuf};

use futures_util::{FutureExt, future::BoxFuture};
use tauri::{WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};
use tiller_api::{Desktop, Pick};
use tokio::sync::oneshot;

/// The desktop, as seen from the window that its dialogs belong to.
pub struct NativeDesktop(pub WebviewWindow);

impl NativeDesktop {
    fn dialog(&self) -> FileDialogBuilder<Wry> {
        // Left to itself, GTK starts on its list of recent files, where no folder can be chosen.
        let start = env::home_dir().unwrap_or_default();
        self.0.dialog().file().set_parent(&self.0).set_directory(start)
    }
}

impl Desktop for NativeDesktop {
    fn pick(&self, what: Pick) -> BoxFuture<'static, Option<PathBuf>> {
        let (sender, picked) = oneshot::channel();
        let dialog = self.dialog();
        let reply = |path| drop(sender.send(path));
        match what {
            Pick::Project => dialog.set_title("Open a project folder").pick_folder(reply),
            Pick::Codex => dialog.set_title("Choose the Codex executable").pick_file(reply),
            Pick::Export(name) => dialog.set_title("Export as Markdown").set_file_name(name).save_file(reply),
        }
        async { picked.await.ok()??.into_path().ok() }.boxed()
    }

    fn pick_files(&self) -> BoxFuture<'static, Vec<PathBuf>> {
        let (sender, picked) = oneshot::channel();
        self.dialog().set_title("Attach files").pick_files(|paths| drop(sender.send(paths)));
        let paths = async { picked.await.ok().flatten().unwrap_or_default() };
        paths.map(|paths| paths.into_iter().filter_map(|path| path.into_path().ok()).collect()).boxed()
    }

    fn open_url(&self, url: &str) -> io::Result<()> {
        open::that_detached(url)
    }
}
