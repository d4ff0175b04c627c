import type { Job } from "./job";

export const JOBS: Job[] = [];
