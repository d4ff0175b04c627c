import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { eq, sql } from "drizzle-orm";
import { expect, inject, onTestFinished, test } from "vitest";
import { migrate, readMigrations } from "@/db/migrate";
import { rowsOf } from "@/db/raw";
import { workspaces } from "@/db/schema/auth";
import { people, seats } from "@/db/schema/people";
import { traceSpend } from "@/db/schema/spend";
import { spendTotals, traceTotals } from "@/db/schema/totals";
import { traces } from "@/db/schema/traces";
import { addDays, dayOf } from "@/lib/engine/calendar";
import { Dice } from "@/lib/engine/lab/samples/dice";
import { commas, readTables, withoutKeysOrTriggers } from "@/lib/server/backup/catalog";
import { verifyBackup } from "@/lib/server/backup/file";
import { restoreBackup } from "@/lib/server/backup/restore";
import { writeBackup } from "@/lib/server/backup/write";
import { ROUTINES } from "@/lib/server/jobs/registry";
import { ServiceError } from "@/lib/server/services/error";
import { mergePeople, updatePerson } from "@/lib/server/services/people/change";
import { setDiscount } from "@/lib/server/services/prices/set-discount";
import { setModelPrice } from "@/lib/server/services/prices/set-price";
import { mergeProjects } from "@/lib/server/services/projects/change";
import { readCells } from "@/lib/server/services/spend/rows";
import { removeSeat, setSeat } from "@/lib/server/services/spend/seats";
import { SPEND_DIMENSIONS } from "@/lib/server/services/spend/types";
import { saveTeam } from "@/lib/server/services/teams/change";
import { setTextRule } from "@/lib/server/services/text/rule";
import { deleteDueText } from "@/lib/server/services/text-deletion/sweep";
import { foldTotals } from "@/lib/server/services/totals/fold";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { giveTraces } from "@/lib/server/services/traces/give";
import { repriceTraces } from "@/lib/server/services/traces/reprice";
import { tagTraces } from "@/lib/server/services/traces/tag";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { setTimeZone } from "@/lib/server/services/workspaces/time-zone";
import { openGateway } from "./gateway";
import { MIGRATIONS, openBlankDatabase, setUpWorkspaces } from "./harness";
import { expectLists, expectSpend, rowsIn } from "./totals-direct";

const newWorkspace = setUpWorkspaces();
const { signal } = new AbortController();

/** In these days the clocks change in Los Angeles, and in Havana at midnight. */
const DAYS = { from: "2026-03-06", to: "2026-03-11" };
const ZONES = ["UTC", "America/Los_Angeles", "America/Havana", "Asia/Kathmandu", "Pacific/Kiritimati"];
const MODELS = ["claude-sonnet-4-5", "claude-haiku-4-5", "homemade"];
const FOLDERS = ["/work/shop", "/work/till", "/work/docs"];
const TAGS = ["work=fix", "work=feature", "env=ci"];

/** The same calls for the same session, so a log with more of them has grown. Some have no date, price or cache. */
function logOf(session: number, calls: number) {
  const dice = new Dice(session + 1);
  const [sessionId, cwd, isDated, hasCache] = [`s${session}`, dice.pick(FOLDERS), session % 7 > 0, session % 3 > 0];
  let now = Date.parse(DAYS.from) + dice.int(0, 2_000) * 60_000;
  const records = Array.from({ length: calls }, (_, n) => {
    now += dice.int(1, 600) * 60_000;
    const common = { sessionId, cwd, timestamp: isDated ? new Date(now).toISOString() : undefined };
    const usage = { input_tokens: dice.int(1, 90_000), output_tokens: dice.int(1, 900) };
    const reply = {
      ...{ id: `msg_${sessionId}_${n}`, role: "assistant", model: dice.pick(MODELS), stop_reason: "end_turn" },
      content: [{ type: "text", text: "Done." }],
      usage: hasCache ? { ...usage, cache_read_input_tokens: n * 100, cache_creation_input_tokens: 7 } : usage,
    };
    const asked = { role: "user", content: `${sessionId} ${n}` };
    return [
      { ...common, type: "user", uuid: `q${n}`, parentUuid: n === 0 ? null : `a${n - 1}`, message: asked },
      { ...common, type: "assistant", uuid: `a${n}`, parentUuid: `q${n}`, message: reply },
    ];
  });
  const lines = records.flat().map((record) => `${JSON.stringify(record)}\n`);
  return { name: `${sessionId}.jsonl`, bytes: Buffer.from(lines.join("")) };
}

