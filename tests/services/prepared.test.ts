import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { given, prepared } from "@/db/prepared";
import { workspaces } from "@/db/schema/auth";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces([]);
const rename = prepared((db) =>
  db
    .update(workspaces)
    .set({ name: given("name") })
    .where(eq(workspaces.id, given("id")))
    .returning({
      name: workspaces.name,
      kept: sql`(select count(*)::int from pg_prepared_statements where statement like 'update%')`,
    }),
);

test("either database keeps a prepared statement, which works on after an error", async () => {
  const { db, workspaceId: id } = await newWorkspace();
  const runs = [];
  for (const name of ["one", "two", "it's"]) runs.push(...(await rename(db).execute({ id, name })));
  expect(runs.map(({ name }) => name)).toEqual(["one", "two", "it's"]);
  expect(runs[2].kept).toBe(1);
  await expect(rename(db).execute({ id, name: null })).rejects.toMatchObject({ cause: { code: "23502" } });
  expect(await rename(db).execute({ id, name: "four" })).toMatchObject([{ name: "four" }]);
});

test("a prepared statement is no part of a transaction that is open beside it", async () => {
  const { db, workspaceId: id } = await newWorkspace();
  await rename(db).execute({ id, name: "before" });
  let renaming: Promise<unknown>;
  const undone = db.transaction(async (tx) => {
    renaming = rename(db).execute({ id, name: "after" });
    await tx.execute(sql`select pg_sleep(0.05)`);
    await tx.execute(sql`select 1 / 0`);
  });
  await expect(undone).rejects.toThrow();
  await renaming;
  expect(await db.select().from(workspaces).where(eq(workspaces.id, id))).toMatchObject([{ name: "after" }]);
});
