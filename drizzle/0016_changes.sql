CREATE TABLE "change_savings" (
	"workspace_id" text NOT NULL,
	"change_id" uuid NOT NULL,
	"trace_id" uuid NOT NULL,
	"day" date NOT NULL,
	"low" double precision NOT NULL,
	"mid" double precision NOT NULL,
	"high" double precision NOT NULL,
	CONSTRAINT "change_savings_change_id_trace_id_day_pk" PRIMARY KEY("change_id","trace_id","day")
);
--> statement-breakpoint
CREATE TABLE "change_traces" (
	"workspace_id" text NOT NULL,
	"change_id" uuid NOT NULL,
	"trace_id" uuid NOT NULL,
	"observed_key" text NOT NULL,
	"observed" jsonb NOT NULL,
	"replayed_key" text,
	"replayed" jsonb,
	CONSTRAINT "change_traces_workspace_id_change_id_trace_id_pk" PRIMARY KEY("workspace_id","change_id","trace_id")
);
--> statement-breakpoint
CREATE TABLE "changes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"generated" boolean NOT NULL,
	"agent" text NOT NULL,
	"title" text NOT NULL,
	"is_own_title" boolean NOT NULL,
	"setting" jsonb NOT NULL,
	"day" date NOT NULL,
	"filter" jsonb NOT NULL,
	"item" text,
	"predicted" jsonb,
	"decision_id" uuid,
	"recorded_by" text,
	"revision" integer DEFAULT 0 NOT NULL,
	"result" jsonb,
	CONSTRAINT "changes_decision" UNIQUE("decision_id")
);
--> statement-breakpoint
CREATE TABLE "current_plans" (
	"workspace_id" text PRIMARY KEY NOT NULL,
	"generated" boolean NOT NULL,
	"from" date NOT NULL,
	"to" date NOT NULL,
	"traces" integer NOT NULL,
	"seat_value_usd" double precision NOT NULL,
	"plan" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "standings" (
	"workspace_id" text NOT NULL,
	"subject" text NOT NULL,
	"basis" jsonb,
	"is_running" boolean NOT NULL,
	"finished_at" timestamp with time zone,
	"error" text,
	CONSTRAINT "standings_workspace_id_subject_pk" PRIMARY KEY("workspace_id","subject")
);
--> statement-breakpoint
ALTER TABLE "change_savings" ADD CONSTRAINT "change_savings_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "change_savings" ADD CONSTRAINT "change_savings_change_id_changes_id_fk" FOREIGN KEY ("change_id") REFERENCES "public"."changes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "change_savings" ADD CONSTRAINT "change_savings_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "change_traces" ADD CONSTRAINT "change_traces_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "change_traces" ADD CONSTRAINT "change_traces_change_id_changes_id_fk" FOREIGN KEY ("change_id") REFERENCES "public"."changes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "change_traces" ADD CONSTRAINT "change_traces_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "changes" ADD CONSTRAINT "changes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "changes" ADD CONSTRAINT "changes_decision_id_decisions_id_fk" FOREIGN KEY ("decision_id") REFERENCES "public"."decisions"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "changes" ADD CONSTRAINT "changes_recorded_by_users_id_fk" FOREIGN KEY ("recorded_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "current_plans" ADD CONSTRAINT "current_plans_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "standings" ADD CONSTRAINT "standings_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "change_savings_workspace_id_day_index" ON "change_savings" USING btree ("workspace_id","day");--> statement-breakpoint
CREATE INDEX "change_savings_trace_id_index" ON "change_savings" USING btree ("trace_id");--> statement-breakpoint
CREATE INDEX "change_traces_trace_id_index" ON "change_traces" USING btree ("trace_id");--> statement-breakpoint
CREATE INDEX "changes_workspace_id_index" ON "changes" USING btree ("workspace_id");