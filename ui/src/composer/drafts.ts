import { api } from "../platform";
import { report } from "../state/alerts";
import { Store } from "../state/store";

const drafts = new Map<string, Draft>();

/** The draft under a key: a conversation's id, or a folder for a conversation that is yet to begin. */
export function draftFor(key: string): Draft {
  const draft = drafts.get(key) ?? new Draft(key);
  drafts.set(key, draft);
  return draft;
}

/** Text that was typed and not sent. The journal follows it, one write at a time. */
export class Draft extends Store<string> {
  readonly #key: string;
  #saved = "";
  #writes: Promise<unknown>;

  constructor(key: string) {
    super("");
    this.#key = key;
    this.#writes = api.readDraft(key).then(({ text: saved }) => {
      this.#saved = saved;
      this.set(saved + this.value);
    }, report);
  }

  edit(text: string): Promise<void> {
    this.set(text);
    const saved = this.#writes.then(() => this.#save());
    this.#writes = saved;
    return saved;
  }

  /** Puts text back, ahead of whatever has been typed since. */
  restore(text: string): Promise<void> {
    return this.edit([text, this.value].filter(Boolean).join("\n\n"));
  }

  /** Empties the draft at once, though the journal keeps the text until `deliver` has stored it. */
  async send(deliver: (text: string) => Promise<unknown>): Promise<void> {
    const text = this.value;
    const delivered = deliver(text).catch((failure: unknown) => {
      void this.restore(text);
      report(failure);
    });
    this.#writes = Promise.all([this.#writes, delivered]);
    await this.edit("");
  }

  async #save(): Promise<void> {
    const text = this.value;
    if (text !== this.#saved)
      await api.saveDraft(this.#key, { text, attachments: [] }).then(() => (this.#saved = text), report);
  }
}
