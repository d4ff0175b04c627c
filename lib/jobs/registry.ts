import { compareJob } from "./compare";
import type { Job } from "./job";
import { repriceJob } from "./reprice";

export const JOBS: Job[] = [compareJob, repriceJob];
