import { type PGlite, parse, protocol, type QueryOptions, type Results } from "@electric-sql/pglite";
import { GIVEN } from "./prepared";

/** Nothing else tells a plan here that its tables have grown. */
const RUNS_A_PLAN = 500;

const { serialize } = protocol;

const isPlain = (value: unknown) => value === null || typeof value === "string" || typeof value === "number";

/**
 * PGlite plans a statement at every run, which takes longer than running a short one. This keeps the plans of those
 * that are `prepared`, as a Postgres server does. The caller must have the connection to itself.
 */
export function keepingPlans(client: PGlite) {
  const plans = new Map<string, { name: string; runsLeft: number }>();

  async function query(text: string, params: unknown[], options?: QueryOptions): Promise<Results> {
    if (!text.includes(GIVEN) || !params.every(isPlain)) return client.query(text, params, options);
    const plan = plans.get(text) ?? { name: `kept ${plans.size}`, runsLeft: 0 };
    plans.set(text, plan);
    const { name, runsLeft } = plan;
    // If this run fails, the next plans again.
    plan.runsLeft = 0;
    const messages = await client.execProtocolStream(
      Buffer.concat([
        ...(runsLeft > 0 ? [] : [serialize.close({ type: "S", name }), serialize.parse({ name, text })]),
        serialize.bind({ statement: name, values: params.map((value) => (value === null ? null : `${value}`)) }),
        serialize.describe({ type: "P" }),
        serialize.execute(),
        serialize.sync(),
      ]),
    );
    plan.runsLeft = (runsLeft || RUNS_A_PLAN) - 1;
    return parse.parseResults(messages, client.parsers, options)[0] as Results;
  }

  return { query } as Pick<PGlite, "query">;
}
