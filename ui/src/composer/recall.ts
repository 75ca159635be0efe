import { api } from "../platform";
import type { Draft } from "./drafts";

/** Walks through a conversation's earlier prompts, for as long as the draft is empty or one of them. */
export class Recall {
  readonly #conversation: string | null;
  readonly #draft: Draft;
  #prompts: string[] = [];
  #index = -1;

  constructor(conversation: string | null, draft: Draft) {
    this.#conversation = conversation;
    this.#draft = draft;
  }

  get isPossible(): boolean {
    const { text } = this.#draft.value;
    return text === "" || text === this.#prompts[this.#index];
  }

  /** A step of 1 goes to an older prompt, and -1 to a newer one. */
  async step(by: number): Promise<void> {
    if (this.#draft.value.text === "") {
      if (by < 0 || this.#conversation === null) return;
      this.#index = -1;
      this.#prompts = await api.readPromptHistory(this.#conversation);
      if (!this.isPossible) return;
    }
    this.#index = Math.min(this.#index + by, this.#prompts.length - 1);
    await this.#draft.edit({ text: this.#prompts[this.#index] ?? "" });
  }
}
