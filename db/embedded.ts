import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import type { PGlite, QueryOptions, Results } from "@electric-sql/pglite";
import { type Endpoint, transfer, wrap } from "comlink";
import { drizzle } from "drizzle-orm/pglite";
import { fromPglite } from "pg-boss";
import type { Host, Lane, Notification } from "./embedded-host";
import type { Connection } from "./types";

interface Options {
  /** Only a database that will be thrown away need not sync. */
  syncs?: boolean;
  /** The bundle of embedded-thread.ts. Without it, this thread stands still during each statement. */
  thread?: string;
}

/** Opens PGlite on a folder that the caller has locked. */
export async function openEmbedded(folder: string, { syncs = true, thread }: Options = {}): Promise<Connection> {
  const { port1: port, port2: hostPort } = new MessageChannel();
  const { open, query, exec, begin, end, close } = wrap<Host>(port as unknown as Endpoint);
  const { ask, stop } = await startHost(hostPort, thread);
  await ask(() => open(folder, syncs)).catch(async (error) => {
    await stop();
    throw error;
  });

  const queryIn =
    (lane: Lane) =>
    async <Row>(text: string, given: unknown[] = [], { rowMode, parsers = {} }: QueryOptions = {}) => {
      // A view would take a copy of its whole buffer along.
      const params = given.map((value) => (value instanceof Uint8Array ? new Uint8Array(value) : value));
      const buffers = params.flatMap((value) => (value instanceof Uint8Array ? (value.buffer as ArrayBuffer) : []));
      // Drizzle's only parsers leave the text as it is.
      const statement = transfer({ text, params, rowMode, unparsed: Object.keys(parsers) }, buffers);
      return (await ask(() => query(statement, lane))) as Results<Row>;
    };

  let transactions = 0;
  /** The part of PGlite that Drizzle and pg-boss use. */
  const clientThat = (givesWay: boolean) => ({
    query: queryIn({ givesWay }),
    exec: (text: string) => ask(() => exec(text)),
    async transaction<Result>(work: (tx: { query: ReturnType<typeof queryIn> }) => Promise<Result>) {
      const id = transactions++;
      void begin(id, givesWay);
      const result = await work({ query: queryIn(id) }).catch(async (error) => {
        await ask(() => end(id, false));
        throw error;
      });
      await ask(() => end(id, true));
      return result;
    },
    async listen(name: string, hear: (payload: string) => void) {
      const listener = ({ channel, payload }: Notification) => channel === name && hear(payload);
      port.on("message", listener);
      await ask(() => exec(`listen "${name}"`));
      return async () => void port.off("message", listener);
    },
  });
  const dbThat = (givesWay: boolean) =>
    drizzle({ client: clientThat(givesWay) as unknown as PGlite, casing: "snake_case" });
  return {
    db: Object.assign(dbThat(false), { givingWay: dbThat(true) }),
    queueOptions: { db: fromPglite(clientThat(true)), backend: "pglite" },
    close: () => ask(close).finally(stop),
  };
}

/** Once the host has stopped or its thread has failed, whatever is asked of it fails, and does not wait for ever. */
async function startHost(port: MessagePort, thread?: string) {
  const waiting = new Set<(error: Error) => void>();
  let gone: Error | undefined;
  function giveUp(error: Error) {
    gone ??= error;
    for (const reject of waiting) reject(gone);
  }
  const worker = thread ? new Worker(thread, { workerData: port, transferList: [port] }) : null;
  worker?.on("error", (cause) => giveUp(new Error(`The embedded database failed: ${cause.message}`, { cause })));
  worker?.on("exit", () => giveUp(new Error("The embedded database has stopped.")));
  if (!worker) (await import("./embedded-host")).hostEmbedded(port);

  return {
    ask: <Answer>(call: () => Promise<Answer>) =>
      new Promise<Answer>((resolve, reject) => {
        if (gone) throw gone;
        waiting.add(reject);
        call()
          .then(resolve, (fields) => reject(fields instanceof Error ? fields : Object.assign(new Error(), fields)))
          .finally(() => waiting.delete(reject));
      }),
    async stop() {
      giveUp(new Error("The embedded database is closed."));
      await (worker ? worker.terminate() : port.close());
    },
  };
}
