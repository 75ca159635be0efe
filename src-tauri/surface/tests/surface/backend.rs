use tiller_surface::*;

use crate::support::*;

#[tokio::test]
async fn modules_build_on_the_surface_and_on_each_other() {
    let world = World::new().await;
    let backend = Backend::new(world.surface.clone())
        .with_module("status", |backend| Ok(backend.surface().status()))
        .and_then(|backend| {
            backend.with_module(" ready ", |backend| Ok(backend.module::<Topic<Status>>("status")?.head()))
        })
        .unwrap();
    assert_eq!(backend.module::<Status>("ready").unwrap().connection, Connection::Ready);
    assert!(backend.module::<String>("ready").is_err() && backend.module::<Status>("none").is_err());

    backend.close().await;
    assert!(!is_alive(world.pid()));
    for id in ["taken", " "] {
        let backend = Backend::new(world.surface.clone()).with_module("taken", |_| Ok(1)).unwrap();
        assert!(matches!(backend.with_module(id, |_| Ok(2)), Err(Error::Invalid(_))));
    }
}
