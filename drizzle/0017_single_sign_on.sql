CREATE TABLE "join_rules" (
	"workspace_id" text PRIMARY KEY NOT NULL,
	"domains" text[] NOT NULL,
	"role" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "ends_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "join_rules" ADD CONSTRAINT "join_rules_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;