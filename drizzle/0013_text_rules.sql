CREATE TABLE "text_rules" (
	"workspace_id" text PRIMARY KEY NOT NULL,
	"figures_only" boolean NOT NULL,
	"text_days" integer
);
--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "kept_text" text DEFAULT 'all';--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "cleared_version_id" uuid;--> statement-breakpoint
ALTER TABLE "text_rules" ADD CONSTRAINT "text_rules_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;