import { readFileSync } from "node:fs";
import { register } from "node:module";

register("./no-server.js", import.meta.url);
const { inspect, plan, replay } = await import("turnweigh");

const name = process.argv[2];
const all = [
  await inspect(name),
  await replay({ name, bytes: readFileSync(name) }, { strategies: ["window:steps=5"], perStep: true }),
  await plan([name], { monthly: 100 }),
];
console.log(JSON.stringify(all));
