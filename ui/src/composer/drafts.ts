import { api, type Attachment, type Message } from "../platform";
import { dismiss, messageOf, report } from "../state/alerts";
import { Store } from "../state/store";

export const EMPTY: Message = { text: "", attachments: [] };

/** A longer draft is not written out for every key. */
const LONG_CHARS = 20_000;
const LONG_SAVE_MS = 500;

const drafts = new Map<string, Draft>();

/** The draft under a key: a conversation's id, or a folder for a conversation that is yet to begin. */
export function draftFor(key: string): Draft {
  const draft = drafts.get(key) ?? new Draft(key);
  drafts.set(key, draft);
  return draft;
}

/** What was typed or attached and not sent. The journal follows it, one write at a time. */
export class Draft extends Store<Message> {
  readonly #key: string;
  #saved = EMPTY;
  #writes: Promise<unknown>;
  #sending = 0;
  #failed: Message[] = [];
  #alerts: string[] = [];

  constructor(key: string) {
    super(EMPTY);
    this.#key = key;
    this.#writes = api.readDraft(key).then((saved) => {
      this.#saved = saved;
      this.set(this.value === EMPTY ? saved : join(saved, this.value));
    }, report);
  }

  edit(change: Partial<Message>): Promise<void> {
    this.set({ ...this.value, ...change });
    const saved = this.#writes.then(() => this.#save());
    this.#writes = saved;
    return saved;
  }

  attach(attachments: Attachment[]): Promise<void> {
    return this.edit(join(this.value, { text: "", attachments }));
  }

  /** Puts a message back, ahead of whatever has been typed since. */
  restore(message: Message): Promise<void> {
    return this.edit(join(message, this.value));
  }

  /** Shows a failure until the next send. */
  report(failure: unknown): void {
    this.#alerts.push(messageOf(failure));
    report(failure);
  }

  /** Empties the draft at once, though the journal keeps the message until `deliver` has stored it. */
  async send(deliver: (message: Message) => Promise<unknown>): Promise<void> {
    this.#alerts.splice(0).forEach(dismiss);
    this.#writes = Promise.all([this.#writes, this.#deliver(this.value, deliver)]);
    await this.edit(EMPTY);
  }

  async #deliver(message: Message, deliver: (message: Message) => Promise<unknown>): Promise<void> {
    this.#sending += 1;
    await deliver(message).catch((failure: unknown) => {
      this.#failed.push(message);
      this.report(failure);
    });
    this.#sending -= 1;
    // Together, so that they come back in the order in which they were written.
    if (this.#sending === 0 && this.#failed.length > 0)
      void this.restore(this.#failed.splice(0).reduce(join));
  }

  async #save(): Promise<void> {
    if (this.value === this.#saved) return;
    if (this.value.text.length > LONG_CHARS) await new Promise((go) => setTimeout(go, LONG_SAVE_MS));
    // A message that is on its way must stay in the journal. Its `send` saves afterwards.
    if (this.#sending > 0) return;
    const message = this.value;
    await api.saveDraft(this.#key, message).then(() => (this.#saved = message), report);
  }
}

/** What tells one attachment from another. */
export function sourceOf(attachment: Attachment): string {
  return attachment.kind === "imageUrl" ? attachment.url : attachment.path;
}

function join(first: Message, second: Message): Message {
  const attachments = [...first.attachments, ...second.attachments];
  return {
    text: [first.text, second.text].filter(Boolean).join("\n\n"),
    attachments: [...new Map(attachments.map((one) => [sourceOf(one), one])).values()],
  };
}
