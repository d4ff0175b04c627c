import { existsSync } from "node:fs";
import path from "node:path";

/** Without a Chromium on the PATH, Playwright uses the one that `npx playwright install chromium` fetches. */
export const CHROMIUM = process.env.PATH?.split(path.delimiter)
  .map((folder) => path.join(folder, "chromium"))
  .find(existsSync);
