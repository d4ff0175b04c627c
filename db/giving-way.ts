import type { Db } from "./types";

/** The same database for work that can wait, which on the embedded one lets pages go first. A transaction stays itself. */
export const givingWay = (db: Db): Db => ("givingWay" in db ? (db.givingWay as Db) : db);
