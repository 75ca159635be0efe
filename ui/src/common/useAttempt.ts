import { useState } from "react";
import type { Problem } from "../platform";

interface Attempt {
  attempt: (work: () => Promise<unknown>) => Promise<void>;
  isBusy: boolean;
  /** Why the last attempt failed. */
  problem: Problem | null;
}

/** For commands whose failure is shown in place, since a dialog covers the window's alerts. */
export function useAttempt(): Attempt {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem | null>(null);

  async function attempt(work: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setProblem(null);
    await work().catch(setProblem);
    setBusy(false);
  }

  return { attempt, isBusy, problem };
}
