// The entry point of the embedded database's thread, bundled to dist/embedded-thread.js.
import { workerData } from "node:worker_threads";
import { hostEmbedded } from "./embedded-host";

/** Longer than a page takes between two of its queries. */
const PAUSE_MS = 20;

hostEmbedded(workerData, PAUSE_MS);
