// The three ways in which files reach a draft.

import { api, follow, type Chosen } from "../platform";
import type { Draft } from "./drafts";
import { MAX_ATTACHMENTS, MAX_PASTED_MIB } from "./limits";

export async function pickFiles(draft: Draft): Promise<void> {
  await add(draft, await api.pickAttachments());
}

/** Attaches what is dropped on the window, until the returned function is called. */
export function acceptDrops(draft: Draft): () => void {
  return follow({ topic: "drops" }, (chosen) => {
    void add(draft, chosen);
    return true;
  });
}

/** Gives whether the paste was taken. Text is left to the field, where it can be undone. */
export function pasteFiles(draft: Draft, data: DataTransfer): boolean {
  if (data.getData("text/plain") !== "") return false;
  const files = data.files.length > 0 ? Promise.resolve([...data.files]) : readPictures();
  files.then((files) => store(draft, files)).catch((failure: unknown) => draft.report(failure));
  return true;
}

/** WebKitGTK's paste event lists no picture, but the clipboard may be read during it. */
async function readPictures(): Promise<File[]> {
  const items = await navigator.clipboard.read().catch(() => []);
  const pictures = items.filter(({ types }) => types.includes("image/png"));
  return Promise.all(pictures.map(async (item) => new File([await item.getType("image/png")], "image.png")));
}

async function store(draft: Draft, files: File[]): Promise<void> {
  if (!hasRoom(draft, files.length)) return;
  const storeOne = async (file: File): Promise<void> => {
    if (file.size > MAX_PASTED_MIB << 20)
      return draft.report(`${file.name} cannot be attached: it is larger than ${MAX_PASTED_MIB} MiB.`);
    await draft.attach([await api.storeAttachment(file.name, await toBase64(file))]);
  };
  await Promise.all(files.map(storeOne));
}

async function add(draft: Draft, { attachments, refusals }: Chosen): Promise<void> {
  for (const refusal of refusals) draft.report(refusal);
  if (hasRoom(draft, attachments.length)) await draft.attach(attachments);
}

function hasRoom(draft: Draft, count: number): boolean {
  const fits = draft.value.attachments.length + count <= MAX_ATTACHMENTS;
  if (!fits) draft.report(`A message takes at most ${MAX_ATTACHMENTS} attachments.`);
  return fits;
}

function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result).split(",")[1] ?? ""));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}
