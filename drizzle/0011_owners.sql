CREATE TABLE "identities" (
	"workspace_id" text NOT NULL,
	"kind" text NOT NULL,
	"value" text NOT NULL,
	"person_id" uuid NOT NULL,
	CONSTRAINT "identities_workspace_id_kind_value_pk" PRIMARY KEY("workspace_id","kind","value")
);--> statement-breakpoint
CREATE TABLE "people" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"name" text NOT NULL,
	"team_id" uuid,
	"merged_into" uuid
);--> statement-breakpoint
CREATE TABLE "seats" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"person_id" uuid NOT NULL,
	"agent" text NOT NULL,
	"monthly_usd" double precision NOT NULL,
	"from" date NOT NULL,
	"until" date
);--> statement-breakpoint
CREATE TABLE "teams" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"name" text NOT NULL
);--> statement-breakpoint
CREATE TABLE "project_keys" (
	"workspace_id" text NOT NULL,
	"key" text NOT NULL,
	"project_id" uuid NOT NULL,
	CONSTRAINT "project_keys_workspace_id_key_pk" PRIMARY KEY("workspace_id","key")
);--> statement-breakpoint
CREATE TABLE "projects" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"name" text NOT NULL,
	"is_named" boolean DEFAULT false NOT NULL,
	"merged_into" uuid
);--> statement-breakpoint
CREATE TABLE "trace_spend" (
	"workspace_id" text NOT NULL,
	"trace_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"model" text,
	"at" timestamp with time zone,
	"calls" integer NOT NULL,
	"input_tokens" bigint NOT NULL,
	"cache_read_tokens" bigint NOT NULL,
	"cache_write_tokens" bigint NOT NULL,
	"output_tokens" bigint NOT NULL,
	"cost_usd" double precision,
	"unpriced_calls" integer NOT NULL,
	"calls_without_usage" integer NOT NULL,
	"undercount_calls" integer NOT NULL,
	"undercount_usd" double precision NOT NULL,
	"dearest" jsonb NOT NULL,
	CONSTRAINT "trace_spend_trace_id_position_pk" PRIMARY KEY("trace_id","position")
);--> statement-breakpoint
ALTER TABLE "traces" DROP CONSTRAINT "traces_person_id_users_id_fk";--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "time_zone" text DEFAULT 'UTC' NOT NULL;--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "logged_repository" text;--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "sent_repository" text;--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "repository" text GENERATED ALWAYS AS (coalesce(logged_repository, sent_repository)) STORED;--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "project_key" text;--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "project_id" uuid;--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "machine" text;--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "subscription" text;--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "sent_person_id" uuid;--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "is_person_stated" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "given_person_id" uuid;--> statement-breakpoint
ALTER TABLE "identities" ADD CONSTRAINT "identities_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "identities" ADD CONSTRAINT "identities_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "people" ADD CONSTRAINT "people_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "people" ADD CONSTRAINT "people_team_id_teams_id_fk" FOREIGN KEY ("team_id") REFERENCES "public"."teams"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "people" ADD CONSTRAINT "people_merged_into_people_id_fk" FOREIGN KEY ("merged_into") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seats" ADD CONSTRAINT "seats_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seats" ADD CONSTRAINT "seats_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "teams" ADD CONSTRAINT "teams_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_keys" ADD CONSTRAINT "project_keys_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_keys" ADD CONSTRAINT "project_keys_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "projects" ADD CONSTRAINT "projects_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "projects" ADD CONSTRAINT "projects_merged_into_projects_id_fk" FOREIGN KEY ("merged_into") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_spend" ADD CONSTRAINT "trace_spend_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_spend" ADD CONSTRAINT "trace_spend_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "identities_person_id_index" ON "identities" USING btree ("person_id");--> statement-breakpoint
CREATE INDEX "people_workspace_id_index" ON "people" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "seats_workspace_id_index" ON "seats" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "teams_workspace_id_index" ON "teams" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "projects_workspace_id_index" ON "projects" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "trace_spend_workspace_id_at_index" ON "trace_spend" USING btree ("workspace_id","at");--> statement-breakpoint
ALTER TABLE "traces" ADD CONSTRAINT "traces_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traces" ADD CONSTRAINT "traces_sent_person_id_people_id_fk" FOREIGN KEY ("sent_person_id") REFERENCES "public"."people"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traces" ADD CONSTRAINT "traces_given_person_id_people_id_fk" FOREIGN KEY ("given_person_id") REFERENCES "public"."people"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
-- Each member, and each former member who has a trace or owns a decision, becomes a person of that workspace.
WITH "known" AS MATERIALIZED (
	SELECT gen_random_uuid() AS "id", "workspace_id", "user_id", "name", "email"
	FROM (
		SELECT "workspace_id", "user_id" FROM "members"
		UNION SELECT "workspace_id", "uploaded_by" FROM "traces"
		UNION SELECT "workspace_id", "person_id" FROM "traces"
		UNION SELECT "workspace_id", "owner_id" FROM "decisions"
	) AS "named"
	JOIN "users" ON "users"."id" = "named"."user_id"
), "added" AS (
	INSERT INTO "people" ("id", "workspace_id", "name") SELECT "id", "workspace_id", "name" FROM "known"
)
INSERT INTO "identities" ("workspace_id", "kind", "value", "person_id")
SELECT "workspace_id", 'member', "user_id", "id" FROM "known"
UNION ALL SELECT "workspace_id", 'email', lower("email"), "id" FROM "known"
ON CONFLICT DO NOTHING;--> statement-breakpoint
UPDATE "traces" SET
	"sent_person_id" = (
		SELECT "known"."person_id" FROM "identities" AS "known"
		WHERE "known"."workspace_id" = "traces"."workspace_id" AND "kind" = 'member' AND "value" = "traces"."uploaded_by"
	),
	"given_person_id" = (
		SELECT "known"."person_id" FROM "identities" AS "known"
		WHERE "known"."workspace_id" = "traces"."workspace_id" AND "kind" = 'member' AND "value" = "traces"."person_id"
	);--> statement-breakpoint
ALTER TABLE "traces" drop column "person_id";--> statement-breakpoint
ALTER TABLE "traces" ADD COLUMN "person_id" uuid GENERATED ALWAYS AS (coalesce(given_person_id, sent_person_id)) STORED;
