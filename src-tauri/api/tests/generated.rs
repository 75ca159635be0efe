use std::{env, fs};

#[test]
fn the_windows_types_are_fresh() {
    let path = tiller_testkit::checkout().join("ui/src/platform/generated.ts");
    let fresh = tiller_api::typescript();
    if env::var_os("TILLER_WRITE_GENERATED").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap();
    assert!(committed.lines().eq(fresh.lines()), "{} is stale. Run `cargo xtask generate`.", path.display());
}
