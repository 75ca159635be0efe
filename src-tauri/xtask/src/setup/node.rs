//! Node, and the npm packages: the UI's, and the pinned Codex.

use anyhow::{Context, Result, ensure};
use tiller_testkit::checkout;

use crate::shell;

/// The oldest that Vite runs on, as `engines` in `package.json` also says.
const MINIMUM: (u32, u32) = (20, 19);

pub fn require_version() -> Result<()> {
    let advice =
        format!("Install Node {}.{} or later, with npm, from https://nodejs.org.", MINIMUM.0, MINIMUM.1);
    let version = shell::output("node --version").with_context(|| format!("Node is missing. {advice}"))?;
    ensure!(is_supported(&version), "Node {version} is too old. {advice}");
    ensure!(which::which("npm").is_ok(), "npm is missing. {advice}");
    Ok(())
}

/// Installs the packages, unless that has been done since the lock file last changed.
pub fn install_packages() -> Result<()> {
    let modified = |path| checkout().join(path).metadata().and_then(|metadata| metadata.modified());
    let locked = modified("package-lock.json").context("could not read package-lock.json")?;
    // npm writes this file last, so an install that was cut short does not count.
    if modified("node_modules/.package-lock.json").is_ok_and(|installed| installed >= locked) {
        return Ok(());
    }
    // Under `NODE_ENV=production`, npm would otherwise leave the build tools out.
    shell::run(&mut shell::command("npm ci --include=dev --no-audit --no-fund"))
}

fn is_supported(version: &str) -> bool {
    let mut numbers = version.trim_start_matches('v').split('.').map_while(|number| number.parse().ok());
    numbers.next().zip(numbers.next()).is_some_and(|version| version >= MINIMUM)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers() {
        assert!(["v20.19.0", "v20.100.1", "v22.0.0"].into_iter().all(is_supported));
        assert!(!["v20.9.0", "v18.20.4", "v8.17.0", ""].into_iter().any(is_supported));
    }
}
