CREATE TABLE "experiment_changes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"experiment_id" uuid NOT NULL,
	"created_by" text,
	"change" jsonb NOT NULL
);
--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "stage" text DEFAULT 'testing' NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "phase" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "chance" double precision;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "signs" jsonb;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "stage" text DEFAULT 'testing' NOT NULL;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "phase" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "rollout" jsonb;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "origin" jsonb;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "acceptable_loss" double precision DEFAULT 0.05 NOT NULL;--> statement-breakpoint
ALTER TABLE "experiments" ADD COLUMN "unrecorded_calls" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "allowances" ADD COLUMN "stops" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "experiment_changes" ADD CONSTRAINT "experiment_changes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "experiment_changes" ADD CONSTRAINT "experiment_changes_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "experiment_changes" ADD CONSTRAINT "experiment_changes_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "experiment_changes_experiment_id_index" ON "experiment_changes" USING btree ("experiment_id");--> statement-breakpoint
CREATE INDEX "conversations_experiment_id_task_id_index" ON "conversations" USING btree ("experiment_id","task_id");--> statement-breakpoint
-- A trace names its experiment by id, and says so where its last request got no answer.
UPDATE "traces" SET "tags" = jsonb_strip_nulls(jsonb_build_object('experiment-id', "conversations"."experiment_id", 'ended', (
	SELECT CASE
		WHEN "flags" @> '[{"kind": "provider-failed"}]' THEN 'provider-failed'
		WHEN "flags" @> '[{"kind": "over-cap"}]' THEN 'over-cap'
		WHEN "answer" IS NULL THEN 'unanswered'
	END
	FROM "conversation_calls" WHERE "conversation_id" = "conversations"."id" AND ("answer" IS NOT NULL OR "status" = 'failed')
	ORDER BY "position" DESC LIMIT 1
))) || "traces"."tags"
FROM "conversations" WHERE "conversations"."trace_id" = "traces"."id";
