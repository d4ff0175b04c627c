import type { MessagePort } from "node:worker_threads";
import { PGlite, type Results, type RowMode, type Transaction, types } from "@electric-sql/pglite";
import { type Endpoint, expose } from "comlink";
import { durably } from "./embedded-disk";
import { keepingPlans } from "./embedded-plans";
import { sharedTurns } from "./embedded-turns";

export interface Statement {
  text: string;
  params: unknown[];
  rowMode?: RowMode;
  /** The types whose values are given as Postgres writes them. */
  unparsed: string[];
}

/** A transaction's number, or for a statement outside any, whether it gives way to others. */
export type Lane = number | { givesWay: boolean };

export type Notification = { channel: string; payload: string };
export type Host = ReturnType<typeof hostOf>;

/** PGlite converts bytea a byte at a time. What a serializer leaves as bytes is sent in binary. */
const BYTEA_OUT = { [types.BYTEA]: (value: string) => Buffer.from(value.slice(2), "hex") };
const BYTEA_IN = { [types.BYTEA]: (value: unknown) => value as string };

/** Answers `openEmbedded` at the other end of the port. */
export function hostEmbedded(port: MessagePort, pauseMs = 0): void {
  expose(hostOf(port, pauseMs), port as unknown as Endpoint);
}

function hostOf(port: MessagePort, pauseMs: number) {
  let client: PGlite;
  let planned: Pick<PGlite, "query">;
  const inTurn = sharedTurns(pauseMs);
  const transactions = new Map<number, ReturnType<typeof transact>>();

  function transact(givesWay: boolean) {
    const [begun, decided] = [deferred<Transaction>(), deferred<boolean>()];
    const ended = inTurn(givesWay, () =>
      client.transaction(async (tx) => {
        begun.resolve(tx);
        if (!(await decided.promise)) await tx.rollback();
      }),
    );
    ended.catch(begun.reject);
    return { begun: begun.promise, decide: decided.resolve, ended };
  }

  function transactionOf(id: number) {
    const transaction = transactions.get(id);
    if (!transaction) throw new Error("Transaction is closed");
    return transaction;
  }

  return {
    open: withFields(async (folder: string, syncs: boolean) => {
      client = await PGlite.create({ ...(syncs ? durably(folder) : { dataDir: folder }), parsers: BYTEA_OUT });
      planned = keepingPlans(client);
      client.onNotification((channel, payload) => port.postMessage({ channel, payload } satisfies Notification));
    }),

    query: withFields(async (statement: Statement, lane: Lane) =>
      typeof lane === "number"
        ? run(await transactionOf(lane).begun, statement)
        : inTurn(lane.givesWay, () => run(planned, statement)),
    ),

    /** The job queue's statements, which may have a transaction of their own. If it fails, it is over before anyone else's turn. */
    exec: withFields((text: string) =>
      inTurn(true, () => client.exec(text).finally(() => client.isInTransaction() && client.exec("rollback"))),
    ),

    /** The caller need not wait: the transaction's statements do, and they tell of a failure. */
    begin: (id: number, givesWay: boolean) => void transactions.set(id, transact(givesWay)),

    end: withFields(async (id: number, commits: boolean) => {
      const { begun, decide, ended } = transactionOf(id);
      transactions.delete(id);
      // Statements that were sent earlier wait for the same, and so come first.
      await begun;
      decide(commits);
      await ended;
    }),

    close: withFields(() => inTurn(true, () => client.close())),
  };
}

function run(on: Pick<Transaction, "query">, { text, params, rowMode, unparsed }: Statement): Promise<Results> {
  const parsers = Object.fromEntries(unparsed.map((type) => [type, String]));
  return on.query(text, params, { rowMode, parsers, serializers: BYTEA_IN });
}

/** An error crosses a port with only its message, and a plain object with its code and all else that Postgres said. */
function withFields<Input extends unknown[], Output>(call: (...input: Input) => Promise<Output>) {
  return (...input: Input) =>
    call(...input).catch((error) => {
      const fields = Object.entries(error).filter(([, value]) => typeof value === "string");
      throw { ...Object.fromEntries(fields), message: error.message ?? String(error) };
    });
}

/** Whoever awaits the promise later still learns of its failure. */
function deferred<Value>() {
  let settle!: { resolve(value: Value): void; reject(error: unknown): void };
  const promise = new Promise<Value>((resolve, reject) => (settle = { resolve, reject }));
  promise.catch(() => {});
  return { ...settle, promise };
}
