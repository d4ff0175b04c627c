import { type SQL, sql } from "drizzle-orm";
import { given } from "./prepared";
import type { Db } from "./types";

const MOST_INPUTS = 100;
/** A statement that hangs, as on a dead connection, holds up the next for no longer. */
const STALL_MS = 250;
/** Postgres refused the statement, and perhaps for one row alone: bad data, a broken constraint, a deadlock, a limit. */
const REFUSED = /^(22|23|40|54)/;

export type Several<Input> = [Input, ...Input[]];

interface Waiting<Input, Output> {
  input: Input;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

/**
 * Lets callers share a statement and its commit. One who comes alone goes at once, and those who come meanwhile go
 * together in the next, so nobody gets an answer that is older than their question. `run` gives an output for each
 * input, and the inputs of one run have the same `laneOf`.
 */
export function batched<Input, Output>(
  run: (db: Db, inputs: Several<Input>) => Promise<Output[]>,
  laneOf: (input: Input) => string = () => "",
): (db: Db, input: Input) => Promise<Output> {
  type Batch = Waiting<Input, Output>[];
  const lanesOf = new WeakMap<Db, Map<string, Batch>>();

  async function answer(db: Db, batch: Batch): Promise<void> {
    try {
      const outputs = await run(db, batch.map(({ input }) => input) as Several<Input>);
      for (const [index, { resolve }] of batch.entries()) resolve(outputs[index] as Output);
    } catch (error) {
      const code = (error as { cause?: { code?: string } }).cause?.code ?? "";
      if (batch.length > 1 && REFUSED.test(code)) for (const one of batch) await answer(db, [one]);
      else for (const { reject } of batch) reject(error);
    }
  }

  async function drain(db: Db, waiting: Batch, onEmpty: () => void): Promise<void> {
    while (waiting.length > 0) {
      await new Promise((next) => {
        const stalled = setTimeout(next, STALL_MS);
        void answer(db, waiting.splice(0, MOST_INPUTS)).then(() => next(clearTimeout(stalled)));
      });
    }
    onEmpty();
  }

  return (db, input) =>
    new Promise((resolve, reject) => {
      const [lanes, lane] = [lanesOf.get(db) ?? new Map<string, Batch>(), laneOf(input)];
      const waiting = lanes.get(lane) ?? [];
      waiting.push({ input, resolve, reject });
      if (lanes.has(lane)) return;
      lanesOf.set(db, lanes.set(lane, waiting));
      void drain(db, waiting, () => lanes.delete(lane));
    });
}

/**
 * The table `name`, which each run of a statement gives by that name as a JSON list. Beside its `columns` it has
 * `index`, a row's position in the list.
 */
export function givenRows(name: string, columns: Record<string, string>): SQL {
  const typed = Object.entries(columns).map(([column, type]) => `"${column}" ${type}`);
  const rows = sql`json_to_recordset(${given(name)}::text::json) as (${sql.raw(typed.join(", "))})`;
  // The condition always holds. With it Postgres expects one row and not a hundred, and so joins through indexes.
  return sql`(select *, ordinality::int - 1 as index from rows from (${rows}) with ordinality
    where sign(ordinality) = 1) as ${sql.identifier(name)}`;
}
