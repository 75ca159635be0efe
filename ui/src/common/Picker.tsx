import { Select } from "@base-ui/react/select";
import { Check, ChevronDown, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import "./picker.css";

export interface Option<Value> {
  value: Value;
  name: string;
  description?: string;
}

interface Props<Value> {
  label: string;
  icon?: LucideIcon;
  className?: string;
  /** Null while it is unknown. */
  value: Value | null;
  options: Option<Value>[];
  onChange: (value: Value) => void;
  onOpen?: () => void;
  /** Moves the focus, which otherwise returns to the picker. */
  onClose?: () => void;
}

export function Picker<Value extends string>(props: Props<Value>): ReactElement {
  const { label, icon: Icon, className = "", value, options, onChange, onOpen, onClose } = props;
  return (
    <Select.Root<Value>
      value={value}
      disabled={options.length === 0}
      onValueChange={(chosen) => chosen !== null && chosen !== value && onChange(chosen)}
      onOpenChange={(open) => (open ? onOpen : onClose)?.()}
    >
      <Select.Trigger
        className={`button quiet picker ${className}`}
        aria-label={label}
        onKeyDown={(event) => {
          // Typeahead would change the value unseen: the f of "fix" would choose Full access.
          if (/^\S$/u.test(event.key)) event.preventBaseUIHandler();
        }}
      >
        {Icon && <Icon />}
        <span className="ellipsis">
          {options.find((option) => option.value === value)?.name ?? value ?? label}
        </span>
        <ChevronDown className="picker-arrow" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Positioner side="top" align="start" sideOffset={6} alignItemWithTrigger={false}>
          <Select.Popup className="picker-popup" finalFocus={!onClose}>
            {options.map((option) => (
              <Select.Item
                key={option.value}
                value={option.value}
                label={option.name}
                className="picker-option"
              >
                <Select.ItemText>{option.name}</Select.ItemText>
                <Select.ItemIndicator>
                  <Check />
                </Select.ItemIndicator>
                {option.description && <small>{option.description}</small>}
              </Select.Item>
            ))}
          </Select.Popup>
        </Select.Positioner>
      </Select.Portal>
    </Select.Root>
  );
}
