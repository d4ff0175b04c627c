import type { Input } from "@/lib/library/reading/read-traces";
import { warn } from "./output";
import { FILES } from "./paths";

export const fromPaths = (paths: string[]): Input => ({ sources: paths, warn, helper: FILES.helper });
