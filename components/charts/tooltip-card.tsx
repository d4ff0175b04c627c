import type { ReactNode } from "react";
import { Swatch } from "./legend";

export interface Tip {
  title: string;
  rows: { label: string; value: string; color?: string }[];
  footer?: ReactNode;
}

export function TooltipCard({ title, rows, footer }: Tip) {
  return (
    <div className="max-w-72 rounded-lg border bg-surface px-3 py-2 text-xs shadow-lg">
      <p className="font-medium">{title}</p>
      <dl className="mt-1 grid gap-0.5">
        {rows.map(({ label, value, color }) => (
          <div key={`${label} ${color}`} className="flex items-center gap-1.5">
            <dt className="mr-auto flex min-w-0 items-center gap-1.5 pr-3 text-muted">
              {color && <Swatch color={color} />}
              <span className="truncate">{label}</span>
            </dt>
            <dd className="whitespace-nowrap font-medium">{value}</dd>
          </div>
        ))}
      </dl>
      {footer && <p className="mt-1.5 border-t pt-1.5 text-muted">{footer}</p>}
    </div>
  );
}
