import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { TextField } from "@/components/form/fields";
import { Form, FormFailure } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { LocalTime } from "@/components/ui/time";
import { toLocalMinute } from "@/components/ui/time-format";
import { useHydrated } from "@/components/ui/use-hydrated";
import { extendInput } from "@/server/retention/retention.types";
import { HttpCalls } from "./http-calls";
import { useOwnedRoom, useOwnerAction } from "./owned-room";

const MINUTE_MS = 60_000;
const STEPS = { "Add an hour": 60 * MINUTE_MS, "Add a day": 24 * 60 * MINUTE_MS };

/** The retry id is made from the new expiry, so that asking for the same time twice extends the room once. */
const retryIdOf = (expiresAt: string): string => `until-${expiresAt}`;

export function ExtensionForm(): ReactNode {
  const { minimumExpiresAt, maximumExpiresAt } = useOwnedRoom().view.bounds;
  const [earliest, latest] = [Date.parse(minimumExpiresAt), Date.parse(maximumExpiresAt)];
  const hydrated = useHydrated();
  const extend = useOwnerAction((api, roomRef, expiresAt: string) =>
    api.retention.extend.mutate({ ...roomRef, expiresAt, clientRetryId: retryIdOf(expiresAt) }),
  );
  const form = useForm({
    schema: extendInput.pick({ expiresAt: true }),
    initial: { expiresAt: "" },
    toInput: ({ expiresAt }) => ({ expiresAt: new Date(expiresAt).toJSON() }),
    send: ({ expiresAt }) => extend.mutateAsync(expiresAt),
    afterwards: "clear",
  });
  const extendTo = (time: number): void => form.sendInstead({ expiresAt: new Date(time).toISOString() });
  const hasRoom = latest - earliest >= MINUTE_MS;
  const chosen = new Date(useWatch({ control: form.fields.control, name: "expiresAt" })).getTime();
  const shown = chosen >= earliest && chosen <= latest ? new Date(chosen).toISOString() : maximumExpiresAt;

  return (
    <>
      <Form form={form}>
        <fieldset disabled={!hasRoom} className="flex min-w-0 flex-col gap-4">
          <div className="flex flex-wrap gap-2">
            {Object.entries(STEPS).map(([label, ms]) => (
              <Button
                key={label}
                variant="secondary"
                size="sm"
                disabled={earliest + ms > latest}
                onClick={() => extendTo(earliest + ms)}
              >
                {label}
              </Button>
            ))}
            <Button variant="secondary" size="sm" onClick={() => extendTo(latest)}>
              As long as allowed
            </Button>
          </div>
          <TextField
            name="expiresAt"
            label="Or keep it until"
            hint={
              hasRoom ? (
                <>
                  From <LocalTime value={minimumExpiresAt} /> to <LocalTime value={maximumExpiresAt} />, in your time
                  zone.
                </>
              ) : (
                "The room is already kept as long as allowed. You can extend it as its expiry draws nearer."
              )
            }
            type="datetime-local"
            min={hydrated ? toLocalMinute(earliest + MINUTE_MS - 1) : undefined}
            max={hydrated ? toLocalMinute(latest) : undefined}
            button={<Button type="submit">Extend</Button>}
          />
        </fieldset>
      </Form>
      <FormFailure form={form} />
      {extend.data?.event.newExpiresAt === minimumExpiresAt && (
        <Notice tone="good">
          Extended to <LocalTime value={minimumExpiresAt} />.
        </Notice>
      )}
      <HttpCalls
        calls={[
          {
            label: "Extend the room",
            method: "POST",
            path: "/retention",
            body: { client_retry_id: retryIdOf(shown), expires_at: shown },
          },
        ]}
      />
    </>
  );
}
