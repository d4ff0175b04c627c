CREATE TABLE "action_checks" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"comparison_id" uuid NOT NULL,
	"strategy" smallint NOT NULL,
	"model" jsonb NOT NULL,
	"pricing" jsonb NOT NULL,
	"status" text NOT NULL,
	"error" text,
	"eligible_steps" integer NOT NULL,
	"too_long_steps" integer NOT NULL,
	"sample" jsonb NOT NULL,
	"steps" jsonb NOT NULL,
	"created_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "arm_comparisons" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"title" text NOT NULL,
	"experiment_id" uuid,
	"sets" jsonb NOT NULL,
	"generated" boolean NOT NULL,
	"status" text NOT NULL,
	"error" text,
	"revision" integer DEFAULT 0 NOT NULL,
	"traces_done" integer DEFAULT 0 NOT NULL,
	"trace_count" integer NOT NULL,
	"figures" jsonb,
	"trials" jsonb,
	"inputs" text,
	"created_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"computed_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "accounts" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"account_id" text NOT NULL,
	"provider_id" text NOT NULL,
	"password" text,
	"access_token" text,
	"refresh_token" text,
	"id_token" text,
	"access_token_expires_at" timestamp with time zone,
	"refresh_token_expires_at" timestamp with time zone,
	"scope" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "members" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"user_id" text NOT NULL,
	"role" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "members_user_workspace" UNIQUE("user_id","workspace_id")
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"token" text NOT NULL,
	"active_workspace_id" text,
	"ip_address" text,
	"user_agent" text,
	"expires_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "sessions_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"email" text NOT NULL,
	"email_verified" boolean DEFAULT false NOT NULL,
	"image" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "verifications" (
	"id" text PRIMARY KEY NOT NULL,
	"identifier" text NOT NULL,
	"value" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"updated_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "workspaces" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "comments" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"review_id" uuid,
	"comparison_id" uuid,
	"run_id" uuid,
	"arm_comparison_id" uuid,
	"body" text NOT NULL,
	"created_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "comments_one_subject" CHECK (num_nonnulls("comments"."review_id", "comments"."comparison_id", "comments"."run_id", "comments"."arm_comparison_id") = 1)
);
--> statement-breakpoint
CREATE TABLE "comparison_steps" (
	"workspace_id" text NOT NULL,
	"comparison_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"strategy" smallint NOT NULL,
	"thread" integer NOT NULL,
	"step" integer NOT NULL,
	"input" integer NOT NULL,
	"cache_read" integer NOT NULL,
	"cache_write" integer NOT NULL,
	"output" integer NOT NULL,
	"cost_usd" double precision,
	"writer_usd" double precision,
	"needed" integer NOT NULL,
	"missed" integer NOT NULL,
	"assumed" integer NOT NULL,
	CONSTRAINT "comparison_steps_key" PRIMARY KEY("comparison_id","position","strategy","thread","step")
);
--> statement-breakpoint
CREATE TABLE "comparison_traces" (
	"workspace_id" text NOT NULL,
	"comparison_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"trace_id" uuid,
	"version_id" uuid,
	"result" jsonb,
	"searched" jsonb,
	"pruning" jsonb,
	CONSTRAINT "comparison_traces_comparison_id_position_pk" PRIMARY KEY("comparison_id","position")
);
--> statement-breakpoint
CREATE TABLE "comparisons" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"title" text,
	"kind" text NOT NULL,
	"status" text NOT NULL,
	"error" text,
	"request" jsonb NOT NULL,
	"generated" boolean NOT NULL,
	"trace_count" integer NOT NULL,
	"report" jsonb,
	"series" jsonb,
	"worst" jsonb,
	"advice" jsonb,
	"search" jsonb,
	"created_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"finished_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "connections" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"name" text NOT NULL,
	"provider" text NOT NULL,
	"base_url" text NOT NULL,
	"sealed_key" text,
	"test_model" text,
	"models" jsonb NOT NULL,
	"last_test" jsonb,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "connections_workspace_id_name_unique" UNIQUE("workspace_id","name")
);
--> statement-breakpoint
CREATE TABLE "conversation_blocks" (
	"workspace_id" text NOT NULL,
	"conversation_id" uuid NOT NULL,
	"key" text NOT NULL,
	"tokens" integer NOT NULL,
	"plain_tokens" integer NOT NULL,
	"secrets" integer NOT NULL,
	"json" text NOT NULL,
	CONSTRAINT "conversation_blocks_conversation_id_key_pk" PRIMARY KEY("conversation_id","key")
);
--> statement-breakpoint
CREATE TABLE "conversation_calls" (
	"workspace_id" text NOT NULL,
	"experiment_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"thread" integer NOT NULL,
	"head" text NOT NULL,
	"reply_key" text,
	"excerpt" text,
	"idle_seconds" integer,
	"status" text DEFAULT 'pending' NOT NULL,
	"answer" jsonb,
	"flags" jsonb NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "conversation_calls_conversation_id_position_pk" PRIMARY KEY("conversation_id","position")
);
--> statement-breakpoint
CREATE TABLE "conversation_texts" (
	"workspace_id" text NOT NULL,
	"conversation_id" uuid NOT NULL,
	"key" text NOT NULL,
	"json" text NOT NULL,
	CONSTRAINT "conversation_texts_conversation_id_key_pk" PRIMARY KEY("conversation_id","key")
);
--> statement-breakpoint
CREATE TABLE "conversations" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"experiment_id" uuid NOT NULL,
	"arm" smallint NOT NULL,
	"label" text,
	"task_id" text,
	"trace_id" uuid,
	"built_calls" integer DEFAULT 0 NOT NULL,
	"building" boolean DEFAULT false NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "conversations_experimentId_label_unique" UNIQUE("experiment_id","label")
);
--> statement-breakpoint
CREATE TABLE "experiments" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"name" text NOT NULL,
	"arms" jsonb NOT NULL,
	"baseline" smallint NOT NULL,
	"agent" jsonb NOT NULL,
	"writer" jsonb,
	"status" text DEFAULT 'running' NOT NULL,
	"created_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "experiments_workspace_id_name_unique" UNIQUE("workspace_id","name")
);
--> statement-breakpoint
CREATE TABLE "installation" (
	"only" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"secret_fingerprint" text NOT NULL,
	CONSTRAINT "installation_one_row" CHECK ("installation"."only")
);
--> statement-breakpoint
CREATE TABLE "restored_jobs" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"queue" text NOT NULL,
	"envelope" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "content_pieces" (
	"key" "bytea" NOT NULL,
	"position" integer NOT NULL,
	"workspace_id" text NOT NULL,
	"content" "bytea" NOT NULL,
	"awaited" boolean DEFAULT true NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "content_pieces_key_position_pk" PRIMARY KEY("key","position")
);
--> statement-breakpoint
CREATE TABLE "model_prices" (
	"workspace_id" text NOT NULL,
	"model" text NOT NULL,
	"rates" jsonb NOT NULL,
	CONSTRAINT "model_prices_workspace_id_model_pk" PRIMARY KEY("workspace_id","model")
);
--> statement-breakpoint
CREATE TABLE "price_settings" (
	"workspace_id" text PRIMARY KEY NOT NULL,
	"discount" double precision DEFAULT 0 NOT NULL,
	"revision" integer NOT NULL,
	"error" text
);
--> statement-breakpoint
CREATE TABLE "decisions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"review_id" uuid NOT NULL,
	"agent" text NOT NULL,
	"project" text NOT NULL,
	"choice" text NOT NULL,
	"spec" text NOT NULL,
	"setting" text NOT NULL,
	"predicted_saving" jsonb NOT NULL,
	"owner_id" text,
	"day" date NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "decisions_group" UNIQUE("review_id","agent","project")
);
--> statement-breakpoint
CREATE TABLE "reviews" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"title" text NOT NULL,
	"from_day" date NOT NULL,
	"to_day" date NOT NULL,
	"filter" jsonb NOT NULL,
	"generated" boolean NOT NULL,
	"status" text NOT NULL,
	"error" text,
	"revision" integer DEFAULT 0 NOT NULL,
	"traces_done" integer DEFAULT 0 NOT NULL,
	"trace_count" integer DEFAULT 0 NOT NULL,
	"report" jsonb,
	"sources" jsonb,
	"created_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"computed_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "run_episodes" (
	"workspace_id" text NOT NULL,
	"run_id" uuid NOT NULL,
	"arm" smallint NOT NULL,
	"seed" integer NOT NULL,
	"trace_id" uuid,
	"task_id" text NOT NULL,
	"status" text NOT NULL,
	"error" text,
	"score" double precision,
	"metrics" jsonb NOT NULL,
	CONSTRAINT "run_episodes_run_id_arm_seed_pk" PRIMARY KEY("run_id","arm","seed")
);
--> statement-breakpoint
CREATE TABLE "run_replies" (
	"workspace_id" text NOT NULL,
	"run_id" uuid NOT NULL,
	"arm" smallint NOT NULL,
	"seed" integer NOT NULL,
	"position" integer NOT NULL,
	"reply" text NOT NULL,
	CONSTRAINT "run_replies_run_id_arm_seed_position_pk" PRIMARY KEY("run_id","arm","seed","position")
);
--> statement-breakpoint
CREATE TABLE "run_steps" (
	"workspace_id" text NOT NULL,
	"run_id" uuid NOT NULL,
	"arm" smallint NOT NULL,
	"seed" integer NOT NULL,
	"step" integer NOT NULL,
	"call" integer NOT NULL,
	"prompt" integer NOT NULL,
	"input" integer NOT NULL,
	"cache_read" integer NOT NULL,
	"cache_write" integer NOT NULL,
	"output" integer NOT NULL,
	"reasoning" integer NOT NULL,
	"cost_usd" double precision,
	"writer_usd" double precision,
	"time_ms" double precision NOT NULL,
	"agent_calls" integer NOT NULL,
	"writer_calls" integer NOT NULL,
	"estimated_calls" integer NOT NULL,
	"refusals" jsonb NOT NULL,
	"rewrites" integer NOT NULL,
	"rejections" jsonb NOT NULL,
	"acted" boolean NOT NULL,
	"correct" boolean,
	CONSTRAINT "run_steps_run_id_arm_seed_step_pk" PRIMARY KEY("run_id","arm","seed","step")
);
--> statement-breakpoint
CREATE TABLE "run_trials" (
	"workspace_id" text NOT NULL,
	"run_id" uuid NOT NULL,
	"arm" smallint NOT NULL,
	"seed" integer NOT NULL,
	"trial" jsonb NOT NULL,
	CONSTRAINT "run_trials_run_id_arm_seed_pk" PRIMARY KEY("run_id","arm","seed")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"kind" text NOT NULL,
	"title" text NOT NULL,
	"status" text NOT NULL,
	"error" text,
	"plan" jsonb NOT NULL,
	"cast" jsonb NOT NULL,
	"pricing" jsonb NOT NULL,
	"tasks" jsonb NOT NULL,
	"task_file_id" uuid,
	"sample" boolean NOT NULL,
	"episode_count" integer NOT NULL,
	"progress" double precision DEFAULT 0 NOT NULL,
	"spent_usd" double precision DEFAULT 0 NOT NULL,
	"spent_tokens" bigint DEFAULT 0 NOT NULL,
	"report" jsonb,
	"created_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"finished_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "task_files" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"name" text NOT NULL,
	"content" "bytea" NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "trace_selections" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"trace_ids" uuid[] NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shares" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"token_sha256" text NOT NULL,
	"title" text NOT NULL,
	"extras" jsonb NOT NULL,
	"snapshot" jsonb NOT NULL,
	"expires_at" timestamp with time zone,
	"created_by" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "shares_token" UNIQUE("token_sha256")
);
--> statement-breakpoint
CREATE TABLE "live_traces" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"otel_trace_id" text NOT NULL,
	"trace_id" uuid,
	"has_call" boolean DEFAULT false NOT NULL,
	"size_bytes" integer DEFAULT 0 NOT NULL,
	"rebuilding" boolean DEFAULT false NOT NULL,
	"last_span_at" timestamp with time zone DEFAULT now() NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "live_traces_otel_id" UNIQUE("workspace_id","otel_trace_id")
);
--> statement-breakpoint
CREATE TABLE "spans" (
	"live_trace_id" uuid NOT NULL,
	"span_id" text NOT NULL,
	"size_bytes" integer NOT NULL,
	"content" "bytea" NOT NULL,
	CONSTRAINT "spans_live_trace_id_span_id_pk" PRIMARY KEY("live_trace_id","span_id")
);
--> statement-breakpoint
CREATE TABLE "api_keys" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"member_id" text NOT NULL,
	"name" text NOT NULL,
	"token_hash" text NOT NULL,
	"last_characters" text NOT NULL,
	"last_used_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "api_keys_token" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "invitations" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"inviter_id" text NOT NULL,
	"label" text NOT NULL,
	"role" text NOT NULL,
	"token_hash" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "invitations_token" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "password_attempts" (
	"email_hash" text PRIMARY KEY NOT NULL,
	"count" integer NOT NULL,
	"started_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "source_files" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"name" text NOT NULL,
	"sha256" text NOT NULL,
	"size_bytes" bigint NOT NULL,
	"content" "bytea" NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "source_files_content" UNIQUE("workspace_id","sha256")
);
--> statement-breakpoint
CREATE TABLE "trace_calls" (
	"workspace_id" text NOT NULL,
	"trace_id" uuid NOT NULL,
	"key" text NOT NULL,
	CONSTRAINT "trace_calls_key_trace_id_pk" PRIMARY KEY("key","trace_id")
);
--> statement-breakpoint
CREATE TABLE "trace_logs" (
	"id" uuid PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"trace_id" uuid NOT NULL,
	"file_id" uuid,
	"family" text NOT NULL,
	"member" text NOT NULL,
	"marks" jsonb NOT NULL,
	"weight" bigint NOT NULL,
	"call_keys" jsonb NOT NULL,
	"seniority" text NOT NULL,
	"trial_key" text,
	"tag_names" jsonb NOT NULL,
	"secrets_masked" integer NOT NULL,
	"content" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "trace_versions" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"trace_id" uuid NOT NULL,
	"recipe" text,
	"content" "bytea" NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"replaced_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "traces" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"version_id" uuid NOT NULL,
	"name" text NOT NULL,
	"title" text,
	"format" text NOT NULL,
	"session_id" text,
	"project" text,
	"branch" text,
	"logged_task_id" text,
	"logged_outcome" double precision,
	"attached_task_id" text,
	"attached_outcome" double precision,
	"task_id" text GENERATED ALWAYS AS (coalesce(attached_task_id, logged_task_id)) STORED,
	"outcome" double precision GENERATED ALWAYS AS (coalesce(attached_outcome, logged_outcome)) STORED,
	"tags" jsonb NOT NULL,
	"generated" boolean DEFAULT false NOT NULL,
	"uploaded_by" text,
	"person_id" text,
	"models" jsonb NOT NULL,
	"calls" integer NOT NULL,
	"copied_calls" integer DEFAULT 0 NOT NULL,
	"input_tokens" bigint,
	"cache_read_tokens" bigint,
	"cache_write_tokens" bigint,
	"output_tokens" bigint,
	"peak_prompt_tokens" bigint,
	"cost_usd" double precision,
	"price_revision" integer DEFAULT 0 NOT NULL,
	"logged_cost_usd" double precision,
	"secrets_masked" integer NOT NULL,
	"warnings" jsonb NOT NULL,
	"started_at" timestamp with time zone,
	"ended_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"search_text" text GENERATED ALWAYS AS (lower(coalesce(title, '') || ' ' || name || ' ' || coalesce(project, '') || ' ' || coalesce(branch, '') || ' ' || coalesce(attached_task_id, logged_task_id, '') || ' ' || coalesce(session_id, '') || ' ' || models::text || ' ' || tags::text)) STORED
);
--> statement-breakpoint
CREATE TABLE "trial_results" (
	"workspace_id" text NOT NULL,
	"key" text NOT NULL,
	"task_id" text,
	"outcome" double precision,
	CONSTRAINT "trial_results_workspace_id_key_pk" PRIMARY KEY("workspace_id","key")
);
--> statement-breakpoint
CREATE TABLE "allowances" (
	"id" uuid PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"comparison_id" uuid,
	"max_usd" double precision,
	"max_tokens" double precision,
	"spent_usd" double precision DEFAULT 0 NOT NULL,
	"spent_tokens" double precision DEFAULT 0 NOT NULL,
	"calls" integer DEFAULT 0 NOT NULL,
	"lost_calls" integer DEFAULT 0 NOT NULL,
	"holds_taken" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "call_holds" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"workspace_id" text NOT NULL,
	"key" text NOT NULL,
	"allowance_id" uuid NOT NULL,
	"usd" double precision NOT NULL,
	"tokens" double precision NOT NULL,
	"alive_until" timestamp with time zone NOT NULL,
	CONSTRAINT "call_holds_workspace_id_key_unique" UNIQUE("workspace_id","key")
);
--> statement-breakpoint
CREATE TABLE "written_texts" (
	"workspace_id" text NOT NULL,
	"trace_id" uuid NOT NULL,
	"key" text NOT NULL,
	"json" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "written_texts_trace_id_key_pk" PRIMARY KEY("trace_id","key")
);
--> statement-breakpoint
ALTER TABLE "action_checks" ADD CONSTRAINT "action_checks_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "action_checks" ADD CONSTRAINT "action_checks_comparison_id_comparisons_id_fk" FOREIGN KEY ("comparison_id") REFERENCES "public"."comparisons"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "action_checks" ADD CONSTRAINT "action_checks_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "arm_comparisons" ADD CONSTRAINT "arm_comparisons_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "arm_comparisons" ADD CONSTRAINT "arm_comparisons_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "arm_comparisons" ADD CONSTRAINT "arm_comparisons_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "members" ADD CONSTRAINT "members_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "members" ADD CONSTRAINT "members_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comments" ADD CONSTRAINT "comments_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comments" ADD CONSTRAINT "comments_review_id_reviews_id_fk" FOREIGN KEY ("review_id") REFERENCES "public"."reviews"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comments" ADD CONSTRAINT "comments_comparison_id_comparisons_id_fk" FOREIGN KEY ("comparison_id") REFERENCES "public"."comparisons"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comments" ADD CONSTRAINT "comments_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comments" ADD CONSTRAINT "comments_arm_comparison_id_arm_comparisons_id_fk" FOREIGN KEY ("arm_comparison_id") REFERENCES "public"."arm_comparisons"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comments" ADD CONSTRAINT "comments_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comparison_steps" ADD CONSTRAINT "comparison_steps_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comparison_steps" ADD CONSTRAINT "comparison_steps_trace" FOREIGN KEY ("comparison_id","position") REFERENCES "public"."comparison_traces"("comparison_id","position") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comparison_traces" ADD CONSTRAINT "comparison_traces_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comparison_traces" ADD CONSTRAINT "comparison_traces_comparison_id_comparisons_id_fk" FOREIGN KEY ("comparison_id") REFERENCES "public"."comparisons"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comparison_traces" ADD CONSTRAINT "comparison_traces_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comparison_traces" ADD CONSTRAINT "comparison_traces_version_id_trace_versions_id_fk" FOREIGN KEY ("version_id") REFERENCES "public"."trace_versions"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comparisons" ADD CONSTRAINT "comparisons_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "comparisons" ADD CONSTRAINT "comparisons_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "connections" ADD CONSTRAINT "connections_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_blocks" ADD CONSTRAINT "conversation_blocks_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_blocks" ADD CONSTRAINT "conversation_blocks_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_calls" ADD CONSTRAINT "conversation_calls_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_calls" ADD CONSTRAINT "conversation_calls_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_calls" ADD CONSTRAINT "conversation_calls_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_texts" ADD CONSTRAINT "conversation_texts_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_texts" ADD CONSTRAINT "conversation_texts_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversations" ADD CONSTRAINT "conversations_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversations" ADD CONSTRAINT "conversations_experiment_id_experiments_id_fk" FOREIGN KEY ("experiment_id") REFERENCES "public"."experiments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversations" ADD CONSTRAINT "conversations_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "experiments" ADD CONSTRAINT "experiments_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "experiments" ADD CONSTRAINT "experiments_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "content_pieces" ADD CONSTRAINT "content_pieces_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "model_prices" ADD CONSTRAINT "model_prices_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "price_settings" ADD CONSTRAINT "price_settings_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "decisions" ADD CONSTRAINT "decisions_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "decisions" ADD CONSTRAINT "decisions_review_id_reviews_id_fk" FOREIGN KEY ("review_id") REFERENCES "public"."reviews"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "decisions" ADD CONSTRAINT "decisions_owner_id_users_id_fk" FOREIGN KEY ("owner_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reviews" ADD CONSTRAINT "reviews_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reviews" ADD CONSTRAINT "reviews_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_episodes" ADD CONSTRAINT "run_episodes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_episodes" ADD CONSTRAINT "run_episodes_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_episodes" ADD CONSTRAINT "run_episodes_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_replies" ADD CONSTRAINT "run_replies_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_replies" ADD CONSTRAINT "run_replies_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_steps" ADD CONSTRAINT "run_steps_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_steps" ADD CONSTRAINT "run_steps_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_steps" ADD CONSTRAINT "run_steps_episode" FOREIGN KEY ("run_id","arm","seed") REFERENCES "public"."run_episodes"("run_id","arm","seed") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_trials" ADD CONSTRAINT "run_trials_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_trials" ADD CONSTRAINT "run_trials_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_task_file_id_task_files_id_fk" FOREIGN KEY ("task_file_id") REFERENCES "public"."task_files"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "task_files" ADD CONSTRAINT "task_files_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_selections" ADD CONSTRAINT "trace_selections_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shares" ADD CONSTRAINT "shares_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "shares" ADD CONSTRAINT "shares_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_traces" ADD CONSTRAINT "live_traces_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "live_traces" ADD CONSTRAINT "live_traces_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "spans" ADD CONSTRAINT "spans_live_trace_id_live_traces_id_fk" FOREIGN KEY ("live_trace_id") REFERENCES "public"."live_traces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_member_id_members_id_fk" FOREIGN KEY ("member_id") REFERENCES "public"."members"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_inviter_id_members_id_fk" FOREIGN KEY ("inviter_id") REFERENCES "public"."members"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "source_files" ADD CONSTRAINT "source_files_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_calls" ADD CONSTRAINT "trace_calls_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_calls" ADD CONSTRAINT "trace_calls_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_logs" ADD CONSTRAINT "trace_logs_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_logs" ADD CONSTRAINT "trace_logs_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_logs" ADD CONSTRAINT "trace_logs_file_id_source_files_id_fk" FOREIGN KEY ("file_id") REFERENCES "public"."source_files"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_versions" ADD CONSTRAINT "trace_versions_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_versions" ADD CONSTRAINT "trace_versions_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traces" ADD CONSTRAINT "traces_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traces" ADD CONSTRAINT "traces_uploaded_by_users_id_fk" FOREIGN KEY ("uploaded_by") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traces" ADD CONSTRAINT "traces_person_id_users_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trial_results" ADD CONSTRAINT "trial_results_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "allowances" ADD CONSTRAINT "allowances_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "allowances" ADD CONSTRAINT "allowances_comparison_id_comparisons_id_fk" FOREIGN KEY ("comparison_id") REFERENCES "public"."comparisons"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_holds" ADD CONSTRAINT "call_holds_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_holds" ADD CONSTRAINT "call_holds_allowance_id_allowances_id_fk" FOREIGN KEY ("allowance_id") REFERENCES "public"."allowances"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "written_texts" ADD CONSTRAINT "written_texts_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "written_texts" ADD CONSTRAINT "written_texts_trace_id_traces_id_fk" FOREIGN KEY ("trace_id") REFERENCES "public"."traces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "action_checks_comparison_id_index" ON "action_checks" USING btree ("comparison_id");--> statement-breakpoint
CREATE INDEX "arm_comparisons_workspace_id_created_at_index" ON "arm_comparisons" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE INDEX "arm_comparisons_experiment_id_index" ON "arm_comparisons" USING btree ("experiment_id");--> statement-breakpoint
CREATE INDEX "accounts_user_id_index" ON "accounts" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "sessions_user_id_index" ON "sessions" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "comments_review_id_index" ON "comments" USING btree ("review_id");--> statement-breakpoint
CREATE INDEX "comments_comparison_id_index" ON "comments" USING btree ("comparison_id");--> statement-breakpoint
CREATE INDEX "comments_run_id_index" ON "comments" USING btree ("run_id");--> statement-breakpoint
CREATE INDEX "comments_arm_comparison_id_index" ON "comments" USING btree ("arm_comparison_id");--> statement-breakpoint
CREATE INDEX "comparison_traces_trace_id_index" ON "comparison_traces" USING btree ("trace_id");--> statement-breakpoint
CREATE INDEX "comparison_traces_version_id_index" ON "comparison_traces" USING btree ("version_id");--> statement-breakpoint
CREATE INDEX "comparisons_workspace_id_created_at_index" ON "comparisons" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE INDEX "conversation_calls_experiment_id_head_index" ON "conversation_calls" USING btree ("experiment_id","head");--> statement-breakpoint
CREATE INDEX "conversation_calls_experiment_id_reply_key_index" ON "conversation_calls" USING btree ("experiment_id","reply_key");--> statement-breakpoint
CREATE INDEX "conversation_calls_experiment_id_created_at_index" ON "conversation_calls" USING btree ("experiment_id","created_at");--> statement-breakpoint
CREATE INDEX "conversations_trace_id_index" ON "conversations" USING btree ("trace_id");--> statement-breakpoint
CREATE INDEX "content_pieces_workspace_id_index" ON "content_pieces" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "decisions_workspace_id_index" ON "decisions" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "reviews_workspace_id_created_at_index" ON "reviews" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE INDEX "run_episodes_trace_id_index" ON "run_episodes" USING btree ("trace_id");--> statement-breakpoint
CREATE INDEX "runs_workspace_id_created_at_index" ON "runs" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE INDEX "shares_workspace_id_created_at_index" ON "shares" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE INDEX "live_traces_trace_id_last_span_at_index" ON "live_traces" USING btree ("trace_id","last_span_at");--> statement-breakpoint
CREATE INDEX "api_keys_member_id_index" ON "api_keys" USING btree ("member_id");--> statement-breakpoint
CREATE INDEX "trace_calls_trace_id_index" ON "trace_calls" USING btree ("trace_id");--> statement-breakpoint
CREATE INDEX "trace_logs_family_index" ON "trace_logs" USING btree ("family");--> statement-breakpoint
CREATE INDEX "trace_logs_trial_key_index" ON "trace_logs" USING btree ("trial_key");--> statement-breakpoint
CREATE INDEX "trace_logs_trace_id_index" ON "trace_logs" USING btree ("trace_id");--> statement-breakpoint
CREATE INDEX "trace_logs_file_id_index" ON "trace_logs" USING btree ("file_id");--> statement-breakpoint
CREATE INDEX "trace_versions_trace_id_index" ON "trace_versions" USING btree ("trace_id");--> statement-breakpoint
CREATE INDEX "trace_versions_workspace_id_replaced_at_index" ON "trace_versions" USING btree ("workspace_id","replaced_at");--> statement-breakpoint
CREATE INDEX "traces_workspace_id_created_at_index" ON "traces" USING btree ("workspace_id","created_at");--> statement-breakpoint
CREATE INDEX "allowances_comparison_id_index" ON "allowances" USING btree ("comparison_id");--> statement-breakpoint
CREATE INDEX "call_holds_allowance_id_index" ON "call_holds" USING btree ("allowance_id");--> statement-breakpoint
CREATE INDEX "written_texts_workspace_id_key_index" ON "written_texts" USING btree ("workspace_id","key");