import { Check, Copy } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { Button } from "./Button";

export function CopyButton({ text }: { text: string }): ReactElement {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), 1500) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <Button
      look="quiet"
      icon={copied ? Check : Copy}
      label={copied ? "Copied" : "Copy"}
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
    />
  );
}