const totalsIn = async (context) => [...(await rowsIn(context, spendTotals)), ...(await rowsIn(context, traceTotals))];

const dayAmong = (dice) => addDays(DAYS.from, dice.int(0, 5));

/** What the workspace holds now, from which changes and questions are drawn. */
async function stockOf(context) {
  const [listed, persons] = [await rowsIn(context, traces), await rowsIn(context, people)];
  // A fixed order, since ids are random and a seed should repeat.
  listed.sort((a, b) => a.name.localeCompare(b.name));
  persons.sort((a, b) => a.name.localeCompare(b.name));
  const some = (ids) => (ids.length > 0 ? ids : [randomUUID()]);
  return {
    traces: some(listed.map(({ id }) => id)),
    projects: some(listed.flatMap(({ projectId }) => projectId ?? [])),
    people: some(persons.flatMap(({ id, mergedInto }) => (mergedInto ? [] : id))),
    teams: some(persons.flatMap(({ teamId }) => teamId ?? [])),
    seats: some((await rowsIn(context, seats)).map(({ id }) => id)),
  };
}

function changesOf(context, dice, stock) {
  const selection = { ids: [dice.pick(stock.traces)] };
  const two = (ids) => ({ id: dice.pick(ids), intoId: dice.pick(ids) });
  const repriced = (change) => change.then(() => repriceTraces(context, { signal }));
  const upload = () => {
    const session = dice.int(0, 14);
    const origin = { person: dice.pick(["Ada", "Bo", "Cy", "Di"]) };
    return uploadFile(context, { ...logOf(session, dice.int(1, 9)), origin, generated: session === 5 });
  };
  const seat = { personId: dice.pick(stock.people), agent: "claude-code", monthlyUsd: 100, from: dayAmong(dice) };
  return [
    ...Array(6).fill(upload),
    () => deleteTraces(context, selection),
    () => tagTraces(context, { selection, add: [dice.pick(TAGS)] }),
    () => tagTraces(context, { selection, add: [dice.pick(TAGS)], remove: "work" }),
    () => giveTraces(context, { selection, personId: dice.pick([...stock.people, null]) }),
    () => mergePeople(context, two(stock.people)),
    () => mergeProjects(context, two(stock.projects)),
    async () => {
      const [id, name] = [dice.pick(stock.people), dice.hex(6)];
      return updatePerson(context, { id, teamId: (await saveTeam(context, { name })).id });
    },
    () => setSeat(context, { ...seat, until: dice.chance(0.5) ? addDays(seat.from, 1) : null }),
    () => setSeat(context, seat),
    () => removeSeat(context, { id: dice.pick(stock.seats) }),
    () => repriced(setModelPrice(context, { model: "homemade", input: dice.int(0, 3) / 7, output: 1 / 3 })),
    () => repriced(setDiscount(context, { percent: dice.int(0, 40) })),
    () => setTimeZone(context, { timeZone: dice.pick(ZONES) }),
    () => setTextRule(context, { figuresOnly: false, textDays: 1 }).then(() => deleteDueText(context, { signal })),
  ];
}

/** A change that the service refuses, such as a second seat, is part of the game. A deadlock is not. */
const unlessRefused = (error) => {
  if (!(error instanceof ServiceError)) throw error;
};

