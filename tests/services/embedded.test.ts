import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { openEmbedded } from "@/db/embedded";
import { rowsOf } from "@/db/raw";
import type { Connection } from "@/db/types";
import { openBlankDatabase } from "./databases";

describe.skipIf(inject("postgresUrl"))("the embedded database in its own thread", () => {
  let connection: Connection;
  const notes = async () => (await rowsOf(connection.db, sql`delete from notes returning n`)).map(({ n }) => n);

  beforeAll(async () => {
    connection = await openBlankDatabase(inject("threadFile").replace(/thread\.mjs$/, "embedded-thread.mjs"));
    await connection.db.execute(sql`create table notes (n int constraint once unique)`);
  });
  afterAll(() => connection.close());

  test("bytes cross whole, and their owner keeps them", async () => {
    const bytes = randomBytes(100_000).subarray(7, 90_000);
    const copy = Buffer.from(bytes);
    const [row] = await rowsOf(connection.db, sql`select ${bytes}::bytea as bytes, ${Buffer.alloc(0)}::bytea as none`);
    expect([copy.equals(row.bytes), copy.equals(bytes), row.none.length]).toEqual([true, true, 0]);
  });

  test("an error keeps what Postgres said", async () => {
    const { cause } = await connection.db.execute(sql`insert into notes values (1), (1)`).catch((error) => error);
    expect(cause).toBeInstanceOf(Error);
    expect(cause).toMatchObject({ code: "23505", constraint: "once", table: "notes", severity: "ERROR" });
    expect(cause.message).toMatch(/^duplicate key/);
  });

  test("a transaction that fails takes nothing of others with it", async () => {
    const { db, queueOptions } = connection;
    const outcomes = await Promise.allSettled([
      db.transaction(async (tx) => {
        await tx.execute(sql`insert into notes values (1)`);
        throw new Error("Undo it");
      }),
      db.execute(sql`insert into notes values (2)`),
      db.transaction(async (tx) => void (await tx.execute(sql`insert into notes values (3), (3)`).catch(() => {}))),
      queueOptions.db.executeSql("begin; insert into notes values (4), (4); commit"),
      db.transaction((tx) => tx.execute(sql`insert into notes values (5)`)),
    ]);
    expect(outcomes.map(({ status }) => status === "fulfilled")).toEqual([false, true, false, false, true]);
    expect((await notes()).sort()).toEqual([2, 5]);
  });

  test("a transaction that has ended takes no statement", async () => {
    const ended = await connection.db.transaction(async (tx) => tx);
    await expect(ended.execute(sql`insert into notes values (1)`)).rejects.toThrow();
    expect(await notes()).toEqual([]);
  });

  test("a thread that fails leaves nobody waiting", async ({ onTestFinished }) => {
    const folder = mkdtempSync(path.join(tmpdir(), "turnweigh-thread-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const thread = path.join(folder, "thread.mjs");
    writeFileSync(thread, "throw new Error('No memory')");
    await expect(openEmbedded(folder, { thread })).rejects.toThrow("The embedded database failed: No memory");
  });
});
