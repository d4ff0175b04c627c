"use client";

import { useState } from "react";
import { beginExperiment } from "@/app/(app)/gateway/actions";
import type { ModelChoice } from "@/components/forms/model-choice";
import { ModelField } from "@/components/forms/model-field";
import { SchemaEditor } from "@/components/forms/schema-editor";
import { toSetting } from "@/components/forms/setting";
import { WriterFields } from "@/components/forms/writer-fields";
import { useCan } from "@/components/shell/can";
import { Section } from "@/components/ui/card";
import { InputField, SelectField } from "@/components/ui/field";
import { Form, FormError, type Named, Submit } from "@/components/ui/form";
import type { FamilyForm } from "@/lib/engine/strategies/fields";
import { expandPresets } from "@/lib/engine/strategies/presets";
import { STATE_SCHEMAS } from "@/lib/engine/strategies/writing/state-schema";
import type { ConnectionSummary } from "@/lib/server/services/connections/list";
import type { TestDraft } from "@/lib/server/services/experiments/draft";
import { CapFields, readCapChoice, type TypedCapChoice } from "./cap-fields";
import { NewConnection } from "./new-connection";
import { TestSize } from "./test-size";
import { type TypedConnection, useConnection } from "./use-connection";
import { VariantFields } from "./variant-fields";

interface ExperimentFormProps {
  connections: ConnectionSummary[];
  families: FamilyForm[];
  /** The strategies that need a writer. */
  written: string[];
  draft: TestDraft;
  /** Of the conversations' costs. */
  spread: number;
}

type Typed = Named<"name" | "acceptableLoss"> & TypedCapChoice & TypedConnection;

export function ExperimentForm({ connections, families, written, draft, spread }: ExperimentFormProps) {
  const { origin, from } = draft;
  const [model, setModel] = useState(draft.model ?? connections[0]?.models[0] ?? "");
  const connection = useConnection(connections, model);
  const canConnect = useCan("owner");
  const [arms, setArms] = useState(draft.arms);
  const [writer, setWriter] = useState<ModelChoice | null>(null);
  const [stateSchema, setStateSchema] = useState(STATE_SCHEMAS["coding-agent"].fields);
  const stages = arms.flatMap(({ spec }) => toSetting(expandPresets(spec)).stages.map(({ name }) => name));
  const writes = stages.some((name) => written.includes(name));
  const keepsState = stages.some((name) => name.startsWith("state"));
  const predicted = arms.some(({ spec }) => spec === origin?.spec) ? origin?.saving.share.mid : undefined;
  const suggested = draft.cap.maxUsd
    ? `This is about what the plan’s traces cost${origin?.saving.monthlyUsd ? " in a month" : ""}. `
    : "";

  async function send(typed: Typed) {
    const connected = await connection.ensure(typed);
    if (!connected.ok) return connected;
    return beginExperiment({
      ...{ name: typed.name, model, connectionId: connected.value, from },
      ...{ arms, baseline: arms[0]?.name.trim(), acceptableLoss: Number(typed.acceptableLoss) },
      ...readCapChoice(typed),
      writer: (writes && writer) || undefined,
      stateSchema: keepsState ? stateSchema : undefined,
    });
  }

  return (
    <Form send={send} className="grid grid-cols-1 gap-6">
      <Section
        title={origin ? `${origin.agent} and its model` : "Your agent’s model"}
        description="Its requests are billed to the connection’s API key, and not to anyone’s subscription."
        card="grid gap-3 p-4 sm:grid-cols-3"
      >
        <InputField label="Test name" name="name" required maxLength={100} defaultValue={draft.name} />
        <ModelField
          among={{ connectionId: connection.id || null }}
          label="Model"
          required
          suggestions={connections.flatMap(({ id, models }) => (id === connection.id ? models : []))}
          value={model}
          onValue={setModel}
        />
        <SelectField
          label="Connection"
          value={connection.id}
          options={[...connections, ["", "A new connection"]]}
          onValue={connection.choose}
        />
        {!connection.id && <NewConnection provider={connection.provider} />}
      </Section>
      <VariantFields {...{ arms, families }} onChange={setArms} isReady={Boolean(origin)} />
      {writes && (
        <WriterFields
          description="It sees the conversations, with secrets masked, and its calls count as the variant’s spend."
          none="Your agent’s model"
          connections={connections}
          value={writer}
          onChange={setWriter}
        >
          {keepsState && <SchemaEditor schema={stateSchema} onChange={setStateSchema} />}
        </WriterFields>
      )}
      <TestSize saving={predicted} variants={arms.length} spread={spread} />
      <Section
        title="Cap"
        description={`On what all variants spend together. ${suggested}You can change it later.`}
        card="p-4"
      >
        <CapFields {...draft.cap} />
      </Section>
      <FormError />
      <Submit className="justify-self-start" disabled={!connection.id && !canConnect}>
        Start the test
      </Submit>
    </Form>
  );
}
