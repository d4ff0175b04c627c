import type { Environment } from "./types";
import { warehouse } from "./warehouse";

export const ENVIRONMENTS: Environment[] = [warehouse];
