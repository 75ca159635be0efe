use std::{env, io, path::PathBuf};

use futures_util::{FutureExt, future::BoxFuture};
use tauri::WebviewWindow;
use tauri_plugin_dialog::DialogExt;
use tiller_api::{Desktop, Pick};
use tokio::sync::oneshot;

/// The desktop, as seen from the window that its dialogs belong to.
pub struct NativeDesktop(pub WebviewWindow);

impl Desktop for NativeDesktop {
    fn pick(&self, what: Pick) -> BoxFuture<'static, Option<PathBuf>> {
        let (sender, picked) = oneshot::channel();
        // Left to itself, GTK starts on its list of recent files, where no folder can be chosen.
        let start = env::home_dir().unwrap_or_default();
        let dialog = self.0.dialog().file().set_parent(&self.0).set_directory(start);
        let reply = |path| drop(sender.send(path));
        match what {
            Pick::Project => dialog.set_title("Open a project folder").pick_folder(reply),
            Pick::Codex => dialog.set_title("Choose the Codex executable").pick_file(reply),
            Pick::Export(name) => dialog.set_title("Export as Markdown").set_file_name(name).save_file(reply),
        }
        async { picked.await.ok()??.into_path().ok() }.boxed()
    }

    fn open_url(&self, url: &str) -> io::Result<()> {
        open::that_detached(url)
    }
}
