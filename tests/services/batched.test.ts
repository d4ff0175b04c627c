import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { batched, givenRows } from "@/db/batched";
import { prepared } from "@/db/prepared";
import { setUpWorkspaces } from "./harness";

const newWorkspace = setUpWorkspaces();

const dividing = prepared((db) => db.select({ share: sql<number>`60 / by` }).from(givenRows("asked", { by: "int" })));

test("those who come during a statement share the next, and one's bad row fails no other", async () => {
  const { db } = await newWorkspace();
  const runs = [];
  const divide = batched(async (db, all: number[]) => {
    runs.push(all);
    const rows = await dividing(db).execute({ asked: JSON.stringify(all.map((by) => ({ by }))) });
    return rows.map(({ share }) => share);
  });
  const outcomes = (all) => Promise.all(all.map((by) => divide(db, by).catch(({ cause }) => cause.code)));
  expect(await outcomes([1, 2, 3, 4])).toEqual([60, 30, 20, 15]);
  expect(runs).toEqual([[1], [2, 3, 4]]);
  expect(await outcomes([1, 2, 0, 4])).toEqual([60, 30, "22012", 15]);
});
