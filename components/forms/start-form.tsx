import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Form, FormError, type Named, Submit } from "@/components/ui/form";
import { type Figure, Stats } from "@/components/ui/stat";
import type { Cap } from "@/lib/engine/models/cap";
import type { ActionResult } from "@/lib/server/web/action";

interface StartFormProps {
  cost: Omit<Figure, "label">;
  tokens: Omit<Figure, "label">;
  /** How much work it is. */
  size: Figure;
  /** What leaves the server, and for where. */
  sent: ReactNode;
  label: string;
  onStart(given: Cap & { title: string }): Promise<ActionResult>;
  /** Its hard caps, and perhaps a title. */
  children: ReactNode;
}

const reveal = (form: HTMLFormElement | null) => void form?.scrollIntoView({ block: "center" });

export type TypedCap = Partial<Named<keyof Cap>>;

export function readCap({ maxUsd, maxTokens }: TypedCap): Cap {
  const read = (text?: string) => (text ? Number(text) : undefined);
  return { maxUsd: read(maxUsd), maxTokens: read(maxTokens) };
}

/** An estimate, who will see the text, and the only way to start paid work: with a cap. */
export function StartForm({ cost, tokens, size, sent, label, onStart, children }: StartFormProps) {
  return (
    <Form
      ref={reveal}
      send={({ title = "", ...cap }: TypedCap & { title?: string }) => onStart({ ...readCap(cap), title })}
      className="grid gap-3"
    >
      <Stats figures={[{ label: "Estimated cost", ...cost }, { label: "Estimated tokens", ...tokens }, size]} />
      <Card className="grid gap-4 p-4">
        <div className="grid gap-3 md:grid-cols-3">{children}</div>
        <FormError />
        <div className="flex flex-wrap items-center justify-between gap-3 border-t pt-4">
          <p className="wrap-anywhere min-w-0 flex-1 basis-64 text-[13px]">{sent}</p>
          <Submit>
            <Play /> {label}
          </Submit>
        </div>
      </Card>
    </Form>
  );
}
