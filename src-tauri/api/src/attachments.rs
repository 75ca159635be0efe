//! Turns the files that the user picks, drops or pastes into attachments.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use futures_util::{Stream, stream};
use macro_rules_attribute::apply;
use tiller_surface::{Attachment, Error, Result, published};
use tokio::sync::broadcast;

/// For a picture, which is sent whole, and for anything pasted, which is copied.
const MAX_BYTES: u64 = 20 << 20;
/// The formats that Codex can show to a model.
const PICTURES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/// What became of the files that the user chose.
#[apply(published)]
#[derive(Default)]
pub(crate) struct Chosen {
    /// Those that can go with a message.
    attachments: Vec<Attachment>,
    /// Why each of the others cannot.
    refusals: Vec<String>,
}

impl Chosen {
    pub fn from_paths(paths: &[PathBuf]) -> Self {
        let mut chosen = Self::default();
        for path in paths {
            match attach(path) {
                Ok(attachment) => chosen.attachments.push(attachment),
                Err(cause) => chosen.refusals.push(format!("{} cannot be attached: {cause}", path.display())),
            }
        }
        chosen
    }
}

/// Keeps pasted files, and passes dropped ones on to the window.
pub(crate) struct Attachments {
    folder: PathBuf,
    drops: broadcast::Sender<Chosen>,
}

impl Attachments {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, drops: broadcast::Sender::new(16) }
    }

    /// Each file gets a folder of its own, so that it keeps its name.
    pub fn store(&self, name: &str, base64: &str) -> Result<Attachment> {
        let store = || {
            let bytes = BASE64_STANDARD.decode(base64).map_err(io::Error::other)?;
            check_size(bytes.len() as u64)?;
            fs::create_dir_all(&self.folder)?;
            let folder = tempfile::Builder::new().prefix("").tempdir_in(&self.folder)?;
            let path = folder.path().join(Path::new(name).file_name().unwrap_or("pasted".as_ref()));
            fs::write(&path, bytes)?;
            attach(&path).inspect(|_| drop(folder.keep()))
        };
        store().map_err(|cause| Error::Invalid(format!("{name} cannot be attached: {cause}")))
    }

    pub fn announce_drop(&self, paths: &[PathBuf]) {
        // Nobody listens while the page loads.
        drop(self.drops.send(Chosen::from_paths(paths)));
    }

    pub fn drops(&self) -> impl Stream<Item = Chosen> + use<> {
        stream::unfold(self.drops.subscribe(), |mut drops| async move {
            loop {
                match drops.recv().await {
                    Ok(chosen) => return Some((chosen, drops)),
                    Err(broadcast::error::RecvError::Lagged(_)) => {}
                    Err(broadcast::error::RecvError::Closed) => return None,
                }
            }
        })
    }
}

fn attach(file: &Path) -> io::Result<Attachment> {
    let path = file.to_str().ok_or_else(|| io::Error::other("its path is not valid Unicode."))?.to_owned();
    let metadata = fs::metadata(file)?;
    // Opening anything but a plain file could block.
    if metadata.is_file() && is_picture(file)? {
        check_size(metadata.len()).map(|()| Attachment::Image { path })
    } else {
        Ok(Attachment::File { path })
    }
}

fn is_picture(file: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(file)?.take(32).read_to_end(&mut start)?;
    Ok(infer::get(&start).is_some_and(|kind| PICTURES.contains(&kind.mime_type())))
}

fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB.", MAX_BYTES >> 20)));
    }
    Ok(())
}
