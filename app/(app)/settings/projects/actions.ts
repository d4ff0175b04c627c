"use server";

import { mergeProjects, renameProject } from "@/lib/server/services/projects/change";
import { action } from "@/lib/server/web/action";

export const nameProject = action(renameProject);
export const mergeProject = action(mergeProjects);
