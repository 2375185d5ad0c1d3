import type { ReactNode } from "react";
import { z } from "zod";
import { Form, FormFailure } from "@/components/form/form";
import { NumberField } from "@/components/form/number-field";
import { useForm } from "@/components/form/use-form";
import { Button } from "@/components/ui/button";
import { windowDays } from "@/server/retention/retention.types";
import { HttpCalls } from "./http-calls";
import { useOwnedRoom, useOwnerAction } from "./owned-room";

const DAY_MS = 86_400_000;

/** Sets after how many quiet days an organization's room is erased, or keeps the room for good. */
export function WindowForm(): ReactNode {
  const { enabled, windowMs } = useOwnedRoom().view.retention;
  const change = useOwnerAction((api, roomRef, days: number | null) =>
    api.owner.setWindow.mutate({ ...roomRef, days }),
  );
  const form = useForm({
    schema: z.object({ days: windowDays }),
    initial: { days: Math.ceil(windowMs / DAY_MS) },
    send: ({ days }) => change.mutateAsync(days),
  });
  return (
    <>
      <Form form={form}>
        <div className="flex flex-wrap items-start gap-2 *:[button]:mt-6.5">
          <NumberField label="Quiet days" name="days" hint="From 1 to 365." fieldClassName="w-32" />
          <Button type="submit" variant="secondary" disabled={form.isBusy}>
            Set the window
          </Button>
          {enabled && (
            <Button variant="secondary" disabled={form.isBusy} onClick={() => form.sendInstead({ days: null })}>
              Keep for good
            </Button>
          )}
        </div>
        <FormFailure form={form} />
      </Form>
      <HttpCalls
        calls={[
          { label: "Set the window", method: "POST", path: "/window", body: { days: 30 } },
          { label: "Keep the room for good", method: "POST", path: "/window", body: { days: null } },
        ]}
      />
    </>
  );
}
