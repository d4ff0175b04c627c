export function resolve(specifier, context, next) {
  if (/^(next|react|server-only|better-auth|drizzle-orm|postgres|pg|@electric-sql|pino)\b/.test(specifier))
    throw new Error(`${context.parentURL} loads ${specifier}.`);
  return next(specifier, context);
}
