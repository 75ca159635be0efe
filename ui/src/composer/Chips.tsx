import { File, Image, Sparkles, X } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../common/Button";
import { baseName } from "../common/format";
import type { Attachment } from "../platform";
import { sourceOf } from "./drafts";

const ICONS = { image: Image, imageUrl: Image, file: File, skill: Sparkles };

interface Props {
  attachments: Attachment[];
  onChange: (attachments: Attachment[]) => void;
}

export function Chips({ attachments, onChange }: Props): ReactElement {
  return (
    <ul className="chips" aria-label="Attachments">
      {attachments.map((attachment) => {
        const Icon = ICONS[attachment.kind];
        const name = nameOf(attachment);
        const remove = (): void => onChange(attachments.filter((other) => other !== attachment));
        return (
          <li key={sourceOf(attachment)} title={"path" in attachment ? attachment.path : undefined}>
            <Icon />
            <span className="ellipsis">{name}</span>
            <Button look="quiet" icon={X} label={`Remove ${name}`} onClick={remove} />
          </li>
        );
      })}
    </ul>
  );
}

function nameOf(attachment: Attachment): string {
  if (attachment.kind === "imageUrl") return "Picture";
  return attachment.kind === "skill" ? attachment.name : baseName(attachment.path);
}
