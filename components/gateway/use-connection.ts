import { useRef, useState } from "react";
import { saveAndTest } from "@/app/(app)/settings/models/actions";
import { unusedName } from "@/lib/engine/lists";
import { PROVIDERS, providerForModel } from "@/lib/engine/models/providers";
import type { ConnectionSummary } from "@/lib/server/services/connections/list";
import type { ActionResult } from "@/lib/server/web/action";

export interface TypedConnection {
  apiKey?: string;
  baseUrl?: string;
}

/** The connection for a model: the one chosen, else one that serves it. An empty id stands for a new one. */
export function useConnection(connections: ConnectionSummary[], model: string) {
  const [chosenId, choose] = useState<string>();
  const saved = useRef<{ id: string; name: string }>(undefined);
  const hosted = providerForModel(model);
  const provider = hosted ?? "openai-compatible";
  const usable = connections.filter(({ key }) => key !== "unreadable");
  const fitting =
    usable.find((own) => own.provider === hosted) ??
    usable.find(({ models }) => models.includes(model)) ??
    (hosted ? undefined : usable[0]);
  const id = chosenId ?? fitting?.id ?? "";

  /** A new one is saved and tried first, so that a wrong key shows here and not in the agent. */
  async function ensure({ apiKey, baseUrl }: TypedConnection): Promise<ActionResult<string>> {
    if (id) return { ok: true, value: id };
    choose("");
    const name =
      saved.current?.name ??
      unusedName(
        PROVIDERS[provider].label,
        connections.map(({ name }) => name),
      );
    const result = await saveAndTest({ id: saved.current?.id, name, provider, apiKey, baseUrl });
    if (!result.ok) return result;
    const { id: newId, failure } = result.value;
    saved.current = { id: newId, name };
    return failure ? { ok: false, error: failure } : { ok: true, value: newId };
  }
  return { id, provider, choose, ensure };
}
