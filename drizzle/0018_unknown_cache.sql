ALTER TABLE "trace_spend" ALTER COLUMN "cache_read_tokens" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "trace_spend" ALTER COLUMN "cache_write_tokens" DROP NOT NULL;