//! The folders that the user works in. A backend module.

use std::path::Path;

use macro_rules_attribute::apply;
use serde::Deserialize;
use tiller_surface::{Error, Result, published};

use crate::saved::Saved;

/// The projects that the user opened. Every folder that a conversation works in is one too.
#[apply(published)]
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct ProjectList {
    /// The folder in which a new conversation begins.
    current: Option<String>,
    /// The folders that were opened, latest first.
    opened: Vec<String>,
    /// The folders whose conversations are hidden.
    folded: Vec<String>,
}

impl Saved<ProjectList> {
    /// Adds a folder, and makes it the current one.
    pub fn open(&self, folder: &Path) -> Result<()> {
        let refuse = |cause: &str| Error::Invalid(format!("{} cannot be opened: {cause}", folder.display()));
        // Codex records the real path of a shell's directory, so this matches what the CLI began there.
        let real = dunce::canonicalize(folder).map_err(|error| refuse(&error.to_string()))?;
        if !real.is_dir() {
            return Err(refuse("it is not a folder"));
        }
        let folder = real.to_str().ok_or_else(|| refuse("Codex needs a path that is valid Unicode"))?;
        self.change(|list| {
            list.opened.retain(|other| other != folder);
            list.folded.retain(|other| other != folder);
            list.opened.insert(0, folder.to_owned());
            list.current = Some(folder.to_owned());
        })
    }

    pub fn make_current(&self, folder: String) -> Result<()> {
        self.change(|list| list.current = Some(folder))
    }

    pub fn set_folded(&self, folder: String, folded: bool) -> Result<()> {
        self.change(|list| {
            list.folded.retain(|other| *other != folder);
            list.folded.extend(folded.then_some(folder));
        })
    }
}
