use tiller_surface::*;
use tiller_testkit::{ACCOUNT_EMAIL, Sandbox, visit};

use crate::support::*;

#[tokio::test]
async fn a_login_can_be_cancelled_and_then_completed() {
    let mut world = World::within(Sandbox::signed_out()).await;
    let status = world.surface.status();
    assert_eq!(status.head().account, Account::SignedOut { error: None });
    world.surface.start_chatgpt_login().await.unwrap();
    assert_eq!(status.head().account, Account::SigningIn);
    world.surface.cancel_login().await.unwrap();
    assert_eq!(status.head().account, Account::SignedOut { error: None });

    visit(&world.surface.start_chatgpt_login().await.unwrap());
    let signed_in = Account::SignedIn { email: Some(ACCOUNT_EMAIL.to_owned()) };
    until(&status, |now| now.head.account == signed_in).await;
    let conversation = world.create().await;
    run(&conversation, "hello").await;
    assert_eq!(lines(&conversation), ["> hello", "echo: hello", "Completed"]);

    world.restart().await;
    assert_eq!(world.surface.status().head().account, signed_in);
}
