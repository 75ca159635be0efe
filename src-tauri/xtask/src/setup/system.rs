//! Linux packages.

use std::process::Command;

use anyhow::{Result, ensure};
use nix::unistd::Uid;

use super::Purpose;
use crate::shell;

struct Package {
    /// Its name on Debian and Ubuntu.
    name: &'static str,
    /// What to look for on other distributions.
    provides: &'static str,
    needed_to: Purpose,
    /// Looks for the thing itself, so that it counts however it was installed.
    is_present: fn() -> bool,
}

const PACKAGES: [Package; 7] = [
    Package {
        name: "build-essential",
        provides: "a C compiler",
        needed_to: Purpose::Build,
        is_present: || on_path("cc"),
    },
    Package { name: "git", provides: "git", needed_to: Purpose::Build, is_present: || on_path("git") },
    Package {
        name: "pkg-config",
        provides: "pkg-config",
        needed_to: Purpose::Build,
        is_present: || on_path("pkg-config"),
    },
    Package {
        name: "libwebkit2gtk-4.1-dev",
        provides: "the development files of WebKitGTK 4.1",
        needed_to: Purpose::Build,
        is_present: || shell::output("pkg-config --exists webkit2gtk-4.1").is_some(),
    },
    Package {
        name: "webkit2gtk-driver",
        provides: "WebKitWebDriver",
        needed_to: Purpose::DriveWindow,
        is_present: || on_path("WebKitWebDriver"),
    },
    Package {
        name: "xvfb",
        provides: "Xvfb",
        needed_to: Purpose::DriveWindow,
        is_present: || on_path("Xvfb"),
    },
    Package {
        name: "fonts-dejavu-core",
        provides: "any system font",
        needed_to: Purpose::DriveWindow,
        is_present: || shell::output("fc-list").is_some_and(|fonts| !fonts.is_empty()),
    },
];

/// Installs the packages that are missing for `purpose`, after saying which.
pub fn install_packages(purpose: Purpose) -> Result<()> {
    let missing: Vec<_> =
        PACKAGES.iter().filter(|package| package.needed_to <= purpose && !(package.is_present)()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let list: String =
        missing.iter().map(|package| format!("\n  {} ({})", package.provides, package.name)).collect();
    ensure!(on_path("apt-get"), "Install these, then try again. Debian's names are in brackets.{list}");
    ensure!(Uid::effective().is_root() || on_path("sudo"), "Install these as root, then try again.{list}");

    eprintln!("Installing the system packages that are missing:{list}");
    shell::run(&mut apt_get("update"))?;
    shell::run(
        apt_get("install --yes --no-install-recommends").args(missing.iter().map(|package| package.name)),
    )
}

fn apt_get(args: &str) -> Command {
    let sudo = if Uid::effective().is_root() { "" } else { "sudo" };
    // Set through `env`, since sudo does not pass variables on.
    shell::command(&format!("{sudo} env DEBIAN_FRONTEND=noninteractive apt-get {args}"))
}

fn on_path(program: &str) -> bool {
    which::which(program).is_ok()
}
