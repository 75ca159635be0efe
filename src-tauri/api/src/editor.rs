//! Opens a file in the user's editor. The desktop's default handler is never used: the path may
//! come from the model, and for some files that handler runs them.

use std::{
    path::{Path, PathBuf},
    process::Stdio,
};

use tiller_surface::{Error, Result};

/// The editors that are looked for, and what precedes `path:line` for each.
const KNOWN: [(&str, Option<&str>); 6] = [
    ("code", Some("--goto")),
    ("cursor", Some("--goto")),
    ("codium", Some("--goto")),
    ("windsurf", Some("--goto")),
    ("zed", None),
    ("subl", None),
];

pub(crate) fn open(editor: &str, folder: &str, target: &str) -> Result<()> {
    let (path, line) = locate(Path::new(folder), target)
        .ok_or_else(|| Error::Invalid(format!("{target} is not a file that exists.")))?;
    let installed = || {
        KNOWN.iter().find(|(name, _)| which::which(name).is_ok()).map(|(name, _)| vec![(*name).to_owned()])
    };
    let words = if editor.trim().is_empty() { installed() } else { shlex::split(editor) }.unwrap_or_default();
    let [program, options @ ..] = words.as_slice() else {
        return Err(Error::Invalid("Name your editor's command in Settings first.".to_owned()));
    };
    let refuse = |cause: String| Error::Invalid(format!("The editor {program} cannot be run: {cause}"));
    let mut command =
        tokio::process::Command::new(which::which(program).map_err(|error| refuse(error.to_string()))?);
    command.args(options).stdin(Stdio::null());
    match KNOWN
        .iter()
        .find(|(name, _)| Path::new(program).file_stem().is_some_and(|stem| stem == *name))
        .zip(line)
    {
        Some(((_, flag), line)) => command.args(flag).arg(format!("{}:{line}", path.display())),
        None => command.arg(path),
    };
    command.spawn().map(drop).map_err(|error| refuse(error.to_string()))
}

/// The absolute path, which no editor takes for an option, and the line of `a.rs:12:3` or `a.rs#L12`.
fn locate(folder: &Path, target: &str) -> Option<(PathBuf, Option<u32>)> {
    let decoded =
        percent_encoding::percent_decode_str(target.trim_start_matches("file://")).decode_utf8_lossy();
    let with_lines = decoded.match_indices([':', '#']).map(|(at, _)| {
        let digits = decoded[at + 1..].trim_start_matches('L').split(|c: char| !c.is_ascii_digit()).next();
        (&decoded[..at], digits.and_then(|digits| digits.parse().ok()))
    });
    [(target, None), (&decoded, None)].into_iter().chain(with_lines).find_map(|(path, line)| {
        Some((dunce::canonicalize(folder.join(path)).ok().filter(|path| path.is_file())?, line))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_gives_a_file_and_its_line() {
        let folder = dunce::canonicalize(env!("CARGO_MANIFEST_DIR")).unwrap();
        let file = folder.join("src").join("lib.rs");
        let absolute = format!("file://{}#L4-L9", file.display());
        for (target, line) in [
            ("src/lib.rs", None),
            ("src/lib.rs:12:3", Some(12)),
            ("src%2Flib.rs#L7", Some(7)),
            (&absolute, Some(4)),
        ] {
            assert_eq!(locate(&folder, target), Some((file.clone(), line)), "{target}");
        }
        for target in ["src", "--help", "missing.rs:1", "javascript:alert(1)"] {
            assert_eq!(locate(&folder, target), None, "{target}");
        }
    }
}
