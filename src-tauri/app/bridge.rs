//! The two Tauri commands through which the page reaches the API.

use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;
use tauri::{
    State, WebviewWindow,
    ipc::{Channel, InvokeResponseBody},
};
use tiller_api::{Host, Session};
use tiller_surface::{Error, Problem};

use crate::desktop::NativeDesktop;

pub struct Bridge {
    host: Arc<Host>,
    session: Mutex<Option<Arc<Session>>>,
}

impl Bridge {
    pub fn new(host: Arc<Host>) -> Self {
        Self { host, session: Mutex::default() }
    }
}

/// Begins the session of a page that has just loaded, which ends that of the page before.
#[tauri::command]
pub async fn attach(bridge: State<'_, Bridge>, window: WebviewWindow, batches: Channel) -> Result<(), ()> {
    let session = Session::new(bridge.host.clone(), Arc::new(NativeDesktop(window)), move |batch| {
        if let Err(error) = batches.send(InvokeResponseBody::Json(batch)) {
            tracing::debug!(%error, "the page is gone");
        }
    });
    *bridge.session.lock() = Some(Arc::new(session));
    Ok(())
}

#[tauri::command]
pub async fn call(bridge: State<'_, Bridge>, name: String, arguments: Value) -> Result<Value, Problem> {
    let session = bridge.session.lock().clone().ok_or(Error::Closed)?;
    Ok(session.call(&name, arguments).await?)
}
