import { formatCount, formatTokens, formatUsd } from "@/lib/engine/format";
import type { Cap } from "@/lib/engine/models/cap";
import { formatRange } from "@/lib/engine/range";
import type { CallQuote } from "@/lib/server/services/written/quote";
import type { ActionResult } from "@/lib/server/web/action";
import { HardCap } from "./hard-cap";
import { StartForm } from "./start-form";

interface QuoteFormProps {
  quote: CallQuote;
  callsHint: string;
  /** What the provider will see, as the subject of a sentence. */
  sent: string;
  label: string;
  onStart(cap: Cap): Promise<ActionResult>;
}

const UNPRICED = { value: "Unpriced", hint: "No price is known for this model." };

export function QuoteForm({ quote, callsHint, sent, label, onStart }: QuoteFormProps) {
  const { costUsd, tokens, calls, recipient } = quote;
  return (
    <StartForm
      label={label}
      onStart={({ maxUsd, maxTokens }) => onStart({ maxUsd, maxTokens })}
      cost={costUsd ? { value: formatRange(costUsd, formatUsd), hint: "without a prompt cache" } : UNPRICED}
      tokens={{ value: formatRange(tokens, formatTokens), hint: "input and output" }}
      size={{ label: "Calls", value: formatRange(calls, formatCount), hint: callsHint }}
      sent={
        <>
          {sent} will be sent to <strong className="font-medium">{recipient}</strong>. Detected secrets are masked
          first.
        </>
      }
    >
      <HardCap name={costUsd ? "maxUsd" : "maxTokens"} suggested={quote.suggestedCap} />
    </StartForm>
  );
}
