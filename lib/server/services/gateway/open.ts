import { and, eq, sql } from "drizzle-orm";
import { given, prepared } from "@/db/prepared";
import { connections } from "@/db/schema/connections";
import { experiments } from "@/db/schema/experiments";
import { allowances } from "@/db/schema/written";
import { priceBook } from "@/lib/engine/billing/price-book";
import { resolveEndpoint } from "@/lib/engine/models/endpoint";
import type { Dialect } from "@/lib/gateway/dialects/dialect";
import { providerHeaders } from "@/lib/gateway/headers";
import { asChosen, endpointOf } from "../connections/rows";
import { found, ServiceError } from "../error";
import { pricingColumn, wholePricing } from "../prices/pricing";
import type { Context } from "../service";

const isItsConnection = and(
  eq(connections.workspaceId, experiments.workspaceId),
  eq(connections.id, sql`(${experiments.agent} #>> '{connection,id}')::uuid`),
);

const experimentOf = prepared((db) =>
  db
    .select({
      ...{ experiment: experiments, connection: connections, maxTokens: allowances.maxTokens },
      pricing: pricingColumn(given("workspaceId")),
    })
    .from(experiments)
    .innerJoin(allowances, eq(allowances.id, experiments.id))
    .leftJoin(connections, isItsConnection)
    .where(and(eq(experiments.workspaceId, given("workspaceId")), eq(experiments.id, given("id")))),
);

/** An experiment that takes requests, with its prices and a way to reach its provider. */
export async function openExperiment(context: Context, id: string) {
  const rows = await experimentOf(context.db).execute({ workspaceId: context.workspaceId, id });
  const { experiment, connection, maxTokens, pricing } = found(rows, "experiment");
  if (experiment.status === "ended") throw new ServiceError("forbidden", "This experiment has ended.");
  const { name } = experiment.agent.connection;
  const endpoint = endpointOf(context, asChosen(connection, experiment.agent.connection));
  const { provider, apiKey = "" } = endpoint;
  const { baseURL } = resolveEndpoint(endpoint, context.outbound).server;

  return {
    experiment,
    apiKey,
    prices: priceBook(await wholePricing(context, pricing)),
    hasTokenCap: maxTokens !== null,
    /** The first of these APIs that the provider serves, and a way to send the request there. */
    sender(dialects: Dialect[], path: string, request: Request) {
      const query = new URL(request.url).searchParams;
      for (const dialect of dialects) {
        const place = dialect.locate(provider, path, query);
        if (place === null) continue;
        const headers = providerHeaders(request.headers, endpoint, dialect);
        const send: Send = (body, signal) =>
          context.outbound(`${baseURL}/${place}`, { method: request.method, headers, body, signal });
        return { dialect, send };
      }
      throw new ServiceError(
        "invalid",
        `${name} does not take ${dialects[0]?.name}, and the gateway does not translate.`,
      );
    },
  };
}

export type Send = (body: string | undefined, signal: AbortSignal) => Promise<Response>;
