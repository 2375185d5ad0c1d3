import { Fragment, type ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { LocalTime } from "@/components/ui/time";
import type { AuditEntryView } from "@/server/accounts/organizations/organization.types";

/** The sentence for each action. It follows the actor's name. */
const SENTENCES: Record<string, string> = {
  "room.claimed": "claimed {room}, with its {detail}",
  "room.deleted": "deleted {room}",
  "room.expired": "erased {room}, which had expired",
  "room.members_only": "made {room} members-only",
  "room.opened": "opened {room} to whoever has its link",
  "room.watch_link_replaced": "replaced the watch link of {room}",
  "room.outsider_invited": "invited {detail} to a seat in {room}",
  "room.invitation_withdrawn": "withdrew the invitation of {detail} to {room}",
  "room.seat_ended": "ended the seat that {detail} held in {room}",
  "room.webhook_disabled": "disabled a webhook that {detail} had set for {room}",
  "retention.extended": "extended {room}: {detail}",
  "retention.window_set": "gave {room} a {detail}",
  "retention.enabled": "turned on expiry for {room}: {detail}",
  "retention.disabled": "chose to keep {room} for good",
  "retention.default_set": "set the default retention: {detail}",
  "member.joined": "joined as {detail}",
  "member.left": "left the organization",
  "member.removed": "removed {detail}",
  "member.role_changed": "changed the role of {detail}",
  "invitation.created": "invited a new {detail}",
  "invitation.withdrawn": "withdrew the invitation for a new {detail}",
  "token.created": "created the token {detail}",
  "token.revoked": "revoked the token {detail}",
  "app.created": "created the app {detail}",
  "app.changed": "changed the name or budget of the app {detail}",
  "app.model_set": "set the model of the app {detail}",
  "app.framing_set": "changed who may frame the pages of the app {detail}, or how they look",
  "app.key_created": "created a key for the app {detail}",
  "app.key_revoked": "revoked a key of the app {detail}",
  "app.webhook_set": "set the webhook of the app {detail}",
  "app.webhook_removed": "removed the webhook of the app {detail}",
  "app.webhook_disabled": "disabled the webhook of the app {detail}",
  "app.deleted": "deleted the app {detail} and its rooms",
  "organization.created": "created the organization {detail}",
  "organization.renamed": "renamed the organization to {detail}",
  "organization.access_set": "made new rooms {detail}",
  "organization.copy_given_up": "gave up the copy of what {detail} had agreed",
  "organization.domain_added": "added the domain {detail}",
  "organization.domain_proved": "found the proof of the domain {detail}",
  "organization.domain_lapsed": "took the mark from the domain {detail}, whose proof was gone",
  "organization.domain_removed": "removed the domain {detail}",
};

function RoomName({ entry: { room, roomMark } }: { entry: AuditEntryView }): ReactNode {
  if (!room) {
    return (
      <>
        the room <code className="text-[0.8125rem]">{roomMark}</code>
      </>
    );
  }
  return (
    <Link href={`/${room.roomId}/manage`} title={`Room ${roomMark}`} className="link">
      <bdi>{room.name}</bdi>
    </Link>
  );
}

/** The detail of a change to retention ends with the new expiry, which is shown in the reader's zone. */
function Detail({ entry: { action, detail } }: { entry: AuditEntryView }): ReactNode {
  const [, words, until] = (action.startsWith("retention.") && /^(.* until )(\S+Z)$/.exec(detail ?? "")) || [];
  if (!until) return <bdi>{detail}</bdi>;
  return (
    <>
      {words}
      <LocalTime value={until} />
    </>
  );
}

export function AuditSentence({ entry }: { entry: AuditEntryView }): ReactNode {
  const blanks: Record<string, ReactNode> = {
    "{room}": <RoomName entry={entry} />,
    "{detail}": <Detail entry={entry} />,
  };
  const sentence = SENTENCES[entry.action] ?? `made the change ${entry.action}${entry.detail ? ": {detail}" : ""}`;
  return (
    <>
      <bdi className="font-semibold">{entry.actor.name}</bdi>{" "}
      {sentence.split(/(\{\w+\})/).map((part, index) => (
        <Fragment key={index}>{blanks[part] ?? part}</Fragment>
      ))}
      .
    </>
  );
}
