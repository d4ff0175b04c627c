import { parentPort } from "node:worker_threads";
import { workOn } from "@/lib/library/reading/trace-tasks";

parentPort?.on("message", async (job) => parentPort?.postMessage(await workOn(job)));
