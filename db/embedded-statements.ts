import { type PGlite, parse, protocol, type QueryOptions, type Results } from "@electric-sql/pglite";

const { serialize } = protocol;

/**
 * PGlite parses and plans a query at every run, which takes longer than running it. This client has it keep the
 * statements that Drizzle has prepared. They are told by their options, which are the same object at each run.
 */
export function keepingStatements(client: PGlite): PGlite {
  const seen = new WeakSet<QueryOptions>();
  const kept = new Map<string, { name: string; types: number[] }>();
  const query = client.query.bind(client);

  async function exchange(...messages: Uint8Array[]) {
    try {
      return await client.execProtocolStream(Buffer.concat(messages), { syncToFs: false });
    } finally {
      // It commits, and throws if that fails.
      await client.execProtocolStream(serialize.sync());
    }
  }

  async function keep(text: string) {
    const name = `kept_${kept.size}`;
    const described = await exchange(serialize.parse({ name, text }), serialize.describe({ type: "S", name }));
    const statement = { name, types: parse.parseDescribeStatementResults(described) };
    kept.set(text, statement);
    return statement;
  }

  async function run(text: string, params: unknown[], options: QueryOptions) {
    const { name, types } = kept.get(text) ?? (await keep(text));
    const values = params.map((value, index) =>
      value === null || value === undefined ? null : (client.serializers[types[index] ?? 0] ?? String)(value),
    );
    const bind = serialize.bind({ statement: name, values });
    const messages = await exchange(bind, serialize.describe({ type: "P" }), serialize.execute({}));
    return parse.parseResults(messages, client.parsers, options)[0];
  }

  client.query = async <Row>(text: string, params: unknown[] = [], options?: QueryOptions) => {
    if (!options || !seen.has(options)) {
      if (options) seen.add(options);
      return query<Row>(text, params, options);
    }
    await client._checkReady();
    // It takes the locks that `query` does, so that it never runs inside another's transaction.
    const result = client._runExclusiveTransaction(() => client.runExclusive(() => run(text, params, options)));
    return result as Promise<Results<Row>>;
  };
  return client;
}
