import { compareJob } from "./compare";
import type { Job } from "./job";
import { repriceJob } from "./reprice";
import { runJob } from "./run";

export const JOBS: Job[] = [compareJob, repriceJob, runJob];
