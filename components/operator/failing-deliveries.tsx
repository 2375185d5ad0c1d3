import type { ReactNode } from "react";
import { formatCount } from "@/components/room/room-wording";
import { Badge } from "@/components/ui/badge";
import { Row } from "@/components/ui/row";
import { Setting } from "@/components/ui/setting";
import { LocalTime } from "@/components/ui/time";
import type { FailingEndpoint } from "@/server/operator/operator.types";

const KINDS = { room: "A room’s webhook", app: "An app’s webhook", seat: "A seat’s notices" };

export function FailingDeliveries({ endpoints }: { endpoints: FailingEndpoint[] }): ReactNode {
  return (
    <Setting
      title="Failing deliveries"
      about="Webhooks and notices whose last attempt failed. A room goes by the mark that its audit log uses."
    >
      {endpoints.length === 0 ? (
        <p className="text-muted text-sm">None is failing.</p>
      ) : (
        <ul aria-label="Failing deliveries" className="divide-y">
          {endpoints.map(
            ({ endpointId, kind, format, organization, roomMark, failure, since, isDisabled, waiting }) => (
              <Row
                key={endpointId}
                label={`${KINDS[kind]} (${format})`}
                badge={
                  <Badge tone={isDisabled ? "danger" : "caution"}>
                    {isDisabled ? "Disabled" : `${formatCount(waiting)} waiting`}
                  </Badge>
                }
              >
                <bdi>{organization ?? "Guests"}</bdi>
                {roomMark && ` · room ${roomMark}`}
                {failure && ` · ${failure.replaceAll("_", " ")}`} · since <LocalTime value={since} />
              </Row>
            ),
          )}
        </ul>
      )}
    </Setting>
  );
}
