use std::{path::Path, sync::Arc};

use anyhow::Result;
use tauri::{
    AppHandle, DragDropEvent, Url, WebviewUrl, WebviewWindowBuilder, WindowEvent, webview::NewWindowResponse,
};
use tiller_api::Host;

use crate::bridge::{self, Bridge};

/// Shows the window until the user closes it or the process is asked to end.
pub fn run(host: Arc<Host>, data: &Path) -> Result<()> {
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(Bridge::new(host.clone()))
        .on_window_event(move |_, event| {
            if let WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) = event {
                let (host, paths) = (host.clone(), paths.clone());
                tauri::async_runtime::spawn_blocking(move || host.drop_files(&paths));
            }
        })
        .invoke_handler(tauri::generate_handler![bridge::attach, bridge::call])
        .build(tauri::generate_context!())?;

    let live_ui = app.config().build.dev_url.clone().filter(|_| tauri::is_dev());
    WebviewWindowBuilder::new(&app, "main", WebviewUrl::default())
        .title("Tiller")
        .inner_size(1200.0, 800.0)
        .min_inner_size(720.0, 480.0)
        .data_directory(data.join("webview"))
        .on_navigation(move |url| is_own_page(url, live_ui.as_ref()))
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()?;

    tokio::spawn(exit_when_asked(app.handle().clone()));
    app.run_return(|_, _| {});
    Ok(())
}

/// This window can run commands, so no other page may ever load in it.
fn is_own_page(url: &Url, live_ui: Option<&Url>) -> bool {
    let own = if cfg!(windows) { ("http", Some("tauri.localhost")) } else { ("tauri", Some("localhost")) };
    (url.scheme(), url.host_str()) == own || live_ui.is_some_and(|live| live.origin() == url.origin())
}

/// Ctrl+C and SIGTERM leave by the same way as the close button, so that Codex gets to flush.
async fn exit_when_asked(app: AppHandle) -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let mut terminate = signal(SignalKind::terminate())?;
        tokio::select! {
            _ = terminate.recv() => {}
            interrupted = tokio::signal::ctrl_c() => interrupted?,
        }
    }
    #[cfg(not(unix))]
    tokio::signal::ctrl_c().await?;
    app.exit(0);
    Ok(())
}
