import { z } from "zod";
import type { Db } from "@/db/types";
import { authenticateKey } from "@/lib/server/services/api-keys/authenticate";
import { ServiceError } from "@/lib/server/services/error";
import { type Context, parseInput, requireRole } from "@/lib/server/services/service";
import { apiRoute } from "@/lib/server/web/api-route";
import { readJsonText } from "@/lib/server/web/read-body";

const MAX_JSON_MB = 1;

/** What the OpenAPI document says of a route. */
export interface Described {
  method: "get" | "post" | "patch" | "delete";
  /** Below /api/v1, with `{id}` for an id. */
  path: string;
  summary: string;
  /** An upload-only key may call it. */
  forUploads?: boolean;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The body is one file's bytes. */
  takesFile?: boolean;
  /** The media types of a route whose bodies, errors included, are laid down by another protocol. */
  protocolTypes?: readonly string[];
  /** 200 unless given. Without a response or a file it is 204. */
  status?: 201;
  response?: z.ZodType;
  /** The media types of a file that it answers with. */
  fileTypes?: string[];
}

interface Definition<Query extends z.ZodObject, Body extends z.ZodType, Output extends z.ZodType> extends Described {
  query?: Query;
  body?: Body;
  response?: Output;
  run(
    context: Context,
    input: { id: string; query: z.output<Query>; body: z.output<Body>; request: Request },
  ): Promise<NoInfer<z.input<Output>> | Response>;
}

export function requireId(id: string): void {
  if (!z.uuid().safeParse(id).success) throw new ServiceError("not-found", "Nothing has this id.");
}

async function readJson(request: Request): Promise<unknown> {
  return new Response(await readJsonText(request, "A JSON body", MAX_JSON_MB)).json().catch(() => {
    throw new ServiceError("invalid", "The body is not valid JSON.");
  });
}

/** One definition gives the route's handler and its part of the OpenAPI document, so the two cannot drift apart. */
export function operation<Query extends z.ZodObject, Body extends z.ZodType, Output extends z.ZodType = z.ZodUnknown>({
  run,
  ...described
}: Definition<Query, Body, Output>) {
  const { method, query, body, response, status, forUploads } = described;
  const authenticate = (db: Db, key: string) => authenticateKey(db, key, { forUploads });
  const handler = apiRoute(async (context, request, params) => {
    // The service checks this too, but only once the whole body has been read.
    if (method !== "get") requireRole(context, "member");
    const id = params?.id ?? "";
    if (described.path.includes("{id}")) requireId(id);
    const result = await run(context, {
      id,
      request,
      query: (query && parseInput(query, Object.fromEntries(new URL(request.url).searchParams))) as z.output<Query>,
      body: (body && parseInput(body, await readJson(request))) as z.output<Body>,
    });
    if (result instanceof Response) return result;
    return response ? Response.json(response.parse(result), { status }) : new Response(null, { status: 204 });
  }, authenticate);
  return { ...described, handler };
}

/** A page of the app falls back to the last one. A script that asks past the end gets no rows. */
export function toPage<Row>(asked: number, { rows, pages }: { rows: Row[]; pages: number }) {
  return { data: asked > pages ? [] : rows, page: asked, pages };
}
