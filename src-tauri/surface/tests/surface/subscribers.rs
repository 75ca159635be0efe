use futures_util::StreamExt;
use tiller_surface::{
    table::{Table, Update},
    *,
};
use tiller_testkit::END_OF_REPLY;

use crate::support::*;

#[tokio::test]
async fn a_subscriber_that_panics_or_stalls_harms_nobody() {
    let world = World::new().await;
    let conversation = world.create().await;
    let panicking = tokio::spawn(conversation.view().skip(1).for_each(async |_| panic!("on purpose")));
    let (mut stalled_view, mut stalled_events) = (conversation.view(), conversation.events());
    let Some(Update::Snapshot(first)) = stalled_view.next().await else { panic!("no snapshot") };

    conversation.send_message("!stream 5000 0").await.unwrap();
    let end = ends_with(&conversation, &["Completed"]).await;
    assert!(lines(&conversation)[1].ends_with(END_OF_REPLY));
    assert!(panicking.await.unwrap_err().is_panic());

    let Some(Update::Patch(owed)) = stalled_view.next().await else { panic!("no patch") };
    assert!(owed.changes.len() < 50, "the tokens are merged");
    let mut copy = Table::from(first);
    copy.apply(&owed);
    assert_eq!(copy.snapshot().rows, end.rows);
    assert!(events_until(&mut stalled_events, ends_turn).await.len() < 5000, "the oldest are dropped");
}

#[tokio::test]
async fn a_long_backlog_becomes_a_new_snapshot() {
    let publisher = Publisher::<u32, ()>::new(0);
    let mut stalled = publisher.topic().subscribe();
    stalled.next().await;
    for _ in 0..2500 {
        publisher.update(|table| table.push(()));
        publisher.update(|table| table.remove(""));
    }
    assert_eq!(stalled.next().await, Some(Update::Snapshot(publisher.topic().snapshot())));

    publisher.update(|table| table.set_head(1));
    drop(publisher);
    assert!(matches!(stalled.next().await, Some(Update::Patch(patch)) if patch.base == 5000));
    assert_eq!(stalled.next().await, None);
}
