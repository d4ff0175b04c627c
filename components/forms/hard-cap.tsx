import { useState } from "react";
import { InputField } from "@/components/ui/field";
import { formatCountOf, formatUsd } from "@/lib/engine/format";
import type { Cap } from "@/lib/engine/models/cap";

const UNITS = {
  maxUsd: { label: "Hard cap (US dollars)", min: 0.01, step: "any", format: formatUsd },
  maxTokens: { label: "Hard cap (tokens)", min: 1, format: (max: number) => formatCountOf(max, "token") },
};

interface HardCapProps {
  name: keyof Cap;
  suggested: Required<Cap>;
  /** Where the suggested figure comes from. */
  hint?: string;
}

const ROOM = "The estimate, with room for one more call at its worst. No call is made that could pass the cap.";

/** It opens at a cap that lets the work finish, and says so when a lower one may not. */
export function HardCap({ name, suggested, hint = ROOM }: HardCapProps) {
  const [typed, setTyped] = useState(String(suggested[name]));
  const { format, ...unit } = UNITS[name];
  const warning = typed !== "" && Number(typed) < suggested[name] && (
    <span className="text-warn">
      This may stop it early, even at once: a call is made only if the cap has room for it with no cache and the longest
      reply. {format(suggested[name])} should be enough.
    </span>
  );
  return (
    <InputField
      required
      type="number"
      name={name}
      {...unit}
      hint={<span aria-live="polite">{warning || hint}</span>}
      value={typed}
      onValue={setTyped}
    />
  );
}
