import { batches } from "./bridge";
import { acknowledge, subscribe, unsubscribe, type TopicKey, type Topics } from "./generated";

const receivers = new Map<number, (update: unknown) => void>();
let lastNumber = 0;

batches.onmessage = (batch) => {
  if (batch.acknowledge) void acknowledge();
  for (const [number, update] of batch.updates) receivers.get(number)?.(update);
};

/**
 * Hands a topic's updates to `apply` until the returned function is called. If `apply` cannot use
 * one, the topic starts over with a snapshot.
 */
export function follow<Key extends TopicKey>(
  key: Key,
  apply: (update: Topics[Key["topic"]]) => boolean,
): () => void {
  let stop = start();

  function start(): () => void {
    const number = ++lastNumber;
    receivers.set(number, (update) => {
      if (apply(update as Topics[Key["topic"]])) return;
      stop();
      stop = start();
    });
    const subscribed = subscribe(number, key);
    return () => {
      receivers.delete(number);
      // Commands can overtake each other.
      void subscribed.then(() => unsubscribe(number));
    };
  }

  return () => stop();
}
