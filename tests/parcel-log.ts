interface ParcelOptions {
  calls?: number;
  /** Added to the task, to every thought and to every result. */
  remark?: string;
}

/**
 * A made-up OpenAI Chat history with plain reasoning. Reply n looks up parcel_n, and result n names depot_n and the next
 * parcel. The last reply needs depot_0, which only the first result gave.
 */
export function parcelLog({ calls = 6, remark = "" }: ParcelOptions = {}) {
  const messages: object[] = [
    { role: "system", content: "You trace lost parcels for a courier." },
    { role: "user", content: `Follow the chain of labels from parcel_0, then tell the first depot.${remark}` },
  ];
  const reply = (n, thought, name, input) => ({
    role: "assistant",
    content: "",
    reasoning_content: thought + remark,
    tool_calls: [{ id: `c${n}`, type: "function", function: { name, arguments: JSON.stringify(input) } }],
  });
  for (let n = 0; n < calls - 1; n++) {
    const thought = `Let me think about where things stand. The label that I have now is parcel_${n}, and I do not know yet whether it is the end of the chain or whether it was relabelled once more. It would be a mistake to tell anyone before I am sure. So I will call track on parcel_${n} and read what it says.`;
    const result = `The parcel was scanned at depot_${n} after a delay in sorting. Its label was damaged, so the staff there gave it a new one, and it travels on as parcel_${n + 1}.${remark}`;
    messages.push(reply(n, thought, "track", { parcel: `parcel_${n}` }), {
      role: "tool",
      tool_call_id: `c${n}`,
      content: result,
    });
  }
  messages.push(reply(calls, "That is enough to report.", "notify", { depot: "depot_0" }));
  return Buffer.from(`${JSON.stringify({ model: "deepseek-v4-flash", messages })}\n`);
}
