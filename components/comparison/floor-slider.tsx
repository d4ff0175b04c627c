"use client";

import { useEffect, useEffectEvent, useId, useOptimistic, useState, useTransition } from "react";
import { useSetQuery } from "@/components/ui/use-query";
import { MIN_FLOOR_PERCENT } from "@/lib/engine/plan/floors";

/** A screen reader moves it with neither a key nor a pointer, so a pause counts as letting go. */
const PAUSE_MS = 300;

export function FloorSlider({ percent }: { percent: number }) {
  const id = useId();
  const [moved, setMoved] = useState<number | null>(null);
  const [asked, showAsked] = useOptimistic(percent);
  const [pending, startTransition] = useTransition();
  const setQuery = useSetQuery();
  const value = moved ?? asked;

  function commit() {
    setMoved(null);
    if (value === asked) return;
    startTransition(() => {
      showAsked(value);
      setQuery("floor", String(value));
    });
  }
  const onPause = useEffectEvent(commit);
  useEffect(() => {
    if (moved === null) return;
    const timer = setTimeout(() => onPause(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [moved]);

  return (
    <div className="grid gap-1.5 print:hidden">
      <label htmlFor={id} className="flex justify-between text-[13px] text-muted">
        Minimum facts kept <span className="font-medium text-ink">{value}%</span>
      </label>
      <input
        id={id}
        type="range"
        min={MIN_FLOOR_PERCENT}
        max={100}
        value={value}
        aria-busy={pending}
        className="h-6 w-full accent-accent"
        onChange={({ target }) => setMoved(target.valueAsNumber)}
        onPointerUp={commit}
        onKeyUp={commit}
      />
      <p className="text-muted text-xs">A setting must keep this share of the facts that the agent needed.</p>
    </div>
  );
}
