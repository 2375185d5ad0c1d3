import { encryptMandate } from "../../agents/mandates";
import { remoteColumnsOf } from "../../agents/remote/remote-state";
import { encryptBrief } from "../../agents/voice-context";
import { admitKey, keyColumnsOf } from "../../keys/seat-key";
import type { Prisma } from "../../platform/database/generated/client";
import { looksReserved } from "../../platform/look-alikes";
import { quoted } from "../../platform/names";
import { Refusal } from "../../platform/refusal";
import type { Edit } from "../../room/changes/change-room";
import { otherSpellingOf } from "../../room/participants/reserved-names";
import { declaredColumn } from "../../room/participants/who-signs";
import { requires } from "../../room/requirements";
import { termsOf } from "../../room/room-state";
import { takesHostedTurns } from "../../room/room.types";
import { invalidField } from "../../room/terms/terms";
import { hasAppKey, type AsApp } from "../app-access";
import { voiceOf, type SideRequest } from "../hosted-requests.types";
import type { OpenedRoom } from "../hosted.types";
import { issueAgentToken, linkTo } from "./hand-over";
import { encryptScript } from "./script";

const INSTRUCTIONS = "You speak for one side, which wrote your brief and reads your corner.";

/** A test room may name a live template, but gets default instructions instead of that template's text. */
async function instructionsOf({ app }: AsApp, { tx, draft }: Edit, key: string, field: string): Promise<string> {
  const { isTest } = draft.room;
  const template = await tx.agentTemplate.findFirst({ where: { appId: app.id, key, isTest: isTest && undefined } });
  if (!template) throw new Refusal("unknown_agent", `\`${field}\` names no template: ${quoted(key)}.`, { field });
  return isTest ? INSTRUCTIONS : template.instructions;
}

interface SeatedSide {
  side: Prisma.SideCreateManyInput;
  /** This is stored even for a side that is not hosted, in case its person later hands it to a hosted voice. */
  voice: Pick<
    Prisma.HostedVoiceCreateManyInput,
    "seatId" | "encryptedBrief" | "remoteState" | "bargains" | "dueAt" | "callAt"
  > | null;
  mandate: Prisma.SeatMandateCreateManyInput | null;
  handOver: NonNullable<OpenedRoom["seats"]>[number] | null;
}

/** Adds a side to a new room's draft, and gives the rows to store with it. */
export async function seatSide(context: AsApp, edit: Edit, given: SideRequest, position: number): Promise<SeatedSide> {
  const { keyring } = context.services;
  const { draft } = edit;
  const { ref, name, agent, brief, secrets, mandate, script, a2a } = given;
  const [voice, at] = [voiceOf(given), `sides.${position}`];
  if (script && !draft.room.isTest) throw invalidField(`${at}.script`, "needs a test key");
  if (script && mandate) throw invalidField(`${at}.script`, "cannot stand beside a `mandate`, which chooses the moves");
  if (looksReserved(name) || otherSpellingOf(draft.room, name))
    throw invalidField(`${at}.name`, "looks too much like the other side's name, or the room's own voice");

  const personApproves = requires(draft.room, "person") || (given.person_approves ?? true);
  const key = given.public_key && (await keyColumnsOf(given.public_key));
  const declared = given.person ? declaredColumn(given.person, "app") : null;
  const seat = draft.addParticipant({ kind: "side", name, voice, personApproves, declared, ...key });
  if (key) admitKey(context, draft, seat);
  const instructions = agent ? await instructionsOf(context, edit, agent, `${at}.agent`) : INSTRUCTIONS;
  const dueAt = position === 0 && takesHostedTurns(voice) ? new Date() : null;
  const hosted = {
    seatId: seat.id,
    encryptedBrief: encryptBrief(keyring, { instructions, brief: brief ?? "", secrets: secrets?.map(String) ?? [] }),
    bargains: Boolean(mandate),
    dueAt,
    // A lease changes `dueAt`, so only `callAt` shows how long the first call has waited.
    callAt: dueAt,
    ...(a2a && remoteColumnsOf(context.services, a2a, `${at}.a2a.url`)),
  };
  const encryptedMandate = mandate && encryptMandate(keyring, draft.room, mandate, `${at}.mandate`);
  return {
    side: {
      id: seat.id,
      roomId: draft.room.id,
      position,
      ref,
      name,
      agentKey: agent,
      inPersonAt: voice === "person" ? [draft.now] : [],
      encryptedScript: script && encryptScript(keyring, termsOf(draft.room), script, `${at}.script`),
    },
    voice: (brief ?? mandate ?? script ?? a2a) ? hosted : null,
    mandate: encryptedMandate ? { seatId: seat.id, roomId: draft.room.id, encryptedMandate } : null,
    handOver:
      takesHostedTurns(voice) || !hasAppKey(context)
        ? null
        : { ref, ...linkTo(context, draft, seat), ...(voice === "agent" && issueAgentToken(context, draft, seat)) },
  };
}
