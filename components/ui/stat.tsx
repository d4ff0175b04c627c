import type { ReactNode } from "react";
import { Card } from "./card";
import { cn } from "./cn";

interface StatProps {
  label: ReactNode;
  value: ReactNode;
  hint?: ReactNode;
  tone?: "better" | "worse";
  className?: string;
}

export function Stat({ label, value, hint, tone, className }: StatProps) {
  return (
    <Card className={cn("p-4", className)}>
      <dl>
        <dt className="text-[13px] text-muted">{label}</dt>
        <dd
          className={cn(
            "mt-1 font-semibold text-xl tracking-tight sm:text-2xl",
            tone === "better" && "text-better",
            tone === "worse" && "text-worse",
          )}
        >
          {value}
        </dd>
        {hint && <dd className="mt-1 text-muted text-xs">{hint}</dd>}
      </dl>
    </Card>
  );
}
