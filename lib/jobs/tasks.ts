import { importUpload } from "./import-upload";

/** What `threads.run` can run. A task takes one argument, and both it and the result are copied between threads. */
export const TASKS = {
  importUpload,
};
