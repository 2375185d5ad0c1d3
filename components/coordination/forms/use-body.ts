import { useFormContext, useWatch } from "react-hook-form";
import type { Bodies, Kind } from "@/server/coordination/body.types";

/** The body in the form, for the fields that depend on others, and a way to change several at once. */
export function useBody<Of extends Kind>(): [body: Bodies[Of], change: (part: Partial<Bodies[Of]>) => void] {
  const { getValues, reset } = useFormContext();
  const body = useWatch<{ body: object }, "body">({ name: "body" }) as Bodies[Of];
  return [body, (part) => reset({ ...getValues(), body: { ...body, ...part } })];
}
