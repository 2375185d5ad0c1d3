import { useQuery } from "@tanstack/react-query";
import { Bot, Feather, PlugZap, UserRound } from "lucide-react";
import { useId, type ReactNode } from "react";
import { useController } from "react-hook-form";
import { useTRPC } from "@/components/api/trpc";
import { LinesField, SelectField, TextField } from "@/components/form/fields";
import type { Option } from "@/components/ui/input";
import { Switch } from "@/components/ui/switch";
import type { Mandate } from "@/server/agents/bargainer/mandate";
import type { ParticipantView } from "@/server/room/room.types";
import type { Term } from "@/server/room/terms/terms";
import { MandateFields } from "./mandate-fields";
import { RemoteFields } from "./remote-fields";
import { mandateFrom, wishValuesOf, type WishValues } from "./term-forms";

export interface VoiceValues {
  voice: ParticipantView["voice"];
  hosted: { brief: string; secrets: string[]; appId: string | null };
  a2a: { url: string; headers: string[] };
  wishes: WishValues[];
  keepsBrief: boolean;
  keepsRemote: boolean;
  /** Whether the person's own agent is to be held to `wishes`. */
  setsLimits: boolean;
}

export function blankVoice(terms: readonly Term[], mandate?: Mandate | null): VoiceValues {
  const hosted = { brief: "", secrets: [], appId: null };
  const switches = { keepsBrief: false, keepsRemote: false, setsLimits: false };
  return { voice: "person", hosted, a2a: { url: "", headers: [] }, wishes: wishValuesOf(terms, mandate), ...switches };
}

export function voiceInputOf(terms: readonly Term[], values: VoiceValues): object {
  const { voice, hosted, a2a, wishes, keepsBrief, keepsRemote, setsLimits } = values;
  const ownAgent = { voice, mandate: setsLimits ? mandateFrom(terms, wishes) : undefined };
  if (voice === "agent" || (voice === "a2a" && keepsRemote)) return ownAgent;
  if (voice === "a2a") return { ...ownAgent, a2a: { ...a2a, url: a2a.url.trim() } };
  if (voice !== "hosted" || keepsBrief) return { voice };
  return {
    voice,
    hosted: { ...hosted, brief: hosted.brief.trim() ? hosted.brief : undefined, mandate: mandateFrom(terms, wishes) },
  };
}

/** Names for the fields that a refusal may mention, but that the form does not show. */
export const VOICE_LABELS = { "hosted.brief": "A brief", mandate: "term that matters to you" };

const VOICES = [
  { voice: "person", Icon: UserRound, label: "Speak myself", about: "You write here, as in any chat." },
  { voice: "agent", Icon: Bot, label: "Send my own agent", about: "One that runs commands, or just a chat window." },
  { voice: "hosted", Icon: Feather, label: "Brief a hosted agent", about: "Say what you want, and it talks for you." },
  {
    voice: "a2a",
    Icon: PlugZap,
    label: "Call my A2A agent",
    about: "It has a web address, and is called on its turn.",
  },
] as const;

interface VoiceFieldsProps {
  terms: readonly Term[];
  /** The seat has had a hosted voice, which could go on as it was. */
  hasBrief?: boolean;
  /** The seat has had a remote agent, which could be called again. */
  remoteHost?: string | null;
  hasMandate?: boolean;
  /** In an app's room a hosted voice runs on the app's model, so there is no model to choose. */
  isAppRoom?: boolean;
  /** An admin who acts for a side is given no token, and so cannot send an agent. */
  isStandIn?: boolean;
}

