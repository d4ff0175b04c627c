import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { alerts } from "@/db/schema/alerts";
import { members } from "@/db/schema/auth";
import { chooseTraces, compareChoice } from "@/lib/server/services/comparisons/choose-traces";
import { own } from "@/lib/server/services/own";
import { personOfMember } from "@/lib/server/services/people/identify";
import { matches, tracesAround } from "@/lib/server/services/reviews/traces";
import { deleteSelected } from "@/lib/server/services/traces/delete-selected";
import { giveTraces } from "@/lib/server/services/traces/give";
import { listTraces } from "@/lib/server/services/traces/list";
import { saveSelection } from "@/lib/server/services/traces/select";
import { tagTraces } from "@/lib/server/services/traces/tag";
import { uploadFile } from "@/lib/server/services/traces/upload";
import { claudeLog } from "../logs";
import { uploadLogs, whenEnded } from "./comparing";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();

async function withTraces(...titles) {
  const context = await newWorkspace();
  const ids = [];
  for (const title of titles) {
    const [file] = await uploadFile(context, { name: "log.jsonl", bytes: claudeLog({ title, calls: 1 }) });
    ids.push(file.traces[0].id);
  }
  return { context, ids };
}

const listed = async (context, field, query = {}) =>
  (await listTraces(context, { ...query, sort: "title", order: "asc" })).rows.map((row) => row[field]);

test("a tag replaces its key's value, and is removed by its key or by its key and value", async () => {
  const { context, ids } = await withTraces("A apple", "B apple", "C pear");
  const all = { filter: {} };
  await tagTraces(context, { selection: all, add: ["team=core", "url = a=b"] });
  await tagTraces(context, { selection: { filter: { q: "apple" } }, add: ["team=search"] });
  await tagTraces(context, { selection: all, remove: "team=core" });
  await tagTraces(context, { selection: { ids: [ids[0]] }, remove: "url" });
  expect(await listed(context, "tags")).toEqual([{ team: "search" }, { team: "search", url: "a=b" }, { url: "a=b" }]);
  await expect(tagTraces(context, { selection: all, add: ["team"] })).rejects.toThrow("key=value");
});

test("a tag is found by its key, by its value, or as it is shown", async () => {
  const { context, ids } = await withTraces("A", "B", "C");
  await tagTraces(context, { selection: { ids: [ids[0]] }, add: ["squad=Search", 'note=say "hi"'] });
  await tagTraces(context, { selection: { ids: [ids[1]] }, add: ["squad=core", "was=search"] });
  const found = (q) => listed(context, "title", { q });
  expect(await found("search")).toEqual(["A", "B"]);
  expect(await found("SQUAD=sea")).toEqual(["A"]);
  expect(await found('"hi"')).toEqual(["A"]);
  expect(await found("squad=none")).toEqual([]);
});

test("a deletion spares what the filter hides, what was unticked, and all if more match than were counted", async () => {
  const { context, ids } = await withTraces("A apple", "B apple", "C apple", "D apple", "E pear");
  const filter = { q: "apple" };
  const about = (id) => ({ workspaceId: context.workspaceId, kind: "runaway", title: id, detail: "", figures: {} });
  await context.db.insert(alerts).values([ids[0], ids[4]].map((id) => ({ ...about(id), path: `/traces/${id}` })));
  await deleteSelected(context, { selection: { filter, only: [ids[0], ids[4]] } });
  await expect(deleteSelected(context, { selection: { filter, only: [] } })).rejects.toThrow("does not exist");
  await expect(deleteSelected(context, { selection: { filter }, atMost: 2 })).rejects.toThrow("3 traces match now");
  expect(await listed(context, "title")).toEqual(["B apple", "C apple", "D apple", "E pear"]);
  await deleteSelected(context, { selection: { filter, except: [ids[2]] }, atMost: 2 });
  expect(await listed(context, "title")).toEqual(["C apple", "E pear"]);
  expect(await own(context, alerts).select({ title: alerts.title })).toEqual([{ title: ids[4] }]);
});

test("a trace that is given to a member is theirs in the list and in a review, until it is given back", async () => {
  const { context, ids } = await withTraces("A", "B");
  const person = (await newWorkspace()).actor.userId;
  const give = (personId) => giveTraces(context, { selection: { ids: [ids[1]] }, personId });
  await expect(give(person)).rejects.toThrow("person does not exist");

  const membership = { id: randomUUID(), workspaceId: context.workspaceId, userId: person, role: "viewer" };
  await context.db.insert(members).values(membership);
  const personId = await personOfMember(context, person);
  await give(person);
  expect(await listed(context, "title", { person })).toEqual(["B"]);
  expect(await listed(context, "title", { person: context.actor.userId })).toEqual(["A"]);
  const period = { from: "2026-01-15", to: "2026-01-15" };
  expect(await tracesAround(context, matches(context, false, { person }), period)).toMatchObject([
    { id: ids[1], person: personId },
  ]);

  await give(null);
  expect(await listed(context, "title", { person })).toEqual([]);
});

test("a selection reaches only what matches it in the caller's workspace", async () => {
  const mine = await withTraces("A apple", "B pear");
  const theirs = await withTraces("C apple");
  const { id: selectionId } = await saveSelection(mine.context, { selection: { ids: [mine.ids[1], ...theirs.ids] } });
  expect(await chooseTraces(mine.context, { ids: [], selectionId })).toMatchObject({ listed: [{ title: "B pear" }] });
  await expect(chooseTraces(theirs.context, { ids: [], selectionId })).rejects.toThrow("does not exist");

  await expect(deleteSelected(mine.context, { selection: { ids: [] } })).rejects.toMatchObject({ code: "invalid" });
  await deleteSelected(mine.context, { selection: { filter: { q: "apple" } } });
  expect(await listed(mine.context, "title")).toEqual(["B pear"]);
  expect(await listed(theirs.context, "title")).toEqual(["C apple"]);
});

test("a form lists the dearest traces and totals the rest, and its comparison takes all but the unticked", async () => {
  const context = await newWorkspace();
  await uploadLogs(context, ...[3, 9, 5, 7].map((calls) => claudeLog({ title: `${calls} calls`, calls })));
  const { listed, rest } = await chooseTraces(context, { ids: [], most: 2 });
  expect(listed.map(({ calls }) => calls)).toEqual([9, 7]);
  expect(rest).toMatchObject({ traces: 2, calls: 8 });

  const started = await compareChoice(context, { choice: { ids: [] }, leftOut: [listed[1].id], specs: ["window"] });
  expect((await whenEnded(context, started)).report.strategies[0].calls).toBe(9 + 5 + 3);
});

test("a tag is found whether or not its value holds an equals sign", async () => {
  const { context, ids } = await withTraces("A", "B");
  await tagTraces(context, { selection: { ids: [ids[0]] }, add: ["query=a=b"] });
  await tagTraces(context, { selection: { ids: [ids[1]] }, add: ["query=a"] });
  expect(await listed(context, "title", { tag: "query=a=b" })).toEqual(["A"]);
  expect(await listed(context, "title", { tag: "query=a" })).toEqual(["B"]);
});
