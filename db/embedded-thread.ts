// The entry point of the embedded database's thread, bundled to dist/embedded-thread.js.
import { workerData } from "node:worker_threads";
import { hostEmbedded } from "./embedded-host";

hostEmbedded(workerData);
