import { connections } from "@/db/schema/connections";
import type { Endpoint } from "@/lib/engine/models/endpoint";
import { ModelError } from "@/lib/engine/models/types";
import type { ChosenModel } from "@/lib/engine/strategies/writing/write";
import { own } from "../own";
import type { Context, Scope } from "../service";
import { unsealKey } from "./keys";

export type ConnectionRow = typeof connections.$inferSelect;

export const loadConnection = (scope: Scope, id: string) => own(scope, connections).load(id, "connection");

export function connectionGone({ name, host }: ChosenModel["connection"]): ModelError {
  return new ModelError(`The connection ${name} was deleted, or no longer leads to ${host}.`, "connection");
}

/** The user agreed to one host seeing the text, so a connection that now leads elsewhere is refused. */
export function leadsTo(
  row: ConnectionRow | null | undefined,
  { host }: ChosenModel["connection"],
): row is ConnectionRow {
  return row != null && new URL(row.baseUrl).host === host;
}

export function asChosen(row: ConnectionRow | null | undefined, chosen: ChosenModel["connection"]): ConnectionRow {
  if (leadsTo(row, chosen)) return row;
  throw connectionGone(chosen);
}

/** With the key in the clear, so it must never leave the server. */
export function endpointOf({ secret }: Context, row: ConnectionRow): Endpoint {
  const apiKey = row.sealedKey === null ? undefined : unsealKey(secret, row, row.sealedKey);
  if (apiKey === null) {
    throw new ModelError(
      `The key of ${row.name} was saved under another TURNWEIGH_SECRET. Give every server and worker that secret, or enter the key again.`,
      "connection",
    );
  }
  return { provider: row.provider, baseUrl: row.baseUrl, apiKey };
}
