import type { ReactElement } from "react";
import type { Suggestion } from "./suggest";
import type { Offer } from "./useSuggestions";

export const LIST_ID = "suggestions";

export function optionId(index: number): string {
  return `${LIST_ID}-${index}`;
}

interface Props {
  offer: Offer;
  active: number;
  onAccept: (suggestion: Suggestion) => void;
}

export function Suggestions({ offer: { items, note }, active, onAccept }: Props): ReactElement | null {
  if (items.length === 0) return note ? <output className="suggestions muted">{note}</output> : null;
  return (
    <div className="suggestions" id={LIST_ID} role="listbox" aria-label="Suggestions">
      {items.map((item, index) => (
        <div
          key={`${item.name} ${item.detail}`}
          id={optionId(index)}
          ref={index === active ? reveal : undefined}
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onMouseDown={(event) => {
            event.preventDefault();
            onAccept(item);
          }}
        >
          <item.icon />
          <strong className="ellipsis">{item.name}</strong>
          <span className="ellipsis muted">{item.detail}</span>
        </div>
      ))}
    </div>
  );
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: "nearest" });
}
