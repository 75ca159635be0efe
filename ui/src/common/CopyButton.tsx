import { Check, Copy } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { Button } from "./Button";

interface Props {
  /** The text, or how to read it. */
  text: string | (() => Promise<string>);
  label?: string;
}

export function CopyButton({ text, label = "Copy" }: Props): ReactElement {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), 1500) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    // WebKit allows the write only during the click, so it is given a promise of the text.
    const blob = Promise.resolve(typeof text === "string" ? text : text()).then(
      (whole) => new Blob([whole], { type: "text/plain" }),
    );
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    setCopied(true);
  }

  return (
    <Button look="quiet" icon={copied ? Check : Copy} label={copied ? "Copied" : label} onClick={copy} />
  );
}
