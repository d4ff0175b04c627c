CREATE TABLE "spend_totals" (
	"workspace_id" text NOT NULL,
	"generated" boolean NOT NULL,
	"format" text NOT NULL,
	"person_id" uuid,
	"project_id" uuid,
	"tags" jsonb,
	"model" text,
	"grain" text DEFAULT 'change' NOT NULL,
	"is_on_seat" boolean,
	"seats_digest" text,
	"at" timestamp with time zone,
	"last_at" timestamp with time zone,
	"count" integer NOT NULL,
	"calls" numeric NOT NULL,
	"input_tokens" numeric,
	"cache_read_tokens" numeric,
	"output_tokens" numeric,
	"cost_usd" numeric,
	"unpriced_calls" numeric NOT NULL,
	"undercount_calls" numeric NOT NULL,
	"undercount_usd" numeric NOT NULL,
	"cache_write_tokens" numeric,
	"calls_without_usage" numeric NOT NULL
);
--> statement-breakpoint
CREATE TABLE "trace_totals" (
	"workspace_id" text NOT NULL,
	"generated" boolean NOT NULL,
	"format" text NOT NULL,
	"person_id" uuid,
	"project_id" uuid,
	"tags" jsonb,
	"is_folded" boolean DEFAULT false NOT NULL,
	"models" jsonb NOT NULL,
	"price_revision" integer NOT NULL,
	"has_unpriced_calls" boolean NOT NULL,
	"count" integer NOT NULL,
	"calls" numeric NOT NULL,
	"input_tokens" numeric,
	"cache_read_tokens" numeric,
	"output_tokens" numeric,
	"cost_usd" numeric,
	"unpriced_calls" numeric NOT NULL,
	"undercount_calls" numeric NOT NULL,
	"undercount_usd" numeric NOT NULL,
	"apart_calls" numeric NOT NULL,
	"apart_usd" numeric NOT NULL,
	"digest" numeric NOT NULL
);
--> statement-breakpoint
ALTER TABLE "spend_totals" ADD CONSTRAINT "spend_totals_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trace_totals" ADD CONSTRAINT "trace_totals_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "spend_totals_workspace_id_grain_at_index" ON "spend_totals" USING btree ("workspace_id","grain","at");--> statement-breakpoint
CREATE INDEX "trace_totals_workspace_id_index" ON "trace_totals" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "traces_workspace_id_started_at_index" ON "traces" USING btree ("workspace_id","started_at" DESC NULLS LAST);--> statement-breakpoint
CREATE INDEX "traces_workspace_id_calls_index" ON "traces" USING btree ("workspace_id","calls" DESC NULLS LAST);--> statement-breakpoint
CREATE INDEX "traces_workspace_id_input_tokens_index" ON "traces" USING btree ("workspace_id","input_tokens" DESC NULLS LAST);--> statement-breakpoint
CREATE INDEX "traces_workspace_id_peak_prompt_tokens_index" ON "traces" USING btree ("workspace_id","peak_prompt_tokens" DESC NULLS LAST);--> statement-breakpoint
CREATE INDEX "traces_workspace_id_cost_usd_index" ON "traces" USING btree ("workspace_id","cost_usd" DESC NULLS LAST);--> statement-breakpoint
CREATE INDEX "traces_title_index" ON "traces" USING btree ("workspace_id",left(lower(coalesce(title, name)), 200));--> statement-breakpoint
CREATE INDEX "traces_workspace_id_ended_at_index" ON "traces" USING btree ("workspace_id","ended_at");--> statement-breakpoint
CREATE INDEX "traces_workspace_id_revision_index" ON "traces" USING btree ("workspace_id","revision");--> statement-breakpoint
CREATE INDEX "traces_person_id_format_ended_at_index" ON "traces" USING btree ("person_id","format","ended_at" DESC NULLS LAST);--> statement-breakpoint
CREATE INDEX "traces_subscription_index" ON "traces" USING btree ("person_id","format","ended_at" DESC NULLS LAST) WHERE subscription is not null;--> statement-breakpoint
CREATE INDEX "traces_folder_index" ON "traces" USING btree ("workspace_id",left(project, 200));--> statement-breakpoint
CREATE INDEX "traces_site_index" ON "traces" USING btree ("project_id",hashtextextended(quote_nullable(project) || quote_nullable(repository), 0),"ended_at" DESC NULLS LAST) WHERE not generated;--> statement-breakpoint
-- A statement that adds up rows of trace_spend (s), each with its trace (t), into a row for each value of `period`.
CREATE FUNCTION spend_totals_from(source text, sign text, period text) RETURNS text LANGUAGE sql AS $$
  SELECT format('
    INSERT INTO spend_totals (workspace_id, generated, format, person_id, project_id, tags, model, at, last_at, count,
      calls, input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, cost_usd, unpriced_calls,
      calls_without_usage, undercount_calls, undercount_usd)
    SELECT t.workspace_id, t.generated, t.format, t.person_id, t.project_id, t.tags, s.model, min(s.at), max(s.at),
      sum(%2$s), sum(%2$s * s.calls), sum(%2$s * s.input_tokens), sum(%2$s * s.cache_read_tokens),
      sum(%2$s * s.cache_write_tokens), sum(%2$s * s.output_tokens), sum(%2$s * s.cost_usd::numeric),
      sum(%2$s * s.unpriced_calls), sum(%2$s * s.calls_without_usage), sum(%2$s * s.undercount_calls),
      sum(%2$s * s.undercount_usd::numeric)
    FROM %1$s WHERE t.workspace_id IN (SELECT id FROM workspaces)
    GROUP BY 1, 2, 3, 4, 5, 6, 7, %3$s, s.cache_read_tokens IS NULL, s.cache_write_tokens IS NULL, s.cost_usd IS NULL',
    source, sign, period)
