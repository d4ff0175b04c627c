import { type SQL, sql } from "drizzle-orm";
import type { Db } from "./types";

/** For a statement that an agent waits for. It is built once for each session, and Postgres keeps its plan. */
export function prepared<Statement>(build: (db: Db) => { prepare(name: string): Statement }): (db: Db) => Statement {
  const statements = new WeakMap<object, Statement>();
  return (db) => {
    // The driver names a statement by its text.
    const statement = statements.get(db._.session) ?? build(db).prepare("statement");
    statements.set(db._.session, statement);
    return statement;
  };
}

/** The values of columns, each of which is given by the column's own name. */
export function allGiven<Name extends string>(...names: Name[]) {
  return Object.fromEntries(names.map((name) => [name, given(name)])) as Record<Name, SQL>;
}

/** Marks a prepared statement for the embedded database, whose driver passes on no name. */
export const GIVEN = "/* given */";

/** A value that each run of a statement gives by name. */
export function given(name: string): SQL {
  return sql`${sql.param(sql.placeholder(name))} ${sql.raw(GIVEN)}`;
}
