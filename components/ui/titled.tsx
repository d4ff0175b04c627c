import type { ReactNode } from "react";
import { cn } from "./cn";

interface TitledProps {
  title: ReactNode;
  detail: ReactNode;
  as?: "p" | "h2" | "h3";
  className?: string;
}

/** A name over a quieter line. */
export function Titled({ title, detail, as: Title = "p", className }: TitledProps) {
  return (
    <div className={cn("wrap-anywhere min-w-0", className)}>
      <Title className="font-medium">{title}</Title>
      <p className="text-[13px] text-muted">{detail}</p>
    </div>
  );
}
