import { connections } from "@/db/schema/connections";
import { connectModel } from "@/lib/engine/models/client";
import { type Payer, paying } from "@/lib/engine/models/paying";
import type { ModelClient, Sender } from "@/lib/engine/models/types";
import type { WriterRequest } from "@/lib/engine/strategies/writing/request";
import { type ChosenModel, replyKey } from "@/lib/engine/strategies/writing/write";
import { asChosen, endpointOf } from "../connections/rows";
import { own } from "../own";
import type { Context } from "../service";
import { noteRetry, storedCap } from "./allowance";

/** Each attempt reads the connection anew, so that it never uses a key that was deleted or replaced. */
export function senderFor(context: Context, { connection, model, settings }: ChosenModel): Sender {
  return {
    model,
    async send(request) {
      const row = await own(context, connections).find(connection.id);
      const endpoint = endpointOf(context, asChosen(row, connection));
      return connectModel({ ...endpoint, model }, settings, context.outbound).send(request);
    },
  };
}

type Paying = Pick<Payer, "prices" | "store" | "stop"> & { model: ChosenModel; allowanceId: string };

/** Pays for each key once: over restarts, and however many processes ask at the same time. */
export function paidClient(context: Context, { model, allowanceId, ...payer }: Paying): ModelClient {
  return paying(senderFor(context, model), {
    ...payer,
    hold: storedCap(context, allowanceId, model.connection),
    onRetry: (key, retry) => noteRetry(context, allowanceId, key, retry),
  });
}

/** For `writeText`, with each request as its own key. `hangUp` ends the calls under way. */
export function payingAsk(context: Context, { hangUp, ...terms }: Paying & { hangUp?: AbortSignal }) {
  const client = paidClient(context, terms);
  return (request: WriterRequest, draw = 0) =>
    client.call({ ...request, signal: hangUp }, replyKey(terms.model, request, draw));
}
