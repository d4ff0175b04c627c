import { traces } from "@/lib/api/operations/traces";

export const GET = traces.export.handler;