function questionsOf(dice, stock) {
  const choices = {
    ...{ person: [...stock.people, "none"], team: [...stock.teams, "none"], agent: ["claude-code"] },
    ...{ project: [...stock.projects, ...FOLDERS, "none"], model: MODELS, tag: TAGS },
  };
  const some = (keys, chance) => keys.filter(() => dice.chance(chance));
  return Array.from({ length: 8 }, () => {
    const [from, to] = [dayAmong(dice), dayAmong(dice)].sort();
    const periods = [DAYS, DAYS, { from, to }, { from, to, timeZone: dice.pick(ZONES) }, null];
    const filter = Object.fromEntries(some(SPEND_DIMENSIONS, 0.1).map((key) => [key, dice.pick(choices[key])]));
    return {
      ...{ period: dice.pick(periods), tagKey: "work", filter: { ...filter, generated: dice.chance(0.1) } },
      by: [...some(["day"], 0.5), ...some(SPEND_DIMENSIONS, 0.2)],
    };
  });
}

async function expectExact(context, dice) {
  const questions = questionsOf(dice, await stockOf(context));
  await expectSpend(context, questions);
  await expectLists(context, [{}, ...questions.slice(0, 2).map(({ filter }) => filter)]);
}

async function play(context, dice, rounds: number, atOnce: number, check = async () => {}) {
  for (let round = 0; round < rounds; round++) {
    const stock = await stockOf(context);
    const changes = Array.from({ length: atOnce }, () => dice.pick(changesOf(context, dice, stock)));
    const folds = Array.from({ length: atOnce }, () => dice.chance(0.4) && foldTotals(context, {}));
    await Promise.all([...folds, ...changes.map((change) => change().catch(unlessRefused))]);
    await check();
  }
}

test.each([
  ["one after another", 1, 30, 1],
  ["several at once", 2, 15, 5],
])("the totals equal a direct sum through random changes, %s", async (_, seed, rounds, atOnce) => {
  const [context, dice] = [await newWorkspace(), new Dice(seed)];
  await play(context, dice, rounds, atOnce, () => expectExact(context, dice));
  await foldTotals(context, {});
  await expectExact(context, dice);
});

test("a gateway's conversation counts once as it grows, and leaves nothing when it is deleted", async () => {
  const context = await newWorkspace();
  const { agent, settled } = await openGateway(context);
  const period = { from: addDays(dayOf(Date.now()), -1), to: addDays(dayOf(Date.now()), 1) };
  const talker = agent();
  for (const calls of [2, 4]) {
    await talker.step(2);
    await settled();
    expect(await readCells(context, { period, by: [] })).toMatchObject([{ calls }]);
    await expectSpend(context, [{ period, tagKey: "arm", by: ["day", "tag"] }]);
    await expectLists(context);
    await foldTotals(context, {});
  }
  await deleteTraces(context, { ids: (await stockOf(context)).traces });
  expect(await readCells(context, { period, by: [] })).toEqual([]);
  await foldTotals(context, {});
  expect(await totalsIn(context)).toEqual([]);
});

test("folded totals answer by themselves, in UTC too, and again after a new time zone or seat", async () => {
  const context = await newWorkspace();
  for (let session = 1; session < 5; session++) await uploadFile(context, logOf(session, 9));
  const [personId] = (await stockOf(context)).people;
  for (const change of [
    () => setTimeZone(context, { timeZone: "Asia/Kathmandu" }),
    () => setTimeZone(context, { timeZone: "America/Los_Angeles" }),
    () => setSeat(context, { personId, agent: "claude-code", monthlyUsd: 20, from: "2026-03-08" }),
  ]) {
    await change();
    await foldTotals(context, {});
    const undo = context.db.transaction(async (db) => {
      // A cell that is not marked came from elsewhere.
      const mark = (grain) => db.update(spendTotals).set({ undercountCalls: "1" }).where(eq(spendTotals.grain, grain));
      const isMarked = async (period) =>
        (await readCells({ ...context, db }, { period, by: ["day"] })).every((cell) => cell.undercountCalls > 0);
      await mark("model");
      expect(await isMarked(DAYS)).toBe(true);
      await mark("all");
      expect(await isMarked({ ...DAYS, timeZone: "UTC" })).toBe(true);
      db.rollback();
    });
    await expect(undo).rejects.toThrow("Rollback");
  }
});

