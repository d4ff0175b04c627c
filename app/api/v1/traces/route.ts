import { traces } from "@/lib/api/operations/traces";

export const GET = traces.list.handler;
export const POST = traces.upload.handler;
