import { ServiceError } from "@/lib/server/services/error";
import { apiRoute } from "@/lib/server/web/api-route";
import type { operation } from "./operation";
import { actionChecks } from "./operations/action-checks";
import { armComparisons } from "./operations/arm-comparisons";
import { alerts, budgets } from "./operations/budgets";
import { changes } from "./operations/changes";
import { comparisons } from "./operations/comparisons";
import { experiments } from "./operations/experiments";
import { invoices } from "./operations/invoices";
import { otlp } from "./operations/otlp";
import { outcomes } from "./operations/outcomes";
import { reviews } from "./operations/reviews";
import { connections, runs } from "./operations/runs";
import { spend } from "./operations/spend";
import { sync } from "./operations/sync";
import { traces } from "./operations/traces";

export const GROUPS: Record<string, Record<string, ReturnType<typeof operation>>> = {
  traces,
  sync,
  spend,
  budgets,
  alerts,
  reviews,
  invoices,
  changes,
  outcomes,
  comparisons,
  armComparisons,
  checks: actionChecks,
  runs,
  connections,
  otlp,
  experiments,
};

const OPERATIONS = Object.values(GROUPS).flatMap((group) => Object.values(group));

/** Next's own answer would skip the key and the error's shape. */
const unknownRoute = apiRoute(async () => {
  throw new ServiceError("not-found", "There is no such route. /api/openapi.json lists them.");
});

/** Serves the operation that has a request's path and method. A fixed path, such as /runs/paired, goes before an id. */
export async function serveOperation(request: Request, { params }: { params: Promise<{ path?: string[] }> }) {
  const { path = [] } = await params;
  const at = (segments: string[]) => OPERATIONS.filter((known) => known.path === `/${segments.join("/")}`);
  const fixed = at(path);
  const offered = fixed.length > 0 ? fixed : at(path.map((segment, index) => (index === 1 ? "{id}" : segment)));
  const method = request.method === "HEAD" ? "get" : request.method.toLowerCase();
  const handler = offered.length > 0 ? offered.find((known) => known.method === method)?.handler : unknownRoute;
  return handler?.(request, { params: Promise.resolve({ id: path[1] ?? "" }) }) ?? new Response(null, { status: 405 });
}
