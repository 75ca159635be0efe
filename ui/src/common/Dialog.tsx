import { Dialog as Base } from "@base-ui/react/dialog";
import type { ReactElement, ReactNode } from "react";
import "./dialog.css";

interface Props {
  title: string;
  className?: string;
  /** Called for Escape and for a click outside. The dialog is open for as long as it is rendered. */
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, className = "", onClose, children }: Props): ReactElement {
  return (
    <Base.Root open onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className="dialog-backdrop" />
        <Base.Popup className={`dialog ${className}`}>
          <Base.Title>{title}</Base.Title>
          {children}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
