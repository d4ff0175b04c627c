import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

export function Warnings({ texts, action }: { texts: string[]; action?: ReactNode }) {
  if (texts.length === 0) return null;
  return (
    <Notice tone="warn" action={action}>
      <ul aria-label="Warnings" className="grid gap-1">
        {texts.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </Notice>
  );
}