test("a tag that is removed leaves the totals at the routine's next turn, and a workspace can be deleted", async () => {
  const context = await newWorkspace();
  await uploadFile(context, logOf(1, 3));
  const selection = { ids: (await stockOf(context)).traces };
  await tagTraces(context, { selection, add: ["client=Wonka"] });
  await tagTraces(context, { selection, remove: "client" });
  expect(JSON.stringify(await totalsIn(context))).toContain("Wonka");
  await ROUTINES.find(({ name }) => name === "totals").run(context, { signal });
  expect(JSON.stringify(await totalsIn(context))).not.toContain("Wonka");
  await context.db.delete(workspaces).where(eq(workspaces.id, context.workspaceId));
  expect(await totalsIn(context)).toEqual([]);
});

test.runIf(inject("postgresUrl"))("a write that has not committed holds up no other, and no fold", async () => {
  const context = await newWorkspace();
  for (const session of [1, 2]) await uploadFile(context, logOf(session, 9));
  const [one, other] = (await stockOf(context)).traces.map((id) => ({ selection: { ids: [id] }, add: ["work=fix"] }));
  await context.db.transaction(async (db) => {
    await tagTraces({ ...context, db }, one);
    await tagTraces(context, other);
    await foldTotals(context, {});
  });
  await expectExact(context, new Dice(3));
  await expectSpend(context, [{ period: DAYS, tagKey: "work", by: ["day", "tag"] }]);
});

async function blankDatabase() {
  const connection = await openBlankDatabase();
  onTestFinished(() => connection.close());
  return connection.db;
}

async function restored(db) {
  const folder = mkdtempSync(path.join(tmpdir(), "turnweigh-totals-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [file, copy] = [path.join(folder, "backup"), await blankDatabase()];
  await writeBackup(db, file);
  await restoreBackup(copy, file, await verifyBackup(file), readMigrations(MIGRATIONS));
  return copy;
}

/** The same rows, in the tables and columns that there were before the totals. */
async function beforeTotals(db) {
  const old = await blankDatabase();
  await migrate(old, readMigrations(MIGRATIONS).slice(0, 24));
  await withoutKeysOrTriggers(old, async () => {
    for (const [name, columns] of await readTables(old)) {
      const [table, names] = [sql.identifier(name), commas(columns.map((column) => sql.identifier(column.name)))];
      const [{ rows }] = await rowsOf(db, sql`select json_agg(stored)::text as rows from ${table} as stored`);
      await old.execute(sql`insert into ${table} (${names}) overriding system value
        select ${names} from json_populate_recordset(null::${table}, ${rows}::text::json)`);
    }
  });
  return old;
}

test("a backup from before the totals gets them, a later one keeps them, and both go on counting", async () => {
  const [context, dice] = [await newWorkspace(), new Dice(4)];
  await setTimeZone(context, { timeZone: "America/Los_Angeles" });
  for (let session = 0; session < 8; session++) await uploadFile(context, logOf(session, 6));

  const upgraded = { ...context, db: await restored(await beforeTotals(context.db)) };
  expect((await rowsIn(upgraded, traceSpend)).length).toBeGreaterThan(30);
  await expectExact(upgraded, dice);
  await foldTotals(upgraded, {});
  await uploadFile(upgraded, logOf(1, 9));
  await expectExact(upgraded, dice);

  const copy = { ...context, db: await restored(upgraded.db) };
  await expectExact(copy, dice);
  await uploadFile(copy, logOf(2, 9));
  await deleteTraces(copy, { ids: (await stockOf(copy)).traces.slice(-1) });
  await expectExact(copy, dice);
});
