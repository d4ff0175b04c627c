import { ImportError } from "@/lib/engine/importers/error";
import { readTable } from "../table";
import { COLUMNS_NEEDED, hasColumns, KNOWN_COLUMNS, type OutcomeRow, toRow } from "./rows";

export function readCsv(bytes: Uint8Array): OutcomeRow[] {
  const table = readTable(bytes, hasColumns, KNOWN_COLUMNS);
  if (!table) throw new ImportError("not-a-trace", `It is neither JSON nor a CSV whose header has ${COLUMNS_NEEDED}.`);
  return table.rows.map(({ cells, line }) =>
    toRow(Object.fromEntries(table.names.map((name, index) => [name, cells[index]])), `line ${line}`),
  );
}
