import { useState, useTransition } from "react";
import type { ActionResult } from "@/lib/server/web/action";
import { attempt } from "./attempt";

/** Runs a server action, and keeps its error until the next one ends. */
export function useAction() {
  const [error, setError] = useState<string | null>(null);
  const [pending, startTransition] = useTransition();
  function run<Value>(action: () => Promise<ActionResult<Value>>, onDone?: (value: Value) => void) {
    startTransition(async () => {
      const result = await attempt(action);
      setError(result.ok ? null : result.error);
      if (result.ok) onDone?.(result.value);
    });
  }
  return { run, pending, error, setError };
}
