"use client";
import { ChevronLeft, ChevronRight, LoaderCircle, type LucideIcon, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useOptimistic, useState, useTransition } from "react";
import { type Place, stepHref } from "@/components/trace/step-href";
import { Button, IconButton } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { useRouter } from "@/components/ui/navigation";
import { formatCount } from "@/lib/engine/format";

interface StepNavProps {
  path: string;
  place: Place & { step: number };
  steps: number;
  /** What it counts, where that is not what the page calls a step. */
  counts?: string;
  /** Null if no later step loses a fact; absent where no strategy is shown. */
  nextLossStep?: number | null;
  children: ReactNode;
}

export function StepNav({ path, place, steps, counts, nextLossStep, children }: StepNavProps) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [step, showStep] = useOptimistic(place.step);
  const [typed, setTyped] = useState<string | null>(null);

  function go(wanted: number) {
    const next = Math.max(0, Math.min(steps - 1, wanted));
    setTyped(null);
    if (next === step) return;
    startTransition(() => {
      showStep(next);
      router.push(stepHref(path, { ...place, step: next }), { scroll: false });
    });
  }

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const ownsKeys =
      event.target instanceof Element && event.target.closest("input, select, [role=menu], [role=dialog]");
    if (ownsKeys || event.repeat || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key === "ArrowLeft") go(step - 1);
    if (event.key === "ArrowRight") go(step + 1);
    if (event.key === "n" && nextLossStep != null) go(nextLossStep);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);

  const arrow = (by: number, label: string, key: string, icon: LucideIcon) => (
    <IconButton
      {...{ icon, label, title: `${label} (${key})` }}
      variant="secondary"
      className="size-9"
      disabled={step + by < 0 || step + by >= steps}
      onClick={() => go(step + by)}
    />
  );

  return (
    <nav aria-label="Steps" className="flex flex-wrap items-center gap-2">
      {arrow(-1, "Previous step", "←", ChevronLeft)}
      <form
        className="flex items-center gap-2 text-muted"
        onSubmit={(event) => {
          event.preventDefault();
          if (typed) go(Number(typed) - 1);
        }}
      >
        {counts}
        <Input
          aria-label={`Go to ${counts?.toLowerCase() ?? "step"}`}
          inputMode="numeric"
          className="w-18 px-2 text-center"
          value={typed ?? step + 1}
          onValue={(text) => setTyped(text.replace(/\D/g, ""))}
          onFocus={({ target }) => target.select()}
          onBlur={() => setTyped(null)}
        />
        of {formatCount(steps)}
      </form>
      {arrow(1, "Next step", "→", ChevronRight)}
      {nextLossStep !== undefined && (
        <Button
          title="Next step that lost a fact (N)"
          disabled={nextLossStep === null}
          onClick={() => go(nextLossStep ?? step)}
        >
          <SearchX className="max-sm:hidden" /> Next lost fact
        </Button>
      )}
      <span role="status" className="mr-auto text-muted max-sm:sr-only">
        {pending && <LoaderCircle aria-label="Loading" className="size-4 animate-spin" />}
      </span>
      {children}
    </nav>
  );
}
