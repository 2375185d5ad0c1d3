import type { ReactNode } from "react";
import { useFormContext } from "react-hook-form";
import { z } from "zod";
import { SelectField, TextField } from "@/components/form/fields";
import { NumberField } from "@/components/form/number-field";
import { optionsOf } from "@/components/ui/input";
import { useRecord } from "../record-context";
import { Subject } from "../subject";
import { usePublication } from "../use-record-reads";
import { passagesIn, describePath } from "../wording";
import { correctionOf } from "./blank-bodies";
import { useBody } from "./use-body";

function PassageFields({ revision }: { revision: number }): ReactNode {
  const { setValue } = useFormContext();
  const latest = useRecord().overview?.published_revision ?? 0;
  const isPublished = Number.isInteger(revision) && revision >= 1 && revision <= latest;
  const publication = usePublication(revision, isPublished);
  const passages = publication?.published_revision === revision ? passagesIn(publication.body) : [];
  return (
    <>
      <NumberField
        label="Publication"
        name="body.target.published_revision"
        min={1}
        hint="Its number in the history."
        onEdit={() => setValue("body.target.claim_path", [])}
      />
      <SelectField
        label="Claim"
        name="body.target.claim_path"
        none={isPublished ? undefined : "There is no such publication."}
        options={passages.map(({ path, text }) => [path, `${describePath(path)}: ${text}`])}
      />
    </>
  );
}

export function CorrectionFields(): ReactNode {
  const [body, change] = useBody<"claim.correction">();
  const { target } = body;
  const latest = useRecord().overview?.published_revision ?? 0;
  return (
    <>
      <SelectField
        label="What is wrong"
        options={optionsOf({ message: "A message", publication: "A claim in a publication" })}
        name="body.target.type"
        onChange={(type) =>
          change({ target: type === "message" ? { type, message_id: "" } : correctionOf(latest).target })
        }
      />
      {target.type === "publication" ? (
        <PassageFields revision={target.published_revision} />
      ) : z.uuid().safeParse(target.message_id).success ? (
        <Subject content={{ kind: "claim.correction", body }} />
      ) : (
        <NumberField label="Line" name="body.target.message_id" min={1} />
      )}
      <TextField
        label="Correction"
        multiline
        hint="The original stays, with this beside it."
        name="body.correction_text"
      />
    </>
  );
}