$$;--> statement-breakpoint
-- The same for rows of traces (t). A workspace that is being deleted gets no rows.
CREATE FUNCTION trace_totals_from(source text) RETURNS text LANGUAGE sql AS $$
  SELECT format('
    INSERT INTO trace_totals (workspace_id, generated, format, person_id, project_id, tags, models, price_revision,
      has_unpriced_calls, count, calls, input_tokens, cache_read_tokens, output_tokens, cost_usd, unpriced_calls,
      undercount_calls, undercount_usd, apart_calls, apart_usd, digest)
    SELECT workspace_id, generated, format, person_id, project_id, tags, models, price_revision,
      unpriced_calls > 0, sum(sign), sum(sign * calls), sum(sign * input_tokens), sum(sign * cache_read_tokens),
      sum(sign * output_tokens), sum(sign * cost_usd::numeric), sum(sign * unpriced_calls), sum(sign * undercount_calls),
      sum(sign * undercount_usd::numeric), sum(sign * apart_calls), sum(sign * apart_usd::numeric),
      sum(sign * hashtextextended(ROW(version_id, person_id, project_id, tags)::text, 0)::numeric)
    FROM %s WHERE t.workspace_id IN (SELECT id FROM workspaces)
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9,
      input_tokens IS NULL, cache_read_tokens IS NULL, output_tokens IS NULL, cost_usd IS NULL',
    source)
$$;--> statement-breakpoint
-- Its statements are planned each time, since a plan that was kept from one row would not do for a million.
-- OFFSET 0 makes them look rows up by key, whatever the statistics say.
CREATE FUNCTION keep_totals() RETURNS trigger LANGUAGE plpgsql SET jit = off AS $$
DECLARE
  changes text := concat_ws(' UNION ALL ',
    CASE WHEN TG_OP <> 'DELETE' THEN 'SELECT 1 AS sign, * FROM added' END,
    CASE WHEN TG_OP <> 'INSERT' THEN 'SELECT -1 AS sign, * FROM removed' END);
  -- A trace that is the same in these columns before and after is left out.
  differing text := '(SELECT sum(sign)::int AS sign, %1$s FROM (%2$s) c GROUP BY %1$s HAVING sum(sign) <> 0) t';
  owners text := 'id, workspace_id, generated, format, person_id, project_id, tags';
  figures text := ', version_id, models, price_revision, calls, input_tokens, cache_read_tokens, output_tokens, cost_usd,
    unpriced_calls, undercount_calls, undercount_usd, apart_calls, apart_usd';
BEGIN
  IF TG_TABLE_NAME = 'trace_spend' THEN
    EXECUTE spend_totals_from(
      format('(%s) s, LATERAL (SELECT * FROM traces WHERE id = s.trace_id OFFSET 0) t', changes), 's.sign', 's.at');
    RETURN NULL;
  END IF;
  EXECUTE trace_totals_from(format(differing, owners || figures, changes));
  IF TG_OP = 'UPDATE' THEN
    EXECUTE spend_totals_from(
      format(differing, owners, changes) || ', LATERAL (SELECT * FROM trace_spend WHERE trace_id = t.id OFFSET 0) s',
      't.sign', 's.at');
  END IF;
  RETURN NULL;
END
$$;--> statement-breakpoint
-- The foreign key would delete a trace's spend only once the trace, which says whose it was, has gone.
CREATE FUNCTION delete_spend_first() RETURNS trigger LANGUAGE plpgsql SET jit = off SET enable_seqscan = off AS $$
BEGIN
  DELETE FROM trace_spend WHERE trace_id = OLD.id;
  RETURN OLD;
END
$$;--> statement-breakpoint
CREATE TRIGGER delete_spend_first BEFORE DELETE ON traces FOR EACH ROW EXECUTE FUNCTION delete_spend_first();--> statement-breakpoint
DO $$
DECLARE
  name text;
BEGIN
  FOREACH name IN ARRAY ARRAY['traces', 'trace_spend'] LOOP
    EXECUTE format('CREATE TRIGGER total_inserts AFTER INSERT ON %I REFERENCING NEW TABLE AS added
      FOR EACH STATEMENT EXECUTE FUNCTION keep_totals()', name);
    EXECUTE format('CREATE TRIGGER total_updates AFTER UPDATE ON %I REFERENCING OLD TABLE AS removed NEW TABLE AS added
      FOR EACH STATEMENT EXECUTE FUNCTION keep_totals()', name);
    EXECUTE format('CREATE TRIGGER total_deletes AFTER DELETE ON %I REFERENCING OLD TABLE AS removed
      FOR EACH STATEMENT EXECUTE FUNCTION keep_totals()', name);
  END LOOP;
  EXECUTE trace_totals_from('(SELECT 1 AS sign, * FROM traces) t');
  EXECUTE spend_totals_from('trace_spend s JOIN traces t ON t.id = s.trace_id', '1', '(s.at AT TIME ZONE ''UTC'')::date');
END
$$;
