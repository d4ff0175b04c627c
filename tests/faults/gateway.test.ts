import { eq } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { members } from "@/db/schema/auth";
import { apiKeys } from "@/db/schema/team";
import { createApiKey } from "@/lib/server/services/api-keys/create";
import { saveConnection } from "@/lib/server/services/connections/save";
import { serve } from "../providers/serve";
import { toolTurn } from "../providers/tool-loop";
import { PATIENT } from "./process";
import { SECRET, setUpSites } from "./site";

const { cluster, newSite } = setUpSites();

async function crash() {
  await cluster.stop("immediate");
  return cluster.start;
}

test.each([
  ["stopped", crash],
  ["frozen", cluster.freeze],
])("an agent works on while the database server is %s, and its calls are counted afterwards", async (_, fail) => {
  const site = await newSite("server");
  let onRequest = async () => {};
  const provider = await serve((request) =>
    request.body ? onRequest().then(() => toolTurn(request)) : { body: { data: [] } },
  );
  const { connection, spare } = await site.withDb(async (db) => {
    const [{ workspaceId, userId, role }] = await db.select().from(members);
    const context = { db, workspaceId, secret: SECRET, actor: { userId, role } };
    return {
      connection: await saveConnection(context, { provider: "vllm", baseUrl: provider.baseUrl }),
      spare: await createApiKey(context, { name: "Spare" }),
    };
  });
  const web = await site.serve();
  const arms = [{ name: "masked", spec: "mask:keep=1" }];
  const test = { name: "Live", connectionId: connection.id, model: "gpt-4o", arms, capMode: "none" };
  const { id, basePath } = await web.ask("experiments", JSON.stringify(test));

  const messages = [{ role: "user", content: "Read the files." }];
  const bodyOf = () => JSON.stringify({ model: "gpt-4o", messages });
  const get = (key) => fetch(`${web.url}${basePath}/v1/models`, { headers: { "x-api-key": key } });
  /** Whether the provider was sent the agent's own bytes. */
  async function step() {
    const body = bodyOf();
    const answer = await web.ask(`gateway/${id}/v1/chat/completions`, body);
    const { message } = answer.choices[0];
    messages.push(message, {
      role: "tool",
      tool_call_id: message.tool_calls[0].id,
      content: "Some words. ".repeat(99),
    });
    return provider.requests.at(-1).raw === body;
  }
  await step();
  await step();
  expect([await step(), (await get(spare.key)).status]).toEqual([false, 200]);

  // Another process revokes the spare key. This one has noticed once it has twice asked for the keys it knows.
  await site.withDb(async (db) => {
    await db.delete(apiKeys).where(eq(apiKeys.id, spare.id));
    const scans = async () =>
      (await db.execute("select seq_scan + idx_scan as scans from pg_stat_user_tables where relname = 'api_keys'"))[0]
        .scans;
    const seen = new Set();
    await vi.waitUntil(async () => seen.add(await scans()).size > 4, PATIENT);
  });

  // It fails while the provider is working on a call.
  let mend: () => unknown;
  onRequest = async () => {
    mend ??= await fail();
  };
  try {
    await step();
    expect([await step(), await step(), await step()]).toEqual([true, true, true]);
    expect([(await get(spare.key)).status, (await get("tw_guess")).status]).toEqual([502, 502]);
  } finally {
    await mend();
  }

  const isCounted = async () => (await web.send(`experiments/${id}`)).body.unrecordedCalls >= 3;
  await vi.waitUntil(isCounted, PATIENT);
  expect(await step()).toBe(false);
  const { unrecordedCalls, arms: totals } = await web.whenEnded(`experiments/${id}`, ({ recording }) => !recording);
  expect(totals[0].calls + unrecordedCalls).toBe(8);
  expect((await web.ask("traces")).data).toMatchObject([{ tags: { calls: "unrecorded" } }]);
});
