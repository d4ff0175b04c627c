import { inArray, sql } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { workspaces } from "@/db/schema/auth";
import { routineJob, startClock } from "@/lib/server/jobs/clock";
import { setUpWorkspaces } from "./harness";

const job = (name, run) => ({ name, run: vi.fn(run), onFailure: vi.fn(async () => {}) });
const works = job("works", async () => {});
const fails = job("fails", () => Promise.reject(new Error("No luck.")));
const orphaned = job("orphaned", async () => {});
// A turn is so long that no run of this test meets its end.
const sweep = { name: "sweep", everyMinutes: 35_000_000, run: vi.fn(async () => {}) };
const newWorkspace = setUpWorkspaces([works, fails, orphaned, routineJob([sweep])]);

const called = (mock) => vi.waitFor(() => expect(mock).toHaveBeenCalled(), { timeout: 45_000 });

test("a job runs as its caller, and only if its transaction commits", async () => {
  const context = await newWorkspace("member");
  const undone = context.db.transaction(async (tx) => {
    await context.queue.enqueue(tx, context, works.name, "rolled back");
    throw new Error("undo");
  });
  await expect(undone).rejects.toThrow("undo");
  await context.db.transaction((tx) => context.queue.enqueue(tx, context, works.name, "committed"));

  await called(works.run);
  const runs = works.run.mock.calls.map(([{ workspaceId, actor }, data]) => [workspaceId, actor, data]);
  expect(runs).toEqual([[context.workspaceId, context.actor, "committed"]]);
});

test("a job that always fails is tried three times, and then reports why", async () => {
  const context = await newWorkspace();
  await context.queue.enqueue(context.db, context, fails.name, "doomed");
  await called(fails.onFailure);
  expect(fails.run).toHaveBeenCalledTimes(3);
  expect(fails.onFailure.mock.calls.map((call) => call.slice(1))).toEqual([["doomed", "No luck."]]);
});

test("a job whose worker died runs again, or reports it if that was the last attempt", async () => {
  const context = await newWorkspace();
  await context.db.transaction(async (tx) => {
    await context.queue.enqueue(tx, context, orphaned.name, "first attempt");
    await context.queue.enqueue(tx, context, orphaned.name, "last attempt");
    // What a killed worker leaves behind: active jobs whose heartbeat has stopped.
    await tx.execute(sql`
      update pgboss.job
      set state = 'active', started_on = now() - interval '1 minute', heartbeat_on = now() - interval '1 minute',
        retry_count = case data->>'data' when 'last attempt' then retry_limit else 0 end
      where name = 'orphaned'`);
  });
  await Promise.all([called(orphaned.run), called(orphaned.onFailure)]);
  expect(orphaned.run.mock.calls.map((call) => call[1])).toEqual(["first attempt"]);
  expect(orphaned.onFailure.mock.calls[0].slice(1)).toEqual(["last attempt", "The worker stopped before it finished."]);
});

test("however many clocks tick, a routine runs once a turn in each workspace that needs it, as an owner", async () => {
  const [first, second] = [await newWorkspace(), await newWorkspace(), await newWorkspace()];
  const { db, queue } = first;
  const routines = [{ ...sweep, where: inArray(workspaces.id, [first.workspaceId, second.workspaceId]) }];
  const startAndStop = () => startClock(db, queue, routines)();
  await Promise.all([startAndStop(), startAndStop()]);
  await vi.waitFor(() => expect(sweep.run).toHaveBeenCalledTimes(2), { timeout: 45_000 });
  await startAndStop();

  expect(await db.$count(sql`pgboss.job`, sql`name = 'routine'`)).toBe(2);
  const ran = Object.fromEntries(sweep.run.mock.calls.map(([{ workspaceId, actor }]) => [workspaceId, actor]));
  expect(ran).toEqual({ [first.workspaceId]: first.actor, [second.workspaceId]: second.actor });
});
