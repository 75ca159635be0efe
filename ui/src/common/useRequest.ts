import { useEffect, useState } from "react";
import { messageOf } from "../state/alerts";

export interface Outcome<Value> {
  value?: Value;
  error?: string;
}

/** The outcome of `request`, which is made again whenever the function changes. Empty until then. */
export function useRequest<Value>(request: (() => Promise<Value>) | null): Outcome<Value> {
  const [settled, setSettled] = useState<Outcome<Value> & { request?: unknown }>({});
  useEffect(() => {
    let current = true;
    request?.().then(
      (value) => current && setSettled({ request, value }),
      (failure: unknown) => current && setSettled({ request, error: messageOf(failure) }),
    );
    return () => {
      current = false;
    };
  }, [request]);
  return settled.request === request ? settled : {};
}
