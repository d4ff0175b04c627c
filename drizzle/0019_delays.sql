ALTER TABLE "reports" ADD COLUMN "touched_at" timestamp with time zone DEFAULT now() NOT NULL;--> statement-breakpoint
ALTER TABLE "allowances" ADD COLUMN "retries" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "call_holds" ADD COLUMN "created_at" timestamp with time zone DEFAULT now() NOT NULL;