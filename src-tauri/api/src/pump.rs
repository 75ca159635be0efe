//! Paces the updates that go to the window. A feed that is not read merges what it is owed, so
//! holding back here is all the back-pressure there is.

use std::{collections::BTreeMap, future::poll_fn, task::Poll, time::Duration};

use futures_util::StreamExt;
use serde::Serialize;
use serde_json::value::RawValue;
use tokio::{
    sync::mpsc,
    time::{Instant, sleep_until},
};
use ts_rs::TS;

use crate::topics::Feed;

const FRAME: Duration = Duration::from_millis(16);
/// An acknowledgement costs the window as much as a batch, so one is asked for only this often.
const ACKNOWLEDGE_EVERY: u32 = 8;

/// What the window gets at most once a frame.
#[derive(Serialize, TS)]
pub(crate) struct Batch {
    /// Each update, after the number of its subscription.
    #[ts(type = "Array<[number, unknown]>")]
    updates: Vec<(u32, Box<RawValue>)>,
    /// Whether the window is to acknowledge it. Batches stop while two are unacknowledged.
    acknowledge: bool,
}

pub(crate) enum Order {
    Subscribe(u32, Feed),
    Unsubscribe(u32),
    Acknowledge,
}

/// Starts a pump, which ends when the sender is dropped.
pub(crate) fn spawn(deliver: impl Fn(String) + Send + 'static) -> mpsc::UnboundedSender<Order> {
    let (sender, mut orders) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        let mut feeds = BTreeMap::new();
        let (mut since_asked, mut unacknowledged) = (0, 0_u32);
        let mut next_frame = Instant::now();
        loop {
            tokio::select! {
                biased;
                order = orders.recv() => match order {
                    Some(Order::Subscribe(number, feed)) => drop(feeds.insert(number, feed)),
                    Some(Order::Unsubscribe(number)) => drop(feeds.remove(&number)),
                    Some(Order::Acknowledge) => unacknowledged = unacknowledged.saturating_sub(1),
                    None => break,
                },
                updates = next_updates(&mut feeds, next_frame), if unacknowledged < 2 => {
                    next_frame = Instant::now() + FRAME;
                    since_asked = (since_asked + 1) % ACKNOWLEDGE_EVERY;
                    let batch = Batch { updates, acknowledge: since_asked == 0 };
                    unacknowledged += u32::from(batch.acknowledge);
                    deliver(serde_json::to_string(&batch).expect("a batch is JSON already"));
                }
            }
        }
    });
    sender
}

/// One update from each feed that has one. After a pause, the first goes at once.
async fn next_updates(feeds: &mut BTreeMap<u32, Feed>, not_before: Instant) -> Vec<(u32, Box<RawValue>)> {
    if Instant::now() < not_before {
        sleep_until(not_before).await;
    }
    poll_fn(|context| {
        let ready = feeds.iter_mut().filter_map(|(number, feed)| match feed.poll_next_unpin(context) {
            Poll::Ready(Some(update)) => Some((*number, update)),
            _ => None,
        });
        let updates: Vec<_> = ready.collect();
        if updates.is_empty() { Poll::Pending } else { Poll::Ready(updates) }
    })
    .await
}
