import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const OWN_MODULE = /(?<=(?:from |import\()")(?:@\/|\.)[^"]*/g;

/**
 * The compiler leaves specifiers as they were written, and a consumer knows neither `@/` nor, under `nodenext`, a path
 * without its extension. Declarations that the entry's do not reach are removed.
 */
export function linkDeclarations(root, entry) {
  const reached = new Set([path.join(root, entry)]);
  for (const file of reached) {
    const linked = readFileSync(file, "utf8").replace(OWN_MODULE, (specifier) => {
      const named = specifier.startsWith("@/") ? path.join(root, specifier.slice(2)) : path.join(file, "..", specifier);
      const target = existsSync(`${named}.d.ts`) ? named : path.join(named, "index");
      reached.add(`${target}.d.ts`);
      return `./${path.relative(path.dirname(file), target).replaceAll(path.sep, "/")}.js`;
    });
    writeFileSync(file, linked);
  }
  const all = readdirSync(root, { recursive: true }).map((name) => path.join(root, name));
  for (const file of all) if (file.endsWith(".d.ts") && !reached.has(file)) rmSync(file);
}
