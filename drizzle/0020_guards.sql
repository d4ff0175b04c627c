-- A count lasts fifteen minutes, and these name no source.
DELETE FROM "password_attempts";--> statement-breakpoint
ALTER TABLE "password_attempts" DROP CONSTRAINT "password_attempts_pkey";--> statement-breakpoint
ALTER TABLE "password_attempts" ADD COLUMN "source" text NOT NULL;--> statement-breakpoint
ALTER TABLE "password_attempts" ADD CONSTRAINT "password_attempts_email_hash_source_pk" PRIMARY KEY("email_hash","source");--> statement-breakpoint
ALTER TABLE "shares" ADD COLUMN "last_characters" text;--> statement-breakpoint
ALTER TABLE "shares" ADD COLUMN "recipient" text;
