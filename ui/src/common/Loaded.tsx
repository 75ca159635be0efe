import { useMemo, useState, type ReactElement, type ReactNode } from "react";
import { Button } from "./Button";
import { Notice } from "./Notice";
import { useRequest } from "./useRequest";

interface Props<Item> {
  /** Read again whenever the function changes. */
  read: () => Promise<Item[]>;
  empty: string;
  children: (items: Item[], reload: () => void) => ReactNode;
}

/** A list that is read on demand, with its loading, empty and error states. */
export function Loaded<Item>({ read, empty, children }: Props<Item>): ReactElement {
  const [round, setRound] = useState({});
  const reload = (): void => setRound({});
  const { request } = useMemo(() => ({ round, request: () => read() }), [read, round]);
  const { value, error } = useRequest(request);
  if (error) {
    return (
      <Notice tone="alert" title={error}>
        <Button onClick={reload}>Try again</Button>
      </Notice>
    );
  }
  if (!value?.length) return <p className="placeholder">{value ? empty : "Loading…"}</p>;
  return <>{children(value, reload)}</>;
}
