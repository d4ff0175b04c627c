import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test, vi } from "vitest";
import { readMigrations } from "@/db/migrate";
import { verifyBackup } from "@/lib/server/backup/file";
import { restoreBackup } from "@/lib/server/backup/restore";
import { writeBackup } from "@/lib/server/backup/write";
import { addPerson, mergePeople, updatePerson } from "@/lib/server/services/people/change";
import { linkIdentity } from "@/lib/server/services/people/identify";
import { listPeople } from "@/lib/server/services/people/list";
import { setModelPrice } from "@/lib/server/services/prices/set-price";
import { mergeProjects, renameProject } from "@/lib/server/services/projects/change";
import { listProjects } from "@/lib/server/services/projects/list";
import { getReview } from "@/lib/server/services/reviews/get";
import { startReview } from "@/lib/server/services/reviews/start";
import { explainDay } from "@/lib/server/services/spend/explain";
import { getSpend } from "@/lib/server/services/spend/get";
import { setSeat } from "@/lib/server/services/spend/seats";
import { saveTeam } from "@/lib/server/services/teams/change";
import { deleteTraces } from "@/lib/server/services/traces/delete";
import { giveTraces } from "@/lib/server/services/traces/give";
import { listTraces } from "@/lib/server/services/traces/list";
import { tagTraces } from "@/lib/server/services/traces/tag";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { setTimeZone } from "@/lib/server/services/workspaces/time-zone";
import { downloadSpend } from "@/lib/server/web/download-spend";
import { turnweigh } from "./cli";
import { MIGRATIONS, openBlankDatabase, setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();
const JANUARY = { month: "2026-01" };

/** A call at each time. At Sonnet 4.5's $3 and $15 a million, 100,000 tokens in and 20,000 out cost $0.60. */
function log(sessionId, { cwd = "/home/ada/shop", times = ["2026-01-15T10:00Z"], model = "claude-sonnet-4-5" } = {}) {
  const records = times.flatMap((time, n) => {
    const usage = { input_tokens: 100_000, output_tokens: 20_000 };
    const reply = { id: `msg_${sessionId}_${n}`, model, usage, stop_reason: "end_turn" };
    const common = { sessionId, cwd, timestamp: new Date(time).toISOString() };
    const [asked, answered] = [`${sessionId}-q${n}`, `${sessionId}-a${n}`];
    return [
      {
        ...{ ...common, type: "user", uuid: asked, parentUuid: n === 0 ? null : `${sessionId}-a${n - 1}` },
        message: { role: "user", content: `${sessionId} ${n}` },
      },
      {
        ...{ ...common, type: "assistant", uuid: answered, parentUuid: asked },
        message: { ...reply, role: "assistant", content: [{ type: "text", text: "Done." }] },
      },
    ];
  });
  return Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

async function send(context, bytes, origin = {}) {
  const [file] = await uploadFile(context, { name: "log.jsonl", bytes, origin });
  return file.traces[0].id;
}

const cents = (usd) => usd && Math.round(usd * 100);
const centsBy = async (context, dimension, query = {}) =>
  Object.fromEntries(
    (await getSpend(context, { ...JANUARY, ...query })).by[dimension].map(({ name, costUsd }) => [
      name,
      cents(costUsd),
    ]),
  );
const idOf = async (context, list, name) => (await list(context, {})).find((row) => row.name === name).id;

test("a person comes from the flag, the key, the git address or the uploader, in that order", async () => {
  const context = await newWorkspace();
  const keyed = { ...context, keyId: randomUUID() };
  await linkIdentity(context, { kind: "key", value: keyed.keyId }, (await addPerson(context, { name: "Bo" })).id);
  const git = { email: "Cy@example.org", gitName: "Cy" };
  await send(keyed, log("a"), { person: "Ada", ...git });
  await send(keyed, log("b"), git);
  await send(context, log("c"), git);
  await send(context, log("d"), { email: "cy@example.org", gitName: "Cyril" });
  await send(context, log("e"));
  await send(context, log("f"), { email: `${context.actor.userId}@example.com` });
  expect(await centsBy(context, "person")).toEqual({ Ada: 60, Bo: 60, Cy: 120, Tester: 120 });
});

test("a log keeps the first person who is named for it, unless it is given away", async () => {
  const context = await newWorkspace();
  const grown = log("a", { times: ["2026-01-15T10:00Z", "2026-01-16T10:00Z"] });
  const id = await send(context, log("a"));
  await send(context, log("a"), { person: "Ada" });
  await send(context, grown, { person: "Bo" });
  expect(await centsBy(context, "person")).toEqual({ Ada: 120 });
  await giveTraces(context, { selection: { ids: [id] }, personId: (await addPerson(context, { name: "Cy" })).id });
  await send(context, grown, { person: "Ada" });
  expect(await centsBy(context, "person")).toEqual({ Cy: 120 });
});

test("uploads side by side add a newcomer and a project once", async () => {
  const context = await newWorkspace();
  await Promise.all([..."abcd"].map((id) => send(context, log(id), { person: "Ada" })));
  expect((await listPeople(context, {})).map(({ name }) => name)).toEqual(["Ada"]);
  expect(await listProjects(context, {})).toMatchObject([{ name: "shop", traces: 4 }]);
});

test("a merged person brings their spend, team and later logs, and an old filter finds the one they became", async () => {
  const context = await newWorkspace();
  await send(context, log("a"), { person: "Ada" });
  await send(context, log("b"), { person: "ada@home.test" });
  await send(context, log("c"), { person: "Bo" });
  const [intoId, id] = [await idOf(context, listPeople, "Ada"), await idOf(context, listPeople, "ada@home.test")];
  const team = await saveTeam(context, { name: "Core" });
  await updatePerson(context, { id, teamId: team.id });
  await mergePeople(context, { id, intoId });
  await send(context, log("d"), { email: "ada@home.test" });
  expect(await centsBy(context, "team")).toEqual({ Core: 180, "No team": 60 });
  expect(await centsBy(context, "person", { person: id })).toEqual({ Ada: 180 });
  expect(await centsBy(context, "person", { team: "none" })).toEqual({ Bo: 60 });
  expect((await listTraces(context, { team: team.id })).totals.matching).toBe(3);
  await expect(mergePeople(context, { id: intoId, intoId: id })).rejects.toThrow("person does not exist");
});

test("a project outlasts learning its remote, a rename and a merge, and namesakes part by their remotes", async () => {
  const context = await newWorkspace();
  await send(context, log("a"));
  await send(context, log("b", { cwd: "C:\\Users\\bo\\Shop\\.worktrees\\cart" }));
  await send(context, log("c", { cwd: "/home/cy/fix-checkout" }));
  const [shop, stray] = (await listProjects(context, {})).sort((a, b) => b.traces - a.traces).map(({ id }) => id);
  await renameProject(context, { id: shop, name: "Storefront" });
  await send(context, log("a"), { repository: "https://ada:t0ken@github.com/acme/shop.git" });
  expect(await centsBy(context, "project", { project: shop })).toEqual({ Storefront: 120 });

  await mergeProjects(context, { id: stray, intoId: shop });
  await send(context, log("d", { cwd: "/home/di/fix-checkout" }));
  expect(await listProjects(context, {})).toMatchObject([{ traces: 4, repositories: ["github.com/acme/shop"] }]);
  for (const project of [stray, "Storefront"])
    expect(await centsBy(context, "project", { project })).toEqual({ Storefront: 240 });

  await send(context, log("e", { cwd: "/home/eve/shop" }), { repository: "git@github.com:rival/shop" });
  // Bo's folder has no remote, and could now be either.
  expect(await centsBy(context, "project")).toEqual({ Storefront: 180, "github.com/rival/shop": 60, Shop: 60 });
});

const OVERNIGHT = ["2026-01-31T14:59Z", "2026-01-31T15:00Z", "2026-01-31T23:59Z", "2026-02-01T00:00Z"];

test("a call counts on its own day in the workspace's zone, in the spend, a review and `inspect` alike", async () => {
  const context = await newWorkspace();
  const bytes = log("a", { times: OVERNIGHT });
  await send(context, bytes);
  const months = () =>
    Promise.all(["2026-01", "2026-02"].map(async (month) => cents((await getSpend(context, { month })).total.costUsd)));
  expect(await months()).toEqual([180, 60]);
  await setTimeZone(context, { timeZone: "Asia/Tokyo" });
  expect(await months()).toEqual([60, 180]);

  const { id } = await startReview(context, { from: "2026-02-01", to: "2026-02-02" });
  const report = await vi.waitUntil(async () => (await getReview(context, { id })).report, { timeout: 60_000 });
  expect([report.spendUsd, report.previousUsd, report.series.bars[0].usd].map(cents)).toEqual([180, 60, 180]);

  const files = { "a.jsonl": bytes, "b.jsonl": log("b", { cwd: "/srv/blog", model: "unheard-of" }) };
  const { groups } = JSON.parse(turnweigh("inspect . --by month,project --time-zone Asia/Tokyo --json", files).stdout);
  expect(groups.rows.map(({ keys, costUsd }) => [keys.month, keys.project, cents(costUsd)])).toEqual([
    ["2026-01", "shop", 60],
    ["2026-01", "blog", null],
    ["2026-02", "shop", 180],
  ]);
});

test("`inspect` prints its groups with a total and their zone, and names a key or a zone that it does not know", () => {
  const files = { "a.jsonl": log("a", { times: OVERNIGHT }) };
  expect(turnweigh("inspect . --by day --by model --time-zone UTC", files).stdout).toMatch(
    /^Day +Model.*\n2026-01-31 +claude-sonnet-4-5 +3 .*\$1\.80\n2026-02-01.*\nTotal +4 .*\$2\.40\n\n.* in UTC\./,
  );
  expect(turnweigh("inspect . --by week", files).stderr).toContain("Give day, month, project");
  expect(turnweigh("inspect . --time-zone Mars", files).stderr).toContain("Name a time zone");
});

test("spend and a review group by one tag's key, and a review knows teams and projects", async () => {
  const context = await newWorkspace();
  const tags = [["env=ci", "ticket=1"], ["env=ci", "ticket=2"], ["env=dev"], []];
  for (const [n, add] of tags.entries()) {
    const id = await send(context, log(`s${n}`, { cwd: `/home/dev${n}/shop` }), { person: n < 3 ? "Ada" : "Bo" });
    if (add.length > 0) await tagTraces(context, { selection: { ids: [id] }, add });
  }
  expect(await centsBy(context, "tag")).toEqual({ ci: 120, dev: 60, "Without this tag": 60 });
  expect(await centsBy(context, "tag", { tagKey: "ticket" })).toEqual({ 1: 60, 2: 60, "Without this tag": 120 });

  const team = await saveTeam(context, { name: "Core" });
  await updatePerson(context, { id: await idOf(context, listPeople, "Ada"), teamId: team.id });
  const { id } = await startReview(context, { from: "2026-01-01", to: "2026-01-31", filter: { team: team.id } });
  const report = await vi.waitUntil(async () => (await getReview(context, { id })).report, { timeout: 60_000 });
  const { names } = await getReview(context, { id });
  const shown = ["project", "team", "tag"].flatMap((dimension) => report.breakdowns[dimension]);
  expect(shown.map(({ label, usd }) => `${names[label]} ${cents(usd)}`)).toEqual([
    ...["shop 180", "Core 180"],
    ...["env=ci 120", "env=dev 60"],
  ]);
  expect(JSON.stringify(report)).not.toMatch(/Core|shop|Ada/);
});

test("a seat's calls leave the cash, its fee is spread over its days, and nobody is charged for two", async () => {
  const context = await newWorkspace();
  await send(context, log("a", { times: ["2026-01-10T10:00Z", "2026-01-22T10:00Z"] }), { person: "Ada" });
  await send(context, log("b", { times: ["2026-01-22T10:00Z"] }), { person: "Bo" });
  const [ada, bo] = [await idOf(context, listPeople, "Ada"), await idOf(context, listPeople, "Bo")];
  const seat = { personId: ada, agent: "claude-code", monthlyUsd: 124, from: "2026-01-22" };
  await setSeat(context, seat);
  const { total, seatFeesUsd } = await getSpend(context, JANUARY);
  expect([total.cashUsd, total.seatValueUsd, seatFeesUsd].map(cents)).toEqual([120, 60, 4_000]);
  expect((await getSpend(context, { ...JANUARY, project: "shop" })).seatFeesUsd).toBeNull();

  await expect(setSeat(context, { ...seat, from: "2026-03-01" })).rejects.toThrow("End that one first");
  await setSeat(context, { ...seat, personId: bo });
  await expect(mergePeople(context, { id: bo, intoId: ada })).rejects.toThrow("Both have a seat for Claude Code");
  expect(await centsBy(context, "person")).toEqual({ Ada: 120, Bo: 60 });
});

test("an unknown price is not zero, and the spend follows a new price and a deletion", async () => {
  const context = await newWorkspace();
  const id = await send(context, log("a", { model: "unheard-of" }));
  expect((await getSpend(context, JANUARY)).total).toMatchObject({ costUsd: null, unpricedCalls: 1 });
  await setModelPrice(context, { model: "unheard-of", input: 1, output: 5 });
  await expect.poll(() => centsBy(context, "model"), { timeout: 60_000 }).toEqual({ "unheard-of": 20 });
  await deleteTraces(context, { ids: [id] });
  expect((await getSpend(context, JANUARY)).total).toMatchObject({ costUsd: 0, calls: 0 });
});

test("a spike is explained by its traces and calls, and the CSV has every row, with names as text", async () => {
  const context = await newWorkspace();
  for (let day = 10; day < 19; day++)
    await send(context, log(`d${day}`, { times: [`2026-01-${day}T10:00Z`] }), { person: `=Dev${day}` });
  const times = Array.from({ length: 12 }, (_, minute) => `2026-01-20T10:${10 + minute}Z`);
  const runaway = await send(context, log("runaway", { times }), { person: "Ada" });

  const { days } = await getSpend(context, JANUARY);
  expect(days.filter(({ isSpike }) => isSpike).map(({ day }) => day)).toEqual(["2026-01-20"]);
  const explained = await explainDay(context, { day: "2026-01-20" });
  expect(explained.traces).toMatchObject([{ id: runaway, person: "Ada", project: "shop", calls: 12 }]);
  expect([explained.usualUsd, ...explained.traces[0].dearest.map(({ usd }) => usd)].map(cents)).toEqual([
    60, 60, 60, 60,
  ]);

  const rows = parse(await (await downloadSpend(context, JANUARY)).text(), { columns: true, bom: true });
  expect(rows.map(({ costUsd }) => cents(Number(costUsd)))).toEqual([...Array(9).fill(60), 720]);
  expect(rows[0]).toMatchObject({ day: "2026-01-10", person: "'=Dev10", project: "shop", team: "" });
});

test("a backup keeps people, merges, teams, projects, seats and the spend", async () => {
  const context = await newWorkspace();
  await send(context, log("a"), { person: "Ada", repository: "git@github.com:acme/shop" });
  await send(context, log("b"), { person: "Bo" });
  const [id, intoId] = [await idOf(context, listPeople, "Bo"), await idOf(context, listPeople, "Ada")];
  await mergePeople(context, { id, intoId });
  await updatePerson(context, { id: intoId, teamId: (await saveTeam(context, { name: "Core" })).id });
  await setSeat(context, { personId: intoId, agent: "claude-code", monthlyUsd: 100 });

  const folder = mkdtempSync(path.join(tmpdir(), "turnweigh-owners-"));
  const copy = await openBlankDatabase();
  onTestFinished(() => copy.close().finally(() => rmSync(folder, { recursive: true })));
  const file = path.join(folder, "backup");
  await writeBackup(context.db, file);
  await restoreBackup(copy.db, file, await verifyBackup(file), readMigrations(MIGRATIONS));
  const restored = { ...context, db: copy.db };
  const spend = await getSpend(restored, { ...JANUARY, person: id });
  expect(spend).toMatchObject({ seatFeesUsd: 100, by: { team: [{ name: "Core", calls: 2 }] } });
  expect(spend).toEqual(await getSpend(context, { ...JANUARY, person: id }));
  expect(await listPeople(restored, {})).toEqual(await listPeople(context, {}));
  expect(await listProjects(restored, {})).toEqual(await listProjects(context, {}));
});
