import type { Input } from "@/lib/library/reading/input";
import { warn } from "./output";
import { FILES } from "./paths";

export const fromPaths = (paths: string[]): Input => ({ sources: paths, warn, helper: FILES.helper });
