import { compareJob } from "./compare";
import type { Job } from "./job";

export const JOBS: Job[] = [compareJob];
