// The only module that knows Tauri.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { Batch } from "./generated";

export const batches = new Channel<Batch>();

const attached = invoke("attach", { batches });

/** Runs a command of the API. It rejects with a `Problem`. */
export async function call<Result>(name: string, args: Record<string, unknown>): Promise<Result> {
  await attached;
  return invoke<Result>("call", { name, arguments: args });
}
