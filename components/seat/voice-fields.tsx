import { useQuery } from "@tanstack/react-query";
import { Bot, Feather, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { useController } from "react-hook-form";
import { useTRPC } from "@/components/api/trpc";
import { LinesField, SelectField, TextField } from "@/components/form/fields";
import type { Option } from "@/components/ui/input";
import type { ParticipantView } from "@/server/room/room.types";

export interface VoiceValues {
  voice: ParticipantView["voice"];
  hosted: { brief: string; secrets: string[]; appId: string | null };
}

export const BLANK_VOICE: VoiceValues = { voice: "person", hosted: { brief: "", secrets: [], appId: null } };

export function voiceInputOf({ voice, hosted }: VoiceValues): object {
  return { voice, hosted: voice === "hosted" ? hosted : undefined };
}

const VOICES = [
  { voice: "person", Icon: UserRound, label: "Speak myself", about: "You write here, as in any chat." },
  { voice: "agent", Icon: Bot, label: "Send my own agent", about: "You get an invite to paste to your assistant." },
  { voice: "hosted", Icon: Feather, label: "Brief a hosted agent", about: "Say what you want, and it talks for you." },
] as const;

/** Who speaks for a seat, and what a hosted agent needs. Its form holds `VoiceValues`. */
export function VoiceFields(): ReactNode {
  const { field } = useController<VoiceValues, "voice">({ name: "voice" });
  const { data } = useQuery(useTRPC().seats.models.queryOptions());
  const models: Option<string | null>[] = [
    ...(data?.serverModel ? [[null, `${data.serverModel}, on this server`] as Option<null>] : []),
    ...(data?.apps.map(({ appId, name, model }): Option<string> => [appId, `${model}, of your app ${name}`]) ?? []),
  ];
  const hasNoModel = data !== undefined && models.length === 0;
  return (
    <>
      <fieldset className="flex min-w-0 flex-col gap-2">
        <legend className="mb-1.5 text-sm font-medium">Who speaks for you?</legend>
        {VOICES.map(({ voice, Icon, label, about }) => (
          <label key={voice} className="flex items-center gap-3 rounded-lg border px-3 py-2">
            <Icon aria-hidden className="text-accent size-5 shrink-0" />
            <span className="grow text-sm font-medium">
              {label}{" "}
              <span className="text-muted block text-xs font-normal">
                {voice === "hosted" && hasNoModel ? "This server has no model to run one on." : about}
              </span>
            </span>
            <input
              type="radio"
              name="voice"
              checked={field.value === voice}
              disabled={voice === "hosted" && hasNoModel}
              onChange={() => field.onChange(voice)}
              className="accent-accent size-4 shrink-0"
            />
          </label>
        ))}
      </fieldset>
      {field.value === "hosted" && (
        <>
          <TextField label="Your brief" name="hosted.brief" multiline hint="The other side never sees it." />
          <LinesField label="Never to be said" name="hosted.secrets" optional />
          <SelectField label="Model" name="hosted.appId" options={models} hint="Whoever runs it sees your brief." />
        </>
      )}
    </>
  );
}