function HostedFields({ terms, isAppRoom, models }: VoiceFieldsProps & { models: Option<string | null>[] }): ReactNode {
  const hasTerms = terms.length > 0;
  const hasOwn = models.some(([appId]) => appId !== null);
  const choices: typeof models =
    hasTerms && !models.some(([appId]) => appId === null)
      ? [[null, "None: it bargains in plain sentences"], ...models]
      : models;
  const runsOn = isAppRoom ? "the model of the app that made this room" : !hasOwn && models[0]?.[1];
  return (
    <>
      {hasTerms && <MandateFields terms={terms} />}
      {(models.length > 0 || isAppRoom) && (
        <>
          <TextField
            label="Your brief"
            name="hosted.brief"
            multiline
            optional={hasTerms}
            placeholder={
              hasTerms
                ? "Anything else that it should know. Leave your limits out."
                : "What do you want, and what would you never accept?"
            }
            hint={`The other side never sees it. ${runsOn ? `It goes to ${runsOn}, so whoever runs that can.` : ""}`}
            className="max-h-80 min-h-24"
          />
          <LinesField
            label="Never to be said"
            name="hosted.secrets"
            optional
            hint="Figures or phrases, one on each line. A message that holds one is stopped."
            className="min-h-11"
          />
        </>
      )}
      {hasOwn && !isAppRoom && (
        <SelectField label="Model" name="hosted.appId" options={choices} hint="Whoever runs it sees your brief." />
      )}
    </>
  );
}

function OwnAgentFields({ terms, hasMandate }: VoiceFieldsProps): ReactNode {
  const { field: limits } = useController<VoiceValues, "setsLimits">({ name: "setsLimits" });
  if (hasMandate) return <p className="text-muted text-xs">The limits that you have set hold for this agent too.</p>;
  return (
    <>
      <Switch
        label="Hold it to my limits"
        hint="It is not told the figures. If it tries to pass one, it is stopped and you are asked."
        checked={limits.value}
        onChange={limits.onChange}
      />
      {limits.value && <MandateFields terms={terms} />}
    </>
  );
}

/** Who speaks for a seat, and what a hosted agent needs. Its form holds `VoiceValues`. */
export function VoiceFields(props: VoiceFieldsProps): ReactNode {
  const { terms, hasBrief, isAppRoom, isStandIn } = props;
  const group = useId();
  const { field: chosen } = useController<VoiceValues, "voice">({ name: "voice" });
  const { field: keeps } = useController<VoiceValues, "keepsBrief">({ name: "keepsBrief" });
  const { data } = useQuery(useTRPC().seats.models.queryOptions());
  const models: Option<string | null>[] = [
    ...(data?.serverModel ? [[null, `this server’s model, ${data.serverModel}`] as Option<null>] : []),
    ...(data?.apps.map(({ appId, name, model }): Option<string> => [appId, `${model}, of your app ${name}`]) ?? []),
  ];
  const hasNoModel = data !== undefined && models.length === 0 && !isAppRoom;
  const cannotHost = hasNoModel && terms.length === 0;
  const withoutModel = cannotHost
    ? "This server has no model for it. Without one, it can only bargain in a room with terms."
    : "This server has no model, so it bargains over the terms in plain sentences.";
  return (
    <>
      <fieldset className="flex min-w-0 flex-col gap-2">
        <legend className="mb-1.5 text-sm font-medium">Who speaks for you?</legend>
        {VOICES.filter(({ voice }) => voice !== "agent" || !isStandIn).map(({ voice, Icon, label, about }) => (
          <label
            key={voice}
            className="has-checked:border-accent has-checked:bg-accent/5 has-disabled:text-muted flex items-center gap-3 rounded-lg border px-3 py-2 transition-colors has-enabled:cursor-pointer has-disabled:border-dashed"
          >
            <Icon aria-hidden className="text-accent size-5 shrink-0" />
            <span className="grow text-sm font-medium">
              {label}{" "}
              <span className="text-muted block text-xs font-normal">
                {voice === "hosted" && hasNoModel ? withoutModel : about}
              </span>
            </span>
            <input
              type="radio"
              name={group}
              checked={chosen.value === voice}
              disabled={voice === "hosted" && cannotHost && chosen.value !== voice}
              onChange={() => chosen.onChange(voice)}
              className="accent-accent size-4 shrink-0"
            />
          </label>
        ))}
      </fieldset>
      {chosen.value === "a2a" && <RemoteFields storedHost={props.remoteHost} />}
      {(chosen.value === "agent" || chosen.value === "a2a") && terms.length > 0 && <OwnAgentFields {...props} />}
      {chosen.value === "hosted" && hasBrief && (
        <Switch label="Go on with what it was told before" checked={keeps.value} onChange={keeps.onChange} />
      )}
      {chosen.value === "hosted" && !keeps.value && <HostedFields {...props} models={models} />}
    </>
  );
}
