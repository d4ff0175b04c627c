import { and, eq, sql } from "drizzle-orm";
import { batched, type Several } from "@/db/batched";
import { given, prepared } from "@/db/prepared";
import { connections } from "@/db/schema/connections";
import { experiments } from "@/db/schema/experiments";
import { allowances } from "@/db/schema/written";
import type { Db } from "@/db/types";
import { priceBook } from "@/lib/engine/billing/price-book";
import { resolveEndpoint } from "@/lib/engine/models/endpoint";
import type { Dialect } from "@/lib/gateway/dialects/dialect";
import { providerHeaders } from "@/lib/gateway/headers";
import { modeOf } from "@/lib/gateway/outlook";
import { log } from "@/lib/server/log";
import { asChosen, endpointOf } from "../connections/rows";
import { found, ServiceError } from "../error";
import { pricingColumn, wholePricing } from "../prices/pricing";
import type { Context, Scope } from "../service";
import { cannotCheck } from "./authenticate";
import { promptly } from "./patience";

const isItsConnection = and(
  eq(connections.workspaceId, experiments.workspaceId),
  eq(connections.id, sql`(${experiments.agent} #>> '{connection,id}')::uuid`),
);

const experimentOf = prepared((db) =>
  db
    .select({
      ...{ experiment: experiments, connection: connections, cap: allowances },
      pricing: pricingColumn(given("workspaceId")),
    })
    .from(experiments)
    .innerJoin(allowances, eq(allowances.id, experiments.id))
    .leftJoin(connections, isItsConnection)
    .where(and(eq(experiments.workspaceId, given("workspaceId")), eq(experiments.id, given("id")))),
);

const readShared = batched(
  async (db, asked: Several<{ workspaceId: string; id: string }>) => {
    const [{ workspaceId, id }] = asked;
    const { pricing, ...row } = found(await experimentOf(db).execute({ workspaceId, id }), "experiment");
    const whole = { ...row, pricing: await wholePricing({ db, workspaceId }, pricing) };
    return asked.map(() => whole);
  },
  ({ workspaceId, id }) => `${workspaceId} ${id}`,
);

const read = ({ db, workspaceId }: Scope, id: string) => readShared(db, { workspaceId, id });

/** By id, the experiments that this process has served. They are read only while the database fails. */
const lastKnown = new WeakMap<Db, Map<string, Awaited<ReturnType<typeof read>>>>();

async function readOrRemember(scope: Scope, id: string) {
  const known = lastKnown.get(scope.db) ?? new Map<string, Awaited<ReturnType<typeof read>>>();
  lastKnown.set(scope.db, known);
  try {
    const row = await promptly(read(scope, id));
    known.set(id, row);
    return { ...row, isFromMemory: false };
  } catch (err) {
    if (err instanceof ServiceError) throw err;
    log.warn({ err }, "The gateway could not read its database");
    const row = known.get(id);
    if (row?.experiment.workspaceId !== scope.workspaceId) throw cannotCheck("this address");
    return { ...row, isFromMemory: true };
  }
}

/** So that an outage revives no test that had ended, and no connection that was deleted. */
export async function recheckExperiments(db: Db): Promise<void> {
  const known = lastKnown.get(db);
  for (const [id, { experiment }] of known ?? []) {
    const row = await read({ db, workspaceId: experiment.workspaceId }, id).catch((error) => {
      if (!(error instanceof ServiceError)) throw error;
    });
    if (row && row.experiment.status !== "ended") known?.set(id, row);
    else known?.delete(id);
  }
}

/** An experiment with its prices and a way to reach its provider. */
export async function openExperiment(context: Context, id: string) {
  const { experiment, connection, cap, pricing, isFromMemory } = await readOrRemember(context, id);
  const { name } = experiment.agent.connection;
  const endpoint = endpointOf(context, asChosen(connection, experiment.agent.connection));
  const { provider, apiKey = "" } = endpoint;
  const { baseURL } = resolveEndpoint(endpoint, context.outbound).server;

  return {
    experiment,
    apiKey,
    prices: priceBook(pricing),
    /** Null unless it refuses requests. */
    hardCap: modeOf(cap) === "stop" ? cap : null,
    /** The database failed, so all this is as it was last known. */
    isFromMemory,
    /** The first of these APIs that the provider serves, and a way to send the request there. */
    sender(dialects: Dialect[], path: string, request: AgentRequest) {
      const query = new URL(request.url).searchParams;
      for (const dialect of dialects) {
        const place = dialect.locate(provider, path, query);
        if (place === null) continue;
        const headers = providerHeaders(request.headers, endpoint, dialect);
        const send: Send = (body, signal) =>
          context.outbound(`${baseURL}/${place}`, { method: request.method, headers, body: body as BodyInit, signal });
        return { dialect, send };
      }
      throw new ServiceError(
        "invalid",
        `${name} does not take ${dialects[0]?.name}, and the gateway does not translate.`,
      );
    },
  };
}

export type AgentRequest = Pick<Request, "method" | "url" | "headers" | "signal">;
export type Opened = Awaited<ReturnType<typeof openExperiment>>;
export type Send = (body: Buffer | undefined, signal: AbortSignal) => Promise<Response>;
