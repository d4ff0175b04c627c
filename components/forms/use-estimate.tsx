import { Calculator } from "lucide-react";
import { type SubmitEvent, useEffect, useEffectEvent, useState, useTransition } from "react";
import { attempt } from "@/components/ui/attempt";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { ActionResult } from "@/lib/server/web/action";

/** A form's draft and its estimate, which stands only for the very draft that it was made for. `atOnce` estimates the first. */
export function useEstimate<Draft, Quote>(
  initial: () => Draft,
  ask: (draft: Draft) => Promise<ActionResult<Quote>>,
  atOnce = false,
) {
  const [draft, setDraft] = useState(initial);
  const [asked, setAsked] = useState<{ draft: Draft; result: ActionResult<Quote> } | null>(null);
  const [pending, startTransition] = useTransition();
  const result = asked?.draft === draft ? asked.result : null;

  const estimate = () => startTransition(async () => setAsked({ draft, result: await attempt(() => ask(draft)) }));
  const estimateFirst = useEffectEvent(estimate);
  useEffect(() => void (atOnce && estimateFirst()), [atOnce]);

  return {
    draft,
    estimate,
    pending,
    error: result?.ok === false ? result.error : null,
    quote: result?.ok ? result.value : null,
    onChange: (change: Partial<Draft>) => setDraft((current) => ({ ...current, ...change })),
    onSubmit(event: SubmitEvent) {
      event.preventDefault();
      estimate();
    },
    /** The end of the form, until there is an estimate. */
    footer: !result?.ok && (
      <div className="sticky bottom-0 -mb-8 grid gap-3 border-t bg-canvas py-3">
        {result && <Notice tone="error">{result.error}</Notice>}
        <Button type="submit" variant="primary" className="justify-self-end" pending={pending}>
          <Calculator /> Estimate this run
        </Button>
      </div>
    ),
  };
}
