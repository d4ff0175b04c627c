import { connections } from "@/lib/api/operations/runs";

export const GET = connections.list.handler;
