//! Picks how WebKitGTK paints. Without a GPU, its compositing runs in software and costs six
//! times the processor time of painting directly.

use std::{env, fs};

const SWITCHES: [&str; 2] = ["WEBKIT_DISABLE_COMPOSITING_MODE", "WEBKIT_DISABLE_DMABUF_RENDERER"];

/// Sets the variables for this machine, unless the user has set either, and gives their names.
/// It must be called before any thread is started.
pub fn configure() -> Vec<&'static str> {
    if !cfg!(target_os = "linux") || SWITCHES.iter().any(|name| env::var_os(name).is_some()) || has_gpu() {
        return Vec::new();
    }
    for name in SWITCHES {
        // SAFETY: there is no other thread yet that could read the environment.
        #[expect(unsafe_code, reason = "WebKit takes these from the environment only")]
        unsafe {
            env::set_var(name, "1");
        }
    }
    SWITCHES.into()
}

fn has_gpu() -> bool {
    let devices = fs::read_dir("/dev/dri").into_iter().flatten().flatten();
    let mut render_nodes =
        devices.filter(|device| device.file_name().to_string_lossy().starts_with("renderD"));
    render_nodes.any(|node| fs::File::options().read(true).write(true).open(node.path()).is_ok())
}
